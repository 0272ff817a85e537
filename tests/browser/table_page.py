"""Drives the table page, for a game on the phone and a shared table alike, in any browser.

table = TablePage.start(page, deck="dealt", seats={0: "", 2: "strong"})
table.draw("8")             # taps, and waits for the next version
table.play_to_the_end(random.Random(1))
"""

from playwright.sync_api import expect

TABLE = "#table"
DEAL = "#deal"
MOVES = "#moves button[value]"
PAWNS_TO_CHOOSE = "#moves [data-pawn]"
ANSWERS = ".answers button"
UNDO = "#undo"
HURRY = "#hurry"
NEWS = "#news"
TURN = "#turn"
VERDICT = "#verdict"
RANKING = ".ranking li"

IS_UNGUARDED = """() => !document.querySelector(".shield") && !document.getAnimations()
    .some((each) => each.animationName === "settle" && each.playState === "running")"""
IS_STILL = """() => !document.querySelector(".shield")
    && document.getAnimations().every((each) => each.playState !== "running")"""
ACT = """async (action) => {
    const script = document.querySelector('[src$="table/page.js"]').src;
    const { openStore } = await import(new URL("../stores/open.js", script));
    await (await openStore({ game: location.hash.slice(1) })).act(action);
    dispatchEvent(new Event("pageshow")); // a tab is not told what it stores itself
}"""
# One step of whoever is to act, without a finger, so that a whole game takes seconds.
STEP = """async ([luck, card]) => {
    const table = document.querySelector("#table");
    const version = table.dataset.version;
    const press = (selector) => {
        const shown = [...table.querySelectorAll(selector)].filter((each) => !each.closest("[hidden]"));
        shown[Math.floor(luck * shown.length)]?.click();
        return shown.length > 0;
    };
    if (press("#hint")) press("#moves .hinted") || press("#moves [value=pass]");
    else if (press(`#ranks [value="${card}"]`)) press("#suits [data-rank]");
    else press("#hurry") || press("#deal") || press(".answers button");
    const patience = Date.now() + 15000;
    while (table.dataset.version === version || table.hasAttribute("aria-busy")) {
        if (Date.now() > patience) throw new Error(`Stuck at: ${table.innerText}`);
        await new Promise((resolve) => setTimeout(resolve, 2));
    }
    return table.dataset.phase;
}"""
RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king", "joker"]


class TablePage:
    def __init__(self, page):
        self.page = page
        expect(page.locator(TABLE)).to_be_visible(timeout=15_000)

    @classmethod
    def start(cls, page, deck="real", seats=None, names=None, side=None, straight=None):
        """From the new-game page. `seats` has "" for a person, or else the computer's level."""
        seats = seats or {0: "", 2: ""}
        expect(page.locator("#start")).to_be_enabled(timeout=15_000)
        for seat in range(4):
            page.locator(f"[name=plays{seat}]").set_checked(seat in seats)
        for seat, level in seats.items():
            page.locator(f"[name=computer{seat}]").select_option(level)
        for seat, name in (names or {}).items():
            page.locator(f"[name=name{seat}]").fill(name)
        page.locator(f"[name=deck][value={deck}]").check()
        if side:
            page.locator(".counts summary").click()
            page.locator("[name=side]").fill(str(side))
            page.locator("[name=straight]").fill(str(straight or 2))
        page.locator("#start").click()
        return cls(page)

    @property
    def version(self):
        return int(self.page.locator(TABLE).get_attribute("data-version"))

    @property
    def phase(self):
        return self.page.locator(TABLE).get_attribute("data-phase")

    def wait_for_version(self, number):
        expect(self.page.locator(TABLE)).to_have_attribute("data-version", str(number), timeout=15_000)
        expect(self.page.locator(TABLE)).not_to_have_attribute("aria-busy", "true", timeout=15_000)

    def press(self, selector):
        """Playwright would wait out the guard against double taps too, but scrolls about while it does."""
        self.page.wait_for_function(IS_UNGUARDED)
        self.page.locator(selector).first.click()

    def tap(self, selector):
        """Presses what leads to the next version."""
        before = self.version
        self.press(selector)
        self.wait_for_version(before + 1)

    def draw(self, card):
        """A real card: a rank, or for a duel a full code."""
        suit, _dash, rank = card.partition("-")
        if rank:
            self.press(f'#ranks [value="{"joker" if suit == "joker" else rank}"]')
        self.tap(f'{"#suits" if rank else "#ranks"} [value="{card}"]')

    def move(self, origin, target):
        button = f'#moves [value="{origin}:{target}"]'
        if not self.page.locator(button).count():
            self.press(f'#moves [data-pawn="{origin}"]')
        self.tap(button)

    def answer(self, letter):
        self.tap(f"{ANSWERS}[value={letter}]")

    def tap_board(self, selector, right=0, down=0):
        """A finger on that part of the board, or some pixels beside it, once nothing moves any more."""
        self.page.wait_for_function(IS_STILL)
        box = self.page.locator(f".cloth {selector}").first.bounding_box()
        self.page.mouse.click(box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down)

    def places(self, seat):
        pawns = self.page.locator(f'.cloth .pawn[data-seat="{seat}"]')
        return pawns.evaluate_all("(pawns) => pawns.map((pawn) => pawn.dataset.place)")

    def set_board(self, pawns, turn=0):
        """Corrects a game on the phone, as a second tab would."""
        before = self.version
        self.page.evaluate(ACT, {"type": "set_board", "pawns": pawns, "turn": turn})
        self.wait_for_version(before + 1)

    def step(self, random):
        """Plays the hint, a card or an answer, or hurries the computer. Returns the phase that follows."""
        return self.page.evaluate(STEP, [random.random(), random.choice(RANKS)])

    def play_to_the_end(self, random):
        for _step in range(3000):
            if self.step(random) == "over":
                return
        raise AssertionError("The game does not end.")

    def assert_on_one_screen(self):
        """The board, whose turn it is and the choice, without scrolling."""
        self.page.evaluate("scrollTo(0, 0)")
        for part in (".cloth", TURN, ".choice"):
            box = self.page.locator(part).bounding_box()
            assert 0 <= box["y"] <= box["y"] + box["height"] <= self.page.viewport_size["height"] + 1, part
