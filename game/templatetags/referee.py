from django.template import Library
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from quiz import cards

from ..board.markup import SHAPES
from ..defaults import site_rules
from ..engine import RANKS, SEATS
from ..engine.rules import STRAIGHTS, TRACKS
from ..wording.house_rules import READINGS, HouseRule
from ..wording.table_page import words_for_a_turn

register = Library()
register.simple_tag(words_for_a_turn)


@register.simple_tag
def ranks() -> list[tuple[str, str, str]]:
    """Each rank with its name and the index in its corner."""
    return [(rank, cards.word(rank), cards.rank_index(rank)) for rank in RANKS]


@register.simple_tag
def pawn_icon(seat: int, colour: str) -> SafeString:
    path = format_html('<path class="pawn {}" d="{}"/>', colour, SHAPES[seat])
    return format_html('<svg class="pawn-icon" viewBox="-36 -36 72 72" aria-hidden="true">{}</svg>', path)


@register.simple_tag
def readings() -> list[tuple[str, HouseRule, bool]]:
    """Each rule that can be read in two ways: its setting, its words, and whether the site has it on."""
    rules = site_rules()
    return [(name, reading, getattr(rules, name)) for name, reading in READINGS.items()]


@register.simple_tag
def board_counts() -> list[dict[str, object]]:
    """The site's board in counts that can be read off a cloth, each with its limits."""
    rules = site_rules()
    longest_side = TRACKS[-1] // len(SEATS)
    return [
        {
            "name": "side",
            "value": rules.track // len(SEATS),
            "least": TRACKS[0] // len(SEATS),
            "most": longest_side,
            "label": _("Steps from one start square to the next"),
            "help": _("Put a pawn on a start square, and count until it stands on the next colour’s."),
        },
        {
            "name": "branch",
            "value": rules.track - rules.lap,
            "least": 0,
            "most": longest_side,
            "label": _("Steps from the turn-off to the start square"),
            "help": _(
                "Count from the square where a straight branches off to that colour’s start square. "
                "If they are the same square, it is 0."
            ),
        },
        {
            "name": "straight",
            "value": rules.straight,
            "least": STRAIGHTS[0],
            "most": STRAIGHTS[-1],
            "label": _("Squares in the straight"),
            "help": _("Count one colour’s own squares between the track and the goal, without the goal."),
        },
    ]
