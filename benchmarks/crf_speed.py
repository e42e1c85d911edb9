"""`crf` against CRFsuite, on one core with the same features.

Times include finding the features, which is done once per word type on both sides. They exclude
importing libraries and loading or compiling numba's code.
"""

import tempfile
import time
from collections.abc import Iterator
from itertools import chain
from operator import eq
from pathlib import Path
from statistics import fmean
from typing import Any

from measure import Row, measure, show

import posbench

TAGGERS: dict[str, tuple[str, dict[str, Any]]] = {
    "crf": ("crf", {}),
    "CRFsuite L-BFGS, 100 iterations": ("crfsuite", {"algorithm": "lbfgs"}),
    "CRFsuite averaged perceptron, 10 epochs": ("crfsuite", {"algorithm": "perceptron"}),
}
OURS, LBFGS, PERCEPTRON = TAGGERS
PENN = ("wsj-sample:paper", "ewt:train")
BROWN_TOKENS = (15_000, 60_000)
TAGGED = ("gum-2016", "conll2000")


def rows() -> Iterator[Row]:
    for name in PENN:
        size, ours = describe(split(name)[0]), measure(train, OURS, name)
        for peer, target in ((LBFGS, 25), (PERCEPTRON, 5)):
            yield Row("train crf", size, peer, target, ours, measure(train, peer, name, repeats=1))
    for tokens in BROWN_TOKENS:
        size, ours = describe(split("brown", tokens)[0]), measure(train, OURS, "brown", tokens)
        peer_side = measure(train, PERCEPTRON, "brown", tokens, repeats=1)
        yield Row("train crf, hundreds of tags", size, PERCEPTRON, 2, ours, peer_side)
    yield from tagging_rows()


def tagging_rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        models = {side: str(Path(folder, TAGGERS[side][0])) for side in (OURS, PERCEPTRON)}
        for side, model in models.items():
            tagger = create(side)
            tagger.fit([posbench.load_corpus(PENN[0])])
            posbench.save_model(tagger, model)
        for name in TAGGED:
            ours, peer = (measure(tag, model, name) for model in models.values())
            size = f"{name}, {posbench.load_corpus(name).tokens:,} tokens"
            yield Row("tag with crf", size, "CRFsuite, features memoised", 12, ours, peer)


def train(side: str, name: str, tokens: int = 0) -> tuple[float, float]:
    training, test = split(name, tokens)
    tagger = create(side)
    tagger.fit([training.select([0])])
    started = time.perf_counter()
    tagger.fit([training])
    return time.perf_counter() - started, accuracy(tagger.tag(test.words), test)


def tag(model: str, name: str) -> tuple[float, float]:
    """The accuracy is on wsj-sample:test, since conll2000's tags are not fit to score on."""
    tagger, words = posbench.load_model(model), posbench.load_corpus(name).words
    tagger.tag([["Ready"]])
    started = time.perf_counter()
    tagger.tag(words)
    seconds = time.perf_counter() - started
    test = posbench.load_corpus("wsj-sample:test")
    return seconds, accuracy(tagger.tag(test.words), test)


def create(side: str) -> posbench.Tagger:
    use, options = TAGGERS[side]
    return posbench.create_tagger(use, **options)


def split(name: str, tokens: int = 0) -> tuple[posbench.Corpus, posbench.Corpus]:
    """Training and test data. Brown's are evenly spaced sentences of each half."""
    corpus = posbench.load_corpus(name)
    if not tokens:
        return corpus, posbench.load_corpus(f"{name.partition(':')[0]}:test")
    half, step = len(corpus) // 2, corpus.tokens // 2 // tokens
    return corpus.select(range(0, half, step)), corpus.select(range(half, len(corpus), 30))


def describe(corpus: posbench.Corpus) -> str:
    return f"{corpus.name}, {corpus.tokens:,} tokens, {len(corpus.tags)} tags"


def accuracy(tags: list[list[str]], test: posbench.Corpus) -> float:
    gold = chain.from_iterable(sentence.tags for sentence in test)
    return fmean(map(eq, chain.from_iterable(tags), gold))


if __name__ == "__main__":
    show(rows())
