"""What each row is: a title, an unfilled line of a form, something to skip, or a question with its texts."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from django.utils.translation import gettext as _

from ...cards.names import find
from ...packs.content import LETTERS, MAX_ANSWER, MAX_CATEGORY, MAX_EXPLANATION, MAX_QUESTION, Origin
from ...text import fold
from .. import versions
from ..banks import needs_picture
from ..choices import Key
from ..ledger import Fate
from ..names import Languages, category_from_name
from ..records import Context, QuestionText, Reading
from ..remarks import remark, shortened
from ..sheets.csv_text import SEPARATORS, is_wide, pieces_of
from .finding import spells_a_card
from .headings import Role
from .table import Group, Row, Table

_CONFIRMING = {"ok", "done", "still right", "erledigt", "fertig", "stimmt", "fait", "termine", "fatto"}
_LABEL = re.compile(r"\w{0,2}\W?\d+\W?")  # a running number, or a preset such as a time limit
_ERROR = re.compile(r"#(?:[A-Z/0]{3,9}[!?]|N/A|NV|N/D)|Err:5\d\d")


def enter_titles(table: Table, reading: Reading) -> None:
    """Accounts for the rows above a sheet's first header. Those that look like no question are titles."""
    for number, cells in table.sheet.rows.items():
        if number >= table.header_row:
            break
        card = " ".join(column.of(cells) for column in table.card_columns).strip()
        is_a_card = is_wide(cells) and len(find(card, digits_are_numbers=True)) == 1
        if is_a_card or _is_run_together(table, cells):
            message = _("This card stands above the header. Move it below.")
            reading.mistakes.append(remark(table.place(number), message))
        elif is_wide(cells) and not any(column.title in cells for column in table.columns):
            skip(reading, table.place(number), _("This row stands above the header: “%(text)s”."), cells)


def find_questions(table: Table, reading: Reading, languages: Languages) -> None:
    """Keeps the rows that hold any of a question's text, and accounts for the others."""
    struck_rows = {number for number, _index in table.sheet.struck}
    for row in table.rows:
        if any(group.text(row.cells) for group in table.groups):
            if reason := _reason_to_skip(row, reading):
                reading.ledger.skip([row.place], reason)
            else:
                table.questions.append(row)
        elif row.number in struck_rows:
            reading.ledger.skip([row.place], _("This row is struck through."))
        elif _is_unfilled(row, languages):
            reading.ledger.enter(Fate.UNFILLED, [row.place])
        elif _is_run_together(table, row.cells):
            message = _(
                "This row’s texts are not in their columns. Give each its own cell, as the header does."
            )
            reading.mistakes.append(remark(row.place, message))
        else:
            skip(reading, row.place, _("This row holds no question: “%(text)s”."), row.cells)
    _refuse_shifted_rows(table)


def skip(reading: Reading, place: str, reason: str, cells: list[str]) -> None:
    """Lists a row as skipped. The reason quotes the row as %(text)s."""
    reading.ledger.skip([place], reason, text=shortened(" ".join(" ".join(cells).split())))


def _reason_to_skip(row: Row, reading: Reading) -> str:
    """Minds what a spreadsheet shows beside its texts, or has made of them."""
    table, sheet, context = row.table, row.table.sheet, reading.context
    oddities = []  # each as its doubt's name, the question and the reason
    if row.number in sheet.hidden_rows and not row.under(Role.VERSION):  # our own sheets are only filtered
        oddities.append(("hidden", _("What should become of hidden rows?"), _("This row is hidden.")))
    if row.number in sheet.pictures and table.card_columns:  # it may only show the card
        question = _("Pictures are not imported. What should become of their rows?")
        oddities.append(("pictures", question, needs_picture()))
    if sheet.struck or sheet.dates or _ERROR.search("".join(row.cells)):
        oddities += _odd_cells(row, reading)
    for name, question, reason in oddities:
        if context.doubts.skips(name, question, reason, place=row.place):
            return reason
    return ""


def _odd_cells(row: Row, reading: Reading) -> Iterator[tuple[str, str, str]]:
    """Those with struck text or an error. A date is only noted."""
    table, sheet = row.table, row.table.sheet
    for column in table.columns:
        text = shortened(column.of(row.cells))
        if struck := sheet.struck.get((row.number, column.index)):
            reason = _("“%(text)s” is struck through.") % {"text": shortened(struck)}
            yield "struck", _("Struck text is left out. What should become of the rest?"), reason
        elif (row.number, column.index) in sheet.dates:
            message = _("“%(value)s” is a date, as the spreadsheet stores it.")
            reading.notes.append(remark(table.place(row.number, column), message, value=text))
        elif _ERROR.fullmatch(text) and not _was_exported(text, row, reading.context):
            reason = _("“%(value)s” looks like a spreadsheet’s error.") % {"value": text}
            yield "errors", _("What should become of rows with such cells?"), reason


def _was_exported(text: str, row: Row, context: Context) -> bool:
    """Whether the draft holds this text. Without a draft, a row of our own export is believed."""
    if not context.drafted:
        return bool(row.under(Role.VERSION))
    return any(text in (each.question, *each.answers, each.explanation) for each in context.drafted)


def _is_unfilled(row: Row, languages: Languages) -> bool:
    """Whether a row holds only what a template or a translator's sheet comes with."""
    if row.table.source and row.table.source.text(row.cells):
        return True
    roles = {column.index: column.role for column in row.table.columns}
    for index, cell in enumerate(map(str.strip, row.cells)):
        role = roles.get(index, Role.NUMBER)
        if role in (Role.CARD, Role.CARD_NAME, Role.SUIT, Role.RANK):
            is_preset = cell.isdecimal() or bool(find(cell))
        elif role == Role.LANGUAGE:
            is_preset = bool(languages.named(cell))
        elif role == Role.NUMBER:
            is_preset = bool(_LABEL.fullmatch(cell))
        else:
            is_preset = role in (Role.STATE, Role.VERSION)
        if cell and not is_preset:
            return False
    return True


def _is_run_together(table: Table, cells: list[str]) -> bool:
    """Whether a row holds a card and its texts, between some other separator."""
    if not table.card_columns:
        return False
    for separator in SEPARATORS:
        pieces = [piece.strip() for piece in pieces_of([" ".join(cells)], separator)]
        if is_wide(pieces) and (pieces[0].isdecimal() or any(map(spells_a_card, pieces[:4]))):
            return True
    return False


def _refuse_shifted_rows(table: Table) -> None:
    """In a text file, a stray separator pushes a row's last cell past the header, be it an empty one."""
    widths, rows = table.sheet.widths, table.questions
    if table.header_row not in widths:
        return
    width = widths[table.header_row]
    wider = {row for row in rows if widths.get(row.number, 0) > width}
    # If most rows are wider, that is how they end. If all fill the last column, no empty cell was there.
    may_push_empty_cells = 2 * len(wider) <= len(rows) and any(len(row.cells) < width for row in rows)
    message = _(
        "This row has more cells than the header. Put quotes around any text that holds the separator."
    )
    for row in wider:
        if len(row.cells) > width or may_push_empty_cells:
            row.fault(message)
    # Where rows leave out their last cell, only the question's end in the next one shows it.
    index = table.groups[0].question.index
    narrowest = min((len(row.cells) for row in rows), default=0)
    for row in rows:
        question, following = [*row.cells[index:], "", ""][:2]
        is_cut = following.startswith(" ") and following.endswith("?") and not question.endswith("?")
        if is_cut and len(row.cells) > narrowest and not row.faults:
            row.fault(_("The question seems to go on in the next cell. Put quotes around all of it."))


def read_texts(table: Table, languages: Languages, context: Context) -> None:
    """Gives each question's row its texts and its category."""
    language_named, category_named = cache(languages.named), cache(category_from_name)
    language_column, names_cards = table.first(Role.LANGUAGE), bool(table.card_columns)
    for row in table.questions:
        typed, category = row.under(Role.LANGUAGE), row.under(Role.CATEGORY)
        texts = {group: text for group in table.groups if (text := group.text(row.cells))}
        for group, text in texts.items():
            code = group.language or (language_named(typed) if typed else table.language)
            if typed and not code:
                row.fault(languages.lacks(shortened(typed)), language_column)
            elif language_column and names_cards and not code:
                row.fault(_("The language is missing. Write it, such as “de” or “French”."), language_column)
            elif code in row.texts:
                row.fault(
                    _("Name this column’s language in its header, as in “Question FR”."), group.question
                )
            shares_key = len(row.right) < len(texts) and not group.by_role
            text = replace(text, right=_right_of(row, group), by_role=group.by_role, shares_key=shares_key)
            if table.source or group.state or row.under(Role.VERSION):
                text = _with_export_state(text, row, group)
            row.texts[code] = _for_a_card(text, row, group, context) if names_cards else text
        if len(category) > MAX_CATEGORY:
            message = _("The category is longer than %(limit)d characters.")
            row.fault(message % {"limit": MAX_CATEGORY}, table.first(Role.CATEGORY))
        if table.key == Key.BOLD and not row.right:
            row.fault(_("No answer is bold. Make the whole of the right one bold."))
        row.category = category_named(category) if category else None


def _for_a_card(text: QuestionText, row: Row, group: Group, context: Context) -> QuestionText:
    """The text with three answers. Its row gets each fault, with the columns that cause it."""
    if spare := [column for column in group.answers[3:] if column.of(row.cells)]:
        message = _("A card has three answers. Keep the right one and two others in the first three columns.")
        row.fault(message, *spare)
    if row.right.get(group, 0) >= len(LETTERS):
        row.fault(_("Exactly one of the answers A, B and C must be right, in every language."), *group.keys)
    text = text.with_answers_at(range(len(LETTERS)))
    if text.in_translators_sheet and not any(text.answers):  # it was exported so, as it awaits a pick
        return text
    limits = {group.question: MAX_QUESTION} | dict.fromkeys(group.answers[:3], MAX_ANSWER)
    culprits = [column for column, limit in limits.items() if not 0 < len(column.of(row.cells)) <= limit]
    if group.explanation and len(text.explanation or "") > MAX_EXPLANATION:
        culprits.append(group.explanation)
    for message in context.faults(text):
        row.fault(message, *culprits or group.answers[:3])
    return text


def _right_of(row: Row, group: Group) -> int | None:
    """Without a key column of its own, a language takes the one key of its row."""
    said = set(row.right.values())
    if len(said) == 1 and not group.keys and not any(each.by_role for each in row.table.groups):
        return said.pop()
    return row.right.get(group)


def _with_export_state(text: QuestionText, row: Row, group: Group) -> QuestionText:
    # A translator's sheet has the source beside every text. Other tables, beside one that is out of date.
    source = row.table.source.text(row.cells) if row.table.source else None
    version = versions.Version.read(row.under(Role.VERSION))
    state = group.state.of(row.cells) if group.state else ""
    marks, words = f"{state} {row.under(Role.VERSION)}", (text.question, text.answers)
    in_sheet = bool(group.language and row.table.source) or bool(version and version.pack)
    is_machine_draft = versions.has_mark(marks, versions.MACHINE_DRAFT, *words, text.explanation)
    is_marked = versions.has_mark(marks, versions.OUT_OF_DATE, *words, None)
    return replace(
        text,
        origin=Origin.MACHINE_DRAFT.value if is_machine_draft else None,
        made_from=None if not in_sheet and versions.was_reworded(marks, *words) else source,
        shares_key=text.shares_key or (in_sheet and not text.by_role),
        version=version,
        in_translators_sheet=in_sheet,
        is_confirmed=in_sheet and fold(state).strip(".!") in _CONFIRMING,
        is_out_of_date=is_marked or (bool(source) and not in_sheet),
    )
