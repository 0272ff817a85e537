"""How soon a stored question follows a tap on a slow processor, and what a first visit weighs.

It taps the same cards in the last release in turn, and compares the two.
"""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from quiz.cards import CARDS
from tests.programs import launch_chromium
from tests.releases import SECOND_RELEASE, unpack
from tests.servers import ROOT, Server

SLOWDOWN = 4
MOST_OF_THE_RELEASES_TIME = 1.1  # no slower, as far as a median of 28 taps can tell

# From the tap until the first frame that holds the question has been painted.
TIME_THE_TAP = """addEventListener("click", (tap) => {
    const look = () => document.querySelector(".question")
        ? setTimeout(() => (window.elapsed = performance.now() - tap.timeStamp))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""
TRANSFERRED = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
STORED = """async () => {
    let bytes = 0;
    for (const name of await caches.keys()) {
        const replies = await (await caches.open(name)).matchAll();
        for (const reply of replies) bytes += Number(reply.headers.get("Content-Length"));
    }
    return bytes;
}"""


def phone_with_a_copy(browser: Browser, checkout: Path, folder: str) -> Page:
    """A phone that has stored the checkout's site. The server is gone by then."""
    command = (sys.executable, str(checkout / "manage.py"))
    with Server(folder, fresh=True, command=command, env={"PYTHONPATH": str(checkout)}) as server:
        page = browser.new_page(base_url=server.url, viewport={"width": 360, "height": 640}, has_touch=True)
        page.add_init_script(TIME_THE_TAP)
        page.goto("/de/")
        print(checkout.name)
        print(f"  The picker's first view: {page.evaluate(TRANSFERRED) / 1000:.0f} KB")
        page.locator("#offline-ready").wait_for(timeout=120_000)
        print(f"  The offline copy, over the wire: {page.evaluate(STORED) / 1000:.0f} KB")
    return page


@contextmanager
def slowed(page: Page) -> Iterator[None]:
    """Only for its turn: Chromium slows a page by spinning, which would take a core from the other."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()


def tap_to_question(page: Page, card: str) -> float:
    page.goto("/de/")
    link = page.locator(f".cards a[href*='/{card}/']")
    link.evaluate("(link) => link.scrollIntoView({ block: 'center' })")
    page.wait_for_timeout(1500)  # a player looks for the card
    link.tap()
    page.wait_for_timeout(1000)  # so that asking does not slow the page
    assert page.locator(".question").is_visible()
    elapsed: float = page.evaluate("elapsed")
    return elapsed


def measure(checkouts: list[Path]) -> list[list[float]]:
    """The milliseconds of each tap, for each checkout."""
    with ExitStack() as stack:
        browser = launch_chromium(stack.enter_context(sync_playwright()))
        phones = []
        for checkout in checkouts:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            phones.append(phone_with_a_copy(browser, checkout, folder))
        times: list[list[float]] = [[] for _ in phones]
        for card in list(CARDS)[::2]:
            for phone, own in zip(phones, times, strict=True):
                with slowed(phone):
                    own.append(tap_to_question(phone, card))
    return times


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        unpack(SECOND_RELEASE, Path(folder))
        ours, theirs = measure([ROOT, Path(folder) / SECOND_RELEASE])
    print(f"From tap to question, {SLOWDOWN} times slowed")
    for name, times in (("This checkout", ours), (SECOND_RELEASE, theirs)):
        print(f"  {name}: {median(times):.0f} ms ({min(times):.0f} to {max(times):.0f})")
    share = median(ours) / median(theirs)
    print(f"This checkout takes {share:.2f} of the release's time (target: {MOST_OF_THE_RELEASES_TIME})")
    return share <= MOST_OF_THE_RELEASES_TIME


if __name__ == "__main__" and not main():
    sys.exit("The phone missed its target.")
