"""The one font, and how any text is set in it."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _
from reportlab.lib.colors import Color, HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

FONT = "Arimo"
RED = HexColor("#d0101c")
INK = HexColor("#000000")
GREY = HexColor("#595959")

# ReportLab would break a line at the narrow space that French puts before a question mark.
SPACES = str.maketrans({"\t": " ", "\N{NARROW NO-BREAK SPACE}": "\N{NO-BREAK SPACE}"})


class Unprintable(Exception):
    """The font lacks characters. A question such as "Which flag is this?" would be nonsense without them."""

    def __init__(self, lacking: dict[str, str]) -> None:
        super().__init__()
        self.lacking = lacking  # the characters, by the text that has them

    def __str__(self) -> str:
        places = []
        for text, characters in self.lacking.items():
            names = {"characters": characters, "text": Truncator(text).chars(60)}
            places.append(_("%(characters)s in “%(text)s”") % names)
        message = _("The font for printing lacks these characters. Write the texts without them: %(places)s")
        return message % {"places": "; ".join(places)}


@cache
def font() -> TTFont:
    with (files("quiz.printing") / "fonts" / "Arimo-Regular.ttf").open("rb") as file:
        return TTFont(FONT, file)


def style(size: float, **options: Any) -> ParagraphStyle:
    leading = size * (1.35 if size < 16 else 1.15)
    return ParagraphStyle(
        "", fontName=FONT, fontSize=size, leading=leading, bulletFontName=FONT, bulletFontSize=size, **options
    )


def in_colour(style: ParagraphStyle, colour: Color) -> ParagraphStyle:
    """A copy of the style with the owner's colour in place of the shipped red."""
    changed: dict[str, Any] = {}
    for attribute in ("textColor", "bulletColor"):
        if getattr(style, attribute, None) is RED:
            changed[attribute] = colour
    return ParagraphStyle("", parent=style, **changed)


def paragraph(text: str, style: ParagraphStyle, bullet: str | None = None) -> Paragraph:
    """Sets any text as text, never as markup. It keeps its line breaks, but not its empty lines."""
    check_printable([text])
    return Paragraph("<br/>".join(map(escape, _lines(text))), style, bullet)


def check_printable(texts: Iterable[str]) -> None:
    lacking = {}
    for text in texts:
        characters = dict.fromkeys("".join(_lines(text)))
        if unknown := [each for each in characters if ord(each) not in font().face.charToGlyph]:
            lacking[text] = " ".join(unknown)
    if lacking:
        raise Unprintable(lacking)


def _lines(text: str) -> list[str]:
    lines = []
    for line in unicodedata.normalize("NFC", text).translate(SPACES).splitlines():
        visible = "".join(map(_on_paper, line))
        if visible.strip():
            lines.append(visible)
    return lines


def _on_paper(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cc", "Cf") or unicodedata.name(character, "").startswith("VARIATION SELECTOR"):
        return ""
    if category == "Zs" and ord(character) not in font().face.charToGlyph:
        return " "
    return character
