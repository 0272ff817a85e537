"""What differs between two versions of a pack, text by text."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ..cards import DECK, Card
from .content import NO_WORDING, PackContent, QuestionContent, Wording, category_name
from .draft import Draft
from .texts import NO_DESCRIPTION, Text


@dataclass(frozen=True)
class Difference:
    card: Card | None  # None for the pack's settings
    language: str  # empty for what all languages share
    label: str
    old: str
    new: str
    is_key: bool = field(default=False, compare=False)
    is_picture: bool = field(default=False, compare=False)  # `old` and `new` are then digests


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


def between_drafts(old: Draft, new: Draft) -> list[Difference]:
    """As `between`, without the translations that have only followed the source to other letters."""
    found = []
    for difference in between(old.lettered(), new.lettered()):
        code, language = difference.card.code if difference.card else "", difference.language
        before, after = old.entries.get(code), new.entries.get(code)
        is_translation = language not in ("", new.source_language)
        if before and after and is_translation and before.texts.get(language) == after.texts.get(language):
            continue
        found.append(difference)
    return found


def _card_pairs(card: Card, old: QuestionContent, new: QuestionContent) -> Iterator[Difference]:
    yield Difference(card, "", _("category"), category_name(old.category), category_name(new.category))
    yield Difference(card, "", _("right answer"), old.correct, new.correct, is_key=True)
    yield Difference(card, "", _("picture"), old.picture, new.picture, is_picture=True)
    for code in old.translations | new.translations:
        yield from _wording_pairs(
            card, code, old.translations.get(code, NO_WORDING), new.translations.get(code, NO_WORDING)
        )


def _wording_pairs(card: Card, language: str, old: Wording, new: Wording) -> Iterator[Difference]:
    labels = (_("question"), _("answer A"), _("answer B"), _("answer C"), _("explanation"))
    for label, before, after in zip(labels, old.parts, new.parts, strict=True):
        yield Difference(card, language, label, before, after)
    yield Difference(card, language, _("description of the picture"), old.description, new.description)


def part_labels() -> tuple[str, ...]:
    """The names of all parts of a `Text`."""
    answers = _("right answer"), _("wrong answer"), _("wrong answer")
    return _("question"), *answers, _("explanation"), _("description of the picture")


def changes_in_source(text: Text, source: Text) -> list[tuple[str, str, str]]:
    """The label, the old words and the new ones of each part that has changed since `text` was made."""
    if not text.description.words:  # that is missing, and not out of date
        source = replace(source, description=NO_DESCRIPTION)
    changes = []
    for label, before, after in zip(part_labels(), text.original.all_parts, source.all_parts, strict=True):
        if before != after:
            changes.append((label, before, after))
    return changes
