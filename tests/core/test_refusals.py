"""What a refusal tells a player, and an app that words its own."""

import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT
from qwirkle_rules import notation, render, testing
from tests.helpers import board_of, hand, place, state_of, tile, tiles, walk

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
    assert (violation.details["needed"], violation.details["copies"]) == (3, 3)
    assert (violation.reason, violation.details["available"]) == ("supply_exhausted", 2)
    assert violation.tiles == (tile("R1"),)
    with pytest.raises(qr.IllegalMoveError, match="only 2 of") as caught:
        notation.parse_sheet("Ada: R1@0,0\nBo: exchange R1 R1 R1")
    assert "Cubes" not in str(caught.value)


def test_cubes_are_counted_by_their_color():
    reds = [hand("R1 R1 R1 R1 R1 R1"), hand("R2 R2 R2 R2 R2 R2")]
    state = qr.position(qr.CUBES, board=board_of("R1 R2"), hands=[hand("? ?"), *reds])
    details = qr.check(state, qr.Reroll(tiles("R3 R4"))).details
    assert (details["case"], details["needed"], details["available"]) == ("too_few_cubes", 2, 1)


BOARD = board_of("R1")
WRONG = {
    "variants.*Cubes": [
        lambda: notation.loads("{}", variants=qr.CUBES),
        lambda: notation.parse_sheet("Ada: pass", variants=qr.CUBES),
    ],
    "hands.*Hand": [lambda: qr.position(qr.TILES, board={}, hands=hand("R1"))],
    "scores.*int": [
        lambda: state_of("R1", "", "", scores=3),
        lambda: qr.Outcome(reason="blocked", scores=3),
    ],
    "bag.*float": [lambda: qr.position(qr.TILES, board={}, hands=[[], []], bag=0.5)],
    "pieces.*int": [lambda: qr.Rules(name="a", pieces=36, copies=1)],
    "cells.*int": [lambda: qr.Violation("a", "b", cells=3)],
    "candidates.*int": [lambda: render.svg(BOARD, candidates=3)],
    "include.*Tile": [lambda: render.text(BOARD, include=tile("R1"))],
    "tiles.*Tile": [lambda: hand("R1").without(tile("R1"))],
}


@pytest.mark.parametrize(("cause", "call"), [(m, c) for m in WRONG for c in WRONG[m]])
def test_an_argument_that_should_be_iterable_is_named(cause, call):
    with pytest.raises(TypeError, match=cause):
        call()


IN_TILES, IN_CUBES = state_of("R1", "R2 B5", "G1"), state_of("R1", "R2 B5", "G1", variant=qr.CUBES)
OPENING, CUBES_OPENING = (state_of("", "R2 R3", "G1", variant=v) for v in (qr.TILES, qr.CUBES))
HIDDEN, GONE = state_of("R1", "? ? ?", "G1"), state_of("R1", "?", "R1 R1")
ROLLING = qr.apply(IN_CUBES, qr.Reroll(tiles("R2")))
DRAWING = qr.apply(state_of("R1", "R2 B5", "G1", bag="G2 G3"), place("R2@1,0"))
STARTING = next(state for state, _ in walk(qr.TILES, 2, seed=1) if state.phase is qr.Phase.START)


@pytest.mark.parametrize(
    ("state", "event", "reason", "case"),
    [
        (ROLLING, qr.Pass(), "wrong_phase", "roll"),
        (IN_TILES, qr.Drew(None), "wrong_phase", "move"),
        (OPENING, qr.Exchange(tiles("R2")), "move_not_allowed", "exchange_before_opening"),
        (CUBES_OPENING, qr.Exchange(tiles("R2")), "move_not_allowed", "exchange"),
        (IN_CUBES, qr.Exchange(tiles("R2")), "move_not_allowed", "exchange"),
        (OPENING, qr.Pass(), "move_not_allowed", "pass_before_opening"),
        (IN_CUBES, qr.Pass(), "move_not_allowed", "pass"),
        (IN_TILES, qr.Resign(2), "move_not_allowed", "no_such_seat"),
        (IN_TILES, qr.Place({}), "empty_move", "place"),
        (IN_TILES, qr.Exchange(), "empty_move", "exchange"),
        (IN_CUBES, qr.Reroll([]), "empty_move", "reroll"),
        (IN_TILES, qr.Exchange(tiles("P6")), "not_in_hand", "not_held"),
        (IN_TILES, qr.Exchange(tiles("R2 R2")), "not_in_hand", "no_other"),
        (IN_TILES, place("R2@0,0"), "cell_occupied", "taken"),
        (HIDDEN, qr.Exchange(tiles("R1 R1 R1")), "supply_exhausted", "too_few_tiles"),
        (GONE, qr.Exchange(tiles("R1")), "supply_exhausted", "no_tile_left"),
        (DRAWING, qr.Drew(tile("P6")), "impossible_outcome", "draw"),
        (ROLLING, qr.Rolled(tile("P6")), "impossible_outcome", "roll"),
        (STARTING, qr.Starts(2), "impossible_outcome", "start"),
    ],
)
def test_a_reason_with_several_causes_names_the_case(state, event, reason, case):
    violation = qr.check(state, event)
    assert (violation.reason, violation.details["case"]) == (reason, case)


def test_two_pieces_in_one_cell_are_a_case_of_their_own():
    with pytest.raises(qr.IllegalMoveError) as caught:
        qr.Place([((0, 0), tile("R1")), ((0, 0), tile("R2"))])
    assert caught.value.violation.details["case"] == "twice"


def test_an_opening_that_misses_the_start_names_it_and_the_tiles():
    violation = qr.check_placement(qr.Board(), place("R1@0,0"), variant=PREMIUM_MAT)
    assert (violation.reason, violation.details["start"]) == ("misses_start", (7, 7))
    assert violation.tiles == (tile("R1"),)


def test_the_row_past_a_mat_is_off_it():
    assert (7, 15) not in PREMIUM_MAT.rules.mat
    assert qr.check_placement(qr.Board(), place("R1@7,15"), variant=PREMIUM_MAT).reason == "off_mat"
