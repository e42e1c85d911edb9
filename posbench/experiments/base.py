"""The contract of an experiment kind."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field, ValidationInfo

from posbench.core.corpus import Corpus
from posbench.core.errors import did_you_mean
from posbench.core.files import digest
from posbench.core.options import Names, Options
from posbench.core.tagger import Allowed


@dataclass(frozen=True, eq=False)
class Selection:
    """Some of a corpus's sentences, by position, or all of them."""

    corpus: Corpus
    indices: Sequence[int] | None = None

    @property
    def positions(self) -> Sequence[int]:
        return range(len(self.corpus)) if self.indices is None else self.indices

    @cached_property
    def fingerprint(self) -> str:
        indices = None if self.indices is None else list(self.indices)
        return digest([self.corpus.fingerprint, indices])

    def load(self) -> Corpus:
        return self.corpus if self.indices is None else self.corpus.select(self.indices)


@dataclass(frozen=True, eq=False)
class Trial:
    """Train on these sentences and test on those. Every tagger goes through every trial.

    Trials with the same test corpus, `train_label`, `condition` and `split` are the folds of one
    run: their test sentences must not overlap, and their predictions are scored together.
    """

    train: Sequence[Selection]
    test: Selection
    condition: str = ""
    x: float | None = None
    """The condition as a number, on the experiment's `axis`."""
    split: int | None = None
    """Numbers the random splits of one corpus, whose test sets may overlap."""
    allowed: Allowed | None = None
    """The tags that each test token may take. Only an `oracle` experiment may set this."""
    dev: Selection | None = None
    """Sentences on which to choose a tagger's options, in place of held-out training ones."""
    seed: int = 0
    """Added to each tagger's seed. The harness sets it, when a suite asks for several `seeds`."""

    @property
    def train_label(self) -> str:
        return "+".join(selection.corpus.name for selection in self.train)


def _known_corpora(given: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
    names = info.context.corpora if info.context else given
    for name in given:
        if name not in names:
            raise ValueError(f"'{name}' is not under `corpora`. {did_you_mean(name, names)}")
    return given


CorpusNames = Annotated[Names, AfterValidator(_known_corpora)]
SomeCorpusNames = Annotated[CorpusNames, Field(min_length=1)]


class Experiment(Options):
    """Subclass this with the kind's own keys as fields, and write `plan`."""

    oracle: ClassVar[bool] = False
    """Taggers get information from the gold tags."""
    axis: ClassVar[str | None] = None
    """What its trials' `x` measures, if it makes curves."""
    own_splits: ClassVar[bool] = False
    """`plan` gets each corpus that it names as its test split, beside `NAME:train` and `NAME:dev`
    where those exist. A comparison that would be refused then fails only its own cells."""

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterable[Trial]:
        """The trials, given the suite's corpora by name. Raise `InputError` to refuse."""
        raise NotImplementedError
