"""A grandmother who reads Italian, a child and two adults share one phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.game.tables import BEFORE_A_HIT

from .accessibility import assert_accessible
from .layout import assert_fits_a_phone
from .links import follow, go_back
from .rounds import answer, go_on, shown_question, start_round
from .stored_copy import retiring_code
from .table_page import TablePage
from .voices import give_voices, to_be_said, voice
from .web_space import exported_site

FAMILY = [
    {"name": "Reto", "language": "", "pack": "classic"},
    {"name": "Mia", "language": "", "pack": "family"},
    {"name": "Nonna", "language": "it", "pack": "classic"},
    {"name": "Anna", "language": "", "pack": "expert"},
]
USED = "JSON.parse(localStorage['quiz.seen'] ?? '[]')"
LANGUAGES_WHEN_GOING_ON_ALONE = """async () => {
    const { openStore } = await import("/static/game/stores/open.js");
    const shared = await openStore({ token: location.pathname.split("/")[4] });
    const alone = await openStore({ game: await shared.goOnAlone() });
    return alone.table.players.map(({ language }) => language);
}"""


@pytest.fixture
def question(lettered):
    return lambda pack, language, card="hearts-8": (
        lettered[pack].entries[card].translations[language].question
    )


@pytest.fixture
def phone_of(site, phone):
    def open_with(people, path):
        page = phone(f"{site.url}/de/about/")
        page.evaluate("(people) => (localStorage['quiz.people'] = people)", json.dumps(people))
        give_voices(page, voice("de-CH"), voice("it-IT"))
        page.goto(path)
        return page

    return open_with


def stored_people(page):
    return page.evaluate("JSON.parse(localStorage['quiz.people']).map(({ id, ...person }) => person)")


def enter(page, people):
    for person in people:
        page.locator("#add").tap()
        row = page.locator(".person").last
        row.locator("[name=name]").fill(person["name"])
        row.locator("[name=language]").select_option(person["language"])
        row.locator("[name=pack]").select_option(person["pack"])


def let_answer(page, name):
    page.get_by_role("button", name=name).tap()
    expect(page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
    return expect(page.locator(".question"))


def up_to_nonnas_duel(table):
    table.set_board(BEFORE_A_HIT)
    table.draw("8")
    table.draw("hearts-8")


@pytest.mark.slow
def test_people_are_entered_changed_and_removed(site, phone, screenshot):
    page = phone(f"{site.url}/de/")
    follow(page, "Wer spielt mit?")
    enter(page, FAMILY)
    assert stored_people(page) == FAMILY
    screenshot(page, "people", full_page=True)
    names = page.locator("[name=name]")
    names.nth(3).fill("mia ")
    expect(page.get_by_text("So heisst schon jemand anderes.")).to_be_visible()
    assert stored_people(page) == FAMILY
    names.nth(3).fill("<b>Eva")
    for _tap in range(3):
        page.locator(".person button").first.tap()
    assert_accessible(page)
    assert_fits_a_phone(page)
    follow(page, "Fertig")
    follow(page, "Herz 8")
    expect(page.locator(".names button")).to_have_text(["Mia", "Nonna", "<b>Eva"])


def test_on_a_card_one_tap_gives_that_persons_question_verdict_and_voice(phone_of, question, screenshot):
    page = phone_of(FAMILY, "/de/cards/hearts-8/")
    screenshot(page, "who-answers")
    let_answer(page, "Mia").to_have_text(question("family", "de"))
    answer(page, right=True)
    follow(page, "Nächste Karte")
    assert len(page.evaluate(USED)) == 1

    expect(page.locator("[data-card=hearts-8][data-from=classic]")).to_be_attached()
    follow(page, "Herz 8")
    let_answer(page, "Mia").to_have_text(question("family-2", "de"))
    let_answer(page, "Nonna").to_have_text(question("classic", "it"))
    page.reload()
    expect(page.locator(".question")).to_have_text(question("classic", "it"))
    expect(page.locator(".answer").last).to_be_in_viewport(ratio=1)
    page.locator(".read-aloud").tap()
    assert to_be_said(page)[0] == ("it-IT", question("classic", "it"))
    answer(page, right=True)
    page.wait_for_function("() => speechSynthesis.queue[0].text === 'Giusto!'")
    assert {tag for tag, _text in to_be_said(page)} == {"it-IT"}
    screenshot(page, "nonna-verdict")
    assert len(page.evaluate(USED)) == 2
    follow(page, "Leggi la regola")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_question_that_was_only_passed_is_not_used_up(site, phone):
    page = phone(f"{site.url}/en/cards/hearts-8/")
    expect(page.locator("#who-answers")).to_be_hidden()
    for link in ("Expert", "de Deutsch", "Familie", "Runde"):
        follow(page, link)
    start_round(page)
    page.goto("/de/referee/new/")
    table = TablePage.start(page)
    up_to_nonnas_duel(table)
    table.tap("#undo")
    assert page.evaluate(USED) == []
    table.draw("hearts-8")
    table.answer("A")
    assert len(page.evaluate(USED)) == 1


@pytest.mark.slow
def test_what_the_site_or_the_network_lacks_is_said(phone_of, question, screenshot):
    lost = {"name": "Tat", "language": "rm", "pack": "retired"}
    page = phone_of([lost, *FAMILY[1:3]], "/de/cards/hearts-8/")
    both = ["Die für Tat gewählte Sprache", "kommen die Fragen aus «Klassisch»"]
    let_answer(page, "Tat").to_have_text(question("classic", "de"))
    expect(page.locator(".fallback")).to_contain_text(both)
    assert_accessible(page)
    page.context.set_offline(True)
    page.get_by_role("button", name="Mia").tap()
    expect(page.locator("#not-arrived")).to_be_visible()
    page.context.set_offline(False)
    page.route("**/it/**", lambda route: route.abort())
    let_answer(page, "Nonna").to_have_text(question("classic", "de"))
    expect(page.locator(".fallback")).to_contain_text(["Die für Nonna gewählte Sprache"])

    follow(page, "Runde")
    expect(page.locator(".fallback")).to_contain_text(both)
    start_round(page)
    expect(page.locator(".fallback")).to_contain_text(both)
    screenshot(page, "round-fallback")
    page.goto("/de/referee/new/")
    expect(page.locator(".fallback")).to_contain_text(both)
    page.locator("[name=computer2]").select_option(label="Tat")
    expect(page.locator("[name=computer0]")).to_have_value("person:Nonna")
    page.locator("[name=plays1]").uncheck()
    page.locator("#start").tap()
    up_to_nonnas_duel(TablePage(page))
    expect(page.locator(".fallback")).to_contain_text(both[:1])
    page.goto("/de/people/")
    page.locator("[name=name]").first.fill("Tata")
    assert stored_people(page)[0] == lost | {"name": "Tata"}


@pytest.mark.slow
def test_a_round_asks_each_person_in_their_language_and_at_their_level(phone_of, question, screenshot):
    page = phone_of(FAMILY, "/de/round/")
    screenshot(page, "round-people")
    page.get_by_label("Reto").uncheck()
    page.get_by_role("button", name="Noch jemand spielt mit").tap()
    page.locator(".contestant [name=name]").first.fill("Luc")
    page.locator(".contestant [name=language]").first.select_option("fr")
    screenshot(page, "round-guest", full_page=True)
    assert_accessible(page)
    assert_fits_a_phone(page)
    start_round(page)
    assert stored_people(page)[4] == {"name": "Luc", "language": "fr", "pack": "classic"}

    missed = []
    turns = [("family", "de", "Weitergeben an Nonna"), ("classic", "it", "Passa il telefono a Anna")]
    turns += [("expert", "de", "Weitergeben an Luc"), ("classic", "fr", "Passer le téléphone à Mia")]
    for level, language, onward in turns:
        pack, card = shown_question(page)
        assert pack.startswith(level)
        expect(page.locator(".question")).to_have_text(question(pack, language, card))
        answer(page, right=False)
        expect(page.locator(".onward")).to_have_text(onward)
        screenshot(page, f"round-{level}-{language}")
        missed.append(question(pack, language.replace("de", "en"), card))
        go_on(page)
    page.get_by_role("button", name="Runde beenden").tap()
    follow(page, "en English")
    expect(page.locator(".missed b")).to_have_text(missed)


@pytest.mark.slow
def test_a_round_follows_those_who_are_renamed_or_removed(site, phone):
    page = phone(f"{site.url}/de/people/")
    enter(page, FAMILY[1:3])
    page.goto("/de/round/")
    start_round(page)
    page.goto("/de/people/")
    page.locator("[name=name]").first.fill("Mimi")
    page.locator(".person button").last.tap()
    go_back(page)
    expect(page.locator(".whose")).to_have_text("Mimi")
    answer(page, right=True)
    go_on(page)
    expect(page.locator(".count")).to_have_text("Domanda 1 di 10")

    page.locator("[name=end]").tap()
    page.get_by_role("button", name="Noch eine Runde").tap()
    expect(page.get_by_text("Frage 1 von 10")).to_be_visible()
    turns = page.evaluate("JSON.parse(localStorage['quiz.round']).turns")
    assert [turn["pack"].partition("-")[0] for turn in turns] == ["family"] * 10


@pytest.mark.slow
def test_a_turn_at_the_table_is_in_its_players_language(phone_of):
    page = phone_of(FAMILY[1:3], "/de/referee/new/")
    page.locator("#start").tap()
    table = TablePage(page)
    expect(page.locator("#turn small[lang=de]")).to_have_text("Welche Karte?")
    table.set_board([["home", "home", 28], None, ["home", 5, 20], None], turn=2)
    expect(page.locator("#turn small[lang=it]")).to_have_text("Che carta?")
    table.draw("2")
    expect(page.locator("#moves[lang=it] b")).to_contain_text(["avanti", "avanti"])
    expect(page.locator("#news")).to_contain_text("deckt auf")
    table.move(5, 7)
    expect(page.locator("#turn small[lang=de]")).to_have_text("Welche Karte?")


@pytest.mark.slow
def test_names_typed_at_a_table_become_people_and_a_seats_language_is_shared(
    site, phone, question, screenshot
):
    page = phone(f"{site.url}/de/referee/new/")
    expect(page.locator("#start")).to_be_enabled()
    for seat in (1, 3):
        page.locator(f"[name=plays{seat}]").uncheck()
    page.locator("[name=name0]").fill("Mia")
    page.locator("[name=pack0]").select_option("family")
    page.locator("[name=name2]").fill("MIA")
    expect(page.locator("#seat2-errors")).to_have_text("So heisst schon jemand anderes.")
    page.locator("[name=name2]").fill("Nonna")
    page.locator("[name=language2]").select_option("it")
    screenshot(page, "new-game-typed")
    assert_accessible(page)
    table = TablePage.start(page)
    assert stored_people(page) == FAMILY[1:3]
    up_to_nonnas_duel(table)
    expect(page.locator(".question")).to_have_text(question("classic", "it"))
    expect(page.locator("#topic[lang=it]")).to_have_text("8 di cuori · Geografia")
    screenshot(page, "duel-nonna")
    table.answer("A")
    expect(page.locator(".verdict[lang=it]")).to_contain_text("La risposta giusta")
    screenshot(page, "duel-nonna-verdict")
    assert_accessible(page)
    table.tap("#undo")

    page.locator("#invitation summary").tap()
    with page.expect_navigation():
        page.locator("#share").tap()
    other = phone(page.locator("#shared a[href]").inner_text())
    expect(other.locator("html")).to_have_attribute("lang", "en")
    expect(other.locator(".question")).to_have_text(question("classic", "it"))
    assert other.evaluate(LANGUAGES_WHEN_GOING_ON_ALONE) == [None, "it"]

    page.goto("/de/referee/new/")
    expect(page.locator(".wishes:visible")).to_have_text(["Familie", "Italiano · Klassisch"])
    screenshot(page, "new-game-people")
    assert_accessible(page)
    assert_fits_a_phone(page)
    follow(page, "Personen hinzufügen oder ändern")
    enter(page, FAMILY[:1])
    go_back(page)
    expect(page.locator(".wishes:visible")).to_have_count(3)
    follow(page, "Runde")
    expect(page.locator(".known :checked")).to_have_count(3)


@pytest.mark.slow
@pytest.mark.parametrize("service_workers", ["block", "allow"])
def test_in_a_subfolder_of_an_export_and_with_no_network(export, phone, question, service_workers):
    page = phone(f"{export}/de/", service_workers=service_workers)
    if service_workers == "allow":
        expect(page.locator("#offline-ready")).to_be_visible(timeout=120_000)
        page.context.set_offline(True)
    follow(page, "Wer spielt mit?")
    enter(page, FAMILY[1:3])
    follow(page, "Fertig")
    stored = "[data-stored]" if service_workers == "allow" else ""
    page.locator(f".cards{stored} [data-card=hearts-8]").tap()
    expect(page.locator(".packs [data-from]").first).to_be_attached()
    let_answer(page, "Mia").to_have_text(question("family", "de"))
    let_answer(page, "Nonna").to_have_text(question("classic", "it"))
    answer(page, right=False)
    follow(page, "Leggi la regola")
    assert page.url.startswith(f"{export}/de/rules/#")

    follow(page, "Runde")
    start_round(page)
    answer(page, right=True)
    go_on(page)
    expect(page.locator(".count")).to_have_text("Domanda 1 di 10")
    page.goto(f"{export}/de/referee/new/")
    page.locator("#start").tap()
    up_to_nonnas_duel(TablePage(page))
    expect(page.locator(".question")).to_have_text(question("classic", "it"))


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    with exported_site(tmp_path_factory.mktemp("export"), retiring_code("classic", "family")) as address:
        yield address
