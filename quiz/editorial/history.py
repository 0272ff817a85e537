"""A draft's past, from the rows that django-simple-history keeps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext as _

from ..cards import CARDS
from ..models import Language, Pack, Question, Translation
from ..packs.draft import CannotBeSource, Draft, DraftQuestion
from . import drafts
from .drafts import Change, Reason

JUST_BEFORE = timedelta(microseconds=1)
DELETED = "-"  # as django-simple-history marks a record
_STEP_COLUMNS = ("history_date", "history_user__username", "history_change_reason")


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


def steps(pack: Pack) -> list[Step]:
    """The changes to the pack's questions, newest first."""
    rows = Question.history.filter(pack=pack, history_change_reason__isnull=False)
    grouped = rows.values_list(*_STEP_COLUMNS).annotate(Count("id")).order_by("-history_date")
    return [Step(moment, who or "", label, cards) for moment, who, label, cards in grouped]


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
    pack: Pack, moments: Iterable[datetime], cards: Iterable[str] = CARDS, *, deleted_languages: bool = False
) -> list[Draft]:
    """The draft, or some cards of it, as it was at each of these moments.

    A language that was deleted since cannot be written back, so it is left out unless asked for.
    """
    questions = Question.history.filter(pack=pack, card__in=cards).order_by("history_date")
    texts = Translation.history.filter(question_id__in=questions.values("id")).order_by("history_date")
    if not deleted_languages:
        texts = texts.filter(language__in=Language.objects.all())
    settings = Pack.history.filter(id=pack.pk).order_by("history_date")
    versions = []
    for moment in moments:
        # The record itself, as its `instance` would ask the database for the fields that have no history.
        earlier = [record for record in settings if record.history_date <= moment]
        pack_then = earlier[-1] if earlier else pack
        versions.append(drafts.assemble(pack_then, _standing(questions, moment), _standing(texts, moment)))
    return versions


def around(pack: Pack, moment: datetime, *, deleted_languages: bool = False) -> list[Draft]:
    """The draft before a step, and after it."""
    return as_of(pack, [moment - JUST_BEFORE, moment], deleted_languages=deleted_languages)


def versions(
    pack: Pack, draft: Draft, card: str, *, deleted_languages: bool = False
) -> list[tuple[Step, Draft]]:
    """The steps of this card's question, on whichever card it was, and of those that were removed from here.

    The newest is first. Each comes with a draft that holds that version alone, on this card.
    """
    identity = draft.identities.get(card, "")
    removed_from_here = Q(card=card) & ~Q(identity__in=draft.identities.values())
    rows = Question.history.filter(Q(identity=identity) | removed_from_here, pack=pack)
    rows = rows.filter(history_change_reason__isnull=False).select_related("history_user")
    # A swap leaves two rows. That of the question itself, on the card where it arrived, is sorted last.
    rows = sorted(rows, key=lambda row: (row.history_type != DELETED, row.identity == identity))
    by_moment = {row.history_date: row for row in rows}
    moments = sorted(by_moment, reverse=True)
    past = as_of(pack, moments, {row.card for row in rows}, deleted_languages=deleted_languages)
    found = []
    for moment, then in zip(moments, past, strict=True):
        row = by_moment[moment]
        who = row.history_user.get_username() if row.history_user else ""
        version = replace(then, entries={}).with_entries({card: then.entries.get(row.card)})
        found.append((Step(moment, who, row.history_change_reason, cards=1), version))
    return found


def past_questions(pack: Pack) -> list[DraftQuestion]:
    """Every version of every question that the pack has had, newest first."""
    questions = Question.history.filter(pack=pack)
    texts = Translation.history.filter(question_id__in=questions.values("id"))
    records: dict[datetime, list[Any]] = defaultdict(list)
    for record in (*Pack.history.filter(id=pack.pk), *questions, *texts):
        records[record.history_date].append(record)

    pack_then = pack
    found: list[DraftQuestion] = []
    rows: dict[int, dict[int, Translation]] = defaultdict(dict)  # by the ids of the question and the text
    for moment in sorted(records):
        saved = []
        for record in records[moment]:
            row, is_deleted = record.instance, record.history_type == DELETED
            if isinstance(row, Pack):
                pack_then = row
            elif isinstance(row, Question):
                if not is_deleted:
                    saved.append(row)
            elif is_deleted:
                rows[row.question_id].pop(row.pk, None)
            else:
                rows[row.question_id][row.pk] = row
        for question in saved:
            found += drafts.assemble(pack_then, [question], rows[question.pk].values()).entries.values()
    return found[::-1]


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
    by_moment = {step.moment: version for step, version in versions(pack, draft, card)}
    if moment not in by_moment or (latest_seen and latest_seen != max(by_moment)):
        raise ChangedSince([card])
    then = _with_source_language(by_moment[moment], draft.source_language)
    restored = draft.with_entries({card: then.entries.get(card)})
    return drafts.write(pack, restored, Change(Reason.RESTORE, user))


@transaction.atomic
def take_back(pack: Pack, moment: datetime, user: Any) -> bool:
    """Undoes one step, such as an import, and leaves the other cards as they are now.

    Returns whether that changed anything.
    """
    pack = drafts.lock(pack)
    return drafts.write(pack, without_step(pack, moment), Change(Reason.RESTORE, user))


def without_step(pack: Pack, moment: datetime) -> Draft:
    """The draft as taking that step back would leave it. A setting that was changed again stays."""
    draft = drafts.read(pack)
    before, after = around(pack, moment)
    touched = set(Question.history.filter(pack=pack, history_date=moment).values_list("card", flat=True))
    cards = [card for card in CARDS if card in touched]
    changed_later = [
        card for card in cards if not _is_unchanged(after.entries.get(card), draft.entries.get(card))
    ]
    for card in cards:
        moved = draft.find(before.identities.get(card, ""))
        if moved and moved.card not in touched:  # it would be there twice
            changed_later.append(moved.card)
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


def _with_source_language(content: Draft, language: str) -> Draft:
    try:
        return content.with_source_language(language)
    except CannotBeSource as refusal:
        message = _("A text that is out of date would become the source on these cards: %(cards)s.")
        raise CannotGoBack(message % {"cards": refusal.card_names}) from refusal


def _is_unchanged(then: DraftQuestion | None, now: DraftQuestion | None) -> bool:
    """Equal questions may still differ in which translations were confirmed."""
    if then is None or now is None:
        return then is now
    if not then.can_have_source(now.source_language):
        return False
    return then.with_source_language(now.source_language).to_json() == now.to_json()
