"""Reading a board's open cells and its lines off the grid's anchors.

The results are made of the caller's own `cells` and `tiles`, looked up as in `layout.unpack_play`.
"""

from collections.abc import Callable
from typing import TypeVar

from qwirkle_rules._kernel.board.grid import Grid
from qwirkle_rules._kernel.board.queries import borrow_generator, release_generator
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import COLUMN, FIRST_SLOT, ROW, STEP
from qwirkle_rules._kernel.intrinsics import lowest

CellT = TypeVar("CellT")
TileT = TypeVar("TileT")


def find_open_cells(
    setup: Setup,
    layout: bytes,
    cells: dict[int, CellT],
    make: Callable[[int], CellT],
    tiles: tuple[TileT, ...],
    tiles_by_set: dict[int, tuple[TileT, ...]],
) -> dict[CellT, tuple[TileT, ...]]:
    """Return each anchor, in order, with what fits there. `tiles_by_set` is the caller's cache."""
    generator = borrow_generator(setup, layout)
    grid = generator.grid
    anchors = []
    for slot in range(FIRST_SLOT, grid.slots):
        if not grid.letter[slot]:
            anchors.append(grid.cell_of[slot])
    anchors.sort()
    found = {}
    for cell in anchors:
        kinds = grid.fits[grid.slot_at[cell]] & setup.kinds
        fitting = tiles_by_set.get(kinds)
        if fitting is None:
            fitting = tiles_by_set.setdefault(kinds, tiles_in(kinds, tiles))
        found[cells.get(cell) or make(cell)] = fitting
    release_generator(generator)
    return found


def tiles_in(kinds: int, tiles: tuple[TileT, ...]) -> tuple[TileT, ...]:
    """Return the tile of each kind in a set."""
    found = []
    while kinds:
        found.append(tiles[lowest(kinds)])
        kinds &= kinds - 1
    return tuple(found)


def find_lines(
    setup: Setup,
    layout: bytes,
    cells: dict[int, CellT],
    make: Callable[[int], CellT],
    tiles: tuple[TileT, ...],
) -> tuple[list[tuple[CellT, ...]], list[tuple[TileT, ...]]]:
    """Return the cells of each line, rows first, and the tiles of each. The setup has no mat."""
    generator = borrow_generator(setup, layout)
    grid = generator.grid
    all_cells, all_tiles = [], []
    for axis in (ROW, COLUMN):
        for anchor in anchors_before_lines(grid, axis):
            line_cells, line_tiles = [], []
            for distance in range(grid.run_length[4 * grid.slot_at[anchor] + 2 * axis + 1]):
                cell = anchor + (distance + 1) * STEP[axis]
                line_cells.append(cells.get(cell) or make(cell))
                line_tiles.append(tiles[grid.letter[grid.slot_at[cell]] - 1])
            all_cells.append(tuple(line_cells))
            all_tiles.append(tuple(line_tiles))
    release_generator(generator)
    return all_cells, all_tiles


def anchors_before_lines(grid: Grid, axis: int) -> list[int]:
    """Return, sorted, the empty cells that two or more pieces follow along an axis."""
    anchors = []
    for slot in range(FIRST_SLOT, grid.slots):
        if not grid.letter[slot] and grid.run_length[4 * slot + 2 * axis + 1] > 1:
            anchors.append(grid.cell_of[slot])
    anchors.sort()
    return anchors
