"""The second step: from a token's word class to its tag."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

import posbench
from posbench import helpers
from posbench.helpers import enumerated
from posbench_taggers.crf.features import Encoding, Extractor, Integers, Sentences
from posbench_taggers.crf.options import FeatureOptions
from posbench_taggers.crf.ragged import numbered, split, starts_of
from posbench_taggers.two_step.classes import WordClasses
from posbench_taggers.two_step.options import TwoStepOptions
from posbench_taggers.two_step.svm import Svm, balanced, train_svm

_FORMAT = 1
_LAYOUT, _WEIGHTS = "second-step.json", "second-step.npz"
_DECISIVE = 1e9


class Classifier(NamedTuple):
    word_class: str
    target: int | None
    """The one of its class's tags that it tells from the rest, or None if it tells all apart."""
    feature_set: int
    svm: Svm


@dataclass(frozen=True)
class SecondStep:
    classes: WordClasses
    extractors: Mapping[int, Extractor]
    """By the number of their feature set."""
    classifiers: Sequence[Classifier]
    """A class of one tag has none. That of a target comes after the general one of its class."""

    @classmethod
    def fit(
        cls,
        options: TwoStepOptions,
        classes: WordClasses,
        sentences: Sequence[posbench.Sentence],
        token_classes: Sequence[str],
        seed: int,
    ) -> Self:
        extractors: dict[int, Extractor] = {}
        encodings: dict[int, Encoding] = {}

        def train(features: FeatureOptions, tokens: Integers, labels: Integers) -> tuple[int, Svm]:
            number = options.number_of(features)
            if number not in extractors:
                words = [sentence.words for sentence in sentences]
                extractors[number], encodings[number] = Extractor.fit(features, words)
            return number, train_svm(encodings[number], tokens, labels, seed)

        tags, gold = enumerated(chain.from_iterable(sentence.tags for sentence in sentences))
        names, class_numbers = enumerated(token_classes)
        classifiers, target = [], options.target
        for number, name in enumerate(names):
            if len(members := numbered(classes.members[name])) == 1:
                continue
            tokens = np.flatnonzero(class_numbers == number)
            labels = np.array([members.get(tag, -1) for tag in tags])[gold[tokens]]
            general = train(options.per_class.get(name, options), tokens, labels)
            classifiers.append(Classifier(name, None, *general))
            if target and target.tag in members:
                wanted = labels == members[target.tag]
                sample = balanced(wanted, seed)
                specific = train(target, tokens[sample], wanted[sample].astype(np.intp))
                classifiers.append(Classifier(name, members[target.tag], *specific))
        return cls(classes, extractors, classifiers)

    def refine(
        self, sentences: Sentences, labels: Sentences, allowed: helpers.Allowed | None
    ) -> list[list[str]]:
        """The tags, given the first step's labels. A label of no known class stays as it is."""
        encode = cache(lambda number: self.extractors[number].encode(sentences))
        distinct, places = enumerated(chain.from_iterable(labels))
        choices, choice_numbers = enumerated(chain.from_iterable(allowed or ()))
        tags = np.array(distinct, object)[places]
        for name, members in self.classes.members.items():
            is_member = [self.classes.readings.get(label) == name for label in distinct]
            if not any(is_member):
                continue
            tokens = np.flatnonzero(np.array(is_member)[places])
            scores = self._scores(name, tokens, encode)
            if choices:
                scores[_ruled_out(choices, members)[choice_numbers[tokens]]] = -np.inf
            tags[tokens] = np.array(members, object)[scores.argmax(axis=1)]
        return split(tags.tolist(), starts_of(list(map(len, sentences))))

    def _scores(
        self, name: str, tokens: Integers, encode: Callable[[int], Encoding]
    ) -> NDArray[np.float64]:
        """Token by tag of this class. The classifier of a target has the last word on its tag."""
        scores = np.zeros((len(tokens), len(self.classes.members[name])))
        for word_class, target, feature_set, svm in self.classifiers:
            if word_class == name and target is None:
                scores = svm.scores(encode(feature_set), tokens)
            elif word_class == name:
                is_target = svm.scores(encode(feature_set), tokens).argmax(axis=1)
                scores[:, target] = np.where(is_target, _DECISIVE, -_DECISIVE)
        return scores

    def save(self, folder: Path) -> None:
        layout = {
            "format": _FORMAT,
            "classes": vars(self.classes),
            "classifiers": [classifier[:-1] for classifier in self.classifiers],
        }
        (folder / _LAYOUT).write_text(json.dumps(layout), encoding="ascii")
        arrays: list[Any] = [array for each in self.classifiers for array in each.svm]
        np.savez(folder / _WEIGHTS, *arrays)
        for number, extractor in self.extractors.items():
            (folder / str(number)).mkdir()
            extractor.save(folder / str(number))

    @classmethod
    def load(cls, options: TwoStepOptions, folder: Path) -> Self:
        layout = json.loads((folder / _LAYOUT).read_bytes())
        if layout["format"] > _FORMAT:
            raise posbench.InputError("this two-step model needs a newer posbench")
        with np.load(folder / _WEIGHTS) as saved:
            arrays = (saved[f"arr_{number}"] for number in range(len(saved)))
            classifiers = [
                Classifier(name, target, feature_set, Svm(next(arrays), next(arrays)))
                for name, target, feature_set in layout["classifiers"]
            ]
        extractors = {
            number: Extractor.load(options.feature_sets()[number], folder / str(number))
            for number in {classifier.feature_set for classifier in classifiers}
        }
        return cls(WordClasses(**layout["classes"]), extractors, classifiers)


def _ruled_out(choices: Sequence[frozenset[str] | None], tags: Sequence[str]) -> NDArray[np.bool_]:
    """Choice by tag."""
    return np.array([[bool(choice and tag not in choice) for tag in tags] for choice in choices])
