"""WCAG 2.2 AA, as far as axe-core and a narrow screen can show it."""

from axe_playwright_python.base import AXE_SCRIPT

# Preloading style sheets would copy an `@import` into an inline style, which the page's policy forbids.
RUN = """async (only) => (
    await axe.run({runOnly: only, resultTypes: ["violations"], preload: {assets: ["media"]}})
).violations
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`))"""
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# The desk's links and buttons fade from one scheme's colours to the other's.
# Chromium may go on listing the finished fades of links that are folded away.
HAS_FADED = """() => !document.getAnimations()
    .some((each) => each instanceof CSSTransition && each.playState === "running")"""
SCROLLS_SIDEWAYS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def assert_accessible(page):
    """In light and dark, and 320 px wide, which is what WCAG asks of a zoomed page."""
    page.wait_for_load_state()
    size = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="dark")
    page.wait_for_function(HAS_FADED)
    in_the_dark = page.evaluate(RUN, ["color-contrast", "link-in-text-block"])
    assert not in_the_dark, "\n".join(in_the_dark)
    page.emulate_media(color_scheme="light")
    page.wait_for_function(HAS_FADED)
    in_the_light = page.evaluate(RUN, RULES)
    assert not in_the_light, "\n".join(in_the_light)
    page.set_viewport_size({"width": 320, "height": 256})
    assert not page.evaluate(SCROLLS_SIDEWAYS)
    page.set_viewport_size(size)
