"""Finds the card that a picture's file is named for, and the name of its motif in what is left."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import PurePosixPath

from ...cards import Card
from ...cards.names import FILLERS, MAX_LENGTH, MotifVocabulary, find
from ...text import fold

WORD = re.compile(r"[^\s_.,\-–—]+")
DASH = re.compile(r"\s+[-–—]+\s+")
# What a browser, Windows or a Mac adds to a name that is taken: "(1)", "- Kopie (2)", "copy 2".
COPY_MARK = re.compile(r"(?: (?:- )?(?:kopie|copie|copia|copy)(?: \d+)?|\s*\(\d+\))+$", re.IGNORECASE)
# What people and programs add to a file that they have worked on: "neu", "final v2", "-min", "-300x200".
# A camera's "IMG_2041" is no name either.
EDIT_MARK = (
    r"\(?(?:neu|alt|new|old|nouveau|nouvelle|nuov[oa]|finale?|def|min|klein|gross|small|large|petite?|piccol[oa]"
    r"|edit(?:ed)?|bearbeitet|modifiée?|modificat[oa]|scaled|compressed|cropped|resized|web|v\d+|\d+x\d+"
    r"|(?i:img|dsc[nf]?|pxl) ?\d+)\)?"
)
ONLY_EDIT_MARKS = re.compile(rf"{EDIT_MARK}(?:[ -]+(?:{EDIT_MARK}|\d+))*", re.IGNORECASE)
LAST_EDIT_MARKS = re.compile(rf"(?:[ -]{EDIT_MARK}){{1,5}}$")  # after a name, only in lower case
BETWEEN_WORDS = " .,-–—"
RANK_NUMBERS = {str(number) for number in range(2, 11)}


@dataclass(frozen=True)
class NamedFile:
    cards: list[Card]  # all that fit; the file can be used if that is one
    motif: str = ""


def read_name(path: str, motifs: MotifVocabulary) -> NamedFile:
    """For `Jolly 2 - Alphorn.jpg`, the second joker and "Alphorn". `08.png` is card number 8."""
    file = PurePosixPath(unicodedata.normalize("NFC", path))  # a Mac writes accents apart from their letters
    stem = COPY_MARK.sub("", file.stem).replace("_", " ").strip()
    # In `Karo/8.jpg` the folder is half of the name.
    if _is_a_suit(file.parent.name):
        with_folder = _read_stem(f"{file.parent.name} {stem}")
        if len(with_folder.cards) == 1:
            return with_folder
    named = _read_stem(stem)
    return named if named.cards else NamedFile(find(stem, motifs))


def _is_a_suit(name: str) -> bool:
    cards = find(name)
    suits = {card.suit for card in cards}
    return len(cards) > 1 and len(suits) == 1


def _read_stem(stem: str) -> NamedFile:
    whole = _fitting(stem)
    parts = DASH.split(stem, maxsplit=1)
    if len(parts) == 2:
        before_dash = _fitting(parts[0])
        # In "Herz - 8" and "8 - Pik" the dash stands within the card's name.
        if len(before_dash) == 1 and whole in ([], before_dash):
            return _with_motif(before_dash, parts[1])
    if len(whole) == 1:
        return NamedFile(whole)
    return _read_beginning(stem) or NamedFile(whole)


def _read_beginning(stem: str) -> NamedFile | None:
    """The longest beginning that names one card, as in "hearts-8-Matterhorn"."""
    for word in reversed(list(WORD.finditer(stem[:MAX_LENGTH]))):
        beginning, rest = stem[: word.end()], stem[word.end() :]
        if fold(word[0]) in FILLERS:
            continue  # an article belongs to the motif
        cards = _fitting(beginning)
        if len(cards) != 1:
            continue
        # "8 Hertz" is a misspelt card, and "01-05-2024" a date.
        if beginning in RANK_NUMBERS or (beginning.isdecimal() and not _has_letters(rest)):
            return None
        # With no dash to set it apart, only a capital shows that the rest is a name.
        return _with_motif(cards, rest if rest != rest.lower() else "")
    return None


def _with_motif(cards: list[Card], rest: str) -> NamedFile:
    motif = " ".join(rest.lstrip(BETWEEN_WORDS).split())
    if ONLY_EDIT_MARKS.fullmatch(motif) or find(motif) == cards:  # the card again, as in "14 - Karo Ass"
        return NamedFile(cards)
    return NamedFile(cards, LAST_EDIT_MARKS.sub("", motif).rstrip(" -"))


def _fitting(name: str) -> list[Card]:
    return find(name, digits_are_numbers=True)


def _has_letters(text: str) -> bool:
    return any(character.isalpha() for character in text)
