"""A pack's JSON carries its pictures, and no other file loses them."""

import json
import random
from base64 import b64encode
from io import BytesIO

import pytest
from django.utils import translation
from openpyxl import load_workbook
from PIL import Image

from quiz import exporting
from quiz.editorial import drafts, question_pictures
from quiz.editorial.publishing import publish
from quiz.formats.choices import TableChoices
from quiz.formats.records import MAX_BYTES, Mistakes
from quiz.importing import storing
from quiz.importing.plans import EVERY_ROW, Target
from quiz.models import QuestionPicture
from quiz.packs.texts import Description
from tests.quiz.pack_edits import draft_of, save
from tests.quiz.pictured import DESCRIBED, give_picture, photo, pictured

from .previews import saved

CARD = "hearts-8"


@pytest.fixture
def digest(classic):
    return give_picture(classic)


def exported(format, language=""):
    return exporting.export(draft_of(), format, language).data


def imported(data, slug="classic", **options):
    plan = storing.preview(data, Target(storing.draft_of(slug), **options))
    storing.apply(plan, "file")
    return plan


def descriptions(slug="classic"):
    """Those that the next release would hold."""
    wordings = draft_of(slug).for_players().entries[CARD].translations
    return {code: wording.description for code, wording in wordings.items() if wording.description}


def describe_again(classic, words):
    draft = draft_of()
    entry = draft.entries[CARD]
    save(classic, draft.with_entries({CARD: entry.with_description("de", Description(words, entry.picture))}))


def forget_pictures(classic, shipped):
    """As on another site."""
    save(classic, shipped["classic"])
    classic.questions.model.history.all().delete()
    QuestionPicture.objects.all().delete()


def with_question(data, **fields):
    pack = json.loads(data)
    pack["questions"][7] |= fields
    return json.dumps(pack).encode()


def as_address(content):
    return "data:image/jpeg;base64," + b64encode(content).decode()


def test_a_pack_moves_whole_and_stays_private_until_it_is_published(classic, digest, shipped, client):
    content, before, data = question_pictures.contents([digest]), draft_of(), exported("json")
    forget_pictures(classic, shipped)
    storing.preview(data, Target(storing.draft_of("moved")))
    assert not QuestionPicture.objects.exists()
    assert "Pictures that are new to the draft: 1." in imported(data, "moved").notes
    assert draft_of("moved").entries[CARD].to_json() == before.entries[CARD].to_json()
    assert question_pictures.contents([digest]) == content
    assert client.get(f"/pictures/questions/{digest}.webp").status_code == 404


def test_descriptions_that_were_held_back_stay_so(classic, digest):
    describe_again(classic, "Ein Gipfel")
    draft = draft_of()
    drafted = Description("Une cime", digest, "Ein Gipfel", is_machine_draft=True)
    save(classic, draft.with_entries({CARD: draft.entries[CARD].with_description("fr", drafted)}))
    imported(exported("json"), "moved")
    assert descriptions("moved") == {"de": "Ein Gipfel"}
    assert draft_of("moved").entries[CARD].texts["fr"].description.to_json() == drafted.to_json()
    for language in ("fr", "it"):  # nor do they count as a source
        imported(exported("json", language), language)
        assert descriptions(language) == {}


@pytest.mark.parametrize("slug", ["classic", "moved"])
def test_what_is_changed_in_the_file_outdates_the_descriptions(digest, slug):
    data = exported("json")
    imported(data.replace(b'"description": "Ein spitzer Berg"', b'"description": "Ein Gipfel"'), slug)
    assert descriptions(slug) == {"de": "Ein Gipfel"}
    imported(with_question(exported("json"), picture=as_address(photo("pink").read())), slug)
    assert draft_of(slug).entries[CARD].picture not in ("", digest)
    assert descriptions(slug) == {}


def test_a_typed_file_brings_a_photo_which_loses_its_metadata(db):
    text = {"question": "Was ist das?", "answers": ["Berg", "See", "Tal"], "description": "Etwas Spitzes"}
    picture = as_address(photo(comment="Matterhorn").read())
    question = {"card": CARD, "correct": "A", "picture": picture, "translations": {"de": text}}
    imported(json.dumps({"questions": [question]}).encode(), "own")
    assert descriptions("own") == {"de": "Etwas Spitzes"}
    content = bytes(QuestionPicture.objects.get().content)
    assert (Image.open(BytesIO(content)).format, b"Matterhorn" in content) == ("WEBP", False)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("https://example.org/matterhorn.jpg", "must hold the file itself"),
        ("data:image/png;base64,ü", "must hold the file itself"),
        (as_address(b"no picture"), "is not a JPEG"),
    ],
)
def test_a_picture_that_cannot_be_read_is_a_mistake(digest, picture, cause):
    with pytest.raises(Mistakes, match=f"Question 8.*{cause}"):
        imported(with_question(exported("json"), picture=picture))


def test_null_removes_a_picture_and_an_older_file_does_not_bring_it_back_unasked(digest):
    data = exported("json")
    assert "Pictures that are removed: 1." in imported(with_question(data, picture=None)).notes
    plan = imported(data)
    assert plan.changes_nothing
    assert f"picture {digest[:6]}" in str(plan.older[0])
    imported(data, takes_older=[EVERY_ROW])
    assert (draft_of().entries[CARD].picture, descriptions()) == (digest, DESCRIBED)


@pytest.mark.parametrize("format", ["json", "csv", "xlsx", "translator"])
def test_an_export_changes_nothing_in_its_own_pack(classic, digest, format):
    describe_again(classic, "Ein Gipfel")
    plan = imported(exported(format))
    assert (plan.changes_nothing, plan.older, plan.notes) == (True, [], [])


@pytest.mark.parametrize("options", [{}, {"replace": True}])
def test_a_sheet_keeps_the_picture_even_one_that_was_added_since(classic, options):
    data = exported("csv").replace(b"Wie hoch ist das Matterhorn?", b"Wie hoch ist dieser Berg?")
    digest = give_picture(classic)
    plan = imported(data, **options)
    entry = draft_of().entries[CARD]
    assert (entry.source.asked.question, entry.picture, plan.older) == (
        "Wie hoch ist dieser Berg?",
        digest,
        [],
    )
    assert {code: text.description.words for code, text in entry.texts.items()} == DESCRIBED
    assert all(map(entry.has_current_description, DESCRIBED))


@pytest.mark.parametrize("names_cards", [True, False])
def test_a_typed_sheet_that_replaces_the_draft_keeps_the_picture_of_the_same_question(digest, names_cards):
    header, row = "question,right,wrong,wrong", "Wie hoch ist das Matterhorn?,4478 m,4158 m,4634 m"
    rows = f"card,{header}\n{CARD},{row}" if names_cards else f"{header}\n{row}"
    imported(rows.encode(), replace=True, language="de")
    assert draft_of().pictures == {digest}


def test_an_entirely_other_question_does_not_inherit_it(digest):
    plan = imported(
        b"card,language,question,right,wrong,wrong\nhearts-8,de,Wer war Tell?,Jemand,Niemand,Etwas"
    )
    assert "Pictures that are removed: 1." in plan.notes
    assert not any(text.description.words for text in draft_of().entries[CARD].texts.values())


def test_a_sheet_finds_the_picture_on_its_own_site_and_is_refused_on_another(classic, digest, shipped):
    data = exported("xlsx")
    plan = storing.preview(data, Target(storing.draft_of("copy")))
    assert plan.result.for_players().entries[CARD] == draft_of().for_players().entries[CARD]
    forget_pictures(classic, shipped)
    with pytest.raises(Mistakes, match="This question has a picture, which the file lacks"):
        imported(data, "copy")


def filled_in(sheet_data, **cells):
    """The translator's sheet for French, with the last column that ends so changed in the card's row."""
    book = load_workbook(BytesIO(sheet_data))
    header, *rows = book.active.iter_rows()
    (row,) = [each for each in rows if each[0].value == CARD]
    columns = {"state": 2, "description": len(header) - 2}
    for name, words in cells.items():
        row[columns[name]].value = words
    return saved(book)


@pytest.mark.parametrize("desk_language", ["de", "fr", "it", "en"])
def test_a_translator_describes_the_picture_in_the_sheet(classic, desk_language):
    give_picture(classic, described={"de": DESCRIBED["de"]})
    with translation.override(desk_language):
        data = exported("translator", "fr")
    assert imported(filled_in(data, description="Un pic")).notes == []
    assert descriptions() == {"de": DESCRIBED["de"], "fr": "Un pic"}


def test_the_columns_of_descriptions_can_be_chosen_as_the_preview_names_them(digest):
    data = filled_in(exported("translator", "fr"), description="Un pic")
    (table,) = storing.preview(data, Target(draft_of())).survey.tables
    chosen = TableChoices(columns={column.index: column.taken_for for column in table.columns})
    imported(data, table=chosen)
    assert descriptions()["fr"] == "Un pic"


def test_the_sheet_asks_again_after_a_change_and_vouches_only_for_what_it_showed(classic, digest):
    earlier = exported("translator", "fr")
    give_picture(classic, described={"de": DESCRIBED["de"]}, sky="pink")
    for cells in ({"state": "ok"}, {"description": "Un pic"}):
        imported(filled_in(earlier, **cells))
        assert "fr" not in descriptions()
    data = exported("translator", "fr")
    assert "The picture has changed" in load_workbook(BytesIO(data)).active["C9"].value
    imported(filled_in(data, state="ok"))
    assert descriptions()["fr"] == "Un pic"
    with pytest.raises(Mistakes, match="longer than 300"):
        imported(filled_in(exported("translator", "fr"), description="long " * 70))


def test_free_cards_are_filled_with_their_pictures(classic, digest):
    publish(classic)
    imported(b"card,language,question,right,wrong,wrong\nhearts-2,fr,Qui ?,Lui,Elle,Eux", "own")
    storing.fill(drafts.Pack.objects.get(slug="own"), classic, None)
    assert (draft_of("own").entries[CARD].picture, descriptions("own")) == (digest, DESCRIBED)


@pytest.mark.slow
def test_a_pack_of_the_heaviest_pictures_fits_an_import(classic):
    draft, entries = draft_of(), {}
    for number, (card, entry) in enumerate(draft.entries.items()):
        noise, file = Image.frombytes("RGB", (440, 390), random.Random(number).randbytes(514_800)), BytesIO()
        noise.save(file, "WEBP", quality=80)
        assert 0.9 * question_pictures.MAX_BYTES < file.tell() <= question_pictures.MAX_BYTES
        entries[card] = pictured(entry, question_pictures.keep(file.getvalue()))
    save(classic, draft.with_entries(entries))
    data = exported("json")
    assert len(data) < MAX_BYTES
    imported(data, "moved")
    assert draft_of("moved").pictures == draft_of().pictures
