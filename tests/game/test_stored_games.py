"""What a game takes in the database, and that those of the first release go on."""

import json
from pathlib import Path

import pytest
from django.db import connection

from game.models import Entry
from game.models.compact import CompactDecoder
from game.tables import log, queries
from game.tables.playing import next_entry
from game.tables.queries import insert
from quiz.editorial.publishing import publish
from tests.servers import Server, connect, empty_data_dir, manage

from . import whole_games
from .tables import BEFORE_A_HIT, Game, over_http

# The rows of a game in mid-duel, and its reply from the API, as the first release wrote them.
RELEASED = json.loads(Path(__file__).with_name("released_game.json").read_text(encoding="utf-8"))
AS_RELEASED = """
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

MigrationExecutor(connection).migrate([("game", "0002_tables")])
"""


@pytest.mark.skipif(connection.vendor != "sqlite", reason="reads SQLite's page count")
def test_an_entry_takes_under_400_bytes_with_its_indexes(classic):
    before = whole_games.sqlite_bytes()
    entries = whole_games.play(seed=1).version + 1
    assert entries > 300
    assert 200 < (whole_games.sqlite_bytes() - before) / entries < 400


def typed_values(row):
    """With the types, as SQLite's 1 would pass for True."""
    values = {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return {name: (value, type(value)) for name, value in values.items()}


def test_the_log_reads_the_same_in_sql_and_through_the_model(game):
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0, rules={"straight": 5, "values": {"joker": [2, 3]}})
    game.act("draw", card="8", auto=True)
    quick, usual = queries.latest(game.token), Entry.objects.latest("version")
    assert usual.changed_settings == {"straight": 5, "values": {"joker": [2, 3]}}
    assert usual.settings == game.table["rules"]
    assert usual.position == game.state
    assert quick.get_deferred_fields() == quick.table.get_deferred_fields() == {"created_at"}
    assert typed_values(quick) == typed_values(usual)
    assert typed_values(quick.table) == typed_values(usual.table)


def test_an_entry_is_stored_with_every_field(new_game):
    game = new_game(deck="dealt")
    last = queries.latest(game.token)
    entry = next_entry(last, {"type": "draw"}, auto=True)
    entry.request_id, entry.question, entry.changed_settings = "tap", "classic/hearts-8", {"straight": 5}
    insert(entry)
    assert typed_values(Entry.objects.get(pk=entry.pk)) == typed_values(entry)


def test_what_a_stored_row_leaves_out_keeps_its_meaning():
    position = json.loads('{"pawns":[],"turn":0}', cls=CompactDecoder)
    assert position == {"pawns": [], "turn": 0, "phase": "draw", "card": None, "duel": None, "ranking": []}
    move = json.loads('{"type":"moved"}', cls=CompactDecoder)
    assert move == {"type": "moved", "skip": False, "bounce": 0, "hits": None, "duel": False}


def test_events_that_were_told_once_follow_the_language_and_a_restored_backup(game, classic):
    assert game.read("lang=en")["events"][0]["text"] == "North (Red) starts the game."
    assert game.read("lang=de")["events"][0]["text"] == "North (Rot) beginnt das Spiel."
    Entry.objects.update(events=[{"type": "started", "seat": 2}])
    publish(classic)  # which raises the site's revision, as a restore does
    assert game.read("lang=en")["events"][0]["text"] == "South (Blue) starts the game."


def test_the_latest_events_are_those_of_the_log_whoever_added_them(game):
    """Another worker's actions reach this one only through the database."""
    for others in (0, 1, 2, 0, 30, 0, 5):
        for _ in range(others):
            last = queries.latest(game.token)
            log.append(last, last.version, {"type": "draw", "card": "8"}, auto=True)
        game.table = game.read()
        told = game.act("draw", card="9", auto=True)["events"]
        stored = queries.events_before(queries.latest(game.token).table, game.table["version"] + 1)
        assert [{**event, "text": ""} for event in told] == [{**event, "text": ""} for event in stored]


@pytest.mark.slow
def test_a_game_of_the_first_release_opens_unchanged_and_goes_on(tmp_path):
    data = empty_data_dir(tmp_path / "data")
    assert manage(data, "shell", "--command", AS_RELEASED).returncode == 0
    with connect(data) as database:
        for statement in RELEASED["statements"]:
            database.execute(statement)
    with Server(tmp_path) as server:
        game = Game(over_http(server))
        game.path = f"/api/v1/tables/{RELEASED['reply']['token']}/"
        game.table = game.read()
        for player in game.table["players"]:
            assert player.pop("series") == [{"pack": "classic", "release": 1}]
            assert player.pop("language") is None
        for event in game.table["events"]:
            if event["type"] == "undone":  # what the API has gained since
                del event["event"], event["followed"]
        for name in ("version", "players", "rules", "state", "options", "events"):
            assert game.table[name] == RELEASED["reply"][name]
        assert game.table["question"]["question"] == RELEASED["reply"]["question"]["question"]
        assert server.get(f"/de/referee/tables/{game.table['token']}/").status == 200

        answered = game.act("answer", letter="B", auto=True)
        assert answered["rules"] == RELEASED["reply"]["rules"]
        assert answered["state"]["pawns"][2] == ["home", "home", 10]
        assert game.act("undo")["question"]["card"]["code"] == "hearts-8"
        while game.attempt({"type": "undo"})[0] == 200:
            game.table = game.read()
        assert (game.table["rules"]["track"], game.table["rules"]["values"]["jack"]) == (64, [11])
    with connect(data) as database:
        new_settings = f"SELECT settings FROM game_entry WHERE version >= {answered['version']}"
        assert "values" not in str(database.execute(new_settings).fetchall())
