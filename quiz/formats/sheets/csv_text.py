"""CSV and TSV as cells, also where a spreadsheet has opened and saved the file with the wrong separator."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import islice

from clevercsv import Detector
from django.utils.translation import gettext as _

from ..records import MAX_BYTES, Mistakes
from .cells import Book, Sheet

SEPARATORS = "\t;,|"
FEWEST_COLUMNS = 4  # a question and its answers
MAX_TITLE_ROWS = 100
_SAMPLE_CHARACTERS = 10_000
_LAST_ROW = 1_048_576  # of a spreadsheet
_DECLARATION = re.compile(r'\s*"?sep=([^\w\n"])"?[,;\t ]*(?:\n|\Z)', re.IGNORECASE)
_BANK_LINE = re.compile(r"\s*+(?://|::|[~=]|[A-Za-z][.):]\s)")
FORMULA = re.compile(r"'*[=+\-@\t\r]")

csv.field_size_limit(MAX_BYTES)  # a text that is too long is a fault of its own row


def unguard(cell: str) -> str:
    """Undoes an export's guards. An apostrophe before no formula is the text's own: 's Vreneli, '91."""
    if cell.startswith("'") and FORMULA.match(cell):
        return cell[1:]
    return cell.removesuffix("\t")


def read(text: str) -> Book:
    if declared := _DECLARATION.match(text):
        return _cut(text[declared.end() :], declared[1])
    separator = _separator_of(text)
    # A spreadsheet that took each line for one cell has saved empty cells after it, with its own separator.
    last_sign = next(filter(is_wide, _first_rows(text, separator)), [""])[-1][-1:]
    return _cut(text, last_sign if last_sign in (";", ",", "|") else separator)


def _separator_of(text: str) -> str:
    dialect = Detector().detect(text[:_SAMPLE_CHARACTERS], delimiters=list(SEPARATORS))
    return (dialect and dialect.delimiter) or ","


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    """People type `"Grüezi" means?` as a cell. It is quoted for the reader, which would drop its marks."""
    ends = re.escape(separator) + r"\n"
    quoted, typed = r'"(?:[^"]++|"")*+"', rf'(?:"[^"{ends}]*+"[^"{ends}]*+)++'
    cell = re.compile(rf"(?<![^{ends}]) *+(?:({quoted}) *+|({typed}))(?![^{ends}])")
    text = cell.sub(lambda found: found[1] or '"{}"'.format(found[2].replace('"', '""')), text)
    return csv.reader(StringIO(text), delimiter=separator, strict=strict)


def _first_rows(text: str, separator: str) -> list[list[str]]:
    """A sample, in which a stray quotation mark is no mistake."""
    rows = _rows(text[:_SAMPLE_CHARACTERS], separator, strict=False)
    return list(islice(filter(any, rows), MAX_TITLE_ROWS))


def _cut(text: str, separator: str) -> Book:
    """Rows are numbered as in a spreadsheet: a line break in a cell begins none."""
    book, number = Book(), 0
    sheet = book.begin("", separator)
    try:  # unless it is strict, an open quotation mark swallows the rows below
        for number, cells in enumerate(_rows(text, separator, strict=True), 1):
            for column, cell in enumerate(cells):
                if cell:
                    book.put(number, column, unguard(cell))
                    sheet.widths[number] = len(cells)
    except csv.Error:
        message = _(
            "Row %(row)d: the quotation mark that opens a cell is not closed at the cell’s end. "
            "Put the whole cell in quotation marks, and double those inside it."
        )
        raise Mistakes(message % {"row": number + 1}) from None
    return book


def is_wide(cells: list[str]) -> bool:
    """Whether a row has enough cells filled in to be a question or a header."""
    return sum(bool(cell.strip()) for cell in cells) >= FEWEST_COLUMNS


def looks_like_table(text: str) -> bool:
    """Whether a text has a header and mostly rows below it, whatever their cells hold."""
    rows = _first_rows(text, _separator_of(text))
    fits = [len(cells) >= FEWEST_COLUMNS and not _BANK_LINE.match(cells[0]) for cells in rows]
    for index, cells in enumerate(rows[:20]):
        if fits[index] and is_wide(cells) and not re.search("[{}]", "".join(cells)):
            return 2 * sum(fits[index + 1 :]) > len(fits[index + 1 :])
    return False


def pieces_of(cells: list[str], separator: str) -> list[str]:
    """The cells that a row's only text would make. Empty if the row has several texts."""
    rows = _first_rows(cells[-1], separator) if cells and not any(cells[:-1]) else []
    return [unguard(piece) for piece in rows[0]] if len(rows) == 1 else []


def unfolded(sheet: Sheet) -> Sheet:
    """The table within a sheet whose rows stand in one cell, as after opening it with the wrong separator."""
    for number in islice(sheet.rows, MAX_TITLE_ROWS):
        separator = max(SEPARATORS, key="".join(sheet.rows[number]).count)
        header = pieces_of(sheet.rows[number], separator)
        if is_wide(sheet.rows[number]) or is_wide(header):
            break
    if not is_wide(header):
        return sheet
    # The spreadsheet cut the lines wherever a text held its own separator.
    own_separator, text, last = sheet.separator or ("," if separator == ";" else ";"), "", 1
    for row, pieces in sheet.rows.items():
        text += "\n" * min(row - last, _LAST_ROW) + own_separator.join(pieces)
        last = row
    below = _first_rows(text.split("\n", number)[-1], separator)
    fits = [len(row) >= FEWEST_COLUMNS and not any(row[len(header) :]) for row in below]
    if not any(fits[:1]) and 2 * sum(fits) < max(len(fits), 1):  # it is only a title with commas
        return sheet
    (cut,) = _cut(text, separator).sheets
    struck_rows = {row: pieces for row, pieces in sheet.rows.items() if not pieces}
    rows = dict(sorted((struck_rows | cut.rows).items()))
    return replace(cut, name=sheet.name, rows=rows, struck=sheet.struck, hidden_rows=sheet.hidden_rows)
