import zlib
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ..live import snapshot
from ..live.snapshot_cache import SnapshotCache
from ..models import Language
from ..views.pack_files import COMPACT
from ..web.pages import in_language, render_page, usual_pack
from ..web.prerendering import is_export
from ..web.reply_cache import cached_reply
from . import worker
from .copy import OfflineCopy, packed
from .names import search_table

# The service worker shows such a page at other addresses than its own, so it has no language switch.
STAND_IN: dict[str, Any] = {"language_links": []}

# A made-up query or port gets past the reply cache, and must not have all pages rendered again.
_indexes: SnapshotCache[dict[str, Any]] = SnapshotCache()  # by the unlisted pack
_bundles: SnapshotCache[bytes] = SnapshotCache()  # compressed, by name


def _copy(site: snapshot.Snapshot, pack: str) -> OfflineCopy:
    return OfflineCopy(site, unlisted=pack if site.is_unlisted(pack) else "")


@cached_reply
@require_safe
@cache_control(no_cache=True)
def index(request: HttpRequest) -> HttpResponse:
    site = snapshot.current()
    content = _index(_copy(site, request.GET.get("pack", "")))
    if snapshot.current() is not site:  # the pages may be from two snapshots
        raise Http404
    return JsonResponse(content)


def _index(copy: OfflineCopy) -> dict[str, Any]:
    return _indexes.get_or_make(copy.site, copy.unlisted, lambda: copy.index(copy.versions()))


@cached_reply
@require_safe
def bundle(request: HttpRequest, version: str, lang: str = "", pack: str = "") -> HttpResponse:
    """All of it is of the version in its address. `lang` is the first part of the bundle's name."""
    site = snapshot.current()
    copy = _copy(site, pack)
    name = "/".join(filter(None, [lang or "site", pack]))
    if name not in copy.bundle_names() or request.META.get("QUERY_STRING"):
        raise Http404
    if version != _index(copy)["versions"][name]:
        raise Http404
    kept = _bundles.get_or_make(site, name, lambda: zlib.compress(packed(copy.texts(name)), level=1))
    if snapshot.current() is not site:  # the pages may be from two snapshots
        raise Http404
    return HttpResponse(zlib.decompress(kept), content_type="application/json")


@cached_reply
@require_safe
def card_names(request: HttpRequest) -> HttpResponse:
    return JsonResponse(search_table(snapshot.current().motif_vocabulary), json_dumps_params=COMPACT)


@cached_reply
@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, as a worker serves only what is below its own address."""
    script = worker.script(snapshot.current(), for_export=is_export(request))
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@cached_reply
@require_safe
@in_language
def manifest(request: HttpRequest, language: Language, pack: str = "") -> HttpResponse:
    """An unlisted pack has its own, as an iPhone's app starts with empty storage and would not find it."""
    site = snapshot.current()
    if pack and not site.is_unlisted(pack):
        raise Http404
    query = f"?pack={usual_pack(pack)}" if pack else ""
    app = {
        "start_url": reverse("home") + query,  # which is also the app's identity
        "scope": reverse("home"),
        "name": site.words[language.code].name,
        "lang": language.code,
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": site.appearance.colour,
        "icons": site.appearance.manifest_icons(),
    }
    return JsonResponse(app, content_type="application/manifest+json")


@cached_reply
@require_safe
@in_language
def no_network(request: HttpRequest, language: Language) -> HttpResponse:
    detail = _("This page needs a network. The cards, the round and the rules work without one.")
    return render_page(
        request, language, "error.html", {"title": _("No connection"), "detail": detail} | STAND_IN
    )


@cached_reply
@require_safe
@in_language
def report_waiting(request: HttpRequest, language: Language) -> HttpResponse:
    return render_page(request, language, "quiz/report_waiting.html", STAND_IN)
