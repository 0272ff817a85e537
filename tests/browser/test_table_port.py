"""The browser draws the board as the rules page does, and tells a game as the API does."""

import random
from xml.etree import ElementTree

from game import engine, serialization
from game.board import Arrow, draw
from game.colours import SEAT_COLOURS
from quiz.templatetags.players import whole_measures
from tests.engine.random_positions import positions
from tests.game.tables import Game, over_http

from .stored_copy import fix_the_deck

DRAW = """async (boards) => {
    const { draw } = await import("/static/game/board/drawing.js");
    return boards.map((board) => draw(...board).outerHTML);
}"""
TELL = """async ({ players, events }) => {
    const { eventSentence, namesOf } = await import("/static/game/table/telling.js");
    return events.map((event) => eventSentence(event, namesOf(players)));
}"""
MEASURES = """async (texts) => {
    const { wholeMeasures } = await import("/static/game/table/measures.js");
    return texts.map(wholeMeasures);
}"""
WAY = """async (move) => {
    const { wayOf } = await import("/static/game/table/pawn-motion.js");
    return wayOf({ track: 64, lap: 63, straight: 7 }, move);
}"""


def test_both_draw_the_same_board(site, phone):
    drawn, asked = [], []
    for rules, state in positions(60, seed=1):
        moves = engine.considered(rules, state)[:5]
        arrows = [Arrow.of(move, state.actor, str(number)) for number, move in enumerate(moves)]
        drawn.append(draw(rules, state.pawns, arrows=arrows, crop=True).svg)
        pawns = serialization.of_state(state)["pawns"]
        asked.append(
            [serialization.of_rules(rules), pawns, list(SEAT_COLOURS), [vars(each) for each in arrows]]
        )
    scripted = phone(f"{site.url}/en/referee/").evaluate(DRAW, asked)
    for ours, theirs in zip(scripted, drawn, strict=True):
        assert ElementTree.canonicalize(ours) == ElementTree.canonicalize(theirs)


def test_both_tell_the_same_game(site, phone):
    game = Game(over_http(site), deck="dealt", rules={"track": 16, "straight": 2})
    fix_the_deck(site, game.token, "fixed")
    luck, told = random.Random(1), set()
    page = phone(f"{site.url}/fr/referee/")
    while game.state["phase"] != "over" and game.table["version"] < 150:
        if game.table["options"]:
            option = luck.choice(game.table["options"])
            game.act(option["type"], **{end: option[end] for end in ("from", "to") if end in option})
        elif game.table["question"]:
            game.act("answer", letter=luck.choice("ABC"))
        else:
            game.act("draw", auto=True)
        if game.table["version"] == 5:
            game.act("undo")
        if game.table["version"] % 10 == 0:
            table = game.read("lang=fr")
            assert page.evaluate(TELL, table) == [event["text"] for event in table["events"]]
            told |= {event["type"] for event in table["events"]}
    assert told >= {"started", "drew", "moved", "undone"}


def test_both_keep_the_same_measures_whole(site, phone, lettered):
    texts = ["Bei 5 °C für CHF 20 oder Fr. 5", "Rund 1 241 285 km², 3 mètres, 1848 l’État", "4478 m"]
    for pack in lettered.values():
        for question in pack.entries.values():
            for wording in question.translations.values():
                texts += [wording.question, wording.explanation]
    assert phone(f"{site.url}/en/about/").evaluate(MEASURES, texts) == [*map(whole_measures, texts)]


def test_a_pawn_passes_each_square_of_its_way(site, phone):
    page = phone(f"{site.url}/en/referee/")
    for kind, value, way in [
        ("enter", 0, ["home", 0]),
        ("forward", 3, [62, 63, 64, 65]),
        ("forward", 2, [69, 70, "goal"]),
        ("bounce", 4, [69, 70, "goal", 70, 69]),
        ("skip", 3, [62, -1, 0, 1]),
        ("shortcut", -3, [1, 0, -1, 62]),
        ("back", -3, [65, 64, 63, 62]),
    ]:
        assert page.evaluate(WAY, {"from": way[0], "to": way[-1], "kind": kind, "value": value}) == way
