"""Tells a fresh install from a site that has something to lose."""

from django.db.models import Model

from quiz.editorial.drafts import Reason
from quiz.editorial.shipped import UPGRADE

from ..database.schema import Schema

# A first start fills these. Changing them takes an account, or leaves a history or a release.
FILLED_AT_START = {
    "auth.group",
    "auth.group_permissions",
    "auth.permission",
    "contenttypes.contenttype",
    "quiz.formreceipt",
    "quiz.language",
    "quiz.pack",
    "quiz.question",
    "quiz.shippedversion",
    "quiz.site",
    "quiz.translation",
    "sessions.session",
}
HISTORIES = {"quiz.historicalpack", "quiz.historicalquestion", "quiz.historicaltranslation"}


def has_been_used(schema: Schema) -> bool:
    """Whether the database holds more than a first start and upgrades have put there."""
    if schema.unknown():
        return True
    return any(_has_later_rows(model) for model in schema.models())


def _has_later_rows(model: type[Model]) -> bool:
    label = model._meta.label_lower
    if label in FILLED_AT_START:
        return False
    rows = model._base_manager.all()
    if label in HISTORIES:
        rows = rows.exclude(history_change_reason__in=[Reason.SHIPPED.value, Reason.CORRECTION.value])
    elif label == "quiz.release":
        rows = rows.exclude(number=1).exclude(published_by=UPGRADE)
    return rows.exists()
