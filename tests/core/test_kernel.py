"""The kernel's shortcuts. The engine is right without them, so only a direct look can fail."""

import re
from pathlib import Path

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT, TWO_SETS
from qwirkle_rules._engine import playouts, turns
from qwirkle_rules._engine.searching import top_points
from qwirkle_rules._kernel import bounds, finder, grid, layout, queries, simulation, supply
from qwirkle_rules._kernel.simulation.rng import Dice
from qwirkle_rules._kernel.encoding import CELLS, CENTER, SIDE
from qwirkle_rules._kernel.search.features import Features
from qwirkle_rules._kernel.search.odds import Odds
from qwirkle_rules._kernel.board.shortlist import Shortlist
from qwirkle_rules._kernel.search.targets import Targets
from qwirkle_rules.bots._learned import network_for
from qwirkle_rules.variants import Tiles
from tests.core.boards import SETUP, packed
from tests.helpers import board_of, greedy_game, place, state_of, tiles

uncompiled = pytest.mark.skipif(qr.backend() == "compiled", reason="Only C can reach this.")


@uncompiled
def test_the_dice_are_splitmix64():
    assert Dice(0).next() == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    ("board", "hand"),
    [("R1", "R2 R3 B1"), ("P1 P2 P3 P4", "P5 P6"), ("P1\nP2\nP3\nP4", "P5 P6"), ("R2", "R1 R1")],
)
def test_a_legal_play_is_applied_without_the_checker(monkeypatch, board, hand):
    state = state_of(board, hand, "G1")
    monkeypatch.delattr(turns, "check")
    for play in qr.best_plays(state):
        assert qr.apply(state, play.place).scores == (play.points, 0)


def test_a_legal_opening_is_applied_without_the_checker(monkeypatch):
    state = state_of("", "R1 R2 B5", "G1")
    monkeypatch.delattr(turns, "check")
    assert qr.apply(state, place("R1 R2")).scores == (2, 0)


def test_an_opening_that_is_too_small_is_left_to_the_checker():
    with pytest.raises(qr.IllegalMoveError, match="must"):
        qr.apply(state_of("", "R1 R2 R3", "G1"), place("R1 R2"))


@uncompiled
@pytest.mark.parametrize(
    ("variant", "seed", "most"),
    [(qr.TILES, 1, 104), (qr.TILES, 2, 95), (qr.CUBES, 1, 55), (PREMIUM_MAT, 1, 740)],
)
def test_the_bounds_leave_few_lines_to_grow_in_a_game(monkeypatch, variant, seed, most):
    grown, start = [], finder.Finder.start_line
    monkeypatch.setattr(finder.Finder, "start_line", lambda *a: grown.append(a) or start(*a))
    qr.playout(qr.new_state(variant, players=2), seed=seed)
    assert 0 < len(grown) <= most


@pytest.mark.parametrize(
    "pieces",
    [
        [],
        [(CENTER + 1, 36)],
        [(CENTER + 1, 1), (CENTER, 2)],
        [(CENTER + 1, 1), (CENTER + 7, 2)],
        [(CENTER + 1, 1), (CENTER + SIDE + 2, 2)],
        [(CENTER + 1, 1), (CENTER + 6 * SIDE + 1, 2)],
    ],
    ids=["empty", "no kind", "unsorted", "long column", "crooked", "long row"],
)
def test_what_is_not_within_six_cells_of_a_line_is_no_play(pieces):
    assert layout.play_of(packed(*pieces)) == 0
    assert queries.points_for(SETUP, packed((CENTER, 0)), packed(*pieces)) == 0


def test_a_play_just_past_the_last_cell_scores_nothing():
    assert queries.points_for(SETUP, packed((CENTER, 0)), packed((CELLS, 1))) == 0


def test_a_playout_of_a_plain_variant_stays_in_the_kernel(monkeypatch):
    monkeypatch.delattr(playouts, "_choose")
    assert qr.playout(state_of("", "R1 R2", "G1", bag=""), seed=1).scores == (2 + 6, 0)


def test_a_cell_is_not_found_in_bytes_that_straddle_two_pieces():
    # The cell is 05 05 05, and so are the bytes from several offsets within pieces.
    decoys = bytes([4, 5, 5, 5, 5, 5, 4, 5, 5, 4, 5, 5])
    assert layout.kind_at(decoys, 0x050505) == -1
    assert layout.kind_at(decoys + bytes([5, 5, 5, 9]) + decoys, 0x050505) == 9
    assert layout.kind_at(bytes([4, 4, 4, 5, 5, 5, 5, 9]), 0x050505) == 9


def test_boards_share_their_cells():
    state = state_of("R1", "R2", "G1")
    play = qr.best_plays(state)[0].place
    [(cell, _)] = play.tiles
    assert qr.best_plays(state)[0].place.tiles[0][0] is cell
    assert next(iter(qr.apply(state, play).board)) is cell


def test_a_position_keeps_the_board_that_it_is_given():
    board = board_of("R1")
    assert qr.position(qr.TILES, board=board, hands=[tiles("R2"), []]).board is board


@uncompiled
def test_loading_a_layout_lays_only_the_pieces_that_differ(monkeypatch):
    shared, laid = [(CENTER, 0), (CENTER + 1, 1), (CENTER + 2, 2)], []
    queries.has_room_for(SETUP, packed(*shared), b"")
    lay = grid.Grid.lay
    monkeypatch.setattr(grid.Grid, "lay", lambda *given: laid.append(given[2]) or lay(*given))
    for last in (3, 4):
        queries.has_room_for(SETUP, packed(*shared, (CENTER + 3, last)), b"")
    assert laid == [3, 4]


def test_a_dead_cell_stays_dead_when_a_piece_beside_it_is_taken_back():
    board = board_of("R1 .  R1\nO1 .  Y1\nG1 B1 P1")
    for each in (qr.placed(board, place("R1@1,1")), board):
        assert qr.open_cells(each)[1, 0] == ()


@pytest.mark.parametrize(
    ("file", "backend"), [("a.py", "python"), ("a.pyc", "python"), ("a.so", "compiled")]
)
def test_the_backend_is_known_by_the_file_that_was_loaded(monkeypatch, file, backend):
    monkeypatch.setattr(grid, "__file__", file)
    assert qr.backend() == backend


def test_every_way_of_scoring_tells_the_length_and_the_two_bonuses_apart():
    variant = Tiles(attrs.evolve(CHILDREN.rules, qwirkle_bonus=10, finishing_bonus=100))
    state = state_of("R1 R2", "R3", "O1", variant=variant, bag="")
    assert qr.best_plays(state)[0].points == qr.best_plays(state, limit=1)[0].points == 113
    assert qr.apply(state, place("R3@2,0")).scores == qr.playout(state, seed=1).scores == (113, 0)
    assert top_points(variant, state.board, tiles("R3")) == 13
    assert top_points(variant, qr.Board(), tiles("R3")) == 1


def test_a_premium_under_the_anchor_counts_in_a_long_play_and_in_its_bound():
    mat = qr.Mat(width=9, height=9, start=(4, 4), premiums={(5, 4): 20, (4, 3): 19})
    state = state_of("R1@4,4", "R2 R3", "G1", variant=Tiles(attrs.evolve(qr.TILES.rules, mat=mat)))
    plays = qr.best_plays(state)
    assert qr.best_plays(state, limit=1)[0] == plays[0]
    assert all(
        p.points == qr.score(state.board, p.place, variant=state.variant).total for p in plays
    )


BOARDS = [greedy_game(qr.TILES, 2, seed, moves=7).state.board for seed in range(12)]


@pytest.mark.parametrize("hand", ["R2 B2", "R2 B2 G2", "R2 R3 R4 R5", "R2 R3 R4 R5 R6"])
@pytest.mark.parametrize("bag", [None, []])
def test_the_bounds_let_no_long_play_slip(hand, bag):
    for board in BOARDS:
        state = qr.position(TWO_SETS, board=board, hands=[tiles(hand), tiles("P1")], bag=bag)
        assert list(qr.best_plays(state, limit=1)) == list(qr.best_plays(state))[:1]


def test_a_play_may_step_over_old_tiles_twice():
    state = state_of("R2 .  R4\nO2 .  O4\nY2 Y3 Y4", "R1 R3 R5", "G1")
    assert qr.ScoredPlay(place("R1@-1,0 R3@1,0 R5@3,0"), 5) in qr.best_plays(state)


def test_a_hand_can_go_out_behind_the_line_that_it_joins():
    state = state_of("R1", "R2 R3 R4", "G1", bag="")
    assert qr.ScoredPlay(place("R2@-3,0 R3@-2,0 R4@-1,0"), 4 + 6) in qr.best_plays(state)


@uncompiled
def test_the_c_arrays_are_as_long_as_the_lists():
    made = [SETUP, grid.Grid(SETUP), bounds.Bounds(), supply.Supply(), simulation.Simulation()]
    made += [Features(), Odds(), Shortlist(), Targets(), network_for(state_of("R1", "R2", "R3"))]
    for owner in made:
        module = type(owner).__module__.rpartition(".")[2]
        declared = Path(grid.__file__).with_name(f"{module}.pxd").read_text()
        in_c = {
            name: int(n) for n, name in re.findall(r"(?m)^    cdef \w+\[(\d+)\] (\w+)", declared)
        }
        assert in_c == {name: len(v) for name, v in vars(owner).items() if isinstance(v, list)}
