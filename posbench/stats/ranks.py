"""Comparing taggers with each corpus as one observation (Demšar 2006; Benavoli et al. 2016).

Importing scipy.stats would add a second to every run, and its exact test allows no ties.
"""

import math

import numpy as np

from posbench.stats.counts import Floats
from posbench.stats.permutation import permutation_p

# Differences that are equal on paper must tie, whatever the rounding errors.
_PLACES = 12


def mean_ranks(scores: Floats) -> list[float]:
    """Each tagger's mean place from 1, given scores of shape [corpora, taggers]."""
    return [float(rank) for rank in np.mean([_ranks(-row) for row in scores], axis=0)]


def signed_ranks(differences: Floats) -> tuple[float, float]:
    """Wilcoxon's sum of signed ranks, and its exact two-sided p. Zeros rank, but take no side."""
    rounded = differences.round(_PLACES)
    signed = np.sign(rounded) * _ranks(np.abs(rounded))
    return float(signed.sum()), permutation_p((2 * signed).astype(np.int64))


def corpora_needed(taggers: int, alpha: float) -> int:
    """With fewer, not even a tagger that leads everywhere is significant among all pairs."""
    return math.ceil(math.log2(2 * math.comb(taggers, 2) / alpha))


def _ranks(values: Floats) -> Floats:
    """From 1 for the lowest. Equal values share the mean of their places."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right") + 1) / 2
