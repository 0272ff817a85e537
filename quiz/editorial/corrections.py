"""Carries what a new version corrects in a shipped pack into a site's draft, around the work of its editors.

Three versions meet here: the pack as it was last shipped, as it is shipped now, and the draft. A text is
untouched while the draft has it as it was last shipped. Only such a text is replaced.
"""

from dataclasses import replace

from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import Text


def corrected(draft: Draft, old: Draft, new: Draft) -> Draft:
    """The draft with those changes from `old` to `new` that undo nothing of its own."""
    title = dict(draft.title)
    for language, text in new.title.items():
        if draft.title.get(language) == old.title.get(language):
            title[language] = text

    entries = {}
    for card, entry in draft.entries.items():
        before, after = old.find(entry.identity), new.find(entry.identity)
        if before and after and before != after:
            entries[card] = _corrected(entry, before, after)
    return replace(draft, title=title).with_entries(entries)


def _corrected(entry: DraftQuestion, old: DraftQuestion, new: DraftQuestion) -> DraftQuestion:
    language = entry.source_language
    old, new = old.with_source_language(language), new.with_source_language(language)
    if entry.source is None or old.source is None or new.source is None:
        return entry

    is_ours = _is_untouched(entry.source, old.source) and entry.picture == old.picture
    if not is_ours and not old.source.asked.is_same_as(new.source.asked):
        return entry  # our translations would be of a question that the draft does not ask
    result = entry.with_source(new.source) if is_ours else entry
    for code, text in new.texts.items():
        drafted, shipped = entry.texts.get(code), old.texts.get(code)
        if code == language:
            continue
        if drafted is None or shipped is None:
            is_corrected = is_ours and drafted is None and shipped is None
        else:
            # Whoever confirmed a translation against their own source text has made it theirs.
            is_still_ours = is_ours or drafted.to_json() == shipped.to_json()
            is_corrected = is_still_ours and _is_untouched(drafted, shipped)
        if is_corrected:
            result = result.with_text(code, text)

    category = new.category if entry.category == old.category else entry.category
    order = new.order if is_ours and entry.order == old.order else entry.order
    return replace(result, category=category, order=order)


def _is_untouched(drafted: Text, shipped: Text) -> bool:
    return drafted == shipped and drafted.origin == shipped.origin
