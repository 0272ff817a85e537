"""The referee with no server: on a phone that has stored the site, and in the exported website."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.file_servers import FileServer, public_folder
from tests.game.tables import Game, over_http
from tests.servers import manage, prepared_data_dir

from .accessibility import assert_accessible
from .boards import choose_colour, drawn_places, tap_square
from .layout import assert_fits_a_phone
from .links import follow
from .stored_copy import retiring_code, server_with_packs

pytestmark = pytest.mark.slow
ON_A_SMALL_BOARD = "?p0a=6&p1a=4&turn=0&card=8&side=10&branch=0&straight=4"


@pytest.fixture
def server(tmp_path):
    with server_with_packs(tmp_path, "classic") as server:
        yield server


@pytest.fixture(scope="module")
def web_space(tmp_path_factory):
    """The address of an export in a subfolder."""
    data = prepared_data_dir(tmp_path_factory.mktemp("exporting"))
    with public_folder() as folder:
        for command in (["shell", "-c", retiring_code("classic")], ["export_site", Path(folder, "quiz")]):
            finished = manage(data, *command)
            assert finished.returncode == 0, finished.stderr
        with FileServer("python", Path(folder)) as files:
            yield f"{files.url}/quiz"


def settle_by_link_and_by_taps(page, site):
    page.goto(f"{site}/en/referee/settle/{ON_A_SMALL_BOARD}")
    expect(page.get_by_text("8 forward. It lands on Yellow: duel.")).to_be_in_viewport()
    expect(page.locator("#position [data-square]")).to_have_count(40)
    expect(page.locator("#ruling .arrow:not(.forbidden)")).to_have_count(1)
    page.get_by_role("link", name="Read the rule").first.tap()
    expect(page).to_have_url(f"{site}/en/rules/#duel")

    page.goto(f"{site}/en/referee/")
    page.get_by_role("link", name="Settle a question").tap()
    choose_colour(page, 3)
    tap_square(page, 50)
    page.get_by_role("button", name="King").tap()
    expect(page.locator("#ruling")).to_contain_text("Green moves the pawn 1 back.")


def test_settle_works_with_the_server_gone(server, offline_phone):
    page = offline_phone(f"{server.url}/en/")
    server.kill()
    settle_by_link_and_by_taps(page, server.url)


def test_settle_works_in_the_export(web_space, phone):
    page = phone(f"{web_space}/en/referee/")
    expect(page.get_by_text("Follow a game")).to_have_count(0)
    settle_by_link_and_by_taps(page, web_space)
    page.locator(".languages [lang=it]").tap()
    expect(page.locator("#ruling")).to_contain_text("Verde")


def test_the_export_says_that_settle_needs_scripts(web_space, phone):
    page = phone(f"{web_space}/en/referee/settle/{ON_A_SMALL_BOARD}", java_script_enabled=False)
    assert "needs JavaScript" in page.locator("main").inner_text()
    expect(page.locator("form.setup")).to_be_hidden()


def test_a_followed_game_stays_readable_and_is_corrected_afterwards(server, offline_phone, screenshot):
    game = Game(over_http(server))
    question = game.up_to_a_question()["question"]
    page = offline_phone(server.url + game.page)
    server.kill()
    expect(page.get_by_role("link", name="Open the card to check the answer")).to_be_visible()
    screenshot(page, "table-behind", full_page=True)

    page.reload()
    expect(page.locator("#last-turn")).to_have_text("South 8 · Your answer?")
    expect(page.locator("#last-question .question")).to_have_text(question["question"])
    answers = [f"{answer['letter']} {answer['text']}" for answer in question["answers"]]
    expect(page.locator("#last-question li")).to_have_text(answers)
    shown = [drawn_places(page, seat, "#last-board") for seat in range(4)]
    assert shown == [["home", "home", "38"], [], ["home", "home", "6"], []]
    screenshot(page, "last-seen", full_page=True)
    assert_fits_a_phone(page)
    assert_accessible(page)

    follow(page, "Open the card to check the answer")
    expect(page.locator("h1")).to_have_text(question["question"])
    page.goto(game.page)
    follow(page, "Settle from here")
    expect(page.locator("#ruling")).to_contain_text("Blue moves the pawn 8 forward.")

    page.goto(game.page)
    server.start()
    expect(page.get_by_text("The connection is back.")).to_be_visible(timeout=30_000)
    screenshot(page, "last-seen-back")
    follow(page, "Yes, fix the board")
    expect(page).to_have_url(re.compile(f"{game.token}/fix/$"))
    expect(page.get_by_role("group", name="Who draws the next card?").get_by_label("South")).to_be_checked()
    follow(page, "Cancel")
    expect(page.locator("#signal-back")).to_be_hidden()


def test_a_table_that_the_phone_never_saw_offers_settle(server, offline_phone):
    game = Game(over_http(server))
    page = offline_phone(f"{server.url}/en/")
    server.kill()
    page.goto(game.page)
    expect(page.get_by_text("this phone has not seen this game yet")).to_be_visible()
    follow(page, "Settle a question")
    expect(page.locator("#position .board")).to_be_visible()


def test_a_long_time_with_no_network_offers_the_correction_until_it_is_answered(site, phone, screenshot):
    def lose_the_network(seconds):
        page.context.set_offline(True)
        expect(page.locator("#behind")).to_be_visible()
        page.clock.fast_forward(seconds * 1000)
        expect(offer).to_be_hidden()
        page.context.set_offline(False)
        expect(page.locator("#behind")).to_be_hidden()

    page = phone(site.url + Game(over_http(site)).page)
    page.clock.install()
    page.reload()
    offer = page.locator("#signal-back")
    for _ in range(3):  # short gaps do not add up
        lose_the_network(seconds=10)
        expect(offer).to_be_hidden()
    lose_the_network(seconds=20)
    expect(offer).to_be_visible()
    page.reload()
    expect(offer).to_be_visible()
    screenshot(page, "table-back")
    assert_accessible(page)
    offer.get_by_role("button", name="No, carry on").tap()
    page.reload()
    expect(offer).to_be_hidden()
