"""Solving the end of a two-player tile game, when the bag is empty and both hands are known.

It is negamax with alpha-beta pruning and a table of positions. The search is repeated, each time
trying more of the top-scoring plays in every position. The narrow searches find the order in which
to try plays, and the answer is exact once a search has left none out.
"""

from time import monotonic

from qwirkle_rules._kernel import bits, simulation
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.protocol import PLAYING, Position, Referee
from qwirkle_rules._kernel.tables import Setup

UNBOUNDED = 10**9
PASS = 0
WIDTHS = (1, 3, 8, UNBOUNDED)

# Passing twice in a row leads to the same choice again, so more passes change no value.
PASSES_THAT_MATTER = 2

# A full table takes about 100 MB. The search then goes on without adding to it.
MOST_POSITIONS = 500_000


class Endgame:
    """One position's search. A value is the mover's remaining points less the other player's."""

    def __init__(self, setup: Setup, position: Position, referee: Referee, may_pass: bool) -> None:
        if len(position.hands) != 2 or position.bag or position.resigned:
            raise ValueError("The position is past the kernel's limits.")
        self.dice = Dice(0)
        self.game = simulation.borrow(setup, position, referee, self.dice)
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
        """Return the best play or `PASS` and its value, if the budget is enough. Call it once.

        The `deadline` is a time of `time.monotonic`.
        """
        self.work_left, self.deadline = budget, deadline
        value = 0
        for width in WIDTHS:
            self.width = width
            self.exact = True
            for key, entry in self.table.items():
                self.table[key] = (-UNBOUNDED, UNBOUNDED, entry[2])
            value = self.value(0, -UNBOUNDED, UNBOUNDED)
            if self.exact or self.work_left < 0:
                break
        simulation.give_back(self.game)
        return None if self.work_left < 0 else (self.best, value)

    def value(self, laid: int, alpha: int, beta: int) -> int:
        """Return a position's value if it lies between `alpha` and `beta`, else a bound on it."""
        game = self.game
        if game.ending != PLAYING or self.work_left < 0:
            return 0
        key = laid ^ 2 * game.idle + game.seat
        least, most, favorite = self.table.get(key, (-UNBOUNDED, UNBOUNDED, PASS))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        bits.hear_signals()
        found = game.finder.find_all(game.supply.kinds[game.seat], game.finishing_size(), 1)
        self.work_left -= 2 + len(found) // 6
        if monotonic() > self.deadline:
            self.work_left = -1
        plays = self.worth_trying(found, favorite)
        if self.may_pass or not found:
            plays.append(PASS)
        best, best_value = PASS, -UNBOUNDED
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
        """Return the points of a play or a `PASS`, less the value of the position after it."""
        game = self.game
        grid = game.finder.grid
        size, seat, idle = grid.size, game.seat, game.idle
        if play == PASS:
            game.pass_turn()
        else:
            game.place(play, points)
        for index in range(size, grid.size):
            self.dice.state = 2 * grid.laid[index] + seat
            laid ^= self.dice.next()
        points -= self.value(laid, points - beta, points - alpha)
        for index in range(size, grid.size):
            game.supply.give(seat, grid.laid[index] & 255)
        grid.rewind(size)
        game.restart(seat, idle, 0)
        return points
