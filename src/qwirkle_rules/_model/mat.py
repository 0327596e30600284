"""A playing mat."""

from collections.abc import Mapping
from typing import Any, cast

import attrs

from qwirkle_rules._kernel.encoding import MAX_MAT
from qwirkle_rules._model.cell import ByCell, Cell, as_cell
from qwirkle_rules._model.errors import InvalidRulesError
from qwirkle_rules._support.arguments import pair_text, require, within
from qwirkle_rules._support.value import FrozenMap, Value

MOST_POINTS = 1000


def _width(given: int) -> int:
    return within(given, "width", 1, MAX_MAT, InvalidRulesError)


def _height(given: int) -> int:
    return within(given, "height", 1, MAX_MAT, InvalidRulesError)


def _premiums(given: Mapping[Any, int]) -> ByCell[int]:
    require(given, Mapping, "premiums")
    points = {
        as_cell(cell): within(premium, "A premium", 0, MOST_POINTS, InvalidRulesError)
        for cell, premium in given.items()
    }
    return cast(
        "ByCell[int]", FrozenMap((cell, points[cell]) for cell in sorted(points) if points[cell])
    )


def _cell_or_none(given: tuple[int, int] | None) -> Cell | None:
    return None if given is None else as_cell(given)


@attrs.frozen(kw_only=True, repr=False)
class Mat(Value):
    """A bounded table for `Rules.mat`, with cells from (0, 0) to (`width` - 1, `height` - 1).

    Each side is 1 to 64 cells. The opening must cover `start`, by default the middle cell.
    `premiums` maps cells to the points, up to 1,000, for the play that covers them.

    >>> mat = qr.Mat(width=15, height=15, premiums={(3, 3): 2})
    >>> mat.start, (14, 0) in mat, (15, 0) in mat
    (Cell(x=7, y=7), True, False)
    """

    width: int = attrs.field(converter=_width)
    height: int = attrs.field(converter=_height)
    premiums: ByCell[int] = attrs.field(default=_premiums({}), converter=_premiums)
    # What was asked for is kept apart, so that `attrs.evolve` moves a default with the middle.
    _start: Cell | None = attrs.field(default=None, converter=_cell_or_none, eq=False)
    start: Cell = attrs.field(init=False)

    @start.default
    def _start_or_middle(self) -> Cell:
        return self._start or Cell(self.width // 2, self.height // 2)

    def __attrs_post_init__(self) -> None:
        for cell in (self.start, *self.premiums):
            if cell not in self:
                role = "start" if cell == self.start else "premium"
                raise InvalidRulesError(
                    f"The {role} at {pair_text(cell)} is off the {self.width} by {self.height} mat."
                )

    def __contains__(self, cell: tuple[int, int]) -> bool:
        x, y = as_cell(cell)
        return 0 <= x < self.width and 0 <= y < self.height

    def __repr__(self) -> str:
        size = f"{self.width} by {self.height}"
        return f"<Mat {size}: start {pair_text(self.start)}, {len(self.premiums)} premiums>"
