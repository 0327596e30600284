"""What a board offers to whoever moves: points for single pieces, and lines to complete."""

from qwirkle_rules._kernel import bits, encoding
from qwirkle_rules._kernel.encoding import FIRST_SLOT, MAX_SLOTS, give_arrays
from qwirkle_rules._kernel.grid import Grid

STEP = encoding.STEP  # Cython can fill a C array by assignment, but not by import.

MOST_POINTS = 24  # two Qwirkles at once; a house rule's higher scores count as this
MOST_LINES = 31


class Targets:
    """A board's `best_for` and `needs`, for the kinds that are still to be played."""

    def __init__(self) -> None:
        self.best_for: list[int]  # by points: the kinds that alone score that, and no more
        self.needs: list[int]  # what each line that could become a Qwirkle lacks, each set once
        self.runs: list[int]
        give_arrays(self, best_for=MOST_POINTS + 1, needs=MOST_LINES, runs=2 * MAX_SLOTS)
        self.lines = self.open_cells = self.top_points = 0
        self.fitting = 0  # the kinds that fit anywhere

    def survey(self, grid: Grid, left: int) -> None:
        """Read a grid, when only the kinds in `left` are off the board."""
        for points in range(MOST_POINTS + 1):
            self.best_for[points] = 0
        open_cells = count = 0
        for slot in range(FIRST_SLOT, grid.slots):
            fits = grid.fits[slot] & left
            if not fits:
                continue
            open_cells += 1
            points = grid.premium[bits.on_mat(grid.cell_of[slot])]
            for axis in range(2):
                before = 4 * slot + 2 * axis
                length = grid.run_length[before] + grid.run_length[before + 1]
                points += grid.setup.points[length]
                self.runs[count] = before
                count += length > 1
            self.best_for[min(points, MOST_POINTS)] |= fits
        self.open_cells = open_cells
        self.fitting = self.top_points = self.lines = 0
        for points in range(MOST_POINTS, 0, -1):
            self.best_for[points] &= ~self.fitting
            self.fitting |= self.best_for[points]
            self.top_points += self.fitting != 0
        for index in range(count):
            self.add_line(grid, self.runs[index], left)

    def add_line(self, grid: Grid, before: int, left: int) -> None:
        """Record the line through an anchor, if its pieces are left and it has room to go on."""
        need = grid.run_fits[before] & grid.run_fits[before + 1] & grid.setup.kinds
        if need & ~left or self.lines == MOST_LINES:
            return
        if need & need - 1:
            cell, step = grid.cell_of[before >> 2], STEP[before >> 1 & 1]
            room = grid.fits[grid.slot_at[cell - (grid.run_length[before] + 1) * step]]
            room |= grid.fits[grid.slot_at[cell + (grid.run_length[before + 1] + 1) * step]]
            if not need & room or need & ~(room | grid.fits[before >> 2]):
                return
        for index in range(self.lines):
            if self.needs[index] == need:
                return
        self.needs[self.lines] = need
        self.lines += 1
