"""Files whose first reading is not the only one. Each is read rightly, or asked about."""

from datetime import date

import pytest

from quiz.formats.sheets.number_formats import show_date

from .previews import asked, mistakes, plan, right_answers, rights, texts, xlsx

HEADER = ["Frage", "A", "B", "C", "Lösung"]
RIVERS = "A) Aare\nB) Limmat\nC) Reuss\nLösung: "
GERMAN = [
    ["Wer hat das Web erfunden?", "Tim", "Tom", "Ted", "A"],
    ["Wo ist der Rhein?", "Hier", "Da", "Fort", "B"],
]
FRENCH = [["Quelle est la capitale ?", "Sion", "Thoune", "Berne", "C"], ["Qui est le héros ?", *"xyz", "A"]]
SEVEN = ["Wo?", "x", "y", "z", "A"]


@pytest.mark.parametrize("title", ["Schweiz-Quiz", "Kategorie: Geografie"])
def test_a_title_that_touches_a_question_is_asked_about(title):
    text = f"{title}\nWelcher Fluss?\n{RIVERS}B"
    assert asked(text) == {"top": ["below", "omit"]}
    assert texts(plan(text, read={"top": "omit"}))[0].question == "Welcher Fluss?"


@pytest.mark.parametrize(
    "question",
    [
        "Zürich ist gross.\nWelcher Fluss?",
        "Welcher Fluss\nfliesst dort?",
        "Welcher Fluss fliesst durch die\nStadt?",
    ],
)
def test_a_question_on_two_lines_is_not(question):
    assert texts(plan(f"{question}\n{RIVERS}B"))[0].question == question.replace("\n", " ")


@pytest.mark.parametrize(
    "text",
    [
        f"Welcher?\n{RIVERS}B Limmat",
        f"Welcher?\n{RIVERS}B, weil sie dort fliesst.",
        "Welcher?\nA. Aare  B. Limmat  C. Reuss\nLösung: B",
    ],
)
def test_other_ways_to_type_the_key_and_the_answers(text):
    assert rights(plan(text)) == ["Limmat"]


@pytest.mark.parametrize("key", ["A und C sind richtig.", "A, und auch C ist richtig.", "A big old river."])
def test_a_letter_that_only_begins_the_key_is_not_taken_for_it(key):
    assert mistakes(f"Welcher?\n{RIVERS}{key}")[0] == "No question in this file can be used."


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        (r"[$-407]d/\ mmmm\ yyyy;@", "2. Januar 1991"),
        ("dd/mm/yyyy;@", "02.01.1991"),
        (r"d\/m", "2/1"),
        ("m/d/yy", "1/2/91"),
    ],
)
def test_a_dates_slash_is_the_swiss_separator_unless_it_is_escaped(code, shown):
    assert show_date(date(1991, 1, 2), code, "de") == shown


@pytest.mark.parametrize(
    "sheets",
    [
        {"Pik": [["Wert", *HEADER], [7, *SEVEN]]},
        {"Quiz": [["Symbol", "Karte", *HEADER], ["♠", 7, *SEVEN]]},
        {"Quiz": [["Kategorie", "Karte", *HEADER], ["Pik", 7, *SEVEN]]},
    ],
)
def test_a_rank_takes_the_suit_that_stands_beside_it(sheets):
    assert list(plan(xlsx(**sheets)).result.entries) == ["spades-7"]


@pytest.mark.parametrize(("name", "title"), [("Pik Geografie", []), ("Quiz", [["Fragen zu Pik"]])])
def test_a_suit_that_is_only_mentioned_is_asked_about(name, title):
    data = xlsx(**{name: [*title, ["Karte", *HEADER], [7, *SEVEN]]})
    assert asked(data) == {"cards": ["rank", "number"]}
    assert list(plan(data, read={"cards": "rank"}).result.entries) == ["spades-7"]
    assert list(plan(data, read={"cards": "number"}).result.entries) == ["hearts-7"]


def test_a_sheet_named_after_a_subject_is_not_taken_for_that_language():
    data = xlsx(IT=[HEADER, *GERMAN])
    assert asked(data) == {"sheet-language": ["de", "it"]}
    assert plan(data, read={"sheet-language": "de"}).result.languages == {"de"}
    assert plan(data, "de").result.languages == {"de"}


def test_each_sheet_is_in_its_own_language():
    planned = plan(xlsx(Eins=[HEADER, *GERMAN], Zwei=[HEADER, *FRENCH]))
    assert [list(each) for each in right_answers(planned).values()] == [["de"], ["de"], ["fr"], ["fr"]]


def test_such_sheets_are_not_joined_unasked():
    numbered = {
        name: [["Nr", *HEADER], [1, *rows[0][:4], "A"], [2, *rows[1][:4], "B"]]
        for name, rows in (("Geo", GERMAN), ("Musik", FRENCH))
    }
    assert asked(xlsx(**numbered)) == {"translations": ["yes", "no"]}


def test_quoted_words_do_not_tell_the_language():
    text = "Frage;A;B;C;Lösung\nWas bedeutet «to run»?;x;y;z;A\nWas bedeutet «to eat»?;x;y;z;B"
    assert plan(text, read={"language": ""}).result.languages == {"de"}


@pytest.mark.parametrize(
    ("labels", "key"), [("Antwort A;Antwort B;Antwort C", "W. Tell"), ("A;B;C", "zweite")]
)
def test_a_key_that_is_none_of_three_answers_is_not_taken_for_a_fourth(labels, key):
    text = f"Frage;Lösung;{labels}\nWer?;{key};Gessler;Wilhelm Tell;Winkelried"
    assert asked(text) == {"key": ["own", "text"]}


@pytest.mark.parametrize("answer", ["**Limmat**", "Limmat ✅", "✔️ Limmat", "Limmat*"])
def test_a_mark_does_not_give_the_right_answer_away(answer):
    text = f"Welcher?\nA) Aare\nB) {answer}\nC) Reuss\nLösung: B"
    assert asked(text) == {"marks": ["plain", "keep"]}
    assert rights(plan(text, read={"marks": "plain"})) == ["Limmat"]
    assert rights(plan(text, read={"marks": "keep"})) == [answer]


def test_stars_that_are_no_marks():
    assert rights(plan("Frage;A;B;C;Lösung\nWas gibt 2**3 oder 3**2?;2*4;3*;4*;A")) == ["2*4"]


def test_the_only_explanation_after_two_languages_is_asked_about():
    text = "Frage DE;A;B;C;Frage FR;A;B;C;Lösung;Erklärung\nWo?;x;y;z;Où ?;u;v;w;A;Darum."
    assert asked(text) == {"explanation": ["a", "e"]}
    (entry,) = plan(text, read={"explanation": "a"}).result.entries.values()
    assert {code: each.explanation for code, each in entry.texts.items()} == {"de": "Darum.", "fr": ""}


def test_feedback_on_each_answer_is_no_explanation():
    planned = plan("Frage;A;Feedback;B;Feedback;C;Feedback;Lösung\nWo?;x;Nein.;y;Ja.;z;Nein.;B", "de")
    assert texts(planned)[0].explanation == ""
    assert planned.notes == [
        "Row 1: These columns are not imported: C (Feedback), E (Feedback), G (Feedback)."
    ]


def test_a_comma_does_not_turn_half_the_question_into_the_right_answer():
    header, whole = "Frage,Richtig,Falsch 1,Falsch 2,Erklärung", "Der Gruss, Wie geht es?, Wo?, Wer?"
    planned = plan(f"{header}\n{whole}\nWie heisst der Fluss, der dort fliesst?,Limmat,Aare,Reuss")
    assert rights(planned) == ["Wie geht es?"]
    assert planned.skipped[0].startswith("Row 3: The question seems to go on in the next cell.")


@pytest.mark.parametrize(
    ("titles", "cells", "expected"),
    [
        ("Spiegazione", "Ecco.", ["", "Ecco."]),
        ("Erklärung", "", ["", ""]),
        ("Erklärung;Spiegazione", "So.;Ecco.", ["So.", "Ecco."]),
    ],
)
def test_explanations_whose_language_is_plain_are_not_asked_about(titles, cells, expected):
    planned = plan(f"Frage;A;B;C;Lösung;Domanda;A;B;C;{titles}\nWo?;x;y;z;A;Dove?;u;v;w;{cells}")
    assert [each.explanation for each in planned.result.entries["hearts-ace"].texts.values()] == expected


def test_a_second_header_with_wrong_answers_first():
    text = "Frage;Antwort;Falsch 1;Falsch 2\nWo?;x;y;z\nFrage;Falsch 1;Falsch 2;Antwort\nWie?;u;v;w"
    assert rights(plan(text)) == ["x", "w"]


def test_a_number_sign_within_a_gift_answer():
    assert "signs" in asked("Wer? {\n=Federer, die #1 der Welt\n~Nadal\n~Borg\n}")


def test_a_span_within_a_languages_span_stays_in_that_language():
    german = '<span lang="de" class="multilang">Welcher <span style="color:red">Fluss</span> ist es?</span>'
    french = '<span lang="fr" class="multilang">Quel fleuve ?</span>'
    (entry,) = plan(f"[html]{german}{french} {{=x ~y ~z}}").result.entries.values()
    assert [each.asked.question for each in entry.texts.values()] == [
        "Welcher Fluss ist es?",
        "Quel fleuve ?",
    ]
