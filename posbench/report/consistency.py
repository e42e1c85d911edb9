"""What must hold between the parts of a report, beyond the type of each field."""

import math
from collections import Counter
from collections.abc import Iterator
from operator import gt

from posbench.core import limits
from posbench.report.records import Cell, Report, Result, Row


def contradictions(report: Report) -> Iterator[str]:
    """Each way in which the report disagrees with itself, as after a bad merge or an edit."""
    experiments = {experiment.name for experiment in report.experiments}
    taggers = {tagger.name for tagger in report.taggers}
    rows: list[Row] = [*report.cells, *report.results, *report.comparisons, *report.pairs]
    for row in rows:
        if row.experiment not in experiments or row.tagger not in taggers:
            yield f"{_name(row)} names an experiment or tagger that is not listed"

    for pooled in (*report.overall, *report.overall_pairs):
        if pooled.experiment not in experiments or pooled.tagger not in taggers:
            yield f"an overall figure of '{pooled.tagger}' has an unlisted experiment or tagger"

    cells = {(cell.setting, cell.tagger): cell for cell in report.cells}
    for cell in report.cells:
        if cells[cell.setting, cell.tagger] is not cell:
            yield f"{_name(cell)} has two cells"
        yield from _in_cell(cell)

    repeats = Counter((row.setting, row.tagger, row.metric) for row in report.results)
    for result in report.results:
        if repeats[result.setting, result.tagger, result.metric] > 1:
            yield f"{_name(result)} has two results for {result.metric}"
        if not _follows_from(result, cells.get((result.setting, result.tagger))):
            yield f"the {result.metric} result of {_name(result)} does not match its counts"


def _in_cell(cell: Cell) -> Iterator[str]:
    if cell.test_to_train is not None and cell.test_to_train <= 0:
        yield f"test_to_train of {_name(cell)} is not positive"
    for metric, counts in cell.counts.items():
        lengths = {len(run) for run in (*counts.correct, *counts.total)}
        if len(lengths) != 1 or len(counts.correct) != len(counts.total):
            yield f"the {metric} counts of {_name(cell)} differ in length"
        elif any(
            sum(total) > limits.REPORTED_TOKENS or any(map(gt, correct, total))
            for correct, total in zip(counts.correct, counts.total, strict=True)
        ):
            yield f"the {metric} counts of {_name(cell)} are out of range"


def _follows_from(result: Result, cell: Cell | None) -> bool:
    if cell is None or result.metric not in cell.counts:
        return False
    counts = cell.counts[result.metric]
    correct, total = sum(map(sum, counts.correct)), sum(map(sum, counts.total))
    if (result.correct, result.total) != (correct, total):
        return False
    if result.value is None or total == 0:
        return result.value is None and total == 0
    return math.isclose(result.value, correct / total, abs_tol=1e-4)


def _name(row: Row) -> str:
    return f"'{row.tagger}' on '{row.corpus}' in '{row.experiment}'"
