"""The table page with a game on the phone: its board, duels, the computer, lessons and the end."""

import random

import pytest
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT, HOME

from .layout import assert_fits_a_phone
from .links import go_back
from .table_page import ANSWERS, DEAL, HURRY, IS_STILL, MOVES, NEWS, RANKING, TURN, UNDO, VERDICT, TablePage

DONE = ["goal"] * 3
AS_ON_IOS_15 = """
    delete AbortSignal.timeout;
    window.wakeLocks = [];
    let wasTapped = false;
    addEventListener("pointerup", () => { wasTapped = true }, true);
    Object.defineProperty(navigator, "wakeLock", { value: { async request() {
        wakeLocks.push(wasTapped);
        if (!wasTapped) throw new DOMException("", "NotAllowedError");
        return { released: false };
    } } });
"""
NOTE_THE_MOTIONS = """() => {
    window.motions = [];
    Element.prototype.animate = function (frames) {
        motions.push([this.dataset.seat, this.dataset.place, frames.length]);
    };
}"""


@pytest.fixture
def start(site, phone):
    def start_a_game(pawns=None, language="en", phone_options=None, **setup):
        page = phone(f"{site.url}/{language}/referee/new/", **(phone_options or {}))
        table = TablePage.start(page, **setup)
        if pawns:
            table.set_board(pawns)
        return table

    return start_a_game


def stop_the_clock(page):
    """The computer then acts only when the test lets time pass."""
    page.clock.install()
    page.reload()
    table = TablePage(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    return table


def test_a_joker_is_played_on_the_board_by_pawn_and_then_target_with_no_request(start, screenshot):
    table = start([["home", 30, 62], None, ["home", "home", 6], None])
    requests = []
    table.page.on("request", lambda request: requests.append(request.url))
    table.draw("joker")
    expect(table.page.locator(".target")).to_have_count(0)
    table.tap_board(".pawn[data-place='30']")
    expect(table.page.locator(".target")).to_have_count(15)
    table.assert_on_one_screen()
    assert_fits_a_phone(table.page)
    screenshot(table.page, "table-targets")
    table.tap_board(".target[data-to='35']")
    table.wait_for_version(3)
    assert (table.places(0), requests) == (["home", "35", "62"], [])


@pytest.mark.slow
def test_a_tap_on_ones_own_pawn_never_sends_it_home_and_its_target_is_no_duel(start):
    table = start([["home", 27, 30], None, ["home", "home", 6], None])
    table.draw("joker")
    for right, down in [(0, 0), (3, 0), (-3, 0), (0, 3), (0, -3)]:
        table.press("[data-pawn='27']")
        expect(table.page.locator(".target.own")).to_have_attribute("data-to", "30")
        expect(table.page.locator(".target.hits")).to_have_attribute("data-to", "38")
        table.tap_board(".pawn[data-place='30']", right, down)
        expect(table.page.locator(".movable")).to_have_attribute("data-place", "30")
        table.press(".other-pawn")
    table.move(27, 30)
    assert (table.version, table.places(0)) == (3, ["home", "home", "30"])


@pytest.mark.slow
def test_a_few_moves_have_letters_on_the_board_and_a_keyboard_plays_on(start):
    table = start([["home", 30, 50], None, HOME, None])
    table.draw("5")
    expect(table.page.locator(MOVES)).to_have_text(["A Front pawn, 5 forward", "B Rear pawn, 5 forward"])
    table.tap_board(".label[data-to='35']")
    table.wait_for_version(3)
    table.tap(UNDO)
    table.page.locator(MOVES).first.press("Enter")
    expect(table.page.locator(TURN)).to_be_focused()
    expect(table.page.locator("#announcer")).to_contain_text("Red moves the front pawn 5 forward.")
    expect(table.page.locator("#announcer")).to_contain_text("Blue Which card?")


@pytest.mark.slow
def test_two_moves_onto_one_square_are_told_apart_by_their_buttons(start):
    table = start([[1, "goal", "goal"], None, HOME, None], side=4)
    table.draw("joker")
    table.tap_board(".target[data-to='14']")
    expect(table.page.locator(MOVES)).to_contain_text(["13 forward", "3 back"])
    assert table.version == 2


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.slow
def test_a_pawn_is_seen_to_go_square_by_square_and_the_one_it_hits_to_go_home(start, motion):
    table = start([["home", 30, 38], None, HOME, None], phone_options={"reduced_motion": motion})
    table.draw("8")
    table.page.evaluate(NOTE_THE_MOTIONS)
    table.move(30, 38)
    seen = [] if motion == "reduce" else [["0", "38", 9], ["0", "home", 2]]
    assert table.page.evaluate("motions") == seen
    expect(table.page.locator(".arrow[data-from='30'][data-to='38']")).to_have_count(1)


@pytest.mark.slow
def test_an_undo_shows_which_pawn_goes_back(start):
    table = start(BEFORE_A_HIT)
    table.draw("5")
    table.tap(UNDO)
    expect(table.page.locator(".arrow[data-from='35'][data-to='30']")).to_have_count(1)


@pytest.mark.slow
def test_a_double_tap_does_not_play_the_next_players_turn(start):
    table = start()
    devtools = table.page.context.new_cdp_session(table.page)
    table.page.wait_for_function(IS_STILL)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})  # no time passes between the taps
    box = table.page.locator("#ranks [value='5']").bounding_box()
    for _tap in range(2):
        table.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        table.wait_for_version(1)
    table.page.locator("#ranks [value=ace]").tap()
    table.wait_for_version(2)
    expect(table.page.locator(NEWS)).to_contain_text("Blue draws: Ace.")


@pytest.mark.slow
def test_the_page_names_the_rule_that_takes_a_move_away(start):
    table = start()
    for pawns, card, rule in [
        (["home", 0, 30], "queen", "Make room first"),  # one move is left, and is played at once
        (["home", 0, 30], "ace", "Make room first"),  # two are left
        ([65, 69, "goal"], "4", "cannot land on one of its own colour"),
    ]:
        table.set_board([pawns, None, HOME, None])
        expect(table.page.locator(NEWS)).not_to_contain_text(rule)
        table.draw(card)
        expect(table.page.locator(NEWS)).to_contain_text(rule)


@pytest.mark.parametrize("language", ["de", "fr", "it"])
@pytest.mark.slow
def test_a_duel_with_the_longest_texts_stays_on_one_screen(start, lettered, screenshot, language):
    entries = lettered["classic"].entries
    texts = {card: entry.translations[language] for card, entry in entries.items()}
    wordiest = max(texts, key=lambda card: len(texts[card].question + "".join(texts[card].answers)))
    most_explained = max(texts, key=lambda card: len(texts[card].explanation))
    table = start(language=language, names={0: "Grossmutter Annemarie Huber"})
    for card in dict.fromkeys([wordiest, most_explained]):  # the first has the lessons too
        table.set_board(BEFORE_A_HIT)
        table.draw("8")
        table.assert_on_one_screen()
        table.draw(card)
        table.assert_on_one_screen()
        assert_fits_a_phone(table.page)
        screenshot(table.page, f"duel-{language}-{card}")
        table.answer(entries[card].correct)
        expect(table.page.locator(VERDICT)).to_contain_text(texts[card].explanation)
        table.assert_on_one_screen()
        screenshot(table.page, f"verdict-{language}-{card}")


def test_a_long_name_does_not_move_the_cards(start):
    table = start(names={2: "Grossmutter Annemarie Huber"})
    before = table.page.evaluate("ranks.offsetTop")
    table.draw("8")
    assert table.page.evaluate("ranks.offsetTop") == before
    assert_fits_a_phone(table.page)


@pytest.mark.slow
def test_each_rule_is_explained_once_until_that_is_stopped(start):
    table = start()
    lesson = table.page.locator("#lesson")
    expect(lesson).to_contain_text("Draw one card a turn.")
    table.draw("5")
    expect(lesson).to_contain_text("Only an ace, a queen or a joker")
    table.draw("5")
    expect(lesson).to_be_hidden()
    table.set_board(BEFORE_A_HIT)
    table.draw("8")
    expect(lesson).to_contain_text("Landing on an opponent starts a duel")
    table.press("#lesson button")
    table.draw("hearts-8")
    expect(lesson).to_be_hidden()


@pytest.mark.slow
def test_the_hint_marks_the_strong_computers_move_and_plays_nothing(start):
    table = start([[10, 66, "goal"], None, HOME, None])
    table.draw("5")
    table.press("#hint")
    expect(table.page.locator("#moves .hinted")).to_have_attribute("value", "66:goal")
    expect(table.page.locator(NEWS)).to_contain_text("would play: Front pawn, 5 forward")
    assert table.version == 2


@pytest.mark.slow
def test_the_computer_takes_its_time_can_be_hurried_and_is_undone_with_ones_own_move(start):
    table = stop_the_clock(start(deck="dealt", seats={0: "", 1: "easy", 2: "strong"}).page)
    page = table.page
    table.set_board([[5, "goal", "goal"], HOME, HOME, None], turn=1)
    page.clock.run_for(800)
    assert table.version == 1
    page.clock.run_for(1400)
    table.wait_for_version(2)
    expect(page.locator("#drawn .playing-card")).to_be_visible()
    page.locator(HURRY).dispatch_event("click")
    table.wait_for_version(3)
    expect(page.locator(DEAL)).to_be_visible()

    page.locator(UNDO).dispatch_event("click")
    table.wait_for_version(6)  # both computers' turns, and the correction before them
    expect(page.locator(TURN)).to_contain_text("Red")
    expect(page.locator(UNDO)).to_be_disabled()


@pytest.mark.slow
def test_the_table_sees_the_computers_question_and_its_explanation(start, lettered):
    table = stop_the_clock(start(BEFORE_A_HIT, seats={0: "", 2: "strong"}).page)
    page, text = table.page, lettered["classic"].entries["hearts-8"].translations["en"]
    for version, button in [(2, "#ranks [value='8']"), (2, "#ranks [value='8']"), (3, "[value=hearts-8]")]:
        page.locator(button).dispatch_event("click")
        table.wait_for_version(version)
    page.clock.run_for(3000)
    expect(page.locator(".question")).to_have_text(text.question)
    expect(page.locator(ANSWERS).first).to_be_disabled()
    page.clock.run_for(20_000)
    expect(page.locator(VERDICT)).to_contain_text(text.explanation)


@pytest.mark.slow
def test_a_whole_game_against_the_computer_stays_on_one_screen(start):
    table = start(deck="dealt", seats={0: "", 1: "easy", 2: "strong"}, language="de", side=5)
    while table.step(random.Random(3)) != "over":  # one letter, however many steps the computer takes unasked
        table.assert_on_one_screen()
    expect(table.page.locator(RANKING)).to_have_count(3)


@pytest.mark.slow
def test_only_who_reaches_the_goal_is_celebrated_and_back_stays_at_the_finished_game(start):
    table = start([[66, "goal", "goal"], HOME, HOME, None], seats={0: "", 1: "", 2: ""}, names={0: "North"})
    page = table.page
    table.draw("5")
    expect(page.locator(".winner")).to_have_text("North wins!")
    table.draw("5")
    expect(page.locator(".winner")).to_be_hidden()
    table.set_board([DONE, DONE, HOME, None], turn=2)
    expect(page.locator(RANKING)).to_contain_text(["North", "Yellow", "Blue"])
    table.assert_on_one_screen()
    table.press("#rematch")
    table.wait_for_version(0)
    go_back(page)
    expect(page.locator("#to-rematch")).to_be_visible()
    rematch = page.locator("#to-rematch").get_attribute("href")
    page.goto("/en/referee/")
    expect(page.locator("#go-on")).to_have_attribute("href", rematch)


def test_a_game_that_is_not_on_the_phone_is_named_as_the_trouble(site, phone):
    page = phone(f"{site.url}/en/referee/game/#nothing")
    expect(page.locator("#no-game")).to_contain_text("This game is not on this phone.")


@pytest.mark.slow
def test_a_game_works_without_what_ios_15_lacks_and_keeps_the_screen_on_after_a_tap(site, phone):
    page = phone("about:blank")
    page.add_init_script(AS_ON_IOS_15)
    page.goto(f"{site.url}/en/referee/new/")
    table = TablePage.start(page)
    table.draw("ace")
    table.draw("queen")
    assert page.evaluate("wakeLocks") == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["de", "fr", "it", "en"])
def test_the_rules_open_with_the_whole_game_on_one_screen(site, phone, language):
    page = phone(f"{site.url}/{language}/rules/")
    expect(page.locator(".in-short")).to_be_in_viewport(ratio=1)
