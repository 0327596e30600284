"""Every move of a position as a row of numbers, for learning what moves are worth."""

from array import array
from collections.abc import Sequence
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

import attrs

from qwirkle_rules import Move, Phase, QwirkleError, State
from qwirkle_rules._search import api as searching
from qwirkle_rules._search.api import Choices
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules._support.installing import needs_extra
from qwirkle_rules.adapters._encoding.candidates import refuse_own_moves

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FEATURES: tuple[str, ...] = searching.FEATURES

_MOST_MOVES = 10**9  # more than any position has


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Afterstates:
    """Some `moves`, and for each its `points` and a row of `features`, as NumPy arrays.

    >>> from qwirkle_rules import adapters
    >>> adapters.afterstates(qr.new_game(qr.TILES, players=2, seed=1).state, limit=2)
    <Afterstates: 2 moves>
    """

    moves: Sequence[Move]
    points: "NDArray[np.int64]"
    features: "NDArray[np.float32]"

    def __repr__(self) -> str:
        return f"<Afterstates: {len(self.moves)} moves>"


def afterstates(view: State, /, *, limit: int | None = None) -> Afterstates:
    """Describe the table after each move, before its draws or rolls, in the columns of `FEATURES`.

    The rows are those of `legal_moves`, or else the `limit` likeliest: the top-scoring plays for
    each choice of pieces, and the exchanges and re-rolls that keep a play or a group. No feature
    reads what the mover's view hides, even if `view` is the full state.

    >>> from qwirkle_rules import adapters
    >>> r1, r2 = qr.Tile.parse("R1"), qr.Tile.parse("R2")
    >>> state = qr.position(qr.TILES, board={(0, 0): r1}, hands=[[r2], qr.Hand(unknown=6)])
    >>> rows = adapters.afterstates(state)
    >>> rows.moves[4], rows.points.tolist(), rows.features.shape
    (Exchange(R2), [2, 2, 2, 2, 0, 0], (6, 130))
    """
    require(view, State, "view")
    if limit is not None and integer(limit, "limit") < 0:
        raise QwirkleError("limit must not be negative.")
    numpy = _numpy()
    moves: Sequence[Move] = ()
    points, table = [], array("f")
    if view.phase is Phase.MOVE and limit != 0:
        refuse_own_moves(view)
        choices = (
            Choices.every(view)
            if limit is None
            else Choices.likeliest(view, min(limit, _MOST_MOVES))
        )
        moves, points, table = choices.moves, choices.points(), choices.features()
    return Afterstates(
        moves=moves,
        points=numpy.array(points, numpy.int64),
        features=numpy.frombuffer(table, numpy.float32).reshape(-1, len(FEATURES)),
    )


@cache
def _numpy() -> ModuleType:
    with needs_extra("gymnasium"):
        import numpy
    return numpy
