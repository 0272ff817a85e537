"""The machine drafts that wait to be read, and their confirmation."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from ..editorial import drafts
from ..editorial.confirming import Proposal, were_read
from ..editorial.drafts import Change, Reason
from ..models import Pack
from ..packs.content import MAX_TITLE
from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import NO_TEXT
from ..packs.validation import contradiction, cut_faults, faults_for_players
from .gaps import TITLE, title_as_text


def waiting(pack: Pack, draft: Draft, language: str) -> list[Proposal]:
    """The language's unconfirmed drafts: the title first, and then in card order."""
    found = _waiting_title(pack, draft, language)
    for entry in draft.entries.values():
        if language in entry.texts and entry.texts[language].has_machine_draft:
            found.append(_proposal(entry, language))
    return found


def _waiting_title(pack: Pack, draft: Draft, language: str) -> list[Proposal]:
    if draft.title.get(language):
        return []
    source = draft.title.get(draft.source_language, "")
    found = []
    for title in pack.machine_titles.filter(language=language, made_from=source).exclude(text=""):
        fault = " ".join(cut_faults(title.text, MAX_TITLE))
        found.append(Proposal(TITLE, language, title_as_text(source), title_as_text(title.text), fault))
    return found


def _proposal(entry: DraftQuestion, language: str) -> Proposal:
    text, source = entry.texts[language], entry.source or NO_TEXT
    if text.made_from == source.asked and text.contradicts(source):
        fault = contradiction(text)
    elif entry.is_out_of_date(language) or entry.has_old_description(language):
        fault = _("The source text has changed since. Draft it again, or revise it.")
    else:
        fault = " ".join(faults_for_players(text.wording()))
    return Proposal(entry.card, language, source, text, fault)


@transaction.atomic
def confirm(pack: Pack, language: str, fingerprints: Collection[str], user: Any) -> int:
    """Confirms the drafts that are still as they were read. Returns how many."""
    pack = drafts.lock(pack)
    draft = drafts.read(pack)
    read = were_read(waiting(pack, draft, language), fingerprints)
    for each in read:
        if each.card == TITLE:
            draft = replace(draft, title=draft.title | {language: each.text.asked.question})
        else:
            draft = draft.with_text(each.card, language, each.text.confirmed(each.source))
    drafts.write(pack, draft, Change(Reason.CONFIRM, user))
    return len(read)
