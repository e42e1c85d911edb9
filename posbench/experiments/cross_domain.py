"""Training on some corpora and testing on others."""

from collections.abc import Iterator, Mapping
from typing import Self

from pydantic import model_validator

from posbench.core.corpus import Corpus
from posbench.experiments.base import CorpusNames, Experiment, Selection, SomeCorpusNames, Trial


class CrossDomain(Experiment):
    train: CorpusNames = ()
    """Pooled into one training set."""
    train_each: CorpusNames = ()
    """One training set each, for a train-by-test matrix."""
    test: SomeCorpusNames

    @model_validator(mode="after")
    def _one_way_to_train(self) -> Self:
        if self.train and self.train_each:
            raise ValueError("give `train` (pooled) or `train_each` (a matrix), not both")
        return self

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterator[Trial]:
        for names in zip(self.train_each) if self.train_each else [self.train]:
            train = [Selection(corpora[name]) for name in names]
            for name in self.test:
                yield Trial(train, Selection(corpora[name]))
