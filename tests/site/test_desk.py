import re

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import strip_tags

from quiz.models import Report
from quiz.offline.copy import static_files
from tests.servers import ROOT


@pytest.mark.parametrize(
    ("language", "title"), [("de", "Redaktion"), ("fr", "Rédaction"), ("it", "Redazione")]
)
def test_the_login_page_switches_its_language(client, db, language, title):
    client.post("/admin/language/", {"language": language, "next": "/admin/login/"})
    page = client.post("/admin/login/", {"username": "nobody", "password": "wrong"}).text
    assert title in page
    assert [word for word in ("Django", "ß", "Error:") if word in page] == []


def test_the_start_page_leads_to_packs_and_open_reports(admin_client, classic):
    for done in (False, False, True):
        Report.objects.create(
            pack=classic, card="joker-1", language_id="de", release=1, message="?", done=done
        )
    reply = admin_client.get("/admin/", headers={"Accept-Language": "en"})
    assert reverse("admin:quiz_pack_overview", args=[classic.pk]) in reply.text
    assert "Release 1 is published." in reply.text
    assert "2 reports from players are waiting." in reply.text
    assert reply.context["app_list"][0]["models"][0]["object_name"] == "Pack"


def test_the_history_of_changes_is_not_named_after_the_category(admin_client, classic):
    page = admin_client.get(f"/admin/quiz/pack/{classic.pk}/", headers={"Accept-Language": "fr"}).text
    assert ">Historique du paquet</a>" in page
    assert ">Histoire</option>" in page


def test_a_change_that_needs_no_release_mentions_stored_copies(admin_client):
    for address, typed in [
        ("motif/joker-1/change/", {"name_de": "Kuh"}),
        ("language/add/", {"code": "rm", "name": "Rumantsch", "interface": "de", "position": 5}),
    ]:
        reply = admin_client.post(
            f"/admin/quiz/{address}", typed, headers={"Accept-Language": "en"}, follow=True
        )
        assert "first shows its stored copy" in reply.text


def test_no_page_leads_to_an_app_as_the_menu_has_groups_of_its_own(admin_client, admin_user, classic):
    report = Report.objects.create(pack=classic, card="joker-1", language_id="de", release=1, message="?")
    admin_client.post("/admin/language/", {"language": "en"})
    delete_ticked = {"action": "delete_selected", "_selected_action": report.pk}
    pages = {
        "Home › Logo and colour": admin_client.get("/admin/quiz/appearance/1/change/"),
        "Home › Logo and colour › History": admin_client.get("/admin/quiz/appearance/1/history/"),
        "Home › Users › admin › History": admin_client.get(f"/admin/auth/user/{admin_user.pk}/history/"),
        "Home › Languages › Italiano": admin_client.get("/admin/quiz/language/it/change/"),
        "Home › Reports › Joker 1 › Delete": admin_client.get(f"/admin/quiz/report/{report.pk}/delete/"),
        "Home › Reports › Delete": admin_client.post("/admin/quiz/report/", delete_ticked),
    }
    for crumbs, page in pages.items():
        shown = page.text.partition('<div class="breadcrumbs">')[2].partition("</div>")[0]
        assert strip_tags(shown).split() == crumbs.split()
        assert not re.search(r'href="/admin/(quiz|game|auth)/"', page.text)


def test_each_language_of_the_switch_has_its_own_name(client, db):
    page = client.get("/admin/login/", headers={"Accept-Language": "de"}).text
    assert re.findall(r'hidden"> (\w+)</span></button>', page) == [
        "Deutsch",
        "français",
        "italiano",
        "English",
    ]


def test_no_style_sheet_of_the_desk_is_stored_on_phones_or_exported():
    linked = set()
    for template in ROOT.glob("*/templates/admin/**/*.html"):
        linked.update(re.findall(r"static '([^']+\.css)'", template.read_text()))
    assert "site/admin/desk.css" in linked
    assert [name for name in linked if finders.find(name) is None] == []
    assert {static(name) for name in linked} & set(static_files()) == set()
