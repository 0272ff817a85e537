"""The sentences of Settle and of *Fix the board*, which their scripts fill in."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from ..engine import Happening, Problem
from . import play
from .refusals import PROBLEMS
from .table_page import words_for_the_table


def words_for_positions() -> dict[str, Any]:
    return words_for_the_table() | {
        "placing": {
            "pawn": _("Pawn %(number)s"),
            "off": _("off this board"),
            "nudge": _("Missed the square? Nudge the pawn."),
            "none_left": _("All three pawns are out. Tap one to take it off first."),
            "been_round": _("Has this pawn been round the board?"),
            "has_been_round": _("Yes, its straight comes next"),
            "has_lap_to_go": _("No, it has a whole lap to go"),
            "no_fit": _("This pawn does not fit on the board. Give it a new place."),
            "shared": _("A pawn of %(other)s is on the same square. Move one of the two."),
        },
        "ruling": {
            "whose_card": _("Whose card is it?"),
            "who_attacked": _("Who attacked, and drew the card?"),
            "none": _("No move is allowed"),
            "one": ngettext("%(count)s move is allowed", "%(count)s moves are allowed", 1),
            "several": ngettext("%(count)s move is allowed", "%(count)s moves are allowed", 2),
            "passes": play.EVENTS[Happening.PASSED],
            "may_pass": _("Skipping the straight is voluntary, so passing is allowed too."),
            "gift": play.EVENTS[Happening.GIFT],
            "right": play.EVENTS["right"],
            "if_wrong": _("After a wrong answer, the pawn of %(who)s goes home instead."),
            "forbidden": _("Not allowed"),
            "see": _("Read the rule"),
            "correct_first": _("Correct the board first. Then the moves appear here."),
            "turn": PROBLEMS[Problem.TURN],
            "no_duel": _("For a duel, put the attacker’s pawn on the same square as the defender’s."),
            "attacker": _("The attacker must be one of the two on the shared square."),
            "link": _("A part of this link cannot be read: %(names)s. Check the board and the card."),
        },
        "fixing": {
            "leaves": _("%(who)s leaves the game"),
            "leaves_with_place": _("%(who)s leaves the game, and stays in the ranking"),
            "too_few": _("A game needs at least two players."),
            "who_was_first": _("Who had all three pawns in the goal first?"),
            "invalid": _("Not saved yet. Please check the messages below."),
            "unsaved": _("These entries are not saved yet."),
            "stale": _(
                "The game went on in the meantime, so nothing was saved. "
                "This is its board now, with your changes on top. "
                "Check it against the real one and save again."
            ),
            "lost": _("Left out, as the game has changed the same thing"),
            "kept": _("Your changes"),
            "meanwhile": _("In the meantime"),
        },
    }
