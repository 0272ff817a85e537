"""What a correction of the board changes.

A change is JSON, as the log keeps it. `what` is `pawn`, `seat`, `turn`, `card` or a setting's name:

    {"what": "pawn", "seat": 0, "from": 12, "to": "home", "laps": [63, 63]}
    {"what": "track", "from": 64, "to": 72}
"""

from collections import Counter
from collections.abc import Sequence

from .. import serialization
from ..engine import SEATS, Place, Rules, State
from ..engine.rules import STRAIGHTS, TRACKS
from ..engine.state import ALL_AT_HOME, in_order
from ..serialization import Document

# Every place of every board is a place of this one. So boards of different sizes are compared on it.
LARGEST_BOARD = Rules(track=TRACKS[-1], lap=TRACKS[-1], straight=STRAIGHTS[-1])


def carried(place: Place, lap: int, new_lap: int) -> Place:
    """The same place on a board with another lap: the same step, or the same square of the straight."""
    if isinstance(place, int) and place > lap:
        return place - lap + new_lap
    return place


def between(old_rules: Rules, old: State, rules: Rules, state: State) -> list[Document]:
    """The changes of a correction that is being saved, for the log."""
    found: list[Document] = []
    old_settings, new_settings = serialization.of_rules(old_rules), serialization.of_rules(rules)
    for name, value in old_settings.items():
        if new_settings[name] != value:
            found.append({"what": name, "from": value, "to": new_settings[name]})
    for seat in SEATS:
        before, after = old.pawns[seat], state.pawns[seat]
        if bool(before) != bool(after):
            found.append({"what": "seat", "seat": seat, "from": bool(before), "to": bool(after)})
        if after:
            found += _moved_pawns(seat, before or ALL_AT_HOME, old_rules.lap, after, rules.lap)
    if state.actor is not None and state.turn != old.turn:  # at the end, it is nobody's
        found.append({"what": "turn", "from": old.turn, "to": state.turn})
    if (old.card or old.duel) and not (state.card or state.duel):
        found.append({"what": "card", "from": True, "to": False})
    return found


def opposites_of(made: list[Document]) -> list[Document]:
    """The changes that undo these."""
    opposites = []
    for change in made:
        opposite = change | {"from": change["to"], "to": change["from"]}
        if "laps" in change:
            opposite["laps"] = change["laps"][::-1]
        opposites.append(opposite)
    return opposites


def ends_of(change: Document) -> tuple[Place, Place]:
    """Where a pawn was and where it is, on the largest board."""
    old_lap, new_lap = change["laps"]
    return (
        carried(change["from"], old_lap, LARGEST_BOARD.lap),
        carried(change["to"], new_lap, LARGEST_BOARD.lap),
    )


def _moved_pawns(
    seat: int, before: Sequence[Place], old_lap: int, after: Sequence[Place], new_lap: int
) -> list[Document]:
    """A seat's pawns are interchangeable, so those that stand elsewhere are paired in order."""
    old = Counter(carried(place, old_lap, LARGEST_BOARD.lap) for place in before)
    new = Counter(carried(place, new_lap, LARGEST_BOARD.lap) for place in after)
    origins, targets = in_order((old - new).elements()), in_order((new - old).elements())
    moved = []
    for origin, target in zip(origins, targets, strict=True):
        moved.append(
            {
                "what": "pawn",
                "seat": seat,
                "from": carried(origin, LARGEST_BOARD.lap, old_lap),
                "to": carried(target, LARGEST_BOARD.lap, new_lap),
                "laps": [old_lap, new_lap],
            }
        )
    return moved
