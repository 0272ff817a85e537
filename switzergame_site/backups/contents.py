"""What a site's data amounts to, so that she can compare a backup with what it would replace."""

from dataclasses import dataclass
from datetime import datetime

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Max

from quiz.models import Motif, Pack, Question, Release, Translation


@dataclass(frozen=True)
class Contents:
    packs: list[Pack]
    questions: int
    releases: int
    pictures: int
    pictured_questions: int
    tables: int
    accounts: list[str]
    last_edit: datetime | None

    @classmethod
    def load(cls) -> "Contents":
        edits = []
        for model in (Pack, Question, Translation):
            history = apps.get_model("quiz", f"Historical{model.__name__}")
            edits.append(history.objects.aggregate(last=Max("history_date"))["last"])
        return cls(
            packs=list(Pack.objects.order_by("-id")),
            questions=Question.objects.count(),
            releases=Release.objects.count(),
            pictures=Motif.objects.exclude(picture_hash="").count(),
            pictured_questions=Question.objects.exclude(picture=None).count(),
            tables=apps.get_model("game", "Table").objects.count() if apps.is_installed("game") else 0,
            accounts=list(User.objects.order_by("pk").values_list("username", flat=True)),
            last_edit=max(filter(None, edits), default=None),
        )
