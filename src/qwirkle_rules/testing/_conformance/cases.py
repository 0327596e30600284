"""Positions with the right answers, as plain data, for testing an engine in any language."""

from collections.abc import Iterable, Iterator
from itertools import cycle
from random import Random
from typing import Any

from qwirkle_rules import (
    TILES,
    Cell,
    Phase,
    Place,
    State,
    Tile,
    Variant,
    best_plays,
    check,
    new_game,
    play,
    player_counts,
)
from qwirkle_rules._support.arguments import integer, require_variant
from qwirkle_rules.testing._strategies.arguments import piece_count
from qwirkle_rules.testing._strategies.illegal import nearest_refused, plausible_reasons
from qwirkle_rules.testing._strategies.policies import greedy_move
from qwirkle_rules.testing._turns.illegal import (
    illegal_turn_bytes,
    illegal_turn_from,
    illegal_turns,
)
from qwirkle_rules.testing._turns.strategy import turn_from, turns
from qwirkle_rules.testing._turns.weighted_choice import TURN_BYTES

_FARTHEST = 1000  # The strategies also go where other languages' integers cannot.
_NEAR_MISSES = 8

Position = tuple[State, list[Place]]  # with the illegal plays that it was built for


def cases(variant: Variant = TILES, *, seed: int = 0) -> Iterator[dict[str, Any]]:
    """Yield, without end, the positions that `qwirkle cases` writes, as data for `json.dumps`.

    Each has every legal play with its points, and some illegal plays with their reasons.

    >>> list(next(cases(seed=1)))
    ['rules', 'board', 'hand', 'bag_size', 'legal', 'illegal']
    """
    require_variant(variant)
    for strategy in (turns, illegal_turns):
        strategy(variant)  # Each refuses rules under which it can build nothing.
    return _cases(variant, Random(hex(integer(seed, "seed"))))  # As numbers, 1 and -1 seed alike.


def _cases(variant: Variant, random: Random) -> Iterator[dict[str, Any]]:
    for source in cycle([_legal_turn, _illegal_turn] * 4 + [_in_a_game]):
        state, illegal = source(variant, random)
        cells = [*state.board, *(cell for place in illegal for cell, _ in place.tiles)]
        if state.phase is Phase.MOVE and all(max(map(abs, cell)) < _FARTHEST for cell in cells):
            yield _case(state, dict.fromkeys([*illegal, *_illegal_plays(state, random)]))


def _legal_turn(variant: Variant, random: Random) -> Position:
    state, _ = turn_from(random.randbytes(random.choice(TURN_BYTES)), [variant])
    return state, []


def _illegal_turn(variant: Variant, random: Random) -> Position:
    data = random.randbytes(random.choice(illegal_turn_bytes(variant)))
    state, place = illegal_turn_from(data, variant)
    return state, [place]


def _in_a_game(variant: Variant, random: Random) -> Position:
    game = new_game(variant, players=player_counts(variant)[0], seed=random.getrandbits(32))
    state, size = game.state, random.randrange(piece_count(variant))
    while game.state.phase is Phase.MOVE and len(game.state.board) <= size:
        state, game = game.state, play(game, greedy_move(game.state))
    return state, []


def _illegal_plays(state: State, random: Random) -> Iterator[Place]:
    reasons = tuple(plausible_reasons(state))
    for wish in (*[None] * _NEAR_MISSES, *reasons):
        move = nearest_refused(state, wish, reasons, random.randrange(256))
        if isinstance(move, Place) and move.tiles:
            yield move


def _case(state: State, illegal: Iterable[Place]) -> dict[str, Any]:
    return {
        "rules": state.variant.rules.name,
        "board": _pieces(state.board.items()),
        "hand": [tile.code for tile in state.hands[state.seat].tiles],
        "bag_size": state.bag_size,
        "legal": [
            {"pieces": _pieces(one.place.tiles), "points": one.points} for one in best_plays(state)
        ],
        "illegal": [
            {"pieces": _pieces(place.tiles), "reason": violation.reason}
            for place in illegal
            if (violation := check(state, place))
        ],
    }


def _pieces(pieces: Iterable[tuple[Cell, Tile]]) -> list[list[int | str]]:
    return [[x, y, tile.code] for (x, y), tile in sorted(pieces)]
