import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats import contingency_tables

from posbench.stats.counts import Counts
from posbench.stats.paired import mcnemar, paired_test

METHODS = ["permutation", "bootstrap"]


def drawn(accuracy, units=20, seed=0, test_to_train=None):
    """One run for each accuracy, on units of 500 tokens."""
    accuracy = np.reshape(accuracy, (-1, 1))
    total = np.full((len(accuracy), units), 500)
    return Counts(np.random.default_rng(seed).binomial(total, accuracy), total, test_to_train)


@st.composite
def pairs(draw):
    units, test_to_train = draw(st.integers(1, 6)), draw(st.sampled_from([None, 0.25]))
    runs = [draw(st.integers(1, 3)) for _ in "ab"]
    random = np.random.default_rng(draw(st.integers(0, 10_000)))
    totals = [random.integers(0, 4, (count, units)) for count in runs]
    if test_to_train or draw(st.booleans()):
        totals[1] = totals[0]
    for total in totals:
        total[0, 0] += 1
    return [Counts(random.integers(0, total + 1), total, test_to_train) for total in totals]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", METHODS)
@given(pairs())
def test_any_counts_give_a_sound_symmetric_answer(method, pair):
    a, b = pair
    forward, backward = paired_test(a, b, method), paired_test(b, a, method)
    assert -1 <= forward.low <= forward.difference <= forward.high <= 1
    assert forward.difference == a.value - b.value
    assert 0 < forward.p <= 1
    assert (backward.low, backward.high) == pytest.approx((-forward.high, -forward.low))
    assert backward.p == pytest.approx(forward.p, abs=0.03)
    assert paired_test(a, a, method).p == 1


def test_the_default_is_the_exact_test():
    total = np.full((1, 8), 100)
    result = paired_test(Counts(total - 1, total), Counts(total - 3, total))
    assert (result.test, result.p) == ("permutation", 2 / 2**8)
    assert 0 < result.low < result.difference == pytest.approx(0.02)


@given(st.integers(0, 3000), st.integers(0, 3000))
def test_mcnemar_equals_statsmodels(only_a, only_b):
    expected = contingency_tables.mcnemar([[1, only_a], [only_b, 1]], exact=True).pvalue
    result = mcnemar(drawn(0.9), drawn(0.8), only_a, only_b)
    assert result.p == pytest.approx(expected, rel=1e-8, abs=1e-290)


def test_the_bootstrap_is_seeded_and_near_the_t_test():
    a, b = drawn(0.9, 60, seed=1), drawn(0.896, 60, seed=2)
    p = paired_test(a, b, "bootstrap").p
    assert p == paired_test(a, b, "bootstrap").p != paired_test(a, b, "bootstrap", seed=1).p
    assert p == pytest.approx(stats.ttest_rel(a.correct[0], b.correct[0]).pvalue, abs=0.015)
    assert 0 < paired_test(a, drawn(0.5, 60), "bootstrap").p < 0.001


def test_unequal_totals_get_the_jackknife_t_test():
    a = Counts(np.array([[9, 15, 4, 20]]), np.array([[10, 20, 10, 20]]))
    b = Counts(np.array([[12, 5, 9, 8]]), np.array([[20, 10, 20, 10]]))
    result = paired_test(a, b)
    assert result.test == "cluster-t"
    # The shares of both sides average to a quarter each, as with four even units.
    residuals = (a.correct - a.value * a.total - b.correct + b.value * b.total) / 60
    t = result.difference / np.linalg.norm(residuals / 0.75)
    assert result.p == pytest.approx(2 * stats.t.sf(t, 3))


def test_random_splits_get_nadeau_and_bengios_test():
    a, b = (
        drawn([mean] * 15, seed=seed, test_to_train=0.25) for seed, mean in enumerate([0.9, 0.893])
    )
    by_split = (a.correct - b.correct).sum(axis=1) / 10_000
    error = np.sqrt((1 / 15 + 0.25) * by_split.var(ddof=1))
    result = paired_test(a, b)
    assert result.test == "corrected-t"
    assert result.p == pytest.approx(2 * stats.t.sf(abs(by_split.mean()) / error, 14))
    assert (result.low, result.high) == pytest.approx(
        stats.t.interval(0.95, 14, by_split.mean(), error)
    )


def test_a_lead_within_the_variation_of_seeds_is_not_significant():
    other = drawn(0.89, seed=1)
    assert paired_test(drawn(0.91), other).p < 0.01
    result = paired_test(drawn([0.88, 0.91, 0.94]), other)
    assert (result.test, result.p > 0.2) == ("seeds-t", True)
    assert paired_test(drawn([0.91] * 3), other).p < 0.01


def test_seeds_that_change_nothing_keep_the_exact_test():
    a, b = drawn(0.9), drawn(0.89, seed=1)
    repeated = Counts(a.correct.repeat(3, axis=0), a.total.repeat(3, axis=0))
    assert paired_test(repeated, b).p == paired_test(a, b).p


@pytest.mark.parametrize("runs_b", [1, 5])
def test_seeds_of_equal_taggers_are_rejected_at_the_nominal_rate(runs_b):
    random = np.random.default_rng(0)
    rejected = sum(
        paired_test(
            drawn(random.normal(0.9, 0.01, 5), seed=2 * trial),
            drawn(random.normal(0.9, 0.01 if runs_b > 1 else 0, runs_b), seed=2 * trial + 1),
        ).p
        <= 0.05
        for trial in range(1000)
    )
    assert 10 <= rejected <= 60
