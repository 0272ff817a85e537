"""Exports the site, and brings a folder on web space up to date with it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from django.utils import translation

from ..live.snapshot import Snapshot
from ..website import exports
from ..website.exports import FILE_LIST, CannotExportSite, Export
from . import examining, login
from .destination import Destination
from .errors import Cause, UploadFailed
from .examining import INDEX, Examination, Holds
from .record import Stamp
from .remote import RemoteFolder
from .sending import Progress, Sending, Step

PAUSES = (1.0, 3.0, 10.0)  # seconds before each new connection, once one was cut


class Outcome(NamedTuple):
    files: int  # like the next two, without the website's own records
    sent: int
    removed: int
    version: str  # for `public.check`
    site: Snapshot  # what the folder now holds


class _OnlyLooked(Exception):
    """Leaves an export without its counting as the latest."""


def examine(destination: Destination) -> Examination:
    """What the folder holds, and what `run` would send and remove. It changes nothing."""
    with suppress(_OnlyLooked), _exported() as (_export, stamps), login.connected(destination) as connection:
        found = examining.examine(RemoteFolder(connection, destination.folder), stamps)
        raise _OnlyLooked
    return found


def run(
    destination: Destination, take_over: str = "", on_progress: Callable[[Progress], None] | None = None
) -> Outcome:
    """Sends what changed, and removes what the website no longer has. If it is cut off, call it again.

    A folder that needs the owner's consent is refused, with the `examination` to show her, unless
    `take_over` is that one's token. `on_progress` is called in this thread, and may raise to stop.
    """
    tell = on_progress or (lambda progress: None)
    tell(Progress(Step.EXPORTING))
    with _exported() as (export, stamps):
        sent: set[str] = set()
        removed: set[str] = set()
        for pause in (*PAUSES, None):
            try:
                with login.connected(destination) as connection:
                    tell(Progress(Step.EXAMINING))
                    folder = RemoteFolder(connection, destination.folder)
                    found = examining.examine(folder, stamps)
                    found.refuse_unless_allowed(take_over)
                    sent.update(found.to_send)
                    removed.update(found.to_remove)
                    if not _is_up_to_date(found):
                        Sending(folder, found, stamps, export.read, tell).run()
                break
            except UploadFailed as failure:
                has_begun = bool(sent or removed)
                if pause is None or not (failure.is_passing and has_begun):
                    raise
                time.sleep(pause)
        version = examining.version_in(export.read(INDEX))
    return Outcome(
        len(stamps.keys() - {FILE_LIST}), len(sent - {FILE_LIST}), len(removed), version, export.site
    )


@contextmanager
def _exported() -> Iterator[tuple[Export, dict[str, Stamp]]]:
    try:
        # A refusal is stored, and translated for whoever reads it.
        with translation.override("en"), exports.prepared() as export:
            yield export, {name: Stamp.of(export.read(name)) for name in export.changed_at}
    except CannotExportSite as refusal:
        raise UploadFailed(Cause.NO_EXPORT, reason=str(refusal)) from refusal


def _is_up_to_date(found: Examination) -> bool:
    has_work = found.to_send or found.to_remove or found.leftovers
    return found.holds == Holds.OURS and found.is_finished and not has_work
