"""The bundles in the form that the first release's service worker asks for, until a phone replaces it."""

from pathlib import PurePosixPath
from typing import Any

from django.urls import reverse

from ..live.snapshot import Snapshot
from ..web.prerendering import prerender
from .copy import TYPES, OfflineCopy, static_texts
from .names import name_table, search_table

LANGUAGE_PAGES = ("about", "privacy", "no-network", "report-waiting")  # released; see `copy.OWN_PAGES`
NO_CARDS_NAME = "?"

Bundle = dict[str, Any]


def of_site(site: Snapshot) -> Bundle:
    files = {}
    for path, text in static_texts().items():
        files[path] = {"type": TYPES[PurePosixPath(path).suffix], "text": text}
    return {"files": files, **search_table(site.motif_vocabulary)}


def of_language(site: Snapshot, language: str) -> Bundle:
    return {"pages": OfflineCopy(site).texts(language)}


def of_pack(site: Snapshot, language: str, pack: str) -> Bundle:
    a_name_for = {"": NO_CARDS_NAME}  # by the numbers of the cards that it fits
    for name, cards in name_table(site.motif_vocabulary).items():
        if len(cards) > 1:
            a_name_for[",".join(str(card.number) for card in cards)] = name
    search = reverse("search", args=[language])
    candidates = {
        numbers: prerender(search, query={"q": name, "pack": pack}).text
        for numbers, name in a_name_for.items()
    }
    return {"pages": OfflineCopy(site).texts(f"{language}/{pack}"), "candidates": candidates}
