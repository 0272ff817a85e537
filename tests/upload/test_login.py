"""The way from a host's letter to a folder, and the look at the public address."""

import socket
from dataclasses import replace

import pytest
from django.utils import translation

from quiz.upload import connection, folders, login, public
from quiz.upload.destination import Destination, Protocol
from quiz.upload.errors import SENTENCES, Cause, UploadFailed
from quiz.upload.uploading import run
from tests.file_servers import FileServer
from tests.upload.conftest import failure_of, place
from tests.upload_servers import PASSWORD, USER


def test_the_protocol_and_the_key_are_found_out(server):
    found = login.find(f" 127.0.0.1:{server.port} ", USER, PASSWORD)
    assert found == replace(server.destination, folder="")
    assert login.check(found) == (str(server.home) if server.kind == "openssh" else "/")


def test_a_wrong_password(server):
    destination = replace(server.destination, password="wrong")
    assert failure_of(login.check, destination).cause == Cause.WRONG_PASSWORD


def test_no_login_is_tried_before_the_key_is_accepted(openssh):
    login.find(f"sftp://127.0.0.1:{openssh.port}", USER, PASSWORD)
    for fingerprint, cause in [("", Cause.UNKNOWN_KEY), ("SHA256:another", Cause.CHANGED_KEY)]:
        refusal = failure_of(login.check, replace(openssh.destination, fingerprint=fingerprint))
        assert refusal.cause == cause
        assert openssh.destination.fingerprint in str(refusal)
    assert USER not in openssh.log.read_text()
    login.check(openssh.destination)
    assert USER in openssh.log.read_text()


def logging_vsftpd(start, log, *settings):
    return start("vsftpd", "xferlog_enable=YES", "log_ftp_protocol=YES", f"vsftpd_log_file={log}", *settings)


def test_no_login_is_tried_without_encryption(start, tmp_path):
    server = logging_vsftpd(start, tmp_path / "log", "ssl_enable=NO")
    assert failure_of(login.check, server.destination).cause == Cause.NO_ENCRYPTION
    assert (
        failure_of(login.find, f"ftp://127.0.0.1:{server.port}", USER, PASSWORD).cause == Cause.NO_ENCRYPTION
    )
    assert "AUTH TLS" in (tmp_path / "log").read_text()
    assert USER not in (tmp_path / "log").read_text()


def test_no_login_is_tried_with_a_bad_certificate(start, tmp_path, monkeypatch):
    server = logging_vsftpd(start, tmp_path / "log")
    by_another_name = replace(server.destination, host="localhost")
    assert failure_of(login.check, by_another_name).cause == Cause.BAD_CERTIFICATE
    monkeypatch.delenv("SSL_CERT_FILE")
    assert failure_of(login.check, server.destination).cause == Cause.BAD_CERTIFICATE
    assert "AUTH TLS" in (tmp_path / "log").read_text()
    assert USER not in (tmp_path / "log").read_text()


@pytest.mark.parametrize("protocol", Protocol)
def test_a_silent_server_and_a_closed_port(protocol, monkeypatch):
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        destination = Destination(protocol, *mute.getsockname(), USER, PASSWORD)
        assert failure_of(login.check, destination).cause == Cause.UNREACHABLE
        mute.listen()
        monkeypatch.setattr(connection, "PATIENCE", 0.3)
        assert failure_of(login.check, destination).cause == Cause.SILENT


@pytest.mark.parametrize("typed", ["", "my host", "127.0.0.1:port", "[::1"])
def test_what_is_no_servers_name(typed):
    assert failure_of(login.find, typed, USER, PASSWORD).cause == Cause.BAD_SERVER_NAME


def test_folders_are_listed_made_and_checked(server):
    home = replace(server.destination, folder="")
    assert folders.inside(home) == []
    made = folders.make(home, "Mein Rätsel")
    place(server, {"index.html": b"theirs", "../a file": b"", "../.hidden/x": b""})
    assert folders.inside(home) == ["Mein Rätsel", "quiz"]
    folders.check(replace(home, folder=made))
    assert list((server.home / "Mein Rätsel").iterdir()) == []
    assert failure_of(folders.check, server.destination).cause == Cause.OTHER_PAGES
    assert failure_of(folders.inside, replace(home, folder="missing")).cause == Cause.WRONG_FOLDER
    for name in ("..", "a/b", "a\r\nb"):
        assert failure_of(folders.make, home, name).cause == Cause.BAD_FOLDER_NAME


def test_the_public_address_says_what_it_shows(openssh, site):
    outcome = run(openssh.destination)
    with FileServer("python", openssh.home) as web:
        public.check(f"{web.url}/quiz", outcome.version)
        assert failure_of(public.check, f"{web.url}/quiz/", "two").cause == Cause.PUBLIC_OTHER_VERSION
        assert "404" in str(failure_of(public.check, f"{web.url}/other/", outcome.version))
        (openssh.folder / "index.html").write_text("Welcome to your new web space")
        assert failure_of(public.check, f"{web.url}/quiz/", outcome.version).cause == Cause.PUBLIC_OTHER_PAGE
    assert failure_of(public.check, web.url, outcome.version).cause == Cause.PUBLIC_UNREACHABLE


def test_each_cause_has_its_own_sentence_in_the_readers_language():
    assert len({str(SENTENCES[cause]) for cause in Cause if cause != Cause.NO_EXPORT}) == len(Cause) - 1
    failure = UploadFailed(Cause.FULL)
    with translation.override("de"):
        assert "voll" in str(failure)
