"""Edits of a draft, for the tests of a pack's pages."""

from dataclasses import replace

from quiz.editorial import drafts
from quiz.editorial.drafts import Change, Reason
from quiz.models import Pack


def draft_of(slug="classic"):
    return drafts.read(Pack.objects.get(slug=slug))


def save(pack, content, reason=Reason.EDIT):
    """Returns the moment of the step."""
    change = Change(reason)
    drafts.write(pack, content, change)
    pack.refresh_from_db()
    return change.moment


def reworded(content, card, language, **fields):
    """Without fields, the translation is removed."""
    entry = content.entries[card]
    translations = {**entry.translations, language: replace(entry.translations[language], **fields)}
    if not fields:
        del translations[language]
    return content.with_entries({card: replace(entry, translations=translations)})


def reword(pack, card, language, **fields):
    return save(pack, reworded(drafts.read(pack), card, language, **fields))


def copy_of(pack, slug="copy"):
    return drafts.create(replace(drafts.read(pack), slug=slug), Change(Reason.CREATE))
