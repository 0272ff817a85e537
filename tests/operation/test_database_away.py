import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import OperationalError, connection

from tests.game.tables import TWO, Game, over_http, over_test_client
from tests.postgres import OwnPostgres
from tests.servers import Server, connect, prepared_data_dir, wait_until

from .people import FORM, Editor, next_action, play, postgres_run

WORDS = {"de": "Datenbank", "fr": "base de données", "it": "banca dati", "en": "database"}


@contextmanager
def away(client):
    def fail(*_):
        raise OperationalError("unable to open database file")

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        yield


@pytest.mark.parametrize(("language", "word"), WORDS.items())
def test_the_api_the_pages_and_the_admin_say_so(classic, admin_client, caplog, language, word):
    client = admin_client
    game = Game(over_test_client(client))
    with away(client):
        assert client.get(f"/{language}/cards/hearts-8/").status_code == 200
        api = client.post(f"/api/v1/tables/?lang={language}-CH", {"players": TWO}, "application/json")
        page = client.get(f"/{language}/referee/tables/{game.token}/")
        admin = client.get("/admin/", headers={"Accept-Language": language})
    assert api.json()["code"] == "database_unavailable"
    assert word in api.json()["detail"]
    assert word in page.text
    assert word in admin.text
    for reply in (api, page, admin):
        assert (reply.status_code, reply["Retry-After"]) == (503, "5")
        assert "no-store" in reply["Cache-Control"]
    assert "unable to open" in caplog.text
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("path", ["/admin/quiz/language/%00/change/", "/admin/auth/user/?username=%00"])
def test_a_nul_character_is_no_server_error(admin_client, path):
    admin_client.raise_request_exception = False
    assert admin_client.get(path).status_code < 500


@pytest.fixture
def own_postgres():
    with OwnPostgres() as postgres:
        yield postgres


@pytest.fixture
def server(own_postgres, tmp_path):
    prepared_data_dir(tmp_path / "data", own_postgres)
    with Server(tmp_path, env={"SWITZERGAME_RATE_LIMITS": "off"}) as server:
        yield server


@postgres_run
@pytest.mark.parametrize("outage", [OwnPostgres.crashed, OwnPostgres.frozen])
def test_lookups_carry_on_and_all_recovers(own_postgres, server, outage):
    editor, game = Editor(server), Game(over_http(server), deck="dealt")
    with outage(own_postgres), ThreadPoolExecutor(20) as pool:
        # More writers than the worker has threads.
        writes = pool.map(lambda _: game.attempt(next_action(game.table)), range(20))
        assert json.loads(server.get("/api/v1/cards/8H/").text)["release"] == 1
        assert server.get("/it/cards/spades-2/").status == 200
        assert {(status, reply["code"]) for status, reply in writes} == {(503, "database_unavailable")}
        assert editor.request("GET", "/admin/").status == 503
        assert server.get("/healthz").status == 503
        beacon = "pack=classic&release=1&card=hearts-8&letter=A"
        assert server.request("POST", "/answered/", beacon, {"Content-Type": FORM}).status == 204

    wait_until(lambda: server.get("/healthz").status == 200)
    play(game)
    assert game.table["version"] == 1
    assert editor.request("GET", "/admin/").status == 200
    assert server.manage("publish_pack", "classic").returncode == 0
    wait_until(lambda: json.loads(server.get("/api/v1/cards/8H/").text)["release"] == 2)
    with connect(server.data_dir) as database:
        wait_until(lambda: database.execute("SELECT count FROM quiz_tally").fetchall() == [(1,)])
    assert game.token not in server.output
    assert "Traceback" not in server.output


@postgres_run
def test_a_write_that_waits_for_a_lock_gives_up(server):
    game = Game(over_http(server), deck="dealt")
    with connect(server.data_dir) as database:
        database.execute("BEGIN; LOCK TABLE game_entry")
        status, reply = game.attempt(next_action(game.table))
    assert (status, reply["code"]) == (503, "database_unavailable")
    play(game)


@postgres_run
def test_writers_at_a_locked_sqlite_leave_a_thread_for_readers(tmp_path):
    prepared_data_dir(tmp_path / "data", postgres=None)
    with Server(tmp_path) as server, ThreadPoolExecutor(8) as pool:
        games = [Game(over_http(server), deck="dealt") for _ in range(8)]
        with connect(server.data_dir) as database:
            database.execute("BEGIN IMMEDIATE")
            writes = [pool.submit(game.attempt, {"type": "draw"}) for game in games]
            wait_until(lambda: sum(each.done() for each in writes) >= 5)
            assert server.get("/api/v1/cards/8H/").status == 200
            assert games[0].read()["version"] == 0
        assert sorted(each.result()[0] for each in writes) == [200] * 3 + [503] * 5
