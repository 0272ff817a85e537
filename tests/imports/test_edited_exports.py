"""An export whose source row was edited vouches for none of its other rows."""

import csv
import io
import json

import pytest
from openpyxl import load_workbook

from quiz import exporting
from quiz.importing import storing
from quiz.importing.plans import Target
from quiz.packs.texts import Text

from .previews import asked, plan, saved


def with_another_question(draft):
    data = exporting.export(draft, "csv").data
    return data.replace(b"Wie hoch ist das Matterhorn?", b"Wie hoch ist die Dufourspitze?")


def published_languages(planned, card="hearts-8"):
    return set(planned.result.for_players().entries[card].translations)


def test_in_a_new_pack_its_old_translations_are_held_back(db, shipped):
    planned = storing.preview(with_another_question(shipped["classic"]), Target(storing.draft_of("new")))
    assert published_languages(planned) == {"de"}


def test_after_a_new_source_language_it_is_no_translation(classic, shipped):
    target = Target(shipped["classic"].with_source_language("fr"))
    assert "de" not in published_languages(storing.preview(with_another_question(shipped["classic"]), target))


@pytest.mark.parametrize("format", ["csv", "json"])
def test_a_reworded_translation_does_not_return_with_the_source_of_its_earlier_words(db, shipped, format):
    entry = shipped["classic"].entries["hearts-8"]
    newer = Text.from_parts(["Wie hoch ist die Dufourspitze?", *entry.source.parts[1:]])
    data = exporting.export(
        shipped["classic"].with_entries({"hearts-8": entry.with_source(newer)}), format
    ).data
    data = data.replace(b"How high is the Matterhorn?", b"How high is the Dufourspitze?")
    imported = storing.preview(data, Target(storing.draft_of("new"))).result.entries["hearts-8"]
    assert set(imported.with_source(entry.source).for_players().translations) == {"de", "fr", "it"}


def test_a_letter_that_moved_with_the_sources_answers_alone_gives_no_translation_its_key(classic, shipped):
    pack = json.loads(exporting.export(shipped["classic"], "json").data)
    question = pack["questions"][0]
    answers, right = question["translations"]["de"]["answers"], "ABC".index(question["correct"])
    answers[right], answers[right - 1] = answers[right - 1], answers[right]
    question["correct"] = "ABC"[right - 1]
    planned = storing.preview(json.dumps(pack).encode(), Target(storing.draft_of("new")))
    assert published_languages(planned, question["card"]) == {"de"}
    assert published_languages(planned) == {"de", "fr", "it", "en"}


def test_rows_that_were_copied_to_begin_a_question_bring_no_current_translation(db, shipped):
    draft = shipped["classic"].with_entries({"clubs-2": None})
    rows = list(csv.DictReader(io.StringIO(exporting.export(draft, "csv").data.decode("utf-8-sig"))))
    copies = [row | {"card": "clubs-2"} for row in rows if row["card"] == "hearts-8"]
    copies[0]["question"] = "Wie hoch ist die Dufourspitze?"
    text = io.StringIO()
    csv.writer(text).writerows([rows[0].keys(), *(row.values() for row in rows + copies)])
    planned = plan(text.getvalue(), draft=draft)
    assert published_languages(planned, "clubs-2") == {"de"}
    assert (planned.result.entries["clubs-2"].category, planned.older) == ("geography", [])


def test_a_translator_who_swaps_the_right_answer_in_both_languages_is_held_back(db, shipped):
    book = load_workbook(io.BytesIO(exporting.export(shipped["classic"], "translator", "fr").data))
    entry, row = shipped["classic"].entries["hearts-ace"], book.active[2]
    swaps = {}
    for asking in (entry.texts["de"].asked, entry.texts["fr"].asked):
        swaps |= {asking.right: asking.wrong[0], asking.wrong[0]: asking.right}
    for cell in row:
        cell.value = swaps.get(cell.value, cell.value)
    planned = plan(saved(book), draft=shipped["classic"])
    assert planned.result.entries["hearts-ace"].needs_pick("fr")
    assert "The source text here is not the draft’s." in planned.notes[0]


def test_a_tick_that_was_typed_into_an_export_is_asked_about(db, shipped):
    data = exporting.export(shipped["classic"], "csv").data.replace(b"4478 m,", "4478 m ✓,".encode())
    assert "marks" in asked(data, draft=shipped["classic"])
