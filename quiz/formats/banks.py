"""The rules that all question banks share: what is kept, what is trimmed and what is skipped."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from django.utils.translation import gettext as _

from ..packs.content import LETTERS, MAX_CATEGORY
from ..packs.validation import wording_faults
from .checks.references import cites_a_letter, names_letters, refer_to_one_another, reference_note
from .decoding import too_much_text
from .ledger import Ledger
from .markup import Plain, multilang
from .records import MAX_ROWS, Context, Mistakes, QuestionText, Reading, Record
from .remarks import remark, shortened

MAX_ANSWERS = 100  # more is not a question, but a file that has lost its shape
# Parsing costs by the line, tag, answer and escape, of which a full file has some 30 a question at most.
COSTLY_SIGNS = ("\n", "<", "&lt;", "~", "*", "\\")
MAX_SIGNS = 40 * MAX_ROWS


def at_line(number: int) -> str:
    return _("line %(number)d") % {"number": number}


def at_question(number: int) -> str:
    return _("question %(number)d") % {"number": number}


def check_size(text: str) -> None:
    if max(map(text.count, COSTLY_SIGNS)) > MAX_SIGNS:
        raise too_much_text()


def collected(records: Iterable[Record], context: Context) -> Reading:
    """A reading of one record for each of the file's questions. It stops as soon as there are too many."""
    first = list(islice(records, MAX_ROWS + 1))
    if len(first) > MAX_ROWS:
        message = _("The file has more than %(limit)d questions. Split it into smaller files.")
        raise Mistakes(message % {"limit": MAX_ROWS})
    return Reading(context, first, ledger=Ledger([record.place for record in first]))


def other_type() -> str:
    return _("This is not a single-choice question.")


def several_right() -> str:
    return _("Several answers are right.")


def needs_picture() -> str:
    return _("The question needs a picture or a recording.")


def choice(
    place: str, context: Context, question: Plain, answers: Sequence[tuple[Plain, float]], explanation: Plain
) -> Record:
    """A question of Moodle's, each answer with its credit: 1 is right, and above 0 partly right."""
    shown = [question, *(answer for answer, _credit in answers)]
    right = [position for position, (_answer, credit) in enumerate(answers) if credit >= 1]
    partly = frozenset(position for position, (_answer, credit) in enumerate(answers) if 0 < credit < 1)
    if any(each.has_picture for each in shown):
        return Record(place, unusable=needs_picture())
    if len(right or partly) > 1:
        return Record(place, unusable=several_right())
    if struck := " ".join(each.struck for each in (*shown, explanation) if each.struck):
        readings = {"omit": _("Leave the struck text out"), "skip": _("Skip these questions")}
        found = _("“%(text)s” is struck through.") % {"text": shortened(struck)}
        asked = _("What should become of text that is struck through?")
        if context.doubts.ask("struck", asked, readings, remark(place, found)) == "skip":
            return Record(place, unusable=found)
    texts = tuple(each.text for each in shown[1:])
    text = QuestionText(question.text, texts, explanation.text or None, right=right[0] if right else None)
    return multilang.split(Record(place, {context.language: text}, partly), context)


def note_feedback(record: Record) -> None:
    record.remarks.append(remark(record.place, _("Feedback on a single answer is left out.")))


def fit_to_cards(reading: Reading) -> None:
    """Leaves each record either unusable, or with three valid answers of which one is right."""
    for record in reading.records:
        record.unusable = record.unusable or _trim(record, reading.context)
    if all(record.unusable for record in reading.records):
        lines = reading.mistakes + reading.ledger.skipped
        lines += [remark(record.place, record.unusable) for record in reading.records]
        raise Mistakes(_("No question in this file can be used."), *lines)


def _trim(record: Record, context: Context) -> str:
    """Keeps the right answer and the first two wrong ones. Returns why that makes no question, or ""."""
    texts, right = record.texts.values(), record.right
    filled = sorted({position for text in texts for position, answer in enumerate(text.answers) if answer})
    if len(filled) < len(LETTERS):
        return _("There are fewer than three answers.")
    if len(filled) > MAX_ANSWERS:
        return other_type()
    if right < 0:
        return _("No answer is marked as right.")
    if right not in filled:
        return _("The answer that is marked as right is empty.")
    if any(refer_to_one_another(text.answers) for text in texts):
        return _("The answers refer to one another, so they cannot be reordered.")
    # Those with partial credit are the last choice.
    wrong = sorted((each for each in filled if each != right), key=lambda each: each in record.partly_right)
    kept = sorted([right, *wrong[:2]])
    for language, text in record.texts.items():
        text = record.texts[language] = text.with_answers_at(kept)
        if faults := list(wording_faults(text.wording)):
            return " ".join(faults)
    record.category = record.category and record.category[:MAX_CATEGORY].strip()
    record.trimmed = len(filled) > len(kept)
    return _mind_references(record, context, has_lost_letters=filled != [0, 1, 2])


def _mind_references(record: Record, context: Context, *, has_lost_letters: bool) -> str:
    """Keeps the answers' order if a text may refer to it, and asks where that is not enough."""
    texts, place = record.texts.values(), record.place
    names_others = any(names_letters(text.answers) for text in texts)
    if names_others and (has_lost_letters or record.by_role):
        return _("An answer names others by their letters, which a card does not keep.")
    if note := reference_note(record):
        record.remarks.append(remark(place, note))
        question = _("A card keeps three answers. Do these questions still make sense then?")
        if has_lost_letters and context.doubts.skips("references", question, note, place=place):
            return note
    citing = [text.explanation for text in texts if text.explanation and cites_a_letter(text.explanation)]
    if citing and (has_lost_letters or record.by_role):
        question = _(
            "Some explanations cite an answer’s letter, which may no longer fit. What should become of them?"
        )
        readings = {"keep": _("Keep the explanations"), "drop": _("Leave the explanations out")}
        where = remark(place, shortened(citing[0]))
        if context.doubts.ask("cited-letters", question, readings, where) == "drop":
            record.texts = {code: replace(text, explanation=None) for code, text in record.texts.items()}
            citing = []
    are_letters = any(text.answers == LETTERS for text in texts)  # these stand for what the question lists
    record.keeps_order |= bool(note or names_others or citing or are_letters)
    return ""
