import re
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from unicodedata import normalize

import pytest
import segno
from django.core.management import CommandError, call_command
from django.urls import reverse
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader
from reportlab.lib.pagesizes import A5

from quiz.cards import DECK
from quiz.editorial import drafts
from quiz.editorial.publishing import latest_release, publish
from quiz.models import Language, Motif
from quiz.packs.content import MAX_ANSWER, MAX_EXPLANATION, MAX_QUESTION, Wording
from quiz.packs.draft import Draft
from quiz.packs.texts import ROLES, Text
from quiz.printing.booklet import CHOICE, MARGIN, booklet
from quiz.printing.document import render
from quiz.printing.table_card import table_card
from quiz.printing.typography import Unprintable, paragraph
from switzergame_site.database import preparing
from tests.quiz.pack_edits import save

FALLBACK = "This question is not available in your language yet"


def pages(pdf, count=None):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages[:count]]


def printed(pack, language):
    return booklet(latest_release(pack), Language.objects.get(code=language))


def parts(pdf):
    """The title page, the questions and the answers of a booklet whose interface is English."""
    title, *rest = pages(pdf)
    back = next(index for index, page in enumerate(rest) if page.startswith("Answers"))
    return title, " ".join(rest[:back]), " ".join(rest[back:])


def assert_in_order(text, pieces):
    position = 0
    for piece in (" ".join(piece.split()) for piece in pieces):
        assert piece in text[position:]
        position = text.index(piece, position) + len(piece)


def publish_with(pack, wording):
    """A new release, in which the first two cards have this wording in English."""
    draft = drafts.read(pack)
    for card in DECK[:2]:
        entry = replace(draft.entries[card.code], order=ROLES)
        english = Text.from_parts(wording.parts).translating(entry.source)
        draft = draft.with_entries({card.code: entry.with_text("en", english)})
    drafts.write(pack, draft, drafts.Change(drafts.Reason.EDIT))
    publish(pack)


def test_questions_are_in_card_order_and_answers_at_the_back(classic):
    Motif.objects.create(card="hearts-2", names={"en": "Alphorn & flag"})
    title, front, back = parts(printed(classic, "en"))
    assert_in_order(title, ["Classic", "Release 1", "How to use", "55 texts: model-written"])
    questions, answers = [], []
    for card in DECK:
        entry = latest_release(classic).content.entries[card.code]
        wording = entry.translations["en"]
        choices = {letter: f"{letter} {text}" for letter, text in zip("ABC", wording.answers, strict=True)}
        questions += [card.sign if card.suit else "", card.name, wording.question, *choices.values()]
        answers += [card.name, choices[entry.correct], wording.explanation, "If right:", "If wrong:"]
        assert wording.explanation not in front
    assert_in_order(front, questions)
    assert_in_order(back, answers)
    assert "2 of hearts · Alphorn & flag" in front
    assert_in_order(back, ["2 of hearts", "If right: Move 2 squares forward.", "3 of hearts"])
    assert FALLBACK not in front


@pytest.mark.parametrize(
    ("language", "card"), [("de", "Herz König"), ("fr", "Roi de cœur"), ("it", "Re di cuori")]
)
def test_each_language_has_its_letters_and_page_numbers(classic, language, card):
    title, *rest = pages(printed(classic, language))
    assert card in " ".join(rest)
    assert "�" not in title + " ".join(rest)
    footer = re.compile(rf"(\d+) ?{latest_release(classic).content.title[language]} · \w+ 1$")
    assert [int(footer.search(page)[1]) for page in rest] == list(range(2, len(rest) + 2))


def test_an_added_language_marks_the_questions_that_it_lacks(classic):
    Language.objects.create(code="rm", name="Rumantsch", interface="en")
    title, front, _ = parts(printed(classic, "rm"))
    assert "Rumantsch" in title
    assert front.count(FALLBACK) == len(DECK)
    assert "Bircher-Benners" in front


def test_every_font_is_embedded(classic):
    for pdf in printed(classic, "fr"), table_card("https://quiz.example.org/", Language.objects.first()):
        fonts = [
            font for page in PdfReader(BytesIO(pdf)).pages for font in page["/Resources"]["/Font"].values()
        ]
        assert fonts
        assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_text_stays_text(classic):
    question = "Is 1 < 2 & <b>bold</b> &amp; <br/>?"
    publish_with(classic, Wording(question, ("Ж", "Zu\u0308\u00adrich", "Tgi è qua? ♥️")))
    assert_in_order(pages(printed(classic, "en"), 2)[1], [question, "A Ж", "B Zürich", "C Tgi è qua? ♥"])


@pytest.mark.parametrize("unit", ["Ж", "Ж ", "Ж\n"], ids=["one word", "words", "lines"])
def test_the_longest_texts_are_printed_whole(classic, unit):
    def filled(limit, start=""):
        return (start + unit * limit)[:limit].strip()

    answers = tuple(filled(MAX_ANSWER, start) for start in "123")
    wording = Wording(filled(MAX_QUESTION), answers, filled(MAX_EXPLANATION))
    publish_with(classic, wording)
    _, front, back = parts(printed(classic, "en"))
    assert front.count("Ж") == 2 * "".join([wording.question, *answers]).count("Ж")
    assert back.count("Ж") == 2 * (answers[0] + wording.explanation).count("Ж")


@settings(max_examples=20)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from("<>&;# \n\u00a0\u00ad"), max_size=200))
def test_any_text_can_be_set_without_the_characters_that_a_refusal_names(text):
    try:
        paragraph(text, CHOICE)
    except Unprintable as refusal:
        text = "".join(each for each in normalize("NFC", text) if each not in refusal.lacking[text].split())
    story = [paragraph(text, CHOICE, "A"), paragraph("End", CHOICE)]
    assert pages(render(story, title=text, language="en", size=A5, margin=MARGIN))[-1].endswith("End")


def test_the_table_card_draws_the_code_of_its_address(db):
    url = "https://quiz.example.org/"
    (page,) = PdfReader(BytesIO(table_card(url, Language.objects.get(code="en")))).pages
    squares = [operands for operands, operator in page.get_contents().operations if operator == b"re"]
    matrix = segno.make_qr(url, error="m").matrix
    drawn = {(len(matrix) - 1 - round(y / side), round(x / side)) for x, y, side, _ in squares}
    assert drawn == {(y, x) for y, row in enumerate(matrix) for x, is_dark in enumerate(row) if is_dark}


def test_the_desk_prints_the_chosen_release(classic, desk):
    publish_with(classic, Wording("Brand new?", ("a", "b", "c")))
    client, address = desk("translator"), reverse("admin:quiz_pack_print", args=[classic.pk])
    assert address in client.get(reverse("admin:quiz_pack_overview", args=[classic.pk])).text
    for number in 1, 2:
        response = client.get(address, {"document": "booklet", "release": number, "language": "en"})
        assert response["Content-Disposition"] == f'attachment; filename="classic-{number}-en.pdf"'
        assert ("Brand new?" in pages(response.getvalue(), 2)[1]) == (number == 2)
    refused = client.get(address, {"document": "booklet", "release": 3, "language": "xx"})
    assert refused.text.count("Select a valid choice") == 2
    client.user.groups.clear()
    assert client.get(address).status_code == 403


def test_the_desk_warns_of_a_local_address(classic, desk, settings):
    client, address = desk("editor"), reverse("admin:quiz_pack_print", args=[classic.pk])
    assert "Phones cannot open" in client.get(address, headers={"Host": "localhost"}).text
    settings.SITE_URL = "https://quiz.example.org"
    assert "Phones cannot open" not in client.get(address, headers={"Host": "localhost"}).text
    (card,) = pages(client.get(address, {"document": "card", "language": "en"}).getvalue())
    assert card.endswith("https://quiz.example.org")


@pytest.fixture
def print_booklet(classic, monkeypatch, tmp_path):
    monkeypatch.setattr(preparing, "prepare", lambda: None)
    monkeypatch.chdir(tmp_path)
    return lambda *options: call_command("print_booklet", "--pack=classic", "--output=out.pdf", *options)


def test_the_command_prints_the_latest_release_in_the_source_language(classic, print_booklet, tmp_path):
    publish_with(classic, Wording("Brand new?", ("a", "b", "c")))
    print_booklet()
    assert_in_order(pages((tmp_path / "out.pdf").read_bytes(), 1)[0], ["Klassisch", "Ausgabe 2"])
    print_booklet("--release=1", "--language=en")
    assert_in_order(pages((tmp_path / "out.pdf").read_bytes(), 1)[0], ["Classic", "Release 1"])


def test_characters_that_the_font_lacks_are_named_and_nothing_is_printed(classic, desk, print_booklet):
    save(classic, replace(drafts.read(classic), title={"de": "Berge", "en": "Peaks 🌄"}))
    publish_with(classic, Wording("What is 山?", ("🏔️ here", "b", "c")))
    named = "山 in “What is 山?”; 🏔 in “🏔️ here”"
    client, address = desk("editor"), reverse("admin:quiz_pack_print", args=[classic.pk])
    assert named in client.get(address, {"document": "booklet", "release": 2, "language": "en"}).text
    with pytest.raises(CommandError, match=re.escape(named)):
        print_booklet("--language=en")

    card = {"address": "https://example.ch/", "pack": "classic", "language": "en", "download": "card"}
    assert "🌄 in “Peaks 🌄”" in client.get(reverse("admin:qr_code"), card).text


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--pack=clasic", "The packs are: classic, draft."),
        ("--pack=draft", "has no release yet"),
        ("--release=0", "The releases are: 1."),
        ("--language=xx", "The languages are: de, fr, it, en."),
        ("--output=nowhere/out.pdf", "Cannot write nowhere/out.pdf"),
    ],
)
def test_the_command_names_what_is_wrong(classic, print_booklet, tmp_path, option, cause):
    drafts.create(Draft("draft", {}, "de", {}), drafts.Change(drafts.Reason.CREATE))
    with pytest.raises(CommandError, match=re.escape(cause)):
        print_booklet(option)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_worker_starts_without_the_pdf_library():
    code = "import sys, django; django.setup(); import switzergame_site.urls; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "quiz.admin.packs.printing" in modules
    assert "reportlab" not in modules
