"""Moodle's `{mlang de}…{mlang}` puts several languages in one text. A marked `<span>` has become that too."""

import re
from functools import partial

from django.utils.translation import gettext as _

from ..records import Context, Record
from ..remarks import remark

BLOCK = re.compile(r"\{mlang ++([\w, -]++)\}(.*?)(?:\{mlang *+\}|\Z)", re.DOTALL)
OTHER = "other"  # Moodle's name for any language that has no block of its own


def split(record: Record, context: Context) -> Record:
    """The record with a text in each language that is named in it, and that the site has."""
    ((own, text),) = record.texts.items()
    if not BLOCK.search(" ".join(text.parts)):
        return record
    named = _named(text.question) or _named(" ".join(text.answers))
    languages = [code for code in named if code in context.languages]
    if not languages or OTHER in named:
        languages.insert(0, own)  # first, so that it gives way if it turns out to be a named one
    record.texts = {code: text.with_each_part(partial(_in, code)) for code in languages}
    if lacking := [code for code in named if code != OTHER and code not in context.languages]:
        message = _("The site lacks these languages, so their texts are left out: %(codes)s.")
        record.remarks.append(remark(record.place, message, codes=", ".join(lacking)))
    return record


def _named(source: str) -> list[str]:
    return list(dict.fromkeys(code for block in BLOCK.finditer(source) for code in _codes(block)))


def _codes(block: re.Match[str]) -> list[str]:
    return [re.split("[_-]", name.strip().lower())[0] for name in block[1].split(",")]


def _in(language: str, source: str) -> str:
    named = _named(source)
    shown = next((code for code in (language, OTHER, *named) if code in named), "")
    return BLOCK.sub(lambda block: block[2] if shown in _codes(block) else "", source).strip()
