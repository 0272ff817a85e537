"""Who is playing. The page is a frame: its script keeps the people on the phone."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ..live import snapshot
from ..models import Language
from ..web.pages import in_language, render_page
from ..web.reply_cache import cached_reply
from .pack_choices import pack_buttons

LONGEST_NAME = 30  # here, in a round and at a table


@cached_reply
@require_safe
@in_language
def people(request: HttpRequest, language: Language) -> HttpResponse:
    site = snapshot.current()
    context = {
        "pack_buttons": pack_buttons(site, language.code, site.release_of(), for_one_card=False),
        "longest_name": LONGEST_NAME,
    }
    return render_page(request, language, "quiz/people.html", context)
