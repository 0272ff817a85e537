"""How far each text of a draft is."""

from collections.abc import Collection

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from .draft import Draft, DraftQuestion
from .validation import faults_for_players


class State(TextChoices):
    DONE = "done", _("done")
    MISSING = "missing", _("missing or incomplete")
    OUT_OF_DATE = "out-of-date", _("out of date")
    MACHINE_DRAFT = "machine-draft", _("machine draft, to be confirmed")


def state_of(entry: DraftQuestion | None, language: str) -> State:
    if entry is None or language not in entry.texts:
        return State.MISSING
    text = entry.texts[language]
    if any(faults_for_players(text.wording())) or (entry.picture and not text.description.words):
        return State.MISSING
    if text.has_machine_draft:
        return State.MACHINE_DRAFT
    if entry.needs_revising(language):
        return State.OUT_OF_DATE
    return State.DONE


def unfinished_texts(draft: Draft, languages: Collection[str]) -> list[tuple[str, str]]:
    """The card and the language of each text that is not done, in card order. An empty card has none."""
    found = []
    for card, entry in draft.entries.items():
        for language in languages:
            if state_of(entry, language) is not State.DONE:
                found.append((card, language))
    return found
