"""Django, set up for a benchmark that runs in its own process and must not touch a real site."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import django


@contextmanager
def empty_site() -> Iterator[None]:
    with TemporaryDirectory() as data_dir:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SWITZERGAME_DATA_DIR=data_dir, DJANGO_SETTINGS_MODULE="switzergame_site.settings")
        django.setup()
        yield
