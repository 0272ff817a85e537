"""What an import is asked to do, and what it would do."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ..cards import CARDS, DECK, Card
from ..formats.choices import Survey, TableChoices
from ..formats.ledger import Fate, Ledger
from ..formats.records import Record
from ..formats.remarks import remark
from ..packs.content import LETTERS
from ..packs.draft import Draft, DraftQuestion, new_identity
from ..packs.texts import NO_TEXT

EVERY_ROW = "*"  # in place of the keys of all older rows


@dataclass(frozen=True)
class Target:
    draft: Draft  # for a new pack, an empty one without a source language
    replace: bool = False
    language: str = ""  # of a file that does not tell its own
    source_language: str = ""  # counts only where nothing of the draft is kept
    fill_from: Draft | None = None
    start: int = 1  # of a bank's usable questions, the first to take
    unlisted: bool = False  # makes the pack so; False leaves it as it is
    encoding: str = ""  # of a text file, in place of our guess
    table: TableChoices = field(default_factory=TableChoices)  # for every sheet
    sheets: Mapping[int, TableChoices] = field(default_factory=dict)  # for one sheet, by its position
    answers: Mapping[str, str] = field(default_factory=dict)  # the editor's, by the name of a doubt
    takes_older: Collection[str] = ()  # the keys of the older rows that are taken all the same
    confirms_translations: bool = False  # those that were current before the file changed their source
    history: Sequence[DraftQuestion] = ()  # the versions of the draft's questions, newest first
    site_questions: Sequence[DraftQuestion] = ()  # those of all drafts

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
    is_held_back: bool
    description: str


@dataclass(frozen=True)
class OlderRow:
    """What the file says of something that has changed in the draft since. It is left unless ticked."""

    key: str
    place: str
    in_file: str
    in_draft: str
    is_taken: bool

    def __str__(self) -> str:
        message = _("The file has “%(file)s”, and the draft “%(draft)s”.")
        return remark(self.place, message, file=self.in_file, draft=self.in_draft)


@dataclass
class Plan:
    draft: Draft
    result: Draft
    filled: list[str] = field(default_factory=list)  # cards whose question comes from another pack
    borrowed: frozenset[str] = frozenset()  # the digests of the texts that did so where the file was made
    trimmed: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)  # a plan that has any is never shown
    notes: list[str] = field(default_factory=list)
    left_over: int = 0
    next_start: int = 1  # where the import of those left over begins
    unlisted: bool = False
    taken: dict[str, Record] = field(default_factory=dict)  # by card
    older: list[OlderRow] = field(default_factory=list)
    # By card, the questions as they would be if the translations of their changed sources were confirmed.
    confirmable: dict[str, DraftQuestion] = field(default_factory=dict)
    ledger: Ledger = field(default_factory=Ledger)
    survey: Survey = field(default_factory=Survey)
    has_reordered: bool = False  # some answers arrive in another order than the file's
    languages: Mapping[str, str] = field(default_factory=dict)  # the site's, as code and name

    @property
    def skipped(self) -> list[str]:
        return self.ledger.skipped

    def language_names(self, *codes: str) -> str:
        return ", ".join(self.languages.get(code, code) for code in codes)

    def new_identity(self, record: Record, named: Collection[str] = ()) -> str:
        taken = {*self.draft.identities.values(), *self.result.identities.values(), *named}
        return new_identity(f"{self.draft.slug}/{record.card}/{record.first_text.question}", taken)

    def take(self, record: Record, entry: DraftQuestion, left: Collection[str] = ()) -> None:
        """Puts a question on its card. `left` are the languages whose texts are older than the draft's."""
        self.result = self.result.with_entries({entry.card: entry})
        self.taken[entry.card] = record
        self.notes += record.remarks
        self.ledger.enter(Fate.OLDER if left else Fate.TAKEN, record.places)
        for language, text in record.texts.items():
            if language not in left:
                self.ledger.enter(Fate.TAKEN, [text.place if text.place in record.places else record.place])

    def with_confirmations(self) -> "Plan":
        return replace(self, result=self.result.with_entries(self.confirmable))

    def mended_sources(self) -> list[tuple[Card, str, str]]:
        """For each card whose translations can be confirmed, its source's changed parts before and after."""
        found = []
        for card, entry in self.confirmable.items():
            before = self.draft.find(entry.identity) or self.draft.entries[card]
            parts = zip((before.source or NO_TEXT).parts, (entry.source or NO_TEXT).parts, strict=True)
            found += [(CARDS[card], old, new) for old, new in parts if old != new]
        return found

    def fingerprint(self) -> str:
        """That of the draft, and then those of what it may become."""
        stages = self.draft, self.with_confirmations().result, self.result
        return "-".join(each.fingerprint() for each in stages)

    @property
    def changes_nothing(self) -> bool:
        return self.draft.fingerprint() == self.result.fingerprint()

    @property
    def leaves_cards_free(self) -> bool:
        return len(self.result.entries) < len(CARDS)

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
        same = [card for card in own if card in before and before[card].to_json() == after[card].to_json()]
        outcomes = [
            (_("New"), [card for card in own if card not in before]),
            (_("Changed"), [card for card in own if card in before and card not in same]),
            (_("Unchanged"), same),
            (_("Removed"), [card for card in before if card not in after]),
            (_("Filled from another pack"), self.filled),
            (_("Still without a question"), [card.code for card in DECK if card.code not in after]),
        ]
        return [(label, [CARDS[card].name for card in cards]) for label, cards in outcomes]

    def listings(self) -> list[tuple[str, list[str]]]:
        """The lines to read, under their headings."""
        return [
            (_("Skipped"), self.skipped),
            (_("Trimmed to three answers"), self.trimmed),
            (_("Please check"), self.notes),
        ]

    def arrivals(self) -> list[Arrival]:
        """The file's texts that are new to the draft, or whose right answer is."""
        arrivals = []
        for card, record in self.taken.items():
            entry = self.result.entries[card]
            before = self.draft.find(entry.identity) or self.draft.blank(card)
            for code, text in record.texts.items():
                own = entry.texts.get(code)
                if own is None:
                    continue
                is_as_before = before.texts.get(code) == own
                if is_as_before and (entry.needs_pick(code) or not before.needs_pick(code)):
                    continue
                wording, key = own.wording(entry.order), "" if entry.needs_pick(code) else entry.correct
                lettered = zip(LETTERS, wording.answers, strict=True)
                arrival = Arrival(
                    CARDS[card],
                    text.place or record.place,
                    code,
                    wording.question,
                    [(letter, answer, letter == key) for letter, answer in lettered],
                    wording.explanation,
                    self.language_names(code),
                    entry.is_held_back(code),
                    wording.description,
                )
                arrivals.append(arrival)
        return arrivals


def texts_that(has_state: Callable[[DraftQuestion, str], bool], draft: Draft) -> set[tuple[str, str]]:
    """The identity and the language of each text in this state."""
    found: set[tuple[str, str]] = set()
    for entry in draft.entries.values():
        found.update((entry.identity, language) for language in entry.texts if has_state(entry, language))
    return found
