import re
import unicodedata
from datetime import timedelta
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.utils import timezone, translation
from PIL import Image

from quiz.cards import CARDS, DECK
from quiz.cards.names import MotifVocabulary
from quiz.importing.motifs.file_names import read_name
from quiz.models import Motif, WaitingUpload
from switzergame_site.database import preparing

UPLOAD = "/admin/quiz/motif/import/"
PHOTOS = Path(__file__).with_name("photos")


def png(colour="red"):
    file = BytesIO()
    Image.new("RGB", (20, 30), colour).save(file, "PNG")
    return file.getvalue()


def zipped(files, compression=ZIP_DEFLATED):
    file = BytesIO()
    with ZipFile(file, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def preview(client, files, language="de"):
    uploads = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(UPLOAD, {"upload": uploads, "language": language}, follow=True)


def confirm(client, page, without=()):
    ticked = [card for card in re.findall(r'name="cards" value="(.+?)"', page.text) if card not in without]
    named = [name for name in re.findall(r'name="names" value="(.+?)"', page.text) if name not in without]
    return client.post(
        page.request["PATH_INFO"], {"confirm": "", "cards": ticked, "names": named}, follow=True
    )


def names():
    return {motif.card: motif.names for motif in Motif.objects.all() if motif.names}


def pictured():
    return set(Motif.objects.exclude(picture_hash="").values_list("card", flat=True))


@pytest.fixture
def import_motifs(db, monkeypatch):
    monkeypatch.setattr(preparing, "prepare", lambda: None)

    def run(*arguments):
        output = StringIO()
        call_command("import_motifs", *map(str, arguments), stdout=output)
        return output.getvalue()

    return run


@pytest.mark.parametrize(
    ("path", "card", "motif"),
    [
        ("Herz 8.jpg", "hearts-8", ""),
        ("08.png", "hearts-8", ""),
        ("8.png", "hearts-8", ""),
        ("55.JPG", "joker-3", ""),
        ("Jolly 2 - Alphorn.jpg", "joker-2", "Alphorn"),
        ("Herz 8 – Der Rheinfall.jpg", "hearts-8", "Der Rheinfall"),
        ("Herz 8 Der Rheinfall.jpg", "hearts-8", "Der Rheinfall"),
        ("Herz 8 - Herz des Landes.jpg", "hearts-8", "Herz des Landes"),
        ("8 de pique - St. Moritz.jpg", "spades-8", "St. Moritz"),
        ("8 de pique Cervin.jpg", "spades-8", "Cervin"),
        ("8 - Pik.jpg", "spades-8", ""),
        ("8 - Rigi.jpg", "hearts-8", "Rigi"),
        ("Herz - 8.jpg", "hearts-8", ""),
        ("Kreuz 5 - 1291.jpg", "clubs-5", "1291"),
        ("spades-queen-Saas-Fee.webp", "spades-queen", "Saas-Fee"),
        ("21_Schloss_Chillon.jpg", "diamonds-8", "Schloss Chillon"),
        ("14 - Karo Ass.jpg", "diamonds-ace", ""),
        ("Herz 8 (1).jpg", "hearts-8", ""),
        ("Herz 8 - Kopie (2).jpg", "hearts-8", ""),
        ("8 de coeur copie 2.jpg", "hearts-8", ""),
        ("Jolly 2 - Alphorn - Copia.jpg", "joker-2", "Alphorn"),
        ("Pik 2 neu.jpg", "spades-2", ""),
        ("Pik 4-min.jpg", "spades-4", ""),
        ("Pik 4 IMG_2041.HEIC", "spades-4", ""),
        ("Pik 4 Rigi (neu).jpg", "spades-4", "Rigi"),
        ("Pik 4 - Final v2.jpg", "spades-4", ""),
        ("4 de pique retouché.jpg", "spades-4", ""),
        ("Pik 4 - Rigi-min.jpg", "spades-4", "Rigi"),
        ("Pik 4 - Neu St. Johann.jpg", "spades-4", "Neu St. Johann"),
        ("Fotos/Karo/8.jpg", "diamonds-8", ""),
        ("Karo/21.jpg", "diamonds-8", ""),
        ("a/Herz 8.jpg", "hearts-8", ""),
        ("Herz Ko\u0308nig - Sa\u0308ntis.jpg", "hearts-king", "Säntis"),
        ("Zytglogge.jpg", "clubs-2", ""),
    ],
)
def test_a_files_name_finds_its_card(path, card, motif):
    named = read_name(path, MotifVocabulary.of([(CARDS["clubs-2"], "Zytglogge")]))
    assert ([each.code for each in named.cards], named.motif) == ([card], motif)


@pytest.mark.parametrize(
    "path",
    ["IMG_0008.jpg", "Herz.jpg", "Herz 11.jpg", "8 Hertz.jpg", "56.jpg", "01-05-2024.jpg", "Joker.jpg"],
)
def test_no_card_is_guessed(path):
    assert len(read_name(path, MotifVocabulary()).cards) != 1


@pytest.mark.parametrize("language", ["de", "fr", "it", "en"])
def test_every_card_is_found_by_its_name_with_and_without_a_motif(language):
    with translation.override(language):
        for card in DECK:
            for stem in card.name, card.code, f"{card.number:02}":
                for rest, motif in ("", ""), (" - La Gruyère", "La Gruyère"), (" La Gruyère", "La Gruyère"):
                    named = read_name(f"{stem}{rest}.jpg", MotifVocabulary())
                    if (stem, rest) != ("10", " La Gruyère"):  # 10 is a rank too
                        assert (named.cards, named.motif) == ([card], motif)


def test_the_desk_previews_the_matches_and_lists_the_rest(desk):
    Motif.objects.create(card="joker-2", names={"de": "Horn", "fr": "Cor des Alpes"})
    editor = desk("editor")
    files = {
        "Herz 8.png": png(),
        "Jolly 2 - Alphorn & Co.png": png("blue"),
        "Pik 2.png": png(),
        "IMG_<b>.png": png(),
        "Karo.png": png(),
        "Karo 3.jpg": b"no picture",
        "Karo 4.heic": b"no picture",
        "Kreuz 2.png": png(),
        "28.png": png(),
    }
    page = preview(editor, files)
    assert not pictured()
    for line in (
        "IMG_&lt;b&gt;.png: “IMG_&lt;b&gt;” is no card",
        "Karo.png: “Karo” fits several cards",
        "Karo 3.jpg: The file is damaged",
        "Karo 4.heic: The file is damaged, or is not a JPEG",
        "28.png: Several files are named for 2 of clubs",
        "<del>Horn</del> Alphorn &amp; Co",
    ):
        assert line in page.text
    assert "2 cards were changed" in confirm(editor, page, without=["spades-2"]).text
    assert pictured() == {"hearts-8", "joker-2"}
    assert names() == {"joker-2": {"de": "Alphorn & Co", "fr": "Cor des Alpes"}}

    again = confirm(editor, page)
    assert "no longer wait" in again.text
    assert "were changed" not in again.text
    assert "1 card already has" in preview(editor, {"Herz 8.png": png()}).text


def test_a_name_can_be_dropped_while_its_picture_is_kept(desk):
    editor = desk("editor")
    page = preview(editor, {"Herz 8 - Rigi.png": png(), "Herz 9 - Entwurf.png": png()})
    confirm(editor, page, without=["hearts-9 de"])
    assert (pictured(), names()) == ({"hearts-8", "hearts-9"}, {"hearts-8": {"de": "Rigi"}})


@pytest.mark.parametrize(
    ("name", "language", "card", "motif"),
    [
        ("heic-unnamed.zip", "de", "diamonds-5", "Rigi"),
        ("jpeg-named-heic.zip", "de", "hearts-8", "Matterhorn"),
        ("turned-odd-exif.zip", "de", "hearts-2", "Säntis"),
        ("windows-zip.zip", "fr", "spades-4", "Île Saint-Pierre"),
    ],
)
def test_photos_as_phones_and_computers_give_them(import_motifs, name, language, card, motif):
    import_motifs(PHOTOS / name, "--language", language)
    assert (pictured(), names()) == ({card}, {card: {language: motif}})


@pytest.mark.parametrize("name", ["turned-odd-exif.zip", "Herz 2 turned.heic"])
def test_a_turned_photo_has_its_blue_band_on_top(import_motifs, name):
    import_motifs(PHOTOS / name)
    picture = Image.open(BytesIO(Motif.objects.get(card="hearts-2").picture))
    (red, _green, blue), (red_below, _green, blue_below) = (picture.getpixel((75, y)) for y in (5, 190))
    assert (picture.size, blue > red + 100, blue_below > red_below + 100) == ((150, 200), True, False)


def test_a_film_beside_its_photo_does_not_stop_it(desk):
    editor = desk("editor")
    confirm(editor, preview(editor, {"Herz 8.dat": png(), "Herz 8.MOV": b"a film"}))
    assert pictured() == {"hearts-8"}


def test_a_preview_is_its_uploaders_and_does_not_stay(desk):
    editor = desk("editor")
    page = preview(editor, {"Herz 8.png": png()})
    assert "no longer wait" in confirm(desk("editor"), page).text
    editor.post(page.request["PATH_INFO"], {"discard": "", "cards": ["hearts-8"]})
    assert (pictured(), WaitingUpload.objects.count()) == (set(), 0)

    preview(editor, {"Herz 8.png": png()})
    WaitingUpload.objects.update(received_at=timezone.now() - timedelta(days=2))
    preview(editor, {"Herz 9.png": png()})
    assert WaitingUpload.objects.count() == 1


@pytest.mark.parametrize(
    "raw_name",
    [unicodedata.normalize("NFD", "König - Säntis").encode(), "König - Säntis".encode("cp850")],
    ids=["Mac", "Windows"],
)
def test_a_zip_as_a_computer_packs_it(desk, raw_name):
    """Neither marks its names as UTF-8, which Python's zipfile would."""
    filler = "x" * len(raw_name)
    files = {
        "Karten/": b"",
        f"Karten/Herz {filler}.png": png(),
        f"__MACOSX/Karten/._Herz {filler}.png": b"?",
        "Karten/.DS_Store": b"?",
        "Karten/Thumbs.db": b"?",
    }
    editor = desk("editor")
    page = preview(editor, {"Karten.ZIP": zipped(files).replace(filler.encode(), raw_name)})
    assert "Not used" not in page.text
    confirm(editor, page)
    assert names() == {"hearts-king": {"de": "Säntis"}}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped({"Herz 8.png": png()})[:-30], "The ZIP is damaged"),
        (lambda: zipped({"Herz 8.png": png()}, ZIP_BZIP2), "packed in an unusual way"),
        (lambda: zipped({"Herz 8.png": bytes(21 * 1024 * 1024)}), "larger than 20 MB"),
        (lambda: zipped({f"{number}.png": b"" for number in range(1001)}), "more than 1000 files"),
        (lambda: zipped({f"{number}.csv": b"" for number in range(11)}), "more than 10 sheets"),
    ],
)
def test_a_zip_that_cannot_be_used_says_why(desk, make, cause):
    assert cause in preview(desk("editor"), {"cards.zip": make()}).text


@pytest.mark.parametrize("file_type", ["xlsx", "csv"])
def test_the_names_go_out_and_come_in_as_a_sheet(desk, file_type):
    own = {"hearts-2": {"de": "=1+1", "fr": "Léman; «lac»"}, "joker-3": {"it": "007", "en": 'A "B", C'}}
    Motif.objects.bulk_create(Motif(card=card, names=each) for card, each in own.items())
    editor = desk("editor")
    sheet = editor.get("/admin/quiz/motif/names/", {"format": file_type}).getvalue()
    Motif.objects.all().delete()
    page = preview(editor, {f"motifs.{file_type}": sheet})
    assert "Not used" not in page.text
    confirm(editor, page)
    assert names() == own


@pytest.mark.parametrize(
    "sheet",
    [
        "Unsere Motive\nKarte;Deutsch;Französisch\nHerz 8;Säntis, der Berg;Léman\n".encode("cp1252"),
        'card,name_de,Nom (FR)\n8,"Säntis, der Berg",Léman\n'.encode(),
        "carte\tlangue\tmotif\n8H\t\tSäntis, der Berg\n8H\tfr-CH\tLéman\n".encode("utf-16"),
    ],
)
def test_a_sheet_as_people_write_it(import_motifs, tmp_path, sheet):
    Motif.objects.create(card="hearts-8", names={"it": "Cervino"})
    (tmp_path / "names.csv").write_bytes(sheet)
    import_motifs(tmp_path / "names.csv")
    assert names() == {"hearts-8": {"de": "Säntis, der Berg", "fr": "Léman", "it": "Cervino"}}


def test_a_bad_row_stops_no_other(import_motifs, tmp_path):
    rows = ["card,de,es", "Herz 8,Rigi,", "Herz 8,Pilatus,", "8,Eiger,", f"Pik 2,{'x' * 41},", "Pik 3,,Lago"]
    (tmp_path / "names.csv").write_text("\n".join(rows))
    output = import_motifs(tmp_path / "names.csv")
    assert names() == {"hearts-8": {"de": "Rigi"}}
    for cause in "no language “es”", "Row 3: 8 of hearts has another", "Row 4: “8” fits", "longer than 40":
        assert cause in output


def test_the_command_takes_a_folder_or_a_zip(import_motifs, tmp_path):
    (tmp_path / "cards" / "more").mkdir(parents=True)
    (tmp_path / "cards" / "more" / "Jolly 2 - Corno.png").write_bytes(png())
    (tmp_path / "cards" / "holiday.png").write_bytes(png())
    assert "joker-2: more/Jolly 2 - Corno.png" in import_motifs(tmp_path / "cards", "--dry-run")
    assert not pictured()
    assert "Not used: holiday.png" in import_motifs(tmp_path / "cards", "--language=it")
    assert names() == {"joker-2": {"it": "Corno"}}

    (tmp_path / "cards.zip").write_bytes(zipped({"08.png": png(), "54.png": png()}))
    assert "Cards changed: 1. Already as given: 1." in import_motifs(tmp_path / "cards.zip")
    assert pictured() == {"hearts-8", "joker-2"}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing", "No such file"), ("notes.csv", "needs a column “card”"), ("bad.zip", "ZIP is damaged")],
)
def test_the_command_fails_with_the_cause(import_motifs, tmp_path, name, cause):
    (tmp_path / "notes.csv").write_text("one,two")
    (tmp_path / "bad.zip").write_text("one,two")
    with pytest.raises(CommandError, match=cause):
        import_motifs(tmp_path / name)
