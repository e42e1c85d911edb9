"""The two-proportion z-test, which knows only the two scores and the size of the test set."""

import math

from posbench.stats.counts import Counts


def lower_p(a: Counts, b: Counts) -> float:
    """The one-sided p-value that a is lower than b, were all their items independent.

    More runs score the same items again, so the sample is as large as one run.
    """
    correct_a, total_a = int(a.correct.sum()) / a.runs, int(a.total.sum()) / a.runs
    correct_b, total_b = int(b.correct.sum()) / b.runs, int(b.total.sum()) / b.runs
    shared = (correct_a + correct_b) / (total_a + total_b)
    variance = shared * (1 - shared) * (1 / total_a + 1 / total_b)
    difference = correct_a / total_a - correct_b / total_b
    return math.erfc(-difference / math.sqrt(2 * variance)) / 2 if variance else 1.0
