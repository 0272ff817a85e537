"""Reads the motifs' names from a sheet: a column of cards, and beside it one column a language."""

from dataclasses import dataclass, field
from itertools import islice

from django.utils.translation import gettext as _

from ...cards import Card
from ...cards.names import find
from ...formats import sheets
from ...formats.decoding import decode
from ...formats.names import Languages, why_no_card, words
from ...formats.records import Mistakes
from ...formats.sheets import csv_text, zipped
from .files import Unusable

SUFFIXES = {".csv", ".tsv", ".xlsx", ".ods", ".xls", ".numbers"}  # the last two get advice on saving
CARD_WORDS = {"card", "karte", "carte", "carta"}
LANGUAGE_WORDS = {"language", "sprache", "langue", "lingua"}
NAME_WORDS = {"name", "nom", "nome", "motif", "motiv", "motivo"}
ROWS_ABOVE_HEADER = 10
MAX_ROWS = 1000
MAX_QUOTED = 40


@dataclass
class NamesSheet:
    languages: Languages
    language: str  # of the names for which the sheet gives none
    names: dict[tuple[Card, str], str] = field(default_factory=dict)  # by card and language
    problems: list[str] = field(default_factory=list)

    def read(self, data: bytes) -> None:
        """An empty cell gives no name."""
        is_workbook = data.startswith(zipped.SIGNATURE)
        try:
            book = sheets.of_workbook(data) if is_workbook else csv_text.read(decode(data))
        except Mistakes as mistakes:
            raise Unusable(str(mistakes)) from mistakes
        for sheet in book.sheets:
            for number, cells in islice(sheet.rows.items(), ROWS_ABOVE_HEADER):
                titles = [cell[:MAX_QUOTED] for cell in cells]
                if _column_of(CARD_WORDS, titles) is not None and (columns := self._name_columns(titles)):
                    rows = {row: each for row, each in sheet.rows.items() if row > number}
                    return self._read_rows(rows, titles, columns)
        raise Unusable(_("The sheet needs a column “card”, and a column for each language, such as “de”."))

    def _name_columns(self, titles: list[str]) -> dict[int, str]:
        """By index, each with the language that its header names, if any."""
        columns, self.problems, of_language = {}, [], _column_of(LANGUAGE_WORDS, titles)
        for index, title in enumerate(titles):
            if not words(title) or CARD_WORDS.intersection(words(title)) or index == of_language:
                continue
            beside_name = " ".join(word for word in words(title) if word not in NAME_WORDS)
            code = self.languages.named(title) or self.languages.named(beside_name)
            if code or not beside_name:
                columns[index] = code
            else:
                self.problems.append(self.languages.lacks(title))
        return columns

    def _read_rows(self, rows: dict[int, list[str]], titles: list[str], columns: dict[int, str]) -> None:
        if len(rows) > MAX_ROWS:
            raise Unusable(_("The sheet has more than %(limit)d rows.") % {"limit": MAX_ROWS})
        of_card, of_language = _column_of(CARD_WORDS, titles), _column_of(LANGUAGE_WORDS, titles)
        are_numbers = "".join(_cell(cells, of_card) for cells in rows.values()).isdecimal()
        for row, cells in rows.items():
            card, typed = _cell(cells, of_card), _cell(cells, of_language)[:MAX_QUOTED]
            cards = find(card, digits_are_numbers=are_numbers)
            language = self.languages.named(typed) if typed else self.language
            names = {
                code or language: name for index, code in columns.items() if (name := _cell(cells, index))
            }
            if not language:
                problem = self.languages.lacks(typed)
            elif names and len(cards) != 1:
                problem = why_no_card(card[:MAX_QUOTED], cards)
            elif any(self.names.setdefault((cards[0], code), name) != name for code, name in names.items()):
                problem = _("%(card)s has another name in an earlier row.") % {"card": cards[0].name}
            else:
                continue
            self.problems.append(_("Row %(row)d: %(problem)s") % {"row": row, "problem": problem})


def _column_of(choices: set[str], titles: list[str]) -> int | None:
    return next((index for index, title in enumerate(titles) if " ".join(words(title)) in choices), None)


def _cell(cells: list[str], index: int | None) -> str:
    return " ".join(cells[index].split()) if index is not None and index < len(cells) else ""
