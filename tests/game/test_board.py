import re
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from django.utils import translation

from game.board import Arrow, draw
from game.board.geometry import Geometry
from game.engine import SEATS, Rules

PAWNS = (("home", "home", 5), None, (37, "goal", "goal"), None)  # steps 5 and 37 share square 5


def svg(**options):
    return ElementTree.fromstring(draw(Rules(), PAWNS, **options).svg)


@pytest.mark.parametrize("track", range(16, 161, 4))
def test_every_board_is_a_counter_clockwise_ring_whose_straights_lead_to_the_goal(track):
    for lap, straight in ((track * 3 // 4, 12), (track - 1, 7), (track, 1)):
        geometry = Geometry(Rules(track, lap, straight))
        ring = geometry.track
        pairs = list(zip(ring, ring[1:] + ring[:1], strict=True))
        nearest = min(dist(*pair) for pair in combinations(ring, 2))
        assert len(ring) == track
        assert nearest >= geometry.square_size - 1
        assert max(dist(*pair) for pair in pairs) < 1.5 * nearest
        assert all(a.x * b.y - a.y * b.x < 0 for a, b in pairs)  # y points down
        for seat in SEATS:
            way = [geometry.centre(seat, step) for step in range(lap, lap + straight + 1)]
            lane = [point.turned(-seat % 4) for point in way]
            assert {point.x for point in lane} == {0}
            heights = [*(point.y for point in lane), geometry.centre(0, "goal").y]
            assert heights == sorted(set(heights), reverse=True)


def test_each_pawn_has_its_own_spot_even_in_a_duel_and_each_seat_its_own_shape():
    pawns = [each for each in svg() if "pawn" in each.get("class", "")]
    assert [each.get("data-place") for each in pawns] == ["home", "home", "5", "37", "goal", "goal"]
    assert len({each.get("transform").partition("scale")[0] for each in pawns}) == 6
    assert len({each[0].get("d") for each in pawns}) == 2


def test_squares_are_marked_for_scripts_and_an_empty_seat_as_vacant():
    board = svg()
    assert [each.get("data-square") for each in board.findall(".//*[@data-square]")] == [*map(str, range(64))]
    places = [each.get("data-place") for each in board.findall("g[@class='side red']/*[@data-place]")]
    assert places == ["home", *map(str, range(64, 71)), "goal", "goal", "goal"]
    assert board.find("g[@class='side yellow vacant']") is not None
    assert "Red: 2 at home, 1 on the way, 0 in the goal." in board.get("aria-label")


def test_labels_of_arrows_stay_text_and_apart():
    board = svg(arrows=[Arrow(0, "home", 0, "1"), Arrow(0, 5, 0, "<")])
    labels = board.findall("g[@class='label']")
    assert [each.find("text").text for each in labels] == ["1", "<"]
    assert labels[0].get("transform") != labels[1].get("transform")


def test_only_the_description_changes_with_the_language():
    english = svg()
    with translation.override("fr"):
        french = svg()
    assert french.attrib.pop("aria-label") != english.attrib.pop("aria-label")
    assert ElementTree.tostring(french) == ElementTree.tostring(english)


def test_two_moves_to_one_square_keep_their_labels_apart_on_the_smallest_board():
    moves = [Arrow(0, 17, 14, "A"), Arrow(0, 1, 14, "B"), Arrow(0, 1, -2, "C")]
    board = draw(Rules(16, 16, 1), ((1, 9, 17), None, ("home", 2, 3), None), arrows=moves)
    drawn = ElementTree.fromstring(board.svg).findall("g[@class='label']")
    labels = [[int(number) for number in re.findall(r"-?\d+", each.get("transform"))] for each in drawn]
    assert min(dist(*pair) for pair in combinations(labels, 2)) >= 52
