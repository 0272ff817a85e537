"""The installer's whole life, under Wine. `make test-downloads` builds it, and names this file."""

import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest
from playwright.sync_api import sync_playwright

from downloads.targets import CHECKOUT, NAME
from switzergame_site import __version__
from tests.programs import launch_chromium

from .wine import Wine, wait_for

INSTALLER = CHECKOUT / f"dist/Switzergame-Companion-{__version__}-Windows.exe"
UNINSTALL_KEY = rf"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\{NAME}"
SHEET = "Karte;Sprache;Frage;A;B;C;Lösung\nHerz 8;de;{};Aare;Limmat;Reuss;B\n"
KEPT, UNDONE = "Was fliesst durch Zürich?", "Was fliesst durch Baden?"


@pytest.fixture
def wine(tmp_path):
    with closing(Wine(tmp_path)) as computer:
        computer.start()
        yield computer
        for log in computer.profile.glob("AppData/Local/switzergame/desktop/log.txt"):
            assert log.read_text(encoding="utf-8") == ""


@pytest.fixture
def open_desk(wine):
    """Each time in a new browser, so that it is the icon that logs her in."""
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)

        def double_click(icon):
            page = browser.new_page()
            page.set_default_timeout(300_000)
            page.goto(wine.double_click(icon), wait_until="commit")
            page.wait_for_url("http://127.0.0.1:*/admin/")
            return page

        yield double_click


def go(desk, path):
    desk.goto(desk.evaluate("location.origin") + path)


def import_and_publish(desk, question):
    go(desk, "/admin/quiz/pack/import/")
    desk.get_by_label("Import into").select_option("1")
    file = {"name": "Hütte.csv", "mimeType": "text/csv", "buffer": SHEET.format(question).encode("cp1252")}
    desk.get_by_label("File:", exact=True).set_input_files(file)
    desk.get_by_role("button", name="Show the preview").click()
    desk.get_by_role("button", name="Import as shown").click()
    desk.get_by_role("heading", name="Imported into the draft").wait_for()
    go(desk, "/admin/quiz/pack/1/")
    desk.get_by_role("link", name="Publish", exact=True).click()
    desk.get_by_role("button", name="Publish now").click()
    desk.locator(".messagelist").wait_for()


def assert_players_get(desk, question):
    lookup = desk.evaluate("location.origin") + "/api/v1/cards/hearts-8/?lang=de"
    wait_for(lambda: desk.request.get(lookup, timeout=300_000).json().get("question") == question, question)


def download(desk, path, button):
    go(desk, path)
    with desk.expect_download() as waiting:
        desk.get_by_role("button", name=button).click(no_wait_after=True)
    return waiting.value.path()


def restore(desk, backup):
    go(desk, "/admin/restore/")
    desk.locator("input[name=file]").set_input_files(backup)
    desk.locator("#restore-upload [type=submit]").click()
    desk.locator("#restore-confirm [type=submit]").click()
    desk.locator("#restore-done").wait_for()


def test_install_use_upgrade_and_uninstall(wine, open_desk):
    program = wine.profile / "AppData/Local/Programs" / NAME
    on_desktop = wine.profile / f"Desktop/{NAME}.lnk"
    in_start_menu = wine.profile / f"AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"

    assert wine.run(INSTALLER, "/S") == 0
    assert wine.run("reg", "query", UNINSTALL_KEY) == 0
    installed = set(program.rglob("*"))

    desk = open_desk(on_desktop)
    assert open_desk(in_start_menu).url == desk.url
    import_and_publish(desk, KEPT)
    assert_players_get(desk, KEPT)
    with ZipFile(download(desk, "/admin/website/", "Download as website")) as website:
        assert KEPT in website.read("de/cards/hearts-8/index.html").decode()
    backup = download(desk, "/admin/", "Download a backup")
    import_and_publish(desk, UNDONE)
    assert_players_get(desk, UNDONE)
    restore(desk, backup)
    assert_players_get(desk, KEPT)

    desk = open_desk(on_desktop)
    desk.locator("form[action='/admin/quit/'] button").click()
    desk.get_by_role("heading", name="The program has ended").wait_for()
    wait_for(lambda: not wine.runs("pythonw.exe"), "the program's end")
    assert set(program.rglob("*")) == installed  # so all bytecode was there, and no data lies here

    # An upgrade, while a version runs that had one module more.
    (program / "Lib/site-packages/quiz/dropped.py").touch()
    open_desk(on_desktop)
    assert wine.runs("pythonw.exe")
    assert wine.run(INSTALLER, "/S") == 0
    assert not wine.runs("pythonw.exe")
    assert set(program.rglob("*")) == installed
    assert_players_get(open_desk(in_start_menu), KEPT)

    assert wine.run(program / "uninstall.exe", "/S") == 0  # which goes on as a copy of itself
    wait_for(lambda: wine.run("reg", "query", UNINSTALL_KEY) != 0, "the uninstaller")
    assert not wine.runs("pythonw.exe")
    assert [path for path in (program, on_desktop, in_start_menu) if path.exists()] == []
    data = wine.profile / "AppData/Local/switzergame"
    with closing(sqlite3.connect(data / "switzergame.sqlite3")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert any(KEPT in line for line in database.iterdump())
