"""Keeps what a table's latest reply told of its past, since the next repeats all but the newest."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from ..models import Entry
from ..serialization import Document
from ..tables import queries
from ..tables.shown import Shown


class _Page(NamedTuple):
    version: int
    events: list[Document]


class _Shelf:
    """Holds one table's past. Each part is replaced and never changed, so threads can share it."""

    page = _Page(-1, [])
    shown: Shown | None = None


@lru_cache(maxsize=500)
def _shelf(token: str, language: str, revision: UUID) -> _Shelf:
    """The revision is part of the key, as a restored backup may have other events under the same versions."""
    return _Shelf()


def latest_page(
    entry: Entry, language: str, revision: UUID, tell: Callable[[Document], Document]
) -> list[Document]:
    """The page of events that ends with this entry's. Only those that are new to this process are told."""
    shelf = _shelf(entry.table.token, language, revision)
    known = shelf.page
    if known.version > entry.version:  # another thread is ahead
        known = _Shelf.page
    fresh = [tell(event) for event in _events_since(known.version, entry)]
    has_gap = known.version < entry.version and not (fresh and fresh[0]["version"] == known.version + 1)
    events = fresh if has_gap else _last_whole_versions(known.events + fresh)
    shelf.page = _Page(entry.version, events)
    return events


def questions_shown(entry: Entry, language: str, revision: UUID) -> Counter[str]:
    """How often each question came up. Only the entries that are new to this process are read."""
    shelf = _shelf(entry.table.token, language, revision)
    known = shelf.shown
    if known is None or known.version > entry.version:  # another thread may be ahead
        known = Shown.before(entry.table)
    shown = shelf.shown = known.up_to(entry)
    return shown.times


def _events_since(version: int, entry: Entry) -> list[Document]:
    if version == entry.version:
        return []
    if version == entry.version - 1:
        return [event | {"version": entry.version} for event in entry.events]
    return queries.events_before(entry.table, entry.version + 1, after=version)


def _last_whole_versions(events: list[Document]) -> list[Document]:
    if len(events) <= queries.EVENTS_A_PAGE:
        return events
    last_left_out = events[-queries.EVENTS_A_PAGE - 1]["version"]
    return [event for event in events if event["version"] > last_left_out]
