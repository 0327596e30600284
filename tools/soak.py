"""Play very many games, replay a sample against the reference rules, and watch the memory.

Games cycle through both variants, 2 to 4 players and both playout policies. The exit status is 1 if
a game does not end, a replay disagrees, or a worker's memory grows. Needs the `testing` extra, and
Linux or macOS.
"""

import argparse
import os
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import qwirkle_rules as qr
from qwirkle_rules.testing import reference

SETUPS = list(product((qr.TILES, qr.CUBES), (2, 3, 4), ("greedy", "random")))
STARTS = [qr.new_state(variant, players=players) for variant, players, _ in SETUPS]
READINGS = 10
# The allocator takes memory in large steps. Over a full run, this is some ten bytes a game.
ALLOWED_GROWTH_MIB = 4


class Disagreement(Exception):
    """The engine and the reference rules differ."""


def expect(holds, claim):
    """Raise `Disagreement` unless a claim holds. Unlike `assert`, `python -O` keeps it."""
    if not holds:
        raise Disagreement(claim)


def replay(start, result, listed_turn):
    """Follow a playout through `apply`, score it by the reference rules, and count the events.

    Listing moves the naive way is slow, so only `listed_turn`, if any, is listed.
    """
    state, scores, events, turn = start, [0] * len(start.hands), result.events, 0
    board = {}
    for event in events:
        if isinstance(event, qr.Move):
            if turn == listed_turn:
                expect(reference.legal_moves(state) == set(qr.legal_moves(state)), "same moves")
            turn += 1
        if isinstance(event, qr.Place):
            expect(reference.fault(board, event) is None, f"{event} is legal")
            went_out = not state.bag_size and len(event.tiles) == len(state.hands[state.seat])
            scores[state.seat] += reference.score(board, event) + (6 if went_out else 0)
            board.update(event.tiles)
        state = qr.apply(state, event)
    expect(state.scores == result.scores == tuple(scores), "same scores")
    expect(qr.outcome(state) == result.outcome, "same outcome")
    if result.outcome.reason == "blocked":
        left = [tile for hand in state.hands for tile in hand.tiles]
        if state.variant == qr.CUBES:
            left = [qr.Tile(cube.color, shape) for cube in left for shape in qr.Shape]
        else:
            left += state.unseen
        expect(not reference.placements(board, left), "nothing fits")
    return len(events), listed_turn in range(turn)


def peak_memory():
    """Return the most memory that this process has held, in MiB."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def work(seeds, games, replays):
    """Play a share of the games. Return the endings, the replay counts and memory readings."""
    endings, replayed, memory = Counter(), Counter(), []
    for done, seed in enumerate(seeds, 1):
        setup = seed % len(SETUPS)
        result = qr.playout(STARTS[setup], seed=seed, policy=SETUPS[setup][2])
        try:
            expect(result.outcome is not None, "the game ends")
            endings[setup, result.outcome.reason] += 1
            # Whole rounds of the setups are sampled, evenly through the run.
            round_number = seed // len(SETUPS)
            if round_number * replays % games < replays:
                listed_turn = None if replayed["games"] % 5 else seed % 41
                events, listed = replay(STARTS[setup], result, listed_turn)
                replayed.update(games=1, events=events, listings=listed)
        except (Disagreement, qr.QwirkleError) as error:
            raise Disagreement(f"Seed {seed} of {SETUPS[setup]} fails: {error}") from error
        if done * READINGS % len(seeds) < READINGS:
            memory.append(peak_memory())
    return endings, replayed, memory


def report(endings, replayed, memories):
    """Print the figures, and return the most that a worker's memory grew after two readings."""
    reasons = ("went_out", "blocked", "stalled")
    print(f"{'variant':9}{'players':>8}  {'policy':8}" + "".join(f"{r:>10}" for r in reasons))
    for setup, (variant, players, policy) in enumerate(SETUPS):
        counts = "".join(f"{endings[setup, reason]:>10,}" for reason in reasons)
        print(f"{variant.rules.name:9}{players:>8}  {policy:8}{counts}")
    totals = (sum(endings[setup, reason] for setup in range(len(SETUPS))) for reason in reasons)
    print(f"{'all':27}" + "".join(f"{total:>10,}" for total in totals))
    print(
        f"Replayed {replayed['games']:,} games ({replayed['events']:,} events) through apply and "
        f"the reference rules, and compared {replayed['listings']:,} lists of moves: all agree."
    )
    for worker, memory in enumerate(memories):
        readings = " ".join(f"{reading:.1f}" for reading in memory)
        print(f"Peak MiB of worker {worker} after each tenth of its games: {readings}")
    return max(memory[-1] - memory[:2][-1] for memory in memories)


def main(arguments=None):
    """Run the soak, and return the exit status."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--replays", type=int, default=10_000, help="about how many to replay")
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args(arguments)
    games, replays, workers = options.games, options.replays, options.workers
    if not (0 <= replays <= games and 1 <= workers <= games):
        parser.error("--games must be at least --replays and --workers, and --workers at least 1")
    shares = [range(games * n // workers, games * (n + 1) // workers) for n in range(workers)]
    began = time.perf_counter()
    try:
        with ProcessPoolExecutor(workers) as pool:
            results = list(pool.map(work, shares, [games] * workers, [replays] * workers))
    except Disagreement as error:
        print(error, file=sys.stderr)
        return 1
    endings, replayed, memories = zip(*results, strict=True)
    endings, replayed = sum(endings, Counter()), sum(replayed, Counter())
    seconds = time.perf_counter() - began
    print(f"{endings.total():,} games in {seconds:.0f} s: {workers} workers, {qr.backend()} kernel")
    growth = report(endings, replayed, memories)
    print(
        f"Memory grew by {growth:.1f} MiB after the first fifth; {ALLOWED_GROWTH_MIB} is allowed."
    )
    return int(growth > ALLOWED_GROWTH_MIB)


if __name__ == "__main__":
    sys.exit(main())
