"""Correcting a table's board does no harm, whatever a finger, the back button or the network does."""

import re

import pytest
from playwright.sync_api import expect

from tests.game.tables import HOME, Game, over_http

from .accessibility import assert_accessible
from .boards import drawn_places, tap_pawn, tap_square
from .layout import assert_fits_a_phone
from .links import go_back

AT_THE_TABLE = re.compile(r"/tables/[\w-]{22}/$")
WAKE_THE_LAST_PAGE = """() => new Promise((delivered) => {
    (window.listener = new BroadcastChannel("wake")).onmessage = () => delivered();
    new BroadcastChannel("wake").postMessage("");
})"""
slow = pytest.mark.slow


@pytest.fixture
def game(site):
    return Game(over_http(site))


@pytest.fixture
def fixing(site, phone, game):
    """Opens the form on a board with these pawns of seat 0."""

    def open_form(*places):
        game.act("set_board", pawns=[[*HOME, *places][-3:], None, HOME, None], turn=0)
        return phone(f"{site.url}{game.page}fix/")

    return open_form


def tap_save(page):
    expect(page.locator("form.saving")).to_have_count(0)
    page.get_by_role("button", name="Save the board").tap()


def save(page, game):
    tap_save(page)
    expect(page).to_have_url(AT_THE_TABLE)
    game.table = game.read()


def count(page, label, number):
    if not page.get_by_label(label).is_visible():
        page.get_by_text("My board is different").tap()
    page.get_by_label(label).fill("")
    page.get_by_label(label).press_sequentially(str(number))


def test_a_moved_pawn_keeps_its_lap_and_else_the_page_asks(fixing, game, screenshot):
    page = fixing(-1, 40)
    question = page.get_by_role("group", name="Has this pawn been round the board?")
    for origin, square, step in [(-1, 63, -1), (-1, 2, 2), (2, 61, -3), (40, 58, 58)]:
        tap_pawn(page, 0, origin)
        tap_square(page, square)
        assert str(step) in drawn_places(page, 0)
        expect(question).to_be_hidden()

    tap_square(page, 62)
    expect(question).to_be_in_viewport()
    screenshot(page, "fix-lap")
    assert_fits_a_phone(page)
    tap_save(page)
    expect(question).to_be_focused()
    question.get_by_role("button", name="No, it has a whole lap to go").tap()
    save(page, game)
    assert game.state["pawns"][0] == [-3, -2, 58]
    expect(page.locator(".news")).to_contain_text("40 after its start → 58 after its start")
    screenshot(page, "fix-news")


@slow
@pytest.mark.parametrize("is_cached", [True, False])
def test_going_back_to_the_form_shows_and_saves_todays_board(fixing, game, is_cached):
    page = fixing(10)
    page.evaluate("window.isCached = true")
    page.evaluate("(window.channel = new BroadcastChannel('wake')).onmessage = () => {}")
    tap_square(page, 20)
    save(page, game)
    game.act("set_board", pawns=[["home", 15, 33], None, HOME, None], turn=2)
    if not is_cached:  # a message for a page in the back/forward cache drives it out
        page.evaluate(WAKE_THE_LAST_PAGE)
    go_back(page)
    expect(page.locator("[name=version]")).to_have_value("3")
    assert page.evaluate("window.isCached ?? false") == is_cached
    assert drawn_places(page, 0) == ["home", "15", "33"]
    tap_square(page, 5)
    save(page, game)
    assert (game.state["pawns"][0], game.state["turn"]) == ([5, 15, 33], 2)


@slow
def test_a_stale_correction_goes_on_top_of_the_game(fixing, game, screenshot):
    page = fixing(10, 30)
    for origin, square in [(10, 12), (30, 31)]:
        tap_pawn(page, 0, origin)
        tap_square(page, square)
    game.act("draw", card="8")
    game.act("move", **{"from": 30, "to": 38})
    game.act("draw", card="ace", auto=True)
    tap_save(page)
    refusal = page.locator("#refusal")
    expect(refusal).to_contain_text("The game went on in the meantime")
    expect(refusal.locator("ul").first).to_have_text("North (Red): 30 after its start → 31 after its start.")
    expect(refusal).to_be_in_viewport()
    assert (drawn_places(page, 0), drawn_places(page, 2)) == (["home", "12", "38"], ["home", "home", "0"])
    screenshot(page, "fix-stale", full_page=True)
    page.locator("footer").scroll_into_view_if_needed()  # where the bar with the buttons covers nothing
    assert_accessible(page)
    save(page, game)
    assert game.state["pawns"] == [["home", 12, 38], None, ["home", "home", 0], None]


@slow
def test_the_form_works_with_no_network_and_saves_when_it_is_back(fixing, game):
    page = fixing(10)
    page.context.set_offline(True)
    tap_square(page, 20)
    tap_save(page)
    expect(page.get_by_role("alert")).to_contain_text("Your entries are kept")
    assert drawn_places(page, 0) == ["home", "10", "20"]
    page.context.set_offline(False)
    save(page, game)
    assert game.state["pawns"][0] == ["home", 10, 20]


@slow
def test_a_save_whose_reply_was_lost_is_made_once(fixing, game):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    page = fixing(10)
    tap_square(page, 20)
    page.route("**/fix/", lose_the_reply, times=1)
    tap_save(page)
    expect(page.get_by_role("alert")).to_contain_text("The server did not answer")
    save(page, game)
    assert (game.table["version"], game.state["pawns"][0]) == (2, ["home", 10, 20])


@slow
def test_a_new_game_keeps_its_names_when_the_network_fails(site, phone):
    page = phone(f"{site.url}/en/referee/new/")
    page.locator("[name=name0]").fill("North")
    page.context.set_offline(True)
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("#refusal")).to_contain_text("Your entries are kept")
    page.context.set_offline(False)
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("h1")).to_contain_text("North")


@slow
def test_counts_move_no_pawn_and_become_the_phones_only_when_saved(fixing, game):
    def squares_in_settle():
        page.goto("/en/referee/settle/")
        return page.locator("#position [data-square]").count()

    page = fixing(42, 66)
    count(page, "Steps from one start square", 10)
    expect(page.locator("#problems")).to_contain_text("42 from its start, off this board")
    tap_save(page)
    expect(page.get_by_role("alert")).to_contain_text("Not saved yet")
    expect(page.locator("#problems .problem")).to_be_in_viewport(ratio=1)
    count(page, "Steps from one start square", 18)
    assert drawn_places(page, 0) == ["home", "42", "74"]
    page.get_by_role("link", name="Cancel").tap()
    expect(page).to_have_url(AT_THE_TABLE)
    assert squares_in_settle() == 64

    page.goto(f"{game.page}fix/")
    count(page, "Steps from one start square", 18)
    save(page, game)
    assert (game.table["rules"]["track"], game.state["pawns"][0]) == (72, ["home", 42, 74])
    assert squares_in_settle() == 72
