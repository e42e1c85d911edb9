import pytest

import posbench

SUITE = """
corpora: {train: "sample:train", news: "sample:news"}
taggers:
  fine: {use: crf}
  coarse: {use: crf, level: coarse}
  over-fine: {use: two-step, first: fine}
  over-coarse: {use: two-step, first: coarse}
experiments:
  - {name: plain, kind: cross-domain, train: train, test: news}
  - {name: oracle, kind: oracle, train: train, test: news, taggers: [fine, over-coarse]}
"""


def test_a_suite_shares_its_taggers_as_first_steps(tmp_path):
    (suite := tmp_path / "suite.yml").write_text(SUITE)
    report = posbench.run(suite, jobs=1)
    assert not report.failures
    coarse = {
        (row.tagger, row.condition): row.value
        for row in report.results
        if row.metric == "token-coarse"
    }
    assert coarse["over-fine", ""] == coarse["fine", ""]
    assert coarse["over-coarse", ""] == coarse["coarse", ""]
    assert coarse["over-coarse", "oracle 100%"] == 1


@pytest.mark.parametrize("suite", ["two_step_paper", "learning_curve"])
def test_the_bundled_suites_can_be_planned(mirror, suite):
    from posbench.suite.cells import plan_studies
    from posbench.suite.load import load_suite

    for planned in plan_studies(load_suite(suite)):
        cells = {(c.tagger, c.setting.corpus, c.setting.condition) for c in planned.cells}
        assert cells
        for figures in planned.study.entry.published:
            assert figures.metric in planned.study.method.metrics
            assert {(figures.tagger, name, figures.condition) for name in figures.percent} <= cells
