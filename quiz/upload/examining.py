"""What a folder on web space holds, and what an upload would change there. Nothing is written."""

import json
from dataclasses import dataclass
from enum import StrEnum, auto
from hashlib import sha256

from ..models import UploadMark
from ..website.exports import FILE_LIST
from .errors import Cause, UploadFailed
from .record import PART, RECORD, Record, Stamp, is_the_hosts, may_be_ours
from .remote import RemoteFolder, folders_of

INDEX = "offline/index.json"
WHATEVER_IS_THERE = "any"  # for `take_over`, in place of an examination's token


class Holds(StrEnum):
    NOTHING = auto()  # but the host's own files. It may not exist yet
    OURS = auto()
    NEWER = auto()  # ours, from an upload that this database does not know
    ANOTHER_SITE = auto()
    OUR_ZIP = auto()  # an export that was copied there, by whomever
    OTHER_PAGES = auto()


@dataclass(frozen=True)
class Contents:
    """What can be told without an export."""

    holds: Holds
    names: list[str]  # directly in the folder
    files: dict[str, Stamp | None]  # all that are said to be the website's, with their stamp if it is known
    token: str  # changes when another upload or export goes there
    index: str  # its checksum, or empty if there is none
    is_finished: bool = False

    @property
    def foreign(self) -> list[str]:
        ours = {name.partition("/")[0] for name in [*self.files, RECORD]}
        others = [name for name in self.names if name not in ours and not name.startswith(PART)]
        return [name for name in others if not is_the_hosts(name)]


@dataclass(frozen=True)
class Examination:
    folder: str
    holds: Holds
    to_send: list[str]
    to_replace: list[str]  # those of them that are there already
    to_remove: list[str]
    foreign: list[str]  # somebody else's, for which the folder is refused
    token: str  # for `take_over`, once the owner has seen this
    sizes: dict[str, int]  # of the website's files that are there
    left_alone: set[str]  # the host's own files, whose names the website has too
    leftovers: list[str]  # files that were arriving when an upload was cut off
    old_folders: set[str]  # which go if they are empty
    index: str  # its checksum, or empty if there is none
    is_finished: bool  # whether the last upload was

    @property
    def needs_consent(self) -> bool:
        return self.holds in (Holds.NEWER, Holds.ANOTHER_SITE, Holds.OUR_ZIP)

    def refuse_unless_allowed(self, take_over: str) -> None:
        lacks_consent = self.needs_consent and take_over not in (self.token, WHATEVER_IS_THERE)
        if not lacks_consent and self.holds != Holds.OTHER_PAGES:
            return
        details = {"name": self.foreign[0]} if self.foreign else {}
        refusal = UploadFailed(Cause(self.holds.value), folder=self.folder, **details)
        refusal.examination = self
        raise refusal


def contents_of(folder: RemoteFolder) -> Contents:
    names = folder.names()
    recorded = folder.read(RECORD) if RECORD in names else b""
    record = Record.parse(recorded)
    index = _checksum_of_index(folder)
    if record and (not index or index in record.indexes):
        token = sha256(record.mark.bytes).hexdigest()
        return Contents(_whose(record), names, dict(record.files), token, index, record.is_finished)
    listing = folder.read(FILE_LIST) if FILE_LIST in names else b""
    listed = [name for name in listing.decode(errors="replace").splitlines() if may_be_ours(name)]
    if not listed and not record:
        return Contents(Holds.NOTHING, names, {}, "", index)
    files: dict[str, Stamp | None] = dict.fromkeys([*listed, FILE_LIST])
    if record:
        files |= dict.fromkeys(record.files)
    token = sha256(recorded + listing + index.encode()).hexdigest()
    return Contents(Holds.OUR_ZIP, names, files, token, index)


def examine(folder: RemoteFolder, stamps: dict[str, Stamp]) -> Examination:
    """`stamps` are those of the files that the folder is to hold."""
    contents = contents_of(folder)
    # The server is asked about each file, as one may have been deleted or cut short there.
    candidates = [name for name in {*stamps, *contents.files} if name.partition("/")[0] in contents.names]
    sizes = folder.sizes(candidates)
    intact = {
        name: stamp for name, stamp in contents.files.items() if stamp and sizes.get(name) == stamp.size
    }
    left_alone = {name for name in sizes if is_the_hosts(name) and name not in intact}
    to_send = sorted(name for name in stamps.keys() - left_alone if intact.get(name) != stamps[name])
    old = set(candidates) - stamps.keys() - left_alone
    links = folder.folders_leading_out({*to_send, *old}.intersection(candidates))
    old = {name for name in old if not folders_of([name]) & links}
    # Beside our own website, the owner may keep what she likes, as long as it is not in the way.
    foreign = contents.foreign if contents.holds == Holds.NOTHING else []
    foreign += [name for name in to_send if name in sizes and name not in contents.files]
    foreign += sorted(links & folders_of(to_send))
    return Examination(
        folder=folder.path,
        holds=Holds.OTHER_PAGES if foreign else contents.holds,
        to_send=to_send,
        to_replace=[name for name in to_send if name in sizes],
        to_remove=sorted(old & sizes.keys()),
        foreign=list(dict.fromkeys(foreign)),
        token=contents.token,
        sizes=sizes,
        left_alone=left_alone,
        leftovers=[name for name in contents.names if name.startswith(PART) and may_be_ours(name)],
        old_folders=folders_of(old) - folders_of(stamps),
        index=contents.index,
        is_finished=contents.is_finished,
    )


def version_in(index: bytes) -> str:
    """Empty if this is not a website's index."""
    try:
        return str(json.loads(index)["digest"])
    except (ValueError, TypeError, KeyError, RecursionError):
        return ""


def _whose(record: Record) -> Holds:
    marks = UploadMark.objects.filter(installation=record.installation)
    if marks.filter(id=record.mark).exists():
        return Holds.OURS
    return Holds.NEWER if marks.exists() else Holds.ANOTHER_SITE


def _checksum_of_index(folder: RemoteFolder) -> str:
    index = folder.read(INDEX) if folder.sizes([INDEX]) else b""
    return Stamp.of(index).checksum if version_in(index) else ""
