"""The move generator: every placement of a hand, found once and scored as it grows.

A play touches the board, so it fills at least one anchor. It is grown from its first anchor, first
forward along the line, stepping over old pieces, and then backward. Growing backward stops at an
anchor, so no play is found twice. When only the best play is wanted, `bounds` says which lines
could hold it.
"""

from array import array

from qwirkle_rules._kernel.board.bounds import Bounds
from qwirkle_rules._kernel.board.grid import Grid
from qwirkle_rules._kernel.board.layout import (
    after_first,
    first_cell,
    first_kind,
    make_play,
    mat_index,
    size_of,
    step_of,
    with_first_letter,
    with_letter,
    word_of,
)
from qwirkle_rules._kernel.board.shortlist import Shortlist
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import CELLS, CENTER, COLUMN, MATES, ROW, SIDE, STEP, WALL
from qwirkle_rules._kernel.intrinsics import lowest, only
from qwirkle_rules._kernel.rng import scramble

# What a search keeps of the plays that it finds.
KEEP_BEST, KEEP_SHORTLIST, KEEP_RANDOM, KEEP_WANTED, KEEP_ALL = range(5)


class MoveGenerator:
    """Finds the plays of one hand on its grid: all of them, a shortlist, or only one."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.grid = Grid(setup)
        self.bounds = Bounds()
        self.shortlist = Shortlist()
        self.hand = 0
        self.finishing_size = 0  # how many pieces it takes to go out; 0 while the bag lasts
        self.mode = KEEP_BEST
        self.fewest_points = 0  # Plays with fewer are passed over.
        self.best = self.best_points = 0  # the one play that is kept
        self.salt = self.best_luck = 0  # for choosing at random
        self.count = 0  # of the plays that were found, at random or for the list
        # Each listed play and then its points. A search keeps those of its earlier moves below.
        self.listed, self.room, self.list_start = array("Q", [0]), 0, 0
        # The line that is being grown.
        self.first = 0
        self.axis = 0
        self.step = 0
        self.open_behind = False

    def load(self, setup: Setup, layout: bytes) -> None:
        """Take a game's rules and a board."""
        if setup is not self.setup:
            self.setup = setup
            self.grid.use(setup)
        self.grid.load(layout)

    def find_all(self, hand: int, finishing_size: int, opening_size: int) -> dict[int, int]:
        """Return the points of each play of the kinds in `hand`."""
        found = {}
        for index in range(0, self.list_all(hand, finishing_size, opening_size, 0), 2):
            found[self.listed[index]] = self.listed[index + 1]
        return found

    def list_all(self, hand: int, finishing_size: int, opening_size: int, start: int) -> int:
        """Write every play into `listed` from an index on, and return where they end."""
        self.begin(KEEP_ALL, hand, finishing_size)
        self.list_start = start
        self.start_everywhere(opening_size)
        return start + 2 * self.count

    def find_shortlist(self, hand: int, finishing_size: int, opening_size: int, room: int) -> int:
        """Fill the `shortlist` with up to `room` plays."""
        self.begin(KEEP_SHORTLIST, hand, finishing_size)
        self.shortlist.clear(room)
        return self.start_everywhere(opening_size)

    def find_best(self, hand: int, finishing_size: int, opening_size: int) -> int:
        """Make `best` the lowest of the plays with the most points, or 0."""
        self.begin(KEEP_BEST, hand, finishing_size)
        if self.grid.size == 0:
            self.open(self.hand, 0, 0, opening_size)
        elif self.bounds.rank(self.grid, self.hand, finishing_size):
            self.place_alone(self.bounds.best_alone)
            while self.bounds.take_line(self.best_points, first_cell(self.best)):
                self.start_line(self.bounds.line)
        return 0

    def find_random(self, hand: int, finishing_size: int, opening_size: int, salt: int) -> int:
        """Make `best` any play, or 0. A random `salt` decides, and not the order of the search."""
        self.begin(KEEP_RANDOM, hand, finishing_size)
        self.salt, self.best_luck = salt, 0
        return self.start_everywhere(opening_size)

    def points_for(self, play: int) -> int:
        """Return the points of a play, or 0 if the generator does not find it."""
        cell = first_cell(play)
        word = word_of(play)
        hand = anchor = 0
        while word and cell < CELLS:
            if first_kind(word) >= 0:
                hand |= only(first_kind(word))
                anchor = anchor or self.grid.slot_at[cell]
            word = after_first(word)
            cell += step_of(play)
        self.begin(KEEP_WANTED, hand, 0)
        self.best = play
        if self.grid.size == 0:
            self.open(self.hand, 0, 0, size_of(play))
        elif anchor > WALL:
            self.start_at(anchor)
        return self.best_points

    def begin(self, mode: int, hand: int, finishing_size: int) -> None:
        """Forget the last search."""
        self.mode = mode
        self.hand = hand & self.setup.kinds
        self.finishing_size = finishing_size
        self.best = 0
        self.best_points = self.fewest_points = self.count = 0

    def start_everywhere(self, opening_size: int) -> int:
        """Find every play."""
        if self.grid.size == 0:
            self.open(self.hand, 0, 0, opening_size)
        for index in range(self.bounds.sift(self.grid, self.hand)):
            self.start_at(self.bounds.anchors[index])
        return 0

    def open(self, usable: int, word: int, size: int, opening_size: int) -> int:
        """Find the openings that go on from the `size` pieces of `word`."""
        points = max(1, self.setup.points[size]) + self.bonus_for(size + 1)
        rest = usable
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            longer = with_letter(word, size, kind)
            if size + 1 >= opening_size:
                if self.setup.mat_width:
                    self.open_on_mat(longer, size + 1, points)
                elif points >= self.fewest_points:
                    self.keep(CENTER, ROW, longer, points)
            self.open(usable & MATES[kind], longer, size + 1, opening_size)
        return 0

    def open_on_mat(self, word: int, size: int, points: int) -> int:
        """Find each way to lay a word over the mat's starting cell."""
        start = CENTER + self.setup.start_x * SIDE + self.setup.start_y
        for axis in range(2 if size > 1 else 1):
            for before in range(size):
                first = start - before * STEP[axis]
                total, on_mat = points, True
                for place in range(size):
                    cell = first + place * STEP[axis]
                    total += self.premium_at(cell)
                    on_mat = on_mat and self.grid.slot_at[cell] != WALL
                if on_mat and total >= self.fewest_points:
                    self.keep(first, axis, word, total)
        return 0

    def start_at(self, slot: int) -> int:
        """Find the plays whose first anchor is `slot`."""
        self.place_alone(slot)
        for axis in range(2):
            before = 4 * slot + 2 * axis
            usable = self.hand & self.grid.run_fits[before] & self.grid.run_fits[before + 1]
            if usable & usable - 1:
                self.start_line(before)
        return 0

    def place_alone(self, slot: int) -> int:
        """Find the plays of one piece at an anchor."""
        cell = self.grid.cell_of[slot]
        points = self.beside(4 * slot) + self.beside(4 * slot + 2)
        points += self.premium_at(cell) + self.bonus_for(1)
        rest = self.hand & self.grid.fits[slot]
        while rest and points >= self.fewest_points:
            self.keep(cell, COLUMN, with_letter(0, 0, lowest(rest)), points)
            rest &= rest - 1
        return 0

    def start_line(self, before: int) -> int:
        """Find the longer plays from an anchor, along the axis on which the run `before` lies."""
        self.first = self.grid.cell_of[before >> 2]
        self.axis = before >> 1 & 1
        self.step = STEP[self.axis]
        behind = self.grid.run_length[before]
        self.open_behind = behind == 0 and self.grid.slot_at[self.first - self.step] == 0
        ahead = self.grid.run_length[before + 1] + 1
        crossing = self.beside(before ^ 2) + self.premium_at(self.first)
        in_line = self.grid.run_fits[before] & self.grid.run_fits[before + 1]
        rest = self.hand & self.grid.fits[before >> 2]
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            fits = in_line & MATES[kind]
            if self.hand & fits:
                self.grow(ahead, fits, behind + ahead, crossing, with_letter(0, 0, kind), 1)
        return 0

    def grow(self, ahead: int, fits: int, length: int, crossing: int, word: int, size: int) -> int:
        """Add a piece at either end of a line of `length` that `size` new pieces are in.

        The next empty cell is `ahead` of the first anchor, `fits` is what may join the line, and
        `crossing` is what the new pieces have scored in the lines across it and in premiums.
        """
        if self.open_behind:
            self.grow_back(self.first - self.step, self.hand & fits, length, crossing, word, size)
        cell = self.first + ahead * self.step
        slot = self.grid.slot_at[cell]
        after = 4 * slot + 2 * self.axis + 1
        rest = self.hand & fits & self.grid.fits[slot]
        if not rest or self.grid.run_kinds[after] & ~fits:
            return 0
        fits &= self.grid.run_fits[after]
        joined = self.grid.run_length[after]
        crossing += self.beside(after ^ 2) + self.premium_at(cell)
        points = crossing + self.setup.points[length + joined] + self.bonus_for(size + 1)
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            longer = with_letter(word, ahead, kind)
            if points >= self.fewest_points:
                self.keep(self.first, self.axis, longer, points)
            left = fits & MATES[kind]
            if self.hand & left:
                self.grow(ahead + joined + 1, left, length + joined + 1, crossing, longer, size + 1)
        return 0

    def grow_back(
        self, cell: int, usable: int, length: int, crossing: int, word: int, size: int
    ) -> int:
        """Add a piece in `cell`, just before the line, where it has no other neighbour."""
        crossing += self.premium_at(cell)
        points = crossing + self.setup.points[length] + self.bonus_for(size + 1)
        behind = cell - self.step
        rest = usable
        while rest:
            kind = lowest(rest)
            rest &= rest - 1
            longer = with_first_letter(word, kind)
            if points >= self.fewest_points:
                self.keep(cell, self.axis, longer, points)
            left = usable & MATES[kind]
            if left and self.grid.slot_at[behind] == 0:
                self.grow_back(behind, left, length + 1, crossing, longer, size + 1)
        return 0

    def beside(self, run: int) -> int:
        """Return the points of the line that a piece makes with a run and the one opposite."""
        return self.setup.points[self.grid.run_length[run] + self.grid.run_length[run ^ 1]]

    def premium_at(self, cell: int) -> int:
        """Return what the mat pays for covering a cell."""
        return self.grid.premium[mat_index(cell)]

    def bonus_for(self, size: int) -> int:
        """Return what a play of `size` pieces earns by going out."""
        return self.setup.finishing_bonus if size == self.finishing_size else 0

    def keep(self, cell: int, axis: int, word: int, points: int) -> int:
        """Record a play that has at least the `fewest_points`."""
        play = make_play(cell, axis, word)
        if self.mode == KEEP_BEST:
            if points > self.best_points or play < self.best:
                self.best = play
                self.best_points = self.fewest_points = points
        elif self.mode == KEEP_SHORTLIST:
            self.fewest_points = self.shortlist.offer(play, points)
        elif self.mode == KEEP_RANDOM:
            self.count += 1
            luck = scramble(play ^ self.salt)
            if luck >= self.best_luck:
                self.best, self.best_points, self.best_luck = play, points, luck
        elif self.mode == KEEP_WANTED:
            if play == self.best:
                self.best_points = points
        else:
            index = self.list_start + 2 * self.count
            if index >= self.room:
                self.lengthen_list()
            self.listed[index], self.listed[index + 1] = play, points
            self.count += 1
        return 0

    def lengthen_list(self) -> int:
        """Make more room in `listed`. It is the one step here that needs the GIL."""
        longer = array("Q", [0]) * (2 * self.room + 1024)
        for index in range(self.room):
            longer[index] = self.listed[index]
        self.listed, self.room = longer, len(longer)
        return 0
