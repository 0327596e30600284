"""Estimating moves by playing on to the mover's next turn, over sampled deals.

Everyone in such a short game chooses by the network, from a few likely moves, and the network says
what the rest of the game is worth. Every candidate meets the same deals and the same rolls, so that
luck cancels out of the comparison. And each shuffle is dealt with `CUTS` different cuts, so that
each unseen piece reaches each hand about equally often.

Asking the variant what else a player may do would be slow, so they do as in the published games.
"""

from time import monotonic

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import CUTS, PLAYING
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Candidate, Judge, Position
from qwirkle_rules._kernel.rng import Rng
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.search.player import Player
from qwirkle_rules._kernel.simulation.game import Simulation, borrow_simulation, release_simulation
from qwirkle_rules._kernel.simulation.supply import Supply

# How many moves the mover and the opponents choose from.
OWN_CHOICES = 6
OTHERS_CHOICES = 3


class ShortGames:
    """Short games from a view. One is worth each seat's gains times its entry in `weights`."""

    def __init__(
        self, setup: Setup, view: Position, judge: Judge, network: Network, weights: list[int]
    ) -> None:
        self.setup, self.view, self.judge = setup, view, judge
        self.network, self.weights = network, weights
        self.seat, self.judges_endings = view.seat, judge.judges_endings

    def samples(self, candidates: list[Candidate], deals: range, deadline: float) -> list[int]:
        """Return, deal by deal, each candidate's worth in units of `1 / ONE`.

        A deal is a seed. The list ends early, perhaps within a deal, at the `deadline`, which is a
        time of `time.monotonic`.
        """
        rng = Rng(0)
        game = borrow_simulation(self.setup, self.view, self.judge, rng)
        player, undealt, dealt = Player(game, self.network), Supply(), Supply()
        undealt.load(self.setup, self.view)
        dealt.load(self.setup, self.view)
        size, idle, rerolls = game.generator.grid.size, game.idle, game.rerolls
        worths: list[int] = []
        for seed in deals:
            rng.state = seed // CUTS
            dealt.guess(undealt, rng, seed % CUTS * undealt.bag_size // CUTS)
            luck = seed
            for move, play, points, kinds in candidates:
                hear_signals()
                if monotonic() > deadline:
                    release_simulation(game)
                    return worths
                rng.state = luck
                game.supply.copy(dealt)
                game.restart(self.seat, idle, rerolls)
                game.supply.select(kinds)
                game.make(move, play, points)
                worths.append(self.follow(game, player))
                game.generator.grid.rewind(size)
        release_simulation(game)
        return worths

    def follow(self, game: Simulation, player: Player) -> int:
        """Play on until the mover's next turn, and return what all that is worth."""
        while game.ending == PLAYING and (game.seat != self.seat or game.turns == 0):
            player.choose(OWN_CHOICES if game.seat == self.seat else OTHERS_CHOICES)
            player.make_move()
        worth = self.lead(game)
        if game.ending != PLAYING:
            return worth
        player.choose(OWN_CHOICES)
        if self.judges_endings:
            player.make_move()
            if game.ending != PLAYING:
                return self.lead(game)
        return worth + self.weights[self.seat] * player.best_worth

    def lead(self, game: Simulation) -> int:
        """Return the weighted sum of the gains."""
        gains = game.gains()
        if game.ending != PLAYING and self.judges_endings:
            gains = self.judge.judge(game.position(), gains, game.ending)
        total = 0
        for seat in range(len(gains)):
            total += self.weights[seat] * gains[seat]
        return total * ONE
