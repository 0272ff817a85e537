"""The shapes of a table and of its actions."""

from typing import Any

from django.core.validators import RegexValidator
from django.utils.translation import gettext as _
from rest_framework import serializers

from quiz.api.errors import ErrorSerializer
from quiz.api.parsing import Boolean, Integer, List, String
from quiz.api.serializers import QuestionSerializer
from quiz.packs.content import LETTERS
from quiz.views.people import LONGEST_NAME

from ..colours import COLOURS
from ..engine import CODES, RANK_OF, Happening, Rule
from ..engine.rules import SIZES
from ..models import Deck
from ..tables.outcomes import TableEvent, TableRule
from .fields import ByType, Choice
from .serializers import (
    ACTIONS,
    EventSerializer,
    IllegalActionSerializer,
    RulesSerializer,
    RulingSerializer,
    StateSerializer,
    one_of,
    pawns_field,
    values,
)

MOST_LOGGED = 2000
MOST_LOGGED_CORRECTIONS = 100
MOST_SHOWN = 2000
MOST_COUNTED = 1_000_000


class TableDrawSerializer(serializers.Serializer):
    type = Choice(["draw"])
    card = Choice(list(RANK_OF), required=False, help_text="With real cards only. A duel needs a full code.")


class LetterAnswerSerializer(serializers.Serializer):
    type = Choice(["answer"])
    letter = Choice(LETTERS, allow_null=True, help_text="`null` declines.")


class UndoSerializer(serializers.Serializer):
    type = Choice(["undo"])


class SetBoardSerializer(serializers.Serializer):
    type = Choice(["set_board"])
    pawns = pawns_field()
    turn = Integer()
    rules = RulesSerializer(required=False, help_text="Settings left out stay as they are.")
    ranking = List(child=Integer(), required=False, help_text="The order of the seats that finish now.")


class SetRulesSerializer(serializers.Serializer):
    type = Choice(["set_rules"])
    rules = RulesSerializer(help_text="Any but `track`, `lap` and `straight`. Those left out stay.")

    def validate_rules(self, settings: dict[str, Any]) -> dict[str, Any]:
        for name in SIZES:
            if name in settings:
                raise serializers.ValidationError({name: _("Only set_board changes the board’s size.")})
        return settings


class RematchSerializer(serializers.Serializer):
    type = Choice(["rematch"])


LOGGED_ACTIONS = ACTIONS | {
    "draw": TableDrawSerializer(),
    "answer": LetterAnswerSerializer(),
    "undo": UndoSerializer(),
    "set_board": SetBoardSerializer(),
    "set_rules": SetRulesSerializer(),
}
TABLE_ACTIONS = LOGGED_ACTIONS | {"rematch": RematchSerializer()}


@one_of("TableAction", TABLE_ACTIONS)
class TableActionField(ByType):
    kinds = TABLE_ACTIONS


class ActionRequestSerializer(serializers.Serializer):
    version = Integer(help_text="The version on which the action was chosen.")
    action = TableActionField()
    id = String(max_length=100, allow_null=True, default=None, help_text="A repeated id changes nothing.")
    auto = Boolean(default=False, help_text="Also play what follows while there is exactly one option.")


@one_of("LoggedAction", LOGGED_ACTIONS)
class LoggedActionField(ByType):
    kinds = LOGGED_ACTIONS


class LogLineSerializer(serializers.Serializer):
    action = LoggedActionField(help_text="Every `draw` names its card, a dealt one by its code.")
    auto = Boolean(default=False)

    corrections_read = 0  # each request has a copy of its own

    def validate(self, line: dict[str, Any]) -> dict[str, Any]:
        """Counts the corrections as they are read, since one can be a hundred times a move's size."""
        if line["action"]["type"] in {"set_board", "set_rules"}:
            self.corrections_read += 1
        if self.corrections_read > MOST_LOGGED_CORRECTIONS:
            detail = _("A log can hold at most %(limit)d corrections.")
            raise serializers.ValidationError(detail % {"limit": MOST_LOGGED_CORRECTIONS})
        return line


class PackReleaseSerializer(serializers.Serializer):
    pack = String()
    release = Integer(min_value=1, max_value=MOST_COUNTED)


class ShownSerializer(serializers.Serializer):
    pack = String()
    card = Choice(CODES)
    times = Integer(min_value=0, max_value=MOST_COUNTED)


class ScoreSerializer(serializers.Serializer):
    seat = Integer()
    right = Integer(min_value=0, max_value=MOST_COUNTED)
    asked = Integer(min_value=0, max_value=MOST_COUNTED)

    def validate(self, score: dict[str, Any]) -> dict[str, Any]:
        if score["right"] > score["asked"]:
            raise serializers.ValidationError({"right": _("That is more than the questions asked.")})
        return score


class OpeningCardSerializer(serializers.Serializer):
    seat = Integer()
    card = Choice(CODES)


class StartSerializer(serializers.Serializer):
    """Where the log begins."""

    state = StateSerializer(required=False, help_text="Default: a new game.")
    question = String(allow_null=True, default=None, help_text="The pack of the question that is open.")
    scores = List(child=ScoreSerializer(), max_length=4, required=False)
    shown = List(child=ShownSerializer(), max_length=MOST_SHOWN, required=False)
    dealt = List(child=Choice(CODES), max_length=len(CODES), required=False)
    drew_for_first = List(child=OpeningCardSerializer(), max_length=40, required=False)

    def validate_dealt(self, cards: list[str]) -> list[str]:
        if len(set(cards)) < len(cards):
            raise serializers.ValidationError(_("This list names something twice."))
        return cards


class NewPlayerSerializer(serializers.Serializer):
    seat = Integer(min_value=0, max_value=3)
    name = String(max_length=LONGEST_NAME, allow_blank=True, default="")
    colour = Choice(list(COLOURS), required=False, help_text="Default: the seat's own, if that is free.")
    pack = String(required=False, help_text="This player's questions. Default: the table's pack.")
    series = List(child=PackReleaseSerializer(), min_length=1, required=False, help_text="Replaces `pack`.")
    # Not checked against the site's languages: losing one must not keep a game from being shared.
    language = String(
        validators=[RegexValidator(r"^[a-z]{2,3}\Z")],
        allow_null=True,
        default=None,
        help_text="The code of the language in which the referee's page asks this player.",
    )


class NewTableSerializer(serializers.Serializer):
    players = List(child=NewPlayerSerializer(), min_length=2, max_length=4)
    deck = Choice(Deck.values, default=Deck.REAL.value)
    first = Integer(allow_null=True, default=None, help_text="The seat that starts.")
    rules = RulesSerializer(default=dict)
    pack = String(required=False, help_text="Default: the site's default pack.")
    start = StartSerializer(default=dict)
    log = List(child=LogLineSerializer(), max_length=MOST_LOGGED, default=list)
    continues = String(allow_null=True, default=None, help_text="The table that is to point to this one.")
    id = String(
        min_length=16,
        max_length=100,
        allow_null=True,
        default=None,
        help_text="Random. The same request then gives the same table again.",
    )

    def validate_players(self, players: list[dict[str, Any]]) -> list[dict[str, Any]]:
        for name in ("seat", "colour"):
            given = [player[name] for player in players if name in player]
            if len(set(given)) < len(given):
                raise serializers.ValidationError(_("Each player needs a seat and a colour of their own."))
        return players

    def validate(self, table: dict[str, Any]) -> dict[str, Any]:
        seats, start = [player["seat"] for player in table["players"]], table["start"]
        nobody = _("Nobody at this table has that seat.")
        if table["first"] not in [None, *seats]:
            raise serializers.ValidationError({"first": nobody})
        for name in ("scores", "drew_for_first"):
            if any(each["seat"] not in seats for each in start.get(name, ())):
                raise serializers.ValidationError({f"start.{name}": nobody})
        has_begun = table["log"] or start.get("drew_for_first")
        if has_begun and table["first"] is None and "state" not in start:
            raise serializers.ValidationError({"first": _("A game that has begun must say who started.")})
        return table


class PlayerSerializer(serializers.Serializer):
    seat = Integer()
    name = String()
    colour = Choice(list(COLOURS))
    language = String(allow_null=True, help_text="As it was given. This reply's texts follow `lang`.")
    pack = String()
    release = Integer()
    series = PackReleaseSerializer(many=True, help_text="That pack, and those that continue it.")
    right = Integer(help_text="Questions answered correctly.")
    asked = Integer(help_text="Questions asked.")


class TableEventSerializer(EventSerializer):
    type = Choice(values(Happening) + values(TableEvent))
    seat = Integer(required=False)
    version = Integer()
    letter = Choice(LETTERS, required=False, allow_null=True, help_text="`answered`: the letter chosen.")
    right = Choice(LETTERS, required=False, help_text="`answered`: the right letter.")
    pack = String(required=False, help_text="`answered`: the pack that the question came from.")
    explanation = String(required=False)
    hindrance = Choice(
        values(Rule), required=False, help_text="Played by `auto`: the rule that forbade another move."
    )
    changes = serializers.ListField(
        child=serializers.DictField(),
        required=False,
        help_text="`board_set`: each has `from`, `to` and `what`: pawn, seat, turn, card or a setting.",
    )
    undone = Integer(required=False, help_text="`undone`: the version that was taken back.")
    event = serializers.DictField(required=False, help_text="`undone`: the event of that version's action.")
    followed = serializers.ListField(
        child=serializers.DictField(), required=False, help_text="`undone`: the pawns that it also moved."
    )


class TableSerializer(RulingSerializer):
    token = String()
    version = Integer()
    can_undo = Boolean(help_text="Whether an action is left to take back.")
    deck = Choice(Deck.values)
    players = PlayerSerializer(many=True)
    question = QuestionSerializer(allow_null=True, help_text="While the phase is `answer`.")
    events = TableEventSerializer(many=True, help_text="Up to 50, oldest first, in whole versions.")
    rematch = String(allow_null=True, help_text="The token of the table that follows this one.")
    game_number = Integer(help_text="From 1, and one more with each rematch.")
    continued_at = String(allow_null=True, help_text="The token of the table at which this game went on.")
    shown = ShownSerializer(many=True, help_text="The questions that were answered, and the open one.")
    dealt = List(child=Choice(CODES), max_length=len(CODES), help_text="From this shuffle, in order.")


class StaleVersionSerializer(ErrorSerializer):
    table = TableSerializer()


class IllegalTableActionSerializer(IllegalActionSerializer):
    rule = Choice(values(Rule) + values(TableRule), help_text="The rule that forbids it.")
