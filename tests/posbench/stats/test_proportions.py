import numpy as np
import pytest
from statsmodels.stats.proportion import proportions_ztest

from posbench.stats.counts import Counts
from posbench.stats.proportions import lower_p


def counts(correct, total, runs=1):
    return Counts(np.full((runs, 1), correct), np.full((runs, 1), total))


@pytest.mark.parametrize(
    ("a", "b"), [((14, 20), (19, 20)), ((14_775, 15_000), (14_850, 15_000)), ((80, 90), (50, 70))]
)
def test_it_agrees_with_statsmodels_however_many_runs_there_are(a, b):
    _, expected = proportions_ztest(*zip(a, b, strict=True), alternative="smaller")
    assert lower_p(counts(*a), counts(*b)) == pytest.approx(expected)
    assert lower_p(counts(*a, runs=5), counts(*b, runs=2)) == pytest.approx(expected)


@pytest.mark.parametrize("correct", [0, 20])
def test_two_scores_at_the_same_extreme_give_no_evidence(correct):
    assert lower_p(counts(correct, 20), counts(correct, 20)) == 1
