"""From the outcomes of a cell's trials to its counts."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from posbench.core.corpus import Corpus
from posbench.core.files import digest
from posbench.corpora.options import ALL_LAYERS
from posbench.experiments.base import Trial
from posbench.experiments.folds import units_with_copies
from posbench.report.records import Cell, UnitCounts
from posbench.scoring import breakdown
from posbench.scoring.encoding import Encoder
from posbench.scoring.outcome import Outcome, Tally
from posbench.scoring.rubric import Rubric
from posbench.stats.counts import Counts
from posbench.stats.units import Units, assign_units


def count(
    cell: Cell,
    trials: Sequence[Trial],
    outcomes: Sequence[Outcome],
    rubric: Rubric,
    encoder: Encoder,
) -> Cell:
    """The cell with its figures filled in."""
    corpus, is_divided = trials[0].test.corpus, trials[0].test.indices is not None
    units = encoder.once(units_with_copies if is_divided else _units, corpus)
    once = [outcome for trial, outcome in zip(trials, outcomes, strict=True) if not trial.seed]
    trained = fmean(sum(len(encoder.tokens(part)[0]) for part in trial.train) for trial in trials)
    is_split = len({trial.split for trial in trials}) > 1
    places = [trial.x for trial in trials if trial.x is not None]
    figures = {
        "test_fingerprint": _test_fingerprint(trials),
        "scoring": rubric.describe(corpus, cell.level),
        "unit": units.name,
        "runs": "splits" if is_split else "seeds",
        "test_to_train": fmean(len(each.shown) for each in outcomes) / trained
        if is_split
        else None,
        "counts": _tallied(trials, outcomes, rubric, units, cell.layer),
        "buckets": breakdown.buckets(trials, outcomes, units, rubric.method.per_document),
        "train_tokens": cell.train_tokens + round(trained) if cell.trained_on else 0,
        "x": fmean(places) if places else None,
        "unseen_gold": sum(outcome.unseen for outcome in once),
        "unlabelled": sum(len(outcome.shown) - len(outcome.gold) for outcome in once),
        "blank": sum(outcome.blank for outcome in once),
    }
    floors = [outcome.floor for outcome in outcomes if outcome.floor is not None]
    if len(floors) == len(outcomes) and (tokens := sum(len(each.gold) for each in outcomes)):
        correct = sum(int(outcome.correct.sum()) for outcome in outcomes)
        figures["most_frequent"] = sum(floors) / tokens
        figures["probably_misconfigured"] = correct < sum(floors)
    if cell.layer != ALL_LAYERS:
        figures |= breakdown.by_tag(trials[0], outcomes, rubric, encoder)
    return cell.model_copy(update=figures)


def counts_of(cell: Cell, metric: str) -> Counts:
    stored = cell.counts[metric]
    return Counts(np.array(stored.correct), np.array(stored.total), cell.test_to_train)


def runs_of(trials: Sequence[Trial]) -> list[int]:
    """Each trial's run: its seed or, under random splits, its split, within which seeds add up."""
    splits = list(dict.fromkeys(trial.split for trial in trials))
    return [splits.index(trial.split) if splits[1:] else trial.seed for trial in trials]


def _units(corpus: Corpus) -> Units:
    return assign_units(corpus.sentences)


def _tallied(
    trials: Sequence[Trial], outcomes: Sequence[Outcome], rubric: Rubric, units: Units, layer: str
) -> dict[str, UnitCounts]:
    sums: dict[str, NDArray[np.int64]] = {}
    runs = runs_of(trials)
    shape = (len(Tally._fields), 1 + max(runs), units.count)
    for run, trial, outcome in zip(runs, trials, outcomes, strict=True):
        unit = units.index[np.asarray(trial.test.positions)]
        for name, metric in rubric.metrics.items():
            tally = (
                None if metric.takes_tag and layer == ALL_LAYERS else rubric.tally(name, outcome)
            )
            if tally is not None:
                sides = map(outcome.per_sentence, tally) if metric.per == "token" else tally
                by_unit = [np.bincount(unit, side, units.count) for side in sides]
                sums.setdefault(name, np.zeros(shape, np.int64))[:, run] += np.array(
                    by_unit, np.int64
                )
    return {
        name: UnitCounts(correct=correct.tolist(), total=total.tolist())
        for name, (correct, total) in sums.items()
    }


def _test_fingerprint(trials: Sequence[Trial]) -> str:
    """Folds that cover the same sentences are the same test data, however they were cut."""
    corpus, tested = trials[0].test.corpus, dict[int | None, set[int]]()
    for trial in trials:
        tested.setdefault(trial.split, set()).update(trial.test.positions)
    parts = [sorted(part) if len(part) < len(corpus) else None for part in tested.values()]
    return digest([corpus.fingerprint, parts])[:16]
