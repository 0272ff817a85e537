"""A card's name and picture, as the readers of one language get them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.urls import reverse

from ..models import Motif
from .local_text import NO_TEXT, LocalText, first


@dataclass(frozen=True)
class CardMotif:
    name: LocalText = NO_TEXT
    picture_hash: str = ""
    thumbnail_hash: str = ""

    @classmethod
    def of(cls, motif: Motif, languages: Iterable[str] = ()) -> "CardMotif":
        """The stored motif, named in the first of these languages that has a name for it."""
        return cls(first(motif.names, languages), motif.picture_hash, motif.thumbnail_hash)

    @property
    def picture(self) -> str | None:
        """The address of the picture that is sharp at a phone's width."""
        return reverse("picture", args=[self.picture_hash]) if self.picture_hash else None

    @property
    def thumbnail(self) -> str | None:
        """The address of its light copy, for a grid of cards."""
        return reverse("picture", args=[self.thumbnail_hash]) if self.thumbnail_hash else self.picture
