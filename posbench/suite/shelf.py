"""A suite's corpora, in each form that its experiments and taggers ask for."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.grouping import grouped
from posbench.core.layer import Label
from posbench.core.registry import Registry
from posbench.core.tagger import Allowed
from posbench.core.yamlfile import YamlFile
from posbench.corpora.load import has_split, read_corpus, splits_of, with_split
from posbench.experiments.base import Selection, Trial
from posbench.scoring.rubric import Method
from posbench.suite.parsed import read_cached

Layers = tuple[str, ...]


class Shelf:
    """Each form is made once, since what is worked out about a corpus is kept by its identity."""

    def __init__(self, file: YamlFile, folder: Path, registry: Registry, use_cache: bool) -> None:
        self._file, self._folder, self._registry = file, folder, registry
        self._reader = read_cached if use_cache else read_corpus
        self._read: dict[tuple[str, Layers], Corpus] = {}
        self._given: dict[Corpus, Any] = {}
        self.normalised, self.whole = cache(self._normalised), cache(Selection)
        self.splits = cache(self._splits)
        self.on, self.trial_on = cache(_on), cache(self._trial_on)
        self._part_on = cache(
            lambda part, layers: Selection(self.on(part.corpus, layers), part.indices)
        )
        self.blank, self._coarse = cache(Corpus.unlabelled), cache(Corpus.coarse)
        self.coarse = cache(lambda part: Selection(self._coarse(part.corpus), part.indices))

    def read(self, given: Any, layers: Layers) -> Corpus:
        """Not normalised, by a name in the suite or anything that could stand under `corpora`."""
        if (key := (repr(given), layers)) not in self._read:
            named, text = self._file.data["corpora"], given if isinstance(given, str) else ""
            name, _, split = (text, "", "") if text in named else text.rpartition(":")
            # `ewt:train` stays the catalog's in a suite that calls `ewt:test` just `ewt`.
            if name in named and (not split or has_split(named[name], split, self._folder)):
                source = with_split(named[name], split) if split else named[name]
                with self._file.at("corpora", name), self._registry.naming_problems():
                    corpus = self._with_layers(source, layers)
                # Results, `per_corpus` and `published` know a treebank by its test split's name.
                corpus = replace(corpus, name=name if split == "test" else given)
            else:
                corpus = self._with_layers(given, layers)
            self._read[key], self._given[corpus] = corpus, given
        return self._read[key]

    def prepared(self, corpus: Corpus, method: Method) -> Corpus:
        """One of its corpora with the layers and the spelling of an experiment."""
        corpus = self.read(self._given[corpus], method.layers)
        return self.normalised(corpus) if method.normalise else corpus

    def parts_on(self, parts: Sequence[Selection], layers: Layers) -> list[Selection]:
        """Those that have these layers, with no others."""
        having = (part for part in parts if part.corpus.layers.keys() >= {*layers})
        return [self._part_on(part, layers) if layers else part for part in having]

    def _splits(self, name: str) -> dict[str, str]:
        """What to `read` for each split of one of the suite's corpora, by the name that it gets."""
        with self._file.at("corpora", name):
            splits = splits_of(self._file.data["corpora"][name], self._folder)
        return {name if each == "test" else f"{name}:{each}": f"{name}:{each}" for each in splits}

    def _with_layers(self, given: Any, layers: Layers) -> Corpus:
        if layers:
            given = {**(given if isinstance(given, Mapping) else {"path": given}), "layers": layers}
        corpus = self._reader(given, self._folder, self._registry)
        return corpus.on(corpus.layer) if corpus.layers and not layers else corpus

    def _normalised(self, corpus: Corpus) -> Corpus:
        self._given[respelt := corpus.normalised()] = self._given.get(corpus)
        return respelt

    def _trial_on(self, trial: Trial, layers: Layers) -> Trial:
        """The trial on some of its layers, less any training corpus that lacks one."""
        test = trial.test.corpus
        if not layers:
            return trial
        train, allowed = self.parts_on(trial.train, layers), trial.allowed
        if allowed and layers[0] != test.layer:
            corpora = [part.load() for part in trial.train if layers[0] in part.corpus.layers]
            allowed = _translated(allowed, corpora, layers[0])
        dev = next(iter(self.parts_on([trial.dev] if trial.dev else [], layers)), None)
        tested = self._part_on(trial.test, layers)
        return replace(trial, train=train, test=tested, dev=dev, allowed=allowed)


def _on(corpus: Corpus, layers: Layers) -> Corpus:
    if layers[1:]:
        return corpus.with_layers({name: corpus.layers[name] for name in layers})
    return corpus.on(layers[0]) if layers else corpus


def _translated(allowed: Allowed, train: Sequence[Corpus], layer: str) -> Allowed:
    """Hints for another layer: the labels that go with the allowed tags in the training data."""
    pairs = set[tuple[Label, str]]()
    for corpus in train:
        ours, theirs = corpus.tag_layer, corpus.layers[layer]
        for one, other in set(zip(ours.numbers.tolist(), theirs.numbers.tolist(), strict=True)):
            if label := theirs.labels[other]:
                pairs.add((ours.labels[one], label))
    beside = grouped(pairs)
    hint = cache(lambda tags: frozenset(each for tag in tags or () for each in beside.get(tag, ())))
    return [[hint(tags) or None for tags in row] for row in allowed]
