"""A question's picture on a small phone: served, offline and exported. And at the desk."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.file_servers import FileServer, public_folder
from tests.game.tables import Game, over_http
from tests.quiz.pictured import DESCRIBED, photo
from tests.servers import wait_until

from .accessibility import assert_accessible
from .layout import assert_fits_a_phone
from .rounds import answer, go_on, start_round
from .stored_copy import server_with_packs, stored_addresses, stored_value
from .table_page import ANSWERS, VERDICT, TablePage

pytestmark = pytest.mark.slow
PICTURE = ".own-picture img"
PUBLISH = "from tests.quiz.pictured import publish_with_pictures; publish_with_pictures({})"
STORE_A_ROUND = "(round) => (localStorage['quiz.round'] = JSON.stringify({ ...round, position: 0 }))"
LOWEST_IN_VIEW = """() => {
    const menu = document.querySelector(".menu").getBoundingClientRect();
    return menu.height ? menu.top : innerHeight;
}"""


@pytest.fixture
def server(tmp_path):
    server = server_with_packs(tmp_path, "classic", "family")
    server.run_code(PUBLISH.format(""))
    with server:
        yield server


def assert_shown(page, language):
    """The picture has loaded, and it and the three answers are in view."""
    picture = page.locator(PICTURE)
    expect(picture).to_have_attribute("alt", DESCRIBED[language])
    expect(picture).to_have_js_property("naturalWidth", 800)
    expect(picture).to_be_in_viewport(ratio=1)
    assert picture.bounding_box()["height"] >= 88
    answers = page.locator(".answers").bounding_box()
    assert answers["y"] + answers["height"] <= page.evaluate(LOWEST_IN_VIEW)
    assert_fits_a_phone(page)


def begin_a_duel(page, site):
    page.goto(f"{site}/en/referee/new/")
    table = TablePage.start(page, side=4)
    for card in ("ace", "queen", "8", "hearts-8"):
        table.draw(card)
    return table


def play_everywhere(page, site, screenshot, way):
    page.goto(f"{site}/fr/")
    page.locator('a[href*="cards/spades-4/"]').tap()
    assert_shown(page, "fr")
    screenshot(page, f"picture-card-{way}")
    assert_accessible(page)
    page.locator(".own-picture").tap()
    assert page.locator(PICTURE).bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 640}
    page.locator(PICTURE).tap()
    assert_shown(page, "fr")
    expect(page.locator(".verdict:visible")).to_have_count(0)

    page.goto(f"{site}/it/round/")
    start_round(page)
    assert_shown(page, "it")
    screenshot(page, f"picture-round-{way}")
    answer(page, right=False)
    go_on(page)
    page.locator("[name=end]").tap()
    expect(page.locator(".missed img")).to_have_js_property("naturalWidth", 800)

    table = begin_a_duel(page, site)
    assert_shown(page, "en")
    screenshot(page, f"picture-duel-{way}")
    assert_accessible(page)
    table.answer("B")
    expect(page.locator(VERDICT)).to_contain_text("Right!")
    expect(page.locator(".cloth")).to_be_visible()


def test_served_and_at_a_shared_table(server, phone, screenshot):
    play_everywhere(phone(server.url), server.url, screenshot, "served")
    game = Game(over_http(server))
    game.up_to_a_question()
    page = phone(server.url + game.page)
    expect(page.locator(ANSWERS)).to_have_count(3)
    assert_shown(page, "en")
    screenshot(page, "picture-shared-table")


def test_offline(server, offline_phone, screenshot):
    page = offline_phone(f"{server.url}/en/")
    assert sum("/pictures/questions/" in each for each in stored_addresses(page)) == 1
    server.kill()
    play_everywhere(page, server.url, screenshot, "offline")


def test_exported_and_a_game_outlasts_the_upload_that_replaces_its_picture(server, phone, screenshot):
    with public_folder() as folder:
        server.manage("export_site", Path(folder, "quiz"))
        with FileServer("python", Path(folder)) as files:
            site = f"{files.url}/quiz"
            page = phone(f"{site}/")
            play_everywhere(page, site, screenshot, "exported")

            begin_a_duel(page, site)
            (first,) = Path(folder, "quiz/pictures/questions").iterdir()
            server.run_code(PUBLISH.format("size=(400, 300)"))
            server.manage("export_site", Path(folder, "quiz"))
            assert not first.exists()
            page.context.new_cdp_session(page).send("Network.clearBrowserCache")
            page.reload()
            assert_shown(page, "en")


def test_a_phone_keeps_its_copy_until_the_new_picture_has_arrived(server, offline_phone):
    with public_folder() as folder, FileServer("python", Path(folder)) as files:
        server.manage("export_site", Path(folder, "quiz"))
        page = offline_phone(f"{files.url}/quiz/en/")
        before = stored_value(page, "next", "/quiz/")["digest"]
        server.run_code(PUBLISH.format("size=(400, 300)"))
        server.manage("export_site", Path(folder, "quiz"))
        (picture,) = Path(folder, "quiz/pictures/questions").iterdir()
        on_its_way = picture.rename(Path(folder, "on-its-way"))
        with page.context.expect_event("response", lambda reply: picture.name in reply.url):
            page.reload()
        page.goto(f"{files.url}/quiz/en/cards/hearts-8/")
        assert_shown(page, "en")
        assert stored_value(page, "next", "/quiz/")["digest"] == before

        on_its_way.rename(picture)
        page.goto(f"{files.url}/quiz/en/")
        wait_until(lambda: stored_value(page, "next", "/quiz/")["digest"] != before)
        assert any(picture.name in each for each in stored_addresses(page))


def test_the_answers_stay_in_view_under_the_longest_texts_and_for_each_person(
    server, phone, lettered, screenshot
):
    page, entries = phone(server.url), lettered["classic"].entries
    for language in DESCRIBED:
        wordings = {card: entry.translations[language] for card, entry in entries.items()}
        longest_question = max(wordings, key=lambda card: len(wordings[card].question))
        longest_answers = max(wordings, key=lambda card: len("".join(wordings[card].answers)))
        for card in (longest_question, longest_answers):
            page.goto(f"/{language}/cards/{card}/")
            assert_shown(page, language)
            turn = {"pack": "classic", "card": card, "key": "", "player": 0}
            page.evaluate(STORE_A_ROUND, {"players": [{"name": "", "pack": "classic"}], "turns": [turn]})
            page.goto(f"/{language}/round/")
            assert_shown(page, language)

    page.evaluate("localStorage.removeItem('quiz.round')")
    page.goto("/en/cards/hearts-8/")
    answer(page, right=True)
    page.goto("/en/")
    page.locator('a[href*="cards/hearts-8/"]').tap()
    expect(page.locator("#repeat")).to_be_visible()
    assert_shown(page, "en")
    screenshot(page, "picture-repeat")

    people = [{"name": "Nonna", "language": "it", "pack": "classic"}, {"name": "Mia", "pack": "family"}]
    page.evaluate("(people) => { localStorage['quiz.people'] = JSON.stringify(people); }", people)
    page.goto("/en/cards/spades-4/")
    page.get_by_role("button", name="Nonna").tap()
    assert_shown(page, "it")
    screenshot(page, "picture-person")

    page.set_viewport_size({"width": 1920, "height": 1080})
    page.goto("/en/round/")
    start_round(page)
    expect(page.locator(PICTURE)).to_be_in_viewport(ratio=1)
    assert page.locator(PICTURE).bounding_box()["width"] > 480
    screenshot(page, "picture-wide-round")


def test_an_editor_chooses_describes_previews_and_publishes_it(tmp_path, phone, screenshot):
    with server_with_packs(tmp_path, "classic") as server:
        server.run_code(
            "from django.contrib.auth.models import User; User.objects.create_superuser('ed', '', 'pw')"
        )
        page = phone(f"{server.url}/admin/quiz/question/1/hearts-8/edit/")
        page.locator("[name=username]").fill("ed")
        page.locator("[name=password]").fill("pw")
        page.locator("[name=password]").press("Enter")
        expect(page.locator("#id_de-question")).to_be_visible()
        expect(page.locator("#id_de-description")).to_be_hidden()
        file = {"name": "Matterhorn.jpg", "mimeType": "image/jpeg", "buffer": photo().read()}
        page.locator("#id_picture").set_input_files(file)
        page.locator("#id_de-description").fill(DESCRIBED["de"])
        page.get_by_role("button", name="Deutsch").last.tap()
        expect(page.frame_locator("iframe").locator(PICTURE)).to_have_js_property("naturalWidth", 800)

        page.locator("[type=submit].default").tap()
        expect(page.locator(".question-picture img")).to_have_js_property("naturalWidth", 800)
        screenshot(page, "picture-desk-phone")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.set_viewport_size({"width": 1280, "height": 1000})
        screenshot(page, "picture-desk", full_page=True)
        assert_accessible(page)
        page.locator("[name=_publish]").click()
        expect(page.locator(".pack-differences img")).to_have_js_property("naturalWidth", 800)
        screenshot(page, "picture-publishing")
        page.get_by_role("button", name="Publish now").click()
        page.goto("/de/cards/hearts-8/")
        expect(page.locator(PICTURE)).to_have_js_property("naturalWidth", 800)
