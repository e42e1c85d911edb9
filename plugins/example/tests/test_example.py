"""Run after `pip install` of this folder: posbench must find the plugin by its entry point."""

import posbench
from posbench.testing import check_tagger


def test_contract():
    check_tagger("patterns")


def test_the_tagger_and_the_metric_reach_the_report(tmp_path, monkeypatch):
    monkeypatch.setenv("POSBENCH_CACHE", str(tmp_path / "cache"))
    (tmp_path / "gold.txt").write_text("The/DT dog/NN barked/VBD and/CC ran/VBD ./.\n")
    (tmp_path / "suite.yml").write_text(
        "corpora: {gold: gold.txt}\n"
        "taggers: {patterns: {use: patterns}}\n"
        "metrics: [token, verbs]\n"
        "experiments: [{name: check, kind: cross-domain, test: [gold]}]\n"
    )
    results = posbench.run(tmp_path / "suite.yml").results
    assert {row.metric: (row.correct, row.total) for row in results} == {
        "token": (4, 6),
        "verbs": (1, 2),
    }
