"""Makes a new or older database ready for use."""

from pathlib import Path

from django.core.management.base import CommandError
from django.db import connection

from quiz.editorial.shipped import load_shipped_packs

from ..backups import saving
from . import storage
from .migrating import alone, migrate
from .schema import Schema


def prepare() -> Path | None:
    """Migrates, and loads the shipped packs. Returns the backup that it made first, if it made one."""
    trouble = storage.probe()
    if trouble == storage.Trouble.READ_ONLY:
        raise CommandError(storage.explain(trouble))
    with alone():
        schema = Schema(connection)
        schema.refuse_newer("The database", "Install that version again, or restore a backup of this one.")
        pending = schema.pending()
        if trouble and pending:
            raise CommandError(f"{storage.explain(trouble)} The database cannot be set up or upgraded.")
        if trouble:
            return None  # it is ready, and what follows would write all the same
        backup = None
        if pending and schema.is_ours:
            # Not named by the time: a start that fails again and again must not fill the disk.
            backup = saving.keep(f"before-{pending[0]}")
        migrate()
        load_shipped_packs()
    return backup
