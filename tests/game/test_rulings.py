import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.engine import Rule
from game.models import DefaultRules

pytestmark = pytest.mark.django_db
CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
HOME = ["home"] * 3
DONE = ["goal"] * 3


def position(first, second=HOME, **more):
    return {"pawns": [first, None, second, None], "turn": 0, **more}


def draw(card):
    return {"type": "draw", "card": card}


def move(origin, target):
    return {"type": "move", "from": origin, "to": target}


START = position(["home", "home", 30], ["home", "home", 6])
DUEL = [draw("8"), move(30, 38)]
WON = [*DUEL, draw("clubs-5"), {"type": "answer", "correct": True}]


@pytest.fixture
def rule(client):
    def post(state=START, actions=(), rules=None, lang="en"):
        body = {"rules": rules or {}, "state": state, "actions": actions}
        return client.post(f"/api/v1/rulings?lang={lang}", body, "application/json")

    return post


def as_set(options):
    return sorted(str([each["type"], each.get("from"), each.get("to")]) for each in options)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_case(rule, case):
    reply = rule(case["state"], case["actions"], case["rules"])
    body = reply.json()
    if case.get("refused"):
        assert (reply.status_code, body["code"]) == (422, "illegal_action")
        assert body["index"] == len(case["actions"]) - 1
        return
    assert reply.status_code == 200
    assert body["state"] | case.get("expect", {}) == body["state"]
    if "options" in case:
        assert as_set(body["options"]) == as_set(case["options"])
    for option in body["options"]:
        assert rule(body["state"], [option], body["rules"]).status_code == 200


def test_everything_is_worded_in_each_language(rule):
    for case in CASES:
        texts = set()
        for lang in ("de", "fr", "it", "en"):
            body = rule(case["state"], case["actions"], case["rules"], lang).json()
            texts.add(body.get("detail") or tuple(each["text"] for each in body["events"] + body["options"]))
        assert len(texts) == 4, case["name"]


def test_an_option_says_what_it_will_do(rule):
    (option,) = rule(position(["home", "home", 70], ["home", "home", 30]), [draw("10")]).json()["options"]
    assert (option["kind"], option["bounce"], option["hits"], option["duel"]) == ("bounce", 9, 2, True)
    assert (
        option["text"] == "Red moves the pawn by 10 and bounces back 9 from the goal. It lands on Blue: duel."
    )


REFUSALS = {
    Rule.GAME_OVER: (position(DONE, phase="over"), [draw("8")]),
    Rule.ORDER_OF_PLAY: (START, [move(30, 38)]),
    Rule.MUST_MOVE: (START, [draw("8"), {"type": "pass"}]),
    Rule.NO_PAWN: (START, [draw("8"), move(6, 14)]),
    Rule.GOAL_IS_FINAL: (position(["home", 5, "goal"]), [draw("king"), move("goal", 70)]),
    Rule.CARD_VALUE: (START, [draw("8"), move(30, 39)]),
    Rule.ENTERING_CARD: (START, [draw("8"), move("home", 0)]),
    Rule.ENTER_ON_START: (START, [draw("ace"), move("home", 1)]),
    Rule.START_TAKEN: (position(["home", 0, 9]), [draw("ace"), move("home", 0)]),
    Rule.MAKE_ROOM: (position(["home", 0, 9]), [draw("ace"), move(9, 10)]),
    Rule.STRAIGHT_BLOCKED: (position(["home", 65, 68]), [draw("3"), move(65, 68)]),
    Rule.SKIP_ONLY_TO_HIT: (position(["home", "home", 61]), [draw("5"), move(61, 2)]),
    Rule.REWARD_PAWN: (START, [*WON, move("home", 0)]),
    Rule.REWARD_IS_COMPULSORY: (START, [*WON, {"type": "pass"}]),
    Rule.CLEAR_THE_SQUARE: (
        position([31, "goal", "goal"], ["home", "home", 63], phase="reward", card="joker")
        | {"duel": {"attacker": 0, "defender": 2, "square": 31}},
        [move(63, 63)],
    ),
}


@pytest.mark.parametrize("name", Rule)
def test_a_refusal_names_its_rule(rule, name):
    reply = rule(*REFUSALS[name], rules={"straight": 5})
    assert (reply.status_code, reply.json()["rule"]) == (422, name)


@pytest.mark.parametrize(
    ("request_parts", "code", "field"),
    [
        ({"rules": {"track": 66}}, "invalid_rules", "rules.track"),
        ({"rules": {"track": 164}}, "invalid_rules", "rules.track"),
        ({"rules": {"lap": 47}}, "invalid_rules", "rules.lap"),
        ({"rules": {"straight": 0}}, "invalid_rules", "rules.straight"),
        ({"rules": {"values": {"jack": [0]}}}, "invalid_rules", "rules.values.jack"),
        ({"rules": {"values": {"jack": [2, 2]}}}, "invalid_rules", "rules.values.jack"),
        ({"rules": {"values": {"jack": []}}}, "invalid_rules", "rules.values.jack"),
        ({"rules": {"values": {"knight": [2]}}}, "invalid_rules", "rules.values.knight"),
        ({"rules": {"values": {r: [2] for r in ("ace", "queen", *"3579")}}}, "invalid_rules", "rules.values"),
        ({"rules": {"trak": 40}}, "invalid_request", "rules.trak"),
        ({"rules": {"track": "64"}}, "invalid_request", "rules.track"),
        ({"rules": {"straight": True}}, "invalid_request", "rules.straight"),
        ({"rules": {"quiz": "yes"}}, "invalid_request", "rules.quiz"),
        ({"state": position(HOME, None)}, "invalid_state", "state.pawns"),
        ({"state": position(["home"])}, "invalid_state", "state.pawns"),
        ({"state": position([1, 2, 71])}, "invalid_state", "state.pawns.0"),
        ({"state": position([-64, 1, 2])}, "invalid_state", "state.pawns.0"),
        ({"state": position([-1, 2, 63])}, "invalid_state", "state.pawns"),
        ({"state": position([2, 66, 66])}, "invalid_state", "state.pawns"),
        ({"state": position([1, 2, 32], ["home", "home", 0])}, "invalid_state", "state.pawns"),
        ({"state": position([1, 2, True])}, "invalid_request", "state.pawns.0.2"),
        ({"state": position(HOME, turn=1)}, "invalid_state", "state.turn"),
        ({"state": position(HOME, ranking=[2])}, "invalid_state", "state.ranking"),
        ({"state": position(HOME, phase="over")}, "invalid_state", "state.ranking"),
        ({"state": position(HOME, card="8")}, "invalid_state", "state.card"),
        ({"state": position(HOME, phase="move")}, "invalid_state", "state.card"),
        ({"state": position(HOME, phase="duel-draw")}, "invalid_state", "state.duel"),
        ({"actions": [draw("8"), {"type": "jump"}]}, "invalid_request", "actions.1"),
        ({"actions": [draw(8)]}, "invalid_request", "actions.0.card"),
        ({"actions": [draw("Herz 8")]}, "invalid_request", "actions.0.card"),
        ({"actions": [move(30.0, 38)]}, "invalid_request", "actions.0.from"),
        ({"actions": [{"type": "answer", "correct": 1}]}, "invalid_request", "actions.0.correct"),
        ({"actions": [{"type": "pass"}] * 5001}, "invalid_request", "actions"),
    ],
)
def test_a_malformed_request_names_the_field(rule, request_parts, code, field):
    reply = rule(**request_parts)
    assert (reply.status_code, reply.json()["code"], reply.json()["field"]) == (400, code, field)


@pytest.mark.parametrize(
    ("body", "content_type", "status"),
    [
        ("{", "application/json", 400),
        ("[]", "application/json", 400),
        ("[" * 100_000, "application/json", 400),
        ('{"state": {"phase": "\\ud800"}}', "application/json", 400),
        ("", "application/json", 400),
        (" " * 3_000_000, "application/json", 413),
        ("state=1", "application/x-www-form-urlencoded", 415),
    ],
    ids=range(7),
)
def test_a_body_that_is_no_json_object(client, body, content_type, status):
    reply = client.post("/api/v1/rulings/", body, content_type)
    assert (reply.status_code, set(reply.json()) >= {"code", "detail"}) == (status, True)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["home", "goal", "8", "", "x"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["type", "x"]), inner),
    max_leaves=4,
)


@settings(max_examples=300, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
@pytest.mark.slow
def test_any_part_of_a_request_can_be_anything(rule, data):
    duel = rule(actions=WON).json()
    body = deepcopy({"rules": duel["rules"], "state": duel["state"], "actions": [move(6, 11), draw("8")]})
    holders = list(slots(body))
    holder, key = holders[data.draw(st.integers(0, len(holders) - 1))]
    holder[key] = data.draw(JSON)
    assert rule(**body).status_code in {200, 400, 422}


def test_settings_left_out_are_the_sites(rule):
    DefaultRules.objects.create(settings={"track": 40, "lap": 38, "values": {"jack": [11]}})
    rules = rule(rules={"values": {"king": [-2]}}).json()["rules"]
    assert (rules["track"], rules["lap"], rules["values"]["jack"], rules["values"]["king"]) == (
        40,
        38,
        [11],
        [-2],
    )
    assert rule(rules={"track": 80}).json()["rules"]["lap"] == 79
