"""Where the errors are: by tag, by feature and by kind of token."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posbench.core.features import UNIVERSAL_FEATURES
from posbench.core.numbering import enumerated
from posbench.experiments.base import Trial
from posbench.report.records import TagScore
from posbench.scoring.encoding import Encoder, count_pairs
from posbench.scoring.naming import MANY_TOKENS, OTHER, public_names
from posbench.scoring.outcome import Outcome
from posbench.scoring.rubric import Rubric
from posbench.stats.units import Units

_LENGTH_EDGES = (5, 10, 20, 30, 40)
_LENGTH_BUCKETS = ("1-5", "6-10", "11-20", "21-30", "31-40", "41+")
_AMBIGUITY_BUCKETS = ("unknown", "1 tag", "2 tags", "3+ tags")


def by_tag(
    trial: Trial, outcomes: Sequence[Outcome], rubric: Rubric, encoder: Encoder
) -> dict[str, Any]:
    """A cell's confusion matrix, its features, and the errors that relaxations forgive."""
    pairs, features = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for outcome in outcomes:
        pairs.update(count_pairs(outcome.gold, outcome.predicted, outcome.labels))
        features.update(outcome.features)
    name = public_names({tag for pair in pairs for tag in pair}, trial, encoder)
    matrix: dict[str, Counter[str]] = {}
    for (gold, predicted), count in pairs.items():
        matrix.setdefault(name[gold], Counter())[name[predicted]] += count
    confusion = {gold: dict(sorted(row.items())) for gold, row in sorted(matrix.items())}
    fields: dict[str, Any] = {"confusion": confusion, "features": _feature_scores(features)}
    if rubric.is_relaxed:
        errors = {pair: count for pair, count in pairs.most_common() if pair[0] != pair[1]}
        used = {">".join(pair): n for pair, n in errors.items() if pair in rubric.relaxations}
        fields |= {
            "relaxations": used,
            "critical_errors": sum(errors.values()) - sum(used.values()),
        }
    return fields


def _feature_scores(counts: Counter[tuple[str, str]]) -> list[TagScore]:
    """As with tags, a name that is neither universal nor common could be a stray word."""
    sums: dict[str, Counter[str]] = {}
    for (name, side), tokens in counts.items():
        is_public = name in UNIVERSAL_FEATURES or counts[name, "gold"] >= MANY_TOKENS
        sums.setdefault(name if is_public else OTHER, Counter())[side] += tokens
    scores = [
        TagScore.of(name, n["gold"], n["predicted"], n["correct"]) for name, n in sums.items()
    ]
    return sorted(scores, key=lambda score: (-score.gold, score.tag))


def buckets(
    trials: Sequence[Trial], outcomes: Sequence[Outcome], units: Units, per_document: bool
) -> dict[str, dict[str, tuple[int, int]]]:
    found: dict[str, dict[str, tuple[int, int]]] = {}
    for trial, outcome in zip(trials, outcomes, strict=True):
        for dimension, names, bucket in _dimensions(
            trial, outcome, units if per_document else None
        ):
            totals = np.bincount(bucket, minlength=len(names))
            right = totals - np.bincount(bucket[~outcome.correct], minlength=len(names))
            sums = found.setdefault(dimension, {})
            for number in np.flatnonzero(totals).tolist():
                correct, total = sums.get(names[number], (0, 0))
                sums[names[number]] = correct + int(right[number]), total + int(totals[number])
    return found


def _dimensions(
    trial: Trial, outcome: Outcome, units: Units | None
) -> Iterator[tuple[str, Sequence[str], NDArray[Any]]]:
    """For each: its name, the names of its buckets, and each token's bucket."""
    if outcome.word_class is not None:
        yield "word class", outcome.labels, outcome.word_class
    if outcome.known is not None:
        yield "vocabulary", ("known", "unknown"), (~outcome.known).astype(np.int8)
    if outcome.ambiguity is not None:
        yield "ambiguity", _AMBIGUITY_BUCKETS, np.minimum(outcome.ambiguity, 3)
    length = np.searchsorted(_LENGTH_EDGES, outcome.lengths).astype(np.int8)
    yield "sentence length", _LENGTH_BUCKETS, length[outcome.sentence]
    genres, genre = enumerated(trial.test.corpus.sentences[at].genre for at in trial.test.positions)
    if any(genres):
        yield "genre", [name or "(none)" for name in genres], genre[outcome.sentence]
    if units:
        unit = units.index[np.asarray(trial.test.positions)]
        names = [f"{units.name} {number + 1}" for number in range(unit.max() + 1)]
        yield "document", names, unit[outcome.sentence]
