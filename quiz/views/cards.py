"""From the drawn card to its question: the picker, the search and the question page.

A pack in the path is the one whose picker the player came from, and onward links keep it. On a question,
`?pack=` is for that card alone.
"""

from typing import Any
from urllib.parse import quote, urlencode

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from ..cards import DECK, Card, names, suggestions
from ..live import snapshot
from ..live.lookup import Lookup, look_up
from ..models import Language, Release
from ..web import negotiation
from ..web.pages import in_language, pack_url, render_page, usual_pack
from ..web.prerendering import is_export, is_prerendered
from ..web.reply_cache import cached_reply
from .pack_choices import pack_buttons, title_of


@cached_reply
@require_safe
@vary_on_headers("Accept-Language", "Cookie")
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    language = negotiation.preferred(snapshot.current(), request)
    with translation.override(language.interface):
        return _picker(request, language, request.GET.get("pack", ""))


@cached_reply
@require_safe
@in_language
def picker(request: HttpRequest, language: Language, pack: str = "") -> HttpResponse:
    return _picker(request, language, pack or request.GET.get("pack", ""))


def _picker(request: HttpRequest, language: Language, slug: str) -> HttpResponse:
    site = snapshot.current()
    release = site.release_of(slug) or site.release_of()
    context = {
        "cards": DECK,
        "pack_buttons": pack_buttons(site, language.code, release, for_one_card=False),
        "usual_pack": usual_pack(slug),
        "pack_is_gone": bool(slug) and site.release_of(slug) is None,
    }
    return render_page(request, language, "quiz/picker.html", context)


@require_safe
@in_language
def search(request: HttpRequest, language: Language, pack: str = "") -> HttpResponse:
    usual = usual_pack(pack or request.GET.get("pack"))
    if is_prerendered(request) and not request.GET:
        # This page holds every card, and its script shows those that fit.
        return render_page(request, language, "quiz/search.html", {"cards": DECK, "usual_pack": usual})
    name = request.GET.get("q", "").strip()
    if not name:
        return redirect(pack_url("picker", language.code, usual))
    found = names.find(name, snapshot.current().motif_vocabulary)
    if len(found) == 1:
        return redirect(pack_url("question", language.code, usual, found[0].code))
    return _candidates(request, language, name, found, usual)


def _candidates(
    request: HttpRequest, language: Language, name: str, found: list[Card], usual: str
) -> HttpResponse:
    nearest = [] if found else suggestions.nearest(name, snapshot.current().motif_vocabulary)
    context = {"name": name, "cards": found or nearest, "are_nearest": not found, "usual_pack": usual}
    return render_page(request, language, "quiz/candidates.html", context, status=200 if found else 404)


@cached_reply
@require_safe
@in_language
def question(request: HttpRequest, language: Language, card: str, pack: str = "") -> HttpResponse:
    site = snapshot.current()
    slug = request.GET.get("pack") or pack
    found = names.find(card, site.motif_vocabulary, digits_are_numbers=True)
    if len(found) != 1:
        return _candidates(request, language, card, found, usual_pack(slug))
    release = site.release_of(slug)
    if release is None and pack and slug == pack:  # retired while its picker was open
        return redirect("question", language.code, found[0].code)
    if release is None:
        detail = _("This pack of questions is not on offer.")
        context: dict[str, Any] = {"detail": detail, "language_links": []}
        return render_page(request, language, "error.html", context, status=404)
    lookup = look_up(release, found[0], language.code, site.effects)
    context = {
        "lookup": lookup,
        "usual_pack": usual_pack(pack),
        "pack_buttons": pack_buttons(site, language.code, release, for_one_card=not is_export(request)),
        "next_question": _next_question(request, language, lookup),
        "report_mail": _report_mail(release, lookup) if is_export(request) else "",
    }
    return render_page(request, language, "quiz/question.html", context)


def _next_question(request: HttpRequest, language: Language, lookup: Lookup) -> str:
    """The address of the same card in the next pack of the series, if there is one."""
    later = snapshot.current().continuations(lookup.pack)
    if not later:
        return ""
    pack = later[0].pack.public_name
    if is_export(request):
        return pack_url("question", language.code, pack, lookup.card.code)
    return f"?pack={pack}"


def _report_mail(release: Release, lookup: Lookup) -> str:
    address = snapshot.current().website.report_address
    if not address:
        return ""
    title = title_of(release.content, lookup.language)
    lines = [lookup.wording.question]
    lines += [f"{answer.letter}: {answer.text}" for answer in lookup.answers]
    lines += ["", _("What is wrong with this question?"), ""]
    # The desk's search finds the question by the last part.
    subject = f"{lookup.card.name} ({title}, {lookup.language}) [{release.pack.slug}/{lookup.card.code}]"
    fields = {"subject": subject, "body": "\r\n".join(lines)}
    return f"mailto:{quote(address, safe='@')}?{urlencode(fields, quote_via=quote)}"


@cached_reply
@require_safe
def question_hashes(request: HttpRequest, pack: str = "") -> JsonResponse:
    """What tells a phone which questions it has shown, by pack and card. An unlisted pack must be named.

    Those with which a pack was topped up stand under `<pack>/borrowed` too.
    No page holds another pack's hashes, so that a release changes its own pages alone.
    """
    site = snapshot.current()
    if pack and pack not in site.releases:
        raise Http404
    hashes = {}
    for release in [*site.listed.values(), *site.series(pack)]:
        name = release.pack.public_name
        hashes[name] = release.content.question_hashes
        if borrowed := release.borrowed_hashes():
            hashes[f"{name}/borrowed"] = borrowed
    return JsonResponse(hashes)
