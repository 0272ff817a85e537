"""Works out the entry that an action adds to a table's log."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from .. import engine, serialization
from ..engine import Happening, deck
from ..engine.state import finished_seats, placed_seats, taken_seats
from ..models import Deck, Entry
from ..serialization import Document
from . import corrections
from .outcomes import ActionRefused, TableEvent, TableRule
from .questions import open_question, question_to_ask
from .shown import times_shown


class Past(Protocol):
    """What an action may need of the log before the last entry."""

    def entry_at(self, version: int) -> Entry: ...

    def times_shown(self) -> Counter[str]: ...


class StoredPast(NamedTuple):
    last: Entry

    def entry_at(self, version: int) -> Entry:
        return self.last.table.entries.get(version=version)

    def times_shown(self) -> Counter[str]:
        return times_shown(self.last)


def next_entry(last: Entry, action: Document, *, auto: bool, past: Past | None = None) -> Entry:
    """The entry that an action leads to, not yet saved.

    Raises ActionRefused, or the engine's IllegalAction or Invalid.
    """
    past = past or StoredPast(last)
    if action["type"] == "undo":
        return _undo(last, past)
    if action["type"] == "rematch":
        if last.state.phase is not engine.Phase.OVER:
            raise ActionRefused(TableRule.REMATCH_AFTER_THE_END)
        return notice(last, TableEvent.REMATCH)
    entry = _following(last, position_of=last)
    entry.standing, entry.parent, entry.question = entry.version, last.version, ""
    match action["type"]:
        case "set_board":
            _set_board(entry, action)
        case "set_rules":
            _set_rules(entry, action["rules"])
            entry.question = last.question
        case "draw":
            _draw(entry, action.get("card", ""))
            entry.question = question_to_ask(entry, past.times_shown)
        case "answer":
            _answer(entry, last, action["letter"])
        case _:
            _apply(entry, serialization.to_action(action))
    if auto:
        _play_what_is_forced(entry)
    return entry


def notice(last: Entry, event: TableEvent) -> Entry:
    """An entry that only tells something, and is no step of undo."""
    entry = _following(last, position_of=last)
    entry.events.append({"type": event})
    return entry


def _following(last: Entry, position_of: Entry) -> Entry:
    """The entry after `last`, in which nothing has happened yet."""
    entry = Entry(
        table=last.table,
        version=last.version + 1,
        events=[],
        standing=position_of.standing,
        parent=position_of.parent,
        position=position_of.position,
        question=position_of.question,
        cards_dealt=position_of.cards_dealt,
        scores=[list(score) for score in position_of.scores],
    )
    entry.settings = position_of.settings
    return entry


def _undo(last: Entry, past: Past) -> Entry:
    if last.parent is None:
        raise ActionRefused(TableRule.NOTHING_TO_UNDO)
    entry = _following(last, position_of=past.entry_at(last.parent))
    undone = past.entry_at(last.standing)
    chosen, *rest = (event for event in undone.events if event["type"] != TableEvent.RESHUFFLED)
    moves = [event for event in rest if event["type"] in {Happening.MOVED, Happening.SENT_HOME}]
    entry.events.append(
        {"type": TableEvent.UNDONE, "undone": undone.version, "event": chosen, "followed": moves}
    )
    return entry


def _apply(entry: Entry, action: engine.Action, **details: str | None) -> None:
    """Lets the engine act on the entry. `details` go into the action's own event."""
    state, events = engine.apply(entry.rules, entry.state, action)
    own, *others = map(serialization.of_event, events)
    entry.position = serialization.of_state(state)
    entry.events += [own | details, *others]


def _play_what_is_forced(entry: Entry) -> None:
    while True:
        rules, state = entry.rules, entry.state
        options = engine.options(rules, state)
        if len(options) != 1:
            return
        (option,) = options
        rule = engine.hindrance(rules, state)
        details = {"hindrance": rule.value} if rule else {}
        _apply(entry, option.move if isinstance(option, engine.Option) else option, **details)


def _draw(entry: Entry, card: str) -> None:
    if entry.table.deck == Deck.DEALT:
        if card:
            raise ActionRefused(TableRule.DEALT_CARD_IS_UNNAMED)
        if deck.reshuffles_at(entry.cards_dealt):
            entry.events.append({"type": TableEvent.RESHUFFLED})
        card = deck.card_at(entry.table.seed, entry.cards_dealt, entry.table.known_cards)
        entry.cards_dealt += 1
    elif not card:
        raise ActionRefused(TableRule.REAL_CARD_IS_NAMED)
    elif entry.state.phase is engine.Phase.DUEL_DRAW and card not in engine.CODES:
        raise ActionRefused(TableRule.DUEL_NEEDS_FULL_CARD)
    _apply(entry, engine.Draw(card))


def _answer(entry: Entry, asked: Entry, letter: str | None) -> None:
    question, seat = open_question(asked, language=""), asked.state.actor
    if question is None or seat is None:
        raise engine.IllegalAction(engine.Rule.GAME_OVER if seat is None else engine.Rule.ORDER_OF_PLAY)
    correct = letter == question.correct
    details = {"pack": question.slug, "card": question.card.code, "letter": letter, "right": question.correct}
    _apply(entry, engine.Answer(correct), **details)
    right_answers, questions = entry.scores[seat]
    entry.scores[seat] = [right_answers + 1 if correct else right_answers, questions + 1]


def _set_board(entry: Entry, action: Document) -> None:
    rules = entry.rules.changed(**action.get("rules", {}))
    pawns, order = engine.as_pawns(action["pawns"]), action.get("ranking", ())
    state = engine.arranged(rules, pawns, action["turn"], placed_seats(entry.state), order)
    if any(places and seat not in entry.table.players for seat, places in enumerate(state.pawns)):
        raise ActionRefused(TableRule.SEAT_HAS_NO_PLAYER)
    changes = corrections.between(entry.rules, entry.state, rules, state)
    entry.events += [{"type": TableEvent.BOARD_SET, "changes": changes}, *_who_is_out(entry.state, state)]
    entry.settings, entry.position = serialization.of_rules(rules), serialization.of_state(state)


def _set_rules(entry: Entry, settings: Document) -> None:
    """The position stays, with its card and duel, as these settings do not change the board."""
    rules = entry.rules.changed(**settings)
    changes = corrections.between(entry.rules, entry.state, rules, entry.state)
    entry.events.append({"type": TableEvent.BOARD_SET, "changes": changes})
    entry.settings = serialization.of_rules(rules)


def _who_is_out(before: engine.State, after: engine.State) -> Iterator[Document]:
    for seat in taken_seats(before.pawns):
        if not after.pawns[seat]:
            yield {"type": TableEvent.LEFT, "seat": seat}
    for place, seat in enumerate(after.ranking, 1):
        if seat not in before.ranking:
            kind = Happening.FINISHED if seat in finished_seats(after.pawns) else Happening.GAME_OVER
            yield serialization.of_event(engine.Event(kind, seat, place=place))
