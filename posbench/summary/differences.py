"""Differences from the baseline, and the marks that show them beside a figure."""

from posbench.report.records import Comparison, Result
from posbench.summary.blocks import Entry, Table, Tone, entries, table
from posbench.summary.marks import data_marks
from posbench.summary.view import View
from posbench.summary.wording import metric_title, p_value, points

_ARROWS: dict[Tone, str] = {"better": "↑", "worse": "↓"}


def tone(view: View, comparison: Comparison | None) -> Tone:
    if comparison is None or not view.is_significant(comparison):
        return ""
    return "better" if comparison.difference > 0 else "worse"


def marks(change: Tone, result: Result | None) -> str:
    return _ARROWS.get(change, "") + data_marks(result)


def difference_tables(view: View, metric: str) -> list[Table]:
    tests = [test for test in view.comparisons.values() if test.metric == metric]
    rows = [
        [
            *entries(view.setting_label(test.setting), view.tagger_label(test.tagger)),
            difference_entry(view, test),
            *entries(p_value(test.p), p_value(test.p_adjusted), test.unit),
        ]
        for test in tests
    ]
    header = ["test set", "tagger", "difference", "p", "adjusted p", "unit"]
    title = f"{metric_title(metric)}: points above the baseline, {view.info.baseline}"
    return table(title, header, rows, 2)


def difference_entry(view: View, test: Comparison) -> Entry:
    known = test.low is not None and test.high is not None
    interval = f"[{points(test.low or 0)}, {points(test.high or 0)}]" if known else ""
    result = view.results.get((test.setting, test.tagger, test.metric))
    change = tone(view, test)
    return Entry(points(test.difference), interval, marks(change, result), tone=change)
