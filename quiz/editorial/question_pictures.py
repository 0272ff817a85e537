"""Makes, keeps and clears away the questions' own pictures. A draft names one by its digest."""

import re
from collections.abc import Iterable
from datetime import timedelta
from io import BytesIO
from math import sqrt

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone
from PIL import Image

from ..models import Pack, Question, QuestionPicture
from . import pictures

LARGEST = (1280, 960)
MAX_BYTES = 120_000  # every phone stores them, and a pack's JSON with 55 must fit an import
KEPT_UNUSED_FOR = timedelta(days=1)  # a form that was not saved yet may still name it
DIGEST = re.compile(r"\A[0-9a-f]{16}\Z")
METADATA = {"exif", "xmp", "icc_profile"}


def made_from(upload: File) -> bytes:
    """The upload as a WebP of our own making. A ValidationError says why the file cannot be used."""
    return _encoded(pictures.decode(upload, LARGEST))


def taken_over(content: bytes) -> bytes:
    """Likewise, but one that we could have made stays as it is, and so keeps its sharpness and its digest."""
    picture = pictures.decode(ContentFile(content), LARGEST)
    if len(content) <= MAX_BYTES and content[8:12] == b"WEBP":
        with Image.open(BytesIO(content)) as sent:
            is_plain = METADATA.isdisjoint(sent.info) and not getattr(sent, "is_animated", False)
            if is_plain and sent.size == picture.size:
                return content
    return _encoded(picture)


def _encoded(picture: Image.Image) -> bytes:
    while len(content := pictures.as_webp(picture).content) > MAX_BYTES:
        scale = 0.95 * sqrt(MAX_BYTES / len(content))
        picture.thumbnail(
            (max(1, picture.width * scale), max(1, picture.height * scale)), Image.Resampling.LANCZOS
        )
    return content


@transaction.atomic
def keep(content: bytes) -> str:
    """Stores what one of the two above gave, and returns its digest. Only a release makes it public."""
    digest = pictures.digest_of(content)
    QuestionPicture.objects.update_or_create(
        digest=digest, defaults={"received_at": timezone.now()}, create_defaults={"content": content}
    )
    remove_unused()
    return digest


def contents(digests: Iterable[str]) -> dict[str, bytes]:
    """By digest."""
    rows = QuestionPicture.objects.filter(digest__in=digests).values_list("digest", "content")
    return {digest: bytes(content) for digest, content in rows}


def remove_unused() -> None:
    """Removes those that are in no release, and in no draft or its history."""
    in_drafts = Question.objects.filter(picture__isnull=False)
    in_history = Question.history.filter(picture__isnull=False, pack__in=Pack.objects.all())
    unused = QuestionPicture.objects.filter(
        is_published=False, received_at__lt=timezone.now() - KEPT_UNUSED_FOR
    )
    for questions in (in_drafts, in_history):
        unused = unused.exclude(digest__in=questions.values("picture"))
    unused.only("digest").delete()
