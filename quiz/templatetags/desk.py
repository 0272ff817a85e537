import re
from difflib import SequenceMatcher

from django.template import Library
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from ..admin.questions.picture import thumbnail

# A space stays with its word: alone it would be what any two texts have in common.
WORD = re.compile(r"\s*(?:\w+|\S)|\s+")
ALIKE = 0.5  # the share of their words that two texts must have in common to be shown as one

register = Library()
register.filter(thumbnail)


@register.filter
def changed_from(new: str, old: str) -> SafeString:
    """The words that went struck out and those that came marked. Unlike texts stand one after the other."""
    parts = _word_by_word(old, new) if _are_alike(old, new) else [("del", old), ("ins", new)]
    return format_html_join("", "<{0}>{1}</{0}>", (part for part in parts if part[1]))


def _are_alike(old: str, new: str) -> bool:
    before, after = (re.findall(r"\w+", text) for text in (old, new))
    return SequenceMatcher(None, before, after, autojunk=False).ratio() >= ALIKE


def _word_by_word(old: str, new: str) -> list[tuple[str, str]]:
    before, after = WORD.findall(old), WORD.findall(new)
    parts = []
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        gone, come = "".join(before[start:end]), "".join(after[new_start:new_end])
        parts += [("span", come)] if kind == "equal" else [("del", gone), ("ins", come)]
    return parts
