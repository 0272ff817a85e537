"""The computer's choices. How often it wins is measured in benchmarks/computer."""

import json

import pytest

from game import engine, serialization
from game.engine import Phase, Rules, State
from tests.engine.random_positions import positions

CHOICES = """async ([level, positions]) => {
    const { choose } = await import("/static/game/computer/choose.js");
    const { asAction } = await import("/static/game/engine/turns.js");
    const choice = ([rules, state], index) => asAction(choose(rules, state, level, () => (index % 7) / 7));
    return JSON.stringify(JSON.parse(positions).map(choice));
}"""
RIGHT_OF_A_HUNDRED = """async (level) => {
    const { answersRightly } = await import("/static/game/computer/choose.js");
    return [...Array(100).keys()].filter((number) => answersRightly(level, () => number / 100)).length;
}"""


@pytest.fixture
def page(phone, site):
    return phone(f"{site.url}/en/")


def choices(page, level, cases):
    documents = [[serialization.of_rules(rules), serialization.of_state(state)] for rules, state in cases]
    return json.loads(page.evaluate(CHOICES, [level, json.dumps(documents)]))


@pytest.mark.slow
def test_it_chooses_a_legal_option_under_any_settings(page):
    cases = list(positions(200, seed=27))
    for level in ("easy", "strong"):
        for (rules, state), chosen in zip(cases, choices(page, level, cases), strict=True):
            assert chosen in [serialization.of_option(each) for each in engine.options(rules, state)]


def test_strong_takes_a_win_attacks_a_leader_and_spares_its_own_pawn(page):
    def holding(card, own, other):
        return Rules(), State(engine.as_pawns([own, None, other, None]), 0, Phase.MOVE, card)

    cases = [
        holding("joker", [66, "goal", "goal"], ["home", "home", 36]),
        holding("8", ["home", 18, 40], ["home", "home", 58]),
        holding("8", ["home", 32, 40], ["home", "home", "home"]),
    ]
    moves = [(each["from"], each["to"]) for each in choices(page, "strong", cases)]
    assert moves == [(66, "goal"), (18, 26), (40, 48)]


def test_it_answers_as_well_as_its_level_says(page):
    assert [page.evaluate(RIGHT_OF_A_HUNDRED, level) for level in ("easy", "strong")] == [50, 80]
