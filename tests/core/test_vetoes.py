"""A variant's veto and bonus, wherever the engine has to ask about them."""

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import BoundedTable, Diagonals
from qwirkle_rules.variants import Cubes, Tiles
from tests.core.test_simulation import check_playout
from tests.helpers import after, board_of, greedy_move, place, reason, state_of, tiles

PAIRS = attrs.evolve(qr.TILES.rules, hand_size=2)


class EvenBoards(Tiles):
    def veto(self, board, place):
        if (len(board) + len(place.tiles)) % 2:
            return qr.Violation("odd", "Leave an even number of pieces.")
        return None


class NoLateSquares(Cubes):
    def alternatives(self, state):
        return ()

    def veto(self, board, place):
        if len(board) and any(face.shape is qr.Shape.SQUARE for _, face in place.tiles):
            return qr.Violation("square", "Squares may only open.")
        return None


class EvenCubes(Cubes):
    veto = EvenBoards.veto


class Unvetoed:
    """The same game, but the kernel cannot play it alone."""

    def veto(self, board, place):
        return None


def test_a_veto_sees_the_board_before_the_play():
    variant = EvenBoards()
    state = state_of("R1", "R2 R3", "G1", variant=variant)
    assert {len(play.place.tiles) for play in qr.best_plays(state)} == {1}
    assert qr.check(state, place("R2@1,0 R3@2,0")).reason == "odd"
    with pytest.raises(qr.IllegalMoveError, match="even number"):
        qr.score(board_of("R1 R2"), place("R3@2,0"), variant=variant)


@pytest.mark.parametrize("variant", [EvenBoards(), Diagonals()], ids=["veto", "bonus"])
def test_the_single_best_play_heeds_vetoes_and_bonuses(variant):
    state = state_of("R1", "R2 R3", "G1", variant=variant)
    assert qr.best_plays(state, limit=1) == qr.best_plays(state)[:1]


def test_cubes_whose_only_plays_are_vetoed_are_rolled():
    assert state_of("R1", "R4", "G1", variant=NoLateSquares()).phase is qr.Phase.ROLL
    assert state_of("R1", "R2", "G1", variant=NoLateSquares()).phase is qr.Phase.MOVE


@pytest.mark.parametrize("pair", ["R3 R4", "R5 R6", "P1 B1"])
def test_a_game_goes_on_while_a_whole_hand_could_pass_a_veto(pair):
    first, second = pair.split()
    state = state_of("R1 R2", first, "G5", bag=second, variant=EvenBoards(PAIRS))
    assert qr.outcome(state) is None
    assert qr.outcome(state_of("R1 R2", first, second, bag="", variant=EvenBoards(PAIRS))) is None


def test_a_veto_of_single_cubes_leaves_a_lone_cube_no_hope():
    two_faces = attrs.evolve(qr.CUBES.rules, pieces=[tiles("R1 R2 R3 R4"), tiles("G5 G6")])
    assert qr.outcome(state_of("R1 R2", "R3", "G5", bag="", variant=EvenCubes(two_faces)))
    assert not qr.outcome(state_of("R1 R2", "R3 R3", "G5", bag="", variant=EvenCubes(two_faces)))


@pytest.mark.parametrize("game", [Tiles, Cubes])
def test_a_playout_outside_the_kernel_keeps_its_policy_and_counts_its_turns(game):
    variant = type("Slow", (Unvetoed, game), {})(attrs.evolve(game().rules, hand_size=2))
    state = state_of("R1", "B2 B3", "R2 R3", variant=variant)
    playout = qr.playout(state, seed=1, turns=3)
    moves = [event for event in playout.events if isinstance(event, qr.Move)]
    assert sum(not isinstance(move, qr.Reroll) for move in moves) == 3
    assert moves[0] == greedy_move(state)
    assert after(state, *playout.events).scores == playout.scores

    state = state_of("R1", "R2 R3", "B2", variant=variant)
    greedy, random = (
        {qr.playout(state, seed=seed, policy=policy, turns=1).events[0] for seed in range(4)}
        for policy in ("greedy", "random")
    )
    assert greedy == {greedy_move(state)}
    assert len(random) > 1


def test_an_unknown_opener_may_pass_since_a_veto_may_leave_no_play():
    for variant, expected in ((EvenCubes(), None), (qr.CUBES, "move_not_allowed")):
        assert reason(state_of("", "? ?", "G1", variant=variant), qr.Pass()) == expected


@pytest.mark.parametrize("name", ["veto", "bonus"])
def test_a_veto_or_a_bonus_is_a_method(name):
    with pytest.raises(TypeError, match=f"^A variant's {name} must be a method, not int.$"):
        qr.new_state(type("Odd", (Tiles,), {name: 5})(), players=2)


@pytest.mark.parametrize("variant", [EvenBoards(), Diagonals()], ids=["veto", "bonus"])
def test_a_playout_heeds_vetoes_and_bonuses(variant):
    check_playout(state_of("R1", "R2 R3", "G1", variant=variant), 1, "greedy", 1)


def test_unknown_cubes_may_be_rolled_when_the_known_ones_are_vetoed():
    state = state_of("R1", "R4 ?", "G1", variant=NoLateSquares())
    assert reason(state, qr.Reroll(tiles("R4 B2"))) is None


def test_a_lone_cube_whose_face_may_not_open_is_rolled():
    class NoSquares(NoLateSquares):
        def veto(self, board, place):
            return super().veto(board_of("R1"), place)

    assert state_of("", "R4", "G1", variant=NoSquares()).phase is qr.Phase.ROLL


def test_open_cells_show_a_veto_the_board():
    assert all(qr.open_cells(board_of("R1"), variant=EvenBoards()).values())
    assert not any(qr.open_cells(board_of("R1 R2"), variant=EvenBoards()).values())


def test_open_cells_leave_out_what_a_veto_refuses():
    cells = qr.open_cells(board_of("R1 R2"), variant=BoundedTable(reach=1))
    assert (cells[2, 0], cells[-1, 0]) == ((), tuple(tiles("R3 R4 R5 R6")))
