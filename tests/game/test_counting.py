import pytest

from holecard.game.counting import count_of
from holecard.game.shoe import draw_card, new_shoe

HI_LO = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)


def test_the_count_is_that_of_the_cards_shown_and_says_nothing_of_the_hole_card():
    shoe, running = new_shoe(2, b"seed"), 0
    for shown in range(104):
        hole_card, rest = draw_card(shoe, ())
        expected = (running, pytest.approx(running / ((104 - shown) / 52)), 104 - shown)
        assert count_of(shoe, None) == count_of(rest, hole_card) == expected
        shoe, running = rest, running + HI_LO[hole_card[0]]
    assert count_of(shoe, None) == (0, 0, 0)
