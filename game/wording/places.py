"""Where a pawn stands, in words that fit a cloth without numbers."""

from django.utils.translation import gettext_lazy as _

from ..engine import GOAL, HOME, START, Place, Rules

PLACES = {
    HOME: _("at home"),
    GOAL: _("in the goal"),
    "start": _("on its start square"),
    "ahead": _("%(count)d after its start"),
    "behind": _("%(count)d behind its start, a whole lap to go"),
    "straight": _("square %(count)d of the straight"),
}


def place_text(rules: Rules, place: Place) -> str:
    if not isinstance(place, int):
        return str(PLACES[place])
    if place > rules.lap:
        return PLACES["straight"] % {"count": place - rules.lap}
    if place < START:
        return PLACES["behind"] % {"count": -place}
    if place > START:
        return PLACES["ahead"] % {"count": place}
    return str(PLACES["start"])
