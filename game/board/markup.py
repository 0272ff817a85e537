"""The board's parts as SVG. The markup has no ids, so that a page can hold several boards."""

import math
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

from ..colours import SEAT_COLOURS
from ..engine import GOAL, HOME, SEATS, START, Pawns, Place
from .arrows import Arrow, Curve
from .geometry import EDGE, GOAL_REACH, LARGEST_SQUARE, REACH, SLOT, Geometry, Point

GAP = 5
SHAPES = (  # by seat
    "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0",
    "M0-30 31 24H-31Z",
    "M-23-23H23V23H-23Z",
    "M0-32 30 0 0 32-30 0Z",
)
FLAG = (
    '<rect class="flag" x="-56" y="-56" width="112" height="112" rx="8"/>'
    '<path class="flag-cross" d="M-10-35h20v25h25v20h-25v25h-20v-25h-25v-20h25z"/>'
)


class Figure(NamedTuple):
    seat: int
    place: Place
    at: Point
    size: int


def svg(view: Sequence[int], description: str, parts: Iterable[str]) -> str:
    box = " ".join(map(str, view))
    opening = f'<svg class="board" viewBox="{box}" role="img" aria-label="{escape(description)}">'
    return f"{opening}{''.join(parts)}</svg>"


def cloth(geometry: Geometry, pawns: Pawns) -> str:
    """All that lies under the pawns."""
    owners = [colour if pawns[seat] else f"{colour} vacant" for seat, colour in enumerate(SEAT_COLOURS)]
    size, road = geometry.square_size - GAP, geometry.square_size + GAP
    parts = [f'<rect class="base" {_box(Point(0, 0), 2 * EDGE, 2 * EDGE)} rx="36"/>']
    parts += [_ground(geometry, seat, owners[seat]) for seat in SEATS]
    parts.append(f'<polygon class="road" points="{_points(geometry.track)}" stroke-width="{road}"/>')
    parts.append('<g class="track">')
    for number, centre in enumerate(geometry.track):
        parts.append(f'<rect data-square="{number}" {_box(centre, size, size)} rx="8"/>')
    parts.append("</g>")
    parts += [_side(geometry, seat, owners[seat]) for seat in SEATS]
    return "".join(parts) + FLAG


def pawn(figure: Figure) -> str:
    colour = SEAT_COLOURS[figure.seat]
    whose = f'data-seat="{figure.seat}" data-place="{figure.place}"'
    parts = [f'<g class="pawn {colour}" {whose} {_placed(figure.at, figure.size)}>']
    parts += [f'<path class="{layer}" d="{SHAPES[figure.seat]}"/>' for layer in ("shadow", "rim", "body")]
    return "".join(parts) + '<circle class="shine" cx="-3" cy="-3" r="8"/></g>'


def arrow(move: Arrow, curve: Curve) -> str:
    colour = SEAT_COLOURS[move.seat]
    classes = f"arrow {colour} forbidden" if move.forbidden else f"arrow {colour}"
    return (
        f'<g class="{classes}" {_move(move)}><path class="halo" d="{curve.line}"/>'
        f'<path class="head" d="{curve.head}"/><path class="line" d="{curve.line}"/></g>'
    )


def journey(points: Sequence[Point]) -> str:
    """A line that ends in an arrowhead, which points to the middle of the board."""
    end = points[-1]
    degrees = round(math.degrees(math.atan2(-end.y, -end.x)))
    placed = f"translate({end.x} {end.y})rotate({degrees})"
    head = f'<path class="way-head" transform="{placed}" d="M-25-45 50 0-25 45Z"/>'
    return f'<polyline class="way" points="{_points(points)}"/>{head}'


def label(move: Arrow, curve: Curve) -> str:
    return (
        f'<g class="label" {_move(move)} transform="translate({curve.label_at.x} {curve.label_at.y})">'
        f'<circle r="26"/><text y="13">{escape(move.label)}</text></g>'
    )


def _ground(geometry: Geometry, seat: int, owner: str) -> str:
    """A seat's colour under the squares: its yard, and its arm with the direction of play."""
    arm, corner = geometry.arm, geometry.yard_begins
    width = EDGE - 12 - corner
    return (
        f'<g class="ground {owner}" transform="rotate({-90 * seat})">'
        f'<path class="field" d="M0 0 {arm} {arm}V{REACH}H{-arm}V{arm}Z"/>'
        f'<rect class="yard" x="{corner}" y="{corner}" width="{width}" height="{width}" rx="26"/>'
        f'<path class="signpost" d="M{arm // 2} 390v-70m-16 18 16-18 16 18"/></g>'
    )


def _side(geometry: Geometry, seat: int, owner: str) -> str:
    """What belongs to one seat: its home, start square, straight and places in the goal."""
    whose, size = f'data-seat="{seat}"', geometry.square_size - GAP
    home, start = geometry.centre(seat, HOME), geometry.centre(seat, START)
    outer, inner = Point(0, REACH - size // 2).turned(seat), Point(0, GOAL_REACH).turned(seat)
    across, along = SLOT - GAP, min(round(geometry.straight_pitch), LARGEST_SQUARE) - GAP
    width, height = (along, across) if seat % 2 else (across, along)
    parts = [
        f'<g class="side {owner}">',
        f'<path class="lane" d="M{outer.x} {outer.y} {inner.x} {inner.y}"/>',
        f'<circle {whose} data-place="home" cx="{home.x}" cy="{home.y}" r="106"/>',
        f'<rect class="start" {_box(start, size, size)} rx="8"/>',
    ]
    for step in range(geometry.rules.lap + 1, geometry.rules.goal):
        box = _box(geometry.centre(seat, step), width, height)
        parts.append(f'<rect {whose} data-place="{step}" {box} rx="8"/>')
    for slot in geometry.slots(seat, GOAL):
        parts.append(f'<rect class="goal" {whose} data-place="goal" {_box(slot, across, across)} rx="28"/>')
    for slot in geometry.slots(seat, HOME):
        parts.append(f'<path class="mark" {_placed(slot, SLOT)} d="{SHAPES[seat]}"/>')
    parts.append(f'<path class="mark" {_placed(start, size * 0.55)} d="{SHAPES[seat]}"/></g>')
    return "".join(parts)


def _placed(at: Point, size: float) -> str:
    """Puts a shape there at that size. The shapes are drawn for a slot."""
    return f'transform="translate({at.x} {at.y})scale({size / SLOT:.2f})"'


def _move(move: Arrow) -> str:
    return f'data-seat="{move.seat}" data-from="{move.origin}" data-to="{move.target}"'


def _box(centre: Point, width: int, height: int) -> str:
    return f'x="{centre.x - width // 2}" y="{centre.y - height // 2}" width="{width}" height="{height}"'


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{point.x},{point.y}" for point in points)
