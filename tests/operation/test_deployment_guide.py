"""Runs the files that docs/deployment.md writes, moved to a temporary folder and to loopback ports."""

import json
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection

import pytest

from switzergame_site.serving.senders import MAX_BACKUP_BYTES, MAX_BODY_BYTES, MAX_CARD_PICTURES_BYTES
from tests.game.tables import Game
from tests.programs import require
from tests.servers import PATIENCE, ROOT, Server, connect, free_port, wait_until

from .people import FORM, play, postgres_run

pytestmark = postgres_run

HOST = "quiz.example.org"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log error.log; events {}
http {
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include site.conf;
}
"""


def written(path):
    """What the guide's shell writes to this file."""
    guide = (ROOT / "docs" / "deployment.md").read_text()
    document = re.search(rf"^cat >{re.escape(path)} (<<.*?^END\n)", guide, re.DOTALL | re.MULTILINE)[1]
    return subprocess.check_output(["sh", "-c", f"host={HOST}; cat {document}"], text=True)


def is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def nginx(folder, upstream_port):
    require(shutil.which("nginx"), "nginx is not on the PATH.")
    http, https = free_port(), free_port()
    site = re.sub(r"listen \[::\].*", "", written("/etc/nginx/conf.d/switzergame.conf"))
    for real, ours in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "listen 80": f"listen 127.0.0.1:{http}",
        "listen 443": f"listen 127.0.0.1:{https}",
        f"/etc/letsencrypt/live/{HOST}/": "",
    }.items():
        site = site.replace(real, ours)
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(NGINX)
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            wait_until(lambda: process.poll() or is_open(https))
            trusting = ssl.create_default_context(cafile=folder / "fullchain.pem")
            trusting.check_hostname = False
            with (
                closing(HTTPConnection("127.0.0.1", http, timeout=PATIENCE)) as plain,
                closing(HTTPSConnection("127.0.0.1", https, timeout=PATIENCE, context=trusting)) as secure,
            ):
                yield plain, secure
        finally:
            process.terminate()


def ask(connection, method, path, body=None):
    connection.request(method, path, body, {"Host": HOST, "Content-Type": "application/json"})
    reply = connection.getresponse()
    reply.body = reply.read()
    return reply


def status_for_length(connection, path, length):
    """Asks whether a body of this length is welcome, and does not send it."""
    headers = {"Host": HOST, "Content-Length": length, "Expect": "100-continue"}
    connection.request("POST", path, headers=headers)
    with closing(connection):
        return int(connection.sock.recv(1000).split()[1])


def test_a_game_through_nginx_leaves_no_token_in_a_log(tmp_path):
    env = dict(line.split("=") for line in written("/etc/switzergame.env").split())
    del env["SWITZERGAME_DATA_DIR"]
    with Server(tmp_path, env=env) as server, nginx(tmp_path, server.port) as (plain, secure):

        def send(method, path, body=None):
            reply = ask(secure, method, path, body and json.dumps(body))
            return reply.status, json.loads(reply.body)

        game = Game(send, deck="dealt")
        play(game)
        assert ask(plain, "GET", game.page).headers["Location"] == f"https://{HOST}{game.page}"
        page = ask(secure, "GET", game.page)
        assert f"https://{HOST}/".encode() in page.body
        assert "Strict-Transport-Security" in page.headers
        assert "Secure" in ask(secure, "GET", "/admin/login/").headers["Set-Cookie"]
        assert status_for_length(secure, "/admin/restore/", MAX_BACKUP_BYTES) == 100
        # The site refuses this itself, and says where a backup belongs.
        assert status_for_length(secure, "/admin/quiz/pack/import/", MAX_BACKUP_BYTES) == 100
        assert status_for_length(secure, "/admin/quiz/motif/import/", MAX_CARD_PICTURES_BYTES) == 100
        assert status_for_length(secure, "/api/v1/tables/", MAX_BODY_BYTES) == 100
        assert status_for_length(secure, game.path, MAX_BODY_BYTES + 1) == 413
        server.kill()
        assert ask(secure, "GET", game.page).status == 502
    logs = {log.name: log.read_text() for log in tmp_path.glob("*.log")}
    assert {"error.log", "serve.log"} <= logs.keys()
    assert [name for name, text in logs.items() if game.token in text] == []


@pytest.mark.parametrize(("proxies", "counted"), [("1", "127.0.0.1"), ("2", "203.0.113.7")])
def test_behind_a_cdn_each_visitor_has_their_own_address(tmp_path, proxies, counted):
    """The test is the CDN, which adds the visitor's address to what the visitor claims."""
    env = {"SITE_URL": f"https://{HOST}", "SWITZERGAME_PROXIES": proxies}
    token = "a" * 32
    headers = {
        "Host": HOST,
        "Origin": f"https://{HOST}",
        "Content-Type": FORM,
        "Cookie": f"csrftoken={token}",
        "X-Forwarded-For": "198.51.100.1, 203.0.113.7",
    }
    with Server(tmp_path, env=env) as server, nginx(tmp_path, server.port) as (_plain, secure):
        secure.request("POST", "/admin/login/", f"csrfmiddlewaretoken={token}&username=a&password=b", headers)
        assert secure.getresponse().status == 200
    with connect(server.data_dir) as database:
        ((address,),) = database.execute("SELECT ip_address FROM axes_accessattempt").fetchall()
    assert str(address) == counted


def test_systemd_accepts_the_units(tmp_path):
    require(shutil.which("systemd-analyze"), "systemd-analyze is not on the PATH.")
    units = [tmp_path / f"switzergame{end}" for end in (".service", "-backup.service", "-backup.timer")]
    for unit in units:
        text = written(f"/etc/systemd/system/{unit.name}")
        unit.write_text(text.replace("/opt/switzergame/bin/switzergame", sys.executable))
    result = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "switzergame" not in result.stderr
