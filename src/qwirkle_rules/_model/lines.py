"""What a line is, and what makes one legal."""

from collections.abc import Collection, Mapping
from itertools import combinations

from qwirkle_rules._model.cell import Cell, name_cell
from qwirkle_rules._model.tile import Tile
from qwirkle_rules._model.violation import Violation

Line = tuple[Cell, ...]
Grid = Mapping[Cell, Tile]

ACROSS, DOWN = (1, 0), (0, 1)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """Return the four cells that share an edge with one."""
    x, y = cell
    return Cell(x - 1, y), Cell(x + 1, y), Cell(x, y - 1), Cell(x, y + 1)


def lines_through(grid: Grid, cells: Collection[Cell]) -> list[Line]:
    """Return each unbroken run of two or more pieces that holds one of `cells`, rows first."""
    lines = []
    for dx, dy in (ACROSS, DOWN):
        covered: set[Cell] = set()
        for x, y in cells:
            if (x, y) in covered:
                continue
            while (x - dx, y - dy) in grid:
                x, y = x - dx, y - dy
            run = []
            while (x, y) in grid:
                run.append(Cell(x, y))
                x, y = x + dx, y + dy
            covered.update(run)
            if len(run) > 1:
                lines.append(tuple(run))
    return lines


def line_violation(grid: Grid, new: Collection[Cell], longest: int) -> Violation | None:
    """Return the first fault in the lines through the `new` cells of a grid."""
    lines = lines_through(grid, new)
    for line in lines:
        if len(line) > longest:
            return _too_long(grid, line, longest)
    for fault in (_duplicate, _mismatch):
        for line in lines:
            # Old pieces go first, so that the second of a pair that clashes is the one to blame.
            if violation := fault(grid, sorted(line, key=new.__contains__)):
                return violation
    return None


def _too_long(grid: Grid, line: Line, longest: int) -> Violation:
    return Violation(
        "line_too_long",
        f"The {_direction(line[0], line[1])} from {name_cell(line[0])} to {name_cell(line[-1])} "
        f"would be {len(line)} long, and a line holds at most {longest}.",
        cells=line,
        tiles=[grid[cell] for cell in line],
    )


def _duplicate(grid: Grid, line: list[Cell]) -> Violation | None:
    first_at: dict[int, Cell] = {}
    for cell in line:
        tile = grid[cell]
        first = first_at.setdefault(tile._kind, cell)
        if first != cell:
            return Violation(
                "duplicate_in_line",
                f"The {tile} at {name_cell(cell)} would be the second {tile} "
                f"in its {_direction(first, cell)}.",
                cells=[first, cell],
                tiles=[tile],
            )
    return None


def _mismatch(grid: Grid, line: list[Cell]) -> Violation | None:
    # A line without duplicates is all one color or all one shape just if every pair in it matches.
    for first, second in combinations(line, 2):
        one, other = grid[first], grid[second]
        if one.color is not other.color and one.shape is not other.shape:
            return Violation(
                "line_mismatch",
                f"The {other} at {name_cell(second)} would share a {_direction(first, second)} "
                f"with the {one} at {name_cell(first)}, but matches neither its color "
                "nor its shape.",
                cells=[first, second],
                tiles=[one, other],
            )
    return None


def _direction(one: Cell, other: Cell) -> str:
    return "row" if one.y == other.y else "column"
