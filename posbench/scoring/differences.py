"""From the counts of one experiment to its results and tested differences."""

from collections.abc import Iterator, Sequence
from itertools import combinations, groupby

import numpy as np

from posbench.report.records import Comparison, Result
from posbench.scoring.counting import Counted
from posbench.scoring.rubric import Rubric
from posbench.stats.holm import holm
from posbench.stats.intervals import interval
from posbench.stats.paired import mcnemar, paired_test


def results_of(counted: Counted) -> Iterator[Result]:
    cell = counted.cell
    for metric, counts in counted.counts.items():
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
    cells: Sequence[Counted], baseline: str | None, rubric: Rubric, seed: int
) -> list[Comparison]:
    own = {counted.cell.setting: counted for counted in cells if counted.cell.tagger == baseline}
    unaided = {setting._replace(condition=""): counted for setting, counted in own.items()}
    pairs = []
    for counted in cells:
        setting = counted.cell.setting
        other = own.get(setting)
        # The baseline is given no oracle, so an oracle is tested against it as it really is.
        if other is None and counted.planned.pieces[0].trial.allowed is not None:
            other = unaided.get(setting._replace(condition=""))
        if other and counted.cell.tagger != baseline:
            pairs.append((counted, other))
    return _family(pairs, list(rubric.metrics), rubric, seed)


def among_all(cells: Sequence[Counted], rubric: Rubric, seed: int) -> list[Comparison]:
    pairs = [
        (later, earlier)
        for _, together in groupby(cells, key=lambda counted: counted.cell.setting)
        for earlier, later in combinations(together, 2)
    ]
    return _family(pairs, list(rubric.metrics)[:1], rubric, seed)


def _family(
    pairs: Sequence[tuple[Counted, Counted]], metrics: Sequence[str], rubric: Rubric, seed: int
) -> list[Comparison]:
    families: dict[tuple[str, str], list[Comparison]] = {}
    for a, b in pairs:
        for metric in metrics:
            if all(
                metric in each.counts and each.counts[metric].value is not None for each in (a, b)
            ):
                row = _compare(a, b, metric, rubric, seed)
                families.setdefault((row.corpus, metric), []).append(row)
    return [
        row.model_copy(update={"p_adjusted": float(adjusted)})
        for rows in families.values()
        for row, adjusted in zip(rows, holm([row.p for row in rows]), strict=True)
    ]


def _compare(a: Counted, b: Counted, metric: str, rubric: Rubric, seed: int) -> Comparison:
    method, counts = rubric.method.significance, (a.counts[metric], b.counts[metric])
    unit = "split" if counts[0].resampled else a.cell.unit
    if method == "mcnemar" and not counts[0].resampled and _same_items(a, b, metric):
        right_a, right_b = a.items[metric].correct, b.items[metric].correct
        test = mcnemar(*counts, int((right_a > right_b).sum()), int((right_b > right_a).sum()))
        unit = rubric.metrics[metric].per
    else:
        test = paired_test(*counts, "bootstrap" if method == "bootstrap" else "permutation", seed)
    return Comparison(
        **a.cell.setting._asdict(),
        tagger=a.cell.tagger,
        metric=metric,
        baseline=b.cell.tagger,
        difference=test.difference,
        low=test.low,
        high=test.high,
        p=test.p,
        p_adjusted=test.p,
        unit=unit,
        test=test.test,
    )


def _same_items(a: Counted, b: Counted, metric: str) -> bool:
    """McNemar's test needs one verdict from each tagger on each item, which precision lacks."""
    total = a.items[metric].total
    return bool(total.max() <= 1) and np.array_equal(total, b.items[metric].total)
