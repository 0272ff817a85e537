"""Which texts a machine may draft: those that nobody has begun, and its own that are out of date."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..models import Pack
from ..packs.content import Origin
from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import Asked, Text
from ..packs.validation import wording_faults

TITLE = "title"  # stands in the place of a card's code


@dataclass(frozen=True)
class Gap:
    card: str  # or TITLE
    language: str
    source: Text
    is_description: bool = False  # the text is there, and only the description of its picture lacks

    @property
    def characters(self) -> int:
        """What DeepL counts against the quota."""
        if self.is_description:
            return len(self.source.description.words)
        return sum(len(part) for part in self.source.all_parts)


def title_as_text(title: str) -> Text:
    """A title is drafted and read like a question without answers."""
    return Text(Asked(title, "", ("", "")))


def find(pack: Pack, draft: Draft, languages: Sequence[str], card: str = "") -> list[Gap]:
    """The gaps of one card, or of the whole pack with its title."""
    targets = [code for code in languages if code != draft.source_language]
    found = [] if card else _in_title(pack, draft, targets)
    for entry in draft.entries.values():
        if card in ("", entry.card):
            found += _in_question(entry, targets)
    return found


def _in_title(pack: Pack, draft: Draft, targets: list[str]) -> list[Gap]:
    title = draft.title.get(draft.source_language)
    if not title:
        return []
    drafted = set(pack.machine_titles.filter(made_from=title).values_list("language", flat=True))
    lacking = [code for code in targets if not draft.title.get(code) and code not in drafted]
    return [Gap(TITLE, code, title_as_text(title)) for code in lacking]


def _in_question(entry: DraftQuestion, targets: list[str]) -> list[Gap]:
    if entry.source is None or any(wording_faults(entry.source.wording())):
        return []
    found = []
    for code in targets:
        if _is_open(entry, code):
            found.append(Gap(entry.card, code, entry.source))
        elif _is_description_open(entry, code):
            found.append(Gap(entry.card, code, entry.source, is_description=True))
    return found


def _is_description_open(entry: DraftQuestion, language: str) -> bool:
    if entry.has_current_description(language) or not entry.has_current_description(entry.source_language):
        return False
    text = entry.texts[language]
    return not text.description.words or text.has_machine_draft or text.origin == Origin.MACHINE_CONFIRMED


def _is_open(entry: DraftQuestion, language: str) -> bool:
    present = entry.texts.get(language)
    if present is None:
        return True
    if present.is_machine_draft:
        # One that is fresh and only contradicts its source would come back the same, run after run.
        is_fresh = entry.source and present.to_json() == present.translating(entry.source).to_json()
        return not is_fresh and entry.is_out_of_date(language)
    # Players no longer get such a text, so they lose nothing while its new draft waits.
    return present.origin == Origin.MACHINE_CONFIRMED and entry.is_held_back(language)
