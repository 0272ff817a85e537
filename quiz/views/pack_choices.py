"""The packs between which a page lets a player switch."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.urls import get_script_prefix

from ..live.local_text import LocalText
from ..live.snapshot import Snapshot
from ..live.snapshot_cache import SnapshotCache
from ..models import Release
from ..packs.content import PackContent

_buttons: SnapshotCache[str] = SnapshotCache(limit=500)


@dataclass(frozen=True)
class PackChoice:
    """One button. It stands for a whole series, under the name of its first pack."""

    slug: str
    title: LocalText
    is_default: bool
    is_shown: bool
    series: list[str]
    is_unlisted: bool


def title_of(pack: PackContent, language: str) -> LocalText:
    return LocalText(pack.title_in(language), pack.title_language(language))


def _choices(site: Snapshot, language: str, shown: Release | None) -> list[PackChoice]:
    """Those on offer. An unlisted pack joins them only on its own pages."""
    firsts = list(site.offered.values())
    if shown and shown.pack.unlisted:
        firsts = site.series(shown.pack.public_name)[:1] + firsts
    choices = []
    for first in firsts:
        slug = first.pack.public_name
        choices.append(
            PackChoice(
                slug,
                title_of(first.content, language),
                is_default=slug == site.default_pack,
                is_shown=shown in site.series(slug),
                series=site.series_names(slug),
                is_unlisted=first.pack.unlisted,
            )
        )
    return choices


def pack_buttons(site: Snapshot, language: str, shown: Release | None, *, for_one_card: bool) -> str:
    """The row of buttons, as HTML. It is the same on all 55 questions of a pack, and rendered once."""
    name = (language, shown, for_one_card, get_script_prefix())
    return _buttons.get_or_make(site, name, lambda: _render_buttons(site, language, shown, for_one_card))


def _render_buttons(site: Snapshot, language: str, shown: Release | None, for_one_card: bool) -> str:
    packs = _choices(site, language, shown)
    unlisted = next((pack.slug for pack in packs if pack.is_unlisted), "")
    context = {"packs": packs, "unlisted": unlisted, "lang": language, "for_one_card": for_one_card}
    return render_to_string("quiz/_packs.html", context)
