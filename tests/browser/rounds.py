"""Plays a round of ten, in any language."""

from playwright.sync_api import expect


def start_round(page, *players):
    """Each player is a name and the title of a pack. With none, the form is sent as it stands."""
    if players:
        page.locator(f"[name=count][value='{len(players)}']").check()
    for row, (name, pack) in zip(page.locator(".contestant").all(), players, strict=False):
        row.locator("input").fill(name)
        row.locator("[name=pack]").select_option(label=pack)
    page.locator(".round-set-up .onward").tap()
    expect(page.locator(".question")).to_be_visible()


def shown_question(page):
    """Its pack and card."""
    answers = page.locator(".answers")
    return answers.get_attribute("data-pack"), answers.get_attribute("data-card")


def answer(page, *, right):
    page.locator(".is-right > summary" if right else ".is-wrong > summary").first.tap()
    expect(page.locator(".verdict:visible")).to_have_count(1)


def go_on(page):
    page.locator(".onward").tap()
    expect(page.locator(".verdict:visible")).to_have_count(0)


def play(page, outcomes):
    """Answers right or wrong, one question for each outcome, and returns the questions."""
    asked = []
    for is_right in outcomes:
        asked.append(shown_question(page))
        answer(page, right=is_right)
        go_on(page)
    return asked
