import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.migrations.loader import MigrationLoader

from quiz.models import Pack
from switzergame_site.backups import seal
from tests.postgres import SUITE
from tests.servers import Server, connect, empty_data_dir, manage, prepared_data_dir

from .people import needs_signals, postgres_run

pytestmark = pytest.mark.slow

# Puts a row into each of our tables. The newest question is deleted, and lives on in the history.
USE = """
from collections import Counter
from django.apps import apps
from django.contrib.auth.models import User
from django.utils import timezone
from game.engine import Rules
from game.models import DefaultRules
from game.tables import log, opening
from quiz.editorial import drafts, roles
from quiz.editorial.publishing import publish
from quiz.feedback import tallies
from quiz.models import *

user = User.objects.create(username="Zoë", password="a-hash")
roles.give_role(user, "translator", [Language.objects.create(code="rm", name="Rumantsch")])
release = publish(Pack.objects.get(slug="classic"))
newest = Question.objects.latest("pk")
without = drafts.read(newest.pack).with_entries({newest.card: None})
drafts.write(newest.pack, without, drafts.Change(drafts.Reason.EDIT, user))
Motif.objects.create(card="joker-1", names={"de": "Gämse 🐐"}, picture=bytes(range(256)))
SiteText.objects.create(language_id="fr", about="100% l'été")
DefaultRules.objects.create(settings={"quiz": False})
Report.objects.create(pack=release.pack, card="joker-1", language_id="de", release=1, message="Wrong peak")
tallies.store(Counter({tallies.Choice("classic", 1, "joker-1", "A"): 2**40}))
players = [opening.seated(seat, "Reto", colour, release) for seat, colour in [(0, "red"), (2, "blue")]]
log.append(opening.open_table(players, Rules(), "dealt", 0), 0, {"type": "draw"}, "first")

# The remaining tables get a made-up row each, so that a new model is covered unasked.
SAMPLES = {"BinaryField": bytes(range(256)), "JSONField": {"é": [1]}, "DateTimeField": timezone.now()}
SAMPLES["UUIDField"] = "1" * 32
for model in [*apps.get_app_config("quiz").get_models(), *apps.get_app_config("game").get_models()]:
    if not model.objects.exists():
        values = {}
        for field in model._meta.fields:
            if field.is_relation:
                values[field.name] = field.related_model.objects.first()
            elif not field.has_default():
                values[field.name] = SAMPLES.get(field.get_internal_type(), "1")
        model.objects.bulk_create([model(**values)])
"""
# Every row as the product reads it, and the id that the next question gets.
DUMP = """
import json
from django.apps import apps
from django.db import transaction
from quiz.models import Question
rows = {
    model._meta.label: list(model._base_manager.order_by("pk").values())
    for model in apps.get_models(include_auto_created=True)
}
del rows["quiz.Site"][0]["revision"], rows["quiz.Site"][0]["restored_at"]
for download in rows["quiz.WebsiteDownload"]:
    del download["files"]
with transaction.atomic():
    Question.objects.filter(card="joker-3").delete()
    pack = rows["quiz.Pack"][0]["id"]
    rows["next id"] = Question.objects.create(pack_id=pack, card="joker-3", order="012").pk
    transaction.set_rollback(True)
print(json.dumps(rows, default=lambda value: str(bytes(value) if isinstance(value, memoryview) else value)))
"""
# A site from before the referee stored its games.
BEFORE_TABLES = """
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from quiz.editorial.shipped import load_shipped_packs

executor = MigrationExecutor(connection)
others = [node for node in executor.loader.graph.leaf_nodes() if node[0] != "game"]
executor.migrate([*others, ("game", "0001_initial")])
call_command("migrate", "quiz")
load_shipped_packs()
"""


def succeed(data_dir, *arguments):
    result = manage(data_dir, *arguments)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def refusal(data_dir, *arguments):
    result = manage(data_dir, *arguments)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def dump(data_dir):
    return json.loads(succeed(data_dir, "shell", "--verbosity=0", "-c", DUMP))


def column(data_dir, query):
    with connect(data_dir) as database:
        return [value for (value,) in database.execute(query).fetchall()]


def execute(data_dir, statement):
    with connect(data_dir) as database:
        database.execute(statement)


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    data_dir = prepared_data_dir(tmp_path_factory.mktemp("used"))
    succeed(data_dir, "shell", "-c", USE)
    succeed(data_dir, "backup", data_dir / "backup")
    return data_dir


@pytest.fixture(scope="module")
def backup(used):
    return used / "backup"


@pytest.fixture(scope="module")
def everything(used):
    """What a restore brings back. It forgets the last upload, as the web space may hold a later one."""
    rows = dump(used)
    ours = [model._meta.label for app in ("quiz", "game") for model in apps.get_app_config(app).get_models()]
    assert [label for label in ours if not rows[label]] == []
    return rows | {"quiz.Upload": []}


def test_a_restore_onto_a_fresh_install_brings_back_everything(backup, everything, tmp_path):
    assert backup.stat().st_mode & 0o777 == 0o600
    succeed(prepared_data_dir(tmp_path), "restore", backup)
    assert dump(tmp_path) == everything


def test_after_a_restore_no_file_of_the_website_passes_for_unchanged(used, backup, tmp_path):
    """The web space may hold a later upload, which an FTP program would not replace with older files."""
    known_files = "SELECT CAST(files AS TEXT) FROM quiz_websitedownload"
    assert column(used, known_files) != ["{}"]
    succeed(prepared_data_dir(tmp_path), "restore", backup)
    assert column(tmp_path, known_files) == ["{}"]


@postgres_run
def test_from_postgresql_into_sqlite_and_back(backup, everything, tmp_path):
    on_sqlite, on_postgresql = empty_data_dir(tmp_path / "a", None), empty_data_dir(tmp_path / "b", SUITE)
    succeed(on_sqlite, "restore", backup)
    assert dump(on_sqlite) == everything
    succeed(on_sqlite, "backup", tmp_path / "second")
    succeed(on_postgresql, "restore", tmp_path / "second")
    assert dump(on_postgresql) == everything


def test_a_used_site_is_overwritten_only_when_told_to(backup, tmp_path):
    site, names = prepared_data_dir(tmp_path / "site"), "SELECT name FROM quiz_sitetext"
    succeed(site, "shell", "-c", "SiteText.objects.create(language_id='it', name='Ours')")
    assert "--overwrite" in refusal(site, "restore", backup)
    assert column(site, names) == ["Ours"]

    output = succeed(site, "restore", backup, "--overwrite")
    assert column(site, names) == [""]
    (kept,) = (site / "backups").iterdir()
    assert str(kept) in output
    kept.rename(tmp_path / "switzergame.sqlite3")
    assert column(tmp_path, names) == ["Ours"]


@postgres_run
def test_a_damaged_database_is_set_aside(backup, tmp_path):
    (tmp_path / "switzergame.sqlite3").write_text("not a database " * 100)
    succeed(tmp_path, "restore", backup, "--overwrite")
    assert column(tmp_path, "SELECT username FROM auth_user") == ["Zoë"]
    (aside,) = tmp_path.glob("switzergame.sqlite3.damaged-*")
    assert aside.read_text() == "not a database " * 100


def unsealed(data):
    return data[: seal.MARK_AT.start] + bytes(4) + data[seal.MARK_AT.stop :]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: b"", "not a backup"),
        (lambda data: b'{"format": 1}', "not a backup"),
        (lambda data: data[:50], "damaged"),
        (lambda data: data[:-4096], "damaged"),
        (lambda data: data.replace(b"Wrong peak", b"Wrong beak"), "damaged"),
        (lambda data: unsealed(data)[: len(data) // 2], "damaged"),
    ],
    ids=["empty", "foreign", "a stump", "cut short", "a word changed", "a database cut short"],
)
def test_a_damaged_file_is_refused(classic, backup, tmp_path, spoil, complaint):
    (tmp_path / "file").write_bytes(spoil(backup.read_bytes()))
    with pytest.raises(CommandError, match=complaint):
        call_command("restore", tmp_path / "file", overwrite=True)
    assert Pack.objects.get() == classic


@postgres_run
def test_another_programs_database_is_refused(tmp_path):
    execute(tmp_path, "CREATE TABLE bookmarks (url)")
    assert "not a backup" in refusal(tmp_path / "site", "restore", tmp_path / "switzergame.sqlite3")


def test_backup_replaces_only_a_backup(classic, backup, tmp_path):
    letter = tmp_path / "letter"
    letter.write_text("Dear Heidi")
    for path in (letter, tmp_path):
        with pytest.raises(CommandError, match="is not a backup"):
            call_command("backup", path)
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("backup", tmp_path / "missing" / "file")
    earlier = shutil.copy(backup, tmp_path / "earlier")
    call_command("backup", earlier)
    assert b"Wrong peak" not in earlier.read_bytes()
    assert sorted(tmp_path.iterdir()) == [earlier, letter]


@postgres_run
def test_the_wrong_data_directory_gives_no_empty_backup(tmp_path):
    assert "nothing to back up" in refusal(empty_data_dir(tmp_path), "backup", tmp_path / "file")
    assert not (tmp_path / "file").exists()


@needs_signals
def test_an_older_versions_data_is_kept_before_an_upgrade_and_can_be_restored(tmp_path):
    server = Server(tmp_path, fresh=True)
    succeed(empty_data_dir(server.data_dir), "shell", "-c", BEFORE_TABLES)
    execute(server.data_dir, "UPDATE quiz_question SET category = 'Of old'")
    old = server.data_dir / "backups" / "before-game.0002_tables.sqlite3"
    with server:
        assert server.output.count(str(old)) == 1
    with closing(sqlite3.connect(old)) as database:
        assert database.execute("SELECT * FROM sqlite_master WHERE name = 'game_table'").fetchall() == []

    site = empty_data_dir(tmp_path / "new")
    succeed(site, "restore", old)
    assert column(site, "SELECT DISTINCT category FROM quiz_question") == ["Of old"]
    assert column(site, "SELECT count(*) FROM game_table") == [0]


def test_a_newer_versions_database_and_backup_are_refused(backup, tmp_path):
    future = "INSERT INTO django_migrations (app, name, applied) VALUES ('quiz', '9999_future', '2099-01-01')"
    server = Server(tmp_path)
    execute(server.data_dir, future)
    assert "newer version" in refusal(server.data_dir, "serve", "--port", server.port)

    newer = shutil.copy(backup, tmp_path / "switzergame.sqlite3")
    execute(tmp_path, future)
    seal.apply(newer)
    assert "newer version" in refusal(server.data_dir, "restore", newer, "--overwrite")

    if SUITE:
        assert "empty one" in refusal(server.data_dir, "restore", backup, "--overwrite")
    else:
        succeed(server.data_dir, "restore", backup, "--overwrite")
        assert "9999_future" not in column(server.data_dir, "SELECT name FROM django_migrations")


def test_a_backup_made_with_a_newer_library_names_it(classic, backup, tmp_path):
    newer = shutil.copy(backup, tmp_path / "switzergame.sqlite3")
    execute(tmp_path, "INSERT INTO django_migrations VALUES (NULL, 'axes', '9999_future', '2099-01-01')")
    seal.apply(newer)
    with pytest.raises(CommandError, match="newer version of django-axes"):
        call_command("restore", newer, overwrite=True)


def test_the_installed_axes_knows_every_table_of_a_released_backup():
    assert ("axes", "0010_accessattemptexpiration") in MigrationLoader(None).disk_migrations


def test_a_superuser_downloads_a_backup(classic, admin_client, tmp_path):
    assert 'action="/admin/backup/"' in admin_client.get("/admin/").text
    reply = admin_client.post("/admin/backup/")
    assert reply["Content-Disposition"].startswith('attachment; filename="switzergame-')
    assert "no-store" in reply["Cache-Control"]
    file = tmp_path / "switzergame.sqlite3"
    file.write_bytes(reply.getvalue())
    assert seal.is_sealed(file)
    assert not seal.is_broken(file)
    assert column(tmp_path, "SELECT username FROM auth_user") == ["admin"]


def test_nobody_else_does(client, django_user_model):
    assert client.post("/admin/backup/")["Location"].startswith("/admin/login/")
    publisher = django_user_model.objects.create_user("publisher", is_staff=True)
    publisher.groups.add(apps.get_model("auth.Group").objects.get(name="publisher"))
    client.force_login(publisher)
    assert "/admin/backup/" not in client.get("/admin/").text
    assert client.post("/admin/backup/").status_code == 403
