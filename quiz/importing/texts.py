"""A file's text, which has letters, beside a draft's, which has roles: compared, and turned into one.

A file cannot hold every character that a draft can, so a draft's words are tidied before they are compared.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from django.utils.translation import gettext as _

from ..formats.decoding import tidy
from ..formats.records import QuestionText
from ..packs.content import Origin, Wording
from ..packs.draft import DraftQuestion
from ..packs.texts import NO_TEXT, RIGHT, ROLES, Asked, Text


class Unfit(Exception):
    """This text cannot be taken. The exception's own text tells an editor why."""


def no_key() -> Unfit:
    return Unfit(
        _(
            "Nothing says which answer is right. Give A, B or C in a column named “correct”, "
            "or choose how the right answer is given, such as in bold."
        )
    )


def tidied(wording: Wording) -> Wording:
    return Wording(tidy(wording.question), tuple(map(tidy, wording.answers)), tidy(wording.explanation))


def has_words_of(text: QuestionText, own: Text | None) -> bool:
    """Whether the question and the three answers are exactly these, in any order and with any key."""
    if own is None or text.question != tidy(own.asked.question):
        return False
    return sorted(text.answers) == sorted(map(tidy, own.asked.answers))


def says_the_same(text: QuestionText, own: Text | None) -> bool:
    """Whether the explanation and the right answer are the same too, as far as the file gives them."""
    if own is None or not has_words_of(text, own) or text.explanation not in (None, tidy(own.explanation)):
        return False
    return text.right is None or text.answers[text.right] == tidy(own.asked.right)


def with_roles(text: QuestionText, before: Text | None, order: Sequence[int] = ROLES) -> Text:
    """The text by its own key. What it shares with `before` keeps its exact spelling and its place.

    Without a key the roles mean nothing, unless the answers are those of `before`.
    """
    before = before or NO_TEXT
    own = before.asked
    spelling = {tidy(answer): answer for answer in own.answers}
    wrong = [spelling.get(answer, answer) for answer in text.answers]
    position = text.right
    if position is None:
        position = wrong.index(own.right) if own.right in wrong else 0
    right = wrong.pop(position)
    # The two wrong ones follow the card's order, unless the other way leaves more of them where they were.
    if not text.by_role and order.index(1) > order.index(2):
        wrong.reverse()
    if _count_equal(wrong[::-1], own.wrong) > _count_equal(wrong, own.wrong):
        wrong.reverse()
    has_own_answers = sorted(text.answers) == sorted(map(tidy, own.answers))
    answers = own.answers if has_own_answers and tidy(right) == tidy(own.right) else (right, *wrong)
    asked = Asked.of(_spelt(text.question, own.question), answers)
    return Text(asked, _spelt(text.explanation, before.explanation), text.origin or Origin.IMPORT.value)


def _count_equal(new: Sequence[str], old: Sequence[str]) -> int:
    return sum(one == other for one, other in zip(new, old, strict=True))


def _spelt(typed: str | None, own: str) -> str:
    return own if typed is None or typed == tidy(own) else typed


def order_of(text: QuestionText, own: Text, present: tuple[int, ...]) -> tuple[int, ...]:
    """The order in which `own` has its answers under the same letters as the file."""
    for order in (present, *permutations(ROLES)):
        if text.right in (None, order.index(RIGHT)) and tidied(own.wording(order)).answers == text.answers:
            return order
    return present


def with_source(entry: DraftQuestion, text: QuestionText, *, confirming: bool = False) -> DraftQuestion:
    """With `confirming`, the translations that were current stay so."""
    before = entry.source
    if says_the_same(text, before):
        return entry
    if text.is_out_of_date or text.origin == Origin.MACHINE_DRAFT:
        message = _(
            "This translation is held back, and cannot become a source text. "
            "Bring it up to date or confirm it in its own pack, and export it again."
        )
        raise Unfit(message)
    if text.right is None and not has_words_of(text, before):
        raise no_key()
    source = with_roles(text, before, entry.order)
    if is_another_question(source, before):
        return entry.with_source(replace(source, explanation=text.explanation or ""))
    return entry.with_source(source, keeping=entry.texts if confirming else ())


def is_another_question(new: Text | None, old: Text | None) -> bool:
    """Whether it is more than mended, so that no explanation or picture can be kept. "Bern" may recur."""
    if new is None or old is None:
        return False
    is_asked_anew = new.asked.question != old.asked.question and new.asked.right != old.asked.right
    return is_asked_anew and sorted(new.asked.wrong) != sorted(old.asked.wrong)


def summary(text: Text | None) -> str:
    """As the preview quotes it."""
    if text is None:
        return ""
    question, right, *rest = text.parts
    return " · ".join(filter(None, [question, f"✓ {right}", *rest]))
