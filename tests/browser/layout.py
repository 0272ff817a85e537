"""What every page must get right on a phone."""

SMALL_TARGETS = """() => [...document.querySelectorAll('a, button, summary, select, input')]
    .filter(each => each.checkVisibility() && !each.closest('p, label, svg'))
    .filter(each => { const box = each.getBoundingClientRect(); return box.width < 44 || box.height < 44 })
    .map(each => each.outerHTML)"""


def assert_fits_a_phone(page):
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth <= document.documentElement.clientWidth")


def assert_shows_all_cards(page):
    cards, menu = (page.locator(part).bounding_box() for part in (".deck", ".menu"))
    assert 0 <= cards["y"] < cards["y"] + cards["height"] <= menu["y"]
    assert_fits_a_phone(page)
