"""A right answer cannot come apart from its question, whatever is done at the desk."""

import pytest
from pytest_django.asserts import assertContains

from quiz.editorial import editing
from quiz.models import Pack
from quiz.packs.texts import Text
from tests.forms import Form

from .pack_edits import draft_of, for_players, published_languages
from .screens import Screen

ALL = {"de", "fr", "it", "en"}
DUFOUR = "Wie hoch ist die Dufourspitze?"  # 4634 m, the Matterhorn's second wrong answer
COMMA = "Wie hoch ist es, das Matterhorn?"
CONTRADICTS = "is a wrong answer in the source language"
BORDER = {
    **{"de_question": "Längste Grenze?", "de_right": "Italien", "de_wrong1": "Österreich"},
    **{"fr_question": "La plus longue frontière ?", "fr_right": "L’Italie", "fr_wrong1": "L’Autriche"},
    **{"de_wrong2": "Frankreich", "fr_wrong2": "La France"},
}


@pytest.fixture
def classic(few_cards):
    return few_cards


@pytest.fixture
def border(editor):
    """The card asks, in German and French, a question whose answers differ between them."""
    screen = editor()
    screen.save(**screen.emptied() | BORDER)


def published(pack, card="hearts-8"):
    """Each language's question with its right answer."""
    entry = for_players(pack, card)
    return {code: (each.question, entry.right_answer(code)) for code, each in entry.translations.items()}


def change_source_language(client, pack, language):
    reply = Form(client, f"/admin/quiz/pack/{pack.pk}/change/").send({"source_language": language})
    assert reply.status_code == 302


def test_a_copy_does_not_give_the_old_question_the_new_right_answer(editor, desk, classic):
    editor().save(right="wrong2", fr_pick="wrong2")
    client = desk("editor")
    add = Form(client, f"/admin/quiz/pack/add/?copy_of={classic.pk}&source_language=de")
    add.send({"slug": "copy", "title_de": "Kopie"})
    copy = Pack.objects.get(slug="copy")
    Screen(client, copy).save(de_question=DUFOUR)
    assert published(copy) == {"de": (DUFOUR, "4634 m")}


def test_saving_again_after_a_clash_keeps_a_question_with_its_own_right_answer(border, editor, classic):
    late = editor()
    editor().save(
        de_question="Kürzeste Grenze?", right="wrong1", fr_question="La plus courte ?", fr_pick="wrong1"
    )
    late.again(late.save(de_question="Die längste Grenze?")).save()
    assert published(classic) == {"de": ("Die längste Grenze?", "Italien")}


def test_a_save_follows_its_question_past_one_with_the_same_answers(border, editor, classic):
    twin = editor("joker-1")
    twin.save(**twin.emptied() | BORDER | {"de_question": "Südlichste Grenze?"})
    late = editor()
    editing.swap(classic, "hearts-8", "joker-1", None)
    assert late.save(de_question="Kürzeste Grenze?", right="wrong1").status_code == 302
    assert published(classic)["de"] == ("Südlichste Grenze?", "Italien")
    assert published(classic, "joker-1") == {"de": ("Kürzeste Grenze?", "Österreich")}


@pytest.mark.parametrize("emptied_first", [False, True])
@pytest.mark.parametrize("unit", ["m", "mètres"])
def test_a_translation_retyped_in_another_order_is_refused(translator, classic, emptied_first, unit):
    if emptied_first:
        translator("fr").save(fr_right="", fr_wrong1="", fr_wrong2="")
    before = draft_of()
    refusal = translator("fr").save(
        fr_right=f"4158 {unit}", fr_wrong1=f"4478 {unit}", fr_wrong2=f"4634 {unit}"
    )
    assertContains(refusal, CONTRADICTS)
    assertContains(refusal, f"4158 {unit}</textarea>")
    assert draft_of() == before


def test_a_right_answer_typed_under_its_role_gets_the_questions_letter(border, editor, translator, classic):
    french = translator("fr")
    editor().save(order="120")
    french.save(fr_right="Côté italien", fr_wrong1="Côté français", fr_wrong2="Côté autrichien")
    assert (for_players(classic).correct, published(classic)["fr"][1]) == ("C", "Côté italien")


def test_rewriting_only_a_translation_and_marking_another_answer_holds_all_back(editor, classic):
    editor().save(fr_question="Et la pointe Dufour ?", right="wrong2")
    assert published_languages(classic) == {"de"}


def test_a_mark_from_before_a_new_source_language_leaves_no_other_language_done(editor, desk, classic):
    late = editor()
    change_source_language(desk("editor"), classic, "fr")
    late.save(de_question=DUFOUR, right="wrong2", fr_question="Et la pointe Dufour ?", fr_pick="wrong2")
    assert published(classic) == {"de": (DUFOUR, "4634 m"), "fr": ("Et la pointe Dufour ?", "4634 m")}


def test_a_translation_typed_before_a_new_source_language_is_saved(translator, desk, classic):
    italian = translator("it")
    change_source_language(desk("editor"), classic, "fr")
    italian.save(it_question="Quanto è alto?")
    assert published(classic)["it"] == ("Quanto è alto?", "4478 m")


# Confirming in the same save


def test_a_mended_comma_holds_translations_back_unless_the_box_is_ticked(editor, classic):
    screen = editor()
    assertContains(screen.client.get(screen.url), 'name="keep"')
    screen.save(de_question=COMMA)
    editor("hearts-2").save(de_question="Ein, Komma?", keep="on")
    assert (published_languages(classic), published_languages(classic, "hearts-2")) == ({"de"}, ALL)


def test_the_box_keeps_only_translations_that_were_current(editor, classic):
    editor().save(de_question="Neu?", fr_confirm="on")
    editor().save(de_question="Neu, ja?", keep="on")
    assert published_languages(classic) == {"de", "fr"}


@pytest.mark.parametrize("typed", [{"right": "wrong1"}, {"de_right": "Österreich", "de_wrong1": "Italien"}])
def test_no_box_confirms_a_change_of_roles(border, editor, classic, typed):
    editor().save(**typed, keep="on", fr_confirm="on")
    assert published(classic) == {"de": ("Längste Grenze?", "Österreich")}


# Picking


def test_a_pick_is_never_preselected_and_brings_the_translation_back(border, editor, translator, classic):
    letter = for_players(classic).correct
    editor().save(right="wrong1")
    assert for_players(classic).correct != letter
    french = translator("fr")
    assertContains(french.client.get(french.url), "Mark which of its three answers is right")
    assert "fr-pick" not in french.fields
    french.save(fr_confirm="on", fr_explanation="Retouché.")
    assert published_languages(classic) == {"de"}
    translator("fr").save(fr_pick="wrong1")
    assert published(classic)["fr"] == ("La plus longue frontière ?", "L’Autriche")


def test_a_pick_is_still_needed_while_the_source_text_is_missing(border, editor, entry):
    editor().save(right="wrong1")
    screen = editor()
    screen.save(**screen.emptied("de"))
    assert entry().needs_pick("fr")


def test_a_pick_in_the_same_form_counts_for_its_language_only(editor, classic):
    editor().save(right="wrong2", fr_pick="wrong2")
    assert {code: right for code, (_question, right) in published(classic).items()} == {
        "de": "4634 m",
        "fr": "4634 m",
    }


def test_a_pick_that_contradicts_the_source_is_refused(editor):
    assertContains(editor().save(right="wrong2", fr_pick="wrong1"), CONTRADICTS)


# One part vouches for no other


@pytest.mark.parametrize("mended", [{"fr_explanation": "Voir la carte."}, {"fr_wrong1": "4158 mètres"}])
@pytest.mark.parametrize("in_one_save", [True, False])
def test_neither_a_pick_nor_another_part_brings_the_old_question_back(editor, classic, mended, in_one_save):
    turned = {"de_question": DUFOUR, "right": "wrong2", "fr_pick": "wrong2"}
    for changes in [turned | mended] if in_one_save else [turned, mended]:
        editor().save(**changes)
    assert published_languages(classic) == {"de"}
    editor().save(fr_question="Et la pointe Dufour ?")
    assert published(classic)["fr"] == ("Et la pointe Dufour ?", "4634 m")


def test_an_explanation_that_is_out_of_date_is_left_out_by_itself(editor, translator, classic):
    editor().save(de_explanation="Neu.")
    translator("fr").save(fr_question="Quelle hauteur ?")
    translator("it").save(it_explanation="Nuova.")
    explanations = {code: each.explanation for code, each in for_players(classic).translations.items()}
    assert explanations == {"de": "Neu.", "fr": "", "it": "Nuova.", "en": ""}


# Contradictions


@pytest.mark.parametrize(
    ("source", "translation", "contradicts"),
    [
        (["Bern", "Basel", "Chur"], ["BASEL", "Berne", "Coire"], True),
        (["7", "8", "9"], ["8 ans", "7 ans", "9 ans"], True),
        (["Bern", "Basel", "Chur"], ["Berne", "Bâle", "Coire"], False),
        (["15 Uhr", "3 Uhr", "20 Uhr"], ["3 pm", "3 am", "8 pm"], False),
    ],
)
def test_only_the_same_name_or_number_is_a_contradiction(source, translation, contradicts):
    original, text = (Text.from_parts(["?", *answers, ""]) for answers in (source, translation))
    assert text.contradicts(original) == contradicts
