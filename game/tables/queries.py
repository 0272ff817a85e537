"""The queries that polls, pages and actions make.

They are in SQL, as the ORM would take several times longer to build them than they take to run. Whole rows
take their columns from the models, so a new field of text, whole numbers or JSON needs no line here.
"""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

from ..engine import Rules
from ..models import Entry, Table
from ..models.compact import CompactDecoder
from ..models.tables import TOKEN_PATTERN
from ..serialization import Document

EVENTS_A_PAGE = 50

# Play needs no dates, which each database returns in its own way. Django loads one when it is asked for.
_TABLE_FIELDS = [field for field in Table._meta.concrete_fields if field.name != "created_at"]
_ENTRY_FIELDS = [field for field in Entry._meta.concrete_fields if field.name != "created_at"]
_INSERTED_FIELDS = [field for field in Entry._meta.concrete_fields if not field.primary_key]
_SETTINGS_COLUMN = [field.name for field in _TABLE_FIELDS].index("settings")


def _columns(fields: Sequence[models.Field], prefix: str = "") -> str:
    return ", ".join(f"{prefix}{field.column}" for field in fields)


# A read must begin with SELECT, or the site's database/write_gate.py takes it for a write.
_LATEST_VERSION = (
    "SELECT MAX(version) FROM game_entry WHERE table_id = (SELECT id FROM game_table WHERE token = %s)"
)
_LATEST_ENTRY = (
    f"SELECT {_columns(_TABLE_FIELDS, 't.')}, {_columns(_ENTRY_FIELDS, 'e.')} "
    "FROM game_table t JOIN game_entry e ON e.table_id = t.id "
    "WHERE t.token = %s ORDER BY e.version DESC LIMIT 1"
)
_EVENTS = (
    "SELECT version, events FROM game_entry "
    "WHERE table_id = %s AND version > %s AND version < %s ORDER BY version DESC LIMIT %s"
)
_AROUND_QUESTIONS = (
    "SELECT e.version, e.question, e.events FROM game_entry e "
    "LEFT JOIN game_entry earlier ON earlier.table_id = e.table_id AND earlier.version = e.version - 1 "
    "WHERE e.table_id = %s AND e.version > %s AND e.version < %s "
    "AND (e.question <> '' OR earlier.question <> '') ORDER BY e.version"
)
_PLACEHOLDERS = ", ".join(["%s"] * len(_INSERTED_FIELDS))
_INSERT = f"INSERT INTO game_entry ({_columns(_INSERTED_FIELDS)}) VALUES ({_PLACEHOLDERS})"

_Model = TypeVar("_Model", Table, Entry)

_is_token = re.compile(TOKEN_PATTERN).fullmatch
_decode = CompactDecoder().decode


def latest_version(token: str) -> int | None:
    if not _is_token(token):
        return None
    with connection.cursor() as cursor:
        cursor.execute(_LATEST_VERSION, [token])
        version: int | None = cursor.fetchone()[0]
        return version


def latest(token: str) -> Entry | None:
    """The table's last entry, with its table."""
    if not _is_token(token):
        return None
    with connection.cursor() as cursor:
        cursor.execute(_LATEST_ENTRY, [token])
        row = cursor.fetchone()
    if row is None:
        return None
    table_row, entry_row = row[: len(_TABLE_FIELDS)], row[len(_TABLE_FIELDS) :]
    entry = _loaded(Entry, _ENTRY_FIELDS, entry_row)
    entry.table = _loaded(Table, _TABLE_FIELDS, table_row)
    entry.table.rules = _rules(table_row[_SETTINGS_COLUMN])
    return entry


def events_before(table: Table, version: int, after: int = -1) -> list[Document]:
    """A page of events, oldest first. It holds whole versions only, so that paging back misses none."""
    page: list[Document] = []
    with connection.cursor() as cursor:
        cursor.execute(_EVENTS, [table.pk, after, version, EVENTS_A_PAGE])
        for each_version, stored in cursor:
            events = _decode(stored)
            if len(page) + len(events) > EVENTS_A_PAGE:
                break
            page[:0] = [event | {"version": each_version} for event in events]
    return page


def around_questions(table: Table, after: int, before: int) -> list[tuple[int, str, list[Document]]]:
    """The version, question and events of each entry that has an open question or follows one."""
    with connection.cursor() as cursor:
        cursor.execute(_AROUND_QUESTIONS, [table.pk, after, before])
        return [(version, question, _decode(events)) for version, question, events in cursor]


def insert(entry: Entry) -> None:
    """Saves a new entry in one statement, so that SQLite's write lock is never held while Python runs."""
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up again at each use
    row = [field.get_db_prep_save(field.pre_save(entry, add=True), database) for field in _INSERTED_FIELDS]
    with database.cursor() as cursor:
        if database.vendor == "sqlite":  # with RETURNING, it would keep the lock until the row is fetched
            cursor.execute(_INSERT, row)
            entry.pk = cursor.lastrowid
        else:
            cursor.execute(f"{_INSERT} RETURNING id", row)
            (entry.pk,) = cursor.fetchone()
    entry._state.adding, entry._state.db = False, DEFAULT_DB_ALIAS  # as `save` leaves it


@lru_cache(maxsize=256)  # most tables have the same
def _rules(settings: str) -> Rules:
    return Rules(**json.loads(settings))


def _loaded(model: type[_Model], fields: Sequence[models.Field], row: Sequence[Any]) -> _Model:
    values = []
    for field, value in zip(fields, row, strict=True):
        values.append(json.loads(value, cls=field.decoder) if isinstance(field, models.JSONField) else value)
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)
