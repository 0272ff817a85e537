"""Questions without a card fill the free cards in order, and never replace one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from hashlib import sha256

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..formats.ledger import Fate
from ..formats.records import Mistakes, Record
from ..formats.remarks import remark, shortened
from ..packs.content import LETTERS
from ..packs.draft import Draft, DraftQuestion, new_identity, order_with_right_at
from ..text import fold
from .pictures import alike_in, with_picture_of
from .plans import Plan
from .texts import Unfit, with_source
from .translations import original_of, with_translation


def put_on_cards(plan: Plan, records: list[Record], start: int) -> None:
    """Puts a bank's usable questions on the free cards, from its question number `start` on."""
    pack, seen, number = plan.result, set(), 0
    held = _questions(pack.entries.values())
    for record in records:
        if record.unusable:
            plan.ledger.skip(record.places, record.unusable)
            continue
        number += 1
        asked = fold(record.first_text.question), fold(record.first_text.answers[record.right])
        if number < start:
            plan.ledger.enter(Fate.BEFORE_START, record.places)
        elif asked in seen:
            plan.ledger.skip(record.places, _("The file has this question twice."))
        elif held and any(fold(text.question) in held for text in record.texts.values()):
            plan.ledger.skip(record.places, _why_held(record, pack))
        elif plan.leaves_cards_free:
            _take(plan, record)
        else:
            if not plan.left_over:
                plan.next_start = number
            plan.left_over += 1
            plan.ledger.enter(Fate.LEFT_OVER, record.places)
        seen.add(asked)
    if start > number:
        message = _("The file has no usable question number %(start)d. Its last is number %(last)d.")
        raise Mistakes(message % {"start": start, "last": number})


def _take(plan: Plan, record: Record) -> None:
    """Puts a question on the first free card."""
    card = next(card for card in CARDS if card not in plan.result.entries)
    own_letter = LETTERS[record.right]
    letter = own_letter if record.keeps_order else least_used_letter(record, plan.result)
    identity, source_language = plan.new_identity(replace(record, card=card)), plan.result.source_language
    entry = DraftQuestion(
        identity, card, record.category or "", order_with_right_at(letter), source_language, {}
    )
    try:
        if source_language in record.texts:
            entry = with_source(entry, record.texts[source_language])
        for language, text in record.texts.items():
            if language != source_language:
                beside = original_of(text, entry.source) if text.is_out_of_date else entry.source
                entry = with_translation(entry, language, text, beside)
    except Unfit as reason:
        plan.ledger.skip(record.places, str(reason))
        return
    holder = alike_in(plan.draft, entry)
    if holder and holder.picture:  # the bank replaces the draft that had this question
        entry = with_picture_of(entry, holder)
    plan.take(record, entry)
    plan.has_reordered |= letter != own_letter
    if keys := _other_key(record, plan.draft):  # as after a change in one language alone
        message = _("This question’s right answer was “%(old)s”, and becomes “%(new)s”.")
        plan.notes.append(remark(record.place, message, **keys))
    if record.trimmed:
        plan.trimmed.append(remark(record.place, record.first_text.question))


def least_used_letter(record: Record, pack: Draft) -> str:
    """The letter that spreads the right answers evenly. A tie goes by the question, so every run agrees."""
    used, question = Counter(entry.correct for entry in pack.entries.values()), record.first_text.question
    return min(LETTERS, key=lambda letter: (used[letter], sha256(f"{letter}{question}".encode()).digest()))


def _why_held(record: Record, pack: Draft) -> str:
    if keys := _other_key(record, pack):
        message = _(
            "The pack keeps “%(old)s” as this question’s right answer, where the file has “%(new)s”. "
            "To change it, edit the question or replace the whole draft."
        )
        return message % keys
    return _("The pack already holds this question.")


def _other_key(record: Record, pack: Draft) -> dict[str, str]:
    """The pack's right answer and the record's, if a language asks the same and has another."""
    for code, text in record.texts.items():
        question, right = fold(text.question), text.answers[record.right]
        own = [entry.texts[code].asked for entry in pack.entries.values() if code in entry.texts]
        held = [asked.right for asked in own if fold(asked.question) == question]
        if held and right not in held:
            return {"old": shortened(held[0]), "new": shortened(right)}
    return {}


def fill(plan: Plan, donor: Draft) -> None:
    """Gives each free card the donor's question for it or, if the pack holds that already, a spare one."""
    source, entries = plan.result.source_language, plan.result.entries
    held = _questions(entries.values(), with_pictures=True)
    offered = {}
    for card, entry in donor.entries.items():
        is_whole = entry.source and source in entry.texts and entry.has_current_description(source)
        if is_whole and held.isdisjoint(_questions([entry], with_pictures=True)):
            offered[card] = entry.with_source_language(source)
    spare = [entry for card, entry in offered.items() if card in entries]
    filled = {}
    taken = set(plan.result.identities.values())
    for card in CARDS:
        if card not in entries and (card in offered or spare):
            entry = offered.get(card) or spare.pop(0)
            if entry.identity in taken:
                identity = new_identity(entry.identity, taken | {*donor.identities.values()})
                entry = replace(entry, identity=identity)
            taken.add(entry.identity)
            filled[card] = entry
    plan.filled = list(filled)
    if len(entries) + len(filled) < len(CARDS):
        note = _("The other pack has too few questions in “%(language)s” to fill every card.")
        plan.notes.append(note % {"language": plan.language_names(source)})
    plan.result = plan.result.with_entries(filled)


def _questions(entries: Iterable[DraftQuestion], *, with_pictures: bool = False) -> set[str]:
    """With their pictures, the same words under two of them are two questions."""
    questions = set()
    for entry in entries:
        picture = entry.picture if with_pictures else ""
        questions |= {fold(text.asked.question) + picture for text in entry.texts.values()}
    return questions
