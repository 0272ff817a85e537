"""What one cell of a header says about its column."""

import re
from dataclasses import dataclass, replace
from enum import Enum
from string import ascii_lowercase

from ..names import INITIALS, Languages, Words, words

MAX_LENGTH = 150
MAX_ANSWERS = len(ascii_lowercase)


class Role(Enum):
    """What a column holds, with the meanings that its header may combine."""

    CARD = "card|card number"
    CARD_NAME = "card name"
    SUIT = "suit|card suit"
    RANK = "rank|card rank"
    NUMBER = "number|question number"
    LANGUAGE = "language|language number"
    CATEGORY = "category|category name|question category"
    QUESTION = "question"
    ANSWER = "answer|"  # a label alone heads one too
    CORRECT = "correct|correct answer|correct number|correct answer number|answer number"
    WRONG = "wrong|wrong answer"
    EXPLANATION = "explanation|answer explanation"
    PICTURE = "picture|question picture"
    PICTURE_DESCRIPTION = "picture description"
    STATE = "state"  # what a translator's sheet says of each row
    VERSION = "version"  # of the question, in our own exports
    UNKNOWN = "unknown"


LANGUAGES = ("de", "fr", "it", "en")
# Each meaning's words in those four languages, without accents.
WORDS = {
    "card": ("karte karten spielkarte", "carte cartes", "carta", "card cards"),
    "suit": ("farbe kartenfarbe", "couleur enseigne", "seme colore", "suit"),
    "rank": ("wert rang kartenwert zahl", "valeur rang hauteur", "valore rango", "rank value"),
    "number": ("nr nummer", "no n numero", "n numero", "number no num id code index position #"),
    "name": ("name", "nom", "nome", "name"),
    "language": ("sprache sprachcode", "langue", "lingua", "language lang locale"),
    "category": (
        "kategorie thema rubrik themengebiet",
        "categorie theme rubrique",
        "categoria tema argomento",
        "category topic",
    ),
    "question": (
        "frage fragen fragetext fragestellung quizfrage",
        "question questions enonce",
        "domanda domande quesito",
        "question questions q prompt",
    ),
    "answer": (
        "antwort antworten auswahl antwortmoglichkeit antwortmoglichkeiten moglichkeit moglichkeiten option "
        "optionen alternativen",
        "reponse reponses choix proposition propositions option",
        "risposta risposte opzione opzioni scelta alternativa",
        "answer answers ans choice choices alternative alternatives option options",
    ),
    "correct": (
        "richtig richtige richtiger korrekt korrekte losung loesung losungsbuchstabe schlussel",
        "correct correcte bonne juste vrai vraie exacte solution corrige cle",
        "corretta corretto giusta giusto esatta vero vera soluzione chiave",
        "correct right solution key",
    ),
    "wrong": (
        "falsch falsche falschantwort distraktor distraktoren",
        "faux fausse mauvaise incorrecte distracteur fausses mauvaises distracteurs",
        "sbagliata sbagliato errata errato falsa falso distrattore sbagliate errate distrattori",
        "wrong incorrect false distractor distractors",
    ),
    "explanation": (
        "erklarung erklaerung erlauterung erlaeuterung begrundung begruendung",
        "explication explications",
        "spiegazione",
        "explanation feedback",
    ),
    "picture": ("bild", "image", "immagine", "image picture"),
    "description": ("beschreibung", "description", "descrizione", "description"),
    "state": ("zustand", "etat", "stato", "state"),
    "version": ("version", "version", "versione", "version"),
    "source": ("original", "source", "originale", "source original"),
}
COMPOUNDS = {
    "bildbeschreibung": ("bild", "beschreibung"),
    "kartennummer": ("karte", "nummer"),
    "kartennr": ("karte", "nr"),
    "kartencode": ("karte", "code"),
    "kartenname": ("karte", "name"),
}
FILLERS = (
    "the of in s text letter playing link url der die auf buchstabe de la du en texte lettre "
    "di della testo lettera"
)
REMARK = re.compile(r"[(\[\n,:]|\s[-–—]\s|\bmax\b", re.IGNORECASE)
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")

_FILLERS = frozenset(FILLERS.split())
_MEANING = {word: meaning for meaning, spellings in WORDS.items() for word in " ".join(spellings).split()}
_ROLE = {frozenset(phrase.split()): role for role in Role for phrase in role.value.split("|")}
_LABELS = {"0": 0, "00": 0}
for _number, _letter in enumerate(ascii_lowercase, 1):
    _LABELS |= dict.fromkeys([_letter, str(_number), f"{_number:02}"], _number)


@dataclass(frozen=True)
class Heading:
    role: Role
    label: int | None = None  # of an answer: A and 1 are 1
    language: str = ""  # the one that it names, which the site may lack
    is_source: bool = False
    worded_in: frozenset[str] = frozenset()  # "Question" is French and English
    has_remark: bool = False  # "Frage (alt)" gives way to a plain "Frage"


def heading(cell: str, languages: Languages) -> Heading | None:
    """What a header says, in full or else up to a remark such as "(max. 120 characters)"."""
    if not cell or len(cell) > MAX_LENGTH:
        return None
    remarks = [remark.start() for remark in REMARK.finditer(cell)][:4]
    for end in (len(cell), *reversed(remarks)):
        for spelling in dict.fromkeys([cell[:end], CAMEL_HUMP.sub(" ", cell[:end])]):
            if found := _with_language(words(spelling), languages):
                return replace(found, has_remark=end < len(cell))
    return None


def meaning_of(word: str) -> str:
    """The key in WORDS of a folded word, or ""."""
    return _MEANING.get(word, "")


def _with_language(text: Words, languages: Languages) -> Heading | None:
    named = [
        replace(found, language=code) for code, rest in languages.within(text) if (found := _plain(rest))
    ]
    for each in named:
        if each.language in languages.site:
            return each
    if found := _plain(text):  # "Question ID" is not in Indonesian
        return found
    if text and text[-1] in INITIALS and (found := _plain(text[:-1])):
        return replace(found, language=INITIALS[text[-1]])
    return named[0] if named else None


def _plain(typed: Words) -> Heading | None:
    """What a header says that names no language."""
    text = [part for word in typed if word not in _FILLERS for part in COMPOUNDS.get(word, [word])]
    if len(text) == 2 and text[0] in ("a", "r") and text[1].isdecimal():  # "A1", "R2"
        del text[0]
    others = [word for word in text if word not in _MEANING]
    if not text or len(others) > 1 or (others and others[0] not in _LABELS):
        return None
    label = _LABELS[others[0]] if others else None
    meanings = {_MEANING[word] for word in text if word in _MEANING}
    is_source = "source" in meanings
    meanings.discard("source")
    if label is not None:
        meanings.discard("number")  # as in "Answer no. 2"
    role = _ROLE.get(frozenset(meanings))
    takes_label = role in (Role.ANSWER, Role.WRONG) or (role, label) == (Role.CORRECT, 1)
    if role is None or not (meanings if label is None else takes_label):
        return None
    worded_in = set()
    for meaning in meanings - {"number"}:
        for language, spellings in zip(LANGUAGES, WORDS[meaning], strict=True):
            if not set(spellings.split()).isdisjoint(text):
                worded_in.add(language)
    return Heading(role, label, worded_in=frozenset(worded_in), is_source=is_source)
