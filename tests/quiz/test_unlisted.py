"""An unlisted pack opens only by a name with a random part."""

import re

import pytest
from django.core.management import call_command
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from quiz.editorial import offering
from quiz.editorial.publishing import publish
from quiz.models import Pack, Report, Site, Tally
from switzergame_site.database import preparing
from tests.forms import Form
from tests.quiz.pack_edits import copy_of

PAGES = [
    "/?pack={}",
    "/de/?pack={}",
    "/de/packs/{}/",
    "/de/packs/{}/cards/hearts-8/",
    "/de/packs/{}/search/?q=herz",
    "/de/cards/hearts-8/?pack={}",
    "/de/referee/new/?pack={}",
    "/api/v1/packs/{}/",
    "/api/v1/cards/8/?pack={}",
]
DATA = ["/packs/{}/questions.json", "/offline/index.json?pack={}"]


def unlisted(classic, slug, continues=None):
    pack = copy_of(classic, slug)
    publish(pack)
    offering.place(pack, unlisted=True, continues=continues)
    return Pack.objects.get(pk=pack.pk)


@pytest.fixture
def pack(classic):
    return unlisted(classic, "class-5b")


def opens(name):
    return Client().get(f"/api/v1/packs/{name}/").status_code == 200


def test_pages_open_by_the_link_alone_and_turn_search_engines_away(client, pack, in_german_alone):
    assert re.fullmatch("class-5b-[0-9a-f]{16}", pack.public_name)
    for address in PAGES + DATA:
        reply = client.get(address.format(pack.public_name))
        assertContains(reply, pack.public_name)
        assert address in DATA or reply["X-Robots-Tag"] == "noindex"
        guessed = client.get(address.format(pack.slug), follow=True)
        assert pack.link_code not in guessed.text
        assert "X-Robots-Tag" not in guessed
    assertContains(client.get(f"/de/packs/{pack.public_name}/"), '<meta name="robots" content="noindex">')
    assertNotContains(client.get("/de/"), "noindex")


def test_nothing_is_stored_for_the_short_name(client, pack, counters):
    for name, statuses in ((pack.slug, [404, 404, 400, 400]), (pack.public_name, [201, 201, 302, 204])):
        report = {"pack": name, "card": "hearts-8", "language": "de", "message": "Falsch"}
        table = {"pack": name, "players": [{"seat": 0}, {"seat": 1}]}
        replies = [
            client.post("/api/v1/reports/", report, "application/json"),
            client.post("/api/v1/tables/", table, "application/json"),
            client.post("/de/cards/hearts-8/report/", report | {"again": "1", "message": "Unklar"}),
            client.post("/answered/", report | {"release": 1, "letter": "A"}),
        ]
        assert [reply.status_code for reply in replies] == statuses
    counters.flush()
    assert (Report.objects.filter(pack=pack).count(), Tally.objects.get().release.pack) == (2, pack)
    assert replies[1].json()["players"][0]["pack"] == pack.public_name


def test_a_printed_link_works_until_a_publisher_makes_a_new_one(classic, pack, desk):
    second = unlisted(classic, "second", continues=pack)
    Pack.objects.filter(pk=pack.pk).update(link_code="")
    Site.raise_revision()
    assert opens("class-5b")
    assertContains(desk("editor").get(f"/admin/quiz/pack/{pack.pk}/"), "easy to guess")
    assert desk("editor").post(f"/admin/quiz/pack/{pack.pk}/offer/new-link/").status_code == 403
    page = Form(desk("publisher"), f"/admin/quiz/pack/{pack.pk}/change/", "Make a new link").send(follow=True)
    pack.refresh_from_db()
    assertContains(page, f"/de/packs/{pack.public_name}/")
    assert [opens(name) for name in (pack.public_name, "class-5b", second.public_name)] == [
        True,
        False,
        False,
    ]


def test_a_link_outlasts_listing_and_unlisting_again_gives_a_random_part(pack):
    offering.place(pack, unlisted=False, continues=None)
    assert opens(pack.public_name)
    Pack.objects.filter(pk=pack.pk).update(link_code="", unlisted=True)
    for is_unlisted in (False, True):
        offering.place(pack, unlisted=is_unlisted, continues=None)
        assert opens("class-5b") != is_unlisted


def test_the_command_prints_the_link(classic, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(preparing, "prepare", lambda: None)
    file = tmp_path / "quiz.csv"
    file.write_text("card,language,question,a,b,c,correct\nhearts-8,de,Wo liegt Bern?,Hier,Dort,Fort,A\n")
    call_command("import_questions", file, "--pack=class", "--unlisted", "--fill-from=classic", "--publish")
    assert opens(re.search(r"/de/packs/(class-\w+)/", capsys.readouterr().out)[1])
