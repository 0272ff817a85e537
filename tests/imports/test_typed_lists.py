"""Aiken and GIFT as people type them, and what a workbook holds beside its text."""

from datetime import date
from io import BytesIO
from unicodedata import normalize
from zipfile import ZipFile

import pytest
from openpyxl.drawing.image import Image as Drawing
from PIL import Image

from .previews import asked, plan, rights, sample, saved, texts, workbook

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
def test_a_line_between_two_questions_is_asked_about(reading, explanation, question):
    text = f"{FIRST}Es liegt am See.\n{SECOND}"
    assert list(asked(text, "de")) == ["between"]
    assert told(plan(text, "de", read={"between": reading})) == [
        ("Wo liegt Thun?", explanation),
        (question, ""),
    ]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (sample("worded-labels.txt"), ["Lake Geneva", "Uri"]),
        ("Wo?\nAntwort A: Uri\nAntwort B: Zug\nAntwort C: Bern\nRichtige Antwort: Antwort B", ["Zug"]),
        ("Où ?\nRéponse 1 : Uri\nRéponse 2 : Zoug\nRéponse 3 : Berne\nBonne réponse : 3", ["Berne"]),
        ("Dove?\nOpzione A) Uri\nOpzione B) Zugo\nOpzione C) Berna\nSoluzione: opzione A", ["Uri"]),
    ],
)
def test_a_label_may_have_a_word(text, answers):
    assert rights(plan(text)) == answers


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
            cell.number_format = "d mmmm"
    (entry,) = plan(saved(book)).result.entries.values()
    assert [text.asked.right.lower() for text in entry.texts.values()] == ["1 août", "1 agosto"]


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


def ods_with_picture(*, in_cell):
    frame = '<draw:frame svg:y="0.9cm" svg:height="10mm"><draw:image/></draw:frame>'
    body = "" if in_cell else f"<table:shapes>{frame}</table:shapes>"
    for row in ROWS:
        cells = [f"<text:p>{cell}</text:p>" for cell in row] + [frame] * (in_cell and row is ROWS[1])
        joined = "".join(f"<table:table-cell>{cell}</table:table-cell>" for cell in cells)
        body += f'<table:table-row table:style-name="r">{joined}</table:table-row>'
    spaces = {"table": "table", "text": "text", "style": "style", "draw": "drawing", "svg": "svg-compatible"}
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
        ods_with_picture(in_cell=True),
        ods_with_picture(in_cell=False),
    ],
    ids=["sample", "xlsx", "ods cell", "ods page"],
)
def test_a_question_beside_a_picture_is_skipped(data):
    planned = plan(data, "de")
    assert planned.skipped == ["Row 2: The question needs a picture or a recording."]
    assert len(planned.result.entries) == 1
