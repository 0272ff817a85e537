from io import BytesIO

import pytest
import segno

from game.models import Entry
from quiz.models import Motif

from .tables import BEFORE_A_HIT, HOME


@pytest.mark.parametrize(
    ("pawns", "card", "rule"),
    [
        (["home", 0, 30], "queen", "Make room first"),  # one move is left, and is played at once
        (["home", 0, 30], "ace", "Make room first"),  # two are left
        ([65, 69, "goal"], "4", "cannot land on one of its own colour"),
    ],
)
def test_the_page_names_the_rule_that_takes_a_move_away(game, client, pawns, card, rule):
    game.act("set_board", pawns=[pawns, None, HOME, None], turn=0)
    assert rule not in client.get(game.page).text
    game.act("draw", card=card, auto=True)
    assert rule in client.get(game.page).text


def test_an_undo_shows_which_pawn_goes_back(game, client):
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    game.act("draw", card="5", auto=True)
    game.act("undo")
    assert 'data-from="35" data-to="30"' in client.get(game.page).text


def test_a_game_that_ends_again_after_an_undo_shows_its_ranking_before_the_rematch(game, client):
    finished = [["goal"] * 3, None, HOME, None]
    game.act("set_board", pawns=finished, turn=0)
    game.act("rematch")
    assert "On to the rematch" in client.get(game.page).text
    game.act("undo")
    game.act("set_board", pawns=finished, turn=0)
    assert "On to the rematch" not in client.get(game.page).text


@pytest.mark.django_db
@pytest.mark.parametrize("page", ["", "fix/", "history/"])
def test_an_unknown_table_is_named_as_the_trouble(client, page):
    reply = client.get(f"/en/referee/tables/{'x' * 22}/{page}")
    assert (reply.status_code, "There is no such table" in reply.text) == (404, True)


def test_tables_share_a_frame_but_never_a_token_or_a_name(new_game, client):
    first, second = new_game(), new_game([{"seat": 1, "name": "<!-- game -->"}, {"seat": 3}])
    for game in (first, second):
        game.act("draw", card="5", auto=True)
    assert first.token in client.get(first.page).text
    page = client.get(second.page).text
    assert (first.token in page, "North" in page, page.count('id="table"')) == (False, False, 1)
    for address in (f"/tables/{second.token}/", f"{second.page}fix/", f"/fr/referee/tables/{second.token}/"):
        assert address in page
    assert "Rückgängig" in client.get(second.page.replace("/en/", "/de/")).text
    assert "http://localhost:81/tables/" in client.get(second.page, headers={"Host": "localhost:81"}).text


def test_a_duels_cards_make_room_for_motifs_once_a_suit_has_one(game, client):
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    game.act("draw", card="8", auto=True)
    assert "with-motifs" not in client.get(game.page).text
    Motif.objects.create(card="clubs-9", names={"en": "Alphorn"})
    page = client.get(game.page).text
    assert (page.count("with-motifs"), "Alphorn" in page) == (1, True)


def test_the_qr_code_holds_the_invitation(game, client):
    reply = client.get(f"/tables/{game.token}/qr.svg")
    expected = BytesIO()
    code = segno.make_qr(f"http://testserver/tables/{game.token}/")
    code.save(expected, kind="svg", omitsize=True, light="#fff")
    assert (reply["Content-Type"], reply.content) == ("image/svg+xml", expected.getvalue())
    assert client.get(f"/tables/{'x' * 22}/qr.svg").status_code == 404


@pytest.mark.parametrize(
    ("defender", "card", "told", "untold"),
    [
        (
            ["home", "home", 60],
            "hearts-8",
            ["Move 8 squares forward", "moves the pawn 8 forward"],
            "steps 1 back",
        ),
        (["home", 60, 68], "hearts-8", ["steps 1 back"], "Move 8 squares forward"),
        (["home", "home", 60], "hearts-ace", ["Your choice: move 1 or 11"], "steps 1 back"),
        (["home", 59, 70], "hearts-ace", ["moves the rear pawn 1 forward"], "Your choice"),
    ],
)
def test_a_reward_gives_one_instruction(game, client, shipped, defender, card, told, untold):
    attacked = min(step for step in defender if step != "home")
    game.act("set_board", pawns=[["home", "home", attacked - 34], None, defender, None], turn=0)
    game.act("draw", card="2", auto=True)
    game.act("draw", card=card)
    game.act("answer", letter=shipped["classic"].entries[card].correct, auto=True)
    page = client.get(game.page).text
    assert all(sentence in page for sentence in told)
    assert untold not in page


def test_only_who_reaches_the_goal_is_celebrated(new_game, client):
    game = new_game([{"seat": 0, "name": "North"}, {"seat": 1}, {"seat": 2}])
    game.act("set_board", pawns=[[70, "goal", "goal"], HOME, HOME, None], turn=0)
    game.act("draw", card="ace")
    game.act("move", **{"from": 70, "to": "goal"})
    assert "<p>North wins!</p>" in client.get(game.page).text
    game.act("draw", card="5", auto=True)
    assert "North wins!" not in client.get(game.page).text
    game.act("set_board", pawns=[["goal"] * 3, ["goal"] * 3, HOME, None], turn=2)
    assert "North wins!</h1>" in client.get(game.page).text


def test_house_rules_are_chosen_at_the_start_changed_later_and_shown(classic, client):
    sent = {"plays0": "on", "plays2": "on", "quiz": "on", "duel_on_start": "off", "backward_shortcut": "on"}
    page = client.post("/en/referee/new/", sent).url
    rules = Entry.objects.get().rules
    assert (rules.duel_on_start, rules.make_room, rules.backward_shortcut) == (False, True, True)
    assert "That pawn goes home with no duel." in client.get(page).text

    client.post(f"{page}fix/", {"version": 0, "duel_on_start": "on", "make_room": "off"})
    rules = Entry.objects.latest("version").rules
    assert (rules.duel_on_start, rules.make_room, rules.backward_shortcut) == (True, False, True)
    text = client.get(page).text
    assert ("You may move any pawn." in text, "with no duel" in text) == (True, False)
    assert client.post("/en/referee/new/", sent | {"make_room": "maybe"}).status_code == 400
