"""Accuracy against the amount of training data. Each training set contains the smaller ones."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import ClassVar, Self

from pydantic import Field, PositiveInt, model_validator

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.experiments.base import CorpusNames, Experiment, Selection, Trial
from posbench.experiments.folds import contiguous_folds, joined, tokens_in, units_of


class LearningCurve(Experiment):
    axis: ClassVar[str | None] = "training tokens"

    corpora: CorpusNames = ()
    """For curves within a corpus, by cross-validation."""
    folds: int = Field(10, ge=2)
    train: CorpusNames = ()
    """With `test`, for curves across domains."""
    test: CorpusNames = ()
    sizes: tuple[PositiveInt, ...] = ()
    """Training tokens. Within a corpus the default is one fold, two folds and so on."""

    @model_validator(mode="after")
    def _within_or_across(self) -> Self:
        within = self.corpora and not (self.train or self.test)
        across = self.train and self.test and self.sizes and not self.corpora
        if not (within or across):
            raise ValueError("give either `corpora`, or `train`, `test` and `sizes`")
        return self

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterator[Trial]:
        if self.train:
            pool = [Selection(corpora[name]) for name in self.train]
            yield from self._by_tokens(pool, [Selection(corpora[name]) for name in self.test], seed)
        for corpus in (corpora[name] for name in self.corpora):
            folds = contiguous_folds(corpus, self.folds)
            for number, fold in enumerate(folds):
                test, others = Selection(corpus, fold), folds[number + 1 :] + folds[:number]
                if self.sizes:
                    yield from self._by_tokens([Selection(corpus, joined(others))], [test], seed)
                    continue
                for count in range(1, self.folds):
                    train = joined(others[:count])
                    label = f"{count} of {self.folds} folds"
                    yield Trial([Selection(corpus, train)], test, label, tokens_in(corpus, train))

    def _by_tokens(
        self, pool: Sequence[Selection], tests: Sequence[Selection], seed: int
    ) -> Iterator[Trial]:
        order = _sentences_by_shuffled_unit(pool, seed)
        ends = list(accumulate(tokens_in(source.corpus, [position]) for source, position in order))
        for size in sorted(set(self.sizes)):
            if size > ends[-1]:
                raise InputError(f"size {size:,} is more than the {ends[-1]:,} tokens to train on")
            taken = order[: bisect_left(ends, size) + 1]
            train = [
                Selection(source.corpus, sorted(at for owner, at in taken if owner is source))
                for source in pool
            ]
            for test in tests:
                yield Trial(train, test, f"{size} tokens", ends[len(taken) - 1])


def _sentences_by_shuffled_unit(
    pool: Sequence[Selection], seed: int
) -> list[tuple[Selection, int]]:
    """Whole units at a time: a small corpus has few documents, not a little of every one."""
    units = []
    for source in pool:
        available = set(source.positions)
        units += [
            [(source, position) for position in unit if position in available]
            for unit in units_of(source.corpus)
        ]
    random.Random(seed).shuffle(units)
    return [sentence for unit in units for sentence in unit]
