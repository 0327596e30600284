"""What a board offers to whoever moves: points for single pieces, and lines to complete."""

from qwirkle_rules._kernel.board.grid import Grid
from qwirkle_rules._kernel.board.layout import mat_index
from qwirkle_rules._kernel.encoding import FIRST_SLOT, MAX_SLOTS, STEP, give_arrays
from qwirkle_rules._kernel.intrinsics import popcount

MOST_POINTS = 24  # two Qwirkles at once; a house rule's higher scores count as this
MOST_LINES = 31


class Targets:
    """A board's `best_for` and `needs`, for the kinds that are still to be played."""

    def __init__(self) -> None:
        self.best_for: list[int]  # by points: the kinds that alone score that, and no more
        self.needs: list[int]  # what each line that could become a Qwirkle lacks, sorted, each once
        self.runs: list[int]
        give_arrays(self, best_for=MOST_POINTS + 1, needs=MOST_LINES, runs=2 * MAX_SLOTS)
        self.lines = self.run_count = self.open_cells = self.top_points = 0
        self.fitting = 0  # the kinds that fit anywhere
        self.completing = 0  # those that make a Qwirkle by themselves

    def survey(self, grid: Grid, left: int) -> None:
        """Read a grid, when only the kinds in `left` are off the board."""
        for points in range(MOST_POINTS + 1):
            self.best_for[points] = 0
        open_cells = count = completing = 0
        for slot in range(FIRST_SLOT, grid.slots):
            fits = grid.fits[slot] & left
            if not fits:
                continue
            open_cells += 1
            points = grid.premium[mat_index(grid.cell_of[slot])]
            for axis in range(2):
                before = 4 * slot + 2 * axis
                length = grid.run_length[before] + grid.run_length[before + 1]
                points += grid.setup.points[length]
                self.runs[count] = before
                count += length > 1
                completing |= fits * (length + 1 == grid.setup.line_length)
            self.best_for[min(points, MOST_POINTS)] |= fits
        self.open_cells, self.run_count, self.completing = open_cells, count, completing
        self.fitting = self.top_points = 0
        for points in range(MOST_POINTS, 0, -1):
            self.best_for[points] &= ~self.fitting
            self.fitting |= self.best_for[points]
            self.top_points += self.fitting != 0

    def find_lines(self, grid: Grid, left: int) -> None:
        """Fill `needs`, after a `survey` of the same grid."""
        self.lines = 0
        for index in range(self.run_count):
            self.add_line(grid, self.runs[index], left)

    def add_line(self, grid: Grid, before: int, left: int) -> None:
        """Record the line through an anchor, if its pieces are left and it has room to go on."""
        need = grid.run_fits[before] & grid.run_fits[before + 1] & grid.setup.kinds
        length = grid.run_length[before] + grid.run_length[before + 1]
        if need & ~left or length + popcount(need) < grid.setup.line_length:
            return
        if need & need - 1:
            cell, step = grid.cell_of[before >> 2], STEP[before >> 1 & 1]
            room = grid.fits[grid.slot_at[cell - (grid.run_length[before] + 1) * step]]
            room |= grid.fits[grid.slot_at[cell + (grid.run_length[before + 1] + 1) * step]]
            if not need & room or need & ~(room | grid.fits[before >> 2]):
                return
        self.insert(need)

    def insert(self, need: int) -> None:
        """Keep `needs` sorted, so that the order in which a board was laid leaves no trace."""
        place = 0
        for index in range(self.lines):
            if self.needs[index] == need:
                return
            place += self.needs[index] < need
        self.lines = min(self.lines + 1, MOST_LINES)
        for index in range(self.lines - 1, place, -1):
            self.needs[index] = self.needs[index - 1]
        if place < self.lines:
            self.needs[place] = need
