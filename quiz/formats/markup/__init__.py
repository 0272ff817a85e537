"""Markup as the plain text that a reader would see."""

import html
import re
from dataclasses import dataclass
from html.entities import html5

from markdown_it import MarkdownIt

from .html_text import TextCollector

MAX_MARKDOWN = 5000  # far more than a card holds; longer texts are not worth rendering
MAX_LINKS = 10  # each open bracket has the rest of the text searched again
# html.parser takes quadratic time over unfinished tags, so it is given none.
ASIDE = re.compile(r"<!--.*?(?:-->|\Z)|<[!?][^<>]*+>", re.DOTALL)
ATTRIBUTE = r"""[\s;]*+[\w:.-]++(?:\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++))?+"""
NOT_A_TAG = re.compile(rf"<(?!/?[a-zA-Z](?=[^<>]*+>)(?:{ATTRIBUTE})*+[\s;]*+/?>)")
AMPERSAND = re.compile(r"&(?!#\d{1,7};|#[xX][0-9a-fA-F]{1,6};)(\w*+;)?")
SURELY_HTML = re.compile(
    r"</(?:[abiups]|em|strong|strike|del|[ou]l|span|div|su[bp]|font|code|pre|li|td|h[1-6]|audio|video)>"
    r"|\S<br ?/?>|<img\s+\w",
    re.IGNORECASE,
)
BARE_PARAGRAPH = re.compile(r"<p>([^<&]*+)</p>")
SPACES = re.compile(r"[ \t\r\n]+")
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


@dataclass(frozen=True)
class Plain:
    text: str
    has_picture: bool = False
    struck: str = ""  # what was struck through, and is left out


def plain(source: str, syntax: str) -> Plain:
    """What Moodle would show for a text in one of its syntaxes. The default one may or may not be HTML."""
    if syntax == "markdown" and len(source) <= MAX_MARKDOWN and source.count("[") <= MAX_LINKS:
        source = source.strip()
        # One line is no list: "1. August" keeps its number.
        return _from_html(MARKDOWN.render(source) if "\n" in source else MARKDOWN.renderInline(source))
    if syntax == "html":
        return _from_html(source)
    if syntax.startswith("plain"):
        return Plain(source.strip())
    if SURELY_HTML.search(source):
        shown = _from_html(source)
        if shown.text or shown.has_picture or shown.struck:
            return shown
    return Plain(unescape(source).strip())


def unescape(text: str) -> str:
    return html.unescape(AMPERSAND.sub(_escaped, text))


def _escaped(ampersand: re.Match[str]) -> str:
    """Only a whole entity is one. To HTML's own rules, "&notes" is "¬es", and a link's "&copy=1" is "©=1"."""
    return ampersand[0] if ampersand[1] in html5 else f"&amp;{ampersand[0][1:]}"


def _from_html(source: str) -> Plain:
    if paragraph := BARE_PARAGRAPH.fullmatch(source):  # as most of Moodle's texts are
        return Plain(SPACES.sub(" ", paragraph[1]).strip())
    collector = TextCollector()
    collector.feed(NOT_A_TAG.sub("&lt;", AMPERSAND.sub(_escaped, ASIDE.sub("", source))))
    text = SPACES.sub(" ", collector.text()).strip()
    return Plain(text, collector.has_picture, " ".join(collector.struck).strip())
