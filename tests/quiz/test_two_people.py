"""Two people on one question: nothing typed is lost, and nothing is claimed that did not happen."""

from dataclasses import replace

import pytest
from django.contrib.auth.models import Group
from pytest_django.asserts import assertContains, assertNotContains

from quiz import exporting
from quiz.editorial import drafts, editing, history
from quiz.editorial.publishing import for_players, publish
from quiz.importing import storing
from quiz.importing.plans import Target
from quiz.models import Language
from tests.forms import Form

from .pack_edits import save
from .screens import Screen

REWRITTEN = {"de_question": "Wo ist es?", "de_A": "Bern", "de_B": "Basel", "de_C": "Genf", "correct": "C"}
REWRITTEN_IN_FRENCH = {"fr_question": "Où est-ce ?", "fr_A": "Berne", "fr_B": "Bâle", "fr_C": "Genève"}
SAVED = "is saved in the draft"


def published_languages(pack, card="hearts-8"):
    return set(for_players(drafts.read(pack)).entries[card].translations)


def emptied(screen, prefix):
    return {name: "" for name in screen.fields if name.startswith(prefix) and name[2] == "-"}


def test_different_fields_of_one_language_merge(editor, entry):
    first, second = editor(), editor()
    first.save(de_question="Wie hoch ist das Horu?")
    assertContains(second.save(de_explanation="Sehr hoch.", follow=True), "Both changes are kept")
    german = entry().translations["de"]
    assert (german.question, german.explanation) == ("Wie hoch ist das Horu?", "Sehr hoch.")


def test_saving_again_writes_only_what_was_typed(editor, entry):
    first, second, third = editor(), editor(), editor()
    first.save(de_question="Ihre Frage?", de_explanation="Ihre Erklärung.")
    clash = second.save(de_explanation="Meine Erklärung.")
    assertContains(clash, "<td>Ihre Erklärung.</td>", status_code=409)
    third.save(de_A="1 m")
    second.again(clash).save()
    german = entry().translations["de"]
    assert german.parts[:2] + german.parts[4:] == ("Ihre Frage?", "1 m", "Meine Erklärung.")


def test_a_retouched_explanation_does_not_bring_old_answers_back(editor, translator, entry):
    french = translator("fr")
    editor().save(**REWRITTEN, **REWRITTEN_IN_FRENCH, fr_explanation="Neuf.")
    french.again(french.save(fr_explanation="Retouché.")).save()
    assert entry().translations["fr"].parts == ("Où est-ce ?", "Berne", "Bâle", "Genève", "Retouché.")


def test_an_answer_typed_for_the_old_question_stays_held_back_through_a_clash(editor, translator, classic):
    french = translator("fr")
    editor().save(**REWRITTEN, **REWRITTEN_IN_FRENCH)
    clash = french.save(fr_C="4634 mètres")
    assertContains(clash, "this translation is left out of a release", status_code=409)
    french.again(clash).save()
    assert published_languages(classic) == {"de"}


def test_a_confirmation_counts_only_for_the_source_that_was_read(editor, translator, classic):
    editor().save(de_A="1 m")
    french = translator("fr")
    editor().save(de_A="2 m")
    french.save(fr_confirm="on")
    assert published_languages(classic) == {"de"}


def test_an_edit_follows_its_question_to_another_card(translator, classic, entry):
    french, joker = translator("fr"), entry("joker-1")
    editing.swap(classic, "hearts-8", "joker-1", None)
    assertContains(
        french.save(fr_explanation="Retouché.", follow=True), "was moved from 8 of hearts to Joker 1"
    )
    assert entry().translations == joker.translations
    assert entry("joker-1").translations["fr"].explanation == "Retouché."


def test_a_clash_on_the_other_card_is_saved_there(editor, classic, entry):
    late = editor()
    editor().save(fr_explanation="La leur.")
    editing.swap(classic, "hearts-8", "joker-1", None)
    late.again(late.save(fr_explanation="La mienne.")).save()
    assert entry("joker-1").translations["fr"].explanation == "La mienne."


def test_a_key_chosen_for_the_old_answers_must_be_chosen_again(editor, entry):
    late = editor()
    editor().save(**REWRITTEN)
    clash = late.again(late.save(correct="A"))
    assertContains(clash.save(), "Choose the right answer")
    assert entry().correct == "C"


def test_moving_the_right_answers_text_without_its_key_asks_which_is_meant(editor, entry, classic):
    screen, before = editor(), entry()
    a, b, _c = before.answers_in("de")
    asked = screen.save(de_A=b, de_B=a)
    assertContains(asked, "the text of the right answer now has another letter")
    assert entry() == before
    screen.again(asked).save(correct="B")
    assert entry().right_answer("de") == ("B", a)
    assert published_languages(classic) == {"de"}


def test_a_new_question_and_key_over_the_same_answers_hold_back_the_old_question(editor, translator, classic):
    editor().save(de_question="Wie hoch ist die Dufourspitze?", correct="C", en_question="And Dufour Peak?")
    assert published_languages(classic) == {"de", "en"}
    translator("fr").save(fr_question="Et la pointe Dufour ?", fr_confirm="on")
    assert published_languages(classic) == {"de", "en", "fr"}


def test_a_corrected_key_alone_holds_nothing_back(editor, classic):
    editor().save(correct="C")
    assert published_languages(classic) == {"de", "fr", "it", "en"}


def test_a_new_key_and_then_a_new_question_hold_back_the_old_question(editor, translator, classic):
    editor().save(correct="C")
    editor().save(de_question="Wie hoch ist die Dufourspitze?")
    assert published_languages(classic) == {"de"}
    translator("fr").save(fr_question="Et la pointe Dufour ?", fr_confirm="on")
    assert published_languages(classic) == {"de", "fr"}


@pytest.mark.parametrize("between", ["publish", "swap", "reorder"])
def test_the_old_question_is_held_back_whatever_came_between_key_and_question(editor, classic, between):
    editor().save(correct="C")
    if between == "publish":
        publish(classic)
    if between == "reorder":
        editor().save(order="ACB")
    if between == "swap":
        editing.swap(classic, "hearts-8", "spades-2", None)
    card = "spades-2" if between == "swap" else "hearts-8"
    editor(card=card).save(de_question="Wie hoch ist die Dufourspitze?")
    assert list(for_players(drafts.read(classic)).entries[card].translations) == ["de"]


@pytest.mark.parametrize("mended", [{"fr_explanation": "Voir la carte."}, {"fr_C": "4634 mètres"}])
@pytest.mark.parametrize("in_one_save", [True, False])
def test_mending_another_part_does_not_bring_the_old_question_back(editor, classic, mended, in_one_save):
    turned = {"de_question": "Wie hoch ist die Dufourspitze?", "correct": "C"}
    for changes in [turned | mended] if in_one_save else [turned, mended]:
        editor().save(**changes)
    assert published_languages(classic) == {"de"}


@pytest.mark.parametrize("letter", "BC")
def test_a_new_right_answer_and_then_a_new_question_hold_back_the_old_question(editor, classic, letter):
    editor().save(correct=letter, **{f"{code}_{letter}": "4545 m" for code in ("de", "fr", "it", "en")})
    editor().save(de_question="Wie hoch ist der Dom?")
    assert published_languages(classic) == {"de"}


def test_a_translation_typed_in_another_order_is_pointed_out(editor):
    editor().save(**REWRITTEN, **REWRITTEN_IN_FRENCH)
    reordered = {
        "de_A": "Genf",
        "de_C": "Bern",
        "correct": "A",
        "fr_A": "Bâle",
        "fr_B": "Genève",
        "fr_C": "Berne",
    }
    assertContains(editor().save(**reordered, follow=True), "“Bâle” is now the right answer")
    same_names = {"it_question": "Dove?", "it_A": "Bern", "it_B": "Genf", "it_C": "Basel"}
    assertContains(editor().save(**same_names, follow=True), "“Bern” is now the right answer")


def test_a_file_that_is_older_than_an_edit_is_pointed_out(editor, classic):
    sheet = exporting.export(drafts.read(classic), "translator", "fr").data
    assert storing.preview(sheet, Target(drafts.read(classic))).warnings == []
    editor().save(fr_question="Quelle hauteur atteint le Cervin ?")
    (warning,) = storing.preview(sheet, Target(drafts.read(classic))).warnings
    assert "8 of hearts has changed since this text was written" in warning


def test_a_confirmed_translation_is_not_held_back_again_by_the_next_mended_question(editor, classic):
    editor().save(correct="C")
    editor().save(de_question="Wie hoch ist die Dufourspize?")
    editor().save(fr_question="Et la pointe Dufour ?", fr_confirm="on")
    editor().save(de_question="Wie hoch ist die Dufourspitze?")
    assert published_languages(classic) == {"de", "fr"}


def test_a_mended_question_holds_nothing_back_while_its_right_answer_stays(editor, classic):
    editor().save(order="BAC")
    editor().save(de_B="4158 Meter", fr_confirm="on", it_confirm="on", en_confirm="on")
    editor().save(de_question="Wie hoch ist das Horu?")
    assert published_languages(classic) == {"de", "fr", "it", "en"}


def test_a_translation_retouched_while_the_source_was_empty_is_not_one_of_the_next(
    editor, translator, classic
):
    screen = editor()
    assertContains(screen.save(follow=True, **emptied(screen, "de")), "source language is missing")
    translator("fr").save(fr_explanation="Retouché.")
    editor().save(**REWRITTEN)
    assert published_languages(classic) == {"de"}


def test_two_questions_typed_on_one_empty_card_are_not_each_others_translation(editor, classic):
    save(classic, drafts.read(classic).with_entries({"hearts-8": None}))
    german, french = editor(), editor()
    german.save(**REWRITTEN)
    french.again(french.save(**REWRITTEN_IN_FRENCH, correct="A")).save(correct="C")
    assert published_languages(classic) == {"de"}


def test_removing_a_question_that_somebody_has_changed_asks_first(editor, entry):
    remover = editor()
    editor().save(it_explanation="Nuova.")
    clash = remover.save(**emptied(remover, ""))
    assertContains(clash, "Nuova.", status_code=409)
    assertContains(remover.again(clash).save(follow=True), "has no question in the draft")
    assert entry() is None


def test_an_edit_of_a_removed_question_can_bring_it_back_whole(editor, entry, classic):
    late, before = editor(), entry()
    save(classic, drafts.read(classic).with_entries({"hearts-8": None}))
    late.again(late.save(category="nature")).save()
    assert entry() == replace(before, category="nature")


def test_move_down_from_two_pages_moves_once(editor, entry):
    first, second, (a, b, c) = editor(), editor(), entry().answers_in("de")
    first.save(order="BAC")
    second.save(order="BAC")
    assert (entry().answers_in("de"), entry().correct) == ((b, a, c), "A")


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
    assert entry().translations["fr"].question == "Tapé ?"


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
    edit = editing.Edit(entry(), replace(entry(), correct="C"))
    with pytest.raises(editing.FaultyEdit, match="Only an editor can move the right answer"):
        editing.save(classic, edit, desk("translator", ["fr"]).user)
    assert editing.save(classic, edit, None).correct == "C"


def test_a_rewritten_question_names_its_right_answer_and_its_old_explanation(editor):
    page = editor().save(follow=True, **REWRITTEN | {"correct": "B"})
    assertContains(page, "“Basel” is now the right answer")
    assertContains(page, "The explanation is still the earlier one")
