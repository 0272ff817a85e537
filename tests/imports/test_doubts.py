"""Files that once gave a wrong answer as the right one, without a word."""

import pytest
from django.core.management import CommandError

from quiz.formats.checks.references import referring_answer
from quiz.formats.choices import Key
from quiz.formats.markup import plain
from quiz.importing.storing import draft_of

from .previews import asked, mistakes, plan, rights, texts

HEADER = "Frage;A;B;C;Lösung\n"
VITAMINS = "Frage;Richtige Antwort;Alternative 1;Alternative 2;Alternative 3\nIn Orangen?;C;A;D;K"
MOVED_LABELS = "Frage;Antwort 1;Antwort 2;Antwort 3;Lösung\nWo?;B) Bern;A) Genf;C) Chur;B"
CITIES = "Wo?\nA) Genf\nB) Bern\nC) Chur\nLösung: "
TICKED = "Frage;A;Richtig;B;Richtig;C;Richtig\nWo?;x;1;y;;z;\nWer?;x;;y;1;z;"
WRONG_ONES = "Frage;Richtig;Falsch 1;Falsch 2;Falsch 3\n"


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (f"{HEADER}Wo?;Uri;Wallis;Zug;B\nFrage;Lösung;A;B;C\nUnd Biel?;A;Bern;Uri;Zug", ["Wallis", "Bern"]),
        ("Frage;Richtig;Falsch;Falsch\nWo?;x;y;z\nFrage;Falsch;Falsch;Richtig\nWie?;u;v;w", ["x", "w"]),
        (f"{WRONG_ONES}Kohlenstoff?;C;Co;Ca;Cu", ["C"]),
        (
            f"{WRONG_ONES}Wo?;B;Genf;Bern;Chur\nWer?;A;Tell;Stauffacher;Fürst\nWas?;C;Brot;Wein;Käse",
            ["Bern", "Tell", "Käse"],
        ),
        ("Wer?\nA) C. Jung\nB) A. Einstein\nC) B. Pascal\nLösung: A. Einstein", ["A. Einstein"]),
        (f"{CITIES}B (Bern)", ["Bern"]),
        (f"{CITIES}B) Bern", ["Bern"]),
        (f"{CITIES}B. Dort steht das Bundeshaus.", ["Bern"]),
        ("Quel fleuve ?\nA) Le Rhin\nB) L’Aar\nC) La Reuss\nRéponse : B) L’Aar", ["L’Aar"]),
        ("Wer?\nA) M. Frisch\nB) J. Spyri\nC) G. Keller\nLösung: B) J. Spyri", ["J. Spyri"]),
        ("Wie hoch?\nA) 4’158 m\nB) 4’478 m\nC) 4’634 m\nLösung: B (4’478 m)", ["4’478 m"]),
        ("Wo?\nA) In Bern\nB) Bei Bern\nC) In Chur\nLösung: A (Bern)", ["In Bern"]),
        ("Quel métal ?\nA) Fer\nB) Argent\nC) Or\nRéponse : C) Or", ["Or"]),
        ("Q?{~x-y ~a-b =a+b}", ["a+b"]),
        ("Question,Correct,A,B,C\nWhere?,B,Uri,Bern,Zug,\nWho?,A,Tell,Gessler,Fürst", ["Bern", "Tell"]),
        (f"{HEADER}Wie schreibt man es?;Zurich;Zürich;Zuerich;zürich", ["Zürich"]),
        ("Quel mot ?\nA) ou\nB) où\nC) houx\nRéponse : Où", ["où"]),
        ("Sprache?\nA) C++\nB) Java\nC) Go\nLösung: C++", ["C++"]),
        ("Blutgruppe?\nA) B-\nB) A-\nC) 0-\nLösung: A-", ["A-"]),
        (f"{HEADER}Sprache?;C#;Java;Go;C#", ["C#"]),
        ("Lösung;Option 2;Option 1;Option 0;Frage\n1;z;y;x;Wo?", ["y"]),
        ("Frage;Antwort 1 (max. 1'000 Zeichen);Antwort 2;Antwort 3;Lösung\nWo?;x;y;z;1", ["x"]),
        ("Frage;A;B;C;Lösung (1-3, 0 = keine)\nWo?;x;y;z;1", ["x"]),
        (f'{HEADER}Wie schreibt man & in HTML?;"&amp;";<sup>;"&uuml;";A', ["&amp;"]),
    ],
)
def test_it_is_read_rightly_and_without_a_question(text, right):
    assert rights(plan(text)) == right


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Q,Right,Wrong,Wrong,Explanation\nWhere, then?,x,y,z,\nWho?,x,y,,", "Row 2: This row has more"),
        ("Q,Correct,A,B,C,D\nHow high?,B,4,478 m,y,z,\nWho?,B,x,y,,", "Row 2: This row has more cells"),
        ("Frage;Lösung;Antworten\nWo?;A;x, y, z, w\nWer?;A;x, x, z\nWas?;A;y, y, z", "cannot be cut"),
        (f"{CITIES}A) Bern", "Line 5: “A) Bern” may be the right answer’s place or its text"),
        (f"{CITIES}A (Bern)", "Line 5: “A (Bern)” may be the right answer’s place or its text"),
        ("Wo?\nA) In Genf\nB) In Bern\nC) In Chur\nLösung: A (Bern)", "the right answer’s place or its text"),
        (f"{CITIES}A) B)", "Several answers are right"),
        (f"{CITIES}A) und B)", "Several answers are right"),
        (f"{HEADER}Quel mot ?;pêche;péché;pèche;peche", "Several answers are right"),
        (f"Karte;Sprache;{HEADER}8;de;Wo?;x;y;z;A\n9;de;Was?;x;y;z;B\n7;de;Wie?;C++;C;Go;C++", "names none"),
        ('{"questions": [{"translations": {"de": {}, "de": {}}}]}', "“de” twice"),
        (TICKED, "columns C (Richtig), E (Richtig), G (Richtig): These columns seem to tick"),
        (TICKED.replace(";;", ";0;"), "These columns seem to tick"),
        ("Langues ?{~Allemand ~Romanche ~Latin =a+b}", "refer to one another"),
        ("Which?{~German ~Romansh ~Italian =Everything listed}", "refer to one another"),
    ],
)
def test_it_says_what_it_cannot_tell(text, said):
    assert said in " ".join(mistakes(text))


@pytest.mark.parametrize(
    ("text", "key", "right"),
    [
        (VITAMINS, Key.TEXT, "C"),
        (VITAMINS, Key.FIRST, "C"),
        (VITAMINS, Key.LETTER, "K"),
        (VITAMINS.replace("C;A;D;K", "3;4;5;8"), Key.FIRST, "3"),
        ("Frage;Lösung;A;B;C\nWo?;B;Bern;Genf;Chur", Key.FIRST, "Bern"),
        (MOVED_LABELS, Key.TEXT, "Bern"),
        (f"{WRONG_ONES}Wo?;B;Genf;Bern;Chur", Key.LETTER, "Bern"),
    ],
)
def test_the_editors_choice_settles_it(text, key, right):
    assert rights(plan(text, key=key)) == [right]


@pytest.mark.parametrize(
    ("text", "name", "outcomes"),
    [
        (VITAMINS, "key", {"letter": "K", "own": "C"}),
        (MOVED_LABELS, "key", {"letter": "Genf", "text": "Bern"}),
        (MOVED_LABELS.replace(")", ":"), "key", {"letter": "Genf", "text": "Bern"}),
        (f"{WRONG_ONES}Wie viele?;3;zwei;vier;fünf", "key", {"position": "fünf", "own": "3"}),
        (f"{HEADER}Q?;4;2;3;3\nR?;3;1;2;3\nS?;4;5;6;1", "key", {"position": "3 2 4", "text": "3 3"}),
        (f"{HEADER}Q?;4;5;8;3\nR?;1291;1798;1971;1848", "key", {"position": "8", "own": "3 1848"}),
        (f"{HEADER}Q?;x;y;z;0\nR?;x;y;z;1", "key", {"position0": "x y", "position": "x"}),
        ("question,a,b,c,correct_index\nQ?,x,y,z,1", "key", {"position": "x", "position0": "y"}),
        (
            "Frage,Option0,Option1,Option2,Lösung\nQ?,x,y,z,3\nR?,x,y,z,1",
            "key",
            {"position": "z x", "position0": "y"},
        ),
        (
            "Frage;Lösung;A;B;C\nWo?;Bern;In Bern;In Genf;In Chur\nWer?;Tell;x;y;z\nWas?;y;x;y;z",
            "key",
            {"own": "Bern Tell", "text": "y"},
        ),
        (
            "Frage;Antwrot;Antwort;Antwort;Antwort;Lösung\nWo?;w;x;y;z;3",
            "column-b",
            {"take": "y", "skip": "z"},
        ),
        ("Frage;Antwort;Falsch;Falsch;Richtige Antwort\nWo?;x;y;z;w", "column-e", {"take": "x", "skip": "x"}),
        (
            "Wo?\nA. Z&uuml;rich\nB. Bern\nC. Uri\nANSWER: A",
            "tags",
            {"plain": "Zürich", "keep": "Z&uuml;rich"},
        ),
        (f"{HEADER}Wie viel?;10<sup>3</sup>;y;z;A", "tags", {"plain": "10³", "keep": "10<sup>3</sup>"}),
        (f"{HEADER}Wie kalt?;#NAME?;0;5;A\nWo?;x;y;z;A", "errors", {"take": "#NAME? x", "skip": "x"}),
        ("Wo liegt Z?rich? {=x ~y ~z}\n\nWer? {=u ~v ~w}", "garbled", {"take": "x u", "skip": "u"}),
        ("O√π est Gen√®ve ? {=x ~y ~z}\n\nQui ? {=u ~v ~w}", "garbled", {"take": "x u", "skip": "u"}),
        (
            "Q? {~Uri ~Zug ~Biel =Beide Seen}\n\nR? {=u ~v ~w}",
            "references",
            {"take": "Beide Seen u", "skip": "u"},
        ),
        (
            f"{HEADER}Q?;1. Uri;2. Zug;3. Biel;A\nR?;1. Aare;2. Rhein;3. Inn;A\nS?;x;y;z;A",
            "labels",
            {"drop": "Uri Aare x", "keep": "1. Uri 1. Aare x"},
        ),
    ],
)
def test_where_two_readings_fit_it_asks_and_each_answer_gives_its_own_result(text, name, outcomes):
    assert asked(text) == {name: list(outcomes)}
    assert asked(text, read={name: "another"}) == asked(text)
    for reading, right in outcomes.items():
        assert " ".join(rights(plan(text, read={name: reading}))) == right


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("<msup><mn>10</mn> <mn>3</mn></msup>", "10³"),
        ("<msub><mi>H</mi><mn>2</mn></msub><mi>O</mi>", "H₂O"),
        ("<msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup>", "x₁²"),
        ("<mn>1</mn><mfrac><mn>1</mn><mn>2</mn></mfrac>", "1 1/2"),
        ("<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></mfrac>", "(a+b)/2"),
        ("<semantics><msqrt><mn>2</mn></msqrt><annotation>sqrt 2</annotation></semantics>", "√2"),
        ("<msup><mfenced><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow></mfenced><mn>2</mn></msup>", "(a+b)²"),
        ('<mfenced open="[" close="[" separators=";"><mn>1</mn><mn>2</mn></mfenced>', "[1;2["),
        ("<msup><mfrac><mn>1</mn><mn>2</mn></mfrac><mn>2</mn></msup>", "(1/2)²"),
        ("<mroot><mn>27</mn><mn>3</mn></mroot>", "³√27"),
    ],
)
def test_a_formula_keeps_its_meaning(formula, text):
    assert plain(f"<math>{formula}</math>", "html").text == text


def test_without_a_key_the_drafts_own_answers_keep_their_roles_in_any_order():
    rows = "Karte;Sprache;Frage;A;B;C{}\n8H;de;Wo?;{}\n8H;fr;Où ?;{}"
    draft = plan(rows.format(";Lösung", "Uri;Wallis;Zug;B", "Uri;Valais;Zoug;B")).result
    moved = plan(rows.format("", "Wallis;Uri;Zug", "Uri;Valais;Zoug"), draft=draft)
    entry = moved.result.entries["hearts-8"].for_players()
    assert (entry.correct, entry.right_answer("de"), entry.right_answer("fr")) == ("A", "Wallis", "Valais")


def test_a_bank_with_a_corrected_key_hears_that_the_pack_keeps_the_old_one():
    draft = plan(f"{CITIES}A").result
    (reason,) = plan(f"{CITIES}B", draft=draft).skipped
    assert "keeps “Genf” as this question’s right answer, where the file has “Bern”" in reason
    assert "keeps" not in plan(f"{CITIES}A", draft=draft).skipped[0]


@pytest.mark.parametrize(
    "answers",
    [
        ("A. Einstein", "B. Pascal", "C. Jung"),
        ("A. von Haller", "B. Pascal", "C. G. Jung"),
        ("A. thaliana", "B. subtilis", "C. elegans"),
    ],
)
def test_initials_stay_in_their_order_and_the_preview_says_so(answers):
    planned = plan(HEADER + "".join(f"Frage {number}?;{';'.join(answers)};B\n" for number in range(6)))
    assert {text.answers for text in texts(planned)} == {answers}
    assert rights(planned) == [answers[1]] * 6
    assert "may be initials" in planned.notes[0]


@pytest.mark.parametrize(
    ("rows", "right"),
    [
        ("Wo?;A. Genf;B. Bern;C. Chur;B\nWann?;A. 1291;B. 1848;C. 1971;B", ["Bern", "1848"]),
        ("Wer?;A. Anker;B. Ganz;C. Jung;B\nWann?;A) 1291;B) 1848;C) 1971;B", ["B. Ganz", "1848"]),
        ("Wer?;1. FC Thun;2. Liga;3. Rang;A\nQ?;x;y;z;A\nR?;x;y;z;A", ["1. FC Thun", "x", "x"]),
    ],
)
def test_a_letter_or_number_with_a_dot_goes_only_where_the_file_shows_it_to_be_a_label(rows, right):
    assert rights(plan(HEADER + rows)) == right


def test_lines_below_a_key_never_become_part_of_the_next_question():
    rest = "dort steht das Bundeshaus.\n\nWer?\nA) x\nB) y\nC) z\nLösung: A"
    first, second = texts(plan(f"{CITIES}B\nErklärung: Bern, denn\n{rest}"))
    assert (first.explanation, second.question) == ("Bern, denn dort steht das Bundeshaus.", "Wer?")
    assert list(asked(f"{CITIES}B\n{rest}")) == ["between"]


def test_answers_that_are_letters_keep_their_order():
    rows = "".join(f"Frage {number}? A) Genf B) Bern C) Chur;A;B;C;B\n" for number in range(3))
    assert {text.answers for text in texts(plan(HEADER + rows))} == {("A", "B", "C")}


def test_an_answer_is_in_doubt_only_if_it_could_stand_for_the_others():
    doubtful = (
        "Alle|Keine|None|Beide Seen|In both cities|Les deux lacs|Les trois|Alle drei Seen|All 3|"
        "Keiner der Seen|Aucun des lacs|Nessuno dei laghi|Tutti e tre i laghi|Die ersten beiden|"
        "The last two|Siehe oben|The above|Weder das eine noch das andere|Eine andere Stadt|"
        "Something else|Die erste Antwort|Alle genannten Seen|A und C"
    )
    innocent = (
        "Alle Jahre wieder|Alle zwei Jahre|All of Me|No Man’s Land|Nothing Else Matters|Keine Steuern|No|"
        "Jeder Kanton|Tout le monde|Les Trois Mousquetaires|Ne me quitte pas|Sia|Ni|Nach oben|Above 3000 m|"
        "Au-dessus de la vapeur|Sopra il vapore|Another Brick in the Wall|Sowohl Deutsch als auch Latein"
    )
    assert [each for each in doubtful.split("|") if not referring_answer(["Uri", "Zug", each])] == []
    assert [each for each in innocent.split("|") if referring_answer(["Uri", "Zug", each])] == []
    assert referring_answer(["Keine", "2", "12"]) == referring_answer(["Alle 3", "Alle 4", "Alle 5"]) == ""


def test_no_shipped_answer_is_in_doubt(shipped):
    for pack in shipped.values():
        for entry in pack.entries.values():
            assert not any(referring_answer(text.asked.answers) for text in entry.texts.values())


def test_nothing_below_a_lists_answers_is_lost_without_a_word():
    planned = plan(f"{CITIES}B. Dort steht das Bundeshaus.\nErklärung: Seit 1848.\nErklärung: An der Aare.")
    assert texts(planned)[0].explanation == "Dort steht das Bundeshaus. Seit 1848. An der Aare."


def test_two_languages_on_one_sheet_are_each_asked_about_their_own_key_columns():
    header = "Frage DE;A DE;B DE;C DE;Lösung DE;Richtig DE;Frage FR;A FR;B FR;C FR;Lösung FR;Richtig FR\n"
    text = header + "Wo?;Genf;Bern;Zug;A;B;Où ?;Genève;Berne;Zoug;B;C"
    assert asked(text) == {"key-column": ["e", "f"], "key-column-b": ["k", "l"]}
    assert rights(plan(text, read={"key-column": "f", "key-column-b": "k"})) == ["Bern"]


def test_a_chosen_source_language_does_not_overrule_what_the_questions_are_plainly_in(run):
    german = f"{HEADER}Wo ist der Rhein?;Hier;Dort;Fort;A\nWer ist das Kind?;Tell;Walter;Heidi;B"
    with pytest.raises(CommandError, match="--language de"):
        run(german, "--source-language", "fr", pack="new")
    run(german, "--source-language", "fr", "--language", "de", pack="new")
    run(german.replace("Rhein", "Inn"), "--source-language", "fr", pack="new")  # a kept draft keeps its own
    assert draft_of("new").languages == {"de"}


def test_without_the_explanations_that_cite_a_letter_the_right_answers_are_spread():
    rows = [f"Wo {number}?;Bern;Genf;Zug;Antwort A ist richtig." for number in range(3)]
    planned = plan(
        "\n".join(["Frage;Richtig;Falsch;Falsch;Erklärung", *rows]), read={"cited-letters": "drop"}
    )
    assert sorted(entry.correct for entry in planned.result.entries.values()) == ["A", "B", "C"]
