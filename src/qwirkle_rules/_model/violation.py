"""Why the rules refuse something."""

from collections.abc import Iterable, Mapping
from typing import Any

import attrs

from qwirkle_rules._model.cell import Cell, as_cells
from qwirkle_rules._model.errors import QwirkleError, on_line
from qwirkle_rules._model.tile import Tile, sorted_tiles
from qwirkle_rules._support.arguments import is_a, number_text, pair_text, require
from qwirkle_rules._support.value import FrozenMap, Value


def _sorted_cells(cells: Iterable[tuple[int, int]]) -> tuple[Cell, ...]:
    return tuple(sorted(as_cells(cells)))


def _frozen_details(details: Mapping[str, Any]) -> Mapping[str, Any]:
    require(details, Mapping, "details")
    for name in details:
        require(name, str, "Each key of details")
    return FrozenMap(details.items())


@attrs.frozen(repr=False, match_args=False)
class Violation(Value):
    """A refusal: a stable `reason`, a `message` for a player, and `cells` and `tiles` to highlight.

    `details` has all that the message says, so that an app can word its own: every number, cell
    and tile, and a `case` where one reason has several messages. Equality ignores it.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
    >>> violation = qr.check_placement(board, qr.Place({(1, 0): qr.Tile.parse("R1")}))
    >>> violation.reason, violation.cells
    ('duplicate_in_line', (Cell(x=0, y=0), Cell(x=1, y=0)))
    >>> print(violation)
    The red circle at (1, 0) would be the second red circle in its row.
    >>> violation.details
    {'tile': Tile(R1), 'cell': Cell(x=1, y=0), 'direction': 'row'}
    """

    reason: str = attrs.field(validator=is_a(str))
    message: str = attrs.field(validator=is_a(str))
    cells: tuple[Cell, ...] = attrs.field(default=(), converter=_sorted_cells, kw_only=True)
    tiles: tuple[Tile, ...] = attrs.field(default=(), converter=sorted_tiles, kw_only=True)
    details: Mapping[str, Any] = attrs.field(
        default=FrozenMap(), converter=_frozen_details, kw_only=True, eq=False
    )

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"Violation({self.reason!r}, {self.message!r})"


def refusal(
    reason: str,
    template: str,
    cells: Iterable[Cell] = (),
    tiles: Iterable[Tile] = (),
    /,
    **details: int | str | Cell | Tile,
) -> Violation:
    """Return a violation whose message is made from its details, so that none can be left out."""
    message = template.format_map({name: _in_words(value) for name, value in details.items()})
    return Violation(reason, message, cells=cells, tiles=tiles, details=details)


def _in_words(detail: object) -> str:
    if isinstance(detail, Cell):
        return pair_text(detail)
    return number_text(detail) if isinstance(detail, int) else str(detail)


class IllegalMoveError(QwirkleError):
    """An event that the rules refuse. `violation` says why.

    `line` is the line number if the move was read from text, else `None`.

    >>> try:
    ...     qr.play(qr.new_game(qr.TILES, players=2), qr.Pass())
    ... except qr.IllegalMoveError as error:
    ...     error.violation.reason
    'move_not_allowed'
    """

    __module__ = "qwirkle_rules"

    def __init__(self, violation: Violation, *, line: int | None = None) -> None:
        super().__init__(violation)
        self.violation = violation
        self.line = line

    def __str__(self) -> str:
        return on_line(self.line, self.violation.message)
