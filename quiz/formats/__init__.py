"""Files in, plain records out.

`sheets` turns a workbook or a CSV file into cells, and `tables` those into records. Any other format is one
module that reads a text. Then all records pass the same `checks`, and `banks` cuts a bank's to a card's size.
"""

import re

from django.utils.translation import gettext as _

from . import aiken, banks, gift, moodle_xml, opentdb, pack_json, sheets, tables
from .checks.labels import strip_labels, strip_numbers
from .checks.stray_signs import ask_about_accents, ask_about_marks, ask_about_tags
from .decoding import decode, encoding_of, tidy, unwrapped
from .ledger import Fate
from .records import MAX_BYTES, Context, Mistakes, Reading
from .sheets import csv_text, zipped

_TEXT_READERS = {
    "aiken": aiken.read,
    "csv": tables.read_text,
    "gift": gift.read,
    "json": pack_json.read,
    "kahoot": tables.read_text,
    "moodle-xml": moodle_xml.read,
    "opentdb": opentdb.read,
    "tsv": tables.read_text,
}
FORMATS = tuple(sorted([*_TEXT_READERS, "ods", "xlsx"]))
_JSON_START = re.compile(r'\s*+(?:\{\s*+(?:["\']|\}\s*+\Z)|\[\s*+[{\]])')


def read(data: bytes, context: Context, format: str = "") -> Reading:
    """The records of a file, whose content decides the format unless one is named. Raises Mistakes."""
    try:
        reading, format = _read(data, context, format.lower())
        _check(reading, format)
    except Mistakes as mistakes:
        mistakes.survey = context.survey
        raise
    return reading


def _read(data: bytes, context: Context, format: str) -> tuple[Reading, str]:
    """With the format that it was read in."""
    if len(data) > MAX_BYTES:
        message = _("The file is larger than %(limit)d MB. Split it, or save it without its pictures.")
        raise Mistakes(message % {"limit": MAX_BYTES // 1024**2})
    if format and format not in FORMATS:
        message = _("There is no format “%(name)s”. Choose one of these: %(formats)s.")
        raise Mistakes(message % {"name": format, "formats": ", ".join(FORMATS)})
    if data.startswith(zipped.SIGNATURE):  # no name makes a workbook a text file
        return tables.read(sheets.of_workbook(data, context.language), context), "workbook"
    context.survey.encoding = context.encoding or encoding_of(data)
    text = decode(data, context.survey.encoding)
    if not text.strip():
        raise Mistakes(_("The file holds no questions."))
    if format in ("xlsx", "ods"):
        raise Mistakes(zipped.damaged())
    format = format or _format_of(text)
    return _TEXT_READERS[format](text, context), format


def _format_of(text: str) -> str:
    """Whatever is left is taken for a table, so that its owner hears what a table needs."""
    if moodle_xml.recognises(text):
        return "moodle-xml"
    if _JSON_START.match(unwrapped(text)):
        return "opentdb" if opentdb.SIGNS.search(text) else "json"
    is_aiken = aiken.recognises(text)
    if (is_aiken or gift.SIGNS.search(text)) and not csv_text.looks_like_table(text):
        return "aiken" if is_aiken else "gift"
    return "csv"


def _check(reading: Reading, format: str) -> None:
    """Does what all formats share."""
    records, context = reading.records, reading.context
    is_blank_form = Fate.UNFILLED in reading.ledger.counts() and not reading.mistakes
    if not records and not is_blank_form:
        raise Mistakes(*reading.mistakes or [_("The file holds no questions.")])
    if format == "json":  # its texts are exact, and stay whatever they look like
        return
    for record in records:
        if format not in ("gift", "moodle-xml"):  # these say themselves what is markup
            ask_about_tags(record, context)
            ask_about_marks(record, context)
        record.change_each_part(tidy)  # an escape or an entity may have spelt what decoding removes
        ask_about_accents(record, context)
    strip_numbers(records, context)
    strip_labels(records, context)
    if records and not records[0].card:
        banks.fit_to_cards(reading)
