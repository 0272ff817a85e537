"""Whatever people do at once, no release holds a translation that nobody matched with its source answers.

Every text that is typed here is new, and the test keeps its own list of what people have vouched for.
"""

import csv
import io
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

import openpyxl
import pytest

from quiz import exporting
from quiz.editorial import drafts, editing, history
from quiz.editorial.drafts import Change, Reason
from quiz.editorial.publishing import DraftChanged, for_players
from quiz.formats.records import Mistakes
from quiz.importing import storing
from quiz.importing.plans import Target
from quiz.packs.content import LETTERS, NO_WORDING, PackContent, QuestionContent, Wording

CARDS = ["hearts-2", "hearts-3"]
LANGUAGES = ["de", "fr", "it"]
COLUMNS = ["card", "language", "question", "answer_a", "answer_b", "answer_c", "correct", "explanation"]
ANSWERS = (1, 2, 3)  # their places among a text's parts


def parts_of(question, language):
    return question.translations.get(language, NO_WORDING).parts


class Workshop:
    """People who open screens, files and previews, and come back to them later."""

    def __init__(self, seed):
        self.random, self.numbers = Random(seed), count()
        self.meaning = {}  # for each question or answer, those in other languages that somebody put beside it
        self.marked_right = set()
        self.asked = set()  # each source question with each answer that was chosen for it
        self.pending, self.outcomes = [], Counter()
        entries = {card: self.new_question(card, LANGUAGES) for card in CARDS}
        self.pack = drafts.create(PackContent("own", {"de": "Eigen"}, "de", entries), Change(Reason.CREATE))

    @property
    def draft(self):
        self.pack.refresh_from_db()
        return drafts.read(self.pack)

    def word(self):
        return f"Text {next(self.numbers)}"

    def vouch(self, part, original):
        self.meaning.setdefault(part, set()).add(original)

    def new_question(self, card, languages):
        """In the first of these languages, with translations into the others."""
        texts = {code: Wording.from_parts([self.word() for _part in range(5)]) for code in languages}
        question = QuestionContent(card, "", self.random.choice(LETTERS), texts)
        for text in texts.values():
            for part, original in zip(text.parts, texts[languages[0]].parts, strict=True):
                self.vouch(part, original)
        self.mark_right(question, languages[0])
        return question

    def mark_right(self, question, source):
        _letter, answer = question.right_answer(source)
        self.marked_right.add(answer)
        self.asked.add((parts_of(question, source)[0], answer))

    def some_languages(self, source):
        return [source, *(code for code in LANGUAGES if code != source and self.random.random() < 0.4)]

    def a_translation(self, source):
        return self.random.choice([code for code in LANGUAGES if code != source])

    # The question screen

    def open_screen(self):
        card = self.random.choice(CARDS)
        seen = self.draft.entries.get(card) or editing.blank(card)
        self.pending.append(lambda: self.save(self.type_into(seen, seen)))

    def type_into(self, seen, shown):
        source, chance = self.pack.source_language_id, self.random.random
        typed, confirmed = shown, set()
        if not shown.translations or chance() < 0.15:
            new = self.new_question(shown.card, self.some_languages(source))
            typed = replace(new, translations=shown.translations | new.translations)
        elif chance() < 0.05:
            removed = self.random.choice(LANGUAGES)
            kept = {code: text for code, text in shown.translations.items() if code != removed}
            typed = replace(shown, translations=kept)
        else:
            for code in self.random.sample(LANGUAGES, self.random.choice([1, 1, 2])):
                typed = self.retyped(typed, code, source)
            if chance() < 0.15 or not typed.correct:
                typed = replace(typed, correct=self.random.choice(LETTERS))
        for code, text in typed.translations.items():
            is_confirmed = code != source and chance() < 0.2
            if is_confirmed:
                confirmed.add(code)
            for index, part in enumerate(text.parts):
                if is_confirmed or part != parts_of(shown, code)[index]:
                    self.vouch(part, parts_of(typed, source)[index])
        self.mark_right(typed, source)
        order = self.random.choice([(0, 1, 2)] * 4 + [(1, 0, 2), (0, 2, 1)])
        return editing.Edit(seen, typed, frozenset(confirmed), order, shown)

    def retyped(self, question, language, source):
        parts = list(question.translations.get(language, NO_WORDING).parts)
        if language == source and self.random.random() < 0.2:
            first, second = self.random.sample(ANSWERS, 2)
            parts[first], parts[second] = parts[second], parts[first]
        else:
            for index in self.random.choice([[0], [4], [1], [2], [3], ANSWERS, range(5)]):
                parts[index] = self.word()
        return replace(question, translations=question.translations | {language: Wording.from_parts(parts)})

    def save(self, edit):
        try:
            editing.save(self.pack, edit, None)
            self.outcomes["saved"] += 1
        except editing.Clash as clash:
            self.outcomes["clashed"] += 1
            self.come_back_to(clash.theirs, clash.mine)
        except editing.KeyInDoubt as doubt:
            self.come_back_to(edit.seen, doubt.mine)
        except editing.FaultyEdit:
            pass

    def come_back_to(self, seen, shown):
        """Mostly people save again as they are told, and sometimes they type more first."""
        if shown.correct and self.random.random() < 0.7:
            self.pending.append(lambda: self.save(editing.Edit(seen, shown, shown=shown)))
        else:
            self.pending.append(lambda: self.save(self.type_into(seen, shown)))

    # Files

    def import_a_new_question(self):
        question = self.new_question(
            self.random.choice(CARDS), self.some_languages(self.pack.source_language_id)
        )
        key = self.random.choice([question.correct, question.correct, ""])
        self.preview(self.table(question, key))

    def import_reordered_answers(self):
        source, question = self.pack.source_language_id, self.draft.entries.get(self.random.choice(CARDS))
        if question and source in question.translations:
            moved = replace(question, translations={source: question.translations[source]}).reordered(
                [2, 0, 1]
            )
            self.preview(self.table(moved, self.random.choice([moved.correct, ""])))

    def import_a_mended_translation(self):
        source, question = self.pack.source_language_id, self.draft.entries.get(self.random.choice(CARDS))
        language = self.a_translation(source)
        if question and language in question.translations:
            text = self.retyped(question, language, source).translations[language]
            for index, part in enumerate(text.parts):
                if part != parts_of(question, language)[index]:
                    self.vouch(part, parts_of(question, source)[index])
            self.preview(self.table(replace(question, translations={language: text}), ""))

    def export_and_import_later(self):
        file = exporting.export(self.draft, self.random.choice(["csv", "json"]))
        self.pending.append(lambda: self.preview(file.data))

    def send_a_sheet_to_a_translator(self):
        draft = self.draft
        language = self.a_translation(draft.source_language)
        mended = {}
        for question in draft.entries.values():
            before = question.translations.get(language, NO_WORDING)
            after = self.retyped(question, language, draft.source_language).translations[language]
            for old, new in zip(before.parts, after.parts, strict=True):
                if old and old != new:
                    mended.setdefault(old, new)
        for question in draft.entries.values():  # two cards may hold the same text
            for old, original in zip(
                parts_of(question, language), parts_of(question, draft.source_language), strict=True
            ):
                if old in mended:
                    self.vouch(mended[old], original)
        book = openpyxl.load_workbook(io.BytesIO(exporting.export(draft, "translator", language).data))
        for row in book.active.iter_rows():
            for cell in row:
                if cell.value in mended:
                    cell.value = mended[cell.value]
        book.save(file := io.BytesIO())
        self.pending.append(lambda: self.preview(file.getvalue()))

    def table(self, question, key):
        writer = csv.writer(file := io.StringIO())
        writer.writerow(COLUMNS)
        for code, text in question.translations.items():
            writer.writerow([question.card, code, text.question, *text.answers, key, text.explanation])
        return file.getvalue().encode()

    def preview(self, data):
        with suppress(Mistakes):
            plan = storing.preview(data, Target(self.draft))
            self.pending.append(lambda: self.confirm(plan))
            if self.random.random() < 0.8:
                self.pending.pop()()

    def confirm(self, plan):
        with suppress(DraftChanged):
            storing.apply(plan, "file")
            self.outcomes["imported"] += 1

    # The rest of the desk

    def swap(self):
        with suppress(editing.NothingSwapped):
            editing.swap(self.pack, *CARDS, None)

    def go_back(self):
        step = self.random.choice(history.steps(self.pack)[:4])
        with suppress(history.CannotGoBack):
            if self.random.random() < 0.5 and not step.made_the_pack:
                history.take_back(self.pack, step.moment, None)
            else:
                history.restore(self.pack, self.random.choice(CARDS), step.moment, None)

    def carry_on(self):
        if self.pending:
            self.pending.pop(self.random.randrange(len(self.pending)))()

    def work(self):
        weights = {
            self.open_screen: 12,
            self.carry_on: 20,
            self.swap: 2,
            self.go_back: 1,
            self.import_a_new_question: 1,
            self.import_reordered_answers: 1,
            self.import_a_mended_translation: 2,
            self.export_and_import_later: 1,
            self.send_a_sheet_to_a_translator: 1,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        action()

    def check_what_players_would_get(self):
        content = for_players(self.draft)
        source = content.source_language
        for question in content.entries.values():
            if source not in question.translations:
                continue  # nothing can be published
            assert question.right_answer(source)[1] in self.marked_right
            for code in question.translations.keys() - {source}:
                self.outcomes["translations checked"] += 1
                for answer, source_answer in zip(
                    question.answers_in(code), question.answers_in(source), strict=True
                ):
                    # An empty answer blocks the release.
                    assert not (answer and source_answer) or source_answer in self.meaning[answer], question
                self.check_the_question(question, code, source)

    def check_the_question(self, question, language, source):
        """It translates the source's question, or an earlier one that had the same right answer."""
        asked = parts_of(question, language)[0]
        originals = self.meaning.get(asked, ())
        if asked and parts_of(question, source)[0] not in originals:
            self.outcomes["old questions checked"] += 1
            _letter, right = question.right_answer(source)
            assert not right or any((original, right) in self.asked for original in originals), question


def run(seeds, steps):
    outcomes = Counter()
    for seed in seeds:
        workshop = Workshop(seed)
        for step in range(steps):
            workshop.work()
            try:
                workshop.check_what_players_would_get()
            except AssertionError as error:
                error.add_note(f"Seed {seed}, step {step}")
                raise
        outcomes += workshop.outcomes
        workshop.pack.delete()
    return outcomes


@pytest.mark.parametrize(
    "seeds", [range(4), pytest.param(range(4, 44), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_a_published_translation_was_made_from_the_answers_beside_it(db, seeds):
    outcomes = run(seeds, steps=60)
    for outcome in ("saved", "clashed", "imported", "translations checked", "old questions checked"):
        assert outcomes[outcome] >= len(seeds), outcomes


@pytest.mark.parametrize("key_comes_first", [False, True])
def test_a_sheet_that_turns_a_question_round_holds_back_its_old_translations(db, key_comes_first):
    workshop = Workshop(seed=0)
    question = workshop.draft.entries[CARDS[0]]
    german = replace(question.translations["de"], question="The opposite?")
    turned = replace(question, translations=question.translations | {"de": german})
    new_key = next(letter for letter in LETTERS if letter != question.correct)
    for version in [question, turned] if key_comes_first else [turned]:
        storing.apply(storing.preview(workshop.table(version, new_key), Target(workshop.draft)), "file")
    assert list(for_players(workshop.draft).entries[CARDS[0]].translations) == ["de"]


def test_a_new_source_text_does_not_inherit_the_key_of_an_emptied_one(db):
    workshop = Workshop(seed=0)
    question = workshop.draft.entries[CARDS[0]]
    emptied = replace(question, translations={"fr": question.translations["fr"]})
    editing.save(workshop.pack, editing.Edit(question, emptied), None)
    without_key = workshop.table(workshop.new_question(CARDS[0], ["de"]), "")
    with pytest.raises(Mistakes, match="nothing says which is right"):
        storing.preview(without_key, Target(workshop.draft))
