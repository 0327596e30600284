"""Estimating moves over the same sampled deals, with more deals for the better moves.

All that decides an order is done in integers and fractions, so a seed fixes it on any machine.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import hypot, sqrt

from qwirkle_rules import State, teams
from qwirkle_rules._search.api import CUTS, ONE, Choices, Lookahead, random_below
from qwirkle_rules.bots._budgets import Allowance
from qwirkle_rules.bots._learned import RATING_SPREAD, network_for

# The network's own rating of a move counts as this many deals.
RATING_IN_DEALS = 16

# More would tell the spread no better, and take time after a deadline.
DEALS_FOR_A_SPREAD = 32 * CUTS


def favorites(ratings: list[int], count: int) -> list[int]:
    """Return the indices of the best ratings. Repeats, as of mirrored plays, come last."""
    first_with = {rating: index for index, rating in reversed(list(enumerate(ratings)))}
    ranked = sorted(range(len(ratings)), key=lambda index: -ratings[index])
    return sorted(ranked, key=lambda index: first_with[ratings[index]] < index)[:count]


class Leads:
    """What is kept of the leads that one move has gained in its `deals`."""

    def __init__(self) -> None:
        self.deals = 0
        self.first: list[int] = []
        self.totals = {0: 0}  # by the number of deals, at the end of each run

    def extend(self, more: Sequence[int]) -> None:
        """Add a run's deals."""
        self.totals[self.deals + len(more)] = self.totals[self.deals] + sum(more)
        self.deals += len(more)
        self.first += more[: DEALS_FOR_A_SPREAD - len(self.first)]


class Race:
    """The `size` choices that the network rates best, each known by its index."""

    def __init__(self, view: State, choices: Choices, seed: int, size: int) -> None:
        network = network_for(view)
        self.choices = choices
        # A rating knows nothing of partners, or of a variant's own endings.
        self.trusts_ratings = not choices.judges_endings and len(teams(view)) == len(view.hands)
        self.lookahead = Lookahead(choices, network)
        self.ratings = [worth * (self.lookahead.unit // ONE) for worth in choices.worths(network)]
        self.first_deal = random_below(2**31, seed=seed) << 32
        self.entered = favorites(self.ratings, size)
        # A move that surely ends the game is worth just its points, and does not run.
        ends = choices.end_the_game(self.entered)
        self.runners = [index for index in self.entered if index not in ends]
        self.leads = {index: Leads() for index in self.runners}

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
        first = self.first_deal + self.deals(self.runners[0])
        count = max(1, allowance.work // (len(self.runners) * self.lookahead.cost))
        leads = self.lookahead.leads(self.runners, range(first, first + count), allowance.deadline)
        for index, more in zip(self.runners, leads, strict=True):
            self.leads[index].extend(more)
        self.runners.sort(key=lambda index: -self.mean(index, self.deals(index)))

    def standings(self) -> list[int]:
        """Return all that were entered, best first."""
        return sorted(self.entered, key=lambda index: -self.value(index))

    def value(self, index: int) -> Fraction:
        """Return a move's value: the leader's, less its gap to it over the deals that both met."""
        if index not in self.leads:
            return Fraction(self.ratings[index], self.lookahead.unit)
        leader, shared = self.runners[0], self.deals(index)
        gap = self.mean(leader, shared) - self.mean(index, shared)
        return self.mean(leader, self.deals(leader)) - gap

    def error(self, index: int) -> float:
        """Return the standard error of `value`."""
        if index not in self.leads:
            return 0.0
        leader, shared = self.runners[0], self.deals(index)
        own, best = self.leads[index].first, self.leads[leader].first
        if shared == self.deals(leader):
            return self.error_of_mean(own, shared)
        gaps = [lead - higher for lead, higher in zip(own, best, strict=False)]
        return hypot(self.error_of_mean(best, self.deals(leader)), self.error_of_mean(gaps, shared))

    def deals(self, index: int) -> int:
        """Return how many deals a move has met."""
        return self.leads[index].deals

    def mean(self, index: int, deals: int) -> Fraction:
        """Return the average, in points, of a move's rating and of its leads in the first deals."""
        weight = 0 if deals and not self.trusts_ratings else RATING_IN_DEALS
        total = weight * self.ratings[index] + self.leads[index].totals[deals]
        return Fraction(total, (weight + deals) * self.lookahead.unit)

    def error_of_mean(self, leads: Sequence[int], count: int) -> float:
        """Return the standard error of the average of a rating and `count` leads like these."""
        # The deals of one shuffle even each other out, so only whole shuffles are independent.
        size = CUTS if len(leads) >= 3 * CUTS else 1
        sums = [sum(leads[end - size : end]) for end in range(size, len(leads) + 1, size)]
        squares = sum(each * each for each in sums) - sum(sums) ** 2 // max(1, len(sums))
        variance = squares / max(1, len(sums) - 1) / size / self.lookahead.unit**2
        spread_of_total = sqrt(count * variance + RATING_IN_DEALS * RATING_SPREAD**2)
        return spread_of_total / (count + RATING_IN_DEALS)
