"""Runs the upload behind the desk's pages.

The row says that an upload is wanted, and a lock says who is at it. The lock ends with a killed process
and the row stays, so whoever looks next goes on.
"""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db import connections, transaction
from django.utils import timezone

from ..file_locks import try_to_hold
from ..live import restores, snapshot
from ..models import Upload, WebSpace
from ..upload import public, uploading
from ..upload.errors import UploadFailed
from ..upload.sending import Progress
from ..website import exports
from . import web_space

State = Upload.State

CHECKING = "checking"  # the step after those of the upload itself
PAUSES = (5, 15, 30, 60, 120, 300)  # seconds before each new try, while the server cannot be reached
SECONDS_BETWEEN_REPORTS = 0.5
SECONDS_FOR_THE_LOCK = 1  # long enough for a run that is just ending

logger = logging.getLogger(__name__)


class AlreadyRunning(Exception):
    def __init__(self) -> None:
        super().__init__("Another upload is running. Try again when it has ended.")


class _Stopped(Exception):
    """Somebody has stopped this run, or changed its web space."""


def start(take_over: str = "") -> None:
    """Does nothing new while one is running."""
    fresh = {"state": State.RUNNING, "ticket": uuid4(), "take_over": take_over}
    _upload, is_first = Upload.objects.get_or_create(id=1, defaults=fresh)
    if not is_first:
        ended = Upload.objects.exclude(state=State.RUNNING)
        ended.update(**fresh, step="", done=0, total=0, failure={}, at_stake={})
    transaction.on_commit(go_on)


def stop() -> None:
    Upload.objects.filter(state__in=[State.RUNNING, State.NEEDS_CONSENT]).update(
        state=State.STOPPED, ticket=uuid4(), failure={}, at_stake={}
    )


def go_on() -> None:
    """Has a thread take up the upload that is wanted, unless somebody is at it."""
    threading.Thread(target=_in_the_background, name="upload", daemon=True).start()


def _in_the_background() -> None:
    try:
        work()
    except Exception as error:  # the database is away: the row stays, for the next who looks
        logger.warning("The upload has to wait: %s", error)
    finally:
        connections.close_all()


def work() -> None:
    wanted = Upload.objects.filter(state=State.RUNNING)
    if not wanted.exists():
        return
    # A restore forgets the upload that was wanted.
    with suppress(AlreadyRunning, restores.RestoredMeanwhile), alone():
        while upload := wanted.first():
            with suppress(_Stopped), restores.guard(snapshot.current().restored_at):
                _Run(upload).to_its_end()


@contextmanager
def alone() -> Iterator[None]:
    file = settings.UPLOAD_PASSWORD_FILE.with_name("upload_lock")
    with closing(sqlite3.connect(file, timeout=SECONDS_FOR_THE_LOCK)) as lock:
        if not try_to_hold(lock):
            raise AlreadyRunning
        yield


def confirm(outcome: uploading.Outcome) -> None:
    """For an upload that a command has made. Raises `UploadFailed` unless players have it."""
    ending, failure = _look_as_a_player(outcome)
    Upload.objects.update_or_create(id=1, defaults=ending | {"ticket": uuid4(), "at_stake": {}})
    if failure:
        raise failure


class _Run:
    def __init__(self, upload: Upload) -> None:
        self.take_over = upload.take_over
        self.row = Upload.objects.filter(ticket=upload.ticket)
        self.step = ""
        self.reported_at = 0.0

    def to_its_end(self) -> None:
        try:
            self._put_online()
        except UploadFailed as failure:
            self._note(**_ending_of(failure), failure=_stored(failure))
        except (_Stopped, restores.RestoredMeanwhile):
            raise
        except Exception:  # or the page would show it running for ever
            logger.exception("The upload has failed.")
            self._note(state=State.FAILED, failure={})

    def _put_online(self) -> None:
        outcome = self._upload_patiently()
        self._note(step=CHECKING, done=0, total=0, failure={})
        ending, _failure = _look_as_a_player(outcome)
        self._note(**ending)

    def _upload_patiently(self) -> uploading.Outcome:
        for pause in PAUSES:
            try:
                return self._upload()
            except UploadFailed as failure:
                if not failure.is_passing:
                    raise
                self._wait(pause, failure)
        return self._upload()

    def _upload(self) -> uploading.Outcome:
        destination = web_space.destination()
        if destination is None:
            self._note(state=State.STOPPED)
            raise _Stopped
        return uploading.run(destination, take_over=self.take_over, on_progress=self._report)

    def _wait(self, seconds: int, failure: UploadFailed) -> None:
        self._note(failure=_stored(failure))
        for _second in range(seconds):
            time.sleep(1)
            if not self.row.exists():
                raise _Stopped

    def _report(self, progress: Progress) -> None:
        is_due = time.monotonic() - self.reported_at >= SECONDS_BETWEEN_REPORTS
        if is_due or progress.step != self.step:
            self.step, self.reported_at = progress.step, time.monotonic()
            self._note(step=progress.step, done=progress.done, total=progress.total, failure={})

    def _note(self, **fields: Any) -> None:
        if not self.row.update(**fields):
            raise _Stopped


def _ending_of(failure: UploadFailed) -> dict[str, Any]:
    found = failure.examination
    if found is None or not found.needs_consent:
        return {"state": State.FAILED}
    at_stake = {"token": found.token, "replaced": found.to_replace, "removed": found.to_remove}
    return {"state": State.NEEDS_CONSENT, "at_stake": at_stake}


def _stored(failure: UploadFailed) -> dict[str, Any]:
    return {"cause": failure.cause, "details": failure.details}


def _look_as_a_player(outcome: uploading.Outcome) -> tuple[dict[str, Any], UploadFailed | None]:
    """The fields with which the upload's row ends, and why players do not have it, if so."""
    try:
        public.check(WebSpace.load().public_address, outcome.version)
    except UploadFailed as failure:
        return {"state": State.NOT_SEEN, "failure": _stored(failure)}, failure
    ending = {
        "state": State.ONLINE,
        "failure": {},
        "online_at": timezone.now(),
        "version": exports.version_of(outcome.site),
        "releases": {release.pack.slug: release.number for release in outcome.site.listed.values()},
    }
    return ending, None
