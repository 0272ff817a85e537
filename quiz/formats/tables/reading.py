"""Reads the sheets of one file, step by step: their tables, then the tables' rows, then the records."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ..choices import NO_HEADER, Survey, TableChoices
from ..ledger import Fate, Ledger
from ..names import Languages
from ..records import UNTOLD, Context, Mistakes, Reading
from ..remarks import remark
from ..sheets import Sheet
from . import bank, by_card, other_rows, refusals
from .cards import card_columns, unheaded_card_column
from .finding import Finder, is_header
from .folding import unfolded
from .headings import Role
from .languages import sheet_language, worded_language
from .layout import Layout, layout
from .notes import row_notes, table_notes
from .rows import Row, mark_right_answers, read_rows
from .survey import view_of
from .table import HeadedTable, sheet_place


@dataclass
class _Found:
    """A table, and what has been made of it so far."""

    sheet: int  # its sheet's position
    table: HeadedTable
    is_first_in_sheet: bool = True
    layout: Layout | None = None
    rows: list[Row] = field(default_factory=list)


class SheetsReader:
    def __init__(self, sheets: list[Sheet], context: Context, hidden_sheets: Sequence[str]) -> None:
        self.sheets = [unfolded(sheet) for sheet in sheets if sheet.rows]
        self.context, self.languages = context, Languages(context.languages)
        self.whole = Reading([], ledger=Ledger(counts_rows=True))
        for name in hidden_sheets:
            self.whole.notes.append(remark(sheet_place(name), _("This sheet is hidden, and is not read.")))
        self.found: list[_Found] = []
        self.unreadable: list[_Found] = []
        self.asks_for_language = self.asks_for_columns = False

    def read(self) -> Reading:
        try:
            reading = self._read()
        except Mistakes as mistakes:
            mistakes.survey = self._survey()
            raise
        return replace(reading, survey=self._survey())

    def _read(self) -> Reading:
        whole = self.whole
        for position, sheet in enumerate(self.sheets):
            self._find_tables(position, sheet)
        if not self.found:
            self.asks_for_columns = bool(self.unreadable)
            reasons = [refusals.why_unreadable(each.table) for each in self.unreadable]
            raise Mistakes(*reasons or [refusals.no_table()])
        is_bank = not any(card_columns(each.table) for each in self.found)
        for each in self.found:
            self._read_rows(each, is_bank)
        has_faulty_columns = self.asks_for_columns or self.asks_for_language
        filled = [(each.table, each.rows) for each in self.found if each.rows]
        if not is_bank:
            filled = [(table, rows) for table, rows in filled if card_columns(table)]
        if whole.mistakes and (is_bank or not filled):
            raise Mistakes(*whole.mistakes)
        if not filled:
            empty = _("There are no questions below the header.")
            if is_bank or Fate.UNFILLED not in whole.ledger.counts():
                raise Mistakes(empty, *whole.skipped)
            return replace(whole, notes=[empty], is_blank_form=True)
        read = bank.read(filled) if is_bank else by_card.read(filled, self.context)
        whole.notes.extend(read.notes)
        whole.mistakes.extend(read.mistakes)
        # Under a faulty column every record is incomplete, and the draft would only repeat that.
        records = [] if has_faulty_columns else read.records
        return replace(whole, records=records, likely_language=self._likely_language(is_bank))

    def _find_tables(self, position: int, sheet: Sheet) -> None:
        finder = Finder(self.languages)
        first = finder.first_table(sheet, self._choices_for(position, sheet))
        first.sheet_name = sheet.name if len(self.sheets) > 1 else ""
        self.whole.ledger.places += map(first.place, sheet.rows)
        tables = list(finder.filled(first))
        if not is_header(first.columns):
            self._pass_over(_Found(position, first))
            return
        for table in tables:
            if not card_columns(table) and not table.has_chosen_columns:
                table.columns += filter(None, [unheaded_card_column(table)])
            headers = filter(None, [table.header_row, *table.repeated_headers])
            self.whole.ledger.enter(Fate.HEADER, map(table.place, headers))
            self.found.append(_Found(position, table, is_first_in_sheet=table is first))
        other_rows.account_for_rows_above(first, self.whole)

    def _choices_for(self, position: int, sheet: Sheet) -> TableChoices:
        if position in self.context.sheets:
            return self.context.sheets[position]
        is_a_sheet_of_notes = len(self.sheets) > 1 and not _could_be_table(sheet)
        return TableChoices() if is_a_sheet_of_notes else self.context.table

    def _pass_over(self, found: _Found) -> None:
        """Lists the rows of a sheet that has no table we can read."""
        table, sheet = found.table, found.table.sheet
        if _could_be_table(sheet):
            self.unreadable.append(found)
        # A sheet of notes is no mistake, but one that is named after a language was meant to be read.
        was_left_out = table.has_chosen_columns and not table.columns
        if self.languages.named(table.sheet_name) and not was_left_out:
            self.asks_for_columns = True
            self.whole.mistakes.append(refusals.why_unreadable(table))
        for number, cells in sheet.rows.items():
            reason = _("This sheet has no columns for a question and its answers: “%(text)s”.")
            other_rows.skip(self.whole, table.place(number), reason, cells)

    def _read_rows(self, found: _Found, is_bank: bool) -> None:
        table, whole = found.table, self.whole
        try:
            found.layout = layout(table, self.languages, is_bank=is_bank)
        except Mistakes as error:
            self._refuse_columns(table, list(error.messages))
            return
        language = sheet_language(table.sheet, self.languages, among_others=len(self.found) > 1)
        language = language or self.context.language
        if not language and not is_bank and not table.first(Role.LANGUAGE):
            language = self._take_language_from_wording(table, found.layout)
        found.rows = read_rows(table, found.layout, self.languages, language)
        with_text = {row.number for row in found.rows}
        without_text = [number for number in table.rows if number not in with_text]
        other_rows.account_for_rows_without_text(table, without_text, self.languages, whole)
        if not found.rows:
            return
        mistakes = list(refusals.missing_columns(table, found.layout, found.rows, is_bank))
        self._refuse_columns(table, mistakes + mark_right_answers(table, found.layout, found.rows))
        if untold := list(refusals.untold_languages(table, found.layout, language, is_bank)):
            self.asks_for_language = True
            whole.mistakes.extend(untold)
        whole.notes.extend(table_notes(table, found.layout))
        whole.notes.extend(row_notes(table, found.rows))

    def _refuse_columns(self, table: HeadedTable, mistakes: list[str]) -> None:
        """Notes mistakes that concern whole columns, and names the headers that may be their cause."""
        if mistakes:
            self.asks_for_columns = True
            self.whole.mistakes.extend(mistakes)
            self.whole.mistakes.extend(
                table.say(each, table.header_row) for each in refusals.headers_not_understood(table)
            )

    def _take_language_from_wording(self, table: HeadedTable, columns: Layout) -> str:
        """The language of a table that names its cards. It overwrites texts, so its questions must agree."""
        language = worded_language(table, columns, self.languages, needs_confirming=True)
        if language:
            message = _("The file does not tell its language, so it is taken to be “%(language)s”.")
            name = self.context.languages[language]
            self.whole.notes.append(remark(table.place(NO_HEADER), message, language=name))
        return language

    def _likely_language(self, is_bank: bool) -> str:
        first = self.found[0]
        if not is_bank or first.layout is None:
            return UNTOLD
        return worded_language(first.table, first.layout, self.languages, needs_confirming=False)

    def _survey(self) -> Survey:
        shown = [each for each in self.found + self.unreadable if each.is_first_in_sheet]
        views = [view_of(each.sheet, each.table, each.layout) for each in shown]
        views.sort(key=lambda view: view.sheet)
        return Survey("", views, self.asks_for_language, self.asks_for_columns)


def _could_be_table(sheet: Sheet) -> bool:
    return any(len(cells) >= 3 for cells in sheet.rows.values())
