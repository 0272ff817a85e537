"""DeepL drafts what a pack lacks, and players get nothing of it until a person has confirmed it."""

import logging
import socket
import stat
import threading
from dataclasses import replace

import pytest
from deepl import http_client
from pytest_django.asserts import assertContains, assertNotContains

from quiz.editorial import drafts, history
from quiz.editorial.drafts import Change, Reason
from quiz.editorial.publishing import publish
from quiz.machine import drafting, secret, service
from quiz.models import Language
from quiz.packs.content import MAX_ANSWER, Origin
from quiz.packs.texts import Text
from quiz.packs.validation import pack_faults
from tests.deepl_stand_in import KEY, StandIn
from tests.forms import Form
from tests.quiz.pack_edits import for_players, reword, save
from tests.quiz.pictured import give_picture
from tests.quiz.screens import Screen

SECRET_PAGE = "/admin/quiz/pack/deepl/"
CARDS = ["hearts-2", "hearts-8", "joker-1"]
TYPED = Text.from_parts(["Écrit à la main ?", "un", "deux", "trois", ""], Origin.EDITOR.value)


@pytest.fixture
def deepl(settings, tmp_path, monkeypatch):
    monkeypatch.setattr(http_client, "max_network_retries", 0)
    monkeypatch.setattr(drafting, "BATCH_SECONDS", 600)
    with StandIn() as stand_in:
        settings.DEEPL_SERVER_URL, settings.DEEPL_AUTH_KEY = stand_in.url, KEY
        settings.DEEPL_SECRET_FILE = tmp_path / "deepl_key"
        yield stand_in


def pack_in(language, shipped, cards):
    classic = shipped["classic"].with_source_language(language)
    entries = {
        card: replace(classic.entries[card], texts={language: classic.entries[card].source}) for card in cards
    }
    own = replace(classic, slug="own", title={language: "Werkstatt"}, entries=entries)
    return drafts.create(own, Change(Reason.CREATE))


@pytest.fixture
def pack(db, shipped):
    """Three German questions."""
    return pack_in("de", shipped, CARDS)


@pytest.fixture
def editor(desk):
    return desk("editor")


def page_of(pack, language=""):
    return f"/admin/quiz/pack/{pack.pk}/machine/" + (language and f"{language}/")


def screen_of(pack, card="hearts-8"):
    return f"/admin/quiz/question/{pack.pk}/{card}/edit/"


def run(client, pack, *languages):
    return client.post(page_of(pack), {"language": languages}, follow=True)


def review(client, pack, language="fr"):
    return Form(client, page_of(pack, language), 'name="last"')


def text(pack, card="hearts-8", language="fr"):
    return drafts.read(pack).entries[card].texts.get(language)


def origins(pack, language="fr"):
    entries = drafts.read(pack).entries.values()
    return [entry.texts[language].origin for entry in entries if language in entry.texts]


def add_french(pack, card, typed=TYPED):
    draft = drafts.read(pack)
    save(pack, draft.with_text(card, "fr", typed.translating(draft.entries[card].source)))


@pytest.mark.slow
def test_a_german_pack_goes_live_in_french_only_once_it_is_confirmed(deepl, db, shipped, editor, client):
    pack = pack_in("de", shipped, shipped["classic"].entries)
    assertContains(run(editor, pack, "fr"), "Read 56 drafts")
    publish(pack)
    lookup = client.get("/api/v1/cards/hearts-8/?lang=fr").json()
    assert (lookup["language"], lookup["fallback"]) == ("de", True)
    assert pack.releases.get().content.title == {"de": "Werkstatt"}
    assertContains(
        editor.get(f"/admin/quiz/pack/{pack.pk}/publish/"),
        "Français: players get 55 cards in the source language (machine draft",
    )

    page, pages = editor.get(page_of(pack, "fr")), 0
    while 'name="read"' in page.text:
        page, pages = Form(editor, page, 'name="read"').send(follow=True), pages + 1
    assert pages == 4
    assert publish(pack).content.title["fr"] == "[FR] Werkstatt"
    french = client.get("/api/v1/cards/hearts-8/?lang=fr").json()
    assert [each["text"] for each in french["answers"]] == [
        f"[FR] {each['text']}" for each in lookup["answers"]
    ]
    assert french["correct"] == lookup["correct"]
    assertContains(client.get("/en/about/"), "55 texts: machine-translated, confirmed by this site’s editors")


def test_the_question_is_the_context_and_english_is_british(deepl, pack, editor):
    run(editor, pack, "en")
    source = text(pack, language="de")
    (request,) = [each for each in deepl.requests if each.get("context") == source.asked.question]
    assert (request["text"], request["source_lang"], request["target_lang"]) == (
        [*source.parts],
        "DE",
        "EN-GB",
    )


def test_german_is_swiss(deepl, db, shipped, editor):
    pack = pack_in("en", shipped, ["hearts-8"])
    deepl.words[text(pack, language="en").asked.question] = "Wie groß ist „GROẞ“?"
    run(editor, pack, "de")
    assert text(pack, language="de").asked.question == "Wie gross ist «GROSS»?"


def test_a_pictures_description_is_drafted_with_its_text_or_alone_and_waits_to_be_read(deepl, pack, editor):
    add_french(pack, "hearts-8")
    digest = give_picture(pack, ["hearts-2", "hearts-8"], described={"de": "Ein Berg"})
    run(editor, pack, "fr")
    assert text(pack, "hearts-2").description.words == text(pack).description.words == "[FR] Ein Berg"
    assert (text(pack).parts, text(pack).origin) == (TYPED.parts, TYPED.origin)
    assert for_players(pack).translations["fr"].description == ""
    assertContains(editor.get(page_of(pack, "fr")), f"{digest}.webp", count=2)

    earlier = review(editor, pack)
    give_picture(pack, described={"de": "Ein Berg"}, sky="pink")
    earlier.send()
    assert for_players(pack, "hearts-2").translations["fr"].description == "[FR] Ein Berg"
    assert for_players(pack).translations["fr"].description == ""
    run(editor, pack, "fr")
    review(editor, pack).send()
    assert for_players(pack).translations["fr"].description == "[FR] Ein Berg"


def test_a_description_that_a_person_wrote_is_not_drafted_again(deepl, pack, editor):
    add_french(pack, "hearts-8")
    give_picture(pack, described={"de": "Ein Berg", "fr": "Un pic"})
    give_picture(pack, described={"de": "Ein Gipfel"})
    run(editor, pack, "fr")
    assert text(pack).description.words == "Un pic"


def test_a_question_without_an_explanation_gets_none(deepl, pack, editor):
    reword(pack, "hearts-8", "de", explanation="")
    run(editor, pack, "fr")
    assert (len(text(pack).asked.answers), text(pack).explanation) == (3, "")


def test_one_question_is_drafted_and_confirmed_on_its_screen(deepl, pack, editor):
    page = Form(editor, screen_of(pack), 'name="card"').send(follow=True)
    assert [each["target_lang"] for each in deepl.requests] == ["FR", "IT", "EN-GB"]
    assertContains(page, "Machine-translated.", count=3)
    Form(editor, page, 'id="question"').send({"fr-confirm": "on", "it-question": "Rivista?"})
    entry = drafts.read(pack).for_players().entries["hearts-8"]
    assert {code: each.origin for code, each in entry.translations.items()} == {
        "de": Origin.MODEL_CHECKED,
        "fr": Origin.MACHINE_CONFIRMED,
        "it": Origin.EDITOR,
    }


def test_a_persons_text_is_never_replaced_however_unfinished_or_old(deepl, pack, editor):
    run(editor, pack, "fr")
    review(editor, pack).send()
    add_french(pack, "hearts-2", Text.from_parts(["À moitié", "", "", "", ""], Origin.EDITOR.value))
    add_french(pack, "hearts-8")
    reword(pack, "hearts-8", "de", question="Neu?")
    before, calls = drafts.read(pack), deepl.calls
    assertContains(run(editor, pack, "fr"), "nothing left to draft")
    assert (drafts.read(pack), deepl.calls) == (before, calls)


def test_a_confirmed_draft_is_drafted_again_once_its_answers_are_out_of_date(deepl, pack, editor):
    run(editor, pack, "fr")
    review(editor, pack).send()
    add_french(pack, "hearts-2")
    for card in ("hearts-2", "hearts-8"):
        reword(pack, card, "de", answers=("x", "y", "z"))
    run(editor, pack, "fr")
    assert origins(pack) == [Origin.EDITOR, Origin.MACHINE_DRAFT, Origin.MACHINE_CONFIRMED]
    assert text(pack).asked.answers == ("[FR] x", "[FR] y", "[FR] z")


def test_what_people_do_while_deepl_works_stands(deepl, pack, editor, monkeypatch):
    store = drafting._store

    def after_two_edits(*arguments):
        add_french(pack, "hearts-2")
        reword(pack, "hearts-8", "de", answers=("x", "y", "z"))
        return store(*arguments)

    monkeypatch.setattr(drafting, "_store", after_two_edits)
    assertContains(run(editor, pack, "fr"), "1 text is left to draft")
    assert (text(pack, "hearts-2"), text(pack, "hearts-8")) == (TYPED, None)
    assert text(pack, "joker-1").is_machine_draft


def test_a_translation_typed_while_deepl_drafts_its_card_is_a_persons_and_stays(deepl, pack, editor):
    screen = Screen(editor, pack)
    run(editor, pack, "fr")
    screen.save(fr_question="Écrit à la main ?", fr_right="un", fr_wrong1="deux", fr_wrong2="trois")
    assert (text(pack), text(pack).origin) == (TYPED, Origin.EDITOR)
    reword(pack, "hearts-8", "de", question="Neu?")
    run(editor, pack, "fr")
    assert text(pack) == TYPED


def test_a_draft_whose_right_answer_is_a_wrong_one_of_the_source_cannot_be_ticked(deepl, pack, editor):
    deepl.words = {"4478 m": "4158 m", "4158 m": "4478 m"}
    run(editor, pack, "fr")
    assertContains(editor.get(page_of(pack, "fr")), "is a wrong answer in the source language", count=1)
    review(editor, pack).send()
    assert text(pack).is_machine_draft


def test_a_text_that_was_cut_off_reaches_no_player(deepl, pack, editor):
    deepl.words = {text(pack, language="de").asked.right: "long " * 100, "Werkstatt": "atelier " * 20}
    run(editor, pack, "fr")
    assertContains(editor.get(page_of(pack, "fr")), "was cut off", count=2)
    review(editor, pack).send()
    pack.refresh_from_db()
    assert text(pack).is_machine_draft
    assert "fr" not in pack.title

    Screen(editor, pack).save(fr_confirm="on")
    assert not text(pack).is_machine_draft
    faults = pack_faults(drafts.read(pack).for_players())
    assert [(each.card.code, each.language) for each in faults if "was cut off" in each.message] == [
        ("hearts-8", "fr")
    ]


def test_a_draft_of_an_earlier_source_cannot_be_ticked_and_is_drafted_again(deepl, pack, editor):
    run(editor, pack, "fr")
    reword(pack, "hearts-8", "de", answers=("x", "y", "z"))
    assertContains(editor.get(page_of(pack, "fr")), "The source text has changed since.", count=1)
    review(editor, pack).send()
    assert text(pack).is_machine_draft
    run(editor, pack, "fr")
    assert text(pack).asked.answers == ("[FR] x", "[FR] y", "[FR] z")


def test_a_page_confirms_only_what_was_ticked_and_is_still_as_it_was_read(deepl, pack, editor):
    run(editor, pack, "fr")
    page = review(editor, pack)
    _title, *questions = page.fields["read"]
    reword(pack, "hearts-8", "de", question="Neu?")
    run(editor, pack, "fr")
    reply = page.send({"read": questions}, follow=True)
    assertContains(reply, "2 texts are confirmed.")
    assertContains(reply, "1 text was left as it is")
    assert origins(pack) == [Origin.MACHINE_CONFIRMED, Origin.MACHINE_DRAFT, Origin.MACHINE_CONFIRMED]
    pack.refresh_from_db()
    assert "fr" not in pack.title


def test_a_tick_on_an_old_screen_does_not_confirm_a_newer_draft(deepl, pack, editor):
    run(editor, pack, "fr")
    screen = Form(editor, screen_of(pack), 'id="question"')
    reword(pack, "hearts-8", "de", question="Neu?")
    run(editor, pack, "fr")
    screen.send({"fr-confirm": "on"})
    assert text(pack).is_machine_draft


def test_a_title_that_somebody_typed_meanwhile_stays(deepl, pack, editor):
    run(editor, pack, "fr")
    page = review(editor, pack)
    save(pack, replace(drafts.read(pack), title={"de": "Werkstatt", "fr": "Atelier"}))
    page.send()
    pack.refresh_from_db()
    assert pack.title["fr"] == "Atelier"


def test_answers_that_come_back_alike_or_too_long_are_kept_for_mending(deepl, pack, editor):
    first, second, third = text(pack, language="de").asked.answers
    deepl.words = {first: "pareil", second: "pareil", third: "long " * 100}
    run(editor, pack, "fr")
    assert (len(text(pack).asked.answers[2]), text(pack).asked.answers[2][-1]) == (MAX_ANSWER, "…")
    assertContains(editor.get(page_of(pack, "fr")), "The three answers must be different.", count=1)
    review(editor, pack).send()
    assert text(pack).is_machine_draft


def test_drafting_and_confirming_are_steps_that_can_be_taken_back(deepl, pack, editor):
    run(editor, pack, "fr")
    review(editor, pack).send()
    confirmed, drafted, _made = history.steps(pack)
    assert (drafted.what, drafted.who) == ("Drafted by machine", editor.user.username)
    history.take_back(pack, confirmed.moment, None)
    assert origins(pack) == [Origin.MACHINE_DRAFT] * 3
    history.take_back(pack, drafted.moment, None)
    assert origins(pack) == []


def test_a_translator_drafts_and_confirms_their_own_language_only(deepl, pack, desk, editor):
    french = desk("translator", ["fr"])
    run(french, pack, "fr", "it")
    assert {each["target_lang"] for each in deepl.requests} == {"FR"}
    run(editor, pack, "it")
    assert french.post(page_of(pack, "it"), review(editor, pack, "it").fields).status_code == 403
    review(french, pack).send()
    assert origins(pack) == [Origin.MACHINE_CONFIRMED] * 3


def test_a_language_of_unconfirmed_drafts_cannot_become_the_source(deepl, pack, editor):
    run(editor, pack, "fr")
    settings = Form(editor, f"/admin/quiz/pack/{pack.pk}/change/")
    assertContains(settings.send({"source_language": "fr", "title_fr": "Atelier"}), "First bring these cards")


def test_a_long_run_goes_batch_by_batch_and_sends_each_text_once(deepl, pack, editor, monkeypatch):
    monkeypatch.setattr(drafting, "BATCH_SECONDS", 0)
    assertContains(run(editor, pack, "fr"), "3 texts are left to draft")
    as_script = {"data": {"language": "fr"}, "headers": {"Accept": "application/json"}}
    assert [editor.post(page_of(pack), **as_script).json() for _batch in range(3)] == [
        {"drafted": 1, "remaining": 2},
        {"drafted": 1, "remaining": 1},
        {"next": page_of(pack)},
    ]
    assert len(deepl.requests) == 4
    assertContains(editor.get(page_of(pack)), "The machine drafts are ready.", count=1)


# What can go wrong


def test_a_spent_quota_keeps_what_was_drafted(deepl, pack, editor):
    deepl.quota = 3
    page = run(editor, pack, "fr")
    assertContains(page, "The DeepL quota is used up.")
    assertContains(page, "1 text is left to draft.")
    assert origins(pack) == [Origin.MACHINE_DRAFT] * 2


@pytest.mark.parametrize("key", ["wrong-key", "clé-à-accents", "two\nlines"])
def test_a_wrong_key_is_named_as_the_cause_but_never_shown_or_logged(
    deepl, pack, editor, settings, caplog, key
):
    settings.DEEPL_AUTH_KEY = key
    with caplog.at_level(logging.DEBUG):
        page = run(editor, pack, "fr")
    assertContains(page, "DeepL does not accept the key.")
    assert key not in page.text + caplog.text


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ((429, {}), "DeepL is getting too many requests."),
        ((503, {}), "DeepL answered with error 503."),
        ((200, "Welcome to the hotel’s network"), "DeepL’s reply could not be understood."),
    ],
)
def test_each_refusal_has_its_own_message(deepl, pack, editor, reply, message):
    deepl.forced_reply = reply
    assertContains(run(editor, pack, "fr"), message)
    assert origins(pack) == []


@pytest.mark.parametrize("translations", [[], [{"text": "without its other fields"}]])
def test_a_garbled_translation_keeps_those_before_it(deepl, pack, editor, translations):
    def garble_the_third():
        if len(deepl.requests) == 2:
            deepl.forced_reply = (200, {"translations": translations})

    deepl.meanwhile = garble_the_third
    assertContains(run(editor, pack, "fr"), "DeepL’s reply could not be understood.")
    assert origins(pack) == [Origin.MACHINE_DRAFT]


def test_a_time_out_is_told_from_no_connection(deepl, pack, editor, settings, monkeypatch):
    monkeypatch.setattr(http_client, "min_connection_timeout", 0.1)
    monkeypatch.setattr(http_client._BackoffTimer, "BACKOFF_INITIAL", 0.1)
    gave_up = threading.Event()
    deepl.meanwhile = gave_up.wait
    page = run(editor, pack, "fr")
    gave_up.set()
    assertContains(page, "DeepL did not answer in time.")

    with socket.socket() as deaf:  # it holds its port, which no other test's server can then take
        deaf.bind(("127.0.0.1", 0))
        settings.DEEPL_SERVER_URL = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assertContains(run(editor, pack, "fr"), "DeepL cannot be reached.")


def test_a_language_that_deepl_lacks_stops_no_other(deepl, pack, editor):
    Language.objects.create(code="rm", name="Rumantsch")
    page = run(editor, pack, "rm", "fr")
    assertContains(page, "DeepL does not translate into Rumantsch.")
    assertContains(page, "The machine drafts are ready.")
    assert (len(origins(pack)), origins(pack, "rm")) == (3, [])

    save(pack, replace(drafts.read(pack).with_source_language("rm"), title={"rm": "Lavuratori"}))
    assertContains(run(editor, pack, "it"), "DeepL does not translate from Rumantsch.")


def test_only_two_threads_of_a_worker_wait_for_deepl(deepl, pack, editor):
    with service.connect(KEY), service.connect(KEY):
        assertContains(run(editor, pack, "fr"), "Other machine drafts are being made.")
    assertContains(run(editor, pack, "fr"), "The machine drafts are ready.")


# The key


def test_a_missing_scope_is_named(deepl, pack, editor, admin_client, settings):
    deepl.may_translate = False
    assertContains(run(editor, pack, "fr"), "lacks the permission translate:text")
    settings.DEEPL_AUTH_KEY = ""
    assertContains(admin_client.post(SECRET_PAGE, {"secret": KEY}), "translate:text")
    assert not secret.exists()


def test_a_key_whose_quota_is_used_up_is_kept(deepl, admin_client, settings):
    settings.DEEPL_AUTH_KEY, deepl.quota = "", 0
    admin_client.post(SECRET_PAGE, {"secret": KEY})
    assert secret.read() == KEY


def test_without_a_key_nothing_is_offered_or_sent(deepl, pack, editor, settings):
    settings.DEEPL_AUTH_KEY = ""
    assertNotContains(editor.get(screen_of(pack)), "DeepL")
    assertNotContains(editor.get(page_of(pack)), "Draft with DeepL")
    assertContains(run(editor, pack, "fr"), "Machine drafts are off")
    assert deepl.calls == 0


def test_an_administrator_enters_the_key_once_and_can_remove_it(deepl, pack, admin_client, settings):
    settings.DEEPL_AUTH_KEY = ""
    admin_client.cookies["django_language"] = "en"
    refused = admin_client.post(SECRET_PAGE, {"secret": "mistyped"})
    assertContains(refused, "DeepL does not accept the key.")
    assert "mistyped" not in refused.text
    assert not secret.exists()

    from_the_pack = f"{SECRET_PAGE}?pack={pack.slug}"
    assertContains(admin_client.get(page_of(pack)), from_the_pack)
    assert admin_client.post(from_the_pack, {"secret": f" {KEY}\n"}).url == page_of(pack)
    assert stat.S_IMODE(settings.DEEPL_SECRET_FILE.stat().st_mode) == 0o600
    assertNotContains(admin_client.get(SECRET_PAGE), KEY)
    assertContains(run(admin_client, pack, "fr"), "The machine drafts are ready.")

    admin_client.post(SECRET_PAGE, {"remove": "yes"})
    assert not secret.exists()


def test_the_environments_key_cannot_be_changed_at_the_desk(deepl, admin_client, settings):
    assertContains(admin_client.post(SECRET_PAGE, {"secret": KEY}), "DEEPL_AUTH_KEY")
    assert not settings.DEEPL_SECRET_FILE.exists()
