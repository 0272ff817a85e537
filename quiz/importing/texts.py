"""A file's text written into a question: as its source, or as a translation that vouches for what it saw.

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
from ..packs.validation import contradiction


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
    spelling = {tidy(part): part for part in before.asked.answers}
    wrong = [spelling.get(answer, answer) for answer in text.answers]
    position = text.right
    if position is None:
        position = wrong.index(before.asked.right) if before.asked.right in wrong else 0
    right = wrong.pop(position)
    if not text.by_role and order.index(1) > order.index(2):
        wrong.reverse()
    if _in_place(wrong[::-1], before) > _in_place(wrong, before):
        wrong.reverse()
    answers, own = [right, *wrong], [*map(tidy, before.asked.answers)]
    if sorted(text.answers) == sorted(own) and tidy(right) == own[RIGHT]:
        answers = [*before.asked.answers]
    asked = Asked.of(_spelt(text.question, before.asked.question), answers)
    return Text(asked, _spelt(text.explanation, before.explanation), text.origin or Origin.IMPORT.value)


def _in_place(wrong: list[str], before: Text) -> int:
    return sum(new == old for new, old in zip(wrong, before.asked.wrong, strict=True))


def _spelt(typed: str | None, own: str) -> str:
    return own if typed is None or typed == tidy(own) else typed


def order_of(text: QuestionText, own: Text, present: tuple[int, ...]) -> tuple[int, ...]:
    """The order in which `own` has its answers under the same letters as the file."""
    for order in (present, *permutations(ROLES)):
        if text.right in (None, order.index(RIGHT)) and tidied(own.wording(order)).answers == text.answers:
            return order
    return present


def original_of(text: QuestionText, *known: Text | None) -> Text:
    """The source that the file gives beside a translation, as one of the `known` ones if it is that."""
    if text.made_from is None:
        return NO_TEXT
    original = replace(text.made_from, right=RIGHT if text.by_role else text.right, by_role=text.by_role)
    for source in known:
        if source and says_the_same(original, source):
            return source
    return with_roles(original, next(filter(None, known), None))


def with_source(entry: DraftQuestion, text: QuestionText, *, confirming: bool = False) -> DraftQuestion:
    """With `confirming`, the translations that were current stay so."""
    before = entry.source
    if says_the_same(text, before):
        return entry
    if text.is_out_of_date or text.origin == Origin.MACHINE_DRAFT:
        raise Unfit(
            _(
                "This translation is held back, and cannot become a source text. "
                "Bring it up to date or confirm it in its own pack, and export it again."
            )
        )
    if text.right is None and not has_words_of(text, before):
        raise no_key()
    source = with_roles(text, before, entry.order)
    if before and set(before.parts[:-1]).isdisjoint(source.parts[:-1]):
        # It is another question, which neither the old explanation nor a translation can fit.
        return entry.with_source(replace(source, explanation=text.explanation or ""))
    return entry.with_source(source, keeping=entry.texts if confirming else ())


def with_translation(
    entry: DraftQuestion, language: str, text: QuestionText, beside: Text | None, *, was_asked: bool = False
) -> DraftQuestion:
    """`beside` is the source that its writer saw. It `was_asked` to pick if it was exported without a key."""
    before, source = entry.texts.get(language), entry.source
    typed = with_roles(text, before, entry.order)
    is_in_doubt = text.right is None and not has_words_of(text, before)  # which answer is right
    if beside is None or source is None:  # there is no source to vouch for
        written = before.revised(typed, None) if before else typed.translating(beside)
        return entry.with_text(language, replace(written, awaits_pick=True) if is_in_doubt else written)

    if before and before.needs_pick(source) and _picks(text, typed, before, source, beside, was_asked):
        answers, right = before.asked.answers, typed.asked.right
        picked = before.picked(answers.index(right) if right in answers else RIGHT, beside)
        written = _rewritten(picked, with_roles(text, picked, entry.order), beside)
    elif before and typed == before:
        written = before
    elif text.is_out_of_date:
        written = typed.translating(beside)
        # Earlier releases blanked an answer of the original to say that the key may not fit.
        is_blanked = bool(text.made_from) and not text.version and not all(beside.asked.answers)
        is_in_doubt |= is_blanked or bool(before and before.awaits_pick)
    elif before:
        written = _rewritten(before, typed, beside)
        # Its answers were moved about and its letter was not, or the other way round.
        has_slipped = before.asked.has_other_roles_than(typed.asked) and not text.by_role
        is_in_doubt |= has_slipped and not _is_all_new(before, typed, beside)
    else:
        written = typed.translating(beside)

    is_changed = written is not before or is_in_doubt
    if is_changed and not is_in_doubt and not written.awaits_pick:
        if written.contradicts(beside):
            raise Unfit(contradiction(written))
        is_in_doubt = beside.asked.has_other_roles_than(source.asked)
    if is_in_doubt:
        written = replace(written, awaits_pick=True)
    # An "ok" beside an earlier source says nothing about a text that is as it was.
    may_confirm = is_changed or beside.asked.is_same_as(source.asked)
    if text.is_confirmed and may_confirm and not written.needs_pick(beside):
        written = written.confirmed(beside)
    return entry.with_text(language, written)


def _picks(
    text: QuestionText, typed: Text, before: Text, source: Text, beside: Text, was_asked: bool
) -> bool:
    """Whether somebody chose a right answer, and did so beside today's."""
    if text.right is None or beside.asked.right != source.asked.right:
        return False
    has_moved = typed.asked.right in before.asked.wrong
    if text.shares_key:  # the card's letter is no choice, unless it points at the source's own word
        return has_moved and typed.asked.right == source.asked.right
    return has_moved or was_asked  # nor is a letter that merely stayed


def _rewritten(before: Text, typed: Text, beside: Text) -> Text:
    revised = before.revised(typed, beside)
    if _is_all_new(before, typed, beside):
        revised = replace(revised, made_from=beside.asked, awaits_pick=False)
        if (
            typed.explanation == before.explanation
            and before.explanation_made_from
            and not beside.explanation
        ):
            revised = replace(revised, explanation="")  # it went with the source's
    if not revised.explanation and not beside.explanation:
        revised = replace(revised, explanation_made_from="")
    return revised


def _is_all_new(before: Text, typed: Text, beside: Text) -> bool:
    """Whether nothing is left of the earlier text, except names and numbers that the source has too."""
    left = set(before.asked.answers) & set(typed.asked.answers)
    return typed.asked.question != before.asked.question and left <= set(beside.asked.answers)
