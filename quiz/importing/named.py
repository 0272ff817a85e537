"""A file that names its cards changes what it names. This finds the question that each record is for."""

from dataclasses import replace

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..formats.ledger import Fate
from ..formats.records import Record
from ..formats.remarks import remark
from ..packs.draft import DraftQuestion
from .incoming import Incoming
from .past import Past
from .plans import Plan, Target, texts_that
from .texts import summary, with_roles
from .writing import write_into


def put_on_cards(plan: Plan, records: list[Record], target: Target) -> None:
    """Puts the records on the plan's result, and notes the mistakes that only the draft shows."""
    for record in records:
        if record.unusable:
            plan.ledger.skip(record.places, record.unusable)
    records = [record for record in records if not record.unusable]
    past, confirmed = Past(plan.draft, target.history), Plan(plan.draft, plan.result)
    _write_all(plan, records, target, past, confirming=False)
    # The editor may vouch for the translations of mended sources. A second run shows what that would give.
    if behind := texts_that(DraftQuestion.is_out_of_date, plan.result):
        _write_all(confirmed, records, target, past, confirming=True)
        still_behind = texts_that(DraftQuestion.is_out_of_date, confirmed.result)
        mended = {identity for identity, _language in behind - still_behind}
        for card, entry in confirmed.result.entries.items():
            if entry.identity in mended:
                plan.confirmable[card] = entry


def _write_all(plan: Plan, records: list[Record], target: Target, past: Past, *, confirming: bool) -> None:
    identities = _identities(records, plan, past)
    if not target.starts_afresh:
        _follow_moves(records, identities, plan, past)
    for record in records:
        incoming = Incoming(record, plan, target, past, confirming)
        if entry := _question_for(incoming, identities):
            write_into(entry, incoming)


def _identities(records: list[Record], plan: Plan, past: Past) -> dict[str, str]:
    """By card, the question that its record names. A row that was copied to begin another names none."""
    cards: dict[str, str] = {}  # by identity
    for record in records:
        identity = past.identity_of(record)
        original = past.exported(record.version) or plan.draft.find(identity)
        is_on_its_own_card = original and original.card == record.card
        if identity and (identity not in cards or is_on_its_own_card):
            cards[identity] = record.card
    return {card: identity for identity, card in cards.items()}


def _follow_moves(records: list[Record], identities: dict[str, str], plan: Plan, past: Past) -> None:
    """Where somebody has changed an exported row's card, its question changes places with that card's."""
    for record in records:
        exported, entry = past.exported(record.version), plan.result.find(identities.get(record.card, ""))
        if exported and entry and exported.card != record.card and not record.in_translators_sheet:
            displaced = plan.result.entries.get(record.card)
            plan.result = plan.result.with_entries({entry.card: displaced} | {record.card: entry})


def _question_for(incoming: Incoming, identities: dict[str, str]) -> DraftQuestion | None:
    """The one that the record names, or else the one on its card, or else a new one.

    None if the record is left out or a mistake, which the plan is told.
    """
    plan, record = incoming.plan, incoming.record
    identity, on_card = identities.get(record.card, ""), plan.result.entries.get(record.card)
    blank = plan.result.blank(record.card)
    blank = replace(blank, identity=identity or plan.new_identity(record, identities.values()))
    if incoming.target.starts_afresh:
        earlier = incoming.exported or plan.draft.find(identity)
        return _cut_to(record, earlier.without_picture(), blank) if earlier and identity else blank
    if entry := plan.result.find(identity):
        return entry

    if record.in_translators_sheet:
        plan.ledger.skip(record.places, _("The pack does not have the question that this row translates."))
        return None
    was_removed = identity in incoming.past.versions
    if was_removed and (record.version or on_card):
        in_file, in_draft = with_roles(record.first_text, None), on_card.source if on_card else None
        if incoming.gives_way(identity, summary(in_file), summary(in_draft)):
            plan.ledger.enter(Fate.OLDER, record.places)
            return None
        incoming.is_brought_back = True
    if on_card is None:
        return blank

    if on_card.identity in identities.values():
        message = _(
            "%(card)s now holds a question that other rows of this file change. Export the pack again."
        )
    elif identity and plan.result.source_language not in record.texts:
        message = _(
            "This translates another question than the one on %(card)s. "
            "If it is meant for that one, empty its “version”."
        )
    else:
        return replace(on_card, identity=identity or on_card.identity)
    plan.mistakes.append(remark(record.place, message, card=CARDS[record.card].name))
    return None


def _cut_to(record: Record, earlier: DraftQuestion, blank: DraftQuestion) -> DraftQuestion:
    """What stays of a question when the draft is replaced: the state of the texts that the file names."""
    if not earlier.can_have_source(blank.source_language):
        return blank
    kept = {}
    for language, text in earlier.with_source_language(blank.source_language).texts.items():
        if named := record.texts.get(language):
            kept[language] = replace(text, explanation="") if named.explanation is None else text
    category = "" if record.category is None else earlier.category
    return replace(blank, category=category, order=earlier.order, texts=kept)
