"""One paired test of two real taggers, with its interval, against SciPy's permutation test.

No command runs a test alone, so on the command line both sides start from three files.
"""

import statistics
import sys
import timeit
from collections.abc import Callable, Iterator
from dataclasses import replace
from operator import eq
from pathlib import Path

import numpy as np
from inputs import as_conllu
from measure import API, COMMAND, POSBENCH, Row, measure, measure_command, scratch

import posbench
from posbench.stats.counts import Counts
from posbench.stats.paired import paired_test
from posbench.stats.units import assign_units

PEER = [sys.executable, Path(__file__).with_name("paired_test_peer.py")]
PEER_NAME, TARGET = "SciPy, 10,000 resamples", 200


def rows() -> Iterator[Row]:
    training = posbench.load_corpus("wsj-sample:train")
    taggers = [posbench.create_tagger("crf", features=features) for features in ("rich", "paper")]
    for tagger in taggers:
        tagger.fit([training])
    with scratch() as folder:
        for name in ("gum-2016", "ewt:train"):
            gold = posbench.load_corpus(name)
            sides = [gold, *(tagged(gold, tagger) for tagger in taggers)]
            np.save(file := folder / "counts.npy", counts := right_by_document(sides))
            case = "one paired test", f"{name}, {counts.shape[1]} documents", PEER_NAME, TARGET
            yield Row(API, *case, measure(time_posbench, file), measure(time_scipy, file))
            files = [as_conllu(side, folder / f"{n}.conllu") for n, side in enumerate(sides)]
            ours = measure_command(*POSBENCH, "score", *files, "--metrics=token", "--out", folder)
            yield Row(COMMAND, *case, ours, measure_command(*PEER, *files))


def tagged(gold: posbench.Corpus, tagger: posbench.Tagger) -> posbench.Corpus:
    both = zip(gold, tagger.tag(gold.words), strict=True)
    return replace(gold, sentences=tuple(each._replace(tags=tuple(tags)) for each, tags in both))


def right_by_document(sides: list[posbench.Corpus]) -> np.ndarray:
    """A row for each side. The first is the gold, so its row has the totals."""
    index = assign_units(sides[0].sentences).index
    by_sentence = (
        [sum(map(eq, ours.tags, gold.tags)) for ours, gold in zip(side, sides[0], strict=True)]
        for side in sides
    )
    return np.array([np.bincount(index, row) for row in by_sentence], dtype=int)


def time_posbench(file: str) -> float:
    total, a, b = np.load(file)[:, np.newaxis]
    return _seconds(lambda: paired_test(Counts(a, total), Counts(b, total)), repeats=101)


def time_scipy(file: str) -> float:
    from paired_test_peer import p_value

    _, a, b = np.load(file)
    differences = (a - b)[a != b]
    return _seconds(lambda: p_value(differences), repeats=5)


def _seconds(call: Callable[[], object], repeats: int) -> float:
    """The median leaves out a first call's imports."""
    return statistics.median(timeit.repeat(call, number=1, repeat=repeats))
