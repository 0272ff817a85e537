"""Playwright with the system's Chromium. Set SCREENSHOTS to a folder to keep what the tests see."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import launch_chromium
from tests.servers import Server

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "locale": "en-GB",
    "service_workers": "block",  # as over plain HTTP; test_offline.py allows them
}
PATIENCE = 15_000  # milliseconds, for a busy machine
# A round's questions, the computer's choices and the deck of a game on the phone are the same in each run.
# Ids stay random, as the server takes two games with one id for the same.
FIXED_LUCK = """{
    let luck = 1;
    Math.random = () => (luck = (luck * 48271) % 2147483647) / 2147483647;
    const { add } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.add = function (record) {
        return add.call(this, this.name === "games" ? { ...record, seed: "fixed" } : record);
    };
}"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def browser():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright keeps an event loop in this thread
        yield launch_chromium(playwright)


@pytest.fixture(scope="package")
def site(browser, tmp_path_factory):
    """A server for the tests that leave its packs and settings alone."""
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture
def phone(browser):
    """Opens a page on a new phone. An error in a script, or a breach of the CSP, fails the test."""
    contexts, errors = [], []

    def open_phone(url, real_time=False, **options):
        context = browser.new_context(**{**PHONE, "base_url": url, **options})
        context.set_default_timeout(PATIENCE)
        context.add_init_script(FIXED_LUCK)
        contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        if not real_time:  # or each page would make the test wait out its guard against double taps
            devtools = context.new_cdp_session(page)
            devtools.send("Animation.enable")
            devtools.send("Animation.setPlaybackRate", {"playbackRate": 100})
        page.goto(url)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def offline_phone(phone):
    """A phone that has stored the whole site."""

    def visit_once(url, **options):
        page = phone(url, service_workers="allow", **options)
        expect(page.locator("#offline-ready")).to_be_visible(timeout=120_000)
        return page

    return visit_once


@pytest.fixture
def screenshot():
    def keep(page, name, **options):
        if folder := os.environ.get("SCREENSHOTS"):
            page.wait_for_load_state()
            page.screenshot(path=Path(folder) / f"{name}.png", **options)

    return keep
