"""Solving the end of a two-player tile game, when the bag is empty and both hands are known.

It is MTD(f): a series of null-window negamax searches, which share a table of positions, closes in
on the value. That is done several times, each time trying more of the top-scoring plays in every
position. The narrow searches find the order in which to try plays, and the answer is exact once a
search has left none out.
"""

from array import array
from time import monotonic

from qwirkle_rules._kernel.board.layout import kinds_in, size_of
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import INFINITE, PASS, PLACE, PLAYING, give_arrays
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._kernel.rng import Rng, scramble
from qwirkle_rules._kernel.simulation.game import borrow_simulation, release_simulation

WIDTHS = (1, 4, INFINITE)
NO_PLAY = 0  # stands for the pass
PROVED = 1  # the stamp of the table's entries from searches that left no play out

# Passing twice in a row leads to the same choice again, so more passes change no value.
PASSES_THAT_MATTER = 2
LONGEST_GAME = 64  # in moves: each piece of two full hands, and a pass before it

# The table has room for a power of two of positions. The largest takes 96 MB.
MOST_POSITIONS = 1 << 21
# An entry: the position's hash, the search's stamp, the bounds on the value, and the best move.
KEY, STAMP, LEAST, MOST, BEST, POINTS, ENTRY_SIZE = range(7)

WORK_BETWEEN_LOOKS = 64  # at the clock, and for Ctrl-C


class Endgame:
    """The search of one position. A value is the mover's remaining points less the other player's.

    `room` is about how many positions the table should hold. Call `release` afterwards.
    """

    def __init__(self, setup: Setup, position: Position, room: int) -> None:
        if len(position.hands) != 2 or position.unseen or position.resigned:
            raise ValueError("The position is past the kernel's limits.")
        self.game = borrow_simulation(setup, position, None, Rng(0))
        self.passes_left = self.game.stall_turns - self.game.idle
        self.game.stall_turns = PASSES_THAT_MATTER
        self.size = min(1 << max(1, room).bit_length(), MOST_POSITIONS)
        self.table = array("q", [0]) * (ENTRY_SIZE * self.size)
        self.killers: list[int]  # by depth: the last play that was good enough there
        give_arrays(self, killers=LONGEST_GAME)
        self.work_left = self.next_look = self.width = self.best = self.best_points = 0
        self.deadline, self.stamp, self.last_stamp = 0.0, PROVED, PROVED
        self.is_exact = False

    def release(self) -> None:
        """Let others borrow the simulation."""
        release_simulation(self.game)

    def solve(
        self, move: tuple[int, int] | None, widest: int, work: int, deadline: float
    ) -> tuple[int, int] | None:
        """Return the best play and its value, or else those of a given play with its points.

        The answer is an estimate unless `widest`, the most plays to try in one position, is
        `INFINITE`. Return `None` if the `work` is not enough, or at the `deadline` of
        `time.monotonic`.
        """
        self.work_left = self.next_look = work
        self.deadline = deadline
        play, points = move or (NO_PLAY, 0)
        # A pass that is given is no choice, so those that matter come after it.
        passes = min(PASSES_THAT_MATTER + (move is not None), self.passes_left)
        self.game.idle = PASSES_THAT_MATTER - passes
        value = 0
        for width in WIDTHS:
            self.last_stamp += 1
            self.width, self.is_exact = min(width, widest), True
            self.stamp = PROVED if self.width == INFINITE else self.last_stamp
            least, most = -INFINITE, INFINITE
            while least < most and self.work_left >= 0:
                goal = max(value, least + 1)
                if move:
                    value = self.search_after(play, points, 0, goal, 0, 0)
                else:
                    value = self.search(0, goal, 0, 0)
                    play = self.best if value >= goal else play
                least, most = (value, most) if value >= goal else (least, value)
            if self.is_exact or self.width == widest or self.work_left < 0:
                break
        return None if self.work_left < 0 else (play, value)

    def search(self, laid: int, goal: int, depth: int, start: int) -> int:
        """Return a bound on the value: a lower one if that reaches the `goal`, else an upper one.

        `laid` is a hash of the pieces laid so far. Plays may be listed from the index `start` on.
        """
        if self.game.ending != PLAYING or self.work_left < 0:
            return 0
        key = scramble(laid ^ 2 * self.game.idle + self.game.seat + 1) >> 1
        entry = ENTRY_SIZE * (key & self.size - 1)
        least, most, favorite, points = -INFINITE, INFINITE, NO_PLAY, -1
        if self.table[entry + KEY] == key:
            favorite, points = self.table[entry + BEST], self.table[entry + POINTS]
            if self.table[entry + STAMP] == PROVED or self.table[entry + STAMP] == self.stamp:
                least, most = self.table[entry + LEAST], self.table[entry + MOST]
        if least >= goal:
            self.best = favorite
            return least
        if most < goal:
            return most
        value = self.try_moves(favorite, points, laid, goal, depth, start)
        if self.work_left < 0:
            return 0
        if value >= goal:
            least, favorite, points = value, self.best, self.best_points
            self.killers[depth] = favorite
        else:
            most = value
        self.table[entry + KEY], self.table[entry + STAMP] = key, self.stamp
        self.table[entry + LEAST], self.table[entry + MOST] = least, most
        self.table[entry + BEST], self.table[entry + POINTS] = favorite, points
        return value

    def try_moves(
        self, favorite: int, points: int, laid: int, goal: int, depth: int, start: int
    ) -> int:
        """Try moves until one reaches the goal and is `best`. Return the highest of their bounds.

        The likeliest come before any are listed: the table's favorite, which has -1 `points` if
        there is none, the top-scoring play, and the play that served at this depth before.
        """
        self.spend(1)
        hand, held = self.game.supply.kinds[self.game.seat], self.game.supply.held[self.game.seat]
        value = -INFINITE
        if points >= 0:
            value = self.search_after(favorite, points, laid, goal, depth, start)
        if value < goal:
            self.game.generator.find_best(hand, held, 1)
            play, points = self.game.generator.best, self.game.generator.best_points
            value = max(value, self.search_after(play, points, laid, goal, depth, start))
            if play == NO_PLAY:
                return value
        play = self.killers[depth]
        if value < goal and play != NO_PLAY and not kinds_in(play) & ~hand:
            points = self.game.generator.points_for(play)
            if points:
                points += self.game.setup.finishing_bonus * (size_of(play) == held)
                value = max(value, self.search_after(play, points, laid, goal, depth, start))
        if value < goal:
            end = self.game.generator.list_all(hand, held, 1, start)
            value = max(value, self.try_listed(start, end, laid, goal, depth))
        if value < goal:
            value = max(value, self.search_after(NO_PLAY, 0, laid, goal, depth, start))
        return value

    def try_listed(self, start: int, end: int, laid: int, goal: int, depth: int) -> int:
        """Do the same with the listed plays, from the most points down to the search's width."""
        self.spend((end - start) >> 5)
        value, room, level = -INFINITE, self.width, INFINITE
        while level and value < goal:
            below = 0  # the most points under this level
            for index in range(start, end, 2):
                play, points = (
                    self.game.generator.listed[index],
                    self.game.generator.listed[index + 1],
                )
                if points < level:
                    below = max(below, points)
                elif points == level and value < goal:
                    if room == 0:
                        self.is_exact = False
                        return value
                    room -= 1
                    value = max(value, self.search_after(play, points, laid, goal, depth, end))
            level = below
        return value

    def search_after(
        self, play: int, points: int, laid: int, goal: int, depth: int, start: int
    ) -> int:
        """Return the same bound for one move, and leave that move as `best`."""
        size, seat, idle = self.game.generator.grid.size, self.game.seat, self.game.idle
        value = points
        if play == NO_PLAY or size_of(play) < self.game.supply.held[seat]:
            self.game.make(PASS if play == NO_PLAY else PLACE, play, points)
            for index in range(size, self.game.generator.grid.size):
                laid ^= scramble(2 * self.game.generator.grid.laid[index] + seat)
            value -= self.search(laid, points - goal + 1, depth + 1, start)
            for index in range(size, self.game.generator.grid.size):
                self.game.supply.give(seat, self.game.generator.grid.laid[index] & 255)
            self.game.generator.grid.rewind(size)
            self.game.restart(seat, idle, 0)
        self.best, self.best_points = play, points
        return value

    def spend(self, work: int) -> int:
        """Count some work, and now and then look at the clock and let Ctrl-C through."""
        self.work_left -= work
        if self.work_left < self.next_look:
            self.next_look = self.work_left - WORK_BETWEEN_LOOKS
            hear_signals()
            if monotonic() > self.deadline:
                self.work_left = -1
        return 0
