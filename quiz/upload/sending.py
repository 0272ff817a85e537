"""Carries out what an examination found, so that it can be cut off at any moment."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from ..models import UploadMark
from ..website.exports import FILE_LIST
from .examining import INDEX, Examination
from .record import RECORD, UNKNOWN, Record, Stamp
from .remote import RemoteFolder, folders_of

WORKER = "service-worker.js"
RECORD_EVERY = 100  # files whose size does not tell whether they have arrived


class Step(StrEnum):
    EXPORTING = auto()
    EXAMINING = auto()
    SENDING = auto()
    REMOVING = auto()


class Progress(NamedTuple):
    step: Step
    done: int = 0
    total: int = 0  # files, or 0 in a step that counts none


def in_waves(names: list[str]) -> list[list[str]]:
    """A wave begins when the last has arrived. What a page loads comes before it, and the index comes
    after all that it names, as phones take it for the sign of a new version."""
    last = [WORKER, INDEX, FILE_LIST]
    pages = [name for name in names if name.endswith(".html")]
    loaded = [name for name in names if not name.endswith(".html") and name not in last]
    return [loaded, pages, *([name] for name in last if name in names)]


class Sending:
    def __init__(
        self,
        folder: RemoteFolder,
        found: Examination,
        stamps: dict[str, Stamp],
        read: Callable[[str], bytes],
        on_progress: Callable[[Progress], None],
    ) -> None:
        self.folder, self.found, self.stamps = folder, found, stamps
        self.read, self.on_progress = read, on_progress
        self.mark = UploadMark.make()  # before the folder has it, or a crash would make the folder newer
        # Any other file has arrived if it has its new size, so the record can name its stamp beforehand.
        self.in_doubt = {name for name in found.to_replace if found.sizes[name] == stamps[name].size}
        self.sent = self.removed = 0

    def run(self) -> None:
        folder, found = self.folder, self.found
        self.on_progress(Progress(Step.SENDING, 0, len(found.to_send)))
        folder.make()
        folder.remove(found.leftovers)
        self._write_record()  # first, so that an upload which is cut off still knows its own
        folder.make_folders(folders_of(found.to_send) - folders_of(found.sizes))
        for wave in in_waves(found.to_send):
            folder.connection.each(lambda name: folder.put(name, self.read(name)), wave, self._count_sent)
        folder.remove(found.to_remove, self._count_removed)
        folder.remove_empty_folders(found.old_folders)
        self._write_record(is_finished=True)

    def _count_sent(self, name: str) -> None:
        self.sent += 1
        if name in self.in_doubt:
            self.in_doubt.remove(name)
            if self.in_doubt and len(self.in_doubt) % RECORD_EVERY == 0:
                self._write_record()
        self.on_progress(Progress(Step.SENDING, self.sent, len(self.found.to_send)))

    def _count_removed(self, name: str) -> None:
        self.removed += 1
        self.on_progress(Progress(Step.REMOVING, self.removed, len(self.found.to_remove)))

    def _write_record(self, *, is_finished: bool = False) -> None:
        files = {name: stamp for name, stamp in self.stamps.items() if name not in self.found.left_alone}
        indexes = [self.stamps[INDEX].checksum]
        if not is_finished:
            files |= dict.fromkeys([*self.in_doubt, *self.found.to_remove], UNKNOWN)
            indexes.append(self.found.index)
        record = Record(self.mark.installation, self.mark.id, files, indexes, is_finished)
        self.folder.put(RECORD, record.as_bytes())
