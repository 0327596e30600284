"""Measure the library against baselines from the same run: `make bench`.

All times are CPU time. A round times the baseline and the library back to back, so that a busy
machine slows both, and each figure is the median ratio of the rounds, with their middle half.
"""

import gc
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import attrs
import chess
from workloads import api_games, batches, games_at, greedy_move, listing, playouts, rate

import qwirkle_rules as qr
from qwirkle_rules import bots
from qwirkle_rules.variants import Tiles

ROUNDS = 15
HERE = Path(__file__).parent

Measure = Callable[[], float]


def report(name: str, measure: Measure, baseline: Measure) -> None:
    """Print the ratio of two measurements."""
    rounds = [(measure(), baseline()) for _ in range(ROUNDS)]
    low, middle, high = statistics.quantiles(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    figures = f"{middle:>7.3f}  ({low:.3f} to {high:.3f}; {ours:,.0f} against {theirs:,.0f})"
    print(f"  {name:<40}{figures}", flush=True)


def against_c() -> None:
    """Report games a second against the C baseline, which always plays tiles with two players."""
    print("Games a second, to the C baseline's")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, "-O2", HERE / "baseline.c", "-o", program], check=True)

        def baseline() -> float:
            output = subprocess.check_output([program, "2000"], text=True)
            return float(re.findall(r"\d+", output)[0])

        for name, work in (("playouts", batches), ("playout", playouts), ("play", api_games)):
            for variant, players in product((qr.TILES, qr.CUBES), (2, 4)):
                label = f"{name}, {variant.rules.name}, {players} players"
                report(label, partial(rate, work(variant, players)), baseline)
        report("playout, uncompiled", uncompiled, baseline)


def uncompiled() -> float:
    """Return the games a second of `playout` in an interpreter that has the uncompiled kernel."""
    code = "from workloads import *; print(rate(playouts(qr.TILES, 2)))"
    environment = os.environ | {"QWIRKLE_RULES_PURE": "1"}
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=HERE, env=environment))


def samples() -> None:
    """Report short and learned playouts from a mid-game view, against loops that do the same."""
    print("Samples a second, to those of a loop in Python")
    views = [qr.view(game.state, game.state.seat) for game in games_at(54, 50)]
    cases = [(view, greedy_move(view)) for view in views]

    def in_a_batch(count: int, policy: Any, turns: int | None, seed: int) -> int:
        view, move = cases[seed % len(cases)]
        qr.playouts(view, count, seed=seed, first=move, policy=policy, turns=turns)
        return count

    def in_a_loop(policy: Any, turns: int | None, seed: int) -> int:
        view, move = cases[seed % len(cases)]
        state = qr.apply(qr.determinize(view, seed=seed), move)
        qr.playout(state, seed=seed, policy=policy, turns=turns)
        return 1

    batch, loop = partial(in_a_batch, 200, "greedy", 2), partial(in_a_loop, "greedy", 2)
    report("a move and two greedy turns", partial(rate, batch), partial(rate, loop))
    batch = partial(in_a_batch, 2, bots.learned, None)
    loop = partial(in_a_loop, partial(bots.learned), None)  # The kernel does not know a `partial`.
    report("the rest of the game, by learned", partial(rate, batch), partial(rate, loop))


def house_rules() -> None:
    """Report what a mat costs a playout, and each method that does as little as it can."""
    print("Playouts a second, to those of the plain game")
    premiums = {(x, y): 3 for x in range(0, 25, 4) for y in range(0, 25, 4)}
    mat = qr.Mat(width=25, height=25, premiums=premiums)
    variants = {"a 25 by 25 mat, 49 premiums": Tiles(attrs.evolve(qr.TILES.rules, mat=mat))}
    methods = {
        "veto": lambda self, board, place: None,
        "bonus": lambda self, board, place: 0,
        "plays_again": lambda self, board, place: False,
        "alternatives": lambda self, state: Tiles.alternatives(self, state),
        "ends_game": lambda self, state: None,
        "final_scores": lambda self, state: state.scores,
        "winning_seats": lambda self, state: [0],
    }
    variants |= {name: type(name, (Tiles,), {name: method})() for name, method in methods.items()}
    for name, variant in variants.items():
        report(name, partial(rate, playouts(variant, 2)), partial(rate, playouts(qr.TILES, 2)))


def chess_position(seed: int) -> chess.Board:
    """Return a chess position after 40 random half-moves."""
    board, choices = chess.Board(), random.Random(seed)
    while board.ply() < 40 and not board.is_game_over():
        board.push(choices.choice(list(board.legal_moves)))
    return board


def microseconds(ask: Callable[[qr.State], object], states: list[qr.State]) -> float:
    """Return the time of one call, on a different board each time."""
    return 1e6 / rate(lambda number: ask(states[number % len(states)]) is not None)


def all_built(state: qr.State) -> list[qr.Move]:
    """Return every legal move, built."""
    return list(iter(qr.legal_moves(state)))


def import_time(module: str) -> float:
    """Return the microseconds that a new interpreter takes to import a module."""
    code = f"from time import process_time as t; s = t(); import {module}; print(t() - s)"
    caching = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as in an installed package
    return 1e6 * float(subprocess.check_output([sys.executable, "-c", code], env=caching))


def bytes_per_state(states: list[qr.State]) -> float:
    """Return the memory that each child keeps in a tree over every placement of these states."""
    gc.collect()
    tracemalloc.start()
    tree = [
        qr.play(qr.resume(state, seed=1), play.place).state
        for state in states
        for play in qr.best_plays(state)
    ]
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return kept / len(tree)


def mid_game() -> None:
    """Report the cost of questions about a board of 54 tiles, of a state, and of the import."""
    states = [game.state for game in games_at(54)]
    print("Moves a second, to python-chess's")
    theirs = listing([chess_position(seed) for seed in range(200)], lambda b: b.legal_moves)
    report("legal_moves", partial(rate, listing(states, qr.legal_moves)), partial(rate, theirs))
    print("Microseconds, to those of legal_moves, all built")
    for ask in (qr.open_cells, qr.lines):
        ours = partial(microseconds, lambda state, ask=ask: ask(state.board), states)
        report(ask.__name__, ours, partial(microseconds, all_built, states))
    print("Microseconds, to those of importing attrs")
    report("import", partial(import_time, "qwirkle_rules"), partial(import_time, "attrs"))
    print(f"Bytes kept for each mid-game State: {bytes_per_state(states[:50]):.0f}")


def growth() -> None:
    """Report what a move costs as the board grows, in a game with two sets."""
    double = Tiles(attrs.evolve(qr.TILES.rules, name="double/1", copies=6))
    print("\ntiles   best_plays and play   legal_moves, all built   moves   (microseconds)")
    for size in (10, 50, 100, 200):
        games = games_at(size, 50, double)
        states = [game.state for game in games]
        moves = statistics.mean(len(qr.legal_moves(state)) for state in states)

        def turn(number: int, games: list[qr.Game] = games) -> int:
            game = games[number % len(games)]
            return qr.play(game, greedy_move(game.state)) is not None

        built = microseconds(all_built, states)
        print(f"{size:>5}{1e6 / rate(turn):>22.1f}{built:>25.1f}{moves:>8.0f}")


if __name__ == "__main__":
    print(f"Python {sys.version.split()[0]}, {qr.backend()} kernel")
    parts = [against_c, samples, house_rules, mid_game, growth]
    for part in parts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
