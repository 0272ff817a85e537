"""What somebody with no account gets of the desk and of the static files."""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Group, User
from django.contrib.staticfiles import finders
from django.db import OperationalError, connection
from django.test import Client

from switzergame_site.serving import network, senders, static_files
from switzergame_site.serving.budget import Budget, NoRoom

FORM = "application/x-www-form-urlencoded"
SWAGGER = "drf_spectacular_sidecar/swagger-ui-dist"


def test_a_budget_gives_an_address_half_and_gets_all_back():
    budget = Budget(10)
    for _ in range(2):
        with budget.account("a") as first, budget.account("b") as second, budget.account("c") as third:
            first(5)
            with pytest.raises(NoRoom):
                first(1)
            second(5)
            with pytest.raises(NoRoom):
                third(1)


def test_a_backup_that_is_too_large_to_import_is_sent_to_restore(admin_client):
    head = {"CONTENT_LENGTH": str(senders.MAX_UPLOAD_BYTES + 1), "HTTP_ACCEPT_LANGUAGE": "en"}
    reply = admin_client.post("/admin/quiz/pack/import/", **head)
    assert (reply.status_code, "Restore a backup" in reply.text) == (413, True)


@pytest.mark.parametrize(
    ("role", "limit"),
    [
        (None, senders.MAX_BODY_BYTES),
        ("translator", senders.MAX_UPLOAD_BYTES),
        ("editor", senders.MAX_CARD_PICTURES_BYTES),
    ],
)
def test_the_limit_of_a_body_goes_by_the_role(db, client, role, limit):
    person = User.objects.create(username="ueli", is_staff=True)
    person.groups.set(Group.objects.filter(name=role))
    client.force_login(person)
    path = "/admin/quiz/motif/import/"
    environ = {"PATH_INFO": path, "HTTP_COOKIE": f"sessionid={client.session.session_key}"}
    assert senders.body_limit(path, senders.editor_of(environ)) == limit
    User.objects.update(is_active=False)
    assert senders.editor_of(environ) is None


@pytest.mark.parametrize("fields", [{"text": '" ' * 400_000}, {"n" * 1000: ["😀"] * 900}])
def test_a_strangers_form_is_not_echoed_at_length(db, client, fields):
    form = urlencode(fields | {"csrfmiddlewaretoken": "x"}, doseq=True)
    reply = client.post("/admin/quiz/pack/add/", form, FORM, headers={"Accept-Language": "en"})
    assert (reply.status_code, "too large for this page" in reply.text) == (403, True)
    assert len(reply.content) < 150_000


def test_a_form_that_meets_a_503_can_be_sent_again(classic, admin_user):
    def fail(execute, sql, *rest):
        raise OperationalError("away")

    browser = Client(enforce_csrf_checks=True, raise_request_exception=False)
    browser.force_login(admin_user)
    browser.get("/admin/")
    form = {"title": "Rigi <Kulm>", "csrfmiddlewaretoken": browser.cookies["csrftoken"].value}
    with connection.execute_wrapper(fail):
        ours = browser.post("/admin/quiz/pack/add/", form)
        foreign = browser.post("/admin/quiz/pack/add/", form | {"csrfmiddlewaretoken": "x"})
    assert (ours.status_code, foreign.status_code) == (503, 503)
    held = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', ours.text))
    assert held == form | {"title": "Rigi &lt;Kulm&gt;"}
    assert "Rigi" not in foreign.text


def test_a_local_desk_answers_this_machine_alone(classic, client, settings, monkeypatch):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip="192.0.2.7"), SimpleNamespace(ip=("fe80::1", 0, 2))])
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: [adapter])
    settings.DESK_IS_LOCAL = True
    statuses = {"127.0.0.1": 200, "::1": 200, "::ffff:127.0.0.1": 200, "192.0.2.7": 200, "192.0.2.8": 403}
    for address, status in statuses.items():
        sender = {"REMOTE_ADDR": address, "HTTP_X_FORWARDED_FOR": "127.0.0.1"}
        assert client.get("/admin/login/", **sender).status_code == status, address
        assert client.get("/de/", **sender).status_code == 200, address


@pytest.mark.parametrize(
    "name",
    [
        f"{SWAGGER}/swagger-ui-bundle.js.map",
        "drf_spectacular_sidecar/redoc/bundles/redoc.standalone.js",
        "rest_framework/css/bootstrap.min.css",
        "admin/js/vendor/select2/select2.full.js",
    ],
)
def test_a_file_that_no_page_uses_is_not_served(db, client, name):
    assert finders.find(name)
    assert client.get(f"/static/{name}").status_code == 404
    assert client.get(f"/static/v-0/{name}").status_code == 404


def test_our_own_files_and_those_of_the_api_page_are_served(classic, client):
    names = re.findall(r'"/static/(?:v-\w+/)?([^"]+)"', client.get("/api/v1/docs/").text)
    storages = finders.get_finder("django.contrib.staticfiles.finders.AppDirectoriesFinder").storages
    for app in ("quiz", "game", "switzergame_site"):
        names += [f"{folder}/" for folder in storages[app].listdir("")[0]]
    assert f"{SWAGGER}/swagger-ui.css" in names
    assert [name for name in names if not static_files.is_used(name)] == []
