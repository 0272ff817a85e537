"""Every form of the desk acts once, and keeps what was typed."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.db.models import F
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from quiz import exporting
from quiz.editorial import drafts, editing, history
from quiz.models import FormReceipt, Language, Pack
from quiz.web import rate_limits
from switzergame_site.desk import once
from tests.forms import Form
from tests.operation.people import PASSWORD, Editor, needs_signals
from tests.servers import Server, connect

TYPED = "Wie hoch ist das «Horu» <b>?"
UNSENT = 'id="login-form"'
LOGIN = {"_login-username": "heidi", "_login-password": PASSWORD}


@pytest.fixture
def heidi(django_user_model):
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    client.user = django_user_model.objects.create_superuser("heidi", password=PASSWORD)
    client.force_login(client.user, backend="django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture
def screen(classic):
    return f"/admin/quiz/question/{classic.pk}/hearts-8/edit/"


def german_question(pack, card="hearts-8"):
    return drafts.read(pack).entries[card].texts["de"].asked.question


def test_a_double_click_swaps_once_and_says_so_once(heidi, classic, screen):
    before = german_question(classic)
    swap = Form(heidi, screen, 'name="other"')
    first = swap.send({"other": "joker-1"})
    second = swap.send({"other": "joker-1"}, follow=True)
    assert second.redirect_chain == [(first.url, 302)]
    assertContains(second, "have swapped their questions", count=1)
    assert german_question(classic, "joker-1") == before


def test_the_second_click_brings_the_message_that_the_browser_dropped_with_the_first(heidi):
    add = Form(heidi, "/admin/quiz/language/add/")
    add.send({"code": "rm", "name": "<i>Rumantsch"})
    del heidi.cookies["messages"]
    page = add.send({"code": "rm", "name": "<i>Rumantsch"}, follow=True)
    assertContains(page, '/rm/change/">&lt;i&gt;Rumantsch</a>” was added successfully')


def test_a_double_click_on_an_import_makes_one_pack_and_says_that_it_did(heidi, classic):
    file = SimpleUploadedFile("Klasse.csv", exporting.export(drafts.read(classic), "csv").data)
    preview = Form(heidi, "/admin/quiz/pack/import/", 'name="file"').send({"file": file})
    form = Form(heidi, preview, 'name="confirm"')
    button = {"confirm": re.search(r'name="confirm" value="([\w-]+)"', preview.text)[1]}
    first, second = form.send(button), form.send(button)
    assert first.url == second.url
    assertContains(heidi.get(second.url), "Imported into the draft")
    assert Pack.objects.count() == 2


def test_a_form_that_comes_again_much_later_claims_nothing(heidi, classic, screen):
    swap = Form(heidi, screen, 'name="other"')
    swap.send({"other": "joker-1"}, follow=True)
    FormReceipt.objects.update(received_at=F("received_at") - timedelta(hours=1))
    page = swap.send({"other": "joker-1"}, follow=True)
    assertContains(page, "Sending it again has changed nothing")
    assertNotContains(page, "have swapped")
    assert len(history.steps(classic)) == 2


def test_the_same_action_from_a_new_page_acts_again(heidi, classic, screen):
    before = german_question(classic)
    for _twice in range(2):
        Form(heidi, screen, 'name="other"').send({"other": "joker-1"})
    assert (german_question(classic), len(history.steps(classic))) == (before, 3)


def test_a_form_is_known_by_its_nonce_whatever_its_csrf_token(heidi, classic, screen):
    before = german_question(classic)
    first = Form(heidi, screen, 'name="other"')
    del first.fields["identity"]  # by which a swap itself would refuse a stale page
    first.send({"other": "joker-1"})
    first.send({"other": "joker-1", "csrfmiddlewaretoken": heidi.cookies["csrftoken"].value})
    assert german_question(classic, "joker-1") == before
    second = Form(heidi, screen, 'name="other"')
    second.send({"other": "joker-1", "csrfmiddlewaretoken": first.fields["csrfmiddlewaretoken"]})
    assert german_question(classic) == before


def test_a_form_that_has_acted_does_not_act_again_after_a_new_login(heidi, classic, screen):
    before = german_question(classic)
    swap = Form(heidi, screen, 'name="other"')
    del swap.fields["identity"]
    swap.send({"other": "joker-1"})
    end_the_login(heidi)
    assert Form(heidi, swap.send({"other": "joker-1"}), UNSENT).send(LOGIN).status_code == 302
    assert german_question(classic, "joker-1") == before


def test_a_form_that_failed_can_be_sent_again(heidi, classic, screen, monkeypatch):
    def away(*arguments, **options):
        raise OperationalError

    form = Form(heidi, screen, 'id="question"')
    with monkeypatch.context() as patch, suppress(OperationalError):
        patch.setattr(editing, "save", away)
        form.send({"de-question": TYPED})
    assert german_question(classic) != TYPED
    form.send({"de-question": TYPED})
    assert german_question(classic) == TYPED


def test_a_form_that_is_still_at_work_is_not_begun_again_unless_it_was_abandoned(heidi, screen, monkeypatch):
    monkeypatch.setattr(once, "SECONDS_TO_WAIT", 0)
    form = Form(heidi, screen, 'id="question"')
    form.send()
    FormReceipt.objects.update(led_to="")
    waiting = form.send()
    assertContains(waiting, "still being worked on", status_code=409)
    # It asks for the same receipt, and does not count as a new form.
    assert Form(heidi, waiting, UNSENT).send().status_code == 409
    FormReceipt.objects.update(received_at=F("received_at") - once.ABANDONED_AFTER)
    assert form.send().status_code == 302


def end_the_login(client):
    Session.objects.all().delete()


def renew_the_token(client):
    client.cookies["csrftoken"] = "x" * 32


def drop_all_cookies(client):
    client.cookies.clear()


@pytest.mark.parametrize("mishap", [end_the_login, renew_the_token, drop_all_cookies])
def test_typed_text_outlives_the_login_and_the_token(heidi, classic, screen, mishap):
    form = Form(heidi, screen, 'id="question"')
    mishap(heidi)
    held = form.send({"de-question": TYPED})
    assertContains(held, "Not saved yet", status_code=403)
    assert ("_login-password" in held.text) == (mishap is not renew_the_token)
    assert "no-store" in held["Cache-Control"]
    assert german_question(classic) != TYPED
    assertContains(Form(heidi, held, UNSENT).send(LOGIN, follow=True), "is saved in the draft")
    assert german_question(classic) == TYPED


def test_wrong_passwords_lock_out_as_on_the_login_page_and_lose_nothing(heidi, classic, screen):
    form = Form(heidi, screen, 'id="question"')
    end_the_login(heidi)
    page = form.send({"de-question": TYPED})
    for _attempt in range(5):
        page = Form(heidi, page, UNSENT).send(LOGIN | {"_login-password": "a guess"})
        assert "a guess" not in page.text
    page = Form(heidi, page, UNSENT).send(LOGIN)
    assertContains(page, "too many wrong passwords", status_code=403)
    assert Form(heidi, page, UNSENT).fields["de-question"] == [TYPED]
    assert german_question(classic) != TYPED


def test_logins_beside_a_form_count_towards_the_limit_of_logins(heidi, screen, monkeypatch):
    monkeypatch.setattr(rate_limits, "LOGINS", rate_limits.Limit("logins", 0, 600))
    form = Form(heidi, screen, 'id="question"')
    end_the_login(heidi)
    assertContains(Form(heidi, form.send(), UNSENT).send(LOGIN), "too many requests", status_code=403)


def test_another_sites_form_gets_no_button_that_would_send_it(heidi, screen):
    form = Form(heidi, screen, 'id="question"')
    reply = form.send({"csrfmiddlewaretoken": "x"}, headers={"Origin": "https://elsewhere.example"})
    assertContains(reply, "did not come from this site", status_code=403)
    assert "de-question" not in reply.text


@pytest.mark.parametrize("mishap", [end_the_login, renew_the_token])
def test_a_password_is_never_written_into_the_page_nor_left_out_in_silence(heidi, mishap):
    form = Form(heidi, "/admin/password_change/", 'name="old_password"')
    mishap(heidi)
    reply = form.send({"old_password": PASSWORD})
    assertContains(reply, "Please fill it in again", status_code=403)
    assert PASSWORD not in reply.text
    assert UNSENT not in reply.text


def test_a_file_is_asked_for_again(heidi):
    form = Form(heidi, "/admin/quiz/motif/hearts-8/change/")
    end_the_login(heidi)
    reply = form.send({"name_de": "Alphorn", "upload": SimpleUploadedFile("Horn.png", b"...")})
    assertContains(reply, "Choose again: Horn.png", status_code=403)
    assert '<input type="file" name="upload" required>' in reply.text


def test_text_can_be_copied_when_the_role_or_the_pack_has_gone(heidi, classic, screen):
    draft = Pack.objects.create(slug="draft", source_language=Language.objects.get(pk="de"))
    in_the_draft = Form(heidi, f"/admin/quiz/question/{draft.pk}/hearts-8/edit/", 'id="question"')
    settings = Form(heidi, "/admin/quiz/sitetext/de/change/")
    draft.delete()
    heidi.user.is_superuser = False
    heidi.user.save()
    heidi.user.groups.set(Group.objects.filter(name="editor"))
    assertContains(in_the_draft.send({"de-question": "Wer war es?"}), "Wer war es?", status_code=404)
    assertContains(settings.send({"about": "Ein langer Text"}), "Ein langer Text", status_code=403)


def test_text_can_be_copied_when_the_page_was_signed_with_another_secret(heidi, screen):
    reply = Form(heidi, screen, 'id="question"').send({"seen": "old:signature", "de-question": "Wer war es?"})
    assertContains(reply, "Wer war es?", status_code=400)


@pytest.mark.slow
@needs_signals
def test_forms_that_arrive_together_add_one_row_and_no_error(tmp_path):
    """As a double click, and as the same form on two pages."""
    account = {"new_password": PASSWORD, "repeated": PASSWORD, "role": "editor", "is_active": "on"}
    with Server(tmp_path) as server, ThreadPoolExecutor(3) as pool:
        editor = Editor(server)
        for name in ("aa", "bb", "cc"):
            forms = {
                "quiz/pack": {"slug": name, "title_de": name, "source_language": "de"},
                "quiz/language": {"code": name, "name": name, "interface": "de", "position": 9},
                "auth/user": {"username": name, **account},
            }
            for model, fields in forms.items():
                path = f"/admin/{model}/add/"
                one, other = (editor.hidden_fields(path) | fields for _page in range(2))
                replies = pool.map(editor.request, ["POST"] * 3, [path] * 3, [one, one, other])
                click, second_click, rival = (reply.status for reply in replies)
                assert (click, second_click, rival) in [(302, 302, 200), (200, 200, 302)], server.output
        with connect(server.data_dir) as database:
            assert database.execute("SELECT count(*) FROM quiz_pack WHERE slug = 'aa'").fetchone() == (1,)


@pytest.mark.slow
@needs_signals
def test_two_settings_of_the_website_that_are_saved_together_are_both_kept(tmp_path):
    path = "/admin/website/"
    with Server(tmp_path) as server, ThreadPoolExecutor(2) as pool:
        editor = Editor(server)
        stored = {"report_address": "", "served_site": ""}
        for turn in range(10):
            typed = {"report_address": f"{turn}@example.org", "served_site": f"https://example.org/{turn}/"}
            opened = stored | {f"initial-{name}": text for name, text in stored.items()}
            forms = [editor.hidden_fields(path) | opened | {name: text} for name, text in typed.items()]
            replies = pool.map(editor.request, ["POST"] * 2, [path] * 2, forms)
            assert [reply.status for reply in replies] == [302, 302], server.output
            page = editor.request("GET", path).text
            assert [text for text in typed.values() if f'value="{text}"' not in page] == []
            stored = typed


def test_a_form_may_report_in_a_lazily_translated_message(heidi, classic):
    fields = Form(heidi, f"/admin/quiz/pack/{classic.pk}/change/").fields
    hidden = {name: fields[name] for name in ("csrfmiddlewaretoken", "_nonce")}
    reply = heidi.post(f"/admin/quiz/pack/{classic.pk}/offer/default/", hidden, follow=True)
    assertContains(reply, "This pack is now the default.")
