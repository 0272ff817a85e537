"""Changes the cards' pictures and the names of their motifs."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from django.core.files import File
from django.db import transaction

from ..models import Motif
from . import pictures

MAX_NAME = 40
PHONE_SIZE = (1080, 1440)  # a phone's width, at three pixels to the point
THUMBNAIL_SIZE = (320, 320)


@dataclass(frozen=True)
class MotifPicture:
    large: bytes
    thumbnail: bytes

    @classmethod
    def of(cls, upload: File) -> "MotifPicture":
        """Shrinks an upload to both sizes. A ValidationError says why the file cannot be used."""
        picture = pictures.decode(upload, PHONE_SIZE)
        large = pictures.as_webp(picture).content
        picture.thumbnail(THUMBNAIL_SIZE)
        return cls(large, pictures.as_webp(picture).content)


NO_PICTURE = MotifPicture(b"", b"")


@dataclass
class MotifChange:
    """What changes on one card. All that it does not name stays as it is."""

    card: str
    names: dict[str, str] = field(default_factory=dict)  # by language; an empty one removes the name
    picture: MotifPicture | None = None  # NO_PICTURE removes it

    def apply_to(self, motif: Motif) -> None:
        names = motif.names | self.names
        motif.names = {language: name for language, name in names.items() if name}
        if self.picture is not None:
            motif.picture, motif.picture_hash = self.picture.large, _digest(self.picture.large)
            motif.thumbnail, motif.thumbnail_hash = self.picture.thumbnail, _digest(self.picture.thumbnail)


@transaction.atomic
def store(changes: Iterable[MotifChange]) -> None:
    """Saves the changes, so that players get all of them at once."""
    for change in sorted(changes, key=lambda each: each.card):  # one order of locking, against deadlocks
        motif, _is_new = Motif.objects.select_for_update().get_or_create(card=change.card)
        change.apply_to(motif)
        motif.save()


def _digest(content: bytes) -> str:
    return pictures.digest_of(content) if content else ""
