"""A play that is being built a piece at a time: where it can go on, and its picture in floats.

No rule is known here. The caller brings the legal plays, and these loops only sift them.
"""

from array import array
from bisect import insort
from collections.abc import Iterable
from typing import Any

from qwirkle_rules._kernel.board.layout import (
    after_first,
    cell_in,
    first_cell,
    first_kind,
    size_of,
    step_of,
    word_of,
)
from qwirkle_rules._kernel.encoding import CENTER, KINDS, SIDE

# A sketch's piece is `cell << 8 | kind`, with this bit set if it was added to the board.
ADDED = 64


class Sketch:
    """A board with some pieces added. It never changes.

    Its `slots` are the empty cells beside its `pieces`, and both lists are sorted.
    """

    def __init__(self, pieces: list[int], slots: list[int], added: int, frame: Any) -> None:
        self.pieces = pieces
        self.slots = slots
        self.added = added
        self.frame = frame

    def cell(self, slot: int) -> Any:
        """Return a slot as one of the cells of the caller's frame."""
        return self.frame.cells.get(self.slots[slot]) or self.frame.cell(self.slots[slot])

    def cells(self) -> tuple[Any, ...]:
        """Return `cell` of each slot."""
        return tuple([self.cell(slot) for slot in range(len(self.slots))])

    def with_piece(self, slot: int, kind: int) -> "Sketch":
        """Return the sketch with a slot filled."""
        pieces, slots = self.pieces[:], self.slots[:]
        cell = slots.pop(slot)
        insort(pieces, cell << 8 | ADDED | kind)
        for beside in (cell - SIDE, cell - 1, cell + 1, cell + SIDE):
            if index_of(pieces, beside, 8) < 0 and index_of(slots, beside, 0) < 0:
                insort(slots, beside)
        return Sketch(pieces, slots, self.added + 1, self.frame)

    def plays_through(self, plays: list[int], slot: int, kind: int) -> list[int]:
        """Return the plays that put `kind` in a slot."""
        cell = self.slots[slot]
        return [play for play in plays if kind_laid(play, cell) == kind]

    def completes(self, plays: list[int]) -> bool:
        """Say whether the added pieces are the whole of one of the plays, which all hold them."""
        for play in plays:
            if size_of(play) == self.added:
                return True
        return False

    def ways_on(self, plays: list[int], first: int) -> list[int]:
        """Return `first + KINDS * slot + kind` for each piece that a play has in a slot, sorted."""
        ways = set()
        for play in plays:
            cell = first_cell(play)
            word = word_of(play)
            while word:
                kind = first_kind(word)
                slot = index_of(self.slots, cell, 0) if kind >= 0 else -1
                if slot >= 0:
                    ways.add(first + KINDS * slot + kind)
                word = after_first(word)
                cell += step_of(play)
        return sorted(ways)

    def draw(self, zeros: "array[float]", slots_at: int, on_mat: bool) -> None:
        """Write 15 numbers for each piece from index 0 on, and 3 for each slot from `slots_at` on.

        A piece has six flags for its color, six for its shape, x, y, and 1 if it was added. A slot
        has 1, x and y. Those count from the outermost slots, or from the cells just off a mat.
        """
        left = top = CENTER // SIDE - 1
        if not on_mat:
            left = top = SIDE
            for cell in self.slots:
                left, top = min(left, cell // SIDE), min(top, cell % SIDE)
        row = 0
        for piece in self.pieces:
            cell, kind = cell_of(piece), piece & 63
            zeros[row + kind // 6] = zeros[row + 6 + kind % 6] = 1
            zeros[row + 12] = cell // SIDE - left
            zeros[row + 13] = cell % SIDE - top
            zeros[row + 14] = 1 if piece & ADDED else 0
            row += 15
        row = slots_at
        for cell in self.slots:
            zeros[row] = 1
            zeros[row + 1] = cell // SIDE - left
            zeros[row + 2] = cell % SIDE - top
            row += 3


def sketch_of(layout: bytes, start: int, frame: Any) -> Sketch:
    """Return a layout with nothing added. If it is empty, its one slot is the cell `start`."""
    pieces = []
    for index in range(len(layout) // 4):
        pieces.append(cell_in(layout, index) << 8 | layout[4 * index + 3])
    pieces.sort()
    return Sketch(pieces, empty_beside(pieces) or [start], 0, frame)


def empty_beside(pieces: list[int]) -> list[int]:
    """Return, sorted, the empty cells beside sorted pieces."""
    empty = []
    for step in (-SIDE, -1, 1, SIDE):
        # The cells on one side of the pieces are sorted too, so one walk finds those in use.
        index = 0
        for piece in pieces:
            cell = cell_of(piece) + step
            while index + 1 < len(pieces) and cell_of(pieces[index]) < cell:
                index += 1
            if cell_of(pieces[index]) != cell:
                empty.append(cell)
    empty.sort()
    return list(dict.fromkeys(empty))


def cell_of(piece: int) -> int:
    """Return the cell of a sketch's piece."""
    return piece >> 8


def index_of(ordered: list[int], cell: int, shift: int) -> int:
    """Return where a sorted list has a cell, above `shift` other bits, or -1."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        found = ordered[middle]
        if found >> shift == cell:
            return middle
        if found >> shift < cell:
            low = middle + 1
        else:
            high = middle
    return -1


def kind_laid(play: int, cell: int) -> int:
    """Return the kind that a play lays in a cell, or -1."""
    reached = first_cell(play)
    word = word_of(play)
    while word and reached < cell:
        word = after_first(word)
        reached += step_of(play)
    return first_kind(word) if reached == cell else -1


def tally(counts: "array[float]", at: int, tiles: Iterable[Any], each: int) -> None:
    """Add `each` for each of the caller's tiles to the count of its kind. Kind 0 is `at`."""
    for tile in tiles:
        kind = tile.index
        counts[at + kind] += each
