from io import BytesIO
from pathlib import Path

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image, ImageCms

from quiz.cards import CARDS, DECK
from quiz.cards.names import MotifVocabulary, find
from quiz.editorial.motifs import MotifPicture
from quiz.live import snapshot
from quiz.models import Motif

LIST = "/admin/quiz/motif/"
JOKER = f"{LIST}joker-2/change/"
PHOTOS = Path(__file__).with_name("photos")


def upload(image=None, kind="PNG", **options):
    data = BytesIO()
    (image or Image.new("RGB", (40, 60), "red")).save(data, kind, **options)
    return SimpleUploadedFile("photo", data.getvalue())


def encoded(*args, **options):
    return Image.open(BytesIO(MotifPicture.of(upload(*args, **options)).thumbnail))


def test_a_phone_photo_is_turned_shrunk_and_stripped():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Photographer"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    picture = encoded(Image.new("RGB", (1600, 1200)), "JPEG", exif=exif, icc_profile=profile)
    assert (picture.format, picture.size) == ("WEBP", (240, 320))
    assert not {"exif", "icc_profile", "xmp"} & set(picture.info)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "options", "expected"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", {}, (255, 0, 0, 255)),
        ("RGB", "red", "JPEG", {"icc_profile": b"damaged"}, (255, 0, 0, 255)),
        ("RGBA", (0, 0, 255, 128), "PNG", {}, (0, 0, 255, 128)),
        ("P", 0, "GIF", {"transparency": 0}, (0, 0, 0, 0)),
        ("I;16", 32896, "PNG", {}, (128, 128, 128, 255)),
        ("1", 1, "PNG", {}, (255, 255, 255, 255)),
    ],
)
def test_colours_survive(mode, colour, kind, options, expected):
    picture = encoded(Image.new(mode, (400, 20), colour), kind, **options)
    assert picture.convert("RGBA").getpixel((5, 5)) == pytest.approx(expected, abs=6)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"0" * (20 * 1024 * 1024 + 1), "20 MB"),
        (lambda: upload(Image.new("1", (8000, 8000))).read(), "60 megapixels"),
        (lambda: upload(Image.new("1", (1, 30_001))).read(), "30000 pixels wide or high"),
        (lambda: upload(Image.new("1", (7300, 7300))).read(), "52 megapixels"),
        (lambda: upload(Image.new("L", (3700, 3700)), "WEBP", lossless=True, method=0).read(), "13 mega"),
        (lambda: upload(Image.new("CMYK", (4900, 4900)), "JPEG", progressive=True).read(), "23 megapixels"),
        (lambda: (PHOTOS / "deep-transparent.heic").read_bytes(), "10 megapixels"),
        (lambda: (PHOTOS / "48-megapixels.heic").read_bytes()[:9000], "damaged"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a JPEG"),
        (lambda: upload(Image.effect_noise((99, 99), 50)).read()[:500], "damaged"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(ValidationError, match=cause):
        MotifPicture.of(SimpleUploadedFile("photo.png", make()))


@pytest.mark.parametrize("options", [{}, {"subsampling": 0}, {"progressive": True}])
def test_a_photo_of_48_megapixels_is_accepted(options):
    assert encoded(Image.new("RGB", (8064, 6048)), "JPEG", **options).size == (320, 240)


def test_a_heic_of_48_megapixels_is_accepted():
    photo = SimpleUploadedFile("photo", (PHOTOS / "48-megapixels.heic").read_bytes())
    assert Image.open(BytesIO(MotifPicture.of(photo).thumbnail)).size == (240, 320)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("exif", [b"Exif\0\0nonsense", b"Exif\0\0II*\0\x08\0\0\0\xff\xff"])
def test_odd_metadata_does_not_damage_a_picture(kind, exif):
    assert encoded(None, kind, exif=exif).size == (40, 60)


def test_an_animated_png_gives_its_first_frame():
    later = [Image.new("RGB", (40, 60), "blue")]
    picture = encoded(save_all=True, append_images=later, disposal=1)
    assert picture.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=6)


def test_a_motif_reaches_pages_and_api(classic, desk, client):
    names = {"name_de": "Säntis <i>", "name_fr": "Le Léman"}
    assert desk("publisher").post(JOKER, {**names, "upload": upload()}).status_code == 302
    card = client.get("/api/v1/cards/santis/?lang=fr").json()["card"]
    assert (card["code"], card["motif"]) == ("joker-2", "Le Léman")
    assert client.get("/api/v1/cards/?lang=it").json()[53]["motif"] == "Säntis <i>"
    assert client.get("/it/search/?q=leman").url == "/it/cards/joker-2/"
    for path in ("/de/", "/de/cards/Léman/"):
        page = client.get(path).text
        assert card["picture"] in page
        assert "Säntis &lt;i&gt;" in page
        assert "Säntis <i>" not in page
        assert ('loading="lazy"' in page) == (path == "/de/")
    picture = client.get(card["picture"])
    assert (picture["Content-Type"], Image.open(BytesIO(picture.content)).size) == ("image/webp", (40, 60))
    assert "immutable" in picture["Cache-Control"]


def test_the_grid_gets_a_light_copy_of_a_picture_that_fills_a_phone(classic, desk, client):
    desk("editor").post(JOKER, {"upload": upload(Image.new("RGB", (3000, 4000)), "JPEG")})
    motif = snapshot.current().motifs["de"]["joker-2"]
    assert Image.open(BytesIO(client.get(motif.picture).content)).size == (1080, 1440)
    assert Image.open(BytesIO(client.get(motif.thumbnail).content)).size == (240, 320)
    assert f'src="{motif.thumbnail}"' in client.get("/de/").text
    assert f'src="{motif.picture}"' not in client.get("/de/").text


def test_a_picture_that_was_stored_without_a_light_copy_stands_in_for_it(classic, client):
    Motif.objects.create(card="joker-2", picture=b"small", picture_hash="ab12")
    assert 'src="/pictures/ab12.webp"' in client.get("/de/").text
    assert client.get("/pictures/ab12.webp").content == b"small"


def test_a_picture_stays_until_it_is_removed(desk, client):
    publisher = desk("publisher")
    publisher.post(JOKER, {"upload": upload()})
    address = f"/pictures/{Motif.objects.get().picture_hash}.webp"
    refused = publisher.post(JOKER, {"name_de": "Rigi", "upload": SimpleUploadedFile("a.png", b"text")})
    assert 'value="Rigi"' in refused.text
    publisher.post(JOKER, {"name_de": "Rigi"})
    assert client.get(address).status_code == 200
    publisher.post(JOKER, {"remove": "on"})
    assert client.get(address).status_code == 404
    assert Motif.objects.get().names == {"de": "Rigi"}


def test_a_picture_is_encoded_outside_the_admins_transaction(desk, monkeypatch):
    depths = []
    monkeypatch.setattr(MotifPicture, "of", lambda _: depths.append(len(connection.atomic_blocks)))
    desk("publisher").post(JOKER, {"upload": upload()})
    assert depths == [len(connection.atomic_blocks)]


def test_the_list_has_every_card(desk, django_assert_max_num_queries):
    Motif.objects.bulk_create(Motif(card=card.code, picture_hash="ab") for card in DECK[:30])
    publisher = desk("publisher")
    with django_assert_max_num_queries(12):
        assert publisher.get(LIST).text.count("/change/") == 55
    assert publisher.post(f"{LIST}joker-4/change/", {}).status_code == 302
    assert Motif.objects.count() == 30


@pytest.mark.parametrize(("role", "statuses"), [("translator", (403, 403)), ("editor", (200, 302))])
def test_it_takes_an_editor_to_change_a_motif(desk, role, statuses):
    client = desk(role)
    assert (client.get(LIST).status_code, client.post(JOKER, {"name_de": "Rigi"}).status_code) == statuses


@pytest.mark.parametrize(
    ("name", "codes"),
    [
        ("Herz Dame", ["hearts-queen"]),
        ("bern", ["clubs-2"]),
        ("Bern Zytglogge", ["clubs-3"]),
        ("zuerich", ["clubs-4", "joker-3"]),
        ("Joker Zurich", ["joker-3"]),
        ("1291", ["clubs-5"]),
        ("die Karte", ["clubs-6"]),
        ("Bern Zürich", []),
        ("", []),
    ],
)
def test_motif_names(name, codes):
    motifs = {
        "joker-1": "Herz Dame",
        "joker-2": "?",
        "joker-3": "Zürich",
        "clubs-2": "Bern",
        "clubs-3": "Zytglogge Bern",
        "clubs-4": "Zürich",
        "clubs-5": "1291",
        "clubs-6": "Die Karte",
    }
    vocabulary = MotifVocabulary.of((CARDS[code], motif) for code, motif in motifs.items())
    assert [card.code for card in find(name, vocabulary)] == codes
