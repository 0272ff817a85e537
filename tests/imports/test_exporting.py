"""Whatever goes out comes back in unchanged."""

import csv
import json
from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from pytest_django.asserts import assertContains

from quiz import exporting, formats
from quiz.cards import CARDS
from quiz.formats.decoding import tidy
from quiz.formats.records import Context
from quiz.importing import planning
from quiz.importing.plans import Target
from quiz.importing.storing import wordings_of
from quiz.models import Language
from quiz.packs.content import QuestionContent, Wording
from quiz.packs.draft import Draft, DraftQuestion, new_identity
from quiz.packs.progress import state_of
from quiz.packs.validation import wording_faults
from tests.quiz.pack_edits import draft_of, reword, reworded

SITE = {"de": "Deutsch", "fr": "Français", "rm": "Rumantsch"}
WHOLE = ["json", "xlsx", "csv", "csv-semicolon"]
NEW = Draft("own", {}, "", {})
PIECES = [
    *"=+-@'\",;\t\n\r \\{}~#<>&AB12\x01\x85\xa0\u2028\ufeffü’😀",
    *("=1+1", "_x0041_", "_x005F", "#N/A", "1.8.", "60%", "007", "1e3", "TRUE", "sep=;", "&amp;", "{=a ~b}"),
    *("\nANSWER: A\n", "\nA) x", "question", '"incorrect_answers":', "<quiz>"),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(max_size=8)


def wordings(texts):
    return st.builds(Wording, texts, st.tuples(texts, texts, texts), texts)


def packs(wordings, categories):
    translations = st.fixed_dictionaries({"de": wordings}, optional={"fr": wordings})
    entries = st.builds(
        QuestionContent, st.sampled_from(list(CARDS)), categories, st.sampled_from("ABC"), translations
    )
    return st.lists(entries, min_size=1, max_size=2).map(lambda entries: pack_of(*entries))


def pack_of(*entries):
    questions = {
        each.card: DraftQuestion.from_letters(each, "de", new_identity(each.card)) for each in entries
    }
    return Draft("own", {}, "de", {}).with_entries(questions)


def one_card(question, *answers, correct="A"):
    wording = Wording(question, answers)
    return pack_of(QuestionContent("hearts-8", "", correct, {"de": wording, "fr": wording}))


def back(data, draft):
    return planning.plan(formats.read(data, Context(SITE, drafted=wordings_of(draft))), Target(draft))


def cells(data):
    return list(load_workbook(BytesIO(data)).active.iter_rows())


def saved(rows):
    file = BytesIO()
    rows[0][0].parent.parent.save(file)
    return file.getvalue()


@pytest.fixture
def export(run, tmp_path):
    def export_questions(*options, name="out"):
        file = tmp_path / name
        call_command("export_questions", "--pack", "classic", "--output", file, *options, stdout=StringIO())
        return file.read_bytes()

    return export_questions


FINISHED = wordings(TEXTS.map(tidy).filter(bool)).filter(lambda each: not any(wording_faults(each)))


@pytest.mark.parametrize("format", WHOLE)
@settings(max_examples=12)
@given(packs(FINISHED, st.sampled_from(["", "history", "=Käse", "1291"])))
@example(one_card("Which note?", "B", "A", "C"))
@example(one_card("Which?", "2", "3", "1"))
def test_any_text_arrives_unchanged_in_a_new_pack(format, pack):
    assume(not any(entry.needs_pick(code) for entry in pack.entries.values() for code in entry.texts))
    arrived = back(exporting.export(pack, format).data, NEW).result
    assert (arrived.entries, arrived.identities) == (pack.entries, pack.identities)


@pytest.mark.parametrize("format", [*WHOLE, "translator"])
@settings(max_examples=12)
@given(packs(wordings(TEXTS), TEXTS))
@example(one_card("Which note?", "B", "A", "C"))
@example(one_card("Half done?", "yes", "", ""))
def test_any_draft_is_left_as_it_is_by_its_own_export(format, pack):
    if any(tidy("".join(text.parts)) for entry in pack.entries.values() for text in entry.texts.values()):
        plan = back(exporting.export(pack, format, "fr" if format == "translator" else "").data, pack)
        assert plan.changes_nothing


@pytest.mark.parametrize("format", WHOLE)
def test_a_translation_that_is_out_of_date_stays_so_in_another_pack(format):
    pack = reworded(
        one_card("Old?", "x", "y", "z"), "hearts-8", "de", question="New?", answers=("u", "v", "w")
    )
    arrived = back(exporting.export(pack, format).data, NEW).result.entries["hearts-8"]
    assert arrived.texts["fr"].made_from == pack.entries["hearts-8"].texts["fr"].made_from
    assert arrived.is_held_back("fr")


def test_what_looks_like_a_formula_stays_text():
    pack = one_card("=1+1", "+41", "-5", "@home")
    row = cells(exporting.export(pack, "xlsx").data)[1][3:7]
    assert [(cell.value, cell.data_type, cell.number_format) for cell in row] == [
        (text, "s", "@") for text in ("=1+1", "+41", "-5", "@home")
    ]
    assert b",'=1+1,'+41,'-5,'@home," in exporting.export(pack, "csv").data


def test_csv_has_the_documented_columns_and_the_mark_that_excel_needs(export):
    data = export(name="quiz.CSV")
    header, *rows = csv.reader(StringIO(data.decode("utf-8-sig")))
    assert data.startswith("\ufeff".encode())
    assert (
        ",".join(header)
        == "card,language,category,question,answer_a,answer_b,answer_c,correct,explanation,version"
    )
    assert len(rows) == 55 * 4


def test_json_goes_to_standard_output_and_makes_the_same_pack(run):
    out = StringIO()
    call_command("export_questions", "--pack", "classic", stdout=out)
    run(out.getvalue(), pack="copy")
    assert replace(draft_of("copy"), slug="classic").fingerprint() == draft_of().fingerprint()


def test_one_language_alone(export):
    pack = json.loads(export("--language", "fr-CH"))
    assert {code for each in pack["questions"] for code in each["translations"]} == {pack["source_language"]}
    assert pack["source_language"] == "fr"


def test_the_template_has_the_55_cards_and_is_read_once_filled_in(run, export):
    data = export("--format", "template", "--language", "it")
    assert "Changed: 0" in run(data)
    with pytest.raises(CommandError, match="no questions below the header"):
        run(data, "--replace")
    rows = cells(data)
    assert [row[0].value for row in rows[1:]] == list(CARDS)
    for cell, text in zip(rows[8][4:], ["Quanto?", "1.8.", "x", "y", "A"], strict=False):
        cell.value = text
    run(saved(rows), pack="own")
    wording = Wording("Quanto?", ("1.8.", "x", "y"))
    assert draft_of("own").lettered().entries == {
        "hearts-8": QuestionContent("hearts-8", "", "A", {"it": wording})
    }


@pytest.mark.parametrize(
    ("language", "header"),
    [("de", "Antwort A"), ("fr", "Réponse A"), ("it", "Risposta A"), ("en", "Answer A")],
)
def test_the_template_speaks_the_desks_language_and_every_column_is_understood(run, language, header):
    with translation.override(language):
        rows = cells(exporting.template(language).data)
    assert rows[0][5].value == header
    for cell, text in zip(rows[8][3:], ["Holz", "Wer?", "x", "y", "z", "B", "Darum."], strict=True):
        cell.value = text
    run(saved(rows), pack="own")
    wording = Wording("Wer?", ("x", "y", "z"), "Darum.")
    assert draft_of("own").lettered().entries == {
        "hearts-8": QuestionContent("hearts-8", "Holz", "B", {language: wording})
    }


def test_a_translator_adds_a_language_while_the_source_moves_on(run, export, classic):
    Language.objects.create(code="rm", name="Rumantsch")
    rows = cells(export("--format", "translator", "--language", "rm"))
    assert [cell.value for cell in rows[0][3:5]] == ["Question DE (source)", "Question RM"]
    for row in rows[1:3]:
        for source, target in zip(row[3:-1:2], row[4::2], strict=True):
            target.value = f"rm {source.value}"
    reword(classic, "hearts-2", "de", question="Neu?")
    assert "Please check: 1\n  Translations that become out of date: 1." in run(saved(rows))
    entries = list(draft_of().entries.values())
    assert [state_of(entry, "rm") for entry in entries[:3]] == ["done", "out-of-date", "missing"]
    assert entries[1].source.asked.question == "Neu?"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--format", "translator", "--language", "de"], "other than the source language"),
        (["--format", "xlsx"], "Add --output classic.xlsx"),
        (["--output", "/"], "Cannot write"),
    ],
)
def test_the_command_names_what_is_wrong(run, options, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("export_questions", "--pack", "classic", *options, stdout=StringIO())


def test_a_translator_downloads_at_the_desk(desk, classic, client):
    translator, page = desk("translator", ["fr"]), f"/admin/quiz/pack/{classic.pk}/export/"
    assertContains(translator.get(f"/admin/quiz/pack/{classic.pk}/"), page)
    assertContains(
        translator.get(page, {"format": "translator", "language": "de"}), "other than the source language"
    )
    sheet = translator.get(page, {"format": "translator", "language": "fr"})
    assert sheet["Content-Disposition"] == 'attachment; filename="classic-fr-translator.xlsx"'
    assert back(sheet.getvalue(), draft_of()).changes_nothing
    first = cells(translator.get("/admin/quiz/pack/template/").getvalue())[1]
    assert [cell.value for cell in first[:3]] == ["hearts-ace", CARDS["hearts-ace"].name, "en"]
    assert client.get(page, {"format": "json"}).status_code == 302
