"""Correcting a table's board does no harm, whatever a finger, the back button or the network does."""

import re

import pytest
from playwright.sync_api import expect

from tests.game.tables import HOME, Game, over_http

from .accessibility import assert_accessible
from .boards import answer, choose_colour, drawn_places, tap_pawn, tap_square, tap_straight
from .layout import assert_fits_a_phone
from .links import go_back

AT_THE_TABLE = re.compile(r"/tables/[\w-]{22}/$")
GOAL = ["goal"] * 3
THREE = [{"seat": 0, "name": "North"}, {"seat": 1, "name": "East"}, {"seat": 2, "name": "South"}]
START_ON_THE_PHONE = """async () => {
    const script = document.querySelector('[src$="settle/page.js"]').src;
    const { startGame, pageOf } = await import(new URL("../stores/open.js", script));
    const rules = JSON.parse(document.getElementById("site-rules").textContent);
    const players = [{ seat: 0, name: "North", colour: "red" }, { seat: 2, name: "", colour: "blue" }];
    return pageOf({ game: await startGame({ players, rules, deck: "real", first: 0 }) }, "fix/");
}"""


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


@pytest.mark.slow
def test_the_lap_is_asked_for_wherever_it_cannot_be_told(fixing, game, screenshot):
    page = fixing(40)
    tap_pawn(page, 0, 40)
    tap_square(page, 63)
    expect(page.get_by_role("dialog", name="Has this pawn been round the board?")).to_be_focused()
    screenshot(page, "fix-lap")
    assert_fits_a_phone(page)
    answer(page, "Cancel")
    assert drawn_places(page, 0) == HOME
    tap_square(page, 63)
    answer(page, "No, it has a whole lap to go")
    tap_square(page, 50)
    answer(page, "No, it has a whole lap to go")
    tap_square(page, 40)  # in doubt only now that a pawn is known to be far behind its start
    answer(page, "Yes, its straight comes next")
    page.get_by_role("button", name="One square forward").tap()
    save(page, game)
    assert game.state["pawns"][0] == [-14, -1, 41]
    expect(page.locator("main")).to_contain_text("40 after its start → 41 after its start")


def correct_a_game_on_the_phone(page, root, screenshot):
    page.goto(f"{root}/en/referee/settle/")
    address = page.evaluate(START_ON_THE_PHONE)
    page.goto(address)
    choose_colour(page, 2)
    tap_square(page, 40)
    screenshot(page, "fix")
    page.locator(".languages [lang=it]").tap()
    page.get_by_role("button", name="Salva").tap()
    expect(page).to_have_url(re.compile("/it/referee/game/#"))
    page.goto(address)
    assert drawn_places(page, 2) == ["home", "home", "8"]
    expect(page.locator("#refusal")).to_be_empty()


@pytest.mark.slow
def test_a_game_on_the_phone_is_corrected(site, phone, screenshot):
    correct_a_game_on_the_phone(phone(site.url), site.url, screenshot)


@pytest.mark.slow
def test_a_game_on_the_phone_is_corrected_with_the_server_gone(small_site, offline_phone, screenshot):
    page = offline_phone(f"{small_site.url}/it/")
    small_site.kill()
    correct_a_game_on_the_phone(page, small_site.url, screenshot)


@pytest.mark.slow
def test_a_game_on_the_phone_is_corrected_on_an_exported_website(small_website, phone, screenshot):
    correct_a_game_on_the_phone(phone(f"{small_website}/en/"), small_website, screenshot)


def test_a_winner_who_leaves_keeps_the_win(site, phone):
    game = Game(over_http(site), THREE)
    game.act("set_board", pawns=[HOME, GOAL, HOME, None], turn=0)
    page = phone(f"{site.url}{game.page}fix/")
    page.get_by_text("A player leaves").tap()
    page.get_by_label("East (Yellow) leaves the game, and stays in the ranking").check()
    page.get_by_label("North (Red) leaves the game").check()
    save(page, game)
    assert (game.state["ranking"], game.state["phase"]) == ([1, 2], "over")


@pytest.mark.slow
def test_two_who_finish_in_one_correction_are_asked_who_was_first(site, phone, screenshot):
    game = Game(over_http(site), THREE)
    game.act("set_board", pawns=[["home", "goal", "goal"], HOME, ["home", "goal", "goal"], None], turn=0)
    page = phone(f"{site.url}{game.page}fix/")
    page.get_by_text("Place the pawns in words").tap()
    for seat in (0, 2):
        page.locator(f"#pawn-{seat}-1").select_option("goal")
    expect(page.get_by_label("North (Red) leaves the game")).to_be_disabled()  # the place would leave too
    tap_save(page)
    screenshot(page, "fix-first")
    page.get_by_role("dialog").get_by_role("button", name="South").tap()
    expect(page).to_have_url(AT_THE_TABLE)
    assert game.read()["state"]["ranking"] == [2, 0, 1]


@pytest.mark.slow
def test_a_house_rule_changes_during_a_duel_and_the_duel_goes_on(site, phone, game):
    before = game.up_to_a_question()
    page = phone(f"{site.url}{game.page}fix/")
    page.locator(".readings summary").tap()
    page.get_by_label("You may move any pawn.").check()
    save(page, game)
    assert game.table["rules"] == before["rules"] | {"make_room": False}
    assert (game.state, game.table["question"]) == (before["state"], before["question"])

    page.goto(f"{game.page}fix/")
    tap_square(page, 5)
    expect(page.locator("#problems")).to_contain_text("is on the same square")
    tap_pawn(page, 2, 6)
    save(page, game)
    assert (game.state["duel"], game.state["turn"]) == (None, 2)


@pytest.mark.slow
def test_a_stale_correction_never_mixes_up_the_pawns_of_a_colour(fixing, game, screenshot):
    page = fixing(10, 30)
    for origin, square in [(10, 35), (30, 31)]:  # in order, 10 would be paired with 31
        tap_pawn(page, 0, origin)
        tap_square(page, square)
    choose_colour(page, 2)
    tap_square(page, 45)
    game.act("draw", card="8")
    game.act("move", **{"from": 30, "to": 38})
    tap_save(page)
    refusal = page.locator("#refusal")
    expect(refusal).to_contain_text("The game went on in the meantime")
    lost, kept, _meanwhile = refusal.locator("ul").all_inner_texts()
    assert (
        lost
        == "North (Red): 10 after its start; 30 after its start → 31 after its start; 35 after its start."
    )
    assert kept == "South (Blue): at home → 13 after its start."
    expect(refusal).to_be_in_viewport()
    screenshot(page, "fix-stale")
    assert game.read()["version"] == 3
    save(page, game)
    assert game.state["pawns"] == [["home", 10, 38], None, ["home", "home", 13], None]
    assert game.state["turn"] == 2


@pytest.mark.slow
def test_stale_entries_go_on_top_of_other_counts(fixing, game):
    page = fixing(10, 66)
    tap_pawn(page, 0, 66)
    tap_straight(page, 0, 67)
    page.locator(".readings summary").tap()
    page.get_by_label("You may move any pawn.").check()
    count(page, "Squares in the straight", 5)
    game.act("set_board", pawns=[["home", 10, 74], None, HOME, None], turn=0, rules={"track": 72})
    tap_save(page)
    expect(page.locator("#refusal ul").first).to_have_text("Squares in each straight: 7 → 5.")
    page.locator("footer").scroll_into_view_if_needed()  # where the bar with the buttons covers nothing
    assert_accessible(page)
    save(page, game)
    assert game.state["pawns"][0] == ["home", 10, 75]
    assert [game.table["rules"][name] for name in ("track", "straight", "make_room")] == [72, 7, False]


@pytest.mark.slow
def test_another_language_keeps_the_entries_and_cancel_drops_them(fixing, game):
    page = fixing(10)
    tap_square(page, 20)
    page.locator('[name=turn][value="2"]').check()
    count(page, "Steps from one start square", 18)
    page.locator(".languages [lang=de]").tap()
    expect(page.locator("html")).to_have_attribute("lang", "de")
    assert drawn_places(page, 0) == ["home", "10", "20"]
    expect(page.locator('[name=turn][value="2"]')).to_be_checked()
    expect(page.locator("[name=side]")).to_have_value("18")
    page.locator("#cancel").tap()
    expect(page).to_have_url(AT_THE_TABLE)
    page.goto(f"{game.page}fix/")
    assert drawn_places(page, 0) == ["home", "home", "10"]


@pytest.mark.slow
def test_going_back_to_the_form_shows_and_saves_todays_board(fixing, game):
    page = fixing(10)
    tap_square(page, 20)
    save(page, game)
    game.act("set_board", pawns=[["home", 15, 33], None, HOME, None], turn=2)
    go_back(page)
    expect(page.locator('#position .pawn[data-place="33"]')).to_be_visible()
    tap_square(page, 5)
    save(page, game)
    assert (game.state["pawns"][0], game.state["turn"]) == ([5, 15, 33], 2)


@pytest.mark.slow
def test_a_correction_with_no_network_is_saved_when_it_is_back(fixing, game):
    page = fixing(10)
    tap_square(page, 20)
    page.context.set_offline(True)
    tap_save(page)
    expect(page.get_by_text("Your entries are kept")).to_be_in_viewport()
    page.context.set_offline(False)
    expect(page).to_have_url(AT_THE_TABLE)
    table = game.read()
    assert (table["version"], table["state"]["pawns"][0]) == (2, ["home", 10, 20])


@pytest.mark.slow
def test_counts_move_no_pawn_and_belong_to_their_game_alone(fixing, game):
    page = fixing(42, 66)
    count(page, "Steps from one start square", 10)
    expect(page.locator("#problems")).to_contain_text("42 after its start. This pawn does not fit")
    tap_save(page)
    expect(page.get_by_role("alert")).to_contain_text("Not saved yet")
    expect(page.locator("#problems .problem")).to_be_in_viewport(ratio=1)
    count(page, "Steps from one start square", 18)
    save(page, game)
    assert (game.table["rules"]["track"], game.state["pawns"][0]) == (72, ["home", 42, 74])
    game.act("undo")
    page.goto("/en/referee/settle/")
    expect(page.locator("#position [data-square]")).to_have_count(64)


@pytest.mark.slow
def test_a_game_that_is_not_there_is_named_and_has_no_form(site, phone):
    for address, reason in [
        ("game/fix/#nothing", "not on this phone"),
        ("tables/nothing/fix/", "no such table"),
    ]:
        page = phone(f"{site.url}/en/referee/{address}")
        expect(page.get_by_role("alert")).to_contain_text(reason)
        expect(page.locator("form.setup")).to_be_hidden()
