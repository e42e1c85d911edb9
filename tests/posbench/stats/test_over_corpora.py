import numpy as np
import pytest
from scipy import stats

from posbench.stats.counts import Counts
from posbench.stats.holm import holm
from posbench.stats.macro import macro_average, stratified_test
from posbench.stats.ranks import corpora_needed, mean_ranks, signed_ranks


def corpora(random, chances, sizes=(20, 100, 400), units=200):
    totals = [np.full((1, units), size) for size in sizes]
    return [Counts(random.binomial(t, p), t) for t, p in zip(totals, chances, strict=True)]


def shares(counts):
    return [each.correct[0] / each.total[0] for each in counts]


@pytest.mark.parametrize("size", [3, 12, 60])
def test_signed_ranks_equal_scipys(size):
    gaps = np.random.default_rng(size).normal(0.3, 1, size)
    assert signed_ranks(gaps)[1] == pytest.approx(stats.wilcoxon(gaps, method="exact").pvalue)


def test_signed_ranks_with_ties_and_zeros_equal_scipys():
    gaps = np.array([0, 0, 1, 1, -1, 2, 3, 3, 4])
    expected = stats.wilcoxon(gaps, zero_method="pratt", method=stats.PermutationMethod())
    bases = np.linspace(0.1, 0.9, len(gaps))
    assert signed_ranks((bases + gaps / 100) - bases) == pytest.approx((34, expected.pvalue))


def test_mean_ranks_equal_scipys():
    scores = np.random.default_rng(0).integers(0, 4, (30, 5)) / 4
    assert mean_ranks(scores) == pytest.approx(stats.rankdata(-scores, axis=1).mean(axis=0))


@pytest.mark.parametrize(("taggers", "pairs"), [(2, 1), (3, 3), (5, 10)])
def test_the_corpora_needed_are_the_fewest_that_can_show_a_difference(taggers, pairs):
    def best_p(count):
        return holm([signed_ranks(np.arange(1.0, count + 1))[1]] * pairs)[0]

    needed = corpora_needed(taggers, 0.05)
    assert best_p(needed) <= 0.05 < best_p(needed - 1)


def test_the_interval_is_that_of_scipys_stratified_bootstrap():
    counts = corpora(np.random.default_rng(0), [0.6, 0.8, 0.9])
    expected = stats.bootstrap(
        shares(counts),
        lambda *strata, axis: np.mean([each.mean(axis) for each in strata], axis=0),
        method="percentile",
        random_state=0,
    ).confidence_interval
    mean, *ends = macro_average(counts)
    assert mean == pytest.approx(np.mean(shares(counts)))
    assert ends == pytest.approx(list(expected), abs=4e-4)


def test_the_stratified_test_agrees_with_scipys_permutation_test():
    random = np.random.default_rng(1)
    a, b = corpora(random, [0.61, 0.805, 0.9]), corpora(random, [0.6, 0.8, 0.9])
    gaps = np.concatenate(shares(a)) - np.concatenate(shares(b))
    expected = stats.permutation_test([gaps], np.mean, permutation_type="samples", random_state=0)
    test = stratified_test(a, b)
    assert 0.005 < test.p < 0.5
    assert (test.difference, test.p) == pytest.approx((gaps.mean(), expected.pvalue), rel=0.15)
    assert stratified_test(a, a).p == 1


def test_a_seed_that_is_lucky_on_every_corpus_counts_once():
    total = np.full((5, 10), 1000)
    luck = np.array([880, 900, 910, 930, 940])
    a, b = Counts(np.tile(luck[:, None], 10), total), Counts(total[:1] - 100, total[:1])
    expected = stats.ttest_1samp(luck, 900).pvalue
    assert stratified_test([a] * 50, [b] * 50).p == pytest.approx(expected, rel=0.02)
