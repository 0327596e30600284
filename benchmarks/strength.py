"""Play the shipped bots against each other, and print the rows of the manual's strength table.

    python benchmarks/strength.py [BOT ...] [--against BOT] [--variant NAME ...] [--players N ...]

`--against release` meets the `search` of the first release, which `run.py` builds from git. A
thousand games take seconds for `learned`, and about 20 minutes of CPU time for each `search`.
"""

import argparse
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from run import installed_release

import qwirkle_rules as qr
from qwirkle_rules import arena, bots, notation

sys.path.append(str(Path(__file__).parent.parent))
from examples import house_rules

SEED = 2026  # The bots were trained and tuned on other deals.

# What the release runs: a seed and a save on each line in, a move and its CPU time out.
SERVER = """
import sys, time
from qwirkle_rules import bots, notation
for line in sys.stdin:
    seed, save = line.split(" ", 1)
    view, start = notation.loads(save), time.process_time()
    move = bots.search(view, seed=int(seed))
    print(time.process_time() - start, notation.format_move(move), flush=True)
"""


class Timed:
    """A bot that adds up its CPU time, where the arena measures wall time."""

    def __init__(self, bot: bots.Bot) -> None:
        self.bot, self.spent, self.moves = bot, 0.0, 0

    def __call__(self, view: qr.State, /, *, seed: int) -> qr.Move:
        """Return the bot's move."""
        start = time.process_time()
        move = self.bot(view, seed=seed)
        self.count(time.process_time() - start)
        return move

    def count(self, seconds: float) -> None:
        """Add one move's time."""
        self.spent, self.moves = self.spent + seconds, self.moves + 1

    def __str__(self) -> str:
        return f"{1000 * self.spent / self.moves:.2g} ms"


class Release(Timed):
    """The release's `search`, in an interpreter of its own."""

    def __init__(self, child: "subprocess.Popen[str]") -> None:
        super().__init__(bots.search)
        self.child = child

    def __call__(self, view: qr.State, /, *, seed: int) -> qr.Move:
        """Ask the other interpreter."""
        print(seed, notation.dumps(view).replace("\n", ""), file=self.child.stdin, flush=True)
        seconds, move = self.child.stdout.readline().split(" ", 1)
        self.count(float(seconds))
        return notation.parse_move(move)


@contextmanager
def release() -> Iterator[Timed]:
    """Yield the release's `search`."""
    environment, pipe = os.environ | {"PYTHONPATH": str(installed_release())}, subprocess.PIPE
    command = [sys.executable, "-c", SERVER]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=environment) as child:
        yield Release(child)


def variant_named(name: str) -> qr.Variant:
    """Return `TILES`, `CUBES` or one of `examples.house_rules`."""
    found = getattr(qr, name.upper(), None) or getattr(house_rules, name)
    return found() if isinstance(found, type) else found


def row(name: str, against: str, variant: qr.Variant, players: int, games: int) -> str:
    """Return one line of the table."""
    bot = Timed(bots.load(name))
    with release() if against == "release" else nullcontext(Timed(bots.load(against))) as other:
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
