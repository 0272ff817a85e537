"""The desk's pages for the web space, against a real SFTP server and a real web server."""

import stat
import threading
from dataclasses import replace

import pytest
from django.utils import timezone, translation
from pytest_django.asserts import assertContains, assertNotContains, assertRedirects

from quiz.editorial import offering
from quiz.editorial.publishing import publish
from quiz.live import snapshot
from quiz.models import Language, Site, Upload, WebsiteDownload, WebSpace
from quiz.online import runs, web_space
from quiz.upload import uploading
from quiz.upload.destination import Destination, Protocol
from quiz.upload.errors import Cause, UploadFailed
from quiz.website import exports, folder
from tests.file_servers import FileServer
from tests.forms import Form
from tests.quiz.pack_edits import copy_of, reword
from tests.upload_servers import UploadServer

pytestmark = pytest.mark.django_db

ONLINE, LOGIN, KEY, FOLDER = (f"/admin/online/{page}" for page in ("", "login/", "key/", "folder/"))
NEVER_CALLED = Destination(Protocol.FTPS, "127.0.0.1", 1, "anna", "her password")


@pytest.fixture(autouse=True)
def password_file(settings, tmp_path, monkeypatch):
    """A test does the background's work itself, with `runs.work()`, as a thread cannot see its data."""
    monkeypatch.setattr(runs, "go_on", lambda: None)
    monkeypatch.setattr(Language.objects, "all", lambda: Language.objects.filter(code="de"))
    settings.UPLOAD_PASSWORD_FILE = tmp_path / "upload_password"
    return settings.UPLOAD_PASSWORD_FILE


@pytest.fixture
def owner(admin_client):
    admin_client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return admin_client


@pytest.fixture
def host():
    with UploadServer("openssh") as server:
        yield server


def set_up(found, address="http://127.0.0.1:1/"):
    space = web_space.with_login(found)
    space.fingerprint, space.offered_key = found.fingerprint, ""
    space.folder, space.public_address = found.folder or "/quiz", address
    web_space.store(space, found.password)


def type_login(owner, host, **changed):
    login = host.destination
    letter = {"server": f"sftp://{login.host}:{login.port}", "user": login.user, "password": login.password}
    typed = letter | {"public_address": "example.ch/quiz/de/"} | changed
    return Form(owner, LOGIN, 'name="connect"').send(typed, follow=True)


def trust(owner, page):
    return Form(owner, page, 'name="key"').send(follow=True)


def put_online(owner):
    owner.post(ONLINE, {"start": "1"})
    runs.work()
    return owner.get(ONLINE)


@pytest.mark.slow
def test_she_types_the_letter_sees_the_key_once_and_makes_a_folder(owner, host, classic, password_file):
    key_page = type_login(owner, host)
    assertContains(key_page, host.destination.fingerprint)
    assertRedirects(owner.get(FOLDER), KEY)
    assertRedirects(owner.post(KEY, {"key": "SHA256:of a stale page"}), KEY)

    folders = Form(owner, trust(owner, key_page), 'name="make"')
    assertContains(folders.send({"make": "1", "name": "../up"}), "cannot be the name of a folder")
    assert web_space.destination() is None
    assertContains(folders.send({"make": "1", "name": "rätsel"}, follow=True), "The whole website")
    assert (host.home / "rätsel").is_dir()
    assert WebSpace.load().public_address == "https://example.ch/quiz/"
    assert stat.S_IMODE(password_file.stat().st_mode) == 0o600
    assertNotContains(owner.get(LOGIN), host.destination.password)

    assert type_login(owner, host, password="").redirect_chain == [(ONLINE, 302)]
    assertContains(type_login(owner, host, password="mistyped"), "does not accept this user name")
    assert web_space.destination().password == host.destination.password
    assertContains(type_login(owner, host, user="other", password=""), "Type the password")

    WebSpace.objects.update(fingerprint="SHA256:an earlier key")
    assertContains(type_login(owner, host), "not the key that the server had before")
    assert web_space.destination() is None


@pytest.mark.slow
def test_a_wrong_password_and_a_folder_with_her_other_pages_are_refused(owner, host):
    refused = trust(owner, type_login(owner, host, password="mistyped"))
    assertContains(refused, "does not accept this user name")
    assertContains(refused, "ftps://127.0.0.1")
    (host.home / "index.html").write_text("Her shop")
    folders = Form(owner, type_login(owner, host), 'name="make"')
    assertContains(folders.send({"use": "1"}), "holds index.html")
    assert web_space.destination() is None


@pytest.mark.parametrize("change", [{"host": "localhost"}, {"port": 2}, {"user": "berta"}])
def test_the_password_is_for_one_server_and_user_alone(change):
    set_up(NEVER_CALLED)
    assert web_space.destination().password == "her password"
    assert web_space.password(web_space.with_login(replace(NEVER_CALLED, **change))) == ""
    WebSpace.objects.update(**change)  # as a restore may
    assert web_space.destination() is None


def test_a_forgotten_login_leaves_nothing(owner, password_file):
    set_up(NEVER_CALLED)
    runs.start()
    owner.post(LOGIN, {"forget": "1"})
    assert (password_file.exists(), WebSpace.objects.exists(), Upload.objects.exists()) == (False,) * 3


@pytest.mark.slow
def test_a_folder_from_the_zip_is_replaced_once_she_has_seen_what_goes(owner, host, classic):
    gone = copy_of(classic, "last-year")
    publish(gone)
    folder.update(host.folder)
    host.give_to_the_user()
    gone.retired = True
    gone.save()
    with FileServer("python", host.folder) as web:
        set_up(host.destination, f"{web.url}/elsewhere/")
        question = put_online(owner)
        assertContains(question, "<b>last-year</b>")
        assertContains(owner.get("/admin/"), "waits for your decision")
        assert (host.folder / "de/packs/last-year").exists()

        Form(owner, question, 'name="take_over"').send({"replace": "1"})
        runs.work()
        assert not (host.folder / "de/packs/last-year").exists()
        assertContains(owner.get("/admin/"), "answers with error 404")

        set_up(host.destination, f"{web.url}/")
        assertContains(put_online(owner), "Online and up to date")


def test_a_new_computer_asks_for_the_password_alone(owner, classic, password_file):
    set_up(NEVER_CALLED)
    WebsiteDownload.objects.create(id=1, made_at=timezone.now(), version="the last upload", files={})
    password_file.unlink()
    start = owner.get("/admin/")
    assertContains(start, "Type the password")
    assertNotContains(start, "Download it again")


def test_a_release_is_said_to_wait_before_the_web_space_is_set_up(owner, classic):
    Site.objects.update(way=Site.Way.WEB_SPACE)
    reword(classic, "clubs-9", "de", explanation="Neu.")
    done = Form(owner, f"/admin/quiz/pack/{classic.pk}/publish/", 'name="fingerprint"').send(follow=True)
    assertContains(done, "once you put it online")
    assertNotContains(done, "reload the page")


def test_an_unlisted_pack_is_not_said_to_wait_for_an_upload_that_leaves_it_out(owner, classic):
    Site.objects.update(way=Site.Way.WEB_SPACE)
    pack = copy_of(classic)
    offering.place(pack, unlisted=True, continues=None)
    pages = f"/admin/quiz/pack/{pack.pk}/"
    published = Form(owner, f"{pages}publish/", 'name="fingerprint"').send(follow=True)
    for page in published, owner.post(f"{pages}offer/new-link/", follow=True):
        assertContains(page, "your website leaves it out")
        assertNotContains(page, "once you put it online")
    listed = Form(owner, f"{pages}change/").send({"unlisted": None}, follow=True)
    assertContains(listed, "once you put it online")


def test_the_start_page_says_what_waits_and_publishing_offers_the_button(owner, classic):
    set_up(NEVER_CALLED)
    seen = {
        "version": exports.version_of(snapshot.current()),
        "releases": {"classic": 1},
        "online_at": timezone.now(),
    }
    Upload.objects.create(id=1, state="online", **seen)
    assertContains(owner.get("/admin/"), "Online and up to date")

    reword(classic, "clubs-9", "de", explanation="Neu.")
    publishing = f"/admin/quiz/pack/{classic.pk}/publish/"
    assertContains(Form(owner, publishing, 'name="online"').send(follow=True), "once you put it online")
    start = owner.get("/admin/")
    assertNotContains(start, "Online and up to date")
    assertContains(start, "“Classic”, release 2")
    assertContains(start, 'value="Put online"')

    reword(classic, "clubs-9", "de", explanation="Noch neuer.")
    assertRedirects(Form(owner, publishing, 'name="online"').send({"online": "1"}), ONLINE)
    assert (classic.releases.count(), Upload.objects.get().state) == (3, "running")


def test_many_clicks_and_workers_make_one_upload(owner, monkeypatch):
    set_up(NEVER_CALLED)
    calls, others = [], []

    def other_worker():
        with pytest.raises(runs.AlreadyRunning), runs.alone():
            pass
        others.append("kept out")

    def upload(*_, **__):
        calls.append(1)
        owner.post(ONLINE, {"start": "1"})
        runs.work()
        thread = threading.Thread(target=other_worker)
        thread.start()
        thread.join()
        raise UploadFailed(Cause.FULL)

    monkeypatch.setattr(runs, "SECONDS_FOR_THE_LOCK", 0)
    monkeypatch.setattr(uploading, "run", upload)
    assertContains(put_online(owner), "Your web space is full.")
    assert (calls, others) == ([1], ["kept out"])


def test_a_cut_is_tried_again_and_shown_meanwhile_until_she_stops(owner, monkeypatch):
    set_up(NEVER_CALLED)
    pages = []

    def cut(*_, **__):
        pages.append(owner.get(ONLINE).text)
        if len(pages) == 3:
            owner.post(ONLINE, {"stop": "1"})
        raise UploadFailed(Cause.CUT, host="her.host")

    monkeypatch.setattr(runs, "PAUSES", [0] * 9)
    monkeypatch.setattr(uploading, "run", cut)
    assertContains(put_online(owner), "Waiting to go online")
    assert ["was cut" in page for page in pages] == [False, True, True]


def test_a_failed_export_is_worded_for_its_reader(owner):
    set_up(NEVER_CALLED)
    runs.start()
    with translation.override("de"):  # as in a new thread
        runs.work()
    assertContains(owner.get(ONLINE), "No pack of questions is published yet.")
    assertContains(owner.get(ONLINE, HTTP_ACCEPT_LANGUAGE="fr"), "Aucune question n’est encore publiée.")


def test_a_fault_of_ours_does_not_leave_it_running(owner, monkeypatch):
    set_up(NEVER_CALLED)
    monkeypatch.setattr(uploading, "run", lambda *_, **__: 1 / 0)
    assertContains(put_online(owner), "an error in this program")


def test_the_desk_asks_once_and_hides_what_nobody_reaches_on_web_space(owner, classic):
    pack, card = f"/admin/quiz/pack/{classic.pk}/", f"/admin/quiz/question/{classic.pk}/hearts-8/edit/"
    needs_a_server = [
        ("/admin/", "/admin/quiz/report/"),
        ("/admin/", "/admin/game/table/"),
        (pack, "How players answer"),
        (pack, "state=reported"),
        (card, "Open reports"),
    ]
    Form(owner, "/admin/", 'name="way"').send({"way": "web_space"})
    assertNotContains(owner.get("/admin/"), 'name="way"')
    assertContains(owner.get("/admin/"), "Set up your web space")
    assert [text for page, text in needs_a_server if text in owner.get(page).text] == []

    Form(owner, "/admin/way/", 'name="way"').send({"way": "server"})
    assert [text for page, text in needs_a_server if text not in owner.get(page).text] == []
    assertNotContains(owner.get("/admin/"), ONLINE)


@pytest.mark.parametrize(("way", "is_pointed"), [("web_space", True), ("server", False)])
@pytest.mark.usefixtures("classic")
def test_an_invitation_to_a_desk_that_nobody_reaches_points_to_the_sheet(owner, admin_user, way, is_pointed):
    Site.objects.update(way=way)
    for page in "/admin/auth/user/add/", f"/admin/auth/user/{admin_user.pk}/link/":
        assert ("format=translator" in owner.get(page, headers={"Host": "127.0.0.1"}).text) == is_pointed


def test_the_subject_of_a_players_mail_finds_the_question_even_on_another_card(owner, classic, entry):
    publish(copy_of(classic, "second"))

    def found():
        subject = "Re: Herz 8 (Klassisch, de) [classic/hearts-8]"
        listed = owner.get("/admin/quiz/question/", {"q": subject}).context["cl"].result_list
        return [(question.pack.slug, question.card) for question in listed]

    assert found() == [("classic", "hearts-8")]
    swap = {"identity": entry().identity, "other": "joker-1"}
    owner.post(f"/admin/quiz/question/{classic.pk}/hearts-8/swap/", swap)
    assert found() == [("classic", "joker-1")]


def test_the_qr_code_of_a_pack_leaves_out_a_language_at_the_end_of_the_address(owner, classic, monkeypatch):
    monkeypatch.delattr(Language.objects, "all")
    for typed in ("example.ch/quiz/de/", "example.ch/quiz/de", "example.ch/quiz/fr/index.html"):
        reply = owner.get("/admin/qr-code/", {"address": typed, "pack": "classic", "language": "de"})
        assert reply.context["target"] == "https://example.ch/quiz/de/packs/classic/", typed
