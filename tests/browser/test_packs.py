"""Which pack a card's question comes from."""

import pytest
from playwright.sync_api import expect

from tests.servers import Server, wait_until

from .links import follow, go_back
from .rounds import answer
from .stored_copy import retiring_code


@pytest.fixture
def question(lettered):
    return lambda pack, language="en": lettered[pack].entries["hearts-8"].translations[language].question


def open_the_card(page):
    expect(page.locator("[data-card=hearts-8][data-from]")).to_be_attached()
    follow(page, "8 of hearts")
    return expect(page.locator("h1"))


@pytest.mark.slow
def test_a_card_takes_its_next_question_with_no_tap(site, phone, question):
    page = phone(f"{site.url}/en/")
    expect(page.locator(".packs a")).to_have_text(["Classic", "Family", "Expert"])
    open_the_card(page).to_have_text(question("classic"))
    answer(page, right=True)
    page.goto("/en/")
    page.goto("/en/search/?q=8H", wait_until="commit")
    expect(page.locator("h1")).to_have_text(question("classic-2"))
    follow(page, "de Deutsch")
    expect(page.locator("h1")).to_have_text(question("classic-2", "de"))
    answer(page, right=True)
    page.goto("/en/")
    open_the_card(page).to_have_text(question("classic-3"))
    expect(page.locator("#repeat")).to_be_hidden()
    for longest_ago in ("classic", "classic-2", "classic-3"):
        answer(page, right=True)
        page.goto("/en/")
        open_the_card(page).to_have_text(question(longest_ago))
        expect(page.locator("#repeat")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pack_for_one_card_does_not_leak(site, phone, question, scripts):
    page = phone(f"{site.url}/en/packs/expert/", java_script_enabled=scripts)
    follow(page, "8 of hearts")
    follow(page, "Family")
    page.locator(".something-wrong summary").tap()
    page.locator("#message").fill("Too easy")
    page.locator(".report button").tap()
    follow(page, "Back to the card")
    expect(page.locator("h1")).to_have_text(question("family"))
    go_back(page)
    follow(page, "Cards")
    expect(page.locator(".packs [aria-current]")).to_have_text("Expert")


@pytest.mark.slow
def test_a_usual_pack_that_is_retired_gives_way_to_the_default(tmp_path, phone, question):
    with Server(tmp_path) as server:
        page = phone(f"{server.url}/en/packs/expert/")
        server.run_code(retiring_code("classic", "family"))
        wait_until(lambda: server.get("/api/v1/packs/expert/").status == 404)
        open_the_card(page).to_have_text(question("classic"))
        follow(page, "Next card")
        expect(page.locator(".packs [aria-current]")).to_have_text("Classic")
