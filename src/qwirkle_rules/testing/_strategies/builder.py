"""Turning any list of numbers into a legal board, and the pieces left over into hands.

Nothing is filtered. Each choice is repaired to the nearest legal one, so every list means some
board, and a shorter or lower list a simpler one. That is what lets Hypothesis shrink.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from qwirkle_rules import (
    Board,
    Cell,
    Color,
    IllegalMoveError,
    Place,
    Shape,
    Tile,
    Variant,
    lines,
    open_cells,
    placed,
    placements,
)
from qwirkle_rules._engine.game.parts import changed_methods
from qwirkle_rules.testing._strategies.arguments import faces_of, published_game, traits_of
from qwirkle_rules.testing._strategies.cells import beside, nearest_first

Item = TypeVar("Item")

_ORIGINS = (*[Cell(0, 0)] * 6, Cell(-7, -3), Cell(10**12, -(10**12)))
_TRAITS = (*Color, *Shape)
_LONGEST_TRIED = 3  # Longer plays run to many thousands, each of them a question for the veto.

_SEE_THE_BOARD = {"veto", "bonus", "plays_again", "ends_game", "final_scores", "winning_seats"}


def from_index(items: Sequence[Item], index: int) -> list[Item]:
    """Return all the items, starting at an index of any size and going round."""
    start = index % len(items) if items else 0
    return [*items[start:], *items[:start]]


def origins_for(variant: Variant) -> Sequence[Cell]:
    """Return the cells at which a board may begin, the likelier ones several times."""
    if variant.rules.mat:
        return [variant.rules.mat.start]
    # A variant's own rules may care where the board lies, and generated games start at (0, 0).
    return _ORIGINS[:1] if _SEE_THE_BOARD.intersection(changed_methods(variant)) else _ORIGINS


class Stock:
    """The pieces that are not yet on the board or in a hand."""

    def __init__(self, variant: Variant) -> None:
        pieces = variant.rules.pieces
        self.faces = faces_of(variant)
        self._sort = {face: sort for sort, piece in enumerate(pieces) for face in piece}
        self._left = [variant.rules.copies] * len(pieces)

    def __len__(self) -> int:
        return sum(self._left)

    def has(self, face: Tile) -> bool:
        """Say whether a piece that can show a face is left."""
        return face in self._sort and self._left[self._sort[face]] > 0

    def has_all(self, faces: Iterable[Tile]) -> bool:
        """Say whether enough pieces are left to show these faces of the game at once."""
        sorts = [self._sort[face] for face in faces]
        return all(sorts.count(sort) <= self._left[sort] for sort in sorts)

    def offer(self, index: int) -> Iterator[Tile]:
        """Yield the faces that are left, nearest to an index first."""
        return filter(self.has, from_index(self.faces, index))

    def remove(self, face: Tile) -> None:
        """Take out the piece that shows a face."""
        self._left[self._sort[face]] -= 1

    def take(self, index: int, wanted: Callable[[Tile], bool] = lambda face: True) -> Tile:
        """Take out the nearest face that is wanted, or else the nearest."""
        face = next(filter(wanted, self.offer(index)), None) or next(self.offer(index))
        self.remove(face)
        return face


class BoardBuilder:
    """A legal board that grows by one piece at a time."""

    def __init__(self, variant: Variant, origin: Cell) -> None:
        self.variant = variant
        self.supply = Stock(variant)
        self.board = Board()
        self._origin = origin
        self._fitting: Mapping[Cell, Sequence[Tile]] = {origin: self.supply.faces}
        # Newest first, so that index 0 carries a line on, and deleting an early step moves little.
        self._border = [origin]
        #: Cells in which `lay_near` and `lay_toward` lay no single piece.
        self.keep_clear: Collection[Cell] = ()

    def lay_all(self, board: Board) -> bool:
        """Lay a whole board as the first pieces. Say whether the variant lets them go down."""
        if board and "veto" not in changed_methods(self.variant):
            self.take_over(board, board)
            return True
        runs = [*(line.cells for line in lines(board)), *([cell] for cell in board)]
        while len(self.board) < len(board):
            plays = ({cell: board[cell] for cell in run if cell not in self.board} for run in runs)
            if not any(map(self.lay, plays)):
                return False
        return True

    def lay_near(self, cell_index: int, face_index: int, room: int) -> bool:
        """Lay the nearest legal piece, or up to `room` at once. Say whether anything fitted."""
        if any(self._lay_in(cell, face_index) for cell in from_index(self._border, cell_index)):
            return True
        if "veto" not in changed_methods(self.variant):
            return False
        return self._lay_several(cell_index, list(self.supply.offer(face_index)), room)

    def lay_toward(self, goal: Cell, face_index: int) -> bool:
        """Lay a piece as near to a cell as can be. Say whether anything fitted."""
        return any(self._lay_in(cell, face_index) for cell in nearest_first(self._border, goal))

    def lay_in_block(self, cell_index: int) -> bool:
        """Lay one more piece of the square that has a color in each row and a shape in each column.

        Its holes join runs and offer double Qwirkles, and once it is full nothing fits.
        """
        colors, shapes = traits_of(self.supply.faces)
        for cell in from_index(self._border, cell_index):
            x, y = cell.x - self._origin.x, cell.y - self._origin.y
            if 0 <= x < len(shapes) and 0 <= y < len(colors):
                face = Tile(colors[y], shapes[x])
                if self.supply.has(face) and self.lay({cell: face}):
                    return True
        return False

    def welcome(self) -> set[Tile]:
        """Return the faces that the line rules let go somewhere."""
        return {face for cell in self._border for face in self._fitting[cell]}

    def lay(self, pieces: Mapping[Cell, Tile]) -> bool:
        """Lay pieces of the supply as one play, if that is legal. Say whether it was."""
        try:
            self.take_over(placed(self.board, Place(pieces), variant=self.variant), pieces)
        except IllegalMoveError:
            return False
        return True

    def _lay_in(self, cell: Cell, face_index: int) -> bool:
        fitting = list(filter(self.supply.has, self._fitting[cell]))
        if not fitting or cell in self.keep_clear:
            self._border.remove(cell)  # Lines only grow and the supply only shrinks.
            return False
        nearest = bisect_left(fitting, self.supply.faces[face_index % len(self.supply.faces)])
        return any(self.lay({cell: face}) for face in from_index(fitting, nearest))

    def _lay_several(self, index: int, faces: list[Tile], room: int) -> bool:
        """Try longer plays, since a veto may allow one and none of its parts."""
        groups = [[face for face in faces if one in (face.color, face.shape)] for one in _TRAITS]
        for size in range(2, min(room, _LONGEST_TRIED) + 1):
            for group in groups:
                plays = placements(self.board, group[:size], variant=self.variant)
                for place in from_index(plays, index):
                    if self.supply.has_all(face for _, face in place.tiles):
                        return self.lay(dict(place.tiles))
        return False

    def take_over(self, board: Board, pieces: Mapping[Cell, Tile]) -> None:
        """Go on from a board that has these pieces more, without asking the variant."""
        self.board = board
        self._fitting = open_cells(board, variant=published_game(self.variant))
        around: list[Cell] = []
        for cell, face in sorted(pieces.items()):
            self.supply.remove(face)
            around = beside(cell) + around
        cells = dict.fromkeys(around + self._border)
        self._border = [cell for cell in cells if cell in self._fitting]
