"""Training and testing on the splits that each corpus comes with."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from pydantic import Field, ValidationInfo, field_validator

from posbench.core.corpus import Corpus
from posbench.experiments.base import CorpusNames, Experiment, Selection, Trial


class Treebanks(Experiment):
    own_splits: ClassVar[bool] = True

    corpora: CorpusNames = Field((), validate_default=True)
    """By default, all of the suite's."""

    @field_validator("corpora")
    @classmethod
    def _or_all(cls, names: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        return tuple(dict.fromkeys(names or (info.context.corpora if info.context else ())))

    def plan(self, corpora: Mapping[str, Corpus], seed: int) -> Iterator[Trial]:
        for name in self.corpora:
            train, dev = (corpora.get(f"{name}:{split}") for split in ("train", "dev"))
            yield Trial(
                [Selection(train)] if train else [],
                Selection(corpora[name]),
                dev=Selection(dev) if dev else None,
            )
