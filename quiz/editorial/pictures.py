"""Turns an uploaded picture into one of our own making: upright, in sRGB and without metadata.

Decoding a photo is slow, so do it outside any transaction.
"""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from math import ceil

import pi_heif
from django.core.exceptions import ValidationError
from django.core.files import File
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps

from . import picture_costs

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")  # that Pillow reads itself
MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 60
MAX_SIDE = 30_000  # each row and each column costs memory of its own
STRIP_ROWS = 4  # of the reduced picture, made at a time

_one_at_a_time = threading.Lock()  # or a worker's threads would each take a picture's memory


@dataclass(frozen=True)
class Encoded:
    """A picture as it is stored and served."""

    content: bytes
    extension: str
    width: int
    height: int


def digest_of(content: bytes) -> str:
    """The part of a file's address that changes with its content, so that phones may keep it for good."""
    return sha256(content).hexdigest()[:16]


def decode(upload: File, largest: tuple[int, int]) -> Image.Image:
    """The uploaded picture in RGB or RGBA, shrunk to fit `largest`. A ValidationError says why not."""
    if upload.size > MAX_MEGABYTES * 1024 * 1024:
        raise ValidationError(_("The file is larger than %(limit)d MB.") % {"limit": MAX_MEGABYTES})
    try:
        with _one_at_a_time:
            picture = _shrunk(upload, largest)
    except ValidationError:
        raise
    except Image.DecompressionBombError:
        message = _("The picture has more than %(limit)d megapixels.")
        raise ValidationError(message % {"limit": MAX_MEGAPIXELS}) from None
    except Exception as error:  # each of Pillow's decoders has its own errors for a damaged file
        raise ValidationError(
            _("The file is damaged, or is not a JPEG, HEIC, PNG, WebP or GIF picture.")
        ) from error
    picture.info.clear()
    return picture


def as_webp(picture: Image.Image, quality: int = 80) -> Encoded:
    file = BytesIO()
    picture.save(file, "WEBP", quality=quality)
    return Encoded(file.getvalue(), "webp", picture.width, picture.height)


def as_png(picture: Image.Image) -> Encoded:
    file = BytesIO()
    picture.save(file, "PNG")
    return Encoded(file.getvalue(), "png", picture.width, picture.height)


def _shrunk(upload: File, largest: tuple[int, int]) -> Image.Image:
    longest_side = max(largest)  # either side may become the long one when the picture is turned upright
    file = picture_costs.without_extras(upload)
    file.seek(0)
    picture, profile = (_from_heif if pi_heif.is_supported(file) else _from_pillow)(file, longest_side)
    picture.thumbnail(largest, Image.Resampling.LANCZOS)
    return _in_srgb(picture, profile)


def _from_pillow(file: BytesIO, longest_side: int) -> tuple[Image.Image, bytes | None]:
    """The picture, reduced and upright, and its colour profile."""
    with closing(Image.open(file, formats=FORMATS)) as original:  # only the header is read
        megapixels = original.width * original.height / 1_000_000
        _check_size(original.size, megapixels, picture_costs.most_megapixels(original))
        scale = min(1, longest_side / max(original.size))
        original.draft(None, (ceil(original.width * scale), ceil(original.height * scale)))
        opaque_mode = "CMYK" if original.mode == "CMYK" else "RGB"
        mode = "RGBA" if original.has_transparency_data else opaque_mode
        picture = _reduced(
            lambda top, end: original.crop((0, top, original.width, end)), original.size, mode, longest_side
        )
        with suppress(Exception):  # metadata that cannot be read does not damage the picture
            picture.getexif()[ExifTags.Base.Orientation] = int(original.getexif()[ExifTags.Base.Orientation])
        profile = original.info.get("icc_profile")
    ImageOps.exif_transpose(picture, in_place=True)
    return picture, profile


def _from_heif(file: BytesIO, longest_side: int) -> tuple[Image.Image, bytes | None]:
    """Likewise. The library turns it upright. Its plugin for Pillow would copy all the pixels once more."""
    photo = pi_heif.open_heif(file, remove_stride=False)
    megapixels = picture_costs.heif_megapixels(file.getvalue())
    _check_size(photo.size, megapixels, picture_costs.most_heif_megapixels(photo))
    pixels, stride = photo.data, photo.stride

    def strip(top: int, end: int) -> Image.Image:
        rows = pixels[top * stride : end * stride]
        return Image.frombytes(photo.mode, (photo.size[0], end - top), rows, "raw", photo.mode, stride)

    picture = _reduced(strip, photo.size, "RGBA" if photo.has_alpha else "RGB", longest_side)
    return picture, photo.info.get("icc_profile")


def _check_size(size: tuple[int, int], megapixels: float, limit: int) -> None:
    if megapixels > MAX_MEGAPIXELS:
        raise Image.DecompressionBombError
    if max(size) > MAX_SIDE:
        message = _("The picture is more than %(limit)d pixels wide or high.")
        raise ValidationError(message % {"limit": MAX_SIDE})
    if megapixels > limit:
        message = _("A picture of this kind may have %(limit)d megapixels. Please make it smaller.")
        raise ValidationError(message % {"limit": limit})


def _reduced(
    strip_of: Callable[[int, int], Image.Image], size: tuple[int, int], mode: str, longest_side: int
) -> Image.Image:
    """It goes strip by strip, as converting the whole would copy it several times."""
    (width, height), factor = size, max(1, max(size) // longest_side)
    reduced = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    rows = STRIP_ROWS * factor
    for top in range(0, height, rows):
        strip = strip_of(top, min(top + rows, height))
        if strip.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
            strip = strip.point(lambda grey: grey / 257).convert("L")
        reduced.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return reduced


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):  # a profile that does not fit is no reason to refuse
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, BytesIO(profile), srgb, outputMode=mode) or picture
    return picture.convert(mode)
