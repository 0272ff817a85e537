"""What the site remembers of a file's texts: their question, its version, and whether they were held back.

An export names each question's version. A typed file does not, nor does an export of version 2.0 or one that
has lost that column: their texts are looked up by their exact words.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..formats.decoding import tidy
from ..formats.names import category_from_name
from ..formats.records import QuestionText, Record
from ..formats.versions import Version, letters_of
from ..packs.content import Origin
from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import NO_TEXT
from .texts import has_words_of, says_the_same


class Past:
    """Every version that the pack's questions have had, the present one first.

    They come without their pictures and descriptions, which `pictures.py` writes afterwards.
    """

    def __init__(self, draft: Draft, earlier: Iterable[DraftQuestion]) -> None:
        self._exported: dict[Version, DraftQuestion | None] = {}
        self._all = [*draft.entries.values(), *earlier]
        self._with_pictures: dict[str, list[DraftQuestion]] = defaultdict(list)  # by identity
        self.versions: dict[str, list[DraftQuestion]] = defaultdict(list)  # likewise
        for entry in self._all:
            self._with_pictures[entry.identity].append(entry)
            self.versions[entry.identity].append(entry.without_picture())

    def exported(self, version: Version | None) -> DraftQuestion | None:
        """None also for a version from another pack or site."""
        whole = self.exported_with_picture(version)
        return whole and whole.without_picture()

    def exported_with_picture(self, version: Version | None) -> DraftQuestion | None:
        if version is None:
            return None
        if version not in self._exported:  # each row asks several times, and each comparison takes a hash
            self._exported[version] = None
            for entry in self._with_pictures.get(version.identity, []):
                if Version.of(entry, version.pack) == version:
                    self._exported[version] = entry
                    break
        return self._exported[version]

    def identity_of(self, record: Record) -> str:
        """The one that the file names, or else that of the question which had these words on this card."""
        if record.version:
            return record.version.identity
        on_its_card = [entry for entry in self._all if entry.card == record.card]
        if record.in_translators_sheet:
            originals = [text.made_from for text in record.texts.values() if text.made_from]
            for entry in [*on_its_card, *self._all]:
                if any(has_words_of(original, entry.source) for original in originals):
                    return entry.identity
            return ""
        for entry in on_its_card:
            if any(has_words_of(text, entry.texts.get(code)) for code, text in record.texts.items()):
                return entry.identity
        return ""

    def at_export(self, identity: str, language: str, text: QuestionText) -> DraftQuestion | None:
        """The version that the text names, or else the latest that has exactly this text."""
        if exported := self.exported(text.version):
            return exported
        versions = self.versions.get(identity, [])
        for entry in versions:
            if says_the_same(text, entry.texts.get(language)):
                return entry
        if not (versions and text.in_translators_sheet and text.made_from):
            return None
        # A translator has mended some parts, and has left others that the draft no longer has.
        left = {text.question, *text.answers} - _words(versions[0], language)
        for entry in versions:
            if has_words_of(text.made_from, entry.source) and left & _words(entry, language):
                return entry
        return None

    def category_at_export(self, identity: str, record: Record) -> str | None:
        """That of the record's version, or else of the earliest that had its category and all its texts."""
        if exported := self.exported(record.version):
            return exported.category
        for entry in reversed(self.versions.get(identity, [])):
            has_its_texts = all(
                says_the_same(text, entry.texts.get(code)) for code, text in record.texts.items()
            )
            if has_its_texts and record.category == category_from_name(tidy(entry.category)):
                return entry.category
        return None


def _words(entry: DraftQuestion, language: str) -> set[str]:
    asked = entry.texts.get(language, NO_TEXT).asked
    return {tidy(part) for part in (asked.question, *asked.answers)} | {""}


def mark_held_back(records: list[Record], site_questions: Sequence[DraftQuestion]) -> None:
    """Recognises the site's held-back texts in a file that has lost the columns which mark them."""
    held_back = {each.identity for each in site_questions if any(map(each.is_held_back, each.texts))}
    if not held_back:
        return
    holders: dict[tuple[str, str], list[DraftQuestion]] = defaultdict(list)  # by language and words
    for entry in site_questions:
        if entry.identity in held_back:
            for language, own in entry.texts.items():
                holders[language, letters_of(own.asked.question, own.asked.answers)].append(entry)
    for record in records:
        for language, text in record.texts.items():
            alike = holders.get((language, letters_of(text.question, text.answers)), [])
            record.texts[language] = _marked(record, language, alike)


def _marked(record: Record, language: str, holders: list[DraftQuestion]) -> QuestionText:
    """The record's text, as a machine draft or as out of date if it is so in the questions that hold it."""
    text, is_current = record.texts[language], []
    for holder in holders:
        own, source = holder.texts[language], record.texts.get(holder.source_language)
        explanation = own.explanation if text.explanation is None else text.explanation
        if own.is_machine_draft and letters_of(explanation, ()) == letters_of(own.explanation, ()):
            text = replace(text, origin=text.origin or Origin.MACHINE_DRAFT.value)
        if source is None or has_words_of(source, holder.source):
            is_current.append(holder.is_current(language))
    # The same words may be out of date in one pack and current in its copy.
    if is_current and not any(is_current) and not text.version and not text.in_translators_sheet:
        return replace(text, is_out_of_date=True)
    return text
