"""The owner's way onto her web space, in German, with a real SFTP server and a real web server."""

import re

import pytest
from playwright.sync_api import expect

from tests.file_servers import FileServer
from tests.servers import Server, wait_until
from tests.upload_servers import UploadServer

from .accessibility import SCROLLS_SIDEWAYS, assert_accessible
from .stored_copy import retiring_code

OWNER = """
from django.contrib.auth.models import User
User.objects.create_superuser("anna", password="a test's password")
"""
PATIENCE = 180_000


@pytest.mark.slow
@pytest.mark.parametrize("width", [1280, 360])
def test_set_up_once_then_mend_a_typo(tmp_path, phone, screenshot, width):
    def look(name):
        screenshot(desk, f"online-{width}-{name}", full_page=True)
        assert not desk.evaluate(SCROLLS_SIDEWAYS), name
        assert_accessible(desk)

    def press(name):
        desk.get_by_role("button", name=name, exact=True).click()

    with UploadServer("openssh") as host, Server(tmp_path, "--workers", "2") as server:
        pages = host.home / "www"
        pages.mkdir()
        (pages / "index.html").write_text("<h1>Werkstatt</h1>")
        host.give_to_the_user()
        server.run_code(OWNER + retiring_code("classic"))
        with FileServer("python", pages) as web:
            desk = phone(f"{server.url}/admin/", locale="de-CH", viewport={"width": width, "height": 720})
            desk.locator("[name=username]").fill("anna")
            desk.locator("[name=password]").fill("a test's password")
            desk.keyboard.press("Enter")
            expect(desk.get_by_role("heading", name="Wo finden")).to_be_visible()
            look("1-way")
            desk.get_by_role("button", name="Auf meinem Webspace").click()
            desk.get_by_role("link", name="Webspace einrichten").click()

            login = host.destination
            desk.get_by_label("Server").fill(f"sftp://{login.host}:{login.port}")
            desk.get_by_label("Benutzername").fill(login.user)
            desk.get_by_label("Passwort").fill(login.password)
            desk.locator("[name=public_address]").fill(f"{web.url}/quiz")
            look("2-login")
            press("Verbinden")
            expect(desk.get_by_text(login.fingerprint)).to_be_visible()
            look("3-key")
            press("Diesem Server vertrauen")
            desk.get_by_role("link", name="www/").click()
            desk.locator("[name=use]").click()
            expect(desk.locator(".errornote")).to_contain_text("index.html")
            desk.get_by_label("Name eines neuen Ordners").fill("quiz")
            look("4-folder")
            press("Anlegen und verwenden")

            desk.get_by_role("button", name="Online stellen").dblclick()
            expect(desk.locator("#upload-progress")).to_be_visible()
            screenshot(desk, f"online-{width}-5-running")
            desk.goto("/admin/")
            expect(desk.get_by_text("Das Hochladen läuft")).to_be_visible()

            # With no page open, and the power cut in the middle.
            desk.goto("about:blank")
            wait_until(lambda: any(pages.glob("quiz/*/*/*")), patience=180)
            server.kill()
            index = pages / "quiz/offline/index.json"
            assert not index.exists()
            server.start()
            wait_until(index.exists, patience=180)
            desk.goto("/admin/online/")
            expect(desk.get_by_role("heading", name="Online und aktuell")).to_be_visible(timeout=PATIENCE)

            desk.goto("/admin/")
            look("6-start")
            desk.get_by_role("link", name=re.compile("^Klassisch Ausgabe")).click()
            screenshot(desk, f"online-{width}-7-pack")
            desk.get_by_role("link", name="Herz 8", exact=True).click()
            desk.get_by_label("Frage, Deutsch").fill("Wie hoch ist das Horu?")
            desk.locator("#keep input").check()
            press("Speichern und weiter zum Veröffentlichen")
            screenshot(desk, f"online-{width}-8-publish", full_page=True)
            press("Veröffentlichen und online stellen")
            expect(desk.get_by_role("heading", name="Online und aktuell")).to_be_visible(timeout=PATIENCE)
            look("9-online")
            desk.goto("/admin/guide/")
            look("10-guide")

            desk.goto("/admin/auth/user/add/")
            screenshot(desk, f"online-{width}-11-invitation")

            server.run_code("UploadMark.objects.all().delete()")  # as on a new computer, with no backup
            desk.goto("/admin/online/")
            press("Nochmals prüfen")
            expect(desk.get_by_role("heading", name="Ordners ersetzen?")).to_be_visible(timeout=PATIENCE)
            look("12-consent")
            press("So lassen, wie es ist")

            player = phone(f"{web.url}/quiz/de/cards/hearts-8/")
            expect(player.locator("h1")).to_have_text("Wie hoch ist das Horu?")
            assert (pages / "index.html").read_text() == "<h1>Werkstatt</h1>"
