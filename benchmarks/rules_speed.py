"""All bundled packs against NLTK's Brill tagger with as many rules. Neither side tags first."""

import pickle
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from measure import OTHER, Row, measure

import posbench

PACKS = ("english", "newswire", "social", "chat", "biomedical")
TRAIN, TEXT = "wsj-sample:train", "conll2000"


class Replay:
    """An initial tagger that hands out tags that were made beforehand."""

    def __init__(self, words: Sequence[Sequence[str]], tags: Sequence[Sequence[str]]) -> None:
        self._tagged = iter([list(zip(*row, strict=True)) for row in zip(words, tags, strict=True)])

    def tag(self, _: Sequence[str]) -> list[tuple[str, str]]:
        return next(self._tagged)


def _first_tags() -> tuple[list[list[str]], list[list[str]], Any]:
    words = posbench.load_corpus(TEXT).words
    tagger: Any = posbench.create_tagger("rules", base="most-frequent", packs=PACKS)
    tagger.fit([posbench.load_corpus(TRAIN)])
    return words, tagger.options.base.tag(words), tagger


def ours() -> float:
    words, tags, tagger = _first_tags()
    corrector = replace(tagger.corrector(tags), base=None)
    start = time.perf_counter()
    corrector.revise(words, posbench.Tagging(tags))
    return time.perf_counter() - start


def brill(rules_file: str) -> float:
    from nltk.tag import BrillTagger

    words, tags, _ = _first_tags()
    tagger = BrillTagger(Replay(words, tags), pickle.loads(Path(rules_file).read_bytes()))
    start = time.perf_counter()
    tagger.tag_sents(words)
    return time.perf_counter() - start


def _learn_brill_rules(count: int, file: Path) -> None:
    from nltk.tag import BrillTaggerTrainer, DefaultTagger, UnigramTagger
    from nltk.tag.brill import brill24

    corpus = [list(zip(s.words, s.tags, strict=True)) for s in posbench.load_corpus(TRAIN)]
    initial = UnigramTagger(corpus[::2], backoff=DefaultTagger("NN"))
    rules = BrillTaggerTrainer(initial, brill24(), deterministic=True).train(corpus, count).rules()
    assert len(rules) == count
    file.write_bytes(pickle.dumps(rules))


def rows() -> Iterator[Row]:
    from posbench_taggers.rules.pack import load_packs

    count = sum(len(pack.rules) for pack in load_packs(PACKS))
    with TemporaryDirectory() as folder:
        _learn_brill_rules(count, file := Path(folder) / "rules.pickle")
        peer = measure(brill, str(file))
    size = f"{count} rules, {posbench.load_corpus(TEXT).tokens:,} tokens"
    yield Row(OTHER, "apply rules", size, "NLTK's Brill tagger", 2, measure(ours), peer)
