"""Describes a table for the preview, in the words with which the editor can choose otherwise."""

from itertools import islice
from string import ascii_lowercase

from ..choices import IGNORED, ColumnChoice, ColumnView, TableView
from ..remarks import shortened
from .groups import Group
from .headings import Heading, Role
from .layout import Layout, nearest_group
from .table import Column, HeadedTable, column_name

_SHOWN_ROWS = 5
_TOP_ROWS = 30


def view_of(sheet: int, table: HeadedTable, layout: Layout | None) -> TableView:
    """`layout` is None if the columns could not be sorted out. They are then shown as they are headed."""
    taken_for = {column.index: _as_headed(column.heading) for column in table.columns}
    if layout and not table.has_chosen_columns:
        taken_for |= _as_laid_out(table, layout)
    indexes = {column.index for column in table.columns}
    for cells in (table.titles, *table.rows.values()):
        indexes.update(index for index, cell in enumerate(cells) if cell)
    columns = []
    for index in sorted(indexes):
        choice = taken_for.get(index, ColumnChoice(IGNORED))
        columns.append(ColumnView(index, column_name(index, ""), shortened(table.title(index)), choice))
    first_rows = {}
    for number, cells in islice(table.rows.items(), _SHOWN_ROWS):
        first_rows[number] = [
            shortened(cells[each.index]) if each.index < len(cells) else "" for each in columns
        ]
    top_rows = {}
    for number, cells in islice(table.sheet.rows.items(), _TOP_ROWS):
        top_rows[number] = shortened(", ".join(filter(None, cells)))
    return TableView(
        sheet, table.sheet_name, table.header_row, top_rows, columns, first_rows, table.found_key
    )


def _as_headed(heading: Heading) -> ColumnChoice:
    role = heading.role.name.lower()
    if heading.role == Role.ANSWER:
        role = "answers" if heading.label is None else f"answer_{ascii_lowercase[max(heading.label, 1) - 1]}"
    elif heading.role == Role.CORRECT and heading.label:
        role = "right_1"
    return ColumnChoice(f"source_{role}" if heading.is_source else role, heading.language)


def _as_laid_out(table: HeadedTable, layout: Layout) -> dict[int, ColumnChoice]:
    grouped = (Role.QUESTION, Role.ANSWER, Role.CORRECT, Role.WRONG, Role.EXPLANATION, Role.STATE)
    taken_for = {column.index: ColumnChoice(IGNORED) for column in table.columns if column.role in grouped}
    for group in layout.groups:
        for column, role in _roles_in(group):
            # A column without a language belongs to the question on its left.
            follows = column is not group.question and nearest_group(column, layout.groups) is group
            needs_no_language = follows and not column.heading.language
            taken_for[column.index] = ColumnChoice(role, "" if needs_no_language else group.language)
    if layout.source:
        for column, role in _roles_in(layout.source):
            taken_for[column.index] = ColumnChoice(f"source_{role}")
    return taken_for


def _roles_in(group: Group) -> list[tuple[Column, str]]:
    roles = [(group.question, "question")]
    is_one_list = len({column.index for column in group.answers}) == 1
    for position, column in enumerate(group.answers):
        if is_one_list:
            roles.append((column, "answers"))
        elif group.right_first:
            roles.append((column, "wrong" if position else "right_1"))
        else:
            roles.append((column, f"answer_{ascii_lowercase[position]}"))
    roles += [(column, "correct") for column in group.correct]
    if group.explanation:
        roles.append((group.explanation, "explanation"))
    if group.state:
        roles.append((group.state, "state"))
    return roles
