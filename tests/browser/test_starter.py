"""Her way through the desk that the icon opens, in German, and restoring on a server."""

import re
import socket
import sqlite3
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from switzergame_site.serving.network import lan_addresses
from switzergame_site.serving.senders import MAX_BODY_BYTES
from tests.browser.accessibility import assert_accessible
from tests.browser.layout import assert_fits_a_phone
from tests.servers import PATIENCE, Server, connect, manage, prepared_data_dir, wait_until
from tests.starter import Starter

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs process groups, and BROWSER")

OLD_COMPUTER = f"""
import os
from django.contrib.auth.models import User
from quiz.models import Motif, Site
User.objects.create_superuser("vreni", password="long forgotten")
Site.objects.update(way="web_space")
Motif.objects.create(card="hearts-8", picture=os.urandom({MAX_BODY_BYTES}), picture_hash="0" * 16)
"""


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Larger than what a visitor may send."""
    folder = tmp_path_factory.mktemp("old")
    data_dir = prepared_data_dir(folder / "data")
    for command in (["shell", "-c", OLD_COMPUTER], ["backup", folder / "alt.sqlite3"]):
        finished = manage(data_dir, *command)
        assert finished.returncode == 0, finished.stderr
    return folder / "alt.sqlite3"


@pytest.fixture
def look(screenshot):
    def at_both_widths(page, name):
        page.wait_for_load_state()
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            screenshot(page, f"starter-{name}-{width}", full_page=True)
            if width == 360:
                assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert_accessible(page)

    return at_both_widths


def visit(phone, url, **options):
    page = phone(url, **options)
    page.set_default_timeout(PATIENCE * 1000)
    return page


def upload(page, file):
    page.set_input_files("input[name=file]", file)
    page.click("#restore-upload [type=submit]")


def listens(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


@pytest.mark.slow
def test_she_moves_to_a_new_computer_and_quits(phone, tmp_path, backup, look):
    with Starter(tmp_path, fresh=True) as starter:
        page = visit(phone, starter.click())  # whose browser is English
        page.wait_for_url("**/admin/")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        expect(page.get_by_text("Noch keine heruntergeladen")).to_be_visible()
        look(page, "start")

        page.goto(f"{starter.url}/admin/quiz/pack/import/")
        page.set_input_files("input[name=file]", backup)
        page.locator("#content form [type=submit]").first.click()
        expect(page.get_by_text("Das sieht nach einer Sicherung aus")).to_be_visible()

        page.goto(f"{starter.url}/admin/")
        page.get_by_role("link", name="Sicherung wiederherstellen").first.click()
        upload(page, {"name": "halb.sqlite3", "mimeType": "", "buffer": backup.read_bytes()[:50_000]})
        expect(page.get_by_role("alert")).to_contain_text("beschädigt")
        upload(page, backup)
        expect(page.get_by_role("row", name="Konten").get_by_role("cell")).to_have_text(["vreni", "admin"])
        expect(page.get_by_role("cell", name="Klassisch")).to_have_count(2)
        look(page, "preview")
        # A double click, of which the browser drops the first reply.
        page.evaluate("""() => {
            const form = document.querySelector("#restore-confirm");
            const body = new FormData(form);
            fetch(form.action, { method: "POST", body, keepalive: true, redirect: "manual" });
        }""")
        page.click("#restore-confirm [type=submit]")
        expect(page.locator("#restore-done")).to_contain_text("vreni")
        look(page, "done")

        page.goto(f"{starter.url}/admin/restore/")
        expect(page.locator("#kept-backup option")).to_have_count(1)
        look(page, "choose")
        page.click("#restore-kept [type=submit]")
        expect(page.get_by_role("row", name="Konten").get_by_role("cell")).to_have_text(["admin", "vreni"])

        page.goto(f"{starter.url}/admin/")
        with page.expect_download():
            page.click("form[action='/admin/backup/'] [type=submit]")
        page.reload()
        expect(page.get_by_text("Zuletzt heruntergeladen am")).to_be_visible()
        page.get_by_role("button", name="Beenden").click()
        expect(page.locator("h1")).to_have_text("Das Programm ist beendet")
        look(page, "ended")
        assert starter.processes[0].wait(PATIENCE) == 0
        assert not (starter.control / "log.txt").exists()


@pytest.mark.skipif(not lan_addresses(), reason="this machine is on no network")
@pytest.mark.slow
def test_the_room_gets_the_players_pages_and_only_while_she_wants(phone, tmp_path, look):
    own_address = lan_addresses()[0]
    with Starter(tmp_path) as starter:
        room_port = int((starter.control / "room_port").read_text())
        page = visit(phone, starter.click())
        page.get_by_role("link", name="Handys im Raum").click()
        assert not listens(own_address, room_port)
        look(page, "room-closed")
        page.click("[name=open]")
        address = page.locator("#room-address").inner_text()
        assert address == f"http://{own_address}:{room_port}/"
        look(page, "room-open")

        guest = visit(phone, f"{address}de/cards/hearts-8/")
        assert_fits_a_phone(guest)
        assert guest.reload().status == 200
        for path in ("admin/", "admin/login/", "admin/enter/", "admin/restore/"):
            assert guest.goto(address + path).status == 403
        assert not listens(own_address, urlsplit(starter.url).port)

        page.click("[name=close]")
        page.wait_for_selector("[name=open]")
        assert not listens(own_address, room_port)

        page.click("[name=open]")
        page.wait_for_selector("#room-address")
        starter.kill()
        page.goto(starter.click())
        page.get_by_role("link", name="Handys im Raum").click()
        page.wait_for_selector("[name=open]")
        assert not listens(own_address, room_port)


@pytest.mark.slow
def test_a_server_is_restored_by_its_link_and_later_by_an_administrator(phone, tmp_path, backup, look):
    with Server(tmp_path, "--workers", "2") as server:
        too_large = {"Content-Length": str(MAX_BODY_BYTES + 1)}
        assert server.request("POST", "/admin/restore/?token=abc", headers=too_large).status == 413
        wait_until(lambda: "Ctrl-C" in server.output)
        link = re.search(r"http\S+token=\w+", server.output)[0]
        page = visit(phone, link, locale="de-CH")
        page.get_by_role("link", name="Sicherung wiederherstellen").click()
        look(page, "link")
        upload(page, backup)
        page.click("#restore-confirm [type=submit]")
        expect(page.locator("#restore-done")).to_contain_text("vreni")
        used = f"/admin/restore/?{urlsplit(link).query}"
        assert server.request("POST", used, headers=too_large).status == 413

        page.get_by_role("link", name="kein Passwort").click()
        page.fill("[name=new_password]", "a new one of hers")
        page.fill("[name=repeated]", "a new one of hers")
        page.click("[name=_save]")
        page.wait_for_url("**/auth/user/")
        with connect(server.data_dir) as database:
            database.execute("UPDATE quiz_site SET way = 'server'")
        page.goto(f"{server.url}/admin/restore/")
        upload(page, backup)
        page.click("#restore-confirm [type=submit]")
        page.wait_for_selector("#restore-done")
        with connect(server.data_dir) as database:
            assert database.execute("SELECT way FROM quiz_site").fetchone() == ("web_space",)
        kept = max((server.data_dir / "backups").glob("before-restore-*"))
        with closing(sqlite3.connect(kept)) as earlier:
            assert earlier.execute("SELECT way FROM quiz_site").fetchone() == ("server",)

        again = visit(phone, f"{server.url}/admin/login/")
        again.fill("[name=username]", "vreni")
        again.fill("[name=password]", "a new one of hers")
        again.click("#login-form [type=submit]")
        again.wait_for_url(f"{server.url}/admin/")
