import json
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from game import engine, serialization
from game.engine import RANKS, SEATS
from tests.engine.random_positions import positions
from tests.game.tables import HOME, Game, over_http

from .accessibility import assert_accessible
from .boards import answer, choose_colour, drawn_places, tap_square
from .layout import assert_fits_a_phone
from .links import follow

SETTLE = "/en/referee/settle/"
THERE_AND_BACK = """async (tables) => {
    const { readLink, settleLink } = await import("/static/game/settle/link.js");
    const nothing = { counts: [], switches: {}, values: {} };
    return JSON.parse(tables).map((table) => {
        const query = new URL(settleLink(table), location).searchParams;
        return { ...readLink(query, nothing), values: query.get("card_values") };
    });
}"""


def ruling_on(page, **link):
    page.goto(f"{SETTLE}?{urlencode(link)}")
    return page.locator("#ruling")


def pick(page, card):
    page.get_by_role("button", name=card, exact=True).tap()


def test_a_duels_reward_is_settled_with_no_request(site, phone, screenshot):
    page = phone(site.url + SETTLE)
    screenshot(page, "settle-empty")
    page.context.set_offline(True)
    ruling = page.locator("#ruling")
    choose_colour(page, 1)
    tap_square(page, 20)
    pick(page, "8")
    expect(ruling).to_contain_text("Yellow moves the pawn 8 forward.")

    page.get_by_label("A duel’s reward").check()
    expect(page.locator("#problems")).to_contain_text("put the attacker’s pawn on the same square")
    choose_colour(page, 0)
    tap_square(page, 20)
    expect(page.get_by_role("group", name="Who attacked").get_by_label("Red")).to_be_checked()
    expect(ruling).to_contain_text("Yellow answers correctly.")
    expect(ruling).to_contain_text("Yellow moves the pawn 8 forward.")
    pick(page, "3")
    expect(ruling).to_contain_text("Red moves the pawn 3 forward.")
    assert_fits_a_phone(page)
    screenshot(page, "settle-duel", full_page=True)


@pytest.mark.slow
def test_a_turn_that_was_chosen_stays(site, phone):
    page = phone(site.url + SETTLE)
    page.get_by_role("group", name="Whose card is it?").get_by_label("Red").tap()
    choose_colour(page, 1)
    tap_square(page, 0)
    answer(page, "No, it has a whole lap to go")
    pick(page, "Ace")
    expect(page.locator("#ruling")).to_contain_text(
        "Red puts a pawn from home on the start square. It lands on"
    )


def test_a_released_link_opens_with_its_ruling_on_screen(site, phone, screenshot):
    link = "?p0a=12&p1a=4&turn=0&card=&card=8&side=16&branch=1&straight=7"
    page = phone(site.url + SETTLE + link)
    expect(page.get_by_text("It lands on Yellow: duel.")).to_be_in_viewport()
    expect(page.get_by_role("heading", name="1 move is allowed")).to_be_in_viewport()
    screenshot(page, "settle-link")


@pytest.mark.slow
@pytest.mark.parametrize(
    "part", ["p0b=<b>", "turn=4", "card=1", "quiz=no", "card_values=[]", "seat_colours=red"]
)
def test_a_broken_link_is_not_ruled_on_until_somebody_has_looked(site, phone, part):
    page = phone(f"{site.url}{SETTLE}?p0a=12&card=8&{part}")
    expect(page.get_by_text(f"cannot be read: {part.partition('=')[0]}.")).to_be_in_viewport()
    expect(page.locator("#ruling")).to_contain_text("Correct the board first")
    pick(page, "5")
    expect(page.locator("#ruling")).to_contain_text("Red moves the pawn 5 forward.")


@pytest.mark.slow
def test_settle_from_here_brings_the_tables_board_colours_and_house_rules(site, phone, screenshot):
    players = [{"seat": 0, "colour": "white"}, {"seat": 2, "colour": "purple"}]
    rules = {"track": 40, "quiz": False, "backward_shortcut": True, "values": {"king": [-2, 5]}}
    game = Game(over_http(site), players, rules=rules)
    game.act("set_board", pawns=[["home", "home", 1], None, [*HOME[:2], -14], None], turn=0)
    game.act("draw", card="king")
    page = phone(site.url + game.page)
    screenshot(page, "table", full_page=True)
    follow(page, "Settle from here")
    ruling = page.locator("#ruling")
    expect(ruling).to_contain_text("White moves the pawn 2 back. Behind the start, the lap counts as done.")
    expect(ruling).to_contain_text("5 forward. It lands on Purple, whose pawn goes home.")
    assert drawn_places(page, 2) == ["home", "home", "-14"]

    page.locator("[name=quiz][type=checkbox]").check()
    page.reload()
    expect(ruling).to_contain_text("5 forward. It lands on Purple: duel.")
    assert_accessible(page)


@pytest.mark.slow
def test_the_phone_remembers_only_counts_that_describe_a_board(site, phone):
    page = phone(site.url + SETTLE)
    for typed in ("10", "45"):
        page.get_by_text("My board is different").tap()
        page.get_by_label("Steps from one start square").fill("")
        page.get_by_label("Steps from one start square").press_sequentially(typed)
        page.goto(SETTLE)
        expect(page.locator("#position [data-square]")).to_have_count(40)


@pytest.mark.slow
def test_the_phones_house_rules_hold_unless_a_link_names_its_board(site, phone):
    page = phone(site.url + SETTLE)
    page.get_by_text("House rules").tap()
    page.get_by_label("You may move any pawn.").check()
    page.goto(f"{SETTLE}?p0a=0&p0b=20&card=ace")
    expect(page.locator("#ruling")).to_contain_text("4 moves are allowed")
    expect(page.get_by_label("You may move any pawn.")).to_be_visible()
    page.goto(f"{SETTLE}?p0a=0&p0b=20&card=ace&side=16&branch=1&straight=7")
    expect(page.locator("#ruling")).to_contain_text("2 moves are allowed")


def test_a_links_turn_holds_with_or_without_a_card(site, phone):
    page = phone(f"{site.url}{SETTLE}?duel=on&p0a=20&p1a=4&turn=1")
    expect(page.get_by_role("group", name="Who attacked").get_by_label("Yellow")).to_be_checked()
    pick(page, "8")
    expect(page.locator("#ruling")).to_contain_text("Red moves the pawn 8 forward.")

    ruling = ruling_on(page, p0a=20, turn=2)  # whose pawns are all at home
    choose_colour(page, 1)
    tap_square(page, 30)
    pick(page, "8")
    expect(ruling).to_contain_text("Blue passes")
    expect(ruling).to_contain_text("Only an ace, a queen or a joker")


def test_legal_and_forbidden_moves_come_with_reasons_and_arrows(site, phone):
    page = phone(site.url + SETTLE)
    ruling = ruling_on(page, p0a=0, p0b=20, p1a=-5, card="ace")
    expect(ruling).to_contain_text("2 moves are allowed")
    allowed, _, forbidden = ruling.text_content().partition("Not allowed")
    assert "Red moves the rear pawn 11 forward. It lands on Yellow: duel." in allowed
    expect(ruling.locator(".arrow:not(.forbidden)")).to_have_count(2)
    assert "A pawn of the same colour is on the start square." in forbidden
    assert forbidden.count("Make room first") == 1
    expect(ruling.locator(".objection:has-text('Make room first') + ol li")).to_have_count(2)

    ruling = ruling_on(page, p0a=5, p0b=20, p0c=40, card="joker")  # drawn pawn by pawn
    expect(ruling.locator("svg")).to_have_count(3)
    expect(ruling.locator("li")).to_have_count(45)


@pytest.mark.slow
def test_the_worked_rulings(site, phone):
    blocked = {"p0a": 0, "p0b": 20, "p1a": 15, "card": "ace"}
    page = phone(site.url + SETTLE)
    for link, sentence in [
        ({"side": 4, "branch": 0, "straight": 2, "p0a": 16, "card": 3}, "into the goal"),
        ({"p0a": 62, "p0b": 66, "p1a": 46, "duel": "on", "turn": 1, "card": 4}, "and steps 1 back"),
        (blocked, "Make room first"),
        (blocked | {"make_room": "off"}, "11 forward. It lands on Yellow: duel."),
        (blocked | {"make_room": "off", "quiz": "off"}, "It lands on Yellow, whose pawn goes home."),
        (blocked | {"card_values": '{"ace": [-2]}', "backward_shortcut": "on"}, "the lap counts as done"),
        (blocked | {"seat_colours": "black white blue green"}, "Black moves the rear pawn 1 forward."),
    ]:
        expect(ruling_on(page, **link)).to_contain_text(sentence)


@pytest.mark.slow
def test_an_impossible_position_is_explained_and_not_ruled_on(site, phone):
    page = phone(site.url + SETTLE)
    for link, message in [
        ({"p0a": 16, "p1a": 0}, "Yellow, on its start square. A pawn of Red is on the same square."),
        ({"p0a": 65, "p0b": 65}, "Red, square 2 of the straight. A pawn of Red"),
        ({"p0a": 40, "side": 5}, "This pawn does not fit on the board."),
        ({"p0a": "goal", "p0b": "goal", "p0c": "goal"}, "a player who is still in the game"),
        ({"side": 0}, "from 4 to 40"),
        ({"p0a": 5, "duel": "on"}, "put the attacker’s pawn on the same square"),
        ({"p0a": 16, "p1a": 0, "duel": "on", "turn": 2}, "one of the two on the shared square"),
        ({"p0a": 16, "p1a": 0, "p2a": 48, "duel": "on"}, "Blue, 48 after its start. A pawn of Red"),
        ({"card_values": "[" * 500}, "cannot be read: card_values"),
        ({"card_values": '{"ace": [true]}'}, "cannot be read: card_values"),
        ({"card_values": '{"ace": [16]}'}, "cannot be read: card_values"),
    ]:
        expect(ruling_on(page, card=8, **link)).to_contain_text("Correct the board first")
        expect(page.locator(".problem", has_text=message)).to_be_visible()


@pytest.mark.slow
def test_every_link_to_the_rules_finds_its_section(site, phone):
    page = phone(site.url + SETTLE)
    sections = set()
    for link, ranks in [
        ({"p0a": 0, "p0b": 63, "p1a": 50}, RANKS),
        ({"p0a": 63, "p0b": 65, "p0c": 1}, ["joker"]),
    ]:
        links = ruling_on(page, **link).locator("a")
        for rank in ranks:
            page.locator(f'.ranks [value="{rank}"]').tap()
            sections.update(links.evaluate_all("(links) => links.map((link) => link.hash)"))
    assert len(sections) == 9
    page.goto("/en/rules/")
    for section in sections:
        expect(page.locator(section)).to_have_count(1)


def test_the_link_from_a_table_holds_its_position_and_every_setting(site, phone):
    some = list(positions(60, seed=1, seats=SEATS))
    some.append((engine.Rules(), engine.new_game(SEATS, 2)))
    tables = [
        {"rules": serialization.of_rules(rules), "state": serialization.of_state(state), "players": []}
        for rules, state in some
    ]
    found = phone(site.url + SETTLE).evaluate(THERE_AND_BACK, json.dumps(tables))
    for (rules, state), table, read in zip(some, tables, found, strict=True):
        link = read["link"]
        side, branch, straight = map(int, link["counts"])
        sizes = {"track": side * 4, "lap": side * 4 - branch, "straight": straight}
        assert (read["unreadable"], link["pawns"]) == ([], table["state"]["pawns"])
        assert engine.Rules(**sizes, **link["switches"], values=link["values"]) == rules
        assert link["turn"] == (state.duel.attacker if state.duel else state.turn)
        assert (link["duel"], link["card"]) == (bool(state.duel), state.rank if state.card else "")
    assert any(state.duel for _rules, state in some)
    assert found[-1]["values"] == "{}"  # the scripts know the engine's usual values


@pytest.mark.slow
def test_another_language_keeps_the_entries_even_of_a_pawn_that_does_not_fit(site, phone):
    page = phone(f"{site.url}{SETTLE}?p0a=42&p0b=66")
    tap_square(page, 7)
    page.get_by_text("My board is different").tap()
    page.locator("[name=side]").fill("10")
    page.locator(".languages [lang=fr]").tap()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    expect(page.locator("#problems .problem")).to_contain_text("42")
    page.locator(".counts summary").tap()
    page.locator("[name=side]").fill("16")
    assert drawn_places(page, 0) == ["7", "42", "66"]
