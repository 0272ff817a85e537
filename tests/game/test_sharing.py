"""A game goes from a phone to a table, and from a table back to a phone."""

import json
import random

import pytest

from game.engine import CODES
from game.models import Table
from quiz.editorial import offering
from quiz.editorial.publishing import publish
from quiz.web import rate_limits

from .tables import BEFORE_A_HIT, HOME, TWO, over_test_client

DONE = ["goal"] * 3
FOUR = [{"seat": seat} for seat in range(4)]
DUEL = {"pawns": [["home", "home", 38], None, ["home", "home", 6], None], "turn": 0, "phase": "answer"}
DUEL |= {"card": "hearts-8", "duel": {"attacker": 0, "defender": 2, "square": 38}}
BEFORE_A_DUELS_CARD = {  # on a track of 16
    "pawns": [["home", "home", 10], HOME, ["home", "home", 2], HOME],
    "turn": 0,
    "phase": "duel-draw",
    "duel": {"attacker": 0, "defender": 2, "square": 10},
}
UNDO = {"action": {"type": "undo"}}
SAME_RULES = {"action": {"type": "set_rules", "rules": {}}}


def drawing(card):
    return {"action": {"type": "draw", "card": card}, "auto": True}


def with_series(*series):
    named = [{"pack": pack, "release": number} for pack, number in series]
    return [player | {"series": named} for player in TWO]


def going_on_from(table):
    """What a phone sends that went on alone from this reply, and shares the game again at once."""
    start = {name: table[name] for name in ("state", "shown", "dealt")}
    start |= {"scores": table["players"], "question": table["question"] and table["question"]["pack"]}
    same = {name: table[name] for name in ("players", "rules", "deck")}
    return same | {"start": start, "continues": table["token"]}


def apart_from(table, *names):
    return {name: value for name, value in table.items() if name not in names}


@pytest.fixture
def share(classic, client):
    return lambda **body: over_test_client(client)("POST", "/api/v1/tables/?lang=en", {"players": TWO} | body)


@pytest.mark.parametrize(("deck", "start"), [("dealt", {"state": BEFORE_A_DUELS_CARD}), ("real", {})])
@pytest.mark.slow
def test_a_log_gives_the_table_that_its_actions_gave(more, new_game, deck, start):
    """The dealt game begins with a duel's card and its answer, as a shuffle may bring no other duel."""
    setup = {"deck": deck, "first": 2, "rules": {"track": 16}, "start": start}
    game, chance, log = new_game(FOUR, **setup), random.Random(3), []
    while len(log) < 220 and game.state["phase"] != "over":
        if len(log) > 1 and chance.random() < 0.1 and "undone" not in game.table["events"][-1]:
            action = {"type": "undo"}
        elif len(log) > 1 and chance.random() < 0.05:
            action = {"type": "set_rules", "rules": {"make_room": chance.random() < 0.5}}
        elif game.table["options"]:
            action = chance.choice(game.table["options"])
        elif game.table["question"]:
            action = {"type": "answer", "letter": chance.choice("ABC")}
        else:
            action = {"type": "draw"} | ({"card": chance.choice(CODES[:2])} if deck == "real" else {})
        auto = chance.random() < 0.7
        status, game.table = game.attempt(action, auto=auto)
        assert status == 200
        if action["type"] == "draw" and deck == "dealt":
            action = action | {"card": game.table["dealt"][-1]}
        log.append({"action": action, "auto": auto})
    shared = new_game(FOUR, **setup, log=log)
    assert game.table["shown"]
    assert apart_from(shared.table, "token") == apart_from(game.table, "token")
    for _ in range(3):
        assert apart_from(shared.act("undo"), "token") == apart_from(game.act("undo"), "token")


def test_the_rest_of_the_shuffle_is_dealt_anew_and_stays_secret(new_game):
    log = [drawing(CODES[50]), drawing(CODES[49]), UNDO]
    game = new_game(deck="dealt", first=0, start={"dealt": CODES[:48]}, log=log)
    assert game.table["dealt"] == [*CODES[:48], CODES[50]]
    assert Table.objects.get().seed not in json.dumps(game.table)
    for _ in range(6):
        game.act("set_board", pawns=[HOME, None, HOME, None], turn=0)
        dealt = game.act("draw", auto=True)["dealt"]
    assert (dealt[49], sorted(dealt)) == (CODES[49], sorted(CODES))
    assert len(game.act("draw")["dealt"]) == 1


def test_a_duel_goes_on_at_a_new_table_to_which_the_old_one_points(more, new_game, client):
    old = new_game()
    old.up_to_a_question()
    old.act("answer", letter=None)
    assert old.up_to_a_question()["question"]["pack"] == "more"
    publish(more)
    etag = client.get(f"{old.path}?lang=en")["ETag"]
    new = new_game(**going_on_from(old.table))
    of_the_log = ("token", "version", "events", "can_undo")
    assert apart_from(new.table, *of_the_log) == apart_from(old.table, *of_the_log)
    assert [event["type"] for event in new.table["events"]] == ["resumed"]
    assert not new.table["can_undo"]
    assert new.act("answer", letter=None)["players"][1]["asked"] == 2
    pointing = client.get(f"{old.path}?lang=en", headers={"If-None-Match": etag}).json()
    assert (pointing["continued_at"], pointing["events"][-1]["type"]) == (new.token, "moved_on")
    assert (pointing["shown"], pointing["question"]) == (old.table["shown"], old.table["question"])
    old.table = pointing
    assert old.act("undo")["state"]["phase"] == "duel-draw"


def test_a_repeated_request_makes_one_table_and_a_longer_log_another(game, share):
    body = {"id": "a" * 16, "first": 0, "continues": game.token}
    tokens = [share(**body, log=log)[1]["token"] for log in ([], [], [drawing("2")])]
    assert tokens[0] == tokens[1] != tokens[2]
    assert (game.read()["continued_at"], game.read()["version"], Table.objects.count()) == (tokens[2], 2, 3)
    assert share(continues="gone")[0] == 201


def test_answers_in_a_log_are_not_counted(share, counters, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        status, _ = share(start={"state": DUEL}, log=[{"action": {"type": "answer", "letter": "A"}}])
    assert (status, counters.waiting) == (201, {})


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"log": [drawing("2"), {"action": {"type": "pass"}}]}, 422, {"index": 1, "rule": "order_of_play"}),
        ({"log": [UNDO]}, 422, {"rule": "nothing_to_undo"}),
        ({"log": [{"action": {"type": "rematch"}}]}, 400, {"field": "log.0.action"}),
        ({"log": [UNDO], "first": None}, 400, {"field": "first"}),
        ({"log": [UNDO] * 2001}, 400, {"field": "log"}),
        ({"log": [SAME_RULES] * 101}, 400, {"field": "log.100"}),
        ({"deck": "dealt", "log": [drawing("clubs-2")] * 2}, 422, {"index": 1, "rule": "card_not_in_deck"}),
        ({"deck": "dealt", "log": [drawing("clubs-2"), UNDO, drawing("clubs-4")]}, 422, {"index": 2}),
        ({"deck": "dealt", "log": [drawing("2")]}, 422, {"rule": "card_not_in_deck"}),
        ({"deck": "dealt", "start": {"dealt": ["clubs-2"] * 2}}, 400, {"field": "start.dealt"}),
        ({"start": {"state": DUEL | {"card": "8"}}}, 400, {"field": "start.state"}),
        ({"start": {"state": DUEL | {"duel": None}}}, 400, {"field": "start.state.duel"}),
        ({"start": {"state": {"pawns": [HOME] * 4, "turn": 0}}}, 400, {"field": "start.state"}),
        ({"start": {"state": DUEL | {"ranking": [1]}}}, 400, {"field": "start.state"}),
        ({"start": {"state": DUEL, "question": "other"}}, 400, {"field": "start.question"}),
        ({"start": {"scores": [{"seat": 0, "right": 2, "asked": 1}]}}, 400, {"code": "invalid_request"}),
        ({"start": {"drew_for_first": [{"seat": 9, "card": "clubs-2"}]}}, 400, {"code": "invalid_request"}),
        ({"players": with_series(("classic", 2))}, 404, {"code": "unknown_pack"}),
        ({"players": with_series(("classic", 1), ("classic", 1))}, 400, {"field": "players"}),
        ({"id": "short"}, 400, {"field": "id"}),
    ],
)
def test_a_faulty_game_is_refused_and_nothing_is_stored(share, body, status, cause):
    got, error = share(**{"first": 0} | body)
    assert (got, {name: error.get(name) for name in cause}) == (status, cause)
    assert not Table.objects.exists()


def test_a_long_log_counts_as_several_tables(share, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "TABLES", rate_limits.Limit("long-logs", 4, 10**9))
    assert [share(first=0, log=[SAME_RULES] * 100)[0] for _ in range(2)] == [201, 429]


@pytest.mark.parametrize("was_unlisted", [True, False])
def test_a_table_never_learns_a_link_that_was_made_later(add_pack, new_game, share, was_unlisted):
    pack = add_pack("class-4b", unlisted=was_unlisted)
    pack.refresh_from_db()
    name = pack.public_name
    game = new_game(pack=name)
    offering.place(pack, unlisted=True, continues=None)
    offering.renew_link(pack)
    pack.refresh_from_db()
    publish(pack)
    replies = [game.up_to_a_question(), game.act("answer", letter=None), game.act("undo")]
    assert replies[-1]["events"][-1]["event"]["pack"] == name
    game = new_game(**going_on_from(game.table))
    replies.append(game.table)
    game.act("set_board", pawns=[DONE, None, HOME, None], turn=0)
    game.path = f"/api/v1/tables/{game.act('rematch')['rematch']}/"
    replies.append(game.read())
    assert pack.link_code not in json.dumps(replies)
    assert all(reply["players"][0]["series"] == [{"pack": name, "release": 1}] for reply in replies)
    for closed in (name, "class-4b"):
        assert share(players=with_series((closed, 1)))[0] == 404
        assert share(players=with_series((closed, 2)), continues=game.token)[0] == 404
    assert share(players=with_series((pack.public_name, 2)))[0] == 201


def test_a_house_rule_changes_in_mid_duel(more, new_game):
    game = new_game()
    before = game.up_to_a_question()
    after = game.act("set_rules", rules={"quiz": False})
    assert [after[name] for name in ("state", "shown")] == [before["state"], before["shown"]]
    assert after["question"]["question"] == before["question"]["question"]
    assert after["events"][-1]["changes"] == [{"what": "quiz", "from": True, "to": False}]
    assert game.act("answer", letter=None)["state"]["pawns"] == [["home", "home", 38], None, HOME, None]
    assert [game.act("undo")["rules"]["quiz"] for _ in range(2)] == [False, True]
    status, error = game.attempt({"type": "set_rules", "rules": {"track": 32}})
    assert (status, error["field"]) == (400, "action.rules.track")


def test_those_who_finish_keep_their_order_and_their_places_when_they_leave(new_game):
    game = new_game(FOUR)
    ranked = game.act("set_board", pawns=[HOME, DONE, HOME, DONE], turn=0, ranking=[3, 1])
    assert ranked["state"]["ranking"] == [3, 1]
    left = game.act("set_board", pawns=[HOME, DONE, HOME, None], turn=0)
    assert (left["state"]["ranking"], left["events"][-1]["type"]) == ([3, 1], "left")
    status, error = game.attempt({"type": "set_board", "pawns": BEFORE_A_HIT, "turn": 0, "ranking": [1, 3]})
    assert (status, error["field"]) == (400, "action.ranking")
    game.act("set_board", pawns=[HOME, DONE, [70, "goal", "goal"], None], turn=2)
    assert game.act("draw", card="ace")["options"]
    assert game.act("move", **{"from": 70, "to": "goal"})["state"]["ranking"] == [3, 1, 2, 0]
    game.path = f"/api/v1/tables/{game.act('rematch')['rematch']}/"
    assert [player["seat"] for player in game.read()["players"]] == [0, 1, 2]
