"""Seeded games and playouts."""

import os
import pickle
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import qwirkle_rules as qr
from qwirkle_rules._engine.game.games import replay, seed_of
from tests.core.golden import GAMES, transcript
from tests.helpers import after, drew, greedy_game, greedy_move, place, state_of, tiles

ROOT = Path(__file__).parents[2]


def run_python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.check_output(command, text=True, cwd=ROOT, env=os.environ | environment)


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_pinned_game(name):
    assert transcript(name) == (ROOT / f"tests/core/golden/{name}.txt").read_text()


@pytest.mark.once
def test_both_backends_give_the_same_games_under_any_hash_seed():
    code = (
        "import qwirkle_rules as qr; print(qr.backend())\n"
        "for seed in range(40):\n"
        "    game = qr.new_game([qr.TILES, qr.CUBES][seed % 2], players=2 + seed % 3, seed=seed)\n"
        "    policy = 'greedy' if seed % 4 < 2 else 'random'\n"
        "    print(game.events, qr.playout(game.start, seed=seed, policy=policy).events)"
    )
    _, games = run_python("-c", code, QWIRKLE_RULES_PURE="0", PYTHONHASHSEED="1").split("\n", 1)
    assert run_python("-c", code, QWIRKLE_RULES_PURE="1", PYTHONHASHSEED="2") == f"python\n{games}"


@pytest.mark.once
def test_the_core_imports_attrs_and_nothing_else():
    code = (
        "import sys; before = set(sys.modules); import qwirkle_rules\n"
        "new = {name.split('.')[0] for name in set(sys.modules) - before}\n"
        "print(*sorted(name for name in new - sys.stdlib_module_names if 'cython' not in name))"
    )
    assert run_python("-c", code).split() == ["attr", "attrs", "qwirkle_rules"]


def test_the_quickstart_plays_both_games():
    output = run_python("examples/quickstart.py")
    assert output.count("ending: went_out") == 2
    assert output.endswith(f"backend: {qr.backend()}\n")


def test_any_integer_is_a_seed_of_its_own():
    seeds = [0, 1, -1, 16, 2**64, 2**64 + 1, 10**5000]
    assert len({qr.new_game(qr.TILES, players=2, seed=seed).events for seed in seeds}) == 7
    start = qr.new_state(qr.TILES, players=2)
    assert len({qr.playout(start, seed=seed, turns=0).events for seed in seeds}) == 7


def test_a_seed_with_letters_in_hexadecimal_gives_the_pinned_deal():
    assert (
        repr(qr.new_game(qr.TILES, players=2, seed=0xABC).state.hands[0])
        == "Hand(R1 R6 Y3 Y4 Y5 G4)"
    )


def test_games_without_a_seed_differ():
    assert qr.new_game(qr.TILES, players=4).events != qr.new_game(qr.TILES, players=4).events


def test_a_game_without_a_seed_takes_128_bits():
    state = state_of("R1", "R2", "G1")
    assert max(seed_of(qr.resume(state)).bit_length() for _ in range(64)) == 128


def test_games_with_other_seeds_or_moves_are_not_equal():
    state = state_of("R1", "R2 R3", "G1", bag="")
    game = qr.resume(state, seed=1)
    assert game != qr.resume(state, seed=2)
    assert game != qr.resume(state_of("R1", "R2", "G1", bag=""), seed=1)
    assert qr.play(game, qr.Pass()) != qr.play(game, place("R2@1,0"))


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_a_games_events_lead_from_its_start_to_its_state(variant):
    game = greedy_game(variant, 3, seed=5)
    assert game.start == qr.new_state(variant, players=3)
    assert after(game.start, *game.events) == game.state


@pytest.mark.parametrize("variant", [qr.TILES, qr.CUBES])
def test_a_pickled_game_goes_on_and_back_as_the_original_does(variant):
    game = qr.new_game(variant, players=2, seed=-77)
    for turn in range(8):
        moves = qr.legal_moves(game.state)
        game = qr.play(game, moves[-2] if turn % 3 == 1 else moves[0])
    thawed, move = pickle.loads(pickle.dumps(game)), greedy_move(game.state)
    assert qr.play(thawed, move) == qr.play(game, move)
    assert qr.play(qr.undo(thawed), greedy_move(qr.undo(game).state)) == qr.play(
        qr.undo(game), greedy_move(qr.undo(game).state)
    )


def test_a_record_without_a_seed_goes_on_with_a_fresh_one():
    game = qr.new_game(qr.TILES, players=2, seed=1)
    one, other = (replay(game.start, game.events, None) for _ in range(2))
    assert one.state == other.state == game.state
    assert one != other


def test_a_record_may_stop_at_the_end_but_not_while_chance_is_due():
    state = state_of("R1", "R2", "G1", bag="")
    assert qr.outcome(replay(state, [place("R2@1,0")], 1).state)
    with pytest.raises(qr.InvalidPositionError, match="chance"):
        replay(state_of("R1", "R2", "G1"), [place("R2@1,0")], 1)


def test_undoing_a_move_and_making_it_again_draws_the_same_pieces():
    game = qr.new_game(qr.TILES, players=2, seed=1)
    later = qr.play(game, greedy_move(game.state))
    assert qr.play(qr.undo(later), greedy_move(game.state)) == later


def test_a_refused_move_changes_nothing():
    game = qr.resume(state_of("R1", "R2 B3", "G1"), seed=1)
    before = pickle.dumps(game), list(qr.legal_moves(game.state))
    with pytest.raises(qr.IllegalMoveError):
        qr.play(game, place("R2@1,0 B3@2,0"))
    assert (pickle.dumps(game), list(qr.legal_moves(game.state))) == before


def test_chance_in_a_game_is_even():
    state = qr.apply(state_of("R1", "B2", "G1", bag="Y1 Y2 Y2 Y3"), qr.Exchange(tiles("B2")))
    counts = Counter(qr.resume(state, seed=seed).events[0].tile.code for seed in range(1200))
    assert [round(counts[code] / 300) for code in ("Y1", "Y2", "Y3")] == [1, 2, 1]


def test_chance_in_a_playout_is_even():
    state = state_of("R1", "R2 B3 B4 B5 B6 B3", "G1", bag="Y1 Y2 Y2 Y3")
    playouts = [qr.playout(state, seed=seed, turns=1, policy="random") for seed in range(1200)]
    plays, draws = zip(*(playout.events for playout in playouts), strict=True)
    counts = Counter(draw.tile.code for draw in draws)
    assert [round(counts[code] / 300) for code in ("Y1", "Y2", "Y3")] == [1, 2, 1]
    assert set(plays) <= set(qr.legal_moves(state))


def test_a_random_playout_can_make_every_placement():
    state = state_of("R1", "R2 R3", "G1")
    made = {qr.playout(state, seed=n, turns=1, policy="random").events[0] for n in range(500)}
    assert made == {play.place for play in qr.best_plays(state)}


def test_playouts_with_the_same_scores_differ_by_their_events():
    state = state_of("R1", "R2", "G1")
    assert qr.playout(state, seed=1, turns=1) != qr.playout(state, seed=2, turns=1)


def test_a_player_in_a_playout_who_cannot_place_trades_all_that_the_bag_allows():
    state = state_of("R1", "B2 G3 Y4", "R2", bag="P5 P5")
    trade = [qr.Exchange(tiles("Y4 G3")), *drew("P5 P5")]
    assert list(qr.playout(state, seed=1, turns=1).events) == trade
