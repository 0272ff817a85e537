"""The stores of a game on the phone and of a shared table, in a browser and against a real server."""

import json
from collections import Counter

import pytest
from playwright.sync_api import expect

from game import serialization
from game.engine import CODES, Rules
from tests.game.tables import BEFORE_A_HIT, Game, over_http

from .stored_copy import publishing_code, server_with_packs

PLAYERS = [{"seat": 0, "name": "North", "colour": "red"}, {"seat": 2, "name": "South", "colour": "blue"}]
SETUP = {"players": PLAYERS, "rules": serialization.of_rules(Rules()), "deck": "real", "first": 0}
WON = [["goal"] * 3, None, ["home"] * 3, None]
ATTEMPT = """async (given) => {
    const stores = await import(document.querySelector("[src$='companion.js']").src.replace(
        "quiz/companion.js", "game/stores/open.js"));
    try {
        return await CODE;
    } catch (error) {
        if (!(error instanceof stores.Refusal)) throw error;
        return `refused: ${error.rule}`;
    }
}"""
PACKS_KEPT = """import(document.querySelector("[src$='companion.js']").src.replace(
    "quiz/companion.js", "game/stores/database.js")).then(({ inTransaction, result }) =>
    inTransaction("readonly", ({ packs }) => result(packs.count())))"""


class Tab:
    """A page with one open store. A refusal comes back as `refused: rule`."""

    def __init__(self, page):
        self.page = page

    def run(self, code, given=None):
        return self.page.evaluate(ATTEMPT.replace("CODE", code), given)

    def open(self, address):
        opening = "stores.openStore(given).then((store) => { window.store = store; store.follow(() => {}); })"
        assert self.run(opening, address) is None
        return address

    def start(self, **setup):
        return self.open({"game": self.run("stores.startGame(given)", SETUP | setup)})

    def another(self, address):
        page = self.page.context.new_page()
        page.goto(self.page.url)
        tab = Tab(page)
        tab.open(address)
        return tab

    @property
    def table(self):
        return self.run("store.table")

    def attempt(self, kind, **fields):
        return self.run("store.act(given, { auto: true })", {"type": kind, **fields})

    def act(self, kind, **fields):
        assert self.attempt(kind, **fields) is None

    def up_to_a_question(self):
        self.act("set_board", pawns=BEFORE_A_HIT, turn=0)
        self.act("draw", card="8")
        self.act("draw", card="hearts-8")
        return self.table["question"]

    def wait_for(self, condition):
        self.page.wait_for_function(f"() => {condition}")


@pytest.fixture
def tab(site, phone):
    return Tab(phone(f"{site.url}/en/about/"))


@pytest.fixture
def server(tmp_path):
    with server_with_packs(tmp_path, "classic", "classic-2") as server:
        yield server


def test_a_game_makes_no_request_and_is_there_after_a_reload(tab, lettered):
    address = tab.start()
    requests = []
    tab.page.on("request", lambda request: requests.append(request.url))
    question = tab.up_to_a_question()
    entry = lettered["classic"].entries["hearts-8"]
    assert question["question"] == entry.translations["en"].question
    assert "correct" not in question
    in_italian = tab.run("store.lookUp('classic', 'hearts-8', 'it')")
    assert in_italian["question"] == entry.translations["it"].question
    assert requests == []

    before = tab.table
    tab.page.reload()
    tab.open(address)
    assert tab.table == before
    tab.act("answer", letter=entry.correct)
    assert [(each["right"], each["asked"]) for each in tab.table["players"]] == [(0, 0), (1, 1)]
    assert tab.run("stores.openStore({ game: 'none' })") == "refused: unknown_game"


def test_a_second_tab_follows_and_two_taps_count_once(tab):
    other = tab.another(tab.start(deck="dealt"))
    twice = "Promise.all([0, 1].map(() => store.act({ type: 'draw' }).then(() => 'done', (e) => e.rule)))"
    assert tab.run(twice) == ["done", "stale"]
    other.wait_for("store.table.version === 1")
    assert other.run("store.act({ type: 'undo' }, { version: 0 })") == "refused: stale"
    card = other.table["state"]["card"]
    other.act("undo")
    assert other.run("store.table.can_undo") is False
    other.act("draw")
    assert other.table["dealt"] == [card]


def test_a_full_storage_refuses_the_action_and_keeps_the_game(site, tab):
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.url, "quotaSize": 1})
    assert tab.run("stores.startGame(given)", SETUP) == "refused: storage"
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": site.url})
    assert tab.run("stores.recentGames()") == []

    address = tab.start()
    # Chromium asks for room only now and then, so here the second write of the transaction fails.
    tab.run(
        "void (IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); })"
    )
    assert tab.attempt("draw", card="ace") == "refused: storage"
    assert tab.run("stores.canStore()") is False
    assert tab.table["version"] == 0
    tab.page.reload()
    tab.open(address)
    assert tab.table["version"] == 0
    assert tab.run("stores.canStore()") is True


def test_a_shared_table_works_without_storage_and_says_so(site, tab):
    tab.run("void Object.defineProperty(window, 'indexedDB', { value: undefined })")
    assert tab.run("stores.canStore()") is False
    tab.open({"token": Game(over_http(site)).token})
    tab.act("draw", card="ace")
    assert tab.run("[store.table.version, store.isKept]") == [1, False]
    assert tab.run("store.goOnAlone()") == "refused: storage"


def test_a_rematch_goes_on_in_the_series_and_stores_no_question_twice(tab):
    first = tab.start()
    packs = tab.run(PACKS_KEPT)
    for _ended_unanswered in range(2):
        assert tab.up_to_a_question()["pack"] == "classic"
    tab.act("answer", letter=None)
    tab.act("set_board", pawns=WON, turn=0)
    tab.act("rematch")
    second = tab.run("store.rematch")
    tab.act("rematch")
    assert tab.run("store.rematch") == second
    tab.open(second)
    assert tab.table["actor"] == 2
    assert tab.up_to_a_question()["pack"] == "classic-2"
    assert tab.run(PACKS_KEPT) == packs
    recent = tab.run("stores.recentGames()")
    assert [(each["address"], each["number"], each["winner"]) for each in recent] == [
        (second, 2, None),
        (first, 1, 0),
    ]
    tab.run("stores.forgetGame(given)", first)
    assert tab.run(PACKS_KEPT) == packs
    tab.run("stores.forgetGame(given)", second)
    assert tab.run(PACKS_KEPT) == 0


def test_the_tables_that_an_earlier_release_listed_are_still_listed(site, tab):
    token = Game(over_http(site)).token
    listed = [{"token": token, "title": "North, South", "game": "2", "isOver": False, "seen": 5}]
    tab.run("localStorage.setItem('referee.tables', given)", json.dumps(listed))
    (recent,) = tab.run("stores.recentGames()")
    assert (recent["address"], recent["title"], recent["number"]) == ({"token": token}, "North, South", 2)
    tab.open(recent["address"])
    (recent,) = tab.run("stores.recentGames()")
    assert [player["name"] for player in recent["players"]] == ["North", "South"]


def test_every_card_is_as_likely_at_each_place_of_a_shuffle(tab):
    orders = tab.run(
        """import("/static/game/engine/deck.js").then(({ orderOf }) =>
            Array.from({ length: 1100 }, (_, game) => orderOf(`seed ${game >> 2}`, game & 3, []).join()))"""
    )
    assert all(sorted(order.split(",")) == sorted(CODES) for order in orders)
    counts = Counter(pair for order in orders for pair in enumerate(order.split(",")))
    chi_squared = sum((counts[place, card] - 20) ** 2 / 20 for place in range(55) for card in CODES)
    assert 2700 < chi_squared < 3250  # 2,970 for a fair deck, give or take 77


def test_sharing_takes_the_duel_the_history_and_undo_along(site, tab):
    address = tab.start(deck="dealt", first=None, players=[PLAYERS[0], PLAYERS[1] | {"computer": "easy"}])
    while tab.table["state"]["phase"] != "answer":
        if tab.table["options"]:
            tab.run("store.act(store.table.options[0])")
        elif tab.table["state"]["phase"] == "draw":
            tab.act("set_board", pawns=[["home", "home", 30], None, [2, 4, 6], None], turn=0)
            tab.act("draw")
        else:
            tab.act("draw")
    assert tab.run("store.share()") == "refused: computer_seat"
    tab.run("store.setComputer(2, null, 'Eva')")
    before, history = tab.table, tab.run("store.history()")
    token, again = tab.run("Promise.all([store.share(), store.share()])")
    assert token == again
    assert tab.attempt("undo") == "refused: moved_on"
    tab.open(address)
    assert tab.run("store.movedTo") == {"token": token}

    tab.open({"token": token})
    for name in ("version", "state", "shown", "dealt"):
        assert tab.table[name] == before[name]
    assert tab.table["question"]["question"] == before["question"]["question"]
    assert tab.table["players"][1]["name"] == "Eva"
    told = tab.run("store.history()")
    assert [{name: event[name] for name in event if name != "text"} for event in told] == history
    tab.act("undo")
    assert tab.table["state"]["phase"] == "duel-draw"
    assert [each["address"] for each in tab.run("stores.recentGames()")] == [{"token": token}]


def test_a_log_that_is_too_long_is_shared_as_its_position(tab):
    tab.start()
    tab.run(
        """(async () => {
            for (let count = 0; count < 101; count++) await store.act({ type: "set_rules", rules: {} });
        })()"""
    )
    question = tab.up_to_a_question()
    tab.open({"token": tab.run("store.share()")})
    assert (tab.table["version"], tab.table["question"]["question"]) == (0, question["question"])


def test_a_shared_table_acts_follows_another_phone_and_names_its_refusals(site, tab):
    served = Game(over_http(site))
    tab.open({"token": served.token})
    assert tab.run("store.table.can_undo") is False
    tab.act("draw", card="ace")
    served.table = served.read()
    assert served.table["version"] == tab.table["version"] == 1
    assert tab.run("store.table.can_undo") is True
    assert tab.attempt("pass") == "refused: order_of_play"
    served.act("undo")
    tab.wait_for("store.table.version === 2")
    assert tab.run("store.act({ type: 'draw', card: '2' }, { version: 1 })") == "refused: stale"


@pytest.mark.slow
def test_a_table_goes_on_alone_in_mid_duel_with_its_own_questions_and_is_shared_again(server, offline_phone):
    served = Game(over_http(server))
    question = served.up_to_a_question()["question"]["question"]
    server.run_code(publishing_code("A later question?"))
    server.restart()
    tab = Tab(offline_phone(f"{server.url}/en/about/"))
    address = tab.open({"token": served.token})
    tab.wait_for("store.lookUp('classic', 'hearts-8') && store.lookUp('classic-2', 'hearts-8')")
    server.kill()
    tab.wait_for("!store.hasSignal")

    tab.page.reload()
    tab.open(address)
    assert tab.run("store.hasSignal") is False
    tab.run("void (window.waiting = store.act({ type: 'undo' }).catch((error) => error.rule))")
    game, again = tab.run("Promise.all([store.goOnAlone(), store.goOnAlone()])")
    assert game == again
    assert tab.run("waiting") == "moved_on"
    tab.open({"game": game})
    assert tab.table["question"]["question"] == question
    tab.act("answer", letter=tab.run("store.lookUp('classic', 'hearts-8').correct"))
    assert tab.run("store.share()") == "refused: no_signal"

    server.start()
    token = tab.run("store.share()")
    assert served.read()["continued_at"] == token
    tab.open({"token": token})
    assert tab.table["players"][1]["right"] == 1
    assert tab.up_to_a_question()["pack"] == "classic-2"


@pytest.mark.slow
def test_a_game_starts_with_no_server_and_keeps_its_questions_through_a_release(server, offline_phone):
    tab = Tab(offline_phone(f"{server.url}/en/about/"))
    server.kill()
    assert [pack["slug"] for pack in tab.run("stores.packsOnOffer()")] == ["classic"]
    address = tab.start()
    question = tab.up_to_a_question()["question"]

    server.run_code(publishing_code("A later question?"))
    server.start()
    tab.page.reload()
    expect(tab.page.locator("#offline-newer")).to_be_visible(timeout=120_000)
    tab.page.goto(f"{server.url}/en/privacy/")
    tab.open(address)
    assert tab.table["question"]["question"] == question
    tab.start()
    assert tab.up_to_a_question()["question"] == "A later question?"


@pytest.mark.slow
def test_a_game_is_played_on_the_exported_website(small_website, phone, lettered):
    tab = Tab(phone(f"{small_website}/fr/about/"))
    tab.start()
    entry = lettered["classic"].entries["hearts-8"]
    assert tab.up_to_a_question()["question"] == entry.translations["fr"].question
    unknown = SETUP | {"players": [PLAYERS[0], PLAYERS[1] | {"pack": "none"}]}
    assert tab.run("stores.startGame(given)", unknown) == "refused: unknown_pack"
