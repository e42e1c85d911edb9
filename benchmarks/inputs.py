"""Corpora as the files that each side of a benchmark is given."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import eq
from pathlib import Path
from statistics import fmean

import posbench


def as_conllu(corpus: posbench.Corpus, file: Path) -> Path:
    file.write_text(posbench.format_conllu(corpus), encoding="utf-8")
    return file


def as_text(corpus: posbench.Corpus, file: Path) -> Path:
    file.write_text("".join(" ".join(words) + "\n" for words in corpus.words), encoding="utf-8")
    return file


def as_json(corpora: Sequence[posbench.Corpus], file: Path) -> Path:
    """For a peer, which is spared any parsing: each sentence's words, tags and coarse tags."""
    sentences = [
        (fine.words, fine.tags, coarse.tags)
        for corpus in corpora
        for fine, coarse in zip(corpus, corpus.coarse(), strict=True)
    ]
    file.write_text(json.dumps(sentences))
    return file


def accuracy(tags: Iterable[Iterable[str]], gold: posbench.Corpus) -> float:
    right = chain.from_iterable(sentence.tags for sentence in gold)
    return fmean(map(eq, chain.from_iterable(tags), right))
