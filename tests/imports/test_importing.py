"""From a file to the draft, by the command and in the admin."""

import re
from collections import Counter
from html import unescape
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from pytest_django.asserts import assertContains

from quiz.editorial import history
from quiz.editorial.publishing import DraftChanged, publish
from quiz.importing import storing
from quiz.importing.plans import Target
from quiz.models import Pack, Site, Translation
from quiz.packs.progress import state_of
from tests.quiz.pack_edits import draft_of, reword

FILES = Path(__file__).with_name("files")
HEADER = "card,language,question,answer_a,answer_b,answer_c,correct\n"


def bank(count):
    return "\n\n".join(f"Frage {n}? {{=richtig {n} ~eins ~zwei ~drei}}" for n in range(count))


def test_a_file_changes_what_it_names_and_leaves_the_rest(run):
    before = draft_of().entries
    out = run(HEADER + "Herz 8,de,Wie hoch ist das Horu?,4158 m,4478 m,4634 m,B")
    after = draft_of().entries
    assert [card for card in before if before[card] != after[card]] == ["hearts-8"]
    german = after["hearts-8"].texts["de"]
    assert (german.explanation, german.origin) == (
        before["hearts-8"].texts["de"].explanation,
        "import",
    )
    assert state_of(after["hearts-8"], "fr") == "out-of-date"
    assert "Changed: 1 (8 of hearts)" in out
    assert "keeps its old explanation" in out
    assert "Translations that become out of date: 3." in out


def test_a_dry_run_writes_nothing(run):
    assert "New: 3" in run(FILES / "clean.csv", "--dry-run", pack="new")
    assert Pack.objects.count() == 1


def test_all_mistakes_are_listed_at_once_and_nothing_is_written(run):
    before = draft_of().fingerprint()
    rows = "hearts-8,de,Neu?,a,b,c,\nhearts-14,de,Was?,a,b,c,A\njoker-1,en,Fine?,a,b,c,C"
    with pytest.raises(CommandError) as refusal:
        run(HEADER + rows)
    assert "Nothing says which answer is right" in str(refusal.value)
    assert "hearts-14" in str(refusal.value)
    assert draft_of().fingerprint() == before


def test_replace_makes_the_file_the_whole_draft_and_can_be_taken_back(run, classic):
    before = draft_of().fingerprint()
    out = run(HEADER + "hearts-8,it,Quanto?,1,2,3,A", "--replace")
    for loss in (
        "Removed: 54",
        "languages are removed: Deutsch, English, Français.",
        "Explanations that are removed: 220.",
    ):
        assert loss in out
    (entry,) = draft_of().entries.values()
    assert (draft_of().source_language, list(entry.texts), entry.category) == ("it", ["it"], "")
    step = history.steps(classic)[0]
    assert step.what == "Imported: quiz.txt"
    history.take_back(classic, step.moment, None)
    assert draft_of().fingerprint() == before


def test_a_topped_up_card_takes_an_own_question_with_any_letter(run):
    run(bank(1), "--language", "de", "--fill-from", "classic", pack="mine")
    assert draft_of("mine").identities["hearts-8"] == draft_of().identities["hearts-8"]
    run(HEADER + "hearts-8,de,Neu?,a,b,c,C", pack="mine")
    entry = draft_of("mine").for_players().entries["hearts-8"]
    assert (entry.correct, list(entry.translations)) == ("C", ["de"])


def test_a_right_answer_in_its_own_column_is_spread_and_keeps_a_known_letter(run):
    rows = "".join(f"{number},Frage {number}?,ja,nein,kaum\n" for number in range(1, 10))
    table = "Karte,Frage,Richtig,Falsch 1,Falsch 2\n" + rows
    run(table, "--language", "Deutsch", pack="new")
    assert Counter(entry.correct for entry in draft_of("new").entries.values()) == {"A": 3, "B": 3, "C": 3}
    run(table, "--language", "de")
    assert draft_of().lettered().entries["hearts-8"].translations["de"].answers == ("nein", "ja", "kaum")


def test_a_bank_fills_free_cards_the_same_way_each_time_and_carries_on(run):
    assert "Left over: 5. Carry on into another pack with --start 56." in run(bank(60), pack="one")
    entries = draft_of("one").entries
    assert sorted(Counter(entry.correct for entry in entries.values()).values()) == [18, 18, 19]
    for number, entry in enumerate(entries.values()):
        assert entry.source.asked.right == f"richtig {number}"
    run(bank(60), pack="same")
    assert draft_of("same").entries == entries
    run(bank(60), "--start", "56", pack="two")
    assert [each.source.asked.question for each in draft_of("two").entries.values()][::4] == [
        "Frage 55?",
        "Frage 59?",
    ]


def test_a_bank_never_replaces_or_repeats_a_question(run):
    before = draft_of().fingerprint()
    out = run(bank(2))
    assert "Left over: 2" in out
    assert "No card is free" in out
    assert draft_of().fingerprint() == before
    run(bank(2), pack="new")
    assert "Skipped: 3" in run(bank(3) + "\n\n" + bank(1), pack="new")
    assert len(draft_of("new").entries) == 3


def test_ten_questions_of_ones_own_are_playable_at_once(run, client):
    run(bank(10), "--fill-from", "classic", "--publish", pack="mine")
    cards = client.get("/api/v1/packs/mine/").json()["cards"]
    assert cards[0]["question"] == "Frage 0?"
    assert cards[10]["question"] == draft_of().entries["hearts-jack"].source.asked.question


def test_phones_learn_which_questions_were_only_borrowed(run, client):
    run(bank(10), "--fill-from", "classic", "--publish", pack="mine")
    hashes = client.get("/questions.json").json()
    assert [name for name in hashes if "/" in name] == ["mine/borrowed"]
    assert hashes["mine/borrowed"] == dict(list(hashes["classic"].items())[10:])

    mine = Pack.objects.get(slug="mine")
    stored = mine.borrowed
    Pack.objects.update(borrowed=[])
    migration = import_module("quiz.migrations.0018_borrowed_questions")
    migration.find_borrowed(apps, SimpleNamespace(connection=connection))
    assert dict(Pack.objects.exclude(borrowed=[]).values_list("slug", "borrowed")) == {"mine": stored}

    reword(mine, "joker-1", "de", question="Meine eigene?")
    borrowed = publish(mine).borrowed_hashes()
    assert hashes["mine/borrowed"].keys() - borrowed.keys() == {"joker-1"}


def test_a_pack_that_moves_as_json_still_knows_its_own_questions(run, tmp_path, admin_client):
    run(bank(10), "--fill-from", "classic", pack="mine")
    page = f"/admin/quiz/pack/{Pack.objects.get(slug='mine').pk}/export/"
    exported = admin_client.get(page, {"format": "json"}).getvalue().decode()
    call_command("export_questions", "--pack", "mine", "--output", tmp_path / "mine.json")
    assert (tmp_path / "mine.json").read_text(encoding="utf-8") == exported

    rewritten = exported.replace(draft_of("mine").entries["joker-1"].source.asked.question, "Meine eigene?")
    run(rewritten, "--publish", pack="moved")
    borrowed = Pack.objects.get(slug="moved").releases.get().borrowed_hashes()
    assert set(borrowed) == set(list(draft_of().entries)[10:]) - {"joker-1"}

    with pytest.raises(CommandError, match="Leave “borrowed” as it was exported"):
        run(exported.replace('"borrowed": [', '"borrowed": [[], '), pack="other")


def test_filling_does_not_repeat_a_question(run):
    run(HEADER + "joker-1,de,Wie hoch ist das Matterhorn?,1,2,3,A", "--fill-from", "classic", pack="mine")
    assert len({entry.source.asked.question for entry in draft_of("mine").entries.values()}) == 55


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--language", "xx"], "no language"),
        (["--fill-from", "xx"], "no pack"),
        (["--pack", "a b"], "hyphens"),
        (["--start", "2"], "Its last is number 1"),
    ],
)
def test_a_bad_option_is_named(run, options, cause):
    with pytest.raises(CommandError, match=cause):
        run(bank(1), *options)


def preview(client, content, **choices):
    file = SimpleUploadedFile("Mein Quiz.csv", content.encode())
    return client.post("/admin/quiz/pack/import/", {"file": file, **choices})


def confirm(client, page, **choices):
    hidden = re.findall(r'name="(file_name|upload|confirm)" value="(.*?)"', page.text)
    return client.post(
        "/admin/quiz/pack/import/", {name: unescape(value) for name, value in hidden} | choices
    )


def test_the_admin_previews_imports_and_offers_to_publish(desk, classic):
    client = desk("publisher")
    page = preview(client, bank(3) + "\n\nWahr? {T}", fill_from=classic.pk)
    for text in (
        "Trimmed to three answers (3)",
        "Skipped (1)",
        "Filled from another",
        "go on with Mein Quiz",
    ):
        assertContains(page, text)
    assert Pack.objects.count() == 1
    done = confirm(client, page, fill_from=classic.pk).url
    assertContains(client.get(done), "make it the default")
    client.post(done, {"fingerprint": draft_of("mein-quiz").fingerprint(), "default": "1"})
    assert str(Site.objects.get().default_pack) == "Mein Quiz"
    assert client.get("/api/v1/cards/1/").json()["question"] == "Frage 0?"


def test_an_import_that_made_a_pack_can_be_taken_back(desk, classic):
    client = desk("editor")
    confirm(client, preview(client, bank(3)))
    pack = Pack.objects.get(slug="mein-quiz")
    link = re.search(
        rf'href="(/admin/quiz/pack/{pack.pk}/history/[^"]+)"',
        client.get(f"/admin/quiz/pack/{pack.pk}/history/").text,
    )
    client.post(link[1])
    assert draft_of("mein-quiz").entries == {}


def test_the_admin_asks_again_if_the_draft_changed(desk, classic):
    client = desk("editor")
    page = preview(client, HEADER + "hearts-8,de,<b>Neu?,a,b,c,B", pack=classic.pk)
    assert "<b>Neu" not in page.text
    Translation.objects.filter(question__card="joker-1").update(text="Meanwhile?")
    again = confirm(client, page, pack=classic.pk)
    assertContains(again, "Please look again")
    assert not Translation.objects.filter(text="<b>Neu?").exists()
    confirm(client, again, pack=classic.pk)
    assert Translation.objects.filter(text="<b>Neu?").exists()


def test_the_admin_confirms_translations_in_the_same_save_and_only_once(desk, classic):
    client = desk("editor")
    page = preview(
        client, HEADER + "hearts-8,de,Wie hoch ist das Horu?,4158 m,4478 m,4634 m,B", pack=classic.pk
    )
    for _click in range(2):
        assert confirm(client, page, pack=classic.pk, confirm_translations="on").status_code == 302
    entry = draft_of().entries["hearts-8"]
    assert (entry.source.asked.question, state_of(entry, "fr")) == ("Wie hoch ist das Horu?", "done")


def test_the_admin_lists_mistakes_and_keeps_translators_out(desk, classic):
    assertContains(preview(desk("editor"), HEADER + "hearts-14,de,Was?,a,b,c,A"), "hearts-14")
    assert preview(desk("translator", ["fr"]), bank(1)).status_code == 403


def test_a_plan_is_not_written_over_a_later_change(run):
    row = "hearts-8,de,{}?,a,b,c,B"
    plan = storing.preview((HEADER + row.format("Früher")).encode(), Target(draft_of()))
    run(HEADER + row.format("Später"))
    with pytest.raises(DraftChanged):
        storing.apply(plan, "quiz.csv")
    assert draft_of().entries["hearts-8"].source.asked.question == "Später?"
