"""`two-step` and the paper's Table 1, against the plain code of two_step_peer.py."""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib.resources import files
from itertools import chain
from operator import eq
from pathlib import Path
from statistics import fmean

import yaml
from measure import Measurement, Row, measure, measure_command, median, show

import posbench

JOBS = 2
TRAIN_AND_TEST = {
    "small": (["wsj-sample:paper"], "wsj-sample:test"),
    "large": (["wsj-sample:train", "conll2000"], "gum-2016"),
}
TABLE_CORPORA = {"small": ["twitter"], "large": ["news", "web", "chat", "twitter"]}


def rows() -> Iterator[Row]:
    for size in TRAIN_AND_TEST:
        yield from tagger_rows(size)
    yield from map(table_row, TABLE_CORPORA)


def tagger_rows(size: str) -> Iterator[Row]:
    train, test = TRAIN_AND_TEST[size]
    ours = measure(our_two_step, train, test)
    for algorithm in ("L-BFGS", "averaged perceptron"):
        yield Row(
            "train and tag two-step",
            f"train on {' and '.join(train)}, tag {test}",
            f"CRFsuite ({algorithm}), DictVectorizer and LinearSVC",
            4,
            ours,
            measure(plain_two_step, train, test, algorithm, repeats=1),
        )


def our_two_step(train: list[str], test: str) -> tuple[float, float]:
    corpora, gold = list(map(posbench.load_corpus, train)), posbench.load_corpus(test)
    tagger, words = posbench.create_tagger("two-step", features="paper"), gold.words
    # Neither side is timed while it imports its libraries and loads their machine code.
    tagger.fit([corpora[0].select(range(5))])
    started = time.perf_counter()
    tagger.fit(corpora)
    tags = tagger.tag(words)
    return time.perf_counter() - started, _accuracy(chain.from_iterable(tags), gold)


def plain_two_step(train: list[str], test: str, algorithm: str) -> tuple[float, float]:
    import two_step_peer

    seen = [sentence for name in train for sentence in _plain(posbench.load_corpus(name))]
    unseen = _plain(gold := posbench.load_corpus(test))
    started = time.perf_counter()
    tags = two_step_peer.two_step(seen, unseen, algorithm)
    return time.perf_counter() - started, _accuracy(tags, gold)


def table_row(size: str) -> Row:
    """The peer is given its corpora ready to use, and writes no report."""
    names = TABLE_CORPORA[size]
    suite = yaml.safe_load(files("posbench_suites").joinpath("two_step_paper.yml").read_bytes())
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, f"{name}.json") for name in names]
        for path in paths:
            corpus = posbench.load_corpus(suite["corpora"][path.stem], normalise=False)
            path.write_text(json.dumps(_plain(corpus.labelled())))
        script = Path(__file__).with_name("two_step_peer.py")
        peer = measure_command([sys.executable, script, str(JOBS), *paths], repeats=1)
        suite["experiments"][0] |= {"corpora": names, "published": []}
        (narrowed := Path(scratch, "two_step_paper.yml")).write_text(yaml.safe_dump(suite))
        ours = median(_cold_table(narrowed) for _ in range(3))
    job = "the paper's Table 1, whole process, empty cache"
    return Row(job, ", ".join(names), "sklearn-crfsuite and SciPy", 15, ours, peer)


def _cold_table(suite: Path) -> Measurement:
    """With nothing cached but the downloads, so numba compiles too."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", "posbench", "run", suite, "--experiments", "table1"]
        command += ["--jobs", str(JOBS), "--no-cache", "--out", Path(scratch, "out")]
        return measure_command(command, repeats=1, env={"NUMBA_CACHE_DIR": scratch})


def _plain(corpus: posbench.Corpus) -> list[tuple[tuple[str, ...], ...]]:
    both = zip(corpus, corpus.coarse(), strict=True)
    return [(fine.words, fine.tags, coarse.tags) for fine, coarse in both]


def _accuracy(tags, gold: posbench.Corpus) -> float:
    return fmean(map(eq, tags, chain.from_iterable(sentence.tags for sentence in gold)))


if __name__ == "__main__":
    show(rows())
