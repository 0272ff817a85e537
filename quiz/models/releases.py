from functools import cached_property
from typing import Any, NoReturn

from django.db import models, transaction
from django.utils.translation import gettext_lazy as _

from ..packs.content import PackContent
from .packs import Pack
from .pictures import QuestionPicture
from .site import VisibleToPlayers


class ReleaseQuerySet(models.QuerySet["Release"]):
    def live(self) -> "ReleaseQuerySet":
        """What players are offered: the latest release of each pack that is not retired."""
        later = Release.objects.filter(pack=models.OuterRef("pack"), number__gt=models.OuterRef("number"))
        return self.filter(~models.Exists(later), pack__retired=False).order_by("pack_id")

    def update(self, **fields: Any) -> NoReturn:
        raise TypeError("A release never changes. Publish a new one.")


class Release(VisibleToPlayers):
    """A pack as it was published: complete, checked and never changed again."""

    pack = models.ForeignKey(Pack, models.PROTECT, related_name="releases", verbose_name=_("pack"))
    number = models.PositiveIntegerField(_("number"))
    data = models.JSONField(editable=False)
    # By card and language, so that releases can be compared without being loaded.
    question_digests = models.JSONField(default=dict, editable=False)
    identities = models.JSONField(default=dict, editable=False)  # of its questions, by card
    published_at = models.DateTimeField(_("published at"), auto_now_add=True)
    published_by = models.CharField(_("published by"), max_length=150, blank=True)

    objects = ReleaseQuerySet.as_manager()

    class Meta:
        verbose_name = _("release")
        verbose_name_plural = _("releases")
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="one_release_a_number")]

    def __str__(self) -> str:
        return f"{self.pack} {self.number}"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("A release never changes. Publish a new one.")
        for card, entry in self.content.entries.items():
            # The sign keeps SQLite from taking a digest of digits for a number.
            self.question_digests[card] = {code: f"#{entry.digest(code)}" for code in entry.translations}
        with transaction.atomic():
            QuestionPicture.objects.filter(digest__in=self.content.pictures).update(is_published=True)
            super().save(**options)

    @cached_property
    def content(self) -> PackContent:
        return PackContent.from_json(self.data)

    def borrowed_hashes(self) -> dict[str, str]:
        """The hashes of the questions with which its pack was topped up, by card."""
        hashes = self.content.question_hashes
        return {card: digest for card, digest in hashes.items() if digest in self.pack.borrowed}
