"""How soon a tap in a game on one phone is painted, beside the release whose server drew the table."""

import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.phone import SLOWDOWN, slowed
from tests.browser.table_page import TablePage
from tests.game.tables import Game, over_http
from tests.programs import launch_chromium
from tests.releases import SECOND_RELEASE, unpack
from tests.servers import Server

MOST_OF_THE_RELEASES_TIME = 0.6  # half, and room for noise: pages with the same code differ by a tenth
# Both players draw each, so their pawns never meet, and every tap draws a card and moves a pawn.
RANKS = ["ace", "5", "2", "7", "3", "6", "4", "2", "8", "3", "5", "2", "4", "6", "3"]

# From the tap until the first frame that holds the table's next version has been painted.
TIME_THE_TAP = """addEventListener("click", (tap) => {
    const version = () => document.querySelector("#table")?.dataset.version;
    const before = version();
    window.elapsed = null;
    const look = () => version() === before
        ? requestAnimationFrame(look)
        : setTimeout(() => (window.elapsed = performance.now() - tap.timeStamp));
    if (before) requestAnimationFrame(look);
}, { capture: true })"""


def phone_with_a_copy(browser: Browser, server: Server) -> Page:
    page = browser.new_page(base_url=server.url, viewport={"width": 360, "height": 640}, has_touch=True)
    page.add_init_script(TIME_THE_TAP)
    page.goto("/de/")
    page.locator("#offline-ready").wait_for(timeout=180_000)
    return page


def tap_to_paint(page: Page, rank: str) -> float:
    key = page.locator(f"#table button[value='{rank}']")
    key.scroll_into_view_if_needed()
    box = key.bounding_box()
    assert box is not None
    with slowed(page):
        # A locator's own tap runs checks in the page, which would be timed along.
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(700)  # so that asking does not slow the page
        elapsed: float = page.wait_for_function("() => window.elapsed").json_value()
    page.wait_for_function("() => !document.getAnimations().some((each) => each.playState === 'running')")
    return elapsed


def measure() -> tuple[list[float], list[float], list[str]]:
    """The milliseconds of each tap here and in the release, and what this checkout asked for meanwhile."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        command, path = unpack(SECOND_RELEASE, folder), {"PYTHONPATH": str(folder / SECOND_RELEASE)}
        released = stack.enter_context(Server(folder / "released", fresh=True, command=command, env=path))
        current = stack.enter_context(Server(folder / "current", fresh=True))
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        ours, theirs = phone_with_a_copy(browser, current), phone_with_a_copy(browser, released)
        ours.goto("/de/referee/new/")
        TablePage.start(ours)
        theirs.goto(f"/de/referee/tables/{Game(over_http(released), first=0).token}/")
        ours.wait_for_timeout(3000)  # a page that opens looks for a newer offline copy

        requests: list[str] = []
        ours.context.on("request", lambda request: requests.append(request.url))
        own_times, their_times = [], []
        for rank in RANKS:
            for _player in range(2):
                own_times.append(tap_to_paint(ours, rank))
                their_times.append(tap_to_paint(theirs, rank))
    return own_times, their_times, requests


def main() -> bool:
    ours, theirs, requests = measure()
    print(f"From a tap to the painted table, {SLOWDOWN} times slowed, over {len(ours)} taps")
    for name, times in (("This checkout", ours), (SECOND_RELEASE, theirs)):
        print(f"  {name}: {median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})")
    share = median(ours) / median(theirs)
    print(f"This checkout takes {share:.2f} of the release's time (target: {MOST_OF_THE_RELEASES_TIME})")
    print(f"It made {len(requests)} requests (target: none)", *requests, sep="\n  ")
    return share <= MOST_OF_THE_RELEASES_TIME and not requests


if __name__ == "__main__" and not main():
    sys.exit("A tap missed its target.")
