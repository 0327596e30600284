"""The endgame solver against plain minimax."""

import functools

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import CHILDREN
from qwirkle_rules import bots
from qwirkle_rules._kernel import Endgame
from qwirkle_rules._kernel.position import Position
from qwirkle_rules.variants import Tiles
from tests.core.boards import SETUP
from tests.helpers import after, greedy_game, place, state_of


@functools.cache
def minimax(state):
    """The final lead of seat 0, by trying every legal move."""
    if qr.outcome(state):
        return state.scores[0] - state.scores[1]
    best = min if state.seat else max
    return best(minimax(qr.apply(state, move)) for move in qr.legal_moves(state))


class MustPlace(Tiles):
    def alternatives(self, state):
        return ()


def stalling_after(rounds):
    # With nine kinds nearly every tile fits somewhere, so small endgames are full of traps.
    return attrs.evolve(CHILDREN.rules, stall_rounds=rounds)


def small_endgame(variant, seed, sizes):
    state = greedy_game(variant, 2, seed, moves=2).state
    hands = [hand.tiles[:size] for hand, size in zip(state.hands, sizes, strict=True)]
    endgame = qr.position(
        variant, board=state.board, hands=hands, bag=[], scores=[3, 1], seat=seed % 2
    )
    return small_endgame(variant, seed + 100, sizes) if qr.outcome(endgame) else endgame


def check_against_minimax(state):
    solution = bots.solve_endgame(qr.view(state, state.seat))
    sign = -1 if state.seat else 1
    assert sign * solution.margin == minimax(state) == minimax(qr.apply(state, solution.move))
    assert bots.search(qr.view(state, state.seat), seed=0) == solution.move


@pytest.mark.parametrize("seed", range(12))
def test_the_solver_agrees_with_minimax(seed):
    variant = [Tiles, Tiles, MustPlace][seed % 3](stalling_after(1 + seed // 6))
    state = small_endgame(variant, seed, (2, 2))
    check_against_minimax(state)
    if qr.check(state, qr.Pass()) is None:
        check_against_minimax(qr.apply(state, qr.Pass()))


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_minimax_on_a_mat(seed):
    mat = qr.Mat(width=4, height=4, premiums={(1, 1): 5, (3, 2): 3, (2, 0): 1})
    variant = Tiles(attrs.evolve(stalling_after(1), mat=mat))
    check_against_minimax(small_endgame(variant, seed, (2, 2)))


@pytest.mark.once
@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_minimax_on_larger_hands(seed):
    check_against_minimax(small_endgame(Tiles(stalling_after(1)), seed, (3, 3)))


def test_the_solver_passes_when_any_play_would_let_the_other_out():
    state = state_of("R1", "R2 G5", "B2", bag="")
    assert bots.solve_endgame(state) == bots.Solution(move=qr.Pass(), margin=0)
    check_against_minimax(state)
    check_against_minimax(after(state, *[qr.Pass()] * 19))
    forced = bots.solve_endgame(state_of("R1", "R2 G5", "B2", bag="", variant=MustPlace()))
    assert forced == bots.Solution(move=place("R2@-1,0"), margin=2 - 8)


def test_the_solver_counts_the_passes_left_before_a_stall():
    state = state_of(
        "R1", "R2 G5", "R3", bag="", variant=Tiles(attrs.evolve(qr.TILES.rules, stall_rounds=1))
    )
    assert bots.solve_endgame(state).margin == 2 - 9
    last_turn = after(attrs.evolve(state, seat=1), qr.Pass())
    assert bots.solve_endgame(last_turn) == bots.Solution(move=qr.Pass(), margin=0)


def test_the_solver_scores_by_the_variants_numbers():
    variant = Tiles(attrs.evolve(CHILDREN.rules, qwirkle_bonus=10, finishing_bonus=100))
    assert bots.solve_endgame(state_of("R1 R2", "R3", "O1", variant=variant, bag="")).margin == 113


@pytest.mark.parametrize("seed", range(3))
def test_each_move_of_an_endgame_is_worth_its_points_less_the_best_reply(seed):
    state = small_endgame(Tiles(stalling_after(10)), seed, (2, 2))
    rated = bots.analyse(state, seed=0)
    assert rated[0].move == bots.search(state, seed=0)
    assert [each.value for each in rated] == sorted((each.value for each in rated), reverse=True)
    assert rated[:3] == bots.analyse(state, seed=1, moves=[each.move for each in rated[:3]])
    for each in rated:
        then, lead = (
            qr.apply(state, each.move),
            state.scores[state.seat] - state.scores[1 - state.seat],
        )
        final = then.scores[state.seat] - then.scores[1 - state.seat]
        final = final if qr.outcome(then) else -bots.solve_endgame(then).margin
        assert (each.value, each.error) == (final - lead, 0)


def test_an_endgame_that_is_too_large_is_estimated_and_says_so():
    state = small_endgame(qr.TILES, 1, (6, 6))
    assert min(rated.error for rated in bots.analyse(state, seed=0, budget=100)) >= 1


@pytest.mark.parametrize(("hands", "seat"), [([b""] * 3, 0), ([b""] * 2, 2)])
def test_the_kernel_refuses_an_endgame_that_the_solver_would_never_send(hands, seat):
    with pytest.raises(ValueError, match=r"^The position is past the kernel's limits\.$"):
        Endgame(SETUP, Position(b"", hands, b"", 0, seat), 1)


def test_too_small_a_budget_gives_no_solution_but_search_still_moves():
    state = small_endgame(qr.TILES, 1, (6, 6))
    for budget in (1, 30):
        assert bots.solve_endgame(state, budget=budget) is None
        assert qr.check(state, bots.search(state, seed=0, budget=budget)) is None


@pytest.mark.parametrize(
    "state",
    [
        state_of("R1", "R2", "R3"),
        state_of("R1", "R2", "R3", "R4", bag=""),
        state_of("R1", "R2", "?", bag=""),
        state_of("", "R2", "R3", bag=""),
        state_of("R1", "R2", "?", bag="", variant=qr.CUBES),
    ],
)
def test_the_solver_refuses_what_it_cannot_solve(state):
    with pytest.raises(qr.QwirkleError, match="The solver needs"):
        bots.solve_endgame(state)
