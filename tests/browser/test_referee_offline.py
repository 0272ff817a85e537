"""The referee with no server: on a phone that has stored the site, and in the exported website."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.game.tables import HOME, Game, over_http

from .accessibility import assert_accessible
from .boards import choose_colour, tap_square
from .layout import assert_fits_a_phone
from .links import follow
from .table_page import ANSWERS, RANKING, VERDICT, TablePage

pytestmark = pytest.mark.slow
ON_A_SMALL_BOARD = "?p0a=6&p1a=4&turn=0&card=8&side=10&branch=0&straight=4"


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


def test_settle_works_with_the_server_gone(small_site, offline_phone):
    page = offline_phone(f"{small_site.url}/en/")
    small_site.kill()
    settle_by_link_and_by_taps(page, small_site.url)


def test_settle_works_in_the_export(small_website, phone):
    page = phone(f"{small_website}/en/referee/")
    settle_by_link_and_by_taps(page, small_website)
    page.locator(".languages [lang=it]").tap()
    expect(page.locator("#ruling")).to_contain_text("Verde")


def test_the_export_says_that_settle_needs_scripts(small_website, phone):
    page = phone(f"{small_website}/en/referee/settle/{ON_A_SMALL_BOARD}", java_script_enabled=False)
    assert "needs JavaScript" in page.locator("main").inner_text()
    expect(page.locator("form.setup")).to_be_hidden()


def play_a_short_game(page):
    page.get_by_role("link", name="New game").tap()
    table = TablePage.start(page, deck="dealt", seats={0: "", 2: "strong"}, side=4)
    table.play_to_the_end(random.Random(1))
    expect(page.locator(RANKING)).to_have_count(2)


def test_a_game_is_set_up_and_played_with_the_server_gone(small_site, offline_phone):
    page = offline_phone(f"{small_site.url}/en/")
    small_site.kill()
    page.goto("/en/referee/")
    play_a_short_game(page)


def test_the_export_has_games_on_one_phone_only(small_website, phone):
    page = phone(f"{small_website}/en/referee/")
    play_a_short_game(page)
    expect(page.get_by_text("Join with another phone")).to_have_count(0)
    page.goto(f"{small_website}/fr/rules/")
    follow(page, "Jouer contre l’ordinateur")
    assert TablePage(page).phase == "draw"


def test_a_shared_table_goes_on_alone_in_mid_duel_and_the_old_one_points_to_the_new(
    small_site, offline_phone, screenshot
):
    game = Game(over_http(small_site))
    question = game.up_to_a_question()["question"]
    page = offline_phone(small_site.url + game.page)
    expect(page.locator(ANSWERS)).to_have_count(3)
    small_site.kill()
    page.reload()
    expect(page.locator("#behind")).to_be_visible()
    expect(page.locator(".question")).to_have_text(question["question"])
    screenshot(page, "table-behind")
    TablePage(page).assert_on_one_screen()
    assert_fits_a_phone(page)
    assert_accessible(page)

    with page.expect_navigation():
        page.get_by_role("button", name="Go on alone").tap()
    table = TablePage(page)
    table.answer("B")
    expect(page.locator(VERDICT)).to_contain_text("Right!")

    small_site.start()
    page.get_by_text("Join with another phone").tap()
    page.get_by_role("button", name="Share this game").tap()
    expect(page.locator(".qr")).to_be_visible()
    new_table = page.url
    page.goto(game.page)
    follow(page, "Go there")
    expect(page).to_have_url(new_table)
    assert TablePage(page).places(2) == ["home", "home", "14"]


def test_a_table_that_the_phone_never_saw_says_that_it_needs_a_network(small_site, offline_phone):
    game = Game(over_http(small_site))
    page = offline_phone(f"{small_site.url}/en/")
    small_site.kill()
    page.goto(game.page)
    expect(page.locator("#no-game")).to_contain_text("This needs a network.")
    page.goto(f"{game.page}fix/")
    expect(page).to_have_title(re.compile("Fix the board"))


def test_a_shared_tables_correction_outlasts_a_reload_with_no_network(small_site, offline_phone):
    game = Game(over_http(small_site))
    game.act("set_board", pawns=[["home", "home", 10], None, HOME, None], turn=0)
    page = offline_phone(f"{small_site.url}{game.page}fix/")
    tap_square(page, 20)
    small_site.kill()
    page.reload()
    expect(page.locator('#position .pawn[data-seat="0"][data-place="20"]')).to_be_visible()
    page.get_by_role("button", name="Save the board").tap()
    expect(page.get_by_text("Your entries are kept")).to_be_in_viewport()
    small_site.start()
    expect(page).to_have_url(game.page)
    assert game.read()["state"]["pawns"][0] == ["home", 10, 20]
