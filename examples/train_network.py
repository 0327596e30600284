"""Learn what positions are worth from self-play, with NumPy. `make weights` runs this.

    python examples/train_network.py NAME [--games N] [--into FOLDER]

The network rates an afterstate: the lead that its mover will gain in the rest of the game. It is
trained by Q-learning. The target for a move's afterstate is the best rating that the same player
finds on their next turn, less what the others scored in between.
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

# Each network's variant, its numbers of players, and how many games it learns from.
GAMES = {
    "tiles_2": (qr.TILES, [2], 20_000),
    "tiles_more": (qr.TILES, [3, 4], 12_000),
    "cubes_2": (qr.CUBES, [2], 12_000),
    "cubes_more": (qr.CUBES, [3, 4], 12_000),
}
UNITS = 32
CHOICES = 32
EXPLORING = 0.3  # points of noise on each rating, so that near misses get played too
GAMES_A_ROUND = 50
REMEMBERED = 600_000  # afterstates
BATCH = 512
DECAY = 0.05  # of the weights, which keeps them small enough for the kernel's integers


class Network:
    """One layer of rectified units. Each row of `weights` is a unit: inputs, bias and output."""

    def __init__(self, random: np.random.Generator) -> None:
        self.weights = random.normal(0, 0.05, (UNITS, len(adapters.FEATURES) + 2)).astype("f")
        self.weights[:, -1] = np.resize([1, -1], UNITS)
        self.mean, self.square = np.zeros_like(self.weights), np.zeros_like(self.weights)

    def units(self, features: Array) -> Array:
        """Return the hidden layer for each row. It is silent once the game is over."""
        totals = features @ self.weights[:, :-2].T + self.weights[:, -2]
        return np.maximum(totals, 0) * (1 - features[:, :1])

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
    game: qr.Game, network: Network, random: np.random.Generator
) -> Iterator[tuple[Array, float]]:
    """Play a game, and yield each afterstate that comes about with its target."""
    waiting: dict[int, tuple[Array, float]] = {}
    while qr.outcome(game.state) is None:
        seat, rows = game.state.seat, adapters.afterstates(game.state, limit=CHOICES)
        ratings = rows.points + network.values(rows.features)
        if seat in waiting:
            yield waiting[seat][0], lead(game, seat) - waiting[seat][1] + ratings.max()
        pick = int(np.argmax(ratings + EXPLORING * random.gumbel(size=len(ratings))))
        game = qr.play(game, rows.moves[pick])
        waiting[seat] = rows.features[pick], lead(game, seat)
    for seat, (features, lead_then) in waiting.items():
        yield features, lead(game, seat) - lead_then


def lead(game: qr.Game, seat: int) -> float:
    """Return a seat's score less the others' average."""
    scores = game.state.scores
    return scores[seat] - (sum(scores) - scores[seat]) / (len(scores) - 1)


def train(name: str, games: int) -> Network:
    """Alternate between playing some games and learning from the latest afterstates."""
    (variant, player_counts, _), random = GAMES[name], np.random.default_rng(0)
    network, seen = Network(random), 0
    features = np.zeros((REMEMBERED, len(adapters.FEATURES)), "f")
    targets = np.zeros(REMEMBERED, "f")
    for number in range(games):
        game = qr.new_game(variant, players=player_counts[number % len(player_counts)], seed=number)
        for row, target in self_play(game, network, random):
            features[seen % REMEMBERED], targets[seen % REMEMBERED] = row, target
            seen += 1
        if number % GAMES_A_ROUND == GAMES_A_ROUND - 1:
            for _ in range(GAMES_A_ROUND):
                # The older half of the targets came from a much weaker network.
                ages = random.integers(min(seen // 2, REMEMBERED), size=BATCH)
                batch = (seen - 1 - ages) % REMEMBERED
                network.learn(features[batch], targets[batch], 0.002 * (1 - number / games))
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=GAMES)
    parser.add_argument("--games", type=int)
    parser.add_argument("--into", type=Path, default=Path())
    options = parser.parse_args()
    network = train(options.name, options.games or GAMES[options.name][2])
    # The kernel takes weights as whole numbers of 1024ths.
    units = np.rint(1024 * network.weights).astype(int).tolist()
    lines = ",\n".join(json.dumps(unit, separators=(",", ":")) for unit in units)
    (options.into / f"{options.name}.json").write_text(f"[\n{lines}\n]\n")
