"""The choices that decide what counts as correct, checked before anything runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from pydantic import Field, PositiveInt

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, blaming
from posbench.core.features import UNIVERSAL_FEATURES, are_features, features_of
from posbench.core.files import digest
from posbench.core.options import Names, Options
from posbench.core.registry import Registry
from posbench.core.tagset import Tagset
from posbench.corpora.options import LayerNames
from posbench.report.records import Level
from posbench.scoring.outcome import Metric, Outcome, Tally
from posbench.scoring.relaxations import Pair, forgiven_pairs


class Method(Options):
    """How to run and score. Set for the whole suite, and again in any experiment."""

    baseline: str | None = None
    """The tagger that the others are tested against. The default is the first."""
    layers: LayerNames = ()
    metrics: Names = Field(("token", "sentence", "unknown-words", "token-coarse"), min_length=1)
    significance: Literal["permutation", "bootstrap", "mcnemar"] = "permutation"
    normalise: bool = True
    score: Level = "fine"
    unknown_tags: Literal["error", "correct"] = "error"
    relaxations: str | None = None
    seeds: PositiveInt = 1
    per_document: bool = False


@dataclass(frozen=True, eq=False)
class Rubric:
    method: Method
    metrics: Mapping[str, Metric]
    relaxations: frozenset[Pair]

    @classmethod
    def of(cls, method: Method, registry: Registry, folder: Path) -> "Rubric":
        metrics = {name: _metric(name, registry) for name in method.metrics}
        relaxations = forgiven_pairs(folder / method.relaxations if method.relaxations else None)
        return cls(method, metrics, relaxations)

    @property
    def is_relaxed(self) -> bool:
        return any(name.endswith("-relaxed") for name in self.metrics)

    def tally(self, name: str, outcome: Outcome) -> Tally | None:
        metric = self.metrics[name]
        with blaming(f"metric '{name}'"):
            tally = metric.count(outcome, *([name.partition(":")[2]] if metric.takes_tag else []))
            return None if tally is None else _checked(tally, metric, outcome)

    def features(self, test: Corpus) -> Literal["universal", "all"] | None:
        """Which features count, if the tags are features. Where any is universal, udeval's do."""
        if test.no_label or not are_features(test.tags):
            return None
        has_universal = any(UNIVERSAL_FEATURES & features_of(tag).keys() for tag in test.tags)
        return "universal" if has_universal and self.method.normalise else "all"

    def describe(self, test: Corpus, level: Level) -> dict[str, str]:
        """Two cells can be compared only if this is equal."""
        tagset, method = test.tagset, self.method
        choices = {
            "level": level,
            "spellings": _spellings(tagset) if tagset and method.normalise else "as they are",
            "unknown tags": method.unknown_tags,
        }
        if tagset and tagset.classes:
            choices["coarse classes"] = f"{tagset.family}@{digest({**tagset.classes})[:8]}"
        if which := self.features(test):
            choices["features"] = which
        if self.is_relaxed:
            choices["relaxations"] = digest(sorted(self.relaxations))[:8]
        return choices


def _metric(name: str, registry: Registry) -> Metric:
    base, _, tag = name.partition(":")
    metric: Metric = registry.get("metrics", base, Metric)
    if metric.takes_tag != bool(tag):
        usage = f"needs a tag, as in {base}:VBN" if metric.takes_tag else "takes no tag"
        raise InputError(f"metric '{base}' {usage}")
    return metric


def _checked(tally: object, metric: Metric, outcome: Outcome) -> Tally:
    entries = len(outcome.gold if metric.per == "token" else outcome.predicted_tokens)
    if not (isinstance(tally, tuple) and [*map(np.shape, tally)] == [(entries,)] * 2):
        raise ValueError(f"count must return a Tally with an entry for each {metric.per}")
    correct, total = map(np.asarray, tally)
    if correct.sum() > total.sum():
        raise ValueError("its tally has more correct than total")
    return Tally(correct, total)


@cache
def _spellings(tagset: Tagset) -> str:
    tables = (tagset.spellings, tagset.word_spellings, tagset.word_escapes)
    on_words = {word: {**tags} for word, tags in tagset.word_tags.items()}
    content = [*map(dict, tables), on_words, tagset.dropped_prefix]
    return f"{tagset.family}@{digest(content)[:8]}"
