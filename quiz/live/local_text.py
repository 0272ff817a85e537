"""Chooses the language in which a reader gets a text of the owner's."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.conf import settings

from ..models import Language


@dataclass(frozen=True)
class LocalText:
    """A text with the language that it is in, which may not be the reader's."""

    text: str = ""
    language: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)

    def __str__(self) -> str:
        return self.text


NO_TEXT = LocalText()


def fallbacks(language: Language, every: Iterable[str]) -> list[str]:
    """The languages whose texts a reader of `language` gets, in the order in which they are tried."""
    return [language.code, language.interface, settings.LANGUAGE_CODE, *every]


def first(texts: Mapping[str, str], languages: Iterable[str]) -> LocalText:
    """The text in the first of these languages that has one."""
    for code in languages:
        if texts.get(code):
            return LocalText(texts[code], code)
    return NO_TEXT
