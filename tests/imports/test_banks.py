import json
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from urllib.parse import quote, quote_plus
from zipfile import ZipFile, ZipInfo

import pytest
from django.utils import translation
from hypothesis import given, settings

from quiz import formats
from quiz.formats.banks import MAX_SIGNS
from quiz.formats.checks.references import refer_to_one_another
from quiz.formats.decoding import printable
from quiz.formats.markup import plain
from quiz.formats.records import MAX_BYTES, MAX_ROWS, Context, Mistakes

from .mangling import EDITS, mangled
from .previews import SITE

ROOT = Path(__file__).parents[2]
PUBLIC = ROOT.parent / "shared/imports/public"
GIFT = "$CATEGORY: top/Geografie\n\n// x\n::T:: Wo liegt Zürich? {=Hier#ja ~Da ~%50%Nah ~Dort####Darum.}\n"
AIKEN = "Wo liegt Zürich?\nA) Hier\nB. Da\nC) Dort\nANSWER: A\n"
XML = """<?xml version="1.0" encoding="UTF-8"?><quiz>
<question type="category"><category><text>$course$/top/Ein//Aus</text></category></question>
<question type="multichoice">
<questiontext format="html"><text><![CDATA[<p>Wo liegt <b>Zürich</b>?</p>]]></text></questiontext>
<generalfeedback format="plain_text"><text>&lt;b&gt;Darum&lt;/b&gt;</text></generalfeedback>
<answer fraction="100"><text>Hier</text></answer><answer fraction="-25"><text>Da</text></answer>
<answer fraction="0" format="markdown"><text>**Dort**</text></answer></question></quiz>"""
TRIVIA = {"question": "Wo liegt Zürich?", "correct_answer": "Hier", "incorrect_answers": ["Da", "Dort"]}
WORDING = {"question": "Wo liegt Zürich?", "answers": ["Hier", "Da", "Dort"]}
PACK = {"questions": [{"card": "Herz 8", "correct": "a", "translations": {"allemand": WORDING}}]}
SAMPLES = {
    "gift": GIFT,
    "aiken": AIKEN,
    "moodle-xml": XML,
    "opentdb": json.dumps({"response_code": 0, "results": [TRIVIA]}),
    "json": json.dumps(PACK),
}


@pytest.fixture(autouse=True, scope="module")
def english():
    with translation.override("en"):
        yield


def read(source, format=""):
    if not isinstance(source, str | bytes):
        source = json.dumps(source)
    return formats.read(source if isinstance(source, bytes) else source.encode(), Context(SITE, "de"), format)


def refusal(source):
    with pytest.raises(Mistakes) as caught:
        read(source)
    return str(caught.value)


def archive(*names):
    file = BytesIO()
    with ZipFile(file, "w") as packed:
        for name in names:
            packed.writestr(ZipInfo(name), "<a/>")
    return file.getvalue()


def text_of(record):
    return next(iter(record.texts.values()))


def right(record):
    return text_of(record).answers[text_of(record).right]


def usable(reading):
    return [record for record in reading.records if not record.unusable]


def public(name):
    if not PUBLIC.exists():
        pytest.skip("other people's files are not part of the project")
    return (PUBLIC / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "total", "count", "trimmed", "one_right_answer"),
    [
        ("gift_moodle_fixture.txt", 9, 1, 0, "yellow"),
        ("gift_options.gift", 14, 6, 2, "fourth"),
        ("aiken_moodle.txt", 2, 1, 1, "Martin Dougiamas"),
        ("moodlexml_amc2moodle.xml", 13, 3, 0, "yes"),
        ("opentdb_html.json", 10, 9, 9, "Hans Christian Andersen"),
    ],
)
def test_public_banks(name, total, count, trimmed, one_right_answer):
    reading = read(public(name))
    kept = usable(reading)
    assert (len(reading.records), len(kept), sum(each.trimmed for each in kept)) == (total, count, trimmed)
    assert one_right_answer in map(right, kept)


def test_each_aiken_fault_has_its_line():
    lines = refusal(public("aiken_moodle_errors.txt")).splitlines()[1:]
    assert [line.split(":")[0] for line in lines] == [f"Line {number}" for number in (1, 5, 9, 14, 18)]


def test_a_colon_is_kept_and_references_are_skipped():
    first, second = read((Path(__file__).parent / "files/colon-and-references.gift").read_bytes()).records
    assert (text_of(first).question, right(first)) == ("Rätsel: Wie viele Kantone sind 20+6?", "26")
    assert (second.place, "refer to one another" in second.unusable) == ("line 3", True)


@pytest.mark.parametrize("name", SAMPLES)
def test_encodings_and_line_ends_make_no_difference(name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"):
        # Lines that end in a carriage return alone are a sign of Mac Roman.
        for end in ("\n", "\r\n") if encoding == "cp1252" else ("\n", "\r\n", "\r"):
            (record,) = read(SAMPLES[name].replace("\n", end).encode(encoding)).records
            text = text_of(record)
            assert (text.question, text.answers) == ("Wo liegt Zürich?", ("Hier", "Da", "Dort"))
            assert text.right == 0


def test_json_may_come_with_the_fence_or_comment_that_it_was_copied_with():
    assert right(read(f"```json\n// mine\n{json.dumps([TRIVIA])}\n```").records[0]) == "Hier"


def test_open_trivia_is_in_english_unless_a_language_is_chosen():
    data = json.dumps([TRIVIA]).encode()
    assert list(formats.read(data, Context(SITE)).records[0].texts) == ["en"]
    assert list(read(data).records[0].texts) == ["de"]


def test_categories_and_explanations():
    (from_gift,), (from_xml,) = read(GIFT).records, read(XML).records
    assert (from_gift.category, text_of(from_gift).explanation) == ("geography", "Darum.")
    assert (from_xml.category, text_of(from_xml).explanation) == ("Ein/Aus", "<b>Darum</b>")


@pytest.mark.parametrize(
    ("source", "question", "answers"),
    [
        (r"a\: \{b\}\nc? {=\= ~\\ ~\#}", "a: {b}\nc?", ("=", "\\", "#")),
        ("Es ist {=x ~y ~z} hoch.", "Es ist _____ hoch.", ("x", "y", "z")),
        ("Was tut <b>? {=<i> ~<br> ~1 < 2}", "Was tut <b>?", ("<i>", "<br>", "1 < 2")),
        ("[html]<p>m<sup>2</sup>?</p>{=&lt; ~[plain]&lt; ~<b>z</b>}", "m²?", ("<", "&lt;", "z")),
        ("[markdown]*Wann*? {=1. August ~2. Mai ~nie}", "Wann?", ("1. August", "2. Mai", "nie")),
        ("Q?\n{\n=x # 1+1=2\n\n~y\n~z\n}\nR? {T}", "Q?", ("x", "y", "z")),
        ("Q?\n\n{=x ~y ~z}\n\n{=a ~b ~c} ist es.", "Q?", ("x", "y", "z")),
        ("Lies dies.\n\nQ?\n\nA) x\n\nB) y\n\nC) z\n\nANSWER: A", "Lies dies. Q?", ("x", "y", "z")),
        ("Q? {~%100%1,5 ~2,5 ~3,5}\nR? {=1,5 ~2,5 ~3,5}", "Q?", ("1,5", "2,5", "3,5")),
        (
            "A. Einstein?\na) 1, 2, 3, 4\nb) {=y}\nc) z\nAnswer: a",
            "A. Einstein?",
            ("1, 2, 3, 4", "{=y}", "z"),
        ),
    ],
)
def test_texts_arrive_as_meant(source, question, answers):
    record = read(source).records[0]
    assert (text_of(record).question, text_of(record).answers, record.unusable) == (question, answers, "")


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Q {=x =y ~z}", "Several answers"),
        ("Q {~x ~y ~z}", "No answer is marked"),
        ("Q {=x ~y}", "fewer than three"),
        ("Q {=x ~x ~z}", "must be different"),
        ("Q {=x ~y ~z", "brace is missing"),
        ("Q {=x ~y ~z} and {=x ~y ~z}", "not a single-choice"),
        ('Q <img src\\="a.png"> {=x ~y ~z}', "needs a picture"),
        ("Q" * 1001 + "{=x ~y ~z}", "longer than 1000"),
        (AIKEN.replace(": A", ": D"), "Line 5: “ANSWER:” must"),
        (AIKEN.replace(": A", ": A, B"), "Several answers"),
        (AIKEN.replace("ANSWER: A", ""), "does not end with"),
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "XML entities"),
        ("\n<quiz>\n<question></quiz>", "broken at line 3"),
        ('{"questions": [,]}', "line 1, column 16"),
        ('{"format": 2}', "newer version"),
        ('{"response_code": 1, "results": []}', "no questions"),
        (" \n", "no questions"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"),
        (archive("[Content_Types].xml", "_rels/.rels", "word/document.xml"), ".docx"),
        (archive("Index/Document.iwa"), "Numbers"),
        (b"%PDF-1.7", ".pdf"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\x1f\x8b\x08", "archive"),
        ("<!DOCTYPE html><table>", "HTML"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_errors_name_their_cause(source, reason):
    assert reason in refusal(source)


def test_limits():
    assert "10 MB" in refusal(b"x" * (MAX_BYTES + 1))
    assert "20000 questions" in refusal([TRIVIA] * (MAX_ROWS + 1))


@pytest.mark.parametrize(
    ("start", "piece"),
    [("::T::[html]", "<b>"), ("<quiz>", "<a/>"), (AIKEN, "a\n")],
    ids=["gift", "xml", "aiken"],
)
def test_a_flood_of_markup_is_refused_before_it_is_parsed(start, piece):
    assert "too much text" in refusal(start + piece * (MAX_SIGNS + 1))


def test_aiken_keeps_headings_and_feedback_out_of_its_questions():
    heading, *questions = read(f"Mein Quiz\n\n{AIKEN}FEEDBACK: Darum.\n{AIKEN}").records
    assert (heading.place, "does not end with" in heading.unusable) == ("line 1", True)
    assert [(text_of(each).question, text_of(each).explanation) for each in questions] == [
        ("Wo liegt Zürich?", "Darum."),
        ("Wo liegt Zürich?", None),
    ]


@pytest.mark.parametrize(
    "source",
    [
        XML.replace(
            "Wo liegt <b>Zürich</b>?",
            '<span lang="de_ch" class="multilang">Wo?</span> <span class="multilang" lang="fr">Où?</span>'
            '<span lang="es" class="multilang">¿Dónde?</span>',
        ).replace("Hier", "{mlang de}Hier{mlang}{mlang fr}Ici{mlang}"),
        r"\{mlang fr\}Où?\{mlang\}\{mlang other\}Wo?\{mlang\}"
        r"{=\{mlang de,it\}Hier\{mlang\}\{mlang fr\}Ici\{mlang\} ~Da ~Dort}",
    ],
    ids=["xml", "gift"],
)
def test_moodles_texts_in_several_languages_become_translations(source):
    (record,) = read(source).records
    assert {code: (text.question, *text.answers) for code, text in record.texts.items()} == {
        "de": ("Wo?", "Hier", "Da", "Dort"),
        "fr": ("Où?", "Ici", "Da", "Dort"),
    }


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_is_a_table_whatever_its_cells_hold(separator):
    header = ["card", "question", "answer_a", "answer_b", "answer_c", "correct"]
    row = ["hearts-8", '"Q\nA) x\nANSWER: A"', "{=a ~b}", "{}", "{T}", "A"]
    (record,) = read(f"My quiz\n{separator.join(header)}\n{separator.join(row)}\n").records
    assert (record.card, right(record)) == ("hearts-8", "{=a ~b}")


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("é", "&eacute;"),
        quote,
        quote_plus,
        lambda text: b64encode(text.encode()).decode(),
    ],
)
def test_open_trivia_encodings(encode):
    question, first, *others = map(encode, ["Is é 100% C++?", "Bern", "1+1", "x y"])
    (record,) = read([{"question": question, "correct_answer": first, "incorrect_answers": others}]).records
    assert (text_of(record).question, text_of(record).answers) == (
        "Is é 100% C++?",
        ("Bern", "1+1", "x y"),
    )


def test_references_are_told_from_answers_that_only_look_so():
    referring = (
        "A and B|A+B|Both A & B|a) und b)|A, B et C|Sia A che B|A e B|Antworten 1 und 2|All of the above|"
        "Beide|None of these|Alle oben genannten|Keine der Antworten ist richtig|Toutes les réponses|"
        "Les deux|Aucune de ces réponses|Nessuna delle precedenti|Tutte e tre|Neither A nor B"
    )
    innocent = "Vitamin A and D|Rock and Roll|None|Alle zwei Jahre|All of Me|1 and 2|C|C++|B.C.|1.2|a+b"
    assert [each for each in referring.split("|") if not refer_to_one_another(["x1", "x2", "x3", each])] == []
    assert [each for each in innocent.split("|") if refer_to_one_another(["x1", "x2", "x3", each])] == []
    assert not refer_to_one_another(["A and B", "A and C", "B and C"])


def test_unfinished_markup_stays_text():
    for piece in ("<a b='", "<![", "&#" + "9" * 5000):
        assert plain(piece * 3, "html").text == piece * 3


def test_the_shipped_pack_is_read_whole():
    reading = read((ROOT / "fixtures/packs/classic.json").read_bytes())
    assert (len(reading.records), reading.mistakes, reading.source_language) == (55, [], "de")
    texts = [text for record in reading.records for text in record.texts.values()]
    assert not any(refer_to_one_another(text.answers) for text in texts)


def test_every_mistake_in_a_pack_is_listed():
    bad = {"card": "Herz", "correct": "D", "translations": {"xx": WORDING, "fr": {"question": 1}}}
    reading = read({"questions": [*PACK["questions"], bad, *PACK["questions"]]})
    places = [mistake.split(":")[0] for mistake in reading.mistakes]
    assert places == ["Question 2"] * 3 + ["Question 2, fr", "Question 3"]
    assert [record.card for record in reading.records] == ["hearts-8"]


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=40)
@given(EDITS)
def test_mangled_input_gives_a_result_or_a_clear_error(name, edits):
    data = mangled(SAMPLES[name].encode(), edits)
    for format in ("", name):
        try:
            records = usable(read(data, format))
        except Mistakes as mistakes:
            records, messages = [], mistakes.messages
            assert messages
        for record in records:
            text = text_of(record)
            assert len(text.answers) == 3
            assert record.card or text.right in (0, 1, 2)
            assert all(each == printable(each) for each in (text.question, *text.answers))
