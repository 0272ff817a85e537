import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from quiz.editorial import drafts, editing, history
from quiz.editorial.drafts import Change, Reason
from quiz.models import Language
from quiz.packs.progress import state_of
from quiz.templatetags.desk import changed_from
from tests.forms import Form

from .pack_edits import published_languages
from .screens import Screen


@pytest.fixture
def classic(few_cards):
    return few_cards


def states(entry):
    return {code: state_of(entry, code).value for code in ("fr", "it")}


def test_saving_without_a_change_changes_nothing(editor, classic):
    before = drafts.read(classic).fingerprint()
    assert editor().save().status_code == 302
    assert (drafts.read(classic).fingerprint(), len(history.steps(classic))) == (before, 1)


def test_a_changed_source_makes_translations_out_of_date_until_mended_or_confirmed(editor, translator, entry):
    editor().save(de_question="Wie hoch ist das Horn?")
    assert states(entry()) == {"fr": "out-of-date", "it": "out-of-date"}
    french = translator("fr")
    assertContains(french.client.get(french.url), "<del> Matterhorn</del><ins> Horn</ins>")
    french.save(fr_question="Quelle hauteur ?")
    translator("it").save(it_confirm="on")
    assert states(entry()) == {"fr": "done", "it": "done"}
    assert entry().texts["fr"].origin == "editor"
    assert entry().texts["it"].origin == "model-written, model-checked"


def test_out_of_date_answers_are_held_back_even_if_the_question_was_mended(editor, translator, classic):
    editor().save(de_right="4477 m", en_right="4477 m")
    translator("fr").save(fr_question="Quelle hauteur ?")
    assert published_languages(classic) == {"de", "en"}


def test_two_translators_do_not_clash(translator, entry):
    french, italian = translator("fr"), translator("it")
    french.save(fr_question="Un ?")
    italian.save(it_question="Due?")
    assert [entry().texts[code].asked.question for code in ("fr", "it")] == ["Un ?", "Due?"]


def test_saving_over_a_newer_change_is_refused_and_keeps_what_was_typed(editor, entry, classic):
    first, second = editor(), editor()
    first.save(fr_question="Theirs", it_question="Untouched by me")
    page = second.save(fr_question="Mine", en_question="Also mine")
    assertContains(page, "<td>Theirs</td>", status_code=409)
    assert entry().texts["en"].asked.question != "Also mine"
    Screen(second.client, classic, page=page).save()
    texts = [entry().texts[code].asked.question for code in ("fr", "it", "en")]
    assert texts == ["Mine", "Untouched by me", "Also mine"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_mark_and_new_answers_from_two_people_clash(editor, order):
    first, second = editor(), editor()
    one, other = [{"right": "wrong2"}, {"de_wrong2": "9999 m"}][::order]
    first.save(**one)
    assert second.save(**other).status_code == 409


def test_reordering_moves_every_language_and_an_edit_under_way(editor, translator, entry):
    french = translator("fr")
    editor().save(order="012")
    assert (entry().correct, states(entry())) == ("A", {"fr": "done", "it": "done"})
    assert all("4478" in each.answers[0] for each in entry().lettered().translations.values())
    french.save(fr_right="4478 mètres")
    assert (entry().lettered().translations["fr"].answers[0], states(entry())["fr"]) == (
        "4478 mètres",
        "done",
    )


def test_a_translation_of_a_text_that_changed_meanwhile_arrives_out_of_date(editor, translator, entry):
    french = translator("fr")
    editor().save(de_question="Neu?")
    french.save(fr_question="Ancien ?")
    assert states(entry())["fr"] == "out-of-date"


def test_a_translator_changes_only_their_language_and_never_the_right_answer(translator, entry):
    before, french, german = entry(), translator("fr"), translator("de")
    for typed in ({"de_question": "Nein"}, {"it_question": "No"}):
        assertContains(french.save(**typed), "not ticked in your account")
    for typed in ({"right": "wrong1"}, {"order": "210"}, {"de_right": "4158 m", "de_wrong1": "4478 m"}):
        assertContains(german.save(**typed), "Only an editor can move")
    assert entry() == before


def test_a_translator_of_the_source_neither_removes_nor_adds_a_question(translator, classic, entry):
    screen = translator("de")
    assertContains(screen.save(**screen.emptied("de")), "Only an editor can remove")
    drafts.write(classic, drafts.read(classic).with_entries({"hearts-8": None}), Change(Reason.EDIT))
    assertContains(translator("de").save(de_question="Neu?"), "Only an editor can add")
    assert entry() is None


def test_a_screen_saves_to_its_own_card_only(editor):
    assert editor().save(seen=editor("joker-1").fields["seen"]).status_code == 400


@pytest.mark.parametrize("action", ["swap", "versions"])
def test_a_translator_can_neither_swap_nor_restore(desk, classic, action):
    url = f"/admin/quiz/question/{classic.pk}/hearts-8/{action}/"
    assert desk("translator", ["fr"]).post(url, {"other": "joker-1"}).status_code == 403


def test_a_question_is_removed_and_written_anew(editor, entry):
    screen = editor()
    screen.save(**screen.emptied())
    assert entry() is None
    editor().save(de_question="Neu?", de_wrong1="halb", order="120", category="nature ")
    assert (entry().correct, entry().category, state_of(entry(), "de")) == ("C", "nature", "missing")


def test_an_added_language_has_its_column(editor, entry):
    Language.objects.create(code="rm", name="Rumantsch")
    editor().save(rm_question="Quant aut?", rm_wrong1="1", rm_right="2", rm_wrong2="3")
    assert state_of(entry(), "rm") == "done"


def test_next_goes_to_this_persons_next_work(editor, translator, classic):
    editor("hearts-2").save(de_question="Neu?", it_confirm="on")
    assert translator("fr").save(_next="1").url.endswith("/hearts-2/edit/")
    assert translator("it").save(_next="1").url.endswith(f"/pack/{classic.pk}/")


def test_two_cards_swap_their_questions(desk, classic, entry):
    matterhorn, joker = entry(), entry("joker-1")
    desk("editor").post(f"/admin/quiz/question/{classic.pk}/hearts-8/swap/", {"other": "joker-1"})
    assert (entry().texts, entry("joker-1").texts) == (
        joker.texts,
        matterhorn.texts,
    )
    assert (entry("joker-1").correct, states(entry("joker-1"))["fr"]) == ("B", "done")
    assert entry("joker-1").identity == matterhorn.identity


def test_the_history_shows_who_changed_what_and_restores_it(editor, entry, classic):
    before, screen = entry().to_json(), editor()
    screen.save(
        de_question="Wie hoch ist das Horn?",
        order="120",
        en_question="",
        en_wrong1="",
        en_right="",
        en_wrong2="",
    )
    url = f"/admin/quiz/question/{classic.pk}/hearts-8/versions/"
    page = screen.client.get(url)
    for text in (screen.client.user.username, "<ins> Horn</ins>"):
        assertContains(page, text)
    screen.client.post(url, {"moment": history.steps(classic)[-1].moment.isoformat()})
    assert entry().to_json() == before


def test_history_and_restoring_follow_a_swapped_question(editor, entry, classic):
    matterhorn, joker, screen = entry(), entry("joker-1"), editor()
    screen.save(de_question="Wie hoch ist das Horn?")
    editing.swap(classic, "hearts-8", "joker-1", None)
    here, there = (f"/admin/quiz/question/{classic.pk}/{card}/versions/" for card in ("hearts-8", "joker-1"))
    assertNotContains(screen.client.get(here), " Horn")
    assertContains(screen.client.get(there), "<ins> Horn</ins>")
    Form(screen.client, there, 'name="moment"').send(
        {"moment": history.steps(classic)[-1].moment.isoformat()}
    )
    assert (entry().texts, entry("joker-1").texts) == (joker.texts, matterhorn.texts)


def test_the_preview_shows_what_is_typed_and_saves_nothing(editor, entry):
    screen = editor()
    screen.url = screen.url.replace("/edit/", "/preview/")
    assertContains(screen.save(fr_question="<Pas encore>", preview="fr"), "&lt;Pas encore&gt;")
    assert "Cervin" in entry().texts["fr"].asked.question


def test_the_preview_of_a_new_card_shows_what_is_typed_and_says_what_it_lacks(editor, classic):
    drafts.write(classic, drafts.read(classic).with_entries({"hearts-8": None}), Change(Reason.EDIT))
    screen = editor()
    screen.url = screen.url.replace("/edit/", "/preview/")
    assertContains(screen.client.get(screen.url), "This card has no question yet")
    page = screen.save(de_question="Wer war es?", de_wrong1="Tell", preview="de")
    for text in ("Wer war es?", "All three answers must be filled in"):
        assertContains(page, text)


def test_a_translators_preview_opens_in_their_language(desk, classic):
    client = desk("translator", ["it"])
    screen = client.get(f"/admin/quiz/question/{classic.pk}/hearts-8/edit/")
    assertContains(client.get(re.search(r'<iframe [^>]*src="([^"]+)"', screen.text)[1]), "Cervino")


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Wo ist es?", "Wo war es?", "<span>Wo</span><del> ist</del><ins> war</ins><span> es?</span>"),
        ("Wie hoch ist es?", "Wer ist da?", "<del>Wie hoch ist es?</del><ins>Wer ist da?</ins>"),
        ("", "<b>", "<ins>&lt;b&gt;</ins>"),
    ],
)
def test_a_change_is_shown_by_word_unless_the_texts_share_little(old, new, shown):
    assert changed_from(new, old) == shown
