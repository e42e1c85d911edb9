"""The choices that decide what counts as correct, checked before anything runs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, blaming
from posbench.core.files import digest
from posbench.core.registry import Registry
from posbench.core.tagset import Tagset
from posbench.report.records import Level
from posbench.scoring.outcome import Metric, Outcome, Tally
from posbench.scoring.relaxations import Pair, forgiven_pairs
from posbench.suite.schema import Method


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
