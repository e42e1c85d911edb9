"""What docs/two-step.md says of the paper must be what the reference report holds."""

from pathlib import Path

import pytest

import posbench

REPORT = Path(__file__).parents[3] / "reports" / "two_step_paper" / "report.json"


@pytest.fixture(scope="module")
def report():
    return posbench.load_report(REPORT)


@pytest.mark.parametrize(
    ("experiment", "tagger", "metric", "condition", "verdicts"),
    [
        ("table1", "coarse", "token", "", "++++"),
        ("table1-by-document", "coarse", "token", "", "++++"),
        ("table2", "coarse", "token", "", "--=-"),
        ("table1-by-document", "coarse", "token-coarse", "", "--=-"),
        ("table3", "coarse-model", "token", "", "+++"),
        ("table3-by-document", "coarse-model", "token", "", "+++"),
        ("table3", "coarse-model", "token-coarse", "", "=++"),
        ("table3-by-document", "coarse-model", "token-coarse", "", "=++"),
        ("table4", "two-step", "token", "oracle 100%", "++++"),
        ("table4-by-document", "two-step", "token", "oracle 100%", "++++"),
        ("table4", "two-step", "token", "no oracle", "==+="),
        ("table4-by-document", "two-step", "token", "no oracle", "==+="),
        ("table5", "two-step", "recall:VBN", "", "===="),
        ("table5", "two-step-vbn", "recall:VBN", "", "=+++"),
        ("table5-by-document", "two-step-vbn", "recall:VBN", "", "++++"),
        ("table5-by-document", "two-step-vbn", "precision:VBN", "", "----"),
    ],
)
def test_verdicts(report, experiment, tagger, metric, condition, verdicts):
    """One sign for each corpus, in the suite's order."""
    found = [
        "=" if row.p_adjusted > report.alpha else "+" if row.difference > 0 else "-"
        for row in report.comparisons
        if (row.experiment, row.tagger, row.metric, row.condition)
        == (experiment, tagger, metric, condition)
    ]
    assert "".join(found) == verdicts


@pytest.mark.parametrize(("experiment", "cells", "slack"), [("table1", 8, 0), ("table4", 12, 0.01)])
def test_published_figures_are_reached(report, experiment, cells, slack):
    def key(row):
        return row.experiment, row.tagger, row.corpus, row.condition, row.metric

    ours = {key(row): row.value for row in report.results}
    published = [row for row in report.published if row.experiment == experiment]
    assert len(published) == cells
    assert [key(row) for row in published if ours[key(row)] < row.value - slack] == []
