from django.db import models
from django.utils.translation import gettext_lazy as _

from quiz.models import VisibleToPlayers

from ..engine import Rules


class DefaultRules(VisibleToPlayers):
    """The site's settings for the board. Until someone saves them, there is no row."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    settings = models.JSONField(default=dict, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("rules of the board")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_set_of_default_rules")]

    def __str__(self) -> str:
        return str(_("Rules of the board"))

    @classmethod
    def load(cls) -> "DefaultRules":
        return cls.objects.first() or cls()

    @property
    def rules(self) -> Rules:
        return Rules().changed(**self.settings)
