"""Check that `analyse` means what it says: `python benchmarks/values.py [PART ...]`.

The positions come from games of `learned` on deals that no training or tuning used. All of it
takes about a quarter of an hour of CPU time.
"""

import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from math import hypot, sqrt
from typing import NamedTuple

import qwirkle_rules as qr
from qwirkle_rules import adapters, bots

FIRST_SEED = 2 * 10**9
GAMES = [(qr.TILES, 2), (qr.TILES, 4), (qr.CUBES, 2)]
STAGES = {"10 or more": range(10, 500), "1 to 9": range(1, 10), "0": range(1)}
POSITIONS = 30  # for each game and stage


class Truth(NamedTuple):
    """What a move really comes to, with the standard error of its value."""

    value: float
    error: float
    win_chance: float


def finished(game: qr.Game) -> qr.Game:
    """Return a game once `learned` has played it out in every seat."""
    while qr.outcome(game.state) is None:
        game = qr.play(game, bots.learned(game.state, seed=0))
    return game


def positions(variant: qr.Variant, players: int, bag: range = range(500)) -> Iterator[qr.State]:
    """Yield the mover's view at one move of each game, with a bag of one of some sizes."""
    for seed in count(FIRST_SEED):
        steps = qr.history(finished(qr.new_game(variant, players=players, seed=seed)))
        if steps := [step for step in steps if step.before.bag_size in bag]:
            step = steps[seed % len(steps)]
            yield qr.view(step.before, step.seat)


def first_endgames(games: int) -> list[qr.Step]:
    """Return the first move with an empty bag of some two-player tile games."""
    firsts = []
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        steps = qr.history(finished(qr.new_game(qr.TILES, players=2, seed=seed)))
        firsts += [step for step in steps if not step.before.bag_size][:1]
    return firsts


def truth_of(view: qr.State, move: qr.Move) -> Truth:
    """Solve a move if that can be done. Otherwise let `learned` play the game out many times."""
    is_small = view.variant == qr.TILES or sum(map(len, view.hands)) <= 4
    if not view.bag_size and len(view.hands) == 2 and is_small:
        [solved] = bots.analyse(view, seed=0, budget=1_000_000, moves=[move])
        return Truth(solved.value, solved.error, solved.win_chance)
    results = qr.playouts(view, 200, seed=1, first=move, policy=bots.learned)
    leads = [
        scores[view.seat] - (sum(scores) - scores[view.seat]) / (len(scores) - 1)
        for scores in results.scores
    ]
    gain = statistics.mean(leads) - qr.lead(view, view.seat)
    return Truth(gain, statistics.stdev(leads) / sqrt(len(leads)), results.win_shares[view.seat])


def against_the_truth() -> None:
    """Compare the values and chances of the best move and of one other with the truth."""
    print("| Game | Bag | Stated error | Real error | Within two errors |")
    chances = defaultdict(list)
    for variant, players in GAMES:
        for stage, bag in STAGES.items():
            pairs = []
            for seed, view in enumerate(islice(positions(variant, players, bag), POSITIONS)):
                best, *others = bots.analyse(view, seed=seed)
                for rated in [best, *others[seed % 15 :][:1]]:
                    pairs.append((rated, truth := truth_of(view, rated.move)))
                    chances[min(int(5 * rated.win_chance), 4)].append((rated, truth))
            stated = sqrt(statistics.mean(rated.error**2 for rated, _ in pairs))
            # The simulations have an error of their own, which is no fault of the values.
            real = statistics.mean((r.value - t.value) ** 2 - t.error**2 for r, t in pairs)
            within = statistics.mean(
                abs(r.value - t.value) <= 2 * hypot(r.error, t.error) for r, t in pairs
            )
            figures = f"{stated:.1f} | {sqrt(max(0, real)):.1f} | {within:.0%} of {len(pairs)}"
            print(f"| {variant.rules.name}, {players} players | {stage} | {figures} |", flush=True)
    print("| Stated chance | Moves | Mean stated | Really won |")
    for fifth, pairs in sorted(chances.items()):
        stated, won = (
            statistics.mean(each.win_chance for each in side) for side in zip(*pairs, strict=True)
        )
        print(f"| {20 * fifth}% to {20 * fifth + 20}% | {len(pairs)} | {stated:.0%} | {won:.0%} |")


def estimated_endgames() -> None:
    """Compare the best move's value with the solver's, in endgames that `analyse` cannot solve."""
    misses, steps = [], first_endgames(300)
    for view in (qr.view(step.before, step.seat) for step in steps):
        best = bots.analyse(view, seed=0)[0]
        if best.error and not (truth := truth_of(view, best.move)).error:
            misses.append((abs(best.value - truth.value), best.error))
    real = sqrt(statistics.mean(miss**2 for miss, _ in misses))
    within = statistics.mean(miss <= 2 * error for miss, error in misses)
    print(f"{len(misses)} of {len(steps)} estimated: off by {real:.1f}, {within:.0%} in two errors")


def reviewed_endgames() -> None:
    """Report how many first positions of a two-player tile endgame the default review solves."""
    exact, start = [], time.process_time()
    for step in first_endgames(100):
        [reviewed] = bots.review(qr.play(qr.resume(step.before), step.move), seed=0)
        exact.append(reviewed.is_exact)
    seconds = (time.process_time() - start) / len(exact)
    print(f"The review solved {sum(exact)} of {len(exact)} endgames, in {seconds:.1f} s each")


def against_the_clock() -> None:
    """Report how long after `seconds` a call returns. That is wall time, so keep a core idle."""
    for seconds in (0.001, 0.02, 0.2):
        late = []
        for variant, players in GAMES:
            for view in islice(positions(variant, players), 20):
                start = time.monotonic()
                bots.analyse(view, seed=0, seconds=seconds)
                late.append(time.monotonic() - start - seconds)
        print(f"seconds={seconds}: at most {1000 * max(late):.1f} ms late")


def among_the_likeliest() -> None:
    """Report how often the move of `search` is not among the rows that Gymnasium offers."""
    for variant in (qr.TILES, qr.CUBES):
        views = list(islice(positions(variant, 2), 250))
        moves = [bots.search(view, seed=0) for view in views]
        for limit in (8, 16, 32, 64):
            rows = (adapters.afterstates(view, limit=limit).moves for view in views)
            missing = statistics.mean(
                move not in kept for move, kept in zip(moves, rows, strict=True)
            )
            print(f"{variant.rules.name}, {limit} choices: {missing:.1%} left out")


if __name__ == "__main__":
    for part in (
        against_the_truth,
        estimated_endgames,
        reviewed_endgames,
        against_the_clock,
        among_the_likeliest,
    ):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
