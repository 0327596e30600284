"""The odds, against counting every case."""

from fractions import Fraction
from itertools import combinations, product

import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules import bots
from tests.helpers import after, state_of, tile, tiles


def share(cases):
    cases = list(cases)
    return Fraction(sum(cases), len(cases))


@pytest.mark.parametrize("code", ["G1", "G2", "B3", "R2", "P6"])
def test_the_chance_of_holding_a_tile_is_its_share_of_the_deals(code):
    view = qr.view(state_of("R1", "R2", "G1 G2 G2", bag="G2 B3 B3 Y4"), 0)
    deals = combinations(view.unseen, 3)
    assert bots.chance_of_holding(view, 1, tile(code)) == share(tile(code) in d for d in deals)


def test_a_known_hand_holds_a_tile_or_does_not():
    state = state_of("R1", "R2", "O1", variant=CHILDREN)
    assert [bots.chance_of_holding(state, 1, face) for face in tiles("O1 O2 P6")] == [1, 0, 0]


def test_an_unknown_cube_must_also_show_the_right_face():
    state = state_of("R1", "R2", "? ?", variant=qr.CUBES)
    neither = Fraction(75 * 74, 88 * 87)
    both = Fraction(13 * 12, 88 * 87)
    expected = (1 - neither - both) / 6 + both * Fraction(11, 36)
    assert bots.chance_of_holding(state, 1, tile("R5")) == expected


def test_the_chances_of_a_reroll_are_their_share_of_the_rolls():
    cubes = tiles("R1 G6 B2")
    state = state_of("R1 R2 R3 R4 R5", "R1 G6 B2", "G1", variant=qr.CUBES)
    faces = [[qr.Tile(cube.color, shape) for shape in qr.Shape] for cube in cubes]
    rolling = qr.apply(state, qr.Reroll(cubes))
    ends = [after(rolling, *map(qr.Rolled, roll)) for roll in product(*faces)]
    assert bots.chance_of_rolling_playable(state, cubes[1:]) == 1 - Fraction(1, 36)
    assert bots.chance_of_rolling_playable(state, cubes) == share(
        end.phase is qr.Phase.MOVE for end in ends
    )
    assert bots.chance_of_rolling_qwirkle(state, cubes) == share(
        tile("R6") in end.hands[0].tiles for end in ends
    )
    assert bots.chance_of_rolling_playable(state, []) == 0


def test_odds_refuse_a_seat_or_a_piece_that_the_game_lacks():
    state = state_of("R1", "R2", "O1", variant=CHILDREN)
    with pytest.raises(qr.InvalidPositionError, match="seat must be from 0 to 1"):
        bots.chance_of_holding(state, 2, tile("R1"))
    with pytest.raises(qr.QwirkleError, match="no purple clover"):
        bots.chance_of_rolling_playable(state, tiles("P6"))
