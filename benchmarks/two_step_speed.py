"""`two-step` against the plain code of two_step_peer.py."""

import time
from collections.abc import Iterator
from pathlib import Path

from inputs import accuracy, as_json, as_text
from measure import (
    POSBENCH,
    Row,
    Ways,
    both_ways,
    measure,
    measure_command,
    measure_script,
    scratch,
)

import posbench

TRAIN_AND_TEST = [
    (["wsj-sample:paper"], "wsj-sample:test"),
    (["wsj-sample:train", "conll2000"], "gum-2016"),
]


def rows() -> Iterator[Row]:
    with scratch() as folder:
        for train, test in TRAIN_AND_TEST:
            yield from tagger_rows(folder, train, test)


def tagger_rows(folder: Path, train: list[str], test: str) -> Iterator[Row]:
    from two_step_peer import ALGORITHMS, train_and_tag

    corpora, gold = list(map(posbench.load_corpus, train)), posbench.load_corpus(test)
    options = ["--tagger=two-step", "--set=features=paper", *(f"--train={each}" for each in train)]
    command = measure_command(
        *POSBENCH, "tag", as_text(gold, folder / "test.txt"), "--no-cache", *options
    )
    ours = Ways(measure(our_two_step, train, test), command)
    files = as_json(corpora, folder / "train.json"), as_json([gold], folder / "test.json")
    size = f"{sum(corpus.tokens for corpus in corpora):,} tokens of news, then {test}"
    for algorithm in ALGORITHMS:
        peer, name = measure_script(train_and_tag, *files, algorithm), f"CRFsuite {algorithm}, SVMs"
        yield from both_ways("train and tag `two-step`", size, name, 4, ours, peer)


def our_two_step(train: list[str], test: str) -> tuple[float, float]:
    corpora, gold = list(map(posbench.load_corpus, train)), posbench.load_corpus(test)
    tagger, words = posbench.create_tagger("two-step", features="paper"), gold.words
    # Neither side is timed while it imports its libraries and loads their machine code.
    tagger.fit([corpora[0].select(range(5))])
    started = time.perf_counter()
    tagger.fit(corpora)
    tags = tagger.tag(words)
    return time.perf_counter() - started, accuracy(tags, gold)
