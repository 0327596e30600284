"""Solving the end of a two-player tile game, when the bag is empty and both hands are known.

It is negamax with alpha-beta pruning and a table of positions. The search is repeated, each time
trying more of the top-scoring plays in every position. The narrow searches find the order in which
to try plays, and the answer is exact once a search has left none out.
"""

from time import monotonic

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import PASS, PLAYING
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Position
from qwirkle_rules._kernel.rng import Rng
from qwirkle_rules._kernel.simulation.game import borrow_simulation, release_simulation

INFINITE = 10**9
NO_PLAY = 0
WIDTHS = (1, 3, 8, INFINITE)

# Passing twice in a row leads to the same choice again, so more passes change no value.
PASSES_THAT_MATTER = 2

# A full table takes about 100 MB. The search then goes on without adding to it.
MOST_POSITIONS = 500_000


class Endgame:
    """One position's search. A value is the mover's remaining points less the other player's."""

    def __init__(self, setup: Setup, position: Position, may_pass: bool) -> None:
        if len(position.hands) != 2 or position.unseen or position.resigned:
            raise ValueError("The position is past the kernel's limits.")
        self.rng = Rng(0)
        self.game = borrow_simulation(setup, position, None, self.rng)
        passes = min(PASSES_THAT_MATTER, self.game.stall_turns - self.game.idle)
        self.game.stall_turns = PASSES_THAT_MATTER
        self.game.idle = PASSES_THAT_MATTER - passes
        self.may_pass = may_pass
        self.work_left = 0
        self.deadline = 0.0
        # By a 64-bit hash of the pieces laid: the least and the most value, and the best play.
        self.table: dict[int, tuple[int, int, int]] = {}
        self.best = self.width = 0
        self.exact = False

    def solve(self, budget: int, deadline: float) -> tuple[int, int] | None:
        """Return the best play or `NO_PLAY` and its value, if the budget is enough. Call it once.

        The `deadline` is a time of `time.monotonic`.
        """
        self.work_left, self.deadline = budget, deadline
        value = 0
        for width in WIDTHS:
            self.width = width
            self.exact = True
            for key, entry in self.table.items():
                self.table[key] = (-INFINITE, INFINITE, entry[2])
            value = self.value(0, -INFINITE, INFINITE)
            if self.exact or self.work_left < 0:
                break
        release_simulation(self.game)
        return None if self.work_left < 0 else (self.best, value)

    def value(self, laid: int, alpha: int, beta: int) -> int:
        """Return a position's value if it lies between `alpha` and `beta`, else a bound on it."""
        game = self.game
        if game.ending != PLAYING or self.work_left < 0:
            return 0
        key = laid ^ 2 * game.idle + game.seat
        least, most, favorite = self.table.get(key, (-INFINITE, INFINITE, NO_PLAY))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        hear_signals()
        found = game.generator.find_all(game.supply.kinds[game.seat], game.finishing_size(), 1)
        self.work_left -= 2 + len(found) // 6
        if monotonic() > self.deadline:
            self.work_left = -1
        plays = self.worth_trying(found, favorite)
        if self.may_pass or not found:
            plays.append(NO_PLAY)
        best, best_value = NO_PLAY, -INFINITE
        for play in plays:
            value = self.value_of(play, found.get(play, 0), laid, max(alpha, best_value), beta)
            if value > best_value:
                best, best_value = play, value
            if value >= beta or self.work_left < 0:
                break
        if len(self.table) < MOST_POSITIONS or key in self.table:
            self.table[key] = (
                best_value if best_value > alpha else least,
                best_value if best_value < beta else most,
                best,
            )
        self.best = best
        return best_value

    def worth_trying(self, found: dict[int, int], favorite: int) -> list[int]:
        """Return the plays in the order to try them: the best of last time, then by points."""
        plays = sorted(found)
        plays.sort(key=found.__getitem__, reverse=True)
        if favorite in found:
            plays.remove(favorite)
            plays.insert(0, favorite)
        if len(plays) > self.width:
            self.exact = False
            del plays[self.width :]
        return plays

    def value_of(self, play: int, points: int, laid: int, alpha: int, beta: int) -> int:
        """Return the points of a play or a `NO_PLAY`, less the value of the position after it."""
        game = self.game
        grid = game.generator.grid
        size, seat, idle = grid.size, game.seat, game.idle
        if play == NO_PLAY:
            game.make(PASS, 0, 0)
        else:
            game.place(play, points)
        for index in range(size, grid.size):
            self.rng.state = 2 * grid.laid[index] + seat
            laid ^= self.rng.next()
        points -= self.value(laid, points - beta, points - alpha)
        for index in range(size, grid.size):
            game.supply.give(seat, grid.laid[index] & 255)
        grid.rewind(size)
        game.restart(seat, idle, 0)
        return points
