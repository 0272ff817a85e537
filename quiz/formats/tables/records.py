"""A table's rows as records: one for each card, or for each question of a bank."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ...cards import Card
from ...cards.names import find
from ..banks import needs_picture
from ..doubts import Doubts
from ..names import why_no_card, words
from ..records import UNTOLD, Context, Reading, Record
from ..remarks import remark, shortened
from ..versions import Version
from .finding import RANKS, SUIT_WORD, is_a_suit
from .headings import Role
from .table import Row, Table

_PICTURE = re.compile(r"^https?:|\.(?:png|jpe?g|gif|svg|webp)$", re.IGNORECASE)
_RANK_NUMBER = re.compile(r"[1-9]|1[0-3]")
_NEAR_TITLES = 5
_MOST_UNLIKE = 0.7  # among the shipped packs, translations reach 0.6, and unrelated questions begin at 0.8

Questions = list[list[Row]]  # each as the rows that hold its languages


def _record(rows: list[Row]) -> Record:
    """The question that these rows hold together."""
    record = Record(rows[0].place, further_places=tuple(row.place for row in rows[1:]))
    for row in rows:
        for language, text in row.texts.items():
            record.texts[language] = text if row is rows[0] else replace(text, place=row.place)
        record.category = record.category or row.category
    return record


def add_bank(tables: list[Table], reading: Reading) -> None:
    """Rows in different languages are one question if they share a running number. In doubt it asks."""
    questions, ambiguous = _joined_by_number(tables)
    asked = _("Are these rows translations of one another?")
    readings = {"yes": _("Yes: they are one question"), "no": _("No: each is a question of its own")}
    for rows in ambiguous + _unrelated([rows for rows in questions if len(rows) > 1]):
        quoted = " ↔ ".join(shortened(text.question) for row in rows for text in row.texts.values())
        place = remark(rows[0].place, "%(questions)s", questions=quoted)
        if reading.context.doubts.ask("translations", asked, readings, place) == "no":
            questions = [[row] for table in tables for row in table.questions]
            break
    for rows in questions:
        reading.records.append(replace(_record(rows), unusable=_why_broken(rows)))


def _joined_by_number(tables: list[Table]) -> tuple[Questions, Questions]:
    """All questions, and those with a row that would fit a later one too, as where numbers begin anew."""
    questions: Questions = []
    ambiguous: Questions = []
    lacking: dict[tuple[str, str], deque[list[Row]]] = defaultdict(deque)  # by number and language
    languages = {code for table in tables for row in table.questions for code in row.texts}
    for row, number in _numbered(tables):
        if not number or UNTOLD in row.texts:
            questions.append([row])
            continue
        waiting = lacking[number, next(iter(row.texts))]
        while waiting and any(each.texts.keys() & row.texts.keys() for each in waiting[0]):
            waiting.popleft()
        if len(waiting) > 1:
            ambiguous.append(waiting[0])
        if waiting:
            waiting.popleft().append(row)
        else:
            questions.append([row])
            for code in languages - row.texts.keys():
                lacking[number, code].append(questions[-1])
    return questions, ambiguous


def _numbered(tables: list[Table]) -> Iterator[tuple[Row, str]]:
    """Without a column of numbers, the position counts, if all sheets have the same right answers."""
    keys = [[set(row.right.values()) for row in table.questions] for table in tables]
    in_step = all(each == keys[0] for each in keys)
    for table in tables:
        numbers = table.first(Role.NUMBER)
        for position, row in enumerate(table.questions, 1):
            if numbers:
                yield row, numbers.of(row.cells)
            else:
                yield row, str(position) if in_step else ""


def _unrelated(joined: Questions) -> Questions:
    """Those whose rows do not look like translations, if that is more than a few slips."""
    if guessed := [rows for rows in joined if any(row.table.has_guessed_language for row in rows)]:
        return guessed  # nothing says that these sheets belong together
    if len({position for rows in joined for row in rows for position in row.right.values()}) > 1:
        odd = [rows for rows in joined if _has_several_keys(rows)]
        return odd if len(odd) > max(1, len(joined) / 2) else []
    # A key that never varies proves nothing, so without numbers the words must.
    odd = [rows for rows in joined if not rows[0].under(Role.NUMBER) and not _share_a_word(rows)]
    return odd if len(odd) > max(1, len(joined) * _MOST_UNLIKE) else []


def _share_a_word(rows: list[Row]) -> bool:
    """Whether a word or a number of the first begins alike in another, as "Bern" and "Berne" do."""
    beginnings = []
    for row in rows:
        typed = " ".join(part for text in row.texts.values() for part in (text.question, *text.answers))
        beginnings.append({word[:4] for word in words(typed) if len(word) >= 4 or word.isdecimal()})
    return any(beginnings[0] & others for others in beginnings[1:])


def _has_several_keys(rows: list[Row]) -> bool:
    return len({position for row in rows for position in row.right.values()}) > 1


def _why_broken(rows: list[Row]) -> str:
    for row in rows:
        if row.faults:
            return row.faults[0][0]
        if row.number in row.table.sheet.pictures or _PICTURE.search(row.under(Role.PICTURE)):
            return needs_picture()
    if _has_several_keys(rows):
        return _("Its languages disagree on the right answer.")
    answers = [text.answers for row in rows for text in row.texts.values()]
    if len({tuple(position for position, answer in enumerate(each) if answer) for each in answers}) > 1:
        return _("Its languages do not have the same answers filled in.")
    return ""


def add_cards(tables: list[Table], reading: Reading) -> None:
    """Gives the reading the cards that are in order, and the mistakes of the others."""
    by_card: dict[Card, list[Row]] = defaultdict(list)
    for table in tables:
        for row, card in _cards_of(table, reading.context.doubts):
            by_card[card].append(row)
    for card, rows in by_card.items():
        _compare(card, rows, reading.context)
        if any(row.faults for row in rows):
            continue
        reading.records.append(replace(_record(rows), card=card.code))
        told = [row for row in rows if row.category]
        for row in told:
            if row.category != told[0].category:
                message = _("A card has one category, so the one in %(place)s is used.")
                reading.notes.append(remark(row.place, message % {"place": told[0].place}))
    for table in tables:
        for row in table.questions:
            reading.mistakes.extend(remark(table.place(row.number, *at), fault) for fault, at in row.faults)


def _cards_of(table: Table, doubts: Doubts) -> Iterator[tuple[Row, Card]]:
    """Each question's row with its card. A row that names none gets a fault."""
    columns, fitting, names = table.card_columns, cache(find), _suits_and_names(table, doubts)
    are_ranks = columns[-1].role == Role.RANK
    are_numbers = not are_ranks and all(name.isdecimal() for _suit, name in names.values() if name)
    for row, (suit, name) in names.items():
        whole = f"{suit} {name}".strip()
        cards = fitting(whole) if suit and name else []
        if not cards and not (are_ranks and (name.isdecimal() or suit.isalpha())):
            cards = fitting(name, digits_are_numbers=are_numbers)
        if name.isdecimal() and len(fitting(suit)) == RANKS:  # a card's number must not lead out of its suit
            cards = [card for card in cards if card in fitting(suit) or int(name) > RANKS]
        if len(cards) == 1:
            yield row, cards[0]
        elif whole:
            row.fault(why_no_card(shortened(whole), cards), *columns)
        else:
            row.fault(_("The card is missing. Write its name, such as “8 of hearts”."), *columns)


def _suits_and_names(table: Table, doubts: Doubts) -> dict[Row, tuple[str, str]]:
    """A sheet may be named after its suit. A suit holds until the next, a card for its languages."""
    *suit_column, column = table.card_columns
    suit, name = table.suit or _mentioned_suit(table, doubts), ""
    names = {}
    for row in table.rows:
        own_suit, own_name = suit_column[0].of(row.cells) if suit_column else "", column.of(row.cells)
        if own_name or own_suit not in ("", suit) or not table.first(Role.LANGUAGE):
            name = re.sub(r"^(\d+)\.0*$", r"\1", own_name)
        suit = own_suit or suit
        names[row] = suit, name
    return {row: names[row] for row in table.questions}


def _mentioned_suit(table: Table, doubts: Doubts) -> str:
    """Under "Pik Geografie", in a sheet's name or a title, 7 may be the 7 of spades or card number 7."""
    names = [table.card_columns[-1].of(row.cells) for row in table.questions]
    if len(table.card_columns) > 1 or not all(_RANK_NUMBER.fullmatch(name) for name in names if name):
        return ""
    titles = [" ".join(cells) for number, cells in table.sheet.rows.items() if number < table.header_row]
    above = [table.sheet.name, *titles[-_NEAR_TITLES:]]
    for word in SUIT_WORD.findall(" ".join(map(shortened, above))):
        if is_a_suit(word) and find(word)[0].number > 1:  # the first suit's numbers are its ranks
            asked = remark(
                table.place(table.header_row, *table.card_columns), _("What does this column hold?")
            )
            readings = {"rank": f"{capfirst(_('the card’s rank'))}: {word}", "number": _("The card’s number")}
            return word if doubts.ask(table.named("cards"), asked, readings) == "rank" else ""
    return ""


def _compare(card: Card, rows: list[Row], context: Context) -> None:
    """Finds the rows of a card that repeat a language, or were exported for another question."""
    first_in: dict[str, Row] = {}
    identities = {row: version.identity for row in rows if (version := Version.read(row.under(Role.VERSION)))}
    first = next(iter(identities), rows[0])
    for row in rows:
        twins = [code for code in row.texts if first_in.setdefault(code, row) is not row]
        for code in twins:
            message = _(
                "%(card)s already has a question in “%(language)s” (%(place)s). "
                "Delete one of them, or change its card or language."
            )
            language = context.languages.get(code, "?")
            values = {"card": card.name, "language": language, "place": first_in[code].place}
            row.fault(message % values, *row.table.card_columns)
        if not twins and row in identities and identities[row] != identities[first]:
            message = _(
                "This row belongs to another question than %(place)s. "
                "To move a question, change the card in all its rows."
            )
            row.fault(message % {"place": first.place}, *row.table.card_columns)
