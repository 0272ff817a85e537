"""The correction of a table's board."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ... import engine, serialization
from ...engine import State
from ...engine.state import finished_seats, next_seat
from ...models import Entry
from ...serialization import Document
from ...tables import corrections
from ...wording.table import names_at
from .base import PositionForm


class FixForm(PositionForm):
    """Corrects the position of `last`. With a `merge`, it starts from that instead."""

    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, sent: QueryDict, last: Entry, merge: corrections.Merge | None = None) -> None:
        self.entry = last
        self.names, self.colours = names_at(last.table), last.table.colours
        start = merge or corrections.to_correct(last.rules, last.state)
        shown_on = corrections.LARGEST_BOARD if merge else last.rules
        seats = list(last.table.players)
        defaults: dict[str, object] = {"turn": start.turn, "shown_lap": shown_on.lap}
        if not sent:  # a box that is not ticked is not sent
            defaults["version"] = last.version
            defaults["leaves"] = [seat for seat in seats if not start.pawns[seat]]
        super().__init__(sent, start.rules, seats, start.pawns, defaults)
        self.fields["leaves"] = forms.MultipleChoiceField(choices=self.seat_choices, required=False)

    @property
    def staying(self) -> Sequence[int]:
        return [seat for seat in self.seats if str(seat) not in self["leaves"].data]

    def clean(self) -> None:
        if len(self.staying) < 2:
            self.add_error(None, _("A game needs at least two players."))
        super().clean()

    def arranged(self) -> State:
        """The corrected position. The turn of a player who has left or finished passes to the next."""
        playing = set(self.staying) - set(finished_seats(self.pawns))
        turn = next_seat(playing or self.staying, after=self.cleaned_data["turn"] - 1)
        return engine.arranged(self.rules, self.pawns, turn)

    @property
    def layout(self) -> corrections.Layout:
        return corrections.Layout(self.rules, self.pawns, self.cleaned_data["turn"])

    def action(self) -> Document:
        rules = serialization.of_rules(self.rules)
        return {"type": "set_board", "pawns": self.pawns, "turn": self.state.turn, "rules": rules}
