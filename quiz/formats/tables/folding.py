"""Rows that stand in one cell, as when a spreadsheet opened a CSV file with the wrong separator."""

from dataclasses import replace
from itertools import islice

from ..sheets import Sheet
from ..sheets.collecting import text_sheet
from ..sheets.csv_text import unguard
from ..sheets.separators import MAX_TITLE_ROWS, first_rows, is_wide, separator_of

_MAX_EMPTY_ROWS = 1_048_576  # a spreadsheet's last row


def unfolded(sheet: Sheet) -> Sheet:
    """The table within a sheet whose rows all begin in the first column. Any other sheet stays as it is."""
    for number, cells in islice(sheet.rows.items(), MAX_TITLE_ROWS):
        if is_wide(cells):
            break
        header = pieces_of(cells)
        if is_wide(header):
            separator = separator_of("".join(cells))
            text = _as_text(sheet, separator)
            below = first_rows(text.split("\n", number)[-1], separator)
            as_wide = sum(len(row) == len(header) for row in below)
            if below and 2 * as_wide >= len(below):
                return _with_marks_of(sheet, text_sheet(text, separator, sheet.name))
    return sheet


def _with_marks_of(folded: Sheet, sheet: Sheet) -> Sheet:
    """Keeps what is hidden or struck through. A row that is struck as a whole has no text to be cut."""
    struck_rows: dict[int, list[str]] = {number: [] for number, cells in folded.rows.items() if not cells}
    rows = dict(sorted((struck_rows | sheet.rows).items()))
    return replace(sheet, rows=rows, struck=folded.struck, hidden_rows=folded.hidden_rows)


def pieces_of(cells: list[str]) -> list[str]:
    """The cells that a row's only text would make. Empty if the row has several texts."""
    texts = [cell for cell in cells if cell.strip()]
    if len(texts) != 1:
        return []
    rows = first_rows(texts[0], separator_of(texts[0]))
    return [unguard(piece) for piece in rows[0]] if len(rows) == 1 else []


def _as_text(sheet: Sheet, separator: str) -> str:
    """The lines that the spreadsheet was given. It cut them wherever a text held its own separator."""
    own_separator = sheet.separator or ("," if separator == ";" else ";")
    pieces, last = [], 1
    for number, cells in sheet.rows.items():
        pieces.append("\n" * min(number - last, _MAX_EMPTY_ROWS) + own_separator.join(cells))
        last = max(last, number)
    return "".join(pieces)
