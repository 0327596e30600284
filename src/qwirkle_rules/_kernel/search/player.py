"""A player inside a simulation, who chooses by the network."""

from qwirkle_rules._kernel.encoding import MAX_HAND
from qwirkle_rules._kernel.search.candidates import Candidates
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._kernel.search.features import Features
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.simulation.game import Simulation

WORTH_OF_A_WIN = 1 << 30


class Player:
    """Rates the likeliest moves of whoever is to move in a game, and makes the best."""

    def __init__(self, game: Simulation, network: Network) -> None:
        if network is None:  # Compiled code would not notice.
            raise TypeError("Rating needs a network.")
        self.game, self.network = game, network
        self.features, self.candidates = Features(game), Candidates(game)
        self.best_worth = 0  # of the move that `choose` last selected
        self.ends_game = False  # whether that move does

    def worth_of(self, move: int, play: int, points: int) -> int:
        """Return a move's points and its afterstate's value, in units of `1 / ONE` point."""
        self.features.describe(move, play)
        return points * ONE + self.network.value(self.features)

    def choose(self, limit: int) -> int:
        """Select the best of `limit` candidates, once any rolls that are forced have been made."""
        while self.gather(limit) == 0:
            self.game.supply.select_all_but(self.game.seat, 0, MAX_HAND)
            self.game.roll()
        self.features.look()
        best = top = index = 0
        while index < self.candidates.size or self.adds_a_pass(top):
            self.candidates.select(index)
            points = self.candidates.points
            rank = worth = self.worth_of(self.candidates.move, self.candidates.play, points)
            ends_game = self.features.row[0] != 0
            if ends_game:  # A win comes before any points, and a loss after all.
                rank += WORTH_OF_A_WIN * self.game.verdict(points)
            if index == 0 or rank > top:
                best, top, self.best_worth, self.ends_game = index, rank, worth, ends_game
            index += 1
        self.candidates.select(best)
        return 0

    def adds_a_pass(self, top: int) -> bool:
        """Add the pass if it wins at once, or if the `top` candidate loses at once."""
        wins = self.game.idle + 1 >= self.game.stall_turns and self.game.verdict(0) > 0
        is_needed = wins or top < -WORTH_OF_A_WIN // 2
        return is_needed and self.candidates.add_pass(self.game.alternatives())

    def gather(self, limit: int) -> int:
        """List the candidates, and return how many there are."""
        hand, finishing_size = self.game.supply.kinds[self.game.seat], self.game.finishing_size()
        self.game.generator.find_shortlist(hand, finishing_size, self.game.opening_size(), limit)
        self.candidates.gather(self.game.alternatives(), limit)
        return self.candidates.size

    def make_move(self) -> int:
        """Make the selected candidate."""
        return self.game.make(self.candidates.move, self.candidates.play, self.candidates.points)
