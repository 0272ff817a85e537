"""The owner's colour and pictures, as pages link them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.templatetags.static import static
from django.urls import reverse

from ..editorial.colours import SHIPPED_COLOUR, Palette
from ..editorial.pictures import digest_of
from ..models import Appearance, SitePicture

Use = SitePicture.Use


@dataclass(frozen=True)
class LinkedPicture:
    digest: str
    extension: str
    width: int
    height: int

    @property
    def url(self) -> str:
        return reverse("site-picture", args=[self.digest, self.extension])


@dataclass(frozen=True)
class SiteAppearance:
    colour: str = SHIPPED_COLOUR
    is_publishers: bool = False
    pictures: Mapping[str, LinkedPicture] = field(default_factory=dict)  # by use

    @classmethod
    def load(cls) -> "SiteAppearance":
        row = Appearance.load()
        pictures = {}
        for each in SitePicture.objects.defer("content"):
            pictures[each.use] = LinkedPicture(each.digest, each.extension, each.width, each.height)
        return cls(row.colour.lower(), row.is_publishers, pictures)

    @cached_property
    def palette(self) -> Palette:
        return Palette.of(self.colour)

    @cached_property
    def _style_sheet_digest(self) -> str:
        return digest_of(self.palette.style_sheet().encode())

    @property
    def style_sheet(self) -> str | None:
        """The address of the colour's style sheet. The shipped colour needs none."""
        if self.colour == SHIPPED_COLOUR:
            return None
        return reverse("colour", args=[self.colour.removeprefix("#"), self._style_sheet_digest])

    @property
    def logo(self) -> LinkedPicture | None:
        return self.pictures.get(Use.LOGO)

    @property
    def board(self) -> LinkedPicture | None:
        return self.pictures.get(Use.BOARD)

    @property
    def icon(self) -> str:
        """The address of the icon for a browser's tab, which also stands in for a missing logo."""
        return self._address(Use.SMALL_APP_ICON) or static("site/icon.svg")

    @property
    def touch_icon(self) -> str:
        return self._address(Use.SMALL_APP_ICON) or static("site/icon-192.png")

    def manifest_icons(self) -> list[dict[str, str]]:
        if Use.SMALL_APP_ICON not in self.pictures:
            return [
                {"src": static("site/icon-192.png"), "sizes": "192x192", "purpose": "any maskable"},
                {"src": static("site/icon-512.png"), "sizes": "512x512", "purpose": "any maskable"},
            ]
        return [
            {"src": self.pictures[Use.SMALL_APP_ICON].url, "sizes": "192x192", "purpose": "any"},
            {"src": self.pictures[Use.LARGE_APP_ICON].url, "sizes": "512x512", "purpose": "any"},
            {"src": self.pictures[Use.MASKABLE_APP_ICON].url, "sizes": "512x512", "purpose": "maskable"},
        ]

    def _address(self, use: str) -> str | None:
        picture = self.pictures.get(use)
        return picture.url if picture else None
