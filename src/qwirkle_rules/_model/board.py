"""The pieces on the table."""

from collections.abc import ItemsView, Iterator, ValuesView

import attrs

from qwirkle_rules._kernel import fingerprint, kind_at, unpack_layout
from qwirkle_rules._kernel.encoding import MAX_MAT, MAX_PIECES, SIDE
from qwirkle_rules._model.cell import (
    HOME,
    ByCell,
    Cell,
    Frame,
    Pair,
    Pieces,
    as_cell,
    as_pieces,
    list_pieces,
    repeated_cell,
)
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.lines import LONGEST_LINE, TilesByCell, line_violation, neighbours
from qwirkle_rules._model.notebooks import DrawsItself
from qwirkle_rules._model.tile import ALL_TILES, Tile
from qwirkle_rules._support.arguments import pair_text
from qwirkle_rules._support.value import Value


# To attrs a board is the mapping that its constructor takes, though it is stored packed.
@attrs.frozen(
    these={"_mapping": attrs.field()},
    slots=False,
    init=False,
    repr=False,
    eq=False,
    match_args=False,
)
class Board(Value, DrawsItself, ByCell[Tile]):
    """A legal grid of up to 432 pieces: a mapping from cells to tiles, in the order of its cells.

    The constructor takes a mapping or its items, and raises `InvalidPositionError` for a grid that
    is not connected or has an illegal line. Boards are equal if they have the same tiles in the
    same cells.

    >>> board = qr.Board({(0, 0): qr.Tile.parse("R1"), (1, 0): qr.Tile.parse("R4")})
    >>> board[1, 0], (2, 0) in board, len(board)
    (Tile(R4), False, 2)
    """

    __slots__ = ("_frame", "_layout")
    _frame: Frame
    _layout: bytes

    def __init__(self, mapping: Pieces[Pair] = ()) -> None:
        if hasattr(mapping, "__len__"):
            _refuse_too_many(len(mapping))  # type: ignore[arg-type]
        pieces = as_pieces(mapping)
        _refuse_too_many(len(pieces))
        if cell := repeated_cell(pieces):
            raise InvalidPositionError(f"There are two pieces at {pair_text(cell)}.")
        grid = dict(pieces)
        _refuse_islands(grid)
        if violation := line_violation(grid, grid.keys(), LONGEST_LINE):
            raise InvalidPositionError(violation.message)
        frame = _frame_around(grid)
        _set_frame(self, frame)
        _set_layout(self, frame.pack(pieces))

    def _with(self, pieces: tuple[tuple[Cell, Tile], ...]) -> "Board":
        """Return the board after a placement that is known to be legal."""
        _refuse_too_many(len(self) + len(pieces))
        frame = self._frame if self._layout else _frame_around(dict(pieces))
        return trusted_board(frame, self._layout + frame.pack(pieces))

    def _grid(self) -> dict[Cell, Tile]:
        """Return a new dictionary of the pieces."""
        return unpack_layout(self._layout, self._frame.cells, self._frame.cell, ALL_TILES)

    _mapping = property(_grid)

    def __getitem__(self, cell: tuple[int, int]) -> Tile:
        try:
            kind = kind_at(self._layout, self._frame.number(as_cell(cell)))
        except TypeError:
            kind = -1
        if kind < 0:
            raise KeyError(cell)
        return ALL_TILES[kind]

    def __iter__(self) -> Iterator[Cell]:
        return iter(self._grid())

    def __len__(self) -> int:
        return len(self._layout) // 4

    def items(self) -> ItemsView[Cell, Tile]:
        """Return each cell with its tile."""
        return self._grid().items()

    def values(self) -> ValuesView[Tile]:
        """Return the tiles."""
        return self._grid().values()

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Board) and self._frame is other._frame:
            if self._layout == other._layout:
                return True
            if hash(self) != hash(other):
                return False
        return super().__eq__(other)

    def __hash__(self) -> int:
        x, y = self._frame.origin
        return fingerprint(self._layout, (x * SIDE + y) % 2**31)

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self._grid(),)

    def __repr__(self) -> str:
        if len(self) > 8:
            return f"<Board of {len(self)} pieces>"
        return f"Board({list_pieces(self.items())})"


_set_frame = vars(Board)["_frame"].__set__
_set_layout = vars(Board)["_layout"].__set__


def trusted_board(frame: Frame, layout: bytes) -> Board:
    """Return the board of a layout that the engine or the kernel has built."""
    board = object.__new__(Board)
    _set_frame(board, frame)
    _set_layout(board, layout)
    return board


def _frame_around(grid: TilesByCell) -> Frame:
    # The kernel knows where a mat lies in the home frame only.
    at_home = not grid or any(abs(x) < MAX_MAT and abs(y) < MAX_MAT for x, y in grid)
    return HOME if at_home else Frame(min(grid))


def _refuse_too_many(count: int) -> None:
    if count > MAX_PIECES:
        raise InvalidPositionError(f"A board holds at most {MAX_PIECES} pieces, not {count}.")


def _refuse_islands(grid: TilesByCell) -> None:
    apart = set(grid)
    reached = [min(apart)] if apart else []
    apart.difference_update(reached)
    for cell in reached:
        joined = apart.intersection(neighbours(cell))
        apart -= joined
        reached.extend(joined)
    if apart:
        raise InvalidPositionError(
            f"The piece at {pair_text(min(apart))} is not connected to "
            f"the piece at {pair_text(reached[0])}."
        )


EMPTY_BOARD = trusted_board(HOME, b"")
