"""An empty database serves as a file lock that works on every system, and ends with a killed process."""

import sqlite3
from collections.abc import Callable


def hold(lock: sqlite3.Connection) -> None:
    """Takes an empty database's lock until it is closed. That writes nothing, so it works on a full disk."""
    lock.execute("PRAGMA journal_mode=MEMORY")
    lock.execute("BEGIN EXCLUSIVE")


def try_to_hold(lock: sqlite3.Connection) -> bool:
    """False if another connection keeps the lock for longer than this one waits."""
    return _succeeds(lambda: hold(lock))


def try_to_share(lock: sqlite3.Connection) -> bool:
    """Any number of connections can share the lock, but not while one holds it or waits to."""
    return _succeeds(lambda: lock.executescript("BEGIN; PRAGMA schema_version"))


def _succeeds(locking: Callable[[], object]) -> bool:
    try:
        locking()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True
