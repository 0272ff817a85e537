"""What a record does to its question's picture and descriptions, once the other words are written.

Only our JSON holds pictures. With any other file a question keeps the one that it has.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from ..editorial.pictures import digest_of
from ..formats.decoding import tidy
from ..formats.records import QuestionText, Record
from ..packs.content import MAX_DESCRIPTION
from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import NO_DESCRIPTION, NO_TEXT, Description
from .texts import Unfit


def asks_something_else(entry: DraftQuestion, other: DraftQuestion) -> bool:
    """Whether nothing is left of the other's question and answers, so that its picture cannot fit."""
    new, old = entry.source, other.texts.get(entry.source_language)
    return bool(new and old and set(new.parts[:-1]).isdisjoint(old.parts[:-1]))


def alike_in(draft: Draft, entry: DraftQuestion) -> DraftQuestion | None:
    """For a question that replaces a draft and has no identity there: the one that it evidently is.

    That alone has its words, or it is on its card and differs only in the question or in wrong answers.
    """
    if entry.source is None:
        return None
    new, same = entry.source.asked, []
    for other in draft.entries.values():
        old = other.texts.get(entry.source_language, NO_TEXT).asked
        if old.is_same_as(new):
            same.append(other)
        is_mended = old.question == new.question or sorted(old.wrong) == sorted(new.wrong)
        if other.card == entry.card and old.right == new.right and is_mended:
            return other
    return same[0] if len(same) == 1 else None


def with_picture_of(entry: DraftQuestion, holder: DraftQuestion) -> DraftQuestion:
    """The question with the other's picture, and with its descriptions as current as they were."""
    if holder.can_have_source(entry.source_language):
        holder = holder.with_source_language(entry.source_language)
    for language in entry.texts:
        description = _description(holder, language)
        if holder.source_language != entry.source_language:  # nothing says any more which are current
            description = Description(description.words)
        entry = entry.with_description(language, description)
    return replace(entry, picture=holder.picture)


@dataclass
class PictureWriter:
    record: Record
    exported: DraftQuestion | None  # as the pack had it when the file was made
    # Given a name for what the draft has changed since, the file's version and the draft's: is it left?
    leaves: Callable[[str, str, str], bool]

    def written_into(self, entry: DraftQuestion) -> DraftQuestion:
        """Raises Unfit."""
        picture = self._picture_in_file(entry)
        if self.record.picture is not None and picture != entry.picture:
            has_moved_on = self.exported and self.exported.picture != entry.picture
            if not (has_moved_on and self.leaves("picture", _named(picture), _named(entry.picture))):
                if not picture:
                    return entry.without_picture()
                entry = replace(entry, picture=picture)
        # The source comes first, as the translations are made from it.
        for language in sorted(self.record.texts, key=lambda code: code != entry.source_language):
            if language in entry.texts:
                entry = entry.with_description(language, self._written(entry, language))
        return entry

    def _picture_in_file(self, entry: DraftQuestion) -> str:
        """The one that the file's descriptions were written for."""
        if self.record.picture is not None:
            return digest_of(self.record.picture) if self.record.picture else ""
        return (self.exported or entry).picture

    def _written(self, entry: DraftQuestion, language: str) -> Description:
        text, now = self.record.texts[language], _description(entry, language)
        then = _description(self.exported, language) if self.exported else now
        words = text.description
        if words is None:
            return now
        if len(words) > MAX_DESCRIPTION:
            raise Unfit(
                _("The description is longer than %(limit)d characters.") % {"limit": MAX_DESCRIPTION}
            )

        if words == tidy(now.words):
            is_settled = entry.has_current_description(language) and not now.is_machine_draft
            says_more = text.is_confirmed or (text.described and not self.exported)
            if is_settled or not says_more:
                return now
        elif then != now:  # the draft has moved on
            is_as_exported = words == tidy(then.words)
            replaces_a_machine = now.is_machine_draft and not is_as_exported
            if not replaces_a_machine and self.leaves(f"description-{language}", words, now.words):
                return now
            if is_as_exported:
                return then
        return self._as_in_file(entry, language, words) if words else NO_DESCRIPTION

    def _as_in_file(self, entry: DraftQuestion, language: str, words: str) -> Description:
        text, is_source = self.record.texts[language], language == entry.source_language
        if text.described and not self.exported:  # from elsewhere, and says itself what it was made from
            if not is_source:
                return replace(text.described, words=words)
            return Description(words, "" if text.described.is_machine_draft else text.described.picture)
        if is_source:
            return Description(words, self._picture_in_file(entry))
        return Description(words).translating(self._beside(entry, text))

    def _beside(self, entry: DraftQuestion, text: QuestionText) -> Description:
        """The source's description as the translation's writer saw it."""
        language = entry.source_language
        present = _description(entry, language)
        in_file = self.record.texts.get(language) or text.made_from
        if in_file is None or in_file.description is None:
            return _description(self.exported, language) if self.exported else present
        is_present = in_file.description == tidy(present.words)
        return Description(present.words if is_present else in_file.description, self._picture_in_file(entry))


def _description(entry: DraftQuestion, language: str) -> Description:
    return entry.texts.get(language, NO_TEXT).description


def _named(digest: str) -> str:
    return f"{_('picture')} {digest[:6]}" if digest else ""
