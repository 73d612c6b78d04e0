from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest

from voicegame.games.yes_or_no.rules import Track
from voicegame.games.yes_or_no.track import spiral


@pytest.mark.parametrize("middle", [1, 3, 6, 12, 30])
def test_every_square_has_a_place_of_its_own(middle):
    drawn = spiral(Track(middle, ()))
    assert len(drawn.places) == middle + 1
    assert all(4 < number < 96 for place in drawn.places for number in place)
    assert min(dist(a, b) for a, b in combinations(drawn.places, 2)) > 7


def test_bling_squares_are_white_and_say_so():
    drawn = spiral(Track(6, (2, 4)))
    assert list(ElementTree.fromstring(drawn.svg).itertext()) == ["Start", "1", "2 Bling", "3", "4 Bling", "5", "Win"]
    assert drawn.svg.count("stroke='#fff'") == 2
    assert "2 and 4" in drawn.described
