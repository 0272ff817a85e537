"""The position and the card that Settle is asked about."""

from collections.abc import Sequence
from dataclasses import replace

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from ... import engine
from ...colours import COLOURS
from ...engine import GOAL, HOME, SEATS, Duel, Phase, Place, Rules, State
from ..settle_link import ColoursField, SwitchField, ValuesField
from .base import PositionForm


class SettleForm(PositionForm):
    """Reads a link to Settle. In a duel, `turn` is the attacker, who drew the card."""

    card = forms.ChoiceField(choices=[(rank, rank) for rank in engine.RANKS], required=False)
    duel = forms.ChoiceField(choices=[("on", "on")], required=False)
    quiz = SwitchField(label=_("With the quiz: landing on an opponent starts a duel"))
    seat_colours = ColoursField(required=False)
    card_values = ValuesField(required=False)

    def __init__(self, sent: QueryDict, usual: Rules) -> None:
        self.colours = ColoursField.or_usual(sent.get("seat_colours"))
        self.names = [str(COLOURS[colour]) for colour in self.colours]
        self.duellists: tuple[int, int] | None = None
        defaults = {"turn": 0, "quiz": SwitchField.written(usual.quiz)}
        super().__init__(sent, usual, SEATS, engine.new_game(SEATS, 0).pawns, defaults)

    def clean(self) -> None:
        self.usual = replace(self.usual, quiz=self.cleaned_data.get("quiz", self.usual.quiz))
        if self.cleaned_data.get("card_values") is not None:
            self.usual = replace(self.usual, values=self.cleaned_data["card_values"])
        super().clean()

    def arranged(self) -> State:
        """The position as the card finds it: in a move, or in a duel's reward."""
        turn, card = self.cleaned_data["turn"], self.cleaned_data["card"]
        # The engine takes two pawns on a square only with a card, so the rest is checked with none out.
        in_the_goal = engine.as_pawns(_without_steps(places or ()) for places in self.pawns)
        start = engine.arranged(self.rules, in_the_goal, turn)
        if start.phase is Phase.OVER:
            raise forms.ValidationError(_("The game is over."))
        if self.cleaned_data["duel"]:
            return replace(start, pawns=self.pawns, phase=Phase.REWARD, card=card, duel=self._duel(turn))
        return replace(start, pawns=self.pawns, phase=Phase.MOVE, card=card)

    def _take_as_duel(self, first: int, second: int, square: int | None) -> bool:
        if not self.cleaned_data.get("duel") or self.duellists or first == second or square is None:
            return False
        self.duellists, self.shared_square = (first, second), square
        return True

    def _duel(self, attacker: int) -> Duel:
        if self.duellists is None:
            raise forms.ValidationError(
                _("For a duel, put the attacker’s pawn on the same square as the defender’s.")
            )
        if attacker not in self.duellists:
            raise forms.ValidationError(_("The attacker must be one of the two on the shared square."))
        first, second = self.duellists
        return Duel(attacker, second if attacker == first else first, self.shared_square)


def _without_steps(places: Sequence[Place]) -> list[Place]:
    return [GOAL if place == GOAL else HOME for place in places]
