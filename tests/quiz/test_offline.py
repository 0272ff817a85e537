import json
import re

import pytest
from django.templatetags.static import static

from game.models import DefaultRules
from quiz.editorial import offering
from quiz.editorial.publishing import publish
from quiz.live import snapshot
from quiz.models import Language, Motif, Report, SiteText
from quiz.offline import copy as offline_copy
from quiz.offline.copy import OfflineCopy
from tests.quiz.pack_edits import copy_of, reword

pytestmark = pytest.mark.usefixtures("classic")


def versions(client):
    return client.get("/offline/index.json").json()["versions"]


def bundle_path(client, name):
    return f"/offline/{versions(client)[name]}/{name}.json"


def texts(client, name):
    bundle = client.get(bundle_path(client, name)).json()
    return {
        path: "\n".join(bundle["lines"][line] for line in lines) for path, lines in bundle["pages"].items()
    }


def test_the_bundles_hold_the_very_pages_that_the_site_serves_and_every_file_that_they_need(client):
    pages = texts(client, "it/classic")
    assert len(pages) == 58
    for path in ("/it/", "/it/cards/joker-3/"):
        assert pages[path] == client.get(path).text
    pages |= texts(client, "it")
    needed = set(re.findall(r"/static/[\w/-]+\.(?:css|js|svg)", "".join(pages.values())))
    assert {static("site/site.css"), static("quiz/question.js")} <= needed < texts(client, "site").keys()


CHANGES = {
    "a release": lambda pack: (reword(pack, "clubs-9", "it", explanation="Nuovo."), publish(pack)),
    "the same release again": publish,
    "another pack": lambda pack: publish(copy_of(pack)),
    "a motif": lambda pack: Motif.objects.create(card="clubs-9", names={"it": "Cervino"}),
    "the name": lambda pack: SiteText.objects.create(language_id="it", name="Bottega"),
    "a language": lambda pack: Language.objects.create(code="rm", name="Rumantsch"),
    "the rules": lambda pack: DefaultRules(id=1, settings={"values": {"king": [12]}}).save(),
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.slow
def test_a_packs_version_changes_with_its_pages(classic, change):
    def state():
        copy = OfflineCopy(snapshot.current())
        return copy.version("it/classic"), copy.texts("it/classic")

    version, pages = state()
    CHANGES[change](classic)
    new_version, new_pages = state()
    assert (new_version != version, new_pages != pages) == (True, True)


def test_a_motif_is_found_offline_but_takes_no_cards_name():
    Motif.objects.create(card="joker-1", names={"de": "Grüner Käse", "fr": "Dame de pique"})
    names = json.loads(OfflineCopy(snapshot.current()).texts("site")["/card-names.json"])["names"]
    assert names["grunerkase"] == names["kaese"] == [53]
    assert names["piquedame"] == names["damepique"] == [51]


def test_a_release_ends_the_old_version_of_its_pack(client, classic, in_german_alone):
    old = bundle_path(client, "de/classic")
    assert client.get(old).status_code == 200
    publish(classic)
    assert client.get(old).status_code == 404
    assert client.get(bundle_path(client, "de/classic")).status_code == 200


def test_a_changed_static_file_changes_the_sites_version(monkeypatch, tmp_path):
    copy = OfflineCopy(snapshot.current())
    old = copy.version("site")
    (tmp_path / "site.css").write_text("body { color: red }")
    files = offline_copy.static_files() | {static("site/site.css"): tmp_path / "site.css"}
    monkeypatch.setattr(offline_copy, "static_files", lambda: files)
    assert copy.version("site") != old


def test_a_bundle_that_does_not_exist(client, in_german_alone):
    for name in ("xx", "de/nope", "de.json?again=1&"):
        assert client.get(f"/offline/{versions(client)['de']}/{name}.json").status_code == 404


def test_a_report_whose_reply_was_lost_is_stored_once(client):
    for fields in ({}, {"again": 1}, {"again": 1, "message": "Another"}):
        assert client.post("/de/cards/hearts-8/report/", {"message": "Wrong", **fields}).status_code == 302
    assert sorted(Report.objects.values_list("message", flat=True)) == ["Another", "Wrong"]


def test_a_double_tap_on_send_files_one_report(client):
    for _ in range(2):
        assert client.post("/de/cards/hearts-8/report/", {"message": "Wrong"}).status_code == 302
    assert Report.objects.count() == 1


def test_a_waiting_report_arrives_after_its_pack_was_retired(client, classic):
    other = copy_of(classic)
    publish(other)
    offering.retire(other)
    client.post("/de/cards/hearts-8/report/", {"pack": other.slug, "message": "Late", "again": 1})
    assert Report.objects.get().pack == other


def test_the_app_can_be_installed(client):
    manifest = client.get("/fr/app.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("Switzergame", "standalone")
    assert [client.get(icon["src"])["Content-Type"] for icon in manifest["icons"]] == ["image/png"] * 2


def test_no_made_up_request_has_a_bundle_rendered_again(client, in_german_alone):
    paths = [bundle_path(client, "de/classic"), bundle_path(client, "de")]
    first = [client.get(path).content for path in paths]
    for path, content in zip(paths, first, strict=True):
        again = client.get(path, headers={"host": "localhost:1234"})
        assert (again.content, again.templates) == (content, [])
    for path in ("/offline/made-up/de.json", "/offline/index.json?pack=made-up"):
        assert "quiz/about.html" not in [template.name for template in client.get(path).templates]
