from dataclasses import replace

import pytest

from quiz.packs.content import LETTERS
from quiz.packs.review import concerns

from .pack_edits import reworded

LANGUAGES = {"de": "Deutsch", "fr": "Français"}


@pytest.fixture
def draft(shipped):
    return shipped["classic"].with_source_language("de")


def told(draft):
    return [str(each) for each in concerns(draft, LANGUAGES)]


def test_translations_that_are_missing_held_back_or_out_of_date(draft):
    assert told(draft) == []
    draft = reworded(draft, "hearts-2", "fr")
    draft = reworded(draft, "hearts-3", "de", answers=("x", "y", "z"))
    assert told(reworded(draft, "hearts-4", "de", question="Neu?")) == [
        "Français: not translated. Players get the source language. (hearts-2)",
        "Français: held back, as the answers or the right one changed. "
        "Players get the source language. (hearts-3)",
        "Français: out of date. Players get the translation as it is. (hearts-4)",
    ]


def test_a_duplicate_is_told_once_whatever_its_case_and_accents(draft):
    for language in ("fr", "it"):
        draft = reworded(draft, "hearts-2", language, question="Où ?")
        draft = reworded(draft, "joker-1", language, question="OU?")
    assert told(draft) == ["These cards ask the same question. (hearts-2, joker-1)"]


@pytest.mark.parametrize(
    ("a", "b", "warned"), [(27, 14, False), (28, 14, True), (23, 22, False), (23, 23, True)]
)
def test_a_lopsided_letter(draft, a, b, warned):
    letters = ("A" * a + "B" * b).ljust(55, "C")
    entries = {
        card: replace(draft.entries[card], correct=x) for card, x in zip(draft.entries, letters, strict=True)
    }
    message = f"The right letters are unevenly spread: A {a}, B {b}, C {55 - a - b}."
    assert (message in told(draft.with_entries(entries))) == warned


@pytest.mark.parametrize(("count", "warnings"), [(27, 0), (28, 1)])
def test_a_right_answer_that_is_usually_the_longest(draft, count, warnings):
    for index, (card, entry) in enumerate(draft.entries.items()):
        answers = tuple(each * (1 + (index < count and each == entry.correct)) for each in LETTERS)
        draft = reworded(draft, card, "fr", answers=answers)
    assert ["Français: the right answer is usually" in each for each in told(draft)] == [True] * warnings
