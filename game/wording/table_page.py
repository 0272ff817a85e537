"""The sentences that the referee's scripts fill in, in the active language.

They are the API's own. tests/browser/test_table_port.py holds that both word a game alike.
"""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from quiz import cards
from quiz.packs.content import CATEGORIES

from ..colours import COLOURS
from ..engine import RANKS, Problem, Rule
from . import play, table
from .corrections import words_for_changes
from .house_rules import READINGS
from .places import PLACES
from .refusals import PROBLEMS, RULES


def words_for_the_table() -> dict[str, Any]:
    return {
        "colours": COLOURS,
        "ranks": {rank: cards.word(rank) for rank in RANKS},
        "pawns": play.PAWNS,
        "moves": play.MOVES,
        "landings": play.LANDINGS,
        "places": PLACES,
        "rules": RULES,
        "changes": words_for_changes(),
        "problems": {"range": PROBLEMS[Problem.OUT_OF_RANGE]},
        "board": {
            "opening": _("The board."),
            "seat": _("%(colour)s: %(home)d at home, %(out)d on the way, %(goal)d in the goal."),
            "size": _("Now: %(track)s squares around, %(straight)s in the straight"),
        },
        "cards": {card.code: card.name for card in cards.DECK},
        "indexes": {rank: cards.rank_index(rank) for rank in RANKS},
        "categories": CATEGORIES,
        "readingsOn": {name: reading.text(is_on=True) for name, reading in READINGS.items()},
        "readingsOff": {name: reading.text(is_on=False) for name, reading in READINGS.items()},
        "events": {**play.EVENTS, **table.EVENTS},
        "players": {
            "computer": _("Computer"),
            "person": _("A person"),
            "easy": _("Computer, easy"),
            "strong": _("Computer, strong"),
            "wins": _("%(who)s wins!"),
            "has_won": _("%(winner)s has won. The others play on for their places."),
            "score": _("Quiz: %(right)s of %(asked)s"),
        },
        "recent": {
            "rematch": _("Rematch %(number)d"),
            "running": _("Under way"),
            "won": _("Finished: %(who)s won"),
            "over": pgettext("a game", "Finished"),
            "shared": _("On several phones"),
            "remove": _("Remove the game of %(names)s"),
            "sure": _("Remove the game of %(names)s from this phone for good?"),
        },
        "setup": {
            "too_few": _("A game needs at least two players."),
            "no_person": _("At least one player must be a person."),
            "colour": _("Another player has this colour."),
            "name": _("Somebody else has this name."),
            "first": _("Nobody at this table has that seat."),
            "invalid": _("The game has not started. Please check the messages below."),
        },
        "refusals": {**RULES, **table.RULES, **_refusals_of_a_store()},
        "lessons": _lessons(),
    }


def words_for_a_turn() -> dict[str, Any]:
    """What the player to act has to read. The table has it in every language, for each player's own."""
    return {
        "colours": COLOURS,
        "categories": CATEGORIES,
        "landings": play.LANDINGS,
        "prompts": {
            "real": _("Which card?"),
            "dealt": _("Your turn"),
            "duel-draw": _("Draw the duel’s card"),
            "answer": _("Your answer?"),
            "move": _("Which move?"),
            "reward": _("Which move?"),
            "over": _("The game is over."),
            "easy": _("Level: easy"),
            "strong": _("Level: strong"),
        },
        "buttons": {
            "home": _("New pawn onto the start"),
            "only": _("Pawn on the board"),
            "front": _("Front pawn"),
            "middle": _("Middle pawn"),
            "rear": _("Rear pawn"),
            "forward": _("%(count)s forward"),
            "back": _("%(count)s back"),
            "pass": _("Pass"),
            "deal": _("Draw a card"),
            "other_card": _("Another card"),
            "other_pawn": _("Another pawn"),
            "all_moves": _("All moves"),
            "hint": _("The strong computer would play: %(move)s"),
        },
        "remarks": {
            "goal": _("Into the goal."),
            "bounce": _("Bounces back %(bounce)d from the goal."),
            "skip": _("Skips the straight and owes a new lap."),
            "shortcut": _("The lap counts as done."),
            "step_back": _("To the first empty square."),
        },
    }


def _refusals_of_a_store() -> dict[str, str]:
    return {
        "stale": _("Someone else was quicker. This is the table as it stands."),
        "storage": _(
            "This phone cannot store the game. Its storage is full or switched off, as in a private window."
        ),
        "unknown_game": _("This game is not on this phone. A game stays in the browser in which it began."),
        "unknown_table": _("There is no such table. Please check the link."),
        "unknown_pack": _("These questions are not on offer. Please choose another pack."),
        "no_signal": _("This needs a network. Try again when there is a signal."),
        "computer_seat": _("The computer plays on one phone only. Give its seat to a person first."),
        "moved_on": _("The game goes on at another table."),
        "rate_limited": _("That was too much at once. Please try again in a while."),
        "other": _("That did not work, and nothing has changed (%(code)s)."),
    }


def _lessons() -> dict[str, object]:
    """Each rule in a sentence. table/lessons.js knows when it applies."""
    return {
        "aim": _("Draw one card a turn. Be the first to bring three pawns round the board into the goal."),
        "entering": RULES[Rule.ENTERING_CARD],
        "moving": _("One pawn moves by the card’s value, and whoever can move must move."),
        "choosing": _("Tap a pawn and then where it goes, or tap the move’s button."),
        "back": _("Some cards can move a pawn backwards, even past its start square."),
        "joker": _("A joker stands for any other card."),
        "make_room": RULES[Rule.MAKE_ROOM],
        "own_pawn": _("A pawn that lands on one of its own colour sends that one home."),
        "hit": _("A pawn that is hit without a duel goes straight home."),
        "duel": _("Landing on an opponent starts a duel: the attacker draws a card, which asks a question."),
        "answer": _("With the right answer, the pawn that was hit moves on by this card. Else it goes home."),
        "gift": _("After a right answer to a 3, the attacker moves on instead of the defender."),
        "step_back": RULES[Rule.CLEAR_THE_SQUARE],
        "straight": _("After its lap, a pawn turns into its own straight, where no opponent can reach it."),
        "straight_blocked": RULES[Rule.STRAIGHT_BLOCKED],
        "skip": RULES[Rule.SKIP_ONLY_TO_HIT],
        "bounce": _("The goal takes the exact number. Points that are left over are counted back."),
        "goal": RULES[Rule.GOAL_IS_FINAL],
    }
