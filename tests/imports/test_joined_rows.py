"""Which rows of a question bank translate one another."""

import pytest

from .previews import asked, plan, right_answers, xlsx

NUMBERED = ["Nr", "Question", "A", "B", "C", "Correct"]
BY_ROLE = ["Question", "Right", "Wrong 1", "Wrong 2"]
RIVER = {"de": ["Welcher Fluss?", "Aare", "Rhein", "Inn"], "fr": ["Quel fleuve ?", "Aar", "Rhin", "Inn"]}
SPORT = {
    "de": ["Welcher Sport?", "Schwingen", "Golf", "Polo"],
    "fr": ["Quel sport ?", "Lutte", "Golf", "Polo"],
}
YEAR = {"de": ["Wann?", "1848", "1291", "1515"], "fr": ["Quand ?", "En 1848", "En 1291", "En 1515"]}
BOTH = [{"de": "Aare", "fr": "Aar"}, {"de": "Schwingen", "fr": "Lutte"}]


def topics(*names):
    sheets = {}
    for name in names:
        topic, language = name.split()
        sheets[name] = [NUMBERED, [1, *{"Geo": RIVER, "Sport": SPORT}[topic][language.lower()], "A"]]
    return xlsx(**sheets)


def rights(data, **options):
    return list(right_answers(plan(data, **options)).values())


def test_a_translation_that_follows_its_source_joins_it_though_numbers_begin_anew():
    assert rights(topics("Geo DE", "Geo FR", "Sport DE", "Sport FR")) == BOTH


def test_a_number_that_fits_two_questions_is_asked_about():
    data = topics("Geo DE", "Sport DE", "Geo FR", "Sport FR")
    assert asked(data) == {"translations": ["yes", "no"]}
    assert rights(data, read={"translations": "yes"}) == BOTH
    apart = [{"de": "Aare"}, {"de": "Schwingen"}, {"fr": "Aar"}, {"fr": "Lutte"}]
    assert rights(data, read={"translations": "no"}) == apart


@pytest.mark.parametrize("french", [[YEAR, RIVER], [SPORT, SPORT]], ids=["other order", "other questions"])
def test_sheets_without_keys_are_joined_unasked_only_if_their_words_are_alike(french):
    german = [BY_ROLE, RIVER["de"], YEAR["de"]]
    in_step = xlsx(DE=german, FR=[BY_ROLE, RIVER["fr"], YEAR["fr"]])
    assert rights(in_step)[1] == {"de": "1848", "fr": "En 1848"}
    assert "translations" in asked(xlsx(DE=german, FR=[BY_ROLE, *(each["fr"] for each in french)]))


def test_the_shipped_packs_as_such_sheets_are_joined_unasked(shipped):
    for draft in shipped.values():
        sheets = {
            code: [BY_ROLE, *(each.texts[code].parts[:4] for each in draft.entries.values())]
            for code in ("de", "fr")
        }
        assert all(len(entry.texts) == 2 for entry in plan(xlsx(**sheets)).result.entries.values())


def test_numbered_sheets_whose_keys_mostly_disagree_are_asked_about():
    def sheet(word, keys):
        return [NUMBERED, *([number, f"{word} {number}?", *"xyz", key] for number, key in enumerate(keys, 1))]

    assert "translations" in asked(xlsx(DE=sheet("Wo", "ABCA"), FR=sheet("Qui", "ACAB")))
    assert len(plan(xlsx(DE=sheet("Wo", "ABCA"), FR=sheet("Où", "ABCB"))).result.entries) == 3
