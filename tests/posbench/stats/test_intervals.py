import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from posbench.stats.counts import Counts
from posbench.stats.intervals import interval
from posbench.stats.spread import Spread, spread_of_score


def counts(correct, total, test_to_train=None):
    return Counts(np.atleast_2d(correct), np.atleast_2d(total), test_to_train)


def width(counts):
    low, high = interval(counts)
    return high - low


@given(st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 50)), min_size=1, max_size=12))
def test_holds_the_value_and_stays_between_zero_and_one(right_and_wrong):
    right, wrong = np.transpose(right_and_wrong)
    for score in (counts(right, right + wrong), counts(wrong, right + wrong)):
        if score.value is None:
            assert interval(score) is None
        else:
            low, high = interval(score)
            assert 0 <= low <= score.value <= high <= 1
            assert low < high


def test_nothing_to_score_has_no_value_or_interval():
    assert counts([0, 0], [0, 0]).value is None
    assert interval(counts([0, 0], [0, 0])) is None


def test_one_unit_says_nothing_about_other_text():
    assert interval(counts([90, 0], [100, 0])) == (0, 1)


@pytest.mark.parametrize("right", [0, 2500, 4000, 5000])
def test_one_token_units_give_wilsons_interval(right):
    score = counts((np.arange(5000) < right).astype(int), np.ones(5000, int))
    assert interval(score) == pytest.approx(
        proportion_confint(right, 5000, method="wilson"), abs=5e-5
    )


def test_variance_is_that_of_leaving_out_each_unit():
    correct, total = np.array([90, 400, 7, 51]), np.array([100, 410, 20, 60])
    left_out = (correct.sum() - correct) / (total.sum() - total)
    expected = np.sum((left_out - correct.sum() / total.sum()) ** 2)
    assert spread_of_score(counts(correct, total)).variance == pytest.approx(expected)


def test_uneven_units_cost_degrees_of_freedom():
    assert spread_of_score(counts([8, 9] * 5, [10] * 10)).freedom == pytest.approx(9)
    assert spread_of_score(counts([900] + [8] * 9, [1000] + [10] * 9)).freedom < 2


def test_an_outlying_unit_costs_degrees_of_freedom():
    assert spread_of_score(counts([50] + [90, 91] * 20, [100] * 41)).freedom == 4


def test_one_error_leaves_a_narrow_interval():
    low, high = interval(counts([99] + [100] * 49, [100] * 50))
    assert 0.997 < low < high < 1


def test_clustered_errors_widen_it():
    total = [100] * 20
    assert width(counts([100] * 18 + [0] * 2, total)) > 5 * width(counts([90] * 20, total))


def test_seeds_add_their_variation_and_no_false_precision():
    correct, total = np.arange(880, 900), np.full(20, 1000)
    alone = interval(counts(correct, total))
    assert interval(counts([correct] * 3, [total] * 3)) == pytest.approx(alone)
    varied = counts([correct - 20, correct, correct + 20], [total] * 3)
    assert width(varied) > 3 * width(counts(correct, total))


def test_random_splits_use_the_corrected_variance():
    splits = counts([[90, 0, 0], [0, 80, 0], [0, 0, 85]], np.eye(3, dtype=int) * 100, 0.5)
    spread = spread_of_score(splits)
    assert spread.variance == pytest.approx(np.var([0.9, 0.8, 0.85], ddof=1) * (1 / 3 + 0.5))
    assert spread.freedom == 2


@given(st.floats(1, 3) | st.floats(1, 1e7))
def test_the_quantile_is_students(freedom):
    assert Spread(1, freedom).quantile == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-8)
