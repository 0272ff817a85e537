"""Describes a table for the preview, in the words with which the editor can choose otherwise."""

from itertools import islice
from string import ascii_lowercase

from ..choices import IGNORED, ColumnChoice, ColumnView, TableView
from ..remarks import shortened
from .grouping import MEMBER_ROLES, nearest_group
from .headings import Heading, Role
from .table import Column, Group, Table

_SHOWN_ROWS = 5
_TOP_ROWS = 30


def view_of(table: Table) -> TableView:
    """Columns that the editor has chosen, or that could not be sorted out, are shown as they are headed."""
    columns = {index: table.column(index) for index, title in enumerate(table.titles) if title}
    columns |= {column.index: column for column in (*table.filled_columns(), *table.columns)}
    as_read = _as_read(table) if table.groups and not table.faults and not table.choices.columns else {}
    views = []
    for index, column in sorted(columns.items()):
        is_left_out = as_read and column.role in (Role.QUESTION, *MEMBER_ROLES)
        otherwise = ColumnChoice(IGNORED) if is_left_out else _as_headed(column.heading)
        views.append(ColumnView(index, column.letter, shortened(column.title), as_read.get(index, otherwise)))
    first_rows, top_rows = {}, {}
    for row in table.rows[:_SHOWN_ROWS]:
        first_rows[row.number] = [shortened(columns[view.index].of(row.cells)) for view in views]
    for number, cells in islice(table.sheet.rows.items(), _TOP_ROWS):
        top_rows[number] = shortened(", ".join(filter(None, cells)))
    return TableView(
        table.position, table.sheet_name, table.header_row, top_rows, views, first_rows, table.key
    )


def _as_headed(heading: Heading) -> ColumnChoice:
    role = IGNORED if heading.role == Role.UNKNOWN else heading.role.name.lower()
    if heading.role == Role.ANSWER:
        role = "answers" if heading.label is None else f"answer_{ascii_lowercase[max(heading.label, 1) - 1]}"
    elif heading.role == Role.CORRECT and heading.label:
        role = "right_1"
    return ColumnChoice(f"source_{role}" if heading.is_source else role, heading.language)


def _as_read(table: Table) -> dict[int, ColumnChoice]:
    taken_for = {}
    for group in table.groups:
        for column, role in _roles_in(group).items():
            # A column without a language belongs to the question on its left.
            follows = role != "question" and nearest_group(column, table.groups) is group
            taken_for[column.index] = ColumnChoice(
                role, "" if follows and not column.heading.language else group.language
            )
    if table.source:
        for column, role in _roles_in(table.source).items():
            taken_for[column.index] = ColumnChoice(f"source_{role}")
    return taken_for


def _roles_in(group: Group) -> dict[Column, str]:
    roles = {group.question: "question", group.explanation: "explanation", group.state: "state"}
    roles[group.description] = "picture_description"
    for position, column in enumerate(group.answers):
        if group.by_role and not group.answers[0].separator:
            roles[column] = "wrong" if position else "right_1"
        else:
            roles[column] = "answers" if column.separator else f"answer_{ascii_lowercase[position]}"
    return {column: role for column, role in roles.items() if column} | dict.fromkeys(group.keys, "correct")
