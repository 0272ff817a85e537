"""Questions without a card fill the free cards in order, and never replace one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..formats.ledger import Fate
from ..formats.records import Mistakes, Record
from ..formats.remarks import is_warning, remark, shortened, warning
from ..packs.content import PackContent, QuestionContent
from ..text import fold
from .entries import entry_of, least_used_letter, letter_of, with_right_answer_at
from .notes import disagreeing_languages
from .plans import Plan


def place(plan: Plan, records: list[Record], start: int) -> None:
    """Puts a bank's usable questions on the free cards, from its question number `start` on."""
    entries = dict(plan.result.entries)
    held, seen = _questions(entries.values()), set()
    free = [card for card in CARDS if card not in entries]
    used = Counter(entry.correct for entry in entries.values())
    number = 0
    for record in records:
        if record.unusable:
            plan.skip(record, record.unusable)
            plan.notes.extend(filter(is_warning, record.remarks))  # they may say how it became so
            continue
        number += 1
        text = next(iter(record.texts.values()))
        identity = fold(text.question), fold(text.answers[record.credits.index(1)])
        repeated = identity in seen
        seen.add(identity)
        if number < start:
            plan.ledger.enter(Fate.BEFORE_START, record.places)
        elif repeated:
            plan.skip(record, _("The file has this question twice."))
        elif any(fold(each.question) in held for each in record.texts.values()):
            plan.skip(record, _("The pack already holds this question."))
            plan.notes.extend(_other_key_warnings(record, plan.result))
        elif not free:
            if not plan.left_over:
                plan.next_start = number
            plan.left_over += 1
            plan.ledger.enter(Fate.LEFT_OVER, record.places)
        else:
            card = free.pop(0)
            letter = letter_of(record) if record.keeps_order else least_used_letter(record, used)
            used[letter] += 1
            spread = with_right_answer_at(record, letter)
            plan.has_reordered |= letter != letter_of(record)
            entries[card] = entry_of(spread, card, None, None, plan.result.source_language)
            plan.take(record, card)
            plan.notes.extend(disagreeing_languages(plan, record, entries[card]))
            plan.notes.extend(_replaced_key_warnings(record, plan.draft))
            if record.trimmed:
                plan.trimmed.append(remark(record.place, "%(question)s", question=text.question))
    if start > number:
        message = _("The file has no usable question number %(start)d. Its last is number %(last)d.")
        raise Mistakes(message % {"start": start, "last": number})
    plan.result = plan.result.with_entries(entries)


def _other_key_warnings(record: Record, pack: PackContent) -> Iterator[str]:
    """Warns where the file's right answer is not the pack's, as after somebody has corrected the file."""
    message = _(
        "The pack keeps “%(old)s” as this question’s right answer, where the file has “%(new)s”. "
        "To change it, edit the question or replace the whole draft."
    )
    for old, new in islice(_other_keys(record, pack), 1):
        yield warning(record.place, message, old=old, new=new)


def _replaced_key_warnings(record: Record, draft: PackContent) -> Iterator[str]:
    """Warns likewise where the file replaces the draft, as after a change in one of its languages alone."""
    message = _("This question’s right answer was “%(old)s”, and becomes “%(new)s”.")
    for old, new in islice(_other_keys(record, draft), 1):
        yield warning(record.place, message, old=old, new=new)


def _other_keys(record: Record, pack: PackContent) -> Iterator[tuple[str, str]]:
    """The pack's right answer and the record's, for each language that asks the same and has another."""
    for code, text in record.texts.items():
        question, right = fold(text.question), text.answers[record.credits.index(1)]
        held = []
        for entry in pack.entries.values():
            wording = entry.translations.get(code)
            if wording and fold(wording.question) == question:
                held.append(entry.right_answer(code)[1])
        if held and fold(right) not in map(fold, held):
            yield shortened(held[0]), shortened(right)


def fill(plan: Plan, donor: PackContent) -> None:
    """Gives each free card the donor's question for it or, if the pack holds that already, a spare one."""
    source, entries = plan.result.source_language, plan.result.entries
    held = _questions(entries.values())
    offered = {}
    for card, entry in donor.with_source_language(source).entries.items():
        if source in entry.translations and held.isdisjoint(_questions([entry])):
            offered[card] = entry
    spare = [entry for card, entry in offered.items() if card in entries]
    filled = {}
    for card in CARDS:
        if card not in entries and (card in offered or spare):
            filled[card] = replace(offered.get(card) or spare.pop(0), card=card)
    plan.filled = list(filled)
    if len(entries) + len(filled) < len(CARDS):
        note = _("The other pack has too few questions in “%(language)s” to fill every card.")
        plan.notes.append(note % {"language": plan.language_names(source)})
    plan.result = plan.result.with_entries(filled)


def _questions(entries: Iterable[QuestionContent]) -> set[str]:
    questions: set[str] = set()
    for entry in entries:
        questions.update(fold(wording.question) for wording in entry.translations.values())
    return questions
