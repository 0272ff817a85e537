"""A draft as a grid of cards by language."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ...cards import DECK, Card
from ...editorial import drafts, roles, waiting_corrections
from ...editorial.publishing import latest_release
from ...feedback.reports import open_reports
from ...models import Language, Pack
from ...packs import differences
from ...packs.content import category_name
from ...packs.draft import Draft
from ...packs.progress import State, state_of, unfinished_texts

ALL = "every"  # as a choice of language; a language's code is shorter


@dataclass(frozen=True)
class Mark:
    name: str
    sign: str
    label: Any


CHANGED = Mark("changed", "✎", _("changed since the release"))
REPORTED = Mark("reported", "⚑", _("reported"))
SIGNS = {State.DONE: "✓", State.MISSING: "✕", State.OUT_OF_DATE: "↻", State.MACHINE_DRAFT: "≈"}
MARKS = {state.value: Mark(state.value, sign, state.label) for state, sign in SIGNS.items()}
MARKS |= {mark.name: mark for mark in (CHANGED, REPORTED)}


@dataclass(frozen=True)
class Square:
    language: Language
    marks: list[Mark]  # the state first


@dataclass(frozen=True)
class Row:
    card: Card
    question: str
    category: str
    cells: list[Square]

    @property
    def category_name(self) -> str:
        return category_name(self.category)

    def has(self, mark: Mark) -> bool:
        """A card is done when all its languages are. For the other marks, one is enough."""
        found = [mark in cell.marks for cell in self.cells]
        return all(found) if mark.name == State.DONE else any(found)


def _row(
    draft: Draft,
    card: Card,
    languages: Sequence[Language],
    changed: set[tuple[str, str]],
    reported: set[tuple[str, str]],
) -> Row:
    """`changed` and `reported` hold pairs of a card and a language."""
    entry = draft.entries.get(card.code)
    texts = entry.texts if entry else {}
    shared_part_changed = (card.code, "") in changed
    cells = []
    for language in languages:
        marks = [MARKS[state_of(entry, language.code)]]
        if (card.code, language.code) in changed or (shared_part_changed and language.code in texts):
            marks.append(CHANGED)
        if (card.code, language.code) in reported:
            marks.append(REPORTED)
        cells.append(Square(language, marks))
    source = texts.get(draft.source_language)
    return Row(card, source.asked.question if source else "", entry.category if entry else "", cells)


def page_context(request: HttpRequest, pack: Pack, languages: Sequence[Language]) -> dict[str, Any]:
    """The grid as the address filters it, with what the filters offer."""
    draft, release = drafts.read(pack), latest_release(pack)
    own = roles.own_languages(request.user)
    chosen_language = request.GET.get("language", "")
    if chosen_language not in [ALL, *(language.code for language in languages)]:
        chosen_language = ""
    begun = draft.languages | {draft.source_language}
    shown = _shown_languages(languages, chosen_language, usual=own or begun)

    reported = open_reports(pack, draft)
    news = differences.between(release.content, draft.for_players()) if release else []
    changed = {(each.card.code, each.language) for each in news if each.card}
    every_row = [_row(draft, card, shown, changed, reported) for card in DECK]
    category, mark = request.GET.get("category", ""), MARKS.get(request.GET.get("state", ""))
    rows = [row for row in every_row if category in ("", row.category)]
    if mark:
        rows = [row for row in rows if row.has(mark)]
    categories = {row.category for row in every_row if row.category}
    progress = [(language, _count_done(draft, language.code)) for language in languages]
    written = _count_done(draft, draft.source_language)
    return {
        "release": release,
        "has_news": release is None or bool(news),
        "corrections": waiting_corrections.find([pack]).get(pack, []),
        "languages": shown,
        "progress": progress,
        "lacks_translations": any(done < written for _language, done in progress),
        "deck_size": len(DECK),
        "chosen_language": chosen_language,
        "is_translator": bool(own),
        "card_to_translate": next((card for card, _language in unfinished_texts(draft, own)), ""),
        "rows": rows,
        "legend": _legend(every_row),
        "categories": sorted((category_name(each), each) for each in categories),
        "category": category,
        "chosen_mark": mark,
    }


def _shown_languages(languages: Sequence[Language], chosen: str, usual: set[str]) -> list[Language]:
    if chosen == ALL:
        return list(languages)
    codes = {chosen} if chosen else usual
    return [language for language in languages if language.code in codes]


def _count_done(draft: Draft, language: str) -> int:
    states = [state_of(entry, language) for entry in draft.entries.values()]
    return states.count(State.DONE)


def _legend(rows: list[Row]) -> list[tuple[Mark, int]]:
    """Each mark, and how many cards have it. Most sites never see a machine draft."""
    legend = []
    for mark in MARKS.values():
        count = sum(row.has(mark) for row in rows)
        if count or mark.name != State.MACHINE_DRAFT:
            legend.append((mark, count))
    return legend
