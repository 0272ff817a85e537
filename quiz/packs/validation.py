"""What a question must be like. The admin, imports and the shipped packs all ask here."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ..cards import DECK, Card
from .content import (
    LETTERS,
    MAX_ANSWER,
    MAX_DESCRIPTION,
    MAX_EXPLANATION,
    MAX_QUESTION,
    PackContent,
    QuestionContent,
    Wording,
)
from .texts import Text

CUT_MARK = "…"


@dataclass(frozen=True)
class Fault:
    """A problem that blocks. One that only warns is a `review.Concern`."""

    card: Card
    message: str
    language: str = ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.card.code, self.language]))
        return f"{self.card.name} ({place}): {self.message}"


def wording_faults(wording: Wording) -> Iterator[str]:
    answers = [" ".join(answer.split()) for answer in wording.answers]  # "mW" is not "MW"
    if not wording.question.strip():
        yield _("The question is empty.")
    if len(answers) != len(LETTERS) or not all(answers):
        yield _("All three answers must be filled in.")
    elif len(set(answers)) < len(answers):
        yield _("The three answers must be different.")
    if len(wording.question) > MAX_QUESTION:
        yield _("The question is longer than %(limit)d characters.") % {"limit": MAX_QUESTION}
    if any(len(answer) > MAX_ANSWER for answer in wording.answers):
        yield _("An answer is longer than %(limit)d characters.") % {"limit": MAX_ANSWER}
    if len(wording.explanation) > MAX_EXPLANATION:
        yield _("The explanation is longer than %(limit)d characters.") % {"limit": MAX_EXPLANATION}
    yield from description_faults(wording.description)


def description_faults(words: str) -> Iterator[str]:
    if len(words) > MAX_DESCRIPTION:
        yield _("The description is longer than %(limit)d characters.") % {"limit": MAX_DESCRIPTION}


def cut(text: str, limit: int) -> str:
    """A machine's translation may outgrow its field. It then fills it, up to a mark at its end."""
    return text if len(text) <= limit else text[: limit - 1] + CUT_MARK


def cut_faults(text: str, limit: int) -> Iterator[str]:
    if len(text) == limit and text.endswith(CUT_MARK):
        yield _("The text that ends in “%(end)s” was cut off. Put it more briefly.") % {"end": text[-25:]}


def faults_for_players(wording: Wording) -> Iterator[str]:
    """What keeps a text from them. One that was cut off may still be imported, to be mended."""
    yield from wording_faults(wording)
    yield from cut_faults(wording.question, MAX_QUESTION)
    for answer in wording.answers:
        yield from cut_faults(answer, MAX_ANSWER)
    yield from cut_faults(wording.explanation, MAX_EXPLANATION)
    yield from cut_faults(wording.description, MAX_DESCRIPTION)


def pack_faults(pack: PackContent) -> list[Fault]:
    """Everything that keeps the pack from being published."""
    faults: list[Fault] = []
    for card in DECK:
        faults += card_faults(card, pack.entries.get(card.code), pack.source_language)
    return faults


def card_faults(card: Card, entry: QuestionContent | None, source_language: str) -> Iterator[Fault]:
    if entry is None:
        yield Fault(card, _("This card has no question."))
        return
    if source_language not in entry.translations:
        yield Fault(card, _("The text in the pack’s source language is missing."), source_language)
    elif entry.picture and not entry.translations[source_language].description:
        yield Fault(card, _("The picture needs a description that is up to date."), source_language)
    for language, wording in entry.translations.items():
        for message in faults_for_players(wording):
            yield Fault(card, message, language)


def contradiction(text: Text) -> str:
    """Why a translation that contradicts its source is refused."""
    message = _("“%(answer)s” is a wrong answer in the source language, so it cannot be the right one here.")
    return message % {"answer": text.asked.right}
