"""Error analysis: the confusion matrix, accuracy by bucket, and what each rule did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posbench.core.numbering import Numbering
from posbench.core.tagger import Change
from posbench.experiments.base import Trial
from posbench.report.records import RuleCount
from posbench.scoring.marking import Marked, Marker
from posbench.scoring.naming import TagNames

_LENGTH_EDGES = (5, 10, 20, 30, 40)
_LENGTH_BUCKETS = ("1-5", "6-10", "11-20", "21-30", "31-40", "41+")
_AMBIGUITY_BUCKETS = ("unknown", "1 tag", "2 tags", "3+ tags")

_Dimension = tuple[str, Sequence[str], NDArray[Any]]
"""A name, the names of its buckets, and each token's bucket."""


@dataclass
class Analysis:
    """Accumulates over the pieces of one cell."""

    marker: Marker
    unit_of_sentence: NDArray[np.int64]
    unit: str
    _pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    _buckets: dict[str, dict[str, tuple[int, int]]] = field(default_factory=dict)
    _fired: Counter[tuple[str, str]] = field(default_factory=Counter)
    _fixed: Counter[tuple[str, str]] = field(default_factory=Counter)
    _broke: Counter[tuple[str, str]] = field(default_factory=Counter)

    def add(self, trial: Trial, marked: Marked, trace: Sequence[Change]) -> None:
        outcome, labels = marked.outcome, marked.outcome.labels
        pairs = outcome.gold.astype(np.int64) * len(labels) + outcome.predicted
        for pair, count in zip(*np.unique(pairs, return_counts=True), strict=True):
            self._pairs[labels[pair // len(labels)], labels[pair % len(labels)]] += int(count)
        for dimension, names, bucket in self._dimensions(trial, marked):
            totals = np.bincount(bucket, minlength=len(names))
            right = totals - np.bincount(bucket[~outcome.correct], minlength=len(names))
            sums = self._buckets.setdefault(dimension, {})
            for number in np.flatnonzero(totals).tolist():
                correct, total = sums.get(names[number], (0, 0))
                sums[names[number]] = correct + int(right[number]), total + int(totals[number])
        verdicts = zip(marked.rule_was_right.tolist(), marked.rule_is_right.tolist(), strict=True)
        for change, (was_right, is_right) in zip(trace, verdicts, strict=True):
            self._fired[change.rule, change.kind] += 1
            self._fixed[change.rule, change.kind] += is_right and not was_right
            self._broke[change.rule, change.kind] += was_right and not is_right

    def fields(self, names: TagNames) -> dict[str, Any]:
        """The parts of a report's cell that come from here."""
        rules = [
            RuleCount(
                rule=key[0],
                kind=key[1],
                fired=fired,
                fixed=self._fixed[key],
                broke=self._broke[key],
            )
            for key, fired in self._fired.most_common()
        ]
        fields = {"confusion": self._confusion(names), "buckets": self._buckets, "rules": rules}
        if not self.marker.rubric.is_relaxed:
            return fields
        errors = {pair: count for pair, count in self._pairs.most_common() if pair[0] != pair[1]}
        forgiven = self.marker.rubric.relaxations
        used = {">".join(pair): count for pair, count in errors.items() if pair in forgiven}
        critical = sum(errors.values()) - sum(used.values())
        return {**fields, "relaxations": used, "critical_errors": critical}

    def _dimensions(self, trial: Trial, marked: Marked) -> Iterator[_Dimension]:
        outcome, corpus = marked.outcome, trial.test.corpus
        if marked.word_class is not None:
            yield "word class", outcome.labels, marked.word_class
        if marked.ambiguity is not None:
            yield "vocabulary", ("known", "unknown"), (marked.ambiguity == 0).astype(np.int8)
            yield "ambiguity", _AMBIGUITY_BUCKETS, np.minimum(marked.ambiguity, 3)
        length = np.searchsorted(_LENGTH_EDGES, marked.lengths).astype(np.int8)
        yield "sentence length", _LENGTH_BUCKETS, length[outcome.sentence]
        genres = Numbering[str]()
        genre = genres.encode([[corpus.sentences[at].genre or "" for at in trial.test.positions]])
        if any(genres):
            yield "genre", [name or "(none)" for name in genres], genre[outcome.sentence]
        if self.marker.rubric.method.per_document:
            units = self.unit_of_sentence[np.asarray(trial.test.positions)]
            names = [f"{self.unit} {number + 1}" for number in range(units.max() + 1)]
            yield "document", names, units[outcome.sentence]

    def _confusion(self, names: TagNames) -> dict[str, dict[str, int]]:
        name = names.published({tag for pair in self._pairs for tag in pair}, self.marker.cell)
        matrix: dict[str, Counter[str]] = {}
        for (gold, predicted), count in self._pairs.items():
            matrix.setdefault(name[gold], Counter())[name[predicted]] += count
        return {gold: dict(sorted(row.items())) for gold, row in sorted(matrix.items())}
