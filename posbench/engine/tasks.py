"""The work of a run, and its results. A key covers everything that a result depends on."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

from posbench.core.corpus import Corpus
from posbench.core.files import digest
from posbench.core.layer import Layer
from posbench.core.tagger import Allowed
from posbench.experiments.base import Selection
from posbench.taggers.options import Limits, leaves


@dataclass(frozen=True, eq=False)
class Model:
    """A tagger, a training set and a seed. A pretrained tagger has no `train`."""

    key: str
    name: str
    use: str
    options: Mapping[str, Any]
    """Plain containers, whose leaves may be paths, corpora and the models of inner taggers."""
    seed: int
    layers: tuple[str, ...]
    train: Sequence[Selection]
    limits: Limits
    saves: bool
    uses_gpu: bool

    def inner(self) -> Iterator["Model"]:
        """Every model that it is built on."""
        for leaf in leaves(self.options):
            if isinstance(leaf, Model):
                yield leaf
                yield from leaf.inner()


@dataclass(frozen=True, eq=False)
class Task:
    """Some unlabelled sentences for a model to tag."""

    model: Model
    words: Selection
    allowed: Allowed | None
    chunks: Mapping[str, slice]
    """By key, the stretches of sentences that are tagged and cached one at a time."""
    inner: Mapping[str, Sequence[str]]
    """For the model of each tagger that it wraps, the keys of its chunks of the same input."""

    @property
    def key(self) -> str:
        return next(iter(self.chunks))


@dataclass(frozen=True, eq=False)
class Job:
    """A model and its tasks, packed for one worker, so that the model is loaded once."""

    packed: bytes
    corpora: Set[str]
    tagger: str
    limits: Limits
    uses_gpu: bool = False
    model: str = ""
    keeps_model: bool = False
    tasks: Sequence[Sequence[str]] = ()
    """For each task, the keys of the chunks that are still to do."""
    inner_models: Sequence[str] = ()
    inner_chunks: Set[str] = frozenset()
    """Tags that would spare the wrapped taggers their work, where they exist."""


class Cost(NamedTuple):
    train_seconds: float | None
    load_seconds: float
    tag_seconds: float
    contended: bool
    run: str | None
    """The run that measured all of it, or None if several did."""
    loading: str
    """Names the one loading of the model, which all the chunks tagged after it share."""
    model: str = ""
    peak_memory_mb: float = 0


class Tagged(NamedTuple):
    layers: Sequence[Layer]
    """In the order of the model's."""
    costs: Sequence[Cost]
    """One for each chunk."""

    @classmethod
    def joined(cls, chunks: Sequence["Tagged"]) -> "Tagged":
        layers = zip(*(chunk.layers for chunk in chunks), strict=True)
        return cls([*map(Layer.joined, layers)], [cost for each in chunks for cost in each.costs])


class Failed(NamedTuple):
    kind: str
    """What went wrong, in words that are fit to publish."""
    private: str = ""
    """The same in the tagger's own words, which may quote the corpus."""
    details: str = ""
    """A traceback and the tagger's output."""
    is_bad_input: bool = False

    @property
    def cause(self) -> str:
        return self.private or self.kind


Reply = tuple[str, Any]
"""The key of a chunk with `Tagged`, or of a model with the megabytes that it took to make it
ready. Either may come with `Failed` instead."""


def corpus_key(corpus: Corpus) -> str:
    """Names everything that a tagger can see of a corpus."""
    declared = {"": corpus.tagset} | {name: each.tagset for name, each in corpus.layers.items()}
    tagsets = [[name, t and [t.name, t.family, {**t.classes}]] for name, t in declared.items()]
    about = [corpus.name, corpus.catalog, corpus.layer, corpus.no_label]
    return digest([corpus.fingerprint, about, tagsets])
