"""Everything that players read, held in the memory of each process."""

import logging
import math
import threading
import time
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID

from django.contrib.contenttypes.models import ContentType
from django.db import close_old_connections
from django.dispatch import receiver

from ..cards import CARDS
from ..cards.names import MotifVocabulary
from ..models import Language, Motif, Release, Site, SiteText, Website
from ..models.site import revision_raised
from . import effects, series
from .appearance import SiteAppearance
from .local_text import fallbacks
from .motifs import CardMotif
from .site_texts import SiteWords, site_words

RECHECK_SECONDS = 1.0

logger = logging.getLogger(__name__)


@dataclass(frozen=True, eq=False)
class Snapshot:
    revision: UUID
    languages: dict[str, Language]
    releases: dict[str, Release]  # by the pack's public name, the default pack first
    default_pack: str | None
    effects: effects.Effects
    words: dict[str, SiteWords]  # by language
    motifs: dict[str, dict[str, CardMotif]]  # by language and card
    motif_vocabulary: MotifVocabulary
    appearance: SiteAppearance = field(default_factory=SiteAppearance)
    website: Website = field(default_factory=Website)
    restored_at: datetime | None = None
    caches: dict[object, Any] = field(default_factory=dict, init=False, repr=False)  # by `SnapshotCache`

    def release_of(self, name: str | None = None) -> Release | None:
        """The live release of that pack, or of the default one if none is named."""
        name = name or self.default_pack or ""
        return self.releases.get(name) or self._by_private_name.get(name)

    def is_unlisted(self, name: str | None) -> bool:
        return name in self.releases and name not in self.listed

    def series(self, name: str) -> list[Release]:
        """The live pack of that name among those that it continues and that continue it, in order."""
        release = self.release_of(name) if name else None
        return self._series[release.pack.public_name] if release else []

    def series_names(self, name: str) -> list[str]:
        return [release.pack.public_name for release in self.series(name)]

    def continuations(self, name: str) -> list[Release]:
        """The live packs that come after that one in its series."""
        release, members = self.release_of(name), self.series(name)
        return members[members.index(release) + 1 :] if release and members else []

    @cached_property
    def by_slug(self) -> dict[str, Release]:
        """For what we have stored ourselves. A slug in a request must not open an unlisted pack."""
        return {release.pack.slug: release for release in self.releases.values()}

    @cached_property
    def _by_private_name(self) -> dict[str, Release]:
        """The link of an unlisted pack goes on working once that is listed."""
        return {release.pack.private_name: release for release in self.releases.values()}

    @cached_property
    def listed(self) -> dict[str, Release]:
        return {slug: release for slug, release in self.releases.items() if not release.pack.unlisted}

    @cached_property
    def offered(self) -> dict[str, Release]:
        """The first pack of each listed series: one for each button that a player sees."""
        return {slug: release for slug, release in self.listed.items() if self.series(slug)[0] == release}

    @cached_property
    def _series(self) -> dict[str, list[Release]]:
        return series.group(self.releases.values())


def _build() -> Snapshot:
    # The revision is read first: a change made while we read the rest is then seen by the next check.
    site = Site.objects.select_related("default_pack").get()
    live = Release.objects.live().select_related("pack")
    default_first = sorted(live, key=lambda release: release.pack_id != site.default_pack_id)
    languages = {language.code: language for language in Language.objects.all()}
    texts = list(SiteText.objects.all())
    motifs = list(Motif.objects.defer("picture", "thumbnail"))
    return Snapshot(
        revision=site.revision,
        restored_at=site.restored_at,
        languages=languages,
        releases={release.pack.public_name: release for release in default_first},
        default_pack=site.default_pack.slug if site.default_pack else None,
        effects=effects.load(),
        website=Website.load(),
        appearance=SiteAppearance.load(),
        words={code: site_words(texts, language, languages) for code, language in languages.items()},
        motifs={code: _shown(motifs, fallbacks(language, languages)) for code, language in languages.items()},
        motif_vocabulary=_vocabulary(motifs, list(languages)),
    )


def _vocabulary(motifs: list[Motif], languages: list[str]) -> MotifVocabulary:
    named = []
    for motif in motifs:
        named += [(CARDS[motif.card], motif.names.get(code, "")) for code in languages]
    return MotifVocabulary.of(named)


def _shown(motifs: list[Motif], languages: list[str]) -> dict[str, CardMotif]:
    return {motif.card: CardMotif.of(motif, languages) for motif in motifs}


class _Keeper:
    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.next_check = 0.0
        self.is_watched = False
        self.is_failing = False
        self.lock = threading.Lock()

    def current(self) -> Snapshot:
        if self.snapshot is None:
            with self.lock:
                if self.snapshot is None:
                    self._put_off()
                    self.snapshot = _build()
        elif time.monotonic() >= self.next_check and self.lock.acquire(blocking=False):
            try:
                self._recheck()
            finally:
                self.lock.release()
        return self.snapshot

    def watch(self) -> None:
        self.is_watched = True
        while True:
            with self.lock:
                self._recheck()
            close_old_connections()
            time.sleep(RECHECK_SECONDS)

    def expire(self) -> None:
        if self.is_watched:
            with self.lock:  # the writer waits for the new snapshot, as readers never do
                self._recheck()
        else:
            self.next_check = 0.0

    def _recheck(self) -> None:
        self._put_off()
        try:
            revision = Site.objects.values_list("revision", flat=True).get()
            if self.snapshot is None or revision != self.snapshot.revision:
                self.snapshot = _build()
                if self.is_watched:
                    ContentType.objects.clear_cache()  # a restored backup may number them otherwise
            self.is_failing = False
        except Exception as error:
            if not self.is_failing:
                logger.warning("Carrying on with the last snapshot: %s", error)
            self.is_failing = True
            self._put_off()

    def _put_off(self) -> None:
        self.next_check = math.inf if self.is_watched else time.monotonic() + RECHECK_SECONDS


_keeper = _Keeper()


def current() -> Snapshot:
    """The snapshot, at most a second old. One thread checks for a change; the others do not wait for it."""
    return _keeper.current()


def watch() -> None:
    """Leaves the checking to a thread of its own, for the rest of the process's life.

    No reader then waits for a database that hangs, and an idle worker too has the last release.
    """
    threading.Thread(target=_keeper.watch, name="snapshot", daemon=True).start()


def last_loaded() -> Snapshot | None:
    """The one that `current` last gave, without a look at the database."""
    return _keeper.snapshot


@receiver(revision_raised)
def expire(**_: Any) -> None:
    """A process sees its own changes at once."""
    _keeper.expire()
