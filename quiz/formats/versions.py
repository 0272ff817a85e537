"""What an export says of each text beside its words: which question it was, and whether it was held back.

A version such as `classic/q1a2b3c4d5e6.0f1e2d3c4b5a.p` is the pack, the identity, two digests and "has a
picture". A mark such as `#mt9a8b7c` (machine draft) or `#od9a8b7c` (out of date) ends in a digest of the
text's words, so it lapses when somebody changes them.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from ..packs.draft import DraftQuestion
from ..packs.texts import NO_TEXT, Text
from ..text import fold
from .decoding import tidy

MACHINE_DRAFT = "#mt"
OUT_OF_DATE = "#od"
_VERSION = re.compile(r"(?:([-\w]{1,50})/)?(\w{1,12})\.([0-9a-f]{6})([0-9a-f]{6})(\.p)?\b", re.ASCII)


@dataclass(frozen=True)
class Version:
    """A question as it stood when it was exported."""

    identity: str
    source_digest: str  # of its source's question and answers, which another site can compare too
    digest: str  # of all that was known of it
    pack: str = ""  # only a translator's sheet is bound to its pack
    has_picture: bool = False

    @classmethod
    def of(cls, entry: DraftQuestion, pack: str = "") -> "Version":
        digests = source_digest(entry.source or NO_TEXT), _digest(entry.to_json())
        return cls(entry.identity, *digests, pack, bool(entry.picture))

    @classmethod
    def read(cls, cell: str) -> "Version | None":
        found = _VERSION.match(cell)
        return cls(found[2], found[3], found[4], found[1] or "", bool(found[5])) if found else None

    def __str__(self) -> str:
        pack = f"{self.pack}/" if self.pack else ""
        picture = ".p" if self.has_picture else ""
        return f"{pack}{self.identity}.{self.source_digest}{self.digest}{picture}"


def source_digest(source: Text) -> str:
    """A spreadsheet may retype an apostrophe. Any other sign can change which answer is right."""
    question, right, *wrong = (tidy(part).replace("’", "'") for part in source.parts[:-1])
    return _digest([question, right, sorted(wrong)])


def _digest(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:6]


def letters_of(question: str, answers: Sequence[str], explanation: str | None = None) -> str:
    """What is left of a text whatever a spreadsheet does to its signs, and in any order of its answers."""
    rest = [] if explanation is None else [_letters(explanation)]
    return " ".join([_letters(question), *sorted(map(_letters, answers)), *rest])


def marks(entry: DraftQuestion, language: str) -> str:
    """Codes that show, for as long as its words are untouched, that a text was held back."""
    text, found = entry.texts[language], []
    words = letters_of(text.asked.question, text.asked.answers)
    if text.is_machine_draft:
        whole = letters_of(text.asked.question, text.asked.answers, text.explanation)
        found += [_mark(MACHINE_DRAFT, whole), _mark(MACHINE_DRAFT, words)]  # if explanations are deleted
    if entry.is_out_of_date(language):
        found.append(_mark(OUT_OF_DATE, words))
    return " ".join(found)


def has_mark(cell: str, kind: str, question: str, answers: Sequence[str], explanation: str | None) -> bool:
    if kind not in cell:
        return False
    # Version 2.0 took the answers in their order.
    parts = [question, *answers] if explanation is None else [question, *answers, explanation]
    spellings = letters_of(question, answers, explanation), " ".join(map(_letters, parts))
    return any(_mark(kind, letters) in cell for letters in spellings)


def was_reworded(cell: str, question: str, answers: Sequence[str]) -> bool:
    """Whether a text that was exported as out of date has other words by now.

    The source that the file gives beside it is then only that of its earlier words.
    """
    return OUT_OF_DATE in cell and not has_mark(cell, OUT_OF_DATE, question, answers, None)


def _mark(kind: str, letters: str) -> str:
    return kind + sha256(letters.encode()).hexdigest()[:6]


def _letters(text: str) -> str:
    return re.sub(r"\W", "", fold(tidy(text)))
