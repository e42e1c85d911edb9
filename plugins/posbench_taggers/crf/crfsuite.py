"""The `crfsuite` tagger."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import iadd
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import PositiveInt

import posbench
from posbench import helpers
from posbench.helpers import Learnt
from posbench_taggers.crf.options import FeatureOptions

if TYPE_CHECKING:
    from posbench_taggers.crf.features import Encoding, Extractor

_MODEL, _TAGS = "model.crfsuite", "tags.json"


class CrfSuite(posbench.Tagger):
    """CRFsuite (Okazaki 2007), on exactly the features of `crf`."""

    cacheable = True

    class Options(FeatureOptions):
        algorithm: Literal["lbfgs", "perceptron"] = "lbfgs"
        """L-BFGS with an L2 penalty of 0.1, or the averaged perceptron."""
        iterations: PositiveInt | None = None
        """At most this many passes: by default 100 for L-BFGS and 10 for the perceptron."""

    requires = ("python-crfsuite", "numpy")
    install_hint = 'pip install ".[crfsuite]" in a posbench checkout (it may need a C++ compiler)'
    _extractor: "Learnt[Extractor]" = Learnt()
    _tags: Learnt[list[str]] = Learnt()

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        import pycrfsuite

        from posbench_taggers.crf.features import Extractor

        sentences = posbench.labelled_sentences(corpora)
        self._extractor, encoding = Extractor.fit(self.options, [s.words for s in sentences])
        # CRFsuite gets numbers for tags and features, since its strings end at a NUL.
        self._tags = sorted({tag for sentence in sentences for tag in sentence.tags})
        labels = {tag: str(number) for number, tag in enumerate(self._tags)}
        if self.options.algorithm == "lbfgs":
            settings = {"c2": 0.1, "max_iterations": self.options.iterations or 100}
            trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
        else:
            settings = {"max_iterations": self.options.iterations or 10}
            trainer = pycrfsuite.Trainer("ap", settings, verbose=False)
        for items, sentence in zip(_attributes(encoding), sentences, strict=True):
            trainer.append(items, [labels[tag] for tag in sentence.tags])
        with tempfile.TemporaryDirectory() as scratch:
            trainer.train(str(Path(scratch, _MODEL)))
            self._open(Path(scratch, _MODEL))

    @helpers.garbage_collection_paused()
    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        tags = {str(number): tag for number, tag in enumerate(self._tags)}
        attributes = _attributes(self._extractor.encode(sentences))
        return [[tags[label] for label in self._tagger.tag(items)] for items in attributes]

    def save(self, folder: Path) -> None:
        self._extractor.save(folder)
        (folder / _MODEL).write_bytes(self._model)
        (folder / _TAGS).write_text(json.dumps(self._tags), encoding="ascii")

    def load(self, folder: Path) -> None:
        from posbench_taggers.crf.features import Extractor

        self._extractor = Extractor.load(self.options, folder)
        self._tags = json.loads((folder / _TAGS).read_bytes())
        self._open(folder / _MODEL)

    def _open(self, path: Path) -> None:
        import pycrfsuite

        # CRFsuite reads these bytes in place, so they must outlive its tagger.
        self._model = path.read_bytes()
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)


def _attributes(encoding: "Encoding") -> Iterator[list[list[bytes]]]:
    """Each sentence's features as CRFsuite takes them fastest, built once for each word type."""
    from posbench_taggers.crf.ragged import split

    starts, items = encoding.groups
    groups = split([b"%x" % feature for feature in items.tolist()], starts)
    for first, last in pairwise(encoding.bounds.tolist()):
        rows = encoding.context[first:last].tolist()
        yield [reduce(iadd, map(groups.__getitem__, row), []) for row in rows]
