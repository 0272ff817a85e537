"""Walks every address as a stranger and in each role. A new admin address fails until it is listed here."""

import re
from fnmatch import fnmatch
from uuid import uuid4

import pytest
from django.contrib.auth.models import Group
from django.db import transaction
from django.urls import get_resolver, resolve

from game.models import Table
from quiz.editorial import drafts, history
from quiz.editorial.drafts import Change, Reason
from quiz.models import Question, Report
from tests.game.tables import Game, over_test_client

ROLES = ["stranger", "translator", "editor", "publisher", "administrator", "nobody"]
# By the name of an admin address: the least role that may read it, and the least that may post to it.
# The first pattern that fits decides.
LEAST = {
    "login logout first-admin password-link set_language": "stranger stranger",
    "index password_change* jsi18n view_on_site app_list unnamed": "translator translator",
    "autocomplete auth_user_delete game_*_add game_defaultrules_delete quiz_report_add": "nobody nobody",
    "quiz_motif_add quiz_motif_delete quiz_sitetext_add quiz_sitetext_delete": "nobody nobody",
    "quiz_appearance_add quiz_appearance_delete": "nobody nobody",
    "quiz_pack_delete quiz_language_delete": "nobody nobody",  # this pack is published, this language fixed
    "backup restore auth_user_*": "administrator administrator",
    "quiz_machine_secret way web_space*": "administrator administrator",
    "quiz_pack_machine": "translator translator",
    "quiz_pack_machine_review": "translator editor",  # the translator has another language
    "game_table_change": "publisher nobody",
    "game_* quiz_language_* quiz_sitetext_* quiz_appearance_*": "publisher publisher",
    "quiz_pack_publish quiz_pack_imported": "editor publisher",
    "online website quiz_pack_shipped": "publisher publisher",
    "guide qr_code": "translator translator",
    "quiz_motif_*": "editor editor",
    "quiz_pack_add quiz_pack_change quiz_pack_import quiz_report_delete": "editor editor",
    "quiz_pack_confirm quiz_pack_fill": "editor editor",
    "quiz_pack_step quiz_report_change": "translator editor",
    "quiz_question_swap quiz_question_versions": "translator editor",
    "quiz_pack_overview quiz_pack_release* quiz_pack_offer quiz_pack_print": "translator publisher",
    "quiz_pack_history quiz_pack_export quiz_pack_answers": "translator publisher",
    "quiz_question_edit quiz_question_preview quiz_question_change": "translator translator",
    "quiz_question_picture": "translator translator",
    "quiz_*_changelist quiz_pack_template quiz_report_history": "translator translator",
}
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^").removesuffix("$").replace("/?", "/")
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, route)
        else:
            yield route


@pytest.fixture
def addresses(classic, client, admin_user):
    """The name and a real path of every route."""
    game = Game(over_test_client(client))
    drafts.write(classic, drafts.read(classic).with_entries({"joker-1": None}), Change(Reason.EDIT))
    report = Report.objects.create(pack=classic, card="hearts-8", language_id="de", release=1, message="Hm")
    values = {
        **dict.fromkeys(["pk", "pack_id"], classic.pk),
        **dict.fromkeys(["number", "content_type_id", "digest", "uidb64"], 1),
        **dict.fromkeys(["slug", "pack"], "classic"),
        **{"lang": "de", "card": "hearts-8", "token": game.token, "action": "default", "app_label": "quiz"},
        "version": "VERSION",  # finding it renders every page, which only the public addresses need
        "moment": history.steps(classic)[0].moment.isoformat(),
        **{"rgb": "1f6f43", "extension": "png", "upload": uuid4()},
        "url": "nothing",
    }
    rows = {"user": admin_user.pk, "table": Table.objects.get().pk, "pack": classic.pk, "report": report.pk}
    rows |= {"language": "de", "sitetext": "de", "motif": "hearts-8", "question": Question.objects.first().pk}

    def path(route):
        row = rows.get([*route.split("/"), "", ""][3], 1)
        known = values | {"object_id": row} | ({"pk": row} if "/question/" in route else {})
        return PARAMETER.sub(lambda match: str(known[match[1] or match[2]]), route)

    paths = [path(route) for route in routes(get_resolver().url_patterns)]
    return [(resolve(each).url_name or "unnamed", each) for each in paths]


def least_roles(name):
    fitting = (roles for names, roles in LEAST.items() if any(fnmatch(name, each) for each in names.split()))
    return next(fitting, f"{name}: unlisted").split()


@pytest.mark.parametrize("role", ROLES[:-1])
def test_the_admin_lets_in_each_role_as_far_as_it_may(addresses, client, django_user_model, role):
    user = django_user_model.objects.create(username="x", is_staff=True, is_superuser=role == "administrator")
    user.groups.set(Group.objects.filter(name=role))
    user.languages.set(["fr"])
    client.force_login(user)
    cookies = "" if role == "stranger" else f"sessionid={client.session.session_key}"
    surprises = []
    for name, path in addresses:
        if not path.startswith("/admin/") or (name, role) == ("backup", "administrator"):
            continue  # a backup cannot be made inside a test's transaction; test_backups.py downloads one
        for method, least in zip(["GET", "POST"], least_roles(name), strict=True):
            with transaction.atomic():
                reply = client.generic(method, path, headers={"Cookie": cookies})
                transaction.set_rollback(True)
            is_refused = reply.status_code == 403 or "/admin/login/" in reply.get("Location", "")
            may_enter = ROLES.index(role) >= ROLES.index(least)
            if is_refused == may_enter and reply.status_code != 405:
                surprises.append((method, name, path, reply.status_code))
    assert not surprises, str(surprises)


def test_every_address_of_the_desk_keeps_what_was_typed_after_the_login_has_ended(addresses, client):
    """A view that did not come through Desk.admin_view would fail here, and would not act once either."""
    typed = {"csrfmiddlewaretoken": "of the page", "text": "What was typed"}
    guarded = [
        path for name, path in addresses if path.startswith("/admin/") and least_roles(name)[1] != "stranger"
    ]
    assert len(guarded) > 50
    assert [path for path in guarded if 'value="What was typed"' not in client.post(path, typed).text] == []


def test_a_public_address_sets_no_cookie_and_sends_every_security_header(addresses, client):
    versions = client.get("/offline/index.json").json()["versions"]
    for _name, pattern in addresses:
        if pattern.startswith("/admin/"):
            continue
        bundle = pattern.partition("VERSION/")[2].removesuffix(".json")
        path = pattern.replace("VERSION", versions.get(bundle, "none"))
        for method in ("GET", "GET", "POST"):  # the second may be a kept reply
            reply = client.generic(method, path)
            assert (reply.status_code < 500, reply.cookies) == (True, {}), path
            assert reply["Content-Security-Policy"].startswith("default-src 'self';"), path
            assert "unsafe" not in reply["Content-Security-Policy"]
            assert (reply["X-Frame-Options"], reply["X-Content-Type-Options"]) == ("DENY", "nosniff"), path
            assert reply["Referrer-Policy"] == "strict-origin"
