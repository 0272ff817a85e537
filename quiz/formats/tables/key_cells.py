"""The ways to read one cell that says which answer is right. Each gives no position if it does not fit."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from string import ascii_lowercase
from unicodedata import normalize

from ..checks.labels import label_positions, unlabelled
from ..checks.stray_signs import without_tags
from ..choices import Key
from ..names import answers_named, words
from .headings import meaning_of

Positions = frozenset[int]  # of right answers, from 0
NONE_OF_THEM = frozenset([-1])  # the cell holds the right answer itself

_LETTERS = {letter: position for position, letter in enumerate(ascii_lowercase)}
_FROM_1 = {str(position + 1): position for position in _LETTERS.values()}
_FROM_0 = {str(position): position for position in _LETTERS.values()}
_JOINING_WORDS = ("and", "und", "et", "#", "nr")
_LABELS_ONLY = re.compile(r"[\w\s,;.:/&+#()\[\]]{1,60}(?<![+#])")  # "A+" and "C#" are answers
_LABELLED_TEXT = re.compile(r"\(?(\w)\s*[).:=–-]\s*(.+)", re.DOTALL)
_SYMBOL = re.compile(r"[A-Z](?:[a-z#♯♭+-]|\d{1,2})?|AB|0|")  # a vitamin, a note, an element, a blood group
_NUMBER = re.compile(r"[-−]?\d[\d.,'’ ]*")


@dataclass(frozen=True)
class Cell:
    value: str
    answers: list[tuple[str, ...]]  # in each language that the cell speaks for


def _as_label(cell: Cell, labels: dict[str, int]) -> Positions:
    """Reads a cell such as "b", "b)", "Antwort B", "1,3" or "B) Bern"."""
    count = len(cell.answers[0])
    if len(cell.value) == 1 and cell.value.isascii():  # as nearly all are
        position = labels.get(cell.value.lower(), count)
        return frozenset([position] if position < count else [])
    value = without_tags(cell.value)
    parts = [normalize("NFKC", value).lower().removesuffix(".0")]
    if parts[0] not in labels and len(value) > 1:
        both = _LABELLED_TEXT.fullmatch(value)
        if both and _as_text(Cell(both[2], cell.answers)) == {labels.get(both[1].lower())}:
            parts = [both[1].lower()]
        elif _LABELS_ONLY.fullmatch(value):
            parts = [
                word for word in words(value) if word not in _JOINING_WORDS and meaning_of(word) != "answer"
            ]
    positions = frozenset(labels.get(part, count) for part in parts)
    return positions if max(positions, default=count) < count else frozenset()


def _as_text(cell: Cell) -> Positions:
    """Finds a cell's text among the answers. It may fit several, as where the languages disagree."""
    count = len(cell.answers[0])
    languages = [(*answers, *[""] * count)[:count] for answers in cell.answers]  # all of one length
    found = answers_named(cell.value, [*chain(*languages)])
    if not found:
        bare = chain(*map(unlabelled, languages))
        found = answers_named(without_tags(cell.value), [*map(without_tags, bare)])
    if found:
        return frozenset(index % count for index in found)
    # An answer may bring its label to another column: "B) Bern" as the first.
    labels, label = label_positions(cell.answers[0]), cell.value.strip("().").lower()
    return frozenset([labels[label]] if label in labels and list(labels) != sorted(labels) else [])


def _as_own_answer(cell: Cell) -> Positions:
    """It fits a text that is none of the others. A letter must stand among letters, a digit among numbers."""
    others = cell.answers[0]
    if _as_label(Cell(cell.value, [("",) * 8]), _LETTERS):
        is_of_their_kind = all(map(_SYMBOL.fullmatch, others))
    elif re.fullmatch(r"\d(?:\W+\d)*", cell.value) and _as_label(Cell(cell.value, [("",) * 9]), _FROM_0):
        is_of_their_kind = any(map(_NUMBER.fullmatch, others))
    else:
        is_of_their_kind = not _as_label(cell, _LETTERS) and not _as_label(cell, _FROM_1)
    return NONE_OF_THEM if is_of_their_kind and not _as_text(cell) else frozenset()


def resembles_an_answer(cell: Cell) -> bool:
    """As "Bern" does "In Bern", and "W. Tell" does "Wilhelm Tell" where no other answer has that word."""
    own, others = set(words(cell.value)), [set(words(answer)) for answer in cell.answers[0]]
    if any(own and other and (own <= other or other <= own) for other in others):
        return True
    return any(len(word) > 3 and sum(word in other for other in others) == 1 for word in own)


READERS: dict[Key, Callable[[Cell], Positions]] = {
    Key.LETTER: lambda cell: _as_label(cell, _LETTERS),
    Key.POSITION: lambda cell: _as_label(cell, _FROM_1),
    Key.POSITION_FROM_0: lambda cell: _as_label(cell, _FROM_0),
    Key.TEXT: _as_text,
    Key.OWN: _as_own_answer,
}
