"""One person's edit of a question, and what can be said of it before it meets anybody else's."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..packs.content import QuestionContent
from ..packs.review import Concern
from ..packs.validation import Fault
from . import keys, roles

SAME_ORDER = (0, 1, 2)


@dataclass(frozen=True)
class Edit:
    seen: QuestionContent  # the question as it was when the screen was opened
    typed: QuestionContent  # the same with the person's changes
    confirmed: frozenset[str] = frozenset()  # languages that are "still right"
    order: tuple[int, ...] = SAME_ORDER
    # What the fields held at first, if the screen came back with changes that were not saved.
    # It knows which source text those were made from.
    shown: QuestionContent | None = None

    @property
    def languages(self) -> list[str]:
        """The languages whose text the person changed."""
        seen, typed = self.seen.translations, self.typed.translations
        return [code for code in seen | typed if seen.get(code) != typed.get(code)]


def faults(edit: Edit, source: str, user: Any) -> list[Fault]:
    """What keeps an edit from being saved. An unfinished text does not."""
    typed, card = edit.typed, CARDS[edit.seen.card]
    if roles.only_translates(user):
        return _beyond_a_translator(edit, source, user)
    if typed.translations and not typed.correct:
        return [Fault(card, _("Choose the right answer."))]
    if not typed.translations and typed.category and typed.category != edit.seen.category:
        return [Fault(card, _("A category is saved with its question. Type the question too."))]
    return []


def _beyond_a_translator(edit: Edit, source: str, user: Any) -> list[Fault]:
    seen, typed, card = edit.seen, edit.typed, CARDS[edit.seen.card]
    found = []
    if typed.correct != seen.correct or edit.order != SAME_ORDER:
        found.append(Fault(card, _("Only an editor can move the right answer.")))
    if typed.category != seen.category:
        found.append(Fault(card, _("Only an editor can change the category.")))
    for code in sorted({*edit.languages, *edit.confirmed}):
        if not roles.may_write(user, code):
            message = _("This language is not ticked in your account. An administrator can change that.")
        elif not seen.translations:
            message = _("Only an editor can add a question.")
        elif not typed.translations or (code == source and code not in typed.translations):
            message = _("Only an editor can remove a question.")
        elif _moves_the_right_answer(edit, code, source):
            message = _("Only an editor can move the right answer.")
        else:
            continue
        found.append(Fault(card, message, code))
    return found


def _moves_the_right_answer(edit: Edit, language: str, source: str) -> bool:
    seen = edit.seen
    if language not in seen.translations or seen.answers_are_out_of_date(language, source):
        return False
    return keys.contradicts(seen.correct, seen.answers_in(language), edit.typed.answers_in(language))


def leaves_the_key_behind(edit: Edit, source: str) -> bool:
    """Whether the right answer's text was typed under another letter, and the key was not touched."""
    shown, typed = edit.shown or edit.seen, edit.typed
    if typed.correct != shown.correct:
        return False
    return keys.contradicts(shown.correct, shown.answers_in(source), typed.answers_in(source))


def concerns(edit: Edit, source: str) -> list[Concern]:
    """What the person should look at once more, although it was saved."""
    seen, typed, cards = edit.seen, edit.typed, [CARDS[edit.seen.card]]
    found = []
    before, after = seen.translations.get(source), typed.translations.get(source)
    if before and after and keys.keeps_old_explanation(before, after):
        found.append(Concern(_("The explanation is still the earlier one. Does it fit?"), cards, source))
    for code in edit.languages:
        _letter, answer = typed.right_answer(code)
        if answer and _has_another_right_answer(edit, code, source):
            found.append(
                Concern(_("“%(answer)s” is now the right answer.") % {"answer": answer}, cards, code)
            )
    return found


def _has_another_right_answer(edit: Edit, language: str, source: str) -> bool:
    """Whether it has, although the person may not have meant to choose one."""
    seen, typed = edit.seen, edit.typed
    if language == source:
        keeps_the_key = source in seen.translations and typed.correct == seen.correct
        return keeps_the_key and not keys.follow(
            seen.correct, seen.answers_in(source), typed.answers_in(source)
        )
    return typed.contradicts_source(language, source) or keys.moves_right_answer(
        seen, typed, language, source
    )
