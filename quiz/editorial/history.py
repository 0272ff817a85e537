"""A draft's past, from the rows that django-simple-history keeps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from ..cards import CARDS
from ..models import Language, Pack, Question, Translation
from ..packs.content import PackContent, QuestionContent, Wording
from . import drafts, keys, pack_settings
from .drafts import Change, Reason

JUST_BEFORE = timedelta(microseconds=1)
DELETED = "-"  # as django-simple-history marks a record
_STEP_COLUMNS = ("history_date", "history_user__username", "history_change_reason")
_TEXT_COLUMNS = ("text", "answer_a", "answer_b", "answer_c", "explanation")


@dataclass(frozen=True)
class Step:
    moment: datetime
    who: str
    label: str
    cards: int

    @property
    def what(self) -> str:
        reason, _space, note = self.label.partition(" ")
        return f"{Reason(reason).label}: {note}" if note else str(Reason(reason).label)

    @property
    def made_the_pack(self) -> bool:
        return self.label.partition(" ")[0] in (Reason.CREATE, Reason.SHIPPED)


class CannotGoBack(Exception):
    """Its text tells an editor why."""


class ChangedSince(CannotGoBack):
    """Taking a step back would undo later work too."""

    def __init__(self, cards: list[str]) -> None:
        names = ", ".join(CARDS[card].name for card in cards)
        super().__init__(_("These cards were changed again afterwards: %(cards)s.") % {"cards": names})


def steps(pack: Pack, card: str = "") -> list[Step]:
    """The changes of the whole pack, or of one card, newest first."""
    rows = _question_rows(pack, card).filter(history_change_reason__isnull=False)
    grouped = rows.values_list(*_STEP_COLUMNS)
    found = []
    for moment, who, label, cards in grouped.annotate(Count("id")).order_by("-history_date"):
        found.append(Step(moment, who or "", label, cards))
    return found


def steps_with_settings(pack: Pack) -> list[Step]:
    """The pack's steps, and also those that touched no card, such as a new title."""
    by_moment = {}
    rows = Pack.history.filter(id=pack.pk, history_change_reason__isnull=False)
    for moment, who, label in rows.values_list(*_STEP_COLUMNS):
        by_moment[moment] = Step(moment, who or "", label, 0)
    for step in steps(pack):
        by_moment[step.moment] = step
    return [by_moment[moment] for moment in sorted(by_moment, reverse=True)]


def as_of(
    pack: Pack, moments: Iterable[datetime], card: str = "", *, deleted_languages: bool = False
) -> list[PackContent]:
    """The draft, or one card of it, as it was at each of these moments.

    A language that was deleted since cannot be written back, so it is left out unless asked for.
    """
    questions = _question_rows(pack, card).order_by("history_date")
    texts = Translation.history.filter(question_id__in=questions.values("id")).order_by("history_date")
    if not deleted_languages:
        texts = texts.filter(language__in=Language.objects.all())
    settings = Pack.history.filter(id=pack.pk).order_by("history_date")
    versions = []
    for moment in moments:
        pack_then = next(_standing(settings, moment), pack)
        versions.append(drafts.assemble(pack_then, _standing(questions, moment), _standing(texts, moment)))
    return versions


def around(pack: Pack, moment: datetime, *, deleted_languages: bool = False) -> list[PackContent]:
    """The draft before a step, and after it."""
    return as_of(pack, [moment - JUST_BEFORE, moment], deleted_languages=deleted_languages)


def texts_by_card(pack: Pack) -> dict[str, set[Wording]]:
    """All that each card has ever held in the draft, in any language."""
    cards = dict(_question_rows(pack, "").values_list("id", "card"))
    rows = Translation.history.filter(question_id__in=cards)
    texts: dict[str, set[Wording]] = {card: set() for card in CARDS}
    for question, *parts in rows.values_list("question_id", *_TEXT_COLUMNS):
        texts[cards[question]].add(Wording.from_parts(parts))
    return texts


def holding_back_old_questions(
    pack: Pack, question: QuestionContent, source_language: str
) -> QuestionContent:
    """Holds back translations of an earlier wording that had another right answer than today's."""
    wordings = {each.question for each in keys.old_questions(question, source_language).values()}
    if not wordings:
        return question
    texts = Translation.history.filter(language=source_language, text__in=wordings)
    rows = _question_rows(pack, "").filter(id__in=texts.values("question_id"))
    versions: list[QuestionContent] = []
    for card in set(rows.values_list("card", flat=True)):  # several, if the question was moved
        moments = rows.filter(card=card).values_list("history_date", flat=True)
        for draft in as_of(pack, moments, card):
            versions += draft.entries.values()
    return keys.holding_back_since(versions, question, source_language)


def _question_rows(pack: Pack, card: str) -> Any:
    rows = Question.history.filter(pack=pack)
    return rows.filter(card=card) if card else rows


def _standing(records: Iterable[Any], moment: datetime) -> Iterator[Any]:
    """The rows that existed at that moment, from their records in the order of time."""
    latest = {each.id: each for each in records if each.history_date <= moment}
    return (each.instance for each in latest.values() if each.history_type != DELETED)


@transaction.atomic
def restore(pack: Pack, card: str, moment: datetime, user: Any, latest_seen: datetime | None = None) -> bool:
    """Gives the card the question that it had at that moment. Returns whether that changed anything.

    With `latest_seen`, only if that is still the card's latest step.
    """
    draft = drafts.read(drafts.lock(pack))
    if latest_seen and latest_seen != steps(pack, card)[0].moment:
        raise ChangedSince([card])
    then = _with_source_language(as_of(pack, [moment], card)[0], draft.source_language)
    return _write(pack, draft, draft.with_entries({card: then.entries.get(card)}), user)


@transaction.atomic
def take_back(pack: Pack, moment: datetime, user: Any) -> bool:
    """Undoes one step, such as an import, and leaves the other cards as they are now.

    Returns whether that changed anything.
    """
    pack = drafts.lock(pack)
    return _write(pack, drafts.read(pack), without_step(pack, moment), user)


def _write(pack: Pack, draft: PackContent, content: PackContent, user: Any) -> bool:
    drafts.write(pack, content, Change(Reason.RESTORE, user))
    return drafts.read(drafts.lock(pack)).fingerprint() != draft.fingerprint()


def without_step(pack: Pack, moment: datetime) -> PackContent:
    """The draft as taking that step back would leave it. A setting that was changed again stays."""
    draft = drafts.read(pack)
    before, after = around(pack, moment)
    touched = set(Question.history.filter(pack=pack, history_date=moment).values_list("card", flat=True))
    cards = [card for card in CARDS if card in touched]
    left = after.with_source_language(draft.source_language)
    changed_later = [card for card in cards if _in_full(draft, card) != _in_full(left, card)]
    if changed_later:
        raise ChangedSince(changed_later)

    language = draft.source_language
    if language == after.source_language and Language.objects.filter(pk=before.source_language).exists():
        language = before.source_language
    kept = _with_source_language(draft.with_entries(dict.fromkeys(cards)), language)
    earlier = {card: entry for card, entry in before.entries.items() if card in touched}
    restored = _with_source_language(replace(before, entries=earlier), language)
    title = _title_without_step(draft.title, before.title, after.title)
    return replace(kept.with_entries(restored.entries), title=title)


def _title_without_step(now: dict[str, str], before: dict[str, str], after: dict[str, str]) -> dict[str, str]:
    title = {}
    for code in now | before:
        was_changed_again = now.get(code) != after.get(code)
        text = now.get(code) if was_changed_again else before.get(code)
        if text:
            title[code] = text
    return title


def _with_source_language(content: PackContent, language: str) -> PackContent:
    try:
        return pack_settings.with_source_language(content, language)
    except pack_settings.CannotBeSource as refusal:
        message = _("A text that is out of date would become the source on these cards: %(cards)s.")
        raise CannotGoBack(message % {"cards": refusal.card_names}) from refusal


def _in_full(content: PackContent, card: str) -> dict[str, Any] | None:
    """All that is known of a card. Equal questions may differ in which translations were confirmed."""
    entry = content.entries.get(card)
    return entry.unstamped(content.source_language).to_json() if entry else None
