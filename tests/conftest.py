import gc
from itertools import count

import pytest
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from game.models import Table
from quiz.editorial.publishing import publish
from quiz.editorial.shipped import shipped_packs
from quiz.feedback import tallies
from quiz.live import snapshot
from tests.browser.stored_copy import server_with_packs
from tests.browser.web_space import exported_site
from tests.stored_pack import stored

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks through all modules and tests again


def pytest_unconfigure():
    gc.unfreeze()  # or a library reports its objects as leaked at the exit


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    """No test inherits a snapshot, a count or a language, and each sees its own changes without waiting."""
    monkeypatch.setattr(snapshot, "_keeper", snapshot._Keeper())
    monkeypatch.setattr(snapshot, "RECHECK_SECONDS", 0)
    cache.clear()
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def counters(monkeypatch):
    """Stores the counted answers on `counters.flush()`, and not in a thread that would outlive the test."""
    collector = tallies._Collector()
    collector.is_due = True
    monkeypatch.setattr(tallies, "_collector", collector)
    return collector


@pytest.fixture(autouse=True)
def seeded_tables(monkeypatch):
    """A test's tables deal the same cards on every run, and each table other ones."""
    seeds = (f"seeded-{number:015}" for number in count())
    monkeypatch.setattr(Table._meta.get_field("seed"), "get_default", lambda: next(seeds))


@pytest.fixture(scope="session")
def shipped():
    return {content.slug: content for content in shipped_packs()}


@pytest.fixture(scope="session")
def lettered(shipped):
    """The shipped packs as players get them."""
    return {slug: draft.for_players() for slug, draft in shipped.items()}


@pytest.fixture
def classic(db, shipped):
    """The pack `classic`, published and the default."""
    pack = stored(shipped["classic"])
    publish(pack)
    return pack


@pytest.fixture
def small_site(tmp_path):
    """A server with one pack, which a phone stores soon."""
    with server_with_packs(tmp_path, "classic") as server:
        yield server


@pytest.fixture(scope="module")
def small_website(tmp_path_factory):
    """The address of that site's export."""
    with exported_site(tmp_path_factory.mktemp("exporting")) as address:
        yield address
