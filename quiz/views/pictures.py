"""The pictures of cards and of questions."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..models import Motif, QuestionPicture

YEAR = 365 * 24 * 60 * 60


@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    found = Motif.objects.filter(thumbnail_hash=digest).values_list("thumbnail", flat=True).first()
    if not found:
        found = Motif.objects.filter(picture_hash=digest).values_list("picture", flat=True).first()
    if not found:
        raise Http404
    return HttpResponse(bytes(found), content_type="image/webp")


@require_safe
@cache_control(public=True, max_age=YEAR, immutable=True)
def question_picture(request: HttpRequest, digest: str) -> HttpResponse:
    """Only once a release holds it. Its pack may be unlisted, so search engines are turned away."""
    found = QuestionPicture.objects.filter(digest=digest, is_published=True).first()
    if found is None:
        raise Http404
    return HttpResponse(bytes(found.content), content_type="image/webp", headers={"X-Robots-Tag": "noindex"})
