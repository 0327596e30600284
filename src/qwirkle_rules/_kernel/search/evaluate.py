"""Describing and rating the moves of one player's view, with no look ahead."""

from array import array

from qwirkle_rules._kernel.board.shortlist import Shortlist
from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Candidate, Judge, Position
from qwirkle_rules._kernel.search.candidates import likeliest
from qwirkle_rules._kernel.search.columns import COLUMNS, ONE
from qwirkle_rules._kernel.search.features import Features
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.simulation.game import Simulation, borrow_simulation, release_simulation
from qwirkle_rules._kernel.simulation.rng import Rng


def worth_of(candidate: Candidate, features: Features, network: Network) -> int:
    """Return a move's points and its afterstate's value, in units of `1 / ONE` point."""
    move, play, points, kinds = candidate
    features.describe(move, play, kinds)
    return points * ONE + network.value(features)


class Evaluator:
    """A view. Its position's bag has all the unseen pieces, `unknown` of them for each hand."""

    def __init__(
        self, setup: Setup, position: Position, referee: Judge, unknown: list[int], bag_size: int
    ) -> None:
        self.setup, self.position, self.referee = setup, position, referee
        self.unknown, self.bag_size = unknown, bag_size
        self.features = Features()
        self.rng = Rng(0)

    def likeliest(self, points: dict[int, int], offered: int, limit: int) -> list[Candidate]:
        """Return up to `limit` moves, given the legal plays and the other kinds of move."""
        plays = Shortlist()
        plays.clear(limit)
        fewest = 0
        for play, scored in points.items():
            if plays.size < plays.room or scored >= fewest:
                fewest = plays.offer(play, scored)
        hand = self.position.hands[self.position.seat]
        return likeliest(plays, hand, offered, self.bag_size, limit)

    def rows(self, candidates: list[Candidate]) -> "array[float]":
        """Return the features after each legal move, row after row."""
        game = self.borrow()
        self.features.look(game)
        table = array("f", [0]) * (COLUMNS * len(candidates))
        cells, end, unit = table, 0, 1.0 / ONE
        for move, play, _, kinds in candidates:
            hear_signals()
            self.features.describe(move, play, kinds)
            for column in range(COLUMNS):
                cells[end + column] = self.features.row[column] * unit
            end += COLUMNS
        release_simulation(game)
        return table

    def worths(self, candidates: list[Candidate], network: Network) -> list[int]:
        """Return `worth_of` each legal move."""
        if network is None:  # Compiled code would not notice.
            raise TypeError("Rating needs a network.")
        game = self.borrow()
        self.features.look(game)
        worths = []
        for candidate in candidates:
            hear_signals()
            worths.append(worth_of(candidate, self.features, network))
        release_simulation(game)
        return worths

    def borrow(self) -> Simulation:
        """Return a simulation of the view, with its unknown pieces not dealt."""
        game = borrow_simulation(self.setup, self.position, self.referee, self.rng)
        game.supply.leave_unknown(self.unknown, self.bag_size)
        return game
