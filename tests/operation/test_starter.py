"""The program that the icon starts, without a browser."""

import socket
import sys
from http.cookiejar import CookieJar
from urllib.parse import parse_qs, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from switzergame_site.backups import daily
from tests.servers import PATIENCE, connect
from tests.starter import Starter, file_of, link_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs process groups, and BROWSER")


@pytest.fixture
def starter(tmp_path):
    with Starter(tmp_path) as starter:
        yield starter


def lands_on(url):
    """Where a browser without cookies ends up."""
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    with browser.open(url, timeout=PATIENCE) as page:
        return urlsplit(page.url).path


@pytest.mark.slow
def test_only_the_icon_logs_in_and_each_secret_once(starter):
    opened = starter.click()
    link = link_in(opened)
    (secret,) = parse_qs(urlsplit(link).query)["ticket"]
    assert secret not in opened
    assert file_of(opened).stat().st_mode & 0o077 == 0
    for path in ("/admin/", "/admin/enter/", "/admin/enter/?ticket=" + file_of(opened).stem):
        assert lands_on(starter.url + path) == "/admin/login/"
    assert lands_on(link) == "/admin/"
    assert lands_on(link) == "/admin/login/"

    second = link_in(starter.click())
    assert starter.processes[1].wait(PATIENCE) == 0
    assert second.startswith(starter.url)
    assert lands_on(second) == "/admin/"

    unused, url = link_in(starter.click()), starter.url
    starter.kill()
    starter.click()
    assert starter.url == url
    assert lands_on(unused) == "/admin/login/"


@pytest.mark.slow
def test_a_taken_port_is_no_obstacle(starter):
    port = int((starter.control / "port").read_text())
    with socket.create_server(("127.0.0.1", port)):
        assert lands_on(link_in(starter.click())) == "/admin/"
        assert urlsplit(starter.url).port != port
    starter.quit()
    assert starter.processes[0].wait(PATIENCE) == 0
    assert not (starter.data_dir / "switzergame.sqlite3-wal").exists()
    starter.quit()  # with none running


@pytest.mark.slow
def test_only_a_day_with_a_change_gets_a_backup_and_the_oldest_go(starter):
    def run_once():
        assert lands_on(link_in(starter.click())) == "/admin/"
        starter.quit()
        return sorted(path.name for path in backups.glob("*.sqlite3"))

    backups = starter.data_dir / "backups"
    (first,) = run_once()
    (backups / first).rename(backups / "daily-2020-02-01.sqlite3")
    for day in range(1, daily.KEPT):
        (backups / f"daily-2020-01-{day:02}.sqlite3").touch()
    (backups / "before-restore-2019-01-01-120000.sqlite3").touch()
    before = sorted(path.name for path in backups.glob("*.sqlite3"))
    assert run_once() == before

    with connect(starter.data_dir) as database:
        database.execute("UPDATE quiz_site SET way = 'server'")
    after = run_once()
    assert set(before) - set(after) == {"daily-2020-01-01.sqlite3"}
    assert len(after) == len(before)


@pytest.mark.slow
def test_a_new_start_after_a_loss_keeps_the_backup_of_that_day(starter):
    starter.click()
    starter.quit()
    (todays,) = (starter.data_dir / "backups").glob("daily-*")
    content = todays.read_bytes()
    (starter.data_dir / "switzergame.sqlite3").unlink()
    starter.click()
    starter.quit()
    assert content in [path.read_bytes() for path in todays.parent.glob("*.sqlite3")]


def damage(starter):
    (starter.data_dir / "switzergame.sqlite3").write_bytes(b"no database" * 1000)


def come_from_a_newer_version(starter):
    with connect(starter.data_dir) as database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('quiz', '9999_x', '2030-01-01')"
        )


def put_a_file_in_the_folders_place(starter):
    starter.env["SWITZERGAME_DATA_DIR"] = str(starter.opened)


@pytest.mark.parametrize(
    ("mishap", "german", "english"),
    [
        (damage, "beschädigt", "is damaged"),
        pytest.param(
            come_from_a_newer_version, "neueren Version", "Install the newest version", marks=pytest.mark.slow
        ),
        (put_a_file_in_the_folders_place, "Datenordner", "may not write"),
    ],
)
def test_a_failed_start_says_why_in_her_language_first(starter, mishap, german, english):
    mishap(starter)
    sections = file_of(starter.click()).read_text().split("<section")[1:]
    assert starter.processes[0].wait(PATIENCE) == 1
    assert [section[7:9] for section in sections] == ["de", "en", "fr", "it"]
    assert german in sections[0]
    assert english in sections[1]
    assert sum("could not start" in section for section in sections) == 1
