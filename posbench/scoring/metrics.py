"""The built-in metrics."""

from __future__ import annotations

from typing import TYPE_CHECKING

from posbench.core.hookspecs import hookimpl

if TYPE_CHECKING:
    from posbench.scoring.outcome import Metric


@hookimpl
def posbench_metrics() -> dict[str, Metric]:
    from posbench.scoring.tallies import METRICS

    return METRICS
