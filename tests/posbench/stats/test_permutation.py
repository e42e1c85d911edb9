import time
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from posbench.stats.permutation import permutation_p


def by_enumeration(differences):
    sums = np.array(list(product([-1, 1], repeat=len(differences)))) @ differences
    return np.mean(np.abs(sums) >= abs(differences.sum()))


def by_whole_numbers(differences):
    """Expands the product of (1 + x ** size) in one long integer, which cannot round."""
    sizes = [abs(int(difference)) for difference in differences]
    limit = (sum(sizes) - abs(int(differences.sum()))) // 2
    width = len(sizes) + 1
    polynomial, mask = 1, (1 << width * (limit + 1)) - 1
    for size in sizes:
        polynomial = (polynomial + (polynomial << width * size)) & mask
    return min(1, 2 * (polynomial % ((1 << width) - 1)) / 2 ** len(sizes))


@given(st.lists(st.integers(-9, 9) | st.integers(-30_000, 30_000), min_size=1, max_size=11))
def test_equals_enumeration(differences):
    assert permutation_p(np.array(differences)) == by_enumeration(np.array(differences))


def test_equals_scipys_exhaustive_test():
    a, b = np.random.default_rng(1).integers(80, 100, (2, 12))
    theirs = stats.permutation_test(
        (a, b), lambda a, b, axis: (a - b).sum(axis), permutation_type="samples", n_resamples=np.inf
    )
    assert permutation_p(a - b) == pytest.approx(theirs.pvalue, rel=1e-12)


@pytest.mark.parametrize("units", [90, 130, 1200])
@pytest.mark.parametrize("wins", [0.5, 0.55, 0.7, 0.95])
@pytest.mark.parametrize("sizes", [[1, 2, 3], [2, 4], [1] * 200 + [150]])
def test_keeps_nine_digits_far_into_the_tail(units, wins, sizes):
    random = np.random.default_rng(units)
    differences = random.choice(sizes, units) * np.where(random.random(units) < wins, 1, -1)
    expected = by_whole_numbers(differences)
    assert permutation_p(differences) == pytest.approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("small_wins", [0, 10, 600, 1100])
def test_one_unit_that_outweighs_all_the_others(small_wins):
    differences = np.repeat([5000, 1, -1], [1, small_wins, 1200 - small_wins])
    assert permutation_p(differences) == pytest.approx(by_whole_numbers(differences), rel=1e-9)


@pytest.mark.parametrize("wins", [250_001, 250_700, 260_000, 499_999, 500_000])
def test_equal_sizes_give_the_sign_test(wins):
    differences = np.repeat([3, -3], [wins, 500_000 - wins])
    expected = stats.binomtest(wins, 500_000).pvalue
    assert permutation_p(differences) == pytest.approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize(
    ("units", "largest"), [(500_000, 20), (50, 40_000), (200, 40_000), (3000, 1000)]
)
def test_large_inputs_are_quick_and_near_the_normal_limit(units, largest):
    differences = np.random.default_rng(0).integers(-largest, largest + 1, units)
    start = time.process_time()
    p = permutation_p(differences)
    assert time.process_time() - start < 5
    z = abs(differences.sum()) / np.linalg.norm(differences)
    assert p == pytest.approx(2 * stats.norm.sf(z), abs=0.01)
