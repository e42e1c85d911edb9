import json

import pytest

import posbench
from posbench.report.records import Timing
from posbench.report.storage import save_report


@pytest.fixture
def timed(make):
    """A report with a corpus for each of these times to tag."""

    def call(*seconds, runs=1, cached=False, contended=False):
        rest = {"train_seconds": None, "tokens_per_second": None, "peak_memory_mb": None}
        timings = [
            Timing(tag_seconds=each, load_seconds=0, cached=cached, contended=contended, **rest)
            for each in seconds
        ]
        cells = (
            make.cell([[100]] * runs, corpus=str(number), timing=timing)
            for number, timing in enumerate(timings)
        )
        return make.report(*cells)

    return call


@pytest.mark.parametrize(
    ("before", "after", "status", "exit_status"),
    [
        ([1], [2], "fast enough", 0),
        ([1], [2.1], "too slow", 1),
        ([0.01], [0.05], "too short to time", 0),
        ([0], [0], "too short to time", 0),
        ([0.01], [5], "too slow", 1),
        ([0.04] * 3, [0.12] * 3, "too slow", 1),
    ],
)
def test_the_time_to_tag_all_corpora_may_grow_by_the_factor(
    timed, before, after, status, exit_status
):
    verdict = posbench.compare(timed(*before), timed(*after), max_slowdown=2)
    assert ([speed.status for speed in verdict.speeds], verdict.exit_status) == (
        [status],
        exit_status,
    )


def test_more_seeds_are_no_slowdown(timed):
    assert posbench.compare(timed(1), timed(5, runs=5), max_slowdown=1.1).passed


def test_a_cached_timing_counts_and_is_named(timed):
    (problem,) = posbench.compare(timed(1), timed(3, cached=True), max_slowdown=2).problems
    assert "The head's time is from an earlier run" in problem


def test_a_contended_or_missing_timing_cannot_pass(timed, make):
    for base, head, advice in [
        (timed(1, contended=True), timed(1), "The base report timed it while other tasks ran"),
        (timed(1), timed(9, contended=True), "--jobs 1 --no-cache"),
        (timed(1), make.report(make.cell(corpus="0")), "The head report has no timing"),
    ]:
        verdict = posbench.compare(base, head, max_slowdown=2)
        assert verdict.exit_status == 2
        assert advice in verdict.problems[0]


@pytest.mark.parametrize("format", ["text", "markdown", "json", "junit"])
@pytest.mark.parametrize("after", [1.5, 3])
def test_every_format_gives_both_times(timed, format, after):
    shown = posbench.compare(timed(1), timed(after), max_slowdown=2).render(format)
    assert f"Tagging took 1 s and now takes {after} s" in shown


def test_the_command_checks_speed_only_when_asked(cli, timed, tmp_path):
    save_report(timed(1), tmp_path / "base.json")
    save_report(timed(3), tmp_path / "head.json")
    command = ["compare", "base.json", "head.json", "--format", "json"]
    assert json.loads(cli(*command).stdout)["speeds"] == []
    (speed,) = json.loads(cli(*command, "--max-slowdown", "2", status=1).stdout)["speeds"]
    assert (speed["base_seconds"], speed["head_seconds"], speed["passed"]) == (1, 3, False)
