"""The work that the benchmarks time."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import qwirkle_rules as qr

# Called with 0, 1, 2 and so on, it returns the units of work that it did.
Work = Callable[[int], int]


def rate(work: Work, seconds: float = 0.1) -> float:
    """Return the units of work done in a second of CPU time."""
    work(0)
    start, calls, units = time.process_time(), 0, 0
    while (spent := time.process_time() - start) < seconds:
        for _ in range(10):
            units += work(calls)
            calls += 1
    return units / spent


def playouts(variant: qr.Variant, players: int) -> Work:
    """Return work that plays one game through `playout`, the deal included."""
    start = qr.new_state(variant, players=players)
    return lambda seed: qr.playout(start, seed=seed).outcome is not None


def batches(variant: qr.Variant, players: int) -> Work:
    """Return work that plays a hundred games through `playouts`, the deals included."""
    start = qr.new_state(variant, players=players)
    return lambda seed: len(qr.playouts(start, 100, seed=seed).scores)


def api_games(variant: qr.Variant, players: int) -> Work:
    """Return work that plays one game through the immutable API."""

    def work(seed: int) -> int:
        game = qr.new_game(variant, players=players, seed=seed)
        while qr.outcome(game.state) is None:
            best = qr.best_plays(game.state, limit=1)
            game = qr.play(game, best[0].place if best else qr.legal_moves(game.state)[0])
        return 1

    return work


def greedy_move(state: qr.State) -> qr.Move:
    """Return the move of the README's loop."""
    best = qr.best_plays(state, limit=1)
    return best[0].place if best else qr.legal_moves(state)[0]


def games_at(size: int, count: int = 200, variant: qr.Variant = qr.TILES) -> list[qr.Game]:
    """Return greedy games, each at its first turn with `size` tiles on the board."""
    games = []
    for seed in range(count):
        game = qr.new_game(variant, players=2, seed=seed)
        while len(game.state.board) < size and not qr.outcome(game.state):
            game = qr.play(game, greedy_move(game.state))
        games.append(game)
    return [game for game in games if not qr.outcome(game.state)]


def listing(positions: Sequence[Any], moves_of: Callable[[Any], Iterable[Any]]) -> Work:
    """Return work that builds every legal move of one position."""
    return lambda number: len(list(iter(moves_of(positions[number % len(positions)]))))
