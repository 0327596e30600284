"""Choosing where to look for the best play.

Growing plays is slow because its branches cannot be predicted. So each line from each anchor first
gets an upper bound on its points, worked out with arithmetic in place of branches. The lines are
then handed out highest first, until none can beat or tie the best play so far.
"""

from qwirkle_rules._kernel.board.grid import Grid
from qwirkle_rules._kernel.board.layout import mat_index
from qwirkle_rules._kernel.encoding import FIRST_SLOT, GROUPS, MAX_SLOTS, STEP, give_arrays
from qwirkle_rules._kernel.intrinsics import popcount

UNBOUNDED = 2**20


def ranked(points: int, cell: int, name: int) -> int:
    """Return a number that is higher for more points, and then for a cell that comes earlier."""
    return points << 40 | (0xFFFFFF - cell) << 16 | name


def name_of(rank: int) -> int:
    """Return the anchor or the line that was `ranked`."""
    return rank & 0xFFFF


class Bounds:
    """The anchors that take a piece of one hand, and the lines from them that are worth growing.

    A line is named by the run before its anchor, and `ranked` by its bound and by the earliest
    cell at which its plays could begin.
    """

    def __init__(self) -> None:
        self.anchors: list[int]
        self.lines: list[int]
        self.in_group_of: list[int]  # by size: the kinds with at least so many of a group in hand
        give_arrays(self, anchors=MAX_SLOTS, lines=2 * MAX_SLOTS, in_group_of=7)
        self.line_count = self.largest_group = 0
        self.best_alone = 0  # the first of the anchors where one piece scores most
        self.line = 0  # the one that `take_line` took

    def sift(self, grid: Grid, hand: int) -> int:
        """List the `anchors` where a kind of the hand fits, and return how many there are."""
        count = 0
        for slot in range(FIRST_SLOT, grid.slots):
            self.anchors[count] = slot
            count += grid.fits[slot] & hand != 0
        return count

    def rank(self, grid: Grid, hand: int, finishing_size: int) -> bool:
        """Find `best_alone`, and bound each line that might match it. Say whether anything fits."""
        count = self.sift(grid, hand)
        self.count_groups(hand)
        paired = self.in_group_of[2]
        top = candidates = 0
        for index in range(count):
            slot = self.anchors[index]
            cell = grid.cell_of[slot]
            points = grid.premium[mat_index(cell)]
            firsts = paired & grid.fits[slot]
            for axis in range(2):
                before = 4 * slot + 2 * axis
                points += grid.setup.points[grid.run_length[before] + grid.run_length[before + 1]]
                usable = paired & grid.run_fits[before] & grid.run_fits[before + 1]
                self.lines[candidates] = before
                candidates += (firsts != 0) & (usable & usable - 1 != 0)
            top = max(top, ranked(points, cell, slot))
        self.best_alone = name_of(top)
        kept = 0
        for index in range(candidates):
            line = self.bound(grid, paired, name_of(self.lines[index]), finishing_size)
            self.lines[kept] = line
            kept += line >= top - name_of(top)
        self.line_count = kept
        return count > 0

    def count_groups(self, hand: int) -> None:
        """Fill `in_group_of`, and find the `largest_group`."""
        for size in range(7):
            self.in_group_of[size] = 0
        for group in range(12):
            held = hand & GROUPS[group]
            self.in_group_of[popcount(held)] |= held
        self.largest_group = 6
        for size in range(6, 1, -1):
            self.largest_group -= self.in_group_of[size] == 0
            self.in_group_of[size - 1] |= self.in_group_of[size]

    def bound(self, grid: Grid, hand: int, before: int, finishing_size: int) -> int:
        """Return a line ranked by the most that two or more pieces could score in it."""
        slot, axis = before >> 2, before >> 1 & 1
        group = 2
        for size in range(3, self.largest_group + 1):
            group += grid.fits[slot] & self.in_group_of[size] != 0
        usable = hand & grid.run_fits[before] & grid.run_fits[before + 1]
        size = min(group, popcount(usable))
        cell = grid.cell_of[slot]
        step = STEP[axis]
        others = grid.run_length[before] + grid.run_length[before + 1] + size - 1
        across = grid.run_length[before ^ 2] + grid.run_length[before ^ 3]
        points = grid.setup.points[across] + grid.premium[mat_index(cell)]
        points += (size - 1) * grid.setup.top_premium
        points += grid.setup.finishing_bonus * (finishing_size > 0) * (finishing_size <= size)

        # The next empty cell may add a line across, or join a run.
        ahead = cell + (grid.run_length[before + 1] + 1) * step
        second = grid.slot_at[ahead]
        after = 4 * second + 2 * axis + 1
        goes_on = usable & grid.fits[second] != 0
        across = grid.run_length[after ^ 2] + grid.run_length[after ^ 3]
        points += grid.setup.points[across] * goes_on
        points += grid.setup.points[min(others + grid.run_length[after] * goes_on, 5)]

        # A longer play may meet more old pieces, which is rare enough to go without a bound.
        third = grid.slot_at[ahead + step] != 0
        fourth = grid.slot_at[ahead + 2 * step] != 0
        meets_more = (size > 2) & third | (size > 3) & fourth | (size > 4)
        points |= UNBOUNDED * (goes_on & meets_more)
        return ranked(points, cell - (size - 1) * step, before)

    def take_line(self, points: int, cell: int) -> bool:
        """Take the highest `line`, if it could better a play of `points` that begins at `cell`."""
        pick = top = 0
        for index in range(self.line_count):
            pick = index if self.lines[index] > top else pick
            top = max(top, self.lines[index])
        if top < ranked(points, cell, 0):
            return False
        self.line = name_of(top)
        self.line_count -= 1
        self.lines[pick] = self.lines[self.line_count]
        return True
