import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game import serialization
from game.consequences import effect
from game.engine import RANKS, Rules
from game.examples import examples
from game.models import DefaultRules
from tests.engine.test_properties import any_rules


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("make_room", "Make room first"),
        ("own_pawn", "Red takes the pawn that was hit back home."),
        ("duel", "Blue moves the pawn 4 forward."),
        ("gift", "Blue stays, and Red gets the points."),
        ("step_back", "steps 1 back"),
        ("bounce", "bounces back 2 from the goal"),
        ("blocked_straight", "cannot land on one of its own colour"),
        ("skip", "skips the straight"),
    ],
)
def test_the_engine_plays_each_hard_case(case, words):
    assert words in " ".join(text for _, text in examples(Rules())[case].lines)


@pytest.mark.parametrize(
    ("setting", "usual", "instead", "drawings"),
    [
        ({"quiz": False}, "there is a duel", "There are no duels.", 5),
        ({"duel_on_start": False}, "There is a duel even when", "goes home with no duel", 8),
        ({"make_room": False}, "that pawn must move forward", "need not clear your start square", 7),
        ({"backward_shortcut": True}, "still has the whole lap ahead", "has done its lap", 8),
    ],
)
def test_the_page_follows_each_switch(db, client, setting, usual, instead, drawings):
    before = client.get("/en/rules/").text
    DefaultRules(settings=setting).save()
    after = client.get("/en/rules/").text
    assert (usual in before, instead in before, usual in after, instead in after) == (
        True,
        False,
        False,
        True,
    )
    assert after.count('class="example"') == drawings


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(rules=any_rules(), language=st.sampled_from(["de", "fr", "it", "en"]))
@pytest.mark.slow
def test_any_settings_give_a_page_with_every_section_that_is_linked_to(db, client, rules, language):
    DefaultRules.objects.update_or_create(defaults={"settings": serialization.of_rules(rules)})
    page = client.get(f"/{language}/rules/").text
    assert f"<td>{rules.track}</td>" in page
    effects = [effect(rules, rank) for rank in RANKS]
    linked = {rule for each in effects for rule in (each.right_rule, each.wrong_rule)}
    assert linked | set(re.findall('href="#(.+?)"', page)) <= set(re.findall(' id="(.+?)"', page))


def test_a_question_links_to_the_rule_behind_each_verdict(classic, client):
    links = re.findall('href="/en/rules/#(.+?)"', client.get("/en/cards/hearts-3/").text)
    assert sorted(links) == ["duel", "duel", "gift"]


def test_without_the_quiz_an_answer_moves_no_pawn(classic, client):
    DefaultRules(settings={"quiz": False}).save()
    consequence = client.get("/api/v1/cards/8H/?lang=en").json()["consequence"]
    assert set(consequence.values()) == {"This site’s rules have no duels, so the answer moves no pawn."}


@pytest.mark.parametrize("card", ["hearts-ace", "clubs-jack", "joker-1"])
def test_a_value_that_is_our_guess_links_to_where_the_page_says_so(classic, client, card):
    assert 'href="/en/rules/#cards"' in client.get(f"/en/cards/{card}/").text
    section = client.get("/en/rules/").text.partition('id="cards"')[2].partition("<h2")[0]
    assert "ours are a guess" in section


@pytest.mark.parametrize("duel_on_start", [True, False])
def test_the_start_square_is_said_to_have_two_readings(db, client, duel_on_start):
    DefaultRules(settings={"duel_on_start": duel_on_start}).save()
    assert "can be read both ways" in client.get("/en/rules/").text


def test_the_goal_has_its_name_in_each_language(db, client):
    names = {"de": "auf Reisen", "fr": "en voyage", "it": "in viaggio", "en": "on her travels"}
    for language, name in names.items():
        assert f"Helvetia {name}" in client.get(f"/{language}/rules/").text
