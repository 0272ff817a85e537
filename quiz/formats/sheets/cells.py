"""A table as its owner sees it, gathered cell by cell. That stops as soon as the file is over a limit."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from ..decoding import too_much_text
from ..markup.styles import Run, flattened
from ..records import MAX_BYTES, MAX_ROWS, Mistakes

MAX_COLUMNS = 256
MAX_CHARACTERS = 2 * MAX_BYTES  # a workbook can show one stored text in any number of cells

Position = tuple[int, int]  # a cell's row number and column index


@dataclass(frozen=True)
class Sheet:
    name: str  # empty for a file that has no sheets
    rows: dict[int, list[str]]  # by the number that a spreadsheet shows, from 1; empty rows are left out
    dates: set[Position] = field(default_factory=set)
    widths: dict[int, int] = field(default_factory=dict)  # in a text file: each row's cells, empty ones too
    bold: set[Position] = field(default_factory=set)
    struck: dict[Position, str] = field(default_factory=dict)  # what is left out of a cell's text
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    pictures: set[int] = field(default_factory=set)  # the rows in which one begins
    separator: str = ""  # in a text file


class Book:
    """The sheets of one file, of which the last is being gathered. The limits hold for all together."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.hidden_sheets: list[str] = []  # by name; their cells are not read
        # A spreadsheet words months and "TRUE" in its owner's language. By the text that stands for such
        # a cell here, this gives its text in any other.
        self.localised: dict[str, Callable[[str], str]] = {}
        self._rows = self._characters = 0

    def begin(self, name: str, separator: str = "") -> Sheet:
        self.sheets.append(Sheet(name, {}, separator=separator))
        return self.sheets[-1]

    def put_styled(self, row: int, column: int, runs: list[Run], *, is_date: bool = False) -> None:
        sheet, (text, struck, is_bold) = self.sheets[-1], flattened(runs)
        if struck:
            self._count(row, column, struck)
            sheet.struck[row, column] = struck
        if is_bold:
            sheet.bold.add((row, column))
        if is_date:
            sheet.dates.add((row, column))
        self.put(row, column, text)

    def put(self, row: int, column: int, text: str) -> None:
        if text and not text.isspace():
            self._count(row, column, text)
            cells = self.sheets[-1].rows[row]
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text

    def fill_down(self, merged: dict[Position, int]) -> None:
        """Repeats each merged cell beside the rows below it. `merged` gives the last row of each."""
        if not merged:
            return
        showing: dict[int, tuple[int, str]] = {}
        for row, cells in self.sheets[-1].rows.items():
            showing = {column: (last, text) for column, (last, text) in showing.items() if last >= row}
            for column, (_last, text) in showing.items():
                self.put(row, column, text)
            for column, text in enumerate(cells):
                if last := merged.get((row, column)):
                    showing[column] = last, text

    def _count(self, row: int, column: int, text: str) -> None:
        rows = self.sheets[-1].rows
        if row not in rows:
            rows[row] = []
            self._rows += 1
        self._characters += len(text)
        if self._rows > MAX_ROWS + len(self.sheets):  # each sheet has its header
            message = _("The file has more than %(limit)d rows. Split it into several files.")
            raise Mistakes(message % {"limit": MAX_ROWS})
        if column >= MAX_COLUMNS:
            message = _("Row %(row)d has more than %(limit)d columns. Delete those that you do not need.")
            raise Mistakes(message % {"row": row, "limit": MAX_COLUMNS})
        if self._characters > MAX_CHARACTERS:
            raise too_much_text()
