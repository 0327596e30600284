"""What a refusal tells a player, and an app that words its own."""

import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT
from qwirkle_rules import notation, render, testing
from tests.helpers import board_of, hand, state_of, tile, tiles

STATES = st.sampled_from([qr.TILES, qr.CUBES, PREMIUM_MAT]).flatmap(
    lambda variant: testing.states(variant, max_size=10)
)


@given(STATES, st.booleans(), st.data())
def test_the_details_hold_every_number_and_tile_of_the_message(state, hidden, data):
    state = qr.view(state, None) if hidden else state
    violation = qr.check(state, data.draw(testing.illegal_moves(state)))
    left = violation.message
    for value in sorted(violation.details.values(), key=lambda value: isinstance(value, int)):
        left = left.replace(str(tuple(value) if isinstance(value, qr.Cell) else value), "")
    assert not re.search("|".join([r"\d", *map(str, qr.ALL_TILES)]), left)
    assert pickle.loads(pickle.dumps(violation)).details == violation.details


def test_details_cannot_change_and_do_not_count_for_equality():
    violation = qr.Violation("mine", "No.", details={"count": 2})
    assert {violation} == {qr.Violation("mine", "No.")}
    with pytest.raises(TypeError):
        violation.details["count"] = 3


def test_exchanging_more_copies_than_can_be_held_says_how_many_could_be():
    violation = qr.check(state_of("R1", "? ? ?", "G1"), qr.Exchange(tiles("R1 R1 R1")))
    assert str(violation) == (
        "That takes the red circle 3 times, and only 2 of the game's 3 could be in your hand."
    )
    assert (violation.reason, violation.details["available"]) == ("supply_exhausted", 2)
    with pytest.raises(qr.IllegalMoveError, match="only 2 of") as caught:
        notation.parse_sheet("Ada: R1@0,0\nBo: exchange R1 R1 R1")
    assert "Cubes" not in str(caught.value)


def test_cubes_are_counted_by_their_color():
    reds = [hand("R1 R1 R1 R1 R1 R1"), hand("R2 R2 R2 R2 R2 R2")]
    state = qr.position(qr.CUBES, board=board_of("R1 R2"), hands=[hand("? ?"), *reds])
    assert str(qr.check(state, qr.Reroll(tiles("R3 R4")))) == (
        "That takes 2 cubes that can show the red square, "
        "and only 1 of the game's 15 could be in your hand."
    )


BOARD = board_of("R1")
WRONG = {
    "variants must be an iterable of Variant, not Cubes.": [
        lambda: notation.loads("{}", variants=qr.CUBES),
        lambda: notation.parse_sheet("Ada: pass", variants=qr.CUBES),
    ],
    "hands must be an iterable of hands, not Hand.": [
        lambda: qr.position(qr.TILES, board={}, hands=hand("R1"))
    ],
    "scores must be an iterable of integers, not int.": [
        lambda: state_of("R1", "", "", scores=3),
        lambda: qr.Outcome(reason="blocked", scores=3),
    ],
    "bag must be an iterable of Tile, not int.": [
        lambda: qr.position(qr.TILES, board={}, hands=[[], []], bag=3)
    ],
    "pieces must be an iterable of lists of faces, not int.": [
        lambda: qr.Rules(name="a", pieces=36, copies=1)
    ],
    "cells must be an iterable of cells, not int.": [lambda: qr.Violation("a", "b", cells=3)],
    "candidates must be an iterable of cells, not int.": [lambda: render.svg(BOARD, candidates=3)],
    "include must be an iterable of cells, not Tile.": [
        lambda: render.text(BOARD, include=tile("R1"))
    ],
    "tiles must be an iterable of Tile, not Tile.": [lambda: hand("R1").without(tile("R1"))],
}


@pytest.mark.parametrize(("message", "call"), [(m, c) for m in WRONG for c in WRONG[m]])
def test_an_argument_that_should_be_iterable_is_named(message, call):
    with pytest.raises(TypeError) as caught:
        call()
    assert str(caught.value) == message
