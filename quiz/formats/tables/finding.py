"""Finds the header under a sheet's title rows, unless the editor has said where it is."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from django.utils.translation import gettext as _

from ..choices import NO_HEADER, TableChoices
from ..names import Languages, words
from ..records import Mistakes
from ..sheets import Sheet
from ..sheets.collecting import MAX_COLUMNS
from ..sheets.separators import is_wide
from .cards import spells_a_card
from .chosen import chosen_columns
from .folding import pieces_of
from .headings import Role, heading
from .table import ANSWER_ROLES, MAX_TITLE_ROWS, Column, HeadedTable

# A question may well be "Frage?" with the answers A, B and C, but no card is called "Karte".
_TELLING_ROLES = (Role.CARD, Role.CARD_NAME, Role.SUIT, Role.CORRECT, Role.LANGUAGE)
_MOST_WORDS_IN_A_HEADER = 4


class Finder:
    def __init__(self, languages: Languages) -> None:
        self._languages = languages
        self._heading = cache(lambda cell: heading(cell.strip(), languages))

    def tables(self, sheet: Sheet, choices: TableChoices | None = None) -> Iterator[HeadedTable]:
        """The sheet's table, and one more for each different header further down."""
        table = self.first_table(sheet, choices or TableChoices())
        if is_header(table.columns):
            yield from self.filled(table)

    def first_table(self, sheet: Sheet, choices: TableChoices) -> HeadedTable:
        """The sheet's first header, or what comes nearest to one, still without its rows."""
        if choices.header_row is None:
            headers = (each for each in self.candidates(sheet) if is_header(each.columns))
            table = next(headers, None) or self._nearest(sheet)
        elif choices.header_row == NO_HEADER or choices.header_row in sheet.rows:
            table = self._headed_by(sheet, choices.header_row)
        else:
            message = _("Row %(number)d is empty, so it cannot be the header.")
            raise Mistakes(message % {"number": choices.header_row})
        table.key = choices.key
        if choices.columns:
            table.columns = chosen_columns(table, choices, self._languages)
            table.has_chosen_columns = True
        return table

    def filled(self, table: HeadedTable) -> Iterator[HeadedTable]:
        """Gives a table its rows, up to another header. That begins a further table."""
        sheet = table.sheet
        for number, cells in sheet.rows.items():
            if number <= table.header_row:
                continue
            columns = self._as_later_header(table, cells)
            if cells == table.titles or (columns and _wording(cells) == _wording(table.titles)):
                table.repeated_headers.append(number)
            elif columns:
                yield table
                table = HeadedTable(sheet, number, columns, sheet_name=table.sheet_name, key=table.key)
            else:
                table.rows[number] = _unfolded_row(table, number, cells)
        yield table

    def candidates(self, sheet: Sheet) -> Iterator[HeadedTable]:
        """Each of the first rows, taken as a header."""
        for number in islice(sheet.rows, MAX_TITLE_ROWS):
            yield self._headed_by(sheet, number)

    def is_header_row(self, cells: list[str]) -> bool:
        return is_header(self._columns(cells[:MAX_COLUMNS]))

    def _nearest(self, sheet: Sheet) -> HeadedTable:
        """The row with the most words that we know, or else the first wide one that is no question."""
        best = max(self.candidates(sheet), key=_known_words)
        if _known_words(best) >= 2:
            return best
        for table in self.candidates(sheet):
            if is_wide(table.titles):
                is_question = any(map(_is_no_title, table.titles)) and not table.first(Role.QUESTION)
                return self._headed_by(sheet, NO_HEADER) if is_question else table
        return self._headed_by(sheet, NO_HEADER)

    def _as_later_header(self, table: HeadedTable, cells: list[str]) -> list[Column]:
        """The columns that a row would head, or none if it is no header."""
        if not self._could_be_later_header(table, cells):
            return []
        columns = self._columns(cells)
        is_telling = any(column.role in _TELLING_ROLES for column in columns)
        return columns if is_telling and is_header(columns) else []

    def _could_be_later_header(self, table: HeadedTable, cells: list[str]) -> bool:
        """Whether a header's word stands in place of a card, a key or a question. Most rows stop here."""
        witness, question = table.first(*_TELLING_ROLES), table.first(Role.QUESTION)
        found = witness and self._heading(witness.of(cells))
        if found and found.role in _TELLING_ROLES:
            return True
        text = question.of(cells) if question else ""
        return not _is_no_title(text) and self._heading(text) is not None

    def _columns(self, cells: Iterable[str]) -> list[Column]:
        columns = []
        for index, cell in enumerate(cells):
            if found := self._heading(cell):
                columns.append(Column(index, cell, found))
        return columns

    def _headed_by(self, sheet: Sheet, number: int) -> HeadedTable:
        """The table under this row. The row above may name a language for each group of columns."""
        cells, above = sheet.rows.get(number, []), sheet.rows.get(number - 1, [])
        columns = self._columns(cells)
        questions = [column for column in columns if column.role == Role.QUESTION]
        languages = {column.index: self._languages.named(column.of(above)) for column in questions}
        if not languages or not all(languages.values()):
            return HeadedTable(sheet, number, columns)
        columns += [column for column in self._columns(above) if not column.of(cells)]
        table = HeadedTable(sheet, number, [], repeated_headers=[number - 1])
        for column in sorted(columns, key=lambda column: column.index):
            language = column.heading.language or languages.get(column.index, "")
            table.columns.append(replace(column, heading=replace(column.heading, language=language)))
        return table


def is_header(columns: list[Column]) -> bool:
    """Whether these columns hold a question and answers."""
    roles = [column.role for column in columns if not column.heading.is_source]
    return Role.QUESTION in roles and sum(role in ANSWER_ROLES for role in roles) >= 2


def _known_words(table: HeadedTable) -> int:
    """How many of a row's cells are a header's words. Bare letters and digits may be any row's answers."""
    return sum(bool(column.heading.worded_in) for column in table.columns)


def _is_no_title(cell: str) -> bool:
    return "?" in cell or len(cell.split()) > _MOST_WORDS_IN_A_HEADER or spells_a_card(cell)


def _wording(cells: list[str]) -> dict[int, tuple[str, ...]]:
    return {index: words(cell) for index, cell in enumerate(cells) if cell.strip()}


def _unfolded_row(table: HeadedTable, number: int, cells: list[str]) -> list[str]:
    """A row's cells. One that stands in a single cell is cut, if that gives one cell for each column."""
    if len(cells) != 1:
        return cells
    pieces = pieces_of(cells)
    while len(pieces) > len(table.titles) and not pieces[-1].strip():
        pieces.pop()
    if not is_wide(pieces) or len(pieces) != len(table.titles):
        return cells
    table.unfolded_rows.append(number)
    return pieces
