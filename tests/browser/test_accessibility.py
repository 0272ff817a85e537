"""Each state of the players' and the referee's pages. test_companion.py and test_offline.py add theirs."""

import pytest
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT, Game, over_http

from .accessibility import assert_accessible
from .table_page import TablePage

UNFOLD = "document.querySelectorAll('details:not([name])').forEach((each) => (each.open = true))"


@pytest.mark.parametrize(
    "paths",
    [
        [
            "/",
            "/de/people/",
            "/de/search/?q=dame",
            "/fr/search/?q=x",
            "/it/about/",
            "/en/privacy/",
            "/en/nothing/",
        ],
        ["/de/cards/joker-1/report/", "/de/cards/joker-1/report/?sent", "/it/report-waiting/", "/fr/rules/"],
        ["/de/referee/", "/fr/referee/new/", "/it/referee/settle/", "/de/referee/settle/?p0a=9&p1a=1&card=8"],
    ],
    ids=["cards", "reports-and-rules", "referee"],
)
@pytest.mark.slow
def test_pages(site, phone, paths):
    page = phone(site.url)
    for path in paths:
        page.goto(path)
        page.evaluate(UNFOLD)
        assert_accessible(page)


@pytest.mark.slow
def test_a_question_and_its_verdicts(site, phone):
    page = phone(f"{site.url}/de/cards/hearts-8/")
    page.evaluate(UNFOLD)
    assert_accessible(page)
    for letter in "AB":
        page.locator(f"[data-letter={letter}] summary").tap()
        assert_accessible(page)
        page.locator(f"[data-letter={letter}] summary").tap()


@pytest.mark.slow
def test_a_refused_set_up(site, phone):
    page = phone(f"{site.url}/en/referee/new/")
    page.locator("[name=colour1]").select_option("red")
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("main")).to_contain_text("Another player has this colour.")
    assert_accessible(page)


@pytest.mark.slow
def test_a_table_from_the_first_turn_to_the_ranking(site, phone):
    game = Game(over_http(site))
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    page = phone(site.url + game.page)
    table = TablePage(page)
    page.evaluate(UNFOLD)
    assert_accessible(page)
    for button in ("[value=joker]", "[data-pawn='30']", "[value='30:38']", "[value=queen]"):
        table.press(f"#table {button}")
        page.wait_for_function("() => !document.querySelector('#table[aria-busy]')")
        assert_accessible(page)
    table.tap("[value=spades-queen]")
    assert_accessible(page)
    table.answer("C")
    assert_accessible(page)
    expect(page.locator("#announcer")).to_contain_text("Right!")

    game.table = game.read()
    game.act("set_board", pawns=[["goal", "goal", "goal"], None, ["home", "home", 6], None], turn=2)
    for path in ("", "fix/", "history/"):
        page.goto(game.page + path)
        expect(page.locator(".board").first).to_be_visible()
        assert_accessible(page)


def test_a_first_game_against_the_computer(site, phone):
    page = phone(f"{site.url}/en/referee/game/#computer")
    TablePage(page)
    page.evaluate(UNFOLD)
    assert_accessible(page)
