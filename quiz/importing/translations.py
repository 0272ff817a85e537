"""A file's translation vouches only for the source that its writer saw, which is called `beside` here.

If that is not today's, the translation arrives as out of date. If its right answer is in doubt, it awaits a
pick. Either way no release holds it, so a file can never pair a question with another one's answer.

`text` is the file's, with its letters, `typed` the same with roles, and `now` the draft's. For example:

    the draft's text    the file's                           it becomes
    current             one word mended                      current
    current             answers moved, the letter not        awaiting a pick
    current             mended beside an earlier source      out of date
    out of date         as exported                          as it was
    out of date         as exported, with "ok"               current
    awaiting a pick     with a key, beside today's source    picked
"""

from dataclasses import replace

from django.utils.translation import gettext as _

from ..formats.records import QuestionText
from ..formats.remarks import remark
from ..formats.versions import source_digest
from ..packs.draft import DraftQuestion
from ..packs.texts import NO_TEXT, RIGHT, Text
from ..packs.validation import contradiction
from .incoming import Incoming
from .texts import Unfit, has_words_of, no_key, says_the_same, with_roles


def with_traced_translation(
    entry: DraftQuestion,
    language: str,
    text: QuestionText,
    at_export: DraftQuestion | None,
    incoming: Incoming,
) -> DraftQuestion:
    """Finds out which source the translator saw, and then writes the translation."""
    if not entry.texts and text.right is None:
        raise no_key()
    # An export leaves out the key of a text that awaits a pick, so a key there is somebody's choice.
    # Those of version 2.0 gave it the card's letter: they have no version, and no columns by role.
    is_of_this_release = bool(text.version) or (text.in_translators_sheet and text.by_role)
    was_asked = is_of_this_release and bool(
        at_export and language in at_export.texts and at_export.needs_pick(language)
    )
    if was_asked and text.right is not None and entry.source_language in incoming.record.texts:
        text = replace(text, made_from=None, is_out_of_date=False)  # it was picked beside the source's row
    if language not in entry.texts and _has_lost_its_key(entry, language, text, incoming):
        text = replace(text, right=None)
    beside = _source_beside(entry, language, text, at_export, incoming)
    return with_translation(entry, language, text, beside, was_asked=was_asked)


def _has_lost_its_key(entry: DraftQuestion, language: str, text: QuestionText, incoming: Incoming) -> bool:
    """Whether the site knows this question with the same words, and only the translation's key differs."""
    if text.version is None or entry.source is None:
        return False
    for known in incoming.target.site_questions:
        own = known.texts.get(language)
        if known.identity == text.version.identity and has_words_of(text, own):
            has_this_source = known.source and known.source.asked.is_same_as(entry.source.asked)
            if has_this_source and known.is_current(language):
                return not says_the_same(replace(text, explanation=None), own)
    return False


def _source_beside(
    entry: DraftQuestion, own: str, text: QuestionText, at_export: DraftQuestion | None, incoming: Incoming
) -> Text | None:
    """The source that the writer saw, by the best evidence. NO_TEXT stands for "one that we do not know"."""
    record, exported, language = incoming.record, incoming.exported, entry.source_language
    if _has_lost_its_source(entry, text, incoming):
        return NO_TEXT
    # The source that the translation's own row shows.
    if exported and text.in_translators_sheet and text.made_from:
        if original_of(text, exported.source) is exported.source:
            return _as_source(exported, language)
        note = _("The source text here is not the draft’s. A translator’s sheet never changes it.")
        incoming.plan.notes.append(remark(record.place, note))
    if text.made_from or text.is_out_of_date:
        return original_of(text, entry.source, at_export.source if at_export else None)
    # The source's row in the same file, which an untouched translation has not followed.
    is_untouched = exported and says_the_same(text, exported.texts.get(own))
    if language in record.texts and not is_untouched:
        return with_roles(record.texts[language], entry.source, entry.order)
    # The source when the file was exported: in this pack's history, or from elsewhere as a digest.
    if exported:
        return _as_source(exported, language)
    if text.version and entry.source and text.version.source_digest != source_digest(entry.source):
        return NO_TEXT
    return entry.source


def _has_lost_its_source(entry: DraftQuestion, text: QuestionText, incoming: Incoming) -> bool:
    """Whether the export's source row was edited, and nothing shows which other rows followed it."""
    if text.version is None or text.in_translators_sheet:
        return False
    rows = incoming.record.texts
    if exported := incoming.exported:
        language = exported.source_language
        is_edited = language in rows and not says_the_same(rows[language], exported.source)
        return is_edited and language != entry.source_language
    digests = {source_digest(with_roles(each, None)) for each in rows.values()}
    return entry.source_language in rows and text.version.source_digest not in digests


def _as_source(exported: DraftQuestion, language: str) -> Text | None:
    """Its text in today's source language, which may have been a translation then."""
    return exported.texts.get(language) if exported.can_have_source(language) else NO_TEXT


def original_of(text: QuestionText, *known: Text | None) -> Text:
    """The source that the file gives beside a translation, as one of the `known` ones if it is that."""
    if text.made_from is None:
        return NO_TEXT
    original = replace(text.made_from, right=RIGHT if text.by_role else text.right, by_role=text.by_role)
    for source in known:
        if source and says_the_same(original, source):
            return source
    return with_roles(original, next(filter(None, known), None))


def with_translation(
    entry: DraftQuestion, language: str, text: QuestionText, beside: Text | None, *, was_asked: bool = False
) -> DraftQuestion:
    """The question with this translation, as current as the file can vouch for. Raises Unfit."""
    now, source = entry.texts.get(language), entry.source
    typed = with_roles(text, now, entry.order)
    is_key_in_doubt = text.right is None and not has_words_of(text, now)
    if beside is None or source is None:  # there is no source to vouch for
        written = now.revised(typed, None) if now else typed.translating(beside)
        return entry.with_text(language, replace(written, awaits_pick=True) if is_key_in_doubt else written)

    # Its words. It is picked, or untouched, or revised, or written as a whole.
    if now and now.needs_pick(source) and _is_a_pick(text, typed, now, source, beside, was_asked):
        answers, right = now.asked.answers, typed.asked.right
        picked = now.picked(answers.index(right) if right in answers else RIGHT, beside)
        written = _revised(picked, with_roles(text, picked, entry.order), beside)
    elif now and typed == now:
        written = now
    elif now and not text.is_out_of_date:
        written = _revised(now, typed, beside)
        is_key_in_doubt |= _has_slipped(text, typed, now, beside)
    else:
        written = typed.translating(beside)
        is_key_in_doubt |= text.is_out_of_date and _awaited_a_pick(text, now, beside)

    # Its right answer, which must agree with the source that was seen, and that with today's.
    is_changed = written is not now or is_key_in_doubt
    if is_changed and not is_key_in_doubt and not written.awaits_pick:
        if written.contradicts(beside):
            raise Unfit(contradiction(written))
        is_key_in_doubt = beside.asked.has_other_roles_than(source.asked)
    if is_key_in_doubt:
        written = replace(written, awaits_pick=True)

    # The translator's "ok". Beside an earlier source, it says nothing about a text that is as it was.
    may_confirm = is_changed or beside.asked.is_same_as(source.asked)
    if text.is_confirmed and may_confirm and not written.needs_pick(beside):
        written = written.confirmed(beside)
    return entry.with_text(language, written)


def _is_a_pick(
    text: QuestionText, typed: Text, now: Text, source: Text, beside: Text, was_asked: bool
) -> bool:
    """Whether somebody chose a right answer, and did so beside today's."""
    if text.right is None or beside.asked.right != source.asked.right:
        return False
    has_moved = typed.asked.right in now.asked.wrong
    if text.shares_key:  # the card's letter is no choice, unless it points at the source's own word
        return has_moved and typed.asked.right == source.asked.right
    return has_moved or was_asked  # nor is a letter that merely stayed


def _has_slipped(text: QuestionText, typed: Text, now: Text, beside: Text) -> bool:
    """Whether its answers were moved about and its letter was not, or the other way round."""
    if text.by_role or _is_all_new(now, typed, beside):
        return False
    return now.asked.has_other_roles_than(typed.asked)


def _awaited_a_pick(text: QuestionText, now: Text | None, beside: Text) -> bool:
    """In the draft, or in an export of version 2.0, which blanked an answer of the original to say so."""
    is_blanked = bool(text.made_from) and not text.version and not all(beside.asked.answers)
    return is_blanked or bool(now and now.awaits_pick)


def _revised(now: Text, typed: Text, beside: Text) -> Text:
    """As an editor's change would leave it, except that a wholly new text needs no pick."""
    revised = now.revised(typed, beside)
    if _is_all_new(now, typed, beside):
        revised = replace(revised, made_from=beside.asked, awaits_pick=False)
        keeps_explanation = typed.explanation == now.explanation
        if keeps_explanation and now.explanation_made_from and not beside.explanation:
            revised = replace(revised, explanation="")  # it went with the source's
    if not revised.explanation and not beside.explanation:
        revised = replace(revised, explanation_made_from="")
    return revised


def _is_all_new(now: Text, typed: Text, beside: Text) -> bool:
    """Whether nothing is left of the earlier text, except names and numbers that the source has too."""
    left = set(now.asked.answers) & set(typed.asked.answers)
    return typed.asked.question != now.asked.question and left <= set(beside.asked.answers)
