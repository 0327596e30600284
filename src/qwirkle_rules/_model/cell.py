"""Cells of the grid, and how they map to the kernel's numbers."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar, overload

from qwirkle_rules._kernel import cell_number, pack_pieces
from qwirkle_rules._kernel.encoding import REACH, SIDE
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._support.arguments import (
    integer_pair,
    items_of,
    number_text,
    require,
    wrong_type,
)


class Cell(NamedTuple):
    """A place on the unbounded grid. x grows rightward and y downward.

    Wherever a cell is wanted, any pair of integers will do.

    >>> qr.Cell(2, -1) == (2, -1)
    True
    """

    x: int
    y: int


# A mapping is invariant in its keys, so signatures name them by a variable.
Pair = TypeVar("Pair", bound=tuple[int, int])
Pieces: TypeAlias = Mapping[Pair, Tile] | Iterable[tuple[Pair, Tile]]

Item = TypeVar("Item")
Default = TypeVar("Default")

if TYPE_CHECKING:

    class ByCell(Mapping[Cell, Item]):
        """A mapping from cells, in which a type checker lets any pair of integers be looked up."""

        def __getitem__(self, cell: tuple[int, int], /) -> Item: ...

        @overload
        def get(self, cell: tuple[int, int], /) -> Item | None: ...
        @overload
        def get(self, cell: tuple[int, int], /, default: Default) -> Item | Default: ...
        def get(self, cell: Any, /, default: Any = None) -> Any:
            """Return the item in a cell, or `default`."""

else:
    ByCell = Mapping[Cell, Item]


def as_cell(pair: Any) -> Cell:
    """Return a caller's pair as a cell of plain integers."""
    return Cell(*integer_pair(pair))


def as_cells(given: Iterable[tuple[int, int]], name: str = "cells") -> tuple[Cell, ...]:
    """Return a caller's pairs as cells."""
    return tuple(map(as_cell, items_of(given, name, "cells")))


def as_pieces(given: Any) -> list[tuple[Cell, Tile]]:
    """Return a caller's mapping, or its items, checked and sorted by cell."""
    if isinstance(given, str | bytes) or not hasattr(given, "__iter__"):
        raise wrong_type("The pieces", "a mapping from cells to tiles", given)
    pieces = []
    for item in given.items() if isinstance(given, Mapping) else given:
        if not isinstance(item, tuple | list) or len(item) != 2:
            raise wrong_type("Each piece", "a cell and a tile", item)
        require(item[1], Tile, "Each tile")
        pieces.append((as_cell(item[0]), item[1]))
    return sorted(pieces)


def repeated_cell(pieces: list[tuple[Cell, Tile]]) -> Cell | None:
    """Return a cell that sorted pieces name twice, if any."""
    for (cell, _), (following, _) in pairwise(pieces):
        if cell == following:
            return cell
    return None


def list_pieces(pieces: Iterable[tuple[Cell, Tile]]) -> str:
    """Return pieces as a `repr` shows them."""
    return " ".join(f"{tile.code}@{number_text(x)},{number_text(y)}" for (x, y), tile in pieces)


class Frame:
    """The kernel's square, centered on `origin`. Boards of one game share it, and its `cells`."""

    __slots__ = ("cells", "left", "origin", "top")

    def __init__(self, origin: Cell) -> None:
        self.origin = origin
        self.left = origin.x - REACH
        self.top = origin.y - REACH
        self.cells: dict[int, Cell] = {}

    def cell(self, number: int) -> Cell:
        """Return the cell with one of the kernel's numbers, and keep it in `cells`."""
        cell = Cell(self.left + number // SIDE, self.top + number % SIDE)
        # Never replace an entry: the kernel in another thread may hold it without a reference.
        return self.cells.setdefault(number, cell)

    def number(self, cell: Cell) -> int:
        """Return the kernel's number for a cell, or 0, where no piece lies, if it is far off."""
        return cell_number(cell[0] - self.left, cell[1] - self.top)

    def pack(self, pieces: Iterable[tuple[Cell, Tile]]) -> bytes:
        """Return pieces as one of the kernel's layouts."""
        return pack_pieces(pieces, self.left, self.top)


HOME = Frame(Cell(0, 0))
