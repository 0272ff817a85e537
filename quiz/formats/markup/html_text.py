"""Gathers the text that a browser would show for some HTML."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from string import ascii_lowercase

from . import mathml
from .styles import LOWERED, RAISED, shifted

BLOCKS = re.compile("p|div|br|hr|li|[oud]l|d[dt]|h[1-6]|t[rdh]|table|caption|pre|blockquote|figcaption")
MEDIA = {"img", "svg", "picture", "video", "audio", "object", "embed", "iframe"}
HIDDEN = {"script", "style"}

_STRUCK, _UNSEEN = "struck", "unseen"
_EFFECTS = {"sup": RAISED, "sub": LOWERED, "s": _STRUCK, "del": _STRUCK, "strike": _STRUCK}
_EFFECTS |= dict.fromkeys([*HIDDEN, "annotation", "annotation-xml"], _UNSEEN)
_STYLE_EFFECTS = {
    "display:none": _UNSEEN,
    "line-through": _STRUCK,
    "vertical-align:super": RAISED,
    "vertical-align:sub": LOWERED,
}
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I"}
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_VOID = {"br", "hr", "img", "embed", "input", "meta", "link", "source", "col", "wbr"}
_MAX_DEPTH = 50


@dataclass
class _Element:
    tag: str
    effect: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    pieces: list[str] = field(default_factory=list)
    numbering: str = "1"  # of a list, as HTML's `type` names it
    next_number: int = 1


class TextCollector(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.has_picture = False
        self.struck: list[str] = []
        self._open = [_Element("")]

    def text(self) -> str:
        """All that was fed. Elements that were left open end here."""
        self.close()
        while len(self._open) > 1:
            self._close_innermost()
        return "".join(self._open[0].pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        self.has_picture |= tag in MEDIA
        if BLOCKS.fullmatch(tag):
            self.handle_data(" ")
        if tag == "li":
            self._number_item(attributes)
        if tag not in _VOID and len(self._open) < _MAX_DEPTH:
            self._open.append(_element(tag, attributes))

    def handle_endtag(self, tag: str) -> None:
        if any(element.tag == tag for element in self._open):
            while self._close_innermost() != tag:
                pass
        if BLOCKS.fullmatch(tag):
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        self._open[-1].pieces.append(data)

    def _close_innermost(self) -> str:
        element = self._open.pop()
        text = mathml.text_of(element.tag, element.attributes, element.pieces)
        if "multilang" in element.attributes.get("class", "") and "lang" in element.attributes:
            text = f"{{mlang {element.attributes['lang']}}}{text}{{mlang}}"
        if element.effect == _STRUCK:
            self.struck.append(text)
        elif element.effect != _UNSEEN:
            self.handle_data(shifted(text, element.effect))
        return element.tag

    def _number_item(self, attributes: dict[str, str]) -> None:
        lists = [element for element in self._open if element.tag in ("ol", "ul")]
        if lists and lists[-1].tag == "ol":
            number = _whole_number(attributes.get("value", ""), lists[-1].next_number)
            self.handle_data(f"{_label(number, lists[-1].numbering)}. ")
            lists[-1].next_number = number + 1


def _element(tag: str, attributes: dict[str, str]) -> _Element:
    element = _Element(tag, _EFFECTS.get(tag, ""), attributes)
    style = "".join(attributes.get("style", "").lower().split())
    for declaration, effect in _STYLE_EFFECTS.items():
        if declaration in style and not element.effect:
            element.effect = effect
    if tag == "ol":
        element.next_number = _whole_number(attributes.get("start", ""), 1)
        element.numbering = attributes.get("type", "1")
        for name, numbering in _LIST_STYLES.items():
            if name in style:
                element.numbering = numbering
    return element


def _whole_number(text: str, default: int) -> int:
    return int(text) if re.fullmatch(r"\d{1,6}", text) else default


def _label(number: int, numbering: str) -> str:
    label = str(number)
    if numbering.lower() == "a" and 1 <= number <= len(ascii_lowercase):
        label = ascii_lowercase[number - 1]
    elif numbering.lower() == "i" and 1 <= number < 40:
        label = "x" * (number // 10) + _ROMAN[number % 10]
    return label.upper() if numbering.isupper() else label
