"""Charts as plain data, which the page and matplotlib both draw."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import fmean

from posbench.report.records import Result, Setting
from posbench.summary.answer import oracle_fit
from posbench.summary.blocks import Forest, Interval, Plot, Point, Series
from posbench.summary.differences import difference_entry
from posbench.summary.marks import data_marks, explained
from posbench.summary.speed import speed_of
from posbench.summary.view import NO_ORACLE, View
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
    settings = [setting for setting in view.key_settings() if view.scores(setting, view.metric)]
    speeds = [speed_of(view, tagger) for tagger in view.taggers]
    caveats = {speed.caveat for speed in speeds if speed}
    common = caveats.pop() if len(caveats) == 1 else ""
    series = []
    for colour, (tagger, speed) in enumerate(zip(view.taggers, speeds, strict=True)):
        results = _scored(view, settings, tagger)
        if results and len(results) == len(settings) and speed and speed.tokens_per_second:
            point = Point(speed.tokens_per_second, fmean(100 * (r.value or 0) for r in results))
            label = _label(view, results) + f" ({speed.caveat})" * (speed.caveat != common)
            series.append(Series(label, colour, "points", [point]))
    if len(series) < 2 or view.info.oracle:
        return []
    note = sentences(
        f"The mean over {counted(len(settings), 'test set')}." * (len(settings) > 1),
        "Up and to the right is better.",
        explained(each.label for each in series),
    )
    title = "Accuracy against speed" + f" ({common} timings)" * bool(common)
    y_label = f"{metric_title(view.metric)} (%)"
    return [Plot(title, "tokens per second", y_label, series, True, note)]


def curve_plots(view: View) -> Iterator[Plot]:
    if view.info.axis is None:
        return
    for curve in view.curves():
        xs = [view.x[setting] for setting in curve if setting in view.x]
        if len({view.x.get(s) for s in curve if s.condition != NO_ORACLE} - {None}) < 2:
            continue
        if view.info.oracle:
            series = list(_oracle_series(view, curve, 100 * min(xs), 100 * max(xs)))
            x_label = f"{view.info.axis} (%)"
        else:
            series = [
                Series(_label(view, results), colour, "curve", _points(view, results))
                for colour, tagger in enumerate(view.taggers)
                if (results := _scored(view, curve, tagger))
            ]
            x_label = view.info.axis
        if series := [each for each in series if each.points]:
            yield Plot(
                f"{metric_title(view.metric)} on {view.curve_label(curve)}",
                x_label,
                f"{metric_title(view.metric)} (%)",
                series,
                log_x=not view.info.oracle and 0 < min(xs) * _LOG_AXIS_RATIO <= max(xs),
                note=sentences("Bars are 95% intervals.", explained(each.label for each in series)),
            )


def _oracle_series(view: View, curve: list[Setting], left: float, right: float) -> Iterator[Series]:
    for colour, tagger in enumerate(view.taggers):
        results = _scored(view, curve, tagger)
        if helped := [result for result in results if result.condition != NO_ORACLE]:
            label = f"{_label(view, helped)}, oracle"
            yield Series(label, colour, "points", _points(view, helped, 100))
        if fit := oracle_fit(view, curve, tagger):
            slope, intercept = fit
            ends = [Point(x, slope * x + 100 * intercept) for x in (left, right)]
            yield Series(f"{tagger}, slope {slope:.2f}", colour, "dashes", ends)
        for real in (result for result in results if result.condition == NO_ORACLE):
            label = f"{_label(view, [real])}, {NO_ORACLE}"
            if point := _points(view, [real], 100):
                yield Series(label, colour, "ring", point)
            else:
                ends = [Point(x, 100 * (real.value or 0)) for x in (left, right)]
                yield Series(label, colour, "dashes", ends)


def _scored(view: View, settings: list[Setting], tagger: str) -> list[Result]:
    found = (view.results.get((setting, tagger, view.metric)) for setting in settings)
    return [result for result in found if result and result.value is not None]


def _points(view: View, results: list[Result], x_scale: int = 1) -> list[Point]:
    return [
        Point(x_scale * cell.x, 100 * (result.value or 0), _interval(result))
        for result in results
        if (cell := view.cells.get((result.setting, result.tagger))) and cell.x is not None
    ]


def _interval(result: Result) -> tuple[float, float] | None:
    if result.low is None or result.high is None:
        return None
    return 100 * result.low, 100 * result.high


def _label(view: View, results: list[Result]) -> str:
    return view.tagger_label(results[0].tagger) + data_marks(*results)
