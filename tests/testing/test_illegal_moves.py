from itertools import combinations, permutations, product

import pytest

import qwirkle_rules as qr
from examples.house_rules import BoundedTable
from qwirkle_rules import testing
from tests.helpers import after, reason, state_of, tile, tiles
from tests.testing.tools import sample

ALWAYS = {"wrong_phase", "move_not_allowed", "empty_move", "not_in_hand"}
ON_A_BOARD = ALWAYS | {"cell_occupied", "not_connected"}
CROOKED = {"not_straight", "gap"}
CLASHES = {"duplicate_in_line", "line_mismatch"}
REASONS = ON_A_BOARD | CROOKED | CLASHES
REASONS |= {"game_over", "supply_exhausted", "line_too_long", "opening_too_small"}
REASONS |= {"bag_too_small", "impossible_outcome"}

CASES = {
    "one tile each": (state_of("R1", "R2", "G1"), ON_A_BOARD),
    "a rich hand": (
        state_of("R1 R2 R3 R4", "R1 R5 R6 B2", "G1", bag="Y1"),
        ON_A_BOARD | CROOKED | CLASHES | {"line_too_long", "bag_too_small"},
    ),
    "twins": (state_of("R1", "R2 R2", "G1"), ON_A_BOARD | CROOKED | {"duplicate_in_line"}),
    "a pair that clashes": (
        state_of("R1", "R2 B1", "G1"),
        ON_A_BOARD | CROOKED | {"line_mismatch"},
    ),
    "an opening": (
        state_of("", "R1 R2 B5", "G1"),
        ALWAYS | CROOKED | {"line_mismatch", "opening_too_small"},
    ),
    "an unknown hand": (
        state_of("R1", "? ?", "R1 R1"),
        ON_A_BOARD | CROOKED | CLASHES | {"supply_exhausted"},
    ),
    "cubes": (state_of("R1", "R1", "G1", variant=qr.CUBES), ON_A_BOARD | {"duplicate_in_line"}),
    "a draw": (
        after(state_of("R1", "R1 R1", "G1", bag="Y1"), qr.Exchange(tiles("R1"))),
        {"wrong_phase", "impossible_outcome", "supply_exhausted"},
    ),
    "a roll": (
        after(state_of("R1", "R2", "G1", variant=qr.CUBES), qr.Reroll(tiles("R2"))),
        {"wrong_phase", "impossible_outcome"},
    ),
    "the end": (state_of("R1", "B2", "G3", bag=""), {"game_over"}),
}


def admitted(state):
    return {name for name in REASONS if not testing.illegal_moves(state, name).is_empty}


@pytest.mark.parametrize("case", CASES)
def test_each_reason_that_a_state_admits_can_be_asked_for(case):
    state, reasons = CASES[case]
    assert admitted(state) == reasons
    for name in reasons:
        assert {reason(state, e) for e in sample(testing.illegal_moves(state, name), 3)} == {name}


@pytest.mark.once
@pytest.mark.parametrize("case", CASES)
def test_without_a_reason_all_of_them_come_up(case):
    state, reasons = CASES[case]
    found = sample(testing.illegal_moves(state), 160)
    if state.phase is qr.Phase.MOVE:
        reasons = reasons - {"wrong_phase"}
        assert all(isinstance(event, qr.Move) for event in found)
    assert {reason(state, event) for event in found} == reasons


@pytest.mark.once
def test_no_reason_is_missed_that_trying_every_short_play_finds():
    for state in sample(testing.states(phase=qr.Phase.MOVE, min_size=1, max_size=5), 6):
        cells = {
            (x + dx, y + dy) for x, y in state.board for dx, dy in product((-1, 0, 1), repeat=2)
        }
        held = set(state.hands[state.seat].tiles[:3])
        plays = [
            qr.Place(zip(where, some, strict=True))
            for size in (1, 2)
            for where in combinations(sorted(cells), size)
            for some in permutations(held, size)
        ]
        assert {reason(state, play) for play in plays} - {None} <= admitted(state)


@pytest.mark.parametrize("board", ["", "R1 R2"])
def test_the_reasons_of_a_variant_come_up_too(board):
    state = state_of(board, "R3", "G1", variant=BoundedTable(reach=1))
    named = sample(testing.illegal_moves(state, "off_table"), 3)
    assert {reason(state, move) for move in named} == {"off_table"}
    assert "off_table" in {reason(state, move) for move in sample(testing.illegal_moves(state), 60)}


def test_a_player_without_pieces_has_illegal_moves_too():
    state = qr.position(qr.TILES, board={(0, 0): tile("R1")}, hands=[[], tiles("R2")], bag=[])
    assert admitted(state) == ALWAYS


@pytest.mark.parametrize(
    ("variant", "typed", "meant"),
    [
        (qr.TILES, "gaps", "gap"),
        (BoundedTable(), "gaps", "gap"),
        (BoundedTable(), "of_table", "off_table"),
    ],
)
def test_a_mistyped_reason_is_refused(variant, typed, meant):
    with pytest.raises(qr.QwirkleError, match=f"{typed!r} is not one .* Did you mean {meant!r}"):
        testing.illegal_moves(state_of("R1", "R2", "G1", variant=variant), typed)


@pytest.mark.parametrize("reach", [6, 1000])
def test_a_variants_reason_that_a_state_does_not_admit_is_no_mistake(reach):
    state = state_of("R1", "R2", "G1", variant=BoundedTable(reach=reach))
    assert testing.illegal_moves(state, "off_table").is_empty


def is_a_near_miss(state, move):
    """Say whether a legal play differs from a move in one piece, or lies one step from it."""
    pieces = set(move.tiles)
    plays = [play.place for play in qr.best_plays(state)]
    steps = [qr.transform(move, shift=step) for step in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    return any(
        play in steps or max(len(pieces - {*play.tiles}), len({*play.tiles} - pieces)) == 1
        for play in plays
    )


def test_many_illegal_moves_are_long_plays_that_are_nearly_legal():
    state = state_of("R1 R2 \n O1 O2", "G1 G2 G3 G4 B5", "Y1")
    moves = sample(testing.illegal_moves(state), 200)
    long = [move for move in moves if isinstance(move, qr.Place) and len(move.tiles) > 2]
    near = [move for move in long if is_a_near_miss(state, move)]
    assert len(near) >= 30
    assert {reason(state, move) for move in near} >= CROOKED | {"line_mismatch"}


def test_a_tile_that_suits_both_runs_but_cannot_join_them_is_often_tried():
    state = state_of("R1 . R1 \n R2 R3 R4", "R5 B2 G6", "Y1")
    moves = sample(testing.illegal_moves(state, "duplicate_in_line"), 30)
    assert moves.count(qr.Place({(1, 0): tile("R5")})) >= 5
