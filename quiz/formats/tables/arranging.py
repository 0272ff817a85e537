"""Tells a group's answers from its key: first by their headers, then by what their cells hold."""

import re
from dataclasses import dataclass
from itertools import islice

from django.utils.translation import gettext as _

from ...packs.content import LETTERS
from ..choices import Key
from ..names import words
from ..records import Mistakes
from ..remarks import warning
from .groups import Group
from .headings import MAX_ANSWERS, Role
from .right_answer import READERS, Cell, choose_the_key, holds_positions, looks_like_label
from .table import ANSWER_ROLES, Column, HeadedTable

_SAMPLE_ROWS = 200
_FEWEST_TO_OVERRULE = 3
_SYMBOL = re.compile(r"[A-Z](?:[a-z#♯♭+-]|\d{1,2})?|AB|0")  # a vitamin, a note, an element, a blood group
_LIST_SEPARATORS = ("\n", "|", ";", " / ", ", ", '","')
_NUMBER = re.compile(r"[-−]?\d[\d.,'’ ]*")


def arrange_by_headers(group: Group) -> None:
    answers, correct, wrong = (group.having(role) for role in ANSWER_ROLES)
    labelled = sorted((each for each in answers if each.heading.label is not None), key=_label)
    bare = [each for each in answers if each.heading.label is None]
    first_labels = [each.heading.label for each in labelled[:2]]
    right = correct + bare + labelled
    if wrong and right and first_labels != [1, 2]:
        # The right answer's text stands next to the wrong ones.
        nearest = min(right, key=lambda each: abs(each.index - wrong[0].index + 0.5))
        group.answers, group.right_first = [nearest, *sorted(wrong, key=_label)], True
    elif correct and first_labels == [2, 3] and _is_answer_one(correct[0], labelled[0]):
        group.answers, group.right_first = [correct[0], *labelled], True
    elif labelled:
        # A stray "X" is no answer, and a lone "Answer" beside A, B and C says which is right.
        group.answers = [each for count, each in enumerate(labelled, 1) if _label(each) <= count]
        group.correct = correct or bare
    else:
        group.answers, group.correct = bare, correct
    del group.answers[MAX_ANSWERS:], group.correct[2:]
    group.explanation = next(iter(group.having(Role.EXPLANATION)), None)
    group.state = next(iter(group.having(Role.STATE)), None)


def _label(column: Column) -> int:
    return column.heading.label or 0


def _is_answer_one(right: Column, second: Column) -> bool:
    return bool(right.heading.label) or right.index + 1 == second.index


def arrange_by_cells(table: HeadedTable, group: Group, *, has_own_key: bool) -> None:
    """Corrects what the headers suggested. Raises Mistakes where the cells allow two readings."""
    sample = list(islice(filter(group.question.of, table.rows.values()), _SAMPLE_ROWS))
    _split_list(table, group, sample)
    if table.key == Key.FIRST:
        _take_the_first_answer(table, group, sample)
    elif table.key == Key.BOLD:
        group.correct, group.right_first = [], False
    elif group.right_first:
        _find_key_beside_all_answers(table, group, sample)
    elif _are_ticks(group.correct, sample):
        message = _(
            "These columns seem to tick the right answer, which cannot be read. "
            "Give its letter in one column headed “Correct”."
        )
        raise Mistakes(table.say(message, table.header_row, *group.correct))
    elif has_own_key and group.correct and len(group.answers) >= 2:
        _find_right_beside_wrong_answers(table, group, sample)


def _are_ticks(keys: list[Column], sample: list[list[str]]) -> bool:
    """Whether each answer has its own "Correct" column. Its 1 would be read as a position."""
    values = {key.of(cells) for key in keys for cells in sample}
    return len(keys) > 1 and "1" in values and values <= {"", "0", "1"}


@dataclass(frozen=True)
class _ListItem(Column):
    """One answer of a column that lists several in each cell."""

    separator: str
    position: int

    def of(self, cells: list[str]) -> str:
        items = _items(super().of(cells), self.separator)
        return items[self.position] if self.position < len(items) else ""


def _items(cell: str, separator: str) -> list[str]:
    if cell.startswith("[") and cell.endswith("]"):  # as a program writes a list
        return [item.strip(" \"'") for item in cell[1:-1].split(separator, MAX_ANSWERS)]
    return [item.strip() for item in cell.split(separator, MAX_ANSWERS) if item.strip()]


def _list_separator(column: Column, sample: list[list[str]], fewest: int) -> str:
    """The sign that cuts most of a column's cells into so many answers, or ""."""
    for separator in _LIST_SEPARATORS:
        listing = sum(len(_items(column.of(cells), separator)) >= fewest for cells in sample)
        if 2 * listing > len(sample):
            return separator
    return ""


def _split_list(table: HeadedTable, group: Group, sample: list[list[str]]) -> None:
    """Gives each answer a column of its own, where one column lists them."""
    if len(group.answers) >= len(LETTERS):
        return
    fewest = len(LETTERS) - 1 if group.right_first else len(LETTERS)
    for column in group.answers[1:] if group.right_first else group.answers:
        separator = _list_separator(column, sample, fewest)
        if separator and column.heading.label is None:
            _replace_by_items(table, group, column, separator)
            return


def _replace_by_items(table: HeadedTable, group: Group, column: Column, separator: str) -> None:
    others = [each for each in group.answers if each is not column]
    most = max(len(_items(column.of(cells), separator)) for cells in table.rows.values())
    items: list[Column] = []
    for position in range(min(most, MAX_ANSWERS)):
        items.append(_ListItem(column.index, column.title, column.heading, separator, position))
    if group.right_first:
        group.answers = others + items
    else:
        group.answers, group.correct = items, group.correct or others
    message = _("This column lists several answers in a cell. Check that they were cut in the right places.")
    table.doubts.append(warning(table.place(table.header_row, column), message))


def _key_cells(key: Column, answers: list[Column], sample: list[list[str]]) -> list[Cell]:
    cells = []
    for row in sample:
        if key.of(row):
            cells.append(Cell(key.of(row), [tuple(column.of(row) for column in answers)]))
    return cells


def _fitting(key: Key, cells: list[Cell]) -> list[Cell]:
    return [cell for cell in cells if READERS[key](cell)]


def _names_an_answer(cell: Cell) -> bool:
    return any(read(cell) for read in READERS.values())


def _is_most(some: list[Cell], cells: list[Cell]) -> bool:
    return 2 * len(some) > len(cells)


def _has_numbers_as_answers(cell: Cell) -> bool:
    return any(_NUMBER.fullmatch(answer) for answer in cell.answers[0])


def _is_a_letter_among_letters(cell: Cell) -> bool:
    answers = list(filter(None, cell.answers[0]))
    return len(cell.value) == 1 and bool(answers) and all(map(_SYMBOL.fullmatch, answers))


def _plainly_names_an_answer(cell: Cell) -> bool:
    """A letter among letters, or a number among numbers, may well be an answer itself."""
    if READERS[Key.TEXT](cell):
        return True
    if READERS[Key.LETTER](cell):
        return not _is_a_letter_among_letters(cell)
    return bool(READERS[Key.POSITION](cell)) and not _has_numbers_as_answers(cell)


def _find_key_beside_all_answers(table: HeadedTable, group: Group, sample: list[list[str]]) -> None:
    """Columns headed "Distractor" may hold all the answers, and the "right answer" only say which."""
    key, *answers = group.answers
    cells = _key_cells(key, answers, sample)
    is_chosen = table.key in (Key.LETTER, Key.POSITION, Key.POSITION_FROM_0)
    naming = list(filter(_plainly_names_an_answer, cells))
    if not is_chosen and (len(answers) < len(LETTERS) or not _is_most(naming, cells)):
        return
    # A few numbers do not overrule the headers: "3" may well be right, and "two" and "four" wrong.
    are_texts = _is_most(_fitting(Key.TEXT, cells), cells)
    overrules = len(cells) >= _FEWEST_TO_OVERRULE or not _fitting(Key.POSITION, cells)
    if is_chosen or are_texts or (overrules and not table.key):
        group.answers, group.correct, group.right_first = answers, [key], False
    elif not table.key:
        table.doubts.append(_taken_for_an_answer(table, key))


def _take_the_first_answer(table: HeadedTable, group: Group, sample: list[list[str]]) -> None:
    """The first answer may be the one under "Right answer", just before its alternatives."""
    keys, group.correct, group.right_first = group.correct, [], True
    if not keys or not group.answers or keys[0].index + 1 != group.answers[0].index:
        return
    cells = _key_cells(keys[0], group.answers, sample)
    if _is_most([cell for cell in cells if not _plainly_names_an_answer(cell)], cells):
        group.answers = [keys[0], *group.answers]


def _taken_for_an_answer(table: HeadedTable, key: Column) -> str:
    message = _("This column is taken for the right answer itself, and the other answers for wrong ones.")
    return warning(table.place(table.header_row, key), message)


def _find_right_beside_wrong_answers(table: HeadedTable, group: Group, sample: list[list[str]]) -> None:
    """A column headed "Right answer" may hold an answer itself, and "Alternatives" only wrong ones."""
    key = group.correct[0]
    cells = _key_cells(key, group.answers, sample)
    if not cells or table.key not in (None, Key.TEXT) or _is_most(_fitting(Key.TEXT, cells), cells):
        return
    if table.key is None and not _stands_beside_wrong_ones(table, group, cells):
        return
    group.answers, group.correct, group.right_first = [key, *group.answers], [], True
    table.doubts.append(_taken_for_an_answer(table, key))


def _stands_beside_wrong_ones(table: HeadedTable, group: Group, cells: list[Cell]) -> bool:
    key, first = group.correct[0], group.answers[0]
    are_alternatives = any(word.startswith("alternativ") for word in words(first.title))
    has_too_few = len(group.answers) < len(LETTERS)
    if holds_positions(table, key) or not (are_alternatives or has_too_few or key.index < first.index):
        return False
    letters = [cell for cell in cells if looks_like_label(cell.value)]
    if _is_most(letters, cells):
        # Beside other letters, such as vitamins, a letter is just as likely to be an answer.
        if all(map(_is_a_letter_among_letters, letters)) and not _fitting(Key.TEXT, cells):
            raise _place_or_answer(table, key, letters[0].value)
        return False
    positions = [cell for cell in cells if re.fullmatch(r"\d", cell.value) and not READERS[Key.TEXT](cell)]
    names_no_answer = [cell for cell in cells if not _names_an_answer(cell)]
    if _is_most(names_no_answer, cells) and not _is_most(positions, cells):
        return not table.has_chosen_columns
    # Beside words, a small number is a position. Beside numbers, it is just as likely to be an answer.
    is_doubtful = bool(positions) and all(map(_has_numbers_as_answers, positions))
    if not is_doubtful or any(cell.value.isdecimal() for cell in _fitting(Key.TEXT, cells)):
        return False
    raise _place_or_answer(table, key, positions[0].value)


def _place_or_answer(table: HeadedTable, key: Column, value: str) -> Mistakes:
    row = next(number for number, each in table.rows.items() if key.of(each) == value)
    message = _("“%(value)s” may be the right answer’s position, or the right answer itself.") % {
        "value": value
    }
    return Mistakes(table.say(f"{message} {choose_the_key()}", row, key))
