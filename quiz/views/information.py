"""About, the legal notice and the privacy page."""

from collections import Counter

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from ..editorial import shipped
from ..live import snapshot
from ..live.local_text import LocalText
from ..live.privacy import exported_privacy, shipped_privacy
from ..models import Language, Release
from ..packs.content import Origin
from ..web.pages import in_language, render_page
from ..web.prerendering import is_export
from ..web.reply_cache import cached_reply
from .pack_choices import title_of


@cached_reply
@require_safe
@in_language
def about(request: HttpRequest, language: Language) -> HttpResponse:
    site = snapshot.current()
    packs = []
    every_origin: set[Origin] = set()
    for slug, first in site.offered.items():
        origins = _origins(site.series(slug))
        every_origin.update(origins)
        counts = [(origin.label, count) for origin, count in origins.most_common()]
        packs.append((title_of(first.content, language.code), counts))
    context = {
        "text": site.words[language.code].about,
        "packs": packs,
        "offers_shipped_packs": any(slug in site.listed for slug in shipped.SLUGS),
        "names_a_model": Origin.MODEL in every_origin or Origin.MODEL_CHECKED in every_origin,
    }
    return render_page(request, language, "quiz/about.html", context)


def _origins(series: list[Release]) -> Counter[Origin]:
    """How many of its texts come from where."""
    texts: Counter[Origin] = Counter()
    for release in series:
        for entry in release.content.entries.values():
            texts.update(Origin(wording.origin) for wording in entry.translations.values())
    return texts


@cached_reply
@require_safe
@in_language
def legal(request: HttpRequest, language: Language) -> HttpResponse:
    text = snapshot.current().words[language.code].legal
    if not text:
        raise Http404
    return render_page(request, language, "quiz/text_page.html", {"title": _("Legal notice"), "text": text})


@cached_reply
@require_safe
@in_language
def privacy(request: HttpRequest, language: Language) -> HttpResponse:
    own = snapshot.current().words[language.code].privacy
    if is_export(request):
        text = LocalText(exported_privacy(own.text), language.interface)
    else:
        text = own or LocalText(shipped_privacy(), language.interface)
    return render_page(request, language, "quiz/text_page.html", {"title": _("Privacy"), "text": text})
