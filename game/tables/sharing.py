"""Makes a table of a game that has begun on a phone, by playing its log again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db import IntegrityError, transaction

from .. import engine, serialization
from ..engine.state import taken_seats
from ..models import Deck, Entry, Table
from ..serialization import Document
from .opening import first_entry
from .outcomes import ActionRefused, TableEvent, TableRule
from .playing import next_entry
from .shown import Shown


@dataclass
class Start:
    """Where a log begins. Without a state, that is a new game."""

    first: int | None = None
    state: engine.State | None = None
    question: str = ""  # the open one, as pack/card
    scores: dict[int, list[int]] = field(default_factory=dict)
    drew_for_first: Sequence[Document] = ()


class Replay:
    """A table's log in memory. Nothing is stored, and so no other game waits, until all of it is legal."""

    def __init__(self, table: Table, start: Start) -> None:
        self.table = table
        entry = first_entry(table, start.first) if start.state is None else _resumed(table, start.state)
        entry.events[:0] = [{"type": TableEvent.DREW_FOR_FIRST, **each} for each in start.drew_for_first]
        entry.question = start.question
        entry.cards_dealt = len(table.known_cards)
        entry.scores = [start.scores.get(seat, [0, 0]) for seat in engine.SEATS]
        self.entries = [entry]
        self.shown = Shown.before(table).up_to(entry)

    def entry_at(self, version: int) -> Entry:
        return self.entries[version]

    def times_shown(self) -> Counter[str]:
        return self.shown.times

    def act(self, action: Document, *, auto: bool) -> None:
        """Raises what `next_entry` does. Unlike at a table, a dealt card is named."""
        if action["type"] == "draw" and self.table.deck == Deck.DEALT:
            self._put_on_the_pile(action.get("card", ""))
            action = {"type": "draw"}
        entry = next_entry(self.entries[-1], action, auto=auto, past=self)
        self.entries.append(entry)
        self.shown = self.shown.up_to(entry)

    def _put_on_the_pile(self, card: str) -> None:
        known, position = self.table.known_cards, self.entries[-1].cards_dealt
        this_shuffle = known[position - position % len(engine.CODES) :]
        if position == len(known) and card in engine.CODES and card not in this_shuffle:
            known.append(card)
        elif known[position : position + 1] != [card]:  # after an undo, the same card comes up again
            raise ActionRefused(TableRule.CARD_NOT_IN_DECK)

    def save(self) -> Table:
        """Stores the table, or returns the one that the same request has stored meanwhile."""
        try:
            with transaction.atomic():
                self.table.save()
                Entry.objects.bulk_create(self.entries, batch_size=500)
        except IntegrityError:
            if twin := opened_by(self.table.request_key):
                return twin
            raise
        return self.table


def opened_by(request_key: str) -> Table | None:
    # The exclusion repeats the index's condition, without which SQLite would not use it.
    tables = Table.objects.exclude(request_key="").filter(request_key=request_key)
    return tables.first() if request_key else None


def _resumed(table: Table, state: engine.State) -> Entry:
    engine.checked(table.rules, state)
    if not {*taken_seats(state.pawns), *state.ranking} <= table.players.keys():
        raise ActionRefused(TableRule.SEAT_HAS_NO_PLAYER)
    if state.phase is engine.Phase.ANSWER and state.card not in engine.CODES:
        raise ActionRefused(TableRule.DUEL_NEEDS_FULL_CARD)
    events = [{"type": TableEvent.RESUMED}]
    return Entry(table=table, version=0, standing=0, events=events, position=serialization.of_state(state))
