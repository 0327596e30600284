"""Estimating moves by short greedy games over sampled deals, for the search bot.

Every candidate meets the same deals and the same dice, so that luck cancels out of the comparison.
Asking the variant what a stuck player may do would be slow, so they do as in the published games.
"""

from typing import NamedTuple

from qwirkle_rules._kernel import bits, simulation
from qwirkle_rules._kernel.dice import Dice
from qwirkle_rules._kernel.protocol import EXCHANGE, PLACE, PLAYING, REROLL, Judge, Position
from qwirkle_rules._kernel.simulation import Simulation
from qwirkle_rules._kernel.supply import Supply
from qwirkle_rules._kernel.tables import Setup


class Candidate(NamedTuple):
    """A kind of `move`, with the `play` and its `points` or with the `kinds` that it gives up."""

    move: int
    play: int = 0
    points: int = 0
    kinds: bytes = b""


class Lookahead:
    """One player's position, in which the pieces that they cannot see are dealt again and again.

    The position's bag holds all those pieces. `unknown` of them go to each hand, and `bag_size`
    stay. A game is worth each seat's gains times its entry in `weights`.
    """

    def __init__(
        self,
        setup: Setup,
        position: Position,
        referee: Judge,
        unknown: list[int],
        bag_size: int,
        weights: list[int],
    ) -> None:
        if min(bag_size, *unknown) < 0 or bag_size + sum(unknown) > len(position.bag):
            raise ValueError("The position is past the kernel's limits.")
        self.setup, self.position, self.referee = setup, position, referee
        self.unknown, self.bag_size, self.weights = unknown, bag_size, weights
        self.seat, self.idle, self.rerolls = position.seat, position.idle_turns, position.rerolls
        self.judges_endings = referee.judges_endings
        self.dealt = Supply()
        self.dice = Dice(0)

    def totals(self, candidates: list[Candidate], deals: range, turns: int) -> list[int]:
        """Return each candidate's worth after `turns` turns, added up over the seeds in `deals`."""
        game = simulation.borrow(self.setup, self.position, self.referee, self.dice)
        game.asks_for_offers = False
        size = game.finder.grid.size
        totals = [0] * len(candidates)
        for seed in deals:
            bits.hear_signals()
            self.dice.state = seed
            self.deal()
            luck = self.dice.state
            for index in range(len(candidates)):
                self.dice.state = luck
                game.supply.copy(self.dealt)
                game.restart(self.seat, self.idle, self.rerolls)
                move, play, points, kinds = candidates[index]
                self.follow(game, move, play, points, kinds, turns)
                totals[index] += self.worth(game)
                game.finder.grid.rewind(size)
        simulation.give_back(game)
        return totals

    def deal(self) -> None:
        """Shuffle the unseen pieces, and fill the unknown places in hands."""
        dealt = self.dealt
        dealt.load(self.setup, self.position.hands, self.position.bag, self.seat)
        dealt.shuffle(self.dice)
        for seat in range(dealt.players):
            for _ in range(min(self.unknown[seat], dealt.bag_size)):
                dealt.draw(seat)
        dealt.bag_size = min(self.bag_size, dealt.bag_size)

    def follow(
        self, game: Simulation, move: int, play: int, points: int, kinds: bytes, turns: int
    ) -> int:
        """Make a candidate move, and let everyone play greedily until `turns` turns are over."""
        if move == PLACE:
            game.place(play, points)
        elif move == EXCHANGE:
            game.exchange(kinds)
        elif move == REROLL:
            game.reroll(kinds)
            game.take_turn(1)
        else:
            game.pass_turn()
        for _ in range(turns - 1):
            if game.ending != PLAYING:
                break
            game.take_turn(1)
        return 0

    def worth(self, game: Simulation) -> int:
        """Return the weighted sum of the gains."""
        gains = game.gains()
        if game.ending != PLAYING and self.judges_endings:
            gains = self.referee.judge(game.position(), gains, game.ending)
        total = 0
        for seat in range(len(gains)):
            total += self.weights[seat] * gains[seat]
        return total
