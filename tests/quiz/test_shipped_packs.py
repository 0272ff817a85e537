"""The standard of the shipped questions, as far as a program can hold it."""

from collections import Counter
from dataclasses import replace

import pytest

from quiz.editorial import drafts, offering
from quiz.editorial.publishing import publish
from quiz.editorial.shipped import SLUGS, load_shipped_packs, shipped_packs
from quiz.live import snapshot
from quiz.models import Pack, Question, Release, Site, Translation
from quiz.packs.content import CATEGORIES, LETTERS, Origin
from quiz.packs.validation import pack_faults
from quiz.text import fold
from tests.quiz.pack_edits import reword, save

LANGUAGES = ["de", "fr", "it", "en"]
OF_THE_THIRD_PACKS = {"sport", "politics", "culture", "everyday"}
each_pack = pytest.mark.parametrize(
    "pack", [each.lettered() for each in shipped_packs()], ids=lambda pack: pack.slug
)


@each_pack
def test_is_complete_and_labelled(pack):
    assert pack_faults(pack) == []
    assert set(pack.title) == set(LANGUAGES)
    categories = {entry.category for entry in pack.entries.values()}
    assert categories == set(CATEGORIES) - (set() if pack.slug.endswith("-3") else OF_THE_THIRD_PACKS)
    for entry in pack.entries.values():
        assert set(entry.translations) == set(LANGUAGES)
        for wording in entry.translations.values():
            assert wording.explanation
            assert wording.origin == Origin.MODEL_CHECKED
            assert len(wording.question) <= 120
            assert "ß" not in str(wording)


@each_pack
def test_nothing_gives_the_answer_away(pack):
    assert sorted(Counter(entry.correct for entry in pack.entries.values()).values()) == [18, 18, 19]
    for language in LANGUAGES:
        longest = 0
        for entry in pack.entries.values():
            lengths = [len(answer) for answer in entry.translations[language].answers]
            longest += lengths[LETTERS.index(entry.correct)] == max(lengths)
        assert longest <= 0.4 * 55


def test_no_shipped_text_is_held_back(shipped):
    for draft in shipped.values():
        assert draft.for_players() == draft.lettered()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_question_is_asked_twice(lettered, language):
    entries = [entry for pack in lettered.values() for entry in pack.entries.values()]
    assert len({fold(entry.translations[language].question) for entry in entries}) == 55 * len(lettered)


def test_a_new_site_offers_all_packs_in_three_series_and_starts_with_classic(db):
    load_shipped_packs()
    assert list(snapshot.current().releases) == list(SLUGS)
    assert snapshot.current().default_pack == "classic"
    series = ("classic", "family", "expert")
    assert continuations() == {f"{slug}-{number}": slug for slug in series for number in (2, 3)}


def continuations():
    return dict(Pack.objects.exclude(continues=None).values_list("slug", "continues__slug"))


@pytest.fixture
def two_series(monkeypatch):
    """Fewer packs make these tests quicker."""
    monkeypatch.setattr("quiz.editorial.shipped.SLUGS", ("classic", "family", "classic-2", "family-2"))


@pytest.mark.parametrize(
    ("slug", "replaced", "offered"),
    [
        ("classic", 5, ["classic", "family", "classic-2", "family-2"]),
        ("classic", 55, ["classic"]),
        ("mine", 0, ["mine"]),
    ],
)
def test_an_older_site_gains_the_packs_unpublished_if_its_default_is_its_own(
    db, shipped, two_series, slug, replaced, offered
):
    own = dict(list(shipped["expert"].entries.items())[:replaced])
    content = replace(shipped["classic"], slug=slug).with_entries(own)
    publish(drafts.create(content, drafts.Change(drafts.Reason.CREATE)))
    Site.objects.update(loaded_packs=["classic"])
    load_shipped_packs()
    assert list(snapshot.current().releases) == offered
    assert Question.objects.filter(pack__slug__in=["family", "classic-2", "family-2"]).count() == 3 * 55


@pytest.mark.parametrize(
    ("fate", "continues", "is_published"),
    [
        ("edited", "family", True),
        ("unlisted", "family", True),
        ("retired", "family", False),
        ("unpublished", "family", False),
        ("replaced", None, False),
        ("deleted", None, False),
    ],
)
@pytest.mark.slow
def test_a_second_pack_follows_the_fate_of_the_first(
    classic, shipped, monkeypatch, fate, continues, is_published
):
    monkeypatch.setattr("quiz.editorial.shipped.SLUGS", ("classic", "family", "family-2"))
    Site.objects.update(loaded_packs=["classic", "family"])
    family = drafts.create(shipped["family"], drafts.Change(drafts.Reason.SHIPPED))
    if fate not in ("unpublished", "deleted"):
        publish(family)
    match fate:
        case "edited":
            reword(family, "hearts-8", "de", question="Neu?")
        case "unlisted":
            offering.place(family, unlisted=True, continues=None)
        case "retired":
            offering.retire(family)
        case "replaced":
            save(family, shipped["family"].with_entries(shipped["expert"].entries))
        case "deleted":
            family.delete()
    load_shipped_packs()
    second = Pack.objects.get(slug="family-2")
    assert (continuations().get("family-2"), second.releases.exists()) == (continues, is_published)
    assert second.unlisted == (fate == "unlisted")


def test_a_later_start_keeps_edits_and_deletions(db, monkeypatch):
    monkeypatch.setattr("quiz.editorial.shipped.SLUGS", ("classic", "family"))
    load_shipped_packs()
    Translation.objects.filter(question__card="hearts-8").update(text="Edited?")
    Question.objects.filter(card="joker-1").delete()
    Release.objects.filter(pack__slug="family").delete()
    Pack.objects.filter(slug="family").delete()
    load_shipped_packs()
    assert {each.text for each in Translation.objects.filter(question__card="hearts-8")} == {"Edited?"}
    assert not Question.objects.filter(card="joker-1").exists()
    assert (Pack.objects.get().slug, Release.objects.count()) == ("classic", 1)
