"""The rules again, slow and plain, to check by eye against the manual and to test engines against.

This module shares no logic with the engine. It takes only the value types from it, and a board may
be any mapping from pairs to tiles. It knows nothing of a variant's vetoes and bonuses.

>>> from qwirkle_rules.testing import reference
>>> board = qr.Board({(0, 0): qr.Tile.parse("R1")})
>>> hand = [qr.Tile.parse("R4"), qr.Tile.parse("B4")]
>>> reference.placements(board, hand) == qr.placements(board, hand)
True
"""

from collections.abc import Iterable, Mapping
from itertools import combinations, product
from typing import Any, TypeAlias

from qwirkle_rules import Exchange, Move, Pass, Phase, Place, Reroll, Shape, State, Tile

__all__ = ["fault", "legal_moves", "placements", "score"]

_Cell: TypeAlias = tuple[int, int]
_Grid: TypeAlias = Mapping[Any, Tile]


def fault(board: _Grid, place: Place, *, line_length: int = 6) -> str | None:
    """Return the reason why a placement may not go on a board, or `None` if it may.

    >>> fault({(0, 0): qr.Tile.parse("R1")}, qr.Place({(1, 1): qr.Tile.parse("R4")}))
    'not_connected'
    """
    old, new = dict(board.items()), dict(place.tiles)
    grid = old | new
    xs, ys = {x for x, _ in new}, {y for _, y in new}
    if not new:
        return "empty_move"
    if any(cell in old for cell in new):
        return "cell_occupied"
    if len(xs) > 1 and len(ys) > 1:
        return "not_straight"
    if not any(set(new) <= set(run) for run in _runs_through(grid, min(new))):
        return "gap"
    if old and not any(beside in old for cell in new for beside in _beside(cell)):
        return "not_connected"
    lines = [[grid[cell] for cell in line] for line in _lines(grid, new)]
    if any(len(line) > line_length for line in lines):
        return "line_too_long"
    if any(len(set(line)) < len(line) for line in lines):
        return "duplicate_in_line"
    if not all(map(_is_group, lines)):
        return "line_mismatch"
    return None


def score(board: _Grid, place: Place, *, line_length: int = 6, qwirkle_bonus: int = 6) -> int:
    """Return the points for a legal placement, without the bonus for going out.

    >>> score({(0, 0): qr.Tile.parse("R1")}, qr.Place({(1, 0): qr.Tile.parse("R4")}))
    2
    """
    new = dict(place.tiles)
    lines = _lines(dict(board.items()) | new, new)
    if not lines:
        return 1  # a lone opening piece
    return sum(len(line) + (qwirkle_bonus if len(line) == line_length else 0) for line in lines)


def placements(board: _Grid, tiles: Iterable[Tile], *, line_length: int = 6) -> list[Place]:
    """Return every way to place one or more of `tiles`, sorted. Openings run right from (0, 0).

    >>> placements({}, [qr.Tile.parse("R1"), qr.Tile.parse("R4")])
    [Place(R1@0,0), Place(R1@0,0 R4@1,0), Place(R4@0,0), Place(R4@0,0 R1@1,0)]
    """
    old, hand = dict(board.items()), set(tiles)  # A line never holds both of two twins.
    border = {beside for cell in old for beside in _beside(cell)}
    found: set[Place] = set()
    # Every legal play can be laid one piece at a time so that each step is a legal play too.
    shorter = {Place({})}
    while shorter:
        tried = set()
        for new in (dict(place.tiles) for place in shorter):
            if not old:
                cells = {(len(new), 0)}
            elif not new:
                cells = border
            else:
                runs = _runs_through(old | new, min(new))
                cells = {beside for run in runs for cell in run for beside in _beside(cell)}
                cells = {(x, y) for x, y in cells if x == min(new).x or y == min(new).y}
            for cell, tile in product(cells - {*old, *new}, hand - {*new.values()}):
                tried.add(Place([*new.items(), (cell, tile)]))
        shorter = {place for place in tried if not fault(old, place, line_length=line_length)}
        found |= shorter
    return sorted(found, key=lambda place: place.tiles)


def legal_moves(state: State) -> set[Move]:
    """Return the moves in a state of `TILES` or `CUBES` in which the mover's hand is known.

    >>> state = qr.new_game(qr.CUBES, players=2, seed=1).state
    >>> legal_moves(state) == set(qr.legal_moves(state))
    True
    """
    if state.phase is not Phase.MOVE:
        return set()
    hand = state.hands[state.seat].tiles
    is_cubes = len(state.variant.rules.pieces[0]) > 1
    return _cubes_moves(state, hand) if is_cubes else _tiles_moves(state, hand)


def _tiles_moves(state: State, hand: tuple[Tile, ...]) -> set[Move]:
    plays = placements(state.board, hand)
    if not state.board:
        largest = max((len(place.tiles) for place in plays), default=0)
        return {place for place in plays if len(place.tiles) == largest} or {Pass()}
    exchanges = [Exchange(some) for some in _choices(hand) if len(some) <= state.bag_size]
    return {*plays, *exchanges, Pass()}


def _cubes_moves(state: State, hand: tuple[Tile, ...]) -> set[Move]:
    fewest = 2 if not state.board and len(hand) > 1 else 1
    plays = [place for place in placements(state.board, hand) if len(place.tiles) >= fewest]
    faces = {Tile(cube.color, shape) for cube in hand for shape in Shape}
    if not plays and not any(placements(state.board, [face]) for face in faces):
        return {Pass()}
    return {*plays, *(Reroll(some) for some in _choices(hand) if not state.rerolls)}


def _choices(hand: tuple[Tile, ...]) -> list[tuple[Tile, ...]]:
    return [some for size in range(1, len(hand) + 1) for some in combinations(hand, size)]


def _is_group(tiles: list[Tile]) -> bool:
    return len({tile.color for tile in tiles}) == 1 or len({tile.shape for tile in tiles}) == 1


def _lines(grid: _Grid, cells: Iterable[_Cell]) -> set[tuple[_Cell, ...]]:
    """Return each run of two or more pieces that holds one of `cells`."""
    return {run for cell in cells for run in _runs_through(grid, cell) if len(run) > 1}


def _runs_through(grid: _Grid, cell: _Cell) -> list[tuple[_Cell, ...]]:
    """Return the unbroken row and the unbroken column in which a piece lies."""
    runs = []
    for dx, dy in ((1, 0), (0, 1)):
        x, y = cell
        while (x - dx, y - dy) in grid:
            x, y = x - dx, y - dy
        run = []
        while (x, y) in grid:
            run.append((x, y))
            x, y = x + dx, y + dy
        runs.append(tuple(run))
    return runs


def _beside(cell: _Cell) -> list[_Cell]:
    x, y = cell
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
