"""The settings of a game, and the board that follows from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import gcd
from types import MappingProxyType
from typing import Any

from .cards import JOKER, RANKS, USUAL_VALUES
from .errors import InvalidRules, Problem

SEATS = range(4)
TRACKS = range(16, 161)
STRAIGHTS = range(1, 13)
VALUES = range(-15, 16)

# The names of the settings, but for the cards' values.
SIZES = ("track", "lap", "straight")
SWITCHES = ("quiz", "duel_on_start", "make_room", "backward_shortcut")


@dataclass(frozen=True)
class Rules:
    track: int = 64
    lap: int = 63
    straight: int = 7
    values: Mapping[str, Sequence[int]] = field(default_factory=dict, hash=False)
    quiz: bool = True
    duel_on_start: bool = True
    make_room: bool = True
    backward_shortcut: bool = False

    def __post_init__(self) -> None:
        values = dict(USUAL_VALUES)
        for rank, own_values in self.values.items():
            values[rank] = tuple(own_values)
        object.__setattr__(self, "values", MappingProxyType(values))
        self._check_board()
        self._check_values()

    def changed(self, **settings: Any) -> "Rules":
        """These rules with some settings replaced. `values` replaces only the ranks that it names."""
        track = settings.get("track", self.track)
        follows_track = self.lap == self.track - 1 or self.lap not in laps(track)
        lap = settings.get("lap", track - 1 if follows_track else self.lap)
        values = {**self.values, **settings.get("values", {})}
        return replace(self, **{**settings, "lap": lap, "values": values})

    def values_of(self, rank: str) -> tuple[int, ...]:
        """What a card of this rank is worth. A joker has every other rank's values, unless it is named."""
        if rank == JOKER and JOKER not in self.values:
            return tuple(sorted(self._all_values()))
        return tuple(self.values[rank])

    @property
    def goal(self) -> int:
        """The step that the goal would be."""
        return self.lap + self.straight + 1

    @property
    def steps(self) -> range:
        """Where a pawn can stand between home and the goal."""
        return range(1 - self.track, self.goal)

    def square(self, seat: int, step: int) -> int | None:
        """The square of the shared track that a seat's step is. None in its straight."""
        if step > self.lap:
            return None
        start = seat * self.track // len(SEATS)
        return (start + step) % self.track

    def _all_values(self) -> set[int]:
        found: set[int] = set()
        for values in self.values.values():
            found.update(values)
        return found

    def _check_board(self) -> None:
        if self.track in TRACKS and self.track % len(SEATS):
            raise InvalidRules("track", Problem.NOT_A_MULTIPLE_OF_FOUR)
        for name, allowed in (("track", TRACKS), ("lap", laps(self.track)), ("straight", STRAIGHTS)):
            if getattr(self, name) not in allowed:
                raise InvalidRules(name, Problem.OUT_OF_RANGE, allowed)

    def _check_values(self) -> None:
        for rank, values in self.values.items():
            if rank not in RANKS:
                raise InvalidRules(f"values.{rank}", Problem.UNKNOWN_RANK)
            in_range = all(value != 0 and value in VALUES for value in values)
            has_repeats = len(set(values)) < len(values)
            if not values or not in_range or has_repeats:
                raise InvalidRules(f"values.{rank}", Problem.BAD_VALUES, VALUES)
        forward_values = [value for value in self._all_values() if value > 0]
        if gcd(*forward_values) != 1:
            raise InvalidRules("values", Problem.COMMON_DIVISOR)


def laps(track: int) -> range:
    """The lengths that a lap may have on this track."""
    return range(track * 3 // 4, track + 1)
