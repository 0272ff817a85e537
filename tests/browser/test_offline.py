import json
import os
import signal
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from quiz.cards.names import MotifVocabulary, find
from quiz.cards.suggestions import nearest
from tests.servers import wait_until

from .accessibility import assert_accessible
from .links import follow, go_back
from .stored_copy import (
    PRINT_REPORTS,
    UNLIST_EXPERT,
    publishing_code,
    server_with_packs,
    stored_addresses,
    stored_value,
)


@pytest.fixture
def server(tmp_path):
    with server_with_packs(tmp_path, "classic", "family") as server:
        yield server


@pytest.fixture
def wording(lettered):
    return lambda pack, card, language: lettered[pack].entries[card].translations[language]


@contextmanager
def stalled(server):
    """Connections are accepted, and never answered."""
    os.killpg(server.process.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.killpg(server.process.pid, signal.SIGCONT)


def search(page, name):
    page.get_by_role("searchbox").fill(name)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def report(page, message):
    page.locator(".something-wrong summary").tap()
    page.locator("#message").fill(message)
    page.locator(".report button").tap()


@pytest.mark.slow
def test_a_card_and_its_rule_with_no_network(server, offline_phone, screenshot, wording):
    page = offline_phone(server.url, locale="de-CH")
    server.kill()
    page.goto("/")
    expect(page.locator("#offline-ready")).to_be_visible()
    screenshot(page, "offline-picker", full_page=True)
    page.get_by_label("Zweite Sprache").select_option("fr")
    follow(page, "Herz 8")
    for language in ("de", "fr"):
        expect(page.locator("h1")).to_contain_text(wording("classic", "hearts-8", language).question)
    page.locator("[data-letter=B] summary").tap()
    for text in ("Richtig", "8 Felder vorrücken.", "8 cases"):
        expect(page.locator(".verdict:visible")).to_contain_text(text)
    page.locator(".consequence a:visible").tap()
    expect(page.locator(".board").first).to_be_visible()
    assert page.evaluate("getComputedStyle(document.body).display") == "flex"
    follow(page, "it Italiano")
    expect(page).to_have_url("/it/rules/#duel")


@pytest.mark.slow
def test_a_guests_language_another_pack_and_the_search_with_no_network(server, offline_phone, wording):
    page = offline_phone(server.url, locale="de-CH")
    server.kill()
    follow(page, "fr Français")
    page.goto("/")
    follow(page, "Famille")
    search(page, "dame")
    expect(page.get_by_role("searchbox")).to_have_value("dame")
    expect(page.locator(".cards a")).to_have_count(4)
    follow(page, "Dame de pique")
    expect(page.locator("h1")).to_have_text(wording("family", "spades-queen", "fr").question)
    for typed, address in [("/it", "/it/packs/family/"), ("/it/rules", "/it/rules/")]:
        page.goto(typed, wait_until="commit")
        expect(page).to_have_url(address)
    page.goto("/it/cards/8/?pack=classic")
    expect(page.locator("h1")).to_have_text(wording("classic", "hearts-8", "it").question)
    page.goto("/fr/cards/hearts-8/report/")
    expect(page.locator("h1")).to_have_text("Pas de connexion")
    assert_accessible(page)


@pytest.mark.slow
def test_a_report_waits_out_a_stalled_connection(server, offline_phone):
    page = offline_phone(f"{server.url}/en/cards/hearts-8/?pack=family")
    with stalled(server):
        page.reload()
        report(page, "   ")
        assert page.locator("#message").evaluate("(field) => field.validity.valueMissing")
        page.locator("#message").fill("Written at the hut")
        page.locator(".report button").tap()
        expect(page.locator("main")).to_contain_text("Your message is kept on this phone")
        page.wait_for_load_state()
        assert page.evaluate("getComputedStyle(document.body).display") == "flex"
        follow(page, "Back to the card")
        expect(page).to_have_url("/en/packs/family/cards/hearts-8/?pack=family")
        expect(page.locator(".answers")).to_have_attribute("data-pack", "family")
    page.goto("/en/")
    wait_until(lambda: not stored_value(page, "reports"))
    assert server.run_code(PRINT_REPORTS) == "Written at the hut\n"


@pytest.mark.slow
def test_a_slow_server_is_not_taken_for_no_connection(server, offline_phone):
    page = offline_phone(f"{server.url}/en/")
    with stalled(server):
        page.evaluate("() => { setTimeout(() => location.assign('/en/cards/hearts-8/report/')) }")
        time.sleep(10)  # the slowness itself, which is longer than a table's stand-in waits
    expect(page.locator("form.report")).to_be_visible(timeout=30_000)


@pytest.mark.slow
def test_a_release_fetches_only_its_pack_and_waits_for_the_next_card(server, offline_phone, wording):
    page = offline_phone(f"{server.url}/de/")
    before, old = set(stored_addresses(page)), stored_value(page, "live")["digest"]
    page.goto("about:blank")
    server.run_code(publishing_code("Neu?"))
    wait_until(lambda: old not in server.get("/offline/index.json").text)
    page.goto("/de/cards/8/")
    expect(page.locator("#offline-newer")).to_be_visible(timeout=60_000)
    fetched = {address.split("/", 5)[5] for address in set(stored_addresses(page)) - before}
    assert fetched == {"packs.json", *(f"{language}/classic.json" for language in ("de", "fr", "it", "en"))}
    follow(page, "fr Français")
    expect(page.locator("h1")).to_have_text(wording("classic", "hearts-8", "fr").question)
    follow(page, "Carte suivante")
    wait_until(lambda: stored_value(page, "live")["digest"] != old)  # the picker switches by itself
    follow(page, "8 de cœur")
    expect(page.locator("h1")).to_have_text("Neu?")
    wait_until(lambda: len(stored_addresses(page)) <= len(before) + 1)  # the one more is the language


@pytest.mark.slow
def test_an_unlisted_pack_is_stored_on_the_phone_that_opened_it_alone(server, offline_phone, wording):
    server.run_code(UNLIST_EXPERT)
    wait_until(lambda: server.get("/api/v1/packs/expert-c0de/").status == 200)
    stranger, pupil = offline_phone(server.url), offline_phone(f"{server.url}/en/packs/expert-c0de/")
    assert not any("expert" in address for address in stored_addresses(stranger))
    server.kill()
    pupil.goto("/", wait_until="commit")
    expect(pupil).to_have_url("/en/packs/expert-c0de/")
    follow(pupil, "8 of hearts")
    expect(pupil.locator("h1")).to_have_text(wording("expert", "hearts-8", "en").question)


@pytest.mark.slow
def test_a_stored_page_waits_for_no_server_and_a_table_is_never_stored(server, offline_phone):
    page = offline_phone(f"{server.url}/en/", locale="it-CH")
    expect(page.locator(".cards[data-stored]")).to_be_attached()
    follow(page, "8 of hearts")
    expect(page).to_have_title("8 of hearts · Switzergame")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].name").endswith("/en/")
    expect(page.locator(".question")).to_be_focused()
    expect(page.locator("main > :is(.second-language, .something-wrong)")).to_have_count(2)
    page.locator(".is-right > summary").tap()
    expect(page.locator(".verdict.right")).to_be_focused()
    page.reload()
    go_back(page)
    expect(page.locator(".cards .seen")).to_have_accessible_name("8 of hearts")

    page.goto("/en/referee/new/")
    page.get_by_role("button", name="Start the game").tap()
    expect(page.locator("#table")).to_be_visible()
    assert not page.goto("/admin/login/").from_service_worker
    assert {url.split("/")[3] for url in stored_addresses(page)} == {"offline", "static", "stored"}

    with stalled(server):
        page.goto("/")
        expect(page.locator("html")).to_have_attribute("lang", "it")
        page.goto("/en/cards/clubs-7/?pack=family")
        page.locator("[data-letter=A] summary").tap()
        expect(page.locator(".verdict:visible")).to_be_focused()
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []


@pytest.mark.slow
def test_the_network_answers_when_the_copy_is_damaged(server, offline_phone):
    page = offline_phone(f"{server.url}/en/")
    page.evaluate(
        """async () => (await caches.open((await caches.keys())[0])).put("/stored/live", new Response("{"))"""
    )
    page.goto("/en/cards/hearts-8/")
    expect(page.locator("h1")).to_contain_text("Matterhorn")
    assert page.evaluate("getComputedStyle(document.body).display") == "flex"


def test_the_search_with_no_server_agrees_with_the_parser(site, phone):
    typed = (
        "Herz 8;herz8;8 de cœur;♥️ 8;8H;Herz Acht;die Herz-8;#8;n° 8;Nº 8;Nr. 08;Karte Nr. 55;Pikdame;Q♠;qs;"
        "the queen of spades;l’as de pique;Pikass;a king of clubs;KREUZKÖNIG;il re di fiori;24;1;AD;10s;"
        "Jolly 2;joker2;2 Joker;Joker zwei;Herz;♣;Joker;as;8;2;de;0;56;-8;Herz 11;Joker 4;Herz Pik;Eichel 8;"
        "constructor;Schaufel Aß;Damepik;8 di cuo;8 of harts;H8;joker un;un joker;jokr 2;qeuen spa;xyz"
    )
    names, motifs = typed.split(";"), MotifVocabulary()
    page = phone(site.url)
    page.add_script_tag(url="/static/quiz/worker/search.js")
    offered = page.evaluate(
        """async ([table, names]) => {
            const { search } = await import("/static/quiz/search.js");
            return names.map((name) => search(table, name).cards);
        }""",
        [json.loads(site.get("/card-names.json").text), names],
    )
    expected = {name: [card.number for card in find(name) or nearest(name, motifs)] for name in names}
    assert dict(zip(names, offered, strict=True)) == expected
