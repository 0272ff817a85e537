"""One person's edit of a question, and what can be said of it before it meets anybody else's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..packs.content import Origin
from ..packs.draft import DraftQuestion
from ..packs.review import Concern
from ..packs.texts import NO_DESCRIPTION, NO_TEXT, RIGHT, Description, Text
from ..packs.validation import Fault, contradiction
from . import roles


@dataclass(frozen=True)
class Typed:
    """What a question's form holds when it is sent. Roles are those that the answers had on the screen."""

    texts: Mapping[str, Text]
    category: str
    order: tuple[int, ...]
    right: int = RIGHT  # the answer that is marked beside the source text
    picks: Mapping[str, int] = field(default_factory=dict)  # likewise, beside translations
    confirmed: frozenset[str] = frozenset()  # languages that were read, and are "still right"
    kept: frozenset[str] = frozenset()  # languages for which the change of the source makes no difference
    picture: str | None = None  # the digest of another one. Empty removes it


@dataclass(frozen=True)
class Edit:
    seen: DraftQuestion  # as it was stored when the screen was opened
    mine: DraftQuestion  # the same with the person's changes

    @property
    def languages(self) -> list[str]:
        """Those in which the person changed or vouched for anything."""
        changed = []
        for code in self.seen.texts | self.mine.texts:
            before, after = self.seen.texts.get(code), self.mine.texts.get(code)
            if before is None or after is None or before.to_json() != after.to_json():
                changed.append(code)
        return changed


def applied(shown: DraftQuestion, typed: Typed) -> DraftQuestion:
    """The question that was on the screen, with what was typed there."""
    question = replace(
        shown, category=typed.category, order=typed.order, picture=typed.picture or shown.picture
    )
    question = _with_typed_source(question, typed)
    source = question.source
    texts = {}
    for language, words in typed.texts.items():
        before, words = question.texts.get(language), replace(words, origin=Origin.EDITOR.value)
        if before is None:
            # If the mark has moved, nothing says whether it was typed by the old rows or by the new.
            text = replace(words.translating(source), awaits_pick=bool(source) and typed.right != RIGHT)
        elif language == question.source_language:
            texts[language] = before
            continue
        else:
            text = before.revised(words, source)
        if source and language in typed.picks:
            text = text.picked(typed.picks[language], source)
        if source and language in typed.confirmed:
            text = text.confirmed(source)
        texts[language] = text
    question = replace(question, texts=texts)
    return question.without_picture() if typed.picture == "" else question


def _with_typed_source(question: DraftQuestion, typed: Typed) -> DraftQuestion:
    words = typed.texts.get(question.source_language)
    if words is None:
        others = {code: text for code, text in question.texts.items() if code != question.source_language}
        return replace(question, texts=others)
    description = _source_description(question, words.description, typed)
    source = Text(
        words.asked.with_right(typed.right), words.explanation, Origin.EDITOR.value, description=description
    )
    if question.source and source == question.source:
        if description.picture == question.source.description.picture:
            return question
        source = replace(question.source, description=description)  # found to fit, and not revised
    # Another mark moves no answer to another letter.
    exchanged = {RIGHT: typed.right, typed.right: RIGHT}
    order = tuple(exchanged.get(role, role) for role in question.order)
    question = replace(question, order=order)
    return question.with_source(source, keeping=typed.kept, roles_changed=typed.right != RIGHT)


def _source_description(question: DraftQuestion, written: Description, typed: Typed) -> Description:
    """It is of today's picture once somebody has changed it, or has said that it still fits."""
    if not written.words:
        return NO_DESCRIPTION
    before = (question.source or NO_TEXT).description
    came_with_kept_picture = bool(typed.kept) and typed.picture is not None
    if written != before or question.source_language in typed.confirmed or came_with_kept_picture:
        return Description(written.words, question.picture)
    return before


def faults(edit: Edit, user: Any) -> list[Fault]:
    """What keeps an edit from being saved. An unfinished text does not."""
    seen, mine, card = edit.seen, edit.mine, CARDS[edit.seen.card]
    found = _beyond_a_translator(edit, user) if roles.only_translates(user) else []
    if not mine.texts and mine.category and mine.category != seen.category:
        found.append(Fault(card, _("A category is saved with its question. Type the question too.")))
    if not mine.texts and mine.picture and mine.picture != seen.picture:
        found.append(Fault(card, _("A picture is saved with its question. Type the question too.")))
    for code in edit.languages:
        text = mine.texts.get(code)
        if text and mine.source and not text.awaits_pick and text.contradicts(mine.source):
            found.append(Fault(card, contradiction(text), code))
    return found


def _beyond_a_translator(edit: Edit, user: Any) -> list[Fault]:
    seen, mine, card = edit.seen, edit.mine, CARDS[edit.seen.card]
    has_other_roles = (
        seen.source and mine.source and seen.source.asked.has_other_roles_than(mine.source.asked)
    )
    if has_other_roles or mine.order != seen.order:
        return [Fault(card, _("Only an editor can move the right answer."))]
    found = []
    if mine.category != seen.category:
        found.append(Fault(card, _("Only an editor can change the category.")))
    if mine.picture != seen.picture:
        found.append(Fault(card, _("Only an editor can change the picture.")))
    for code in edit.languages:
        if not roles.may_write(user, code):
            message = _("This language is not ticked in your account. An administrator can change that.")
        elif not seen.texts or mine.identity != seen.identity:
            message = _("Only an editor can add a question.")
        elif not mine.texts or (code == mine.source_language and mine.source is None):
            message = _("Only an editor can remove a question.")
        else:
            continue
        found.append(Fault(card, message, code))
    return found


def concerns(edit: Edit) -> list[Concern]:
    """What the person should look at once more, although it was saved."""
    seen, mine = edit.seen, edit.mine
    before, after = seen.source, mine.source
    messages = []
    if before and after and after.explanation and after.explanation == before.explanation:
        asks_the_same = after.asked.is_same_as(before.asked) and seen.picture in ("", mine.picture)
        if not asks_the_same:
            messages.append(_("The explanation is still the earlier one. Does it fit?"))
    if after and after.description.words:
        if not mine.picture:
            messages.append(_("There is no picture, so players do not get its description."))
        elif not mine.has_current_description(mine.source_language):
            messages.append(_("The description is that of another picture. Revise it, or confirm it."))
    return [Concern(message, [CARDS[seen.card]], seen.source_language) for message in messages]
