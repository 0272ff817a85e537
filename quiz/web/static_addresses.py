"""A script or a style sheet has the product's fingerprint in its address, as in `/static/v-1f2e/quiz/a.js`.

Browsers keep each file for a time of its own, so after an upgrade a page would get some old and some new.
It is a folder and no query, so that the modules which a script imports have it too.
"""

import re

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.urls import get_script_prefix

from .fingerprint import fingerprint

VERSION_FOLDER = re.compile(rf"^{settings.STATIC_URL}v-[0-9a-f]+/")


def path_of(name: str) -> str:
    folder = f"v-{fingerprint()}/" if name.endswith((".css", ".js")) else ""
    return settings.STATIC_URL + folder + name


def without_version(path: str) -> str:
    """Any version gets today's file, as a page from just before an upgrade still needs its styles."""
    return VERSION_FOLDER.sub(settings.STATIC_URL, path)


class VersionedStaticFiles(StaticFilesStorage):
    """Also makes `static()` follow the script prefix, as `reverse()` does."""

    def url(self, name: str | None) -> str:
        quoted = super().url(name).removeprefix(settings.STATIC_URL)
        return get_script_prefix() + path_of(quoted).removeprefix("/")
