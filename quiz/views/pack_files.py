"""Questions as files, from which a game on the phone takes its own. They are stored offline and exported."""

from typing import Any

from django.http import Http404, HttpRequest, JsonResponse
from django.urls import get_script_prefix
from django.views.decorators.http import require_safe

from ..cards import DECK
from ..live import snapshot
from ..live.lookup import look_up
from ..live.motifs import CardMotif
from ..models import Language, Release
from ..web.pages import in_language
from ..web.prerendering import is_export
from ..web.reply_cache import cached_reply

COMPACT: dict[str, Any] = {"ensure_ascii": False, "separators": (",", ":")}


@cached_reply
@require_safe
@in_language
def packs_on_offer(request: HttpRequest, language: Language) -> JsonResponse:
    site, packs = snapshot.current(), []
    for name, release in site.offered.items():
        title = release.content.title_in(language.code)
        packs.append({"slug": name, "title": title, "series": site.series_names(name)})
    return JsonResponse(packs, safe=False, json_dumps_params=COMPACT)


@cached_reply
@require_safe
@in_language
def cards(request: HttpRequest, language: Language, pack: str = "") -> JsonResponse:
    site = snapshot.current()
    release = site.release_of(pack)
    if release is None:
        raise Http404
    name = release.pack.public_name
    continuations = [each.pack.public_name for each in site.continuations(name)]
    content = cards_of(release, language, name, continuations)
    if is_export(request):  # only sharing needs the number, and the same questions must give the same file
        content["release"] = 0
    return as_file(content)


def as_file(content: dict[str, Any]) -> JsonResponse:
    return JsonResponse(content, json_dumps_params=COMPACT, headers={"X-Robots-Tag": "noindex"})


def cards_of(release: Release, language: Language, name: str, continuations: list[str]) -> dict[str, Any]:
    """All 55 questions. Phones store this for every pack, so it repeats nothing that a script can add."""
    site = snapshot.current()
    questions: dict[str, dict[str, Any]] = {}
    for card in DECK:
        lookup = look_up(release, card, language.code, site.effects)
        motif = site.motifs[language.code].get(card.code, CardMotif())
        questions[card.code] = {
            "card": {
                "number": card.number,
                "suit": card.suit,
                "rank": card.rank,
                "name": card.name,
                "motif": motif.name.text or None,
                "picture": motif.picture and motif.picture.removeprefix(get_script_prefix()),
            },
            "hash": lookup.question_hash,
            "language": lookup.language,
            "category": lookup.category,
            "question": lookup.wording.question,
            "answers": lookup.wording.answers,
            "origin": lookup.wording.origin,
            "correct": lookup.correct,
            "explanation": lookup.wording.explanation,
        }
        if picture := lookup.picture:
            path = picture.url.removeprefix(get_script_prefix())
            questions[card.code]["picture"] = {**vars(picture), "url": path}
    return {
        "slug": name,
        "title": release.content.title_in(language.code),
        "release": release.number,
        "continuations": continuations,
        "languages": list(site.languages),
        "cards": questions,
    }
