"""Which card each row names: in one column, or split over a suit and a rank."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import islice

from django.utils.translation import gettext as _

from ...cards import Card
from ...cards.names import find
from ..remarks import shortened
from .headings import Heading, Role
from .table import Column, HeadedTable

NUMBER = re.compile(r"(\d+)(?:\.0*)?")
SERIAL = re.compile(r"[A-Za-z]?\W?\d+\W?")  # "C3" is a card, but more often a question's label
SAMPLE_ROWS = 20


def card_columns(table: HeadedTable) -> list[Column]:
    """The column of the card, or those of its suit and its rank. A question bank has none."""
    suit, rank = table.first(Role.SUIT), table.first(Role.RANK)
    card = table.first(Role.CARD, Role.CARD_NAME)
    if card:
        return [suit, card] if suit and not rank else [card]
    return [suit, rank] if suit and rank else []


def unheaded_card_column(table: HeadedTable) -> Column | None:
    """A column that mostly names cards, whatever its header. A bank would land on other cards."""
    taken = {column.index for column in table.columns if column.role != Role.NUMBER}
    sample = list(islice(table.rows.values(), SAMPLE_ROWS))
    for index in range(max(map(len, sample), default=0)):
        if index in taken:
            continue
        column = Column(index, table.title(index), Heading(Role.CARD))
        names = [name for name in map(column.of, sample) if name]
        is_in_use = 4 * len(names) >= len(sample)
        if is_in_use and 2 * sum(map(spells_a_card, names)) > len(names):
            return column
    return None


def spells_a_card(name: str) -> bool:
    is_serial = name.isascii() and SERIAL.fullmatch(name)
    return not is_serial and len(find(name)) == 1


def read_cards(table: HeadedTable, rows: Collection[int]) -> Iterator[tuple[int, Card | str]]:
    """For each of these rows its card, or else what is wrong."""
    *suit_column, column = card_columns(table)
    names = {row: _whole_number(column.of(cells)) for row, cells in table.rows.items()}
    fitting = cache(find)
    card_names = [name for row, name in names.items() if name and (row in rows or fitting(name))]
    numbered = column.role != Role.RANK and all(map(str.isdecimal, card_names))
    has_languages = table.first(Role.LANGUAGE) is not None
    suit = name = ""
    for row, cells in table.rows.items():
        own_suit = suit_column[0].of(cells) if suit_column else ""
        # A merged cell has its text in its first row only.
        continues_card = not names[row] and has_languages and own_suit in ("", suit)
        if not continues_card:
            name = names[row]
        suit = own_suit or suit
        if row not in rows:
            continue
        whole = f"{suit} {name}".strip() if name else own_suit
        cards = fitting(whole) if suit else []
        needs_its_suit = column.role == Role.RANK and (name.isdecimal() or own_suit.isalpha())
        if not cards and not needs_its_suit:
            cards = fitting(name, digits_are_numbers=numbered)
        yield row, cards[0] if len(cards) == 1 else _fault(whole, cards)


def _whole_number(name: str) -> str:
    number = NUMBER.fullmatch(name)
    return number[1] if number else name


def _fault(name: str, candidates: list[Card]) -> str:
    if not name:
        return _("The card is missing. Write its name, such as “8 of hearts”.")
    return why_no_card(shortened(name), candidates)


def why_no_card(quoted: str, candidates: list[Card]) -> str:
    """For a name that fits no card, or several."""
    if candidates:
        names = ", ".join(card.name for card in candidates)
        message = _("“%(name)s” fits several cards: %(cards)s. Write the one that you mean.")
        return message % {"name": quoted, "cards": names}
    message = _("“%(name)s” is no card. Write a name such as “8 of hearts”, or a number from 1 to 55.")
    return message % {"name": quoted}
