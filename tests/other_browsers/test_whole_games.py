"""From the new-game page to the ranking. tests/browser/test_referee_offline.py does the same in Chromium."""

import random

import pytest

from tests.browser.table_page import RANKING, RANKS, STEP, TABLE

pytestmark = pytest.mark.slow

ONE_STEP = f"({STEP})(arguments[0]).then(arguments[1], (error) => arguments[1](String(error)))"
PHASES = {"draw", "move", "duel-draw", "answer", "reward", "over"}


def start_on_a_small_board(phone, site, deck, computer):
    phone.open(f"{site}/de/referee/")
    phone.tap("[href*='referee/new/']")
    for empty_seat in (1, 3):
        phone.tap(f"[name=plays{empty_seat}]")
    phone.choose("[name=computer2]", computer)
    phone.tap(f"[name=deck][value={deck}]")
    phone.tap(".counts summary")
    phone.fill("[name=side]", "4")
    phone.fill("[name=straight]", "2")
    phone.tap("#start")
    phone.sees(f"{TABLE}[data-version='0']")


def play(phone, luck, most_steps):
    for _step in range(most_steps):
        phase = phone.driver.execute_async_script(ONE_STEP, [luck.random(), luck.choice(RANKS)])
        assert phase in PHASES
        if phase == "over":
            return


def play_to_the_ranking(phone, name):
    play(phone, random.Random(1), most_steps=3000)
    phone.sees(".winner", "gewinnt")
    phone.reload()
    phone.sees(".winner", "gewinnt")
    assert len(phone.visible(RANKING)) == 2
    phone.screenshot(f"ranking-{name}")


def test_a_served_game_with_real_cards_is_shared_and_played_to_its_end(small_site, phone):
    start_on_a_small_board(phone, small_site.url, deck="real", computer="")
    play(phone, random.Random(2), most_steps=10)
    phone.screenshot("game")
    phone.tap("#invitation summary")
    phone.tap("#share")
    phone.sees(".qr")
    play_to_the_ranking(phone, "served")


def test_a_game_against_the_computer_with_the_server_stopped(small_site, phone):
    phone.open(f"{small_site.url}/de/")
    phone.sees("#offline-ready")
    small_site.kill()
    start_on_a_small_board(phone, small_site.url, deck="dealt", computer="strong")
    play_to_the_ranking(phone, "offline")


def test_a_game_against_the_computer_on_the_exported_website(small_website, phone):
    start_on_a_small_board(phone, small_website, deck="dealt", computer="easy")
    play_to_the_ranking(phone, "exported")
