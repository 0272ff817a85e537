"""The owner's laptop, in German, with FTP over TLS: her sheet goes online, then a typo and a new computer."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.file_servers import FileServer
from tests.servers import manage
from tests.starter import Starter
from tests.upload_servers import UploadServer

from .stored_copy import retiring_code

SHEET = "Frage;A;B;C;Richtig\nWie heisst dieses Werkzeug?;Hobel;Raspel;Feile;A\n"
PICTURE = Path(__file__).parents[2] / "docs/phones.webp"
PATIENCE = 180_000
MOST_STEPS = 6


class Laptop:
    """Counts her steps: the double click, and each click after it. She types between them."""

    def __init__(self, folder, host, phone):
        folder.mkdir()
        self.starter, self.phone = Starter(folder), phone
        self.starter.env.update(host.environment)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.starter.kill()

    def double_click(self):
        self.desk = self.phone(self.starter.click(), locale="de-CH", viewport={"width": 1280, "height": 800})
        self.desk.set_default_timeout(PATIENCE)
        self.desk.wait_for_url("**/admin/")
        self.steps = 1

    def click(self, role, name):
        self.desk.locator("#content").get_by_role(role, name=name).first.click()
        self.steps += 1

    def wait_until_online(self):
        expect(self.desk.get_by_role("heading", name="Online und aktuell")).to_be_visible(timeout=PATIENCE)

    def mend(self, card, question):
        self.click("link", "Werkstatt")
        self.click("link", card)
        self.desk.get_by_label("Frage, Deutsch").fill(question)
        self.click("checkbox", "Übersetzungen")  # they stay right
        self.click("button", "Speichern und weiter zum Veröffentlichen")
        self.click("button", "Veröffentlichen und online stellen")
        self.wait_until_online()


def put_her_sheet_online(laptop, login, address):
    desk = laptop.desk
    laptop.click("button", "Auf meinem Webspace")
    laptop.click("link", "Fragen importieren")
    desk.set_input_files("[name=file]", {"name": "Werkstatt.csv", "mimeType": "", "buffer": SHEET.encode()})
    laptop.click("button", "Vorschau zeigen")
    laptop.click("button", "Wie gezeigt importieren")
    laptop.click("button", "Freie Karten ergänzen")
    laptop.click("link", "Herz Ass")
    desk.set_input_files("[name=picture]", PICTURE)
    desk.fill("[name=de-description]", "Ein Werkzeug aus Holz")
    laptop.click("button", "Speichern und weiter zum Veröffentlichen")
    laptop.click("button", "Veröffentlichen und zum Standardpaket")
    desk.locator(".messagelist").get_by_role("link", name="online").click()
    laptop.click("link", "Webspace einrichten")
    desk.get_by_label("Server").fill(f"{login.host}:{login.port}")
    desk.get_by_label("Benutzername").fill(login.user)
    desk.get_by_label("Passwort").fill(login.password)
    desk.fill("[name=public_address]", address)
    laptop.click("button", "Verbinden")
    desk.get_by_label("Name eines neuen Ordners").fill("quiz")
    laptop.click("button", "Anlegen und verwenden")
    laptop.click("button", "Online stellen")
    laptop.wait_until_online()


@pytest.mark.slow
def test_her_sheet_goes_online_and_a_typo_takes_six_steps_also_on_a_new_computer(tmp_path, phone):
    def players_read(card, language="de"):
        return phone(f"{web.url}/quiz/{language}/cards/{card}/")

    with UploadServer("vsftpd") as host, FileServer("python", host.home) as web:
        with Laptop(tmp_path / "old", host, phone) as old:
            manage(old.starter.data_dir, "shell", "-c", retiring_code("classic")).check_returncode()
            old.double_click()
            put_her_sheet_online(old, host.destination, f"{web.url}/quiz")
            picture = players_read("hearts-ace").get_by_alt_text("Ein Werkzeug aus Holz")
            expect(picture).not_to_have_js_property("naturalWidth", 0)
            old.starter.quit()

            old.double_click()
            old.mend("Herz 8", "Wie hoch ist das Horu?")
            assert old.steps <= MOST_STEPS
            expect(players_read("hearts-8").locator("h1")).to_have_text("Wie hoch ist das Horu?")
            expect(players_read("hearts-8", "en").locator("h1")).to_have_text("How high is the Matterhorn?")

            old.double_click()
            with old.desk.expect_download() as backup:
                old.click("button", "Sicherung herunterladen")
            backup.value.save_as(tmp_path / "backup.sqlite3")

        with Laptop(tmp_path / "new", host, phone) as new:
            new.double_click()
            new.click("link", "Sicherung wiederherstellen")
            new.desk.set_input_files("[name=file]", tmp_path / "backup.sqlite3")
            new.desk.click("#restore-upload [type=submit]")
            new.click("button", "Alles durch diese Sicherung ersetzen")
            new.click("link", "Weiter zur Startseite")
            new.click("link", "Passwort eingeben")
            new.desk.get_by_label("Passwort").fill(host.destination.password)
            new.click("button", "Verbinden")
            expect(new.desk.get_by_text("Alles, was im Ordner noch fehlt")).to_be_visible()

            new.double_click()
            new.mend("Herz 8", "Wie hoch ist der Berg?")
            assert new.steps <= MOST_STEPS
            expect(players_read("hearts-8").locator("h1")).to_have_text("Wie hoch ist der Berg?")
