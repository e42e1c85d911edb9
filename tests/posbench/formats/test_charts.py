from itertools import pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from posbench.analyses.oracle import OracleCurves
from posbench.formats import geometry
from posbench.formats.figures import save_figures
from posbench.summary import charts
from posbench.summary.blocks import Plot, Point, Series
from posbench.summary.view import views


def test_a_learning_curve_has_intervals_and_a_log_axis(full_report):
    (plot,) = charts.curve_plots(views(full_report)[2])
    assert plot.log_x
    assert [(point.x, point.y) for point in plot.series[0].points] == [
        (1000, 80),
        (10_000, 90),
        (100_000, 95),
    ]
    assert plot.series[0].points[0].interval == pytest.approx((79.5, 80.4))


def test_the_oracle_plot_has_its_fit_the_real_tagger_and_the_baseline(full_report):
    OracleCurves().revise(views(full_report)[3], sections := {"Speed": []})
    (plot,) = sections["Curves"]
    drawn = {s.label: [(round(p.x, 6), round(p.y, 6)) for p in s.points] for s in plot.series}
    assert drawn == {
        "crf, no oracle": [(90, 92), (100, 92)],
        "two, oracle": [(90, 89), (95, 93), (100, 97)],
        "two, slope 0.80": [(90, 89), (100, 97)],
        "two, no oracle": [(93, 91.5)],
    }


def test_speed_compares_only_taggers_with_every_test_set(full_report):
    (plot,) = charts.speed_plot(views(full_report)[0])
    assert {s.label: s.points[0].y for s in plot.series} == {"crf": 93.5, "rules": 94.75}


@pytest.mark.parametrize(
    ("stale", "title", "labels"),
    [
        (["a"], "Accuracy against speed", ["a (cached)", "b"]),
        (["a", "b"], "Accuracy against speed (cached timings)", ["a", "b"]),
    ],
)
def test_the_speed_plot_says_what_was_cached(build, full_report, stale, title, labels):
    cached = {"timing": full_report.cells[0].timing.model_copy(update={"cached": True})}
    build.experiment().scores("web", {"a": 0.9, "b": 0.8}, cells=dict.fromkeys(stale, cached))
    (plot,) = charts.speed_plot(views(build.report())[0])
    assert (plot.title, [series.label for series in plot.series]) == (title, labels)


@given(st.lists(st.floats(0.01, 1e8), min_size=1), st.booleans())
def test_a_scale_holds_its_values_and_has_ticks(values, log):
    scale = geometry.Scale.around(values, log)
    assert all(0 < scale(value) < 100 for value in values)
    assert 1 < len(scale.ticks()) < 13
    assert all(0 <= position <= 100 for position, _ in scale.ticks())


@given(st.lists(st.floats(0, 100), min_size=1, max_size=20))
def test_labels_never_overlap(heights):
    plot = Plot("", "", "", [Series("", 0, "points", [Point(1, y)]) for y in heights])
    places = sorted(geometry.label_places(plot, geometry.plot_scales(plot)[1], 5))
    assert places[0] >= 0
    assert places[-1] <= 100
    assert all(lower - upper > 4.98 for upper, lower in pairwise(places))


def svg_text(path):
    texts = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return " ".join(text.text or "" for text in texts)


@pytest.fixture
def small_report(build):
    build.corpus("web", "model-labelled").experiment(oracle=True)
    return build.scores("web", {"crf": 0.9, "名": 0.92}, confusion={}, buckets={}).report()


@pytest.mark.parametrize(
    ("format", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_figures_are_the_same_each_time(small_report, tmp_path, format, start):
    first, second = (
        [path.read_bytes() for path in save_figures(small_report, tmp_path / folder, format)]
        for folder in "ab"
    )
    assert len(first) == 2
    assert first == second
    assert all(content.startswith(start) for content in first)


def test_every_figure_carries_the_warnings(small_report, tmp_path):
    for path in save_figures(small_report, tmp_path, "svg", with_errors=True):
        assert "(oracle)" in svg_text(path)
        assert "model-labelled" in svg_text(path)


def test_markup_stays_text_in_figures(awkward_report, awkward_names, tmp_path):
    bare = {"confusion": {}, "buckets": {}}
    first, *others = awkward_report.cells
    cells = [first, *(cell.model_copy(update=bare) for cell in others)]
    paths = save_figures(awkward_report.model_copy(update={"cells": cells}), tmp_path, "svg", True)
    assert sorted(tmp_path.iterdir()) == paths
    assert len(paths) == 9
    for path in paths:
        assert all(name in svg_text(path) for name in awkward_names), path.name
