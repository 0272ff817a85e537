"""Sheets of text as records: by card where a table has a card column, else as a question bank.

A table passes each step once: `finding` its header, `grouping` its columns, telling its `rows` apart,
reading its `keys`, and joining its rows into `records`.
"""

from django.utils.translation import gettext as _

from ...packs.content import LETTERS
from ..choices import NO_HEADER, Key, TableChoices
from ..ledger import Fate, Ledger
from ..names import Languages, words
from ..records import UNTOLD, Context, Mistakes, Reading
from ..remarks import remark
from ..sheets import csv_text
from ..sheets.cells import Book, Sheet
from . import records, rows
from .finding import tables_of
from .grouping import group_columns, worded_in
from .headings import Role
from .keys import mark_right_answers
from .survey import view_of
from .table import Table, sheet_place

_MOST_NAMED_COLUMNS = 30


def read_text(text: str, context: Context) -> Reading:
    return read(csv_text.read(text), context)


def read(book: Book, context: Context) -> Reading:
    """The records of a file's sheets. The survey learns what the columns were taken for."""
    languages = Languages(context.languages)
    reading = Reading(context, reworded=book.reworded, ledger=Ledger(counts_rows=True))
    for name in book.hidden_sheets:
        reading.notes.append(remark(sheet_place(name), _("This sheet is hidden, and is not read.")))
    found = _find_tables([sheet for sheet in book.sheets if sheet.rows], reading, languages)
    tables = [table for table in found if table.is_readable]
    is_bank = not any(table.card_columns for table in tables)
    for table in found:
        # A sheet of notes is no mistake, but one that is named after a language was meant to be read.
        is_meant = languages.named(table.sheet_name) and (table.columns or not table.choices.columns)
        if table.is_readable:
            group_columns(table, languages, context.doubts)
            rows.find_questions(table, reading, languages)
        elif is_meant or not tables:
            table.fault(_why_unreadable(table))
        if table.questions and not table.faults:
            language = (
                _sheet_language(table.sheet, languages, among_others=len(tables) > 1) or context.language
            )
            mark_right_answers(table, context.doubts)
            rows.read_texts(table, languages, language, context)
            _check_columns(table, language, is_bank=is_bank)
            _note_columns(table, reading)

    faults = [line for table in found if table.faults for line in (*table.faults, *_not_understood(table))]
    first_of_each = {table.position: table for table in reversed(found)}
    context.survey.tables = [view_of(table) for _position, table in sorted(first_of_each.items())]
    context.survey.asks_for_columns = bool(faults)
    if faults or not found:
        raise Mistakes(*faults or [_no_table()])
    filled = [table for table in tables if table.questions]
    if not filled:
        reading.notes = [_("There are no questions below the header.")]
        if reading.mistakes or is_bank or Fate.UNFILLED not in reading.ledger.counts():
            raise Mistakes(*reading.mistakes or [*reading.notes, *reading.ledger.skipped])
    elif is_bank:
        records.add_bank(filled, reading)
        worded = worded_in(filled[0].groups[0])
        if len(worded) == 1:
            (reading.likely_language,) = worded
    else:
        records.add_cards(filled, reading)
    return reading


def _find_tables(sheets: list[Sheet], reading: Reading, languages: Languages) -> list[Table]:
    """All that are or could be tables. The ledger learns of every row, and of those that head a table."""
    found, context, has_several = [], reading.context, len(sheets) > 1
    for position, sheet in enumerate(map(csv_text.unfolded, sheets)):
        is_of_notes = all(len(cells) < 3 for cells in sheet.rows.values())
        choices = context.sheets.get(
            position, TableChoices() if is_of_notes and has_several else context.table
        )
        tables = tables_of(
            Table(sheet, position, sheet.name * has_several, choices, NO_HEADER, []), languages
        )
        first = tables[0]
        reading.ledger.places += map(first.place, sheet.rows)
        if first.is_readable:
            below_headers = {row.number for table in tables for row in table.rows}
            reading.ledger.enter(Fate.HEADER, map(first.place, sheet.rows.keys() - below_headers))
            rows.enter_titles(first, reading)
            found += tables
        else:
            reason = _("This sheet has no columns for a question and its answers: “%(text)s”.")
            for number, cells in sheet.rows.items():
                rows.skip(reading, first.place(number), reason, cells)
            found += [] if is_of_notes else [first]
    return found


def _sheet_language(sheet: Sheet, languages: Languages, *, among_others: bool) -> str:
    """The language that a sheet is named after. Beside other sheets, "Fragen DE" and "D" name one too."""
    if not among_others:
        return languages.named(sheet.name) if len(sheet.name) > 1 else UNTOLD
    within = {code for code, _rest in languages.within(words(sheet.name)) if code in languages.site}
    return languages.named(sheet.name) or (within.pop() if len(within) == 1 else UNTOLD)


def _check_columns(table: Table, language: str, *, is_bank: bool) -> None:
    """Finds the columns that are missing."""
    if not is_bank and not table.card_columns:
        message = _(
            "There is no card column here, as elsewhere in the file. Add one, or import this part alone."
        )
        table.fault(message)
    for group in table.groups:
        if len(group.answers) < len(LETTERS) - is_bank:  # a bank's rows with too few are skipped one by one
            message = _(
                "This question column needs three answer columns, as each answer needs its own column. "
                "Head them “Answer A”, “Answer B” and “Answer C”, or “Right”, “Wrong 1” and “Wrong 2”."
            )
            table.fault(message, group.question)
        elif not group.language and language and language in [each.language for each in table.groups]:
            table.fault(_("Name this column’s language in its header, as in “Question FR”."), group.question)
    has_key = table.key == Key.BOLD or any(group.keys or group.right_first for group in table.groups)
    if not has_key and not table.faults and (is_bank or table.key):
        message = _(
            "No column says which answer is right. Add one headed “Correct”, with A, B or C, "
            "or choose how the right answer is given."
        )
        table.fault(message)


def _note_columns(table: Table, reading: Reading) -> None:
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


def _no_table() -> str:
    return _(
        "This is neither a table with a column for the question and each answer, nor a list of questions "
        "in a format that can be read. In a list, put each answer on a line, after “A)”, “B)” and “C)”, "
        "and end each question with a line such as “ANSWER: B”."
    )


def _why_unreadable(table: Table) -> str:
    if table.header_row == NO_HEADER and not table.choices.columns:
        cause = _("The table has no header row, so its columns cannot be told apart.")
    elif table.first(Role.QUESTION):
        cause = _("No columns were found for the answers.")
    else:
        cause = _("No column was found for the question.")
    cure = _("Choose what each column holds, or head them Question, Answer A, Answer B, Answer C, Correct.")
    return f"{cause} {cure}"


def _not_understood(table: Table) -> list[str]:
    """A line that names the headers which may be the cause of a fault, or none."""
    names = [str(column) for column in table.filled_columns() if column.title and column.role == Role.UNKNOWN]
    if not names or table.choices.columns:
        return []
    message = _("These headers were not understood: %(columns)s.")
    return [remark(table.place(table.header_row), message, columns=", ".join(names[:_MOST_NAMED_COLUMNS]))]
