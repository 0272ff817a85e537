"""The fields for the pawns' places, and their checks.

game/static/game/position/form.js does the same in the browser, on the same fields.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Final, Literal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ... import engine
from ...colours import SEAT_COLOURS
from ...engine import GOAL, HOME, SEATS, START, Pawns, Place, Rules, State
from ...engine.state import ALL_AT_HOME
from ...tables import corrections
from ...wording.house_rules import READINGS
from ...wording.places import place_text
from ...wording.play import Names
from ...wording.refusals import problem_text
from ..board import COUNTS
from ..house_rules import HouseRulesForm
from ..settle_link import pawn_fields

OFF_THE_BOARD: Final = "off"  # the place of a pawn for which new counts leave no square
PlaceOrOff = Place | Literal["off"]


class PlaceField(forms.IntegerField):
    def to_python(self, value: Any) -> Any:
        return value if value in {HOME, GOAL, OFF_THE_BOARD} else super().to_python(value)


class PositionForm(HouseRulesForm):
    # The lap of the board on which the places were chosen. It tells a step from a square of the straight.
    shown_lap = forms.IntegerField(required=False)

    names: Names
    colours: Sequence[str] = SEAT_COLOURS

    def __init__(
        self,
        sent: QueryDict,
        usual: Rules,
        seats: Sequence[int],
        pawns: Pawns,
        defaults: Mapping[str, object],
    ) -> None:
        places: dict[str, Place] = {}
        for seat in seats:
            places.update(zip(pawn_fields(seat), pawns[seat] or ALL_AT_HOME, strict=True))
        super().__init__(sent, usual, {**places, **defaults})
        self.seats = seats
        self.fields |= {name: PlaceField(required=False) for name in places}
        self.fields["turn"] = forms.TypedChoiceField(choices=self.seat_choices, coerce=int)

    @property
    def seat_choices(self) -> list[tuple[int, str]]:
        return [(seat, self.names[seat]) for seat in self.seats]

    @property
    def staying(self) -> Sequence[int]:
        return self.seats

    @property
    def other_errors(self) -> list[str]:
        """The errors of the fields that show none of their own: all but the counts, readings and pawns."""
        found: list[str] = []
        for field in self:
            if field.name not in {*COUNTS, *READINGS, *self.places}:
                found += map(str, field.errors)
        return found

    def clean(self) -> None:
        super().clean()
        self.places: dict[str, PlaceOrOff] = {}
        for seat in self.seats:
            for name in pawn_fields(seat):
                self.places[name] = self._on_the_counted_board(self.cleaned_data.get(name))
        self.texts = {name: self._text_of(name) for name in self.places}
        if not self.counts_are_wrong:
            self._check_places()
        if not self.errors:
            try:
                self.state = self.arranged()
            except engine.Invalid as error:
                self.add_error(None, problem_text(error))

    def arranged(self) -> State:
        return engine.arranged(self.rules, self.pawns, self.cleaned_data["turn"])

    def _on_the_counted_board(self, place: PlaceOrOff | None) -> PlaceOrOff:
        """A pawn keeps its step on the track, or its square of the straight, when the counts change."""
        if place is None:
            return HOME
        if not isinstance(place, int):
            return place
        shown_lap = self.cleaned_data.get("shown_lap") or self.rules.lap
        track_ends_before_it = self.rules.lap < place <= shown_lap
        step = corrections.carried(place, shown_lap, self.rules.lap)
        return OFF_THE_BOARD if track_ends_before_it or step not in self.rules.steps else step

    def _text_of(self, name: str) -> str:
        place, sent = self.places[name], self.cleaned_data.get(name)
        if place != OFF_THE_BOARD:
            return place_text(self.rules, place)
        if isinstance(sent, int):
            return _("%(count)d from its start, off this board") % {"count": abs(sent)}
        return str(_("off this board"))

    def _check_places(self) -> None:
        """Names the pawns that do not fit or share a square. The engine refuses them, but names none."""
        occupied: dict[object, int] = {}
        for seat in self.staying:
            for name in pawn_fields(seat):
                step = self.places[name]
                if step == OFF_THE_BOARD:
                    self.add_error(name, _("This pawn does not fit on the board. Give it a new place."))
                if not isinstance(step, int):
                    continue
                square = self.rules.square(seat, step)
                spot = (seat, step) if square is None else square
                if spot not in occupied:
                    occupied[spot] = seat
                elif not self._take_as_duel(occupied[spot], seat, square):
                    shared = _("A pawn of %(other)s is on the same square. Move one of the two.")
                    self.add_error(name, shared % {"other": self.names[occupied[spot]]})

    def _take_as_duel(self, first: int, second: int, square: int | None) -> bool:
        """Whether the pawns of these seats may share this square."""
        return False

    @cached_property
    def pawns(self) -> Pawns:
        """The pawns that can be drawn, even where the form has errors."""
        self.is_valid()
        seats: list[list[Place] | None] = [None] * len(SEATS)
        for seat in self.staying:
            places = [self.places[name] for name in pawn_fields(seat)]
            seats[seat] = [place for place in places if place != OFF_THE_BOARD]
        return engine.as_pawns(seats)

    @cached_property
    def players(self) -> list[dict[str, Any]]:
        """What the page shows for each seat."""
        self.is_valid()
        ahead, behind = range(START, self.rules.goal), range(START - 1, -self.rules.track, -1)
        places: list[Place] = [HOME, *ahead, GOAL, *behind]
        options = [(place, place_text(self.rules, place)) for place in places]
        players = []
        for seat in self.seats:
            players.append(
                {
                    "seat": seat,
                    "name": self.names[seat],
                    "colour": self.colours[seat],
                    "has_turn": self["turn"].data == str(seat),
                    "leaves": seat not in self.staying,
                    "pawns": [self._pawn_field(name, options) for name in pawn_fields(seat)],
                }
            )
        return players

    def _pawn_field(self, name: str, options: Sequence[tuple[PlaceOrOff, str]]) -> dict[str, Any]:
        place, text = self.places[name], self.texts[name]
        if place == OFF_THE_BOARD:
            options = [*options, (place, text)]
        return {"field": self[name], "place": place, "text": text, "options": options}
