"""What ends up in the folder, on real servers."""

import json
import shutil
from dataclasses import replace

import pytest

from quiz.models import UploadMark
from quiz.upload import connection, sending, uploading
from quiz.upload.errors import Cause
from quiz.upload.examining import WHATEVER_IS_THERE, Holds
from quiz.upload.record import RECORD
from quiz.upload.remote import RemoteFolder
from quiz.upload.sending import Step
from quiz.upload.uploading import examine, run
from tests.upload.conftest import failure_of, files_in, place
from tests.upload_servers import Relay

CARD = "de/cards/hearts-8/index.html"
HOSTS_OWN = {".htaccess": b"Options", ".well-known/acme/token": b"t", "cgi-bin/run": b"", "robots.txt": b"#"}


class Stop(Exception):
    pass


def after_sending(count, action):
    """A callback for the progress that acts once."""
    actions = [action]

    def on_progress(progress):
        if actions and progress.step == Step.SENDING and progress.done == count:
            actions.pop()()

    return on_progress


def stop():
    raise Stop


def many_pages(text, count=30):
    return {f"de/{number}.html": text for number in range(count)}


def test_it_sends_all_then_only_what_changed_and_removes_what_is_retired(server, site):
    place(server, HOSTS_OWN)
    assert run(server.destination)[:4] == (8, 8, 0, "one")
    assert files_in(server.folder) == site.exported | HOSTS_OWN
    assert all(path.stat().st_mode & 0o004 for path in server.folder.rglob("*"))
    place(server, {"de/mine.html": b"mine", "notes.txt": b"mine"})
    untouched = (server.folder / "index.html").stat().st_ino

    del site["de/packs/old/index.html"]
    site.change("two", {CARD: b"Chur"})  # of the same size
    assert run(server.destination)[:4] == (7, 3, 2, "two")
    mine = {"de/mine.html": b"mine", "notes.txt": b"mine"}
    assert files_in(server.folder) == site.exported | HOSTS_OWN | mine
    assert not (server.folder / "de/packs").exists()
    assert (server.folder / "index.html").stat().st_ino == untouched

    record = (server.folder / RECORD).read_bytes()
    assert run(server.destination)[:4] == (7, 0, 0, "two")
    assert (server.folder / RECORD).read_bytes() == record


def test_what_was_deleted_or_cut_short_on_the_server_is_sent_again(server, site):
    destination = replace(server.destination, folder="www/Mein Rätsel")
    folder = server.home / "www/Mein Rätsel"
    run(destination)
    shutil.rmtree(folder / "de/cards")
    (folder / "static/empty.css").unlink()
    (folder / "service-worker.js").write_bytes(b"")
    assert run(destination).sent == 3
    assert files_in(folder) == site.exported


def test_the_index_follows_all_that_it_names_and_nothing_goes_before_it_has_arrived(
    openssh, site, monkeypatch
):
    run(openssh.destination)
    before = site.exported
    site.change("two", {CARD: b"Zug", "static/new.css": b"new", "service-worker.js": b"a new worker"})
    seen, put = {}, RemoteFolder.put

    def watched(folder, name, content):
        paths = {each: openssh.folder / each for each in before | site}
        seen[name] = {each: path.read_bytes() for each, path in paths.items() if path.exists()}
        put(folder, name, content)

    monkeypatch.setattr(RemoteFolder, "put", watched)
    with (openssh.folder / "service-worker.js").open("rb") as being_fetched:
        run(openssh.destination)
        assert being_fetched.read() == b"worker"  # it was replaced, and never written into
    assert {"static/new.css", "offline/two/de.json"} <= seen[CARD].keys()
    at_the_index = seen["offline/index.json"]
    assert (at_the_index[CARD], at_the_index["service-worker.js"]) == (b"Zug", b"a new worker")
    assert "offline/one/de.json" in at_the_index


def test_a_cut_connection_is_made_again(server, site):
    site.update(many_pages(b"page"))
    with Relay(server.port) as relay:
        progress = []
        cut_once = after_sending(8, relay.cut)
        run(
            replace(server.destination, port=relay.port),
            "",
            lambda now: progress.append(now) or cut_once(now),
        )
    first, second = [now.total for now in progress if now.step == Step.SENDING and now.done == 0]
    assert second <= first - 8
    assert files_in(server.folder) == site.exported


@pytest.mark.slow
def test_a_first_upload_goes_on_after_a_restart(server, site):
    site.update(many_pages(b"page"))
    with pytest.raises(Stop):
        run(server.destination, on_progress=after_sending(10, stop))
    arrived = files_in(server.folder)
    assert len(arrived) >= 10
    assert "offline/index.json" not in arrived
    place(server, {"switzergame-part-0123": b"half a fi"})
    assert run(server.destination).sent == len(site) - len(arrived)
    assert files_in(server.folder) == site.exported


def test_files_of_an_unchanged_size_are_neither_all_sent_again_nor_taken_for_sent(openssh, site, monkeypatch):
    monkeypatch.setattr(sending, "RECORD_EVERY", 10)
    site.update(many_pages(b"old"))
    run(openssh.destination)
    site.change("two", many_pages(b"new"))
    with pytest.raises(Stop):
        run(openssh.destination, on_progress=after_sending(15, stop))
    assert 10 < len(examine(openssh.destination).to_send) < 30
    site.change("one", many_pages(b"old"))  # the change is taken back
    run(openssh.destination)
    assert files_in(openssh.folder) == site.exported


@pytest.mark.slow
def test_a_server_that_falls_silent_is_given_up(server, site, monkeypatch):
    monkeypatch.setattr(uploading, "PAUSES", ())
    monkeypatch.setattr(connection, "PATIENCE", 2)
    with Relay(server.port) as relay:
        silence = after_sending(0, lambda: setattr(relay, "is_silent", True))
        assert (
            failure_of(run, replace(server.destination, port=relay.port), "", silence).cause == Cause.SILENT
        )


@pytest.mark.parametrize(
    ("kind", "settings", "limits"),
    [
        ("openssh", [], {"largest_file": 400_000}),
        ("vsftpd", [], {"largest_file": 400_000}),
        ("pure-ftpd", ["--quota", "1000:1"], {}),
    ],
)
def test_a_full_quota_leaves_the_old_website_whole(start, site, kind, settings, limits):
    server = start(kind, *settings, **limits)
    run(server.destination)
    before = site.exported
    site.change("two", {"pictures/large.webp": bytes(3_000_000)})
    assert failure_of(run, server.destination).cause == Cause.FULL
    left = files_in(server.folder)
    left.pop("offline/two/de.json", None)
    assert left == before


def test_a_host_that_allows_few_connections_gets_all_files(start, site):
    server = start("vsftpd", "max_per_ip=2")
    site.update(many_pages(b"page", 10))
    run(server.destination)
    assert files_in(server.folder) == site.exported


def test_a_folder_that_cannot_be_made_or_written_in(server, site):
    server.folder.mkdir()  # root's
    assert failure_of(run, server.destination).cause == Cause.NOT_WRITABLE
    assert failure_of(run, replace(server.destination, folder="quiz/below")).cause == Cause.WRONG_FOLDER


def test_somebody_elses_pages_are_never_taken_over(server, site):
    theirs = {"index.php": b"shop", ".htaccess": b""}
    place(server, theirs)
    refusal = failure_of(run, server.destination, WHATEVER_IS_THERE)
    assert (refusal.cause, refusal.details["name"]) == (Cause.OTHER_PAGES, "index.php")
    assert sorted(path.name for path in server.folder.iterdir()) == sorted(theirs)


def test_a_file_of_the_owners_beside_the_website_is_not_overwritten(openssh, site):
    run(openssh.destination)
    place(openssh, {"fr/index.html": b"mine"})
    site["fr/index.html"] = b"ours"
    assert failure_of(run, openssh.destination).details["name"] == "fr/index.html"
    assert (openssh.folder / "fr/index.html").read_bytes() == b"mine"


def test_a_web_config_is_kept_up_to_date_until_it_is_somebody_elses(openssh, site):
    for content in (b"ours", b"ours, changed"):
        site["web.config"] = content
        run(openssh.destination)
        assert (openssh.folder / "web.config").read_bytes() == content
    place(openssh, {"web.config": b"the host's"})
    for content in (b"ours again", b"ours, anew"):  # of the same size as the host's
        site["web.config"] = content
        run(openssh.destination)
        assert (openssh.folder / "web.config").read_bytes() == b"the host's"


def test_another_installations_website_goes_only_once_it_has_been_seen(openssh, site):
    run(openssh.destination)
    theirs = site.exported
    UploadMark.objects.all().delete()
    del site["de/packs/old/index.html"]
    refusal = failure_of(run, openssh.destination)
    assert refusal.cause == Cause.ANOTHER_SITE
    assert refusal.examination.to_remove == ["de/packs/old/index.html"]
    assert failure_of(run, openssh.destination, "a stale token").cause == Cause.ANOTHER_SITE
    assert files_in(openssh.folder) == theirs
    run(openssh.destination, refusal.examination.token)
    assert files_in(openssh.folder) == site.exported
    assert examine(openssh.destination).holds == Holds.OURS


def test_an_older_backup_stays_outdated_however_often_it_uploads_elsewhere(openssh, site):
    run(openssh.destination)
    backup = list(UploadMark.objects.values_list("id", flat=True))
    site.change("two")
    run(openssh.destination)
    UploadMark.objects.exclude(id__in=backup).delete()
    site.change("one")
    for elsewhere in ("a", "b"):
        run(replace(openssh.destination, folder=elsewhere))
    assert failure_of(run, openssh.destination).cause == Cause.NEWER


@pytest.mark.parametrize("over", ["nothing", "an upload", "an upload that broke off"])
def test_a_folder_filled_from_the_zip_is_replaced_with_consent(openssh, site, over):
    if over == "an upload":
        run(openssh.destination)
    elif over == "an upload that broke off":
        with pytest.raises(Stop):
            run(openssh.destination, on_progress=after_sending(1, stop))
    ours = dict(site)
    site.change("zip", {CARD: b"Chur", "de/retired.html": b"old"})
    place(openssh, site.exported)
    site.clear()
    site.update(ours)
    refusal = failure_of(run, openssh.destination)
    assert refusal.cause == Cause.OUR_ZIP
    assert refusal.examination.to_remove == ["de/retired.html", "offline/zip/de.json"]
    run(openssh.destination, refusal.examination.token)
    assert files_in(openssh.folder) == site.exported


def test_a_damaged_record_needs_consent(openssh, site):
    run(openssh.destination)
    (openssh.folder / RECORD).write_text('{"files": [')
    assert examine(openssh.destination).needs_consent


def test_no_name_in_the_record_leads_outside_the_folder(server, site):
    run(server.destination)
    precious = server.home / "shop" / "index.html"
    precious.parent.mkdir()
    precious.write_text("shop")
    (server.folder / "link").symlink_to("../shop")
    place(server, {".htaccess": b"Options"})
    record = json.loads((server.folder / RECORD).read_text())
    names = ["../shop/index.html", str(precious), "/shop/index.html", "link/index.html", ".htaccess"]
    for name in [*names, "de/../../shop/index.html", "de/x\r\nDELE /shop/index.html", "de", ""]:
        record["files"][name] = ["0", 4]
    (server.folder / RECORD).write_text(json.dumps(record))
    site.change("two")
    assert run(server.destination).removed == 1
    assert precious.exists()
    assert (server.folder / ".htaccess").exists()

    site["link/new.html"] = b"ours"
    assert failure_of(run, server.destination).cause == Cause.OTHER_PAGES
    assert list(precious.parent.iterdir()) == [precious]
