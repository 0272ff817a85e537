"""No write may fall between a restore and the backup that it makes first, or reach across the restore."""

import json
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from quiz.file_locks import try_to_hold
from tests.browser.stored_copy import retiring_code
from tests.game.tables import Game, over_http
from tests.servers import PATIENCE, Server, connect, manage, prepared_data_dir, wait_until
from tests.upload_servers import UploadServer

from .people import FORM, Editor, needs_signals, next_action

# Right after that backup, another connection tries to write, and does not wait long.
RESTORE = """
from pathlib import Path
from django.db import OperationalError, connection
from switzergame_site.backups import restoring, saving

def keep_then_write(name, keep=saving.keep, connection=connection, OperationalError=OperationalError):
    path = keep(name)
    other = connection.copy()
    impatient = "PRAGMA busy_timeout=50" if other.vendor == "sqlite" else "SET lock_timeout=50"
    other.cursor().execute(impatient)
    try:
        other.cursor().execute("UPDATE quiz_site SET way = 'server'")
        print("written")
    except OperationalError:
        print("held off")
    other.cursor().execute("SELECT way FROM quiz_site")
    print("read")
    other.close()
    return path

from django.contrib.auth.models import User
User.objects.create_superuser("vreni")
saving.save(Path({backup!r}))
saving.keep = keep_then_write
restoring.restore(Path({backup!r}), overwrite=True)
"""


def test_writers_are_held_off_from_before_that_backup_and_readers_are_not(tmp_path):
    data_dir = prepared_data_dir(tmp_path / "data")
    finished = manage(data_dir, "shell", "-v0", "-c", RESTORE.format(backup=str(tmp_path / "backup.sqlite3")))
    assert finished.stdout.splitlines() == ["held off", "read"], finished.stderr


# The site's commands, in which each of these steps waits for as long as the file `hold-NAME` is there.
HALTING = """
import os, time, django
from pathlib import Path

os.environ["DJANGO_SETTINGS_MODULE"] = "switzergame_site.settings"
django.setup()
from django.contrib.admin import ModelAdmin
from game.tables import log
from quiz.api import reports
from quiz.feedback import tallies
from quiz.upload import examining
from switzergame_site import cli
from switzergame_site.backups import saving

def halt_before(owner, name):
    step, hold = getattr(owner, name), Path(__file__).with_name(f"hold-{name}")
    def halting(*arguments, **options):
        if hold.exists() and not hold.read_text():
            hold.write_text("reached")
            while hold.exists():
                time.sleep(0.02)
        return step(*arguments, **options)
    setattr(owner, name, halting)

halt_before(ModelAdmin, "add_view")
halt_before(log, "next_entry")
halt_before(reports, "file_report")
halt_before(tallies, "store")
halt_before(examining, "examine")
halt_before(saving, "keep")
if __name__ == "__main__":
    cli.main()
"""
REPORT = {"pack": "classic", "card": "8H", "language": "en", "message": "Too high"}
LANGUAGE = {"code": "rm", "name": "Rumantsch", "interface": "de", "position": 5, "_save": "Save"}
REFUSED = "as the site was being restored from a backup"
SET_UP_WEB_SPACE = """
from quiz.models import WebSpace
from quiz.online import web_space
from quiz.upload.destination import Destination

to = Destination.from_address({to.address!r}, {to.password!r})
space = WebSpace(id=1, protocol=to.protocol, host=to.host, port=to.port, user=to.user, folder=to.folder)
space.fingerprint, space.public_address = {to.fingerprint!r}, {public_address!r}
web_space.store(space, to.password)
"""


def halting_server(folder):
    (folder / "halting.py").write_text(HALTING)
    return Server(folder, command=[sys.executable, folder / "halting.py"])


def stored(server, query):
    with connect(server.data_dir) as database:
        return [value for (value,) in database.execute(query).fetchall()]


@pytest.mark.slow
@needs_signals
def test_work_that_is_under_way_writes_nothing_into_the_restored_data(tmp_path):
    def halted_at(step, work, *arguments, **options):
        hold = tmp_path / f"hold-{step}"
        hold.touch()
        outcome = pool.submit(work, *arguments, **options)
        wait_until(hold.read_text)
        return outcome

    def report():
        return server.request("POST", "/api/v1/reports/?lang=en", json.dumps(REPORT), as_json)

    def answer(letter):
        chosen = f"pack=classic&release=1&card=hearts-8&letter={letter}"
        assert server.request("POST", "/answered/", chosen, {"Content-Type": FORM}).status == 204

    server, backup = halting_server(tmp_path), tmp_path / "backup.sqlite3"
    as_json = {"Content-Type": "application/json"}
    with ThreadPoolExecutor(5) as pool, server:
        editor, game = Editor(server), Game(over_http(server), deck="dealt")
        assert server.manage("backup", backup).returncode == 0
        game.act("draw")
        form = editor.hidden_fields("/admin/quiz/language/add/") | LANGUAGE

        saving = halted_at("add_view", editor.request, "POST", "/admin/quiz/language/add/", form)
        tap = halted_at("next_entry", game.attempt, next_action(game.table))
        reporting = halted_at("file_report", report)
        halted_at("store", answer, "A")
        halting = [sys.executable, tmp_path / "halting.py"]
        restore = halted_at(
            "keep", manage, server.data_dir, "restore", backup, "--overwrite", command=halting
        )

        (tmp_path / "hold-file_report").unlink()  # in mid-restore, and the others after it
        assert (reporting.result().status, REFUSED in reporting.result().text) == (503, True)
        assert server.get(game.path).status == 200
        (tmp_path / "hold-keep").unlink()
        assert restore.result().returncode == 0, restore.result().stderr
        wait_until(lambda: report().status == 201)
        for hold in tmp_path.glob("hold-*"):
            hold.unlink()

        status, refusal = tap.result()
        assert (status, refusal["code"], REFUSED in refusal["detail"]) == (503, "database_unavailable", True)
        page = saving.result()
        assert (page.status, REFUSED in page.text) == (503, True)
        assert 'name="name" value="Rumantsch"' in page.text
        answer("B")
        wait_until(lambda: stored(server, "SELECT letter FROM quiz_tally"))
        assert stored(server, "SELECT letter FROM quiz_tally") == ["B"]
        assert stored(server, "SELECT version FROM game_entry") == [0]
        assert stored(server, "SELECT message FROM quiz_report") == ["Too high"]
        assert "rm" not in stored(server, "SELECT code FROM quiz_language")

        game.table = game.read()
        game.act("draw")
        assert "Traceback" not in server.output


@pytest.mark.slow
@needs_signals
def test_an_upload_that_is_under_way_ends_and_leaves_no_mark_in_the_restored_data(tmp_path):
    server, backup, hold = halting_server(tmp_path), tmp_path / "backup.sqlite3", tmp_path / "hold-examine"
    with UploadServer("openssh") as host:
        set_up = SET_UP_WEB_SPACE.format(to=host.destination, public_address=server.url)
        server.run_code(retiring_code("classic") + set_up)
        with server:
            editor = Editor(server)
            assert server.manage("backup", backup).returncode == 0
            hold.touch()
            assert editor.submit("/admin/online/", start="1").status == 302
            wait_until(hold.read_text)
            assert server.manage("restore", backup, "--overwrite").returncode == 0
            hold.unlink()
            with closing(sqlite3.connect(server.data_dir / "upload_lock", timeout=PATIENCE)) as lock:
                assert try_to_hold(lock)  # so the thread has ended

            for table in ("quiz_upload", "quiz_uploadmark", "quiz_websitedownload"):
                assert stored(server, f"SELECT id FROM {table}") == [], table
            assert not host.folder.exists()
            assert "Traceback" not in server.output
