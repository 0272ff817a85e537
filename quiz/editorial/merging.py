"""Joins one person's changes with what somebody else has saved meanwhile, field by field.

Every form of the desk settles a field with `merge`. `seen` is what was stored when the form was opened,
`mine` is that with the person's changes, and `theirs` is what is stored now.
"""

from dataclasses import replace
from typing import TypeVar

from ..packs.content import Origin
from ..packs.draft import DraftQuestion
from ..packs.texts import NO_TEXT, Description, Text

CATEGORY = "category"
PICTURE = "picture"

Value = TypeVar("Value")


def merge(seen: Value, mine: Value, theirs: Value) -> tuple[Value, bool]:
    """The value to keep, and whether it would replace a different change of theirs."""
    if mine == seen:
        return theirs, False
    return mine, theirs not in (seen, mine)


def merge_questions(
    seen: DraftQuestion, mine: DraftQuestion, theirs: DraftQuestion
) -> tuple[DraftQuestion, list[str]]:
    """The joined question, and what clashes in it: languages, CATEGORY and PICTURE. There it holds `mine`."""
    is_one_question = seen.identity == mine.identity == theirs.identity
    if not (is_one_question and mine.texts and theirs.texts):
        return _merge_whole(seen, mine, theirs)

    category, clashes = merge(seen.category, mine.category, theirs.category)
    clashing = [CATEGORY] if clashes else []
    picture, clashes = merge(seen.picture, mine.picture, theirs.picture)
    if clashes:
        clashing.append(PICTURE)
    order, _clashes = merge(seen.order, mine.order, theirs.order)  # any order is right
    merged = replace(theirs, category=category, order=order, picture=picture, texts={})
    for language in dict.fromkeys([theirs.source_language, *theirs.texts, *mine.texts]):
        text, clashes = _merge_texts(language, seen, mine, theirs, merged.source)
        if text:
            merged = merged.with_text(language, text)
        if clashes:
            clashing.append(language)
    return merged, clashing


def _merge_whole(
    seen: DraftQuestion, mine: DraftQuestion, theirs: DraftQuestion
) -> tuple[DraftQuestion, list[str]]:
    """A question is added, removed or put in another's place as a whole."""
    if mine == seen or (mine.texts, mine.picture) == (theirs.texts, theirs.picture):
        return theirs, []
    if (theirs.identity, theirs.texts, theirs.picture) == (seen.identity, seen.texts, seen.picture):
        return mine, []
    clashing = list(theirs.texts | mine.texts)
    if mine.picture != theirs.picture:
        clashing.insert(0, PICTURE)
    return mine, clashing


def _merge_texts(
    language: str, seen: DraftQuestion, mine: DraftQuestion, theirs: DraftQuestion, source: Text | None
) -> tuple[Text | None, bool]:
    """One language, with three fields: the question with its answers, the explanation and the description.

    Each keeps what its own writer made it from, so that merging vouches for nothing.
    """
    before, my_text, their_text = (each.texts.get(language) for each in (seen, mine, theirs))
    if their_text and their_text.is_machine_draft and my_text != before:
        text, clashes = my_text, False  # nobody's words are lost
    elif my_text is None or their_text is None:
        text, clashes = merge(before, my_text, their_text)
    else:
        text, clashes = _merge_fields(before or NO_TEXT, my_text, their_text, source)

    if text is None or source is None or text.is_current(source):
        return text, clashes
    # One side wrote it while the other gave the source another right answer.
    for side in (mine, theirs):
        written = side.texts.get(language)
        is_new_there = written and (before is None or _vouched(written) != _vouched(before))
        if is_new_there and side.source and side.source.asked.right != source.asked.right:
            text = replace(text, awaits_pick=True)
    return text, clashes


def _merge_fields(seen: Text, mine: Text, theirs: Text, source: Text | None) -> tuple[Text, bool]:
    """`asker` and `explainer` are the sides whose record of the source goes with each field."""
    asked, asked_clashes = merge(seen.asked, mine.asked, theirs.asked)
    if mine.asked != theirs.asked:
        asker = mine if asked == mine.asked else theirs
    elif _vouched(mine) == _vouched(seen) or (source and theirs.is_current(source)):
        asker = theirs
    else:
        asker = mine

    explanation, explanation_clashes = merge(seen.explanation, mine.explanation, theirs.explanation)
    if mine.explanation != theirs.explanation:
        explainer = mine if explanation == mine.explanation else theirs
    else:
        explainer = mine if source and mine.has_current_explanation(source) else theirs

    description, description_clashes = _merge_descriptions(
        seen.description, mine.description, theirs.description
    )
    text = replace(
        asker,
        explanation=explanation,
        explanation_made_from=explainer.explanation_made_from,
        description=description,
    )
    if text == mine == theirs:
        origin, _clashes = merge(seen.origin, mine.origin, theirs.origin)
    elif text in (mine, theirs):
        origin = mine.origin if text == mine else theirs.origin
    else:
        origin = Origin.EDITOR.value
    return replace(text, origin=origin), asked_clashes or explanation_clashes or description_clashes


def _merge_descriptions(
    seen: Description, mine: Description, theirs: Description
) -> tuple[Description, bool]:
    if mine == theirs:  # the words are the same, but one side may have confirmed them
        return (theirs if mine.to_json() == seen.to_json() else mine), False
    description, clashes = merge(seen, mine, theirs)
    return description, clashes and not theirs.is_machine_draft


def _vouched(text: Text) -> tuple[object, ...]:
    """Its question and answers, with what they are said to translate."""
    return text.asked, text.made_from, text.awaits_pick
