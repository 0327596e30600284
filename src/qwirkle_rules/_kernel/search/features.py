"""An afterstate as numbers: the table once a move is made, and before chance has its say.

No feature reads a hidden piece, or names a color, a shape or a cell. `columns` has their names.
They are public, so a better set must come beside this one.
"""

from qwirkle_rules._kernel.board.layout import size_of
from qwirkle_rules._kernel.encoding import (
    ANY_OPPONENT,
    CERTAIN,
    EXCHANGE,
    GROUPS,
    KEEPS_TURN,
    MOVER,
    NEXT_PLAYER,
    PASS,
    PLACE,
    REROLL,
    give_arrays,
)
from qwirkle_rules._kernel.intrinsics import lowest, popcount
from qwirkle_rules._kernel.search.columns import COLUMNS, LARGEST, ONE, UNITS
from qwirkle_rules._kernel.search.odds import Odds
from qwirkle_rules._kernel.search.targets import Targets
from qwirkle_rules._kernel.simulation.game import Simulation

BIG_PLAY = 12  # points


def turns_to_empty(kinds: int) -> int:
    """Return how many plays would use up some kinds, each the largest group that is left."""
    turns = 0
    while kinds:
        largest = size = 0
        for group in range(12):
            held = popcount(kinds & GROUPS[group])
            if held > size:
                largest, size = group, held
        if size == 1:
            return turns + popcount(kinds)
        kinds &= ~GROUPS[largest]
        turns += 1
    return turns


class Features:
    """Describes each move of a game's position in turn, as a `row`."""

    def __init__(self, game: Simulation) -> None:
        self.game = game
        self.grid, self.supply = self.game.generator.grid, self.game.supply
        self.odds = Odds()
        self.targets = Targets()
        self.row: list[int]
        self.totals: list[int]  # room for a network to work in, since threads share networks
        give_arrays(self, row=COLUMNS, totals=UNITS)
        self.column = 0  # the next to be written
        self.old_qwirkles = 0  # the kinds that made one by themselves before the move
        self.is_surveyed = False  # whether `targets` are those after any move that places nothing
        # After the move:
        self.kept = self.held = self.draws = self.bag_size = 0

    def look(self) -> None:
        """Take the game's position, from the side of its player to move."""
        self.odds.look(self.game)
        self.targets.survey(self.grid, self.odds.elsewhere)
        self.old_qwirkles = self.targets.completing
        self.is_surveyed = False

    def describe(self, move: int, play: int) -> int:
        """Make a move as far as its draws or rolls, fill the row, and take the move back.

        An exchange or a re-roll is of the supply's selected pieces.
        """
        seat, size = self.game.seat, self.grid.size
        given = self.supply.selected_size if move & (EXCHANGE | REROLL) else 0
        if move == PLACE:
            self.supply.take_all(seat, self.grid.lay_play(play))
        left = self.odds.elsewhere
        for index in range(given):
            self.supply.take(seat, self.supply.selected[index])
            left |= self.game.setup.face_set[self.supply.selected[index]]
        left |= self.supply.faces_held(seat)
        self.count_pieces(move, given)
        if move == PLACE or not self.is_surveyed:
            self.targets.survey(self.grid, left)
            self.targets.find_lines(self.grid, left)
            self.is_surveyed = move != PLACE
        for column in range(COLUMNS):
            self.row[column] = 0
        self.column = 0
        if self.ends_game(move):
            self.add(1)
        else:
            self.add(0)
            self.describe_turn(move)
            self.describe_hand()
            self.describe_groups(left)
            self.describe_lines()
            self.describe_plays()
        for index in range(given):
            self.supply.give(seat, self.supply.selected[index])
        for index in range(size, self.grid.size):
            self.supply.give(seat, self.grid.laid[index] & 255)
        self.grid.rewind(size)
        return 0

    def count_pieces(self, move: int, given: int) -> None:
        """Work out what the mover keeps, and what they may come by before they next place."""
        seat = self.game.seat
        self.kept, self.held = self.supply.kinds[seat], self.supply.held[seat]
        self.bag_size = self.supply.left_in_bag()
        self.draws = given if move & EXCHANGE else 0
        if move == PLACE:
            self.draws = max(0, min(self.game.setup.hand_size[seat] - self.held, self.bag_size))
            self.bag_size -= self.draws
        self.odds.draw(MOVER, self.draws)
        if move == REROLL:
            self.draws = given
            for index in range(given):
                self.odds.roll(MOVER, self.game.setup, self.supply.selected[index])
        elif self.game.setup.rolls:
            self.odds.hold(MOVER, self.game, seat)

    def ends_game(self, move: int) -> bool:
        """Say whether the mover has gone out, or nothing can be placed, or the game has stalled."""
        if move == PLACE:
            return self.held + self.draws == 0 or not self.targets.fitting
        return not move & (REROLL | KEEPS_TURN) and self.game.idle + 1 >= self.game.stall_turns

    def describe_turn(self, move: int) -> None:
        """Write the kind of move, the players and the bag."""
        self.add(move & EXCHANGE != 0)
        self.add(move == REROLL)
        self.add(move & PASS != 0)
        self.add(max(0, min(self.odds.opponents, 3) - 1))
        self.add_chance(min(self.bag_size, 108) * CERTAIN // 6)
        self.add(self.bag_size < 12)
        self.add(self.bag_size < 24)
        for size in range(7):
            self.add(self.bag_size == size)

    def describe_hand(self) -> None:
        """Write how many pieces are kept, and how easy they are to play."""
        for size in range(7):
            self.add(min(self.held, 6) == size)
        self.add(self.held - popcount(self.kept))
        self.add(turns_to_empty(self.kept))
        self.add(popcount(self.kept & ~self.targets.fitting))
        self.add(popcount(self.kept & ~self.odds.elsewhere))
        copies, rest = 0, self.kept
        while rest:
            copies += min(self.odds.copies[lowest(rest)], 3)
            rest &= rest - 1
        self.add(copies)
        total = 0
        for points in range(1, self.targets.top_points + 1):
            total += points * popcount(self.kept & self.targets.best_for[points])
        self.add_chance(total * CERTAIN // max(1, popcount(self.kept)))

    def describe_groups(self, left: int) -> None:
        """Write the kept groups of one color or one shape, by size."""
        for group in range(12):
            size = popcount(self.kept & GROUPS[group])
            if size > 1:
                lacking = GROUPS[group] & self.game.setup.kinds & ~self.kept
                column = self.column + 4 * (min(size, 5) - 2)
                self.row[column] += ONE
                self.row[column + 1] += ONE * (lacking & ~left != 0)
                self.row[column + 2] += CERTAIN - self.odds.of_none(MOVER, lacking) >> 7
                self.row[column + 3] += self.odds.of_all(MOVER, lacking) >> 7
        self.column += 16

    def describe_lines(self) -> None:
        """Write the open lines, by how many pieces they lack and how many of those are kept."""
        not_own = not_next = not_any = CERTAIN
        for index in range(self.targets.lines):
            need = self.targets.needs[index]
            lacks, held = popcount(need), popcount(need & self.kept)
            drawn = self.odds.of_all(MOVER, need & ~self.kept)
            safe = self.odds.of_none(ANY_OPPONENT, need & self.kept if held else need)
            completes = self.odds.of_all(NEXT_PLAYER, need)
            column = self.column + 4 * ((lacks - 1) * (lacks + 2) // 2 + held)
            self.row[column] += ONE
            self.row[column + 1] += drawn >> 7
            self.row[column + 2] += self.odds.of_finding(need & ~self.kept) >> 7
            self.row[column + 3] += safe >> 7
            column = self.column + 56 + 2 * (lacks - 1)
            self.row[column] += CERTAIN - self.odds.of_none(NEXT_PLAYER, need) >> 7
            self.row[column + 1] += completes >> 7
            not_own = not_own * (CERTAIN - drawn) >> 15
            not_next = not_next * (CERTAIN - completes) >> 15
            if self.odds.opponents > 1:
                completes = self.odds.of_all(ANY_OPPONENT, need)
            not_any = not_any * (CERTAIN - completes) >> 15
        self.column += 64
        self.add_chance(CERTAIN - not_own)
        self.add_chance(CERTAIN - not_next)
        self.add_chance(CERTAIN - not_any)
        still_open = self.targets.completing & self.old_qwirkles
        self.add_chance(CERTAIN - self.odds.of_none(NEXT_PLAYER, still_open))

    def describe_plays(self) -> int:
        """Write what the mover and the next player could score on this board."""
        is_last = self.bag_size == 0
        self.add_chance(self.targets.open_cells * CERTAIN // 8)
        finishing_size = self.held if is_last and not self.draws else 0
        self.game.generator.find_best(self.kept, finishing_size, 1)
        points, size = self.game.generator.best_points, size_of(self.game.generator.best)
        self.add(points)
        self.add(size)
        self.add(points >= BIG_PLAY)
        self.add(is_last and size == self.held + self.draws)
        self.add_chance(self.best_single(MOVER, points))
        single = self.best_single(NEXT_PLAYER, 0)
        self.add_chance(single)
        self.add_chance(self.best_single(ANY_OPPONENT, 0) if self.odds.opponents > 1 else single)
        self.add_chance(self.best_single(NEXT_PLAYER, 6))
        self.add_chance(self.odds.of_none(NEXT_PLAYER, self.targets.fitting))
        points = size = 0
        if self.odds.next_kinds:
            finishing_size = self.odds.next_held if is_last else 0
            self.game.generator.find_best(self.odds.next_kinds, finishing_size, 1)
            points, size = self.game.generator.best_points, size_of(self.game.generator.best)
        self.add(self.odds.next_kinds != 0)
        self.add(points)
        self.add(points >= BIG_PLAY)
        self.add(is_last and size > 0 and size == self.odds.next_held)
        if is_last:
            twins = self.held - popcount(self.kept)
            self.add(self.held + self.draws)
            self.add(turns_to_empty(self.kept) + twins + self.draws)
            self.add(self.odds.next_held)
            self.add(turns_to_empty(self.odds.next_kinds))
        return 0

    def best_single(self, who: int, floor: int) -> int:
        """Return by how much a player's best single piece can be expected to beat `floor`."""
        missed, total = CERTAIN, 0
        for points in range(self.targets.top_points, floor, -1):
            missed = missed * self.odds.of_none(who, self.targets.best_for[points]) >> 15
            total += CERTAIN - missed
        return total

    def add(self, count: int) -> None:
        """Write a whole number."""
        self.row[self.column] = min(count * ONE, LARGEST)
        self.column += 1

    def add_chance(self, chance: int) -> None:
        """Write a number that is in units of `1 / CERTAIN`."""
        self.row[self.column] = min(chance >> 7, LARGEST)
        self.column += 1
