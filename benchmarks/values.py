"""Check that `analyse` means what it says: `python benchmarks/values.py [PART ...]`.

The positions come from games of `learned` on deals that no training or tuning used. All of it
takes about three minutes of CPU time.
"""

import statistics
import sys
import time
from collections.abc import Iterator
from itertools import count, islice
from math import sqrt

import qwirkle_rules as qr
from qwirkle_rules import adapters, bots

FIRST_SEED = 10**9
GAMES = [(qr.TILES, 2), (qr.TILES, 4), (qr.CUBES, 2)]


def finished(game: qr.Game) -> qr.Game:
    """Return a game once `learned` has played it out in every seat."""
    while qr.outcome(game.state) is None:
        game = qr.play(game, bots.learned(game.state, seed=0))
    return game


def positions(variant: qr.Variant, players: int, every: int = 11) -> Iterator[qr.State]:
    """Yield the movers' views at every so many moves of one game after another."""
    for seed in count(FIRST_SEED):
        steps = qr.history(finished(qr.new_game(variant, players=players, seed=seed)))
        yield from (qr.view(step.before, step.seat) for step in steps[seed % every :: every])


def really_gained(view: qr.State, move: qr.Move, seed: int) -> float:
    """Return the lead that a move and the rest of one game gain."""
    game = finished(qr.play(qr.resume(qr.determinize(view, seed=seed), seed=seed), move))
    return qr.lead(game.state, view.seat) - qr.lead(view, view.seat)


def against_play() -> None:
    """Compare values with what play yields: for the best move, and for its gap to the last."""
    print("What play yields against what was said: mean said, mean yielded, and the slope")
    for variant, players in GAMES:
        levels, gaps = [], []
        for seed, view in enumerate(islice(positions(variant, players), 1000)):
            best, *_, last = 2 * bots.analyse(view, seed=seed, budget=6000)
            first, second = (really_gained(view, each.move, seed) for each in (best, last))
            levels.append((best.value, first))
            gaps.append((best.value - last.value, first - second))
        for name, pairs in (("value", levels), ("gap", gaps)):
            said, yielded = zip(*pairs, strict=True)
            error = statistics.stdev(y - s for s, y in pairs) / sqrt(len(pairs))
            slope = statistics.linear_regression(said, yielded).slope
            print(
                f"  {variant.rules.name}, {players} players, {name}: {statistics.mean(said):+.1f}, "
                f"{statistics.mean(yielded):+.1f} ± {error:.1f}, "
                f"{slope:.2f} ± {error / statistics.stdev(said):.2f}",
                flush=True,
            )


def against_seeds() -> None:
    """Compare errors with the spread of values over seeds, both as root mean squares."""
    print("The spread over seeds against the stated error, for the best move and for all")
    for variant, players in GAMES:
        firsts, everything = [], []
        for view in islice((view for view in positions(variant, players) if view.bag_size), 30):
            runs = [bots.analyse(view, seed=seed) for seed in range(8)]
            for move in (rated.move for rated in runs[0]):
                same = [next(each for each in run if each.move == move) for run in runs]
                spread = statistics.variance(each.value for each in same)
                everything.append((spread, statistics.mean(each.error**2 for each in same)))
            firsts.append(everything[-len(runs[0])])
        figures = (
            " against ".join(
                f"{sqrt(statistics.mean(side)):.2f}" for side in zip(*pairs, strict=True)
            )
            for pairs in (firsts, everything)
        )
        print(f"  {variant.rules.name}, {players} players:", "; ".join(figures), flush=True)


def against_the_solver() -> None:
    """Compare the estimates of an endgame that is too large for its budget with the truth."""
    misses = []
    for view in islice((view for view in positions(qr.TILES, 2, 1) if not view.bag_size), 150):
        best = bots.analyse(view, seed=0)[0]
        if (
            best.error
            and not (
                exact := bots.analyse(view, seed=0, budget=500_000, moves=[best.move])[0]
            ).error
        ):
            misses.append((best.value - exact.value) ** 2)
    print(
        f"Of 150 endgames, {len(misses)} estimates were off by {sqrt(statistics.mean(misses)):.1f}"
    )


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
    parts = [
        against_play,
        against_seeds,
        against_the_solver,
        against_the_clock,
        among_the_likeliest,
    ]
    for part in parts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
