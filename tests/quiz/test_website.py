"""The exported site, as files. tests/browser/test_website.py uses it on real servers."""

import errno
import json
import re
from html import unescape
from html.parser import HTMLParser
from io import BytesIO
from itertools import product
from pathlib import Path
from urllib.parse import parse_qs, unquote, urljoin, urlsplit
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation

from quiz.cards import CARDS
from quiz.editorial import offering
from quiz.editorial.publishing import publish
from quiz.live import snapshot
from quiz.live.privacy import shipped_privacy
from quiz.models import Appearance, Motif, SiteText, Website
from quiz.offline import copy as offline_copy
from quiz.web.prerendering import ROOT_MARK, prerender
from quiz.website import exports, files, folder
from tests.forms import Form
from tests.quiz.pack_edits import copy_of, reword

pytestmark = pytest.mark.usefixtures("classic")

FOLDER = "https://example.org/quiz/"
IN_SCRIPTS_AND_STYLES = re.compile(r"""(?:from "|import "|import\("|url\("?)([\w./-]+\.\w+)""")


class Links(HTMLParser):
    """`followed` are those that work with scripts off. `loaded` are all other addresses."""

    def __init__(self, html):
        super().__init__()
        self.followed, self.loaded = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if (tag, name) == ("a", "href"):
                self.followed.append(value)
            elif name in {"href", "src", "action"} or (value or "").startswith(("./", "../", "/")):
                self.loaded.append(value)


def file_at(link, on):
    address = urlsplit(urljoin(FOLDER + on, link))
    assert address.geturl().startswith(FOLDER), f"{link} on {on} leaves the folder"
    name = unquote(address.path).removeprefix("/quiz/")
    return name + "index.html" if not name or name.endswith("/") else name


def exported_page(path):
    return prerender(path, for_export=True).text


def test_a_crawl_finds_every_question_and_lookup_and_no_link_that_is_dead_or_leaves(classic, client):
    for slug, placed in {"second": {"continues": classic}, "class-5b": {"unlisted": True}}.items():
        pack = copy_of(classic, slug)
        offering.place(pack, **{"unlisted": False, "continues": None} | placed)
        publish(pack)
    Appearance.objects.create(id=1, colour="#1f6f43")
    Motif.objects.create(card="joker-1", picture=b"picture", picture_hash="abc")
    SiteText.objects.create(language_id="de", legal="Impressum")
    site = dict(files.of(snapshot.current()))

    followed = {}
    for name, content in site.items():
        assert b"class-5b" not in content
        if name.endswith(".html"):
            assert b'http-equiv="Content-Security-Policy"' in content
            assert ROOT_MARK.encode() not in content
            links = Links(content.decode())
            followed[name] = {file_at(link, name) for link in links.followed}
            needed = followed[name] | {file_at(link, name) for link in links.loaded}
        elif name.endswith(".webmanifest"):
            app = json.loads(content)
            needed = {file_at(link, name) for link in [app["start_url"], *(i["src"] for i in app["icons"])]}
        elif name.endswith((".js", ".css")):
            needed = {file_at(link, name) for link in IN_SCRIPTS_AND_STYLES.findall(content.decode())}
        else:
            continue
        assert needed <= site.keys(), name

    reached, waiting = set(), {"index.html"}
    while waiting:
        reached |= waiting
        waiting = set().union(*(followed[name] for name in waiting)) - reached
    for language in ("de", "fr", "it", "en"):
        assert {f"{language}/{page}/index.html" for page in ("rules", "about", "legal", "privacy")} <= reached
        for card in CARDS:
            assert f"{language}/cards/{card}/index.html" in reached
            assert f"{language}/packs/second/cards/{card}/index.html" in reached
    assert site["pictures/abc.webp"] == b"picture"

    served_at = {"api/v1/languages.json": "/api/v1/languages/", "api/v1/packs.json": "/api/v1/packs/"}
    for slug, language in product(("classic", "second"), ("de", "fr", "it", "en")):
        served_at[f"api/v1/packs/{slug}/{language}.json"] = f"/api/v1/packs/{slug}/?lang={language}"
    lookups = {name: json.loads(content) for name, content in site.items() if name.startswith("api/")}
    assert lookups == {name: client.get(path).json() for name, path in served_at.items()}


@pytest.mark.usefixtures("in_german_alone")
def test_a_transfer_as_text_breaks_no_checksum_and_iis_is_told_the_kinds_of_files():
    Appearance.objects.create(id=1, colour="#1f6f43")
    site = dict(files.of(snapshot.current()))
    checked = [path[1:] for path in json.loads(site["offline/index.json"])["checksums"]]
    assert any(name.startswith("colours/") for name in checked)
    assert [name for name in checked if not name.endswith(".png") and b"\n" in site[name]] == []
    mapped = {
        each.get("fileExtension") for each in ElementTree.fromstring(site["web.config"]).iter("mimeMap")
    }
    assert mapped >= {".webmanifest", ".webp"}


def test_what_needs_a_server_is_absent():
    question = exported_page("/en/cards/hearts-8/")
    assert "Matterhorn" in question
    for absent in ("data-beacon", "Something wrong?", "<form"):
        assert absent not in question
    assert "/api/" not in exported_page("/en/about/")
    assert "Join with another phone" not in exported_page("/en/referee/game/")


def test_a_report_is_a_mail_and_followed_games_a_link_once_the_owner_names_them():
    Website(id=1, report_address="quiz@example.org", served_site="https://play.example.org").save()
    (mail,) = [link for link in Links(exported_page("/en/cards/hearts-8/")).followed if "mailto:" in link]
    fields = parse_qs(urlsplit(mail).query)
    assert urlsplit(mail).path == "quiz@example.org"
    assert fields["subject"] == ["8 of hearts (Classic, en) [classic/hearts-8]"]
    assert fields["body"][0].startswith("How high is the Matterhorn?\r\nA: 4158 m")
    assert 'href="https://play.example.org/' in exported_page("/en/referee/")


def test_the_privacy_text_speaks_of_no_server_of_ours_and_keeps_what_the_owner_added():
    with translation.override("en"):
        SiteText.objects.create(language_id="en", privacy=f"{shipped_privacy()}\r\n\r\nOur host is in Bern.")
    page = exported_page("/en/privacy/")
    assert page.count("A round of ten keeps") == 1
    assert "set no cookie" in page
    assert "Our host is in Bern." in page
    assert "stored on the server" not in page


@pytest.mark.usefixtures("in_german_alone")
@pytest.mark.slow
def test_an_update_touches_only_what_changed(classic, tmp_path):
    def state():
        paths = [path for path in tmp_path.rglob("*") if path.is_file()]
        return {path.relative_to(tmp_path).as_posix(): path.stat().st_mtime_ns for path in paths}

    other = copy_of(classic)
    publish(other)
    folder.update(tmp_path)
    (tmp_path / ".DS_Store").touch()
    (tmp_path / "._index.html").touch()
    before = state()
    assert folder.update(tmp_path)[1:] == (0, 0)
    assert state() == before

    publish(classic)  # the same questions: only what names the release's number changes
    folder.update(tmp_path)
    assert [name for name, _date in state().items() - before.items() if name.endswith(".html")] == []

    before = state()
    reword(other, "clubs-9", "de", explanation="Neu.")
    publish(other)
    folder.update(tmp_path)
    changed = {name for name, _date in state().items() - before.items() if not name.startswith("offline/")}
    assert changed == {
        "de/packs/copy/cards/clubs-9/index.html",
        "de/packs/copy/cards.json",
        "api/v1/packs.json",
        "api/v1/packs/copy/de.json",
        exports.FILE_LIST,
    }

    offering.retire(other)
    folder.update(tmp_path)
    assert not (tmp_path / "de" / "packs" / "copy").exists()
    assert state().keys() == {
        *(tmp_path / exports.FILE_LIST).read_text().split(),
        exports.FILE_LIST,
        ".DS_Store",
        "._index.html",
    }


@pytest.mark.parametrize("listed", ["", "index.html\n../outside.txt\n"])
def test_a_folder_with_somebody_elses_file_is_refused_untouched(tmp_path, listed):
    target = tmp_path / "site"
    (target / "shop").mkdir(parents=True)
    (target / "shop" / "index.html").write_text("Hers")
    if listed:
        (target / exports.FILE_LIST).write_text(listed)
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(exports.CannotExportSite, match=r"holds shop/index\.html, which no export wrote"):
        folder.update(target)
    assert sorted(tmp_path.rglob("*")) == before


def fill_the_disk(patch, below):
    write = Path.write_bytes

    def write_a_little(path, content):
        if not path.is_relative_to(below):
            return write(path, content)
        write(path, content[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(Path, "write_bytes", write_a_little)


@pytest.mark.usefixtures("in_german_alone")
@pytest.mark.slow
def test_an_export_that_a_full_disk_cut_off_is_finished_by_the_next(classic, tmp_path):
    folder.update(tmp_path)
    reword(classic, "clubs-9", "de", explanation="Neu.")
    publish(classic)
    with pytest.MonkeyPatch.context() as patch:
        fill_the_disk(patch, below=tmp_path)
        with pytest.raises(OSError, match="No space"):
            folder.update(tmp_path)
    assert "behind what is published" in exports.why_behind()
    folder.update(tmp_path)
    assert b"Neu." in (tmp_path / "de/cards/clubs-9/index.html").read_bytes()
    assert not (tmp_path / folder.NEXT_FILE_LIST).exists()


@pytest.mark.usefixtures("in_german_alone")
@pytest.mark.slow
def test_an_upgrade_is_not_taken_for_something_published(classic, desk, monkeypatch, tmp_path):
    folder.update(tmp_path)
    upgraded = offline_copy.static_texts() | {static("site/site.css"): "body { margin: 0; }"}
    monkeypatch.setattr(offline_copy, "static_texts", lambda: upgraded)
    snapshot.current().caches.clear()  # as the restart does
    publisher = desk("publisher")
    for page in "/admin/", "/admin/website/":
        assert "A new version of this program changes your website" in publisher.get(page).text
    reword(classic, "clubs-9", "de", explanation="Neu.")
    publish(classic)
    assert "behind what is published" in exports.why_behind()


def test_the_desk_names_a_full_disk(desk, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    publisher = desk("publisher")
    monkeypatch.setattr(ZipFile, "writestr", no_room)
    reply = publisher.post("/admin/website/", {"download": "1"}, follow=True)
    assert "No space left on device" in reply.text
    assert exports.last_download() is None


def test_a_link_to_another_folder_is_not_written_through(tmp_path):
    target, elsewhere = tmp_path / "site", tmp_path / "shop"
    target.mkdir()
    elsewhere.mkdir()
    (target / "static").symlink_to(elsewhere, target_is_directory=True)
    with pytest.raises(exports.CannotExportSite, match="holds static, which no export wrote"):
        folder.update(target)
    assert list(elsewhere.iterdir()) == []


def test_the_command_names_what_is_wrong_with_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("switzergame_site.database.preparing.prepare", lambda: None)
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="is a file, not a folder"):
        call_command("export_site", tmp_path / "file")


@pytest.mark.usefixtures("in_german_alone")
@pytest.mark.slow
def test_the_desk_gives_the_same_files_and_says_when_they_are_behind(classic, desk, tmp_path):
    def download(**typed):
        reply = Form(publisher, "/admin/website/", 'name="download"').send({"download": "1", **typed})
        return b"".join(reply.streaming_content)

    def is_behind():
        return "Your website is behind" in publisher.get("/admin/").text

    publisher = desk("publisher")
    assert not is_behind()
    first = download()
    folder.update(tmp_path)
    with ZipFile(BytesIO(first)) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist()}
    on_disk = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert zipped == {path.relative_to(tmp_path).as_posix(): path.read_bytes() for path in on_disk}

    reword(classic, "clubs-9", "de", explanation="Neu.")
    assert not is_behind()
    assert "have changes that are not" in publisher.get("/admin/website/").text
    assert download() == first
    publish(classic)
    assert is_behind()
    download()
    assert not is_behind()
    Form(publisher, "/admin/website/").send({"report_address": "quiz@example.org"})
    assert is_behind()
    with ZipFile(BytesIO(download(report_address="new@example.org"))) as archive:
        assert b"mailto:new@example.org" in archive.read("de/cards/hearts-8/index.html")
    assert not is_behind()


def test_users_text_is_never_taken_for_an_address(classic, in_german_alone):
    typed = f"Was ist {ROOT_MARK}__site_root__/quiz.png?"
    reword(classic, "hearts-8", "de", question=typed)
    publish(classic)
    for name in ("/quiz.png", f"{ROOT_MARK}quiz.png"):
        SiteText.objects.update_or_create(language_id="de", defaults={"name": name})
        site = dict(files.of(snapshot.current()))
        assert typed in unescape(site["de/cards/hearts-8/index.html"].decode())
        assert json.loads(site[reverse("manifest", args=["de"])[1:]])["name"] == name
        on_a_phone = offline_copy.OfflineCopy(snapshot.current())
        assert "/quiz.png" not in on_a_phone.linked_files()
    stored = on_a_phone.texts("de/classic")["/de/cards/hearts-8/"]
    assert ROOT_MARK not in stored
    assert typed in unescape(stored)


def test_an_export_has_nothing_on_disk_that_a_kill_could_leave(in_german_alone, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with exports.prepared() as export:
        assert b"<html" in export.read("index.html")
        assert list(tmp_path.iterdir()) == []
