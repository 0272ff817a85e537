"""Saves one person's edit of a question, and never over somebody else's."""

import json
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from ..models import Pack
from ..packs.draft import Draft, DraftQuestion, new_identity
from ..packs.validation import Fault
from . import drafts, edits, merging
from .drafts import Change, Reason
from .edits import Edit


class FaultyEdit(Exception):
    """The edit contradicts itself, or is more than this person may do."""

    def __init__(self, faults: list[Fault]) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


class Clash(Exception):
    def __init__(self, parts: list[str], theirs: DraftQuestion, mine: DraftQuestion) -> None:
        super().__init__(parts)
        self.parts = parts  # language codes, merging.CATEGORY or merging.PICTURE
        self.theirs = theirs
        self.mine = mine  # their question with this person's changes on top


class OtherSourceLanguage(Exception):
    """The pack has another one by now, and what was typed in that language cannot stand as the source."""

    def __init__(self, theirs: DraftQuestion) -> None:
        super().__init__(theirs.source_language)
        self.theirs = theirs


class NothingSwapped(Exception):
    """Its text tells an editor why."""


@transaction.atomic
def save(pack: Pack, edit: Edit, user: Any) -> DraftQuestion:
    """Writes what the person changed, and returns the question as it is then, on whichever card."""
    draft = drafts.read(drafts.lock(pack))
    if found := edits.faults(edit, user):
        raise FaultyEdit(found)
    card = edit.seen.card
    theirs = draft.find(edit.seen.identity) or draft.entries.get(card) or draft.blank(card)

    versions = []
    for version in (edit.seen, edit.mine):
        if not version.can_have_source(draft.source_language):
            raise OtherSourceLanguage(theirs)
        versions.append(replace(version.with_source_language(draft.source_language), card=theirs.card))
    seen, mine = versions

    merged, clashing = merging.merge_questions(seen, mine, theirs)
    if clashing:
        raise Clash(clashing, theirs, merged)
    entry = _identified(merged, draft) if merged.texts else None
    drafts.write(pack, draft.with_entries({theirs.card: entry}), Change(Reason.EDIT, user))
    return entry or draft.blank(theirs.card)


def _identified(question: DraftQuestion, draft: Draft) -> DraftQuestion:
    """A new question gets an identity, and so does one whose own has come back on another card."""
    twin = draft.find(question.identity)
    if question.identity and (twin is None or twin.card == question.card):
        return question
    identity = new_identity(json.dumps(question.to_json()), taken=draft.identities.values())
    return replace(question, identity=identity)


@transaction.atomic
def swap(pack: Pack, first: str, second: str, user: Any, identity: str | None = None) -> None:
    """Two cards exchange their questions. With `identity`, only if the first still has that one."""
    draft = drafts.read(drafts.lock(pack))
    one, other = draft.entries.get(first), draft.entries.get(second)
    if first == second or (one is None and other is None):
        raise NothingSwapped(_("Nothing was swapped, as there are no two questions to exchange."))
    if identity is not None and identity != draft.identities.get(first, ""):
        raise NothingSwapped(_("Nothing was swapped, as this card has another question by now."))
    drafts.write(pack, draft.with_entries({first: other, second: one}), Change(Reason.SWAP, user))
