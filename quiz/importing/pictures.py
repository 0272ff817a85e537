"""What a record does to its question's picture and descriptions, once the other words are written.

Only our JSON holds pictures. With any other file a question keeps the one that it has.
"""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from ..editorial.pictures import digest_of
from ..formats.decoding import tidy
from ..formats.records import QuestionText
from ..formats.versions import Version
from ..packs.draft import Draft, DraftQuestion
from ..packs.texts import NO_DESCRIPTION, NO_TEXT, Description
from ..packs.validation import description_faults
from .incoming import Incoming
from .texts import Unfit, is_another_question


def with_picture(entry: DraftQuestion, present: DraftQuestion, incoming: Incoming) -> DraftQuestion:
    """`entry` has the new words and no picture. `present` is that question before the file. Raises Unfit."""
    exported = incoming.past.exported_with_picture(incoming.record.version)
    holder = _holder_of_picture(entry, present, exported, incoming)
    if holder and not is_another_question(entry.source, holder.texts.get(entry.source_language)):
        entry = with_picture_of(entry, holder)
    elif exported and exported.picture:  # what was changed since concerns another question
        exported = None
    return _Writer(incoming, exported).with_files_picture(entry)


def _holder_of_picture(
    entry: DraftQuestion, present: DraftQuestion, exported: DraftQuestion | None, incoming: Incoming
) -> DraftQuestion | None:
    """The question whose picture this one keeps, unless the file brings another."""
    record, version, target = incoming.record, incoming.record.version, incoming.target
    if target.starts_afresh and record.could_hold_picture:
        return None
    if own := target.draft.find(entry.identity):
        return own
    if not version or not version.has_picture or record.picture is not None:
        return alike_in(target.draft, entry) if target.starts_afresh else present
    # A sheet says that its question had one. Another pack of this site may still hold it.
    elsewhere = [each for each in target.site_questions if each.identity == version.identity]
    unchanged = [each for each in elsewhere if Version.of(each, version.pack) == version]
    for holder in (exported, *unchanged, *elsewhere):
        if holder and holder.picture:
            return holder
    message = _(
        "This question has a picture, which the file lacks. Import its pack as JSON, "
        "or empty its “version” to take it without."
    )
    raise Unfit(message)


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
class _Writer:
    """Writes the file's picture and descriptions, unless the draft has changed them since."""

    incoming: Incoming
    exported: DraftQuestion | None  # as the pack had it when the file was made

    def with_files_picture(self, entry: DraftQuestion) -> DraftQuestion:
        record, in_file, now = self.incoming.record, self._picture_in_file(entry), entry.picture
        if record.picture is not None and in_file != now:
            is_older = self.exported and self.exported.picture != now
            key = f"{entry.identity}:picture"
            if not is_older or not self.incoming.gives_way(key, _named(in_file), _named(now)):
                if not in_file:
                    return entry.without_picture()
                entry = replace(entry, picture=in_file)
        for language in record.languages_from(entry.source_language):
            if language in entry.texts:
                entry = entry.with_description(language, self._description_in(language, entry))
        return entry

    def _picture_in_file(self, entry: DraftQuestion) -> str:
        """The digest of the one that the file's descriptions were written for."""
        picture = self.incoming.record.picture
        if picture is None:
            return (self.exported or entry).picture
        return digest_of(picture) if picture else ""

    def _description_in(self, language: str, entry: DraftQuestion) -> Description:
        text, now = self.incoming.record.texts[language], _description(entry, language)
        then = _description(self.exported, language) if self.exported else now
        words = text.description
        if words is None:
            return now
        for fault in description_faults(words):
            raise Unfit(fault)

        if words == tidy(now.words):  # the file can only vouch for them
            is_settled = entry.has_current_description(language) and not now.is_machine_draft
            vouches = text.is_confirmed or (text.described and not self.exported)
            if is_settled or not vouches:
                return now
        elif then != now:
            is_as_exported = words == tidy(then.words)
            outranks = now.is_machine_draft and not is_as_exported
            key = f"{entry.identity}:description-{language}"
            if not outranks and self.incoming.gives_way(key, words, now.words):
                return now
            if is_as_exported:
                return then
        return self._as_in_file(entry, language, words) if words else NO_DESCRIPTION

    def _as_in_file(self, entry: DraftQuestion, language: str, words: str) -> Description:
        text, is_source = self.incoming.record.texts[language], language == entry.source_language
        if text.described and not self.exported:  # from elsewhere, and says itself what it was made from
            if not is_source:
                return replace(text.described, words=words)
            return Description(words, "" if text.described.is_machine_draft else text.described.picture)
        if is_source:
            return Description(words, self._picture_in_file(entry))
        return Description(words).translating(self._source_beside(entry, text))

    def _source_beside(self, entry: DraftQuestion, text: QuestionText) -> Description:
        """The source's description as the translation's writer saw it."""
        language = entry.source_language
        present = _description(entry, language)
        in_file = self.incoming.record.texts.get(language) or text.made_from
        if in_file is None or in_file.description is None:
            return _description(self.exported, language) if self.exported else present
        is_present = in_file.description == tidy(present.words)
        return Description(present.words if is_present else in_file.description, self._picture_in_file(entry))


def _description(entry: DraftQuestion, language: str) -> Description:
    return entry.texts.get(language, NO_TEXT).description


def _named(digest: str) -> str:
    return f"{_('picture')} {digest[:6]}" if digest else ""
