"""Puts pawns and arrows on a board."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from ..colours import COLOURS, SEAT_COLOURS
from ..engine import GOAL, HOME, START, Pawns, Place, Rules
from . import markup
from .arrows import Arrow, Curve, curve
from .geometry import EDGE, GOAL_REACH, SLOT, Geometry, Point
from .markup import GAP, Figure

SMALLEST_PAWN = 48  # on a long track, a pawn outgrows its square to stay legible
PAWN_AT_HOME = 72
CROP_MARGIN = 75
SMALLEST_CROP = (600, 300)


@dataclass(frozen=True)
class Board:
    svg: SafeString


def draw(
    rules: Rules,
    pawns: Pawns,
    *,
    arrows: Sequence[Arrow] = (),
    crop: bool = False,
    journey_of: int | None = None,
) -> Board:
    """The board with these pawns, in the active language.

    `crop` shows only the arrows and the pawns on their way.
    `journey_of` is a seat whose whole way is traced, from home to the goal.
    """
    geometry = Geometry(rules)
    figures = _figures(geometry, pawns)
    occupied = {geometry.centre(figure.seat, figure.place) for figure in figures}
    curves = _curves(geometry, arrows, occupied)
    drawn = list(zip(arrows, curves, strict=True))
    parts = [markup.cloth(geometry, pawns)]
    if journey_of is not None:
        parts.append(markup.journey(_journey(geometry, journey_of)))
    parts += [markup.pawn(figure) for figure in figures]
    parts += [markup.arrow(arrow, line) for arrow, line in drawn]
    parts += [markup.label(arrow, line) for arrow, line in drawn if arrow.label]
    view = _cropped(figures, curves) if crop and curves else (-EDGE, -EDGE, 2 * EDGE, 2 * EDGE)
    return Board(mark_safe(markup.svg(view, _description(pawns), parts)))


def _figures(geometry: Geometry, pawns: Pawns) -> list[Figure]:
    standing: list[tuple[int, Place, Point]] = []
    for seat, places in enumerate(pawns):
        for place in dict.fromkeys(places or ()):
            count = (places or ()).count(place)
            standing += [(seat, place, slot) for slot in geometry.slots(seat, place)[:count]]
    points = [at for _seat, _place, at in standing]
    sizes: dict[Place, int] = {HOME: PAWN_AT_HOME, GOAL: SLOT - GAP}
    figures = []
    for index, (seat, place, at) in enumerate(standing):
        size = sizes.get(place, _pawn_size(geometry))
        if points.count(at) > 1:  # a duel: the two stand corner to corner
            shift = size * (-1 if points.index(at) == index else 1) // 4
            at, size = Point(at.x + shift, at.y + shift), size * 7 // 8
        figures.append(Figure(seat, place, at, size))
    return figures


def _curves(geometry: Geometry, arrows: Sequence[Arrow], occupied: set[Point]) -> list[Curve]:
    taken = set(occupied)
    curves = []
    for arrow in arrows:
        curves.append(curve(geometry, arrow, _pawn_size(geometry) * 2 // 5, taken))
        taken.add(curves[-1].label_at)
    return curves


def _journey(geometry: Geometry, seat: int) -> list[Point]:
    places: list[Place] = [HOME, *range(START, geometry.rules.goal)]
    return [*(geometry.centre(seat, place) for place in places), Point(0, GOAL_REACH).turned(seat)]


def _pawn_size(geometry: Geometry) -> int:
    return max(geometry.square_size + 10, SMALLEST_PAWN)


def _cropped(figures: Sequence[Figure], curves: Sequence[Curve]) -> tuple[int, int, int, int]:
    points = [figure.at for figure in figures if isinstance(figure.place, int)]
    for each in curves:
        points += each.extent
    x, width = _span([point.x for point in points], SMALLEST_CROP[0])
    y, height = _span([point.y for point in points], SMALLEST_CROP[1])
    return x, y, width, height


def _span(values: Sequence[int], least: int) -> tuple[int, int]:
    """The start and length of a stretch that holds these values and stays on the board."""
    needed = max(values) - min(values) + 2 * CROP_MARGIN
    length = min(max(needed, least), 2 * EDGE)
    start = (min(values) + max(values) - length) // 2
    return max(-EDGE, min(start, EDGE - length)), length


def _description(pawns: Pawns) -> str:
    sentences = [_("The board.")]
    sentence = _("%(colour)s: %(home)d at home, %(out)d on the way, %(goal)d in the goal.")
    for colour, places in zip(SEAT_COLOURS, pawns, strict=True):
        if places:
            home, goal = places.count(HOME), places.count(GOAL)
            counts = {"home": home, "out": len(places) - home - goal, "goal": goal}
            sentences.append(sentence % {"colour": COLOURS[colour], **counts})
    return " ".join(sentences)
