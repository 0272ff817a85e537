"""The browser's copy of the choice of moves, of the drawing and of the wording is equal to Python's."""

import gzip
import json
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest

import game
from game import engine, serialization
from game.colours import COLOURS
from game.engine import SEATS, Kind, Pass, Rule, Rules
from game.forms.settle_link import settle_query
from tests.engine.random_positions import positions

CASES = json.loads((Path(__file__).parent.parent / "game" / "cases.json").read_text())
PORT = Path(game.__file__).parent / "static" / "game" / "engine"
REASONS = {
    Rule.ENTERING_CARD,
    Rule.START_TAKEN,
    Rule.MAKE_ROOM,
    Rule.STRAIGHT_BLOCKED,
    Rule.SKIP_ONLY_TO_HIT,
    Rule.CLEAR_THE_SQUARE,
}

MOVES_IN_THE_BROWSER = """async (positions) => {
    const { considered, options } = await import("/static/game/engine/moves.js");
    const both = ([rules, state]) => [considered(rules, state), options(rules, state)];
    return JSON.stringify(JSON.parse(positions).map(both));
}"""
# Each part of the page as a list of its elements and words: first as served, then as the scripts make it.
PAGES_IN_THE_BROWSER = r"""async (queries) => {
    const { readAddress } = await import("/static/game/settle/address.js");
    const { redraw } = await import("/static/game/position/form.js");
    const plainNumbers = (text) => text.replace(/-?\d+(\.\d+)?/g, (number) => Number(number) + 0);
    const outline = (node) => {
        if (node.nodeType === Node.TEXT_NODE) return node.data.split(/[ \n]+/).filter(Boolean);
        const attributes = [...node.attributes].map(({ name, value }) => `${name}=${plainNumbers(value)}`);
        return [`<${node.localName} ${attributes.sort().join(" ")}>`, ...inside(node), "</>"];
    };
    const inside = (element) => [...element.childNodes].flatMap(outline);
    const parts = (page) => ["#position", "#problems", "#whose-turn", "#ruling", "#board-size"]
        .flatMap((selector) => inside(page.querySelector(selector)))
        .concat([...page.querySelectorAll("#p1a option")].map((option) => option.value + option.text));
    const pairs = [];
    for (const query of queries) {
        const served = await (await fetch(`?${query}`)).text();
        history.replaceState(null, "", `?${query}`);
        document.querySelector("form.setup").reset();
        readAddress();
        redraw();
        pairs.push([parts(new DOMParser().parseFromString(served, "text/html")), parts(document)]);
    }
    return JSON.stringify(pairs);
}"""


def moves_in_python(rules, state):
    considered = [move._asdict() for move in engine.considered(rules, state)]
    options = ["pass" if each == Pass() else each._asdict() for each in engine.options(rules, state)]
    return [considered, options]


def assert_same_moves(page, some_positions):
    """Returns all the moves that were compared."""
    sent = [[serialization.of_rules(rules), serialization.of_state(state)] for rules, state in some_positions]
    in_the_browser = json.loads(page.evaluate(MOVES_IN_THE_BROWSER, json.dumps(sent)))
    compared = []
    for position, found in zip(some_positions, in_the_browser, strict=True):
        assert found == moves_in_python(*position), position
        compared += found[0]
    return compared


def states_of(case):
    rules = Rules().changed(**case["rules"])
    start = {"phase": "draw", "card": None, "duel": None, "ranking": []}
    state = serialization.to_state(start | case["state"])
    yield rules, state
    with suppress(engine.IllegalAction):  # some cases end in a refusal
        for action in case["actions"]:
            state = engine.apply(rules, state, serialization.to_action(action)).state
            yield rules, state


@pytest.fixture
def page(site, phone):
    return phone(f"{site.url}/en/referee/settle/")


@pytest.mark.parametrize("count", [1500, pytest.param(50_000, marks=pytest.mark.slow)])
def test_the_port_gives_the_engines_moves_and_reasons(page, count):
    worked = [position for case in CASES for position in states_of(case)]
    assert len(assert_same_moves(page, worked)) > len(CASES)

    kinds, reasons = set(), set()
    random_ones = positions(count, seed=count)
    while batch := list(islice(random_ones, 2000)):
        for move in assert_same_moves(page, batch):
            kinds.add(move["kind"])
            reasons.add(move["forbidden_by"])
    assert kinds == set(Kind)
    assert reasons == {None, *REASONS}


@pytest.mark.parametrize(
    ("language", "count"),
    [
        ("fr", 6),
        *(pytest.param(language, 90, marks=pytest.mark.slow) for language in ("de", "fr", "it", "en")),
    ],
)
def test_the_scripts_draw_and_word_a_ruling_as_the_server_does(site, phone, language, count):
    queries = []
    for number, (rules, state) in enumerate(positions(count, seed=f"{language}{count}", seats=SEATS)):
        colours = (list(COLOURS) * 2)[number % len(COLOURS) :][: len(SEATS)]
        queries.append(settle_query(rules, state, colours))
    board = "side=16&branch=1&straight=7&card=8&card_values={}&seat_colours=red+yellow+blue+green"
    for mistake in [
        "p0a=16&p1a=0",
        "p0a=65&p0b=65",
        "p0a=80",
        "p0a=66&p1a=62&shown_lap=63&side=15",
        "p0a=goal&p0b=goal&p0c=goal",
        "p0a=5&duel=on",
        "p0a=16&p1a=0&duel=on&turn=2",
    ]:
        queries.append(f"{board}&{mistake}")
    page = phone(f"{site.url}/{language}/referee/settle/?card=8")
    pairs = json.loads(page.evaluate(PAGES_IN_THE_BROWSER, queries))
    for query, (served, scripted) in zip(queries, pairs, strict=True):
        assert scripted == served, query
    rulings = [served for served, _scripted in pairs if "<div class=drawn-moves>" in served]
    assert len(rulings) >= count * 0.9


def test_the_port_is_small():
    sizes = [len(gzip.compress(script.read_bytes())) for script in PORT.glob("*.js")]
    assert 0 < sum(sizes) < 15_000
