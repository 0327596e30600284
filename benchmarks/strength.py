"""Play the shipped bots against `greedy`, and print the rows of the manual's strength table.

    python benchmarks/strength.py [BOT ...] [--players N ...] [--variant NAME ...] [--games N]

All of it takes about 40 minutes of CPU time, nearly all for `search`.
"""

import argparse
import time

import qwirkle_rules as qr
from qwirkle_rules import arena, bots

SEED = 2026  # The bots were tuned on other deals.
VARIANTS = {"tiles": qr.TILES, "cubes": qr.CUBES}


def row(name, variant, players, games):
    """Return one line of the table. Time is CPU time, where the arena's is wall time."""
    bot, spent, moves = bots.load(name), 0.0, 0

    def timed(view, *, seed):
        nonlocal spent, moves
        start = time.process_time()
        move = bot(view, seed=seed)
        spent, moves = spent + time.process_time() - start, moves + 1
        return move

    entrants = {name: timed, "greedy": bots.greedy}
    results = arena.match(entrants, games=games, variant=variant, players=players, seed=SEED)
    if results.forfeits:
        raise SystemExit(results.forfeits[0].message)
    wins, margin = results[name].win_rate, results[name].margin
    return (
        f"| `{name}` | {variant.rules.name} | {players} "
        f"| {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}) "
        f"| {margin.value:+.1f} ({margin.low:+.1f} to {margin.high:+.1f}) "
        f"| {1000 * spent / moves:.2g} ms |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["random", "careful", "search"])
    parser.add_argument("--variant", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--players", nargs="+", type=int, default=[2])
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    print("| Bot | Game | Players | Wins | Margin | A move |")
    for name in options.bots:
        for variant in options.variant:
            for players in options.players:
                print(row(name, VARIANTS[variant], players, options.games), flush=True)
