"""The move generator: every placement of a hand, found once and scored as it grows.

A play touches the board, so it fills at least one anchor. It is grown from its first anchor, first
forward along the line, stepping over old pieces, and then backward. Growing backward stops at an
anchor, so no play is found twice.
"""

from qwirkle_rules._kernel import bits, encoding
from qwirkle_rules._kernel import layout as layouts
from qwirkle_rules._kernel.encoding import CELLS, CENTER, MAX_SLOTS, ROW, array_of
from qwirkle_rules._kernel.grid import Grid

# Cython can fill a C array by assignment, but not by import.
MATES = encoding.MATES
STEP = encoding.STEP


class Finder:
    """Finds the plays of one hand on its grid: all of them, or only the best."""

    def __init__(self) -> None:
        self.grid = Grid()
        self.points = array_of(16, 0)  # for a line, by the pieces in it before the newest
        self.finishing_bonus = 0
        self.hand = 0
        self.finishing_size = 0  # how many pieces it takes to go out; 0 while the bag lasts
        self.found: dict[int, int] | None = None
        self.best = 0
        self.best_points = 0
        self.sifted = array_of(MAX_SLOTS, 0)
        # The line that is being grown.
        self.first = 0
        self.axis = 0
        self.step = 0
        self.open_behind = False

    def set_scoring(self, line_length: int, qwirkle_bonus: int, finishing_bonus: int) -> None:
        """Take the numbers by which a variant scores."""
        for others in range(1, 6):
            self.points[others] = others + 1 + (qwirkle_bonus if others + 1 == line_length else 0)
        self.finishing_bonus = finishing_bonus

    def find_all(self, hand: int, finishing_size: int, opening_size: int) -> dict[int, int]:
        """Return the points of each play of the kinds in `hand`."""
        found: dict[int, int] = {}
        self.begin(hand, finishing_size, found)
        self.search(opening_size)
        self.found = None
        return found

    def find_best(self, hand: int, finishing_size: int, opening_size: int) -> int:
        """Return the lowest of the plays with the most points, or 0, and set `best_points`."""
        self.begin(hand, finishing_size, None)
        self.search(opening_size)
        return self.best

    def points_for(self, play: int) -> int:
        """Return the points of a play that touches the grid, or 0 if it is not such a play."""
        cell = layouts.first_cell(play)
        word = layouts.word_of(play)
        hand = anchor = 0
        while word and cell < CELLS:
            if word >> 30:
                bit = 1
                hand |= bit << (word >> 30) - 1
                anchor = anchor or self.grid.slot_at[cell]
            word = (word & 0x3FFFFFFF) << 6
            cell += layouts.step_of(play)
        found: dict[int, int] = {}
        self.begin(hand, 0, found)
        if anchor:
            self.start_at(anchor)
        self.found = None
        return found.get(play, 0)

    def begin(self, hand: int, finishing_size: int, found: dict[int, int] | None) -> None:
        """Forget the last search. Plays go into `found`; without it only the best is kept."""
        self.hand = hand & 0xFFFFFFFFF
        self.finishing_size = finishing_size
        self.found = found
        self.best = 0
        self.best_points = 0

    def search(self, opening_size: int) -> int:
        """Find the plays from every anchor, or the openings if there is none."""
        if self.grid.size == 0:
            return self.open(self.hand, 0, 0, opening_size)
        # Whether an anchor takes a piece is too random to branch on, so they are sifted first.
        hand = self.hand
        count = 0
        for slot in range(1, self.grid.slots):
            self.sifted[count] = slot
            count += self.grid.fits[slot] & hand != 0
        for index in range(count):
            self.start_at(self.sifted[index])
        return 0

    def open(self, usable: int, word: int, size: int, opening_size: int) -> int:
        """Find the openings that go on rightward from the `size` pieces of `word`."""
        points = max(1, self.points[size]) + self.bonus_for(size + 1)
        rest = usable
        while rest:
            kind = bits.lowest(rest)
            rest &= rest - 1
            longer = word | kind + 1 << 30 - 6 * size
            if size + 1 >= opening_size and points >= self.best_points:
                self.keep(CENTER, ROW, longer, points)
            self.open(usable & MATES[kind], longer, size + 1, opening_size)
        return 0

    def start_at(self, slot: int) -> int:
        """Find the plays whose first anchor is `slot`."""
        run = 4 * slot
        in_column = self.beside(run)
        in_row = self.beside(run + 2)
        points = self.points[in_column] + self.points[in_row] + self.bonus_for(1)
        self.first = self.grid.cell_of[slot]
        rest = self.hand & self.grid.fits[slot]
        while rest:
            kind = bits.lowest(rest)
            rest &= rest - 1
            if points >= self.best_points:
                self.keep(self.first, 0, kind + 1 << 30, points)
            if self.hand & MATES[kind]:
                self.start_line(run, kind, in_column, in_row)
                self.start_line(run + 2, kind, in_row, in_column)
        return 0

    def start_line(self, before: int, kind: int, along: int, across: int) -> int:
        """Grow a first piece along one axis, where `along` old pieces lie beside it."""
        fits = self.grid.run_fits[before] & MATES[kind] & self.grid.run_fits[before + 1]
        if self.hand & fits:
            self.axis = before >> 1 & 1
            self.step = STEP[self.axis]
            self.open_behind = (
                self.grid.run_length[before] == 0 and self.grid.slot_at[self.first - self.step] == 0
            )
            ahead = self.grid.run_length[before + 1] + 1
            self.grow(ahead, fits, along + 1, self.points[across], kind + 1 << 30, 1)
        return 0

    def grow(self, ahead: int, fits: int, length: int, crossing: int, word: int, size: int) -> int:
        """Add a piece at either end of a line of `length` that `size` new pieces are in.

        The next empty cell is `ahead` of the first anchor, `fits` is what may join the line, and
        `crossing` is what the new pieces have scored in the lines across it.
        """
        if self.open_behind:
            self.grow_back(self.first - self.step, self.hand & fits, length, crossing, word, size)
        slot = self.grid.slot_at[self.first + ahead * self.step]
        after = 4 * slot + 2 * self.axis + 1
        rest = self.hand & fits & self.grid.fits[slot]
        if not rest or self.grid.run_kinds[after] & ~fits:
            return 0
        fits &= self.grid.run_fits[after]
        joined = self.grid.run_length[after]
        crossing += self.points[self.beside(after ^ 2)]
        points = crossing + self.points[length + joined] + self.bonus_for(size + 1)
        while rest:
            kind = bits.lowest(rest)
            rest &= rest - 1
            longer = word | kind + 1 << 30 - 6 * ahead
            if points >= self.best_points:
                self.keep(self.first, self.axis, longer, points)
            left = fits & MATES[kind]
            if self.hand & left:
                self.grow(ahead + joined + 1, left, length + joined + 1, crossing, longer, size + 1)
        return 0

    def grow_back(
        self, cell: int, usable: int, length: int, crossing: int, word: int, size: int
    ) -> int:
        """Add a piece in `cell`, just before the line, where it has no other neighbour."""
        points = crossing + self.points[length] + self.bonus_for(size + 1)
        behind = cell - self.step
        rest = usable
        while rest:
            kind = bits.lowest(rest)
            rest &= rest - 1
            longer = word >> 6 | kind + 1 << 30
            if points >= self.best_points:
                self.keep(cell, self.axis, longer, points)
            left = usable & MATES[kind]
            if left and self.grid.slot_at[behind] == 0:
                self.grow_back(behind, left, length + 1, crossing, longer, size + 1)
        return 0

    def beside(self, run: int) -> int:
        """Return how many old pieces are in a run and in the one across the cell from it."""
        return self.grid.run_length[run] + self.grid.run_length[run ^ 1]

    def bonus_for(self, size: int) -> int:
        """Return what a play of `size` pieces earns by going out."""
        return self.finishing_bonus if size == self.finishing_size else 0

    def keep(self, cell: int, axis: int, word: int, points: int) -> int:
        """Record a play that scores no less than the best so far."""
        play = layouts.make_play(cell, axis, word)
        if self.found is not None:
            self.found[play] = points
        elif points > self.best_points or play < self.best:
            self.best = play
            self.best_points = points
        return 0
