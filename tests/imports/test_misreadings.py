"""Files that could be read wrongly without anybody noticing. Each gives the right result, or says why not."""

import json

import chardet
import pytest
from openpyxl.styles import Font

from quiz.formats.checks.references import cites_a_letter, refer_to_one_another
from quiz.formats.markup import plain
from quiz.formats.sheets.number_formats import show_number

from .previews import FILES, SITE, asked, mistakes, plan, rights, sample, saved, texts, workbook

HEADER = ["Frage", "A", "B", "C", "Lösung"]
RIGHT_ANSWERS = {
    "gift-cut.gift": ["La Tête de Moine"],
    "gift-entity.gift": ["Zürich"],
    "header-language.csv": ["Ticino"],
    "labels-in-answers.csv": ["Bern", "Genf"],
    "letter-in-explanation.csv": ["Wallis", "Tessin", "Graubünden"],
    "near-aiken.txt": ["Graubünden"],
    "no-header-claim.csv": ["Ticino"],
    "numbered-list.xml": ["1 and 3"],
    "options-in-one-cell.csv": ["Wallis"],
    "pipes-and-braces.csv": ["{}"],
    "quizizz-numbers.csv": ["4"],
    "raised-html.xml": ["2ⁿ"],
    "raised-text.xlsx": ["10³", "1000"],
    "right-beside-alternatives.csv": ["Luzern", "Bern"],
    "rows-dropped.csv": ["Wallis", "Graubünden"],
    "strict-xlsx.xlsx": ["Wallis"],
    "zero-based.csv": ["Bern", "Genfersee"],
}
QUESTIONS = {
    "hidden-rows.xlsx": (["Aare", "x"], {"hidden": "take"}),
    "mojibake.csv": (["ZÃ¼rich"], {"garbled": "take"}),
    "right-beside-number.csv": (["3", "2"], {"key": "own"}),
    "struck-text.xlsx": (["26"], {"struck": "take"}),
}


@pytest.mark.parametrize("name", sorted(file.name for file in (FILES / "misread").iterdir()))
def test_each_sample(name):
    data = sample(f"misread/{name}")
    if name == "refers.csv":
        assert "Row 2: The answers refer to one another" in mistakes(data)[-1]
    elif name in QUESTIONS:
        answers, read = QUESTIONS[name]
        assert (asked(data).keys(), rights(plan(data, read=read))) == (read.keys(), answers)
    else:
        assert rights(plan(data)) == RIGHT_ANSWERS[name]


@pytest.mark.parametrize(
    ("table", "answers"),
    [
        ("Question,Choice 0,Choice 1,Choice 2,Answer\nQ?,x,y,z,1", ["y"]),
        ("Question;A;B;C;Solution (0-2)\nQ?;x;y;z;1", ["y"]),
        ("Domanda;A;B;C;Soluzione (da 0)\nQ?;x;y;z;2", ["z"]),
        ("question,a,b,c,answer_index\nQ?,x,y,z,0\nR?,x,y,z,2", ["x", "z"]),
        ("Question;Bonne réponse;Choix 1;Choix 2\nQ?;Sion;Coire;Zoug", ["Sion"]),
        (
            "Domanda;Alternativa 1;Alternativa 2;Alternativa 3;Risposta corretta\nQ?;Uri;Zugo;Berna;Ticino",
            ["Ticino"],
        ),
        (
            "Frage;Richtig;Option 1;Option 2;Option 3\nQ?;Sitten;u;v;w\nR?;Chur;u;v;w\nS?;3;4;5;8",
            ["Sitten", "Chur", "3"],
        ),
        ("Frage;Lösung;Alternative 1;Alternative 2;Alternative 3\nQ?;2;Uri;Zug;Bern", ["Zug"]),
        ("Question,Correct,Distractor 1,Distractor 2,Distractor 3\nQ?,B,Uri,Zug,Bern", ["Zug"]),
        ("Question,Correct,Distractor 1,Distractor 2,Distractor 3\nVitamin?,C,A,B,D", ["C"]),
        ('question,correct_answer,incorrect_answers\nQ?,Zug,"[""Uri"", ""Bern""]"', ["Zug"]),
        ('Question;Choix;Réponse\nQ?;"A) Uri\nB) Zoug\nC) Berne";B', ["Zoug"]),
        ("Frage;A;B;C;Lösung\nQ?;1. Uri;2. Zug;3. Bern;Zug", ["Zug"]),
        ("Frage;Richtig;Falsch 1;Falsch 2\nQ?;(c) Zug;(a) Uri;(b) Bern", ["Zug"]),
        ("Frage;A;B;C;Lösung\nQ?;1. August;2. Mai;3. Juni;A", ["1. August"]),
        ("Frage;A;B;C;Lösung\nQ?;1. Liga;2. Liga;3. Liga;B", ["2. Liga"]),
        (
            "Frage;A;B;C;Lösung\nQ?;A. Anker;B. Cendrars;C. Jung;C\nR?;x;y;z;A\nS?;x;y;z;A",
            ["C. Jung", "x", "x"],
        ),
        ("Q? {~a) Uri =b) Zug ~c) Bern}", ["Zug"]),
        ("Où ?\n(a) Uri\n(b) Zoug\n(c) Berne\nBonne réponse : b", ["Zoug"]),
        ("Dove?\nA - Uri\nB - Zugo\nC - Berna\nRisposta corretta: Zugo", ["Zugo"]),
        ("1. Wo?\n1) Uri\n2) Zug\n3) Bern\nRichtig: 2\n\n2. Was?\n1) x\n2) y\n3) z\nLösung: 3", ["Zug", "z"]),
        ("Where?\nA. Uri\nB. Zug\nC. Bern\nThe correct answer is B", ["Zug"]),
        (
            "Frage,Option0,Option1,Option2,Lösung\nQ?,x,Zu\u0308rich,z,１\nR?,x,y,z,2\nS?,x,y,z,0\nTotal,,,,3",
            ["Zürich", "z", "x"],
        ),
        ("Wo?\nA: Uri\nB: Zug\nC: Bern\nLösung C", ["Bern"]),
        ("[html]Q? {=x&#xE9; ~y ~z}\n\nR? {=R&D &amp; Co ~y ~z}", ["xé", "R&D & Co"]),
    ],
)
def test_other_files_of_the_same_kinds(table, answers):
    assert rights(plan(table)) == answers


def test_feedback_and_the_shipped_texts_raise_no_doubt():
    assert plan("Q? {=Hier#ja ~Da # Nein, dort nicht. ~Dort #}", "de").survey.doubts.asked == {}
    for file in (FILES.parents[2] / "fixtures/packs").glob("*.json"):
        assert plan(file.read_bytes()).survey.doubts.asked == {}


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Frage;Antwort 1;Antwort 2;Antwrot 3;Lösung\nQ?;x;y;z;C", "names none of the answers"),
        ("Wie viele?\n1) 2\n2) 3\n3) 4\nLösung: 3", "the right answer’s place or its text"),
    ],
)
def test_where_two_readings_fit_none_is_taken(table, cause):
    assert cause in "\n".join(mistakes(table))


@pytest.mark.parametrize(
    "table",
    [
        "Frage;Richtige Antwort;Alternative 1;Alternative 2\nQ?;2;4;5",
        "Frage;Richtig;Option 1;Option 2;Option 3\nQ?;3;4;5;8\nR?;1848;1291;1798;1971",
    ],
)
def test_a_number_among_numbers_may_be_a_position_or_an_answer(table):
    assert sorted(asked(table)["key"]) == ["own", "position"]


def test_an_explanation_that_cites_a_lost_letter_is_kept_or_left_out():
    source = "Q? {=x ~y ~z ~w ####Antwort A stimmt.}"
    assert asked(source) == {"cited-letters": ["keep", "drop"]}
    for reading, explanation in (("keep", "Antwort A stimmt."), ("drop", "")):
        assert texts(plan(source, read={"cited-letters": reading}))[0].explanation == explanation


@pytest.mark.parametrize(
    ("source", "answers"),
    [
        ("Q? {~Genfersee ~Bodensee =Die ersten beiden}", ("Genfersee", "Bodensee", "Die ersten beiden")),
        ("Q? {=Beide Seen ~Genfersee ~Bodensee}", ("Beide Seen", "Genfersee", "Bodensee")),
        ("Karte;Frage;Richtig;Falsch;Falsch\n8;Wo?;A und B;Genf;Bern", ("Genf", "Bern", "A und B")),
    ],
)
def test_three_answers_of_which_one_may_refer_to_the_others_stand_where_that_makes_sense(source, answers):
    planned = plan(source, "de")
    assert (texts(planned)[0].answers, "may refer to the other answers" in planned.notes[0]) == (
        answers,
        True,
    )


def test_an_explanation_that_cites_a_letter_keeps_the_order():
    assert {
        entry.correct for entry in plan(sample("misread/letter-in-explanation.csv")).result.entries.values()
    } == {"A"}
    citing = (
        "B ist richtig.|La réponse C est juste.|La risposta giusta è la B.|See option 2.|(A) lies in Uri.|"
        "Die erste Antwort stimmt.|Nur A liegt im Wallis.|Richtig ist a, denn.|Not B, alas."
    )
    innocent = (
        "A marmot whistles.|Vitamin C is in it.|Bei 4 °C ist es am dichtesten.|Z. B. in Uri.|Die A1 ist lang."
    )
    assert [text for text in citing.split("|") if not cites_a_letter(text)] == []
    assert [text for text in innocent.split("|") if cites_a_letter(text)] == []


@pytest.mark.parametrize(
    "answer", ["Alle drei genannten Sprachen", "Aucun des cantons cités", "None of the lakes listed"]
)
def test_a_reference_in_more_words(answer):
    assert refer_to_one_another(["x", "y", answer])


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("2<sup>x+1</sup>", "2ˣ⁺¹"),
        ("2<sup><i>q</i>/2</sup>", "2^(q/2)"),
        ("H<sub>2</sub>O, x<sub>b</sub>", "H₂O, x_(b)"),
        ('m<span style="vertical-align: super">3</span>', "m³"),
        ("2<sup>2<sup>n</sup></sup>", "2^(2ⁿ)"),
        ('<ol type="a" start="2"><li>Uri<li>Zug</ol>', "b. Uri c. Zug"),
        (
            '<ol style="list-style-type: upper-roman"><li>Uri</li><li value="4">Zug</li></ol>',
            "I. Uri IV. Zug",
        ),
        ("<s>25</s> 26", "26"),
    ],
)
def test_markup_keeps_its_meaning(html, text):
    assert plain(html, "html").text == text


@pytest.mark.parametrize("syntax", ["moodle", "html"])
def test_only_a_whole_entity_is_decoded(syntax):
    typed = "Q&notes; &notes a.ch/?x=1&copy=1&reg &#38"
    assert plain(f"{typed} &copy; &#252;&#xFC;", syntax).text == f"{typed} © üü"


@pytest.mark.parametrize(
    ("question", "encoding"),
    [
        ("Dove nasce l’acqua?", "cp1252"),
        ("Neuchâtel?", "cp850"),
        ("Il più alto?", "cp850"),
        ("Valais\xa0?", "mac-roman"),
    ],
)
def test_a_few_accents_in_another_encoding_are_asked_about(question, encoding):
    data = f"question;a;b;c;correct\n{question};x;y;z;A".encode(encoding)
    assert texts(plan(data, encoding=encoding))[0].question == question
    assert "garbled" in asked(data, encoding="cp1252" if encoding == "mac-roman" else "mac-roman")


def test_feedback_on_a_single_answer_is_named():
    assert plan("Q? {=x#ja ~y ~z}", "de").notes == ["Line 1: Feedback on a single answer is left out."]


@pytest.mark.parametrize("answers", ["u;v;w", "u;v;x", "y;x;z"])
def test_another_question_does_not_inherit_the_explanation(answers):
    header = "Karte;Sprache;Frage;A;B;C;Lösung"
    draft = plan(f"{header};Erklärung\n8;de;Wo?;x;y;z;A;Darum.\n8;fr;Où ?;x;y;z;A;Voilà.").result
    mended = plan(f"{header}\n8;de;Wo denn?;xx;y;z;A", draft=draft)
    assert mended.result.entries["hearts-8"].source.explanation == "Darum."
    replaced = plan(f"{header}\n8;de;Wer?;{answers};A\n8;fr;Qui ?;{answers};A", draft=draft)
    entry = replaced.result.entries["hearts-8"]
    assert [(text.explanation, entry.is_out_of_date(code)) for code, text in entry.texts.items()] == [
        ("", False)
    ] * 2
    assert replaced.notes == ["Explanations that are removed: 2."]


def test_html_as_elements_of_the_xml():
    xml = sample("misread/raised-html.xml").replace(b"<![CDATA[", b"").replace(b"]]>", b"")
    assert rights(plan(xml)) == ["2ⁿ"]


def test_questions_keep_their_lists_and_powers():
    (text,) = texts(plan(sample("misread/numbered-list.xml")))
    assert text.question.endswith("1. Bern is a canton 2. Thun is a canton 3. Uri is a canton")
    assert texts(plan(sample("misread/raised-text.xlsx")))[1].question == "Wie viele Liter fasst 1 m³?"


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (5, '[>1000]0,"k";0', "5"),
        (5000, '[>1000]0,"k";0', "5k"),
        (-5, '[>1000]0,"k";0', "-5"),
        (2_500_000, '[>=1000000]0.0,," Mio.";[>=1000]0," Tsd.";0', "2.5 Mio."),
        (3000, '[>=1000000]0.0,," Mio.";[>=1000]0," Tsd.";0', "3 Tsd."),
        (1, '[=1]0" Tag";0" Tage"', "1 Tag"),
        (-5, "0;(0)", "(5)"),
        (0, '0;-0;"nichts"', "nichts"),
        (-5, "0;@", "-5"),
    ],
)
def test_a_number_formats_conditions(value, code, shown):
    assert show_number(value, code) == shown


def test_a_struck_row_is_skipped_and_what_is_hidden_is_named():
    book = workbook(Quiz=[HEADER, ["Q?", "x", "y", "z", "A"], ["R?", "x", "y", "z", "B"]], Alt=[HEADER])
    for cell in book["Quiz"][3]:
        cell.font = Font(strike=True)
    book["Quiz"].column_dimensions["E"].hidden = True
    book["Alt"].sheet_state = "hidden"
    planned = plan(saved(book), "de")
    assert (rights(planned), planned.skipped) == (["x"], ["Row 3: This row is struck through."])
    assert [note[:50] for note in planned.notes] == [
        "Sheet “Alt”: This sheet is hidden, and is not read",
        "Row 1, column E (Lösung): This column is hidden in",
    ]


@pytest.mark.parametrize(
    ("table", "language"),
    [
        ("Domanda;A;B;C;Corretta\nLugano?;x;y;z;A", "it"),
        ("Question;Réponse A;Réponse B;Réponse C;Solution\nSion ?;x;y;z;A", "fr"),
        ("Question,Answer A,Answer B,Answer C,Correct\nWhere is Sion?,x,y,z,A", "en"),
        ("Question,Answer A,Answer B,Answer C,Correct\nWo liegt Sitten?,x,y,z,A", "de"),
        ("Domanda;A;B;C;Corretta\nWo liegt Sitten?;x;y;z;A", "de"),
        ("Carta;Domanda;A;B;C;Corretta\n8;Dove si trova Lugano?;x;y;z;A", "it"),
        ("Dove?\nA) x\nB) y\nC) z\nSoluzione: A", "it"),
    ],
)
def test_a_files_wording_tells_its_language_and_the_preview_says_so(table, language):
    planned = plan(table)
    assert planned.result.languages == {language}
    assert f"taken to be “{SITE[language]}”" in planned.notes[-1]
    assert plan(table, "fr").result.languages == {"fr"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac-roman"])
def test_bytes_become_text_once_and_the_encoding_is_named(encoding, monkeypatch):
    calls, detect = [], chardet.detect
    monkeypatch.setattr(chardet, "detect", lambda *given, **named: calls.append(1) or detect(*given, **named))
    planned = plan("Frage;A;B;C;Lösung\nWelche Städte münden?;Zürich;Genève;L’Aar;C".encode(encoding))
    assert (rights(planned), planned.survey.encoding, len(calls)) == (["L’Aar"], encoding, 1)


def test_a_chosen_encoding_has_the_last_word():
    data = "Frage;A;B;C;Richtig\nQ?;Łódź;y;z;A".encode("cp1250")
    assert rights(plan(data, encoding="cp1250")) == ["Łódź"]
    assert "garbled" in asked(data, encoding="utf-8")
    assert "no encoding “rot13”" in mistakes(data, encoding="rot13")[0]


def test_a_text_may_begin_like_a_picture():
    assert rights(plan("BM-Quiz\nFrage;A;B;C;Lösung\nQ?;Zürich;y;z;A")) == ["Zürich"]


def test_a_packs_json_keeps_its_labels_and_may_name_the_pack_that_it_continues():
    wording = {"question": "Q?", "answers": ["A) x", "B) y", "C) z"]}
    question = {"card": "8", "correct": "B", "translations": {"de": wording}}
    planned = plan(json.dumps({"continues": "classic", "questions": [question]}))
    assert (rights(planned), planned.notes) == (["B) y"], [])


def test_a_table_that_stood_in_one_column_still_says_what_is_hidden_or_struck():
    book = workbook(Quiz=[[";".join(HEADER)], ["Q?;x;y;z;A"], ["R?;x;y;z;B"], ["S?;x;y;z;C"]])
    book["Quiz"].row_dimensions[3].hidden = True
    book["Quiz"]["A4"].font = Font(strike=True)
    assert asked(saved(book)) == {"hidden": ["take", "skip"]}
    planned = plan(saved(book), "de", read={"hidden": "skip"})
    assert planned.skipped == ["Row 3: This row is hidden.", "Row 4: This row is struck through."]


def test_a_translation_into_a_language_that_the_site_lacks_is_named():
    planned = plan("\\{mlang de\\}Wo?\\{mlang\\}\\{mlang es\\}¿Dónde?\\{mlang\\} {=x ~y ~z}")
    assert planned.notes == ["Line 1: The site lacks these languages, so their texts are left out: es."]
