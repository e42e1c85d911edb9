"""One paired test, with its interval, against SciPy's permutation test.

Both get the counts of two real taggers. SciPy gets only the differences that are not zero, with a
vectorised statistic and in batches: the quickest way we found to ask it.
"""

import statistics
import tempfile
import timeit
from collections.abc import Callable, Iterator
from operator import eq
from pathlib import Path

import numpy as np
from measure import Row, measure, show

import posbench
from posbench.stats.counts import Counts
from posbench.stats.paired import paired_test
from posbench.stats.units import assign_units

TARGET = 200
RESAMPLES = 10_000
CORPUS = "gum-2016"


def time_posbench(file: str) -> float:
    a, b, total = np.load(file)[:, np.newaxis]
    return _seconds(lambda: paired_test(Counts(a, total), Counts(b, total)), repeats=101)


def time_scipy(file: str) -> float:
    from scipy.stats import permutation_test

    a, b, _ = np.load(file)
    differences = (a - b)[a != b]
    options = {"permutation_type": "samples", "vectorized": True, "batch": 1000}
    return _seconds(
        lambda: permutation_test([differences], np.sum, n_resamples=RESAMPLES, **options),
        repeats=3,
    )


def _seconds(call: Callable[[], object], repeats: int) -> float:
    """The median leaves out a first call's imports."""
    return statistics.median(timeit.repeat(call, number=1, repeat=repeats))


def _counts(taggers: list[posbench.Tagger], corpus: posbench.Corpus, unit: str) -> np.ndarray:
    gold = [sentence.tags for sentence in corpus]
    by_sentence = [
        [sum(map(eq, ours, theirs)) for ours, theirs in zip(tags, gold, strict=True)]
        for tags in [*(tagger.tag(corpus.words) for tagger in taggers), gold]
    ]
    if unit == "sentences":
        return np.array(by_sentence)
    index = assign_units([sentence.document for sentence in corpus]).index
    return np.array([np.bincount(index, row) for row in by_sentence], dtype=int)


def rows() -> Iterator[Row]:
    training = posbench.load_corpus("wsj-sample:train")
    taggers = [posbench.create_tagger("crf", features=features) for features in ("rich", "paper")]
    for tagger in taggers:
        tagger.fit([training])
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "counts.npy"))
        for unit in ("documents", "sentences"):
            counts = _counts(taggers, posbench.load_corpus(CORPUS), unit)
            np.save(file, counts)
            yield Row(
                "one paired test",
                f"{CORPUS}, {counts.shape[1]:,} {unit}",
                "scipy.stats.permutation_test",
                TARGET,
                ours=measure(time_posbench, file),
                peer=measure(time_scipy, file),
            )


if __name__ == "__main__":
    show(rows())
