"""Reads and writes a pack's draft as plain values. Every write comes through here, and enters the history.

with transaction.atomic():
    draft = read(lock(pack))
    write(pack, draft.with_entries(...), Change(Reason.EDIT, user))
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from simple_history.utils import bulk_create_with_history

from ..models import Pack, Question, Translation
from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import Text

Row = TypeVar("Row", bound=models.Model)


class Reason(models.TextChoices):
    SHIPPED = "shipped", _("Came with the site")
    CREATE = "create", _("Pack made")
    EDIT = "edit", _("Edited")
    SWAP = "swap", _("Swapped with another card")
    IMPORT = "import", _("Imported")
    RESTORE = "restore", _("Restored")
    MACHINE = "machine", _("Drafted by machine")
    CONFIRM = "confirm", _("Translations confirmed")
    CORRECTION = "correction", _("Corrected by an upgrade")


@dataclass(frozen=True)
class Change:
    """One line of the history. All rows that it touches carry its moment, which is what groups them."""

    reason: Reason
    user: Any = None
    note: str = ""  # such as the name of a file
    moment: datetime = field(default_factory=timezone.now)

    @property
    def label(self) -> str:
        return f"{self.reason} {self.note}".strip()[:100]

    def sign(self, row: Row) -> Row:
        vars(row).update(_history_date=self.moment, _history_user=self.user, _change_reason=self.label)
        return row


def lock(pack: Pack) -> Pack:
    """Makes other writers of this draft wait until the transaction ends. Returns the pack as it is now."""
    return Pack.objects.select_for_update().get(pk=pack.pk)


def read(pack: Pack) -> Draft:
    return assemble(pack, pack.questions.all(), Translation.objects.filter(question__pack=pack))


def read_card(pack: Pack, card: str) -> DraftQuestion | None:
    texts = Translation.objects.filter(question__pack=pack, question__card=card)
    return assemble(pack, pack.questions.filter(card=card), texts).entries.get(card)


def assemble(pack: Pack, questions: Iterable[Question], translations: Iterable[Translation]) -> Draft:
    source = pack.source_language_id
    texts: dict[int, dict[str, Text]] = defaultdict(dict)
    for each in sorted(translations, key=lambda row: (row.language_id != source, row.pk)):
        texts[each.question_id][each.language_id] = each.content
    entries = {}
    for row in questions:
        order, picture = tuple(map(int, row.order)), row.picture_id or ""
        entries[row.card] = DraftQuestion(
            row.identity, row.card, row.category, order, source, texts[row.pk], picture
        )
    return Draft(pack.slug, pack.title, source, {}).with_entries(entries)


@transaction.atomic
def create(draft: Draft, change: Change) -> Pack:
    pack = Pack(slug=draft.slug, title=draft.title, source_language_id=draft.source_language)
    change.sign(pack).save()
    write(pack, draft, change)
    return pack


@transaction.atomic
def write(pack: Pack, draft: Draft, change: Change) -> bool:
    """Makes the pack's rows equal to `draft`, and touches only what differs. Returns whether anything did."""
    _check(draft)
    pack = lock(pack)
    questions, texts = list(pack.questions.all()), list(Translation.objects.filter(question__pack=pack))
    before = assemble(pack, questions, texts).entries

    has_other_settings = (pack.title, pack.source_language_id) != (draft.title, draft.source_language)
    if has_other_settings:
        pack.title, pack.source_language_id = draft.title, draft.source_language
        change.sign(pack).save()
    has_other_questions = False
    for question in questions:
        entry = draft.entries.get(question.card)
        if entry is None or entry.to_json() != before[question.card].to_json():
            own_texts = {text.language_id: text for text in texts if text.question_id == question.pk}
            _update(question, own_texts, entry, change)
            has_other_questions = True
    added = [entry for card, entry in draft.entries.items() if card not in before]
    _add(pack, added, change)
    return has_other_settings or has_other_questions or bool(added)


def _check(draft: Draft) -> None:
    """No constraint can hold the identities apart: halfway through a swap, two rows share one."""
    identities = set(draft.identities.values())
    if "" in identities or len(identities) < len(draft.entries):
        raise ValueError("Each question of a pack needs an identity of its own.")
    if any(entry.source_language != draft.source_language for entry in draft.entries.values()):
        raise ValueError("Each question must have the source language of its pack.")


def _update(
    question: Question, rows: dict[str, Translation], entry: DraftQuestion | None, change: Change
) -> None:
    """`rows` are the question's stored texts, by language."""
    for language, old_row in rows.items():
        if entry is None or language not in entry.texts:
            change.sign(old_row).delete()
    if entry is None:
        change.sign(question).delete()
        return
    for language, text in entry.texts.items():
        row = rows.get(language) or Translation(question=question, language_id=language)
        if row.pk is None or row.content.to_json() != text.to_json():
            change.sign(row.holding(text)).save()
    # Saved even if only a translation changed, so that the question's history lists every change.
    change.sign(_filled(question, entry)).save()


def _add(pack: Pack, entries: list[DraftQuestion], change: Change) -> None:
    questions = [change.sign(_filled(Question(pack=pack, card=each.card), each)) for each in entries]
    bulk_create_with_history(questions, Question)
    translations = []
    for question, entry in zip(questions, entries, strict=True):
        for language, text in entry.texts.items():
            row = Translation(question=question, language_id=language).holding(text)
            translations.append(change.sign(row))
    bulk_create_with_history(translations, Translation)


def _filled(question: Question, entry: DraftQuestion) -> Question:
    question.identity, question.category = entry.identity, entry.category
    question.order = "".join(map(str, entry.order))
    question.picture_id = entry.picture or None
    return question
