"""The ends of an import that need the database: what it starts from, and the one write."""

from dataclasses import replace
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from .. import formats
from ..editorial import drafts, history, offering, question_pictures
from ..editorial.drafts import Change, Reason
from ..editorial.publishing import DraftChanged, latest_release
from ..formats.choices import Survey
from ..formats.decoding import tidy
from ..formats.doubts import Doubts
from ..formats.records import Context, Mistakes, Reading
from ..models import Language, Pack
from ..packs.content import Wording
from ..packs.draft import Draft, DraftQuestion
from . import banks, planning
from .plans import Plan, Target
from .texts import tidied


def preview(data: bytes, target: Target, format: str = "") -> Plan:
    """What a file would do to the target, or a translator's sheet to its own pack. Writes nothing.

    Raises Mistakes.
    """
    reading = _read(data, target, format)
    own_pack = _pack_of(reading)
    if own_pack and own_pack.slug != target.draft.slug:
        target = replace(target, draft=drafts.read(own_pack), fill_from=None, unlisted=False)
        reading = _read(data, target, format)
        note = _("This translator’s sheet belongs to the pack “%(pack)s”, and goes there.")
        reading.notes.insert(0, note % {"pack": own_pack})
    if target.unlisted:
        _check_may_be_unlisted(target.draft.slug)
    site_questions: list[DraftQuestion] = []
    for pack in Pack.objects.all():
        site_questions += drafts.read(pack).entries.values()
        if pack.slug == target.draft.slug and any(record.card for record in reading.records):
            target = replace(target, history=history.past_questions(pack))
    return planning.plan(reading, replace(target, site_questions=site_questions))


def _read(data: bytes, target: Target, format: str) -> Reading:
    context = Context(
        dict(Language.objects.values_list("code", "name")),
        target.language,
        wordings_of(target.draft),
        encoding=target.encoding,
        table=target.table,
        sheets=target.sheets,
        survey=Survey(doubts=Doubts(target.answers)),
    )
    return formats.read(data, context, format)


def wordings_of(draft: Draft) -> frozenset[Wording]:
    """The draft's texts as its exports have them: with letters, and by role."""
    wordings: set[Wording] = set()
    for entry in draft.entries.values():
        for text in entry.texts.values():
            wordings |= {tidied(text.wording(entry.order)), tidied(text.wording())}
    return frozenset(wordings)


def _pack_of(reading: Reading) -> Pack | None:
    """The pack that a translator's sheet names."""
    slugs = {record.version.pack for record in reading.records if record.version} - {""}
    if not slugs:
        return None
    names = {"pack": ", ".join(sorted(slugs))}
    if len(slugs) > 1:
        raise Mistakes(
            _("This sheet has rows of several packs: %(pack)s. Import each pack’s rows alone.") % names
        )
    pack = Pack.objects.filter(slug__in=slugs).first()
    if pack is None:
        raise Mistakes(
            _("This translator’s sheet belongs to the pack “%(pack)s”, which this site lacks.") % names
        )
    return pack


def _check_may_be_unlisted(slug: str) -> None:
    for pack in Pack.objects.filter(slug=slug):
        try:
            offering.check_place(pack, unlisted=True, continues=pack.continues)
        except offering.CannotOffer as refusal:
            raise Mistakes(str(refusal)) from refusal


def draft_of(slug: str) -> Draft:
    """The draft of a pack, or an empty one if there is no such pack yet."""
    pack = Pack.objects.filter(slug=slug).first()
    return drafts.read(pack) if pack else Draft(slug, {}, "", {})


def finished_content(pack: Pack) -> Draft:
    """What may be lent to another pack."""
    if release := latest_release(pack):
        return Draft.from_letters(release.content, release.identities)
    draft = drafts.read(pack)
    return Draft.from_letters(draft.for_players(), draft.identities)


def fill(pack: Pack, donor: Pack, user: Any) -> Plan:
    """Fills the pack's free cards, as an import that its history can take back. Raises DraftChanged."""
    draft = drafts.read(pack)
    plan = Plan(draft, draft, languages=dict(Language.objects.values_list("code", "name")))
    banks.fill(plan, finished_content(donor))
    if plan.filled:
        apply(plan, str(donor), user)
    return plan


def has_applied(pack: Pack, fingerprint: str) -> bool:
    """Whether the pack's draft is what the plan with this fingerprint would leave."""
    return drafts.read(pack).fingerprint() in fingerprint.split("-")[1:]


@transaction.atomic
def apply(plan: Plan, file_name: str, user: Any = None) -> Pack:
    """Writes the plan. Raises DraftChanged unless the draft is still the one that it was made for."""
    pack = Pack.objects.select_for_update().filter(slug=plan.draft.slug).first()
    if draft_of(plan.draft.slug).fingerprint() != plan.draft.fingerprint():
        raise DraftChanged
    change = Change(Reason.IMPORT, user, tidy(file_name))
    for record in plan.taken.values():
        if record.picture:
            question_pictures.keep(record.picture)
    if pack:
        drafts.write(pack, plan.result, change)
    else:
        try:
            pack = drafts.create(plan.result, change)
        except IntegrityError as error:  # somebody has just made it
            raise DraftChanged from error
    if plan.filled or plan.borrowed:
        _note_borrowed(pack, plan)
    if plan.unlisted:
        _check_may_be_unlisted(pack.slug)
        offering.place(pack, unlisted=True, continues=pack.continues)
    return pack


def _note_borrowed(pack: Pack, plan: Plan) -> None:
    digests = set(pack.borrowed)
    for card, question in plan.result.entries.items():
        of_its_texts = set(map(question.lettered().digest, question.texts))
        digests |= of_its_texts if card in plan.filled else of_its_texts & plan.borrowed
    pack.borrowed = sorted(digests)
    Pack.objects.filter(pk=pack.pk).update(borrowed=pack.borrowed)
