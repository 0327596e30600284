"""Measure the library against baselines from the same run: `make bench`.

All times are CPU time. Each figure is the median ratio of several rounds, and a round times the
baseline and the library back to back, so that a busy machine slows both.
"""

import gc
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import attrs
import chess

import qwirkle_rules as qr
from qwirkle_rules.variants import Tiles

ROUNDS = 7
HERE = Path(__file__).parent


def rate(work, seconds=0.3):
    """Call `work(n)` with n = 0, 1, ... and return the units of work that it does in a second."""
    work(0)
    start, calls, units = time.process_time(), 0, 0
    while (spent := time.process_time() - start) < seconds:
        for _ in range(10):
            units += work(calls)
            calls += 1
    return units / spent


def playouts(variant, players):
    """Return work that plays one game through `playout`, the deal included."""
    start = qr.new_state(variant, players=players)
    return lambda seed: qr.playout(start, seed=seed).outcome is not None


def greedy_move(state):
    """Return the move of the README's loop."""
    best = qr.best_plays(state, limit=1)
    return best[0].place if best else qr.legal_moves(state)[0]


def api_games(variant, players):
    """Return work that plays one game through the immutable API."""

    def work(seed):
        game = qr.new_game(variant, players=players, seed=seed)
        while qr.outcome(game.state) is None:
            best = qr.best_plays(game.state, limit=1)
            game = qr.play(game, best[0].place if best else qr.legal_moves(game.state)[0])
        return 1

    return work


def game_at(size, seed, variant=qr.TILES):
    """Return a greedy game at its first turn with `size` tiles on the board."""
    game = qr.new_game(variant, players=2, seed=seed)
    while len(game.state.board) < size:
        game = qr.play(game, greedy_move(game.state))
    return game


def listing(positions, moves_of):
    """Return work that builds every legal move of one position."""
    return lambda number: len(list(iter(moves_of(positions[number % len(positions)]))))


def chess_position(seed):
    """Return a chess position after 40 random half-moves."""
    board, choices = chess.Board(), random.Random(seed)
    while board.ply() < 40 and not board.is_game_over():
        board.push(choices.choice(list(board.legal_moves)))
    return board


def bytes_per_state(states):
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


def python(code, **environment):
    """Return the number that a new interpreter prints."""
    command = [sys.executable, "-c", code]
    return float(subprocess.check_output(command, env=os.environ | environment, cwd=HERE))


def import_time(module):
    """Return the seconds that a new interpreter takes to import a module."""
    return python(f"from time import process_time as t; s = t(); import {module}; print(t() - s)")


def report(name, measure, baseline, unit):
    """Print the median ratio of two measurements."""
    rounds = [(measure(), baseline()) for _ in range(ROUNDS)]
    ratio = statistics.median(ours / theirs for ours, theirs in rounds)
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"{name:<44}{ratio:>8.3f}   ({ours:,.0f} against {theirs:,.0f} {unit})", flush=True)


def whole_games(program):
    """Report games a second against the C baseline, which always plays tiles with two players."""

    def baseline():
        return float(re.match(r"\d+", subprocess.check_output([program, "5000"], text=True))[0])

    for name, work in (("playout", playouts), ("immutable API", api_games)):
        for variant, players in ((qr.TILES, 2), (qr.TILES, 4), (qr.CUBES, 2), (qr.CUBES, 4)):
            game = work(variant, players)
            title = f"{name}, {variant.rules.name}, {players} players"
            report(title, lambda game=game: rate(game), baseline, "games/s")
    code = "import run; print(run.rate(run.playouts(run.qr.TILES, 2)))"
    uncompiled = lambda: python(code, QWIRKLE_RULES_PURE="1")  # noqa: E731
    report("playout, uncompiled", uncompiled, baseline, "games/s")


def growth():
    """Report what a move costs as the board grows, in a game with two sets."""
    double = Tiles(attrs.evolve(qr.TILES.rules, name="double/1", copies=6))
    print("\ntiles   best_plays and play   legal_moves, all built   moves   (microseconds)")
    for size in (10, 50, 100, 200):
        games = [game_at(size, seed, double) for seed in range(50)]
        states = [game.state for game in games]
        moves = statistics.mean(len(qr.legal_moves(state)) for state in states)

        def turn(number, games=games):
            game = games[number % len(games)]
            return qr.play(game, greedy_move(game.state)) is not None

        built = rate(listing(states, qr.legal_moves))
        print(f"{size:>5}{1e6 / rate(turn):>22.1f}{1e6 * moves / built:>25.1f}{moves:>8.0f}")


def main():
    """Print every figure."""
    print(f"Python {sys.version.split()[0]}, {qr.backend()} kernel. Ratios to a baseline:\n")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, "-O2", HERE / "baseline.c", "-o", program], check=True)
        whole_games(program)
    states = [game_at(54, seed).state for seed in range(200)]
    ours = listing(states, qr.legal_moves)
    theirs = listing([chess_position(seed) for seed in range(200)], lambda b: b.legal_moves)
    report("legal_moves to python-chess's", lambda: rate(ours), lambda: rate(theirs), "moves/s")
    report(
        "import time to that of attrs",
        lambda: 1e6 * import_time("qwirkle_rules"),
        lambda: 1e6 * import_time("attrs"),
        "microseconds",
    )
    print(f"{'bytes kept for each mid-game State':<44}{bytes_per_state(states[:50]):>8.0f}")
    growth()


if __name__ == "__main__":
    main()
