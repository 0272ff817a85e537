import json
import runpy
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from switzergame_site import environment
from tests.servers import ROOT, manage

REPORT = """
import json
from django.conf import settings
from django.db import connection
names = "DEBUG SECRET_KEY ALLOWED_HOSTS CSRF_TRUSTED_ORIGINS SESSION_COOKIE_SECURE LAN_URL".split()
report = {name: getattr(settings, name) for name in names}
for pragma in ["journal_mode", "synchronous"]:
    report[pragma] = connection.cursor().execute(f"PRAGMA {pragma}").fetchone()[0]
print(json.dumps({**report, "transactions": connection.transaction_mode}))
"""


def test_the_defaults_are_safe(tmp_path):
    assert json.loads(manage(tmp_path, "shell", "--verbosity=0", "-c", REPORT).stdout) == {
        "DEBUG": False,
        "SECRET_KEY": (tmp_path / "secret_key").read_text(),
        "ALLOWED_HOSTS": ["localhost", "127.0.0.1", "[::1]"],
        "CSRF_TRUSTED_ORIGINS": [],
        "SESSION_COOKIE_SECURE": False,
        "LAN_URL": "",
        "journal_mode": "wal",
        "synchronous": 2,
        "transactions": "IMMEDIATE",
    }


def test_host_origin_and_cookies_follow_the_site_url(tmp_path, monkeypatch):
    monkeypatch.setenv("SWITZERGAME_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("SITE_URL", "https://Quiz.example.org/")
    monkeypatch.setenv("SECRET_KEY", "given")
    found = runpy.run_path(ROOT / "switzergame_site/settings.py", run_name="switzergame_site.other_settings")
    assert "quiz.example.org" in found["ALLOWED_HOSTS"]
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://quiz.example.org"]
    assert found["SESSION_COOKIE_SECURE"]
    assert found["SECRET_KEY"] == "given"
    assert not (tmp_path / "secret_key").exists()


def test_starts_that_come_together_agree_on_one_private_secret(tmp_path):
    path = tmp_path / "secret_key"
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(environment.stored_secret, [path] * 8))
    assert len(secret) >= 50
    assert list(tmp_path.iterdir()) == [path]
    assert sys.platform == "win32" or path.stat().st_mode & 0o777 == 0o600
    assert environment.stored_secret(tmp_path / "another") != secret


@pytest.mark.parametrize(("word", "value"), [("ON", True), (" 1 ", True), ("off", False), ("", False)])
def test_a_switch_takes_the_usual_words(monkeypatch, word, value):
    monkeypatch.setenv("DEBUG", word)
    assert environment.switch("DEBUG", default=False) is value


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("SWITZERGAME_PROXIES", "-1", lambda: environment.count("SWITZERGAME_PROXIES")),
        ("SITE_URL", "quiz.example.org", environment.site_url),
        ("SITE_URL", "https://quiz.example.org/game", environment.site_url),
        ("SITE_URL", "https://[quiz", environment.site_url),
        ("SITE_URL", "https://quiz.example.org:port", environment.site_url),
        ("DATABASE_URL", "nonsense", lambda: environment.database("unused")),
        ("SWITZERGAME_DATA_DIR", __file__, lambda: environment.data_dir("unused")),
    ],
    ids=lambda value: "" if callable(value) or value == __file__ else value,
)
def test_a_bad_value_names_its_variable(monkeypatch, name, value, read):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()
