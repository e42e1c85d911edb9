"""Where things go on a chart of the page, in per cent of its width or height."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from posbench.summary.blocks import Interval, Plot, Ranks

_PADDING = 0.06
_MOST_TICKS = 6


@dataclass(frozen=True)
class Scale:
    """For a logarithmic scale, the ends are powers of ten."""

    start: float
    end: float
    log: bool = False

    @classmethod
    def around(cls, values: Iterable[float], log: bool = False) -> "Scale":
        positions = [math.log10(value) if log else value for value in values]
        low, high = min(positions), max(positions)
        padding = 0.5 if math.isclose(low, high, abs_tol=1e-6) else (high - low) * _PADDING
        return cls(low - padding, high + padding, log)

    def __call__(self, value: float) -> float:
        position = math.log10(value) if self.log else value
        return round(100 * (position - self.start) / (self.end - self.start), 2)

    def ticks(self, most: int = _MOST_TICKS) -> list[tuple[float, str]]:
        """Round values, each as its position and its label."""
        return [(self(value), short_number(value)) for value in self.round_values(most)]

    def round_values(self, most: int = _MOST_TICKS) -> list[float]:
        values = self._logarithmic() if self.log else []
        if len(values) < 2:
            ends = (10**self.start, 10**self.end) if self.log else (self.start, self.end)
            values = _evenly_spaced(min(ends), max(ends), most)
        return values

    def _logarithmic(self) -> list[float]:
        multiples = (1, 3) if self.end - self.start < _MOST_TICKS / 2 else (1,)
        powers = range(math.floor(self.start), math.ceil(self.end))
        values = [multiple * 10.0**power for power in powers for multiple in multiples]
        return [value for value in values if 0 <= self(value) <= 100]


def short_number(value: float) -> str:
    size, suffix = (1e6, "M") if value >= 1e6 else (1e3, "k") if value >= 1e3 else (1, "")
    return f"{value / size:zg}{suffix}".replace("-", "−")


def forest_scale(rows: Sequence[Interval]) -> Scale:
    return Scale.around([0, *(end for row in rows for end in (row.low, row.value, row.high))])


def plot_scales(plot: Plot) -> tuple[Scale, Scale]:
    """The x and y scales. As on a screen, positions on y grow downwards."""
    points = [point for series in plot.series for point in series.points]
    y = Scale.around(y for point in points for y in (point.y, *(point.interval or ())))
    return Scale.around((point.x for point in points), plot.log_x), Scale(y.end, y.start)


def label_places(plot: Plot, y: Scale, gap: float) -> list[float]:
    """For each series, a position near that of its last point, but `gap` from any other label."""
    wanted = [y(series.points[-1].y) for series in plot.series]
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed = list(wanted)
    limit = -gap
    for index in order:
        limit = placed[index] = max(placed[index], limit + gap)
    limit = 100 + gap
    for index in reversed(order):
        limit = placed[index] = min(placed[index], limit - gap)
    return [round(position, 2) for position in placed]


def rank_rows(chart: Ranks) -> list[tuple[str, float, bool, int]]:
    """Each label, its rank, whether it goes on the right, and its row. No two lines cross."""
    last = len(chart.taggers) - 1
    return [
        (f"{label} ({rank:.2f})", rank, 2 * place > last, min(place, last - place))
        for place, (label, rank) in enumerate(chart.taggers)
    ]


def _evenly_spaced(low: float, high: float, most: int) -> list[float]:
    least = (high - low) / most
    power = 10.0 ** math.floor(math.log10(least))
    step = next(multiple * power for multiple in (1, 2, 5, 10) if multiple * power >= least)
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
