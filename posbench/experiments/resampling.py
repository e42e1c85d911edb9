"""Training and testing within one corpus."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.experiments.base import Experiment, Selection, SomeCorpusNames, Trial
from posbench.experiments.folds import contiguous_folds, joined, shuffled, units_of


class CrossValidation(Experiment):
    corpora: SomeCorpusNames
    folds: int = Field(10, ge=2)

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterator[Trial]:
        for corpus in (corpora[name] for name in self.corpora):
            folds = contiguous_folds(corpus, self.folds)
            for number, fold in enumerate(folds):
                rest = joined(folds[:number] + folds[number + 1 :])
                yield Trial([Selection(corpus, rest)], Selection(corpus, fold))


class RandomSplits(Experiment):
    corpora: SomeCorpusNames
    splits: int = Field(20, ge=2)
    test_share: float = Field(0.1, gt=0, lt=1)
    """The share of documents, or blocks, that each split tests on."""

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterator[Trial]:
        for corpus in (corpora[name] for name in self.corpora):
            units = units_of(corpus)
            held_out = max(1, round(len(units) * self.test_share))
            if held_out >= len(units):
                raise InputError(f"corpus '{corpus.name}' is too small to leave any for training")
            for split in range(self.splits):
                order = shuffled(units, (seed, split))
                train = Selection(corpus, joined(order[held_out:]))
                yield Trial([train], Selection(corpus, joined(order[:held_out])), split=split)
