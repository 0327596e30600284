"""The lines of a play, made up afresh, so that anything can happen at any of its pieces.

The play lies in the row `y == 0`. That row is described by its columns: what is in the row there,
and how many old pieces lie above and below it. The faces are chosen afterwards.
"""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from qwirkle_rules import Cell, Tile, Variant, hand_sizes
from qwirkle_rules.testing._strategies.arguments import faces_of, traits_of
from qwirkle_rules.testing._strategies.builder import Stock
from qwirkle_rules.testing._strategies.cells import (
    ACROSS,
    DOWN,
    beside,
    faces_for,
    line_ends,
    line_through,
    steps_from,
)
from qwirkle_rules.testing._turns.patterns import Pattern, Pieces

_WIDEST = 6
_CROSS_LENGTHS = (1, 1, 1, 1, 2, 2, 2, 3, 4, 5, 5)  # old pieces
_LONGEST_DETOUR = 30

#: How many bytes `Sketch.draw` reads.
SKETCH_BYTES = 2 + 7 * _WIDEST


class UnfitError(Exception):
    """What was asked for cannot be built from the choices that were given."""


class Column(NamedTuple):
    """A cell of the play's row, and the numbers of old pieces above and below it."""

    holds: Literal["new", "old", "gap"]
    above: int = 0
    below: int = 0
    shares_the_rows_trait: bool = False


def scaled(byte: int, count: int) -> int:
    """Return one of `range(count)`, and never a higher one for a lower byte, so that it shrinks."""
    return byte * count // 256


def plainer(data: bytes, share: float) -> bytes:
    """Return bytes for `Sketch.draw` that add fewer columns and cross lines, by about a share."""
    width, density = (int(byte * max(1 - share, 0)) for byte in data[:2])
    return bytes([width, density]) + data[2:]


def columns_of(pattern: Pattern, order: int) -> list[Column]:
    """Return a pattern's lines, shuffled, and with the play at any place in each cross line."""
    grid, first, random = pattern.old | pattern.new, min(pattern.new), Random(order)
    along, across = (DOWN, ACROSS) if any(y != first.y for _, y in pattern.new) else (ACROSS, DOWN)
    columns = []
    for cell in line_through(grid, first, along):
        length = len(line_through(grid, cell, across)) - 1
        above = random.randint(0, length)
        columns.append(Column("new" if cell in pattern.new else "old", above, length - above))
    random.shuffle(columns)
    return columns


class Sketch:
    """The `old` and `new` pieces in the lines of a play. The old ones need not touch yet.

    Where it can, it gives each row one color and each column one shape, or the other way round.
    Any lines of such a grid are legal together.
    """

    def __init__(self, variant: Variant, labels: int) -> None:
        self.variant = variant
        self.supply = Stock(variant)
        self.old: Pieces = {}
        self.new: Pieces = {}
        colors, shapes = traits_of(faces_of(variant))
        if labels:
            random = Random(labels)
            random.shuffle(colors)
            random.shuffle(shapes)
        self._grid = [[Tile(color, shape) for shape in shapes] for color in colors]
        if labels % 2 == 1 if len(colors) == len(shapes) else len(colors) > len(shapes):
            self._grid = [list(row) for row in zip(*self._grid, strict=True)]
        self.width, self.height = len(self._grid[0]), len(self._grid)

    @property
    def pieces(self) -> Pieces:
        """The old pieces and the new."""
        return self.old | self.new

    def draw(self, columns: Sequence[Column], data: bytes, *, alone: bool = False) -> None:
        """Lay some columns, with more among them and longer cross lines, as `data` says.

        Zeros add nothing. A play that is to be `alone` gets no old pieces.
        """
        row = self._with_more(list(columns), data, alone)
        for x, column in enumerate(row):
            self.lay(Cell(x, 0), is_new=column.holds == "new")
        for x, column in enumerate(row):
            for y in (*range(1, column.below + 1), *range(-1, -column.above - 1, -1)):
                like = Cell(x + y, 0) if column.shares_the_rows_trait else None
                self.lay(Cell(x, y), like=like)
        for x, column in enumerate(row):
            if column.holds == "gap":
                del self.old[Cell(x, 0)]

    def lay(
        self,
        cell: Cell,
        *,
        is_new: bool = False,
        like: Cell | None = None,
        among: Pieces | None = None,
    ) -> None:
        """Lay a piece that fits, if possible the one that the grid has there or at `like`.

        It must fit all the pieces, or just those that it is to go `among`.
        """
        faces = faces_for(self.pieces if among is None else among, cell)
        fitting = list(filter(self.supply.has, faces))
        if not fitting:
            raise UnfitError
        usual = self.usual_face(like or cell)
        self.put(cell, usual if usual in fitting else fitting[0], is_new=is_new)

    def put(self, cell: Cell, face: Tile, *, is_new: bool = False) -> None:
        """Put a piece of the supply in a cell, whether or not it fits."""
        if not self.supply.has(face):
            raise UnfitError
        self.supply.remove(face)
        (self.new if is_new else self.old)[cell] = face

    def usual_face(self, cell: Cell) -> Tile:
        """Return the face that the grid has in a cell. The grid repeats in all directions."""
        return self._grid[cell.y % self.height][cell.x % self.width]

    def connected(self) -> Pattern:
        """Join the old pieces into one board, by ways that keep out of the play's lines."""
        closed = {*self.new, *line_ends(self.pieces, self.new)}
        limit = len(self.old) + _LONGEST_DETOUR
        while self.old:
            joined = set(steps_from([min(self.old)], self.old.__contains__))
            if len(joined) == len(self.old):
                break
            cell = self._next_step(joined, closed)
            if cell is None or len(self.old) == limit:
                raise UnfitError
            try:
                self.lay(cell)
            except UnfitError:
                closed.add(cell)
        return Pattern(self.old, self.new, {})

    def _next_step(self, joined: set[Cell], closed: set[Cell]) -> Cell | None:
        """Return the cell beside the joined pieces that has the shortest way to the others."""
        border = {other for cell in joined for other in beside(cell)}
        xs, ys = (range(min(axis) - 3, max(axis) + 4) for axis in zip(*self.pieces, strict=True))

        def is_open(cell: Cell) -> bool:
            return cell.x in xs and cell.y in ys and cell not in closed and cell not in self.old

        ways = steps_from(sorted(self.old.keys() - joined), is_open)
        return next((cell for cell in ways if cell in border), None)

    def _with_more(self, row: list[Column], data: bytes, alone: bool) -> list[Column]:
        # One threshold for all columns makes "none" and "all" as likely as any number between.
        width, density = data[:2]
        slots = [data[start : start + 7] for start in range(2, SKETCH_BYTES, 7)]
        hand_size = min(hand_sizes(self.variant))
        for is_there, is_old, place, *_ in slots[len(row) : self.width]:
            has_room = sum(column.holds == "new" for column in row) < hand_size
            is_new = has_room and (alone or scaled(is_old, 4) < 3)
            if is_there + width > 255 and (is_new or not alone):
                row.insert(scaled(place, len(row) + 1), Column("new" if is_new else "old"))
        for x, (*_, is_crossed, size, side, trait) in enumerate(slots[: len(row)]):
            if is_crossed + density > 255 and not alone:
                holds, above, below, _ = row[x]
                length = min(_CROSS_LENGTHS[scaled(size, len(_CROSS_LENGTHS))], self.height - 1)
                more = max(length - above - below, 0)
                up = scaled(side, more + 1)
                row[x] = Column(holds, above + up, below + more - up, length < 3 and trait > 190)
        return row
