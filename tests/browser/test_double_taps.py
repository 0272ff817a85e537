"""The second half of a double tap must not act on what the first one brought under the finger."""

import time

import pytest
from playwright.sync_api import expect

from .boards import drawn_places, tap_square
from .links import follow
from .table_page import IS_UNGUARDED

# The guard lasts a moment, which a busy machine could miss. So time stands still here, until `let_time_pass`.
TOPMOST_TAKES_TAPS = """(selector) => {
    const target = document.querySelector(selector);
    target.scrollIntoView({ block: "center", behavior: "instant" });
    const { left, top, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}"""
COUNT_TAPS = """addEventListener("click", ({ target }) => {
    if (target.closest("a, button, summary, svg")) sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1;
})"""
# A browser tells of an animation's end with its next frame, and a busy one passes on the waiting taps first.
HOLD_BACK_THE_FRAME = """addEventListener("animationend", (end) => {
    if (!end.isTrusted || window.hearsOfEnds) return;
    end.stopImmediatePropagation();
    const tell = () => end.target.dispatchEvent(new AnimationEvent(end.type, end));
    addEventListener("frame", tell, { once: true });
}, { capture: true })"""
NEXT_FRAME = "window.hearsOfEnds = true; dispatchEvent(new Event('frame'))"
TIME_IS_UP = "() => document.getAnimations().every((each) => each.playState !== 'running')"
BETWEEN_THE_HALVES = 0.2


@pytest.fixture
def page(site, phone):
    page = phone(f"{site.url}/en/about/", real_time=True)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    return page


def let_time_pass(page):
    page.evaluate("document.getAnimations().forEach((animation) => animation.cancel())")


def tap_again_on(page, selector):
    """With a finger, which does not wait until the element takes taps."""
    assert not page.evaluate(TOPMOST_TAKES_TAPS, selector)
    box = page.locator(selector).first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


@pytest.mark.slow
def test_from_the_search_results_to_the_next_card(page):
    page.goto("/en/search/?q=8")
    let_time_pass(page)
    follow(page, "8 of hearts")
    tap_again_on(page, "[data-letter=A] summary")
    expect(page.locator(".verdict:visible")).to_have_count(0)

    let_time_pass(page)
    page.locator("[data-letter=A] summary").tap()
    tap_again_on(page, "[data-letter=A] summary")
    expect(page.locator(".verdict:visible")).to_have_count(1)

    let_time_pass(page)
    follow(page, "Next card")
    tap_again_on(page, "[data-card=clubs-5]")
    expect(page).to_have_url("/en/")
    let_time_pass(page)
    assert page.evaluate(TOPMOST_TAKES_TAPS, "[data-card=clubs-5]")


class SlowPhone:
    """Its taps bear the time at which the finger made them, however late the page hears of them."""

    def __init__(self, page, hears_late):
        self.page, self.hears_late = page, hears_late
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
        page.add_init_script(COUNT_TAPS)

    def double_tap(self, selector):
        """Returns how many of the two taps reached a control."""
        page, target = self.page, self.page.locator(selector).first
        target.evaluate("(target) => target.scrollIntoView({ block: 'center' })")
        page.wait_for_function(IS_UNGUARDED)
        page.evaluate("sessionStorage.taps = 0")
        box, began = target.bounding_box(), time.time()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self._tap(x, y, began)
        time.sleep(BETWEEN_THE_HALVES)
        if self.hears_late:
            page.wait_for_function(IS_UNGUARDED)
        self._tap(x + 4, y - 4, began + BETWEEN_THE_HALVES)
        page.wait_for_function(IS_UNGUARDED)
        return int(page.evaluate("sessionStorage.taps"))

    def _tap(self, x, y, moment):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": moment}
            self.devtools.send("Input.dispatchMouseEvent", event)


@pytest.mark.slow
@pytest.mark.parametrize("hears_late", [False, True], ids=["heard at once", "heard after the shield fell"])
def test_whatever_moves_the_page_acts_once_on_a_slow_phone(site, phone, hears_late):
    page = phone(f"{site.url}/en/about/", real_time=True)
    slow = SlowPhone(page, hears_late)
    page.goto("/en/cards/hearts-8/")
    assert slow.double_tap("[data-letter=A] summary") == 1
    expect(page.locator("[data-letter=A] .verdict")).to_be_visible()
    assert slow.double_tap("[data-letter=A] summary") == 1
    expect(page.locator(".verdict:visible")).to_have_count(0)
    assert slow.double_tap(".something-wrong summary") == 1
    expect(page.locator("#message")).to_be_visible()

    page.goto("/en/")
    expect(page.locator("#forget")).to_be_visible()
    assert slow.double_tap("#forget button") == 1
    expect(page.locator("#forget")).to_be_hidden()
    expect(page).to_have_url("/en/")

    page.goto("/en/referee/settle/")
    assert slow.double_tap('#position [data-square="10"]') == 1
    assert "10" in drawn_places(page, 0)
    tap_square(page, 20)
    assert slow.double_tap("#nudge-forward") == 2  # it is made to be tapped in a row
    assert "22" in drawn_places(page, 0)


@pytest.mark.slow
def test_a_shield_stands_until_the_page_hears_that_its_time_is_up(site, phone):
    page = phone(f"{site.url}/en/about/", real_time=True)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    page.add_init_script(HOLD_BACK_THE_FRAME)

    def assert_shielded_until_the_frame(selector):
        page.wait_for_function(TIME_IS_UP)
        assert not page.evaluate(TOPMOST_TAKES_TAPS, selector)
        page.evaluate(NEXT_FRAME)
        assert page.evaluate(TOPMOST_TAKES_TAPS, selector)

    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})  # until the scripts have come
    page.goto("/en/referee/settle/")
    expect(page.locator("#position svg").first).to_be_visible()
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 1})
    assert_shielded_until_the_frame("#position")

    page.evaluate("window.hearsOfEnds = false")
    page.locator("#position").tap()
    assert_shielded_until_the_frame("#position")
