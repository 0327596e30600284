"""The moves that are worth rating, chosen by plain rules of thumb."""

from qwirkle_rules._kernel.encoding import (
    EXCHANGE,
    GROUPS,
    MAX_HAND,
    PASS,
    PLACE,
    REROLL,
    give_arrays,
)
from qwirkle_rules._kernel.intrinsics import popcount
from qwirkle_rules._kernel.rng import scramble
from qwirkle_rules._kernel.simulation.game import Simulation

TOO_GOOD_TO_EXCHANGE = 8  # points
MOST_OTHERS = 96  # more than the rules of thumb can give


class Candidates:
    """The likeliest moves of a game's player: the best of a shortlist's plays, and then others.

    Each of the others is its kind of move, and the kinds of piece that it keeps one of. These are
    also the rows of `afterstates`, on whose order trained models depend.
    """

    def __init__(self, game: Simulation) -> None:
        self.game = game
        self.supply, self.plays = self.game.supply, self.game.generator.shortlist
        self.size = self.play_count = self.other_count = self.room = 0
        self.moves: list[int]
        self.kept: list[int]
        self.given: list[int]  # a hash of the pieces, by which repeats are known
        give_arrays(self, moves=MOST_OTHERS, kept=MOST_OTHERS, given=MOST_OTHERS)
        self.move = self.play = self.points = 0  # the one that is selected

    def gather(self, offered: int, limit: int) -> None:
        """List up to `limit` moves: the plays, and up to a third or what is left for the others."""
        self.other_count = 0
        self.room = min(max(limit // 3, limit - self.plays.size), MOST_OTHERS)
        if offered & REROLL:
            # Rolling the cubes that a play does not need costs nothing.
            for index in range(self.plays.size):
                self.add(REROLL, self.plays.kinds[index])
                if index == 0:
                    self.add(REROLL, 0)
            self.keep_groups(REROLL)
        if offered & EXCHANGE:
            if self.plays.size == 0 or self.plays.points[0] < TOO_GOOD_TO_EXCHANGE:
                self.keep_groups(EXCHANGE)
        if self.plays.size == 0:
            self.add_pass(offered)
        self.play_count = min(self.plays.size, limit - self.other_count)
        self.size = self.play_count + self.other_count

    def add_pass(self, offered: int) -> bool:
        """Add the pass if it is offered and there is nothing but plays, and say whether so."""
        if self.other_count or not offered & PASS:
            return False
        self.moves[0], self.kept[0], self.other_count = PASS, 0, 1
        self.size += 1
        return True

    def keep_groups(self, move: int) -> None:
        """Add the moves that give up all but one color or one shape, largest first, then all."""
        held = self.supply.kinds[self.game.seat]
        for size in range(6, 1, -1):
            for group in range(12):
                if popcount(held & GROUPS[group]) == size:
                    self.add(move, held & GROUPS[group])
        self.add(move, 0)

    def add(self, move: int, kept: int) -> None:
        """Add the move that keeps one each of some kinds, if it is new and there is room."""
        if self.other_count >= self.room:
            return
        self.select_pieces(move, kept)
        given = move
        for index in range(self.supply.selected_size):
            given = scramble(given ^ self.supply.selected[index] << 8)
        for index in range(self.other_count):
            if self.given[index] == given:
                return
        if self.supply.selected_size:
            self.moves[self.other_count], self.kept[self.other_count] = move, kept
            self.given[self.other_count] = given
            self.other_count += 1

    def select(self, index: int) -> None:
        """Set `move`, `play` and `points`, and have the supply select any pieces given up."""
        if index < self.play_count:
            self.move, self.play = PLACE, self.plays.plays[index]
            self.points = self.plays.points[index]
            self.supply.selected_size = 0
        else:
            self.move, self.play, self.points = self.moves[index - self.play_count], 0, 0
            self.select_pieces(self.move, self.kept[index - self.play_count])

    def select_pieces(self, move: int, kept: int) -> None:
        """Have the supply select the pieces that a move gives up."""
        most = self.supply.left_in_bag() if move == EXCHANGE else MAX_HAND
        self.supply.select_all_but(self.game.seat, kept, 0 if move == PASS else most)
