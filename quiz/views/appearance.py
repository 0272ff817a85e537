"""The owner's colour and pictures. An address holds a hash of its content, so a reply never changes."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..editorial.colours import Palette
from ..editorial.pictures import digest_of
from ..models import SitePicture
from ..web.reply_cache import cached_reply
from .pictures import YEAR


@cached_reply
@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def colour(request: HttpRequest, rgb: str, digest: str) -> HttpResponse:
    """Made from its address alone, so that a page from just before a change still gets its colour."""
    if not re.fullmatch("[0-9a-f]{6}", rgb):
        raise Http404
    style_sheet = Palette.of(f"#{rgb}").style_sheet().encode()
    if digest != digest_of(style_sheet):
        raise Http404
    return HttpResponse(style_sheet, content_type="text/css; charset=utf-8")


@cached_reply
@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def site_picture(request: HttpRequest, digest: str, extension: str) -> HttpResponse:
    picture = SitePicture.objects.filter(digest=digest, extension=extension).first()
    if picture is None:
        raise Http404
    return HttpResponse(bytes(picture.content), content_type=f"image/{extension}")
