"""The two kinds of task. A task's key covers everything that its result depends on."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.files import digest
from posbench.core.tagger import Allowed
from posbench.experiments.base import Selection
from posbench.taggers.options import leaves


@dataclass(frozen=True, eq=False)
class Fit:
    """A tagger, a training set and a seed give a model. A pretrained tagger has no `train`."""

    key: str
    name: str
    use: str
    options: Mapping[str, Any]
    """Plain containers, whose leaves may be paths, corpora and the fits of inner taggers."""
    seed: int
    train: Sequence[Selection]
    saves: bool
    uses_gpu: bool
    threads: int
    timeout: float | None
    memory_gb: float | None

    def inner(self) -> Iterator["Fit"]:
        """Every fit that it is built on."""
        for leaf in leaves(self.options):
            if isinstance(leaf, Fit):
                yield leaf
                yield from leaf.inner()


@dataclass(frozen=True, eq=False)
class Tag:
    """A model and some unlabelled sentences give predictions."""

    key: str
    fit: Fit
    words: Selection
    allowed: Allowed | None
    inner: Mapping[str, str]
    """For the fit of each tagger that it wraps, the key of that one's tags for the same input."""


@dataclass(frozen=True, eq=False)
class Job:
    """A fit and its tag tasks, which one worker runs in turn so that the model is loaded once."""

    fit: Fit
    tags: Sequence[Tag]
    keeps_model: bool


def corpus_key(corpus: Corpus) -> str:
    """Names everything that a tagger can see of a corpus."""
    tagset = corpus.tagset and [corpus.tagset.name, corpus.tagset.family, {**corpus.tagset.classes}]
    return digest([corpus.fingerprint, corpus.name, corpus.catalog, tagset])
