"""Two people on one question: nothing typed is lost, and nothing is claimed that did not happen."""

from dataclasses import replace

import pytest
from django.contrib.auth.models import Group
from django.core import signing
from pytest_django.asserts import assertContains, assertNotContains

from quiz.editorial import drafts, editing, history
from quiz.models import Language
from tests.forms import Form

from .pack_edits import published_languages, save
from .screens import Screen

REWRITTEN = {"de_question": "Wo ist es?", "de_right": "Bern", "de_wrong1": "Basel", "de_wrong2": "Genf"}
REWRITTEN_IN_FRENCH = {
    "fr_question": "Où est-ce ?",
    "fr_right": "Berne",
    "fr_wrong1": "Bâle",
    "fr_wrong2": "Genève",
}
SAVED = "is saved in the draft"


@pytest.fixture
def classic(few_cards):
    return few_cards


def test_different_fields_of_one_language_merge(editor, entry):
    first, second = editor(), editor()
    first.save(de_question="Wie hoch ist das Horu?")
    assertContains(second.save(de_explanation="Sehr hoch.", follow=True), "Both changes are kept")
    german = entry().texts["de"]
    assert (german.asked.question, german.explanation) == ("Wie hoch ist das Horu?", "Sehr hoch.")


def test_saving_again_writes_only_what_was_typed(editor, entry):
    first, second, third = editor(), editor(), editor()
    first.save(de_question="Ihre Frage?", de_explanation="Ihre Erklärung.")
    clash = second.save(de_explanation="Meine Erklärung.")
    assertContains(clash, "<td>Ihre Erklärung.</td>", status_code=409)
    third.save(fr_wrong1="1 m")
    second.again(clash).save()
    german = entry().texts["de"]
    assert (german.asked.question, german.explanation) == ("Ihre Frage?", "Meine Erklärung.")
    assert entry().texts["fr"].asked.wrong[0] == "1 m"


def test_a_retouched_explanation_does_not_bring_old_answers_back(editor, translator, entry):
    french = translator("fr")
    editor().save(**REWRITTEN, **REWRITTEN_IN_FRENCH, fr_explanation="Neuf.")
    french.again(french.save(fr_explanation="Retouché.")).save()
    assert entry().texts["fr"].parts == ("Où est-ce ?", "Berne", "Bâle", "Genève", "Retouché.")


def test_an_answer_typed_for_the_old_question_stays_held_back_through_a_clash(editor, translator, classic):
    french = translator("fr")
    editor().save(**REWRITTEN, **REWRITTEN_IN_FRENCH)
    clash = french.save(fr_wrong2="4634 mètres")
    assertContains(clash, "This translation is held back", status_code=409)
    french.again(clash).save()
    assert published_languages(classic) == {"de"}


def test_a_confirmation_counts_only_for_the_source_that_was_read(editor, translator, classic):
    editor().save(de_wrong1="1 m")
    french = translator("fr")
    editor().save(de_wrong1="2 m")
    french.save(fr_confirm="on")
    assert published_languages(classic) == {"de"}


def test_an_edit_follows_its_question_to_another_card(translator, classic, entry):
    french, joker = translator("fr"), entry("joker-1")
    editing.swap(classic, "hearts-8", "joker-1", None)
    assertContains(
        french.save(fr_explanation="Retouché.", follow=True), "was moved from 8 of hearts to Joker 1"
    )
    assert entry().texts == joker.texts
    assert entry("joker-1").texts["fr"].explanation == "Retouché."


def test_a_clash_on_the_other_card_is_saved_there(editor, classic, entry):
    late = editor()
    editor().save(fr_explanation="La leur.")
    editing.swap(classic, "hearts-8", "joker-1", None)
    late.again(late.save(fr_explanation="La mienne.")).save()
    assert entry("joker-1").texts["fr"].explanation == "La mienne."


def test_a_translation_retouched_while_the_source_was_empty_is_not_one_of_the_next(
    editor, translator, classic
):
    screen = editor()
    assertContains(screen.save(follow=True, **screen.emptied("de")), "source language is missing")
    translator("fr").save(fr_explanation="Retouché.")
    editor().save(**REWRITTEN)
    assert published_languages(classic) == {"de"}


def test_two_questions_typed_on_one_empty_card_are_not_each_others_translation(editor, classic):
    save(classic, drafts.read(classic).with_entries({"hearts-8": None}))
    german, french = editor(), editor()
    german.save(**REWRITTEN)
    french.again(french.save(**REWRITTEN_IN_FRENCH)).save()
    assert list(drafts.read(classic).entries["hearts-8"].texts) == ["fr"]


def test_removing_a_question_that_somebody_has_changed_asks_first(editor, entry):
    remover = editor()
    editor().save(it_explanation="Nuova.")
    clash = remover.save(**remover.emptied())
    assertContains(clash, "Nuova.", status_code=409)
    assertContains(remover.again(clash).save(follow=True), "has no question in the draft")
    assert entry() is None


def test_an_edit_of_a_removed_question_can_bring_it_back_whole(editor, entry, classic):
    late, before = editor(), entry()
    save(classic, drafts.read(classic).with_entries({"hearts-8": None}))
    late.again(late.save(category="nature")).save()
    assert entry() == replace(before, category="nature")


def test_move_down_from_two_pages_moves_once(editor, entry):
    first, second, (a, b, c) = editor(), editor(), entry().lettered().translations["de"].answers
    first.save(order="012")
    second.save(order="012")
    assert (entry().lettered().translations["de"].answers, entry().correct) == ((b, a, c), "A")


def test_a_swap_from_a_stale_page_does_not_swap_back(desk, classic):
    address = f"/admin/quiz/question/{classic.pk}/hearts-8/edit/"
    first, second = (Form(desk("editor"), address, 'name="other"') for _page in range(2))
    first.send({"other": "joker-1"})
    assertContains(second.send({"other": "joker-1"}, follow=True), "Nothing was swapped")
    assert len(history.steps(classic)) == 2


def test_text_in_a_language_that_was_unticked_is_kept_on_the_screen_and_not_called_saved(translator, entry):
    french = translator("fr")
    french.client.user.languages.clear()
    refusal = french.save(fr_question="Tapé ?", follow=True)
    assertContains(refusal, "not ticked in your account")
    assertNotContains(refusal, SAVED)
    french.client.user.languages.set(["fr"])
    french.again(refusal).save()
    assert entry().texts["fr"].asked.question == "Tapé ?"


def test_a_language_that_was_ticked_meanwhile_is_not_emptied(translator, entry):
    french, before = translator("fr"), entry()
    french.client.user.languages.add("it")
    french.save()
    assert entry() == before


def test_an_editor_who_became_a_translator_is_told_what_is_not_saved(editor):
    screen = editor()
    screen.client.user.groups.set(Group.objects.filter(name="translator"))
    assertContains(screen.save(category="Nature"), "Only an editor can change the category")


def test_text_in_a_language_that_was_deleted_is_shown_and_not_called_saved(editor):
    romansh = Language.objects.create(code="rm", name="Rumantsch")
    screen = editor()
    romansh.delete()
    assertContains(screen.save(rm_question="Quant aut?"), "The field that held “Quant aut?” was removed")


def test_a_category_alone_is_not_called_saved(editor, classic):
    save(classic, drafts.read(classic).with_entries({"hearts-8": None}))
    refusal = editor().save(category="Käse", follow=True)
    assertContains(refusal, "Type the question too")
    assertContains(refusal, 'value="Käse"')
    assertNotContains(editor().save(follow=True), SAVED)


def test_a_category_stays_ours_when_the_desks_language_changes_in_another_tab(desk, classic, entry):
    client = desk("editor")
    screen = Screen(client, classic)
    client.cookies["django_language"] = "fr"
    screen.save()
    assert entry().category == "geography"


def test_a_translators_limits_hold_without_the_form(desk, classic, entry):
    edit = editing.Edit(entry(), replace(entry(), order=(1, 2, 0)))
    with pytest.raises(editing.FaultyEdit, match="Only an editor can move the right answer"):
        editing.save(classic, edit, desk("translator", ["fr"]).user)
    assert editing.save(classic, edit, None).correct == "C"


def test_a_rewritten_question_points_out_its_old_explanation(editor):
    assertContains(editor().save(follow=True, **REWRITTEN), "The explanation is still the earlier one")


def test_move_down_outlives_a_clash(editor, entry):
    late = editor()
    editor().save(de_question="Ihre Frage?")
    late.again(late.save(de_question="Meine Frage?", order="012")).save()
    assert (entry().source.asked.question, entry().correct) == ("Meine Frage?", "A")


def test_a_clash_shows_both_versions_whole(editor):
    late = editor()
    editor().save(de_question="Ihre Frage?")
    clash = late.save(de_wrong1="1 m")
    assert clash.status_code == 409
    assert [row[1:] for row in clash.context["clashes"][:4]] == [
        ("Ihre Frage?", "Wie hoch ist das Matterhorn?"),
        ("4478 m", "4478 m"),
        ("4158 m", "1 m"),
        ("4634 m", "4634 m"),
    ]


def test_what_was_typed_outlives_a_source_language_that_it_cannot_join(editor, classic, entry):
    late = editor()
    save(classic, drafts.read(classic).with_source_language("fr"))
    before = entry()
    refusal = late.save(de_question="Getippt?", it_explanation="Digitato.")
    for text in ("another source language", "Getippt?", "Digitato."):
        assertContains(refusal, text, status_code=409)
    assert entry() == before


def test_what_was_typed_outlives_an_upgrade(editor, entry):
    screen, before = editor(), entry()
    sealed = signing.dumps(before.lettered().to_json(), compress=True)
    refusal = screen.client.post(screen.url, {"seen": sealed, "fr-question": "Tapé ?", "fr-A": "Un"})
    for text in ("This page had expired", "<p>Tapé ?</p>", "<p>Un</p>"):
        assertContains(refusal, text, status_code=400)
    assert entry() == before
