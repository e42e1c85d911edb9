"""Charts as plain data, which the page and matplotlib both draw."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean

from posbench.report.records import Result, Setting
from posbench.summary.blocks import Forest, Interval, Plot, Point, Series
from posbench.summary.differences import difference_entry
from posbench.summary.marks import data_marks, explained
from posbench.summary.speed import speed_of, timed_settings
from posbench.summary.view import View
from posbench.summary.wording import counted, metric_name, metric_title, sentences

# The page's style sheet takes its colours from here too. All read on white and on near-black.
COLOURS = (
    "#2f7ed8", "#e07b00", "#1a9c6b", "#d6455d", "#8f6bd1", "#a0714f",
    "#d160b4", "#7d8794", "#8f9a1b", "#12a3b8", "#5661e0", "#c9a000",
)  # fmt: skip
_LOG_AXIS_RATIO = 20


def forest(view: View) -> list[Forest]:
    panels = defaultdict(list)
    for setting in view.key_settings():
        tests = [view.comparisons.get((setting, tagger, view.metric)) for tagger in view.taggers]
        for test in sorted(filter(None, tests), key=lambda test: -test.difference):
            low, high = (test.difference if end is None else end for end in (test.low, test.high))
            panels[view.setting_label(setting)].append(
                Interval(
                    view.tagger_label(test.tagger),
                    difference_entry(view, test),
                    *(100 * share for share in (test.difference, low, high)),
                )
            )
    note = sentences(
        "Bars are 95% intervals. Coloured ones (↑↓) are significant after Holm's adjustment; "
        "grey ones may be noise. Each panel has its own scale.",
        explained(row.entry.mark for rows in panels.values() for row in rows),
    )
    title = f"Points of {metric_name(view.metric)} above the baseline, {view.info.baseline}"
    return [Forest(title, panels, note)] if panels else []


def speed_plot(view: View) -> list[Plot]:
    """Only taggers with a score on every test set, so that the means can be compared."""
    settings = [setting for setting in timed_settings(view) if view.scores(setting, view.metric)]
    speeds = [speed_of(view, tagger) for tagger in view.taggers]
    caveats = {speed.caveat for speed in speeds if speed}
    common = caveats.pop() if len(caveats) == 1 else ""
    series = []
    for colour, (tagger, speed) in enumerate(zip(view.taggers, speeds, strict=True)):
        results = view.scored(settings, tagger)
        if results and len(results) == len(settings) and speed and speed.tokens_per_second:
            point = Point(speed.tokens_per_second, fmean(100 * (r.value or 0) for r in results))
            name = label(view, results) + f" ({speed.caveat})" * (speed.caveat != common)
            series.append(Series(name, colour, "points", [point]))
    if len(series) < 2:
        return []
    note = sentences(
        f"The mean over {counted(len(settings), 'test set')}." * (len(settings) > 1),
        "Up and to the right is better.",
        explained(each.label for each in series),
    )
    title = "Accuracy against speed" + f" ({common} timings)" * bool(common)
    y_label = f"{metric_title(view.metric)} (%)"
    return [Plot(title, "tokens per second", y_label, series, True, note)]


def _curves(view: View, curve: list[Setting]) -> Iterator[Series]:
    for colour, tagger in enumerate(view.taggers):
        if results := view.scored(curve, tagger):
            yield Series(label(view, results), colour, "curve", points(view, results))


def curve_plots(
    view: View,
    series_of: Callable[[View, list[Setting]], Iterable[Series]] = _curves,
    x_label: str | None = None,
    may_be_log: bool = True,
) -> Iterator[Plot]:
    for curve in view.curves() if view.info.axis else ():
        xs = {view.x[setting] for setting in curve if setting in view.x}
        if len(xs) > 1 and (series := [each for each in series_of(view, curve) if each.points]):
            yield Plot(
                f"{metric_title(view.metric)} on {view.curve_label(curve)}",
                x_label or str(view.info.axis),
                f"{metric_title(view.metric)} (%)",
                series,
                log_x=may_be_log and 0 < min(xs) * _LOG_AXIS_RATIO <= max(xs),
                note=sentences("Bars are 95% intervals.", explained(each.label for each in series)),
            )


def points(view: View, results: list[Result], x_scale: int = 1) -> list[Point]:
    return [
        Point(x_scale * cell.x, 100 * (result.value or 0), _interval(result))
        for result in results
        if (cell := view.cells.get((result.setting, result.tagger))) and cell.x is not None
    ]


def _interval(result: Result) -> tuple[float, float] | None:
    if result.low is None or result.high is None:
        return None
    return 100 * result.low, 100 * result.high


def label(view: View, results: list[Result]) -> str:
    return view.tagger_label(results[0].tagger) + data_marks(*results)
