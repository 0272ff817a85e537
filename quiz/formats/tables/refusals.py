"""Why a table cannot be read as its columns stand, and what the editor can choose."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from ..choices import NO_HEADER, Key
from .cards import card_columns
from .headings import Role
from .layout import Layout
from .notes import MAX_NAMED_COLUMNS
from .rows import Row
from .table import HeadedTable, column_name


def no_table() -> str:
    return _(
        "This is neither a table with a column for the question and each answer, nor a list of questions "
        "in a format that can be read. In a list, put each answer on a line, after “A)”, “B)” and “C)”, "
        "and end each question with a line such as “ANSWER: B”."
    )


def why_unreadable(table: HeadedTable) -> str:
    if table.header_row == NO_HEADER and not table.has_chosen_columns:
        sentences = [_("The table has no header row, so its columns cannot be told apart.")]
    elif table.first(Role.QUESTION):
        sentences = [_("No columns were found for the answers.")]
    else:
        sentences = [_("No column was found for the question.")]
    sentences += headers_not_understood(table)
    sentences.append(
        _("Choose what each column holds, or head them Question, Answer A, Answer B, Answer C, Correct.")
    )
    return table.say(" ".join(sentences), table.header_row)


def headers_not_understood(table: HeadedTable) -> list[str]:
    """A sentence that names them, or none."""
    known = {column.index for column in table.columns}
    names = [
        column_name(index, title) for index, title in enumerate(table.titles) if title and index not in known
    ]
    if not names or table.has_chosen_columns:
        return []
    message = _("These headers were not understood: %(columns)s.")
    return [message % {"columns": ", ".join(names[: 3 * MAX_NAMED_COLUMNS])}]


def missing_columns(table: HeadedTable, columns: Layout, rows: list[Row], is_bank: bool) -> Iterator[str]:
    if not is_bank and not card_columns(table):
        message = _(
            "There is no card column here, as elsewhere in the file. Add one, or import this part alone."
        )
        yield table.say(message, table.header_row)
    has_key = columns.correct or table.key == Key.BOLD or any(group.right_first for group in columns.groups)
    if not has_key and _mostly_have_one_bold_answer(rows):
        message = _(
            "No column says which answer is right, but one answer in a row is bold. "
            "If that is the right one, choose “%(choice)s”."
        )
        yield table.say(message % {"choice": Key.BOLD.label}, table.header_row)
    elif not has_key and (is_bank or table.key):
        message = _(
            "No column says which answer is right. Add one headed “Correct”, with A, B or C, "
            "or choose how the right answer is given."
        )
        yield table.say(message, table.header_row)


def _mostly_have_one_bold_answer(rows: list[Row]) -> bool:
    marked = [row for row in rows if any(len(row.bold_answers(part)) == 1 for part in row.parts)]
    return 2 * len(marked) > len(rows)


def untold_languages(table: HeadedTable, columns: Layout, language: str, is_bank: bool) -> Iterator[str]:
    named = {group.language for group in columns.groups}
    # A bank in one language is taken to be in the pack's.
    if table.first(Role.LANGUAGE) or (is_bank and len(named) == 1):
        return
    for group in columns.groups:
        if not group.language and language in named:  # it is untold, or another column's
            message = _(
                "The language of this column cannot be told. Choose a language for the import, "
                "name it in the header, as in “Question FR”, or add a column headed “Language”."
            )
            yield table.say(message, table.header_row, group.question)
