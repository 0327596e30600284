"""A bot that rates its moves with a small network, and does not look ahead."""

import json
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import attrs

from qwirkle_rules import Move, State
from qwirkle_rules._search.api import MOVES_RATED, NETWORK_BOTS, ONE, Choices, Network
from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.sequences import Keyed
from qwirkle_rules._support.value import Value
from qwirkle_rules.bots._careful import wins_at_once
from qwirkle_rules.bots._simple import require_turn

RATING_SPREAD = 4.0  # how far, in points, the network's rating of a move is likely to be off


@attrs.frozen(kw_only=True, repr=False, field_transformer=as_annotated)
class RatedMove(Value):
    """A `move`, its `points`, and its `value` with that value's standard `error`.

    The value is the lead in points that the mover can expect to gain from here on, the move's own
    points included. The error is 0 when the value is exact.

    >>> from qwirkle_rules import bots
    >>> bots.RatedMove(move=qr.Pass(), points=0, value=-2.5, error=0.25)
    <RatedMove Pass(): 0 points, value -2.5 ± 0.25>
    """

    move: Move
    points: int
    value: float
    error: float

    def __repr__(self) -> str:
        value = f"{self.value:+z.1f} ± {self.error:.2f}"
        return f"<RatedMove {self.move!r}: {self.points} points, value {value}>"


def learned(view: State, /, *, seed: int) -> Move:
    """Make the likely move whose points and position a network, trained by self-play, rates best.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.learned(view, seed=0) in qr.legal_moves(view)
    True
    """
    choices, worths = _rate(view)
    return choices.moves[0 if _top_play_wins(choices) else worths.index(max(worths))]


def evaluate(view: State, /) -> Sequence[RatedMove]:
    """Return what `learned` sees: its likely moves and the network's rating of each, best first.

    There is no look-ahead, so every `error` is the network's own. Where the bag is empty or a
    variant decides the ending, the top-scoring play comes first if it wins at once.

    >>> from qwirkle_rules import bots
    >>> view = qr.view(qr.new_game(qr.TILES, players=2, seed=1, first=0).state, 0)
    >>> bots.evaluate(view)[0].move == bots.learned(view, seed=0)
    True
    """
    choices, worths = _rate(view)
    order = sorted(range(len(worths)), key=worths.__getitem__, reverse=True)
    if _top_play_wins(choices):
        order.sort(key=bool)
    return _Ratings(order, choices, worths)


def _rate(view: State) -> tuple[Choices, list[int]]:
    require_turn(view)
    choices = Choices.likeliest(view, MOVES_RATED, filled_up=False)
    return choices, choices.worths(network_for(view))


def _top_play_wins(choices: Choices) -> bool:
    view = choices.view
    return (choices.judges_endings or not view.bag_size) and wins_at_once(view, choices.moves[0])


class _Ratings(Keyed[int, RatedMove]):
    __slots__ = ("_moves", "_points", "_worths")

    def __init__(self, order: list[int], choices: Choices, worths: list[int]) -> None:
        self._keys, self._worths = order, worths
        self._moves, self._points = choices.moves, choices.points()

    def at(self, index: int) -> RatedMove:
        chosen = self._keys[index]
        move, points, value = self._moves[chosen], self._points[chosen], self._worths[chosen] / ONE
        return RatedMove(move=move, points=points, value=value, error=RATING_SPREAD)


def network_for(view: State) -> Network:
    """Return the network that was trained on the game most like this one."""
    pieces = "cubes" if view.variant.rules.rolls else "tiles"
    return _network(f"{pieces}_{'more' if len(view.hands) - len(view.resigned) > 2 else 2}")


@cache
def _network(name: str) -> Network:
    return Network(json.loads((files(__package__) / "weights" / f"{name}.json").read_bytes()))


NETWORK_BOTS.append((learned, network_for))
