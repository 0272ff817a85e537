"""Aiken and GIFT as people type them, and what a workbook holds beside its text."""

from datetime import date
from io import BytesIO
from unicodedata import normalize
from zipfile import ZipFile

import pytest
from openpyxl.drawing.image import Image as Drawing
from PIL import Image

from .previews import asked, plan, rights, sample, saved, texts, workbook, xlsx

FIRST = "Wo liegt Thun?\nA) Bern\nB) Uri\nC) Zug\nLösung: A\n"
SECOND = "Wo liegt Sitten?\nA) Wallis\nB) Uri\nC) Zug\nLösung: A\n"


def told(planned):
    return [(text.question, text.explanation) for text in texts(planned)]


def test_a_note_explains_the_question_above():
    assert told(plan(sample("note-joins-next.txt"))) == [
        ("Welcher Fluss fliesst durch Thun?", "Sie verlässt dort den See."),
        ("Wo steht die Kapellbrücke?", "Sie führt über die Reuss."),
    ]


@pytest.mark.parametrize(
    "first",
    [
        FIRST + "Remarque : Am See.\n",
        FIRST + "Motivazione: Am\nSee.\n\n",
        normalize("NFD", FIRST + "Erklärung: Am See.\n"),  # as a Mac may write its accents
        FIRST + "Begründung - Am See.\n",
        FIRST + "Begründung:\nAm See.\n",
        FIRST + "**Erklärung:** Am See.\n\n---\n\n",
        FIRST + "\nExplanation: Am See.\n\n",
        FIRST + "Hinweis:\nAm See.\n\nFrage 2\n",
        "Frage 1: " + FIRST.replace("Lösung", "Begründung: Am See.\nLösung"),
    ],
)
def test_an_explanation_in_other_words_and_places(first):
    planned = plan(first + SECOND, "de")
    assert (told(planned), planned.skipped) == ([("Wo liegt Thun?", "Am See."), ("Wo liegt Sitten?", "")], [])


@pytest.mark.parametrize(
    ("reading", "explanation", "question"),
    [
        ("above", "Es liegt am See.", "Wo liegt Sitten?"),
        ("below", "", "Es liegt am See. Wo liegt Sitten?"),
        ("omit", "", "Wo liegt Sitten?"),
    ],
)
@pytest.mark.parametrize(("before", "after"), [("", ""), ("", "\n"), ("\n", "\n")])
def test_a_line_between_two_questions_is_asked_about(reading, explanation, question, before, after):
    text = f"{FIRST}{before}Es liegt am See.\n{after}{SECOND}"
    assert list(asked(text, "de")) == ["between"]
    assert told(plan(text, "de", read={"between": reading})) == [
        ("Wo liegt Thun?", explanation),
        (question, ""),
    ]


def test_a_note_that_begins_with_a_number_is_not_taken_for_the_next_question():
    assert list(asked(f"{FIRST}1. August ist dort Markt.\n{SECOND}")) == ["between"]


def test_a_label_on_a_line_of_its_own_may_number_the_question():
    assert told(plan(f"{FIRST}\nFrage 2\n\n{SECOND}")) == [("Wo liegt Thun?", ""), ("Wo liegt Sitten?", "")]


def test_a_hint_right_above_a_question_may_be_its_own():
    assert list(asked(f"{FIRST}\nHinweis: Im Süden.\n{SECOND}")) == ["between"]


@pytest.mark.parametrize("top", ["Kreuze an.\n\n", "Quiz der 5b\n"])
def test_lines_above_the_first_question_are_asked_about(top):
    text = f"{top}1. {FIRST}\n2. {SECOND}"
    assert asked(text) == {"top": ["below", "omit"]}
    assert told(plan(text, read={"top": "omit"})) == [("Wo liegt Thun?", ""), ("Wo liegt Sitten?", "")]
    assert told(plan(text, read={"top": "below"}))[0][0].startswith(top.strip())


def test_a_title_and_closing_words_are_listed_with_no_question():
    planned = plan(f"Quiz\n====\n\nQ: {FIRST}\n## Frage 2\n{SECOND}\nViel Glück!")
    assert (told(planned), len(planned.skipped)) == ([("Wo liegt Thun?", ""), ("Wo liegt Sitten?", "")], 2)


@pytest.mark.parametrize("key", ["A – Am See.", "A (Am See.)"])
def test_words_after_the_key_are_asked_about(key):
    text = FIRST.replace("Lösung: A", f"Lösung: {key}")
    assert asked(text) == {"after-key": ["explanation", "omit"]}
    assert told(plan(text, read={"after-key": "explanation"})) == [("Wo liegt Thun?", "Am See.")]
    assert told(plan(text, read={"after-key": "omit"})) == [("Wo liegt Thun?", "")]


def test_aikens_own_key_line_counts_as_english_only_below_english_words():
    answers, unanswered = "\nA) x\nB) y\nC) z\nANSWER: A", {"language": ""}
    assert plan(f"The highest peak:{answers}", read=unanswered).result.languages == {"en"}
    assert "language" in asked(f"Höchster Berg:{answers}", read=unanswered)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (sample("worded-labels.txt"), ["Lake Geneva", "Uri"]),
        ("Wo?\nAntwort A: Uri\nAntwort B: Zug\nAntwort C: Bern\nRichtige Antwort: Antwort B", ["Zug"]),
        ("Où ?\nRéponse 1 : Uri\nRéponse 2 : Zoug\nRéponse 3 : Berne\nBonne réponse : 3", ["Berne"]),
        ("Wo?\nVariante A: Uri\nVariante B: Zug\nVariante C: Bern\nRichtig ist: B", ["Zug"]),
        ("Wo?\na) Uri   b) Zug   c) Bern\n(Lösung: b)", ["Zug"]),
        ("Wo?\nA) Uri\nB) Zug\nC) Bern\n→ Lösung: B", ["Zug"]),
        ("**Where?**\n- A) Uri\n- B) Zug\n- C) Bern\n\n✅ **Answer:** B) Zug", ["Zug"]),
        ("Dove?\nOpzione A) Uri\nOpzione B) Zugo\nOpzione C) Berna\nSoluzione: opzione A", ["Uri"]),
    ],
)
def test_a_label_may_have_a_word(text, answers):
    assert rights(plan(text)) == answers


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("A) Uri  B) Zug\nC) Bern  D) Genf", {"Uri", "Zug", "Bern"}),
        ("A) Uri\tC) Bern\nB) Zug\tD) Genf", {"Uri", "Zug", "Bern"}),
        ("a. Uri   b. Zug\nc. Bern", {"Uri", "Zug", "Bern"}),
        ("A) Uri B) Zug\nC) Bern D) Genf\nE) Jura F) Waadt", {"Uri", "Zug", "Bern"}),
        ("A) Sonne (Vitamin D) und Luft\nB) Zug\nC) Bern", {"Sonne (Vitamin D) und Luft", "Zug", "Bern"}),
        ("A) Der Plan B) von 1848\nB) Zug\nC) Bern", {"Der Plan B) von 1848", "Zug", "Bern"}),
    ],
)
def test_answers_may_stand_side_by_side(typed, answers):
    planned = plan(f"Wo?\n{typed}\nLösung: C")
    assert (set(texts(planned)[0].answers), rights(planned)) == (answers, ["Bern"])


@pytest.mark.parametrize(
    ("answers", "right"),
    [
        ("=C# ~Java ~Go", "C#"),
        ("=Platz #1 ~Platz zwei ~nie", "Platz #1"),
        ("=ca. ~300 m ~1 km ~2 km", "ca. ~300 m"),
        ("\n=10~20\n~30\n~40\n", "10~20"),
        ("=Mit ~ davor ~zwei ~drei", "Mit ~ davor"),
        ("=~5 km ~10 km ~20 km", "~5 km"),
        ("=E = mc2 ~Zug ~Uri", "E = mc2"),
    ],
)
def test_a_sign_that_seems_to_cut_a_gift_answer_is_asked_about(answers, right):
    text = f"Q? {{{answers}}}\n\nR? {{=x#ja ~y # Nein ~z}}"
    assert list(asked(text, "de")) == ["signs"]
    assert rights(plan(text, "de", read={"signs": "text"})) == [right, "x"]
    assert rights(plan(text, "de", read={"signs": "skip"})) == ["x"]
    assert right not in rights(plan(text, "de", read={"signs": "cut"}))


def test_struck_html_is_asked_about():
    text = "[html]Q? {=<del>25</del>26 ~20 ~30}\n\nR? {=x ~y ~z}"
    assert list(asked(text, "de")) == ["struck"]
    assert [rights(plan(text, "de", read={"struck": each})) for each in ("omit", "skip")] == [
        ["26", "x"],
        ["x"],
    ]


def test_excels_csv_for_ms_dos():
    assert texts(plan(sample("ms-dos.csv")))[0].question == "Wer erfand das Müesli?"


def test_a_month_is_named_in_its_questions_language():
    assert rights(plan(sample("english-month.xlsx"))) == ["6-Dez"]
    days = [date(2020, month, 1) for month in (8, 5, 12)]
    header = ["card", "language", "question", "a", "b", "c", "correct"]
    book = workbook(Quiz=[header, [8, "fr", "Quand ?", *days, "A"], [8, "it", "Quando?", *days, "A"]])
    for row in book["Quiz"]["D2:F3"]:
        for cell in row:
            cell.number_format = "[$-409]d mmmm"  # as an English Excel stores it
    (entry,) = plan(saved(book)).result.entries.values()
    assert [text.asked.right for text in entry.texts.values()] == ["1 août", "1 agosto"]


ROWS = [
    ["Frage", "A", "B", "C", "Lösung"],
    ["Wo ist das?", "x", "y", "z", "A"],
    ["Wo liegt Chur?", "u", "v", "w", "B"],
]


def xlsx_with_picture():
    book, file = workbook(Quiz=ROWS), BytesIO()
    Image.new("RGB", (9, 9)).save(file, "PNG")
    book["Quiz"].add_image(Drawing(file), "F2")
    return saved(book)


def xlsx_with_formula():
    return xlsx(Quiz=[ROWS[0], [*ROWS[1], '=_xlfn.IMAGE("https://example.org/a.png")'], ROWS[2]])


def ods_with_picture(*, in_cell):
    frame = '<draw:frame svg:y="0.9cm" svg:height="10mm"><draw:image/></draw:frame>'
    body = "" if in_cell else f"<table:shapes>{frame}</table:shapes>"
    for row in ROWS:
        cells = [f"<text:p>{cell}</text:p>" for cell in row] + [frame] * (in_cell and row is ROWS[1])
        joined = "".join(f"<table:table-cell>{cell}</table:table-cell>" for cell in cells)
        body += f'<table:table-row table:style-name="r">{joined}</table:table-row>'
    return ods(body)


def ods(body):
    spaces = {
        "office": "office",
        "table": "table",
        "text": "text",
        "style": "style",
        "draw": "drawing",
        "svg": "svg-compatible",
    }
    names = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in spaces.items()
    )
    height = '<style:table-row-properties style:row-height="1cm"/>'
    style = f'<style:style style:name="r" style:family="table-row">{height}</style:style>'
    file = BytesIO()
    with ZipFile(file, "w") as archive:
        archive.writestr(
            "content.xml", f"<document {names}>{style}<table:table>{body}</table:table></document>"
        )
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        sample("sheet-picture.xlsx"),
        xlsx_with_picture(),
        xlsx_with_formula(),
        ods_with_picture(in_cell=True),
        ods_with_picture(in_cell=False),
    ],
    ids=["sample", "xlsx", "formula", "ods cell", "ods page"],
)
def test_a_question_beside_a_picture_is_skipped(data):
    planned = plan(data, "de")
    assert planned.skipped == ["Row 2: The question needs a picture or a recording."]
    assert len(planned.result.entries) == 1


def test_a_month_in_an_ods_file_is_named_in_its_questions_language():
    body = ""
    for row in (ROWS[0], ["Quand ?", "Sunday 6 December", "May", "z", "A"]):
        cells = ""
        for cell in row:
            typed = ' office:value-type="date" office:date-value="2020-12-06"' * cell.startswith("Sunday")
            cells += f"<table:table-cell{typed}><text:p>{cell}</text:p></table:table-cell>"
        body += f"<table:table-row>{cells}</table:table-row>"
    assert set(texts(plan(ods(body), "fr"))[0].answers) == {"dimanche 6 décembre", "May", "z"}
