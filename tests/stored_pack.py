"""Stores a shipped pack for a test. Most tests need one, and the ORM took a fifth of their time for it."""

from django.db import connection

from quiz.editorial import drafts
from quiz.models import Pack, Question, Translation

MODELS = [Pack, Question, Translation]
TABLES = [each._meta.db_table for model in MODELS for each in (model, model.history.model)]

_rows_by_slug = {}


def stored(draft):
    """The first call makes the pack as the product does. Later ones copy its rows, if their ids are free."""
    may_copy = connection.vendor == "sqlite" and not Pack.history.exists() and not Pack.objects.exists()
    if may_copy and draft.slug in _rows_by_slug:
        _insert(_rows_by_slug[draft.slug])
        return Pack.objects.get()
    pack = drafts.create(draft, drafts.Change(drafts.Reason.SHIPPED))
    if may_copy:
        with connection.cursor() as cursor:
            rows = {table: cursor.execute(f"SELECT * FROM {table}").fetchall() for table in TABLES}
        _rows_by_slug[draft.slug] = rows
    return pack


def _insert(rows_by_table):
    with connection.cursor() as cursor:
        for table, rows in rows_by_table.items():
            places = ", ".join(["%s"] * len(rows[0]))
            cursor.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
