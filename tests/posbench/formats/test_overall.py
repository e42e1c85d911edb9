"""One answer over many test corpora, from made-up counts to every format."""

import numpy as np
import pytest

from posbench.formats.figures import save_figures
from posbench.report.records import UnitCounts
from posbench.report.storage import load_report, save_report
from posbench.scoring.overall import over_corpora
from posbench.summary.ranks import rank_diagrams
from posbench.summary.view import views

LAYERS = ("upos", "xpos", "feats", "all")
FIVE = {"crf": 0.9, "udpipe": 0.93, "perceptron": 0.899, "tnt": 0.87, "most-frequent": 0.8}


def finished(build):
    """The report, with each score spread over 20 units, and its overall figures."""
    random, cells = np.random.default_rng(0), []
    for cell in build.rows["cells"]:
        wrong = 10_000 - cell.counts["token"].correct[0][0]
        correct = 500 - random.multinomial(wrong, [0.05] * 20)
        counts = UnitCounts(correct=[correct.tolist()], total=[[500] * 20])
        cells.append(cell.model_copy(update={"counts": dict.fromkeys(cell.counts, counts)}))
    failed = [failure.setting for failure in build.rows["failures"]]
    overall, pairs = over_corpora(cells, build.info.metrics, failed)
    build.rows |= {"cells": cells, "overall": overall, "overall_pairs": pairs}
    return build.report()


def treebanks(build, count, layers=LAYERS):
    random = np.random.default_rng(1)
    build.experiment("ud", metrics=["token", "sentence"])
    for number in range(count):
        for layer in layers:
            values = {name: round(v + random.normal(0, 0.006), 4) for name, v in FIVE.items()}
            build.scores(f"tb{number}", values, f"tb{number}:train", layer=layer, unseen_gold=3)
            build.publish(f"tb{number}", "udpipe", 0.9412, layer=layer)
    return finished(build)


def words(report, format="text"):
    return " ".join(report.render(format).split())


def means(report):
    return {row.tagger: (round(row.mean, 6), row.mean_rank) for row in report.overall}


def test_means_and_ranks_are_stored_with_ties_shared(build, tmp_path):
    build.experiment().scores("a", {"crf": 0.9, "new": 0.9}).scores("b", {"crf": 0.7, "new": 0.8})
    save_report(finished(build), tmp_path / "report.json")
    report = load_report(tmp_path)
    assert means(report) == {"crf": (0.8, 1.75), "new": (0.85, 1.25)}
    assert "overall: new wins with 85.00%, 5.00 points ahead of crf." in words(report)
    assert "With 2 taggers the test needs 6 corpora to find anything, and has 2." in words(report)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        (None, "failed on c"),
        ({"contaminated_by": ["c"]}, "has seen the test data of c"),
        ({"level": "coarse"}, "coarse level"),
    ],
)
def test_a_tagger_that_lacks_a_corpus_is_named_and_not_ranked(build, fields, reason):
    values = {"crf": 0.8, "new": 0.9}
    build.experiment().scores("a", values | {"x": 0.99}).scores("b", values | {"x": 0.99})
    if fields:
        build.scores("c", values | {"x": 0.99}, cells={"x": fields})
    else:
        build.scores("c", values).fail("x", "c", "it crashed")
    report = finished(build)
    assert means(report) == {"crf": (0.8, 2), "new": (0.9, 1)}
    assert f"Not ranked: x ({reason})." in words(report)


def test_a_corpus_that_defeats_most_taggers_is_left_out(build):
    values = {"crf": 0.8, "new": 0.9, "x": 0.7}
    build.experiment().scores("a", values).scores("b", values).scores("c", {"x": 0.1})
    report = finished(build.fail("crf", "c", "no").fail("new", "c", "no").fail("x", "d", "no"))
    assert means(report) == {"crf": (0.8, 2), "new": (0.9, 1), "x": (0.7, 3)}
    assert "no score there that can be ranked: c and d." in words(report)


def test_taggers_with_no_corpora_in_common_get_no_overall_answer(build):
    report = finished(build.experiment().scores("a", {"crf": 0.9}).scores("b", {"new": 0.8}))
    assert not report.overall
    assert "No overall answer." in words(report, "html")


def test_adapted_taggers_have_a_ranking_of_their_own(build):
    values = {"crf": 0.8, "new": 0.9, "x": 0.95}
    build.experiment().scores("a", values).scores("b", values, cells={"x": {"adapted_by": ["d"]}})
    report = finished(build)
    assert means(report) == {"crf": (0.8, 2), "new": (0.9, 1), "x": (0.95, None)}
    assert [row.mean_rank_with_adapted for row in report.overall] == [3, 2, 1]
    assert "with no adapted tagger overall: new wins" in words(report)
    assert "when adapted taggers take part overall: x wins" in words(report)


@pytest.mark.parametrize("key", ["train", "condition"])
def test_conditions_and_training_sets_are_not_pooled(build, key):
    build.experiment()
    for name, value in [("small", 0.6), ("large", 0.9)]:
        build.scores("a", {"crf": value}, **{key: name})
        build.scores("b", {"crf": value + 0.02}, **{key: name})
    report = finished(build)
    found = {getattr(row, key): row.mean for row in report.overall}
    assert found == pytest.approx({"small": 0.61, "large": 0.91})
    assert "small mean of 2 61.00" in words(report)


def test_a_matrix_keeps_its_training_sets_apart_when_one_of_them_failed(build):
    build.experiment().scores("a", {"crf": 0.9}, "good").scores("b", {"crf": 0.8}, "good")
    report = finished(build.fail("crf", "a", "no", "bad").fail("crf", "b", "no", "bad"))
    assert "trained on good: crf scores 85.00%" in words(report)


def test_a_published_mean_covers_the_same_corpora_as_ours(build):
    build.experiment()
    for number in range(20):
        build.scores(f"tb{number}", {"crf": 0.5 + number / 100})
    build.publish("tb0", "crf", 0.6).publish("tb2", "crf", 0.7).publish("tb1", "theirs", 0.8)
    text = words(finished(build))
    assert "crf token 51.00 (65.00; 2) theirs token – (80.00; 1)" in text


def test_eight_treebanks_get_a_table_for_each_layer_and_no_list_of_verdicts(build):
    report = treebanks(build, 8)
    text = report.render("text")
    assert text.count("\ntb7 ") == text.count("\nmean of 8 ") == 4
    assert text.count("94.12") >= 4 * 9
    assert "tb7," not in text
    assert ":train" not in text
    assert "Trained on each corpus's own training set: every tagger." in text
    assert "needs 9 corpora" in text
    assert report.render("latex").count(r"\begin{table}") <= 8


def test_many_treebanks_stay_readable(build):
    build.rows["notices"] += [f"tb{number} has no lemmas" for number in range(150)]
    report = treebanks(build, 150)
    assert len(report.render("text").splitlines()) <= 60
    page = report.render("html")
    assert len(page) < 600_000
    assert "tb149" in page
    assert "only in report.json" in page


def test_the_diagram_joins_only_those_that_the_test_cannot_tell_apart(build, visit):
    report = treebanks(build, 12, [""])
    (diagram,) = rank_diagrams(views(report)[0])
    ranks = dict(diagram.taggers)
    assert diagram.bars == [tuple(sorted([ranks["crf"], ranks["perceptron"]]))]
    assert visit(report.render("html")).locator(".ranks .group").count() == 1
    assert "udpipe wins with a mean rank of 1.00." in words(report)


def test_markup_stays_text_in_the_diagram(build, awkward_names, tmp_path):
    build.experiment(baseline=None)
    for corpus in awkward_names[:2]:
        build.scores(corpus, dict.fromkeys(awkward_names[:5], 0.9))
    report = finished(build)
    assert "<script>" not in report.render("html")
    (path,) = [each for each in save_figures(report, tmp_path, "svg") if "mean-rank" in each.name]
    assert "PRP$ $x$ (3.00)" in path.read_text("utf-8")
