"""The paired bootstrap test over units, studentised (Hall and Wilson 1991).

Without studentising, it rejects too many true nulls on a few dozen documents.
"""

import numpy as np

from posbench.stats.counts import Counts, Floats, Integers

RESAMPLES = 10_000
_BATCH_CELLS = 1_000_000


def bootstrap_p(a: Counts, b: Counts, seed: int) -> float:
    """The two-sided p-value for one run of each tagger."""
    table = np.stack([a.correct[0], a.total[0], b.correct[0], b.total[0]])
    # Units with equal counts are interchangeable, so only their number is drawn.
    kinds, repeats = np.unique(table[:, table.any(axis=0)], axis=1, return_counts=True)
    (difference,), (variance,) = _estimates(kinds, repeats[np.newaxis])
    units = int(repeats.sum())
    random = np.random.default_rng(seed)
    batch = max(1, _BATCH_CELLS // len(repeats))
    milder = 0
    for done in range(0, RESAMPLES, batch):
        draws = random.multinomial(units, repeats / units, size=min(batch, RESAMPLES - done))
        differences, variances = _estimates(kinds, draws)
        # Ties, and resamples with nothing to score, count against significance.
        milder += int(
            np.sum((differences - difference) ** 2 * variance < difference**2 * variances)
        )
    return (RESAMPLES - milder + 1) / (RESAMPLES + 1)


def _estimates(kinds: Integers, draws: Integers) -> tuple[Floats, Floats]:
    """The difference and its variance in each resample, given how often it drew each kind."""
    values, residuals = [], []
    for correct, total in (kinds[:2], kinds[2:]):
        size = (draws @ total)[:, np.newaxis]
        with np.errstate(invalid="ignore", divide="ignore"):
            value = (draws @ correct)[:, np.newaxis] / size
            residuals.append((correct - value * total) / size)
        values.append(value[:, 0])
    return values[0] - values[1], (draws * (residuals[0] - residuals[1]) ** 2).sum(axis=1)
