import logging
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.models import DefaultRules, Entry, Table
from game.tables import log, queries
from quiz.editorial.publishing import publish
from quiz.models import Translation
from switzergame_site.serving.logs import WithoutTokens

from .tables import HOME, TWO

DONE = ["goal"] * 3


def kinds(table):
    return [event["type"] for event in table["events"] if event["version"] == table["version"]]


def test_a_new_table_follows_the_sites_rules_and_keeps_them(new_game):
    defaults = DefaultRules.objects.create(settings={"track": 40})
    game = new_game([{"seat": 3, "name": "West", "colour": "blue"}, {"seat": 2}])
    defaults.delete()
    table = game.read()
    assert [(each["seat"], each["colour"]) for each in table["players"]] == [(2, "red"), (3, "blue")]
    assert (table["actor"], table["rules"]["track"], table["question"]) == (2, 40, None)
    assert table["events"][0]["text"] == "Red starts the game."


@pytest.mark.parametrize(
    ("body", "status", "field"),
    [
        ({"players": TWO[:1]}, 400, "players"),
        ({"players": [TWO[0], TWO[0]]}, 400, "players"),
        ({"players": [TWO[0], {"seat": 4}]}, 400, "players.1.seat"),
        ({"players": [TWO[0], {"seat": 1, "name": "x" * 31}]}, 400, "players.1.name"),
        ({"players": TWO, "first": 1}, 400, "first"),
        ({"players": TWO, "rules": {"track": 3}}, 400, "rules.track"),
        ({"players": TWO, "pack": "nope"}, 404, None),
    ],
)
def test_a_table_that_cannot_be(classic, client, body, status, field):
    reply = client.post("/api/v1/tables", body, "application/json")
    assert (reply.status_code, reply.json().get("field"), Table.objects.count()) == (status, field, 0)


@pytest.mark.parametrize("token", ["x" * 22, "short", "%00"])
def test_any_other_token_is_unknown(db, client, token):
    assert client.get(f"/api/v1/tables/{token}/").json()["code"] == "unknown_table"


def test_auto_plays_a_forced_move_as_one_version_and_one_undo(game):
    start = game.state
    assert kinds(game.act("draw", card="ace", auto=True)) == ["drew", "moved"]
    assert (game.table["version"], game.state["turn"]) == (1, 2)
    assert game.act("undo", auto=True)["state"] == start
    undone = game.table["events"][-1]
    assert [(each["type"], each["to"]) for each in undone.pop("followed")] == [("moved", 0)]
    assert undone == {
        "type": "undone",
        "undone": 1,
        "event": {"type": "drew", "seat": 0, "card": "ace"},
        "version": 2,
        "text": "Taken back: “North (Red) draws: Ace. "
        "North (Red) puts a pawn from home on the start square.”",
    }
    assert game.attempt({"type": "undo"})[1]["rule"] == "nothing_to_undo"


def test_undo_goes_back_along_what_still_stands(game):
    after_ace = game.act("draw", card="ace", auto=True)["state"]
    game.act("draw", card="queen", auto=True)
    game.act("undo")
    game.act("draw", card="5", auto=True)
    assert game.act("undo")["state"] == after_ace
    assert game.act("undo")["state"]["pawns"][0] == HOME


def test_a_stale_action_changes_nothing_and_a_repeated_one_is_applied_once(game):
    draw = {"type": "draw", "card": "ace"}
    assert [game.attempt(draw, id="one")[1]["version"] for _ in range(2)] == [1, 1]
    status, reply = game.attempt(draw, id="two")
    assert (status, reply["code"], reply["table"]["version"]) == (409, "stale_version", 1)
    assert Entry.objects.count() == 2


def test_a_duel_hides_the_answer_until_it_is_given(game):
    question = game.up_to_a_question()["question"]
    assert question["question"] == "How high is the Matterhorn?"
    assert not {"correct", "explanation"} & set(question)
    assert game.read("lang=de")["question"]["question"] == "Wie hoch ist das Matterhorn?"
    table = game.act("answer", letter="B", auto=True)
    answered = table["events"][-2]
    assert (answered["letter"], answered["right"], answered["correct"]) == ("B", "B", True)
    assert "1865" in answered["explanation"]
    assert (game.state["pawns"][2], table["players"][1]["right"]) == (["home", "home", 14], 1)
    assert game.act("undo")["players"][1]["asked"] == 0


@pytest.mark.parametrize("letter", ["A", None])
def test_a_wrong_or_declined_answer_sends_the_pawn_home(game, letter):
    game.up_to_a_question()
    assert game.act("answer", letter=letter, correct=True)["state"]["pawns"][2] == HOME


def test_a_duel_with_real_cards_needs_the_suit(game):
    game.up_to_a_question()
    game.act("undo")
    assert game.attempt({"type": "draw", "card": "8"})[1]["rule"] == "duel_needs_full_card"
    assert game.attempt({"type": "draw"})[1]["field"] == "action.card"


def test_a_table_keeps_its_release_and_its_own_values(new_game, classic):
    game = new_game(rules={"values": {"jack": [11]}})
    Translation.objects.update(text="Changed?")
    publish(classic)
    question = game.up_to_a_question("hearts-jack")["question"]
    assert (question["release"], question["card"]["values"]) == (1, [11])
    assert question["question"] != "Changed?"


def test_a_dealt_deck_is_secret_and_survives_an_undo(new_game):
    game = new_game(deck="dealt", rules={"quiz": False})
    assert game.table["events"][0]["type"] == "drew_for_first"
    assert game.attempt({"type": "draw", "card": "ace"})[0] == 400
    cards = []
    for _ in range(56):
        game.act("set_board", pawns=[HOME, None, HOME, None], turn=0)
        cards.append(game.act("draw")["state"]["card"])
    assert (len(set(cards[:55])), kinds(game.table)) == (55, ["reshuffled", "drew"])
    game.act("undo")
    assert game.act("draw")["state"]["card"] == cards[-1]
    assert Table.objects.get().seed not in str(game.table)


def test_setting_the_board_keeps_the_ranking_and_lets_a_player_leave(new_game):
    game = new_game([{"seat": seat} for seat in range(4)])
    game.act("set_board", pawns=[HOME, HOME, DONE, HOME], turn=1, rules={"track": 80})
    assert game.act("set_board", pawns=[DONE, HOME, DONE, HOME], turn=1)["state"]["ranking"] == [2, 0]
    table = game.act("set_board", pawns=[DONE, None, DONE, HOME], turn=3)
    assert (table["state"]["ranking"], table["actor"], table["rules"]["lap"]) == ([2, 0, 3], None, 79)
    assert [event["text"] for event in table["events"][-5:]] == [
        "The board was corrected." + " Red: at home → in the goal." * 3,
        "Red has all three pawns in the goal and takes place 2.",
        "The board was corrected.",
        "Yellow leaves the game.",
        "Green takes place 3. The game is over.",
    ]
    assert game.act("undo")["actor"] == 1


@pytest.mark.parametrize(
    ("pawns", "code"),
    [([HOME, None, None, None], "invalid_state"), ([HOME, HOME, HOME, None], "illegal_action")],
)
def test_a_board_that_cannot_be(game, pawns, code):
    assert game.attempt({"type": "set_board", "pawns": pawns, "turn": 0})[1]["code"] == code


def test_one_rematch_follows_a_finished_game(game):
    assert game.attempt({"type": "rematch"})[0] == 422
    game.act("set_board", pawns=[DONE, None, HOME, None], turn=0)
    token = game.act("rematch")["rematch"]
    assert game.act("rematch")["rematch"] == token
    rematch = game.send("GET", f"/api/v1/tables/{token}")[1]
    assert (rematch["players"], rematch["actor"]) == (game.table["players"], 2)


def test_a_seat_keeps_its_language_into_a_rematch_even_if_the_site_lacks_it(new_game):
    game = new_game(players=[{"seat": 0, "language": "rm"}, {"seat": 2}])
    game.act("set_board", pawns=[DONE, None, HOME, None], turn=0)
    rematch = game.send("GET", f"/api/v1/tables/{game.act('rematch')['rematch']}")[1]
    assert [player["language"] for player in rematch["players"]] == ["rm", None]
    refused = game.send(
        "POST", "/api/v1/tables/", {"players": [{"seat": 0, "language": "../it"}, {"seat": 2}]}
    )
    assert (refused[0], refused[1]["code"]) == (400, "invalid_request")


def test_paging_back_misses_no_event(game):
    for _ in range(40):
        game.act("draw", card="8", auto=True)
    events = game.table["events"]
    assert len(events) == 50
    while older := game.read(f"before={events[0]['version']}")["events"]:
        events = older + events
    assert [event["type"] for event in events] == ["started", *["drew", "passed"] * 40]
    assert game.read("before=x")["field"] == "before"


def test_polling(game, client):
    path = game.path
    reply = client.get(path)
    known = {"If-None-Match": reply["ETag"]}
    assert (reply["Cache-Control"], client.get(path, headers=known).status_code) == ("private, no-cache", 304)
    game.act("draw", card="8")
    assert client.get(path, headers=known).status_code == 200


def test_each_page_of_events_has_its_own_etag(game, client):
    known = {"If-None-Match": client.get(game.path)["ETag"]}
    statuses = [client.get(game.path, {"before": each}, headers=known).status_code for each in ("0", "x")]
    assert statuses == [200, 400]


def test_a_table_has_a_greatest_length(game, monkeypatch):
    monkeypatch.setattr(log, "MOST_VERSIONS", 1)
    game.act("draw", card="8")
    assert game.attempt({"type": "pass"})[1]["rule"] == "table_full"


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's query plans")
def test_no_query_reads_or_sorts_a_tables_whole_log(game):
    with CaptureQueriesContext(connection) as captured:
        for _ in range(2):
            game.attempt({"type": "draw", "card": "8"}, id="one")
        queries.latest_version(game.token)
        game.read("before=1")
    reads = [
        query["sql"]
        for query in captured
        if query["sql"].startswith("SELECT") and "game_entry" in query["sql"]
    ]
    plans = str([connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in reads])
    assert len(reads) >= 5
    assert ("SCAN" in plans, "TEMP B-TREE" in plans, "one_entry_a_request" in plans) == (False, False, True)


def test_only_idle_tables_are_removed_and_only_when_asked(new_game):
    idle, busy = new_game(), new_game()
    Entry.objects.update(created_at=timezone.now() - timedelta(days=31))
    busy.act("draw", card="8")
    call_command("remove_idle_tables", "--days=30", "--dry-run")
    assert Table.objects.count() == 2
    call_command("remove_idle_tables", "--days=30")
    assert (idle.read()["code"], busy.read()["version"]) == ("unknown_table", 1)


def test_the_admin_lists_tables_without_their_tokens(game, admin_client):
    page = admin_client.get("/admin/game/table/").text
    assert ("North" in page, game.token in page) == (True, False)


def test_a_token_never_reaches_the_log(game):
    record = logging.makeLogRecord({"msg": f"Internal Server Error: {game.path}actions/"})
    assert WithoutTokens().format(record) == "Internal Server Error: /api/v1/tables/…/actions/"
