"""A question's picture for the desk, where it need not be published."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ...models import QuestionPicture


@require_safe
@permission_required("quiz.view_question", raise_exception=True)
def picture(request: HttpRequest, digest: str) -> HttpResponse:
    found = get_object_or_404(QuestionPicture, digest=digest)
    return HttpResponse(bytes(found.content), content_type="image/webp")


def address_at_desk(digest: str) -> str:
    return reverse("admin:quiz_question_picture", args=[digest])


def thumbnail(digest: str) -> str:
    """As HTML. Without a picture, a dash."""
    if not digest:
        return "–"
    return format_html('<img class="thumbnail" src="{}" alt="{}">', address_at_desk(digest), _("picture"))
