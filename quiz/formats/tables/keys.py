"""Which answer of each row is right.

A key column may hold letters, positions from 1 or from 0, the right answer's text, or an answer of its own
beside wrong ones. `key_cells` reads a cell in each of these ways. The reading that fits the most rows is
taken. If another one fits too and gives another answer, we ask.

    the key's header    its cell    the answers         read as
    Correct             B           Bern, Genf, Zug     a letter
    Correct             Genf        Bern, Genf, Zug     its text
    Correct             2           2, 3, 4             asks: a position, or its text?
    Correct number      2           2, 3, 4             a position, as the header says
    Right               Chur        Bern, Genf          an answer of its own
"""

import re
from collections.abc import Sized
from functools import cache

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ...packs.content import LETTERS
from ...text import fold
from ..banks import several_right
from ..choices import Key
from ..doubts import Doubts
from ..names import words
from ..remarks import remark, shortened
from .headings import REMARK, Role
from .key_cells import NONE_OF_THEM, READERS, Cell, Positions, resembles_an_answer
from .table import Column, Group, Row, Table

Marks = dict[Row, Positions]  # the right answers by one reading, in the rows that it fits

_POSITIONS = (Key.POSITION, Key.POSITION_FROM_0)
_NAMING = (Key.LETTER, *_POSITIONS, Key.TEXT)  # the readings by which a cell names one of the answers
_SAYS_FROM_0 = re.compile(r"^\D*0+(?!\d)|zero|null")  # as its first number: "1-3, 0 if none" does not
_SAYS_INDEX = re.compile(r"(?!.*\b1\b).*(?:index|indice|idx)")
_SAYS_POSITION = re.compile(  # "Correct answer(s)" is Kahoot's
    r"index|indice|position|posizione|\b(?:number|nummer|numero|nr|no|answer s|antwort en|reponse s)\b"
)
_QUIZIZZ_HEADERS = {"question text", "question type", "option 1", "correct answer"}


def mark_right_answers(table: Table, doubts: Doubts) -> None:
    """Settles each group's answers, and notes on each row which of them is right."""
    chosen = table.key = table.choices.key
    with_keys = [group for group in table.groups if group.keys]
    if not chosen and not with_keys:
        bold = _bold(table, table.groups[0])
        if _is_most(bold, table.questions):
            chosen = _ask(table, table.groups[0], {Key.BOLD: bold, Key.FIRST: {}}, next(iter(bold)), doubts)
    for group in table.groups:
        if not group.answers:
            continue
        # The only key of a table speaks for all its languages.
        speaks_for = table.groups if len(with_keys) == 1 and not group.has_wrong_ones else [group]
        columns = [_KeyColumn(table, group, column, speaks_for) for column in group.keys]
        if len(columns) > 1:
            _keep_the_true_keys(table, group, columns, doubts)
        key = chosen
        for each in columns:
            if each.column in group.keys:
                key = each.as_chosen(chosen) if chosen else each.reading(doubts)
                if key in _NAMING:
                    each.mark(key)
        if key and key not in _NAMING:
            _mark_by_layout(table, group, key)
        table.key = key or table.key


def _mark_by_layout(table: Table, group: Group, key: Key) -> None:
    """No cell names the right answer: it is the bold one, or the first. One in its own column comes first."""
    if key == Key.OWN or group.has_wrong_ones:
        group.answers = group.keys[:1] + group.answers
    group.keys, group.by_role = [], key != Key.BOLD
    if group.by_role:
        for row in table.questions:
            row.right[group] = 0
    else:
        for row, positions in _bold(table, group).items():
            row.right[group] = min(positions)


class _KeyColumn:
    """A column that may say which answer is right."""

    def __init__(self, table: Table, group: Group, column: Column, speaks_for: list[Group]) -> None:
        self.table, self.group, self.column = table, group, column
        self.cells: dict[Row, Cell] = {}
        for row in table.questions:
            answers = [text.answers for each in speaks_for if each.answers and (text := each.text(row.cells))]
            if answers and column.of(row.cells):
                self.cells[row] = Cell(column.of(row.cells), answers)
        self.marks = cache(self._marks)

    def _marks(self, key: Key) -> Marks:
        """A position that names an empty cell does not fit, unless its row has no answers yet."""
        marks = {}
        for row, cell in self.cells.items():
            positions, answers = READERS[key](cell), cell.answers[0]
            if positions and (key not in _POSITIONS or answers[min(positions)] or not any(answers)):
                marks[row] = positions
        return marks

    def fits(self, key: Key) -> bool:
        return _is_most(self.marks(key), self.cells)

    def is_prose(self) -> bool:
        return _is_most([cell for cell in self.cells.values() if len(cell.value.split()) >= 3], self.cells)

    def as_chosen(self, key: Key) -> Key:
        """Who chooses "the first" or "its text" may mean the answer that this very column holds."""
        stands_first = self.column.index + 1 == self.group.answers[0].index
        if key == Key.FIRST and (self.group.has_wrong_ones or (stands_first and self.fits(Key.OWN))):
            return Key.OWN
        if key == Key.TEXT and (self.fits(Key.OWN) or (self.group.has_wrong_ones and not self.cells)):
            return Key.OWN
        return key

    def reading(self, doubts: Doubts) -> Key:
        """The one that fits most rows. If another fits too and disagrees, it asks."""
        group, allowed = self.group, self._allowed_by_headers()
        # Beside wrong answers it holds the right one itself, unless it plainly names one of three.
        if group.has_wrong_ones and (len(group.answers) < len(LETTERS) or self.fits(Key.OWN)):
            return Key.OWN
        if group.has_wrong_ones and not any(map(self.fits, allowed)):
            return Key.OWN
        best = max(allowed, key=lambda key: len(self.marks(key)))
        readings = self._worth_comparing(best, allowed)
        rivals = self._rivals(best, readings)
        if not rivals:
            return best
        fitting = {key: readings[key] for key in (best, *rivals)}
        return _ask(self.table, group, fitting, next(iter(rivals.values())), doubts, self.column)

    def _allowed_by_headers(self) -> list[Key]:
        group, first = self.group, self.group.answers[0]
        allowed = [Key.LETTER, *self._ways_to_count(), Key.TEXT]
        # It may hold an answer itself, and the other columns only wrong ones.
        too_few = len(group.answers) < len(LETTERS)
        is_apart = self.column.index < first.index or too_few or "alternativ" in fold(first.title)
        is_shared = not all(each.keys or each.by_role for each in self.table.groups)
        if group.has_wrong_ones or (is_apart and not is_shared and not self.table.choices.columns):
            allowed.append(Key.OWN)
        return allowed

    def _ways_to_count(self) -> list[Key]:
        """Positions count from 1, unless a cell is 0 or a header says so: "Correct (0-2)", "Option 0"."""
        title, first_title = fold(self.column.title), REMARK.split(self.group.answers[0].title)[0]
        values = {cell.value for cell in self.cells.values() if any(cell.answers[0])}
        has_0, has_last = "0" in values, str(len(self.group.answers)) in values
        says_0 = _SAYS_FROM_0.search(title) or {"0", "00"}.intersection(words(first_title))
        says_index, ways = _SAYS_INDEX.match(title), []
        if has_last or not (says_0 or (says_index and has_0)):
            ways.append(Key.POSITION)
        if has_0 or says_0 or (says_index and not has_last):
            ways.append(Key.POSITION_FROM_0)
        return ways

    def _worth_comparing(self, best: Key, allowed: list[Key]) -> dict[Key, Marks]:
        """The readings that could contradict the best one, with that one and with bold answers."""
        readings = {key: self.marks(key) for key in allowed}
        if best in _POSITIONS and self._is_headed_as_positions():
            readings = {key: marks for key, marks in readings.items() if key not in (Key.TEXT, Key.OWN)}
        elif best in _POSITIONS and self.group.has_wrong_ones:  # "3" may be right, and "two" and "four" wrong
            readings[Key.OWN] = dict.fromkeys(self.cells, NONE_OF_THEM)
        elif readings[best] and not self.fits(best):  # the few that fit may be a coincidence
            readings[Key.OWN] = self.marks(Key.OWN)
        return readings | {Key.BOLD: _bold(self.table, self.group)}

    def _rivals(self, best: Key, readings: dict[Key, Marks]) -> dict[Key, Row]:
        """The other readings that fit, each with a row in which it gives another answer than the best."""
        cells, rivals = self.cells, {}
        compared = readings[best] if self.fits(best) else cells
        for key, marks in readings.items():
            # Half the rows are enough, as a slip must not hide the true reading. Letters are no coincidence.
            enough = len(readings[best]) if best == Key.LETTER and key != Key.BOLD else len(cells) / 2
            differing = [row for row in marks if row in compared and marks[row] != readings[best].get(row)]
            if differing and len(marks) >= enough:
                rivals[key] = differing[0]
        if best == Key.OWN and len(self.group.answers) >= len(LETTERS):  # it may reword one of the three
            are_bare_labels = not self.group.answers[0].heading.worded_in  # "A, B, C" are all the choices
            doubtful = [row for row, cell in cells.items() if are_bare_labels or resembles_an_answer(cell)]
            if doubtful:
                rivals[Key.TEXT] = doubtful[0]
        return rivals

    def _is_headed_as_positions(self) -> bool:
        titles = {fold(title.partition("\n")[0]) for title in self.table.titles}
        return bool(_SAYS_POSITION.search(" ".join(words(self.column.title)))) or titles >= _QUIZIZZ_HEADERS

    def mark(self, key: Key) -> None:
        """Gives each row the answer that its cell names, or a fault."""
        message = _(
            "“%(value)s” names none of the answers. Write the right answer’s letter, "
            "its position from 1 or its text, and the same kind in every row."
        )
        for row, cell in self.cells.items():
            positions = self.marks(key).get(row)
            if not positions:
                row.fault(message % {"value": shortened(cell.value)}, self.column)
            elif len(positions) > 1:
                row.fault(several_right(), self.column)
            elif row.right.setdefault(self.group, min(positions)) not in positions:
                row.fault(_("Two columns give the right answer, and they disagree."), *self.group.keys)


def _keep_the_true_keys(table: Table, group: Group, columns: list[_KeyColumn], doubts: Doubts) -> None:
    """Of several columns such as "Correct" and "Solution", one may hold the explanation."""
    if {cell.value for each in columns for cell in each.cells.values()} in ({"1"}, {"0", "1"}):
        message = _(
            "These columns seem to tick the right answer, which cannot be read. "
            "Give its letter in one column headed “Correct”."
        )
        table.fault(message, *group.keys)
        return
    naming = [each for each in columns if any(map(each.fits, _NAMING))]
    prose = [each.column for each in columns if each.is_prose()]
    if group.has_wrong_ones:
        del group.keys[1:]
    elif naming:
        group.keys = _agreeing(table, naming, doubts)
    else:
        group.keys = [next((column for column in group.keys if column not in prose), group.keys[0])]
    for each in columns:
        if each.cells and each not in naming and each.column not in group.keys and not group.explanation:
            is_sure = each.column in prose and (naming or group.keys[0].role == Role.CORRECT)
            if is_sure or table.holds(each.column, _("explanation"), doubts):
                group.explanation = each.column


def _agreeing(table: Table, naming: list[_KeyColumn], doubts: Doubts) -> list[Column]:
    """All these columns, or the one that the editor chooses where they disagree in most rows."""
    first, *others = (max(map(each.marks, _NAMING), key=len) for each in naming)
    differing = [row for row in first if any(marks.get(row, first[row]) != first[row] for marks in others)]
    columns = {each.column.letter.lower(): each.column for each in naming}
    if not _is_most(differing, first):
        return list(columns.values())
    place = remark(differing[0].place, _("Two columns give the right answer, and they disagree."))
    readings = {letter: str(column) for letter, column in columns.items()}
    chosen = doubts.ask(table.named("key-column"), _("What gives the right answer?"), readings, place)
    return [columns[chosen]]


def _ask(
    table: Table, group: Group, fitting: dict[Key, Marks], row: Row, doubts: Doubts, *column: Column
) -> Key:
    """Asks which reading is meant, and shows what each makes of one row."""
    answers = [each.of(row.cells) for each in (*group.answers, *column)]  # an answer of its own is at -1
    outcomes = []
    for key, marks in fitting.items():
        positions = [0] if key == Key.FIRST else marks.get(row)
        outcomes.append(f"{key.label} → {shortened(answers[min(positions)]) if positions else '?'}")
    place = remark(table.place(row.number, *column), "; ".join(outcomes))
    readings = {key.value: capfirst(str(key.label)) for key in fitting}
    return Key(doubts.ask(table.named("key"), _("What gives the right answer?"), readings, place))


def _bold(table: Table, group: Group) -> Marks:
    if not table.sheet.bold:
        return {}
    marks = {}
    for row in table.questions:
        filled = {position: each for position, each in enumerate(group.answers) if each.of(row.cells)}
        bold = [position for position, each in filled.items() if (row.number, each.index) in table.sheet.bold]
        if len(bold) == 1:
            marks[row] = frozenset(bold)
    return marks


def _is_most(some: Sized, rows: Sized) -> bool:
    return 2 * len(some) > len(rows)
