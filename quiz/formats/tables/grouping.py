"""Sorts a table's columns into groups by their headers: a question with its answers, in one language."""

from collections import Counter
from dataclasses import replace
from itertools import product

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ...packs.content import LETTERS
from ..doubts import Doubts
from ..remarks import remark
from .headings import MAX_ANSWERS, Role
from .table import Column, Group, Table, listed

_MAX_GROUPS = 50
MEMBER_ROLES = (Role.ANSWER, Role.CORRECT, Role.WRONG, Role.EXPLANATION, Role.PICTURE_DESCRIPTION, Role.STATE)
_LIST_SEPARATORS = ("\n", "|", ";", '","', " / ", ", ")


def group_columns(table: Table, doubts: Doubts) -> None:
    plain = {column.heading for column in table.columns}
    columns = []
    for column in table.columns:
        gives_way = column.heading.has_remark and replace(column.heading, has_remark=False) in plain
        if column.role == Role.CORRECT or not gives_way:
            columns.append(column)
    table.groups = _groups([column for column in columns if not column.heading.is_source])
    table.source = next(iter(_groups([column for column in columns if column.heading.is_source])), None)
    if table.source and table.source.has_wrong_ones:
        table.source.answers.insert(0, table.source.keys[0])
        table.source.keys, table.source.by_role = [], True
    for group in table.groups:
        _count_unknown_answers(table, group, doubts)
        _cut_list(table, group)
    _ask_whose_explanation(table, doubts)


def _groups(columns: list[Column]) -> list[Group]:
    groups = [Group(each, each.heading.language) for each in columns if each.role == Role.QUESTION]
    del groups[_MAX_GROUPS:]
    for column in columns:
        if groups and column.role in MEMBER_ROLES and (group := _group_of(column, groups)):
            group.members.append(column)
    # Differently worded headers tell the languages. "Question" is whichever of its two is left.
    if len({worded_in(group) for group in groups}) > 1:
        for group in sorted(groups, key=lambda each: len(worded_in(each))):
            fitting = worded_in(group) - {each.language for each in groups}
            if not group.language and len(fitting) == 1:
                (group.language,) = fitting
    if groups and len(at_the_end := groups[-1].having(Role.EXPLANATION)) > 1:  # "Erklärung, Explication"
        for group, column in product(groups[:-1], at_the_end):
            if column.heading.worded_in == {group.language} and not group.having(Role.EXPLANATION):
                groups[-1].members.remove(column)
                group.members.append(column)
    for group in groups:
        _sort_members(group)
    return groups


def nearest_group(column: Column, groups: list[Group]) -> Group:
    """That of the nearest question to a column's left, or else the first."""
    return next((each for each in reversed(groups) if each.question.index < column.index), groups[0])


def _group_of(column: Column, groups: list[Group]) -> Group | None:
    nearest, language = nearest_group(column, groups), column.heading.language
    if language:
        for group in groups:
            if group.language == language:
                return group
        if column.role in (Role.ANSWER, Role.WRONG) and not (nearest.language or nearest.having(Role.ANSWER)):
            nearest.language = language
        return nearest if column.role == Role.CORRECT or nearest.language == language else None
    if len(groups) > 1 and groups[1].question.index == groups[0].question.index + 1:
        # "Frage, Domanda, Antwort A, Risposta A": the nearest question says nothing here.
        alike = [each for each in groups if each.question.heading.worded_in & column.heading.worded_in]
        return alike[0] if len(alike) == 1 else nearest
    return nearest


def worded_in(group: Group) -> frozenset[str]:
    """The languages that its headers may be in. "Question" is French or English, until "Réponse" follows."""
    candidates = group.question.heading.worded_in
    for column in group.members:
        if column.role != Role.CORRECT:
            candidates = candidates & column.heading.worded_in or candidates
    return candidates


def _sort_members(group: Group) -> None:
    """Tells the columns of answers from those that say which is right."""

    def label(column: Column) -> int:
        return column.heading.label or 0

    correct, wrong = group.having(Role.CORRECT), sorted(group.having(Role.WRONG), key=label)
    bare = [each for each in group.having(Role.ANSWER) if each.heading.label is None]
    labelled = sorted((each for each in group.having(Role.ANSWER) if each not in bare), key=label)
    first_labels = [label(each) for each in labelled[:2]]
    if wrong and (correct or bare or labelled) and first_labels != [1, 2]:
        # "Right, Wrong 1, Wrong 2". The right one is the nearest, and of two the one on the left.
        right = min(correct + bare + labelled, key=lambda each: abs(each.index - wrong[0].index + 0.5))
        group.keys, group.answers, group.has_wrong_ones = [right], wrong, True
    elif (
        correct
        and first_labels == [2, 3]
        and (label(correct[0]) or correct[0].index + 1 == labelled[0].index)
    ):
        # "Right answer, Answer 2, Answer 3"
        group.keys, group.answers, group.has_wrong_ones = correct[:1], labelled, True
    elif labelled:
        # "A, B, C, Answer". The last is the key, and a stray "X" would be no answer.
        group.answers = [each for count, each in enumerate(labelled, 1) if label(each) <= count]
    else:
        # "Answer, Answer, Answer, Correct"
        group.answers = bare
    group.keys += [each for each in correct + bare if each not in group.answers + group.keys]
    del group.answers[MAX_ANSWERS - 1 :], group.keys[len(LETTERS) :]
    explanations = group.having(Role.EXPLANATION)
    if 0 < len(explanations) < len(LETTERS):  # more are feedback on each answer
        group.explanation = explanations[0]
    group.description = next(iter(group.having(Role.PICTURE_DESCRIPTION)), None)
    group.state = next(iter(group.having(Role.STATE)), None)


def _count_unknown_answers(table: Table, group: Group, doubts: Doubts) -> None:
    """Where headers do not number the answers, a misspelt one before or among them would shift the key."""
    answers = group.answers
    if len(answers) < 2 or answers[0].heading.label is not None or group.has_wrong_ones:
        return
    among = range(max(answers[0].index - 1, group.question.index), answers[-1].index)
    for column in table.filled_columns():
        is_in_doubt = column.role == Role.UNKNOWN and column.index in among and not table.choices.columns
        if is_in_doubt and table.holds(column, _("an answer"), doubts):
            answers.append(column)
    answers.sort(key=lambda column: column.index)
    del answers[MAX_ANSWERS - 1 :]


def _ask_whose_explanation(table: Table, doubts: Doubts) -> None:
    """The only one, after several languages side by side, need not be the last language's."""
    having = [group for group in table.groups if group.explanation]
    if len(table.groups) < 2 or having != table.groups[-1:] or table.choices.columns:
        return
    column = having[0].explanation
    if column is None or column.heading.language or having[0].language in column.heading.worded_in:
        return
    if any(column.of(row.cells) for row in table.rows):
        groups = {group.question.letter.lower(): group for group in table.groups}
        readings = {name: f"{capfirst(_('explanation'))}: {each.question}" for name, each in groups.items()}
        asked = remark(table.place(table.header_row, column), _("What does this column hold?"))
        having[0].explanation = None
        groups[doubts.ask(table.named("explanation"), asked, readings)].explanation = column


def _cut_list(table: Table, group: Group) -> None:
    """Gives each answer a column of its own, where one column lists them."""
    fewest = 2 if group.has_wrong_ones else 3
    if len(group.answers) >= fewest:
        return
    for column in group.answers:
        for separator in _LIST_SEPARATORS:
            counts = {row: len(listed(column.of(row.cells), separator)) for row in table.rows}
            usual = Counter(filter(None, counts.values())).most_common(1)
            if not usual or usual[0][0] < fewest or column.heading.label is not None:
                continue
            for row, count in counts.items():
                if count > usual[0][0] and separator in (" / ", ", "):  # an answer may hold these itself
                    row.fault(_("This cell cannot be cut into its answers. Put “|” between them."), column)
            group.keys += [each for each in group.answers if each is not column]
            items = range(min(max(counts.values()), MAX_ANSWERS - 1))
            group.answers = [replace(column, separator=separator, item=item) for item in items]
            return
