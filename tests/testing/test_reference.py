from itertools import islice, permutations, product

import pytest

import qwirkle_rules as qr
from qwirkle_rules.testing import reference
from tests.helpers import pieces, place, state_of, tiles, walk

SIX = "R1 R2 R3 R4 R5 R6"
ARCH = "R1@0,0 R4@0,1 R3@1,1 R6@2,1"


@pytest.mark.parametrize(
    ("board", "play", "reason"),
    [
        ("R1", "", "empty_move"),
        ("R1", "R2@0,0", "cell_occupied"),
        ("R1", "R2@1,0 R3@0,1", "not_straight"),
        (f"{ARCH} R5@2,0", "B1@-1,0 B5@3,0", "gap"),
        ("R1", "R4@1,1", "not_connected"),
        (SIX, "R1@6,0", "line_too_long"),
        (f"{ARCH} R1@2,0", "R5@1,0", "duplicate_in_line"),
        ("R1 R2", "B2@2,0", "line_mismatch"),
        ("R1 R4", "R5@-1,0 R6@2,0", None),
        ("", "R5@7,7 R6@7,8", None),
    ],
)
def test_each_fault_has_its_reason(board, play, reason):
    assert reference.fault(pieces(board), place(play)) == reason


@pytest.mark.parametrize(
    ("board", "play", "points"),
    [
        ("", "R1", 1),
        ("", SIX, 12),
        ("R1 R4", "R5@2,0", 3),
        ("R1 R4", "R5@-1,0 R6@2,0", 4),
        ("R1 R4", "B1@0,1 B4@1,1", 6),
    ],
)
def test_each_line_scores_once(board, play, points):
    assert reference.score(pieces(board), place(play)) == points


def test_a_smaller_game_has_shorter_qwirkles():
    assert reference.score({}, place("R1 R2 R3"), line_length=3, qwirkle_bonus=2) == 5
    assert reference.fault({}, place("R1 R2 R3 R4"), line_length=3) == "line_too_long"


def test_growing_plays_finds_all_that_trying_every_arrangement_does():
    board, hand = pieces(f"{ARCH} R5@2,0"), tiles("R2 B1 B5")
    cells = list(product(range(-3, 6), range(-3, 5)))
    every = {
        qr.Place(zip(where, some, strict=True))
        for axis, at in product((0, 1), range(-3, 6))
        for size in (1, 2, 3)
        for where in permutations([cell for cell in cells if cell[axis] == at], size)
        for some in {tuple(sorted(some)) for some in permutations(hand, size)}
    }
    legal = {play for play in every if not reference.fault(board, play)}
    assert reference.placements(board, hand) == sorted(legal, key=lambda play: play.tiles)


def test_cubes_that_no_roll_could_fit_must_pass():
    block = "\n".join(" ".join(f"{'RO'[y]}{x + 1}" for x in range(6)) for y in range(2))
    state = state_of(block, "R1", "B1", variant=qr.CUBES)
    assert reference.legal_moves(state) == {qr.Pass()}


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_the_engine_lists_the_same_moves(variant):
    for state, _ in islice(walk(variant, 2, seed=1), 70):
        assert reference.legal_moves(state) == set(qr.legal_moves(state))
