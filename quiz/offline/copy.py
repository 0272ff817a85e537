"""The site as a phone stores it: a few bundles of rendered pages, and an index that names their versions.

| Bundle | Holds |
|---|---|
| `site` | The static files, and the table of card names |
| `packs` | The question hashes |
| `de` | A language's pages that belong to no pack |
| `de/classic` | A pack's picker, search, questions and `cards.json`, each under its path without the pack |
"""

import json
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import reverse
from django.utils import translation

from .. import extensions
from ..cards import CARDS, DECK
from ..live.lookup import picture_url
from ..live.snapshot import Snapshot
from ..views.pack_files import COMPACT
from ..web import fingerprint, static_addresses
from ..web.pages import pack_url
from ..web.prerendering import ROOT_MARK, prerender

OWN_PAGES = ("round", "people", "about", "privacy", "manifest", "no-network", "packs-file")
TEXT_SUFFIXES = (".css", ".js", ".svg")
# A quoted address on this site of a picture or a style sheet. No user's text can hold the mark.
LINKED_FILE = re.compile(rf'"{ROOT_MARK}([\w/-]+\.(?:css|jpg|png|svg|webp))"')

Texts = dict[str, str]  # by path


@dataclass(frozen=True)
class OfflineCopy:
    site: Snapshot
    for_export: bool = False
    unlisted: str = ""  # the public name of such a pack, for a phone that has opened it

    @property
    def packs(self) -> list[str]:
        return [*self.site.listed, *self.site.series_names(self.unlisted)]

    def index(self, versions: dict[str, str]) -> dict[str, Any]:
        files = self.linked_files()
        return {
            "digest": digest_of([versions, files, self.site.default_pack]),
            "languages": list(self.site.languages),
            "defaultLanguage": settings.LANGUAGE_CODE,
            "packs": self.packs,
            "defaultPack": self.site.default_pack,
            "versions": versions,
            "files": files,
            "questionPictures": self.question_pictures(),
        }

    def bundle_names(self) -> list[str]:
        names = ["site", f"packs/{self.unlisted}" if self.unlisted else "packs"]
        for language in self.site.languages:
            names.append(language)
            names += [f"{language}/{pack}" for pack in self.packs]
        return names

    def texts(self, bundle: str) -> Texts:
        first, _slash, pack = bundle.partition("/")
        if first == "site":
            return static_texts() | self._rendered([reverse("card-names")])
        if first == "packs":
            own = [reverse("pack-question-hashes", args=[pack])] if pack else []
            return self._rendered([reverse("question-hashes"), *own])
        return self._pack_pages(first, pack) if pack else self._rendered(self._language_paths(first))

    def version(self, bundle: str) -> str:
        """Changes with the bundle. A pack's is told from what goes into it, as rendering all takes long."""
        language, _slash, pack = bundle.partition("/")
        if not pack or language == "packs":
            return digest_of(self.texts(bundle))
        with translation.override(self.site.languages[language].interface):
            effects = [self.site.effects(card.rank) for card in DECK]
        one_page = self._text(pack_url("question", language, pack, DECK[0].code))  # stands for the frame
        questions = self.site.releases[pack].content.fingerprint()
        series = self.site.series_names(pack)
        return digest_of([one_page, questions, series, repr(effects), repr(self.site.motifs[language])])

    def versions(self) -> dict[str, str]:
        return {bundle: self.version(bundle) for bundle in self.bundle_names()}

    def linked_files(self) -> list[str]:
        """The paths of the files that are in no bundle. Large pictures come last, as they can wait."""
        linked: set[str] = set()
        marked = OfflineCopy(self.site, for_export=True)
        for page in marked.texts(settings.LANGUAGE_CODE).values():
            linked.update(LINKED_FILE.findall(page))
        paths = [f"/{path}" for path in sorted(linked)]
        paths += self.question_pictures()
        motifs = self.site.motifs[settings.LANGUAGE_CODE].values()
        paths += sorted(motif.thumbnail for motif in motifs if motif.thumbnail)
        paths += sorted(motif.picture for motif in motifs if motif.picture)
        bundled = static_texts()
        return [path for path in dict.fromkeys(paths) if path not in bundled]

    def question_pictures(self) -> list[str]:
        """The paths of those files that a question cannot do without."""
        digests: set[str] = set()
        for pack in self.packs:
            digests |= self.site.releases[pack].content.pictures
        return [picture_url(digest) for digest in sorted(digests)]

    def _language_paths(self, language: str) -> list[str]:
        routes = list(OWN_PAGES)
        if self.site.words[language].legal:
            routes.append("legal")
        for extension in extensions.registered():
            routes += extension.standalone_pages
        if not self.for_export:
            routes.append("report-waiting")
        return [reverse(route, args=[language]) for route in routes]

    def _pack_pages(self, language: str, pack: str) -> Texts:
        named = "" if pack == self.site.default_pack else pack
        pages = {}
        for route in ("picker", "search", "cards-file"):
            pages[pack_url(route, language, "")] = self._text(pack_url(route, language, named))
        for card in CARDS:
            path = pack_url("question", language, "", card)
            pages[path] = self._text(pack_url("question", language, named, card))
        return pages

    def _rendered(self, paths: list[str]) -> Texts:
        return {path: self._text(path) for path in paths}

    def _text(self, path: str) -> str:
        return prerender(path, for_export=self.for_export).text


def packed(texts: Texts) -> bytes:
    """A bundle's file. Pages share most lines, so each stands once: a file server may not compress."""
    numbers: dict[str, int] = {}
    pages = {}
    for path, text in texts.items():
        pages[path] = [numbers.setdefault(line, len(numbers)) for line in text.split("\n")]
    return json.dumps({"lines": list(numbers), "pages": pages}, **COMPACT).encode()


def digest_of(value: object) -> str:
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def static_files() -> dict[str, Path]:
    """Those that a player's page may load, by path."""
    files = {}
    for package in fingerprint.packages():
        for file in sorted((package / "static").rglob("*.*")):
            name = file.relative_to(package / "static")
            is_the_workers_alone = "worker" in name.parts and name.name != "search.js"
            if "admin" not in name.parts and not is_the_workers_alone:
                files[static_addresses.path_of(name.as_posix())] = file
    return files


def static_texts() -> Texts:
    return {
        path: file.read_text(encoding="utf-8")
        for path, file in static_files().items()
        if file.suffix in TEXT_SUFFIXES
    }
