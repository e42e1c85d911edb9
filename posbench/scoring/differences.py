"""From the cells of one experiment to its results and tested differences."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from posbench.core.grouping import grouped
from posbench.report.records import Cell, Comparison, Result, Setting
from posbench.scoring.counting import counts_of
from posbench.scoring.outcome import Tally
from posbench.scoring.rubric import Rubric
from posbench.stats.holm import holm
from posbench.stats.intervals import interval
from posbench.stats.paired import mcnemar, paired_test

Verdicts = Mapping[tuple[Setting, str, str], Tally]
"""By setting, tagger and metric, the verdict on each token or sentence, for McNemar's test."""


def results_of(cell: Cell) -> Iterator[Result]:
    for metric in cell.counts:
        counts = counts_of(cell, metric)
        low, high = interval(counts) or (None, None)
        yield Result(
            **cell.setting._asdict(),
            tagger=cell.tagger,
            metric=metric,
            value=counts.value,
            correct=int(counts.correct.sum()),
            total=int(counts.total.sum()),
            low=low,
            high=high,
            level=cell.level,
            contaminated=bool(cell.contaminated_by),
            adapted=bool(cell.adapted_by),
            blank=cell.blank,
        )


def against_baseline(
    cells: Sequence[Cell], baseline: str | None, rubric: Rubric, verdicts: Verdicts, seed: int
) -> list[Comparison]:
    own = {cell.setting: cell for cell in cells if cell.tagger == baseline}
    pairs = []
    for cell in cells:
        condition = cell.condition if cell.baseline_condition is None else cell.baseline_condition
        if cell.tagger != baseline and (
            other := own.get(cell.setting._replace(condition=condition))
        ):
            pairs.append((cell, other))
    return _family(pairs, list(rubric.metrics), rubric, verdicts, seed)


def among_all(
    cells: Sequence[Cell], rubric: Rubric, verdicts: Verdicts, seed: int
) -> list[Comparison]:
    settings = grouped((cell.setting, cell) for cell in cells).values()
    pairs = [(later, earlier) for each in settings for earlier, later in combinations(each, 2)]
    return _family(pairs, list(rubric.metrics)[:1], rubric, verdicts, seed)


def _family(
    pairs: Sequence[tuple[Cell, Cell]],
    metrics: Sequence[str],
    rubric: Rubric,
    verdicts: Verdicts,
    seed: int,
) -> list[Comparison]:
    families = grouped(
        ((a.corpus, a.layer, metric), _compare(a, b, metric, rubric, verdicts, seed))
        for a, b in pairs
        for metric in metrics
        if a.has_score(metric) and b.has_score(metric)
    )
    return [
        row.model_copy(update={"p_adjusted": float(adjusted)})
        for rows in families.values()
        for row, adjusted in zip(rows, holm([row.p for row in rows]), strict=True)
    ]


def _compare(
    a: Cell, b: Cell, metric: str, rubric: Rubric, verdicts: Verdicts, seed: int
) -> Comparison:
    method, counts = rubric.method.significance, (counts_of(a, metric), counts_of(b, metric))
    unit = "split" if counts[0].resampled else a.unit
    one, other = (verdicts.get((cell.setting, cell.tagger, metric)) for cell in (a, b))
    # McNemar's test needs one verdict from each tagger on each item, which precision lacks.
    if (
        one
        and other
        and unit != "split"
        and one.total.max() <= 1
        and np.array_equal(one.total, other.total)
    ):
        only = int((one.correct > other.correct).sum()), int((other.correct > one.correct).sum())
        test, unit = mcnemar(*counts, *only), rubric.metrics[metric].per
    else:
        test = paired_test(*counts, "bootstrap" if method == "bootstrap" else "permutation", seed)
    return Comparison(
        **a.setting._asdict(),
        tagger=a.tagger,
        metric=metric,
        baseline=b.tagger,
        difference=test.difference,
        low=test.low,
        high=test.high,
        p=test.p,
        p_adjusted=test.p,
        unit=unit,
        test=test.test,
    )
