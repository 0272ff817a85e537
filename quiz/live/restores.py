"""Keeps work that began before a restore from writing what it has read into the restored data.

A restore changes `Site.restored_at` under an exclusive lock. A guarded write takes that lock shared, and
goes ahead only if the value is the one that its work began with. That value comes from the snapshot, as a
process goes on reading the old data from there for a moment.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.conf import settings
from django.db import OperationalError, connection, transaction

from ..file_locks import hold, try_to_share

LOCK_FILE = "write_lock"  # for SQLite
ADVISORY_LOCK = int.from_bytes(b"Restore")  # for PostgreSQL
SECONDS_FOR_A_WRITER = 0.25  # on Windows, two that share the lock can be in each other's way for a moment
SECONDS_FOR_A_RESTORE = 3600


class RestoredMeanwhile(OperationalError):
    def __init__(self) -> None:
        super().__init__("A backup has been restored since this work began, or is being restored.")


def guard(restored_at: datetime | None) -> AbstractContextManager[None]:
    """Within it, this thread's writes raise `RestoredMeanwhile` once another restore has begun."""
    wrapper = _on_sqlite if connection.vendor == "sqlite" else _on_postgresql
    return connection.execute_wrapper(partial(wrapper, restored_at))


@contextmanager
def refusing_writes() -> Iterator[None]:
    """For the restore. On PostgreSQL, this is the transaction in which it replaces the data."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.DATA_DIR / LOCK_FILE, SECONDS_FOR_A_RESTORE)) as lock:
            hold(lock)
            yield
    else:
        with transaction.atomic():
            connection.cursor().execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            yield


def _on_sqlite(restored_at: datetime | None, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """From its BEGIN on, a transaction has the database's own write lock, for which a restore waits."""
    if sql.startswith("SELECT") or connection.in_atomic_block:
        return execute(sql, *rest)
    with (
        connection.wrap_database_errors,
        closing(sqlite3.connect(settings.DATA_DIR / LOCK_FILE, SECONDS_FOR_A_WRITER)) as lock,
    ):
        if not try_to_share(lock) or _last_restore() != restored_at:
            raise RestoredMeanwhile
        return execute(sql, *rest)


def _on_postgresql(restored_at: datetime | None, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    """The lock lasts for a transaction, so a lone write gets one."""
    if not connection.in_atomic_block:
        if sql.startswith("SELECT"):
            return execute(sql, *rest)
        with transaction.atomic():
            return _on_postgresql(restored_at, execute, sql, *rest)
    is_first_statement = connection.connection.info.transaction_status.name == "IDLE"
    if is_first_statement and not sql.endswith("READ ONLY"):
        with connection.wrap_database_errors:
            locking = "SELECT pg_try_advisory_xact_lock_shared(%s)"
            (is_shared,) = connection.connection.execute(locking, [ADVISORY_LOCK]).fetchone()
            if not is_shared or _last_restore() != restored_at:
                raise RestoredMeanwhile
    return execute(sql, *rest)


def _last_restore() -> datetime | None:
    """Asks the driver, as the ORM would take longer to build this query than a tap takes to store."""
    (moment,) = connection.connection.execute("SELECT restored_at FROM quiz_site").fetchone()
    return moment.replace(tzinfo=UTC) if moment else None
