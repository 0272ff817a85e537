"""What XLSX and ODS share: both are XML files in a zip archive."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any, Literal
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from defusedxml import DefusedXmlException, ElementTree
from django.utils.translation import gettext as _

from ..decoding import entities_declared
from ..records import MAX_UNPACKED_BYTES, Mistakes

SIGNATURE = b"PK\x03\x04"
_ENCRYPTED = 0x1
MAX_TAGS = 4_000_000  # parsing costs by the tag, and a tag can be as short as four bytes


class Archive(ZipFile):
    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        """Unpacks no more than the size that the archive states."""
        info = name if isinstance(name, ZipInfo) else self.getinfo(name)
        if info.flag_bits & _ENCRYPTED:
            raise Mistakes(locked())
        if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile("The other ways of packing unpack with no bound.")
        with self.open(info) as part:
            return part.read(info.file_size)

    def xml(self, name: str) -> Element:
        return ElementTree.fromstring(self.read(name))

    def events(self, name: str, *kinds: Literal["start", "end"]) -> Iterator[tuple[str, Any]]:
        """A large part, tag by tag. The safe parser is slow, and needed only above the first one."""
        with self.open(name) as part:
            next(ElementTree.iterparse(part, ("start",)))
            part.seek(0)
            yield from iterparse(part, kinds)


@contextmanager
def opened(data: bytes) -> Iterator[Archive]:
    """Opens the archive. Whatever goes wrong while it is read becomes a message for its owner."""
    try:
        with Archive(BytesIO(data)) as archive:
            _check_size(archive)
            yield archive
    except Mistakes:
        raise
    except DefusedXmlException as error:
        raise entities_declared() from error
    except Exception as error:  # damage shows in a dozen kinds of exception
        raise Mistakes(damaged()) from error


def damaged() -> str:
    return _("The workbook is damaged. Open it in your spreadsheet program and save it again.")


def locked() -> str:
    return _("The file is protected by a password. Save a copy without one.")


def _check_size(archive: Archive) -> None:
    parts = archive.infolist()
    tags = (archive.read(part).count(b"<") for part in parts)
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES or sum(tags) > MAX_TAGS:
        message = _(
            "The workbook is too large once unpacked: over %(limit)d MB, or too many cells. "
            "Copy the questions alone into a new one."
        )
        raise Mistakes(message % {"limit": MAX_UNPACKED_BYTES // 1024**2})
