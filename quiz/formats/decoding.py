"""From a text file's bytes to its text, however it was saved. Any other file hears how to save it."""

import json
import re
from typing import Any
from unicodedata import normalize

import chardet
import filetype
from django.utils.translation import gettext as _

from .records import Mistakes
from .remarks import shortened

ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 (BOM)",
    "utf-16": "UTF-16 (BOM)",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32 (BOM)",
    "cp1252": "Windows-1252",
    "mac-roman": "Mac Roman",
    "cp850": "MS-DOS",
}
SQLITE = b"SQLite format 3\0"
RTF = b"{\\rtf"  # is text to chardet, and is what a Mac's TextEdit saves
UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
LINE_END = re.compile(r"\r\n|[\r\v\f]")  # word processors break lines with the last two
WRAPPING = re.compile(r"^(?:```|//).*", re.MULTILINE)


def encoding_of(data: bytes) -> str:
    """The one of ENCODINGS that a file was most likely saved in. Raises Mistakes if it is no text."""
    found = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    if found["encoding"] is None or data.startswith(RTF):
        raise Mistakes(why_unreadable(data))
    return found["encoding"]


def decode(data: bytes, encoding: str = "") -> str:
    """A file's text, with every line ending in a line feed. A byte that does not fit becomes U+FFFD."""
    try:
        text = data.decode(encoding or encoding_of(data), "replace")
    except (LookupError, ValueError):
        message = _("There is no encoding “%(name)s”. Choose one of these: %(encodings)s.")
        raise Mistakes(message % {"name": encoding, "encodings": ", ".join(ENCODINGS)}) from None
    return normalize("NFC", printable(text)).lstrip("\ufeff")


def json_value(text: str) -> Any:
    """What a JSON text holds. Raises Mistakes."""
    try:
        return json.loads(unwrapped(text), strict=False, object_pairs_hook=without_twins)
    except json.JSONDecodeError as error:
        message = _("The JSON is broken at line %(line)d, column %(column)d. Check its commas and quotes.")
        raise Mistakes(message % {"line": error.lineno, "column": error.colno}) from None
    except (ValueError, RecursionError):
        raise Mistakes(_("The JSON is nested too deeply, or holds too long a number.")) from None


def without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two fields with one name, the json module would keep the last without a word."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            message = _("The JSON has “%(name)s” twice within the same braces. Keep one of the two.")
            raise Mistakes(message % {"name": shortened(tidy(name))})
        fields[name] = value
    return fields


def unwrapped(text: str) -> str:
    """JSON without the comment or the code fence that it was copied with. Its lines keep their numbers."""
    return WRAPPING.sub("", text)


def printable(text: str) -> str:
    """A text without the characters that a database or a spreadsheet would refuse, and with line feeds."""
    if text.isprintable():
        return text
    return LINE_END.sub("\n", UNPRINTABLE.sub("", text))


def tidy(text: str) -> str:
    """The text as any import stores it. An accent is one character with its letter, as when it is typed."""
    return normalize("NFC", printable(text)).strip()


def entities_declared() -> Mistakes:
    return Mistakes(_("The file declares XML entities, which are not allowed. Save or export it again."))


def too_much_text() -> Mistakes:
    return Mistakes(_("The file holds too much text. Split it into several files."))


def why_unreadable(data: bytes) -> str:
    """Ask only about a file that is no text: a table that begins with "BMW" would pass for a picture."""
    kind = filetype.guess_extension(data)
    if kind == "sqlite":
        return backup_advice()
    if filetype.is_image(data):
        return _("This is a picture. Type its questions into a spreadsheet, and save that as XLSX or CSV.")
    if kind in ("zip", "gz", "tar", "rar", "7z", "bz2", "xz"):
        return _(
            "This is an archive, such as a ZIP file, or is from Apple Numbers. Unpack it and choose the file "
            "that holds the questions. In Numbers, choose File > Export To > Excel."
        )
    if kind:
        message = _(
            "This kind of file (.%(kind)s) cannot be read. Save or copy its questions as XLSX, ODS or CSV. "
            "Questions in GIFT or Aiken can be saved as plain text."
        )
        return message % {"kind": kind}
    return _(
        "This is neither text nor a spreadsheet that can be read. "
        "Save the questions as XLSX (not .xls) or CSV, without a password."
    )


def backup_advice() -> str:
    return _(
        "This looks like a backup. An administrator brings it back with “Restore a backup”, "
        "on the desk’s start page."
    )
