"""Error rates on real taggers' counts. Run with `-rP` to see the figures.

A corpus's documents are the population, so its scores are the truth. Each trial draws a test set
of as many documents from it, with replacement.
"""

from operator import eq

import numpy as np
import pytest

import posbench
from posbench.stats.counts import Counts
from posbench.stats.intervals import interval
from posbench.stats.paired import paired_test
from posbench.stats.units import assign_units

TRIALS = 5000
CORPORA = {"news": "wsj-sample:test", "chat": "nps-chat:test", "pubmed": "genia:test"}


@pytest.fixture(scope="module")
def taggers(mirror):
    training = posbench.load_corpus("wsj-sample:train")
    taggers = [posbench.create_tagger("crf", features=features) for features in ("rich", "paper")]
    for tagger in taggers:
        tagger.fit([training])
    return taggers


@pytest.fixture(scope="module", params=CORPORA)
def documents(request, taggers):
    """Three rows: each tagger's correct tokens per document, and the totals."""
    corpus = posbench.load_corpus(CORPORA[request.param])
    units = assign_units(corpus.sentences)
    assert units.name == "document"
    gold = [sentence.tags for sentence in corpus]
    by_sentence = [
        [sum(map(eq, ours, theirs)) for ours, theirs in zip(tags, gold, strict=True)]
        for tags in [*(tagger.tag(corpus.words) for tagger in taggers), gold]
    ]
    return np.array([np.bincount(units.index, row) for row in by_sentence], dtype=int)


def both_taggers(documents):
    return Counts(documents[[0]], documents[[2]]), Counts(documents[[1]], documents[[2]])


def drawn_test_sets(documents, swap=False):
    """With `swap`, a coin gives each document's counts to either tagger, so neither is better."""
    random = np.random.default_rng(0)
    size = documents.shape[1]
    for _ in range(TRIALS):
        drawn = documents[:, random.integers(size, size=size)]
        if swap:
            drawn[:2] = np.where(random.random(size) < 0.5, drawn[:2], drawn[1::-1])
        yield both_taggers(drawn)


def test_true_nulls_are_rejected_at_the_nominal_rate(documents):
    rate = np.mean([paired_test(*pair).p <= 0.05 for pair in drawn_test_sets(documents, swap=True)])
    print(f"{documents.shape[1]} documents: {rate:.1%} of true nulls rejected")
    assert 0.03 <= rate <= 0.06


def test_intervals_cover_the_true_score_and_difference(documents):
    true_a, true_b = (counts.value for counts in both_taggers(documents))
    bounds = []
    for a, b in drawn_test_sets(documents):
        paired = paired_test(a, b)
        bounds.append([interval(a), interval(b), (paired.low, paired.high)])
    low, high = np.moveaxis(bounds, -1, 0)
    truth = np.array([true_a, true_b, true_a - true_b])
    coverage = np.mean((low <= truth) & (truth <= high), axis=0)
    print("covered: rich {:.1%}, paper {:.1%}, their difference {:.1%}".format(*coverage))
    assert np.all((coverage >= 0.93) & (coverage <= 0.99))
