"""Translations as a person reads them beside their source, and the confirmation of exactly what was read."""

import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.db import transaction

from ..models import Pack, Release
from ..packs.draft import Draft
from ..packs.texts import Text
from . import drafts
from .drafts import Change, Reason
from .publishing import latest_release


@dataclass(frozen=True)
class Proposal:
    card: str
    language: str
    source: Text
    text: Text
    fault: str = ""  # why it cannot be confirmed as it is

    @property
    def fingerprint(self) -> str:
        """Changes with anything that its reader saw."""
        picture = self.source.description.picture
        seen = [self.card, self.language, picture, self.source.all_parts, self.text.all_parts]
        return sha256(json.dumps(seen).encode()).hexdigest()[:16]


def were_read(proposals: Iterable[Proposal], fingerprints: Collection[str]) -> list[Proposal]:
    return [each for each in proposals if not each.fault and each.fingerprint in fingerprints]


def about_to_be_lost(draft: Draft, live: Release | None) -> list[Proposal]:
    """The translations that players have, and that the next release would hold back.

    One that awaits the pick of its right answer is none of them: that is done on its own screen.
    """
    if live is None:
        return []
    proposals = []
    for card, identity in live.identities.items():
        entry = draft.find(identity)
        if entry is None or entry.source is None:
            continue
        for language in live.content.entries[card].translations:
            text = entry.texts.get(language)
            if text is None or text.is_machine_draft or entry.needs_pick(language):
                continue
            if not entry.is_current(language):
                proposals.append(Proposal(entry.card, language, entry.source, text))
    return sorted(proposals, key=lambda each: list(draft.entries).index(each.card))


@transaction.atomic
def confirm_before_publishing(pack: Pack, fingerprints: Collection[str], user: Any) -> int:
    """Confirms those about to be lost that are still as they were read. Returns how many."""
    pack = drafts.lock(pack)
    draft = drafts.read(pack)
    read = were_read(about_to_be_lost(draft, latest_release(pack)), fingerprints)
    for each in read:
        draft = draft.with_text(each.card, each.language, each.text.confirmed(each.source))
    drafts.write(pack, draft, Change(Reason.CONFIRM, user))
    return len(read)
