"""Questions about a board alone, and new boards from old ones."""

from collections.abc import Mapping, Sequence
from typing import TypeVar, cast

from qwirkle_rules._engine.checks.lines import board_violation, rulebook_and_board
from qwirkle_rules._engine.rulebook import STANDARD_LINES
from qwirkle_rules._kernel import (
    find_lines,
    find_open_cells,
    make_instances,
    points_for,
    set_fields,
)
from qwirkle_rules._model.board import Board
from qwirkle_rules._model.cell import ByCell, Cell, as_cell
from qwirkle_rules._model.events import Place
from qwirkle_rules._model.lines import Line
from qwirkle_rules._model.state import State, Variant
from qwirkle_rules._model.tile import ALL_TILES, Tile
from qwirkle_rules._model.violation import IllegalMoveError
from qwirkle_rules._support.arguments import integer, require
from qwirkle_rules._support.sequences import Eager

Shaped = TypeVar("Shaped", bound=Board | Place)

# Few sets of kinds can fit a cell, so this stays small.
_TILES_BY_SET: dict[int, tuple[Tile, ...]] = {}


def lines(board: Board | State, *, variant: Variant | None = None) -> Sequence[Line]:
    """Return every line of two or more pieces: the rows and then the columns, by their first cells.

    A state stands for its board and variant.

    >>> red = {(0, 0): qr.Tile.parse("R1"), (1, 0): qr.Tile.parse("R4")}
    >>> [line.tiles for line in qr.lines(qr.Board(red | {(1, 1): qr.Tile.parse("B4")}))]
    [(Tile(R1), Tile(R4)), (Tile(R4), Tile(B4))]
    """
    book, board = rulebook_and_board(board, variant)
    frame, setup = board._frame, STANDARD_LINES.setup
    cells, tiles = find_lines(setup, board._layout, frame.cells, frame.cell, ALL_TILES)
    found = make_instances(Line, "cells", cells)
    set_fields(found, "tiles", tiles)
    set_fields(found, "faces", [book.tiles] * len(found))
    return Eager(found)


def open_cells(board: Board | State, *, variant: Variant | None = None) -> ByCell[tuple[Tile, ...]]:
    """Return each empty cell beside a piece, in order, with the tiles that could go there alone.

    A dead cell has no tiles, and a cell off a variant's mat is left out. Hands and the supply do
    not count, and an empty board has no open cells. A state stands for its board and variant.

    >>> board = qr.Board({(x, 0): tile for x, tile in enumerate(qr.ALL_TILES[:4])})
    >>> qr.open_cells(board)[4, 0]
    (Tile(R5), Tile(R6))
    """
    book, board = rulebook_and_board(board, variant)
    frame = board._frame
    cells = find_open_cells(
        book.setup, board._layout, frame.cells, frame.cell, ALL_TILES, _TILES_BY_SET
    )
    if book.has_veto:
        for cell, tiles in cells.items():
            cells[cell] = tuple(t for t in tiles if not book.veto(board, Place({cell: t})))
    return cast("ByCell[tuple[Tile, ...]]", cells)


def placed(board: Board | State, place: Place, *, variant: Variant | None = None) -> Board:
    """Return the board after a placement. Raise `IllegalMoveError` if it may not go there.

    A state stands for its board and variant.

    >>> qr.placed(qr.Board({(0, 0): qr.Tile.parse("R1")}), qr.Place({(1, 0): qr.Tile.parse("R4")}))
    Board(R1@0,0 R4@1,0)
    """
    book, board = rulebook_and_board(board, variant)
    require(place, Place, "place")
    # The generator is far quicker than the checker, which is needed only to explain a refusal.
    addition = board._frame.pack(place.tiles)
    is_generated = not book.has_veto and points_for(book.setup, board._layout, addition)
    if not is_generated and (violation := board_violation(book, board, place)):
        raise IllegalMoveError(violation)
    return board._with(place.tiles)


def transform(
    board_or_place: Shaped,
    *,
    quarter_turns: int = 0,
    mirror: bool = False,
    shift: tuple[int, int] = (0, 0),
    tiles: Mapping[Tile, Tile] | None = None,
) -> Shaped:
    """Return a board or a placement mirrored, then turned, then shifted, with its tiles relabelled.

    `mirror` swaps left and right about x = 0, and `quarter_turns` go clockwise about (0, 0). A tile
    that `tiles` does not name stays as it is. Raises `InvalidPositionError` if the relabelling
    breaks a line of a board.

    >>> place = qr.Place({(1, 0): qr.Tile.parse("R1")})
    >>> qr.transform(place, quarter_turns=1, shift=(5, 0), tiles={qr.ALL_TILES[0]: qr.ALL_TILES[6]})
    Place(O1@5,1)
    """
    require(board_or_place, Board | Place, "board_or_place")
    require(mirror, bool, "mirror")
    require(tiles, Mapping | None, "tiles")
    turns = integer(quarter_turns, "quarter_turns") % 4
    labels = tiles or {}
    dx, dy = as_cell(shift)
    for tile in (*labels, *labels.values()):
        require(tile, Tile, "Each key and value of tiles")

    def moved(cell: Cell) -> Cell:
        x, y = -cell.x if mirror else cell.x, cell.y
        for _ in range(turns):
            x, y = -y, x
        return Cell(x + dx, y + dy)

    given: Board | Place = board_or_place
    pieces = given.items() if isinstance(given, Board) else given.tiles
    changed = {moved(cell): labels.get(tile, tile) for cell, tile in pieces}
    return cast(Shaped, Board(changed) if isinstance(given, Board) else Place(changed))
