"""Options and events as sentences. They are read from JSON, so that a stored game can be told too."""

from collections.abc import Sequence

from django.utils.translation import gettext_lazy as _

from quiz import cards

from ..colours import COLOURS, SEAT_COLOURS
from ..engine import GOAL, Happening, Kind, Which
from ..serialization import Document

Names = Sequence[str]  # by seat

PAWNS = {
    Which.HOME: _("a pawn from home"),
    Which.ONLY: _("the pawn"),
    Which.FRONT: _("the front pawn"),
    Which.MIDDLE: _("the middle pawn"),
    Which.REAR: _("the rear pawn"),
}
MOVES = {
    Kind.ENTER: _("%(who)s puts %(pawn)s on the start square."),
    Kind.FORWARD: _("%(who)s moves %(pawn)s %(count)d forward."),
    GOAL: _("%(who)s moves %(pawn)s %(count)d forward, into the goal."),
    Kind.BACK: _("%(who)s moves %(pawn)s %(count)d back."),
    Kind.SHORTCUT: _("%(who)s moves %(pawn)s %(count)d back. Behind the start, the lap counts as done."),
    Kind.BOUNCE: _("%(who)s moves %(pawn)s by %(count)d and bounces back %(bounce)d from the goal."),
    Kind.SKIP: _("%(who)s moves %(pawn)s %(count)d forward, skips the straight and owes a new lap."),
    Kind.STEP_BACK: _("%(who)s cannot use the points and steps %(count)d back, to the first empty square."),
}
EVENTS = {
    Happening.DREW: _("%(who)s draws: %(card)s."),
    Happening.PASSED: _("%(who)s passes, and the points are lost."),
    Happening.SENT_HOME: _("%(who)s takes the pawn that was hit back home."),
    Happening.DUEL: _("%(who)s lands on %(other)s: duel!"),
    Happening.GIFT: _("A 3 is a gift: %(who)s stays, and %(other)s gets the points."),
    Happening.FINISHED: _("%(who)s has all three pawns in the goal and takes place %(place)d."),
    Happening.GAME_OVER: _("%(who)s takes place %(place)d. The game is over."),
    "right": _("%(who)s answers correctly."),
    "wrong": _("%(who)s does not give the right answer."),
    "won": _("%(who)s has all three pawns in the goal and wins!"),
}
LANDINGS = {
    "own": _("It lands on a pawn of its own colour, which goes home."),
    "duel": _("It lands on %(other)s: duel."),
    "hit": _("It lands on %(other)s, whose pawn goes home."),
}


def colour_names() -> Names:
    return [str(COLOURS[colour]) for colour in SEAT_COLOURS]


def card_name(card: str) -> str:
    """The name of a card that is given by its code or its bare rank."""
    return cards.CARDS[card].name if card in cards.CARDS else cards.word(card)


def option_text(option: Document, seat: int, names: Names) -> str:
    if option["type"] == "pass":
        return EVENTS[Happening.PASSED] % {"who": names[seat]}
    return f"{move_text(option, seat, names)} {landing_text(option, seat, names)}".rstrip()


def move_text(move: Document, seat: int, names: Names) -> str:
    return MOVES[GOAL if move["to"] == GOAL else move["kind"]] % {
        "who": names[seat],
        "pawn": PAWNS[move["pawn"]],
        "count": abs(move["value"]),
        "bounce": move["bounce"],
    }


def landing_text(move: Document, seat: int, names: Names) -> str:
    if move["hits"] is None:
        return ""
    if move["hits"] == seat:
        return str(LANDINGS["own"])
    return LANDINGS["duel" if move["duel"] else "hit"] % {"other": names[move["hits"]]}


def event_text(event: Document, names: Names) -> str:
    kind = event["type"]
    if kind == Happening.MOVED:
        return move_text(event, event["seat"], names)
    if kind == Happening.ANSWERED:
        kind = "right" if event["correct"] else "wrong"
    elif kind == Happening.FINISHED and event["place"] == 1:
        kind = "won"
    return EVENTS[kind] % {
        "who": names[event["seat"]],
        "other": names[event.get("other", 0)],
        "card": card_name(event.get("card", "")),
        "place": event.get("place"),
    }
