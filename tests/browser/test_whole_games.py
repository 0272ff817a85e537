"""Seeded whole games: a phone's log and the server's give the same tables, events and refusals."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

import game
from game.engine import CODES, RANKS, SEATS, Happening
from game.engine.deck import card_at
from game.engine.rules import SWITCHES
from tests.game.tables import Game, over_http

from .stored_copy import fix_the_deck

FEW_SEEDS = [0, 1, 4]  # short games, in which every kind of event happens
OTHER_SEEDS = [seed for seed in range(32) if seed not in FEW_SEEDS]
LONG_GAME = 200
MOST_ACTIONS = 600
SENTENCES = {"text", "consequence"}  # pages make their own

REPLAY = """async (sent) => {
    const { firstEntry, nextEntry, tableOf } = await import("/static/game/stores/log.js");
    const { fetchSeries } = await import("/static/game/stores/packs.js");
    const { game, requests } = JSON.parse(sent);
    const packs = (await Promise.all(game.players.map(({ pack }) => fetchSeries(pack)))).flat();
    const played = { game, packs, log: [{ ...firstEntry(game), cardsDealt: 0 }] };
    return JSON.stringify(requests.map(([action, auto]) => {
        try {
            played.log.push(nextEntry(played, action, auto));
        } catch (error) {
            if (!error.rule) throw error;
            return { refused: error.rule, field: error.field ?? null };
        }
        const table = tableOf(played);
        const events = table.events.filter(({ version }) => version === table.version);
        return { ...table, events, events_on_the_page: table.events.length };
    }));
}"""


def some_rules(random):
    track = 4 * random.choice([4, 4, 5, 6])
    rules = {
        "track": track,
        "lap": random.randint(track * 3 // 4, track),
        "straight": random.randint(1, 5),
        "values": {rank: random.sample([-4, -2, 1, 2, 5, 9], 2) for rank in random.sample(RANKS[3:], 2)},
    }
    return rules | {name: random.random() < 0.7 for name in SWITCHES}


def sensible_action(random, table):
    phase = table["state"]["phase"]
    if phase == "answer":
        return {"type": "answer", "letter": random.choice([*"ABCABC", None])}
    if table["options"]:
        eventful = [each for each in table["options"] if each.get("to") == "goal" or each.get("duel")]
        return random.choice(eventful or table["options"])
    if table["deck"] == "dealt":
        return {"type": "draw"}
    if phase == "duel-draw":  # few cards, so that their questions come again
        return {"type": "draw", "card": random.choice(["hearts-3", "clubs-3", "joker-1", "spades-king"])}
    return {"type": "draw", "card": random.choice([*CODES, *RANKS, *["ace", "queen"] * 8])}


def any_action(random, table):
    """Mostly one that is refused."""
    own = table["state"]["pawns"][table["actor"]]
    places = ["home", "goal", 0, *range(-3, table["rules"]["lap"] + 4)]
    move = {"type": "move", "from": random.choice([*own, *own, 5]), "to": random.choice(places)}
    entering = {"type": "move", "from": "home", "to": 0}
    draws = [{"type": "draw"}, {"type": "draw", "card": "8"}]
    others = [{"type": "pass"}, {"type": "answer", "letter": "A"}, {"type": "rematch"}]
    return random.choice([move, move, move, entering, *draws, *others])


def correction(random, table):
    if random.random() < 0.3:
        values = {random.choice(RANKS): random.choice([[1, -2], [7], [0]])}
        return {
            "type": "set_rules",
            "rules": {random.choice(SWITCHES): random.random() < 0.7, "values": values},
        }
    pawns = [places and list(places) for places in table["state"]["pawns"]]
    for seat in random.sample(SEATS, 2):
        if random.random() < 0.2:
            pawns[seat] = random.choice([None, None, ["goal"] * 3, ["home"] * 3])
        elif pawns[seat]:
            pawns[seat][random.randrange(3)] = random.choice(["home", "goal", random.randint(-18, 26)])
    action = {"type": "set_board", "pawns": pawns, "turn": random.choice([table["actor"], *SEATS])}
    if random.random() < 0.3:
        action["rules"] = random.choice(
            [{"track": random.choice([16, 18, 24])}, {"straight": 3}, {"lap": 15}]
        )
    if random.random() < 0.3:
        finished = [seat for seat in SEATS if pawns[seat] == ["goal"] * 3]
        action["ranking"] = finished[::-1] or [0]
    return action


def one_more_in_the_goal(table):
    """Under some settings, random players take thousands of turns."""
    pawns, turn = list(table["state"]["pawns"]), table["state"]["turn"]
    pawns[turn] = [*pawns[turn][1:], "goal"]
    playing = [seat for seat in SEATS if pawns[seat] and pawns[seat] != ["goal"] * 3]
    return {"type": "set_board", "pawns": pawns, "turn": turn if turn in playing else playing[0]}


def without_sentences(value):
    if isinstance(value, list):
        return [without_sentences(each) for each in value]
    if isinstance(value, dict) and "letter" in value and "type" not in value:  # an answer, with its text
        return value
    if isinstance(value, dict):
        return {name: without_sentences(each) for name, each in value.items() if name not in SENTENCES}
    return value


def as_on_the_phone(status, reply):
    if status == 200:
        events = [event for event in reply["events"] if event["version"] == reply["version"]]
        table = reply | {"events": events, "events_on_the_page": len(reply["events"])}
        del table["token"]
        return without_sentences(table)
    if reply.get("field") == "action.card":
        return {"refused": "card_named_or_not", "field": None}
    field = reply.get("field", "").removeprefix("action.").removeprefix("rules.")
    return {"refused": reply.get("rule", reply["code"]), "field": field or None}


def play_on_the_server(site, seed):
    """Returns the game as a phone would store it, each request, and what the server made of it."""
    random = Random(seed)
    seats = sorted(random.sample(SEATS, random.randint(2, 4)))
    players = [{"seat": seat, "pack": random.choice(["classic", "family"])} for seat in seats]
    deck, first = ["real", "dealt"][seed % 2], random.choice(seats)
    served = Game(over_http(site), players, deck=deck, first=first, rules=some_rules(random))
    cards = []
    if deck == "dealt":
        fix_the_deck(site, served.token, f"seed {seed}")
        cards = [card_at(f"seed {seed}", position) for position in range(MOST_ACTIONS)]
    stored = {name: served.table[name] for name in ("players", "rules", "deck")}
    stored["number"] = 1
    stored |= {"first": first, "seed": "", "start": {"dealt": cards}, "rematch": None, "sharedAs": None}

    requests, results = [], []

    def attempt(action, auto):
        status, reply = served.attempt(action, auto=auto)
        if status == 200:
            served.table = reply
        requests.append([action, auto])
        results.append(as_on_the_phone(status, reply))

    attempt({"type": "undo"}, auto=False)
    while served.state["phase"] != "over":
        assert len(requests) < MOST_ACTIONS, "The game does not end."
        if len(requests) > LONG_GAME and len(requests) % 10 == 0:
            attempt(one_more_in_the_goal(served.table), auto=False)
            continue
        choose = random.choices([sensible_action, any_action, correction, None], [70, 17, 6, 7])[0]
        attempt(choose(random, served.table) if choose else {"type": "undo"}, auto=random.random() < 0.5)
    attempt({"type": "pass"}, auto=False)
    attempt({"type": "undo"}, auto=False)
    return stored, requests, results


@pytest.mark.parametrize("seeds", [FEW_SEEDS, pytest.param(OTHER_SEEDS, marks=pytest.mark.slow)])
def test_whole_games_are_the_same_on_the_phone_and_on_the_server(site, phone, seeds):
    page = phone(f"{site.url}/en/about/")
    happened, refused = set(), set()
    for seed in seeds:
        stored, requests, expected = play_on_the_server(site, seed)
        found = json.loads(page.evaluate(REPLAY, json.dumps({"game": stored, "requests": requests})))
        for request, on_the_phone, on_the_server in zip(requests, found, expected, strict=True):
            if on_the_phone.get("refused") in {"dealt_card_is_unnamed", "real_card_is_named"}:
                on_the_phone["refused"] = "card_named_or_not"  # the API names only the field
            for table in (on_the_phone, on_the_server):
                table.get("shown", []).sort(key=lambda each: (each["pack"], each["card"]))
            assert on_the_phone == on_the_server, (seed, request)
            happened |= {event["type"] for event in on_the_server.get("events", ())}
            refused.add(on_the_server.get("refused"))
    assert happened == {*Happening, "reshuffled", "undone", "board_set", "left"}
    assert refused >= {"game_over", "order_of_play", "must_move", "no_pawn", "card_value", "entering_card"}
    assert refused >= {"invalid_rules", "invalid_state", "nothing_to_undo", "rematch_after_the_end"}


def test_the_engine_and_the_computer_stay_under_30_kb():
    scripts = Path(game.__file__).parent / "static" / "game"
    files = [*scripts.glob("engine/*.js"), *scripts.glob("computer/*.js"), scripts / "stores" / "log.js"]
    assert {file.parent.name for file in files} == {"engine", "computer", "stores"}
    assert sum(len(gzip.compress(file.read_bytes())) for file in files) < 30_000
