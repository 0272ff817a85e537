"""At 200% text on a phone 320 px wide, nothing sticks out of the page or of its box."""

import pytest
from django.utils.text import slugify
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT, Game, over_http

from .rounds import answer, start_round
from .table_page import TablePage

pytestmark = pytest.mark.slow

PAGES = [
    *(
        "",
        "search/?q=8",
        "people/",
        "about/",
        "privacy/",
        "nothing/",
        "no-network/",
        "report-waiting/",
        "rules/",
    ),
    *("cards/hearts-8/report/", "referee/", "referee/new/", "referee/settle/?p0a=9&p1a=1&card=8"),
]
UNFOLD = """document.querySelectorAll("details:not([name])").forEach((each) => (each.open = true));
    document.querySelectorAll(".keeping, .keeping *, #forget").forEach((each) => (each.hidden = false))"""
OVERFLOWING = """() => {
    const faults = new Set();
    const page = document.documentElement;
    const CLEAR = "rgba(0, 0, 0, 0)";
    const isABox = (style) => style.borderRightWidth !== "0px" || style.backgroundColor !== CLEAR;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const [text, parent] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
        if (!text || !parent.checkVisibility() || parent.closest(".unseen, svg, select, textarea")) continue;
        const range = new Range();
        range.selectNode(texts.currentNode);
        const { left, right } = range.getBoundingClientRect();
        for (let box = parent; box !== page; box = box.parentElement) {
            const style = getComputedStyle(box);
            if (style.overflowX === "auto" || style.textOverflow === "ellipsis") break;
            if (!isABox(style) && !box.matches("a, td, th, li, p, label")) continue;
            const edges = box.getBoundingClientRect();
            if (left < edges.left - 2 || right > edges.right + 2) faults.add(`${text} leaves its box`);
        }
    }
    for (const each of document.querySelectorAll("body *:not(svg *)")) {
        const sticksOut = each.getBoundingClientRect().right > page.clientWidth + 1;
        if (sticksOut && page.scrollWidth > page.clientWidth) faults.add(each.outerHTML.slice(0, 80));
    }
    for (const field of document.querySelectorAll("select, input[type=text], input:not([type])")) {
        const isTooNarrow = field.offsetWidth < 4 * parseFloat(getComputedStyle(field).fontSize);
        if (field.checkVisibility() && isTooNarrow) faults.add(`${field.name} is too narrow to read`);
    }
    return [...faults].slice(0, 8);
}"""


@pytest.fixture
def page(site, phone):
    return phone(f"{site.url}/en/about/", viewport={"width": 320, "height": 900})


@pytest.fixture(params=["font-size", "text-alone"])
def enlarge(request, page):
    """Some phones enlarge the text alone, and leave the media queries as they are."""
    devtools = page.context.new_cdp_session(page)
    if request.param == "text-alone":
        return lambda: page.evaluate("document.documentElement.style.fontSize = '200%'")
    return lambda: devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})


@pytest.fixture(params=["de", "fr", "it", "en"])
def language(request):
    return request.param


@pytest.fixture
def look(request, page, enlarge, screenshot):
    """Returns all that has overflowed so far, so that one run names every fault."""
    faults = []

    def at(name):
        enlarge()
        expect(page.locator("html")).to_have_css("font-size", "32px")
        page.evaluate(UNFOLD)
        faults.extend(f"{name}: {fault}" for fault in page.evaluate(OVERFLOWING))
        screenshot(page, f"large-{request.node.callspec.id}-{slugify(name)}")
        return "\n".join(faults)

    return at


def test_each_page_and_verdict(page, language, look):
    for path in PAGES:
        page.goto(f"/{language}/{path}")
        look(path)
    page.goto(f"/{language}/cards/hearts-ace/")
    page.locator(".is-right > summary").tap()
    look("right")
    page.locator(".is-wrong > summary").first.tap()
    faults = look("wrong")
    assert not faults, faults


def test_with_people(page, look):
    people = [{"name": "Urgrossmutter Annemarie Huber", "language": "it", "pack": "family"}]
    people.append({"name": "Tat", "language": "rm", "pack": "retired"})
    page.evaluate("(people) => (localStorage['quiz.people'] = JSON.stringify(people))", people)
    parts = {"people/": ".person", "cards/hearts-8/": ".names button", "referee/new/": ".fallback"}
    for path, part in (parts | {"round/": ".fallback"}).items():
        page.goto(f"/de/{path}")
        expect(page.locator(part).first).to_be_visible()
        look(path)
    start_round(page)
    answer(page, right=False)
    look("turn")
    page.locator("[name=end]").tap()
    faults = look("ended")
    assert not faults, faults


def test_a_round(page, language, look):
    page.goto(f"/{language}/round/")
    page.locator("[name=count][value='2']").check()
    look("round")
    start_round(page)
    answer(page, right=False)
    faults = look("turn")
    assert not faults, faults


def test_a_table(site, page, language, look):
    game = Game(over_http(site))
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    page.goto(f"/{language}/referee/tables/{game.token}/")
    table = TablePage(page)
    look("table")
    game.act("draw", card="8", auto=True)
    game.act("draw", card="hearts-8")
    table.wait_for_version(3)
    look("duel")
    table.answer("A")
    look("duel-verdict")
    page.goto(page.url + "fix/")
    expect(page.locator("#position .board")).to_be_visible()
    faults = look("fix")
    assert not faults, faults
