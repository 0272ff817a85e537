import pytest
from playwright.sync_api import expect

from tests.servers import Server

from .accessibility import assert_accessible
from .layout import assert_fits_a_phone
from .links import follow
from .rounds import answer, go_on, play, shown_question, start_round
from .stored_copy import UNLIST_EXPERT, publishing_code, retiring_code
from .test_double_taps import TOPMOST_TAKES_TAPS, let_time_pass
from .web_space import exported_site

A_PICTURE_ON_EACH_CARD = """
from PIL import Image
from quiz.cards import CARDS
from quiz.editorial import motifs, pictures
content = pictures.as_webp(Image.new("RGB", (600, 400), "teal")).content
motifs.store(motifs.MotifChange(card, picture=motifs.MotifPicture(content, content)) for card in CARDS)
"""
CHOOSE = """async ([series, keys, seen, missed]) => {
    localStorage["quiz.seen"] = JSON.stringify(seen);
    localStorage["quiz.missed"] = JSON.stringify(missed);
    const { chooseQuestions } = await import("/static/quiz/round/plan.js");
    return chooseQuestions(series, keys).map((own) => own.map(({ key }) => key).sort());
}"""


def test_alone_from_the_usual_pack_to_the_score(site, phone, lettered, screenshot):
    page = phone(f"{site.url}/en/packs/family/")
    sent = []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    follow(page, "Round")
    start_round(page)
    expect(page.locator(".consequence")).to_have_count(0)
    missed_pack, missed_card = first = shown_question(page)
    answer(page, right=False)
    page.locator(".is-right > summary").dispatch_event("click")  # too late
    page.reload()
    expect(page.locator(".verdict.wrong:visible")).to_be_visible()
    go_on(page)
    expect(page.locator("#progress")).to_have_text("Player 1 Question 2 of 10")

    asked = [first, *play(page, [True] * 9)]
    assert len(set(asked)) == 10
    assert {pack for pack, _card in asked} <= {"family", "family-2", "family-3"}
    assert sent == [f"{site.url}/answered/"] * 10
    page.reload()
    expect(page.locator("h1")).to_have_text("9 of 10 right")
    wording = lettered[missed_pack].entries[missed_card].translations["en"]
    expect(page.locator(".missed li b")).to_have_text([wording.question])
    screenshot(page, "round-result", full_page=True)

    page.get_by_role("button", name="Another round").tap()
    expect(page.locator(".question")).to_be_visible()
    turns = page.evaluate("JSON.parse(localStorage['quiz.round']).turns")
    assert {(turn["pack"], turn["card"]) for turn in turns} & set(asked) == {first}


def test_which_questions_are_chosen(site, phone):
    page = phone(f"{site.url}/en/about/")
    keys = {"one": {card: card for card in "abcdefgh"}, "two": {card: card for card in "ijklmnop"}}

    def chosen(seen, missed="", players=1):
        arguments = [[["one", "two"]] * players, keys, list(seen), list(missed)]
        return ["".join(own) for own in page.evaluate(CHOOSE, arguments)]

    assert chosen(seen="abcdef") == ["ghijklmnop"]
    assert chosen(seen="ponmlkjihgfedc") == ["abijklmnop"]  # then those shown longest ago
    assert chosen(seen="abcdefghi", missed="edcba") == ["cdejklmnop"]
    first, second = chosen(seen="", players=2)
    assert (len(set(first)), len(set(second)), len(set(first + second))) == (10, 10, 16)

    keys["one"] |= {card: card for card in "qrstuvwxyz"}
    keys["one/borrowed"] = {card: card for card in "qrstuvwxyz"}
    keys["two/borrowed"] = keys["two"]
    assert chosen(seen="xyz", missed="xyz")[0].startswith("abcdefgh")
    turns = page.evaluate(CHOOSE.replace(".sort()", ""), [[["one", "two"]] * 2, keys, [], []])
    assert sorted(turns[0][:4] + turns[1][:4]) == list("abcdefgh")


@pytest.mark.slow
def test_three_pass_the_phone_with_a_pack_each(site, phone, lettered, screenshot):
    page = phone(f"{site.url}/en/round/")
    page.locator("[name=count][value='4']").check()
    assert_accessible(page)
    assert_fits_a_phone(page)
    start_round(page, ("<b>Mia", "Family"), ("Reto", "Expert"), ("", "Classic"))
    assert_accessible(page)
    page.get_by_label("Second language").select_option("it")
    pack, card = shown_question(page)
    wording = lettered[pack].entries[card].translations["it"]
    expect(page.locator("h1 .second")).to_have_text(wording.question)
    answer(page, right=True)
    expect(page.locator(".onward")).to_have_text("Pass the phone to Reto")
    assert_accessible(page)
    assert_fits_a_phone(page)
    go_on(page)

    asked = play(page, [False, True, True])
    assert [pack.partition("-")[0] for pack, _card in asked] == ["expert", "classic", "family"]
    page.get_by_role("button", name="End the round").tap()
    expect(page.locator("h1")).to_have_text("Ended early")
    scores = ["<b>Mia 2 of 2 right", "Player 3 1 of 1 right", "Reto 0 of 1 right"]
    expect(page.locator(".scores li")).to_have_text(scores)
    assert_accessible(page)
    screenshot(page, "round-ended-early")
    page.reload()
    page.get_by_role("button", name="Go on with this round").tap()
    expect(page.locator("#progress")).to_have_text("Reto Question 2 of 10")
    play(page, [True, False])
    page.get_by_role("button", name="End the round").tap()
    expect(page.locator("h1")).to_have_text("<b>Mia wins!")
    expect(page.locator(".missed .eyebrow")).to_have_text(["Reto", "Player 3"])
    assert_accessible(page)
    screenshot(page, "round-of-three", full_page=True)
    page.get_by_role("button", name="Change players or questions").tap()
    expect(page.locator(".known label")).to_have_text(["<b>Mia Family", "Reto Expert"])


def test_a_round_of_an_earlier_release_goes_on_and_is_large_on_a_wide_screen(site, phone, screenshot):
    page = phone(f"{site.url}/de/about/", viewport={"width": 1920, "height": 1080})
    turns = [{"pack": "family", "card": f"hearts-{8 + n}", "key": "", "player": n} for n in (0, 1)]
    players = [{"name": "Mia", "pack": "family"}, {"name": "", "pack": "family"}]
    stored = {"players": players, "turns": turns, "position": 0}
    page.evaluate("(round) => (localStorage['quiz.round'] = JSON.stringify(round))", stored)
    page.goto("/de/round/")
    expect(page.locator("#progress")).to_have_text("Mia Frage 1 von 1")
    for part, least in ((".question", 56), (".answer", 42)):
        size = page.locator(part).first.evaluate("(part) => parseFloat(getComputedStyle(part).fontSize)")
        assert size >= least
    screenshot(page, "round-wide")
    answer(page, right=False)
    screenshot(page, "round-wide-verdict")
    go_on(page)
    play(page, [True])
    expect(page.locator("h1")).to_contain_text("2 gewinnt")
    screenshot(page, "round-wide-result")


@pytest.mark.slow
def test_each_step_ignores_the_second_half_of_a_double_tap(site, phone):
    page = phone(f"{site.url}/en/round/", real_time=True)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Animation.enable")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    for target in (".onward", ".answer", ".onward", "[name=end]", "[name=change]"):
        expect(page.locator(target).first).to_be_visible()
        assert not page.evaluate(TOPMOST_TAKES_TAPS, target)
        let_time_pass(page)
        page.locator(target).first.tap()
        expect(page.locator("#stage[aria-busy]")).to_have_count(0)


@pytest.mark.slow
def test_a_lost_network_and_a_second_tab_lose_nothing(site, phone):
    page = phone(f"{site.url}/en/round/")
    start_round(page)
    answer(page, right=True)
    page.context.set_offline(True)
    go_on(page)
    expect(page.locator("h1")).to_have_text("The questions did not arrive")
    assert_accessible(page)
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").tap()
    expect(page.get_by_role("img", name="Right so far: 1")).to_be_visible()

    other_tab = page.context.new_page()
    other_tab.goto("/fr/round/")
    answer(other_tab, right=False)
    expect(page.locator(".verdict.wrong:visible")).to_be_visible()


@pytest.mark.slow
def test_a_release_amid_a_round_puts_no_old_answer_on_a_new_question(tmp_path, phone):
    with Server(tmp_path) as server:
        page = phone(f"{server.url}/en/round/")
        page.route("**/cards/**", lambda route: route.continue_())  # turns the browser's cache off
        start_round(page)
        answer(page, right=True)
        server.run_code(publishing_code("New?", *shown_question(page)))
        server.restart()
        page.reload()
        expect(page.locator(".count")).to_have_text("Question 2 of 10")
        expect(page.get_by_role("img", name="Right so far: 1")).to_be_visible()


@pytest.mark.slow
def test_an_unlisted_usual_pack_with_no_network(tmp_path, offline_phone):
    server = Server(tmp_path)
    server.run_code(retiring_code("classic", "expert") + UNLIST_EXPERT)
    with server:
        page = offline_phone(f"{server.url}/en/packs/expert-c0de/")
    follow(page, "Round")
    start_round(page)
    assert {pack for pack, _card in play(page, [True] * 10)} == {"expert-c0de"}
    expect(page.locator("h1")).to_have_text("10 of 10 right")
    expect(page.locator(".missed")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("service_workers", ["block", "allow"])
def test_in_a_subfolder_of_an_export(export, phone, service_workers):
    page = phone(f"{export}/de/", service_workers=service_workers)
    if service_workers == "allow":
        expect(page.locator("#offline-ready")).to_be_visible(timeout=120_000)
        page.locator(".cards[data-stored] [data-card=hearts-8]").tap()
        expect(page.locator("h1")).to_be_focused()
        page.context.set_offline(True)
    sent = []
    page.on("request", lambda request: request.method != "GET" and sent.append(request.url))
    follow(page, "Runde")
    start_round(page)
    play(page, [True, False])
    expect(page.locator(".picture img")).to_have_js_property("naturalWidth", 600)
    assert page.locator(".picture img").bounding_box()["width"] > 200
    assert sent == []


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    code = retiring_code("classic") + A_PICTURE_ON_EACH_CARD
    with exported_site(tmp_path_factory.mktemp("export"), code, "games/quiz") as address:
        yield address


@pytest.mark.slow
def test_with_scripts_off_it_says_that_it_needs_them(site, phone):
    page = phone(f"{site.url}/en/round/", java_script_enabled=False)
    expect(page.locator("main .notice:visible")).to_contain_text("A round needs JavaScript")
    expect(page.get_by_role("button")).to_have_count(0)
