"""A round of ten. The page is a frame: its script fills it with the question pages' own HTML."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ..live import snapshot
from ..models import Language
from ..web.pages import in_language, render_page
from ..web.reply_cache import cached_reply
from .pack_choices import pack_buttons
from .people import LONGEST_NAME

MOST_PLAYERS = 4  # beside the people whom the phone knows


@cached_reply
@require_safe
@in_language
def round_of_ten(request: HttpRequest, language: Language) -> HttpResponse:
    site = snapshot.current()
    context = {
        "pack_buttons": pack_buttons(site, language.code, site.release_of(), for_one_card=False),
        "player_numbers": range(1, MOST_PLAYERS + 1),
        "longest_name": LONGEST_NAME,
    }
    return render_page(request, language, "quiz/round.html", context)
