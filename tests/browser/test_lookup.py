import pytest
from playwright.sync_api import expect

from tests.servers import Server

from .layout import assert_fits_a_phone, assert_shows_all_cards

WORDS = {
    "de": ("Herz 8", "Richtig", "8 Felder vorrücken."),
    "fr": ("8 de cœur", "Juste", "8 cases"),
    "it": ("8 di cuori", "Giusto", "8 caselle"),
    "en": ("8 of hearts", "Right", "8 squares forward"),
}
LONG_MOTIF_NAMES = """
from quiz.cards import CARDS
from quiz.editorial import motifs
motifs.store(motifs.MotifChange(card, {"de": "Vierwaldstätterseeschiff"}) for card in CARDS)
"""
A_WIDE_LOGO_AND_A_CARD_PICTURE = """
from PIL import Image
from quiz.editorial import appearance, motifs, pictures
appearance.change({}, {"logo": pictures.as_webp(Image.new("RGB", (900, 150), "teal"))})
content = pictures.as_webp(Image.new("RGB", (600, 400), "teal")).content
motifs.store([motifs.MotifChange("hearts-9", {"de": "Kapellbrücke"}, motifs.MotifPicture(content, content))])
"""
LINES_OF_EACH = """(elements) => elements.map((element) => {
    const range = new Range();
    range.selectNodeContents(element);
    return range.getClientRects().length;
})"""


@pytest.mark.parametrize(
    ("language", "scripts", "scheme"),
    [("de", True, "light"), ("fr", False, "dark"), ("it", True, "dark"), ("en", False, "light")],
)
def test_from_picker_to_verdict(site, phone, screenshot, lettered, language, scripts, scheme):
    card, right, consequence = WORDS[language]
    wording = lettered["classic"].entries["hearts-8"].translations[language]
    page = phone(site.url, locale=f"{language}-CH", java_script_enabled=scripts, color_scheme=scheme)
    expect(page.locator(".cards a")).to_have_count(55)
    assert_fits_a_phone(page)
    screenshot(page, f"picker-{language}")

    page.get_by_role("link", name=card, exact=True).tap()
    expect(page.get_by_role("heading", level=1)).to_have_text(wording.question)
    expect(page.locator(".verdict:visible")).to_have_count(0)
    assert_fits_a_phone(page)
    screenshot(page, f"question-{language}")

    page.locator("summary", has_text="4478").tap()
    for text in (right, wording.explanation, consequence):
        expect(page.locator(".verdict:visible")).to_contain_text(text)
    screenshot(page, f"verdict-{language}")

    page.locator(".onward").tap()
    expect(page.locator(".cards a")).to_have_count(55)


@pytest.mark.slow
def test_all_cards_fit_on_one_screen(site, phone):
    page = phone(site.url)
    for language, width, height in ("de", 360, 640), ("fr", 360, 640), ("en", 360, 640), ("it", 390, 664):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(f"/{language}/")
        assert_shows_all_cards(page)


def test_a_wrong_answer_shows_the_right_one(site, phone, screenshot):
    page = phone(f"{site.url}/en/cards/hearts-8/")
    page.locator("summary", has_text="4634").tap()
    verdict = page.locator(".verdict:visible")
    for text in ("Wrong", "B · 4478", "goes back home"):
        expect(verdict).to_contain_text(text)
    expect(verdict).to_be_focused()
    screenshot(page, "wrong")
    expect(verdict).to_contain_text("Meant another answer?")
    page.locator("summary", has_text="4478").tap()
    expect(verdict).to_contain_text("Right!")


@pytest.mark.slow
def test_motif_names_do_not_break_in_a_word_and_the_menu_stays_in_reach(tmp_path, phone):
    server = Server(tmp_path)
    server.run_code(LONG_MOTIF_NAMES)
    with server:
        page = phone(f"{server.url}/de/search/?q=Kreuz", viewport={"width": 320, "height": 568})
        assert page.locator(".motif").evaluate_all(LINES_OF_EACH) == [1] * 13
        assert_fits_a_phone(page)
        page.locator("[data-card=clubs-5]").scroll_into_view_if_needed()
        for name in ("Karten", "Runde", "Regeln", "Schiedsrichter"):
            expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_a_wide_logo_and_a_picture_leave_room_for_the_question(tmp_path, phone):
    server = Server(tmp_path)
    server.run_code(A_WIDE_LOGO_AND_A_CARD_PICTURE)
    with server:
        page = phone(f"{server.url}/de/packs/family/cards/hearts-9/")
        expect(page.locator(".logo, .picture img")).to_have_count(2)
        answers, menu = (page.locator(part).bounding_box() for part in (".answers", ".menu"))
        assert answers["y"] + answers["height"] <= menu["y"]
        for width, height in (320, 568), (360, 640), (640, 360), (1280, 800):
            page.set_viewport_size({"width": width, "height": height})
            assert page.locator(".masthead").bounding_box()["height"] < 60  # one row
            expect(page.locator(".question")).to_be_in_viewport(ratio=1)
            assert_fits_a_phone(page)


@pytest.mark.slow
def test_with_large_text_no_word_breaks_and_a_long_verdict_shows_its_beginning(site, phone):
    page = phone(site.url)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 28}})
    page.goto("/de/cards/hearts-8/")
    assert page.locator(".drawn p > *").evaluate_all(LINES_OF_EACH) == [1, 1]
    expect(page.get_by_role("link", name="Profi")).to_be_in_viewport(ratio=1)
    page.locator("[data-letter=A] summary").tap()
    expect(page.locator(".verdict:visible")).to_be_focused()
    expect(page.locator(".outcome:visible")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.parametrize(("motion", "name"), [("no-preference", "turn-over"), ("reduce", "none")])
def test_the_card_turns_over_unless_motion_is_to_be_reduced(site, phone, motion, name):
    page = phone(f"{site.url}/en/cards/hearts-8/", reduced_motion=motion)
    expect(page.locator(".drawn .card")).to_have_css("animation-name", name)


def test_the_switch_stays_on_the_card_and_is_remembered(site, phone):
    page = phone(f"{site.url}/en/cards/spades-queen/")
    page.get_by_role("link", name="Italiano").tap()
    expect(page).to_have_url("/it/cards/spades-queen/")
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "it")


def test_search_offers_the_candidates(site, phone):
    page = phone(site.url)
    page.get_by_role("searchbox").fill("dame")
    page.keyboard.press("Enter")
    expect(page.locator(".cards a")).to_have_count(4)
    page.get_by_role("searchbox").fill("Pik Dame")
    page.keyboard.press("Enter")
    expect(page).to_have_url("/en/cards/spades-queen/")


@pytest.mark.slow
def test_the_api_page_tries_a_lookup_and_asks_no_other_host(site, phone):
    page = phone(site.url, viewport={"width": 1100, "height": 800})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/api/v1/docs/")
    page.get_by_text("A card's question", exact=True).click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Matterhorn")
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
