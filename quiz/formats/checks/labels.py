"""Labels that were typed into the answers themselves, as in "A) Genf". They go, as a card has its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from ...packs.content import Wording
from ..records import Context, QuestionText, Record
from ..remarks import remark

# "3.5", "1-2" and "1:0" are no labels, so a sign other than a bracket needs a space after a digit.
_LABELLED = re.compile(
    r"[(\[]?([A-Za-z]|\d)(\.?\s?[)\]]|\s?[.:–-]\s|(?<!\d)[.:](?=\w\w))\s*(\S.*)", re.DOTALL
)
_INITIAL = re.compile(r"[A-Z]\.\s?[^\W\d]")  # "A. Einstein", "A. von Haller", "A. thaliana"
_LETTER_WITH_DOT = re.compile(r"[A-Z]\.(?!\))")
_NUMBER_WITH_DOT = re.compile(r"\d\.(?!\))")
_MONTH = re.compile(
    r"(?:januar|january|janvier|februar|february|m[äa]rz|april|mai|juni|juli|august|september|oktober|november"
    r"|dezember|jan|feb|apr|aug|sept?|okt|nov|dez)\b",
    re.IGNORECASE,
)


def unlabelled(answers: Sequence[str]) -> tuple[str, ...]:
    """The answers without their labels, if all have one and these run in order. Else as they are."""
    labels, texts = [], []
    is_bracketed = True
    for answer in filter(None, answers):
        found = _LABELLED.fullmatch(answer)
        if not found:
            return tuple(answers)
        labels.append(found[1].lower())
        texts.append(found[3])
        is_bracketed &= found[2].endswith((")", "]"))
    # Plain labels may come in any order, as where the right answer has its own column.
    are_plain = is_bracketed or ("".join(labels).isalpha() and not _all_begin_with(_INITIAL, answers))
    order = "".join(sorted(labels) if are_plain else labels)
    runs_in_order = len(order) >= 3 and order in ("abcdefghij"[: len(order)], "123456789"[: len(order)])
    if not runs_in_order or (not is_bracketed and _are_ordinals(order, texts)):
        return tuple(answers)
    remaining = iter(texts)
    return tuple(answer and next(remaining) for answer in answers)


def label_positions(answers: Sequence[str]) -> dict[str, int]:
    """Where each typed label stands among the answers. Empty if they have none."""
    if unlabelled(answers) == tuple(answers):
        return {}
    positions = {}
    for position, answer in enumerate(answers):
        if found := _LABELLED.fullmatch(answer):
            positions[found[1].lower()] = position
    return positions


def _are_ordinals(labels: str, texts: list[str]) -> bool:
    """Whether the labels mean something: "1. Liga, 2. Liga, 3. Liga", "1. August", or "1 - 2, 2 - 3"."""
    if len(set(texts)) < len(texts):
        return True
    return labels.isdecimal() and any(_MONTH.match(text) or text[0].isdecimal() for text in texts)


def without_labels(records: list[Record], context: Context) -> list[Record]:
    """The records with their answers' labels taken off, and a remark on each that had some.

    "A. Einstein" and "1. FC Thun" are texts of their own, unless the rest of the file shows otherwise.
    """
    stripped = [_stripped(record, context) for record in records]
    labelled = [before for before, after in zip(records, stripped, strict=True) if after is not before]
    mostly_has_labels = 2 * len(labelled) >= sum(not record.unusable for record in records)
    letters_are_labels = mostly_has_labels and any(map(_has_dotted_letters_but_no_initials, labelled))
    result = []
    for before, after in zip(records, stripped, strict=True):
        if after is before:
            result.append(before)
        elif _is_written_with(_INITIAL, before) and not letters_are_labels:
            result.append(_with_initials_kept(before))
        elif _is_written_with(_NUMBER_WITH_DOT, before) and not mostly_has_labels:
            result.append(before)
        else:
            result.append(after)
    return result


def _has_dotted_letters_but_no_initials(record: Record) -> bool:
    """As in "A. 1291, B. 1848, C. 1971"."""
    return _is_written_with(_LETTER_WITH_DOT, record) and not _is_written_with(_INITIAL, record)


def _is_written_with(opening: re.Pattern[str], record: Record) -> bool:
    return any(_all_begin_with(opening, text.answers) for text in record.texts.values())


def _all_begin_with(opening: re.Pattern[str], answers: Sequence[str]) -> bool:
    return all(opening.match(answer) for answer in answers if answer)


def _with_initials_kept(record: Record) -> Record:
    """In their order, so that they still fit if they are labels after all."""
    note = remark(record.place, _("“A.”, “B.” and “C.” before the answers may be initials, so they stay."))
    return replace(record, keeps_order=True).with_remarks(note)


def _stripped(record: Record, context: Context) -> Record:
    texts = {code: _stripped_text(text, context) for code, text in record.texts.items()}
    if all(texts[code] is text for code, text in record.texts.items()):
        return record
    note = remark(record.place, _("The labels before the answers, such as “A)”, are left out."))
    return replace(record, texts=texts).with_remarks(note)


def _stripped_text(text: QuestionText, context: Context) -> QuestionText:
    answers = unlabelled(text.answers)
    if answers == text.answers:
        return text
    is_from_the_draft = Wording(text.question, text.answers, text.explanation or "") in context.drafted
    return text if is_from_the_draft else replace(text, answers=answers)
