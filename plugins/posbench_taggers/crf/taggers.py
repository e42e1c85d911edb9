"""The `crf` tagger."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import posbench
from posbench_taggers.crf.options import FeatureOptions


class Crf(posbench.Tagger):
    """A linear-chain conditional random field, for any language and tagset."""

    Options = FeatureOptions
    requires = ("numba", "numpy")

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        import numpy as np

        from posbench_taggers.crf.features import Extractor
        from posbench_taggers.crf.model import Model
        from posbench_taggers.crf.ragged import numbered, ragged
        from posbench_taggers.crf.training import train

        sentences = posbench.labelled_sentences(corpora)
        self._extractor, encoding = Extractor.fit(self.options, [s.words for s in sentences])
        gold = list(chain.from_iterable(s.tags for s in sentences))
        numbers = numbered(tag for tag, _ in Counter(gold).most_common())
        sets = ragged([range(len(numbers)), *([number] for number in numbers.values())])
        targets = np.fromiter(map(numbers.__getitem__, gold), np.uint32) + 1
        visits = np.arange(len(sentences), dtype=np.uint32)
        self._model = Model(list(numbers), *train(encoding, sets, targets, visits, self.seed))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: posbench.Allowed | None = None
    ) -> posbench.Tagging:
        return posbench.Tagging(self._model.decode(self._extractor.encode(sentences), allowed))

    def save(self, folder: Path) -> None:
        self._extractor.save(folder)
        self._model.save(folder)

    def load(self, folder: Path) -> None:
        from posbench_taggers.crf.features import Extractor
        from posbench_taggers.crf.model import Model

        self._extractor, self._model = Extractor.load(self.options, folder), Model.load(folder)
