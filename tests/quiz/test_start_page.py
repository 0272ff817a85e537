"""The desk's start page, and the shortcuts on an owner's way to her website."""

from pytest_django.asserts import assertContains, assertNotContains

from quiz.editorial import drafts, offering
from quiz.editorial.publishing import publish
from quiz.models import Pack, Site, Website
from quiz.website import exports
from tests.forms import Form

from .pack_edits import copy_of, reword, reworded, save

START = "/admin/"
SHIPPED = "/admin/quiz/pack/shipped/"
WAITING = "Changes wait to be published."


def own_default(classic):
    mine = copy_of(classic, "mine")
    publish(mine)
    offering.make_default(mine)
    return mine


def retired():
    return set(Pack.objects.filter(retired=True).values_list("slug", flat=True))


def test_a_pack_says_when_its_changes_are_not_published(classic, desk):
    editor = desk("editor")
    reword(classic, "hearts-8", "de", explanation="Neu.")
    pages = [START, f"/admin/quiz/pack/{classic.pk}/"]
    for page in pages:
        assertContains(editor.get(page), WAITING)
    publish(classic)
    for page in pages:
        assertNotContains(editor.get(page), WAITING)


def test_a_pack_offers_publishing_and_the_translators_sheet_while_there_is_work_for_them(classic, desk):
    editor, page = desk("editor"), f"/admin/quiz/pack/{classic.pk}/"
    sheet = f"{page}export/?format=translator"
    for link in sheet, f"{page}publish/":
        assertNotContains(editor.get(page), link)
    reword(classic, "hearts-3", "it")
    for link in sheet, f"{page}publish/":
        assertContains(editor.get(page), link)
    assert editor.get(sheet).filename == "classic-translator.xlsx"


def test_a_translator_is_told_of_her_own_work_only(classic, desk):
    reword(classic, "hearts-2", "de", question="Neu?")
    reword(classic, "hearts-3", "it")
    assertContains(desk("translator", ["it"]).get(START), "2 translations need you.")
    page = desk("translator", ["fr"]).get(START)
    assertContains(page, "1 translation needs you.")
    for not_hers in "/admin/guide/", "/admin/website/", "Your website":
        assertNotContains(page, not_hers)


def test_the_sites_own_packs_come_before_the_shipped_ones(classic, desk):
    Site.objects.update(loaded_packs=["classic", "family"])
    for slug in "family", "older", "newer":
        copy_of(classic, slug)
    tiles = desk("editor").get(START).context["tiles"]
    assert [tile.pack.slug for tile in tiles] == ["classic", "newer", "older", "family"]


def test_the_shipped_packs_are_retired_together_but_never_the_owners_questions(classic, shipped, desk):
    change = drafts.Change(drafts.Reason.SHIPPED)
    drafts.create(shipped["family"], change)
    rewritten = drafts.create(shipped["expert"], change)
    content = drafts.read(rewritten)
    for card in content.entries:
        content = reworded(content, card, "de", question=f"Eigene Frage zu {card}?")
    save(rewritten, content)
    own_default(classic)

    publisher = desk("publisher")
    assertContains(publisher.get("/admin/website/"), SHIPPED)
    assert publisher.post(f"{SHIPPED}?then=website", {"pack": ["family"]}).url == "/admin/website/"
    assert retired() == {"family"}
    publisher.post(SHIPPED, {"pack": ["classic", "expert", "mine"]})
    assert retired() == {"classic", "family"}
    assertNotContains(publisher.get("/admin/website/"), SHIPPED)


def test_the_default_pack_is_not_retired_with_the_shipped_ones(classic, desk):
    publisher = desk("publisher")
    assertContains(publisher.get(SHIPPED), "First publish a pack of your own")
    assertContains(publisher.post(SHIPPED, {"pack": "classic"}, follow=True), "cannot be retired")
    assert retired() == set()


def test_a_mistyped_mail_address_stops_the_download(classic, desk):
    form = Form(desk("publisher"), "/admin/website/")
    reply = form.send({"download": "1", "report_address": "quiz.example.org"})
    assertContains(reply, "Enter a valid email address.")
    assert exports.last_download() is None
    assert Website.load().report_address == ""
