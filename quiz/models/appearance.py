from django.core.validators import RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from .site import VisibleToPlayers


class Appearance(VisibleToPlayers):
    """The one row that says whose site this is. A site without it looks as it is shipped."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    colour = models.CharField(
        _("colour"),
        max_length=7,
        default="#d0101c",
        validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", _("Write the colour like this: #1f6f43."))],
    )
    is_publishers = models.BooleanField(_("This site is the publisher’s"), default=False)

    class Meta:
        verbose_name = verbose_name_plural = _("logo and colour")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_appearance")]

    def __str__(self) -> str:
        return str(self._meta.verbose_name)

    @classmethod
    def load(cls) -> "Appearance":
        return cls.objects.first() or cls()


class SitePicture(VisibleToPlayers):
    """A picture that belongs to the whole site, as it is served."""

    class Use(models.TextChoices):
        LOGO = "logo", "logo"
        BOARD = "board", "board"
        ICON = "icon", "icon"
        # These are made from the icon, or else from the logo or the colour.
        SMALL_APP_ICON = "app-icon-192", "app-icon-192"
        LARGE_APP_ICON = "app-icon-512", "app-icon-512"
        MASKABLE_APP_ICON = "app-icon-maskable", "app-icon-maskable"

    use = models.CharField(primary_key=True, max_length=20, choices=Use)
    content = models.BinaryField()
    digest = models.CharField(max_length=16)
    extension = models.CharField(max_length=4)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.use
