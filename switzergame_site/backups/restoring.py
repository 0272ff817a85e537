"""Checks and migrates a copy of a backup, and only then puts it in the database's place, in one step."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.models import Session
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.utils import timezone
from django.utils.translation import gettext_noop

from quiz.live import restores
from quiz.models import Site, Upload, WebsiteDownload

from ..database import migrating, storage
from ..database.schema import Schema
from ..database.sqlite import files
from . import rows, saving, scratch, seal
from .contents import Contents
from .fresh_install import has_been_used

_NOT_A_BACKUP = gettext_noop("This file is not a backup of Switzergame Companion. Nothing was changed.")
_DAMAGED = gettext_noop(
    "This backup is damaged. Take another copy of it, or an earlier one. Nothing was changed."
)
_NEWER = gettext_noop("This backup is from a newer version. Install that first. Nothing was changed.")


class Unusable(CommandError):
    """A file that cannot be restored. Its message is for the operator, and `advice` for the desk."""

    def __init__(self, message: str, advice: str = "") -> None:
        super().__init__(message)
        self.advice = advice


def look_into(path: Path) -> Contents:
    """What the site would hold after `restore`, which refuses the same files."""
    with scratch.file_in(settings.DATA_DIR) as copy:
        _copy_checked(path, copy)
        _bring_up_to_date(copy, name=str(path))
        with scratch.connected(copy, DEFAULT_DB_ALIAS):
            return Contents.load()


def restore(path: Path, *, overwrite: bool) -> Path | None:
    """Replaces the site's data with a file's. Returns the file that keeps the earlier data, if any."""
    if storage.probe() == storage.Trouble.READ_ONLY:
        raise CommandError(storage.explain(storage.Trouble.READ_ONLY))
    with scratch.file_in(settings.DATA_DIR) as copy:
        _copy_checked(path, copy)
        _bring_up_to_date(copy, name=str(path))
        with migrating.alone():
            if connection.vendor == "sqlite":
                return _into_sqlite(copy, overwrite)
            return _into_postgresql(copy, overwrite)


def _copy_checked(path: Path, copy: Path) -> None:
    """Copies a backup, or a site's own database file, and refuses one that is damaged."""
    if not seal.is_sqlite(path):
        raise Unusable(f"{path} is not a backup of Switzergame Companion.", _NOT_A_BACKUP)
    try:
        if seal.is_broken(path):
            raise sqlite3.DatabaseError("its checksum is wrong")
        with closing(sqlite3.connect(_source_uri(path), uri=True)) as source:
            scratch.fill(copy, source)
        scratch.check(copy)
    except sqlite3.OperationalError:  # such as a full disk
        raise
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{path} is damaged: {error}. Nothing was changed.", _DAMAGED) from error
    seal.remove(copy)


def _source_uri(path: Path) -> str:
    """A site's own file is read together with its log. A log beside a backup is another database's."""
    if files.has_log(path) and not seal.is_sealed(path):
        return f"{files.uri(path.resolve())}?mode=ro"
    return files.reading_uri(path)


def _bring_up_to_date(copy: Path, name: str) -> None:
    # As the default database, so that not even a careless data migration can reach the real one.
    with scratch.connected(copy, DEFAULT_DB_ALIAS) as backup:
        schema = Schema(backup)
        if not schema.is_ours:
            raise Unusable(f"{name} is not a backup of Switzergame Companion.", _NOT_A_BACKUP)
        try:
            schema.refuse_newer(name)
        except CommandError as error:
            raise Unusable(str(error), _NEWER) from error
        migrating.migrate()
        # A link that has been used since, or a login that has ended, must not come back.
        Site.objects.update(restored_at=timezone.now())
        Session.objects.all().delete()  # with the links for a first administrator
        Site.raise_revision()  # a table's version may now come again, and its ETag must not
        # The web space may hold a later upload. With their old dates, an FTP program would skip the files.
        WebsiteDownload.objects.update(files={})
        Upload.objects.all().delete()  # nor is it known what is online, and no upload may begin unasked
    ContentType.objects.clear_cache()


def _into_sqlite(copy: Path, overwrite: bool) -> Path | None:
    kept = None
    is_worth_keeping = False
    # Before Django connects: its failed attempt would leave the file open, and Windows then renames none.
    if _is_damaged():
        _require(overwrite)
        kept = _set_aside()
    elif _is_used():
        _require(overwrite)
        if Schema(connection).is_ours:
            is_worth_keeping = True
        else:
            kept = _set_aside()

    def keep_once_locked(status: int, _remaining: int, _total: int) -> None:
        """From its first page to its last, SQLite holds the write lock, and readers see the earlier data."""
        nonlocal kept
        if is_worth_keeping and kept is None and status == sqlite3.SQLITE_OK:
            kept = _keep()

    connection.ensure_connection()
    with (
        restores.refusing_writes(),
        closing(connection.copy()) as target,
        closing(sqlite3.connect(copy)) as source,
    ):
        target.ensure_connection()
        source.backup(target.connection, pages=1, progress=keep_once_locked)
    connection.close()  # which moves the log into the file
    return kept


def _is_damaged() -> bool:
    try:
        scratch.check(Path(connection.settings_dict["NAME"]))
    except sqlite3.OperationalError:  # such as a lock
        raise
    except sqlite3.DatabaseError:
        return True
    return False


def _is_used() -> bool:
    try:
        return has_been_used(Schema(connection))
    except DatabaseError:  # such as a missing table
        return True


def _set_aside() -> Path:
    connection.close()
    name = connection.settings_dict["NAME"]
    aside = f"{name}.{saving.stamped('damaged')}"
    for suffix in ("", "-wal", "-shm"):
        if Path(name + suffix).exists():
            Path(name + suffix).rename(aside + suffix)
    return Path(aside)


def _into_postgresql(copy: Path, overwrite: bool) -> Path | None:
    schema = Schema(connection)
    schema.refuse_newer("The database", "Restore into an empty one.")
    kept = None
    is_worth_keeping = has_been_used(schema)
    if is_worth_keeping:
        _require(overwrite)
        if schema.pending():  # so no worker of this version is writing
            kept = _keep()
    migrating.migrate()
    models = Schema(connection).models()
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with restores.refusing_writes():
        # Commands are not guarded, and wait here.
        connection.cursor().execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")  # readers carry on
        if is_worth_keeping and kept is None:
            kept = _keep()
        with scratch.connected(copy) as source:
            rows.replace(models, source, connections[DEFAULT_DB_ALIAS])
    return kept


def _require(overwrite: bool) -> None:
    if not overwrite:
        raise CommandError("The database already holds a site's data. Add --overwrite to replace all of it.")


def _keep() -> Path:
    return saving.keep(saving.stamped("before-restore"))
