"""Reads a `correct` column, which holds letters, positions or texts: the same kind in every row."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from string import ascii_lowercase
from unicodedata import normalize

from django.utils.translation import gettext as _

from ...text import fold
from ..banks import place_or_text
from ..checks.labels import label_positions, unlabelled
from ..choices import Key
from ..names import answers_named, words
from ..records import Mistakes
from ..remarks import warning
from .headings import REMARK, Role, is_answer_word
from .table import Column, HeadedTable

Positions = frozenset[int]  # of the right answers, from 0; empty where a cell cannot be read

NONE: Positions = frozenset()
LETTER_LABELS = {letter: position for position, letter in enumerate(ascii_lowercase)}
NUMBER_LABELS = {str(position + 1): position for position in LETTER_LABELS.values()}
_NUMBER_LABELS_FROM_0 = {str(position): position for position in LETTER_LABELS.values()}
JOINING_WORDS = ("and", "und", "et", "#", "nr")
LABELS_ONLY = re.compile(r"[\w\s,;.:/&+#()\[\]]{1,60}(?<![+#])")  # "A+" and "C#" are answers
KAHOOT = re.compile(r"answer\(s\)|antwort\(en\)|réponse\(s\)", re.IGNORECASE)
LABELLED_TEXT = re.compile(r"\(?(\w)\s*[).:=–-]\s*(.+)", re.DOTALL)
_QUIZIZZ_HEADERS = {"question text", "question type", "option 1", "correct answer"}
_SAYS_FROM_0 = re.compile(r"^\D*0+(?!\d)|zero|null")  # as its first number: "1-3, 0 if none" does not
_SAYS_FROM_1 = re.compile(r"\b1\b")
_SAYS_POSITION = re.compile(r"index|indice|position|posizione|\b(?:number|nummer|numero|nr|no)\b")
_SAYS_INDEX = re.compile(r"index|indice|idx")


@dataclass(frozen=True)
class Cell:
    value: str
    answers: list[tuple[str, ...]]  # in each language that the cell speaks for


def read_column(table: HeadedTable, column: Column, cells: dict[int, Cell]) -> dict[int, Positions]:
    """The right answers by row. Unless the editor has chosen, all take the kind that fits most cells."""
    if table.key and table.key in READERS:
        table.found_key = table.key
        return _read(table.key, cells)
    position = _position_kind(table, column, cells)
    readings = {key: _read(key, cells) for key in (Key.LETTER, position, Key.TEXT)}
    scores = {key: _score(reading, cells) for key, reading in readings.items()}
    best = max(readings, key=lambda key: scores[key])
    if best == position:
        _check_first_position(table, column, cells, position)
    if best != position or not holds_positions(table, column):
        for rival, reading in readings.items():
            row = _first_disagreement(readings[best], reading)
            if row is None:
                continue
            doubt = f"{place_or_text(cells[row].value)} {choose_the_key()}"
            if scores[rival] == scores[best]:
                raise Mistakes(table.say(doubt, row, column))
            if 2 * sum(map(bool, reading.values())) > len(cells):  # one slip may have tipped the balance
                table.doubts.append(warning(table.place(row, column), doubt))
    table.found_key = best if any(readings[best].values()) else None
    return readings[best]


def holds_positions(table: HeadedTable, column: Column) -> bool:
    """Whether the header settles that this column's numbers are positions, as Kahoot's and Quizizz's do."""
    titles = {fold(title.partition("\n")[0]) for title in table.titles}
    says_so = _SAYS_POSITION.search(" ".join(words(column.title)))
    return bool(KAHOOT.search(column.title) or says_so or titles >= _QUIZIZZ_HEADERS)


def may_count_from_0(table: HeadedTable, column: Column) -> bool:
    """Whether an "index" was counted from 1, although no cell rules out that it counts from 0."""
    title = fold(column.title)
    if table.key or table.found_key != Key.POSITION or _SAYS_FROM_1.search(title):
        return False
    last = str(len(_answer_columns(table)))
    return bool(_SAYS_INDEX.search(title)) and all(column.of(cells) != last for cells in table.rows.values())


def looks_like_label(value: str) -> bool:
    """Whether a cell would name an answer by its letter, if there were enough answers."""
    return bool(_as_letter(Cell(value, [("",) * 8])))


def _answer_columns(table: HeadedTable) -> list[Column]:
    return [column for column in table.columns if column.role == Role.ANSWER]


def _position_kind(table: HeadedTable, column: Column, cells: dict[int, Cell]) -> Key:
    """Whether positions count from 1 or from 0, as far as the header tells."""
    title = fold(column.title)
    if _SAYS_FROM_0.search(title) or any(map(_is_answer_0, _answer_columns(table))):
        return Key.POSITION_FROM_0
    if _SAYS_INDEX.search(title) and any(cell.value == "0" for cell in cells.values()):
        return Key.POSITION_FROM_0
    return Key.POSITION


def _is_answer_0(column: Column) -> bool:
    """Whether the header itself says so, whichever answer the editor has taken its column for."""
    name = REMARK.split(column.title)[0]
    return column.heading.label == 0 or not {"0", "00"}.isdisjoint(words(name))


def _check_first_position(table: HeadedTable, column: Column, cells: dict[int, Cell], kind: Key) -> None:
    """Refuses a column with a position that only the other way of counting has."""
    for row, cell in cells.items():
        if not any(cell.answers[0]):  # such as a row of totals
            continue
        if kind == Key.POSITION and cell.value == "0":
            message = _("Positions count from 1, but this column holds a 0.")
        elif kind == Key.POSITION_FROM_0 and cell.value == str(len(cell.answers[0])):
            message = _("The header counts positions from 0, but this cell counts from 1.")
        else:
            continue
        raise Mistakes(table.say(f"{message} {choose_the_key()}", row, column))


def _first_disagreement(one: dict[int, Positions], other: dict[int, Positions]) -> int | None:
    """The first row that both readings fit, with different answers."""
    return next((row for row in one if one[row] and other[row] and one[row] != other[row]), None)


def choose_the_key() -> str:
    return _(
        "Choose how the right answer is given, or write “Answer A”, “Answer B” or “Answer C” in every row."
    )


def _read(key: Key, cells: dict[int, Cell]) -> dict[int, Positions]:
    return {row: READERS[key](cell) for row, cell in cells.items()}


def _score(reading: dict[int, Positions], cells: dict[int, Cell]) -> tuple[int, int]:
    """How many cells a reading fits, and how many of those then name one answer that is filled in."""
    fitting = filled = 0
    for row, positions in reading.items():
        fitting += bool(positions)
        if len(positions) == 1:
            answers, position = cells[row].answers[0], min(positions)
            filled += position < len(answers) and bool(answers[position])
    return fitting, filled


def _as_letter(cell: Cell) -> Positions:
    return _as_label(cell, LETTER_LABELS)


def _as_position(cell: Cell) -> Positions:
    return _as_label(cell, NUMBER_LABELS)


def _as_position_from_0(cell: Cell) -> Positions:
    return _as_label(cell, _NUMBER_LABELS_FROM_0)


def _as_label(cell: Cell, labels: dict[str, int]) -> Positions:
    """Reads a cell such as "b", "b)", "Antwort B", "1,3" or "B) Bern"."""
    count = len(cell.answers[0])
    position = labels.get(normalize("NFKC", cell.value).lower().removesuffix(".0"))
    if position is not None:
        return frozenset([position]) if position < count else NONE
    if len(cell.value) == 1:
        return NONE
    if both := LABELLED_TEXT.fullmatch(cell.value):
        named = _as_text(Cell(both[2], cell.answers))
        if named == {labels.get(both[1].lower())}:
            return named
    if not LABELS_ONLY.fullmatch(cell.value):
        return NONE
    parts = [word for word in words(cell.value) if word not in JOINING_WORDS and not is_answer_word(word)]
    positions = frozenset(labels.get(part, count) for part in parts)
    return positions if positions and max(positions) < count else NONE


def _as_text(cell: Cell) -> Positions:
    """Finds a cell's text among the answers. It may fit several, as where the languages disagree."""
    return (
        _found_in(cell.value, cell.answers)
        or _found_in(cell.value, map(unlabelled, cell.answers))
        or _as_moved_label(cell)
    )


def _as_moved_label(cell: Cell) -> Positions:
    """Finds the answer that begins with this cell's label, if it stands elsewhere: "B) Bern" as the first."""
    label = cell.value.strip("().").lower()
    if len(label) != 1:
        return NONE
    positions = label_positions(cell.answers[0])
    is_in_order = list(positions) == sorted(positions)
    return frozenset([positions[label]]) if label in positions and not is_in_order else NONE


def _found_in(value: str, languages: Iterable[tuple[str, ...]]) -> Positions:
    texts: list[str] = []
    positions: list[int] = []
    for answers in languages:
        texts += answers
        positions += range(len(answers))
    return frozenset(positions[index] for index in answers_named(value, texts))


READERS: dict[Key, Callable[[Cell], Positions]] = {
    Key.LETTER: _as_letter,
    Key.POSITION: _as_position,
    Key.POSITION_FROM_0: _as_position_from_0,
    Key.TEXT: _as_text,
}
