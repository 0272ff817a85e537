"""Draws the board for any rules, as SVG.

    board = draw(rules, state.pawns, arrows=[Arrow.of(option, state.actor, label="1")], colours=colours)

    <link rel="stylesheet" href="{% static 'game/board.css' %}">
    {{ board.svg }}

Call `draw` with the reader's language active. For scripts, a square of the track has `data-square`, as
`Rules.square` counts them. Pawns, homes, and the squares of straights and of the goal have `data-seat` and
`data-place`, and arrows, their labels and targets `data-seat`, `data-from` and `data-to`. An arrow's
`data-way` lists the points that its pawn passes.

Beside a player's name, `{% pawn_icon 0 "red" %}` from `{% load referee %}` shows their pawn.
"""

from .arrows import Arrow
from .drawing import Board, draw

__all__ = ["Arrow", "Board", "draw"]
