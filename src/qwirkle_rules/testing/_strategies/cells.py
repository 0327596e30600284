"""Questions about cells, which the strategies for turns and for illegal moves share."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product

from qwirkle_rules import ALL_TILES, Board, Cell, Mat, Tile, open_cells

Step = tuple[int, int]

ACROSS, DOWN = (1, 0), (0, 1)
DIRECTIONS = (ACROSS, DOWN, (-1, 0), (0, -1))


def beside(cell: Cell) -> list[Cell]:
    """Return the four cells that share an edge with one."""
    return [Cell(cell.x + dx, cell.y + dy) for dx, dy in DIRECTIONS]


def run_from(taken: Container[Cell], cell: Cell, direction: Step) -> list[Cell]:
    """Return the taken cells that follow one in a direction, and then the first empty one."""
    dx, dy = direction
    run = [Cell(cell.x + dx, cell.y + dy)]
    while run[-1] in taken:
        run.append(Cell(run[-1].x + dx, run[-1].y + dy))
    return run


def line_through(taken: Container[Cell], cell: Cell, step: Step) -> list[Cell]:
    """Return a cell with the taken cells that run on from it along one axis, in order."""
    before = run_from(taken, cell, (-step[0], -step[1]))[:-1]
    return [*reversed(before), cell, *run_from(taken, cell, step)[:-1]]


def steps_from(starts: Iterable[Cell], is_open: Callable[[Cell], bool]) -> Iterator[Cell]:
    """Yield some cells and all that can be reached from them over open ones, nearest first."""
    found = list(starts)
    seen = set(found)
    for cell in found:
        yield cell
        new = [other for other in beside(cell) if other not in seen and is_open(other)]
        seen.update(new)
        found += new


def line_ends(taken: Container[Cell], cells: Iterable[Cell]) -> list[Cell]:
    """Return the empty cells at which the rows and columns through some cells could grow."""
    ends = (run_from(taken, cell, way)[-1] for cell, way in product(cells, DIRECTIONS))
    return list(dict.fromkeys(ends))


def false_joins(board: Board, tiles: Sequence[Tile]) -> Iterator[tuple[Cell, Tile]]:
    """Yield each tile with each dead cell in which it would suit the run on every side."""
    grid = dict(board.items())
    for cell in (cell for cell, fitting in open_cells(board).items() if not fitting):
        met = [grid[other] for way in DIRECTIONS for other in run_from(grid, cell, way)[:-1]]
        yield from ((cell, tile) for tile in tiles if all(go_together(tile, old) for old in met))


def fitting_faces(board: Board) -> set[Tile]:
    """Return the faces that fit some cell."""
    return {tile for tiles in open_cells(board).values() for tile in tiles}


def faces_for(pieces: Mapping[Cell, Tile], cell: Cell) -> list[Tile]:
    """Return the faces that fit a cell among pieces that need not be a board yet."""
    faces = list(ALL_TILES)
    for step in (ACROSS, DOWN):
        line = [pieces[other] for other in line_through(pieces, cell, step) if other != cell]
        if not all(go_together(*pair) for pair in combinations(line, 2)):
            return []
        for tile in line:
            faces = [face for face in faces if go_together(face, tile)]
    return faces


def go_together(one: Tile, other: Tile) -> bool:
    """Say whether two tiles share a color or a shape, but not both."""
    return (one.color is other.color) != (one.shape is other.shape)


def edge_of(mat: Mat) -> list[Cell]:
    """Return the outermost cells of a mat, nearest to its start first."""
    columns, rows = range(mat.width), range(mat.height)
    cells = {*product(columns, (0, rows[-1])), *product((0, columns[-1]), rows)}
    return nearest_first((Cell(x, y) for x, y in cells), mat.start)


def nearest_first(cells: Iterable[Cell], goal: Cell) -> list[Cell]:
    """Return cells sorted by the number of steps from each to a goal."""
    return sorted(cells, key=lambda cell: (abs(cell.x - goal.x) + abs(cell.y - goal.y), cell))
