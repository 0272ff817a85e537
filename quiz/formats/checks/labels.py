"""Labels that were typed into the texts themselves, as in "1. Wo?" and "A) Genf". A card has its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from ..records import Context, Record
from ..remarks import remark, shortened

# "3.5", "1-2" and "1:0" are no labels, so a sign other than a bracket needs a space after a digit.
_LABELLED = re.compile(
    r"[(\[]?([A-Za-z]|\d)(\.?\s?[)\]]|\s?[.:–-]\s|(?<!\d)[.:](?=\w\w))\s*(\S.*)", re.DOTALL
)
NUMBERED = re.compile(
    r"(?P<word>(?i:frage|aufgabe|question|domanda|quesito|nr|no|n°|[fqdn#])\.?\s?)?[(\[]?"
    r"(?:\d\d?\.(?=\d++\s))?(?P<number>\d{1,5})"  # "2.1" is the first of a section
    r"(?:(?P<sign>[.:)\]]{1,2}\s+|\t|(?:\s?[.:)\]]{1,2}|\s[–-]\s)\s*(?=[^\d\s]))|\s+(?=[A-ZÀ-Ý]))"
    r"(?i:(?:frage|question|domanda)\s?:\s*)?(?=\S)"
)
_FIRST_YEAR = 1000
_OPENINGS = {"1": r"\d\s?[.:–-]", "A": r"[A-Z]\."}  # of the two styles that could belong to the text
_INITIAL = re.compile(r"[A-Z]\.\s?[^\W\d]")  # "A. Einstein", "A. von Haller", "A. thaliana"
_MONTH = re.compile(
    r"(?:januar|january|janvier|februar|february|m[äa]rz|april|mai|juni|juli|august|september|oktober|november"
    r"|dezember|jan|feb|apr|aug|sept?|okt|nov|dez)\b",
    re.IGNORECASE,
)


def strip_numbers(records: list[Record], context: Context) -> None:
    """Takes their numbers off the questions, if these run through the file."""
    records = [record for record in records if not record.unusable and not record.version]
    for language in {code for record in records for code in record.texts}:
        asking = [record for record in records if language in record.texts]
        openings = [NUMBERED.match(record.texts[language].question) for record in asking]
        going = _list_numbers([found for found in openings if found], len(asking), context)
        for record, found in zip(asking, openings, strict=True):
            if found and int(found["number"]) in going and context.is_new(text := record.texts[language]):
                record.texts[language] = replace(text, question=text.question[found.end() :])


def _list_numbers(openings: list[re.Match[str]], questions: int, context: Context) -> set[int]:
    """The numbers that only count the questions. It asks about those that may be years or amounts."""
    numbers = [int(found["number"]) for found in openings]
    present = set(numbers)
    running = {each for each in present if {each - 1, each + 1} & present}
    mostly_run = 2 * sum(each in running for each in numbers) > questions
    all_have_one = len(numbers) == questions > 1
    if not mostly_run and not (all_have_one and numbers == sorted(present)):
        return set()
    marked = [found for found in openings if found["sign"] or found["number"].startswith("0")]
    is_plain_list = mostly_run and 2 * len(marked) > len(openings) and min(numbers) < _FIRST_YEAR
    if not is_plain_list and not all(found["word"] for found in openings):
        question = _("The questions begin with numbers. What are they?")
        readings = {"drop": _("Labels: leave them out"), "keep": _("Part of the quiz: keep it as typed")}
        if context.doubts.ask("numbers", question, readings, shortened(openings[0].string)) == "keep":
            return set()
    return present if all_have_one else running


def _labels(answers: Sequence[str]) -> list[re.Match[str]]:
    """Each filled answer's label, sign and text, if all have a label and these are A, B, C or 1, 2, 3."""
    found = []
    for answer in filter(None, answers):
        if not (labelled := _LABELLED.fullmatch(answer)):
            return []
        found.append(labelled)
    labels = [each[1].lower() for each in found]
    # Plain labels may come in any order, as where the right answer has its own column.
    order = "".join(labels if _style(found) else sorted(labels))
    runs = len(order) >= 3 and order in ("abcdefghij"[: len(order)], "123456789"[: len(order)])
    return found if runs else []


def _style(labels: list[re.Match[str]]) -> str:
    """For labels that could belong to the text, "1" or "A". Those in brackets never do."""
    if all(each[2].endswith((")", "]")) for each in labels):
        return ""
    if labels[0][1].isdecimal():
        return "1"
    return "A" if all(_INITIAL.match(each.string) for each in labels) else ""


def unlabelled(answers: Sequence[str]) -> tuple[str, ...]:
    """The answers without their labels, if they have some."""
    texts = [each[3] for each in _labels(answers)]
    if len(set(texts)) < max(len(texts), 1):  # "1. Liga, 2. Liga, 3. Liga"
        return tuple(answers)
    return tuple(answer and texts.pop(0) for answer in answers)


def label_positions(answers: Sequence[str]) -> dict[str, int]:
    """Where each typed label stands among the answers. Empty if they have none."""
    return {each[1].lower(): answers.index(each.string) for each in _labels(answers)}


def strip_labels(records: list[Record], context: Context) -> None:
    """Takes labels off the answers. "A. Einstein" and "1. FC Thun" stay, unless all have such labels."""
    texts = [(each, *item) for each in records if not each.unusable for item in each.texts.items()]
    found = [_labels(text.answers) for _record, _code, text in texts if sum(map(bool, text.answers)) >= 3]
    if not any(found):
        return
    going = {""} | {style for style in _OPENINGS if _runs_through(style, found, context)}
    for record, language, text in texts:
        labels = _labels(text.answers)
        if not labels or not context.is_new(text):
            continue
        if _style(labels) in going and unlabelled(text.answers) != text.answers:
            record.texts[language] = replace(text, answers=unlabelled(text.answers))
            note = _("The labels before the answers, such as “A)”, are left out.")
        elif _style(labels) == "A":
            record.keeps_order = True  # then they still fit if they are labels after all
            note = _("“A.”, “B.” and “C.” before the answers may be initials, so they stay.")
        else:
            continue
        if (line := remark(record.place, note)) not in record.remarks:
            record.remarks.append(line)


def _runs_through(style: str, found: list[list[re.Match[str]]], context: Context) -> bool:
    """Whether all questions have labels of this style. Where most have, it asks."""
    alike = [labels for labels in found if labels and re.match(_OPENINGS[style], labels[0].string)]
    different = list(dict.fromkeys(", ".join(each.string for each in labels) for labels in alike))
    if 2 * len(alike) <= len(found):
        return False
    if len(different) == 1 and (_style(alike[0]) == "A" or _counts_something(alike[0])):
        return False
    if len(alike) == len(found) and not all(map(_counts_something, alike)):
        return True
    question = _("Many answers begin like these. What are the letters or numbers?")
    readings = {"drop": _("Labels: leave them out"), "keep": _("Part of the answers: keep them")}
    return context.doubts.ask("labels", question, readings, shortened(different[0])) == "drop"


def _counts_something(labels: list[re.Match[str]]) -> bool:
    """As in "1. August", "1 - 2" and "1. Liga, 2. Liga"."""
    texts = [each[3] for each in labels]
    is_date_or_score = any(_MONTH.match(text) or text[0].isdecimal() for text in texts)
    return _style(labels) == "1" and (is_date_or_score or len(set(texts)) < len(texts))
