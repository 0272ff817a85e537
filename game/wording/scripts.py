"""The sentences that game/static/game/wording.js fills in, in the active language.

They are the API's own. tests/browser/test_table_port.py holds that both word a game alike.
"""

from typing import Any

from django.utils.translation import gettext as _

from ..colours import COLOURS
from ..engine import RANKS, Problem
from . import play
from .corrections import words_for_changes
from .refusals import PROBLEMS, RULES


def words_for_scripts() -> dict[str, Any]:
    return {
        "colours": COLOURS,
        "ranks": {rank: play.card_name(rank) for rank in RANKS},
        "pawns": play.PAWNS,
        "moves": play.MOVES,
        "rules": RULES,
        "changes": words_for_changes(),
        "board": {
            "opening": _("The board."),
            "seat": _("%(colour)s: %(home)d at home, %(out)d on the way, %(goal)d in the goal."),
            "size": _("Now: %(track)s squares around, %(straight)s in the straight"),
        },
        "places": {
            "home": _("at home"),
            "goal": _("in the goal"),
            "start": _("on its start square"),
            "ahead": _("%(count)d after its start"),
            "behind": _("%(count)d behind its start, a whole lap to go"),
            "straight": _("square %(count)d of the straight"),
        },
        "landings": landings(),
        "problems": {"range": PROBLEMS[Problem.OUT_OF_RANGE]},
    }


def landings() -> dict[str, str]:
    return {
        "own": _("It lands on a pawn of its own colour, which goes home."),
        "duel": _("It lands on %(other)s: duel."),
        "hit": _("It lands on %(other)s, whose pawn goes home."),
    }
