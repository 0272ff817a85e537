import pytest
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT, Game, over_http

from .accessibility import assert_accessible
from .links import follow, hold_back
from .rounds import answer, go_on, start_round
from .table_page import TablePage
from .voices import finish_one, give_voices, is_silent, to_be_said, voice

# By name, as Chrome lists them on a Mac, which is set to German here.
ON_A_MAC = {
    "Albert": "en-US",
    "Alice": "it-IT",
    "Amélie": "fr-CA",
    "Anna": "de-DE",
    "Daniel (Englisch (Vereinigtes Königreich))": "en-GB",
    "Eddy (Französisch (Frankreich))": "fr-FR",
    "Glocken": "en-US",
    "Karen": "en-AU",
    "Samantha": "en-US",
    "Thomas": "fr-FR",
}
CHOSEN_VOICES = """async (wishes) => {
    Object.defineProperty(navigator, "languages", { value: wishes, configurable: true });
    const { voiceFor } = await import("/static/quiz/voices.js");
    return ["de", "fr", "it", "en"].map((language) => voiceFor(language).name.split(" ")[0]);
}"""


@pytest.fixture
def with_voices(site, phone):
    def open_page(path, *voices):
        page = phone(f"{site.url}/en/about/")
        give_voices(page, *voices)
        page.goto(path)
        return page

    return open_page


def test_one_tap_reads_the_question_the_answers_and_the_verdict(with_voices, lettered, screenshot):
    wording = lettered["classic"].entries["hearts-8"].translations["de"]
    page = with_voices("/de/cards/hearts-8/", voice("de-DE"), voice("fr-CH"), voice("de_CH"))
    page.locator("#second-language").select_option("fr")
    expect(page.locator("h1 .second")).to_be_visible()
    page.get_by_role("button", name="Vorlesen").tap()
    texts = [wording.question, "A: 4158 m", "B: 4478 m", "C: 4634 m"]
    assert to_be_said(page) == [("de_CH", text) for text in texts]
    for letter in "AB":
        finish_one(page)
        expect(page.locator(".being-read b")).to_have_text(letter)
    screenshot(page, "being-read")

    page.locator("[data-letter=A] summary").tap()
    expect(page.locator(".being-read")).to_have_count(0)
    texts = ["Falsch.", "Richtig ist:", "B: 4478 m", wording.explanation, "Die Figur geht zurück ins Haus."]
    assert to_be_said(page) == [("de_CH", text) for text in texts]

    follow(page, "Nächste Karte")
    assert page.evaluate("sessionStorage.cancelled") == str(len(texts))


@pytest.mark.slow
def test_a_second_tap_stops_it_and_the_verdict_stays_silent(with_voices):
    page = with_voices("/en/cards/hearts-8/", voice("en-GB"))
    button = page.get_by_role("button", name="Read aloud")
    button.tap()
    finish_one(page)
    expect(button).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    button.tap()
    expect(button).to_have_attribute("aria-pressed", "false")
    page.locator("[data-letter=B] summary").tap()
    expect(page.locator(".verdict.right")).to_be_focused()
    assert is_silent(page)
    button.tap()
    assert to_be_said(page)[0] == ("en-GB", "Right!")


def test_it_is_offered_only_with_a_voice_on_the_phone_itself(with_voices):
    page = with_voices("/it/cards/hearts-8/", voice("it-IT", is_local=False), voice("en-GB"))
    expect(page.locator(".read-aloud")).to_be_hidden()
    page.evaluate("(late) => speechSynthesis.voices.push(late)", voice("it-SM"))
    page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    page.locator(".read-aloud").tap()
    assert {tag for tag, _text in to_be_said(page)} == {"it-SM"}


def test_an_ordinary_voice_of_a_neighbour_or_of_the_phones_own_region_reads(with_voices):
    page = with_voices("/en/about/", *(voice(tag, name=name) for name, tag in ON_A_MAC.items()))
    assert page.evaluate(CHOSEN_VOICES, ["de-CH", "de"]) == ["Anna", "Thomas", "Alice", "Daniel"]
    assert page.evaluate(CHOSEN_VOICES, ["fr-CA", "en-US"]) == ["Anna", "Amélie", "Alice", "Samantha"]


@pytest.mark.slow
def test_in_a_round_it_goes_on_reading_to_the_player_who_asked(with_voices):
    page = with_voices("/en/round/", voice("en-GB"))
    start_round(page, ("Mia", "Family"), ("Reto", "Expert"))
    page.get_by_role("button", name="Read aloud").tap()
    answer(page, right=True)
    expect(page.locator(".verdict.right")).to_be_focused()
    assert to_be_said(page)[0] == ("en-GB", "Right!")
    go_on(page)
    assert is_silent(page)
    answer(page, right=True)
    go_on(page)
    assert to_be_said(page)[0] == ("en-GB", " ".join(page.locator("h1").inner_text().split()))


@pytest.mark.slow
def test_a_duel_at_a_table_is_read_on_while_its_other_languages_arrive(site, with_voices):
    game = Game(over_http(site))
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    game.act("draw", card="8", auto=True)
    page = with_voices("/en/about/", voice("en-GB"))
    page.add_init_script(hold_back("cards.json"))
    page.goto(game.page)
    TablePage(page).draw("hearts-8")
    page.locator("#second-language").select_option("fr")
    page.get_by_role("button", name="Read aloud").tap()
    page.evaluate("letThrough()")
    expect(page.locator(".question .second")).to_be_visible()
    assert to_be_said(page)[2] == ("en-GB", "B: 4478 m")
    TablePage(page).answer("B")
    expect(page.locator(".verdict")).to_be_visible()
    assert to_be_said(page)[0] == ("en-GB", "Right!")
