"""Many playouts at once, and bots as their policy."""

import pickle
import signal
import threading
from statistics import mean

import attrs
import numpy as np
import pytest

import qwirkle_rules as qr
from examples.house_rules import (
    PREMIUM_MAT,
    BoundedTable,
    ChildsSeat,
    Leftovers,
    PaidTrade,
    PayToTrade,
    Teams,
)
from qwirkle_rules import bots
from qwirkle_rules.variants import Cubes, Tiles
from tests.core.test_simulation import SMALL, check_playout
from tests.helpers import greedy_game, place, state_of, tiles


class ThroughTheEngine(Tiles):
    def bonus(self, board, place):
        return 0


both_ways = pytest.mark.parametrize(
    "variant", [qr.TILES, ThroughTheEngine()], ids=["kernel", "engine"]
)


@both_ways
def test_each_playout_deals_the_hidden_pieces_afresh(variant):
    small = attrs.evolve(variant, rules=SMALL["tiles"].rules)
    view = state_of("R2", "G4", "?", variant=small, seat=1)
    # Of the 13 unseen tiles, the three R3 and the three O2 score 2.
    results = qr.playouts(view, 400, seed=1, turns=1)
    assert set(results.scores) == {(0, 0), (0, 2)}
    assert results.mean_scores[1] == pytest.approx(2 * 6 / 13, abs=0.15)
    assert results.win_shares == (0, 0)


@both_ways
def test_one_seed_gives_the_same_deals_whatever_the_first_move(variant):
    view = state_of("R1", "P6 P5", "? ? ?", variant=variant)
    replies = [
        [theirs for _, theirs in qr.playouts(view, 30, seed=seed, first=first, turns=1).scores]
        for seed, first in [(1, qr.Pass()), (1, qr.Exchange(tiles("P5 P6"))), (2, qr.Pass())]
    ]
    assert replies[0] == replies[1] != replies[2]


@both_ways
def test_the_first_move_is_checked_and_scored_wherever_it_lies(variant):
    state = state_of("", "R1 R2", "G1", variant=variant, bag="", scores=[1, 5])
    results = qr.playouts(state, 2, first=place("R1@900,7 R2@900,8"))
    assert (results.scores, results.win_shares) == ([(9, 5)] * 2, (1, 0))
    with pytest.raises(qr.IllegalMoveError):
        qr.playouts(state, 2, first=place("R1@0,0"))
    with pytest.raises(qr.HiddenInformationError):
        qr.playouts(qr.view(state, 1), 2, first=place("R1@0,0 R2@1,0"))


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("policy", ["greedy", "random"])
@pytest.mark.once
def test_a_batch_scores_as_single_playouts_do(name, policy):
    start = qr.new_state(SMALL[name], players=3)
    batch = qr.playouts(start, 600, seed=1, policy=policy)
    singles = [qr.playout(start, seed=seed, policy=policy) for seed in range(600)]
    for seat in range(3):
        assert batch.mean_scores[seat] == pytest.approx(
            mean(p.scores[seat] for p in singles), abs=0.7
        )
    assert sum(batch.win_shares) == pytest.approx(1)


@pytest.mark.parametrize(
    ("variant", "scores", "resigned", "shares"),
    [
        (qr.TILES, [0, 8, 1, 99], [3], (0.5, 0.5, 0, 0)),
        (Teams(), [0, 7, 2, 2], [], (1, 0, 1, 0)),
        (Teams(), [0, 6, 2, 4], [], (0.5, 0.5, 0.5, 0.5)),
        (Teams(), [0, 0, 0, 9], [3], (0, 1, 0, 0)),
        (Leftovers(), [0, 9, 0, 0], [], (0.5, 0.5, 0, 0)),
        (qr.TILES, [2**60, 2**60 + 9, 0, 0], [], (0, 1, 0, 0)),
    ],
)
def test_wins_go_to_the_winners_of_the_outcome(variant, scores, resigned, shares):
    hands = ["R2", "G1", "G2", "G3"]
    state = state_of("R1", *hands, variant=variant, bag="", scores=scores, resigned=resigned)
    assert qr.playouts(state, 3).win_shares == shares


def test_the_results_are_a_value_that_numpy_reads_in_place():
    start = qr.new_state(SMALL["cubes"], players=3)
    results = qr.playouts(start, 4, seed=1)
    table = np.asarray(results.scores)
    assert table.tolist() == list(map(list, results.scores))
    assert np.shares_memory(table, np.asarray(results.scores))
    assert not table.flags.writeable
    assert {results} == {qr.playouts(start, 4, seed=1)} == {pickle.loads(pickle.dumps(results))}


def test_playouts_go_on_from_chance_from_the_end_and_after_a_variants_own_move():
    rolling = qr.apply(state_of("R1", "R2", "G1", variant=qr.CUBES, bag=""), qr.Reroll(tiles("R2")))
    assert set(qr.playouts(rolling, 5).scores) == {(8, 0)}
    assert qr.playouts(qr.playout(rolling, seed=1).state, 2).win_shares == (1, 0)
    state = state_of("R1", "B2", "G1", variant=PayToTrade(), bag="R2")
    assert qr.playouts(state, 2, first=PaidTrade(tiles("B2")), turns=1).scores == [(0, 0)] * 2


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"count": 0}, qr.QwirkleError, "count"),
        ({"count": 10**9}, qr.QwirkleError, "count.*10,000,000"),
        ({"count": 1, "first": "pass"}, TypeError, "first"),
        ({"count": 1, "policy": "best"}, qr.QwirkleError, "policy"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        qr.playouts(state_of("R1", "R2", "G1"), **arguments)


def test_scores_past_64_bits_are_refused():
    with pytest.raises(qr.QwirkleError, match="64 bits"):
        qr.playouts(state_of("R1", "R2", "G1", scores=[2**70, 0]), 1, turns=0)


def follow_learned(state, **limit):
    result = qr.playout(state, seed=3, policy=bots.learned, **limit)
    for event in result.events:
        if isinstance(event, qr.Move):
            assert event == bots.learned(qr.view(state, state.seat), seed=0)
        state = qr.apply(state, event)
    assert state == result.state


@pytest.mark.once
@pytest.mark.parametrize(
    ("variant", "players"),
    [
        (qr.TILES, 2),
        (qr.CUBES, 2),
        (qr.CUBES, 3),
        (Teams(), 4),
        (PREMIUM_MAT, 3),
        (ChildsSeat(), 2),
    ],
)
def test_the_learned_policy_makes_the_moves_of_the_bot(variant, players):
    follow_learned(qr.new_state(variant, players=players))


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES, Leftovers()])
def test_the_learned_policy_does_so_at_the_end_too(variant):
    follow_learned(qr.history(greedy_game(variant, 2, seed=1))[-3].before, turns=3)


def test_any_bot_may_be_the_policy_and_sees_only_its_view():
    def passing(view, *, seed):
        assert view.hands[1 - view.seat].unknown
        return qr.Pass()

    assert (
        qr.playout(state_of("R1", "R2", "G1"), seed=1, policy=passing).outcome.reason == "stalled"
    )


def test_a_random_playout_makes_every_placement_equally_often():
    state = state_of("R1", "R2 R3", "G5")
    made = [qr.playout(state, seed=seed, policy="random", turns=1).events[0] for seed in range(600)]
    plays = qr.best_plays(state)
    assert set(made) == {play.place for play in plays}
    singles = sum(len(move.tiles) == 1 for move in made)
    assert singles == pytest.approx(600 * 8 / len(plays), rel=0.25)


@pytest.mark.once
@pytest.mark.parametrize("game", [Tiles, Cubes])
@pytest.mark.parametrize("reach", [1, 2])
def test_a_playout_under_a_veto_ends_just_where_the_game_does(game, reach):
    variant = type("Bounded", (game,), {"veto": BoundedTable.veto, "reach": reach})()
    for seed in range(3):
        check_playout(state_of("R1", "R2 B1 G3", "G1 Y2 Y3", variant=variant), seed, "greedy", None)


def test_a_greedy_player_asks_the_veto_from_the_best_play_down():
    asked = []
    variant = type("Asking", (Tiles,), {"veto": lambda self, board, place: asked.append(place)})()
    state = state_of("R1", "R2 R3 R4", "R5 R6", variant=variant)
    for greedy in (
        lambda: qr.best_plays(state, limit=1),
        lambda: qr.playout(state, seed=1, turns=1),
    ):
        asked.clear()
        greedy()
        assert 1 <= len(asked) <= 2 < len(qr.best_plays(state))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="This platform has no interval timer.")
def test_a_long_batch_lets_other_threads_run_and_stops_for_ctrl_c():
    start, ticks = qr.new_state(qr.TILES, players=2), []

    def tick():
        while len(ticks) < 20:
            ticks.append(threading.Event().wait(0.002))

    def interrupt(*_):
        if len(ticks) == 20:
            ticks.append(None)  # The timer repeats, and a second interrupt would stop pytest.
            raise KeyboardInterrupt

    before, ticking = signal.signal(signal.SIGVTALRM, interrupt), threading.Thread(target=tick)
    try:
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012 - Any of these may be interrupted.
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01, 0.01)
            ticking.start()
            qr.playouts(start, 1_000_000)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
        ticking.join()
    assert len(qr.playouts(start, 1).scores) == 1


def test_a_first_move_that_opens_downward_is_played_as_it_lies():
    state = state_of("", "R1 R2 R3 O4 O6 G1", "R6 Y1 B1 B3 P3 P4", bag="")
    first = place("R1@5,0 R2@5,1 R3@5,2")
    expected = qr.playout(qr.apply(state, first), seed=0).scores
    assert qr.playouts(state, 1, first=first).scores[0] == expected == (16, 10)


def test_a_policy_cannot_resign_for_its_opponent():
    state = qr.new_game(qr.TILES, players=2, seed=1).state
    with pytest.raises(TypeError, match=r"must be a move.*not Resign"):
        qr.playouts(state, 1, policy=lambda view, seed: qr.Resign(1 - view.seat))
