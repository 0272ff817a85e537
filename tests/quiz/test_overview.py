"""A pack's overview counts the languages that matter to its reader."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from quiz.models import Language
from tests.quiz.pack_edits import reword

FOUR = ["de", "fr", "it", "en"]


@pytest.fixture(autouse=True)
def romansh(classic):
    Language.objects.create(code="rm", name="Rumantsch")
    reword(classic, "hearts-3", "it")


def overview(client, pack, **query):
    return client.get(f"/admin/quiz/pack/{pack.pk}/", query)


@pytest.mark.parametrize(
    ("role", "own", "asked", "columns", "done"),
    [
        ("editor", [], "", FOUR, 54),
        ("editor", [], "xx", FOUR, 54),
        ("editor", [], "fr", ["fr"], 55),
        ("editor", [], "every", [*FOUR, "rm"], 0),
        ("translator", ["fr"], "", ["fr"], 55),
        ("translator", ["fr", "rm"], "", ["fr", "rm"], 0),
        ("translator", ["fr"], "it", ["it"], 54),
    ],
)
def test_the_columns_and_counts_follow_the_language(classic, desk, role, own, asked, columns, done):
    page = overview(desk(role, own), classic, language=asked)
    assert [each.code for each in page.context["languages"]] == columns
    assertContains(page, f">done ({done})<")
    assertContains(page, f">missing or incomplete ({55 - done})<")


def test_every_language_shows_how_far_it_is_and_a_sign_keeps_the_chosen_one(classic, desk):
    page = overview(desk("editor"), classic, language="it")
    assert [done for _language, done in page.context["progress"]] == [55, 55, 54, 55, 0]
    assertContains(page, 'href="?language=it&amp;state=missing"')


def test_the_list_of_questions_overlooks_a_language_that_the_pack_has_not_begun(classic, desk):
    page = desk("editor").get("/admin/quiz/question/", {"state": "missing"})
    assert [question.card for question in page.context["cl"].result_list] == ["hearts-3"]


def test_a_translator_is_led_to_their_first_open_card(classic, desk):
    button = f'href="/admin/quiz/question/{classic.pk}/hearts-3/edit/">Translate the next question<'
    assertContains(overview(desk("translator", ["it"]), classic), button)
    for without_work in (desk("translator", ["fr"]), desk("editor")):
        assertNotContains(overview(without_work, classic), "Translate the next question")


def test_a_translator_is_offered_their_sheet_and_is_not_told_to_import_it(classic, desk):
    export = f"/admin/quiz/pack/{classic.pk}/export/"
    assertContains(desk("editor").get(export), "and import it again")
    page = desk("translator", ["it"]).get(export)
    assertContains(page, "give it to an editor")
    assertContains(page, '<option value="it" selected>')
    assert page.context["form"]["format"].value() == "translator"
