"""The table page with a shared table: several phones, and a network that comes and goes."""

import random
import re

import pytest
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT, HOME, Game, over_http
from tests.servers import Server

from .layout import assert_fits_a_phone
from .links import go_back
from .stored_copy import publishing_code
from .table_page import NEWS, RANKING, TABLE, TURN, UNDO, VERDICT, TablePage

NOTE_THE_PAUSE = """const later = setTimeout;
window.setTimeout = (work, pause, ...rest) => {
    if (new Error().stack.includes("polling.js")) window.pause = pause;
    return later(work, pause, ...rest);
};"""


@pytest.fixture
def game(site):
    return Game(over_http(site))


@pytest.mark.slow
def test_a_game_is_shared_in_mid_duel_and_played_to_its_rematch_on_two_phones(site, phone, lettered):
    page = phone(f"{site.url}/en/referee/new/")
    first = TablePage.start(page, names={0: "North"}, side=4)
    first.draw("ace")
    expect(page.locator(NEWS)).to_contain_text("North (Red) puts a pawn from home on the start square.")
    first.draw("5")
    first.tap(UNDO)
    first.draw("queen")
    first.draw("8")
    expect(page.locator(NEWS)).to_contain_text("duel!")
    first.draw("clubs-3")

    page.get_by_text("Join with another phone").tap()
    page.get_by_role("button", name="Share this game").tap()
    expect(page.locator(".qr")).to_be_in_viewport()
    second = TablePage(phone(page.locator("#shared a").inner_text(), locale="fr-CH"))
    gift = lettered["classic"].entries["clubs-3"]
    expect(page.locator(".question")).to_have_text(gift.translations["en"].question)
    expect(second.page.locator(".question")).to_have_text(gift.translations["fr"].question)
    second.answer(gift.correct)
    first.wait_for_version(second.version)
    expect(page.locator(VERDICT)).to_contain_text(gift.translations["en"].explanation)
    expect(page.locator(NEWS)).to_contain_text("North (Red) moves the pawn 3 forward.")

    first.play_to_the_end(random.Random(8))
    expect(second.page.locator(RANKING)).to_have_count(2)
    finished = page.url
    first.press("#rematch")
    first.wait_for_version(0)
    second.wait_for_version(0)
    assert second.page.url == page.url.replace("/en/", "/fr/")
    assert page.url != finished


def test_a_computers_seat_is_given_to_a_person_before_sharing(site, phone):
    page = phone(f"{site.url}/en/referee/game/#computer")
    page.get_by_text("Join with another phone").tap()
    page.get_by_role("button", name="Share this game").tap()
    expect(page.locator("#share-refusal")).to_contain_text("Give its seat to a person first.")
    page.locator("#seats").get_by_label("Blue").select_option("")
    expect(page.locator(".cloth .name")).to_have_text(["Red", "Blue"])
    page.get_by_role("button", name="Share this game").tap()
    expect(page).to_have_url(re.compile(r"/tables/[\w-]{22}/$"))


def test_a_lost_reply_is_resent_and_applied_once(site, phone, game):
    table = TablePage(phone(site.url + game.page))
    posts = []

    def lose_the_first_reply(route):
        posts.append(route.request.post_data)
        if len(posts) > 1:
            return route.continue_()
        route.fetch()
        return route.abort()

    table.page.route("**/actions/**", lose_the_first_reply)
    table.draw("ace")
    expect(table.page.locator("#table[aria-busy]")).to_have_count(0)
    assert (len(posts), len(set(posts)), game.read()["version"]) == (2, 1, 1)
    expect(table.page.locator(".play .notice:visible")).to_have_count(0)


def test_the_slower_of_two_phones_sees_what_happened(site, phone, game):
    table = TablePage(phone(site.url + game.page))

    def be_quicker(route):
        game.act("draw", card="ace", auto=True)
        route.continue_()

    table.page.route("**/actions/**", be_quicker)
    table.draw("queen")
    expect(table.page.locator("#refusal")).to_contain_text("Someone else was quicker")
    expect(table.page.locator(NEWS)).to_contain_text("North (Red) draws: Ace.")


def test_a_phone_without_network_says_so_and_catches_up(site, phone, game):
    page = phone(site.url + game.page)
    table = TablePage(page)
    page.context.set_offline(True)
    game.act("set_board", pawns=BEFORE_A_HIT, turn=2)
    expect(page.locator("#behind")).to_be_visible()
    page.context.set_offline(False)
    table.wait_for_version(1)
    expect(page.locator("#behind")).to_be_hidden()


@pytest.mark.slow
def test_polling_slows_in_a_break_and_a_touch_ends_its_longest_pause(site, phone, game):
    page = phone("about:blank")
    page.clock.set_fixed_time(0)
    page.add_init_script(NOTE_THE_PAUSE)
    page.goto(site.url + game.page)
    table = TablePage(page)
    for minutes, pause in [(1, 1000), (20, 1700), (40, 15_000)]:
        page.clock.set_fixed_time(minutes * 60)
        page.wait_for_function(f"() => window.pause === {pause}")
    game.act("draw", card="ace", auto=True)
    page.locator(TURN).tap()
    expect(page.locator(TABLE)).to_have_attribute("data-version", "1", timeout=10_000)
    page.wait_for_function("() => window.pause === 1000")
    assert table.places(0) == ["home", "home", "0"]


def test_undo_is_off_once_all_of_a_long_game_is_taken_back(site, phone, game):
    for _round in range(20):
        game.act("draw", card="2", auto=True)
        assert game.table["can_undo"]
        game.act("undo")
    assert game.table["events"][0]["version"] > 0
    page = phone(site.url + game.page)
    table = TablePage(page)
    expect(page.locator(UNDO)).to_be_disabled()
    table.draw("2")
    expect(page.locator(UNDO)).to_be_enabled()


@pytest.mark.slow
def test_a_question_has_its_categorys_drawing_and_whole_measures(tmp_path, phone):
    server = Server(tmp_path)
    server.run_code(publishing_code("Which peak is 4478 m high?"))
    with server:
        game = Game(over_http(server))
        game.up_to_a_question()
        page = phone(f"{server.url}/en/cards/hearts-8/")
        drawing = page.locator(".drawing").inner_html()
        page.goto(game.page)
        expect(page.locator(".asking .drawing")).to_be_visible()
        assert page.locator(".asking .drawing").inner_html() == drawing
        assert page.locator(".question").text_content() == "Which peak is 4478\N{NO-BREAK SPACE}m high?"


def test_the_historys_address_opens_it_latest_first(site, phone, game):
    game.act("draw", card="ace", auto=True)
    page = phone(f"{site.url}{game.page}history/")
    expect(page.locator("#history li")).to_contain_text(["North (Red) draws: Ace.", "starts the game."])
    expect(page.locator("#history li").first).to_be_in_viewport()


@pytest.mark.slow
def test_back_after_a_rematch_stays_at_the_finished_game(site, phone, screenshot):
    names = [{"seat": 0, "name": "Marie-Bénédicte de Montmollin"}, {"seat": 2, "name": "W" * 30}]
    game = Game(over_http(site), names)
    game.up_to_a_question()
    game.act("answer", letter=None)
    tapping, watching = (TablePage(phone(site.url + game.page.replace("/en/", "/fr/"))) for _ in range(2))
    game.act("set_board", pawns=[["goal"] * 3, None, HOME, None], turn=0)
    expect(tapping.page.locator(".winner")).to_have_text("Marie-Bénédicte de Montmollin gagne !")
    assert_fits_a_phone(tapping.page)
    screenshot(tapping.page, "table-winner")
    tapping.press("#rematch")
    for table in (tapping, watching):
        table.page.wait_for_url(lambda url: game.token not in url)
        table.wait_for_version(0)
        go_back(table.page)
        expect(table.page.locator("#to-rematch")).to_be_visible()
        assert game.token in table.page.url

    tapping.page.goto(f"{site.url}/en/referee/")
    for fact in ("Finished: Marie-Bénédicte de Montmollin won", "Rematch 1 · Under way"):
        expect(tapping.page.locator(".recent")).to_contain_text(fact)
