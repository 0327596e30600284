"""Resigning, and the history of a game."""

import pickle
import random
from functools import partial

import attrs
import pytest

import qwirkle_rules as qr
from qwirkle_rules import bots, notation
from qwirkle_rules.variants import Tiles
from tests.core.test_simulation import check_playout
from tests.helpers import after, greedy_game, greedy_move, place, reason, state_of, tiles

THREE = state_of("R1", "R2 R3", "G1 G2", "B1 B2", scores=[1, 50, 3])


def test_a_player_may_resign_on_anyones_turn_and_is_then_skipped():
    state = qr.apply(THREE, qr.Resign(1))
    assert state == attrs.evolve(THREE, resigned=[1])
    assert [after(state, *[qr.Pass()] * turns).seat for turns in range(4)] == [0, 2, 0, 2]


def test_when_the_mover_resigns_the_next_seat_moves_and_no_turn_is_counted():
    state = after(THREE, qr.Pass(), qr.Resign(1))
    assert (state.seat, state.idle_turns, state.hands) == (2, 1, THREE.hands)


def test_the_last_player_left_wins_whatever_the_scores():
    state = after(THREE, qr.Resign(2), qr.Resign(1))
    assert qr.outcome(state) == qr.Outcome(reason="resigned", scores=(1, 50, 3), winners=[0])
    assert state.resigned == (1, 2)


def test_a_player_who_has_resigned_cannot_win():
    state = state_of("R1", "R2", "G1", "B1", scores=[0, 50, 3], bag="", resigned=[1])
    assert qr.outcome(qr.apply(state, place("R2@1,0"))).winners == (0,)
    assert qr.playout(state, seed=1).outcome.winners == (0,)


def test_nobody_wins_when_a_lone_player_resigns():
    game = qr.new_game(Tiles(attrs.evolve(qr.TILES.rules, min_players=1)), players=1)
    assert qr.outcome(qr.resign(game, 0).state).winners == ()


def test_a_stall_counts_the_rounds_of_those_who_are_left():
    state = after(THREE, qr.Resign(1), *[qr.Pass()] * 19)
    assert qr.outcome(state) is None
    assert qr.outcome(qr.apply(state, qr.Pass())).reason == "stalled"


def test_a_resignation_does_not_take_the_movers_last_chance_to_place():
    state = after(THREE, *[qr.Pass()] * 27, qr.Resign(1))
    assert notation.loads(notation.dumps(state)) == state
    assert qr.outcome(qr.apply(state, place("R2@1,0"))) is None
    assert qr.outcome(qr.apply(state, qr.Pass())).reason == "stalled"


def test_when_the_opener_resigns_the_next_opens_with_their_own_largest_group():
    state = qr.apply(state_of("", "R1 R2 R3", "G1 G2 B5", "B1"), qr.Resign(0))
    assert {len(move.tiles) for move in qr.legal_moves(state)} == {2}


def test_hidden_tiles_that_were_resigned_count_as_if_they_could_be_placed():
    state = state_of("R1", "G5", "R2", "B4", bag="", resigned=[1])
    assert check_playout(state, 1, "greedy", None).outcome.reason == "stalled"


def test_open_cubes_that_were_resigned_do_not():
    state = state_of("Y1 Y6\nY6 Y1", "R1", "Y2", "G3", variant=qr.CUBES)
    assert qr.outcome(state) is None
    assert qr.outcome(qr.apply(state, qr.Resign(1))).reason == "blocked"


def test_the_next_player_has_their_own_reroll():
    game = qr.resume(state_of("R1", "R2 R3", "G1", "B1", variant=qr.CUBES), seed=1)
    game = qr.play(game, qr.Reroll(tiles("R3")))
    assert (qr.resign(game, 0).state.rerolls, qr.resign(game, 2).state.rerolls) == (0, 1)


def test_what_cannot_resign_is_told_why():
    state = qr.apply(THREE, qr.Resign(1))
    assert str(qr.check(state, qr.Resign(1))) == "Seat 1 has resigned already."
    assert [str(qr.check(state, qr.Resign(seat))) for seat in (3, -1)] == [
        "This game has no seat 3.",
        "This game has no seat -1.",
    ]
    assert reason(qr.apply(state, place("R2@1,0")), qr.Resign(0)) == "wrong_phase"
    assert reason(qr.apply(state, qr.Resign(0)), qr.Resign(2)) == "game_over"
    assert not isinstance(qr.Resign(0), qr.Move | qr.Chance)


def careless_game(variant, seed):
    """A game of four in which players exchange, re-roll and now and then resign."""
    choices, game = random.Random(seed), qr.new_game(variant, players=4, seed=seed)
    for _ in range(24):
        state = game.state
        if qr.outcome(state):
            break
        if choices.random() < 0.12:
            game = qr.resign(game, choices.choice([s for s in range(4) if s not in state.resigned]))
        else:
            moves = qr.legal_moves(state)
            game = qr.play(game, choices.choice([greedy_move(state), choices.choice(moves)]))
    return game


GAMES = pytest.mark.parametrize(
    ("variant", "seed"), [(game, seed) for game in (qr.TILES, qr.CUBES) for seed in range(3)]
)


@GAMES
def test_a_client_that_follows_the_events_it_sees_has_the_servers_view(variant, seed):
    game = careless_game(variant, seed)
    assert game.state.resigned
    for seat in (0, 3, None):
        events = qr.events_seen(game, seat)
        assert after(qr.view(game.start, seat), *events) == qr.view(game.state, seat)
        for since in (5, 30, 10**6):
            assert qr.events_seen(game, seat, since=since) == events[since:]


def test_a_player_sees_their_own_draws_and_exchanges_and_no_others():
    game = qr.resume(state_of("R1", "R2", "G1", bag="B4"), seed=1)
    game = qr.play(game, qr.Exchange(tiles("R2")))
    assert qr.events_seen(game, 0) == game.events
    assert qr.events_seen(game, 1) == (qr.Exchange(unknown=1), qr.Drew(None))
    with pytest.raises(qr.InvalidPositionError, match="seat must be from 0 to 1"):
        qr.events_seen(game, 2, since=9)


@GAMES
def test_the_steps_of_a_game_add_up_to_it(variant, seed):
    game = careless_game(variant, seed)
    steps, scores = qr.history(game), [0] * 4
    for step in reversed(steps):
        assert (step.after, step.before) == (game.state, qr.undo(game).state)
        assert after(step.before, step.move, *step.chance) == step.after
        assert step.points == (step.score.total if isinstance(step.move, qr.Place) else 0)
        scores[step.seat] += step.points
        game = qr.undo(game)
    assert (qr.history(game), tuple(scores)) == ([], steps[-1].after.scores)


def test_a_steps_points_include_going_out_and_its_score_does_not():
    last = qr.history(greedy_game(qr.TILES, 2, seed=7))[-1]
    assert (last.points, last.chance) == (last.score.total + 6, ())


@GAMES
def test_a_game_with_resignations_is_saved_pickled_and_undone(variant, seed):
    game = careless_game(variant, seed)
    for copy in (
        pickle.loads(pickle.dumps(game)),
        notation.loads(notation.dumps(game, include_seed=True)),
    ):
        assert (copy, qr.history(copy)) == (game, qr.history(game))
    seen = qr.view(game.state, 1)
    assert notation.loads(notation.dumps(seen)) == seen


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_playouts_and_bots_skip_a_player_who_has_resigned(variant):
    state = qr.resign(greedy_game(variant, 3, seed=1, moves=3), 1).state
    end = check_playout(state, 1, "greedy", None).state
    assert (end.scores[1], end.hands[1]) == (state.scores[1], state.hands[1])
    for bot in (bots.random, bots.careful, partial(bots.search, budget=200)):
        assert qr.check(state, bot(qr.view(state, state.seat), seed=1)) is None
