from fractions import Fraction
from functools import reduce
from math import comb

import pytest

from bitdeck.lab.intervals import Sample


def sample(values):
    return reduce(Sample.plus, values, Sample())


@pytest.mark.parametrize("deals", [1, 2, 5, 10, 30, 100])
def test_the_interval_holds_the_true_share_nearly_as_often_as_it_claims(deals):
    """Every deal is won or lost outright, which is the widest spread there can be."""
    intervals = [Sample().plus(1, won).plus(0, deals - won).share_interval() for won in range(deals + 1)]
    coverage = [
        sum(
            comb(deals, won) * share**won * (1 - share) ** (deals - won)
            for won, (low, high) in enumerate(intervals)
            if low <= share <= high
        )
        for share in (percent / 100 for percent in range(101))
    ]
    assert min(coverage) > 0.91
    assert sum(coverage) / len(coverage) > 0.95


def test_a_one_sided_run_leaves_doubt():
    assert sample([1] * 10).share_interval() == (pytest.approx(0.648, abs=0.001), 1)
    assert sample([0] * 10).share_interval() == (0, pytest.approx(0.352, abs=0.001))
    assert Sample().share_interval() is None


def test_deals_that_even_out_narrow_the_interval():
    even, wild = sample([Fraction(1, 2)] * 100).share_interval(), sample([0, 1] * 50).share_interval()
    assert wild[0] < 0.41 < 0.48 < even[0] < 0.5


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (8, 2.365), (30, 2.045)])
def test_a_mean_gets_students_interval(count, t):
    margin = t / (count - 1) ** 0.5
    assert sample([4, 6] * (count // 2)).interval() == pytest.approx((5 - margin, 5 + margin), abs=0.001)


@pytest.mark.parametrize("values", [[], [3], [3, 3, 3]])
def test_without_a_spread_there_is_no_interval(values):
    assert sample(values).interval() is None
