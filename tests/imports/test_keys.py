"""A key belongs to its answers, and a translation to the text that it was made from."""

from dataclasses import replace
from io import BytesIO

import pytest
from openpyxl import load_workbook

from quiz import exporting
from quiz.editorial import keys
from quiz.editorial.publishing import for_players
from quiz.packs import review
from quiz.packs.content import PackContent, QuestionContent, Wording

from .previews import mistakes, plan, saved

OLD = Wording("Welcher Fluss?", ("Die Aare", "Der Rhein", "Die Reuss"))
NEW = Wording("Welcher See?", ("Der Genfersee", "Der Bodensee", "Die Reuss"))
FRENCH = Wording("Quel fleuve ?", ("L’Aar", "Le Rhin", "La Reuss"), made_from=OLD)


@pytest.mark.parametrize(
    ("after", "key"),
    [
        (("Bern", "Zürich", "Chur"), "B"),
        (("Zürich", "Sion", "Bern"), "A"),
        (("Bern", "Chur", " zurich"), "C"),
        (("Bern", "Genf", "Chur"), ""),
        (("Zürich", "Zürich", "Chur"), ""),
        (("Bern", "Zürichsee", "Chur"), ""),
    ],
)
def test_the_key_follows_the_right_answers_text(after, key):
    assert keys.follow("B", ("Bern", "Zürich", "Chur"), after) == key


@pytest.mark.parametrize(
    ("answers", "made_from"),
    [
        (FRENCH.answers, OLD.answers),
        (("Le Léman", "Le Rhin", "La Reuss"), ("Der Genfersee", "Der Rhein", "Die Reuss")),
        (("Le Léman", "Le lac de Constance", "La Reuss"), NEW.answers),
    ],
)
def test_a_translation_vouches_only_for_the_answers_that_were_written(answers, made_from):
    typed = Wording("Quel lac ?", answers)
    assert keys.translated(typed, FRENCH, NEW).made_from.answers == made_from


def test_a_question_that_was_left_as_it_was_stays_out_of_date():
    typed = replace(FRENCH, explanation="Voir la carte.")
    assert keys.translated(typed, FRENCH, NEW).made_from.question == OLD.question


def test_a_confirmation_vouches_for_everything():
    assert keys.confirmed(FRENCH, NEW).made_from == NEW


def test_an_explanation_belongs_to_its_question():
    before = replace(OLD, explanation="Sie ist am längsten.")
    assert keys.keeps_old_explanation(before, replace(NEW, explanation=before.explanation))
    assert not keys.keeps_old_explanation(before, before.reordered((2, 0, 1)))
    assert not keys.keeps_old_explanation(before, replace(NEW, explanation="Er ist am grössten."))


def pack(**translations):
    entry = QuestionContent("hearts-8", "", "B", {"de": OLD, **translations})
    return PackContent("own", {}, "de", {"hearts-8": entry.stamped("de")})


def row(language, *texts):
    return f"card,language,question,a,b,c\n8,{language},{','.join(texts)}"


@pytest.mark.parametrize("language", ["de", "fr"])
def test_new_answers_without_a_key_are_a_mistake(language):
    (mistake,) = mistakes(row(language, "Neu?", "x", "y", "z"), draft=pack(fr=FRENCH))
    assert mistake.startswith("Row 2: 8 of hearts has new answers, and nothing says which is right.")


def test_without_a_key_an_import_follows_the_right_answer_and_says_so():
    moved = row("de", OLD.question, "Der Rhein", "Der Inn", "Die Aare")
    planned = plan(moved, draft=pack())
    assert planned.result.entries["hearts-8"].correct == "A"
    assert "so “Der Rhein” is taken from the draft" in planned.warnings[0]
    assert "would move from B to A" in mistakes(moved, draft=pack(fr=FRENCH))[0]
    assert plan(row("de", OLD.question, *OLD.answers), draft=pack()).warnings == []


def test_a_new_language_without_a_key_must_keep_the_order():
    assert "“Il Reno” is taken" in plan(row("it", "Q?", "L’Aar", "Il Reno", "x"), draft=pack()).warnings[0]
    assert "would move from B to C" in mistakes(row("it", "Q?", "x", "y", "Der Rhein"), draft=pack())[0]


def test_a_key_that_was_left_behind_is_pointed_out():
    header = "card,language,question,a,b,c,correct\n"
    (warning,) = plan(f"{header}8,de,{OLD.question},Der Rhein,Die Aare,Die Reuss,B", draft=pack()).warnings
    assert warning == "Row 2: The right answer of 8 of hearts was “Der Rhein”, and becomes “Die Aare”."
    (warning,) = plan(f"{header}8,it,Q?,Der Rhein,y,z,B", draft=pack()).warnings
    assert "is the right answer in “Deutsch”, but a wrong one in “Italiano”" in warning


def test_a_key_that_was_left_behind_is_pointed_out_under_a_mended_question_too():
    table = "card,language,question,a,b,c,correct\n8,de,Welcher Strom?,Der Rhein,Die Aare,Die Reuss,"
    (warning,) = plan(f"{table}B", draft=pack()).warnings
    assert "was “Der Rhein”, and becomes “Die Aare”" in warning
    assert plan(f"{table}A", draft=pack()).warnings == plan(f"{table}C", draft=pack()).warnings == []


@pytest.mark.parametrize(
    ("answers", "contradicts"),
    [
        (("4’478 mètres", "4’158 mètres", "4’634 mètres"), True),
        (("4’158 mètres", "4’478 mètres", "4’634 mètres"), False),
        (("4478 ft", "14692 ft", "15203 ft"), False),
    ],
)
def test_numbers_show_that_a_translation_has_another_order(answers, contradicts):
    draft = pack(de=Wording("Wie hoch?", ("4158 m", "4478 m", "4634 m")), fr=Wording("Altitude ?", answers))
    assert draft.entries["hearts-8"].contradicts_source("fr", "de") == contradicts
    assert bool(review.concerns(draft, {"de": "Deutsch", "fr": "Français"})) == contradicts


def test_an_old_explanation_under_a_new_question_is_pointed_out_even_if_the_file_repeats_it():
    table = "card,language,question,a,b,c,correct,explanation\n8,de,Neu?,x,y,z,A,Darum."
    (warning,) = plan(table, draft=pack(de=replace(OLD, explanation="Darum."))).warnings
    assert "keeps its old explanation" in warning


STALE = pack(de=NEW, fr=FRENCH, it=replace(FRENCH, question="Quale fiume?"))


def translators_sheet(language="fr", draft=STALE, **typed):
    book = load_workbook(BytesIO(exporting.export(draft, "translator", language).data))
    cells = {name.value: cell for name, cell in zip(*book.active.iter_rows(), strict=True)}
    for name, text in typed.items():
        cells[name].value = text
    return saved(book), cells


def published(data, draft=STALE):
    return for_players(plan(data, draft=draft).result).entries["hearts-8"].translations


@pytest.mark.parametrize(
    ("typed", "is_published"),
    [
        ({"question_fr": "Quel lac ?"}, False),
        ({"question_fr": "Quel lac ?", "answer_a_fr": "Le Léman"}, False),
        ({"answer_a_fr": "Le Léman", "answer_b_fr": "Le lac de Constance"}, False),
        (
            {"question_fr": "Quel lac ?", "answer_a_fr": "Le Léman", "answer_b_fr": "Le lac de Constance"},
            True,
        ),
        ({"state": "OK"}, True),
    ],
)
def test_a_translators_sheet_vouches_only_for_what_was_mended_or_confirmed(typed, is_published):
    data, _cells = translators_sheet(**typed)
    assert ("fr" in published(data)) == is_published
    assert ("fr" in published(data, pack(de=NEW))) == is_published


def test_a_translators_sheet_says_what_changed_and_holds_all_languages():
    data, cells = translators_sheet(
        "", question_it="Quale lago?", answer_a_it="Il Lemano", answer_b_it="Il Bodanico"
    )
    assert "answer B has changed, from “Der Rhein”" in cells["state_fr"].value
    assert "answer C" not in cells["state_fr"].value
    marked = [name for name, cell in cells.items() if cell.fill.fgColor.rgb.endswith("FFF2B3")]
    assert marked == [
        "question_fr",
        "question_it",
        "answer_a_fr",
        "answer_a_it",
        "answer_b_fr",
        "answer_b_it",
    ]
    assert list(published(data)) == ["de", "it"]


def test_untouched_answers_in_a_sheet_never_replace_those_mended_meanwhile():
    data, _cells = translators_sheet("", question_it="Quale lago?")
    mended = Wording("Quel lac ?", ("Le Léman", "Le lac de Constance", "La Reuss"))
    assert published(data, pack(de=NEW, fr=mended))["fr"].answers == mended.answers


@pytest.mark.parametrize(("key", "is_published"), [("A", False), ("", False), ("B", True)])
@pytest.mark.parametrize("meanwhile", [{}, {"fr": Wording("Le plus court ?", FRENCH.answers)}])
def test_a_sheet_for_an_earlier_question_is_published_only_with_todays_key(key, is_published, meanwhile):
    """The answers stayed, so the key may have moved when "the longest" became "the shortest"."""
    sheet = (
        "card,correct,source_question,source_a,source_b,source_c,question_fr,a_fr,b_fr,c_fr\n"
        f"8,{key},Der längste?,{','.join(OLD.answers)},Le plus long ?,{','.join(FRENCH.answers)}"
    )
    draft = pack(de=replace(OLD, question="Der kürzeste?"), **meanwhile)
    assert ("fr" in published(sheet, draft)) == is_published
    assert plan(sheet, draft=draft).result.entries["hearts-8"].correct == "B"


def test_an_untouched_old_question_in_a_sheet_never_replaces_one_translated_meanwhile():
    data, _cells = translators_sheet(explanation_fr="Voir la carte.")
    mended = pack(de=NEW, fr=Wording("Quel lac ?", ("Le Léman", "Le lac de Constance", "La Reuss")))
    assert published(data, mended)["fr"].question == "Quel lac ?"


def test_a_translators_sheet_that_moves_the_right_answer_is_pointed_out():
    draft = pack(fr=FRENCH)
    data, _cells = translators_sheet("fr", draft, answer_a_fr="Le Rhin", answer_b_fr="L’Aar")
    (warning,) = plan(data, draft=draft).warnings
    assert "was “Le Rhin”, and becomes “L’Aar”" in warning


def test_a_translation_put_into_another_order_than_its_source_is_pointed_out():
    draft = pack(de=OLD.reordered((1, 0, 2)), fr=FRENCH)  # "Die Aare" is right
    wrongly, _cells = translators_sheet(
        "fr", draft, answer_a_fr="Le Rhin", answer_b_fr="La Reuss", answer_c_fr="L’Aar"
    )
    (warning,) = plan(wrongly, draft=draft).warnings
    assert "“La Reuss” is now the right answer" in warning
    rightly, _cells = translators_sheet("fr", draft, answer_a_fr="Le Rhin", answer_b_fr="L’Aar")
    assert plan(rightly, draft=draft).warnings == []


def test_a_correction_in_a_source_column_is_said_not_to_be_imported():
    draft = pack(fr=FRENCH)
    data, _cells = translators_sheet("fr", draft, source_question_de="Welcher Strom?")
    (note,) = plan(data, draft=draft).notes
    assert "“source_…” are not imported" in note


def turned(**texts):
    """The pack after its question has changed and its key has moved to C."""
    before = pack(fr=FRENCH).entries["hearts-8"]
    translations = before.translations | {"de": replace(OLD, question="Welcher Fluss nicht?"), **texts}
    entry = keys.holding_back_old_questions(
        before, replace(before, correct="C", translations=translations), "de"
    )
    return PackContent("own", {}, "de", {"hearts-8": entry.stamped("de")})


@pytest.mark.parametrize("kind", ["csv", "xlsx", "json", "translator"])
def test_a_translation_that_is_held_back_stays_so_in_a_file_of_its_own(kind):
    data = exporting.export(turned(), kind, "fr").data
    (mistake,) = mistakes(data)
    assert "cannot become a source text" in mistake
    assert plan(data, draft=turned()).changes_nothing
    german_alone = plan(exporting.export(turned(), "json", "de").data).result
    assert "fr" not in published(data, german_alone)
    assert plan(exporting.export(pack(fr=FRENCH), kind, "fr").data).result.source_language == "fr"


def test_ok_in_a_sheet_holds_although_the_source_was_mended_meanwhile():
    data, _cells = translators_sheet("fr", turned(), question_fr="Lequel pas ?", state="ok")
    assert "fr" in published(data, turned(de=replace(OLD, question="Welcher Fluss nicht!")))


def test_an_explanation_from_an_earlier_sheet_is_not_taken_for_one_of_the_new_question():
    mended = pack(de=replace(OLD, question="Welcher Fluss!"), fr=FRENCH)
    data, _cells = translators_sheet("fr", mended, explanation_fr="Le Rhin passe à Bâle.")
    assert "fr" not in published(data, turned(fr=Wording("Lequel pas ?", FRENCH.answers)))


def test_a_held_back_translation_that_returns_in_another_order_is_pointed_out():
    typed = {"question_fr": "Lequel pas ?", "answer_a_fr": "La Reuss", "answer_c_fr": "L’Aar"}
    (warning,) = plan(translators_sheet("fr", turned(), **typed)[0], draft=turned()).warnings
    assert "“L’Aar” is now the right answer" in warning


def test_a_bank_that_replaces_the_draft_and_moves_a_key_under_an_unchanged_question_is_pointed_out():
    bank = (
        "Frage DE;A DE;B DE;C DE;Frage FR;A FR;B FR;C FR;Lösung\n"
        "Welcher nicht?;Die Aare;Der Rhein;Die Reuss;Quel fleuve ?;L’Aar;Le Rhin;La Reuss;C"
    )
    (warning,) = plan(bank, draft=pack(fr=FRENCH), replace=True).warnings
    assert "was “Le Rhin”, and becomes “La Reuss”" in warning
