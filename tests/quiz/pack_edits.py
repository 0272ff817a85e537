"""Edits of a draft, for the tests of a pack's pages."""

from dataclasses import replace

from quiz.editorial import drafts
from quiz.editorial.drafts import Change, Reason
from quiz.models import Pack, Report
from quiz.packs.texts import Asked


def draft_of(slug="classic"):
    return drafts.read(Pack.objects.get(slug=slug))


def save(pack, content, reason=Reason.EDIT):
    """Returns the moment of the step."""
    change = Change(reason)
    drafts.write(pack, content, change)
    pack.refresh_from_db()
    return change.moment


def reworded(draft, card, language, *, confirmed=False, **fields):
    """Without fields, the text is removed. Of `answers`, the right one comes first.

    A translation stays made from what it was made from, unless it is `confirmed` against today's source.
    """
    entry = draft.entries[card]
    if not fields and not confirmed:
        others = {code: text for code, text in entry.texts.items() if code != language}
        return draft.with_entries({card: replace(entry, texts=others)})
    text = entry.texts[language]
    asked = Asked.of(fields.pop("question", text.asked.question), fields.pop("answers", text.asked.answers))
    text = replace(text, asked=asked, **fields)
    if language == draft.source_language:
        return draft.with_entries({card: entry.with_source(text)})
    return draft.with_text(card, language, text.translating(entry.source) if confirmed else text)


def reword(pack, card, language, **fields):
    return save(pack, reworded(drafts.read(pack), card, language, **fields))


def copy_of(pack, slug="copy"):
    return drafts.create(replace(drafts.read(pack), slug=slug), Change(Reason.CREATE))


def reordered(draft, card, order):
    return draft.with_entries({card: replace(draft.entries[card], order=tuple(order))})


def report(pack, message="Wrong", card="hearts-8", language="fr", **more):
    """About the question that the first release has on this card."""
    identity = pack.releases.get(number=1).identities[card]
    return Report.objects.create(
        pack=pack, card=card, identity=identity, language_id=language, release=1, message=message, **more
    )


def for_players(pack, card="hearts-8"):
    """The card as the next release would hold it."""
    return drafts.read_card(Pack.objects.get(pk=pack.pk), card).for_players()


def published_languages(pack, card="hearts-8"):
    return set(for_players(pack, card).translations)
