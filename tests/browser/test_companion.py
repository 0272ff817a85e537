"""What a phone remembers: its pack, the questions that it has shown, and a second language."""

import pytest
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT, Game, over_http

from .accessibility import assert_accessible
from .layout import assert_fits_a_phone
from .links import follow
from .rounds import answer
from .table_page import TablePage

TRANSFERRED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map((entry) => [entry.name, entry.transferSize])"""


def shown_pack(page):
    return expect(page.locator(".packs [aria-current]"))


@pytest.mark.slow
def test_another_pack_is_for_one_card_and_the_usual_one_is_remembered(site, phone, screenshot, lettered):
    page = phone(site.url)
    follow(page, "Expert")
    follow(page, "8 of hearts")
    shown_pack(page).to_have_text("Expert")
    follow(page, "Family")
    expect(page.locator("h1")).to_have_text(
        lettered["family"].entries["hearts-8"].translations["en"].question
    )
    assert_fits_a_phone(page)
    screenshot(page, "other-pack", full_page=True)
    follow(page, "Next card")
    shown_pack(page).to_have_text("Expert")

    page.goto("/en/cards/clubs-2/", wait_until="commit")
    expect(page).to_have_url("/en/packs/expert/cards/clubs-2/")
    follow(page, "Classic")
    page.get_by_role("button", name="Use this pack for the next cards too").tap()
    page.goto("/en/cards/clubs-2/report/?pack=family")
    follow(page, "Cards")
    shown_pack(page).to_have_text("Classic")


@pytest.mark.slow
def test_a_shown_question_is_marked_replaced_and_forgotten(site, phone, screenshot, lettered):
    page = phone(f"{site.url}/en/cards/hearts-8/")
    answer(page, right=True)
    follow(page, "de Deutsch")
    follow(page, "en English")
    expect(page.locator("#repeat")).to_be_hidden()
    follow(page, "Next card")
    for pack in ("classic-2", "classic-3"):
        expect(page.locator("#forget")).to_be_visible()
        expect(page.locator(".cards .seen")).to_have_count(0)  # the series has another question for it
        follow(page, "8 of hearts")
        expect(page.locator("h1")).to_have_text(
            lettered[pack].entries["hearts-8"].translations["en"].question
        )
        answer(page, right=False)
        follow(page, "Next card")
    expect(page.locator(".cards .seen")).to_have_accessible_name("8 of hearts")
    expect(page.locator(".cards .seen")).to_have_accessible_description("Shown before")
    screenshot(page, "seen-picker", full_page=True)
    assert_accessible(page)

    page.locator(".cards .seen").tap()
    expect(page.locator("#repeat")).to_be_visible()
    screenshot(page, "seen-question")
    assert_accessible(page)
    follow(page, "Take a new one: Family")
    shown_pack(page).to_have_text("Family")
    expect(page.locator("#repeat")).to_be_hidden()

    follow(page, "Next card")
    page.get_by_role("button", name="Forget them").tap()
    page.reload()
    expect(page.locator(".seen")).to_have_count(0)


@pytest.mark.slow
def test_a_second_language_on_the_question_page_and_in_a_duel(site, phone, screenshot, lettered):
    italian = lettered["classic"].entries["hearts-ace"].translations["it"]
    page = phone(f"{site.url}/en/cards/hearts-ace/")
    page.get_by_label("Second language").select_option("it")
    second = page.locator(".second[lang=it]:visible")
    expect(second).to_have_text([italian.question, *italian.answers])
    screenshot(page, "second-question", full_page=True)
    page.locator("[data-letter=A] summary").tap()
    expect(second).to_contain_text([italian.answers[1], italian.explanation, "casa"])
    screenshot(page, "second-verdict", full_page=True)
    assert_accessible(page)

    game = Game(over_http(site))
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    game.act("draw", card="8", auto=True)
    page.goto(game.page)
    table = TablePage(page)
    table.draw("hearts-ace")
    expect(second).to_have_text([italian.question, *italian.answers])
    screenshot(page, "second-duel")
    table.answer("B")
    expect(second).to_contain_text([italian.explanation])

    page.get_by_label("Second language").select_option("")
    expect(page.locator(".second")).to_have_count(0)


def test_a_question_is_answered_by_keyboard(site, phone):
    page = phone(f"{site.url}/en/cards/hearts-8/")
    page.locator("[data-letter=A] summary").focus()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".verdict.right")).to_be_focused()
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".cards a")).to_have_count(55)


def test_the_first_view_is_light_and_asks_no_other_host(site, phone):
    transferred = dict(phone(site.url).evaluate(TRANSFERRED))
    assert all(url.startswith(site.url) and size for url, size in transferred.items())
    assert sum(transferred.values()) < 50_000
