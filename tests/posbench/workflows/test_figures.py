"""The figures beside a score: blank tags, times, memory and the most-frequent floor."""

import time

import pytest

import posbench


def test_blank_tags_are_counted_beside_the_score(project):
    gold = project.write("gold.tsv", "Hey\tUH\nyou\tPRP\nthere\tRB\n\nGo\tVB\nnow\t_\n")
    blank = project.write("blank.tsv", "Hey\t_\nyou\tPRP\nthere\t\n\nGo\tVB\nnow\t_\n")
    report = posbench.score(gold, blank, tagset="penn")
    values = {row.metric: (row.value, row.blank) for row in report.results}
    assert values["token"] == values["token-coarse"] == (0.5, 2)
    for format in ("text", "markdown", "html", "latex"):
        assert "(2 blank)" in report.render(format)


def test_a_model_that_serves_every_fold_is_loaded_once(project):
    project.plugin("""
        import time
        class Ready(Nouns):
            def __init__(self): time.sleep(1)
    """)
    started = time.monotonic()
    report = posbench.run(project.suite("ready: ", "kind: cross-validation, corpora: train"))
    assert 1 <= report.cells[0].timing.load_seconds < time.monotonic() - started


def test_a_wrapper_needs_the_memory_that_training_its_base_did(project):
    project.plugin("""
        import time
        class Greedy(Lookup):
            def fit(self, corpora):
                hoard = b"x" * 300_000_000
                time.sleep(0.6)
                super().fit(corpora)
    """)
    suite = project.suite("greedy: , over: {base: greedy}", top="cache: true")
    for taggers in ([], ["over"]):
        peaks = [cell.timing.peak_memory_mb for cell in posbench.run(suite, taggers=taggers).cells]
        assert 300 < peaks[0] <= peaks[-1]


@pytest.mark.parametrize(
    "options", ["", "level: coarse", "extra_train: web", "level: coarse, extra_train: web"]
)
@pytest.mark.parametrize("method", ["", "score: coarse", "unknown_tags: correct"])
def test_most_frequent_scores_exactly_its_own_floor(project, options, method):
    experiment = "kind: learning-curve, train: train, test: news, sizes: [5, 12, 40, 200, 2000]"
    report = posbench.run(project.suite(f"most-frequent: {{{options}}}", experiment, method))
    scores = [row.value for row in report.results if row.metric == "token"]
    assert [cell.most_frequent for cell in report.cells] == scores
    assert "misconfigured" not in report.render()
