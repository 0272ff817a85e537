"""The site as plain files, for ordinary web space."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from .site import VisibleToPlayers


class Website(VisibleToPlayers):
    """The one row that says what the exported pages offer in place of a server."""

    report_address = models.EmailField(
        _("email address for reports"),
        blank=True,
        help_text=_("“Something wrong?” opens a mail to this address. Without one, it is left out."),
    )
    served_site = models.URLField(
        _("address of a served site"),
        blank=True,
        help_text=_("Only if you also run this software on a server: followed games then link to it."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("website")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_website")]

    def __str__(self) -> str:
        return str(_("website"))

    @classmethod
    def load(cls) -> "Website":
        return cls.objects.first() or cls(id=1)


class WebsiteDownload(models.Model):
    """The one row that describes the latest export."""

    made_at = models.DateTimeField()
    version = models.CharField(max_length=16)  # of its pages, which an upgrade changes too
    revision = models.UUIDField(null=True)  # the site's, which only a change at the desk does
    files = models.JSONField()  # by path: a checksum, and the time when the file last changed

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_website_download")]

    def __str__(self) -> str:
        return self.version
