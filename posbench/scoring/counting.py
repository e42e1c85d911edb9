"""From a cell's predictions to its counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import NDArray

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.files import digest
from posbench.core.numbering import Ints
from posbench.core.prediction import Cost, Prediction
from posbench.core.registry import Registry
from posbench.experiments.folds import units_with_copies
from posbench.report.records import Cell, Timing, UnitCounts
from posbench.scoring.analysis import Analysis
from posbench.scoring.encoding import Encoder
from posbench.scoring.marking import Marked, Marker
from posbench.scoring.naming import TagNames
from posbench.scoring.outcome import Tally
from posbench.scoring.rubric import Rubric
from posbench.stats.counts import Counts
from posbench.stats.units import Units, assign_units
from posbench.suite.cells import PlannedCell


@dataclass(frozen=True, eq=False)
class Counted:
    planned: PlannedCell
    cell: Cell
    counts: Mapping[str, Counts]
    items: Mapping[str, Tally]
    """Each metric's verdict on every token or sentence, if McNemar's test will need it."""
    shown: Sequence[Ints]
    """The tags as scored, for each piece of the first run."""
    coarse_accuracy: float | None


class CellCounter:
    """Counts the cells of one report."""

    def __init__(self, registry: Registry, run: str | None = None) -> None:
        self.encoder, self._run = Encoder(), run
        self._names = TagNames(self.encoder, registry)
        self._units = cache(_units)

    def count(
        self, planned: PlannedCell, predictions: Sequence[Prediction], rubric: Rubric
    ) -> Counted:
        units = self._units(planned.corpus, planned.pieces[0].trial.test.indices is not None)
        marker = Marker(planned, rubric, self.encoder)
        marks = [
            marker.mark(piece, prediction)
            for piece, prediction in zip(planned.pieces, predictions, strict=True)
        ]
        analysis = Analysis(marker, units.index, units.name)
        for piece, marked, prediction in zip(planned.pieces, marks, predictions, strict=True):
            analysis.add(piece.trial, marked, prediction.trace)
        training = self._training(planned, marks)
        counts, items = _tallied(planned, marks, rubric, units, training["test_to_train"])
        objections = [each.objections for each in predictions if each.objections is not None]
        cell = Cell(
            **planned.setting._asdict(),
            tagger=planned.tagger,
            level=planned.level,
            scoring=rubric.describe(planned.corpus, planned.level),
            unit=units.name,
            counts={
                name: UnitCounts(correct=each.correct.tolist(), total=each.total.tolist())
                for name, each in counts.items()
            },
            timing=_timing([each.cost for each in predictions if each.cost], marks, self._run),
            inconsistent=sum(objections) if objections else None,
            **training,
            **_test_data(planned, marks),
            **_against_most_frequent(marks),
            **analysis.fields(self._names),
        )
        first = [m.shown for piece, m in zip(planned.pieces, marks, strict=True) if piece.is_first]
        return Counted(planned, cell, counts, items, first, _coarse_accuracy(marks))

    def _training(self, planned: PlannedCell, marks: Sequence[Marked]) -> dict[str, Any]:
        trials = [piece.trial for piece in planned.pieces]
        tokens = fmean(
            sum(len(self.encoder.tokens(part).words) for part in trial.train) for trial in trials
        )
        is_split = len({trial.split for trial in trials}) > 1
        positions = [trial.x for trial in trials if trial.x is not None]
        return {
            "runs": "splits" if is_split else "seeds",
            "test_to_train": fmean(len(m.shown) for m in marks) / tokens if is_split else None,
            "trained_on": list(planned.trained_on),
            "train_tokens": round(tokens) + planned.extra_tokens if planned.trained_on else 0,
            "x": fmean(positions) if positions else None,
        }


def _units(corpus: Corpus, is_divided: bool) -> Units:
    """Where folds keep copies together, the tests count them as one piece of evidence too."""
    return units_with_copies(corpus) if is_divided else assign_units(corpus.sentences)


def _tallied(
    planned: PlannedCell,
    marks: Sequence[Marked],
    rubric: Rubric,
    units: Units,
    test_to_train: float | None,
) -> tuple[dict[str, Counts], dict[str, Tally]]:
    """Each metric's counts by run and unit, and its single verdicts if McNemar's test is chosen."""
    sums: dict[str, NDArray[np.int64]] = {}
    items: dict[str, list[Tally]] = {}
    shape = (len(Tally._fields), 1 + max(piece.run for piece in planned.pieces), units.count)
    for piece, marked in zip(planned.pieces, marks, strict=True):
        unit = units.index[np.asarray(piece.trial.test.positions)]
        for name, metric in rubric.metrics.items():
            if (tally := rubric.tally(name, marked.outcome)) is None:
                continue
            if rubric.method.significance == "mcnemar":
                items.setdefault(name, []).append(tally)
            sides = map(marked.outcome.per_sentence, tally) if metric.per == "token" else tally
            by_unit = np.array([np.bincount(unit, side, units.count) for side in sides], np.int64)
            sums.setdefault(name, np.zeros(shape, np.int64))[:, piece.run] += by_unit
    counts = {name: Counts(right, total, test_to_train) for name, (right, total) in sums.items()}
    return counts, {name: Tally(*np.hstack(each)) for name, each in items.items()}


def _test_data(planned: PlannedCell, marks: Sequence[Marked]) -> dict[str, Any]:
    once = [m for piece, m in zip(planned.pieces, marks, strict=True) if not piece.seed_offset]
    return {
        "test_fingerprint": _test_fingerprint(planned),
        "unseen_gold": sum(marked.unseen_gold for marked in once),
        "unlabelled": sum(len(marked.shown) - len(marked.outcome.gold) for marked in once),
        "shared_sentences": planned.shared_sentences,
        "contaminated_by": list(planned.contaminated_by),
        "adapted_by": list(planned.adapted_by),
        "blank": sum(
            int((m.outcome.predicted == m.outcome.number(UNLABELLED)).sum()) for m in once
        ),
    }


def _test_fingerprint(planned: PlannedCell) -> str:
    """Folds that cover the same sentences are the same test data, however they were cut."""
    tested: dict[int | None, set[int]] = {}
    for piece in planned.pieces:
        tested.setdefault(piece.trial.split, set()).update(piece.trial.test.positions)
    whole = len(planned.corpus)
    parts = [sorted(part) if len(part) < whole else None for part in tested.values()]
    return digest([planned.corpus.fingerprint, parts])[:16]


def _coarse_accuracy(marks: Sequence[Marked]) -> float | None:
    verdicts = [marked.outcome.coarse for marked in marks if marked.outcome.coarse is not None]
    tokens = sum(map(len, verdicts))
    return sum(int(each.sum()) for each in verdicts) / tokens if tokens else None


def _against_most_frequent(marks: Sequence[Marked]) -> dict[str, Any]:
    floors = [
        each.most_frequent_correct for each in marks if each.most_frequent_correct is not None
    ]
    tokens = sum(len(marked.outcome.gold) for marked in marks)
    if len(floors) < len(marks) or not tokens:
        return {}
    correct = sum(int(marked.outcome.correct.sum()) for marked in marks)
    return {"most_frequent": sum(floors) / tokens, "probably_misconfigured": correct < sum(floors)}


def _timing(costs: Sequence[Cost], marks: Sequence[Marked], run: str | None) -> Timing | None:
    if not costs:
        return None
    # One model may serve several folds, and is then trained and loaded once.
    loadings = {cost.loading: cost for cost in costs}.values()
    training = [cost.train_seconds for cost in loadings if cost.train_seconds is not None]
    tagging = sum(cost.tag_seconds for cost in costs)
    tokens = sum(len(marked.shown) for marked in marks)
    return Timing(
        train_seconds=round(sum(training), 3) if training else None,
        load_seconds=round(sum(cost.load_seconds for cost in loadings), 3),
        tag_seconds=round(tagging, 4),
        tokens_per_second=round(tokens / tagging) if tagging else None,
        peak_memory_mb=round(max(cost.peak_memory_mb or 0 for cost in costs)) or None,
        cached=any(cost.run != run for cost in costs),
        contended=any(cost.contended for cost in costs),
    )
