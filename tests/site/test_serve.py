import json
import os
import re
import signal
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest

from switzergame_site.database import synced_folders
from switzergame_site.management.commands.serve import qr_code
from switzergame_site.serving import network
from tests.postgres import SUITE
from tests.servers import Server, manage, wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")]

# The real command, on a machine with a made-up address, starting its workers as macOS and Windows do.
# A test opens no port to the network, so the wildcard is bound as loopback.
IN_A_ROOM = """
import multiprocessing
from django.conf import settings
from switzergame_site import cli
from switzergame_site.serving import network, server

def start_worker(overrides, start=server.start_worker):
    application = start(overrides)
    print("A worker's LAN_URL:", settings.LAN_URL, flush=True)
    print("The desk is local:", settings.DESK_IS_LOCAL, flush=True)
    return application

def on_loopback(self, address, workers, on_ready, init=server.SiteServer.__init__):
    init(self, network.Address.resolve("127.0.0.1", address.port), workers, on_ready)

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    network.lan_addresses = lambda: ["192.0.2.7"]
    network.Address.check_free = lambda self: None
    server.SiteServer.__init__ = on_loopback
    server.start_worker = start_worker
    cli.main()
"""


def announcement(server):
    wait_until(lambda: "Ctrl-C" in server.output, lambda: server.output)
    return server.output


def in_a_room(folder, option="--lan", **options):
    script = folder / "in_a_room.py"
    script.write_text(IN_A_ROOM)
    return Server(folder, option, command=[sys.executable, script], **options)


def test_a_first_start_serves_questions_and_ctrl_c_leaves_nothing(tmp_path):
    with Server(tmp_path, "--workers", "2", fresh=True) as server:
        assert f"{server.url}/\n" in announcement(server)
        link = re.search(r"/admin/setup/\S+", server.output)[0]
        assert 'name="password2"' in server.get(link).text
        assert len(json.loads(server.get("/api/v1/cards/8H/").text)["answers"]) == 3
        assert server.get("/static/admin/css/base.css").status == 200
        assert server.get("/healthz", {"Host": "elsewhere.example"}).status == 200
        before = server.output
        assert "synced" not in before

        with closing(HTTPConnection("127.0.0.1", server.port)) as open_tab:
            open_tab.request("GET", "/healthz")
            open_tab.getresponse().read()
            assert server.stop() == 0

        assert server.output == before
        with pytest.raises(ProcessLookupError):
            os.killpg(server.process.pid, 0)


@pytest.mark.parametrize("name", ["SIGKILL", "SIGHUP"])
def test_workers_follow_their_parent(tmp_path, name):
    if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN and name == "SIGHUP":
        pytest.skip("under nohup, the server is meant to outlive its terminal")
    with Server(tmp_path, "--workers", "2") as server:
        server.process.send_signal(signal.Signals[name])
        wait_until(lambda: not server.is_listening())
        assert server.process.wait() == (0 if name == "SIGHUP" else -signal.SIGKILL)


def test_a_busy_port_is_one_line_and_is_free_again_after_a_crash(tmp_path):
    with Server(tmp_path) as server:
        second = server.manage("serve", "--port", server.port)
        assert second.returncode == 1
        assert second.stderr.count("\n") == 1
        assert f"Port {server.port} is in use" in second.stderr
        assert server.restart().get("/healthz").status == 200


@pytest.mark.skipif(bool(SUITE), reason="needs a database that is a file")
def test_a_start_names_a_synced_folder_around_the_database(tmp_path):
    with Server(tmp_path / "Quiz", env={"OneDrive": str(tmp_path)}) as server:
        assert f"{tmp_path} is synced" in announcement(server)


def test_the_documents_count_as_synced_only_once_icloud_links_to_them(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    database, link = tmp_path / "Documents" / "data", tmp_path / synced_folders.ICLOUD_DRIVE / "Documents"
    link.parent.mkdir(parents=True)
    assert synced_folders.around(database) is None
    link.symlink_to(database.parent)
    assert synced_folders.around(database) == link


@pytest.mark.parametrize("option", ["--host=a..b", "--port=70000", "--workers=0"])
def test_a_bad_option_is_one_line(tmp_path, option):
    result = manage(tmp_path, "serve", option)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert option.partition("=")[0] in result.stderr


def test_lan_prints_a_qr_code_and_spawned_workers_know_the_address(tmp_path):
    with in_a_room(tmp_path) as server:
        room = f"http://192.0.2.7:{server.port}"
        assert qr_code(f"{room}/") in announcement(server)
        assert f"A worker's LAN_URL: {room}\n" in server.output
        assert server.get("/de/", {"Host": urlsplit(room).netloc}).status == 200
        assert server.get("/de/", {"Host": "elsewhere.example"}).status == 400
        assert server.stop() == 0


@pytest.mark.parametrize(
    ("option", "site_url", "is_local"),
    [
        ("--lan", "", True),
        ("--lan", "http://quiz.example:8000", True),
        ("--lan", "https://quiz.example", False),
        ("--lan-desk", "", False),
        ("--host=0.0.0.0", "", False),
    ],
)
def test_only_lan_over_plain_http_keeps_the_desk_to_the_machine(tmp_path, option, site_url, is_local):
    with in_a_room(tmp_path, option, env={"SITE_URL": site_url}) as server:
        assert "Phones on this network" in announcement(server)
        assert f"The desk is local: {is_local}\n" in server.output


def test_lan_keeps_to_allowed_hosts_and_outlives_an_encoding_without_block_characters(tmp_path):
    with in_a_room(tmp_path, env={"ALLOWED_HOSTS": "127.0.0.1", "PYTHONIOENCODING": "cp1252"}) as server:
        assert f"open http://192.0.2.7:{server.port}/" in announcement(server)
        assert "\\u2588" in announcement(server)
        assert server.get("/de/", {"Host": "192.0.2.7"}).status == 400


def test_output_that_cannot_spell_the_data_directory_stops_nothing(tmp_path):
    with Server(tmp_path / "Žofia", env={"PYTHONIOENCODING": "ascii"}) as server:
        assert "\\u017dofia" in announcement(server)
        assert server.stop() == 0
        assert "\\u017dofia" in server.manage("backup", server.folder / "backup").stdout


@pytest.mark.parametrize("has_administrator", [False, True])
def test_open_shows_the_first_link_and_later_the_desk(tmp_path, has_administrator):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" >>{opened}\n')
    browser.chmod(0o700)
    opened.touch()
    server = Server(tmp_path, "--open", "--workers", "2", env={"BROWSER": str(browser)})
    if has_administrator:
        assert server.manage("createsuperuser", "--no-input", "--username=a", "--email=a@example.org").stdout
    with server:
        wait_until(opened.read_text)
        link = "/admin/" if has_administrator else re.search(r"/admin/setup/\S+", server.output)[0]
        assert opened.read_text() == f"{server.url}{link}\n"


def test_the_rooms_address_comes_before_those_of_containers(monkeypatch):
    ips = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "virbr0": "192.168.122.1",
        "eth1": "169.254.3.3",
        "eth0": ("fe80::1", 0, 2),
        "wlan0": "10.0.0.5",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["10.0.0.5", "192.168.122.1", "172.17.0.1"]


def test_loopback_is_no_address_for_the_room():
    address = network.Address.resolve("localhost", 8000)
    assert (address.ip, address.room_hosts()) == ("127.0.0.1", [])
