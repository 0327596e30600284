"""Play very many games, replay a sample against the reference rules, and watch the memory.

Games cycle through both variants, 2 to 4 players and both playout policies, or with `--house-rules`
through the example variants. The exit status is 1 if a game does not end, a replay disagrees, or a
worker's memory grows. Needs the `testing` extra, and Linux or macOS.
"""

import argparse
import os
import resource
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import Literal

import qwirkle_rules as qr
from examples.house_rules import HOUSE_RULES
from tools.replaying import Disagreement, expect, replay

Setup = tuple[qr.Variant, int, Literal["greedy", "random"]]

PUBLISHED: list[Setup] = list(product((qr.TILES, qr.CUBES), (2, 3, 4), ("greedy", "random")))
HOUSE: list[Setup] = [
    (variant, qr.player_counts(variant)[end], policy)
    for variant, end, policy in product(HOUSE_RULES, (0, -1), ("greedy", "random"))
]
READINGS = 10
# The allocator takes memory in large steps. Over a full run, this is some ten bytes a game.
ALLOWED_GROWTH_MIB = 4


def peak_memory() -> float:
    """Return the most memory that this process has held, in MiB."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def work(
    setups: list[Setup], seeds: range, games: int, replays: int
) -> tuple[Counter[tuple[int, str]], Counter[str], list[float]]:
    """Play a share of the games. Return the endings, the replay counts and memory readings."""
    starts = [qr.new_state(variant, players=players) for variant, players, _ in setups]
    endings, replayed, memory = Counter(), Counter(), []
    for done, seed in enumerate(seeds, 1):
        setup = seed % len(setups)
        result = qr.playout(starts[setup], seed=seed, policy=setups[setup][2])
        try:
            expect(result.outcome is not None, "the game ends")
            endings[setup, result.outcome.reason] += 1
            # Whole rounds of the setups are sampled, evenly through the run.
            round_number = seed // len(setups)
            if round_number * replays % games < replays:
                listed_turn = None if replayed["games"] % 5 else seed % 41
                events, listed = replay(starts[setup], result, listed_turn)
                replayed.update(games=1, events=events, listings=listed)
        except (Disagreement, qr.QwirkleError) as error:
            raise Disagreement(f"Seed {seed} of {setups[setup]} fails: {error}") from error
        if done * READINGS % len(seeds) < READINGS:
            memory.append(peak_memory())
    return endings, replayed, memory


def report(
    setups: list[Setup],
    endings: Counter[tuple[int, str]],
    replayed: Counter[str],
    memories: Sequence[list[float]],
) -> float:
    """Print the figures, and return the most that a worker's memory grew after two readings."""
    reasons = sorted({reason for _, reason in endings})
    print(f"{'variant':18}{'players':>8}  {'policy':8}" + "".join(f"{r:>12}" for r in reasons))
    for setup, (variant, players, policy) in enumerate(setups):
        counts = "".join(f"{endings[setup, reason]:>12,}" for reason in reasons)
        print(f"{variant.rules.name:18}{players:>8}  {policy:8}{counts}")
    totals = (sum(endings[setup, reason] for setup in range(len(setups))) for reason in reasons)
    print(f"{'all':36}" + "".join(f"{total:>12,}" for total in totals))
    print(
        f"Replayed {replayed['games']:,} games ({replayed['events']:,} events) through apply and "
        f"the reference rules, and compared {replayed['listings']:,} lists of moves: all agree."
    )
    for worker, memory in enumerate(memories):
        readings = " ".join(f"{reading:.1f}" for reading in memory)
        print(f"Peak MiB of worker {worker} after each tenth of its games: {readings}")
    return max(memory[-1] - memory[:2][-1] for memory in memories)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the soak, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--replays", type=int, default=10_000, help="about how many to replay")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--house-rules", action="store_true")
    options = parser.parse_args(arguments)
    setups = HOUSE if options.house_rules else PUBLISHED
    games, replays, workers = options.games, options.replays, options.workers
    if not (0 <= replays <= games and 1 <= workers <= games):
        parser.error("--games must be at least --replays and --workers, and --workers at least 1")
    shares = [range(games * n // workers, games * (n + 1) // workers) for n in range(workers)]
    began = time.perf_counter()
    try:
        with ProcessPoolExecutor(workers) as pool:
            results = list(pool.map(partial(work, setups, games=games, replays=replays), shares))
    except Disagreement as error:
        print(error, file=sys.stderr)
        return 1
    endings, replayed, memories = zip(*results, strict=True)
    endings, replayed = sum(endings, Counter()), sum(replayed, Counter())
    seconds = time.perf_counter() - began
    print(f"{endings.total():,} games in {seconds:.0f} s: {workers} workers, {qr.backend()} kernel")
    growth = report(setups, endings, replayed, memories)
    print(
        f"Memory grew by {growth:.1f} MiB after the first fifth; {ALLOWED_GROWTH_MIB} is allowed."
    )
    return int(growth > ALLOWED_GROWTH_MIB)


if __name__ == "__main__":
    sys.exit(main())
