import pytest

from tests.game.tables import Game, over_http

pytestmark = pytest.mark.slow


def from_picker_to_verdict(phone, pack, card, language):
    question = pack.entries[card]
    phone.tap(f".cards [data-card={card}]")
    phone.sees(".question", question.translations[language].question)
    phone.tap(f"[data-letter={question.correct}] summary")
    phone.sees(".verdict.right", question.translations[language].explanation)
    phone.screenshot(f"verdict-{language}")
    phone.tap(".onward")
    phone.sees(f".cards .seen[data-card={card}]")


def test_a_card_online_and_then_with_no_network(small_site, phone, lettered):
    phone.open(f"{small_site.url}/de/")
    from_picker_to_verdict(phone, lettered["classic"], "clubs-3", "de")
    phone.sees("#offline-ready")
    small_site.kill()
    phone.open(f"{small_site.url}/fr/")
    from_picker_to_verdict(phone, lettered["classic"], "spades-2", "fr")
    phone.search("8H")
    phone.sees(".question", "Cervin")


def test_a_card_opens_again_after_going_back(small_site, phone):
    """The picker is left with a shield against double taps over that card."""
    phone.open(f"{small_site.url}/de/")
    for _visit in range(3):
        phone.tap(".cards [data-card=clubs-3]")
        phone.sees(".question")
        phone.driver.back()
        phone.sees(".cards")


def test_a_round_of_ten_with_no_network(small_site, phone):
    phone.open(f"{small_site.url}/en/round/")
    phone.sees("#offline-ready")
    small_site.kill()
    phone.tap(".round-set-up .onward")
    for number in range(1, 11):
        phone.sees(".progress", f"Question {number} of 10")
        phone.tap(".is-wrong > summary" if number == 1 else ".is-right > summary")
        phone.sees(".verdict")
        phone.tap(".round-turn .onward")
    phone.sees("h1", "9 of 10 right")
    phone.screenshot("round")


def test_a_few_turns_at_a_table_then_a_correction_and_settle_with_no_network(small_site, phone):
    game = Game(over_http(small_site))
    phone.open(small_site.url + game.page)
    for version, rank in enumerate(["ace", "5", "8"], game.table["version"] + 1):
        phone.tap(f"#ranks [value='{rank}']")
        phone.sees(f"#table[data-version='{version}']")
    phone.screenshot("table")
    game.table = game.read()
    assert game.state["pawns"][0] == ["home", "home", 8]

    game.up_to_a_question()  # on another phone
    phone.sees(".question", "Matterhorn")
    phone.tap(".answers [value=B]")
    phone.sees(".verdict.right")

    phone.tap(".tools [href$='/fix/']")
    phone.tap("#position [data-square='33']")
    phone.sees("#placed", "North (Red): 33 after its start")
    phone.screenshot("fix")
    phone.tap(".finish .primary")
    phone.sees(".news", "at home → 33 after its start")
    assert game.read()["state"]["pawns"][0] == ["home", 33, 38]

    phone.tap("#settle-here")
    phone.sees("#position .board")
    small_site.kill()
    phone.tap("[name=turn][value='0']")
    phone.tap(".ranks [value='5']")
    phone.sees("#ruling", "Red moves the rear pawn 5 forward. It lands on a pawn of its own colour")
    phone.sees("#ruling .arrow")
    phone.screenshot("settle")
