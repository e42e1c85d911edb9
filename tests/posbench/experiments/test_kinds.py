from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench import Corpus, Sentence
from posbench.experiments.learning_curve import LearningCurve
from posbench.experiments.oracle import Oracle
from posbench.experiments.resampling import CrossValidation, RandomSplits


def corpus_of(sizes, marked=True):
    return Corpus(
        "c",
        tuple(
            Sentence(("a",) * size, ("X",) * size, f"d{number}" if marked else None)
            for number, size in enumerate(sizes)
            for _ in range(size)
        ),
    )


def documents(selection):
    return {sentence.document for sentence in selection.load()}


SIZES = st.lists(st.integers(1, 12), min_size=8, max_size=30)


@given(SIZES, st.integers(2, 8), st.booleans())
def test_folds_are_contiguous_cover_the_corpus_and_keep_documents_whole(sizes, folds, marked):
    corpus = corpus_of(sizes, marked)
    trials = list(CrossValidation(corpora=["c"], folds=folds).plan({"c": corpus}, 0))
    everything = list(range(len(corpus)))
    assert [at for trial in trials for at in trial.test.positions] == everything
    assert len(trials) == folds
    for trial in trials:
        assert trial.test.positions
        assert sorted([*trial.train[0].positions, *trial.test.positions]) == everything
        assert not marked or documents(trial.train[0]).isdisjoint(documents(trial.test))


def test_more_folds_than_documents_is_refused():
    with pytest.raises(posbench.InputError, match="only 9 documents"):
        list(CrossValidation(corpora=["c"]).plan({"c": corpus_of([3] * 9)}, 0))


@given(SIZES, st.integers(0, 9))
def test_random_splits_keep_documents_whole(sizes, seed):
    for trial in RandomSplits(corpora=["c"], splits=3).plan({"c": corpus_of(sizes)}, seed):
        train, test = documents(trial.train[0]), documents(trial.test)
        assert train.isdisjoint(test)
        assert len(train | test) == len(sizes)


@given(SIZES, st.sampled_from([(), (1, 2, 4)]))
def test_a_curves_training_sets_are_nested_and_report_their_real_size(sizes, tokens):
    trials = list(
        LearningCurve(corpora=["c"], folds=4, sizes=tokens).plan({"c": corpus_of(sizes)}, 0)
    )
    assert len(trials) == 12
    for smaller, larger in pairwise(trials):
        assert smaller.x == smaller.train[0].load().tokens
        assert set(smaller.train[0].positions).isdisjoint(smaller.test.positions)
        if smaller.test is larger.test:
            assert set(smaller.train[0].positions) <= set(larger.train[0].positions)


def test_an_oracle_is_right_as_often_as_asked():
    corpora = {name: posbench.load_corpus(f"sample:{name}") for name in ("train", "news")}
    oracle = Oracle(train=["train"], test=["news"], accuracies=[1, 0.8])
    plain, perfect, noisy = oracle.plan(corpora, 0)

    def right(trial):
        rows = zip(corpora["news"], trial.allowed, strict=True)
        hits = [tag in tags for s, row in rows for tag, tags in zip(s.tags, row, strict=True)]
        return sum(hits) / len(hits)

    assert (plain.allowed, right(perfect)) == (None, 1)
    assert right(noisy) == pytest.approx(0.8, abs=0.04)


def test_seeds_splits_curves_and_oracles_run_to_a_report_that_reads_back(project):
    project.plugin("""
        import random
        class Shaky(Lookup):
            def tag(self, sentences):
                rate = random.random() / 5
                rows = super().tag(sentences)
                return [[tag if random.random() > rate else "NN" for tag in row] for row in rows]
    """)
    suite = project.suite(
        "lookup: , shaky: ",
        "kind: cross-domain, train: train, test: news",
        top="""\
  - {name: seeds, kind: cross-domain, train: train, test: news, seeds: 3}
  - {name: splits, kind: random-splits, corpora: train, splits: 4}
  - {name: curve, kind: learning-curve, train: train, test: news, sizes: [500, 2000]}
  - {name: oracle, kind: oracle, train: train, test: news, accuracies: [1, 0.9]}""",
    )
    posbench.run(suite, out=project.folder / "out")
    report = posbench.load_report(project.folder / "out")
    tests = {
        (row.experiment, row.condition): row for row in report.comparisons if row.metric == "token"
    }
    assert {key: row.test for key, row in tests.items()} == {
        ("e", ""): "permutation",
        ("seeds", ""): "seeds-t",
        ("splits", ""): "corrected-t",
        ("curve", "500 tokens"): "permutation",
        ("curve", "2000 tokens"): "permutation",
        ("oracle", "no oracle"): "permutation",
        ("oracle", "oracle 100%"): "permutation",
        ("oracle", "oracle 90%"): "permutation",
    }
    one, several = tests["e", ""], tests["seeds", ""]
    assert several.high - several.low > one.high - one.low
    coarse = {
        (row.tagger, row.condition): row.value
        for row in report.results
        if (row.experiment, row.metric) == ("oracle", "token-coarse")
    }
    places = {(c.tagger, c.condition): c.x for c in report.cells if c.experiment == "oracle"}
    assert coarse["shaky", "oracle 100%"] == 1
    assert places["shaky", "no oracle"] == coarse["shaky", "no oracle"]
    assert [key for key in places if key[0] == "lookup"] == [("lookup", "no oracle")]
