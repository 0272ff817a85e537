"""Sheets of text as records: by card where a table has a card column, else as a question bank.

A table passes each step once: `finding` its header, `grouping` its columns, telling its `rows` apart,
reading its `keys`, and joining its rows into `records`.
"""

from django.utils.translation import gettext as _

from ..choices import NO_HEADER, TableChoices
from ..ledger import Fate, Ledger
from ..names import Languages, language_of, words
from ..records import UNTOLD, Context, Mistakes, Reading
from ..remarks import remark
from ..sheets import csv_text
from ..sheets.cells import Book, Sheet
from . import column_faults, records, rows
from .finding import tables_of
from .grouping import group_columns, worded_in
from .headings import LANGUAGES
from .keys import mark_right_answers
from .survey import view_of
from .table import Table, sheet_place


def read_text(text: str, context: Context) -> Reading:
    return read(csv_text.read(text), context)


def read(book: Book, context: Context) -> Reading:
    """The records of a file's sheets. The survey learns what the columns were taken for."""
    languages = Languages(context.languages)
    reading = Reading(context, localised=book.localised, ledger=Ledger(counts_rows=True))
    for name in book.hidden_sheets:
        reading.notes.append(remark(sheet_place(name), _("This sheet is hidden, and is not read.")))
    found = _find_tables([sheet for sheet in book.sheets if sheet.rows], reading, languages)
    tables = [table for table in found if table.is_readable]
    is_bank = not any(table.card_columns for table in tables)
    _give_languages(tables, languages, context)
    for table in found:
        # A sheet of notes is no mistake, but one that is named after a language was meant to be read.
        is_meant = languages.named(table.sheet_name) and (table.columns or not table.choices.columns)
        if table.is_readable:
            _read_table(table, reading, languages, is_bank=is_bank)
        elif is_meant or not tables:
            table.fault(column_faults.why_unreadable(table))
    _survey(found, context)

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


def _read_table(table: Table, reading: Reading, languages: Languages, *, is_bank: bool) -> None:
    """Leaves each row with its texts and its key, or the table with its faults."""
    context = reading.context
    group_columns(table, context.doubts)
    column_faults.check_languages(table, languages)
    rows.find_questions(table, reading, languages)
    if table.questions and not table.faults:
        mark_right_answers(table, context.doubts)
        rows.read_texts(table, languages, context)
        column_faults.check_missing(table, is_bank=is_bank)
        column_faults.note_unread(table, reading)


def _survey(tables: list[Table], context: Context) -> None:
    """Shows each sheet's first table to the editor, who must choose the columns if any has a fault."""
    first_of_each: dict[int, Table] = {}
    faults = []
    for table in tables:
        first_of_each.setdefault(table.position, table)
        if table.faults:
            faults += [*table.faults, *column_faults.not_understood(table)]
    context.survey.tables = [view_of(table) for table in first_of_each.values()]
    context.survey.asks_for_columns = bool(faults)
    if faults or not tables:
        raise Mistakes(*faults or [column_faults.no_table()])


def _find_tables(sheets: list[Sheet], reading: Reading, languages: Languages) -> list[Table]:
    """All that are or could be tables. The ledger learns of every row, and of those that head a table."""
    found, context, has_several = [], reading.context, len(sheets) > 1
    for position, sheet in enumerate(map(csv_text.unfolded, sheets)):
        is_of_notes = all(len(cells) < 3 for cells in sheet.rows.values())
        usual = TableChoices() if is_of_notes and has_several else context.table
        name, choices = sheet.name if has_several else "", context.sheets.get(position, usual)
        tables = tables_of(Table(sheet, position, name, choices, NO_HEADER, []), languages)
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
            if not is_of_notes:
                found.append(first)
    return found


def _give_languages(tables: list[Table], languages: Languages, context: Context) -> None:
    """Each table gets its sheet's, or the editor's, or that by which it differs from the others."""
    plain = {table: language_of(table.first_questions()) for table in tables}
    is_mixed = len(set(plain.values()) - {UNTOLD}) > 1
    for table, written in plain.items():
        named = _sheet_language(table.sheet, languages, among_others=len(tables) > 1)
        if named in LANGUAGES and written in languages.site and written != named:  # "IT" may be a subject
            readings = {code: languages.site[code] for code in (written, named)}
            asked = remark(sheet_place(table.sheet.name), _("Which language are the questions in?"))
            named = context.language or context.doubts.ask(table.named("sheet-language"), asked, readings)
        table.language = named or context.language
        if not table.language and is_mixed and written in languages.site:
            table.language, table.has_guessed_language = written, True


def _sheet_language(sheet: Sheet, languages: Languages, *, among_others: bool) -> str:
    """The language that a sheet is named after. Beside other sheets, "Fragen DE" and "D" name one too."""
    if not among_others:
        return languages.named(sheet.name) if len(sheet.name) > 1 else UNTOLD
    within = {code for code, _rest in languages.within(words(sheet.name)) if code in languages.site}
    return languages.named(sheet.name) or (within.pop() if len(within) == 1 else UNTOLD)
