"""Works out what a file would do to a draft. Nothing here touches the database."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from ..formats.names import SAMPLED_QUESTIONS, language_of, leans_to, may_be_in
from ..formats.records import UNTOLD, Mistakes, Reading, Record
from ..formats.remarks import remark, shortened
from ..packs.draft import DraftQuestion
from ..packs.texts import NO_TEXT
from . import banks, named
from .past import mark_held_back
from .plans import Plan, Target, texts_that


def plan(reading: Reading, target: Target) -> Plan:
    """What the reading would do to the target. Raises Mistakes: the file's, and those against the draft."""
    survey = reading.context.survey
    try:
        return _plan(reading, target)
    except Mistakes as mistakes:
        # Where a sound table gives no key at all, the editor should look at its columns first.
        keys = {text.right for record in reading.records for text in record.texts.values()}
        survey.asks_for_columns = bool(survey.tables) and not reading.mistakes and keys == {None}
        mistakes.survey = survey
        raise


def _plan(reading: Reading, target: Target) -> Plan:
    if not reading.records and target.starts_afresh:  # a form that nobody has filled in
        raise Mistakes(*reading.notes, *reading.ledger.skipped)
    untold = _language_if_untold(reading, target)
    records = [_told(record, untold, reading) for record in reading.records]
    mark_held_back(records, target.site_questions)
    planned = _beginning(reading, records, target, untold)

    if any(record.card for record in records):
        named.put_on_cards(planned, records, target)
    elif records:
        banks.put_on_cards(planned, records, target.start)
    if planned.mistakes or planned.survey.doubts.open:
        raise Mistakes(*planned.mistakes)
    if lost := planned.ledger.unaccounted():
        message = _("This was neither imported nor skipped for a reason. Delete it, or type it again.")
        raise Mistakes(*(remark(place, message) for place in lost))
    if target.confirms_translations:
        planned = planned.with_confirmations()
    if target.fill_from:
        banks.fill(planned, target.fill_from)

    is_chosen = target.language or "language" in planned.survey.doubts.asked
    if not is_chosen and any(UNTOLD in record.texts for record in reading.records):
        note = _("The file does not tell its language, so it is taken to be “%(language)s”.")
        planned.notes.append(note % {"language": planned.language_names(untold)})
    planned.notes.extend(_consequences(planned))
    return planned


def _language_if_untold(reading: Reading, target: Target) -> str:
    """The one that was chosen, or that the questions are plainly in. Headers and the pack only hint."""
    untold = [record for record in reading.records if UNTOLD in record.texts]
    if target.language or not untold:
        return target.language or target.source_language or target.draft.source_language
    taken = {code for record in untold for code in record.texts}
    free = {code: name for code, name in reading.context.languages.items() if code not in taken}
    questions = [record.texts[UNTOLD].question for record in untold[:SAMPLED_QUESTIONS]]
    plain, likely = language_of(questions), reading.likely_language
    if likely == "en" and not leans_to(likely, questions):  # templates are English for every language
        likely = ""
    if target.starts_afresh and target.source_language in free:
        if plain in ("", target.source_language):
            return target.source_language
    elif plain in free:
        return plain
    elif not untold[0].card:  # a file that names its cards overwrites texts, so a hint is not enough
        hint = likely or target.draft.source_language
        if hint in free and may_be_in(hint, questions):
            return hint
    if not free:
        raise Mistakes(_("Name this column’s language in its header, as in “Question FR”."))
    place = remark(untold[0].place, "%(question)s", question=shortened(questions[0]))
    return reading.context.doubts.ask("language", _("Which language are the questions in?"), free, place)


def _told(record: Record, untold: str, reading: Reading) -> Record:
    """The record with a language for each text, and its dates in that language."""
    texts, localised = {}, reading.localised
    for code, text in record.texts.items():
        language = code or untold
        if localised:
            answers = tuple(localised[each](language) if each in localised else each for each in text.answers)
            text = replace(text, answers=answers)
        texts[language] = text
    return replace(record, texts=texts)


def _beginning(reading: Reading, records: list[Record], target: Target, untold: str) -> Plan:
    """The plan before any record is placed."""
    draft = result = target.draft
    if any(record.in_translators_sheet for record in records):
        if target.starts_afresh:
            message = _(
                "A translator’s sheet adds to the pack that it is from. "
                "It cannot make a pack, or replace a draft."
            )
            raise Mistakes(message)
        if not any(record.card for record in records):
            raise Mistakes(_("A translator’s sheet needs its column of cards."))
    if target.starts_afresh:
        languages = [code for record in records if not record.unusable for code in record.texts]
        first = draft.source_language if draft.source_language in languages else next(iter(languages), untold)
        source_language = target.source_language or reading.source_language or first
        result = replace(
            draft, entries={}, source_language=source_language, title=reading.title or draft.title
        )
    return Plan(
        draft,
        result,
        mistakes=reading.mistakes.copy(),
        notes=reading.notes,
        borrowed=reading.borrowed,
        unlisted=target.unlisted,
        ledger=reading.ledger,
        survey=reading.context.survey,
        languages=reading.context.languages,
    )


def _consequences(plan: Plan) -> Iterator[str]:
    """What a preview points out about the draft that the import would leave."""
    draft, result = plan.draft, plan.result
    if plan.left_over and plan.changes_nothing:
        yield _("No card is free. Import into a new pack, or replace the whole draft.")
    if gone := sorted(draft.languages - result.languages):
        yield _("These languages are removed: %(languages)s.") % {"languages": plan.language_names(*gone)}
    lost = lost_pictures = 0
    for card, entry in draft.entries.items():
        after = result.find(entry.identity) or result.entries.get(card) or result.blank(card)
        if entry.picture and entry.picture not in result.pictures and not after.picture:
            lost_pictures += 1
        for code, text in entry.texts.items():
            if text.explanation and not after.texts.get(code, NO_TEXT).explanation:
                lost += 1
    unpicked = texts_that(DraftQuestion.needs_pick, result) - texts_that(DraftQuestion.needs_pick, draft)
    behind = texts_that(DraftQuestion.is_out_of_date, result) - texts_that(
        DraftQuestion.is_out_of_date, draft
    )
    arrived = [result.entries[each.card.code].texts[each.language] for each in plan.arrivals()]
    drafted = sum(text.is_machine_draft for text in arrived)
    for note, count in (
        (_("Explanations that are removed: %(count)d."), lost),
        (_("Pictures that are removed: %(count)d."), lost_pictures),
        (_("Pictures that are new to the draft: %(count)d."), len(result.pictures - draft.pictures)),
        (
            _("Translations that are held back until somebody picks their right answer: %(count)d."),
            len(unpicked),
        ),
        (_("Translations that become out of date: %(count)d."), len(behind - unpicked)),
        (_("Machine drafts, which are held back until somebody confirms them: %(count)d."), drafted),
    ):
        if count:
            yield note % {"count": count}
    if any(entry.source is None for entry in result.entries.values()):
        note = _("Some cards have no text in the source language “%(language)s”, which publishing needs.")
        yield note % {"language": plan.language_names(result.source_language)}
