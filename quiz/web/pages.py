"""What all of the players' pages share: the language in their address, and the frame around them."""

from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import get_script_prefix, register_converter, reverse
from django.urls.converters import StringConverter
from django.utils import translation
from django.utils.cache import add_never_cache_headers

from ..live import snapshot
from ..models import Language
from ..models.languages import CODE_PATTERN
from . import fingerprint
from .prerendering import is_export

# No served page has an inline script or style, so one policy fits them all. This part may stand in a page.
PAGE_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
# An exported page has one. A host may serve `/quiz` without adding the slash, and no relative link would then
# find a file. Such a host may undo a redirect. It is one line, so that no transfer can change its hash.
EXPORT_SCRIPT = (
    'if (location.protocol === "file:") addEventListener("DOMContentLoaded", () => '
    'document.getElementById("not-uploaded")?.removeAttribute("hidden")); '
    r"else if (!/(\/|\.html)$/.test(location.pathname)) "
    'history.replaceState(null, "", location.href.replace(/[?#]|$/, "/$&"));'
)
_EXPORT_SCRIPT_HASH = b64encode(sha256(EXPORT_SCRIPT.encode()).digest()).decode()
EXPORT_POLICY = f"{PAGE_POLICY}; script-src 'self' 'sha256-{_EXPORT_SCRIPT_HASH}'"


class LanguageConverter(StringConverter):
    """Not `i18n_patterns`, which cannot serve a language that is added while the site runs."""

    regex = CODE_PATTERN


register_converter(LanguageConverter, "lang")


def in_language(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Passes the address's language to the view, and activates its interface language."""

    @wraps(view)
    def translated_view(request: HttpRequest, lang: str, **arguments: Any) -> HttpResponse:
        language = snapshot.current().languages.get(lang)
        if language is None:
            raise Http404
        if "remember" in request.GET:
            return _remember(request, language)
        with translation.override(language.interface):
            return view(request, language, **arguments)

    return translated_view


def _remember(request: HttpRequest, language: Language) -> HttpResponse:
    """The cookie is set on a redirect, so that the pages themselves can be cached."""
    response = redirect(request.get_full_path().partition("?")[0] + _query(request, remember=False))
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language.code,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        samesite="Lax",
        secure=request.is_secure(),
    )
    add_never_cache_headers(response)
    return response


def _query(request: HttpRequest, *, remember: bool) -> str:
    query = request.GET.copy()
    query.pop("remember", None)
    if remember:
        query["remember"] = "1"
    return f"?{query.urlencode()}" if query else ""


def pack_query(request: HttpRequest) -> str:
    """The query that asks for the same pack as this request does, if that pack is live."""
    slug = request.GET.get("pack")
    return f"?pack={slug}" if slug and snapshot.current().release_of(slug) else ""


def usual_pack(slug: str | None) -> str:
    """What links name for a player who chose this pack: the first of its series, or nothing for the default.

    Links that named the default would outlast its being the default.
    """
    site = snapshot.current()
    series = site.series(slug or "")
    if not series or series[0].pack.public_name == site.default_pack:
        return ""
    return series[0].pack.public_name


def pack_url(route: str, language: str, pack: str, *arguments: str) -> str:
    """The address of a page of the cards, under that pack's picker. No pack means the phone's usual one."""
    if pack:
        return reverse(f"pack-{route}", args=[language, pack, *arguments])
    return reverse(route, args=[language, *arguments])


def render_page(
    request: HttpRequest, language: Language, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    usual = context.get("usual_pack", usual_pack(request.GET.get("pack")))
    site = snapshot.current()
    unlisted = next(filter(site.is_unlisted, [usual, request.GET.get("pack")]), "")
    frame = {
        "unlisted_pack": unlisted,
        "lang": language.code,
        "build": fingerprint.fingerprint(),
        "usual_pack": usual,
        "pack_query": f"?pack={usual}" if usual else "",
        "language_links": _language_links(request),
    }
    if is_export(request):
        frame |= _export_frame()
    response = render(request, template, frame | context, status=status)
    if unlisted:
        response["X-Robots-Tag"] = "noindex"
    if status >= 400:
        response["Cache-Control"] = "no-store"
    return response


def _language_links(request: HttpRequest) -> list[tuple[Language, str]]:
    path = request.get_full_path().partition("?")[0]
    _language, _slash, page = path.removeprefix("/").partition("/")
    query = "" if is_export(request) else _query(request, remember=True)
    root = get_script_prefix()
    return [(each, f"{root}{each.code}/{page}{query}") for each in snapshot.current().languages.values()]


def _export_frame() -> dict[str, Any]:
    served_site = snapshot.current().website.served_site
    return {
        "is_export": True,
        "page_policy": EXPORT_POLICY,
        "export_script": EXPORT_SCRIPT,
        "pack_query": "",
        "served_site": served_site.rstrip("/") + "/" if served_site else "",
    }
