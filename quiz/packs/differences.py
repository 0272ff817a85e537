"""What differs between two versions of a pack, text by text."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from ..cards import DECK, Card
from .content import NO_WORDING, PackContent, QuestionContent, Wording, category_name


@dataclass(frozen=True)
class Difference:
    card: Card | None  # None for the pack's settings
    language: str  # empty for what all languages share
    label: str
    old: str
    new: str
    is_key: bool = field(default=False, compare=False)


def between(old: PackContent, new: PackContent) -> list[Difference]:
    """Each text that differs: the settings first, then in card order."""
    pairs = [Difference(None, "", _("source language"), old.source_language, new.source_language)]
    pairs += [
        Difference(None, code, _("title"), old.title.get(code, ""), new.title.get(code, ""))
        for code in old.title | new.title
    ]
    for card in DECK:
        before, after = old.entries.get(card.code), new.entries.get(card.code)
        if before != after:
            nothing = QuestionContent(card.code, "", "", {})
            pairs += _card_pairs(card, before or nothing, after or nothing)
    return [pair for pair in pairs if pair.old != pair.new]


def _card_pairs(card: Card, old: QuestionContent, new: QuestionContent) -> Iterator[Difference]:
    yield Difference(card, "", _("category"), category_name(old.category), category_name(new.category))
    yield Difference(card, "", _("right answer"), old.correct, new.correct, is_key=True)
    for code in old.translations | new.translations:
        for label, before, after in changed_parts(old.translations.get(code), new.translations.get(code)):
            yield Difference(card, code, label, before, after)


def changed_parts(old: Wording | None, new: Wording | None) -> list[tuple[str, str, str]]:
    """The label, the old text and the new one of each part that differs."""
    labels = (_("question"), _("answer A"), _("answer B"), _("answer C"), _("explanation"))
    parts = zip(labels, (old or NO_WORDING).parts, (new or NO_WORDING).parts, strict=True)
    return [(label, before, after) for label, before, after in parts if before != after]
