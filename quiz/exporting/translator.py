"""The translator's sheet: each part of the source beside its translations, by role and without letters."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ..cards import CARDS
from ..formats.versions import Version
from ..packs.differences import changes_in_source
from ..packs.draft import Draft, DraftQuestion
from ..packs.progress import State, state_of
from ..packs.texts import Text
from .tables import SOURCE, ExportTable

_ANSWERS = ("right", "wrong_1", "wrong_2")
_PARTS = ("question", *_ANSWERS, "explanation")
_DESCRIPTION = "description"


def sheet(draft: Draft, languages: Sequence[str]) -> ExportTable:
    rows: list[dict[str, str]] = []
    marked = set()
    for card, entry in draft.entries.items():
        if entry.source is None:
            continue
        row = {"card": card, "card_name": CARDS[card].name, "version": str(Version.of(entry, draft.slug))}
        row.update(zip((SOURCE + part for part in _PARTS), entry.source.parts, strict=True))
        row[SOURCE + _DESCRIPTION] = entry.source.description.words
        for language in languages:
            row[f"state_{language}"] = _state(entry, language, entry.source)
            if language not in entry.texts:
                continue
            text = entry.texts[language]
            for part, words, then, now in zip(
                _PARTS, text.parts, text.original.parts, entry.source.parts, strict=True
            ):
                is_to_pick = part in _ANSWERS and entry.needs_pick(language)
                row[f"{part}_{language}"] = "" if is_to_pick else words
                if is_to_pick or (then != now and entry.is_out_of_date(language)):
                    marked.add((len(rows), f"{part}_{language}"))
            row[f"{_DESCRIPTION}_{language}"] = text.description.words
            if not entry.has_current_description(language):
                marked.add((len(rows), f"{_DESCRIPTION}_{language}"))
        rows.append(row)
    titles = _titles(draft.source_language, languages, with_pictures=bool(draft.pictures))
    return ExportTable(tuple(titles), rows, frozenset(marked), titles)


def _titles(source_language: str, languages: Sequence[str], *, with_pictures: bool) -> dict[str, str]:
    """By column, in order. An import must understand each of them, in each language of the desk."""
    names = (
        pgettext("header", "Question"),
        pgettext("header", "Right answer"),
        pgettext("header", "Wrong answer") + " 1",
        pgettext("header", "Wrong answer") + " 2",
        pgettext("header", "Explanation"),
    )
    parts = dict(zip(_PARTS, names, strict=True))
    if with_pictures:
        parts[_DESCRIPTION] = pgettext("header", "Picture description")
    state, source = pgettext("header", "State"), pgettext("header", "source")
    titles = {"card": pgettext("header", "Card"), "card_name": pgettext("header", "Card name")}
    titles |= {f"state_{code}": f"{state} {code.upper()}" for code in languages}
    for part, title in parts.items():
        titles[SOURCE + part] = f"{title} {source_language.upper()} ({source})"
        titles |= {f"{part}_{code}": f"{title} {code.upper()}" for code in languages}
    return titles | {"version": pgettext("header", "Version")}


def _state(entry: DraftQuestion, language: str, source: Text) -> str:
    """What there is to do: empty if nothing, and with each part of the source that has changed."""
    state = state_of(entry, language)
    lines = [] if state == State.DONE else [str(state.label)]
    text = entry.texts.get(language)
    if text and entry.needs_revising(language):
        if text.description.words and text.description.picture != entry.picture:
            lines.append(_("The picture has changed since it was described."))
        for label, then, _now in changes_in_source(text, source):
            message = _("%(part)s has changed, from “%(text)s”") if then else _("%(part)s has changed")
            lines.append(message % {"part": label, "text": then})
        if entry.needs_pick(language):
            message = _("Write the answers again, each beside the source’s. They were: %(answers)s")
            lines.append(message % {"answers": " · ".join(sorted(text.asked.answers))})
        else:
            lines.append(_("Mend the marked cells, or write “ok” here if they are still right."))
    elif text and text.has_machine_draft:
        lines.append(_("Revise it, or write “ok” here if it is right."))
    return "\n".join(lines)
