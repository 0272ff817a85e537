"""A limit on the size of the server's files stands in for a full disk."""

import errno
import json
import os
import shutil
import sqlite3
import sys
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from psycopg.errors import DiskFull

from switzergame_site.backups import saving
from tests.game.tables import TWO, Game, over_http
from tests.programs import require
from tests.servers import MANAGE, Server, manage, prepared_data_dir

from .people import Editor, play

LARGEST_FILE = 16 * 1024  # enough for the server's output, and too little for SQLite's index of its log
ON_A_FULL_DISK = ("prlimit", f"--fsize={LARGEST_FILE}:", *MANAGE)
WORDS = {"de": "voll", "fr": "plein", "it": "pieno", "en": "full"}

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")


def limit_files(server, size):
    import resource

    parent = server.process.pid
    for worker in Path(f"/proc/{parent}/task/{parent}/children").read_text().split():
        resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def assert_only_lookups_work(server):
    assert len(json.loads(server.get("/api/v1/cards/8H/").text)["answers"]) == 3
    health = server.get("/healthz")
    assert (health.status, json.loads(health.text)["code"]) == (503, "disk_full")
    status, reply = over_http(server)("POST", "/api/v1/tables/?lang=en", {"players": TWO})
    assert (status, reply["code"], "is full" in reply["detail"]) == (503, "database_unavailable", True)


@on_linux
@pytest.mark.slow
def test_serve_starts_on_a_full_disk_and_stores_again_once_there_is_room(tmp_path):
    prepared_data_dir(tmp_path / "data", postgres=None)
    with Server(tmp_path, command=ON_A_FULL_DISK, health=503) as server:
        assert f"The disk that holds {server.data_dir} is full." in server.output
        assert_only_lookups_work(server)
        limit_files(server, -1)
        assert server.get("/healthz").status == 200
        for _ in range(8):  # whichever thread answers
            play(Game(over_http(server), deck="dealt"))
        assert "Traceback" not in server.output


@on_linux
@pytest.mark.slow
def test_a_disk_that_fills_up_under_a_running_site_loses_nothing(tmp_path):
    prepared_data_dir(tmp_path / "data", postgres=None)
    with Server(tmp_path) as server:
        editor, game = Editor(server), Game(over_http(server), deck="dealt")
        play(game)
        limit_files(server, LARGEST_FILE)
        assert_only_lookups_work(server)
        assert game.read()["version"] == 1
        download = editor.request("POST", "/admin/backup/", editor.csrf)
        assert (download.status, "is full" in download.text) == (503, True)
        upload = server.request("POST", "/api/v1/rulings/?lang=en", b" " * 300_000)
        assert (upload.status, "is full" in upload.text) == (503, True)

        limit_files(server, -1)
        play(game)
        assert game.table["version"] == 2
        assert list(server.data_dir.glob(".*")) == []


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["publish_pack", "classic"], ["backup", "{}/backup"]])
def test_a_command_says_that_the_disk_is_full(tmp_path, arguments):
    prepared_data_dir(tmp_path, postgres=None)
    result = manage(tmp_path, *(each.format(tmp_path) for each in arguments), command=ON_A_FULL_DISK)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "is full" in result.stderr


def sqlite_is_full():
    with pytest.raises(sqlite3.OperationalError) as raised:
        sqlite3.connect(":memory:").executescript("PRAGMA max_page_count=1; CREATE TABLE one (more)")
    return raised.value


@pytest.mark.parametrize("error", [sqlite_is_full(), OSError(errno.ENOSPC, "No space left on device")])
def test_a_backup_that_does_not_fit_says_so(admin_client, monkeypatch, error):
    def fail(_path):
        raise error

    monkeypatch.setattr(saving, "save", fail)
    admin_client.raise_request_exception = False
    for language, word in WORDS.items():
        reply = admin_client.post("/admin/backup/", headers={"Accept-Language": language})
        assert (reply.status_code, word in reply.text) == (503, True), language


def test_postgresqls_full_disk_is_named_too(classic, client):
    def fail(execute, sql, *rest):
        if sql.startswith("INSERT"):
            raise OperationalError("could not extend file") from DiskFull()
        return execute(sql, *rest)

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        reply = client.post("/api/v1/tables/?lang=en", {"players": TWO}, "application/json")
    assert "is full" in reply.json()["detail"]


@on_linux
@pytest.mark.slow
@pytest.mark.parametrize("read_only", ["new directory", "directory", "file"])
def test_what_is_read_only_is_named(tmp_path, read_only):
    command = MANAGE
    if os.geteuid() == 0:  # root may write anywhere, unless it gives that up
        setpriv = require(shutil.which("setpriv"), "setpriv is not on the PATH.")
        command = (setpriv, "--bounding-set=-dac_override", *MANAGE)
    server = Server(tmp_path, fresh=True)
    server.data_dir.mkdir()
    if read_only != "new directory":
        prepared_data_dir(server.data_dir, postgres=None)
    path = server.data_dir / "switzergame.sqlite3" if read_only == "file" else server.data_dir
    path.chmod(0o500)
    result = manage(server.data_dir, "serve", "--port", server.port, command=command)
    path.chmod(0o700)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"{path} is read-only" in result.stderr or f"{path} (Permission denied)" in result.stderr
