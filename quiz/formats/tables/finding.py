"""Finds the tables of a sheet: the header under its title rows, unless the editor has said where it is."""

import re
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from ...cards.names import find
from ...text import fold
from ..choices import IGNORED, NO_HEADER
from ..names import Languages, words
from ..records import Mistakes
from ..sheets.csv_text import MAX_TITLE_ROWS, SEPARATORS, is_wide, pieces_of
from .headings import Heading, Role, heading, meaning_of
from .table import Column, Row, Table

RANKS = 13
SUIT_WORD = re.compile(r"[^\W\d_]{3,}|[♠-♧]")
_SERIAL = re.compile(r"[A-Za-z]?\W?\d+\W?")  # "C3" is a card, but more often a question's label
_SAMPLE_ROWS = 20
_ROLES = (
    "card, language, category, question, answer_a, answer_b, answer_c, correct, right, wrong, explanation"
)


def tables_of(headless: Table, languages: Languages) -> list[Table]:
    """The sheet's table, even one that cannot be read, and one more for each other header further down."""
    table = _first_table(headless, languages)
    if table.choices.columns:
        table.columns = _chosen_columns(table, languages)
    tables = [table]
    for number, cells in table.sheet.rows.items():
        if number <= table.header_row or cells == table.titles:  # as on each page of a printed list
            continue
        if later := _later_table(table, number, languages):
            table = later
            tables.append(table)
        else:
            table.rows.append(Row(table, number, _cut(cells, len(table.titles))))
    for table in tables:
        table.suit = _suit_named(table.sheet.name)
        if table.is_readable and not table.choices.columns:
            table.columns += _unheaded_suit_column(table)
            table.columns += _unheaded_card_column(table)
    return tables


def _first_table(headless: Table, languages: Languages) -> Table:
    chosen = headless.choices.header_row
    if chosen is not None:
        if chosen != NO_HEADER and chosen not in headless.sheet.rows:
            raise Mistakes(_("Row %(number)d is empty, so it cannot be the header.") % {"number": chosen})
        return _headed_by(headless, chosen, languages)
    candidates = []
    for number in islice(headless.sheet.rows, MAX_TITLE_ROWS):
        candidates.append(_headed_by(headless, number, languages))
        if candidates[-1].is_readable:
            return candidates[-1]
    # The editor will say what the columns hold, under the row that is most like a header.
    for table in candidates:
        known_words = sum(bool(column.heading.worded_in) for column in table.columns)
        if known_words >= 2 or is_wide(table.titles):
            is_header = known_words >= 2 or table.first(Role.QUESTION) or all(map(_is_title, table.titles))
            return table if is_header else headless
    return headless


def _is_title(cell: str) -> bool:
    return "?" not in cell and len(cell.split()) <= 4 and not spells_a_card(cell)


def _later_table(table: Table, number: int, languages: Languages) -> Table | None:
    """The table that this row begins, if it is a header."""
    cells, question = table.sheet.rows[number], table.first(Role.QUESTION)
    if not question or "?" in question.of(cells) or not heading(question.of(cells), languages):
        return None
    later = _headed_by(table, number, languages)
    if [*map(words, cells)] == [*map(words, table.titles)]:
        return replace(later, columns=list(table.columns))
    # A question may well be "Frage" with the answers A, B and C, but no key is called "Lösung".
    is_header = later.is_readable and later.first(
        Role.CARD, Role.SUIT, Role.CORRECT, Role.WRONG, Role.LANGUAGE
    )
    return later if is_header else None


def _headed_by(table: Table, number: int, languages: Languages) -> Table:
    """The table under this row. The row above may name a language for each question column."""
    cells, above = table.sheet.rows.get(number, []), table.sheet.rows.get(number - 1, [])
    columns = _columns(cells, languages)
    named = {each.index: languages.named(each.of(above)) for each in columns if each.role == Role.QUESTION}
    if named and all(named.values()):
        columns += [column for column in _columns(above, languages) if not column.of(cells)]
        columns.sort(key=lambda column: column.index)
        for position, column in enumerate(columns):
            language = column.heading.language or named.get(column.index, "")
            columns[position] = replace(column, heading=replace(column.heading, language=language))
    return Table(table.sheet, table.position, table.sheet_name, table.choices, number, columns)


def _columns(cells: list[str], languages: Languages) -> list[Column]:
    headings = [heading(cell.strip(), languages) for cell in cells]
    return [Column(index, cells[index], found) for index, found in enumerate(headings) if found]


def _chosen_columns(table: Table, languages: Languages) -> list[Column]:
    """The table's columns, with the editor's choices in place of what their headers say."""
    columns = {column.index: column for column in table.columns if not table.choices.ignores_other_columns}
    for name, choice in table.choices.columns.items():
        index = name if isinstance(name, int) else _index_of(name, table)
        if choice.role == IGNORED:
            columns.pop(index, None)
        elif found := heading(choice.role, languages):
            chosen = Heading(found.role, found.label, choice.language or found.language, found.is_source)
            columns[index] = table.column(index, chosen)
        else:
            message = _("A column cannot be taken for “%(role)s”. Choose from these: %(roles)s.")
            raise Mistakes(message % {"role": choice.role, "roles": _ROLES})
    return [columns[index] for index in sorted(columns)]


def _index_of(name: str, table: Table) -> int:
    """The column with this header, or else with this letter or number."""
    width = max(map(len, table.sheet.rows.values()))
    fitting = []
    for column in map(table.column, range(width)):
        if fold(name) in (fold(column.title), column.letter.lower(), str(column.index + 1)):
            fitting.append(column.index)
    if len(fitting) > 1:
        message = _("“%(name)s” fits several columns. Name all columns in their order instead.")
        raise Mistakes(message % {"name": name})
    if not fitting:
        raise Mistakes(_("The table has no column “%(name)s”.") % {"name": name})
    return fitting.pop()


def _unheaded_card_column(table: Table) -> list[Column]:
    """A column that mostly names cards, whatever its header. A bank would land on other cards."""
    if table.card_columns:
        return []
    sample = [row.cells for row in table.rows[:_SAMPLE_ROWS]]
    for column in table.filled_columns():
        names = [name for name in map(column.of, sample) if name]
        is_candidate = column.role in (Role.UNKNOWN, Role.NUMBER) and len(names) >= len(sample) / 4
        if is_candidate and sum(map(spells_a_card, names)) > len(names) / 2:
            return [table.column(column.index, Heading(Role.CARD))]
    return []


def _unheaded_suit_column(table: Table) -> list[Column]:
    """A column of suits alone, whatever its header. The ranks beside it would pass for cards' numbers."""
    if table.first(Role.SUIT) or not table.first(Role.CARD, Role.RANK):
        return []
    for column in table.filled_columns():
        if column.role in (Role.UNKNOWN, Role.CATEGORY):
            names = {column.of(row.cells) for row in table.rows[:_SAMPLE_ROWS]} - {""}
            if names and all(map(is_a_suit, names)):
                return [table.column(column.index, Heading(Role.SUIT))]
    return []


def _suit_named(sheet_name: str) -> str:
    """That of a sheet such as "Pik", "Fragen Pik" or "Pik (2)". "Club quiz" has none."""
    named = SUIT_WORD.findall(sheet_name)
    rest = " ".join(word for word in named if meaning_of(fold(word)) not in ("card", "question"))
    return rest if is_a_suit(rest) else ""


def is_a_suit(name: str) -> bool:
    return len(find(name)) == RANKS


def spells_a_card(name: str) -> bool:
    return not (name.isascii() and _SERIAL.fullmatch(name)) and len(find(name)) == 1


def _cut(cells: list[str], width: int) -> list[str]:
    """A row that stands in a single cell is cut, if that gives one cell for each column."""
    if len(cells) != 1:
        return cells
    for separator in SEPARATORS:
        pieces = pieces_of(cells, separator)
        if is_wide(pieces) and len(pieces) >= width and not "".join(pieces[width:]).strip():
            return pieces[:width]
    return cells
