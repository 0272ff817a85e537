"""A tap on one phone is shown while it is being stored, and nothing stays that was not."""

import pytest
from playwright.sync_api import expect

from tests.game.tables import HOME

from .table_page import NEWS, TABLE, TablePage

TAP_RANKS = """(ranks) => ranks.map((rank) => {
    document.querySelector(`#ranks [value="${rank}"]`).click();
    return document.querySelector("#table").dataset.version;
})"""
FILL_THE_STORAGE = """() => {
    IDBObjectStore.prototype.add = () => { throw new DOMException("", "QuotaExceededError") };
}"""
DRAW_UNNOTICED = """async (card) => {
    const { openStore } = await import("/static/game/stores/open.js");
    await (await openStore({ game: location.hash.slice(1) })).act({ type: "draw", card }, { auto: true });
}"""


@pytest.mark.slow
def test_a_tap_shows_at_once_and_the_next_waits_for_it_to_be_stored(site, phone):
    table = TablePage.start(phone(f"{site.url}/en/referee/new/"))
    assert table.page.evaluate(TAP_RANKS, ["ace", "queen"]) == ["1", "1"]
    table.wait_for_version(2)
    table.page.reload()
    table.wait_for_version(2)
    assert table.places(0) == table.places(2) == ["home", "home", "0"]


def test_a_tap_is_taken_back_if_another_tab_was_quicker_or_the_storage_is_full(site, phone):
    page = phone(f"{site.url}/en/referee/new/")
    table = TablePage.start(page)
    page.evaluate(DRAW_UNNOTICED, "5")
    page.evaluate(TAP_RANKS, ["ace"])
    expect(page.locator("#refusal")).to_contain_text("Someone else was quicker")
    expect(page.locator(NEWS)).to_contain_text("Red draws: 5.")
    assert table.places(0) == HOME

    page.evaluate(FILL_THE_STORAGE)
    page.evaluate(TAP_RANKS, ["ace"])
    expect(page.locator("#refusal")).to_contain_text("This phone cannot store the game.")
    expect(page.locator(TABLE)).to_have_attribute("data-version", "1")
    assert table.places(2) == HOME
