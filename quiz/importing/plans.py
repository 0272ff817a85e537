"""What an import is asked to do, and what it would do."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from ..cards import CARDS, DECK, Card
from ..formats.choices import Survey, TableChoices
from ..formats.ledger import Fate, Ledger
from ..formats.records import Record
from ..formats.remarks import is_warning, remark
from ..packs.content import LETTERS, PackContent


@dataclass(frozen=True)
class Target:
    draft: PackContent  # for a new pack, an empty one without a source language
    replace: bool = False
    language: str = ""  # of a file that does not tell its own
    source_language: str = ""  # counts only where nothing of the draft is kept
    fill_from: PackContent | None = None
    start: int = 1  # of a bank's usable questions, the first to take
    unlisted: bool = False  # makes the pack so; False leaves it as it is
    encoding: str = ""  # of a text file, in place of our guess
    table: TableChoices = field(default_factory=TableChoices)  # for every sheet
    sheets: Mapping[int, TableChoices] = field(default_factory=dict)  # for one sheet, by its position

    @property
    def starts_afresh(self) -> bool:
        return self.replace or not self.draft.entries


@dataclass(frozen=True)
class Arrival:
    """One text of the file, as it will stand in the draft."""

    card: Card
    place: str
    language: str
    question: str
    answers: list[tuple[str, str, bool]]  # each with its letter, and whether it is right
    explanation: str
    language_name: str


@dataclass
class Plan:
    draft: PackContent
    result: PackContent
    filled: list[str] = field(default_factory=list)  # cards whose question comes from another pack
    trimmed: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # the warnings too
    left_over: int = 0
    next_start: int = 1  # where the import of those left over begins
    unlisted: bool = False
    taken: dict[str, Record] = field(default_factory=dict)  # by card
    ledger: Ledger = field(default_factory=Ledger)
    survey: Survey = field(default_factory=Survey)
    has_reordered: bool = False  # some answers arrive in another order than the file's
    languages: Mapping[str, str] = field(default_factory=dict)  # the site's, as code and name

    def language_names(self, *codes: str) -> str:
        return ", ".join(self.languages.get(code, code) for code in codes)

    def take(self, record: Record, card: str) -> None:
        self.taken[card] = record
        self.notes.extend(record.remarks)
        self.ledger.enter(Fate.TAKEN, record.places)

    def skip(self, record: Record, reason: str) -> None:
        self.skipped.extend(remark(place, reason) for place in record.places)
        self.ledger.enter(Fate.SKIPPED, record.places)

    def fingerprint(self) -> str:
        return self.draft.fingerprint() + self.result.fingerprint()

    @property
    def changes_nothing(self) -> bool:
        return self.draft.fingerprint() == self.result.fingerprint()

    @property
    def leaves_cards_free(self) -> bool:
        return len(self.result.entries) < len(CARDS)

    @property
    def warnings(self) -> list[str]:
        """The notes on what can make an answer wrong."""
        return [note for note in self.notes if is_warning(note)]

    def tally(self) -> str:
        """A sentence that says what became of the file's rows or questions. Its counts add up."""
        counts = ", ".join(f"{fate.value} {count}" for fate, count in self.ledger.counts().items())
        if self.ledger.counts_rows:
            message = _("Rows in the file: %(total)d (%(counts)s).")
        else:
            message = _("Questions in the file: %(total)d (%(counts)s).")
        return message % {"total": len(self.ledger.places), "counts": counts}

    def summary(self) -> list[tuple[str, list[str]]]:
        """Each outcome, with the names of the cards that have it."""
        before, after = self.draft.entries, self.result.entries
        own = [card for card in after if card not in self.filled]
        outcomes = [
            (_("New"), [card for card in own if card not in before]),
            (_("Changed"), [card for card in own if card in before and before[card] != after[card]]),
            (_("Unchanged"), [card for card in own if before.get(card) == after[card]]),
            (_("Removed"), [card for card in before if card not in after]),
            (_("Filled from another pack"), self.filled),
            (_("Still without a question"), [card.code for card in DECK if card.code not in after]),
        ]
        return [(label, _names(cards)) for label, cards in outcomes]

    def listings(self) -> list[tuple[str, list[str]]]:
        """The lines to read beside the warnings, under their headings."""
        return [
            (_("Skipped"), self.skipped),
            (_("Trimmed to three answers"), self.trimmed),
            (_("Please check"), [note for note in self.notes if not is_warning(note)]),
        ]

    def arrivals(self) -> list[Arrival]:
        """The file's texts that are new to the draft, or whose right answer is."""
        arrivals = []
        for card, record in self.taken.items():
            entry, before = self.result.entries[card], self.draft.entries.get(card)
            for code, text in record.texts.items():
                wording = entry.translations[code]
                if before and (before.correct, before.translations.get(code)) == (entry.correct, wording):
                    continue
                lettered = zip(LETTERS, wording.answers, strict=True)
                answers = [(letter, answer, letter == entry.correct) for letter, answer in lettered]
                place, name = text.place or record.place, self.language_names(code)
                arrivals.append(
                    Arrival(CARDS[card], place, code, wording.question, answers, wording.explanation, name)
                )
        return arrivals


def _names(cards: list[str]) -> list[str]:
    return [CARDS[card].name for card in cards]
