"""Time and memory, always with how they were measured."""

from statistics import fmean
from typing import NamedTuple

from posbench.corpora.options import ALL_LAYERS
from posbench.report.records import Setting
from posbench.summary.blocks import Table, entries, table
from posbench.summary.view import View
from posbench.summary.wording import NOTHING, sentences


class Speed(NamedTuple):
    train_seconds: float | None
    load_seconds: float
    tokens_per_second: float | None
    peak_memory_mb: float | None
    caveat: str
    """`cached`, `contended` or both, if any measurement behind it was."""


def timed_settings(view: View) -> list[Setting]:
    """With several layers, those in which all of them count, since that is the whole job."""
    return [each for each in view.key_settings() if not view.layers[1:] or each.layer == ALL_LAYERS]


def speed_of(view: View, tagger: str) -> Speed | None:
    cells = (view.cells.get((setting, tagger)) for setting in timed_settings(view))
    timings = [cell.timing for cell in cells if cell and cell.timing]
    if not timings:
        return None
    trainings = [timing.train_seconds for timing in timings if timing.train_seconds is not None]
    rates = [(t.tokens_per_second, t.tag_seconds) for t in timings if t.tokens_per_second]
    seconds = sum(weight for _, weight in rates)
    caveats = {
        "cached": any(timing.cached for timing in timings),
        "contended": any(timing.contended for timing in timings),
    }
    return Speed(
        fmean(trainings) if trainings else None,
        fmean(timing.load_seconds for timing in timings),
        sum(rate * weight for rate, weight in rates) / seconds if seconds else None,
        max((timing.peak_memory_mb for timing in timings if timing.peak_memory_mb), default=None),
        ", ".join(caveat for caveat, applies in caveats.items() if applies),
    )


def speed_tables(view: View) -> list[Table]:
    speeds = {tagger: speed for tagger in view.taggers if (speed := speed_of(view, tagger))}
    rows = [
        entries(
            view.tagger_label(tagger),
            speed.caveat or "fresh",
            _number(speed.train_seconds, 2),
            _number(speed.load_seconds, 2),
            _number(speed.tokens_per_second, 0),
            _number(speed.peak_memory_mb, 0),
        )
        for tagger, speed in speeds.items()
    ]
    caveats = " ".join(speed.caveat for speed in speeds.values())
    note = sentences(
        "Training and loading are means over the test sets, each summed over its folds and seeds.",
        "Cached: measured in an earlier run." * ("cached" in caveats),
        "Contended: measured while other tasks were running." * ("contended" in caveats),
    )
    header = ["tagger", "timing", "training (s)", "loading (s)", "tokens/s", "peak memory (MB)"]
    return table("Time and memory", header, rows, 2, note)


def _number(value: float | None, places: int) -> str:
    return NOTHING if value is None else f"{value:,.{places}f}"
