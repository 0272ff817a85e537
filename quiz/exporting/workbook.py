"""A table as an XLSX file in which every cell is text, and stays so when it is edited."""

import re
from io import BytesIO

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.styles.numbers import FORMAT_TEXT
from openpyxl.utils import get_column_letter

from .tables import SOURCE, ExportTable

WIDTHS = {
    "question": 50,
    "explanation": 50,
    "description": 40,
    "answer": 24,
    "right": 24,
    "wrong": 24,
    "version": 36,
    "card": 18,
    "category": 16,
    "correct": 12,
    "state": 30,
}
NARROW = 10
WRAPPED = Alignment(wrap_text=True, vertical="top")
BOLD = Font(bold=True)
GREY = PatternFill("solid", fgColor="EEEEEE")
_YELLOW = PatternFill("solid", fgColor="FFF2B3")
ESCAPE_LIKE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")  # Excel would read _x0041_ as "A"


def workbook(table: ExportTable, title: str = "") -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title or _("Questions"), "B2"
    for number, name in enumerate(table.header, 1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = WIDTHS.get(name.removeprefix(SOURCE).partition("_")[0], NARROW)
        column.number_format = FORMAT_TEXT  # for rows that are added later
    for row, texts in enumerate(table.cells(), 1):
        cells = [_fill(Cell(sheet, row, number), text) for number, text in enumerate(texts, 1)]
        for name, cell in zip(table.header, cells, strict=True):
            if row == 1:
                cell.font = BOLD
            if row == 1 or name.startswith((SOURCE, "version")):
                cell.fill = GREY
            elif (row - 2, name) in table.marked:  # the first is in row 2
                cell.fill = _YELLOW
        sheet.append(cells)
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(cell: Cell, text: str) -> Cell:
    if text:
        cell.value = ESCAPE_LIKE.sub("_x005F_", text)
        cell.data_type = "s"  # openpyxl takes "=…" for a formula and "#N/A" for an error
    cell.number_format, cell.alignment = FORMAT_TEXT, WRAPPED
    return cell
