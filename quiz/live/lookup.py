"""The one door for readers: a card's question, from a release, in a language."""

from dataclasses import dataclass

from django.urls import reverse

from ..cards import Card
from ..models import Release
from ..packs.content import CATEGORIES, LETTERS, QuestionContent, Wording, category_name
from .effects import Effect, Effects


@dataclass(frozen=True)
class Answer:
    letter: str
    text: str


@dataclass(frozen=True)
class Picture:
    """A question's own."""

    url: str
    description: str
    language: str  # of the description


@dataclass(frozen=True)
class Lookup:
    card: Card
    pack: str  # its public name
    slug: str
    release: int
    question_hash: str
    language: str
    fallback: bool
    category: str
    category_language: str  # empty for one of ours, whose name is in the active language
    wording: Wording
    correct: str
    effect: Effect
    picture: Picture | None

    @property
    def answers(self) -> list[Answer]:
        return [Answer(*pair) for pair in zip(LETTERS, self.wording.answers, strict=True)]

    @property
    def right_answer(self) -> Answer:
        return self.answers[LETTERS.index(self.correct)]

    @property
    def category_name(self) -> str:
        return category_name(self.category)


def look_up(release: Release, card: Card, language: str, effects: Effects) -> Lookup:
    """The question is in `language`, or else in the source language. The effect is in the active one."""
    pack = release.content
    entry = pack.entries[card.code]
    shown = language if language in entry.translations else pack.source_language
    return Lookup(
        card=card,
        pack=release.pack.public_name,
        slug=pack.slug,
        release=release.number,
        question_hash=pack.question_hashes[card.code],
        language=shown,
        fallback=shown != language,
        category=entry.category,
        category_language="" if entry.category in CATEGORIES else pack.source_language,
        wording=entry.translations[shown],
        correct=entry.correct,
        effect=effects(card.rank),
        picture=_picture(entry, shown, pack.source_language) if entry.picture else None,
    )


def picture_url(digest: str) -> str:
    return reverse("question-picture", args=[digest])


def _picture(entry: QuestionContent, language: str, source_language: str) -> Picture:
    """A translation without a current description gets the source's, which every release has."""
    if not entry.translations[language].description:
        language = source_language
    return Picture(picture_url(entry.picture), entry.translations[language].description, language)
