import random
from math import comb, inf, sqrt

import pytest

from qwirkle_rules import arena
from qwirkle_rules.arena._results.estimates import Mean, _student
from tests.arena.players import SMALL


def mean_of(deals, weight=1):
    mean = Mean()
    for games in deals:
        mean.add_deal([(total, weight) for total in games])
    return mean


@pytest.mark.parametrize(
    ("freedom", "percentile"), [(1, 12.706), (7, 2.365), (8, 2.306), (30, 2.042), (10**9, 1.960)]
)
def test_students_percentiles(freedom, percentile):
    assert _student(freedom) == pytest.approx(percentile, abs=0.001)


def test_a_margin_by_hand():
    # The deals average 2, 4 and 9, which scatter by 26; single games vary by 32/3.
    margin = mean_of([(1, 3), (2, 6), (8, 10)]).estimate()
    reach = 4.3027 * sqrt((26 + 32 / 3) / 2 / 3)
    assert (margin.value, margin.low, margin.high) == pytest.approx((5, 5 - reach, 5 + reach))


def test_games_that_copy_each_other_count_as_one():
    wins = [1] * 14 + [0] * 6
    assert mean_of([(won,) * 4 for won in wins]).share() == mean_of([(w,) for w in wins]).share()
    # Agresti and Coull's interval for 14 of 20, and half a deal in 23.84.
    rate = mean_of([(won,) for won in wins]).share()
    assert (rate.low, rate.high) == pytest.approx((0.4787 - 0.021, 0.8568 + 0.021), abs=0.0001)


def test_luck_that_cancels_within_deals_narrows_the_interval():
    paired = mean_of([(1, 0)] * 40 + [(1, 1)] * 10).share()
    unpaired = mean_of([(1,)] * 60 + [(0,)] * 40).share()
    assert paired.value == unpaired.value
    assert paired.high - paired.low < 0.75 * (unpaired.high - unpaired.low)


@pytest.mark.parametrize("deals", [1, 2, 10, 1000])
def test_a_clean_sweep_leaves_room_for_a_loss(deals):
    rate = mean_of([(1, 1)] * deals).share()
    assert (rate.value, rate.high) == (1, 1)
    assert rate.low**deals < 0.05


def test_level_bots_do_not_get_an_interval_of_no_width():
    standing = arena.match(["greedy"] * 2, games=20, variant=SMALL)["greedy"]
    assert standing.win_rate.low < 0.4
    assert standing.margin.low < -0.1


def test_an_interval_needs_some_spread_to_go_by():
    assert mean_of([(3, 5)]).estimate().high == inf
    assert mean_of([(3, 3)] * 2).estimate(least=0) == arena.Estimate(value=3, low=0, high=inf)
    assert not mean_of([(0, 0)], weight=0)


@pytest.mark.parametrize("deals", [1, 3, 10, 50])
def test_win_rates_are_covered_when_a_deal_is_won_or_lost_whole(deals):
    rates = [mean_of([(1, 1)] * k + [(0, 0)] * (deals - k)).share() for k in range(deals + 1)]
    for truth in (0.01, 0.1, 0.3, 0.5, 0.6, 0.75, 0.95, 0.999):
        covered = sum(
            comb(deals, k) * truth**k * (1 - truth) ** (deals - k)
            for k, rate in enumerate(rates)
            if rate.low <= truth <= rate.high
        )
        assert covered > 0.95


@pytest.mark.once
@pytest.mark.parametrize(("deals", "at_most"), [(2, 999), (20, 975)])
def test_margins_are_covered_when_a_deals_games_are_alike(deals, at_most):
    dice, covered = random.Random(deals), 0
    for _ in range(1000):
        lucks = [dice.randint(-30, 30) for _ in range(deals)]
        margin = mean_of([[5 + luck + dice.randint(-9, 9) for _ in "ab"] for luck in lucks])
        estimate = margin.estimate()
        covered += estimate.low <= 5 <= estimate.high
    assert 930 <= covered <= at_most
