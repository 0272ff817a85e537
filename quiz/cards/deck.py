"""The 55 cards, and what each is called in the languages of the interface."""

from dataclasses import dataclass

from django.utils.translation import get_language

SIGNS = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}
SUITS = tuple(SIGNS)
RANKS = ("ace", *map(str, range(2, 11)), "jack", "queen", "king")
JOKER = "joker"

# A table and not gettext, because the name parser reads all languages at once.
_MEANINGS = (*SUITS, "ace", "jack", "queen", "king", JOKER)
_SPELLINGS = {
    "de": "Herz Karo Kreuz Pik Ass Bube Dame König Joker",
    "fr": "cœur carreau trèfle pique As Valet Dame Roi Joker",
    "it": "cuori quadri fiori picche Asso Fante Regina Re Jolly",
    "en": "hearts diamonds clubs spades Ace Jack Queen King Joker",
}
WORDS = {language: dict(zip(_MEANINGS, words.split(), strict=True)) for language, words in _SPELLINGS.items()}
NAME_PATTERNS = {
    "de": "{suit} {rank}",
    "fr": "{rank} de {suit}",
    "it": "{rank} di {suit}",
    "en": "{rank} of {suit}",
}


def _language() -> str:
    language = get_language()
    return language if language in WORDS else "en"


def word(suit_or_rank: str) -> str:
    """A suit or a rank in the active language."""
    return WORDS[_language()].get(suit_or_rank, suit_or_rank)


def rank_index(rank: str) -> str:
    """What a card of this rank shows in its corner."""
    return {"ace": "A", "jack": "J", "queen": "Q", "king": "K", JOKER: "★"}.get(rank, rank)


@dataclass(frozen=True, order=True)
class Card:
    number: int
    code: str
    suit: str | None
    rank: str

    @property
    def name(self) -> str:
        """In the active language."""
        if self.suit is None:
            return f"{word(JOKER)} {self.index}"
        return NAME_PATTERNS[_language()].format(suit=word(self.suit), rank=word(self.rank))

    @property
    def index(self) -> str:
        return rank_index(self.rank) if self.suit else self.code[-1]

    @property
    def sign(self) -> str:
        return SIGNS[self.suit] if self.suit else rank_index(JOKER)


_FACES = [
    *((f"{suit}-{rank}", suit, rank) for suit in SUITS for rank in RANKS),
    *((f"{JOKER}-{index}", None, JOKER) for index in (1, 2, 3)),
]
DECK = tuple(Card(number, *face) for number, face in enumerate(_FACES, 1))
CARDS = {card.code: card for card in DECK}
