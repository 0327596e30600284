"""Estimating moves by playing on over sampled deals: for a turn or two, or to the end.

Everyone in such a game chooses by the network, from a few likely moves, and the network says what
any rest of the game is worth. Every candidate meets the same deals and the same rolls, so that luck
cancels out of the comparison. And each shuffle is dealt with `CUTS` different cuts, so that each
unseen piece reaches each hand about equally often.
"""

from time import monotonic

from qwirkle_rules._kernel.board.tables import Setup
from qwirkle_rules._kernel.encoding import CUTS, MAX_PLAYERS, PLAYING, give_arrays
from qwirkle_rules._kernel.intrinsics import hear_signals
from qwirkle_rules._kernel.position import Candidate, Position
from qwirkle_rules._kernel.rng import Rng
from qwirkle_rules._kernel.search.columns import ONE
from qwirkle_rules._kernel.search.network import Network
from qwirkle_rules._kernel.search.player import Player
from qwirkle_rules._kernel.simulation.game import Simulation, borrow_simulation, release_simulation
from qwirkle_rules._kernel.simulation.supply import Supply


class SampledGames:
    """Games from a view. A lead is each seat's gains times its entry in `weights`.

    Each stops when the mover has had `more_turns` more and is to move again. If that is none, the
    worth of the mover's best move then stands for the rest of the game. The two `limits` are how
    many moves the mover chooses from, and how many each other player does.
    """

    def __init__(
        self,
        setup: Setup,
        view: Position,
        scores: list[int],
        sides: list[int],
        weights: list[int],
        network: Network,
        more_turns: int,
        limits: tuple[int, int],
    ) -> None:
        self.setup, self.view, self.scores, self.sides = setup, view, scores, sides
        self.network, self.seat, self.more_turns = network, view.seat, more_turns
        self.own_choices, self.others_choices = limits
        self.weights: list[int]
        give_arrays(self, weights=MAX_PLAYERS)
        for seat in range(min(len(weights), MAX_PLAYERS)):
            self.weights[seat] = weights[seat]

    def samples(
        self, candidates: list[Candidate], deals: range, deadline: float
    ) -> list[tuple[int, int]]:
        """Return, deal by deal, each candidate's lead in units of `1 / ONE`, and its winners.

        Those are seats, one bit each, or 0 if the game went on. A deal is a seed. The list ends
        early, perhaps within a deal, at the `deadline`, which is a time of `time.monotonic`.
        """
        rng = Rng(0)
        game = borrow_simulation(self.setup, self.view, None, rng)
        game.keep_score(self.scores, self.sides)
        player, undealt, dealt = Player(game, self.network), Supply(), Supply()
        undealt.load(self.setup, self.view)
        dealt.load(self.setup, self.view)
        size, idle, rerolls = game.generator.grid.size, game.idle, game.rerolls
        results: list[tuple[int, int]] = []
        for seed in deals:
            rng.state = seed // CUTS
            dealt.guess(undealt, rng, seed % CUTS * undealt.bag_size // CUTS)
            luck = seed
            for move, play, points, kinds in candidates:
                hear_signals()
                if monotonic() > deadline:
                    release_simulation(game)
                    return results
                rng.state = luck
                game.supply.copy(dealt)
                game.restart(self.seat, idle, rerolls)
                game.supply.select(kinds)
                game.make(move, play, points)
                lead = self.follow(game, player)
                results.append((lead, 0 if game.ending == PLAYING else game.winners(0)))
                game.generator.grid.rewind(size)
        release_simulation(game)
        return results

    def follow(self, game: Simulation, player: Player) -> int:
        """Play on from the mover's move, and return the lead that it comes to."""
        lead = own_turns = 0
        while game.ending == PLAYING:
            own_turns += game.seat == self.seat and game.turns > 0 and game.rerolls == 0
            if own_turns > self.more_turns > 0:
                break
            player.choose(self.own_choices if game.seat == self.seat else self.others_choices)
            if own_turns > self.more_turns and not player.ends_game:
                lead = self.weights[self.seat] * player.best_worth
                break
            player.make_move()
        for seat in range(game.supply.players):
            lead += self.weights[seat] * game.gained[seat] * ONE
        return lead
