"""`crf` against UDPipe 1, each learning all the layers of a treebank on one core.

UDPipe takes minutes to train, so each side is trained once. It gets no row unless it is installed.
"""

import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from measure import OTHER, Row, measure, scratch

import posbench

LAYERS = ["upos", "xpos", "feats"]
TREEBANKS = ["UD_Tamil-TTB", "UD_Hungarian-Szeged"]


def rows() -> Iterator[Row]:
    for name in TREEBANKS if find_spec("ufal") else ():
        with scratch() as folder:
            models = [(use, name, folder / use) for use in ("crf", "udpipe")]
            yield Row(
                OTHER,
                "train `crf`",
                name,
                "UDPipe 1",
                100,
                *(measure(train, *each) for each in models),
            )
            yield Row(
                OTHER,
                "tag with `crf`",
                f"{name}:test",
                "UDPipe 1",
                20,
                *(measure(tag, *each) for each in models),
            )


def train(use: str, name: str, model: str) -> float:
    corpus = posbench.load_corpus(f"{name}:train", layers=LAYERS)
    tagger = posbench.create_tagger(use)
    tagger.wanted_layers = tuple(corpus.layers)
    if use == "crf":
        tagger.fit([corpus.select(range(5))])
    started = time.perf_counter()
    tagger.fit([corpus])
    seconds = time.perf_counter() - started
    posbench.save_model(tagger, model)
    return seconds


def tag(use: str, name: str, model: str) -> tuple[float, float]:
    """The accuracy is the share of tokens with every layer right, all features counted."""
    tagger = posbench.load_model(Path(model))
    gold = posbench.load_corpus(f"{name}:test", layers=tagger.wanted_layers)
    words = gold.words
    tagger.annotate(words[:1])
    started = time.perf_counter()
    tagging = tagger.annotate(words)
    seconds = time.perf_counter() - started
    given = [tagging.layers.get(layer, tagging).tags for layer in gold.layers]
    right = [[sentence.tags for sentence in gold.on(layer)] for layer in gold.layers]
    ours, theirs = (
        [token for rows in zip(*each, strict=True) for token in zip(*rows, strict=True)]
        for each in (given, right)
    )
    return seconds, sum(a == b for a, b in zip(ours, theirs, strict=True)) / gold.tokens
