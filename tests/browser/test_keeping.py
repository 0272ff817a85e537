"""A phone asks for lasting storage, and is invited once to put the site on its home screen."""

import json

import pytest
from playwright.sync_api import expect

from tests.servers import wait_until

from .accessibility import assert_accessible
from .layout import assert_fits_a_phone
from .links import follow
from .stored_copy import UNLIST_EXPERT, server_with_packs

COUNT_REQUESTS = """navigator.storage.persist = async () => {
    localStorage.requests = Number(localStorage.requests ?? 0) + 1;
    return false;
}"""
IN_SAFARI = "navigator.standalone = false"
AS_AN_APP = "navigator.standalone = true"
# Returns whether the browser may still show its own banner.
OFFER_TO_INSTALL = """dispatchEvent(Object.assign(new Event("beforeinstallprompt", { cancelable: true }), {
    prompt() { window.wasPrompted = true; },
}))"""


@pytest.fixture
def phone_that(site, phone):
    def open_phone(*scripts, url=site.url, **options):
        page = phone("about:blank", base_url=url, **options)
        for script in (COUNT_REQUESTS, *scripts):
            page.add_init_script(script)
        return page

    return open_phone


def invitation(page):
    return page.get_by_role("region", name="Keep it on your home screen")


def requests_to_last(page):
    return int(page.evaluate("localStorage.requests ?? 0"))


@pytest.mark.slow
def test_an_iphone_is_invited_once_after_its_first_question(phone_that, screenshot):
    page = phone_that(IN_SAFARI)
    page.goto("/en/")
    expect(invitation(page)).to_be_hidden()
    follow(page, "8 of hearts")
    page.locator(".answer").first.tap()
    assert requests_to_last(page) == 0
    follow(page, "Next card")
    expect(invitation(page)).to_contain_text("It starts afresh", use_inner_text=True)
    expect(invitation(page).get_by_role("button")).to_have_text(["Close"])
    screenshot(page, "invitation-iphone")
    assert_fits_a_phone(page)
    assert_accessible(page)
    page.get_by_role("button", name="Close").tap()
    expect(invitation(page)).to_be_hidden()
    page.goto("/en/referee/")
    expect(invitation(page)).to_be_hidden()
    assert requests_to_last(page) == 1


def test_android_is_invited_before_a_game_if_the_browser_offers_it(phone_that, screenshot):
    page = phone_that()
    page.goto("/en/referee/")
    expect(invitation(page)).to_be_hidden()
    assert not page.evaluate(OFFER_TO_INSTALL)
    expect(invitation(page)).not_to_contain_text("afresh", use_inner_text=True)
    screenshot(page, "invitation-android")
    page.get_by_role("button", name="Add to home screen").tap()
    assert page.evaluate("wasPrompted")
    expect(invitation(page)).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "options"),
    [
        (AS_AN_APP, {}),
        (f"{IN_SAFARI}; delete Navigator.prototype.serviceWorker", {}),
        (f"{IN_SAFARI}; Storage.prototype.setItem = () => {{ throw new Error(); }}", {}),
        (IN_SAFARI, {"has_touch": False}),
    ],
    ids=["the app", "over plain HTTP", "with no storage", "a computer"],
)
def test_nobody_is_invited_in_vain(phone_that, script, options):
    page = phone_that(script, **options)
    page.goto("/en/referee/")
    expect(invitation(page)).to_be_hidden()
    assert requests_to_last(page) == 1


@pytest.mark.slow
def test_an_app_added_from_an_unlisted_pack_opens_that_pack(tmp_path, phone, offline_phone):
    def start_address(page):
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        return json.loads(manifest["data"])["start_url"]

    with server_with_packs(tmp_path, "classic") as server:
        server.run_code(UNLIST_EXPERT)
        wait_until(lambda: server.get("/api/v1/packs/expert-c0de/").status == 200)
        pupil = offline_phone(f"{server.url}/en/packs/expert-c0de/")
        for page in ("packs/expert-c0de/", "packs/expert-c0de/cards/hearts-8/", "referee/"):
            pupil.goto(f"/en/{page}")
            assert start_address(pupil) == "/?pack=expert-c0de"
        assert start_address(phone(f"{server.url}/en/referee/")) == "/"
        for guess in ("expert", "classic"):
            assert server.get(f"/en/packs/{guess}/unlisted.webmanifest").status == 404
        app = offline_phone(f"{server.url}/?pack=expert-c0de")  # on an iPhone, with storage of its own
    app.reload()
    expect(app.locator(".packs [aria-current]")).to_have_text("Expert")
    follow(app, "8 of hearts")
    expect(app.locator(".answers")).to_have_attribute("data-pack", "expert-c0de")
