"""Taps on the board of a form."""

from playwright.sync_api import expect

from .table_page import IS_UNGUARDED


def answer(page, words):
    """Answers the question that lies over the page."""
    question = page.get_by_role("dialog")
    expect(question).to_be_in_viewport(ratio=1)
    question.get_by_role("button", name=words).tap()
    expect(question).to_be_hidden()


def tap_square(page, number):
    _tap(page, f'[data-square="{number}"]')


def tap_straight(page, seat, place):
    _tap(page, f'[data-seat="{seat}"][data-place="{place}"]')


def tap_pawn(page, seat, place):
    _tap(page, f'.pawn[data-seat="{seat}"][data-place="{place}"]')


def choose_colour(page, seat):
    page.locator(f'[name=brush][value="{seat}"]').check()


def drawn_places(page, seat, board="#position"):
    pawns = page.locator(f'{board} .pawn[data-seat="{seat}"]')
    pawns.first.wait_for()
    return pawns.evaluate_all("(pawns) => pawns.map((pawn) => pawn.dataset.place)")


def _tap(page, selector):
    """A finger's tap, which reaches whatever lies on top there."""
    shape = page.locator(f"#position {selector}").first
    shape.wait_for(state="attached")  # so the page's scripts have run, and raised its shield
    page.wait_for_function(IS_UNGUARDED)
    shape.tap(force=True)
