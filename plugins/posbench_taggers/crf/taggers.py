"""The `crf` and `joint` taggers. numpy and numba are imported only once there is work to do."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field

import posbench
from posbench import helpers
from posbench.helpers import Learnt
from posbench_taggers.crf.options import FeatureOptions

if TYPE_CHECKING:
    from posbench_taggers.crf.features import Extractor
    from posbench_taggers.crf.model import Model
    from posbench_taggers.crf.targets import Targets

_SCORES_AT_ONCE = 2**24
"""Tokens times tags. It bounds the memory that tagging takes."""


class Crf(posbench.Tagger):
    """A linear-chain conditional random field, for any language and tagset."""

    cacheable = True
    Options: ClassVar[type[posbench.Options]] = FeatureOptions
    requires = ("numba", "numpy")
    _extractor: "Learnt[Extractor]" = Learnt()
    _model: "Learnt[Model]" = Learnt()

    @classmethod
    def traits(cls, options: Any) -> posbench.Traits:
        return replace(super().traits(options), quick=True)

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        from posbench_taggers.crf.features import Extractor
        from posbench_taggers.crf.training import SCHEDULES, train

        words = [sentence.words for sentence in posbench.labelled_sentences(corpora)]
        labelled = [corpus.labelled() for corpus in corpora]
        targets, weights = self._targets(labelled), self._weights(labelled)
        visits = [weight for weight, corpus in zip(weights, labelled, strict=True) for _ in corpus]
        self._extractor, encoding = Extractor.fit(self.options, words)
        lexicons = bool(self._extractor.clusters) + bool(self._extractor.dictionary)
        self._model = train(encoding, targets, visits, self.seed, SCHEDULES[lexicons])

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return self.annotate(sentences).tags

    @helpers.garbage_collection_paused()
    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: helpers.Allowed | None = None
    ) -> posbench.Tagging:
        from posbench_taggers.crf.ragged import batches, starts_of

        tags = []
        size = _SCORES_AT_ONCE // len(self._model.tags)
        for first, last in batches(starts_of(list(map(len, sentences))), size):
            encoding = self._extractor.encode(sentences[first:last])
            tags += self._model.decode(encoding, allowed and allowed[first:last])
        return posbench.Tagging(tags)

    def save(self, folder: Path) -> None:
        self._extractor.save(folder)
        self._model.save(folder)

    def load(self, folder: Path) -> None:
        from posbench_taggers.crf.features import Extractor
        from posbench_taggers.crf.model import Model

        self._extractor = Extractor.load(self.options, folder)
        self._model = Model.load(folder, self._extractor.encode([]).size)

    def _targets(self, corpora: Sequence[posbench.Corpus]) -> "Targets":
        from posbench_taggers.crf.targets import targets

        return targets(corpora)

    def _weights(self, corpora: Sequence[posbench.Corpus]) -> list[float]:
        return [1.0] * len(corpora)


class Joint(Crf):
    """`crf`, trained on corpora of several tagsets at once. It emits the tags of the first."""

    cacheable = True

    class Options(FeatureOptions):
        weights: dict[str, Annotated[float, Field(gt=0, le=100)]] = Field(default_factory=dict)
        """How many times a training corpus counts, by its name. The default is once."""
        new_tags: tuple[Annotated[str, Field(min_length=1)], ...] = ()
        """Tags that the first corpus lacks but may be learnt from the others, such as USR."""

    @classmethod
    def traits(cls, options: Any) -> posbench.Traits:
        return replace(super().traits(options), mixes_tagsets=True)

    def _targets(self, corpora: Sequence[posbench.Corpus]) -> "Targets":
        from posbench_taggers.crf.targets import targets

        first = corpora[0]
        if not first.tags:
            raise posbench.InputError(f"the first corpus, '{first.name}', has no tags to emit")
        return targets(corpora, first.tagset, self.options.new_tags)

    def _weights(self, corpora: Sequence[posbench.Corpus]) -> list[float]:
        names = [corpus.name for corpus in corpora]
        for name in self.options.weights:
            if name not in names:
                hint = helpers.did_you_mean(name, names)
                raise posbench.InputError(f"weights: '{name}' is not a training corpus. {hint}")
        return [self.options.weights.get(name, 1.0) for name in names]
