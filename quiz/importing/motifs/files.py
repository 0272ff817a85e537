"""Lists the files that were given, whichever way they came. None is read before it is needed."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from zipfile import ZipInfo

import chardet
from django.core.files import File
from django.utils.translation import gettext as _

from ...formats.records import Mistakes
from ...formats.sheets.zipped import Archive

MAX_FILES = 1000
# What Windows and macOS leave in a folder or a ZIP. Names that begin with a dot are left out too.
SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini"}
NAMED_IN_UTF_8 = 0x800


class Unusable(Exception):
    """Its text tells an editor why a file cannot be used."""


@dataclass(frozen=True)
class GivenFile:
    path: str  # within its folder or ZIP, with forward slashes
    size: int
    read_all: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.path).suffix.lower()

    def read(self, max_megabytes: int) -> bytes:
        if self.size > max_megabytes * 1024 * 1024:
            raise Unusable(_("The file is larger than %(limit)d MB.") % {"limit": max_megabytes})
        try:
            return self.read_all()
        except OSError as error:
            raise Unusable(_("The file cannot be read: %(cause)s") % {"cause": error.strerror}) from error


def in_folder(folder: Path) -> list[GivenFile]:
    """Those of its folders too."""
    files = []
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and not _is_system_file(name):
            files.append(GivenFile(_as_text(name), path.stat().st_size, path.read_bytes))
            _check_count(len(files))
    return files


def in_uploads(uploads: Iterable[File]) -> list[GivenFile]:
    """A ZIP stands for the files in it. The uploads must stay open while those are read."""
    files: list[GivenFile] = []
    for upload in uploads:
        name = _as_text(Path(upload.name or "").name)
        if name.lower().endswith(".zip"):
            files += _in_zip(upload, name)
        elif not _is_system_file(name):
            files.append(GivenFile(name, upload.size, upload.read))
        _check_count(len(files))
    return files


def _in_zip(file: IO[bytes], name: str) -> Iterator[GivenFile]:
    try:
        archive = Archive(file, metadata_encoding="cp850")
    except Exception as error:  # zipfile meets damage with many kinds of exception
        raise Unusable(f"{name}: {_damaged_zip()}") from error
    # A Mac writes the names in UTF-8 and does not say so. Windows writes them in its MS-DOS encoding.
    unmarked = [each for each in archive.infolist() if not each.flag_bits & NAMED_IN_UTF_8]
    names = {each: each.orig_filename.encode("cp850") for each in unmarked}
    found = chardet.detect(
        b"\n".join(names.values()),
        include_encodings=["utf-8", "cp850"],
        no_match_encoding="cp850",
        compat_names=False,
    )
    for member in archive.infolist():
        path = member.filename
        if member in names:
            path = names[member].decode(found["encoding"] or "cp850", "replace")
        path = path.replace("\\", "/")
        if not path.endswith("/") and not _is_system_file(path):
            yield GivenFile(path, member.file_size, partial(_unpack, archive, member))


def _unpack(archive: Archive, member: ZipInfo) -> bytes:
    try:
        return archive.read(member)
    except Mistakes as error:
        raise Unusable(str(error)) from error
    except Exception as error:
        raise Unusable(_damaged_zip()) from error


def _damaged_zip() -> str:
    return _("The ZIP is damaged, or packed in an unusual way. Unpack it, and choose the files themselves.")


def _is_system_file(path: str) -> bool:
    parts = PurePosixPath(path).parts
    return any(part.startswith(".") or part.lower() in SYSTEM_FILES for part in parts)


def _as_text(name: str) -> str:
    """A name on Linux may hold bytes that are no text, which could be neither printed nor stored."""
    return name.encode(errors="replace").decode()


def _check_count(count: int) -> None:
    if count > MAX_FILES:
        message = _("These are more than %(limit)d files. Give only the pictures of the cards.")
        raise Unusable(message % {"limit": MAX_FILES})
