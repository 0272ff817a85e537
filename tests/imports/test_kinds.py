"""Kinds of files that people really make, each in several formats and languages."""

import pytest

from quiz.packs.content import Wording
from quiz.packs.texts import Asked
from quiz.packs.validation import wording_faults

from .previews import asked, mistakes, plan, right_answers, rights, sample, texts, xlsx

HEADER = "Frage;A;B;C;Lösung\n"
UNANSWERED = {"language": ""}


def questions(planned):
    return [text.question for text in texts(planned)]


def test_the_column_that_fits_is_the_key_and_prose_beside_it_the_explanation():
    planned = plan(sample("kinds/solution-beside-key.xlsx"), read=UNANSWERED)
    assert rights(planned) == ["Nei Grigioni", "Bellinzona", "In Vallese"]
    assert [text.explanation[:9] for text in texts(planned)] == ["La sorgen", "Lo è stab", ""]


@pytest.mark.parametrize(
    "table",
    [
        "Frage;Lösung;A;B;C;Richtig\nWo?;Das ist eben so.;x;y;z;B",
        "Question,A,B,C,Answer,Solution\nWhere?,x,y,z,y,Das ist eben so.",
        "Question;Bonne réponse;Faux 1;Faux 2;Solution\nOù ?;y;x;z;Das ist eben so.",
    ],
)
def test_a_solution_in_other_places(table):
    planned = plan(table)
    assert (rights(planned), texts(planned)[0].explanation) == (["y"], "Das ist eben so.")


def test_of_two_keys_that_mostly_disagree_the_editor_chooses_one():
    table = "Frage;A;B;C;Lösung;Richtig\nWo?;x;y;z;B;1\nWer?;u;v;w;C;1\nWas?;r;s;t;A;1"
    assert asked(table) == {"key-column": ["e", "f"]}
    assert rights(plan(table, read={"key-column": "e"})) == ["y", "w", "r"]
    assert rights(plan(table, read={"key-column": "f"})) == ["x", "u", "r"]


@pytest.mark.parametrize(("title", "second"), [("Lösung (neu)", "B"), ("Richtige Antwort", "y")])
def test_a_single_row_whose_two_keys_disagree_is_skipped(title, second):
    slip = f"Frage;A;B;C;Lösung;{title}\nWo?;x;y;z;A;{second}"
    assert list(asked(slip)) == ["key-column"]
    planned = plan(f"{slip}\nWer?;x;y;z;B;{second}")
    assert planned.skipped == ["Row 2: Two columns give the right answer, and they disagree."]


@pytest.mark.parametrize(
    ("data", "language"),
    [
        (sample("kinds/stored-as-german.csv"), "fr"),
        ("Dove nasce il Reno? {=x ~y ~z}\n\nChi scrisse Heidi? {=u ~v ~w}", "it"),
        ("Which lake is largest?\nA) x\nB) y\nC) z\nANSWER: A", "en"),
    ],
    ids=range(3),
)
def test_the_questions_tell_their_language_even_against_the_packs(data, language):
    assert plan(data, read=UNANSWERED).result.languages == {language}
    german = plan(f"{HEADER}Wo?;x;y;z;A").result
    assert plan(data, draft=german, read=UNANSWERED).result.languages == {"de", language}


def test_where_nothing_tells_the_language_it_is_asked():
    assert asked("Sion? {=x ~y ~z}", read=UNANSWERED) == {"language": ["de", "fr", "it", "en"]}
    german = plan(f"{HEADER}Wo?;x;y;z;A").result
    assert "language" in asked("Capitale du Valais ? {=x ~y ~z}", draft=german, read=UNANSWERED)


def test_tags_are_formatting_or_part_of_the_quiz():
    data = sample("kinds/tags-in-cells.xlsx")
    assert asked(data, read=UNANSWERED) == {"tags": ["plain", "keep"]}
    planned = plan(data, read={"tags": "plain"})
    assert (questions(planned)[0], rights(planned)) == (
        "Quel col relie Uri au Tessin ?",
        ["Le Gothard", "Genève"],
    )
    assert rights(plan(data, read={"tags": "keep"}))[0] == "<p>Le Gothard</p>"
    for key in ("y", "<p>B</p>"):
        assert rights(
            plan(f"{HEADER}Wo?;<p>x</p>;<p><b>y</b></p>;<p>z</p>;{key}", read={"tags": "plain"})
        ) == ["y"]


def test_answers_may_differ_in_letter_case_alone():
    assert rights(plan(sample("kinds/case-only.csv"))) == ["MW", "Wallis"]
    assert rights(plan(f"{HEADER}Wie?;Strasse;Straße;strasse;Straße")) == ["Straße"]
    assert list(wording_faults(Wording("?", ("mW", "MW", "kW")))) == []
    before = Asked("?", "MW", ("mW", "kW"))
    assert before.has_other_roles_than(before.with_right(1))
    assert not before.has_other_roles_than(Asked("?", "Megawatt", ("mW", "kW")))


def test_labels_go_only_where_they_run_through_the_file():
    assert rights(plan(sample("kinds/ordinals.csv"))) == ["1. FC Oberdorf", "Graubünden"]
    assert rights(plan(f"{HEADER}Wo?;1. Uri;2. Zug;3. Biel;A\nWann?;1. 1291;2. 1848;3. 1971;B")) == [
        "Uri",
        "1848",
    ]
    assert rights(plan(f"{HEADER}Wo?;A. Uri;B. Zug;C. Biel;A\nWas?;A. Aare;B. Inn;C. Rhein;B")) == [
        "Uri",
        "Inn",
    ]


def test_the_numbers_of_a_list_go():
    assert questions(plan(sample("kinds/list-numbers.txt")))[::2] == [
        "Wo steht das Bundeshaus?",
        "Wer schrieb Heidi?",
    ]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (["1) Wo?", "2) Wer?", "4) 1848?"], ["Wo?", "Wer?", "1848?"]),
        (["Domanda 7: Dove?", "Domanda 8: Chi?"], ["Dove?", "Chi?"]),
        (["#1 Wo?", "#2 Wer?"], ["Wo?", "Wer?"]),
        (["001 Wo?", "002 Wer?"], ["Wo?", "Wer?"]),
        (["1. Frage: Wo?", "2. Frage: Wer?"], ["Wo?", "Wer?"]),
        (["1. August?", "Wer?", "Wo?"], ["1. August?", "Wer?", "Wo?"]),
        (["1 - 1 = ?", "2 - 1 = ?"], ["1 - 1 = ?", "2 - 1 = ?"]),
    ],
)
def test_numbers_go_in_a_table_too_if_they_run_through_it(typed, kept):
    assert questions(plan(HEADER + "".join(f"{question};x;y;z;A\n" for question in typed))) == kept


@pytest.mark.parametrize("numbers", [("1291:", "1315:"), ("1847:", "1848:"), ("1", "2"), ("1.1", "1.2")])
def test_numbers_that_may_be_years_or_amounts_are_asked_about(numbers):
    typed = [f"{numbers[0]} Wo?", f"{numbers[1]} Wer?"]
    table = HEADER + "".join(f"{question};x;y;z;A\n" for question in typed)
    assert asked(table) == {"numbers": ["drop", "keep"]}
    assert questions(plan(table, read={"numbers": "keep"})) == typed
    assert questions(plan(table, read={"numbers": "drop"})) == ["Wo?", "Wer?"]


def test_an_entity_after_a_sentence_is_asked_about():
    assert list(asked("Frage,A,B,C,Lösung\nWo?&nbsp;,x,y,z,A")) == ["tags"]


def test_an_answer_that_counts_the_others_is_asked_about():
    assert list(asked("Frage;A;B;C;D;Lösung\nWas?;Käse;Wein;Brot;Die ersten drei;D")) == ["references"]


def test_a_question_whose_answer_cites_a_trimmed_letter_is_skipped():
    planned = plan(sample("kinds/cites-letters.txt"))
    assert (rights(planned), "by their letters" in planned.skipped[0]) == (["Graubünden"], True)


@pytest.mark.parametrize(
    "answer",
    [
        "Un mélange de A, B et C",
        "Un misto di A e C",
        "A mix of (a) and c",
        "Wie B, aber mit Kirsch",
        "A mix of (a), (b) and (c)",
        "A bis C",
    ],
)
def test_letters_are_cited_in_any_language(answer):
    assert "by their letters" in mistakes(f"Frage;A;B;C;D;Lösung\nWas?;Käse;Wein;Brot;{answer};D")[-1]


def test_letters_that_name_something_else_are_no_citation():
    rows = "Was?;Eisen;Zink;Jod;Vitamin A und D;D\nWelche?;Gruppe A;Gruppe B;Keine 0;Gruppen A und B;D"
    assert rights(plan(f"Frage;A;B;C;D;Lösung\n{rows}")) == ["Vitamin A und D", "Gruppen A und B"]


def test_a_sheet_that_is_named_after_a_suit_holds_its_cards():
    def sheet(*cards):
        rows = [[card, f"Wo ist {card}?", "x", "y", "z", "A"] for card in cards]
        return [["Karte", "Frage", "A", "B", "C", "Lösung"], *rows]

    planned = plan(xlsx(Pik=sheet(2, 10), Trèfle=sheet(3, "Dame", "Herz 8")), "de")
    assert set(right_answers(planned)) == {"spades-2", "spades-10", "clubs-3", "clubs-queen", "hearts-8"}
    for name in ("Fragen Pik", "Pik-Karten", "Pik (2)", "♠"):
        assert set(right_answers(plan(xlsx(**{name: sheet(2, 10)}), "de"))) == {"spades-2", "spades-10"}
    assert set(right_answers(plan(xlsx(**{"Club quiz": sheet(2, 14)}), "de"))) == {"hearts-2", "diamonds-ace"}
