"""The parts of a link to Settle that carry a table's colours and house rules, and the link itself."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext as _

from ..colours import COLOURS, SEAT_COLOURS
from ..engine import HOME, SEATS, InvalidRules, Rules, State
from ..engine.cards import USUAL_VALUES
from ..engine.rules import SWITCHES
from ..wording.refusals import problem_text
from .board import counts_of


def pawn_fields(seat: int) -> list[str]:
    return [f"p{seat}{letter}" for letter in "abc"]


def settle_query(rules: Rules, state: State, colours: Sequence[str]) -> str:
    """The query that opens Settle on this position. It names every setting, as the site's may change."""
    fields: dict[str, object] = {}
    for seat in SEATS:
        for name, place in zip(pawn_fields(seat), state.pawns[seat] or (), strict=False):
            if place != HOME:
                fields[name] = place
    fields["turn"] = state.duel.attacker if state.duel else state.turn
    if state.duel:
        fields["duel"] = "on"
    if state.card:
        fields["card"] = state.rank
    return f"{urlencode(fields)}&{_settings_query(rules, tuple(colours))}"


@lru_cache(maxsize=256)  # a table's page has the link, and they are the same after every move
def _settings_query(rules: Rules, colours: tuple[str, ...]) -> str:
    fields: dict[str, object] = dict(counts_of(rules))
    for name in SWITCHES:
        fields[name] = SwitchField.written(getattr(rules, name))
    fields["card_values"] = ValuesField.written(rules)
    fields["seat_colours"] = " ".join(colours)
    return urlencode(fields)


class SwitchField(forms.TypedChoiceField):
    """A rule that is on or off. Unlike a tick, it can be left out of a link, and is then the site's."""

    def __init__(self, **options: Any) -> None:
        choices = [("on", "on"), ("off", "off")]
        super().__init__(choices=choices, coerce=lambda written: written == "on", **options)

    @staticmethod
    def written(is_on: bool) -> str:
        return "on" if is_on else "off"


class ColoursField(forms.CharField):
    """A colour for each seat, with spaces between."""

    def validate(self, value: str) -> None:
        if value and value.split() != list(self.or_usual(value)):
            raise _unreadable("seat_colours")

    @staticmethod
    def or_usual(written: str | None) -> Sequence[str]:
        colours = (written or "").split()
        are_known = len(colours) == len(SEATS) and set(colours) <= set(COLOURS)
        return colours if are_known else SEAT_COLOURS


class ValuesField(forms.CharField):
    """The ranks whose values are not the usual ones, as JSON. Left out, the values are the site's."""

    def to_python(self, value: Any) -> Any:
        if not value:
            return None
        try:
            values = json.loads(value)
        except (ValueError, RecursionError):
            raise _unreadable("card_values") from None
        if not isinstance(values, dict) or not all(map(_are_whole_numbers, values.values())):
            raise _unreadable("card_values")
        try:
            Rules(values=values)
        except InvalidRules as error:
            raise forms.ValidationError(problem_text(error)) from None
        return values

    @staticmethod
    def written(rules: Rules) -> str:
        unusual = {rank: values for rank, values in rules.values.items() if values != USUAL_VALUES.get(rank)}
        return json.dumps(unusual, separators=(",", ":"))


def _are_whole_numbers(values: object) -> bool:
    return isinstance(values, list) and all(type(value) is int for value in values)


def _unreadable(name: str) -> forms.ValidationError:
    message = _("A part of this link cannot be read: %(names)s. Check the board and the card.")
    return forms.ValidationError(message % {"names": name})
