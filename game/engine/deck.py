"""The deck, when the referee deals. Everything follows from a seed, so a card can be drawn again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar

from .cards import CODES, RANK_OF
from .rules import Rules
from .state import next_seat

MOST_ROUNDS = 10

Item = TypeVar("Item")


@dataclass(frozen=True)
class OpeningDraw:
    rounds: tuple[tuple[tuple[int, str], ...], ...]  # each seat's card in each round
    shuffler: int
    first: int


def card_at(seed: str, position: int, known: Sequence[str] = ()) -> str:
    """The card that is drawn after `position` others. After each 55, all are shuffled again.

    `known` are the first cards, if a game began elsewhere. The seed orders those that they leave.
    """
    if position < len(known):
        return known[position]
    shuffle, index = divmod(position, len(CODES))
    return _pile(seed, shuffle, known)[index]


def dealt_from_this_shuffle(seed: str, cards_dealt: int, known: Sequence[str] = ()) -> list[str]:
    if not cards_dealt:
        return []
    shuffle, index = divmod(cards_dealt - 1, len(CODES))
    return _pile(seed, shuffle, known)[: index + 1]


def reshuffles_at(position: int) -> bool:
    return position > 0 and position % len(CODES) == 0


def draw_for_first(rules: Rules, seed: str, seats: Sequence[int]) -> OpeningDraw:
    """Draws for who starts: the highest card shuffles, and the next seat begins.

    Tied players draw again, and in the end the lot decides.
    """
    cards = iter(_shuffled(CODES, f"{seed}:opening"))
    rounds: list[tuple[tuple[int, str], ...]] = []
    tied = sorted(seats)
    while len(tied) > 1 and len(rounds) < MOST_ROUNDS:
        drawn = tuple((seat, next(cards)) for seat in tied)
        rounds.append(drawn)
        worth = {seat: max(rules.values_of(RANK_OF[card])) for seat, card in drawn}
        highest = max(worth.values())
        tied = [seat for seat in tied if worth[seat] == highest]
    shuffler = _shuffled(tied, f"{seed}:lot")[0]
    return OpeningDraw(tuple(rounds), shuffler, next_seat(seats, after=shuffler))


def _pile(seed: str, shuffle: int, known: Sequence[str]) -> list[str]:
    on_top = known[shuffle * len(CODES) : (shuffle + 1) * len(CODES)]
    return list(dict.fromkeys([*on_top, *_shuffled_deck(f"{seed}:{shuffle}")]))


@lru_cache(maxsize=500)  # every action at a table asks for its deck again
def _shuffled_deck(seed: str) -> tuple[str, ...]:
    return tuple(_shuffled(CODES, seed))


def _shuffled(items: Sequence[Item], seed: str) -> list[Item]:
    # Not random.shuffle, whose order may change with Python's version while a game is stored.
    return sorted(items, key=lambda item: sha256(f"{seed}:{item}".encode()).digest())
