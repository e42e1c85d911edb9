"""`crf` against CRFsuite, on one core with the same features, which both sides must find.

From Python the peer is the `crfsuite` tagger. As a command it is crf_peer.py.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from inputs import accuracy, as_conllu, as_json, as_text
from measure import POSBENCH, Row, Ways, both_ways, measure, measure_command, scratch

import posbench

PEER = [sys.executable, Path(__file__).with_name("crf_peer.py")]
PEERS = {"lbfgs": "CRFsuite L-BFGS", "perceptron": "CRFsuite perceptron"}
PENN = ("wsj-sample:paper", "ewt:train")
BROWN_TOKENS = (15_000, 60_000)
TAGGED = ("gum-2016", "conll2000")


def rows() -> Iterator[Row]:
    with scratch() as folder:
        for name in PENN:
            yield from training_rows(folder, name, 0, {"lbfgs": 25, "perceptron": 5})
        for tokens in BROWN_TOKENS:
            yield from training_rows(folder, "brown", tokens, {"perceptron": 2})
        yield from tagging_rows(folder)


def training_rows(folder: Path, name: str, tokens: int, targets: dict[str, int]) -> Iterator[Row]:
    corpus = split(name, tokens)[0]
    size = f"{corpus.name}, {corpus.tokens:,} tokens, {len(corpus.tags)} tags"
    conllu, plain = as_conllu(corpus, folder / "a.conllu"), as_json([corpus], folder / "a.json")
    ours = Ways(
        measure(train, None, name, tokens),
        measure_command(
            *POSBENCH, "tag", "--tagger=crf", "--no-cache", "--train", conllu, f"--save={folder}/m"
        ),
    )
    for algorithm, target in targets.items():
        peer = Ways(
            measure(train, algorithm, name, tokens),
            measure_command(*PEER, "train", plain, folder / "m", algorithm),
        )
        yield from both_ways("train `crf`", size, PEERS[algorithm], target, ours, peer)


def tagging_rows(folder: Path) -> Iterator[Row]:
    corpus = posbench.load_corpus(PENN[0])
    crf, crfsuite, plain = folder / "crf", folder / "crfsuite", folder / "plain"
    for algorithm, model in ((None, crf), ("perceptron", crfsuite)):
        (tagger := create(algorithm)).fit([corpus])
        posbench.save_model(tagger, model)
    measure_command(*PEER, "train", as_json([corpus], folder / "a.json"), plain, "perceptron")
    for name in TAGGED:
        corpus = posbench.load_corpus(name)
        text, size = as_text(corpus, folder / "a.txt"), f"{name}, {corpus.tokens:,} tokens"
        command = measure_command(*POSBENCH, "tag", text, "--model", crf)
        ours = Ways(measure(tag, crf, name), command)
        peer = Ways(measure(tag, crfsuite, name), measure_command(*PEER, "tag", text, plain))
        yield from both_ways("tag with `crf`", size, "CRFsuite", 12, ours, peer)


def train(algorithm: str | None, name: str, tokens: int) -> tuple[float, float]:
    training, test = split(name, tokens)
    tagger = create(algorithm)
    tagger.fit([training.select([0])])
    started = time.perf_counter()
    tagger.fit([training])
    return time.perf_counter() - started, accuracy(tagger.tag(test.words), test)


def tag(model: str, name: str) -> float:
    tagger, words = posbench.load_model(model), posbench.load_corpus(name).words
    tagger.tag([["Ready"]])
    started = time.perf_counter()
    tagger.tag(words)
    return time.perf_counter() - started


def create(algorithm: str | None) -> posbench.Tagger:
    """CRFsuite with this algorithm, or with none, `crf`."""
    if algorithm is None:
        return posbench.create_tagger("crf")
    return posbench.create_tagger("crfsuite", algorithm=algorithm)


def split(name: str, tokens: int) -> tuple[posbench.Corpus, posbench.Corpus]:
    """Training and test data. Brown's are evenly spaced sentences of each half."""
    corpus = posbench.load_corpus(name)
    if not tokens:
        return corpus, posbench.load_corpus(f"{name.partition(':')[0]}:test")
    half, step = len(corpus) // 2, corpus.tokens // 2 // tokens
    return corpus.select(range(0, half, step)), corpus.select(range(half, len(corpus), 30))
