"""Move values, time limits and reviews."""

import inspect
import itertools
import pickle
import signal

import attrs
import pytest

import qwirkle_rules as qr
from examples.house_rules import PREMIUM_MAT, FirstTo100, Leftovers
from qwirkle_rules import bots
from qwirkle_rules._kernel import Endgame, SampledGames
from qwirkle_rules.bots import _budgets, _endgame
from qwirkle_rules.variants import Tiles
from tests.helpers import greedy_game, place, state_of, tiles

MID_GAME = greedy_game(qr.TILES, 2, seed=3, moves=12).state
HARD_ENDGAME = state_of(
    "R1",
    "R2 R3 R4 B1 G1 Y2 Y3 Y4 G5",
    "O1 O2 O3 O4 B2 B3 B5 P1 P5",
    bag="",
    variant=Tiles(attrs.evolve(qr.TILES.rules, name="hands-of-nine/1", hand_size=9)),
)


@pytest.mark.once
@pytest.mark.parametrize(("variant", "players"), [(qr.TILES, 2), (qr.CUBES, 3), (PREMIUM_MAT, 4)])
def test_the_best_move_comes_first_and_is_the_one_that_search_makes(variant, players):
    state = greedy_game(variant, players, seed=1, moves=7).state
    view = qr.view(state, state.seat)
    rated = bots.analyse(view, seed=4, budget=500)
    assert rated[0].move == bots.search(view, seed=4, budget=500)
    assert len({each.move for each in rated}) == 16
    assert [each.value for each in rated] == sorted((each.value for each in rated), reverse=True)
    for each in rated:
        assert each.points == sum(qr.apply(state, each.move).scores) - sum(state.scores)
        assert each.error > 0
    assert pickle.loads(pickle.dumps(rated)) == rated


def test_given_moves_are_each_rated_once():
    moves = [qr.Pass(), qr.Exchange(MID_GAME.hands[MID_GAME.seat].tiles), qr.Pass()]
    best = qr.best_plays(MID_GAME)[0].place
    rated = bots.analyse(MID_GAME, seed=0, budget=500, moves=iter([*moves, best]))
    assert (rated[0].move, {each.move for each in rated[1:]}, len(rated)) == (best, set(moves), 3)
    assert bots.analyse(MID_GAME, seed=0, moves=[]) == ()


def test_an_opening_is_worth_the_same_wherever_it_lies():
    state = state_of("", "R1 R2 G5", "? ? ?")
    listed, far = place("R1@0,0 R2@1,0"), place("R1@900,900 R2@900,901")
    one, other = bots.analyse(state, seed=0, budget=200, moves=[far, listed])
    assert (one.move, one.value, one.points) == (far, other.value, 2)


def test_going_out_is_worth_exactly_its_points():
    state = state_of("R1", "R2", "G1", "B1", bag="")
    assert bots.analyse(state, seed=0, budget=100)[0] == bots.RatedMove(
        move=place("R2@-1,0"), points=8, value=8, error=0, win_chance=1
    )


def test_a_solved_pass_has_no_points():
    best = bots.analyse(state_of("R1", "R2 G5", "B2", bag=""), seed=0)[0]
    assert best == bots.RatedMove(move=qr.Pass(), points=0, value=0, error=0)


def test_an_opening_that_goes_out_has_the_finishing_bonus_in_its_points():
    def points(bag, move):
        state = state_of("", "R1 R2", "G1", "B1", bag=bag)
        return bots.analyse(state, seed=0, budget=100, moves=[move])[0].points

    assert [points(bag, place("R1@5,5 R2@5,6")) for bag in ("", "Y1")] == [8, 2]


def test_a_win_by_a_goal_is_in_the_chance_and_not_in_the_value():
    state = state_of("R1", "R2 B5", "G1", variant=FirstTo100(), scores=[98, 40])
    [rated] = bots.analyse(state, seed=0, budget=100, moves=[place("R2@1,0")])
    assert (rated.value, rated.win_chance) == (2, 1)


def test_a_settlement_counts_in_a_value_and_not_in_the_points():
    state = state_of("R1", "R2", "G1 G2 G3", bag="", variant=Leftovers())
    best = bots.analyse(state, seed=0, budget=100)[0]
    assert (best.points, best.value) == (8, 8 + 3)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"moves": [place("R1@99,99")]}, qr.IllegalMoveError, "."),
        ({"moves": [qr.Drew(None)]}, TypeError, "Each of moves must be a Place or"),
        ({"moves": qr.Pass()}, TypeError, "moves must be an iterable of Place or"),
        ({"seconds": -1}, qr.QwirkleError, "seconds must be from 0"),
        ({"seconds": float("nan")}, qr.QwirkleError, "seconds must be from 0"),
        ({"seconds": "1"}, TypeError, "seconds must be an int or float"),
        ({"seconds": 1, "budget": 0}, qr.QwirkleError, "budget must be from 1"),
    ],
    ids=str,
)
def test_a_wrong_argument_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        bots.analyse(MID_GAME, seed=0, **arguments)


@pytest.mark.parametrize("state", [MID_GAME, HARD_ENDGAME])
@pytest.mark.parametrize("call", [bots.search, bots.analyse])
def test_a_search_uses_its_seconds_and_no_more(monkeypatch, state, call):
    ticks = itertools.count()  # A clock on which a second passes with each look at it.
    for module in (_budgets, _endgame, *map(inspect.getmodule, (Endgame, SampledGames))):
        monkeypatch.setattr(module, "monotonic", ticks.__next__)
    call(state, seed=0, seconds=80)
    assert 80 <= next(ticks) <= 95


def test_with_no_time_at_all_the_network_decides():
    assert bots.search(MID_GAME, seed=0, seconds=0) == bots.learned(MID_GAME, seed=0)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="This platform has no interval timer.")
@pytest.mark.parametrize(
    ("call", "state"),
    [(bots.solve_endgame, HARD_ENDGAME), (bots.search, MID_GAME)],
)
def test_a_long_search_hears_signals(call, state):
    heard = itertools.count()

    def interrupt(*_):
        # Signals that wait for the kernel to return would be heard as one.
        if next(heard) == 20:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.001, 0.001)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(state, budget=10**7, **({"seed": 0} if call is bots.search else {}))
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert qr.check(state, bots.search(state, seed=0, budget=50)) is None


def test_a_review_finds_the_missed_qwirkle_and_skips_a_resignation():
    state = state_of("R1 R2 R3 R4 R5", "R6 B1 G2", "Y1 Y2 P3", "O1 O2 P4")
    game, calls = qr.resign(qr.play(qr.resume(state, seed=1), qr.Exchange(tiles("R6"))), 2), []
    [reviewed] = bots.review(game, seed=0, budget=1500, progress=lambda *done: calls.append(done))
    assert (reviewed.step, reviewed.played.move) == (qr.history(game)[0], qr.Exchange(tiles("R6")))
    assert reviewed.best.points >= 12
    assert reviewed.loss == reviewed.best.value - reviewed.played.value > 5
    assert reviewed.is_mistake
    assert calls == [(1, 1)]


def test_a_review_does_not_use_hindsight():
    def reviewed(theirs):
        game = qr.play(qr.resume(state_of("R1 R2 R3 R4", "R5 B1", theirs), seed=1), place("R5@4,0"))
        [step] = bots.review(game, seed=0, budget=300)
        return step.played, step.best

    assert reviewed("R6 R6") == reviewed("P3 P4")


@pytest.mark.parametrize(
    ("loss", "error", "is_mistake"),
    [(3, 1, True), (2.5, 1, False), (1, 0, True), (0.9, 0, False)],
)
def test_a_loss_within_its_error_is_no_mistake(loss, error, is_mistake):
    played = bots.RatedMove(move=qr.Pass(), points=0, value=0, error=error)
    step = qr.history(greedy_game(qr.TILES, 2, seed=1, moves=1))[0]
    reviewed = bots.ReviewedStep(step=step, played=played, best=attrs.evolve(played, value=loss))
    assert reviewed.is_mistake is is_mistake


def test_progress_must_be_a_function():
    with pytest.raises(TypeError, match="progress must be a function"):
        bots.review(qr.new_game(qr.TILES, players=2), seed=0, progress=True)
