"""The kernel's shortcuts. The engine is right without them, so only a direct look can fail."""

import inspect
import re
import symtable
from pathlib import Path

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN, PREMIUM_MAT, TWO_SETS
from qwirkle_rules._engine.game import apply
from qwirkle_rules._kernel import (
    Endgame,
    Rng,
    SampledGames,
    has_room_for,
    kind_at,
    play_of,
    points_for,
)
from qwirkle_rules._kernel.board import grid, movegen
from qwirkle_rules._kernel.encoding import CELLS, CENTER, LEARNED, SIDE
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._kernel.search.playouts import Rollouts
from qwirkle_rules._search import playouts
from qwirkle_rules._search.api import top_points
from qwirkle_rules.bots._networks import network_for
from qwirkle_rules.variants import Tiles
from tests.core.boards import SETUP, packed
from tests.helpers import board_of, greedy_game, place, state_of, tiles

KERNEL = Path(grid.__file__).parents[1]

uncompiled = pytest.mark.skipif(qr.backend() == "compiled", reason="Only C can reach this.")


def test_the_random_numbers_are_splitmix64():
    assert Rng(0).next() == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    ("board", "hand"),
    [("R1", "R2 R3 B1"), ("P1 P2 P3 P4", "P5 P6"), ("P1\nP2\nP3\nP4", "P5 P6"), ("R2", "R1 R1")],
)
def test_a_legal_play_is_applied_without_the_checker(monkeypatch, board, hand):
    state = state_of(board, hand, "G1")
    monkeypatch.delattr(apply, "check")
    for play in qr.best_plays(state):
        assert qr.apply(state, play.place).scores == (play.points, 0)


def test_a_legal_opening_is_applied_without_the_checker(monkeypatch):
    state = state_of("", "R1 R2 B5", "G1")
    monkeypatch.delattr(apply, "check")
    assert qr.apply(state, place("R1 R2")).scores == (2, 0)


def test_an_opening_that_is_too_small_is_left_to_the_checker():
    with pytest.raises(qr.IllegalMoveError, match="must"):
        qr.apply(state_of("", "R1 R2 R3", "G1"), place("R1 R2"))


@uncompiled
@pytest.mark.parametrize(("variant", "most"), [(qr.TILES, 3), (qr.CUBES, 3), (PREMIUM_MAT, 15)])
def test_the_bounds_leave_few_lines_to_grow_for_each_play(monkeypatch, variant, most):
    grown, start = [], movegen.MoveGenerator.start_line
    monkeypatch.setattr(
        movegen.MoveGenerator, "start_line", lambda *a: grown.append(a) or start(*a)
    )
    played = qr.playout(qr.new_state(variant, players=2), seed=1)
    lines = len(grown)
    assert 0 < lines <= most * sum(isinstance(event, qr.Place) for event in played.events)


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
    assert play_of(packed(*pieces)) == 0
    assert points_for(SETUP, packed((CENTER, 0)), packed(*pieces)) == 0


def test_a_play_just_past_the_last_cell_scores_nothing():
    assert points_for(SETUP, packed((CENTER, 0)), packed((CELLS, 1))) == 0


def test_a_playout_of_a_plain_variant_stays_in_the_kernel(monkeypatch):
    monkeypatch.delattr(playouts, "choose")
    assert qr.playout(state_of("", "R1 R2", "G1", bag=""), seed=1).scores == (2 + 6, 0)


def test_a_cell_is_not_found_in_bytes_that_straddle_two_pieces():
    # The cell is 05 05 05, and so are the bytes from several offsets within pieces.
    decoys = bytes([4, 5, 5, 5, 5, 5, 4, 5, 5, 4, 5, 5])
    assert kind_at(decoys, 0x050505) == -1
    assert kind_at(decoys + bytes([5, 5, 5, 9]) + decoys, 0x050505) == 9
    assert kind_at(bytes([4, 4, 4, 5, 5, 5, 5, 9]), 0x050505) == 9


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
    has_room_for(SETUP, packed(*shared), b"")
    lay = grid.Grid.lay
    monkeypatch.setattr(grid.Grid, "lay", lambda *given: laid.append(given[2]) or lay(*given))
    for last in (3, 4):
        has_room_for(SETUP, packed(*shared, (CENTER + 3, last)), b"")
    assert laid == [3, 4]


def test_a_dead_cell_stays_dead_when_a_piece_beside_it_is_taken_back():
    board = board_of("R1 .  R1\nO1 .  Y1\nG1 B1 P1")
    for each in (qr.placed(board, place("R1@1,1")), board):
        assert qr.open_cells(each)[1, 0] == ()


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
    network, position = network_for(state_of("R1", "R2", "R3")), Position(b"", [b""], b"", 0, 0)
    owners = [
        Rollouts(SETUP, position, None, Rng(0), False, LEARNED, network, 0),
        SampledGames(SETUP, position, [], [], [], network, 0, (6, 3)),
        Endgame(SETUP, Position(b"", [b"", b""], b"", 0, 0), 1),
    ]
    arrays = {}
    for owner in owners:
        parts = vars(owner)
        inner = [p for p in parts.values() if "_kernel" in type(p).__module__ and p is not position]
        owners += [part for part in inner if part not in owners]
        declared = Path(inspect.getfile(type(owner))).with_suffix(".pxd").read_text()
        in_c = {
            name: int(n) for n, name in re.findall(r"(?m)^    cdef \w+\[(\d+)\] (\w+)", declared)
        }
        in_python = re.findall(r"\w+", " ".join(re.findall(r"(?m)^    cdef list (.*)", declared)))
        lists = {name for name, part in parts.items() if isinstance(part, list)} - set(in_python)
        assert in_c == {name: len(parts[name]) for name in lists}
        arrays[type(owner)] = len(in_c)
    assert sum(arrays.values()) == sum(
        len(re.findall(r"(?m)^    cdef \w+\[\d", pxd.read_text())) for pxd in KERNEL.rglob("*.pxd")
    )


def test_no_two_modules_that_are_compiled_as_one_define_the_same_name():
    sources = [pxd.with_suffix(".py").read_text() for pxd in KERNEL.rglob("*.pxd")]
    names = [name for source in sources for name in names_defined_in(source)]
    assert "Grid" in names
    assert sorted(names) == sorted(set(names))


def names_defined_in(source):
    symbols = symtable.symtable(source, "kernel", "exec").get_symbols()
    return [
        each.get_name() for each in symbols if each.is_assigned() and each.get_name()[-1] != "T"
    ]
