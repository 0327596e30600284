"""Why the rules refuse something."""

from collections.abc import Iterable

import attrs

from qwirkle_rules._model.cell import Cell, as_cell
from qwirkle_rules._model.tile import Tile, sorted_tiles
from qwirkle_rules._model.value import Value, require


@attrs.frozen(init=False, repr=False, match_args=False)
class Violation(Value):
    """A refusal: a stable `reason`, a `message` for a player, and `cells` and `tiles` to highlight.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> violation = qr.check_placement(board, qr.Place({(1, 0): qr.Tile.parse("R1")}))
    >>> violation.reason, violation.cells
    ('duplicate_in_line', (Cell(x=0, y=0), Cell(x=1, y=0)))
    >>> print(violation)
    The red circle at (1, 0) would be the second red circle in its row.
    """

    reason: str
    message: str
    cells: tuple[Cell, ...]
    tiles: tuple[Tile, ...]

    def __init__(
        self,
        reason: str,
        message: str,
        *,
        cells: Iterable[tuple[int, int]] = (),
        tiles: Iterable[Tile] = (),
    ) -> None:
        require(reason, str, "reason")
        require(message, str, "message")
        object.__setattr__(self, "reason", reason)
        object.__setattr__(self, "message", message)
        object.__setattr__(self, "cells", tuple(sorted(map(as_cell, cells))))
        object.__setattr__(self, "tiles", sorted_tiles(tiles))

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"Violation({self.reason!r}, {self.message!r})"
