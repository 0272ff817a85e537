"""The referee's start page, and setting up a game."""

import re

import pytest
from playwright.sync_api import expect

from .boards import tap_square
from .layout import assert_fits_a_phone
from .links import follow, hold_back
from .stored_copy import UNLIST_EXPERT, server_with_packs
from .table_page import NEWS, TURN, TablePage

AT_THE_TABLE = re.compile(r"/referee/game/#[\w-]+$")
NEW = "/en/referee/new/"
PACKS_OF_THE_PLAYERS = """async () => {
    const { openStore } = await import("/static/game/stores/open.js");
    return (await openStore({ game: location.hash.slice(1) })).table.players.map(({ pack }) => pack);
}"""


@pytest.mark.slow
def test_a_game_starts_in_two_taps_and_goes_on_with_other_counts(site, phone, screenshot):
    page = phone(f"{site.url}/en/referee/", color_scheme="dark")
    page.get_by_role("link", name="New game").tap()
    expect(page.get_by_role("button", name="Start the game")).to_be_in_viewport()
    assert_fits_a_phone(page)
    screenshot(page, "new-game", full_page=True)
    page.get_by_role("button", name="Start the game").tap()
    expect(page).to_have_url(AT_THE_TABLE)

    follow(page, "Fix the board")
    tap_square(page, 5)
    page.get_by_text("My board is different").tap()
    page.get_by_label("Steps from one start square").fill("3")
    expect(page.locator("#side-errors")).to_have_text("The number must be from 4 to 40.")
    page.get_by_label("Steps from one start square").fill("10")
    expect(page.locator("#counted-board [data-square]")).to_have_count(40)
    assert_fits_a_phone(page)
    screenshot(page, "fix", full_page=True)
    page.get_by_role("button", name="Save the board").tap()
    expect(page).to_have_url(AT_THE_TABLE)
    expect(page.locator(".board [data-square]")).to_have_count(40)
    assert TablePage(page).places(0) == ["home", "home", "5"]

    page.goto("/en/referee/")
    expect(page.locator(".recent a")).to_have_count(1)
    assert_fits_a_phone(page)
    screenshot(page, "start", full_page=True)


@pytest.mark.parametrize("path", ["/en/referee/", "/en/rules/"])
@pytest.mark.slow
def test_one_tap_starts_a_game_against_the_computer_and_a_reload_no_other(site, phone, path):
    page = phone(site.url + path)
    follow(page, "Play against the computer")
    TablePage(page)
    expect(page.locator(".cloth .name")).to_have_text(["Red", "Computer"])
    page.reload()
    TablePage(page)
    game = page.url
    page.goto("/en/referee/")
    expect(page.locator(".recent strong")).to_have_text(["Red, Computer"])
    expect(page.locator("#go-on")).to_be_in_viewport()
    assert page.locator("#go-on").evaluate("(link) => link.href") == game
    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove the game of Red, Computer").tap()
    expect(page.locator("#recent")).to_be_hidden()
    expect(page.locator("#go-on")).to_be_hidden()


def test_a_game_starts_as_it_was_set_up_and_names_stay_text(site, phone):
    page = phone(site.url + NEW)
    page.locator("[name=colour2]").select_option("black")
    page.locator("[name=first]").select_option("2")
    page.locator("[name=pack]").select_option("family")
    page.locator("[name=name0]").fill("Reto")
    page.locator("[name=pack0]").select_option("expert")
    TablePage.start(page, names={2: " <i>Zoë "})
    expect(page.locator(NEWS)).to_have_text("<i>Zoë (Black) starts the game.")
    assert page.evaluate(PACKS_OF_THE_PLAYERS) == ["expert", "family"]


@pytest.mark.slow
def test_a_series_is_offered_once_and_an_unlisted_pack_only_by_its_link(tmp_path, phone):
    def offered(query):
        page.goto(server.url + NEW + query)
        expect(page.locator("#start")).to_be_enabled()
        return page.locator("[name=pack] option").evaluate_all("(all) => all.map(({ value }) => value)")

    page = phone("about:blank")
    server = server_with_packs(tmp_path, "classic", "family", "family-2", "expert")
    server.run_code(UNLIST_EXPERT)
    with server:
        assert offered("") == offered("?pack=expert") == ["classic", "family"]
        assert offered("?pack=family") == offered("?pack=family-2") == ["family", "classic"]
        assert offered("?pack=expert-c0de") == ["expert-c0de", "classic", "family"]
        TablePage.start(page)
        assert page.evaluate(PACKS_OF_THE_PLAYERS) == ["expert-c0de"] * 2


def test_a_mistake_is_named_and_no_entry_is_lost_to_a_slow_network(site, phone):
    page = phone("about:blank")
    page.add_init_script(hold_back("packs.json"))
    page.goto(site.url + NEW)
    for seat in (0, 2, 3):
        page.locator(f"[name=computer{seat}]").select_option("easy")
    page.evaluate("letThrough()")
    expect(page.locator("#start")).to_be_enabled()
    page.locator("[name=name0]").fill("Zoë")
    page.locator("[name=colour2]").select_option("red")
    page.locator("[name=first]").select_option("1")
    page.locator("[name=plays1]").uncheck()
    page.get_by_text("My board is different").tap()
    page.locator("[name=side]").fill("6")
    page.locator("[name=branch]").fill("7")
    expect(page.locator("[name=deck][value=dealt]")).to_be_checked()
    page.locator("#start").tap()
    expect(page.locator(".problem")).to_contain_text(
        ["has not started", "has this colour", "must be a person", "has that seat", "from 0 to 6"]
    )
    for seat in (2, 3):
        page.locator(f"[name=plays{seat}]").uncheck()
    expect(page.locator("#problems")).to_have_text("A game needs at least two players.")
    expect(page.locator("[name=name0]")).to_have_value("Zoë")


def test_a_phone_that_cannot_store_says_so_before_the_start(site, phone):
    page = phone("about:blank")
    page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }")
    page.goto(site.url + NEW)
    expect(page.locator("#refusal")).to_contain_text("This phone cannot store the game.")
    expect(page.locator("#start")).to_be_disabled()
    page.goto(f"{site.url}/en/referee/")
    follow(page, "Play against the computer")
    expect(page.locator("#no-game")).to_contain_text("This phone cannot store the game.")


@pytest.mark.slow
def test_a_new_game_keeps_its_entries_in_another_language_and_the_phone_its_house_rules(site, phone):
    page = phone(site.url + NEW)
    page.locator("[name=name0]").fill("Zoë")
    page.locator("[name=plays1]").uncheck()
    page.locator("[name=colour2]").select_option("black")
    page.get_by_text("House rules").tap()
    page.get_by_label("That pawn goes home with no duel.").check()
    page.locator(".languages [lang=de]").tap()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("[name=name0]")).to_have_value("Zoë")
    expect(page.locator("#seat2-pawn .black")).to_be_visible()
    assert_fits_a_phone(page)
    page.locator("#start").tap()
    expect(page.locator(".cloth .name")).to_have_text(["Zoë", "Schwarz", "Grün"])
    expect(page.locator("#house-rules")).to_contain_text("ohne Duell")
    page.locator(".languages [lang=fr]").tap()
    expect(page.locator(TURN)).to_contain_text("Zoë Quelle carte")

    page.goto(site.url + NEW)
    expect(page.locator("[name=computer0] :checked")).to_have_text("Zoë")
    expect(page.get_by_label("That pawn goes home with no duel.")).to_be_checked()
    expect(page.get_by_label("That pawn goes home with no duel.")).to_be_visible()
