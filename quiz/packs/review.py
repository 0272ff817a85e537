"""What a publisher should know about a draft. A fault blocks a release, and a concern only warns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..cards import CARDS, Card
from ..text import fold
from .content import LETTERS, PackContent
from .draft import Draft
from .texts import Asked, Text
from .validation import pack_faults

ENOUGH_FOR_A_PATTERN = 12
WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class _Finding:
    message: str
    cards: list[Card] = field(default_factory=list)
    language: str = ""

    def __str__(self) -> str:
        codes = ", ".join(card.code for card in self.cards)
        return f"{self.message} ({codes})" if codes else self.message


class Concern(_Finding):
    """A problem that warns, and blocks nothing."""


class GroupedFault(_Finding):
    """One fault, with all the cards that have it."""


def faults(content: PackContent) -> list[GroupedFault]:
    """What blocks a release, each cause once."""
    cards: dict[tuple[str, str], list[Card]] = defaultdict(list)
    for fault in pack_faults(content):
        cards[fault.message, fault.language].append(fault.card)
    grouped = []
    for (message, language), faulty in cards.items():
        text = f"{language.upper()}: {message}" if language else message
        grouped.append(GroupedFault(text, faulty, language))
    return grouped


def concerns(draft: Draft, languages: Mapping[str, str]) -> list[Concern]:
    """What a publisher is warned of. `languages` holds the name of each of the site's languages, by code."""
    found: list[Concern] = []
    for code, name in languages.items():
        if code != draft.source_language:
            found += _cards_in_source_language(draft, code, name)
            found += _explanations_left_out(draft, code, name)
            found += _descriptions_in_source_language(draft, code, name)
        found += _telling_descriptions(draft, code, name)
    found += _duplicates(draft)
    found += _lopsided_letter(draft)
    for code, name in languages.items():
        found += _longest_answers(draft, code, name)
    return found


def _cards_in_source_language(draft: Draft, language: str, name: str) -> Iterator[Concern]:
    cards = []
    causes: Counter[str] = Counter()
    for card, entry in draft.entries.items():
        if language not in entry.texts:
            causes[_("not translated")] += 1
        elif entry.texts[language].is_machine_draft:
            causes[_("machine draft, to be confirmed")] += 1
        elif entry.needs_pick(language):
            causes[_("right answer to be picked")] += 1
        elif entry.is_held_back(language):
            causes[_("out of date")] += 1
        else:
            continue
        cards.append(CARDS[card])
    if cards:
        message = ngettext(
            "%(language)s: players get %(count)d card in the source language (%(causes)s).",
            "%(language)s: players get %(count)d cards in the source language (%(causes)s).",
            len(cards),
        )
        listed = "; ".join(f"{cause}: {count}" for cause, count in causes.items())
        yield Concern(message % {"language": name, "count": len(cards), "causes": listed}, cards, language)


def _explanations_left_out(draft: Draft, language: str, name: str) -> Iterator[Concern]:
    cards = []
    for card, entry in draft.entries.items():
        is_published = language in entry.texts and not entry.is_held_back(language)
        if is_published and not entry.has_current_explanation(language):
            cards.append(CARDS[card])
    if cards:
        message = _("%(language)s: the explanation is out of date, and is left out.")
        yield Concern(message % {"language": name}, cards, language)


def _descriptions_in_source_language(draft: Draft, language: str, name: str) -> Iterator[Concern]:
    cards = []
    for card, entry in draft.entries.items():
        is_published = entry.picture and language in entry.texts and not entry.is_held_back(language)
        if is_published and not entry.description_for_players(language).words:
            cards.append(CARDS[card])
    if cards:
        message = _("%(language)s: players get the description of the picture in the source language.")
        yield Concern(message % {"language": name}, cards, language)


def _telling_descriptions(draft: Draft, language: str, name: str) -> Iterator[Concern]:
    cards = []
    for card, entry in draft.entries.items():
        if entry.picture and language in entry.texts and _describes_the_answer(entry.texts[language]):
            cards.append(CARDS[card])
    if cards:
        message = _("%(language)s: the description of the picture names the right answer.")
        yield Concern(message % {"language": name}, cards, language)


def _describes_the_answer(text: Text) -> bool:
    """Whether the description holds the words of the right answer, and of no wrong one."""
    described = set(WORD.findall(fold(text.description.words)))
    named = []
    for answer in text.asked.answers:
        words = set(WORD.findall(fold(answer)))
        named.append(bool(words) and words <= described)
    return named == [True, False, False]


def _duplicates(draft: Draft) -> Iterator[Concern]:
    askers: dict[tuple[str, str, str], list[Card]] = defaultdict(list)
    for card, entry in draft.entries.items():
        for language, text in entry.texts.items():
            if question := fold(text.asked.question).strip(" ?!."):
                askers[language, question, entry.picture].append(CARDS[card])
    told: list[list[Card]] = []
    for (language, _question, _picture), cards in askers.items():
        if len(cards) > 1 and cards not in told:
            told.append(cards)
            yield Concern(_("These cards ask the same question."), cards, language)


def _lopsided_letter(draft: Draft) -> Iterator[Concern]:
    """A fair share is a third. Chance seldom gives a letter over a half or under a sixth of a deck."""
    counts = Counter(entry.correct for entry in draft.entries.values())
    total = len(draft.entries)
    is_even = all(total / 6 <= counts[letter] <= total / 2 for letter in LETTERS)
    if total >= ENOUGH_FOR_A_PATTERN and not is_even:
        shares = ", ".join(f"{letter} {counts[letter]}" for letter in LETTERS)
        yield Concern(_("The right letters are unevenly spread: %(shares)s.") % {"shares": shares})


def _longest_answers(draft: Draft, language: str, name: str) -> Iterator[Concern]:
    entries = [entry for entry in draft.entries.values() if language in entry.texts]
    cards = [CARDS[entry.card] for entry in entries if _right_is_longest(entry.texts[language].asked)]
    if len(entries) >= ENOUGH_FOR_A_PATTERN and len(cards) > len(entries) / 2:
        message = _("%(language)s: the right answer is usually the longest, which gives it away.")
        yield Concern(message % {"language": name}, cards, language)


def _right_is_longest(asked: Asked) -> bool:
    return len(asked.right) > max(map(len, asked.wrong))
