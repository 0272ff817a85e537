"""Counts the answers that players choose.

Counts gather in memory and a thread stores them, so that no request waits for the database. While that
is away they stay in memory. A process that is killed loses those it has not stored.
"""

import logging
import threading
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, connections, transaction
from django.db.models import F

from ..live import restores, snapshot
from ..models import Release, Tally

GATHER_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Choice(NamedTuple):
    pack: str
    release: int
    card: str
    letter: str


@transaction.atomic
def store(choices: Counter[Choice]) -> None:
    # Sorted, so that two processes lock the rows in the same order.
    for (pack, number, card, letter), times in sorted(choices.items()):
        release = Release.objects.filter(pack__slug=pack, number=number).values_list("pk", flat=True).first()
        if release is not None:
            tally, _created = Tally.objects.get_or_create(release_id=release, card=card, letter=letter)
            Tally.objects.filter(pk=tally.pk).update(count=F("count") + times)


class _Collector:
    def __init__(self) -> None:
        self.waiting: Counter[Choice] = Counter()
        self.restored_at: datetime | None = None  # of the data that the waiting answers were given to
        self.is_due = False
        self.lock = threading.Lock()

    def add(self, choice: Choice) -> None:
        site = snapshot.last_loaded()
        with self.lock:
            if site and not self.waiting:
                self.restored_at = site.restored_at
            self.waiting[choice] += 1
            if not self.is_due:
                self.schedule()

    def schedule(self, *, holds_up_exit: bool = True) -> None:
        timer = threading.Timer(GATHER_SECONDS, self._run)
        timer.daemon = not holds_up_exit
        try:
            timer.start()
            self.is_due = True
        except RuntimeError as error:
            logger.warning("Answers are not being counted: %s", error)

    def flush(self) -> bool:
        """Stores what has gathered. False if the database is away."""
        with self.lock:
            choices, self.waiting = self.waiting, Counter()
            restored_at = self.restored_at
        try:
            with restores.guard(restored_at):
                store(choices)
        except restores.RestoredMeanwhile:
            pass  # a release of that number may ask other questions now
        except (InterfaceError, OperationalError):
            with self.lock:
                self.waiting += choices
                self.restored_at = restored_at
            return False
        except Exception as error:
            logger.warning("%d answers were not counted: %s", choices.total(), error)
        return True

    def _run(self) -> None:
        """The next thread starts only after this one, so that they cannot pile up at a locked database."""
        is_there = self.flush()
        with self.lock:
            self.is_due = False
            if self.waiting:
                self.schedule(holds_up_exit=is_there)
        connections.close_all()


_collector = _Collector()


def count(choice: Choice) -> None:
    """Counts one answer. It returns at once, and never fails."""
    _collector.add(choice)
