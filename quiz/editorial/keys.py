"""What a change of text does to a question's key and to its translations. The desk and imports both ask here.

A key, the letter of the right answer, belongs to the answers that it was chosen for. A translation belongs to
the source text that it was made from, or was confirmed against.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..packs.content import LETTERS, NO_WORDING, Origin, QuestionContent, Wording
from ..text import fold


def follow(key: str, before: Sequence[str], after: Sequence[str]) -> str:
    """The key for the answers `after`, given the one that was chosen for the answers `before`.

    It follows the right answer's text. Where that is gone, the result is "", and a person must choose.

    >>> follow("A", ["Bern", "Basel", "Chur"], ["Chur", "Bern", "Sion"])
    'B'
    """
    if key not in LETTERS or tuple(before) == tuple(after):
        return key
    right = before[LETTERS.index(key)]
    for spelling in (str, fold):
        found = [
            letter
            for letter, answer in zip(LETTERS, after, strict=True)
            if spelling(answer) == spelling(right)
        ]
        if right and len(found) == 1:
            return found[0]
    return ""


def contradicts(key: str, known: Sequence[str], answers: Sequence[str]) -> bool:
    """Whether the text that `key` marks among the `known` answers has another letter among `answers`."""
    return follow(key, known, answers) not in ("", key)


def moves_right_answer(before: QuestionContent, after: QuestionContent, language: str, source: str) -> bool:
    """Whether the words that translated the right answer now stand under another letter."""
    text = before.translations.get(language)
    if text is None or language not in after.translations or after.answers_are_out_of_date(language, source):
        return False
    originals = text.made_from.answers if text.made_from else before.answers_in(source)
    earlier_letter = follow(after.correct, after.answers_in(source), originals)
    if not earlier_letter and not follow(after.correct, originals, after.answers_in(source)):
        earlier_letter = after.correct  # it was reworded in its place
    return follow(earlier_letter, text.answers, after.answers_in(language)) not in ("", after.correct)


def translated(text: Wording, before: Wording | None, source: Wording | None) -> Wording:
    """The translation `text`, written in place of `before` by somebody who was looking at `source`.

    Pass the source text that the person saw, which need not be the one that the draft holds by now.
    A question or an answer that they left as it was stays as current, or as out of date, as it was.
    """
    return text.replacing(before, source)


def confirmed(text: Wording, source: Wording | None) -> Wording:
    """The translation `text`, after somebody has read all of it beside `source` and found it still right."""
    origin = Origin.MACHINE_CONFIRMED.value if text.is_machine_draft else text.origin
    return replace(text, origin=origin, made_from=source)


def keeps_old_explanation(before: Wording, after: Wording) -> bool:
    """Whether an explanation now stands under another question, or other answers, than it was written for."""
    if not after.explanation or after.explanation != before.explanation:
        return False
    return after.question != before.question or sorted(after.answers) != sorted(before.answers)


def holding_back_old_questions(
    before: QuestionContent, after: QuestionContent, source_language: str
) -> QuestionContent:
    """The question `after`, with no translation counting as current that its new key would make wrong.

    When "the highest" becomes "the lowest", the answers stay and the key moves. A translation of the old
    question then has its new right answer marked as not translated, until somebody confirms it.
    Nor does one that was held back return with its answers mended and its question still the old one.
    """
    _letter, right_before = before.right_answer(source_language)
    _letter, right = after.right_answer(source_language)
    unsafe = {}
    for code, original in old_questions(after, source_language).items():
        if right != right_before or _was_held_back(before, code, source_language, original.question):
            unsafe[code] = original
    return _holding_back(after, unsafe)


def _was_held_back(before: QuestionContent, language: str, source_language: str, question: str) -> bool:
    """Whether it was, as a translation of that question."""
    original = before.translations.get(language, NO_WORDING).made_from
    is_of_it = original is not None and original.question == question
    return is_of_it and before.answers_are_out_of_date(language, source_language)


def holding_back_since(
    versions: Sequence[QuestionContent], question: QuestionContent, source_language: str
) -> QuestionContent:
    """As `holding_back_old_questions`, where one of the earlier `versions` had another right answer."""
    _letter, right = question.right_answer(source_language)
    answered_otherwise = set()
    for version in versions:
        _letter, right_then = version.right_answer(source_language)
        if right_then and fold(right_then) != fold(right):
            answered_otherwise.add(version.translations[source_language].question)
    originals = old_questions(question, source_language)
    unsafe = {code: each for code, each in originals.items() if each.question in answered_otherwise}
    return _holding_back(question, unsafe)


def old_questions(question: QuestionContent, source_language: str) -> dict[str, Wording]:
    """By language, the source texts that were translated and have since changed in their question alone."""
    source = question.translations.get(source_language)
    if source is None or not question.correct:
        return {}
    originals = {}
    for code, text in question.translations.items():
        original = text.made_from
        if original and original.question != source.question and original.answers == source.answers:
            originals[code] = original
    return originals


def _holding_back(question: QuestionContent, originals: dict[str, Wording]) -> QuestionContent:
    translations = dict(question.translations)
    for code, original in originals.items():
        answers = list(original.answers)
        answers[LETTERS.index(question.correct)] = ""
        translations[code] = replace(translations[code], made_from=replace(original, answers=tuple(answers)))
    return replace(question, translations=translations)
