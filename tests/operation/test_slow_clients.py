"""Phones that leave the network, crawl, or only hold a connection open must not stop the others."""

import gzip
import json
import socket
import sqlite3
import sys
import time
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPResponse

import pytest

from switzergame_site.serving.senders import MAX_BODY_BYTES, MAX_UPLOAD_BYTES
from switzergame_site.serving.server import CONNECTIONS, SECONDS_OF_SILENCE
from tests.game.tables import Game, over_http
from tests.servers import PATIENCE, Server, connect, wait_until

from .people import FORM, Editor, needs_signals, play

pytestmark = [pytest.mark.slow, needs_signals]

SHORT_SILENCE = 2
# The real command, with less patience, from a shell that allows as few open files as that of macOS.
IMPATIENT = f"""
import resource
from switzergame_site import cli
from switzergame_site.serving import server

server.SECONDS_OF_SILENCE = {SHORT_SILENCE}
if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    cli.main()
"""
FEW_ADDRESSES = ["198.51.100.1", "198.51.100.2", "198.51.100.3"]
LARGE_FILE = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"
DOWNLOAD = f"GET {LARGE_FILE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode()
REPORT = json.dumps({"pack": "classic", "card": "8H", "language": "en", "message": "Slowly"}).encode()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("impatient")
    (folder / "impatient.py").write_text(IMPATIENT)
    with Server(folder, command=[sys.executable, folder / "impatient.py"]) as server:
        yield server
        assert "Traceback" not in server.output


@pytest.fixture(scope="module")
def editor(server):
    return Editor(server)


def head(path, framing, content_type="application/json"):
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Type: {content_type}", framing]
    return "\r\n".join([*lines, "", ""]).encode()


def begin(server, data):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)
    phone.sendall(data)
    return phone


def reply_to(phone):
    with HTTPResponse(phone) as reply:
        reply.begin()
        return reply.status, reply.read().decode()


def is_waiting(phone):
    phone.setblocking(False)
    try:
        phone.recv(1, socket.MSG_PEEK)
    except BlockingIOError:
        return True
    return False


def reports(server):
    with connect(server.data_dir) as database:
        return [message for (message,) in database.execute("SELECT message FROM quiz_report").fetchall()]


def test_others_play_on_while_fifty_phones_are_stalled_in_mid_tap(tmp_path):
    with Server(tmp_path) as server, ExitStack() as phones:
        game = Game(over_http(server), deck="dealt")
        half_a_tap = head(f"{game.path}actions/", "Content-Length: 40") + b'{"version":0'
        stalled = [phones.enter_context(begin(server, half_a_tap)) for _ in range(50)]
        assert server.get("/api/v1/cards/8H/").status == 200
        play(game)
        assert all(is_waiting(phone) for phone in stalled)
        assert server.stop() == 0
        assert "Traceback" not in server.output


@pytest.mark.parametrize(
    "rest", [b"Content-Length: 99\r\n\r\n{", b"Transfer-Encoding: chunked\r\n\r\n1\r\n{"]
)
def test_a_stalled_body_is_answered_and_its_connection_closed(server, rest):
    assert SECONDS_OF_SILENCE < 30
    with begin(server, b"POST /api/v1/reports/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + rest) as phone:
        status, body = reply_to(phone)
        assert (status, json.loads(body)["code"]) == (408, "request_timeout")
        assert phone.recv(1) == b""


def test_only_an_editor_may_send_a_whole_deck_of_photos(server, editor):
    def announce(cookie):
        framing = f"Content-Length: {MAX_UPLOAD_BYTES + 1}\r\nAccept-Language: en\r\nCookie: {cookie}"
        with begin(server, head("/admin/quiz/motif/import/", framing)) as phone:
            return reply_to(phone)

    for cookie in ("csrftoken=any", f"sessionid={'a' * 32}"):
        status, page = announce(cookie)
        assert (status, "Your login has ended." in page) == (413, True)
    status, _page = announce(f"sessionid={editor.cookies['sessionid'].value}")
    assert status == 408  # the server waited for the photos


def test_a_browser_that_sends_all_before_it_reads_learns_that_its_login_has_ended(server):
    reply = server.request("POST", "/admin/quiz/pack/", bytes(30_000_000), {"Accept-Language": "en"})
    assert (reply.status, "Your login has ended." in reply.text) == (413, True)


def test_a_cookie_with_an_umlaut_leaves_the_login_alone(server, editor):
    cookies = f"ort=Zürich; sessionid={editor.cookies['sessionid'].value}"
    for encoding in ("utf-8", "latin-1"):
        assert server.get("/admin/", {"Cookie": cookies.encode(encoding)}).status == 200


def test_a_broken_chunked_body_is_not_stored(server):
    report = REPORT.replace(b"Slowly", b"Broken")
    start = head("/api/v1/reports/", "Transfer-Encoding: chunked") + b"%x\r\n%s\r\n" % (len(report), report)
    with begin(server, start + b"no size\r\n") as phone:
        assert b" 201 " not in phone.recv(4096)
    with begin(server, start + b"0\r\n\r\n") as phone:
        assert reply_to(phone)[0] == 201
    assert reports(server).count("Broken") == 1


def test_a_backup_arrives_whole_and_with_its_length(server, editor, tmp_path):
    editor.request("GET", "/admin/")
    form = f"csrfmiddlewaretoken={editor.cookies['csrftoken'].value}"
    cookies = "; ".join(f"{name}={each.value}" for name, each in editor.cookies.items())
    framing = f"Content-Length: {len(form)}\r\nAccept-Encoding: gzip\r\nCookie: {cookies}"
    with begin(server, head("/admin/backup/", framing, FORM) + form.encode()) as phone:
        reply = HTTPResponse(phone)
        reply.begin()
        assert (tmp_path / "backup").write_bytes(reply.read()) == int(reply.headers["Content-Length"])
    with closing(sqlite3.connect(tmp_path / "backup")) as backup:
        assert backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_large_file_is_the_same_compressed(server):
    with begin(server, DOWNLOAD[:-2] + b"Accept-Encoding: gzip\r\n\r\n") as phone:
        reply = HTTPResponse(phone)
        reply.begin()
        assert gzip.decompress(reply.read()).decode() == server.get(LARGE_FILE).text


@pytest.mark.skipif(sys.platform != "linux", reason="asks Linux for the connection's state")
def test_a_reply_that_is_not_read_is_ended(server):
    def has_ended():
        try:
            phone.send(b"\r\n")
        except ConnectionError:
            return True
        return False

    with begin(server, DOWNLOAD * 8) as phone:
        wait_until(has_ended)


def test_a_few_visitors_cannot_use_up_the_room_for_bodies(tmp_path):
    def stall(address, sent):
        framing = f"Content-Length: {MAX_BODY_BYTES}\r\nX-Forwarded-For: {address}"
        phones.enter_context(begin(server, head("/api/v1/rulings/", framing) + bytes(sent)))

    def is_refused(address):
        stall(address, 500_000)
        return report(address) == 429

    def report(address):
        headers = {"Content-Type": "application/json", "X-Forwarded-For": address}
        return server.request("POST", "/api/v1/reports/", REPORT + b" " * 1_000_000, headers).status

    with Server(tmp_path, env={"SWITZERGAME_PROXIES": "1"}) as server:
        with ExitStack() as phones:
            for address in FEW_ADDRESSES:
                for _ in range(8):
                    stall(address, MAX_BODY_BYTES - 1)
                wait_until(partial(is_refused, address))
            assert report("203.0.113.1") == 201
            play(Game(over_http(server), deck="dealt"))
        wait_until(lambda: report(FEW_ADDRESSES[0]) == 201)


def test_a_silent_connection_is_closed(server):
    lookup = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with begin(server, b"") as mute, begin(server, lookup[:20]) as halfway, begin(server, lookup) as idle:
        assert reply_to(idle)[0] == 200
        assert [phone.recv(1) for phone in (mute, halfway, idle)] == [b""] * 3


def test_a_form_that_is_cut_short_is_not_stored(server):
    start = head("/en/cards/hearts-8/report/", "Content-Length: 99", FORM)
    with begin(server, start + b"message=Half") as phone:
        assert server.get("/healthz").status == 200
        phone.shutdown(socket.SHUT_WR)
        while phone.recv(4096):
            pass
    assert (
        server.request("POST", "/en/cards/hearts-8/report/", "message=All", {"Content-Type": FORM}).status
        == 302
    )
    assert {"Half", "All"} & set(reports(server)) == {"All"}


def test_a_slow_but_steady_body_arrives(server):
    with begin(server, head("/api/v1/reports/", f"Content-Length: {len(REPORT)}")) as phone:
        for byte in REPORT:
            phone.sendall(bytes([byte]))
            time.sleep(1.5 * SHORT_SILENCE / len(REPORT))
        assert reply_to(phone)[0] == 201
    assert "Slowly" in reports(server)


def test_a_view_may_work_for_longer_than_a_client_may_be_silent(server):
    with connect(server.data_dir) as database:
        is_sqlite = not hasattr(database, "pgconn")
        database.execute("BEGIN IMMEDIATE" if is_sqlite else "BEGIN; LOCK TABLE quiz_report")
        phone = begin(server, head("/api/v1/reports/", f"Content-Length: {len(REPORT)}") + REPORT)
        with begin(server, b"") as mute:
            assert mute.recv(1) == b""
    with phone:
        assert reply_to(phone)[0] == 201


def test_downloads_that_nobody_reads_hold_no_thread_and_only_their_share_of_memory(tmp_path):
    def ask(address):
        download = DOWNLOAD.replace(b"Host:", f"X-Forwarded-For: {address}\r\nHost:".encode())
        return phones.enter_context(begin(server, download * 8))

    def is_refused(address):
        ask(address).recv(12)
        return server.get(LARGE_FILE, {"X-Forwarded-For": address}).status == 429

    with Server(tmp_path, env={"SWITZERGAME_PROXIES": "1"}) as server:
        with ExitStack() as phones:
            for address in FEW_ADDRESSES:
                for _ in range(160):
                    ask(address)
                wait_until(partial(is_refused, address))
            assert server.get("/api/v1/cards/8H/").status == 200
            assert server.get(LARGE_FILE, {"X-Forwarded-For": "203.0.113.1"}).status == 200
        wait_until(lambda: server.get(LARGE_FILE, {"X-Forwarded-For": FEW_ADDRESSES[0]}).status == 200)
        assert "Traceback" not in server.output


def test_300_phones_may_hold_six_connections_each(tmp_path):
    resource = pytest.importorskip("resource")
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, CONNECTIONS), hard))
    script = tmp_path / "few_files.py"
    script.write_text(IMPATIENT.replace(f"SILENCE = {SHORT_SILENCE}", f"SILENCE = {10 * PATIENCE}"))
    lookup = b"GET /api/v1/cards/8H/ HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    with Server(tmp_path, command=[sys.executable, script]) as server, ExitStack() as phones:
        for _ in range(300 * 6):
            assert reply_to(phones.enter_context(begin(server, lookup)))[0] == 200
