"""The report's charts and heat maps as image files, drawn with matplotlib."""

import re
import textwrap
import warnings
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from posbench.core.guard import writing
from posbench.core.own_files import require_replaceable
from posbench.formats.escape import one_line
from posbench.formats.geometry import plot_scales, rank_rows, short_number
from posbench.report.records import Report
from posbench.summary.analysis import with_caveats
from posbench.summary.blocks import Entry, Forest, Plot, Ranks, Series, Table
from posbench.summary.charts import COLOURS
from posbench.summary.outline import experiment_section, is_error_analysis, leaves
from posbench.summary.view import views
from posbench.summary.wording import sentences

_STYLE = {
    "text.parse_math": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "savefig.dpi": 150,
    "svg.fonttype": "none",
    "svg.hashsalt": "posbench",
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
_TONES = {"better": "#0b7a4b", "worse": "#c22f3e"}
_HEAT = {"scores": "#2f7ed8", "errors": "#e65a3c"}
_GREY = "#5d6878"
_MARKERS = "os^DvP"
_PANELS_PER_ROW = 3
_CHARACTERS_PER_INCH = 13
_LONGEST_FILE_STEM = 80

Chart = Forest | Plot | Ranks | Table


def save_figures(
    report: Report, folder: Path, format: str, with_errors: bool = False
) -> list[Path]:
    """Write the figures as `svg`, `pdf` or `png`. The same report gives the same bytes.

    `with_errors` adds the error analysis, which has several figures for every cell.
    """
    paths = []
    # A user's matplotlibrc could turn on TeX, which would read tags as commands.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        for number, (experiment, chart, proviso) in enumerate(_charts(report, with_errors), 1):
            title = f"{experiment}: {chart.title}"
            stem = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:_LONGEST_FILE_STEM]
            paths.append(folder / f"{number:03}-{stem}.{format}")
            figure = _draw(chart, title, sentences(chart.note, proviso))
            require_replaceable(paths[-1])
            with writing(paths[-1]) as draft:
                figure.savefig(
                    draft, format=format, bbox_inches="tight", metadata=_UNDATED.get(format)
                )
    return paths


def _charts(report: Report, with_errors: bool) -> Iterator[tuple[str, Chart, str]]:
    for view in views(report):
        section = experiment_section(view)
        name = with_caveats(view.info.name, view.info)
        parts = [part for part in section.blocks if with_errors or not is_error_analysis(part)]
        for block in leaves(parts):
            if isinstance(block, Forest | Plot | Ranks) or (
                isinstance(block, Table) and block.heat
            ):
                yield name, block, section.proviso


def _draw(chart: Chart, title: str, note: str) -> Figure:
    if isinstance(chart, Forest):
        figure = _forest(chart)
    elif isinstance(chart, Ranks):
        figure = _ranks(chart)
    else:
        figure = _plot(chart) if isinstance(chart, Plot) else _heat_map(chart)
    width = max(60, int(figure.get_figwidth() * _CHARACTERS_PER_INCH))
    figure.text(0, 1.01, textwrap.fill(one_line(title), width), va="bottom", weight="bold")
    below = -0.1 / figure.get_figheight()
    figure.text(0, below, textwrap.fill(one_line(note), width), va="top", size=8, color=_GREY)
    return figure


def _forest(chart: Forest) -> Figure:
    columns = min(len(chart.panels), _PANELS_PER_ROW)
    rows = ceil(len(chart.panels) / columns)
    height = 0.8 + 0.22 * max(map(len, chart.panels.values()))
    figure = Figure((4 * columns, height * rows), layout="constrained")
    for place, (name, intervals) in enumerate(chart.panels.items(), 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.set_title(one_line(name), loc="left", size=9)
        axes.locator_params("x", nbins=5, steps=[1, 2, 5, 10])
        axes.axvline(0, color=_GREY, linewidth=0.8)
        for y, row in enumerate(intervals):
            colour = _TONES.get(row.entry.tone, _GREY)
            axes.plot([row.low, row.high], [y, y], color=colour, linewidth=4, alpha=0.4)
            axes.plot(row.value, y, "o", color=colour, markersize=4)
        labels = [one_line(f"{row.label} {row.entry.mark}") for row in intervals]
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(labels) - 0.4, -0.6)
    return figure


def _ranks(chart: Ranks) -> Figure:
    count, top = len(chart.taggers), 1 + 0.5 * len(chart.bars)
    depth = top + ceil(count / 2)
    side = (max(len(label) for label, _ in chart.taggers) + 8) / _CHARACTERS_PER_INCH
    width, height = 3.5 + 2 * side, 0.5 + 0.22 * depth
    figure = Figure((width, height))
    axes = figure.add_axes((side / width, 0, 3.5 / width, 1 - 0.5 / height))
    axes.set(xlim=(1, count), ylim=(depth - 0.5, 0), xticks=range(1, count + 1), yticks=[])
    axes.set_title("mean rank", size=9)
    axes.xaxis.tick_top()
    axes.spines[["left", "bottom"]].set_visible(False)
    axes.spines["top"].set_visible(True)
    for label, rank, on_right, row in rank_rows(chart):
        edge, y = count + count / 40 if on_right else 1 - count / 40, top + row
        axes.plot([rank, rank, edge], [0, y, y], color=_GREY, linewidth=0.8, clip_on=False)
        axes.text(edge, y, f" {one_line(label)} ", ha="left" if on_right else "right", va="center")
    for row, ends in enumerate(chart.bars, 1):
        style: dict[str, Any] = {"linewidth": 4, "marker": "o", "markersize": 3, "clip_on": False}
        axes.plot(ends, [0.5 * row] * 2, color=COLOURS[0], **style)
    return figure


def _plot(chart: Plot) -> Figure:
    figure = Figure((5.5, 3.6), layout="constrained")
    axes = figure.add_subplot()
    handles = [_series(axes, series) for series in chart.series]
    axes.set(xlabel=one_line(chart.x_label), ylabel=one_line(chart.y_label))
    if chart.log_x:
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.set_xticks(plot_scales(chart)[0].round_values())
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))
    axes.grid(color="#dfe4eb")
    axes.set_axisbelow(True)
    # Given explicitly, or matplotlib would drop a label that starts with an underscore.
    labels = [one_line(series.label) for series in chart.series]
    figure.legend(handles, labels, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure


def _series(axes: Axes, series: Series) -> Any:
    colour = COLOURS[series.colour % len(COLOURS)]
    for point in series.points:
        if point.interval:
            axes.plot([point.x] * 2, point.interval, color=colour, linewidth=0.8)
    (line,) = axes.plot(
        [point.x for point in series.points],
        [point.y for point in series.points],
        color=colour,
        linestyle={"curve": "-", "dashes": "--"}.get(series.shape, ""),
        marker="" if series.shape == "dashes" else _MARKERS[series.colour % len(_MARKERS)],
        markersize=8 if series.shape == "ring" else 5,
        markerfacecolor="white" if series.shape == "ring" else colour,
    )
    return line


def _heat_map(table: Table) -> Figure:
    headings = [one_line(heading) for heading in table.header[table.labels :]]
    labels = [
        one_line(", ".join(e.text for e in row[: table.labels] if e.text)) for row in table.rows
    ]
    rows = [row[table.labels :] for row in table.rows]
    figure, axes = _grid(headings, labels, [entry for row in rows for entry in row])
    colours = [
        [to_rgba(_HEAT[table.heat], 0 if shade is None else 0.05 + 0.55 * shade) for shade in row]
        for row in table.shades()
    ]
    axes.pcolormesh([row[table.labels :] for row in colours], edgecolors="white", linewidth=1)
    axes.invert_yaxis()
    for y, row in enumerate(rows):
        for x, entry in enumerate(row):
            _entry(axes, entry, x + 0.5, y + 0.5)
    return figure


def _grid(headings: list[str], labels: list[str], entries: list[Entry]) -> tuple[Figure, Axes]:
    """Labelled axes whose cells have room for these entries. Sizes are in inches."""
    longest = max(max(len(e.text + e.mark), 0.7 * len(e.detail)) for e in entries)
    row_height = 0.4 if any(entry.detail for entry in entries) else 0.26
    cell_width = 0.2 + longest / _CHARACTERS_PER_INCH
    slanted = max(map(len, headings)) > cell_width * _CHARACTERS_PER_INCH
    top = 0.25 + slanted * max(map(len, headings)) / _CHARACTERS_PER_INCH / 2
    left = 0.2 + max(map(len, labels)) / _CHARACTERS_PER_INCH
    width, height = left + cell_width * len(headings), top + row_height * len(labels)
    figure = Figure((width, height))
    axes = figure.add_axes((left / width, 0, 1 - left / width, 1 - top / height))
    slant: dict[str, Any] = {"rotation": 30, "ha": "left", "rotation_mode": "anchor"}
    axes.xaxis.tick_top()
    axes.set_xticks([x + 0.5 for x in range(len(headings))], headings, **slant if slanted else {})
    axes.set_yticks([y + 0.5 for y in range(len(labels))], labels)
    axes.tick_params(length=0)
    axes.set_frame_on(False)
    return figure, axes


def _entry(axes: Axes, entry: Entry, x: float, y: float) -> None:
    style: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False}
    style["color"] = _GREY if entry.value is None else "black"
    if entry.detail:
        axes.text(x, y + 0.22, entry.detail, size=6.5, **style)
        y -= 0.14
    axes.text(x, y, entry.text + entry.mark, weight="bold" if entry.best else "normal", **style)
