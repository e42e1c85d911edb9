"""Whether a tagger now takes too long to tag."""

from collections.abc import Sequence
from dataclasses import dataclass

from posbench.gate.check import Status
from posbench.report.records import Cell
from posbench.summary.wording import sentences

# A single pause of the machine can double a timing that is shorter than this.
SHORTEST_SECONDS = 0.1


@dataclass(frozen=True)
class SpeedCheck:
    tagger: str
    status: Status
    reason: str
    base_seconds: float | None = None
    head_seconds: float | None = None
    """The time to tag, per run, summed over the tagger's compared cells."""


def check_speed(tagger: str, cells: Sequence[tuple[Cell, Cell]], limit: float) -> SpeedCheck:
    """`cells` holds each cell of the base with its like in the head."""
    sides = {"base": [old for old, _ in cells], "head": [new for _, new in cells]}
    if reason := sentences(*(_unusable(name, side) for name, side in sides.items())):
        return SpeedCheck(tagger, Status.NOT_COMPARABLE, reason)
    before, after = map(_seconds, sides.values())
    status, reason = _judge(before, after, limit)
    reason = sentences(reason, *(_provenance(name, side) for name, side in sides.items()))
    return SpeedCheck(tagger, status, reason, before, after)


def _unusable(name: str, cells: Sequence[Cell]) -> str:
    """A gate that was asked to check speed must not pass for want of a measurement."""
    if any(cell.timing is None for cell in cells):
        return f"The {name} report has no timing for it. Only `posbench run` times a tagger."
    if any(cell.timing and cell.timing.contended for cell in cells):
        return (
            f"The {name} report timed it while other tasks ran. "
            "Make that report again with --jobs 1 --no-cache."
        )
    return ""


def _provenance(name: str, cells: Sequence[Cell]) -> str:
    """A cached timing still counts, or running a slow tagger twice would get it through."""
    is_cached = any(cell.timing and cell.timing.cached for cell in cells)
    return f"The {name}'s time is from an earlier run, through the cache." if is_cached else ""


def _seconds(cells: Sequence[Cell]) -> float:
    return sum(cell.timing.tag_seconds / _runs(cell) for cell in cells if cell.timing)


def _runs(cell: Cell) -> int:
    return max(len(counts.total) for counts in cell.counts.values())


def _judge(before: float, after: float, limit: float) -> tuple[Status, str]:
    took = f"Tagging took {before:.3g} s and now takes {after:.3g} s"
    if after > limit * max(before, SHORTEST_SECONDS):
        return Status.TOO_SLOW, f"{took}, more than {limit:g} times as long."
    if before < SHORTEST_SECONDS:
        return Status.TOO_SHORT, f"{took}. It takes {SHORTEST_SECONDS:g} s to tell: test more text."
    return Status.FAST_ENOUGH, f"{took}, no more than {limit:g} times as long."
