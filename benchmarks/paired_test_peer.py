"""A paired test as a plain script would do it: `paired_test_peer.py GOLD A B`, all CoNLL-U.

SciPy gets only the differences that are not zero, with a vectorised statistic and in batches:
the quickest way we found to ask it.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.stats import permutation_test


def p_value(differences):
    options = {"permutation_type": "samples", "vectorized": True, "batch": 1000}
    return permutation_test([differences], np.sum, n_resamples=10_000, **options).pvalue


def documents(file):
    """The XPOS tags of each."""
    return [
        np.array([line.split("\t", 5)[4] for line in part.split("\n") if line[:1].isdigit()])
        for part in Path(file).read_text(encoding="utf-8").split("# newdoc")[1:]
    ]


if __name__ == "__main__":
    by_document = zip(*map(documents, sys.argv[1:]), strict=True)
    differences = np.array([(a == gold).sum() - (b == gold).sum() for gold, a, b in by_document])
    print(p_value(differences[differences != 0]))
