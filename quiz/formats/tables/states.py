"""The `state` cell of a translator's sheet, which the export writes and the import reads.

A question or an answer that is out of date leaves a mark there. If the sheet comes back with it untouched,
the mark shows it, whatever has happened to the draft meanwhile. A machine draft leaves marks in the same
way, in every kind of sheet, so that no trip through a file passes it off as a person's text.
"""

from collections.abc import Sequence
from hashlib import sha256

from ...text import fold
from ..checks.machine_drafts import given_parts, letters_of
from ..decoding import tidy
from ..records import QuestionText

_CONFIRMING = {"ok", "done", "still right", "erledigt", "fertig", "stimmt", "fait", "termine", "fatto"}
_QUESTION = -1  # its position, before the answers


def mark_of(position: int, answer: str) -> str:
    return "#" + sha256(f"{position}{tidy(answer)}".encode()).hexdigest()[:6]


def question_mark(question: str) -> str:
    return mark_of(_QUESTION, question)


def untouched_answers(state: str, answers: Sequence[str]) -> frozenset[int]:
    """The positions of the answers that the state still marks as out of date."""
    if "#" not in state:
        return frozenset()
    return frozenset(
        position for position, answer in enumerate(answers) if mark_of(position, answer) in state
    )


def machine_marks(parts: Sequence[str]) -> str:
    """For a draft's question, answers and explanation. The second holds if the explanations are deleted."""
    return f"{_machine_mark(parts)} {_machine_mark(parts[:-1])}"


def is_untouched_machine_draft(state: str, text: QuestionText) -> bool:
    return "#mt" in state and _machine_mark(given_parts(text)) in state


def _machine_mark(parts: Sequence[str]) -> str:
    return "#mt" + sha256(letters_of(parts).encode()).hexdigest()[:6]


def confirms(state: str) -> bool:
    """Whether the translator has written over the state, to say that the text is still right."""
    return fold(state).strip(".!") in _CONFIRMING
