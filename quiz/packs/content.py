"""A pack as players get it, in plain values: its answers have letters. A release stores this."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

FORMAT = 1
LETTERS = ("A", "B", "C")
MAX_QUESTION = 1000
MAX_ANSWER = 200
MAX_EXPLANATION = 1000
MAX_DESCRIPTION = 300
MAX_CATEGORY = 60
MAX_TITLE = 100

CATEGORIES = {
    "specialities": _("Specialities"),
    "traditions": _("Traditions"),
    "crafts": _("Crafts"),
    "geography": _("Geography"),
    "history": pgettext_lazy("category", "History"),
    "nature": _("Nature"),
    "languages": _("Languages"),
    "inventions": _("Inventions"),
    "sport": _("Sport"),
    "politics": _("Politics"),
    "culture": _("Culture"),
    "everyday": _("Everyday life"),
}


def category_name(category: str) -> str:
    """One of ours in the active language, any other as it was typed."""
    return str(CATEGORIES.get(category, category))


class Origin(TextChoices):
    MODEL_CHECKED = "model-written, model-checked", _("model-written and model-checked")
    MODEL = "model-written", _("model-written")
    EDITOR = "editor", _("written or revised by this site’s editors")
    IMPORT = "import", _("imported by this site’s editors")
    MACHINE_DRAFT = "machine-translated", _("machine-translated, not confirmed yet")
    MACHINE_CONFIRMED = (
        "machine-translated, confirmed",
        _("machine-translated, confirmed by this site’s editors"),
    )


@dataclass(frozen=True)
class Wording:
    """A question in one language. Two wordings are equal when players would read the same."""

    question: str
    answers: tuple[str, ...]
    explanation: str = ""
    origin: str = field(default=Origin.IMPORT.value, compare=False)
    description: str = ""  # of the question's picture

    @property
    def parts(self) -> tuple[str, ...]:
        return self.question, *self.answers, self.explanation

    def to_json(self) -> dict[str, Any]:
        data = {
            "question": self.question,
            "answers": list(self.answers),
            "explanation": self.explanation,
            "origin": str(self.origin),
        }
        if self.description:
            data["description"] = self.description
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Wording":
        origin, description = data.get("origin", Origin.IMPORT.value), data.get("description", "")
        return cls(data["question"], tuple(data["answers"]), data["explanation"], origin, description)


NO_WORDING = Wording("", ("",) * len(LETTERS))


@dataclass(frozen=True)
class QuestionContent:
    """The question of one card, in all its languages."""

    card: str
    category: str
    correct: str
    translations: dict[str, Wording]
    picture: str = ""  # its digest

    def digest(self, language: str) -> str:
        """Names the question with its picture, and its answers in their order."""
        wording = self.translations[language]
        asked = [wording.question, wording.answers]
        if self.picture:
            asked.append(self.picture)
        return sha256(json.dumps(asked).encode()).hexdigest()[:8]

    def right_answer(self, language: str) -> str:
        """Its text, which is empty where the language is missing."""
        return self.translations.get(language, NO_WORDING).answers[LETTERS.index(self.correct)]

    def to_json(self) -> dict[str, Any]:
        data = {
            "card": self.card,
            "category": self.category,
            "correct": self.correct,
            "translations": {code: wording.to_json() for code, wording in self.translations.items()},
        }
        if self.picture:
            data["picture"] = self.picture
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "QuestionContent":
        translations = {code: Wording.from_json(each) for code, each in data["translations"].items()}
        return cls(data["card"], data["category"], data["correct"], translations, data.get("picture", ""))


@dataclass(frozen=True)
class PackContent:
    slug: str
    title: dict[str, str]
    source_language: str
    entries: dict[str, QuestionContent]

    def fingerprint(self) -> str:
        """Changes with anything in the pack."""
        return sha256(json.dumps(self.to_json(), sort_keys=True).encode()).hexdigest()

    def title_in(self, language: str) -> str:
        return self.title.get(self.title_language(language)) or self.slug

    def title_language(self, language: str) -> str:
        """That of the title which readers of `language` get."""
        if not self.title.get(language) and self.title.get(self.source_language):
            return self.source_language
        return language

    @cached_property
    def question_hashes(self) -> dict[str, str]:
        """Each card's question hash, which stays with the question and answers, on any card or release."""
        return {card: entry.digest(self.source_language) for card, entry in self.entries.items()}

    @property
    def pictures(self) -> set[str]:
        """The digests of its questions' pictures."""
        return {entry.picture for entry in self.entries.values() if entry.picture}

    @property
    def languages(self) -> set[str]:
        codes: set[str] = set()
        for entry in self.entries.values():
            codes.update(entry.translations)
        return codes

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "slug": self.slug,
            "title": self.title,
            "source_language": self.source_language,
            "questions": [entry.to_json() for entry in self.entries.values()],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "PackContent":
        """Reads what `to_json` wrote, and trusts it."""
        entries = {each["card"]: QuestionContent.from_json(each) for each in data["questions"]}
        return cls(data["slug"], data["title"], data["source_language"], entries)
