"""Play the shipped bots against each other, and print the rows of the manual's strength table.

    python benchmarks/strength.py [BOT ...] [--against BOT] [--variant NAME ...] [--players N ...]

A thousand games take seconds for `learned`, and about 30 minutes of CPU time for each `search`.
"""

import argparse
import sys
import time
from pathlib import Path

import qwirkle_rules as qr
from qwirkle_rules import arena, bots

sys.path.append(str(Path(__file__).parent.parent))
from examples import house_rules

SEED = 2026  # The bots were trained and tuned on other deals.


class Timed:
    """A bot that adds up its CPU time, where the arena measures wall time."""

    def __init__(self, bot: bots.Bot) -> None:
        self.bot, self.spent, self.moves = bot, 0.0, 0

    def __call__(self, view: qr.State, /, *, seed: int) -> qr.Move:
        """Return the bot's move."""
        start = time.process_time()
        move = self.bot(view, seed=seed)
        self.spent, self.moves = self.spent + time.process_time() - start, self.moves + 1
        return move

    def __str__(self) -> str:
        return f"{1000 * self.spent / self.moves:.2g} ms"


def variant_named(name: str) -> qr.Variant:
    """Return `TILES`, `CUBES` or one of `examples.house_rules`."""
    found = getattr(qr, name.upper(), None) or getattr(house_rules, name)
    return found() if isinstance(found, type) else found


def row(name: str, against: str, variant: qr.Variant, players: int, games: int) -> str:
    """Return one line of the table."""
    bot, other = Timed(bots.load(name)), Timed(bots.load(against))
    entrants = {name: bot, against: other}
    results = arena.match(entrants, games=games, variant=variant, players=players, seed=SEED)
    if results.forfeits:
        raise SystemExit(results.forfeits[0].message)
    wins, margin = results[name].win_rate, results[name].margin
    return (
        f"| `{name}` | `{against}` | {variant.rules.name} | {players} | {games:,} "
        f"| {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}) "
        f"| {margin.value:+.1f} | {bot} | {other} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["careful", "learned"])
    parser.add_argument("--against", default="greedy")
    parser.add_argument("--variant", nargs="+", type=variant_named, default=[qr.TILES])
    parser.add_argument("--players", nargs="+", type=int, default=[2])
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    print("| Bot | Against | Game | Players | Games | Wins | Margin | A move | Theirs |")
    for name in options.bots:
        for variant in options.variant:
            for players in options.players:
                print(row(name, options.against, variant, players, options.games), flush=True)
