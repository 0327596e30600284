"""Solving the end of a two-player tile game, when the bag is empty and both hands are known.

It is negamax with alpha-beta pruning and a table of positions. The search is repeated, each time
trying more of the top-scoring plays in every position. It is exact once it has left none out, and
until then the last search that finished gives a good guess.
"""

from qwirkle_rules._kernel import bits, queries
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.simulation import Position, Setup
from qwirkle_rules._kernel.supply import Supply

UNBOUNDED = 10**9
PASS = 0
WIDTHS = (1, 3, 8, UNBOUNDED)

# Passing twice in a row leads to the same choice again, so more passes change no value.
PASSES_THAT_MATTER = 2


class Endgame:
    """One position's search. A value is the mover's remaining points less the other player's."""

    def __init__(self, setup: Setup, position: Position, may_pass: bool, budget: int) -> None:
        faces, self.scoring, _, stall_rounds, _ = setup
        self.layout, hands, _, self.mover, idle, _ = position
        self.supply = Supply()
        self.supply.load(faces, hands, b"")
        if self.supply.players != 2 or self.mover not in (0, 1):
            raise ValueError("The position is past the kernel's limits.")
        self.passes = min(PASSES_THAT_MATTER, 2 * stall_rounds - idle)
        self.may_pass = may_pass
        self.work_left = budget
        self.dice = Dice(0)
        # By a 64-bit hash of the pieces laid: the least and the most value, and the best play.
        self.table: dict[int, tuple[int, int, int]] = {}
        self.best = self.width = 0
        self.exact = False

    def solve(self) -> tuple[int, int, bool] | None:
        """Return the best play or `PASS`, its value and whether that is exact. Call it once."""
        self.finder = queries.borrow(self.layout)
        self.finder.set_scoring(self.scoring[0], self.scoring[1], self.scoring[2])
        answer = None
        for width in WIDTHS:
            self.width = width
            self.exact = True
            for key, entry in self.table.items():
                self.table[key] = (-UNBOUNDED, UNBOUNDED, entry[2])
            value = self.value(self.mover, self.passes, 0, -UNBOUNDED, UNBOUNDED)
            if self.work_left < 0:
                break
            answer = self.best, value, self.exact
            if self.exact:
                break
        queries.give_back(self.finder)
        return answer

    def value(self, seat: int, passes: int, laid: int, alpha: int, beta: int) -> int:
        """Return a position's value if it lies between `alpha` and `beta`, else a bound on it."""
        if passes <= 0 or self.work_left < 0:
            return 0
        key = laid ^ 2 * passes + seat
        least, most, favorite = self.table.get(key, (-UNBOUNDED, UNBOUNDED, PASS))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        found = self.finder.find_all(self.supply.kinds[seat], self.supply.held[seat], 1)
        self.work_left -= 2 + len(found) // 6
        best, best_value = PASS, -UNBOUNDED
        for play in self.worth_trying(found, favorite):
            value = self.value_of(play, found[play], seat, laid, max(alpha, best_value), beta)
            if value > best_value:
                best, best_value = play, value
                if value >= beta:
                    break
        if best_value < beta and (self.may_pass or not found):
            value = -self.value(1 - seat, passes - 1, laid, -beta, -max(alpha, best_value))
            if value > best_value:
                best, best_value = PASS, value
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

    def value_of(self, play: int, points: int, seat: int, laid: int, alpha: int, beta: int) -> int:
        """Return a play's points, less the value of the position that it leaves."""
        size = self.finder.grid.size
        kinds = self.finder.grid.lay_play(play)
        self.supply.take_all(seat, kinds)
        if self.supply.held[seat]:
            for index in range(size, self.finder.grid.size):
                self.dice.state = 2 * self.finder.grid.laid[index] + seat
                laid ^= self.dice.next()
            points -= self.value(1 - seat, PASSES_THAT_MATTER, laid, points - beta, points - alpha)
        self.finder.grid.rewind(size)
        while kinds:
            self.supply.give(seat, bits.lowest(kinds))
            kinds &= kinds - 1
        return points
