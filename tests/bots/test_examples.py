"""The example bots."""

import runpy
from fractions import Fraction

import pytest

import qwirkle_rules as qr
from examples.expectimax import expectimax, value
from examples.first_bot import hoarder
from examples.monte_carlo import monte_carlo
from tests.helpers import greedy_game, greedy_move, state_of, tiles


def test_the_first_bot_sometimes_gives_up_points_to_keep_a_group():
    states = [greedy_game(qr.TILES, 2, seed, moves=6).state for seed in range(30)]
    moves = [hoarder(state, seed=0) for state in states]
    assert not any(map(qr.check, states, moves))
    assert moves != [greedy_move(state) for state in states]
    assert hoarder(state_of("R1", "B2", "G1"), seed=0) == qr.Exchange(tiles("B2"))


def test_expectimax_rolls_for_a_qwirkle():
    state = state_of("R1 R2 R3 R4 R5", "R1", "G1", variant=qr.CUBES)
    assert value(qr.apply(state, qr.Reroll(tiles("R1"))), 1) == Fraction(12 + 5 * 2, 6)
    assert expectimax(state, seed=0) == qr.Reroll(tiles("R1"))


def test_the_expectimax_example_runs(capsys):
    runpy.run_path("examples/expectimax.py", run_name="__main__")
    assert "Reroll" in capsys.readouterr().out


@pytest.mark.parametrize("bag", [None, ""], ids=["mid-game", "endgame"])
def test_the_monte_carlo_bot_does_not_hand_over_a_qwirkle(bag):
    state = state_of("R1 R2 R3 R4", "R5 B1", "R6", bag=bag)
    assert qr.score(state, greedy_move(state)).total == 5
    move = monte_carlo(state, seed=0)
    assert all(play.points < 12 for play in qr.best_plays(qr.play(qr.resume(state), move).state))
