"""Estimating moves by playing on to the mover's next turn, over sampled deals.

Everyone in such a short game chooses by the network, from a few likely moves, and the network says
what the rest of the game is worth. Every candidate meets the same deals and the same rng, so that
luck cancels out of the comparison. And each shuffle is dealt with `CUTS` different cuts, so that
each unseen piece reaches each hand about equally often.

Asking the variant what else a player may do would be slow, so they do as in the published games.
"""

from time import monotonic

from qwirkle_rules._kernel.encoding import CUTS, PLAYING
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Candidate
from qwirkle_rules._kernel.search.candidates import likeliest
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._kernel.search.evaluate import Evaluator, worth_of
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.simulation.game import Simulation, release_simulation
from qwirkle_rules._kernel.simulation.supply import Supply

# How many moves the mover and the opponents choose from.
OWN_CHOICES = 6
OTHERS_CHOICES = 3


class KernelLookahead:
    """Short games from a view. One is worth each seat's gains times its entry in `weights`."""

    def __init__(self, view: Evaluator, network: Network, weights: list[int]) -> None:
        if view is None or network is None:  # Compiled code would not notice.
            raise TypeError("Looking ahead needs a view and a network.")
        self.view, self.network, self.weights = view, network, weights
        self.seat = self.view.position.seat
        self.judges_endings = self.view.referee.judges_endings
        self.undealt, self.dealt = Supply(), Supply()
        self.best_worth = 0  # of the move that `choose` last returned

    def samples(self, candidates: list[Candidate], deals: range, deadline: float) -> list[int]:
        """Return, deal by deal, each candidate's worth in units of `1 / ONE`.

        A deal is a seed. The list ends early, perhaps within a deal, at the `deadline`, which is a
        time of `time.monotonic`.
        """
        game, rng = self.view.borrow(), self.view.rng
        self.undealt.copy(game.supply)
        game.asks_for_offers = False
        size, idle, rerolls = game.generator.grid.size, game.idle, game.rerolls
        worths: list[int] = []
        for seed in deals:
            rng.state = seed // CUTS
            self.dealt.guess(self.undealt, rng, seed % CUTS * self.undealt.bag_size // CUTS)
            luck = seed
            for candidate in candidates:
                hear_signals()
                if monotonic() > deadline:
                    release_simulation(game)
                    return worths
                rng.state = luck
                game.supply.copy(self.dealt)
                game.restart(self.seat, idle, rerolls)
                worths.append(self.follow(game, candidate))
                game.generator.grid.rewind(size)
        release_simulation(game)
        return worths

    def follow(self, game: Simulation, candidate: Candidate) -> int:
        """Make a move, play on until the mover's next turn, and return what all that is worth."""
        game.make(candidate)
        while game.ending == PLAYING and (game.seat != self.seat or game.rerolls):
            move = self.choose(game, OWN_CHOICES if game.seat == self.seat else OTHERS_CHOICES)
            if move is None:
                game.take_turn(1)
            else:
                game.make(move)
        worth = self.lead(game)
        move = self.choose(game, OWN_CHOICES) if game.ending == PLAYING else None
        if move is None:
            return worth
        if self.judges_endings:
            game.make(move)
            if game.ending != PLAYING:
                return self.lead(game)
        return worth + self.weights[self.seat] * self.best_worth

    def choose(self, game: Simulation, limit: int) -> Candidate | None:
        """Return the best rated of the likeliest moves, or `None` if the player must roll."""
        supply, seat, features = game.supply, game.seat, self.view.features
        plays = game.generator.find_shortlist(supply.kinds[seat], game.finishing_size(), limit)
        features.look(game)
        best = None
        for move in likeliest(plays, supply.hand(seat), game.offers(), supply.bag_size, limit):
            worth = worth_of(move, features, self.network)
            if best is None or worth > self.best_worth:
                best, self.best_worth = move, worth
        return best

    def lead(self, game: Simulation) -> int:
        """Return the weighted sum of the gains."""
        gains = game.gains()
        if game.ending != PLAYING and self.judges_endings:
            gains = self.view.referee.judge(game.position(), gains, game.ending)
        total = 0
        for seat in range(len(gains)):
            total += self.weights[seat] * gains[seat]
        return total * ONE
