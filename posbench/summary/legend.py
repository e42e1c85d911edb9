"""The note under a table of scores."""

from posbench.core.grouping import grouped
from posbench.summary.marks import data_marks, explained
from posbench.summary.view import View
from posbench.summary.wording import listed, sentences, some


def legend(view: View, intervals: str, best: str) -> str:
    """What the marks in a score table mean, and what was tested."""
    tests = list(view.comparisons.values())
    top = (
        "the top score, without adapting and with it"
        if view.adapted_settings()
        else "the top score"
    )
    return sentences(
        f"{intervals}. {best}: {top}." if len(view.taggers) > 1 else f"{intervals}.",
        f"↑↓: significantly above or below {listed(test.baseline for test in tests)}, "
        f"the baseline (Holm-adjusted p at most {view.report.alpha:g})."
        if tests
        else "",
        explained(data_marks(*view.results.values())),
        "(coarse): scored on word classes, an easier task, so not ranked against the others."
        if len({result.level for result in view.results.values()}) > 1
        else "",
        _method(view),
    )


def _method(view: View) -> str:
    """The test, and what it treats as independent in each corpus."""
    tests = grouped((row.test, row.metric) for row in view.comparisons.values())
    corpora = grouped((row.unit, row.corpus) for row in view.comparisons.values())
    if not tests:
        return ""
    names = [
        f"{test} ({listed(metrics)})" if len(tests) > 1 else test for test, metrics in tests.items()
    ]
    units = [
        f"{unit} ({some(where)})" if len(corpora) > 1 else unit for unit, where in corpora.items()
    ]
    return f"Test: {'; '.join(names)}. Unit: {'; '.join(units)}."
