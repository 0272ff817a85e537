"""The 55 cards (`deck`), and the parser for the names that people give them (`names`)."""

from .deck import (
    CARDS,
    DECK,
    JOKER,
    NAME_PATTERNS,
    RANKS,
    SIGNS,
    SUITS,
    WORDS,
    Card,
    rank_index,
    word,
)

__all__ = [
    "CARDS",
    "DECK",
    "JOKER",
    "NAME_PATTERNS",
    "RANKS",
    "SIGNS",
    "SUITS",
    "WORDS",
    "Card",
    "rank_index",
    "word",
]
