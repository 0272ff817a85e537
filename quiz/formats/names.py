"""The names that people give to languages, categories and answers, in any language of the interface."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.utils import translation
from django.utils.translation import gettext as _

from ..cards import Card
from ..packs.content import CATEGORIES, category_name
from ..text import fold

Words = tuple[str, ...]

WORD = re.compile(r"[^\W\d_]+|\d+|#")
INITIALS = {"d": "de", "f": "fr", "i": "it", "e": "en"}  # as on any Swiss form
OTHER_LANGUAGE_NAMES = {
    "de": "deu ger dt gsw hochdeutsch schweizerdeutsch",
    "fr": "fra fre frz franz franzoesisch",
    "it": "ita ital",
    "en": "eng engl",
    "rm": "rm roh rumantsch romansh romanisch rätoromanisch raetoromanisch romanche romancio",
}
REGIONS = "ch schweiz suisse svizzera switzerland de at li fr be ca it gb uk us"
OTHER_CATEGORY_NAMES = {
    "specialities": "specialties specialty speciality spezialitaeten spezialität spécialité",
    "traditions": "tradition tradizione",
    "crafts": "craft",
    "geography": "geographie",
    "languages": "language sprache langue lingua",
    "inventions": "invention erfindung invenzione",
}

SAMPLED_QUESTIONS = 200  # are enough to tell a language
_QUOTED = re.compile(r'[«“„"][^«»“”„"]{1,100}[»”“"]')  # as a title or a word to translate is
# Words that most questions in a language have one of, and that the other three languages lack.
_COMMON_WORDS = {
    "de": "der die das dem den ist sind welche welcher welches welchem welchen wie wer wo wann warum hat "
    "liegt heisst von im und wird wurde viele woher womit nennt eine ein frage",
    "fr": "quel quelle quels quelles combien comment pourquoi ou est sont les du dans que qui qu quoi "
    "quand une au aux et sur pour cette lequel laquelle",
    "it": "quale qual quali quanti quante quanto quanta dove chi che cosa quando perche di del della "
    "delle degli dei nel nella sono si una gli chiama domanda",
    "en": "the which what who where when how why is are does did many of and to",
}


def words(text: str) -> Words:
    return tuple(WORD.findall(fold(text)))


def may_be_in(language: str, questions: Sequence[str]) -> bool:
    """Whether the questions' words speak no more for another language than for this one."""
    hits = _hits(questions)
    return hits[language] == max(hits.values())


def leans_to(language: str, questions: Sequence[str]) -> bool:
    """Whether they speak more for this one than for any other."""
    (best, most), (_second, next_most) = _hits(questions).most_common(2)
    return best == language and most > next_most


def language_of(questions: Sequence[str]) -> str:
    """The interface's language that some questions are plainly written in, or ""."""
    (best, most), (_second, next_most) = _hits(questions).most_common(2)
    return best if most >= max(2, len(questions) / 2) and most > 2 * next_most else ""


def _hits(questions: Sequence[str]) -> Counter[str]:
    found = Counter(words(_QUOTED.sub(" ", " ".join(questions))))
    return Counter(
        {code: sum(found[word] for word in common.split()) for code, common in _COMMON_WORDS.items()}
    )


def answers_named(typed: str, answers: Sequence[str]) -> list[int]:
    """The positions of the answers with this text. Case and accents count only between "ou" and "où"."""
    folded = fold(typed)
    alike = [position for position, answer in enumerate(answers) if fold(answer) == folded]
    for spelling in (str, str.casefold):
        if closest := [position for position in alike if spelling(answers[position]) == spelling(typed)]:
            return closest
    return alike


def why_no_card(quoted: str, candidates: list[Card]) -> str:
    """For a name that fits no card, or several."""
    if candidates:
        names = ", ".join(card.name for card in candidates)
        message = _("“%(name)s” fits several cards: %(cards)s. Write the one that you mean.")
        return message % {"name": quoted, "cards": names}
    message = _("“%(name)s” is no card. Write a name such as “8 of hearts”, or a number from 1 to 55.")
    return message % {"name": quoted}


def category_from_name(typed: str) -> str:
    """The code of the category with this name, or else the name as it was typed."""
    return _categories().get(fold(typed), typed.strip())


def category_from_path(path: str) -> str | None:
    """The last part of a Moodle path such as `$course$/top/Geography`, where `//` is a slash."""
    name = re.split(r"(?<!/)/(?!/)", path.strip())[-1].replace("//", "/")
    if re.match(r"\$\w+\$\Z|top\Z|\Z|Default for |Standard für |Défaut pour |Default per ", name):
        return None
    return category_from_name(name)


class Languages:
    """Finds languages by name. It knows those that the site lacks too, so that none is silently left out."""

    def __init__(self, site: Mapping[str, str]) -> None:
        self.site = site
        self._codes = dict(_known_languages())
        for code, name in site.items():
            self._codes[words(name)] = self._codes[words(code)] = code
        self._regions = set(REGIONS.split())

    def named(self, text: str) -> str:
        """The code of the site's language that is the whole text: `fr-CH`, `Französisch`, `F`."""
        if tag := re.fullmatch(r"([a-z]{2,3})[-_][a-z]{2}", fold(text)):
            text = tag[1]
        found = [code for code, rest in self.within(words(text)) if self._codes_of(rest) <= {code}]
        code = found[0] if found else INITIALS.get(fold(text), "")
        return code if code in self.site else ""

    def lacks(self, name: str) -> str:
        message = _("This site has no language “%(name)s”. Add it, or write one of these: %(codes)s.")
        return message % {"name": name, "codes": ", ".join(self.site)}

    def within(self, text: Words) -> Iterator[tuple[str, Words]]:
        """Each language that the words name, with the words that are left."""
        for start, word in enumerate(text):
            for end in range(min(start + 3, len(text)), start, -1):
                code = self._codes.get(text[start:end])
                if not code:
                    continue
                rest = text[end:]
                if rest and rest[0] in self._regions:
                    rest = rest[1:]
                joins_words = word in ("de", "en") and start > 0 and rest and len(rest[0]) > 1
                if not joins_words:  # as in "texte de la question"
                    yield code, text[:start] + rest

    def _codes_of(self, text: Words) -> set[str | None]:
        return {self._codes.get((word,)) for word in text}


@cache
def _known_languages() -> dict[Words, str]:
    known = {code: info for code, info in LANG_INFO.items() if "-" not in code and "name" in info}
    codes = {}
    for interface, _name in settings.LANGUAGES:
        with translation.override(interface):
            for code, info in known.items():
                for name in (code, info["name_local"], translation.gettext(info["name"])):
                    codes[words(name)] = code
    for code, names in OTHER_LANGUAGE_NAMES.items():
        for name in names.split():
            codes[words(name)] = code
    return codes


@cache
def _categories() -> dict[str, str]:
    codes = {}
    for interface, _name in settings.LANGUAGES:
        with translation.override(interface):
            for code in CATEGORIES:
                codes[fold(category_name(code))] = code
    for code, names in OTHER_CATEGORY_NAMES.items():
        for name in names.split():
            codes[fold(name)] = code
    return codes
