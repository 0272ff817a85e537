"""A file that names its cards changes what it names, unless the draft has changed that since the export."""

from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from ..cards import CARDS
from ..formats.checks.references import cites_a_letter, reference_note, referring_answer
from ..formats.decoding import tidy
from ..formats.ledger import Fate
from ..formats.names import category_from_name
from ..formats.records import QuestionText, Record
from ..formats.remarks import remark, shortened
from ..formats.versions import Version, source_digest
from ..packs.content import category_name
from ..packs.draft import DraftQuestion, order_with_right_at
from ..packs.texts import NO_TEXT, Text
from . import texts
from .banks import least_used_letter
from .past import Past
from .pictures import PictureWriter, alike_in, asks_something_else, with_picture_of
from .plans import EVERY_ROW, OlderRow, Plan, Target, texts_that
from .texts import Unfit, has_words_of, says_the_same, with_roles


def place(plan: Plan, records: list[Record], target: Target) -> None:
    """Puts the records on the plan's result, and notes the mistakes that only the draft shows."""
    for record in records:
        if record.unusable:
            plan.ledger.skip(record.places, record.unusable)
    records = [record for record in records if not record.unusable]
    past, confirmed = Past(plan.draft, target.history), Plan(plan.draft, plan.result)
    _write(plan, records, target, past, confirming=False)
    # The editor may vouch for the translations of mended sources. A second run shows what that would give.
    if behind := texts_that(DraftQuestion.is_out_of_date, plan.result):
        _write(confirmed, records, target, past, confirming=True)
        mended = dict(behind - texts_that(DraftQuestion.is_out_of_date, confirmed.result))  # by identity
        for card, entry in confirmed.result.entries.items():
            if entry.identity in mended:
                plan.confirmable[card] = entry


def _write(plan: Plan, records: list[Record], target: Target, past: Past, *, confirming: bool) -> None:
    # A row that was copied to begin another question does not name the original.
    cards: dict[str, str] = {}
    for record in records:
        identity = past.identity_of(record)
        home = past.exported(record.version) or plan.draft.find(identity)
        if identity and (identity not in cards or (home and home.card == record.card)):
            cards[identity] = record.card
    identities = {card: identity for identity, card in cards.items()}

    # Where somebody has changed an exported row's card, its question changes places with that card's.
    for record in [] if target.starts_afresh else records:
        exported, entry = past.exported(record.version), plan.result.find(identities.get(record.card, ""))
        if exported and entry and exported.card != record.card and not record.in_translators_sheet:
            displaced = plan.result.entries.get(record.card)
            plan.result = plan.result.with_entries({entry.card: displaced} | {record.card: entry})

    for record in records:
        writer = _Writer(plan, target, past, record, confirming)
        if entry := writer.question_for(identities.get(record.card, ""), set(cards)):
            writer.write_into(entry)


@dataclass
class _Writer:
    """Writes one record into its question."""

    plan: Plan
    target: Target
    past: Past
    record: Record
    confirming: bool  # the translations that were current stay so
    left: set[str] = field(default_factory=set)  # the languages whose text in the file is not taken
    is_brought_back: bool = False  # its question was removed since, and the editor has ticked it

    def question_for(self, identity: str, named: set[str]) -> DraftQuestion | None:
        """The one that the record is written into, or None if it is left out or a mistake."""
        plan, record = self.plan, self.record
        blank = replace(plan.result.blank(record.card), identity=identity or plan.new_identity(record, named))
        if self.target.starts_afresh:
            earlier = self.past.exported(record.version) or plan.draft.find(identity)
            return _cut_to(record, earlier.without_picture(), blank) if earlier and identity else blank
        if entry := plan.result.find(identity):
            return entry
        if record.in_translators_sheet:
            reason = _("The pack does not have the question that this row translates.")
            plan.ledger.skip(record.places, reason)
            return None

        present = plan.result.entries.get(record.card)
        if identity in self.past.versions and (record.version or present):  # it was removed since
            in_file = _summary(with_roles(record.first_text, None))
            if self._leaves(identity, record.place, in_file, _summary(present.source if present else None)):
                plan.ledger.enter(Fate.OLDER, record.places)
                return None
            self.is_brought_back = True
        if present is None:
            return blank
        if present.identity in named:
            message = _(
                "%(card)s now holds a question that other rows of this file change. Export the pack again."
            )
        elif identity and plan.result.source_language not in record.texts:
            message = _(
                "This translates another question than the one on %(card)s. "
                "If it is meant for that one, empty its “version”."
            )
        else:
            return replace(present, identity=identity or present.identity)
        plan.mistakes.append(remark(record.place, message, card=CARDS[record.card].name))
        return None

    def write_into(self, present: DraftQuestion) -> None:
        plan, record, mistakes = self.plan, self.record, []
        before = present.without_picture()
        if record.right_first and not before.texts:
            before = _spread(plan, record, before)
        entry = self._with_category(before)
        # The source comes first, as the translations are made from it.
        for language in sorted(record.texts, key=lambda code: code != before.source_language):
            try:
                entry = self._with_text(entry, before, language)
            except Unfit as reason:
                mistakes.append(remark(record.texts[language].place or record.place, str(reason)))
                if language == entry.source_language or not entry.texts:
                    break
        if entry.texts and not mistakes:
            try:
                entry = self._with_picture(entry, present)
            except Unfit as reason:
                mistakes.append(remark(record.place, str(reason)))
        plan.mistakes += mistakes
        if entry.texts and not mistakes:
            plan.take(record, entry, left=self.left)
            plan.notes += _changes_to_check(record.place, replace(before, picture=present.picture), entry)

    def _with_picture(self, entry: DraftQuestion, present: DraftQuestion) -> DraftQuestion:
        def leaves(what: str, in_file: str, in_draft: str) -> bool:
            return self._leaves(f"{entry.identity}:{what}", self.record.place, in_file, in_draft)

        exported = self.past.exported_with_picture(self.record.version)
        holder = self._holder_of_picture(entry, present, exported)
        if holder and not asks_something_else(entry, holder):
            entry = with_picture_of(entry, holder)
        elif exported and exported.picture:  # what was changed since concerns another question
            exported = None
        return PictureWriter(self.record, exported, leaves).written_into(entry)

    def _holder_of_picture(
        self, entry: DraftQuestion, present: DraftQuestion, exported: DraftQuestion | None
    ) -> DraftQuestion | None:
        """The question whose picture this one keeps unless the file brings another."""
        record, version = self.record, self.record.version
        if self.target.starts_afresh and record.could_hold_picture:
            return None
        if own := self.plan.draft.find(entry.identity):
            return own
        if version and version.has_picture and record.picture is None:
            on_this_site = [each for each in self.target.site_questions if each.identity == version.identity]
            fitting = [each for each in on_this_site if Version.of(each, version.pack) == version]
            for holder in (exported, *fitting, *on_this_site):
                if holder and holder.picture:
                    return holder
            raise Unfit(
                _(
                    "This question has a picture, which the file lacks. Import its pack as JSON, "
                    "or empty its “version” to take it without."
                )
            )
        return alike_in(self.plan.draft, entry) if self.target.starts_afresh else present

    def _leaves(self, key: str, place: str, in_file: str, in_draft: str) -> bool:
        """Lists what is older than the draft. It is left, unless the editor has ticked it."""
        if self.target.starts_afresh or self.is_brought_back:
            return False
        is_taken = key in self.target.takes_older or EVERY_ROW in self.target.takes_older
        self.plan.older.append(OlderRow(key, place, in_file, in_draft, is_taken))
        return not is_taken

    def _with_category(self, entry: DraftQuestion) -> DraftQuestion:
        category = self.record.category
        if category is None or category == category_from_name(tidy(entry.category)):
            return entry
        if self.past.category_seen(entry.identity, self.record) not in (None, entry.category):
            names = category_name(category), category_name(entry.category)
            if self._leaves(f"{entry.identity}:category", self.record.place, *names):
                return entry
        return replace(entry, category=category)

    def _with_text(self, entry: DraftQuestion, before: DraftQuestion, language: str) -> DraftQuestion:
        """Three texts meet: the file's, the draft's `now`, and the draft's `then`, when the file was made."""
        text, now = self.record.texts[language], before.texts.get(language)
        seen = self.past.seen(entry.identity, language, text) if before.texts else None
        then = seen.texts.get(language) if seen else now
        # A translator's sheet leaves out the answers that await a pick. Left empty, they still do.
        if text.in_translators_sheet and not any(text.answers):
            if then is None:
                raise Unfit(_("All three answers must be filled in."))
            text = replace(text, answers=tuple(map(tidy, then.asked.answers)), right=None)

        if then != now and not says_the_same(text, now):  # the draft has moved on
            replaces_a_machine = now and now.is_machine_draft and not says_the_same(text, then)
            key, place = f"{entry.identity}:{language}", text.place or self.record.place
            in_file, in_draft = _summary(with_roles(text, then)), _summary(now)
            if not replaces_a_machine and self._leaves(key, place, in_file, in_draft):
                self.left.add(language)
                return entry
            if then and language != entry.source_language:  # the file revises that text, not the present one
                entry = entry.with_text(language, then)

        if language != entry.source_language:
            return self._with_translation(entry, language, text, seen)
        if not text.in_translators_sheet:
            entry = texts.with_source(entry, text, confirming=self.confirming)
            return self._with_order(entry, language, text)
        if not says_the_same(text, now):
            raise Unfit(_("This is the pack’s source language, which a translator’s sheet cannot change."))
        return entry

    def _with_order(self, entry: DraftQuestion, language: str, text: QuestionText) -> DraftQuestion:
        """The file's order, unless it is merely the one that the question had earlier."""
        order = texts.order_of(text, entry.texts[language], entry.order)
        if text.by_role or order == entry.order:
            return entry
        now = self.plan.draft.find(entry.identity)
        if now and now.without_picture().source == entry.source and not self.target.starts_afresh:
            exported = self.past.exported(text.version)
            for version in [exported] if exported else self.past.versions.get(entry.identity, []):
                if version.order == order and version.texts.get(language) == entry.texts[language]:
                    return entry
        return replace(entry, order=order)

    def _with_translation(
        self, entry: DraftQuestion, language: str, text: QuestionText, seen: DraftQuestion | None
    ) -> DraftQuestion:
        if not entry.texts and text.right is None:
            raise texts.no_key()
        # A text that awaits a pick is exported without a key. Earlier releases gave it the card's letter.
        is_of_this_release = bool(text.version) or (text.in_translators_sheet and text.by_role)
        was_asked = is_of_this_release and bool(seen and language in seen.texts and seen.needs_pick(language))
        if was_asked and text.right is not None and entry.source_language in self.record.texts:
            text = replace(text, made_from=None, is_out_of_date=False)  # it was picked beside that row
        beside = self._beside(entry, text, seen)
        written = texts.with_translation(entry, language, text, beside, was_asked=was_asked)
        return written if entry.texts else self._with_order(written, language, text)

    def _beside(self, entry: DraftQuestion, text: QuestionText, seen: DraftQuestion | None) -> Text | None:
        """The source that the translation's writer saw. NO_TEXT if all we know is that it was another one."""
        exported, language = self.past.exported(self.record.version), entry.source_language
        if self._has_untraceable_source(entry, text, exported):
            return NO_TEXT
        if exported and text.in_translators_sheet and text.made_from:
            if not has_words_of(text.made_from, exported.source):
                note = _("The source text here is not the draft’s. A translator’s sheet never changes it.")
                self.plan.notes.append(remark(self.record.place, note))
                return texts.original_of(text, entry.source, seen.source if seen else None)
        elif text.made_from or text.is_out_of_date:  # the row itself says what it was made from
            return texts.original_of(text, entry.source, seen.source if seen else None)
        elif language in self.record.texts:  # the file has the source too
            return with_roles(self.record.texts[language], entry.source, entry.order)
        if exported:
            return exported.texts.get(language) if exported.can_have_source(language) else NO_TEXT
        if text.version and entry.source and text.version.source_digest != source_digest(entry.source):
            return NO_TEXT
        return entry.source

    def _has_untraceable_source(
        self, entry: DraftQuestion, text: QuestionText, exported: DraftQuestion | None
    ) -> bool:
        """Whether the export's source row was edited, and nothing shows which other rows followed it."""
        if text.version is None or text.in_translators_sheet:
            return False
        rows = self.record.texts
        if exported:
            language = exported.source_language
            is_edited = language in rows and not says_the_same(rows[language], exported.source)
            return is_edited and language != entry.source_language
        digests = {source_digest(with_roles(each, None)) for each in rows.values()}
        return entry.source_language in rows and text.version.source_digest not in digests


def _cut_to(record: Record, earlier: DraftQuestion, blank: DraftQuestion) -> DraftQuestion:
    """What stays of a question when the draft is replaced: the state of the texts that the file names."""
    if not earlier.can_have_source(blank.source_language):
        return blank
    kept = {}
    for language, text in earlier.with_source_language(blank.source_language).texts.items():
        if named := record.texts.get(language):
            kept[language] = replace(text, explanation="") if named.explanation is None else text
    category = "" if record.category is None else earlier.category
    return replace(blank, category=category, order=earlier.order, texts=kept)


def _spread(plan: Plan, record: Record, entry: DraftQuestion) -> DraftQuestion:
    """The file puts every right answer first, so it gives no order."""
    letter = least_used_letter(record, plan.result)
    if note := reference_note(record):  # such an answer belongs after the others
        plan.notes.append(remark(record.place, note))
        is_right = any(referring_answer(text.answers) == text.answers[0] for text in record.texts.values())
        letter = "C" if is_right else "A"
    if any(cites_a_letter(text.explanation or "") for text in record.texts.values()):
        letter = "A"  # where the file has it
    plan.has_reordered |= letter != "A"
    return replace(entry, order=order_with_right_at(letter))


def _changes_to_check(place: str, before: DraftQuestion, after: DraftQuestion) -> list[str]:
    """Notes a source text whose right answer has become a wrong one, or whose explanation may not fit."""
    old, new, messages = before.source, after.source, []
    if old is None or new is None:
        return []
    if old.asked.question == new.asked.question and old.asked.has_other_roles_than(new.asked):
        messages.append(_("The right answer of %(card)s was “%(old)s”, and becomes “%(new)s”."))
    if before.picture and before.picture == after.picture and not new.asked.is_same_as(old.asked):
        messages.append(_("%(card)s has a new question or new answers, and keeps its picture."))
    if new.explanation and new.explanation == old.explanation:
        if not new.asked.is_same_as(old.asked):
            messages.append(_("%(card)s has a new question or new answers, and keeps its old explanation."))
        has_moved = old.wording(before.order).answers != new.wording(after.order).answers
        if has_moved and cites_a_letter(new.explanation):
            messages.append(
                _(
                    "The explanation cites an answer’s letter, "
                    "which may now stand for another answer or for none."
                )
            )
    values = {
        "card": CARDS[after.card].name,
        "old": shortened(old.asked.right),
        "new": shortened(new.asked.right),
    }
    return [remark(place, message, **values) for message in messages]


def _summary(text: Text | None) -> str:
    if text is None:
        return ""
    question, right, *rest = text.parts
    return " · ".join(filter(None, [question, f"✓ {right}", *rest]))
