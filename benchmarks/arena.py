"""Measure the arena's speed-up on two processes, and its memory over a long run.

    python benchmarks/arena.py --games 6000 --rounds 3 --long-run 1000000

The speed-up is in wall time, so it needs two idle cores. Pass 0 games to skip either part.
"""

import argparse
import multiprocessing
import resource
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import qwirkle_rules as qr
from qwirkle_rules import arena, bots
from qwirkle_rules.variants import Tiles

SPAWN = multiprocessing.get_context("spawn")

# What the arena keeps of a game does not depend on its length, so games of a move or two will do.
BRIEF = Tiles(
    qr.Rules(
        name="brief/1",
        pieces=[[qr.Tile.parse(code)] for code in ("R1", "R2", "B1")],
        copies=1,
        hand_size=1,
        max_players=2,
    )
)


def unreliable(view, *, seed):
    """Forfeit one move in a hundred, so that the long run has saves to keep too."""
    return bots.greedy(view, seed=seed) if seed % 100 else None


def alone(games):
    """Play the timed match in this process, with no executor."""
    return arena.match(["greedy", "random"], games=games)


def shared(games):
    """Play it on two processes, which have to start first."""
    with ProcessPoolExecutor(2, SPAWN) as pool:
        return arena.match(["greedy", "random"], games=games, executor=pool)


def apart(games):
    """Play half of it in each of two processes that never talk: the best this machine can do."""
    with ProcessPoolExecutor(2, SPAWN) as pool:
        return list(pool.map(alone, [games // 2] * 2))


def timed(play, games):
    """Return the results, and the seconds that they took."""
    began = time.perf_counter()
    return play(games), time.perf_counter() - began


def speed_up(games, rounds):
    """Print how much quicker two processes are than one."""
    gains, ceilings = [], []
    for _ in range(rounds):
        (expected, one), (found, two) = timed(alone, games), timed(shared, games)
        if found != expected:
            sys.exit("One process and two gave different results.")
        gains.append(one / two)
        ceilings.append(one / timed(apart, games)[1])
        print(f"{found.games:,} tile games: {one:.2f} s in one process, {two:.2f} s in two")
    print(f"Speed-up: {statistics.median(gains):.2f}, the median of {rounds} (target: 1.7)")
    print(f"Two unconnected processes: {statistics.median(ceilings):.2f}\n")


def peak_megabytes():
    """Return the most memory that this process has had."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def long_run(games):
    """Print peak memory through a run that streams to a file, and after resuming from it."""
    marks = [games // 100, games // 10, games // 2, games]
    began = time.perf_counter()

    def show(label, pool):
        worker = pool.submit(peak_megabytes).result()
        seconds = time.perf_counter() - began
        print(f"{label:>16} {peak_megabytes():8.1f} MB {worker:8.1f} MB {seconds:6.0f} s")

    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2, SPAWN) as pool:

        def watch(done, total):
            while marks and done >= marks[0]:
                show(f"{marks.pop(0):,} games", pool)

        path = Path(folder, "run.jsonl")
        options = {"games": games, "variant": BRIEF, "executor": pool, "path": path}
        print(f"{'Peak memory':>16} {'the run':>11} {'a worker':>11}")
        results = arena.match([unreliable, "greedy"], progress=watch, **options)
        if arena.match([unreliable, "greedy"], resume=True, **options) != results:
            sys.exit("Resuming gave different results.")
        show("resumed", pool)
        forfeits, size = results["unreliable"].forfeits, path.stat().st_size
        print(f"{forfeits:,} forfeits, and a file of {size / 1e6:.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=6000, help="games in each timed match")
    parser.add_argument("--rounds", type=int, default=3, help="how often to time each")
    parser.add_argument("--long-run", type=int, default=1_000_000, help="games for memory")
    arguments = parser.parse_args()
    if arguments.games:
        speed_up(arguments.games, arguments.rounds)
    if arguments.long_run:
        long_run(arguments.long_run)
