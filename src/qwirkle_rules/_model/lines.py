"""What a line is, and what makes one legal."""

from collections.abc import Collection, Iterable, Mapping
from itertools import combinations

import attrs

from qwirkle_rules._model.cell import Cell, as_cells
from qwirkle_rules._model.errors import InvalidPositionError
from qwirkle_rules._model.tile import ALL_TILES, Tile, sorted_tiles
from qwirkle_rules._model.violation import Violation, refusal
from qwirkle_rules._support.arguments import instances
from qwirkle_rules._support.value import Value

Run = tuple[Cell, ...]
TilesByCell = Mapping[Cell, Tile]

ACROSS, DOWN = (1, 0), (0, 1)
LONGEST_LINE = 6


def _tiles_in_order(given: Iterable[Tile]) -> tuple[Tile, ...]:
    return instances(given, "tiles", Tile)


@attrs.frozen(kw_only=True)
class Line(Value):
    """Two or more pieces side by side: their `cells`, rightward or downward, and their `tiles`.

    `faces` are all the tiles that the game has.

    >>> board = qr.Board({(x, 0): tile for x, tile in enumerate(qr.ALL_TILES[:4])})
    >>> qr.lines(board)[0].missing
    (Tile(R5), Tile(R6))
    """

    cells: tuple[Cell, ...] = attrs.field(converter=as_cells)
    tiles: tuple[Tile, ...] = attrs.field(converter=_tiles_in_order)
    faces: tuple[Tile, ...] = attrs.field(default=ALL_TILES, converter=sorted_tiles, repr=False)

    def __attrs_post_init__(self) -> None:
        grid = dict(zip(self.cells, self.tiles, strict=False))
        if len(self.cells) != len(self.tiles) or lines_through(grid, grid) != [self.cells]:
            raise InvalidPositionError("A line is two or more cells in order, with a tile in each.")
        if violation := line_violation(grid, grid, LONGEST_LINE):
            raise InvalidPositionError(violation.message)

    @property
    def missing(self) -> tuple[Tile, ...]:
        """The game's tiles, sorted, that have its color or its shape and are not in it."""
        first, second, *_ = self.tiles
        lacking = [face for face in self.faces if face not in self.tiles]
        if first.color is second.color:
            return tuple(face for face in lacking if face.color is first.color)
        return tuple(face for face in lacking if face.shape is first.shape)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    """Return the four cells that share an edge with one."""
    x, y = cell
    return Cell(x - 1, y), Cell(x + 1, y), Cell(x, y - 1), Cell(x, y + 1)


def lines_through(grid: TilesByCell, cells: Collection[Cell]) -> list[Run]:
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


def line_violation(grid: TilesByCell, new: Collection[Cell], longest: int) -> Violation | None:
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


def _too_long(grid: TilesByCell, line: Run, longest: int) -> Violation:
    return refusal(
        "line_too_long",
        "The {direction} from {first} to {last} would be {length} long, "
        "and a line holds at most {longest}.",
        line,
        [grid[cell] for cell in line],
        direction=_direction(line[0], line[1]),
        first=line[0],
        last=line[-1],
        length=len(line),
        longest=longest,
    )


def _duplicate(grid: TilesByCell, line: list[Cell]) -> Violation | None:
    first_at: dict[int, Cell] = {}
    for cell in line:
        tile = grid[cell]
        first = first_at.setdefault(tile.index, cell)
        if first != cell:
            return refusal(
                "duplicate_in_line",
                "The {tile} at {cell} would be the second {tile} in its {direction}.",
                [first, cell],
                [tile],
                tile=tile,
                cell=cell,
                direction=_direction(first, cell),
            )
    return None


def _mismatch(grid: TilesByCell, line: list[Cell]) -> Violation | None:
    # A line without duplicates is all one color or all one shape just if every pair in it matches.
    for first, second in combinations(line, 2):
        one, other = grid[first], grid[second]
        if one.color is not other.color and one.shape is not other.shape:
            return refusal(
                "line_mismatch",
                "The {tile} at {cell} would share a {direction} with the {other} at {other_cell}, "
                "but matches neither its color nor its shape.",
                [first, second],
                [one, other],
                tile=other,
                cell=second,
                direction=_direction(first, second),
                other=one,
                other_cell=first,
            )
    return None


def _direction(one: Cell, other: Cell) -> str:
    return "row" if one.y == other.y else "column"
