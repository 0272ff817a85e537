"""The owner makes the site hers at the desk, and players see it."""

from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from quiz.cards import DECK
from tests.servers import Server

from .accessibility import assert_accessible
from .layout import assert_fits_a_phone, assert_shows_all_cards
from .test_desk import ACCOUNTS, log_in

pytestmark = pytest.mark.slow

NO_BROKEN_PICTURE = "[...document.images].every((each) => !each.complete || each.naturalWidth > 0)"


def picture(name, size=(600, 900), colour="teal"):
    drawing, file = Image.new("RGBA", size), BytesIO()
    ImageDraw.Draw(drawing).ellipse((0, 0, *size), colour)
    drawing.save(file, "PNG")
    return {"name": name, "mimeType": "image/png", "buffer": file.getvalue()}


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as server:
        server.run_code(ACCOUNTS)
        yield server


@pytest.mark.parametrize(
    ("colour", "fill"), [("#ffe600", "rgb(255, 230, 0)"), ("#0b1640", "rgb(11, 22, 64)")]
)
def test_a_light_and_a_dark_colour_are_readable_everywhere(server, phone, screenshot, colour, fill):
    desk = log_in(phone, server, "publisher")
    desk.goto("/admin/")
    desk.locator("#content-main").get_by_role("link", name="Logo and colour").first.click()
    desk.get_by_label("Colour:").fill(colour)
    desk.get_by_label("This site is the publisher’s").check()
    desk.get_by_label("New logo").set_input_files(picture("logo.png", (600, 250), "black"))
    desk.get_by_label("New photo").set_input_files(picture("board.png", (1600, 1600), "tan"))
    desk.get_by_role("button", name="Save", exact=True).dblclick()
    expect(desk.locator(".messagelist .success")).to_have_count(1)
    expect(desk.locator("#header")).to_have_css("background-color", fill)
    screenshot(desk, f"appearance-{colour[1:]}", full_page=True)
    for path in "/admin/quiz/appearance/1/change/", "/admin/quiz/pack/1/", "/admin/":
        desk.goto(path)
        assert_accessible(desk)

    player = phone(f"{server.url}/en/")
    expect(player.locator(".card.joker").first).to_have_css("background-color", fill)
    expect(player.locator(".card.hearts").first).not_to_have_css("color", fill)
    for name, path in {"picker": "/en/", "question": "/en/cards/hearts-8/", "rules": "/en/rules/"}.items():
        player.goto(path)
        expect(player.locator(".logo")).to_be_visible()
        assert player.evaluate(NO_BROKEN_PICTURE)
        assert_fits_a_phone(player)
        assert_accessible(player)
        screenshot(player, f"{name}-{colour[1:]}")


def test_all_card_pictures_go_in_at_once(server, phone, screenshot):
    desk = log_in(phone, server, "publisher")
    desk.goto("/admin/quiz/motif/")
    desk.get_by_role("link", name="All card pictures at once").click()
    assert_accessible(desk)
    screenshot(desk, "motif-upload", full_page=True)
    chooser = desk.get_by_label("Files:")
    chooser.set_input_files([picture(f"{number}.png", (2, 2)) for number in range(101)])
    assert "several rounds" in chooser.evaluate("(input) => input.validationMessage")

    files = [picture(f"{card.number:02} - Motif {card.number}.png", (60, 90)) for card in DECK]
    chooser.set_input_files([*files, picture("IMG_0008.png")])
    desk.get_by_role("button", name="Show the preview").click()
    expect(desk.locator(".pack-notes")).to_contain_text("IMG_0008.png")
    expect(desk.locator(".motif-preview img")).to_have_count(55)
    assert_accessible(desk)
    screenshot(desk, "motif-preview")
    desk.get_by_label("Ace of spades").uncheck()
    desk.get_by_role("button", name="Import as shown").dblclick()
    expect(desk.locator(".messagelist .success")).to_have_text("54 cards were changed.")
    screenshot(desk, "motif-list")

    player = phone(f"{server.url}/en/")
    expect(player.locator(".cards img")).to_have_count(54)
    assert player.evaluate(NO_BROKEN_PICTURE)
    assert_shows_all_cards(player)
    assert_accessible(player)


def test_the_guide_leads_to_the_code_for_the_bags(server, phone, screenshot):
    desk = log_in(phone, server, "publisher")
    desk.goto("/admin/")
    screenshot(desk, "desk-start")
    desk.get_by_role("link", name="From a spreadsheet to your website").click()
    assert_accessible(desk)
    screenshot(desk, "guide", full_page=True)
    desk.locator(".guide").get_by_role("link", name="QR code").click()
    desk.get_by_label("Address of the site").fill("example.ch/quiz")
    desk.get_by_role("button", name="Show the code").click()
    expect(desk.get_by_role("link", name="https://example.ch/quiz/")).to_be_visible()
    assert desk.evaluate(NO_BROKEN_PICTURE)
    assert_accessible(desk)
    screenshot(desk, "qr-code", full_page=True)
    with desk.expect_download() as download:
        desk.get_by_role("link", name="SVG, for the printer").click()
    assert download.value.suggested_filename == "qr-code-site.svg"
