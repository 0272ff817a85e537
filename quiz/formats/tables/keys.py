"""Which answer is right. Lists a key column's readings, keeps those that fit, and takes the one or asks."""

import re
from collections.abc import Sized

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
from .key_cells import READERS, Cell, Positions, resembles_an_answer
from .table import Column, Group, Row, Table

Cells = dict[Row, Cell]
Marks = dict[Row, Positions]  # the right answers by one reading, in the rows that it fits

_POSITIONS = (Key.POSITION, Key.POSITION_FROM_0)
_SAYS_FROM_0 = re.compile(r"^\D*0+(?!\d)|zero|null")  # as its first number: "1-3, 0 if none" does not
_SAYS_INDEX = re.compile(r"(?!.*\b1\b).*(?:index|indice|idx)")
_SAYS_POSITION = re.compile(  # "Correct answer(s)" is Kahoot's
    r"index|indice|position|posizione|\b(?:number|nummer|numero|nr|no|answer s|antwort en|reponse s)\b"
)
_QUIZIZZ_HEADERS = {"question text", "question type", "option 1", "correct answer"}


def mark_right_answers(table: Table, doubts: Doubts) -> None:
    """Settles each group's answers, and notes on each row which of them is right."""
    chosen = table.key = table.choices.key
    if not chosen and not any(group.keys for group in table.groups):
        bold = _bold(table, table.groups[0])
        if _is_most(bold, table.questions):
            chosen = _ask(table, table.groups[0], {Key.BOLD: bold, Key.FIRST: {}}, next(iter(bold)), doubts)
    # The only key of a table speaks for all its languages.
    is_shared = sum(bool(group.keys) for group in table.groups) == 1
    for group in filter(lambda group: group.answers, table.groups):
        speaks_for = table.groups if is_shared and not group.has_wrong_ones else [group]
        cells = {column: _cells(table, column, speaks_for) for column in group.keys}
        if len(cells) > 1:
            _keep_the_true_keys(table, group, cells, doubts)
        key = chosen
        for column in group.keys:
            key = _reading_of(table, group, column, cells[column], chosen, doubts)
            if key in READERS and key != Key.OWN:
                _mark_by_column(group, column, cells[column], key)
        if key in (Key.OWN, Key.FIRST, Key.BOLD):
            _mark_without_column(table, group, key)
        table.key = key or table.key


def _keep_the_true_keys(table: Table, group: Group, cells: dict[Column, Cells], doubts: Doubts) -> None:
    """Of several columns such as "Correct" and "Solution", one may hold the explanation."""
    if {cell.value for column in cells.values() for cell in column.values()} in ({"1"}, {"0", "1"}):
        message = _(
            "These columns seem to tick the right answer, which cannot be read. "
            "Give its letter in one column headed “Correct”."
        )
        table.fault(message, *cells)
        return
    prose, naming = [], []
    for column, own in cells.items():
        if _is_most([cell for cell in own.values() if len(cell.value.split()) >= 3], own):
            prose.append(column)
        if any(_is_most(_marks(key, own), own) for key in READERS if key != Key.OWN):
            naming.append(column)
    if group.has_wrong_ones:
        del group.keys[1:]
    else:
        group.keys = naming or [min(cells, key=prose.__contains__)]
    for column in cells:
        if cells[column] and column not in group.keys and not group.explanation:
            is_sure = column in prose and (naming or group.keys[0].role == Role.CORRECT)
            if is_sure or table.holds(column, _("explanation"), doubts):
                group.explanation = column


def _reading_of(
    table: Table, group: Group, column: Column, cells: Cells, chosen: Key | None, doubts: Doubts
) -> Key:
    """The reading that fits most rows, unless another fits too and disagrees."""
    own = _marks(Key.OWN, cells) if chosen or _may_be_own(table, group, column) else {}
    if chosen == Key.FIRST:  # that may be the one under "Right answer"
        stands_first = column.index + 1 == group.answers[0].index and _is_most(own, cells)
        return Key.OWN if group.has_wrong_ones or stands_first else chosen
    if chosen == Key.TEXT:
        return Key.OWN if _is_most(own, cells) or (group.has_wrong_ones and not cells) else chosen
    if chosen:
        return chosen
    if group.has_wrong_ones and (len(group.answers) < len(LETTERS) or _is_most(own, cells)):
        return Key.OWN
    readings = {
        key: _marks(key, cells) for key in (Key.LETTER, *_ways_to_count(group, column, cells), Key.TEXT)
    }
    readings[Key.OWN] = own
    best = max(readings, key=lambda key: len(readings[key]))
    if group.has_wrong_ones and not _is_most(readings[best], cells):
        return Key.OWN
    if best in _POSITIONS and _says_positions(table, column):
        del readings[Key.TEXT], readings[Key.OWN]
    elif best in _POSITIONS and group.has_wrong_ones:  # "3" may well be right, and "two" and "four" wrong
        readings[Key.OWN] = dict.fromkeys(cells, frozenset([-1]))
    elif readings[best] and not _is_most(readings[best], cells):
        readings[Key.OWN] = _marks(Key.OWN, cells)
    readings[Key.BOLD] = _bold(table, group)
    rivals = _rivals(best, readings, cells)
    may_be_reworded = best == Key.OWN and len(group.answers) >= len(LETTERS)
    if may_be_reworded and (alike := [row for row, cell in cells.items() if resembles_an_answer(cell)]):
        rivals[Key.TEXT] = alike[0]
    if not rivals:
        return best
    fitting = {key: readings[key] for key in (best, *rivals)}
    return _ask(table, group, fitting, next(iter(rivals.values())), doubts, column)


def _rivals(best: Key, readings: dict[Key, Marks], cells: Cells) -> dict[Key, Row]:
    """The other readings that fit, each with a row in which it gives another answer."""
    rivals = {}
    is_weak = not _is_most(readings[best], cells)
    for key, marks in readings.items():
        # Half the rows are enough, as a slip must not hide the true reading. But letters are no coincidence.
        enough = len(readings[best]) if best == Key.LETTER and key != Key.BOLD else len(cells) / 2
        compared = [row for row in marks if is_weak or row in readings[best]]
        differing = [row for row in compared if marks[row] != readings[best].get(row)]
        if differing and len(marks) >= enough:
            rivals[key] = differing[0]
    return rivals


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


def _ways_to_count(group: Group, column: Column, cells: Cells) -> list[Key]:
    """From 1, from 0 or both, as far as the headers and the cells allow."""
    title, values = fold(column.title), {cell.value for cell in cells.values() if any(cell.answers[0])}
    first_title = REMARK.split(group.answers[0].title)[0]
    says_0 = bool(_SAYS_FROM_0.search(title) or {"0", "00"}.intersection(words(first_title)))
    is_index, has_0, has_last = (
        bool(_SAYS_INDEX.match(title)),
        "0" in values,
        str(len(group.answers)) in values,
    )
    from_1 = has_last or not (says_0 or (is_index and has_0))
    from_0 = has_0 or says_0 or (is_index and not has_last)
    return [Key.POSITION] * from_1 + [Key.POSITION_FROM_0] * from_0


def _says_positions(table: Table, column: Column) -> bool:
    titles = {fold(title.partition("\n")[0]) for title in table.titles}
    return bool(_SAYS_POSITION.search(" ".join(words(column.title)))) or titles >= _QUIZIZZ_HEADERS


def _may_be_own(table: Table, group: Group, column: Column) -> bool:
    """Whether the headers allow that a key column holds an answer, and the others only wrong ones."""
    first = group.answers[0]
    allow = (
        column.index < first.index or len(group.answers) < len(LETTERS) or "alternativ" in fold(first.title)
    )
    is_shared = not all(each.keys or each.right_first for each in table.groups)
    return group.has_wrong_ones or (allow and not is_shared and not table.choices.columns)


def _cells(table: Table, column: Column, groups: list[Group]) -> Cells:
    cells = {}
    for row in table.questions:
        answers = [text.answers for group in groups if group.answers and (text := group.text(row.cells))]
        if answers and column.of(row.cells):
            cells[row] = Cell(column.of(row.cells), answers)
    return cells


def _marks(key: Key, cells: Cells) -> Marks:
    """A position that names an empty cell does not fit, unless its row has no answers yet."""
    marks = {}
    for row, cell in cells.items():
        positions, answers = READERS[key](cell), cell.answers[0]
        if positions and (key not in _POSITIONS or answers[min(positions)] or not any(answers)):
            marks[row] = positions
    return marks


def _bold(table: Table, group: Group) -> Marks:
    marks = {}
    for row in table.questions if table.sheet.bold else []:
        filled = {position: each for position, each in enumerate(group.answers) if each.of(row.cells)}
        bold = [position for position, each in filled.items() if (row.number, each.index) in table.sheet.bold]
        if len(bold) == 1:
            marks[row] = frozenset(bold)
    return marks


def _mark_by_column(group: Group, column: Column, cells: Cells, key: Key) -> None:
    marks = _marks(key, cells)
    message = _(
        "“%(value)s” names none of the answers. Write the right answer’s letter, "
        "its position from 1 or its text, and the same kind in every row."
    )
    for row, cell in cells.items():
        if row not in marks:
            row.fault(message % {"value": shortened(cell.value)}, column)
        elif len(marks[row]) > 1:
            row.fault(several_right(), column)
        elif row.right.setdefault(group, min(marks[row])) not in marks[row]:
            row.fault(_("Two columns give the right answer, and they disagree."), *group.keys)


def _mark_without_column(table: Table, group: Group, key: Key) -> None:
    if key == Key.OWN or group.has_wrong_ones:
        group.answers[:0] = group.keys[:1]
    group.keys, group.right_first = [], key != Key.BOLD
    marks = _bold(table, group) if key == Key.BOLD else dict.fromkeys(table.questions, frozenset([0]))
    for row, positions in marks.items():
        row.right[group] = min(positions)


def _is_most(some: Sized, rows: Sized) -> bool:
    return 2 * len(some) > len(rows)
