"""Whatever people do at once, every published right answer is that question's, in every language.

Each text begins with what it means: "Otter fr bd" is a French wording of the answer "Otter". No text has a
digit or is the same in two languages, so the refusal of contradictions helps nowhere. People are honest:
they translate what stands beside the field, and confirm only what is right. They are never careful beyond.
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
from quiz.admin.questions.form import ANSWERS, PARTS, QuestionForm
from quiz.editorial import confirming, corrections, drafts, editing, history, publishing
from quiz.editorial.drafts import Change, Reason
from quiz.formats.records import Mistakes
from quiz.importing import storing
from quiz.importing.plans import EVERY_ROW, Target
from quiz.machine import confirming as machine_review
from quiz.machine import drafting, gaps
from quiz.models import Language, Pack, Release
from quiz.packs.content import LETTERS, Origin
from quiz.packs.draft import CannotBeSource, Draft, DraftQuestion, new_identity
from quiz.packs.texts import NO_TEXT, RIGHT, ROLES, Text

CARDS = ["hearts-2", "hearts-3"]
LANGUAGES = ["de", "fr", "it"]
ANIMALS = ["Otter", "Ibex", "Lynx", "Marmot", "Chamois"]  # so few that questions share their answers
QUESTION, EXPLANATION = 0, 4  # places among a text's parts
ANSWER_PLACES = (1, 2, 3)
COLUMNS = ["question", "answer_a", "answer_b", "answer_c", "explanation"]
HEADINGS = ["Question", "Right answer", "Wrong answer 1", "Wrong answer 2", "Explanation"]
SOME_PARTS = [[0], [1], [2], [3], [4], [0, 1], [0, 4], [1, 2], [1, 2, 3], [0, 1, 2, 3], *[range(5)] * 4]


def meaning(words):
    return words.partition(" ")[0]


def gist(parts):
    """What a text means. The order of its wrong answers is no part of that."""
    question, right, *wrong, explanation = map(meaning, parts)
    return question, right, sorted(wrong), explanation


def with_right(parts, role):
    text = Text.from_parts(parts)
    return replace(text, asked=text.asked.with_right(role)).parts


def source_gists(draft):
    return {card: gist((entry.source or NO_TEXT).parts) for card, entry in draft.entries.items()}


def as_csv(rows):
    writer = csv.DictWriter(file := io.StringIO(), rows[0])
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue().encode()


class Workshop:
    """People who open screens, lists and files, and come back to them later."""

    def __init__(self, seed, user):
        self.random, self.numbers, self.user = Random(seed), count(), user
        self.languages = list(Language.objects.filter(code__in=LANGUAGES))
        self.true = set()  # each question with the answer that an author gave as its right one
        self.pending, self.outcomes = [], Counter()
        entries = {card: self.shipped_question(card, self.new_parts("de")) for card in CARDS}
        self.shipped = Draft(f"own-{seed}", dict.fromkeys(LANGUAGES, "Own"), "de", entries)
        self.packs = [drafts.create(self.shipped, Change(Reason.SHIPPED))]

    def chance(self, share):
        return self.random.random() < share

    def later(self, action):
        self.pending.append(action)

    def read(self, pack):
        return drafts.read(Pack.objects.get(pk=pack.pk))

    # Writing

    def unused_word(self):
        return "".join("bcdfghjklm"[int(digit)] for digit in str(next(self.numbers)))

    def worded(self, original, language):
        """New words for the same meaning."""
        return original and f"{meaning(original)} {language} {self.unused_word()}"

    def new_question(self, language):
        return f"Question{self.unused_word()} {language}?"

    def new_parts(self, language):
        answers = [f"{animal} {language}" for animal in self.random.sample(ANIMALS, 3)]
        return [self.new_question(language), *answers, f"Because{self.unused_word()} {language}"]

    def vouch(self, parts):
        self.true.add(gist(parts)[:2])

    def changed_source(self, parts, language):
        """The parts in their rows, and the role of the row that is right now."""
        parts, mark = list(parts), RIGHT
        unused = [each for each in ANIMALS if each not in map(meaning, parts)]
        change = self.random.choice(["mend", "mend", "mark", "retype", "answer", "question", "reason", "all"])
        if change == "all" or not all(parts):
            return self.new_parts(language), mark
        if change == "mend":
            for place in self.random.choice(SOME_PARTS[:6]):
                parts[place] = self.worded(parts[place], language)
        elif change == "mark":
            mark = self.random.choice(ROLES[1:])
        elif change == "retype":
            first, second = self.random.sample(ANSWER_PLACES, 2)
            parts[first], parts[second] = parts[second], parts[first]
            if self.chance(0.3):
                parts[1:4] = [self.worded(each, language) for each in parts[1:4]]
        elif change == "answer":
            parts[self.random.choice(ANSWER_PLACES)] = f"{self.random.choice(unused)} {language}"
        elif change == "reason":
            parts[EXPLANATION] = self.new_parts(language)[EXPLANATION]
        if change == "question" or (change in ("mark", "retype", "answer") and self.chance(0.5)):
            parts[QUESTION] = self.new_question(language)
        return parts, mark

    def translated(self, parts, originals, language):
        """Some parts are written anew from the source. Nothing pairs the two wrong answers."""
        parts, places = list(parts), self.random.choice(SOME_PARTS)
        for place in places:
            parts[place] = self.worded(originals[place], language)
        if {2, 3} <= set(places) and self.chance(0.3):
            parts[2], parts[3] = parts[3], parts[2]
        return parts

    # The question screen

    def open_screen(self, pack):
        draft, card = self.read(pack), self.random.choice(CARDS)
        seen = draft.entries.get(card) or draft.blank(card)
        self.later(lambda: self.save(pack, seen, seen, self.typed_into(seen)))
        if self.chance(0.5):
            self.pending.pop()()

    def typed_into(self, shown):
        source = shown.source_language
        rows = {code: shown.texts.get(code, NO_TEXT).parts for code in LANGUAGES}
        typed, mark = {}, RIGHT
        if self.chance(0.04):
            removed = self.random.choice([LANGUAGES, *([code] for code in LANGUAGES)])
            return {f"{code}-{part}": "" for code in removed for part in PARTS}
        if shown.source is None or self.chance(0.4):
            before = rows[source]
            rows[source], mark = self.changed_source(before, source)
            typed["right"] = ANSWERS[mark]
            typed["keep"] = gist(before) == gist(with_right(rows[source], mark)) and self.chance(0.7)
        original = with_right(rows[source], mark)
        if original != (shown.source or NO_TEXT).parts:
            self.vouch(original)

        for code in [each for each in LANGUAGES if each != source]:
            if self.chance(0.4):
                rows[code] = self.translated(rows[code], rows[source], code)
            parts = rows[code]
            fitting = [role for role in ROLES if meaning(parts[1 + role]) == gist(original)[1]]
            is_asked = code in shown.texts and shown.needs_pick(code)
            if fitting and (is_asked or mark != RIGHT) and self.chance(0.7):
                role = self.random.choice(fitting)
                typed[f"{code}-pick"], parts = ANSWERS[role], with_right(parts, role)
                self.outcomes["picked"] += 1
            typed[f"{code}-confirm"] = gist(parts) == gist(original) and self.chance(0.6)
        for code, parts in rows.items():
            typed |= {f"{code}-{part}": words for part, words in zip(PARTS, [*parts, ""], strict=True)}
        if self.chance(0.2):
            typed["order"] = "".join(self.random.sample("012", 3))
        return typed

    def save(self, pack, seen, shown, typed):
        form = QuestionForm(typed, {}, seen, shown, self.languages, self.user)
        if not form.is_valid():
            return
        try:
            editing.save(pack, form.edit(), self.user)
            self.outcomes["saved"] += 1
        except editing.OtherSourceLanguage:
            pass
        except editing.Clash as clash:
            self.outcomes["clashed"] += 1
            theirs, mine = clash.theirs, clash.mine
            # Mostly people save again as they are told, and sometimes they type more first.
            self.later(
                lambda: self.save(pack, theirs, mine, {} if self.chance(0.7) else self.typed_into(mine))
            )

    # Lists to confirm, and machine drafts

    def ticks(self, proposals):
        return [each.fingerprint for each in proposals if gist(each.text.parts) == gist(each.source.parts)]

    def confirm_before_publishing(self, pack):
        ticked = self.ticks(confirming.about_to_be_lost(self.read(pack), publishing.latest_release(pack)))
        self.later(lambda: confirming.confirm_before_publishing(pack, ticked, self.user))

    def release(self, pack):
        """As `publish` does, which would ask for a whole deck."""
        draft, number = self.read(pack), pack.releases.count() + 1
        data = draft.for_players().to_json()
        if all(entry.source for entry in draft.entries.values()):
            Release.objects.create(pack=pack, number=number, data=data, identities=draft.identities)

    def translate(self, texts, source_language, language, context=""):
        """Stands in for DeepL."""
        return [self.worded(each, language) for each in texts]

    def draft_by_machine(self, pack):
        draft, card = self.read(pack), self.random.choice(CARDS)
        unwanted = self.random.choice([code for code in LANGUAGES if code != draft.source_language])
        if entry := draft.entries.get(card):
            self.save(pack, entry, entry, {f"{unwanted}-{part}": "" for part in PARTS})
        draft = self.read(pack)
        work = gaps.find(pack, draft, LANGUAGES)
        results = {gap: drafting._translate(self, gap, draft.source_language) for gap in work}
        self.later(lambda: self.outcomes.update(drafted=drafting._store(pack, results, self.user)))

    def review_machine_drafts(self, pack):
        language = self.random.choice(LANGUAGES)
        ticked = self.ticks(machine_review.waiting(pack, self.read(pack), language))
        self.later(lambda: machine_review.confirm(pack, language, ticked, self.user))

    # Files

    def lettered(self, parts):
        """The cells of a row with its own order of answers, and its own key."""
        order = self.random.sample(ROLES, 3)
        wording = Text.from_parts(parts).wording(order)
        return dict(zip(COLUMNS, wording.parts, strict=True)) | {"correct": LETTERS[order.index(RIGHT)]}

    def write_a_sheet(self, pack):
        """A new question, or translations of the one that the card has now. These may come without a key."""
        draft, card = self.read(pack), self.random.choice(CARDS)
        source, entry, rows = draft.source_language, draft.entries.get(card), []
        original = entry.source.parts if entry and entry.source else NO_TEXT.parts
        if self.chance(0.6) or not all(original):
            original = with_right(*self.changed_source(original, source))
            self.vouch(original)
            rows.append({"card": card, "language": source} | self.lettered(original))
        for code in LANGUAGES:
            if code != source and self.chance(0.5):
                cells = self.lettered([self.worded(part, code) for part in original])
                key = self.random.choice([cells["correct"], ""])
                rows.append({"card": card, "language": code} | cells | {"correct": key})
        if rows:
            self.preview(pack, as_csv(rows))

    def export(self, pack):
        format = self.random.choice(["csv", "csv-semicolon", "xlsx", "json"])
        with suppress(exporting.CannotExport):
            file = exporting.export(self.read(pack), format, self.random.choice(["", "", "", *LANGUAGES]))
            self.import_later(file.data)

    def edit_an_export(self, pack):
        draft = self.read(pack)
        rows = list(csv.DictReader(io.StringIO(exporting.export(draft, "csv").data.decode("utf-8-sig"))))
        originals = {card: entry.source.parts for card, entry in draft.entries.items() if entry.source}
        for row in rows:  # a card's source comes first
            card, code = row["card"], row["language"]
            if card not in originals or self.chance(0.6):
                continue
            if code == draft.source_language:
                originals[card] = with_right(*self.changed_source(originals[card], code))
                self.vouch(originals[card])
                row |= self.lettered(originals[card])
            else:
                row |= self.lettered([self.worded(part, code) for part in originals[card]])
        if rows:
            self.import_later(as_csv(rows))

    def send_a_sheet_to_a_translator(self, pack):
        draft = self.read(pack)
        source = draft.source_language
        code = self.random.choice([each for each in LANGUAGES if each != source])
        book = openpyxl.load_workbook(io.BytesIO(exporting.export(draft, "translator", code).data))
        header, *rows = book.active.iter_rows()
        for row in rows:
            cells = {title.value: cell for title, cell in zip(header, row, strict=True)}
            originals = [cells[f"{each} {source.upper()} (source)"].value or "" for each in HEADINGS]
            own = [cells[f"{each} {code.upper()}"] for each in HEADINGS]
            parts = [cell.value or "" for cell in own]
            if self.chance(0.7):
                parts = self.translated(parts, originals, code)
            for cell, words, original in zip(own, parts, originals, strict=True):
                cell.value = words or self.worded(original, code)
            if gist([cell.value for cell in own]) == gist(originals) and self.chance(0.5):
                cells[f"State {code.upper()}"].value = "ok"
        book.save(file := io.BytesIO())
        self.import_later(file.getvalue())

    def import_later(self, data):
        options = {"replace": self.chance(0.1), "takes_older": [EVERY_ROW] if self.chance(0.3) else []}
        self.later(lambda: self.preview(self.random.choice(self.packs), data, **options))

    def preview(self, pack, data, **options):
        target = Target(self.read(pack), **options)
        with suppress(Mistakes):
            plan = storing.preview(data, target)
            if source_gists(plan.draft) == source_gists(plan.result) and self.chance(0.7):
                plan = storing.preview(data, replace(target, confirms_translations=True))
            self.later(lambda: self.apply(plan))
            if self.chance(0.9):
                self.pending.pop()()

    def apply(self, plan):
        with suppress(publishing.DraftChanged):
            storing.apply(plan, "file")
            self.outcomes["imported"] += not plan.changes_nothing

    # The rest of the desk

    def swap(self, pack):
        with suppress(editing.NothingSwapped):
            editing.swap(pack, *CARDS, self.user)

    def copy(self, pack):
        draft = replace(self.read(pack), slug=f"copy-{pack.pk}-{self.unused_word()}")
        self.packs = [pack, drafts.create(draft, Change(Reason.CREATE))]

    def change_source_language(self, pack):
        with suppress(CannotBeSource):
            draft = self.read(pack).with_source_language(self.random.choice(LANGUAGES))
            drafts.write(pack, draft, Change(Reason.EDIT))

    def go_back(self, pack):
        steps = history.steps(pack)[:4]
        if not steps:
            return
        step = self.random.choice(steps)
        with suppress(history.CannotGoBack):
            if self.chance(0.5) and not step.made_the_pack:
                history.take_back(pack, step.moment, self.user)
            else:
                history.restore(pack, self.random.choice(CARDS), step.moment, self.user)
            self.outcomes["went back"] += 1

    def shipped_question(self, card, parts):
        self.vouch(parts)
        source = Text.from_parts(parts, Origin.MODEL_CHECKED.value)
        texts = {"de": source}
        for code in LANGUAGES[1:]:
            words = [f"{meaning(part)} {code}" for part in parts]
            texts[code] = Text.from_parts(words, source.origin).translating(source)
        return DraftQuestion(new_identity(card), card, "", tuple(self.random.sample(ROLES, 3)), "de", texts)

    def upgrade(self, pack):
        old, card = self.shipped, self.random.choice(CARDS)
        parts = with_right(*self.changed_source(old.entries[card].source.parts, "de"))
        self.shipped = old.with_entries({card: self.shipped_question(card, parts)})
        for each in self.packs:
            corrected = corrections.corrected(self.read(each), old, self.shipped)
            drafts.write(each, corrected, Change(Reason.CORRECTION))

    def carry_on(self, pack):
        if self.pending:
            self.pending.pop(self.random.randrange(len(self.pending)))()

    def work(self):
        weights = {
            self.open_screen: 28,
            self.carry_on: 36,
            self.swap: 3,
            self.go_back: 3,
            self.copy: 0.5,
            self.change_source_language: 4,
            self.release: 1,
            self.confirm_before_publishing: 2,
            self.draft_by_machine: 2,
            self.review_machine_drafts: 3,
            self.upgrade: 2,
            self.write_a_sheet: 3,
            self.export: 2,
            self.edit_an_export: 3,
            self.send_a_sheet_to_a_translator: 3,
        }
        (action,) = self.random.choices(list(weights), list(weights.values()))
        action(self.random.choice(self.packs))

    def check_what_translations_are_said_to_be_of(self, pack):
        """A false record does no harm until its source returns, which few runs would live to see."""
        for entry in self.read(pack).entries.values():
            for code, text in entry.texts.items():
                if text.made_from and text.made_from.question and text.asked.question:
                    assert meaning(text.made_from.question) == meaning(text.asked.question), (code, entry)

    def check_what_players_would_get(self, pack):
        draft = self.read(pack)
        for card, entry in draft.for_players().entries.items():
            original = entry.translations.get(draft.source_language)
            if original is None:
                continue  # nothing can be published
            question, right = meaning(original.question), meaning(entry.right_answer(draft.source_language))
            for code, wording in entry.translations.items():
                if not all(wording.parts[:4] + original.parts[:4]):
                    continue  # nor with an empty field
                self.outcomes["texts checked"] += 1
                state = draft.entries[card].to_json()
                assert (question, right) in self.true, state
                assert meaning(wording.question) == question, (code, state)
                assert meaning(entry.right_answer(code)) == right, (code, state)


def run(seeds, steps, user):
    outcomes = Counter()
    for seed in seeds:
        workshop = Workshop(seed, user)
        for step in range(steps):
            try:
                workshop.work()
                for pack in workshop.packs:
                    workshop.check_what_translations_are_said_to_be_of(pack)
                    workshop.check_what_players_would_get(pack)
            except Exception as error:
                error.add_note(f"Seed {seed}, step {step}")
                raise
        outcomes += workshop.outcomes
    return outcomes


@pytest.mark.parametrize(
    "seeds", [range(10), pytest.param(range(10, 70), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_every_published_right_answer_is_that_questions(admin_user, seeds):
    outcomes = run(seeds, 80, admin_user)
    for outcome in ("saved", "clashed", "picked", "drafted", "imported", "went back", "texts checked"):
        assert outcomes[outcome] >= len(seeds) / 2, outcomes
