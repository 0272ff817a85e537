from io import StringIO
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command

from quiz.models import Upload, UploadMark, WebsiteDownload, WebSpace
from quiz.online import web_space
from quiz.upload import public, uploading
from quiz.upload.destination import Destination, Protocol
from switzergame_site.database import preparing
from tests.browser.stored_copy import retiring_code
from tests.file_servers import FileServer
from tests.servers import empty_data_dir, manage, prepared_data_dir
from tests.upload.conftest import files_in
from tests.upload_servers import PASSWORD


@pytest.fixture
def upload_site(site, monkeypatch, settings, tmp_path):
    settings.UPLOAD_PASSWORD_FILE = tmp_path / "upload_password"
    monkeypatch.setenv("SWITZERGAME_UPLOAD_PASSWORD", PASSWORD)
    monkeypatch.setattr(preparing, "prepare", lambda: None)

    def upload_site(*arguments):
        output = StringIO()
        call_command("upload_site", *arguments, stdout=output)
        return output.getvalue()

    return upload_site


def arguments_for(server):
    return [server.destination.address, "--fingerprint", server.destination.fingerprint]


def set_up_the_desk(to, public_address):
    space = WebSpace(id=1, protocol=to.protocol, host=to.host, port=to.port, user=to.user)
    space.fingerprint, space.folder, space.public_address = to.fingerprint, to.folder, public_address
    web_space.store(space, PASSWORD)


def test_an_address_is_read():
    read = Destination.from_address("ftps://anna%40example.ch@[::1]:2121/~/www/mein%20quiz", "secret")
    assert read == Destination(Protocol.FTPS, "::1", 2121, "anna@example.ch", "secret", "www/mein quiz")
    assert Destination.from_address(read.address, "secret") == read
    assert "secret" not in repr(read)


@pytest.mark.parametrize(
    "address",
    ["ftp://anna@127.0.0.1/", "sftp://127.0.0.1/", "sftp://anna:secret@127.0.0.1/", "sftp://a:secret/@"],
)
def test_a_bad_address_is_refused_and_not_repeated(address):
    with pytest.raises(CommandError, match="The address cannot be used") as refusal:
        call_command("upload_site", address)
    assert "secret" not in str(refusal.value)


def test_an_unknown_key_is_shown(upload_site, openssh):
    with pytest.raises(CommandError, match="--fingerprint") as refusal:
        upload_site(openssh.destination.address)
    assert openssh.destination.fingerprint in str(refusal.value)


def test_a_dry_run_and_taking_over(upload_site, openssh, site):
    arguments = arguments_for(openssh)
    assert "9 files would be added" in upload_site(*arguments, "--dry-run")
    assert not openssh.folder.exists()
    assert "8 sent, 0 removed" in upload_site(*arguments)
    UploadMark.objects.all().delete()
    site.change("two")
    with pytest.raises(CommandError, match="--take-over"):
        upload_site(*arguments)
    assert "Would remove offline/one/de.json" in upload_site(*arguments, "--take-over", "--dry-run")
    assert "2 sent, 1 removed" in upload_site(*arguments, "--take-over")


def test_without_an_address_it_uses_the_desks_web_space(upload_site, openssh, site):
    with pytest.raises(CommandError, match="No web space is set up"):
        upload_site()
    with FileServer("python", openssh.home) as web:
        set_up_the_desk(openssh.destination, f"{web.url}/quiz/")
        assert f"Players have it at {web.url}/quiz/" in upload_site()
    assert files_in(openssh.folder) == site.exported


def test_ctrl_c_before_players_have_it_is_not_stored_as_online(upload_site, openssh, monkeypatch):
    set_up_the_desk(openssh.destination, "http://127.0.0.1:1/")
    monkeypatch.setattr(public, "check", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        upload_site()
    assert not Upload.objects.filter(state=Upload.State.ONLINE).exists()


@pytest.mark.slow
def test_examining_counts_as_no_download(classic, openssh):
    assert "de/cards/hearts-8/index.html" in uploading.examine(openssh.destination).to_send
    assert not WebsiteDownload.objects.exists()


@pytest.mark.slow
def test_the_folder_equals_the_export_and_a_backup_knows_how_new_it_is(openssh, tmp_path):
    def command(laptop, *arguments):
        return manage(laptop, *arguments, env={"SWITZERGAME_UPLOAD_PASSWORD": PASSWORD})

    old, new = prepared_data_dir(tmp_path / "old"), empty_data_dir(tmp_path / "new")
    command(old, "shell", "-c", retiring_code("classic")).check_returncode()
    upload = ["upload_site", *arguments_for(openssh)]
    first = command(old, *upload)
    assert (first.returncode, first.stderr) == (0, "")
    command(old, "export_site", tmp_path / "export").check_returncode()
    assert files_in(openssh.folder) == files_in(tmp_path / "export")

    command(old, "backup", tmp_path / "backup").check_returncode()
    command(new, "restore", tmp_path / "backup").check_returncode()
    (openssh.folder / "index.html").unlink()
    assert "1 sent, 0 removed" in command(new, *upload).stdout
    assert "is newer than what this installation knows" in command(old, *upload).stderr
