"""Recognises the site's machine drafts in a file that has lost its marks, as with its `state` column."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ...packs.content import Origin, Wording
from ...text import fold
from ..decoding import tidy
from ..records import QuestionText, Record


def letters_of(parts: Sequence[str]) -> str:
    """Letters and digits only, as a spreadsheet may change the signs without anybody having read them."""
    return " ".join(re.sub(r"\W", "", fold(tidy(part))) for part in parts)


def given_parts(text: QuestionText) -> Sequence[str]:
    """The question and its answers, and the explanation unless its column was deleted."""
    return text.parts[:-1] if text.explanation is None else text.parts


def with_known_machine_drafts(records: list[Record], drafts: Collection[Wording]) -> list[Record]:
    """The records, in which a text that reads like one of these drafts is still one."""
    if not drafts:
        return records
    known = {letters_of(parts) for draft in drafts for parts in (draft.parts, draft.parts[:-1])}
    return [
        replace(record, texts={code: _marked(text, known) for code, text in record.texts.items()})
        for record in records
    ]


def _marked(text: QuestionText, known: set[str]) -> QuestionText:
    if text.origin or text.is_confirmed or letters_of(given_parts(text)) not in known:
        return text
    return replace(text, origin=Origin.MACHINE_DRAFT.value)
