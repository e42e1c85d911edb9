"""NLTK's averaged perceptron: `nltk-perceptron` to train, and `nltk` as it is distributed."""

import json
import os
import random
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from pydantic import PositiveInt

import posbench
from posbench import helpers
from posbench_taggers.adapting.text import penn_quoted
from posbench_taggers.baselines.base import PlainDataTagger, Tagged, tags_from

_PACKAGE = "averaged_perceptron_tagger_eng"


class Perceptron(PlainDataTagger):
    """NLTK's greedy averaged perceptron, trained on your corpora."""

    cacheable = True

    class Options(posbench.Options):
        epochs: PositiveInt = 5
        """Passes over the training data."""

    requires = ("nltk",)

    def learn(self, sentences: Tagged) -> Any:
        from nltk.tag import PerceptronTagger

        tagger = PerceptronTagger(load=False)
        # NLTK shuffles with the global generator.
        before = random.getstate()
        random.seed(self.seed)
        try:
            tagger.train(sentences, nr_iter=self.options.epochs)
        finally:
            random.setstate(before)
        weights, dictionary, tags = tagger.encode_json_obj()
        return weights, dictionary, sorted(tags)

    def build(self, learnt: Any) -> Any:
        return _perceptron(learnt)


class PretrainedPerceptron(posbench.Tagger):
    """The English model behind `nltk.pos_tag`."""

    tagset = "penn"
    trained_on = ("wsj-sample", "conll2000")
    requires = ("nltk",)

    cacheable = True

    @classmethod
    def traits(cls, options: Any) -> posbench.Traits:
        traits = super().traits(options)
        if found := _installed_model():
            return replace(traits, depends_on=[found])
        missing = f"NLTK's English model is not installed: python -m nltk.downloader {_PACKAGE}"
        return replace(traits, unavailable=traits.unavailable or missing)

    def __init__(self) -> None:
        self._tagger = _perceptron(_read_model(_installed_model() or Path(_PACKAGE)))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        # It knows brackets as they are typed, but double quotes only as the Treebank spells them.
        return tags_from(self._tagger, list(map(penn_quoted, sentences)))


def _perceptron(parts: Any) -> Any:
    from nltk.tag import PerceptronTagger

    return PerceptronTagger.decode_json_obj(parts)


def _installed_model() -> Path | None:
    names = (_PACKAGE, f"{_PACKAGE}.zip")
    places = (root / "taggers" / name for root in helpers.nltk_folders() for name in names)
    return next(filter(os.path.exists, places), None)


def _read_model(path: Path) -> list[Any]:
    """NLTK's own loader refuses hard links, which is how conda installs these files."""
    try:
        folder: Traversable = path if path.is_dir() else zipfile.Path(path, f"{_PACKAGE}/")
        files = [folder / f"{_PACKAGE}.{part}.json" for part in ("weights", "tagdict", "classes")]
        return [json.loads(file.read_bytes()) for file in files]
    except (OSError, ValueError, KeyError, zipfile.BadZipFile) as error:
        again = f"python -m nltk.downloader --force {_PACKAGE}"
        raise posbench.InputError(f"not a whole NLTK model ({error}): {again}", path) from None
