"""Fills a pack's gaps with machine drafts, a few seconds' worth at a time.

A long run is one such batch after another. Each finds its work in the draft and stores its results there,
so a run that breaks off loses nothing, and goes on wherever it is started again.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.utils.translation import gettext as _

from ..editorial import drafts
from ..editorial.drafts import Change, Reason
from ..models import Language, Pack
from ..packs.content import MAX_ANSWER, MAX_DESCRIPTION, MAX_EXPLANATION, MAX_QUESTION, MAX_TITLE, Origin
from ..packs.texts import NO_TEXT, Asked, Description, Text
from ..packs.validation import cut
from . import gaps, secret
from .errors import CannotTranslate, UnknownSource, UnknownTarget
from .gaps import TITLE, Gap, title_as_text

if TYPE_CHECKING:
    from .service import Service

BATCH_SECONDS = 4.0


@dataclass
class Batch:
    drafted: int = 0
    remaining: int = 0  # in the languages that DeepL has
    unknown_languages: list[Language] = field(default_factory=list)
    failure: str = ""


def draft_batch(pack: Pack, languages: Sequence[Language], user: Any, card: str = "") -> Batch:
    """Drafts what one card or the whole pack lacks. It waits for DeepL: call it outside any transaction."""
    from .service import connect

    batch = Batch()
    draft = drafts.read(pack)
    codes = [language.code for language in languages]
    work = gaps.find(pack, draft, codes, card)
    if not work:
        return batch

    translations: dict[Gap, Text] = {}
    try:
        with connect(secret.read()) as service:
            deadline = time.monotonic() + BATCH_SECONDS
            for gap in work:
                if gap.language not in codes:
                    continue
                try:
                    translations[gap] = _translate(service, gap, draft.source_language)
                except UnknownTarget:
                    codes.remove(gap.language)
                    continue
                if time.monotonic() > deadline:
                    break
    except UnknownSource:
        batch.failure = _("DeepL does not translate from %(language)s.") % {"language": pack.source_language}
    except CannotTranslate as error:
        batch.failure = str(error)

    batch.unknown_languages = [each for each in languages if each.code not in codes]
    batch.drafted = _store(pack, translations, user)
    pack.refresh_from_db()
    batch.remaining = len(gaps.find(pack, drafts.read(pack), codes, card))
    return batch


def _translate(service: "Service", gap: Gap, source_language: str) -> Text:
    """Each answer is a text of its own, so it keeps its role. The question tells DeepL what it means."""
    source = gap.source
    if gap.card == TITLE:
        (title,) = service.translate([source.asked.question], source_language, gap.language)
        return title_as_text(cut(title, MAX_TITLE))

    context = source.asked.question
    if gap.is_description:
        (words,) = service.translate([source.description.words], source_language, gap.language, context)
        description_alone = replace(NO_TEXT, description=Description(cut(words, MAX_DESCRIPTION)))
        return description_alone.translating(source)

    texts = [part for part in source.all_parts if part]  # only the last two can be empty
    translated = service.translate(texts, source_language, gap.language, context)
    description = translated.pop() if source.description.words else ""
    explanation = translated.pop() if source.explanation else ""
    question, *answers = translated
    text = Text(
        Asked.of(cut(question, MAX_QUESTION), [cut(answer, MAX_ANSWER) for answer in answers]),
        cut(explanation, MAX_EXPLANATION),
        Origin.MACHINE_DRAFT.value,
        description=Description(cut(description, MAX_DESCRIPTION)),
    )
    return text.translating(source)


@transaction.atomic
def _store(pack: Pack, translations: dict[Gap, Text], user: Any) -> int:
    """Fills the gaps that are still open under the same source, as people worked on while DeepL did."""
    pack = drafts.lock(pack)
    draft = drafts.read(pack)
    languages = list(Language.objects.values_list("code", flat=True))
    still_open = [gap for gap in gaps.find(pack, draft, languages) if gap in translations]
    for gap in still_open:
        if gap.card == TITLE:
            texts = {"text": translations[gap].asked.question, "made_from": gap.source.asked.question}
            pack.machine_titles.update_or_create(language_id=gap.language, defaults=texts)
        elif gap.is_description:
            description = replace(translations[gap].description, is_machine_draft=True)
            entry = draft.entries[gap.card].with_description(gap.language, description)
            draft = draft.with_entries({gap.card: entry})
        else:
            draft = draft.with_text(gap.card, gap.language, translations[gap])
    drafts.write(pack, draft, Change(Reason.MACHINE, user))
    return len(still_open)
