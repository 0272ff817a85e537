"""A picture on a question: at the desk, in a release, and for players."""

import json
import random
import re
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256
from io import BytesIO

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import ExifTags, Image
from pypdf import PdfReader

from quiz.editorial import corrections, drafts, editing, history, offering, question_pictures
from quiz.editorial.publishing import NotPublishable, make_live_again, publish
from quiz.live import snapshot
from quiz.models import Language, QuestionPicture
from quiz.offline.copy import OfflineCopy
from quiz.packs import review
from quiz.packs.draft import CannotBeSource
from quiz.packs.progress import State, state_of
from quiz.printing.booklet import booklet
from quiz.website import files
from tests.forms import Form
from tests.game.tables import Game, over_test_client

from .pack_edits import copy_of, for_players, save
from .pictured import DESCRIBED, give_picture, photo
from .screens import Screen

TYPED = {f"{code}_description": words for code, words in DESCRIBED.items()}


def address(digest):
    return f"/pictures/questions/{digest}.webp"


def at_desk(digest):
    return f"/admin/quiz/question/picture/{digest}.webp"


def descriptions(pack):
    """Those that the next release would hold."""
    wordings = for_players(pack).translations
    return {code: wording.description for code, wording in wordings.items() if wording.description}


def looked_up(client, language="fr"):
    return client.get(f"/api/v1/cards/hearts-8/?lang={language}").json()


def a_day_passes():
    QuestionPicture.objects.update(received_at=timezone.now() - timedelta(hours=25))


# From the desk to the players


def test_a_picture_reaches_players_with_the_release_and_not_before(classic, editor, entry, client):
    exif = Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "Matterhorn, 4478 m"
    screen = editor()
    assert screen.save(picture=photo(exif=exif), **TYPED).status_code == 302
    digest = entry().picture
    assert looked_up(client)["picture"] is None
    assert client.get(address(digest)).status_code == 404
    assert client.get(at_desk(digest)).status_code == 302
    assert screen.client.get(at_desk(digest))["Content-Type"] == "image/webp"
    publishing = screen.client.get(f"/admin/quiz/pack/{classic.pk}/publish/").text
    assert at_desk(digest) in publishing
    assert DESCRIBED["it"] in publishing

    before = classic.releases.get().content.question_hashes
    after = publish(classic).content.question_hashes
    assert [card for card in before if before[card] != after[card]] == ["hearts-8"]
    assert looked_up(client)["picture"] == {"url": address(digest), "description": DESCRIBED["fr"]}
    assert looked_up(client)["card"]["picture"] is None
    assert client.get("/api/v1/packs/classic/?lang=fr").json()["cards"][7] == looked_up(client)
    assert (
        f'src="{address(digest)}" alt="{DESCRIBED["fr"]}" lang="fr"' in client.get("/fr/cards/hearts-8/").text
    )
    served = client.get(address(digest))
    assert Image.open(BytesIO(served.content)).size == (800, 600)
    assert b"Matterhorn" not in served.content + served.serialize_headers()


def test_a_release_without_pictures_has_the_json_and_the_hashes_that_it_always_had(classic, client):
    shipped = json.loads((settings.SHIPPED_PACKS_DIR / "classic.json").read_bytes())
    release = classic.releases.get()
    assert release.data["questions"] == shipped["questions"]
    text = shipped["questions"][7]["translations"]["de"]
    known = sha256(json.dumps([text["question"], text["answers"]]).encode()).hexdigest()[:8]
    assert release.content.question_hashes["hearts-8"] == known
    assert "picture" not in client.get("/de/cards.json").json()["cards"]["hearts-8"]


def test_a_lookup_with_a_picture_costs_no_query(classic, client, django_assert_num_queries, monkeypatch):
    give_picture(classic)
    publish(classic)
    monkeypatch.setattr(snapshot, "RECHECK_SECONDS", 60)
    snapshot.current()
    with django_assert_num_queries(0):
        assert looked_up(client)["picture"]


def test_a_table_keeps_the_picture_of_its_release(classic, client):
    first = give_picture(classic)
    publish(classic)
    game = Game(over_test_client(client))
    give_picture(classic, sky="pink")
    publish(classic)
    assert game.up_to_a_question()["question"]["picture"]["url"] == address(first)
    assert client.get(address(first)).status_code == 200


def test_the_preview_shows_a_file_that_was_only_chosen(classic, editor, entry, client):
    screen = editor()
    screen.url = screen.url.replace("/edit/", "/preview/")
    page = screen.save(picture=photo(), preview="de", **TYPED).text
    digest = QuestionPicture.objects.get().digest
    assert f'src="{at_desk(digest)}" alt="{DESCRIBED["de"]}"' in page
    assert (entry().picture, client.get(address(digest)).status_code) == ("", 404)
    assert "is not a JPEG" in screen.save(picture=SimpleUploadedFile("a.jpg", b"text"), preview="de").text


@pytest.mark.slow
def test_the_copy_and_the_website_hold_only_the_pictures_of_their_packs(classic, client):
    private = copy_of(classic)
    public, unlisted = give_picture(classic), give_picture(private, sky="pink")
    offering.place(private, unlisted=True, continues=None)
    publish(classic)
    publish(private)
    give_picture(classic, sky="green")
    private.refresh_from_db()

    site = snapshot.current()
    index = OfflineCopy(site).index({})
    assert index["questionPictures"] == [address(public)]
    own_copy = OfflineCopy(site, unlisted=private.public_name)
    assert set(own_copy.question_pictures()) == {address(public), address(unlisted)}
    assert client.get(address(unlisted))["X-Robots-Tag"] == "noindex"

    exported = dict(files.of(site))
    assert [name for name in exported if name.startswith("pictures/")] == [address(public)[1:]]
    assert exported[address(public)[1:]] == client.get(address(public)).content
    assert not any(unlisted.encode() in content for content in exported.values())
    assert f'src="../../..{address(public)}"'.encode() in exported["de/cards/hearts-8/index.html"]
    assert json.loads(exported["api/v1/packs/classic/fr.json"])["cards"][7]["picture"]["url"] == address(
        public
    )
    in_a_game = json.loads(exported["fr/cards.json"])["cards"]["hearts-8"]["picture"]
    assert in_a_game == {"url": address(public)[1:], "description": DESCRIBED["fr"], "language": "fr"}


def test_the_booklet_prints_it_beside_its_question(classic):
    give_picture(classic)
    pages = PdfReader(BytesIO(booklet(publish(classic), Language.objects.get(pk="fr")))).pages
    (page,) = [each for each in pages if each.images]
    assert page.images[0].image.size == (800, 600)
    assert DESCRIBED["fr"] in page.extract_text()
    assert "Cervin" in page.extract_text()


# Descriptions


def test_nothing_is_published_until_the_source_describes_todays_picture(classic, editor, entry):
    editor().save(picture=photo())
    assert state_of(entry(), "de") == State.MISSING
    with pytest.raises(NotPublishable, match="needs a description"):
        publish(classic)
    editor().save(**TYPED)
    publish(classic)

    page = editor().save(picture=photo("pink"), follow=True).text
    assert "The description is that of another picture." in page
    assert {state_of(entry(), code) for code in DESCRIBED} == {State.OUT_OF_DATE}
    with pytest.raises(NotPublishable, match="needs a description"):
        publish(classic)
    editor().save(de_confirm="on", fr_confirm="on")
    assert descriptions(classic) == {code: DESCRIBED[code] for code in ("de", "fr")}


def test_a_translation_without_a_current_description_is_played_with_the_sources(classic, editor, client):
    give_picture(classic, described={code: DESCRIBED[code] for code in ("de", "fr")})
    editor().save(de_description="Ein Gipfel im Schnee")
    warnings = review.concerns(drafts.read(classic), {"fr": "French"})
    assert "French: players get the description of the picture in the source language." in str(warnings)
    publish(classic)
    for language in ("fr", "it"):  # out of date, and missing
        lookup = looked_up(client, language)
        assert (lookup["language"], lookup["picture"]["description"]) == (language, "Ein Gipfel im Schnee")
    assert 'alt="Ein Gipfel im Schnee" lang="de"' in client.get("/fr/cards/hearts-8/").text


def test_a_description_that_is_missing_is_not_said_to_have_changed(editor):
    screen = editor().save(picture=photo(), de_description="Ein Berg", follow=True).text
    assert "Players get the description of the picture in the source language." in screen
    assert "Changed in the source" not in screen


def test_mending_another_part_vouches_for_no_description(classic, editor, translator):
    give_picture(classic)
    editor().save(de_description="Ein Gipfel im Schnee")
    translator("fr").save(fr_explanation="Autrement.")
    translator("it").save(it_description="Una cima innevata")
    assert descriptions(classic) == {"de": "Ein Gipfel im Schnee", "it": "Una cima innevata"}


def test_a_sharper_picture_keeps_its_descriptions_if_the_editor_says_so(classic, editor, entry):
    first = give_picture(classic)
    editor().save(picture=photo(size=(1200, 900)), keep="on")
    assert entry().picture != first
    assert descriptions(classic) == DESCRIBED


def test_a_stale_description_does_not_become_the_source(classic, editor):
    give_picture(classic)
    moved = drafts.read(classic).with_source_language("fr")
    assert all(map(moved.entries["hearts-8"].has_current_description, DESCRIBED))
    editor().save(de_description="Ein Gipfel im Schnee")
    with pytest.raises(CannotBeSource):
        drafts.read(classic).with_source_language("fr")


def test_publishing_warns_of_a_description_that_names_the_right_answer(classic):
    give_picture(classic, described=DESCRIBED | {"en": "A peak of 4478 m"})
    (warning,) = review.concerns(drafts.read(classic), {"de": "German", "en": "English"})
    assert str(warning) == "English: the description of the picture names the right answer. (hearts-8)"


# Two people, and saves that fail


def test_a_description_written_while_the_picture_was_replaced_is_out_of_date(classic, editor, translator):
    give_picture(classic)
    french = translator("fr")
    editor().save(picture=photo("pink"), de_description="Ein Berg am Abend")
    assert french.save(fr_description="Un pic").status_code == 302
    assert drafts.read(classic).entries["hearts-8"].texts["fr"].description.words == "Un pic"
    assert descriptions(classic) == {"de": "Ein Berg am Abend"}


def test_a_save_from_an_older_page_keeps_the_picture(classic, editor, entry):
    earlier = editor()
    editor().save(picture=photo(), **TYPED)
    earlier.save(de_explanation="Anders.")
    assert (bool(entry().picture), entry().source.explanation) == (True, "Anders.")
    assert descriptions(classic) == DESCRIBED


def test_two_pictures_clash_and_saving_again_needs_no_file(classic, editor, entry):
    second = editor()
    theirs = give_picture(classic)
    page = second.save(picture=photo("pink"))
    (mine,) = QuestionPicture.objects.exclude(pk=theirs).values_list("pk", flat=True)
    assert (page.status_code, entry().picture) == (409, theirs)
    assert re.search(f"<td><img[^>]*{theirs}[^>]*></td><td><img[^>]*{mine}", page.text)
    second.again(page).save()
    assert entry().picture == mine


@pytest.mark.parametrize(
    "mishap", [{"fr_right": "4158 m", "fr_wrong1": "4478 m"}, {"seen": "of another version"}]
)
def test_a_refused_save_keeps_the_chosen_file(classic, editor, entry, mishap):
    screen = editor()
    page = screen.save(picture=photo(), **mishap)
    assert "This picture is not saved yet." in page.text
    assert entry().picture == ""
    screen.again(page).save(fr_right="4478 m", fr_wrong1="4158 m")
    assert entry().picture == QuestionPicture.objects.get().digest


def test_an_ended_login_asks_for_the_file_by_name(editor):
    screen = editor()
    screen.client.logout()
    page = screen.save(picture=photo(), **TYPED).text
    assert "Choose again: Matterhorn.jpg" in page
    assert DESCRIBED["de"] in page
    assert not QuestionPicture.objects.exists()


def test_a_chosen_file_that_has_been_cleared_away_is_asked_for_again(editor, entry):
    screen = editor()
    page = screen.send({"chosen_picture": "0123456789abcdef", "de-explanation": "Anders."})
    assert "has waited too long" in page.text
    screen.again(page).save()
    assert (entry().picture, entry().source.explanation) == ("", "Anders.")


def test_a_file_that_is_no_picture_is_refused_and_the_text_stays(editor, entry):
    page = editor().save(picture=SimpleUploadedFile("a.jpg", b"text"), **TYPED).text
    assert "is not a JPEG" in page
    assert DESCRIBED["de"] in page
    assert entry().source.description.words == ""


def test_a_translator_describes_the_picture_but_cannot_change_it(classic, translator, entry):
    digest = give_picture(classic)
    for typed in ({"picture": photo("pink")}, {"remove_picture": "on"}):
        assert "Only an editor can change the picture." in translator("fr").send(typed).text
    assert list(QuestionPicture.objects.values_list("pk", flat=True)) == [entry().picture] == [digest]


def test_a_picture_needs_its_question(classic, desk):
    save(classic, drafts.read(classic).with_entries({"hearts-8": None}))
    page = Screen(desk("editor"), classic).save(picture=photo()).text
    assert "A picture is saved with its question." in page
    assert "This picture is not saved yet." in page


# Moving, going back and clearing away


def test_it_follows_a_swap_and_a_copy(classic):
    digest = give_picture(classic)
    editing.swap(classic, "hearts-8", "clubs-2", None)
    entries = drafts.read(copy_of(classic)).for_players().entries
    assert {card: each.picture for card, each in entries.items() if each.picture} == {"clubs-2": digest}
    assert entries["clubs-2"].translations["it"].description == DESCRIBED["it"]


def test_a_removed_picture_comes_back_from_the_history_and_from_a_release(classic, editor, entry, client):
    plain = entry()
    digest = give_picture(classic)
    pictured, moment, release = entry(), history.steps(classic)[0].moment, publish(classic)
    screen = editor()
    screen.send({"remove_picture": "on"})
    assert entry().to_json() == plain.to_json()
    publish(classic)
    assert at_desk(digest) in screen.client.get(screen.url.replace("/edit/", "/versions/")).text
    history.restore(classic, "hearts-8", moment, None)
    assert entry().to_json() == pictured.to_json()
    make_live_again(release)
    assert looked_up(client)["picture"]["url"] == address(digest)


def test_only_pictures_that_nothing_names_are_cleared_away(classic, desk):
    released = give_picture(classic, sky="red")
    publish(classic)
    in_history, in_draft = give_picture(classic, sky="green"), give_picture(classic, sky="blue")
    other = copy_of(classic)
    of_other_pack = give_picture(other, sky="pink")
    question_pictures.keep(question_pictures.made_from(photo("black")))  # its form was never saved
    a_day_passes()
    waiting = question_pictures.keep(question_pictures.made_from(photo("white")))
    kept = {released, in_history, in_draft, waiting}
    assert set(QuestionPicture.objects.values_list("pk", flat=True)) == kept | {of_other_pack}
    Form(desk("publisher"), f"/admin/quiz/pack/{other.pk}/delete/", 'name="post"').send()
    assert set(QuestionPicture.objects.values_list("pk", flat=True)) == kept


def test_even_noise_is_made_light_enough_for_a_whole_pack_to_be_imported():
    noise, file = Image.frombytes("RGB", (1400, 1000), random.Random(1).randbytes(4_200_000)), BytesIO()
    noise.save(file, "JPEG")
    content = question_pictures.made_from(SimpleUploadedFile("noise.jpg", file.getvalue()))
    assert question_pictures.MAX_BYTES / 2 < len(content) <= question_pictures.MAX_BYTES


def test_an_upgrade_does_not_put_another_question_under_the_owners_picture(classic, shipped):
    old = shipped["classic"]
    digest = give_picture(classic, described={"de": ""})
    source = old.entries["hearts-8"].source
    other = replace(source, asked=replace(source.asked, question="Wie hoch ist der Dom?"))
    new = old.with_entries({"hearts-8": old.entries["hearts-8"].with_source(other)})
    entry = corrections.corrected(drafts.read(classic), old, new).entries["hearts-8"]
    assert (entry.picture, entry.source.asked) == (digest, source.asked)
