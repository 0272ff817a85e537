"""Writes one record into its question: the category, the source text, the translations, the picture."""

from dataclasses import replace

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..formats.checks.references import cites_a_letter, reference_note, referring_answer
from ..formats.decoding import tidy
from ..formats.names import category_from_name
from ..formats.records import QuestionText, Record
from ..formats.remarks import remark, shortened
from ..packs.content import category_name
from ..packs.draft import DraftQuestion, order_with_right_at
from ..packs.texts import Text
from .banks import least_used_letter
from .incoming import Incoming
from .pictures import with_picture
from .plans import Plan
from .texts import Unfit, order_of, says_the_same, summary, with_roles, with_source
from .translations import with_traced_translation


def write_into(present: DraftQuestion, incoming: Incoming) -> None:
    """Gives the plan the question as the record leaves it, or else the record's mistakes."""
    plan, record = incoming.plan, incoming.record
    before = present.without_picture()  # so that texts are compared by their words alone
    if record.by_role and not before.texts:
        before = _with_spread_order(before, record, plan)
    entry, mistakes, left = _with_category(before, incoming), [], set()
    for language in record.languages_from(before.source_language):
        try:
            if written := _with_text(entry, before, language, incoming):
                entry = written
            else:
                left.add(language)
        except Unfit as reason:
            mistakes.append(remark(record.texts[language].place or record.place, str(reason)))
            if language == entry.source_language or not entry.texts:
                break  # the others are made from it
    plan.mistakes += mistakes
    if mistakes or not entry.texts:
        return
    try:
        entry = with_picture(entry, present, incoming)
    except Unfit as reason:
        plan.mistakes.append(remark(record.place, str(reason)))
        return
    plan.take(record, entry, left=left)
    plan.notes += _changes_to_check(record.place, replace(before, picture=present.picture), entry)


def _with_spread_order(entry: DraftQuestion, record: Record, plan: Plan) -> DraftQuestion:
    """The file puts every right answer first, so it gives no order."""
    letter = least_used_letter(record, plan.result)
    if note := reference_note(record):  # such an answer belongs after the others
        plan.notes.append(remark(record.place, note))
        is_right = any(referring_answer(text.answers) == text.answers[0] for text in record.texts.values())
        letter = "C" if is_right else "A"
    if any(cites_a_letter(text.explanation or "") for text in record.texts.values()):
        letter = "A"  # where the file has it
    plan.has_reordered |= letter != "A"
    return replace(entry, order=order_with_right_at(letter))


def _with_category(entry: DraftQuestion, incoming: Incoming) -> DraftQuestion:
    in_file, now = incoming.record.category, entry.category
    if in_file is None or in_file == category_from_name(tidy(now)):
        return entry
    then = incoming.past.category_at_export(entry.identity, incoming.record)
    is_older = entry.texts and then not in (None, now)
    if is_older and incoming.gives_way(f"{entry.identity}:category", *map(category_name, (in_file, now))):
        return entry
    return replace(entry, category=in_file)


def _with_text(
    entry: DraftQuestion, before: DraftQuestion, language: str, incoming: Incoming
) -> DraftQuestion | None:
    """The question with the file's text in this language. None if that gives way to the draft's."""
    text, now = incoming.record.texts[language], before.texts.get(language)
    at_export = incoming.past.at_export(entry.identity, language, text) if before.texts else None
    then = at_export.texts.get(language) if at_export else now
    text = _with_answers_left_out(text, then)

    is_older = then != now and not says_the_same(text, now)
    if is_older:
        # A person's new words need no tick to replace a machine's.
        outranks = now and now.is_machine_draft and not says_the_same(text, then)
        key, in_file = f"{entry.identity}:{language}", summary(with_roles(text, then))
        if not outranks and incoming.gives_way(key, in_file, summary(now), text.place):
            return None
        if then and language != entry.source_language:  # the file revises that text, not the present one
            entry = entry.with_text(language, then)

    if language != entry.source_language:
        written = with_traced_translation(entry, language, text, at_export, incoming)
        return written if entry.texts else _with_order(written, language, text, incoming)
    if text.in_translators_sheet:
        if not says_the_same(text, now):
            raise Unfit(_("This is the pack’s source language, which a translator’s sheet cannot change."))
        return entry
    written = with_source(entry, text, confirming=incoming.confirms_translations)
    return _with_order(written, language, text, incoming)


def _with_answers_left_out(text: QuestionText, then: Text | None) -> QuestionText:
    """A translator's sheet leaves out the answers that await a pick. Left empty, they still do."""
    if not text.in_translators_sheet or any(text.answers):
        return text
    if then is None:
        raise Unfit(_("All three answers must be filled in."))
    return replace(text, answers=tuple(map(tidy, then.asked.answers)), right=None)


def _with_order(entry: DraftQuestion, language: str, text: QuestionText, incoming: Incoming) -> DraftQuestion:
    """The question with the file's order of answers, unless that is merely one that it had earlier."""
    order = order_of(text, entry.texts[language], entry.order)
    if text.by_role or order == entry.order:
        return entry
    now = incoming.plan.draft.find(entry.identity)
    keeps_its_source = now and now.without_picture().source == entry.source
    if keeps_its_source and not incoming.target.starts_afresh:
        exported = incoming.past.exported(text.version)
        earlier = [exported] if exported else incoming.past.versions.get(entry.identity, [])
        if any(each.order == order and each.texts.get(language) == entry.texts[language] for each in earlier):
            return entry
    return replace(entry, order=order)


def _changes_to_check(place: str, before: DraftQuestion, after: DraftQuestion) -> list[str]:
    """Notes a source text whose right answer has become a wrong one, or whose explanation may not fit."""
    old, new, notes = before.source, after.source, []
    if old is None or new is None:
        return []
    is_reworded = not new.asked.is_same_as(old.asked)
    has_moved = old.wording(before.order).answers != new.wording(after.order).answers
    keeps_explanation = new.explanation and new.explanation == old.explanation
    if old.asked.question == new.asked.question and old.asked.has_other_roles_than(new.asked):
        notes.append(_("The right answer of %(card)s was “%(old)s”, and becomes “%(new)s”."))
    if is_reworded and before.picture and before.picture == after.picture:
        notes.append(_("%(card)s has a new question or new answers, and keeps its picture."))
    if is_reworded and keeps_explanation:
        notes.append(_("%(card)s has a new question or new answers, and keeps its old explanation."))
    if has_moved and keeps_explanation and cites_a_letter(new.explanation):
        notes.append(
            _("The explanation cites an answer’s letter, which may now stand for another answer or for none.")
        )
    rights = {"old": shortened(old.asked.right), "new": shortened(new.asked.right)}
    return [remark(place, note, card=CARDS[after.card].name, **rights) for note in notes]
