"""Sets up a table."""

from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction

from quiz.live import snapshot
from quiz.models import Release

from .. import engine, serialization
from ..engine.deck import draw_for_first
from ..models import Deck, Entry, PackRelease, Player, Table
from ..serialization import Document
from .outcomes import TableEvent
from .shown import times_shown


def seated(seat: int, name: str, colour: str, release: Release, language: str | None = None) -> Player:
    """A player whose questions come from this release, and then from those that continue its pack."""
    later = snapshot.current().continuations(release.pack.public_name)
    series = []
    for each in (release, *later):
        link = each.pack.public_name if each.pack.unlisted else ""
        series.append(PackRelease(each.pack.slug, each.number, link))
    return Player.with_series(seat, name, colour, series, language)


@transaction.atomic
def open_table(players: Sequence[Player], rules: engine.Rules, deck: str, first: int | None) -> Entry:
    """Stores a new game."""
    table = new_table(players, rules, deck)
    table.save()
    entry = first_entry(table, first)
    entry.save()
    return entry


def new_table(players: Sequence[Player], rules: engine.Rules, deck: str) -> Table:
    seats = [asdict(player) for player in sorted(players, key=lambda player: player.seat)]
    return Table(seats=seats, settings=serialization.of_rules(rules), deck=deck)


def first_entry(table: Table, first: int | None) -> Entry:
    """Without `first`, a dealt game draws for who starts, and a real one starts at the lowest seat."""
    rules, seats = table.rules, list(table.players)
    events: list[Document] = []
    if first is None and table.deck == Deck.DEALT:
        draw = draw_for_first(rules, table.seed, seats)
        first = draw.first
        for each_round in draw.rounds:
            for seat, card in each_round:
                events.append({"type": TableEvent.DREW_FOR_FIRST, "seat": seat, "card": card})
    state = engine.checked(rules, engine.new_game(seats, seats[0] if first is None else first))
    return Entry(
        table=table,
        version=0,
        standing=0,
        events=[*events, {"type": TableEvent.STARTED, "seat": state.turn}],
        position=serialization.of_state(state),
        scores=[[0, 0] for _ in engine.SEATS],
    )


def open_rematch(last: Entry) -> Table:
    """Opens the next game: the same players and rules, with their packs' latest releases.

    Whoever came last starts, and the questions go on where this game left them.
    """
    site, state = snapshot.current(), last.state
    stayed = [seat for seat in state.ranking if state.pawns[seat]]
    seats = stayed if len(stayed) > 1 else state.ranking
    players = []
    for seat in seats:
        player = last.table.players[seat]
        # By the table's name for it: a pack that has since got a new link is closed to this table.
        live = site.release_of(player.series[0].name)
        if live and live.pack.slug == player.pack:
            player = seated(seat, player.name, player.colour, live, player.language)
        players.append(player)
    table = open_table(players, last.rules, last.table.deck, first=seats[-1]).table
    table.game_number = last.table.game_number + 1
    table.shown_earlier = dict(times_shown(last))
    table.save(update_fields=["game_number", "shown_earlier"])
    return table
