"""A site that was made and used with a release goes on under today's code, and so does its phone."""

import json
import os
import time
from pathlib import Path

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.file_servers import FileServer, public_folder
from tests.game.tables import Game, over_http
from tests.releases import FIRST_RELEASE, SECOND_RELEASE, unpack
from tests.servers import MANAGE, Server, empty_data_dir, manage, wait_until

from .links import follow
from .rounds import answer, go_on, play, shown_question
from .stored_copy import PRINT_REPORTS, publishing_code, retiring_code, stored_value
from .table_page import VERDICT, TablePage

PASSWORD = "a long password"
A_YEAR = 365 * 24 * 3600

# These run in a release.
IMPORTS = {
    FIRST_RELEASE: "from quiz import drafts, editing, pictures, publishing, roles",
    SECOND_RELEASE: "from quiz.editorial import drafts, editing, pictures, publishing, roles",
}
USE_THE_DESK = f"""
from dataclasses import replace
from hashlib import sha256
from io import BytesIO

from django.contrib.auth.models import User
from django.core.files import File
from PIL import Image

from quiz.models import Language, Motif, Pack, SiteText

owner = User.objects.create_superuser("owner", password={PASSWORD!r})
translator = User.objects.create_user("translator", password={PASSWORD!r}, is_staff=True)
roles.give_role(translator, "translator", Language.objects.filter(code="fr"))
pack = Pack.objects.get(slug="classic")
seen = drafts.read(pack).entries["clubs-9"]
german = replace(seen.translations["de"], question="Unsere eigene Frage?", answers=("Eins", "Zwei", "Drei"))
edited = replace(seen, correct="B", translations=seen.translations | {{"de": german}})
editing.save(pack, editing.Edit(seen, edited), owner)
publishing.publish(pack)
photo = BytesIO()
Image.new("RGB", (600, 400), "green").save(photo, "PNG")
picture = pictures.encode(File(photo))
digest = sha256(picture).hexdigest()[:16]
Motif(card="clubs-9", names={{"de": "Alphorn"}}, picture=picture, picture_hash=digest).save()
SiteText(language_id="de", name="Werkstatt").save()
"""
UNLIST_A_PACK = """
from dataclasses import replace
from quiz.editorial import drafts, offering, publishing
from quiz.models import Pack
content = replace(drafts.read(Pack.objects.get(slug="family")), slug="class-5b")
pack = drafts.create(content, drafts.Change(drafts.Reason.CREATE))
offering.place(pack, unlisted=True, continues=None)
publishing.publish(Pack.objects.get(slug="class-5b"))
"""
PREPARE = "from switzergame_site.database import prepare; prepare()"
STALE_FILES = """async () => {
    const text = async (address, cache) => (await fetch(address, { cache })).text();
    const stale = [];
    for (const { name } of performance.getEntriesByType("resource")) {
        if ((await text(name, "force-cache")) !== (await text(name, "no-store"))) stale.push(name);
    }
    return stale.filter((name) => /[.](css|js)$/.test(name));
}"""

pytestmark = pytest.mark.slow


def run(command, data, *arguments):
    finished = manage(data, *arguments, command=command)
    assert finished.returncode == 0, finished.stdout + finished.stderr


def look_up(server, query):
    return json.loads(server.get(f"/api/v1/cards/clubs-9/?{query}").text)


def leave_a_waiting_report(page):
    """On a question's page, while the server is down."""
    page.locator(".something-wrong summary").tap()
    page.locator("#message").fill("Aus der Hütte")
    page.locator(".report button").tap()
    expect(page.locator("main")).to_contain_text("Deine Nachricht bleibt auf diesem Handy")
    page.goto("about:blank")


def wait_for_the_report(server):
    wait_until(lambda: server.manage("shell", "-v0", "-c", PRINT_REPORTS).stdout == "Aus der Hütte\n")


def assert_holds_the_owners_work(server, release):
    lookup = look_up(server, "lang=de")
    assert (lookup["question"], lookup["card"]["motif"]) == ("Unsere eigene Frage?", "Alphorn")
    assert server.get(lookup["card"]["picture"]).headers["Content-Type"] == "image/webp"
    assert look_up(server, "lang=fr")["question"] == "Unsere eigene Frage?"  # the French is held back
    assert "Werkstatt" in server.get("/de/").text
    if release == SECOND_RELEASE:
        assert 'data-pack="class-5b"' in server.get("/de/packs/class-5b/cards/clubs-9/").text
        assert "class-5b" not in server.get("/de/").text + server.get("/api/v1/packs/").text


def translate_the_new_question(sheet):
    book = load_workbook(sheet)
    header, *rows = book.active.rows
    (row,) = [row for row in rows if "Unsere eigene Frage?" in [cell.value for cell in row]]
    cells = {title.value: cell for title, cell in zip(header, row, strict=True)}
    french = {"question": "Notre question ?", "answer_a": "Un", "answer_b": "Deux", "answer_c": "Trois"}
    for part, text in french.items():
        cells[f"{part}_fr"].value = text
    book.save(sheet)


def at_the_desk(phone, server, name):
    desk = phone(f"{server.url}/admin/", viewport={"width": 1200, "height": 800})
    desk.locator("[name=username]").fill(name)
    desk.locator("[name=password]").fill(PASSWORD)
    desk.keyboard.press("Enter")
    expect(desk.locator(".start-tiles")).to_contain_text("Release 2 is published")
    return desk


@pytest.mark.parametrize("release", [FIRST_RELEASE, SECOND_RELEASE])
def test_the_desk_a_duel_a_sheet_and_a_backup_go_on(tmp_path, phone, release):
    command, data = unpack(release, tmp_path), empty_data_dir(tmp_path / "site" / "data")
    backup, sheet = tmp_path / "backup.sqlite3", tmp_path / "french.xlsx"
    with Server(tmp_path / "site", command=command) as old:
        unlisting = UNLIST_A_PACK if release == SECOND_RELEASE else ""
        run(command, data, "shell", "-c", IMPORTS[release] + USE_THE_DESK + unlisting)
        for_the_translator = ("--pack", "classic", "--format", "translator", "--language", "fr")
        run(command, data, "export_questions", *for_the_translator, "--output", sheet)
        wait_until(lambda: "Werkstatt" in old.get("/de/").text)
        game = Game(over_http(old))
        asked = game.up_to_a_question("clubs-9")["question"]
        run(command, data, "backup", backup)
        at_the_table = phone(old.url + game.page)  # it now has that release's scripts in its cache

    with Server(tmp_path / "site", port=old.port) as new:
        todays_script = at_the_table.locator('[src$="table/page.js"]')
        expect(todays_script).to_be_attached(timeout=60_000)  # the open page moves on by itself
        table = TablePage(at_the_table)
        assert at_the_table.evaluate(STALE_FILES) == []
        expect(at_the_table.locator(".question")).to_have_text(asked["question"])
        table.answer("B")
        expect(at_the_table.locator(VERDICT)).to_contain_text("Right!")
        game.table = game.read()
        assert game.act("undo")["question"]["question"] == asked["question"]

        assert_holds_the_owners_work(new, release)
        at_the_desk(phone, new, "translator")
        desk = at_the_desk(phone, new, "owner")
        desk.goto("/admin/quiz/pack/1/history/")
        desk.get_by_role("row").filter(has_text="owner").get_by_role("link", name="See or take back").click()
        expect(desk.locator("#content")).to_contain_text("Unsere eigene Frage?")

        translate_the_new_question(sheet)
        run(MANAGE, data, "import_questions", sheet, "--pack", "classic", "--publish")
        wait_until(lambda: look_up(new, "lang=fr")["language"] == "fr")
        player = phone(f"{new.url}/fr/cards/clubs-9/")
        expect(player.locator(".is-right > .answer")).to_contain_text("Deux")

    restored = empty_data_dir(tmp_path / "restored" / "data")
    run(MANAGE, restored, "restore", backup)
    with Server(tmp_path / "restored") as server:
        assert_holds_the_owners_work(server, release)
        assert json.loads(server.get(game.path).text)["state"]["phase"] == "answer"


def test_a_phone_of_the_first_release_gets_todays_copy(tmp_path, offline_phone):
    empty_data_dir(tmp_path / "site" / "data")
    with Server(tmp_path / "site", command=unpack(FIRST_RELEASE, tmp_path)) as old:
        page = offline_phone(f"{old.url}/de/")
        follow(page, "Familie")
        follow(page, "Herz 8")
        old.kill()
        leave_a_waiting_report(page)

    with Server(tmp_path / "site", port=old.port) as new:
        # The old worker can fetch no bundle of today's. A visit makes the browser replace it.
        page.goto("/de/about/")
        wait_until(lambda: page.evaluate("caches.keys()") == ["switzergame-2 /"], patience=180)
        wait_for_the_report(new)
        assert stored_value(page, "live")["stored"] == ["de", "fr", "it", "en"]
    page.goto("/it/", wait_until="commit")
    expect(page).to_have_url("/it/packs/family/")
    expect(page.locator("[data-card=hearts-8]")).to_have_attribute("data-from", "family-2")


def begin_a_round(page, address):
    """In the second release: Mia is right, and then Reto wrong. Returns the question that he missed."""
    page.goto(address)
    page.locator("[name=count][value='2']").check()
    for field, name in zip(page.locator(".contestant input").all(), ("Mia", "Reto"), strict=False):
        field.fill(name)
    page.locator(".round-set-up .onward").tap()
    play(page, [True])
    answer(page, right=False)
    return page.locator(".question").inner_text()


def finish_the_round(page, address, missed):
    page.goto(address)
    expect(page.locator(".question")).to_have_text(missed)
    expect(page.locator(".verdict.wrong:visible")).to_have_count(1)
    go_on(page)
    play(page, [True] * 18)
    expect(page.locator(".summit h1")).to_contain_text("Mia")
    expect(page.locator(".scores .count")).to_have_text(["10 von 10 richtig", "9 von 10 richtig"])
    expect(page.locator(".missed li")).to_contain_text([missed])


def test_a_phone_of_the_second_release_keeps_its_round_and_its_unlisted_pack(tmp_path, offline_phone):
    command, data = unpack(SECOND_RELEASE, tmp_path), empty_data_dir(tmp_path / "site" / "data")
    with Server(tmp_path / "site", command=command) as old:
        run(command, data, "shell", "-c", UNLIST_A_PACK)
        wait_until(lambda: old.get("/api/v1/packs/class-5b/").status == 200)
        page = offline_phone(f"{old.url}/de/packs/class-5b/")
        old.kill()
        missed = begin_a_round(page, "/de/round/")
        assert shown_question(page)[0] == "class-5b"
        page.goto("/de/packs/classic/cards/hearts-8/")
        leave_a_waiting_report(page)

    with Server(tmp_path / "site", port=old.port) as new:
        new.run_code(publishing_code("Eine neue Frage?"))
        wait_until(lambda: "Eine neue Frage?" in new.get("/de/packs/classic/cards/hearts-8/").text)
        digest = json.loads(new.get("/offline/index.json?pack=class-5b").text)["digest"]
        page.goto("/de/about/")
        wait_for_the_report(new)
        wait_until(lambda: stored_value(page, "next")["digest"] == digest, patience=180)
    finish_the_round(page, "/de/round/", missed)
    page.goto("/de/packs/classic/cards/hearts-8/")
    expect(page.locator("main")).to_contain_text("Eine neue Frage?")
    page.goto("/de/", wait_until="commit")
    expect(page).to_have_url("/de/packs/class-5b/")


def test_a_website_of_the_second_release_is_replaced_under_its_phones(tmp_path, phone, offline_phone):
    command, data = unpack(SECOND_RELEASE, tmp_path), empty_data_dir(tmp_path / "data")
    with public_folder() as web_space, FileServer("python", Path(web_space)) as files:
        folder = Path(web_space, "quiz")
        run(command, data, "shell", "-c", PREPARE + retiring_code("classic"))
        run(command, data, "export_site", folder)
        for file in folder.rglob("*"):  # a browser keeps a file the longer, the older it is
            os.utime(file, (time.time() - A_YEAR,) * 2)
        with_no_copy, page = phone(f"{files.url}/quiz/de/round/"), offline_phone(f"{files.url}/quiz/de/")
        missed = begin_a_round(page, "/quiz/de/round/")
        page.goto("about:blank")

        run(MANAGE, data, "export_site", folder)
        with_no_copy.reload()
        expect(with_no_copy.locator(".round-set-up")).to_be_visible()
        with_no_copy.goto("/quiz/de/referee/game/#computer")
        TablePage(with_no_copy)
        assert with_no_copy.evaluate(STALE_FILES) == []
        digest = json.loads((folder / "offline" / "index.json").read_text())["digest"]
        page.goto("/quiz/de/about/")
        wait_until(lambda: stored_value(page, "next", "/quiz/")["digest"] == digest, patience=180)
    finish_the_round(page, "/quiz/de/round/", missed)


def test_a_table_that_the_second_release_last_saw_still_shows_with_no_network(tmp_path, phone, offline_phone):
    empty_data_dir(tmp_path / "site" / "data")
    with Server(tmp_path / "site", command=unpack(SECOND_RELEASE, tmp_path)) as old:
        game = Game(over_http(old))
        question = game.up_to_a_question()["question"]["question"]
        at_the_table = phone(old.url + game.page)
        stored = at_the_table.context.storage_state()
        at_the_table.close()

    with Server(tmp_path / "site", port=old.port) as new:
        page = offline_phone(f"{new.url}/en/", storage_state=stored)
    page.goto(game.page)
    expect(page.locator("#last-question h2")).to_have_text(question)
    expect(page.locator("#last-news")).to_contain_text("North (Red)")
    follow(page, "Show the board")
    expect(page.locator('#position .pawn[data-seat="0"][data-place="38"]')).to_be_visible()
