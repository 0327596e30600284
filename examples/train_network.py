"""Learn what positions are worth from self-play, with NumPy. `make weights` runs this.

    python examples/train_network.py NAME [--games N] [--into FOLDER] [--resume]

The network rates an afterstate: the lead that its mover will gain in the rest of the game. It is
trained by SARSA. The target for a move's afterstate is the value of the same player's next one,
plus the lead gained in between. Targets are worked out afresh for each batch: stored ones would
keep the errors of the early network alive, and inflate every value.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import qwirkle_rules as qr
from qwirkle_rules import adapters

Array = NDArray[np.float32]

GAMES = {
    "tiles_2": (qr.TILES, [2]),
    "tiles_more": (qr.TILES, [3, 4]),
    "cubes_2": (qr.CUBES, [2]),
    "cubes_more": (qr.CUBES, [3, 4]),
}
UNITS = 32
CHOICES = 32
# Points of noise on each rating. Without much at first, a network never learns to keep a play
# while it re-rolls. Without little in the end, it learns the values of careless play.
FIRST_NOISE, LAST_NOISE = 3.0, 0.3
REMEMBERED = 300_000  # afterstates
BATCH = 512
DECAY = 0.05  # of the weights, which keeps them small enough for the kernel's integers

GAME_OVER = np.array([name == "ends_game" for name in adapters.FEATURES], "f")


class Network:
    """One layer of rectified units. Each row of `weights` is a unit: inputs, bias and output."""

    def __init__(self, random: np.random.Generator) -> None:
        self.weights = random.normal(0, 0.05, (UNITS, len(adapters.FEATURES) + 2)).astype("f")
        self.weights[:, -1] = np.resize([1, -1], UNITS)
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def units(self, features: Array) -> Array:
        """Return the hidden layer for each row. It is silent once the game is over."""
        totals = features @ self.weights[:, :-2].T + self.weights[:, -2]
        return np.maximum(totals, 0) * (1 - features @ GAME_OVER)[:, None]

    def values(self, features: Array) -> Array:
        """Return each row's value, in points."""
        return self.units(features) @ self.weights[:, -1]

    def learn(self, features: Array, targets: Array, rate: float) -> None:
        """Take one Adam step down the squared error."""
        units = self.units(features)
        errors = (units @ self.weights[:, -1] - targets) / len(targets)
        blame = np.outer(errors, self.weights[:, -1]) * (units > 0)
        slope = np.column_stack([blame.T @ features, blame.sum(axis=0), errors @ units])
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.01 * (slope**2 - self.square)
        self.weights -= rate * (self.mean / (np.sqrt(self.square) + 1e-4) + DECAY * self.weights)


def self_play(
    game: qr.Game, network: Network, noise: float, random: np.random.Generator
) -> Iterator[tuple[Array, float, Array]]:
    """Play a game. Yield each afterstate, the lead gained up to its mover's next, and that one."""
    waiting: dict[int, tuple[Array, float]] = {}
    while qr.outcome(game.state) is None:
        seat, rows = game.state.seat, adapters.afterstates(game.state, limit=CHOICES)
        ratings = rows.points + network.values(rows.features)
        pick = int(np.argmax(ratings + noise * random.gumbel(size=len(ratings))))
        game = qr.play(game, rows.moves[pick])
        if seat in waiting:
            yield (
                waiting[seat][0],
                qr.lead(game.state, seat) - waiting[seat][1],
                rows.features[pick],
            )
        waiting[seat] = rows.features[pick], qr.lead(game.state, seat)
    for seat, (features, lead_then) in waiting.items():
        yield features, qr.lead(game.state, seat) - lead_then, GAME_OVER


def train(name: str, games: int, start: Array | None = None) -> Network:
    """Alternate between playing a game and learning from the latest afterstates."""
    (variant, counts), random = GAMES[name], np.random.default_rng(0)
    network, seen = Network(random), 0
    rate, first_noise = 0.002, FIRST_NOISE
    if start is not None:
        network.weights, rate, first_noise = start, 0.0007, LAST_NOISE
    earlier, later = np.zeros((2, REMEMBERED, len(adapters.FEATURES)), "f")
    gains = np.zeros(REMEMBERED, "f")
    for number in range(games):
        game = qr.new_game(variant, players=counts[number % len(counts)], seed=number)
        noise = max(LAST_NOISE, first_noise * (1 - 1.4 * number / games))
        for step in self_play(game, network, noise, random):
            place, seen = seen % REMEMBERED, seen + 1
            earlier[place], gains[place], later[place] = step
        # The older half of the games were played by a much weaker network.
        ages = random.integers(min(seen // 2, REMEMBERED), size=BATCH)
        batch = (seen - 1 - ages) % REMEMBERED
        targets = gains[batch] + network.values(later[batch])
        network.learn(earlier[batch], targets, rate * (1 - number / games))
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=GAMES)
    parser.add_argument("--games", type=int, default=12_000)
    parser.add_argument("--into", type=Path, default=Path())
    parser.add_argument("--resume", action="store_true", help="go on from the weights in FOLDER")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)
    file = options.into / f"{options.name}.json"
    # The kernel takes weights as whole numbers of 1024ths.
    start = np.array(json.loads(file.read_text()), "f") / 1024 if options.resume else None
    network = train(options.name, options.games, start)
    units = np.rint(1024 * network.weights).astype(int).tolist()
    lines = ",\n".join(json.dumps(unit, separators=(",", ":")) for unit in units)
    file.write_text(f"[\n{lines}\n]\n")
