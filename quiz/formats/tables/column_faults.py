"""What an editor is told about whole columns: those that are missing, there twice, or not read."""

from collections import Counter

from django.utils.translation import gettext as _

from ..choices import NO_HEADER, Key
from ..names import Languages
from ..records import Reading
from ..remarks import remark
from .headings import Role
from .table import Table

_MOST_NAMED_COLUMNS = 30


def check_languages(table: Table, languages: Languages) -> None:
    """Each group needs a language of its own that the site has, and each answer in it one column."""
    seen = set()
    for group in table.groups:
        labels = Counter(column.heading.label for column in group.answers if not column.separator)
        twins = [each for each in group.answers if each.heading.label and labels[each.heading.label] > 1]
        if group.language and group.language not in languages.site:
            message = _("This site has no language “%(name)s”. Add it to the site, or delete its columns.")
            table.fault(message % {"name": group.language}, group.question)
        elif group.language in seen:
            message = _(
                "There are several question columns, and each needs a language of its own. "
                "Name it in the header, as in “Question FR”."
            )
            table.fault(message, group.question)
        elif twins and not group.has_wrong_ones:
            message = _(
                "This answer has a column already. Delete one, or name each one’s language in its header."
            )
            table.fault(message, twins[-1])
        seen.add(group.language)


def check_missing(table: Table, *, is_bank: bool) -> None:
    """Finds the columns that are missing."""
    if not is_bank and not table.card_columns:
        message = _(
            "There is no card column here, as elsewhere in the file. Add one, or import this part alone."
        )
        table.fault(message)
    named = [group.language for group in table.groups]
    fewest = 2 if is_bank else 3  # a bank's rows with too few answers are skipped one by one
    for group in table.groups:
        if len(group.answers) < fewest:
            message = _(
                "This question column needs three answer columns, as each answer needs its own column. "
                "Head them “Answer A”, “Answer B” and “Answer C”, or “Right”, “Wrong 1” and “Wrong 2”."
            )
            table.fault(message, group.question)
        elif not group.language and table.language and table.language in named:
            table.fault(_("Name this column’s language in its header, as in “Question FR”."), group.question)
    has_key = table.key == Key.BOLD or any(group.keys or group.by_role for group in table.groups)
    if not has_key and not table.faults and (is_bank or table.key):
        message = _(
            "No column says which answer is right. Add one headed “Correct”, with A, B or C, "
            "or choose how the right answer is given."
        )
        table.fault(message)


def note_unread(table: Table, reading: Reading) -> None:
    """Names those that are not read, and hidden ones that are."""
    used = {*table.card_columns, table.first(Role.LANGUAGE), table.first(Role.CATEGORY)}
    for group in table.groups:
        used.update([group.question, group.explanation], group.answers, group.keys)
        if table.card_columns:  # a bank's questions have no pictures
            used.add(group.description)
    indexes, unread = {column.index for column in used if column}, []
    for column in table.filled_columns():
        if column.index in indexes & table.sheet.hidden_columns:
            message = _("This column is hidden in the spreadsheet, and is read like any other.")
            reading.notes.append(remark(table.place(table.header_row, column), message))
        is_for_people = column.role in (Role.NUMBER, Role.CARD_NAME, Role.STATE, Role.VERSION)
        if column.index in indexes or is_for_people or column.heading.is_source:
            continue
        if column.title or not all(column.of(row.cells).isdecimal() for row in table.questions):
            unread.append(str(column))
    if unread:
        message = _("These columns are not imported: %(columns)s.")
        names = ", ".join(unread[:_MOST_NAMED_COLUMNS])
        reading.notes.append(remark(table.place(table.header_row), message, columns=names))


def no_table() -> str:
    return _(
        "This is neither a table with a column for the question and each answer, nor a list of questions "
        "in a format that can be read. In a list, put each answer on a line, after “A)”, “B)” and “C)”, "
        "and end each question with a line such as “ANSWER: B”."
    )


def why_unreadable(table: Table) -> str:
    if table.header_row == NO_HEADER and not table.choices.columns:
        cause = _("The table has no header row, so its columns cannot be told apart.")
    elif table.first(Role.QUESTION):
        cause = _("No columns were found for the answers.")
    else:
        cause = _("No column was found for the question.")
    cure = _("Choose what each column holds, or head them Question, Answer A, Answer B, Answer C, Correct.")
    return f"{cause} {cure}"


def not_understood(table: Table) -> list[str]:
    """A line that names the headers which may be the cause of a fault, or none."""
    names = [str(column) for column in table.filled_columns() if column.title and column.role == Role.UNKNOWN]
    if not names or table.choices.columns:
        return []
    message = _("These headers were not understood: %(columns)s.")
    return [remark(table.place(table.header_row), message, columns=", ".join(names[:_MOST_NAMED_COLUMNS]))]
