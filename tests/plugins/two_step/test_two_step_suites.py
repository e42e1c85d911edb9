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
