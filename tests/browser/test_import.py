import pytest
from playwright.sync_api import expect

from .accessibility import assert_accessible
from .test_desk import log_in

ACCOUNT = """
from django.contrib.auth.models import User
User.objects.create_superuser("{}", password="a test's password")
"""
SHEET = "Karte;Sprache;Frage;A;B;C;Lösung\n{};de;Was fliesst durch Zürich?;Aare;Limmat;Reuss;B\n"


def preview(page, card):
    file = {"name": "Hütte.csv", "mimeType": "text/csv", "buffer": SHEET.format(card).encode("cp1252")}
    page.get_by_label("File:", exact=True).set_input_files(file)
    page.get_by_role("button", name="Show the preview").click()


@pytest.mark.slow
def test_a_mended_sheet_is_previewed_and_imported(site, phone, screenshot):
    """Into a new pack that stays a draft, which the shared site's players never see."""
    site.run_code(ACCOUNT.format("importer"))
    page = log_in(phone, site, "importer")
    page.get_by_role("link", name="Import questions").click()
    expect(page.get_by_label("Title of the new pack")).to_be_hidden()
    page.get_by_label("Import into").select_option(label="a new pack")
    expect(page.get_by_label("Title of the new pack")).to_be_visible()
    preview(page, "Herz 14")
    expect(page.locator(".pack-import")).to_contain_text("Row 2, column A (Karte): “Herz 14” is no card")

    preview(page, "Herz 8")
    expect(page.get_by_role("row", name="New")).to_contain_text("8 of hearts")
    screenshot(page, "desk-import", full_page=True)
    page.get_by_role("button", name="Import as shown").click()
    expect(page.locator("h1").last).to_contain_text("Imported into the draft")
    page.get_by_role("link", name="8 of hearts").first.click()
    expect(page.get_by_label("Question, Deutsch")).to_have_value("Was fliesst durch Zürich?")


@pytest.mark.slow
def test_older_rows_are_ticked_and_translations_confirmed(site, phone, screenshot):
    site.run_code(ACCOUNT.format("ticker"))
    page = log_in(phone, site, "ticker")
    header = "card,language,question,a,b,c,correct\n8,"
    german, french = "de,Was fliesst durch Zürich?,Aare,Limmat,Reuss,B", "fr,Laquelle ?,Aar,La Limmat,Reuss,B"

    def upload(rows, pack):
        page.goto("/admin/quiz/pack/import/")
        page.get_by_label("Import into").select_option(label=pack)
        file = {"name": "Flüsse.csv", "mimeType": "text/csv", "buffer": (header + rows).encode()}
        page.get_by_label("File:", exact=True).set_input_files(file)
        page.get_by_role("button", name="Show the preview").click()

    def confirm():
        page.get_by_role("button", name="Import as shown").click()
        expect(page.locator("h1").last).to_contain_text("Imported into the draft")

    upload(f"{german}\n8,{french}", "a new pack")
    confirm()
    upload(german.replace("Was", "Welcher Fluss"), "Flüsse")
    page.get_by_label("The translations of these cards are still right").check()
    confirm()
    upload(german, "Flüsse")
    expect(page.get_by_text("This import would change nothing.")).to_be_visible()
    page.get_by_role("button", name="Tick all").click()
    expect(page.get_by_role("checkbox", name="Row 2")).to_be_checked()
    expect(page.get_by_label("The translations of these cards are still right")).not_to_be_checked()
    assert_accessible(page)
    for width in (1280, 360):
        page.set_viewport_size({"width": width, "height": 800})
        screenshot(page, f"desk-import-older-{width}", full_page=True)
    confirm()


@pytest.mark.slow
def test_a_typed_list_is_asked_about_and_its_pack_is_filled(site, phone, screenshot):
    site.run_code(ACCOUNT.format("filler"))
    page = log_in(phone, site, "filler")
    page.goto("/admin/quiz/pack/import/")
    answers = "A) Bern\nB) Wallis\nC) Zug\nLösung:"
    typed = f"Wo liegt Thun?\n{answers} A\nEs liegt am See.\nWo liegt Sitten?\n{answers} B"
    file = {"name": "Liste.txt", "mimeType": "text/plain", "buffer": typed.encode()}
    page.get_by_label("Import into").select_option(label="a new pack")
    page.get_by_label("File:", exact=True).set_input_files(file)
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_label("They explain the question above").check()
    page.get_by_role("button", name="Read the file this way").click()
    page.get_by_role("button", name="Import as shown").click()
    assert_accessible(page)
    screenshot(page, "desk-fill-free-cards", full_page=True)
    page.get_by_role("button", name="Fill the free cards").click()
    expect(page.locator(".messagelist")).to_contain_text("53")
    expect(page.get_by_role("button", name="Publish now")).to_be_visible()


UNKNOWN = """Rätsel;Eins;Zwei;Drei;Gut
Wo liegt Sitten?;Uri;Wallis;Zug;1
Wo steht das GrossmÃ¼nster?;Bern;Basel;Zürich;2
Stand: Mai
"""


@pytest.mark.slow
def test_the_editor_says_what_the_columns_hold_and_clicks_twice(site, phone, screenshot):
    site.run_code(ACCOUNT.format("chooser"))
    page = log_in(phone, site, "chooser")
    page.get_by_role("link", name="Import questions").click()
    page.get_by_label("Import into").select_option(label="a new pack")
    file = {"name": "Verein.csv", "mimeType": "text/csv", "buffer": UNKNOWN.encode()}
    page.get_by_label("File:", exact=True).set_input_files(file)
    page.get_by_role("button", name="Show the preview").click()
    expect(page.get_by_role("heading", name="How should Verein.csv be read?")).to_be_visible()
    assert_accessible(page)
    screenshot(page, "desk-import-columns", full_page=True)

    roles = ["Question", "Answer A", "Answer B", "Answer C", "Which answer is right"]
    for column, role in zip("ABCDE", roles, strict=True):
        page.get_by_label(f"Column {column} holds").select_option(label=role)
    page.get_by_role("button", name="Read the table this way").click()
    expect(page.locator("#content")).to_contain_text("Row 3: The accents look garbled")
    page.get_by_label("Import these questions").check()
    page.get_by_role("button", name="Read the file this way").click()
    marked = page.locator(".import-question .right span")
    expect(marked).to_have_text(["Uri", "Basel"])

    page.get_by_label("The right answer is given by").select_option(label="its position, counted from 0")
    page.get_by_role("button", name="Import as shown").click()
    expect(page.locator(".messagelist")).to_contain_text("Please look again")
    expect(marked).to_have_text(["Wallis", "Zürich"])
    assert_accessible(page)
    screenshot(page, "desk-import-preview", full_page=True)
    page.set_viewport_size({"width": 360, "height": 640})
    screenshot(page, "desk-import-preview-phone", full_page=True)

    page.get_by_role("button", name="Import as shown").dblclick(delay=30)
    expect(page.locator("h1").last).to_contain_text("Imported into the draft")
    page.goto("/admin/quiz/pack/")
    expect(page.get_by_role("row", name="Verein")).to_have_count(1)
