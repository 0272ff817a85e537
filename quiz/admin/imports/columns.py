"""The step of an import in which the editor says what each column of a table holds."""

import re
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Any

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from ...formats.choices import IGNORED, NO_HEADER, ColumnChoice, Key, Survey, TableChoices, TableView
from ...formats.remarks import remark
from ...models import Language

_MOST_COLUMNS = 400  # in all sheets. Each has two fields, and Django takes 1,000
_USUAL_ANSWERS = "ABCDEF"
_GUESS_FIELD = re.compile(r"sheet(\d{1,4})-guess")


class ColumnsForm(forms.Form):
    """Shows one sheet's choices. What comes back is read by `posted_choices`, before the sheet is."""

    # The columns as they were guessed. While they come back so, the next guess may differ.
    guess = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, view: TableView, choices: TableChoices, languages: list[tuple[str, str]]) -> None:
        guess = "" if choices.columns else _signature({each.index: each.taken_for for each in view.columns})
        initial = {"header": choices.header_row, "key": choices.key, "guess": guess}
        super().__init__(prefix=f"sheet{view.sheet}", initial=initial)
        self.view = view
        self.fields["header"] = forms.ChoiceField(
            label=_("Header"), choices=_header_options(view, choices), required=False
        )
        self.fields["key"] = forms.ChoiceField(
            label=_("The right answer is given by"), choices=_key_options(view, choices), required=False
        )
        roles = _role_options(view)
        for column in view.columns:
            role, language = column.taken_for.role, column.taken_for.language
            names = {"column": column.letter}
            self.fields[f"role{column.index}"] = _select(_("Column %(column)s holds") % names, roles, role)
            self.fields[f"language{column.index}"] = _select(
                _("Language of column %(column)s") % names, [("", _("no language set")), *languages], language
            )

    def columns(self) -> list[tuple[Any, forms.BoundField, forms.BoundField]]:
        """Each column, with the fields for its role and its language."""
        return [
            (each, self[f"role{each.index}"], self[f"language{each.index}"]) for each in self.view.columns
        ]


def columns_forms(survey: Survey, chosen: Mapping[int, TableChoices]) -> list[ColumnsForm]:
    languages = list(Language.objects.values_list("code", "name"))
    shown, columns = [], 0
    for view in survey.tables:
        columns += len(view.columns) + 2
        if columns <= _MOST_COLUMNS:
            shown.append(ColumnsForm(view, chosen.get(view.sheet, TableChoices()), languages))
    return shown


def posted_choices(data: Mapping[str, Any]) -> dict[int, TableChoices]:
    """What the editor has chosen, by the sheet's position."""
    chosen = {}
    for name in data:
        if found := _GUESS_FIELD.fullmatch(name):
            chosen[int(found[1])] = _sheet_choices(data, f"sheet{found[1]}-")
    return chosen


def posted_answers(data: Mapping[str, Any]) -> dict[str, str]:
    """The readings that the editor has chosen, by the name of their doubt."""
    return {name.removeprefix("read-"): data[name] for name in data if name.startswith("read-")}


def _sheet_choices(data: Mapping[str, Any], prefix: str) -> TableChoices:
    columns: dict[Any, ColumnChoice] = {}
    for name in data:
        if found := re.fullmatch(rf"{prefix}role(\d{{1,3}})", name):
            columns[int(found[1])] = ColumnChoice(data[name], data.get(f"{prefix}language{found[1]}", ""))
    header, key = data.get(f"{prefix}header", ""), data.get(f"{prefix}key", "")
    is_guess = _signature(columns) == data[f"{prefix}guess"]
    return TableChoices(
        header_row=int(header) if re.fullmatch("[0-9]{1,9}", header) else None,
        columns={} if is_guess else columns,
        ignores_other_columns=True,
        key=Key(key) if key in Key.values else None,
    )


def _signature(columns: Mapping[int, ColumnChoice]) -> str:
    return " ".join(f"{index}:{each.role}:{each.language}" for index, each in sorted(columns.items()))


def _select(label: str, options: list[tuple[str, str]], value: str) -> forms.ChoiceField:
    if value not in dict(options):  # such as a language that the site lacks
        options = [*options, (value, value)]
    widget = forms.Select(attrs={"aria-label": label})
    return forms.ChoiceField(choices=options, initial=value, required=False, widget=widget)


def automatic(found: str) -> str:
    """The label of the option that leaves a choice to us, with what we have found."""
    return _("automatic: %(found)s") % {"found": found} if found else _("automatic")


def _header_options(view: TableView, choices: TableChoices) -> list[tuple[Any, str]]:
    none = _("there is no header")
    found = _("row %(number)d") % {"number": view.header_row} if view.header_row else none
    options: list[tuple[Any, str]] = [
        ("", automatic(found if choices.header_row is None else "")),
        (NO_HEADER, none),
    ]
    for number, text in view.top_rows.items():
        options.append((number, remark(_("row %(number)d") % {"number": number}, text)))
    return options


def _key_options(view: TableView, choices: TableChoices) -> list[tuple[str, Any]]:
    found = str(view.key.label) if view.key and not choices.key else ""
    return [("", automatic(found)), *Key.choices]


def _role_options(view: TableView) -> list[tuple[str, str]]:
    """Each role as a header that an import understands, with its label."""
    in_use = {column.taken_for.role for column in view.columns}
    answers = {}
    for letter in ascii_uppercase:
        if letter in _USUAL_ANSWERS or f"answer_{letter.lower()}" in in_use:
            answers[f"answer_{letter.lower()}"] = _("answer %(letter)s") % {"letter": letter}
    texts = {"question": _("question"), **answers, "explanation": _("explanation")}
    texts["picture_description"] = _("description of the picture")
    roles = {
        IGNORED: _("not imported"),
        **texts,
        "correct": _("which answer is right"),
        "right_1": _("the right answer, beside wrong ones"),
        "wrong": _("a wrong answer"),
        "answers": _("several answers in one cell"),
        "card": _("card"),
        "card_name": _("the card’s name"),
        "suit": _("the card’s suit"),
        "rank": _("the card’s rank"),
        "number": _("running number"),
        "language": _("language"),
        "category": _("category"),
        "picture": _("a picture that the question needs"),
        "state": _("the translation’s state"),
        "version": _("the question’s version"),
    }
    for role in ("question", "answer_a", "answer_b", "answer_c", "explanation", "picture_description"):
        roles[f"source_{role}"] = _("source text: %(part)s") % {"part": texts[role]}
    for role, part in (("right_1", _("right answer")), ("wrong", _("wrong answer"))):
        roles[f"source_{role}"] = _("source text: %(part)s") % {"part": part}
    return [(role, capfirst(label)) for role, label in roles.items()]
