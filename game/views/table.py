"""The one page for a game on the phone and for a shared table. Its scripts fetch the game and draw it."""

from io import BytesIO

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from quiz import cards
from quiz.live import snapshot
from quiz.models import Language
from quiz.web import negotiation
from quiz.web.addresses import is_local, public_url
from quiz.web.pages import in_language, render_page
from quiz.web.reply_cache import cached_reply

from .. import serialization
from ..defaults import site_rules
from ..tables import queries
from ..wording.table_page import words_for_the_table


@cached_reply
@require_safe
@in_language
def game(request: HttpRequest, language: Language) -> HttpResponse:
    """The same for every game on a phone. With no network, it stands in for a shared table's page too."""
    return _page(request, language)


@require_safe
@cache_control(private=True, no_cache=True)
@in_language
def table(request: HttpRequest, language: Language, token: str) -> HttpResponse:
    if queries.latest_version(token) is None:
        detail = _("There is no such table. Please check the link.")
        return render_page(request, language, "error.html", {"detail": detail}, status=404)
    return _page(request, language, _invitation_url(request, token))


@require_safe
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    """The address in the QR code, which each phone opens in its own language."""
    return redirect("table", negotiation.accepted(snapshot.current(), request).code, token)


@require_safe
@cache_control(private=True, no_cache=True)
def qr_code(request: HttpRequest, token: str) -> HttpResponse:
    if queries.latest_version(token) is None:
        raise Http404
    picture = BytesIO()
    segno.make_qr(_invitation_url(request, token)).save(picture, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def _page(request: HttpRequest, language: Language, invitation: str = "") -> HttpResponse:
    context = {
        "words": words_for_the_table(),
        "site_rules": serialization.of_rules(site_rules()),
        "deck": cards.DECK,
        "invitation": invitation,
        "is_local": is_local(invitation),
    }
    return render_page(request, language, "game/table.html", context)


def _invitation_url(request: HttpRequest, token: str) -> str:
    return public_url(request, reverse("table-join", args=[token]))
