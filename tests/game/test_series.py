"""A table goes through a pack and those that continue it."""

from itertools import accumulate, combinations

from game.models import Entry
from game.tables.shown import Shown
from quiz.editorial import offering
from quiz.editorial.publishing import publish
from quiz.feedback.tallies import Choice

from .tables import BEFORE_A_HIT, HOME


def asked(game, card="hearts-8"):
    """The next question for that card, once the open one is answered."""
    if game.table["question"]:
        game.act("answer", letter=None)
    question = game.up_to_a_question(card)["question"]
    return question["pack"], question["release"]


def test_a_card_brings_its_first_question_that_the_table_has_not_shown(more, new_game):
    game = new_game()
    packs = [asked(game, card)[0] for card in ("hearts-8", "clubs-2", "hearts-8", "hearts-8", "hearts-8")]
    assert packs == ["classic", "classic", "more", "classic", "more"]
    assert asked(new_game())[0] == "classic"


def test_the_question_that_was_shown_is_judged_explained_and_counted(
    more, new_game, shipped, counters, django_capture_on_commit_callbacks
):
    first, second = (shipped[slug].for_players().entries for slug in ("classic", "family"))
    card = next(code for code in first if first[code].correct != second[code].correct)
    game = new_game()
    asked(game, card)
    asked(game, card)
    with django_capture_on_commit_callbacks(execute=True):
        game.act("answer", letter=second[card].correct)
    answered = next(event for event in reversed(game.table["events"]) if event["type"] == "answered")
    explanation = second[card].translations["en"].explanation
    assert (answered["correct"], answered["pack"], answered["explanation"]) == (True, "more", explanation)
    assert counters.waiting == {Choice("more", 1, card, second[card].correct): 1}
    assert game.act("undo")["question"]["pack"] == "more"


def test_taking_a_card_back_gives_no_other_question_until_the_answer_was_shown(more, new_game):
    game = new_game()
    asked(game)
    game.act("undo")
    assert game.act("draw", card="hearts-8")["question"]["pack"] == "classic"
    game.act("answer", letter="A")
    game.act("undo")
    game.act("undo")
    assert game.act("draw", card="hearts-8")["question"]["pack"] == "more"


def test_a_duel_that_ends_with_no_answer_uses_no_question_up(more, new_game):
    game = new_game()
    asked(game)
    game.act("set_rules", rules={"quiz": True})
    game.act("undo")
    assert game.act("undo")["shown"] == []
    game.act("draw", card="hearts-8")
    assert game.act("set_board", pawns=BEFORE_A_HIT, turn=0)["shown"] == []
    game.act("undo")
    assert game.act("answer", letter="A")["shown"] == [{"pack": "classic", "card": "hearts-8", "times": 1}]


def test_a_question_counts_once_however_often_its_answer_is_taken_back(more, new_game):
    game = new_game()
    asked(game)
    for letter in "AB":
        game.act("answer", letter=letter)
        game.act("undo")
    assert [asked(game)[0] for _ in range(3)] == ["more", "classic", "more"]


def test_a_worker_counts_the_same_however_many_actions_it_has_missed(more, new_game):
    game = new_game()
    asked(game)
    game.act("set_board", pawns=BEFORE_A_HIT, turn=0)
    game.act("undo")
    game.act("set_rules", rules={"make_room": False})
    asked(game)
    asked(game, "clubs-2")
    game.act("answer", letter="A")
    game.act("undo")
    asked(game)
    entries = list(Entry.objects.order_by("version"))
    step_by_step = list(accumulate(entries, Shown.up_to, initial=Shown.before(entries[0].table)))
    assert step_by_step[-1].times == {"classic/hearts-8": 2, "more/hearts-8": 1, "classic/clubs-2": 1}
    for known, expected in combinations(step_by_step, 2):
        assert known.up_to(entries[expected.version]) == expected


def test_a_table_keeps_the_releases_that_it_began_with(more, add_pack, new_game):
    game = new_game()
    publish(more)
    add_pack("later", continues=more)
    offering.retire(more)
    assert [asked(game) for _ in range(3)] == [("classic", 1), ("more", 1), ("classic", 1)]


def test_a_rematch_goes_on_with_new_questions_from_the_latest_releases(more, new_game):
    game = new_game()
    asked(game)
    game.act("answer", letter=None)
    publish(more)
    game.act("set_board", pawns=[["goal"] * 3, None, HOME, None], turn=0)
    token = game.act("rematch")["rematch"]
    game.path = f"/api/v1/tables/{token}/"
    game.table = game.read()
    assert asked(game) == ("more", 2)
    assert game.table["game_number"] == 2
