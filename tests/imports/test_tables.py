"""CSV, XLSX and ODS files, as people keep and save them."""

import csv
from datetime import date, time
from io import BytesIO, StringIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import example, given, settings
from openpyxl.utils.datetime import MAC_EPOCH

from quiz.formats.records import MAX_ROWS, Mistakes
from quiz.formats.sheets import cells, zipped
from quiz.formats.sheets.number_formats import show_date, show_number

from .mangling import EDITS, mangled
from .previews import asked, mistakes, plan, right_answers, rights, sample, saved, texts, workbook, xlsx

HEADER = "card,language,question,a,b,c,correct\n"
GERMAN = ["Karte", "Frage", "Antwort A", "Antwort B", "Antwort C", "Lösung"]
BOTH = {"hearts-8": {"de": "y", "it": "v"}}


def repacked(data, name, change):
    file = BytesIO()
    with ZipFile(BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "letters", "answers"),
    [
        (
            "clean.csv",
            "BCA",
            {
                "hearts-8": {"de": "Die Limmat", "fr": "La Limmat"},
                "spades-queen": {"de": "1848"},
                "joker-1": {"de": "Kartoffeln"},
            },
        ),
        (
            "side-by-side.csv",
            "BA",
            {"hearts-8": {"de": "4478 m", "it": "4478 m"}, "clubs-3": {"de": "Bern", "it": "Berna"}},
        ),
        (
            "excel-windows.csv",
            "BC",
            {"hearts-8": {"de": "Die Limmat", "fr": "La Limmat"}, "spades-queen": {"de": "1848"}},
        ),
        ("bom-answer-as-text.csv", "BB", {"clubs-3": {"it": "Bellinzona"}, "joker-2": {"it": "4"}}),
        *(
            (name, "CBB", {"hearts-4": {"de": "1971"}, "hearts-5": {"de": "60%"}, "hearts-6": {"de": "1.8."}})
            for name in ("retyped-cells.xlsx", "retyped-cells.ods")
        ),
    ],
)
def test_samples_that_name_their_cards(name, letters, answers):
    planned = plan(sample(name))
    assert right_answers(planned) == answers
    assert "".join(entry.correct for entry in planned.result.lettered().entries.values()) == letters
    assert ["is a date" in note for note in planned.notes] == [True] * 3 * name.startswith("retyped")


def test_windows_keeps_its_apostrophe():
    assert (
        plan(sample("excel-windows.csv")).result.lettered().entries["hearts-8"].translations["fr"].answers[0]
        == "L’Aar"
    )


@pytest.mark.parametrize(
    ("typed", "question"),
    [
        ('"Grüezi" means?', '"Grüezi" means?'),
        ('"Ja" oder "Nein"', '"Ja" oder "Nein"'),
        ('Was heisst "Ade"?', 'Was heisst "Ade"?'),
        ('A 5" disk?', 'A 5" disk?'),
        (' "Wo, genau?" ', "Wo, genau?"),
        ('"Erst,""Ade"" dann?"', 'Erst,"Ade" dann?'),
    ],
)
def test_a_cell_keeps_the_quotation_marks_that_belong_to_its_text(typed, question):
    planned = plan(f'{HEADER}1,de,{typed},x,"y, z",z,B\n2,de,Wer?,x,y,z,A')
    assert [text.question for text in texts(planned)] == [question, "Wer?"]
    assert rights(planned) == ["y, z", "x"]


def test_both_mistakes_are_listed():
    contradiction, no_card = sorted(mistakes(sample("two-mistakes.csv")))
    assert contradiction.startswith("Row 3: “Thun” is a wrong answer in the source language")
    assert no_card.startswith("Row 4, column A (card): “hearts-14” is no card.")


def test_kahoots_sheet():
    planned = plan(sample("kahoot-layout.xlsx"), "en")
    assert right_answers(planned) == {"hearts-ace": {"en": "Bern"}, "hearts-2": {"en": "26"}}
    assert planned.trimmed == ["Row 9: Which city is the seat of the Swiss government?"]
    assert planned.skipped == ["Row 10: Several answers are right."]


@pytest.mark.parametrize("name", ["clean.csv", "side-by-side.csv", "bom-answer-as-text.csv"])
@pytest.mark.parametrize("separator", ",;\t")
def test_the_way_of_saving_makes_no_difference(name, separator):
    text = sample(name).decode("utf-8-sig")
    header, *rows = csv.reader(StringIO(text), delimiter=";" if "Karte;" in text else ",")
    untidy = [["Our quiz, 2nd try; final"], [], [f" {cell.upper()} " for cell in header], *rows, ["", ""]]
    reversed_columns = [["Notes", *header[::-1]], *(["ok", *row[::-1]] for row in rows)]
    for table, start, end, encoding in [
        (untidy, "", "\r\n", "cp1252"),
        (untidy, f"sep={separator}\n", "\n", "utf-8-sig"),
        (untidy, "", "\r", "utf-16-be"),
        (reversed_columns, "", "\n", "utf-16"),
    ]:
        file = StringIO()
        csv.writer(file, delimiter=separator, lineterminator=end).writerows(table)
        assert (
            plan((start + file.getvalue()).encode(encoding)).result.lettered().entries
            == plan(text).result.lettered().entries
        )


@pytest.mark.parametrize(
    "table",
    [
        "Karte;Frage;A;B;C;Domanda;A;B;C;Richtig\nHerz 8;Wo?;x;y;z;Dove?;u;v;w;2",
        "card,question_de,question_it,a_de,a_it,b_de,b_it,c_de,c_it,correct\n8H,Wo?,Dove?,x,u,y,v,z,w,b",
        "Carte|Question (allemand)|A|B|C|Domanda (Italiano)|A|B|C|Solution\n♥8|Wo?|x|y|z|Dove?|u|v|w|y",
        "Karte;Frage;Richtig;Falsch 1;Falsch 2;Domanda;Giusta;Errata 1;Errata 2\n8;Wo?;y;x;z;Dove?;v;u;w",
        "Nr;Farbe;Wert;Sprache;Frage;A;B;C;Lösung\n1;Herz;8;de;Wo?;x;y;z;B\n2;;;Italienisch;Dove?;u;v;w;B",
        ";;Deutsch;;;;Italiano\nCard;Correct;Question;A;B;C;Question;A;B;C\n8;B;Wo?;x;y;z;Dove?;u;v;w",
        xlsx(
            Hinweise=[["Bitte ausfüllen"]],
            Deutsch=[GERMAN, ["Herz 8", "Wo?", "x", "y", "z", "B"]],
            Italiano=[GERMAN, [8, "Dove?", "u", "v", "w", 2]],
        ),
    ],
    ids=lambda table: table[:30] if isinstance(table, str) else "a sheet for each language",
)
def test_layouts_of_two_languages(table):
    planned = plan(table)
    assert (right_answers(planned), planned.result.source_language) == (BOTH, "de")


def test_a_running_number_makes_a_bank_whose_broken_rows_are_skipped():
    planned = plan(
        "#,Question,Correct answer,Wrong 1,Wrong 2,Image link\n"
        "7,Where?,here,there,nowhere,\n"
        "8,Where, then?,here,there,nowhere,a.png\n"
        "9,Who is this?,me,you,her,https://example.org/me\n"
        "10,True?,yes,no,,\n",
        "en",
    )
    assert right_answers(planned) == {"hearts-ace": {"en": "here"}}
    for line, reason in zip(planned.skipped, ["more cells", "a picture", "fewer than three"], strict=True):
        assert reason in line


def test_kahoots_positions_are_never_taken_for_texts():
    table = "Question,Answer 1,Answer 2,Answer 3,Correct answer(s) - choose at least one\nSum?,3,2,1,1"
    assert right_answers(plan(table, "en")) == {"hearts-ace": {"en": "3"}}


def test_unread_columns_are_pointed_out():
    (unread,) = plan(HEADER[:-1] + ",Erklrung\n1,de,Wie kalt?,3,0,5,A,Darum").notes
    assert "not imported: H (Erklrung)" in unread


@pytest.mark.parametrize(
    ("table", "doubts"),
    [
        ("Karte;Frage;A;B;C;Lösung\nHerz 8;Wo?;x;y;z;B", {"language": ["de", "fr", "it", "en"]}),
        (HEADER + "1,de,Wo?,2,3,1,1\n2,de,Wer?,3,1,2,2", {"key": ["position", "text"]}),
        (HEADER + "1,de,Wo?,x,y,z,0\n2,de,Wer?,x,y,z,1", {"key": ["position0", "position"]}),
    ],
)
def test_a_table_that_names_its_cards_asks_too(table, doubts):
    assert asked(table, read={"language": ""}) == doubts


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("Herz 8;Wo?;x;y;z;B", "no header row"),
        (HEADER, "no questions below the header"),
        (HEADER + "1,de,Wo?,x,y,z,D", "“D” names none of the answers"),
        (HEADER + "1,de,Wo?,x,y,z,", "Nothing says which answer is right"),
        (HEADER + "1,de,Wo?,x,,z,A", "column E (b): All three answers"),
        (HEADER + "1,xx,Wo?,x,y,z,A", "no language “xx”"),
        (HEADER + "5,de,Wo?,x,y,z,A\nHerz 9,de,Wer?,x,y,z,A", "fits several cards"),
        (HEADER + "1,de,Wo?,x,y,z,A\n1,de,Wer?,x,y,z,A", "already has a question"),
        (HEADER + '1,de,"Wo?,x,y,z,A\n2,de,Wer?,x,y,z,A', "Row 2: the quotation mark"),
        ("Karte,Sprache,Frage,Richtig,Falsch 1,Falsch 2\n1,de,Wo, genau?,x,y,z", "Row 2: This row has more"),
        ("Frage;A;B;C\nWo?;x;y;z", "No column says which answer is right"),
        (xlsx(de=[GERMAN, [1, "Wo?", "=1+1", "y", "z", "A"]]), "never calculated: de!C2"),
        (sample("retyped-cells.xlsx")[:-40], "damaged"),
    ],
    ids=lambda value: value[-25:] if isinstance(value, str) else "xlsx",
)
def test_one_mistake_gives_one_message_that_names_it(table, cause):
    (message,) = mistakes(table)
    assert cause in message


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (1848.0, "General", "1848"),
        (0.1 + 0.2, "General", "0.3"),
        (0.605, "0.0%", "60.5%"),
        (4478, '#,##0" m"', "4’478 m"),
        (-2.5, "[$CHF-807] 0.00;[Red]-0.00", "-2.50"),
        (7, "000", "007"),
        (1.5, "# ?/?", "1 1/2"),
        (2.02, "# ?/?", "2"),
        (0.99, "# ?/?", "1"),
        (date(1291, 8, 1), "[$-40C]d mmmm yyyy", "1 August 1291"),  # not the code's language
        (time(9, 5), "h:mm", "9:05"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(value, code, shown):
    assert (show_date if isinstance(value, date | time) else show_number)(value, code) == shown


PARTS = [
    ("retyped-cells.xlsx", "xl/worksheets/sheet1.xml"),
    ("retyped-cells.xlsx", "xl/styles.xml"),
    ("retyped-cells.ods", "content.xml"),
]


@pytest.mark.parametrize(("name", "part"), [*PARTS, ("retyped-cells.xlsx", "xl/workbook.xml")])
def test_xml_entities_are_refused(name, part):
    declared = repacked(sample(name), part, lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]><x>&a;</x>')
    assert "XML entities" in mistakes(declared)[0]


def test_a_workbook_may_count_its_days_from_1904():
    book = workbook(de=[GERMAN, [1, "Wann?", date(1971, 2, 7), "y", "z", "A"]])
    book.epoch = MAC_EPOCH
    assert rights(plan(saved(book))) == ["1971-02-07"]


def test_limits(monkeypatch):
    assert "more than 20000 rows" in mistakes(HEADER + "x\n" * (MAX_ROWS + 1))[0]
    assert "more than 256 columns" in mistakes("x," * (cells.MAX_COLUMNS + 1))[0]
    repeated = b'<table:table-row table:number-rows-repeated="999999999" '
    endless = repacked(
        sample(PARTS[2][0]), "content.xml", lambda xml: xml.replace(b"<table:table-row ", repeated)
    )
    assert "more than 20000 rows" in mistakes(endless)[0]
    monkeypatch.setattr(zipped, "MAX_UNPACKED_BYTES", 5000)
    assert "too large once unpacked" in mistakes(sample("retyped-cells.xlsx"))[0]


@pytest.mark.parametrize(("name", "part"), [("excel-windows.csv", ""), ("side-by-side.csv", ""), *PARTS])
@settings(max_examples=25)
@given(EDITS)
@example([(423, 0, b"\x88")])  # which makes an import ask
def test_a_mangled_table_gives_a_result_or_a_clear_error(name, part, edits):
    data = sample(name)
    data = repacked(data, part, lambda xml: mangled(xml, edits)) if part else mangled(data, edits)
    try:
        entries, reasons = plan(data).result.lettered().entries, ""
    except Mistakes as refusal:
        entries, reasons = {}, str(refusal)
    assert entries or reasons
    assert all(
        len(set(text.answers)) == 3 for each in entries.values() for text in each.translations.values()
    )


@pytest.mark.parametrize("title", ["id", "Jasskarte", ""])
def test_a_column_of_cards_is_found_whatever_its_header(title):
    header = HEADER.replace("card", title)
    rows = "Herz 8,de,Q?,x,y,z,B\n♣3,de,R?,x,y,z,C\n"
    assert right_answers(plan(header + rows)) == {"hearts-8": {"de": "y"}, "clubs-3": {"de": "z"}}
    assert "is no card" in mistakes(header + rows + "Herz 14,de,S?,x,y,z,A")[0]
    labelled = "C3,de,Q?,x,y,z,B\nC4,de,R?,x,y,z,C\n"
    assert list(plan(header + labelled).result.lettered().entries) == ["hearts-ace", "hearts-2"]


@pytest.mark.parametrize(
    "header",
    [
        "Farbe,Zahl,questionDe,answerADe,answerBDe,answerCDe,correct",
        "Couleur,Valeur,Question DE,Vrai,Faux 1,Faux 2,Remarque",
    ],
)
def test_further_ways_to_word_a_header(header):
    assert right_answers(plan(f"{header}\nHerz,8,Q?,x,y,z,A")) == {"hearts-8": {"de": "x"}}


@pytest.mark.parametrize(
    ("letter", "cards"), [("B", [{"de": "y", "it": "v"}]), ("C", [{"de": "y"}, {"it": "w"}])]
)
def test_a_banks_sheets_translate_one_another_if_their_right_answers_agree(letter, cards):
    german, italian = ["Q?", "x", "y", "z", "B"], ["D?", "u", "v", "w", letter]
    planned = plan(xlsx(Deutsch=[GERMAN[1:], german], Italiano=[GERMAN[1:], italian]))
    assert list(right_answers(planned).values()) == cards


def test_a_bank_skips_a_repeat_and_a_question_whose_languages_disagree():
    rows = "1,de,Q?,x,y,z,B\n2,de,Q?,y,x,z,A\n3,de,R?,x,y,z,A\n3,it,D?,u,v,w,C\n"
    planned = plan(HEADER.replace("card", "Nr") + rows)
    assert right_answers(planned) == {"hearts-ace": {"de": "y"}}
    assert planned.skipped == [
        "Row 3: The file has this question twice.",
        "Row 4: Its languages disagree on the right answer.",
        "Row 5: Its languages disagree on the right answer.",
    ]
