"""Estimating moves over the same sampled deals, with more deals for the better moves.

This is sequential halving. Leads are added up in integers, so a seed fixes them on any machine.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot, sqrt
from typing import NamedTuple

from qwirkle_rules import Move, teams
from qwirkle_rules._search.api import CUTS, ONE, Lookahead, Ratings, Sample, random_below
from qwirkle_rules.bots._budgets import Allowance
from qwirkle_rules.bots._networks import blank_network, network_for
from qwirkle_rules.bots._values import RatedMove, WinChance, proved

# More would tell the spread no better, and take time after a deadline.
DEALS_FOR_A_SPREAD = 32 * CUTS


class Trust(NamedTuple):
    """How far estimates can be trusted, in points.

    In ranking the moves, a rating counts as `rating_deals` deals. One deal's lead has about this
    `spread`. No number of deals removes the `bias` of a value, or the `gap_bias` between two.
    They are fitted to games between `learned` bots, on deals that no published figure uses.
    """

    rating_deals: int
    spread: float
    bias: float
    gap_bias: float


SHORT_GAMES = Trust(rating_deals=16, spread=4, bias=3.5, gap_bias=0.7)
WHOLE_GAMES = Trust(rating_deals=30, spread=8, bias=3.5, gap_bias=1)
# With no luck left, one deal says all that any could, and the truth is perfect play.
WITHOUT_LUCK = Trust(rating_deals=0, spread=0, bias=12, gap_bias=8)
# The network knows nothing of partners or of a variant's methods, and little of the last turns.
SHORT_GAMES_UNDER_OTHER_RULES = Trust(rating_deals=12, spread=4, bias=5, gap_bias=1.5)


class Totals(NamedTuple):
    """Sums over one move's first deals: the `leads`, how many games `ended`, and the `wins`."""

    leads: int = 0
    ended: int = 0
    wins: float = 0.0


class Record:
    """What is kept of the samples that one move has had in its `deals`."""

    def __init__(self) -> None:
        self.deals = 0
        self.first: list[int] = []  # leads
        self.totals = {0: Totals()}  # by the number of deals, at the end of each run

    def extend(self, samples: Sequence[Sample]) -> None:
        """Add a run's deals."""
        leads, wins = [lead for lead, _ in samples], [win for _, win in samples if win is not None]
        before = self.totals[self.deals]
        self.deals += len(samples)
        self.totals[self.deals] = Totals(
            before.leads + sum(leads), before.ended + len(wins), before.wins + sum(wins)
        )
        self.first += leads[: DEALS_FOR_A_SPREAD - len(self.first)]


class Race:
    """The `size` moves that are rated best, each known by its index in the `ratings`."""

    def __init__(self, ratings: Ratings, seed: int, size: int) -> None:
        self.ratings, self.view = ratings, ratings.choices.view
        network = network_for(self.view)
        self.is_blank = network is blank_network()
        self.lookahead = Lookahead(ratings.choices, network, is_blank=self.is_blank)
        self.trust, self.win_chance = self._trust(), WinChance(self.view)
        self.first_deal = random_below(2**31, seed=seed) << 32
        # A blank network rates different plays alike.
        self.entered = (ratings.order() if self.is_blank else _without_repeats(ratings))[:size]
        # A move that surely ends the game does not run.
        self.runners = [index for index in self.entered if index not in ratings.results]
        self.records = {index: Record() for index in self.runners}
        self.is_prepared = False
        self.shift = Fraction(0)  # by how much the deals have come out above the ratings

    def _trust(self) -> Trust:
        view = self.view
        hidden_hands = sum(hand.unknown > 0 for hand in view.hands)
        if not (view.bag_size or view.variant.rules.rolls or hidden_hands > 1):
            return WITHOUT_LUCK
        if self.lookahead.to_the_end:
            return WHOLE_GAMES
        is_known = self.lookahead.in_kernel and not self.is_blank
        has_partners = len(teams(view)) < len(view.hands)
        return SHORT_GAMES if is_known and not has_partners else SHORT_GAMES_UNDER_OTHER_RULES

    def moves(self) -> list[Move]:
        """Return the moves that were entered."""
        return [self.ratings.choices.moves[index] for index in self.entered]

    def halve(self, allowance: Allowance) -> int:
        """Drop the weaker half after each share of the allowance, and return the best move."""
        for rounds_left in range(max(1, (len(self.runners) - 1).bit_length()), 0, -1):
            share = allowance.share(rounds_left)
            self.run_all(share)
            del self.runners[(len(self.runners) + 1) // 2 :]
            allowance = allowance.less(share)
        return self.standings()[0]

    def run_all(self, allowance: Allowance) -> None:
        """Give the runners as many more deals as are allowed, and put the best of them first."""
        if not self.runners:
            return
        done = self.deals(self.runners[0])
        if not self.is_prepared:
            self.lookahead.prepare(allowance.part_way(0.5))
            self.is_prepared = True
        count = max(1, allowance.work // (len(self.runners) * self.lookahead.cost))
        if self.trust is WITHOUT_LUCK:
            count = 1 - done
        deals = range(self.first_deal + done, self.first_deal + done + count)
        samples = self.lookahead.samples(self.runners, deals, allowance.deadline)
        for index, more in zip(self.runners, samples, strict=True):
            self.records[index].extend(more)
        self.shift = self.mean_surprise()
        means = {index: self.mean(index, self.deals(index)) for index in self.runners}
        self.runners.sort(key=lambda index: self.rank(index, means[index]), reverse=True)

    def standings(self) -> list[int]:
        """Return all that were entered, best first: by the chance of winning, and then by value."""

        def key(index: int) -> tuple[float, bool, Fraction]:
            is_leader = index in self.runners[:1] or index in self.ratings.results
            return self.chance(index), is_leader, self.ratings.direction * self.value(index)

        return sorted(self.entered, key=key, reverse=True)

    def rated(self, index: int) -> RatedMove:
        """Return all that is known of a move."""
        choices = self.ratings.choices
        if index in self.ratings.results:
            return proved(self.view, choices.moves[index], self.ratings.results[index])
        return RatedMove(
            move=choices.moves[index],
            points=choices.points()[index],
            value=float(self.value(index)),
            error=self.error(index),
            win_chance=self.chance(index),
        )

    def value(self, index: int) -> Fraction:
        """Return a move's value: the leader's, less its gap to it over the deals that both met."""
        if index in self.ratings.results:
            return self.ratings.results[index].gain
        leader, shared = self.runners[0], self.deals(index)
        gap = self.mean(leader, shared) - self.mean(index, shared)
        return self.mean(leader, self.deals(leader)) - gap

    def chance(self, index: int) -> float:
        """Return a move's chance of winning. One that was dropped has no more than the leader."""
        if index in self.ratings.results:
            return float(self.ratings.results[index].win)
        return min(self.rank(each, self.value(each))[0] for each in (index, self.runners[0]))

    def rank(self, index: int, value: Fraction) -> tuple[float, Fraction]:
        """Return a move's chance of winning, and then its value as a tie-break.

        A game that ended counts by its result. The others, and the rating, count by the value.
        """
        deals, chance = self.deals(index), self.win_chance(float(value))
        _, ended, wins = self.records[index].totals[deals]
        if ended:
            weight = deals + max(self.trust.rating_deals, deals // 2, 1)
            chance = (wins + (weight - ended) * chance) / weight
        return chance, self.ratings.direction * value

    def deals(self, index: int) -> int:
        """Return how many deals a move has met."""
        return self.records[index].deals

    def rating(self, index: int) -> Fraction:
        """Return a move's rating in points."""
        return Fraction(self.ratings.worths[index], ONE) + self.lookahead.settlement

    def total(self, index: int, deals: int) -> Fraction:
        """Return the points of lead that a move has gained in its first deals together."""
        return Fraction(self.records[index].totals[deals].leads, self.lookahead.unit)

    def mean_surprise(self) -> Fraction:
        """Return the average of all leads less their moves' ratings.

        The ratings of one position tend to be off together, which says nothing against their order.
        """
        deals = {index: self.deals(index) for index in self.records}
        surprises = (self.total(index, n) - n * self.rating(index) for index, n in deals.items())
        return sum(surprises, Fraction(0)) / max(1, sum(deals.values()))

    def mean(self, index: int, deals: int) -> Fraction:
        """Return the average of a move's leads in the first deals, and of its shifted rating."""
        rating, weight = self.rating(index) + self.shift, self.trust.rating_deals
        return (weight * rating + self.total(index, deals)) / (weight + deals) if deals else rating

    def error(self, index: int) -> float:
        """Return how far `value` is likely to be from the truth."""
        leader = self.runners[0]
        level = sqrt(self.variance(self.records[leader].first) / max(1, self.deals(leader)))
        gap = 0 if index == leader else self.error_of_gap(index, leader)
        return hypot(level, gap, self.trust.bias)

    def error_of_gap(self, one: int, other: int) -> float:
        """Return the same for the difference between two values, in which much cancels out."""
        if one not in self.records or other not in self.records:
            return max(self.rated(one).error, self.rated(other).error)
        pairs = zip(self.records[one].first, self.records[other].first, strict=False)
        variance = self.variance([lead - another for lead, another in pairs])
        deals = min(self.deals(one), self.deals(other)) + self.trust.rating_deals
        return hypot(sqrt(variance / max(1, deals)), self.trust.gap_bias)

    def variance(self, leads: Sequence[int]) -> float:
        """Return the variance, in points, that each deal adds to a sum of leads like these."""
        # The deals of one shuffle even each other out, so only whole shuffles are independent.
        size = CUTS if len(leads) >= 3 * CUTS else 1
        sums = [sum(leads[end - size : end]) for end in range(size, len(leads) + 1, size)]
        squares = sum(each * each for each in sums) - sum(sums) ** 2 // max(1, len(sums))
        # A few deals may agree by chance, so the usual spread counts as one more.
        return (squares / size / self.lookahead.unit**2 + self.trust.spread**2) / max(1, len(sums))


def _without_repeats(ratings: Ratings) -> list[int]:
    """Return the indices, best first. Repeated ratings, as of mirrored plays, come last."""
    order = ratings.order()
    first_with = {ratings.rank(index): index for index in reversed(order)}
    return sorted(order, key=lambda index: first_with[ratings.rank(index)] != index)
