import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from quiz.editorial import drafts, offering
from quiz.editorial.drafts import Change, Reason
from quiz.editorial.publishing import publish
from quiz.live import snapshot
from quiz.models import Language, Pack, Release, Site
from tests.forms import Form

from .pack_edits import copy_of, report, reword, save
from .screens import Screen


def url(name, *args):
    return reverse(f"admin:quiz_pack_{name}", args=[getattr(each, "pk", each) for each in args])


def hidden(page):
    return dict(re.findall(r'name="(fingerprint|compared_with)" value="(\w*)"', page.text))


def live(slug="classic"):
    return snapshot.current().releases[slug]


def test_the_grid_marks_each_cell_and_filters(classic, desk):
    reword(classic, "hearts-2", "de", question="<b>Neu?")
    reword(classic, "hearts-3", "it")
    for card, done in (("hearts-4", False), ("hearts-5", True)):
        report(classic, card=card, language="en", done=done)
    client = desk("translator", ["fr"])
    page = client.get(url("overview", classic), {"language": "every"})
    cells = re.findall(r'#language-\w+" aria-label="([^"]+)"', page.text)
    assert len(cells) == 220
    assert [cell for cell in cells if not cell.endswith("done")] == [
        "2 of hearts, Deutsch, done, changed since the release",
        *(
            f"2 of hearts, {each}, out of date, changed since the release"
            for each in Language.objects.exclude(pk="de")
        ),
        f"3 of hearts, {Language.objects.get(pk='it')}, missing or incomplete, changed since the release",
        "4 of hearts, English, done, reported",
    ]
    assert reverse("admin:quiz_question_edit", args=[classic.pk, "hearts-2"]) + "#language-fr" in page.text
    assert "&lt;b&gt;Neu?" in page.text

    def cards(**query):
        page = client.get(url("overview", classic), {"language": "every", **query})
        return [row.card.code for row in page.context["rows"]]

    assert cards(state="changed") == ["hearts-2", "hearts-3"]
    assert len(cards(state="done")) == 53
    crafts = classic.questions.filter(category="crafts").values_list("card", flat=True)
    assert set(cards(category="crafts")) == set(crafts) != set()


def test_query_counts_do_not_grow(classic, desk):
    client = desk("publisher")

    def counts():
        found = []
        for address in [
            reverse("admin:index"),
            reverse("admin:quiz_question_versions", args=[classic.pk, "hearts-2"]),
            url("changelist"),
            *(url(x, classic) for x in ("overview", "publish", "releases", "history")),
        ]:
            client.get(address)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            found.append(len(queries))
        return found

    reword(classic, "joker-1", "de", question="Neu?")
    few, draft = counts(), drafts.read(classic)
    for number in range(3):
        small = replace(draft, slug=f"p{number}", entries={"joker-1": draft.entries["joker-1"]})
        Release.objects.create(
            pack=drafts.create(small, Change(Reason.CREATE)),
            number=1,
            data=small.lettered().to_json(),
            identities=small.identities,
        )
    Language.objects.create(code="rm", name="Rumantsch")
    for card in ("hearts-2", "hearts-3"):
        reword(classic, card, "de", question=card)
        report(classic, card=card)
        publish(classic)
    assert counts() == few
    assert max(few) <= 15


def test_publishing_shows_the_differences_and_publishes_them_once(classic, desk):
    client = desk("publisher")
    assert hidden(client.get(url("publish", classic))) == {}
    reword(classic, "hearts-2", "de", answers=("Eins", "Zwei", "<Drei>"))
    page = client.get(url("publish", classic))
    assert "<ins>&lt;Drei&gt;</ins>" in page.text
    assert "Français: players get 1 card in the source language" in page.text
    for _click in range(2):
        done = client.post(url("publish", classic), hidden(page), follow=True).text
        assert "Release 2 is published." in done
        assert "first shows its stored copy" in done
    assert (live().number, live().published_by) == (2, client.user.username)
    assert list(live().content.entries["hearts-2"].translations) == ["de"]


def test_publish_counts_what_each_language_loses_and_offers_it_for_confirming(editor, desk, classic):
    editor().save(de_question="Wie hoch ist es, das Matterhorn?", en_confirm="on")
    editor("hearts-2").save(right="wrong1")
    client = desk("publisher")
    page = client.get(url("publish", classic))
    assertContains(page, "Français: players get 2 cards in the source language")
    assertContains(page, "English: players get 1 card in the source language")
    french, italian = (row["proposal"] for row in page.context["about_to_be_lost"])
    assert [(each.card, each.language) for each in (french, italian)] == [
        ("hearts-8", "fr"),
        ("hearts-8", "it"),
    ]

    form = Form(client, page, 'name="read"')
    assert "read" not in form.fields
    editor().save(it_explanation="Cambiata.")
    reply = form.send({"read": [french.fingerprint, italian.fingerprint]}, follow=True)
    assertContains(reply, "1 text is confirmed")
    assert set(publish(classic).content.entries["hearts-8"].translations) == {"de", "fr", "en"}
    assertNotContains(client.get(url("publish", classic)), 'name="read"')


def test_a_moved_right_answer_is_shown_in_words_under_its_question(classic, desk):
    client = desk("publisher")
    Screen(client, classic).save(right="wrong2", fr_pick="wrong2", it_pick="wrong2", en_pick="wrong2")
    step = re.search(r'href="([^"]+/history/[^"]+)"', client.get(url("history", classic)).text)[1]
    pages = [client.get(url("publish", classic)), client.get(step)]
    publish(classic)
    pages.append(client.get(url("release", classic, 1)))
    for page, keys in zip(pages, ["BC", "BC", "CB"], strict=True):
        (line,) = page.context["differences"]
        assert [line.old, line.new] == [{"B": "B) 4478 m", "C": "C) 4634 m"}[key] for key in keys]
        assert "Wie hoch ist das Matterhorn?" in page.text


@pytest.mark.parametrize("meanwhile", ["edit", "rollback"])
def test_only_what_was_shown_is_published(classic, desk, meanwhile):
    client = desk("publisher")
    reword(classic, "hearts-2", "fr", question="Un?")
    publish(classic)
    reword(classic, "hearts-2", "fr", question="Deux?")
    shown = hidden(client.get(url("publish", classic)))
    if meanwhile == "edit":
        reword(classic, "hearts-3", "fr", question="Trois?")
    else:
        client.post(url("release", classic, 1))
    number = live().number
    assert "Please look again" in client.post(url("publish", classic), shown, follow=True).text
    assert live().number == number


def test_a_fault_blocks(classic, desk):
    client = desk("publisher")
    reword(classic, "hearts-2", "fr", question="")
    page = client.get(url("publish", classic))
    assert "The question is empty." in page.text
    assert hidden(page) == {}
    client.post(url("publish", classic), {"fingerprint": page.context["fingerprint"], "compared_with": 1})
    assert live().number == 1


def test_each_cause_that_blocks_is_named_once(classic, desk):
    save(classic, drafts.read(classic).with_entries({"joker-1": None, "joker-2": None}))
    reword(classic, "hearts-2", "fr", question="")
    assert list(map(str, desk("editor").get(url("publish", classic)).context["faults"])) == [
        "FR: The question is empty. (hearts-2)",
        "This card has no question. (joker-1, joker-2)",
    ]


def test_after_an_import_all_that_would_be_published_is_shown(classic, desk):
    reword(classic, "hearts-2", "de", question="Half a thought")
    page = desk("publisher").get(url("imported", classic))
    assert "<ins>Half a thought</ins>" in page.text
    assert "Français: players get 1 card in the source language (out of date: 1)" in page.text


def test_an_earlier_release_is_made_live_as_a_new_one(classic, desk):
    client, first = desk("publisher"), live()
    reword(classic, "hearts-2", "fr", question="Zut")
    publish(classic)
    draft = drafts.read(classic)
    assert "Make release 1 live again" in client.get(url("releases", classic)).text
    assert "<del>Zut</del>" in client.get(url("release", classic, 1)).text
    for _click in range(2):
        client.post(url("release", classic, 1))
    assert (live().number, live().data, drafts.read(classic)) == (3, first.data, draft)
    assert client.post(url("release", classic, 10**30)).status_code == 404


def test_each_role_is_held_to_its_actions(classic, desk):
    other = copy_of(classic)
    step = url("step", classic, reword(classic, "hearts-2", "fr", question="Un?").isoformat())
    publishers = [url("publish", classic), url("release", classic, 1), url("delete", other)]
    publishers += [url("offer", other, action) for action in ("default", "retire", "bring-back")]
    editors = [url("add"), url("change", classic), step]
    translator, editor = desk("translator", ["fr"]), desk("editor")
    assert {editor.post(each).status_code for each in publishers} == {403}
    assert {translator.post(each).status_code for each in publishers + editors} == {403}
    assert {translator.get(url(each, classic)).status_code for each in ("publish", "change")} == {403}
    assert "Only a publisher" in editor.get(url("publish", classic)).text
    assert "Take this step back" not in translator.get(step).text


@pytest.mark.parametrize("copy", [False, True])
def test_a_new_pack_is_empty_or_a_copy(classic, desk, copy):
    Language.objects.create(code="rm", name="Rumantsch")
    client = desk("editor")
    data = {
        "slug": "Kids",
        "source_language": "fr",
        "title_rm": "Uffants",
        "copy_of": classic.pk if copy else "",
    }
    assert "needs a title" in client.post(url("add"), data).text
    data["title_fr"] = "Enfants"
    page = client.post(url("add"), data, follow=True)
    draft = drafts.read(page.context["pack"])
    assert (draft.slug, draft.source_language, draft.title) == (
        "kids",
        "fr",
        {"fr": "Enfants", "rm": "Uffants"},
    )
    assert draft.entries == (drafts.read(classic).with_source_language("fr").entries if copy else {})
    assert "already exists" in client.post(url("add"), data).text


def test_the_default_is_always_published_and_not_retired(classic, desk):
    client, other = desk("publisher"), copy_of(classic)

    def act(pack, action):
        return client.post(url("offer", pack, action), follow=True).text

    assert "Publish the pack before" in act(other, "default")
    assert "cannot be retired" in act(classic, "retire")
    publish(other)
    act(other, "retire")
    assert "Bring it back first" in act(other, "default")
    assert list(snapshot.current().releases) == ["classic"]
    act(other, "bring-back")
    act(other, "default")
    assert (snapshot.current().default_pack, list(snapshot.current().releases)) == (
        "copy",
        ["copy", "classic"],
    )


def test_a_retired_pack_does_not_become_the_default_by_being_published(classic):
    Site.objects.update(default_pack=None)
    offering.retire(classic)
    publish(classic)
    assert Site.objects.get().default_pack is None


def test_only_a_pack_that_was_never_published_is_deleted(classic, desk):
    client, other = desk("publisher"), copy_of(classic)
    assert client.post(url("delete", classic), {"post": "yes"}).status_code == 403
    assert "Questions: 55" in client.get(url("delete", other)).text
    client.post(url("delete", other), {"post": "yes"})
    assert list(Pack.objects.all()) == [classic]


def test_a_step_is_shown_and_then_taken_back(classic, desk):
    client, before = desk("editor"), drafts.read(classic)
    reword(classic, "hearts-2", "fr", question="Un")
    reword(classic, "hearts-2", "fr", question="Deux")
    save(classic, replace(drafts.read(classic), title={"de": "Neu"}))
    title, second, first = re.findall(
        r'href="([^"]+)">See or take back', client.get(url("history", classic)).text
    )
    assert "<ins>Deux</ins>" in client.get(second).text
    assert "changed again afterwards: 2 of hearts" in client.post(first, follow=True).text
    for step in (title, second, first):
        assert "was taken back" in client.post(step, follow=True).text
    assert drafts.read(Pack.objects.get()) == before
    assert client.post(url("step", classic, "yesterday")).status_code == 404
