"""Means with 95% intervals, from running sums.

The games of one deal are alike, so each deal counts as one observation. The sums are integers:
they lose nothing over a long run, and give the same figures on every machine.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import inf, sqrt
from statistics import NormalDist

import attrs

from qwirkle_rules._support.arguments import as_annotated
from qwirkle_rules._support.value import Value

_Z = NormalDist().inv_cdf(0.975)
_STUDENT = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706, 6: 2.4469, 7: 2.3646}


@attrs.frozen(kw_only=True, field_transformer=as_annotated)
class Estimate(Value):
    """A measured `value`, and a 95% interval from `low` to `high` for the true one.

    An end is infinite if the games are too few to bound it.

    >>> from qwirkle_rules import arena
    >>> arena.match(["greedy", "random"], games=2)["greedy"].margin
    Estimate(value=..., low=-inf, high=inf)
    """

    value: float
    low: float
    high: float


@attrs.define
class _Sums:
    """The sums that give the spread of `total / weight` over some observations."""

    count: int = 0
    total: int = 0
    weight: int = 0
    total_squared: int = 0
    weight_squared: int = 0
    product: int = 0

    def add(self, total: int, weight: int) -> None:
        self.count += 1
        self.total += total
        self.weight += weight
        self.total_squared += total * total
        self.weight_squared += weight * weight
        self.product += total * weight

    def scatter(self) -> float:
        """Return the sum of squared differences from the mean, for an average weight of 1."""
        mean = Fraction(self.total, self.weight)
        squares = self.total_squared - 2 * mean * self.product + mean * mean * self.weight_squared
        return float(squares * Fraction(self.count, self.weight) ** 2)


@attrs.define
class Mean:
    """A running `total / weight`, such as points a game or time a move."""

    _deals: _Sums = attrs.field(init=False, factory=_Sums)
    _games: _Sums = attrs.field(init=False, factory=_Sums)

    def add_deal(self, games: Sequence[tuple[int, int]]) -> None:
        """Count one deal, given each game's total and weight."""
        totals = weights = 0
        for total, weight in games:
            self._games.add(total, weight)
            totals += total
            weights += weight
        if weights:
            self._deals.add(totals, weights)

    def __bool__(self) -> bool:
        return bool(self._deals.count)

    def estimate(self, *, least: float = -inf) -> Estimate:
        """Return the mean with Student's interval. Something must have been counted."""
        deals = self._deals.count
        value = self._deals.total / self._deals.weight
        # Bots that seldom differ give deals that all cancel exactly, and so would an interval of
        # no width. Allow for one more deal that varies as much as single games do.
        scatter = self._deals.scatter() + self._games.scatter() / self._games.count
        reach = inf
        if deals > 1 and scatter:
            reach = _student(deals - 1) * sqrt(scatter / (deals - 1) / deals)
        return Estimate(value=value, low=max(least, value - reach), high=value + reach)

    def share(self) -> Estimate:
        """Return a mean that lies from 0 to 1, with Agresti and Coull's interval.

        It adds about two deals wholly won and two wholly lost, which keeps the interval wide for a
        few deals or a clean sweep. The spread is that of the deals, so pairing narrows it.
        """
        value = self._deals.total / self._deals.weight
        deals, added = self._deals.count, _Z * _Z / 2
        count = deals + 2 * added
        center = (deals * value + added) / count
        scatter = self._deals.scatter() + deals * (value - center) ** 2
        scatter += added * (center**2 + (1 - center) ** 2)
        # The half is for continuity. Without it, three deals cover some rates 86% of the time.
        reach = (_Z * sqrt(scatter) + 0.5) / count if deals > 1 else inf
        return Estimate(value=value, low=max(0.0, center - reach), high=min(1.0, center + reach))


def _student(freedom: int) -> float:
    """Return the 97.5th percentile of Student's t, by Fisher's series where that is accurate."""
    if freedom in _STUDENT:
        return _STUDENT[freedom]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / float(freedom**power) for power, term in enumerate(terms))
