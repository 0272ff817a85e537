from dataclasses import replace

import pytest

from quiz.editorial import drafts, history
from quiz.models import Language
from quiz.packs.texts import Text
from tests.forms import Form

from .pack_edits import reordered, reword, reworded, save


@pytest.fixture
def classic(few_cards):
    return few_cards


def everything_in(draft):
    return draft.title, draft.source_language, [entry.to_json() for entry in draft.entries.values()]


def whole(pack):
    pack.refresh_from_db()
    return everything_in(drafts.read(pack))


def swapped(draft):
    one, other = draft.entries["hearts-2"], draft.entries["clubs-3"]
    return draft.with_entries(
        {one.card: replace(other, card=one.card), other.card: replace(one, card=other.card)}
    )


STEPS = {
    "source": lambda draft: reworded(draft, "hearts-2", "de", answers=("x", "y", "z")),
    "translation removed": lambda draft: reworded(draft, "hearts-2", "fr"),
    "question removed": lambda draft: draft.with_entries({"hearts-2": None}),
    "reordered": lambda draft: reordered(draft, "hearts-2", [2, 1, 0]),
    "swap": swapped,
    "title": lambda draft: replace(swapped(draft), title={"de": "Neu", "rm": "Nov"}),
    "source language": lambda draft: draft.with_source_language("fr"),
}


@pytest.mark.parametrize("step", STEPS)
def test_a_step_is_undone_and_so_is_the_undoing(classic, step):
    before = whole(classic)
    moment = save(classic, STEPS[step](drafts.read(classic)))
    after = whole(classic)
    history.take_back(classic, moment, None)
    assert whole(classic) == before != after
    history.take_back(classic, history.steps(classic)[0].moment, None)
    assert whole(classic) == after


def test_later_work_elsewhere_stays(classic):
    before = drafts.read(classic)
    moment = save(classic, replace(swapped(before), title={**before.title, "de": "Neu", "fr": "Neuf"}))
    reword(classic, "joker-1", "it", question="Dopo?")
    save(
        classic,
        replace(drafts.read(classic), title={**classic.title, "fr": "Après"}).with_source_language("en"),
    )
    history.take_back(classic, moment, None)
    classic.refresh_from_db()
    expected = reworded(before, "joker-1", "it", question="Dopo?").with_source_language("en")
    assert whole(classic) == everything_in(replace(expected, title={**before.title, "fr": "Après"}))


@pytest.mark.parametrize("later", [{"question": "Après?"}, {"confirmed": True}], ids=["edited", "confirmed"])
def test_later_work_on_the_same_card_is_in_the_way(classic, later):
    moment = reword(classic, "hearts-2", "de", question="Neu?")
    reword(classic, "hearts-2", "fr", **later)
    before = whole(classic)
    with pytest.raises(history.ChangedSince, match="2 of hearts"):
        history.take_back(classic, moment, None)
    assert whole(classic) == before


def test_a_deleted_language_stays_deleted(classic):
    romansh, draft = Language.objects.create(code="rm", name="Rumantsch"), drafts.read(classic)
    entry = draft.entries["hearts-2"]
    entry = entry.with_text("rm", entry.texts["it"])
    save(classic, draft.with_entries({entry.card: entry}))
    moment = save(classic, draft.with_entries({entry.card: None}))
    romansh.delete()
    history.take_back(classic, moment, None)
    assert whole(classic) == everything_in(draft)


def test_an_edit_in_a_deleted_language_is_shown_as_the_edit_that_it_was(classic, desk):
    Language.objects.create(code="rm", name="Rumantsch")
    entry = drafts.read(classic).entries["hearts-2"]
    romansh = Text.from_parts(["Tge è quai?", "in", "dus", "trais", ""]).translating(entry.source)
    translated = entry.with_text("rm", romansh)
    moment = save(classic, drafts.read(classic).with_entries({"hearts-2": translated}))
    reword(classic, "hearts-2", "rm")
    Language.objects.get(code="rm").delete()
    client, step = desk("editor"), f"/admin/quiz/pack/{classic.pk}/history/{moment.isoformat()}/"
    for address in (f"/admin/quiz/question/{classic.pk}/hearts-2/versions/", step):
        page = client.get(address).text
        assert "<ins>Tge è quai?</ins>" in page
        assert "confirmed" not in page
    assert "The draft is unchanged" in client.post(step, follow=True).text


def test_restoring_from_a_stale_page_does_not_undo_work_that_it_did_not_show(classic, desk):
    first = history.steps(classic)[0].moment
    reword(classic, "hearts-2", "de", question="Eins?")
    form = Form(desk("editor"), f"/admin/quiz/question/{classic.pk}/hearts-2/versions/", 'name="moment"')
    reword(classic, "hearts-2", "de", question="Zwei?")
    assert "Nothing was restored" in form.send({"moment": first.isoformat()}, follow=True).text
    assert drafts.read(classic).entries["hearts-2"].texts["de"].asked.question == "Zwei?"


def test_going_back_never_makes_an_out_of_date_text_the_source(classic):
    behind = reword(classic, "hearts-2", "de", answers=("x", "y", "z"))
    mended = reword(classic, "hearts-2", "fr", answers=("x", "y", "z"), confirmed=True)
    switched = save(classic, drafts.read(classic).with_source_language("fr"))
    with pytest.raises(history.CannotGoBack, match="would become the source"):
        history.restore(classic, "hearts-2", behind, None)
    with pytest.raises(history.CannotGoBack, match="would become the source"):
        history.take_back(classic, mended, None)
    reword(classic, "hearts-3", "fr", answers=("a", "b", "c"))
    with pytest.raises(history.CannotGoBack):
        history.take_back(classic, switched, None)
