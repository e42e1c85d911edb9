"""One linear SVM: trained by scikit-learn, then kept and applied as two plain arrays."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.crf.features import Encoding, Integers

# Chosen on development data, where Crammer and Singer's multi-class SVM was both more accurate
# and quicker than one SVM per tag, and a tighter tolerance gained nothing.
_SETTINGS = {"multi_class": "crammer_singer", "C": 0.05, "tol": 0.5, "fit_intercept": False}


class Svm(NamedTuple):
    features: Integers
    """Those that have a weight."""
    weights: NDArray[np.float32]
    """Feature by label."""

    def scores(self, encoding: Encoding, tokens: Integers) -> NDArray[np.float64]:
        """Token by label. Each group of features is scored once, however often it occurs."""
        context = encoding.context[tokens]
        used = np.zeros(context.max() + 1, bool)
        used[context] = True
        groups = np.flatnonzero(used).astype(context.dtype)
        sums = replace(encoding, context=groups[:, None]).matrix()[:, self.features] @ self.weights
        places = np.cumsum(used) - 1
        scores = np.zeros((len(tokens), sums.shape[1]))
        for column in context.T:
            scores += sums[places[column]]
        return scores


def train_svm(encoding: Encoding, tokens: Integers, labels: Integers, seed: int) -> Svm:
    """`labels` must use every number from 0 to its largest."""
    from sklearn.svm import LinearSVC

    matrix = replace(encoding, context=encoding.context[tokens]).matrix()
    seen = np.flatnonzero(np.bincount(matrix.indices))
    weights = LinearSVC(random_state=seed, **_SETTINGS).fit(matrix[:, seen], labels).coef_.T
    if weights.shape[1] == 1:
        weights = np.hstack([-weights, weights])
    kept = weights.any(axis=1)
    return Svm(seen[kept], np.ascontiguousarray(weights[kept], np.float32))


def balanced(wanted: NDArray[np.bool_], seed: int) -> Integers:
    """Positions with as many true as false: all of the rarer kind, and a sample of the other."""
    rarer, other = sorted((np.flatnonzero(wanted), np.flatnonzero(~wanted)), key=len)
    sample = np.random.default_rng(seed).choice(other, len(rarer), replace=False)
    return np.sort(np.concatenate([rarer, sample]))
