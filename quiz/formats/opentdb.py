"""Open Trivia DB's JSON, in any of its encodings, with or without the envelope around its results."""

import re
from base64 import b64decode
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_plus

from django.utils.translation import gettext as _

from . import banks
from .decoding import json_value
from .markup import unescape
from .names import category_from_name
from .records import UNTOLD, Context, QuestionText, Reading, Record

SIGNS = re.compile(r'"(?:incorrect_answers|response_code)"\s*+:')


def read(text: str, context: Context) -> Reading:
    results = []
    for part in _listed(json_value(text)):
        is_envelope = isinstance(part, dict) and ("results" in part or "response_code" in part)
        results += _listed(part.get("results", [])) if is_envelope else [part]
    language = context.language or ("en" if "en" in context.languages else UNTOLD)
    reading = banks.collected((_record(*each, language) for each in enumerate(results, 1)), context)
    decoder = _decoder([record.first_text.question for record in reading.records if record.texts])
    for record in reading.records:
        record.change_each_part(decoder)
        record.category = record.category and category_from_name(record.category)
    return reading


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _record(number: int, result: Any, language: str) -> Record:
    place = banks.at_question(number)
    match result:
        case {"question": str(question), "correct_answer": str(right), "incorrect_answers": [*wrong]}:
            if all(isinstance(each, str) for each in wrong):
                category = result["category"] if isinstance(result.get("category"), str) else None
                text = QuestionText(question, (right, *wrong), right=0, by_role=True)
                return Record(place, {language: text}, category=category)
    reason = _("This entry needs “question”, “correct_answer” and “incorrect_answers”, all as text.")
    return Record(place, unusable=reason)


def _decoder(questions: list[str]) -> Callable[[str], str]:
    """Undoes the encoding that most questions are in. The file names none, and a short answer fits any."""
    half = len(questions) / 2
    if sum(_from_base64(each) != each for each in questions) > half:
        return _from_base64
    if sum(" " not in each and ("%" in each or "+" in each) for each in questions) > half:
        return unquote_plus  # RFC 3986 leaves no plus sign bare, so this reads both kinds
    return unescape


def _from_base64(text: str) -> str:
    try:
        return b64decode(text, validate=True).decode()
    except ValueError:
        return text
