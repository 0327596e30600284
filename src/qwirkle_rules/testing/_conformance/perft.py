"""Counting the game tree, to compare one engine with another."""

from collections.abc import Sequence

from qwirkle_rules import Event, QwirkleError, State, apply, chance_outcomes, legal_moves
from qwirkle_rules._support.arguments import require, within

_DEEPEST = 200  # Well within Python's limit on recursion, and far past what can be counted.


def perft(state: State, depth: int) -> int:
    """Count the different sequences of exactly `depth` events that can follow a state.

    A move is one event, and so is each outcome of chance: one draw, one roll, or who starts. A
    game that ends sooner counts for nothing. `perft.json` in this package lists known counts.

    >>> perft(qr.new_state(qr.TILES, players=2), 2)
    1296
    """
    require(state, State, "state")
    depth = within(depth, "depth", 0, _DEEPEST, QwirkleError)
    return _count(state, depth) if depth else 1


def _count(state: State, depth: int) -> int:
    events: Sequence[Event] = legal_moves(state)
    events = events or [event for event, _ in chance_outcomes(state)]
    if depth == 1:
        return len(events)
    return sum(_count(apply(state, event), depth - 1) for event in events)
