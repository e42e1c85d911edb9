"""One gated score, and the rules that decide its fate."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from posbench.gate.change import Change
from posbench.gate.thresholds import Thresholds
from posbench.report.model import Setting


class Status(StrEnum):
    UNCHANGED = "unchanged"
    IMPROVED = "improved"
    WITHIN_MARGIN = "within margin"
    UNCLEAR = "too small to see"
    NOT_RUN = "not run"
    REGRESSED = "regressed"
    FAILED = "failed"
    GONE = "gone"
    NOT_COMPARABLE = "not comparable"

    @property
    def exit_status(self) -> int:
        if self is Status.NOT_COMPARABLE:
            return 2
        return int(self in (Status.REGRESSED, Status.FAILED, Status.GONE))


@dataclass(frozen=True)
class Check:
    setting: Setting
    """The head's, or the base's if the head has none for it."""
    tagger: str
    metric: str
    status: Status
    reason: str
    change: Change | None = None
    p_adjusted: float | None = None
    """Holm's adjustment over all of the tagger's checks."""


def differ_by_training(checks: Iterable[Check]) -> bool:
    """Whether it takes the training data to tell two of their settings apart."""
    settings = {check.setting for check in checks}
    return len({setting._replace(train="") for setting in settings}) < len(settings)


def judge(
    change: Change, p_adjusted: float, limits: Thresholds, redrawn: bool
) -> tuple[Status, str]:
    """The status of a change, and the reason in words."""
    # Rounded, so that a drop of exactly a threshold is not over it by a float's last bit.
    drop = round(-100 * change.difference, 10)
    margin = limits.margin_at(change.base, redrawn)
    significant = p_adjusted <= limits.alpha
    size = f"{abs(drop):.2f}" if abs(drop) >= 0.01 else f"{abs(drop):.1g}"
    moved = f"It {'fell' if drop > 0 else 'rose'} by {size} points"
    if drop == 0:
        return Status.UNCHANGED, "The score is the same."
    if significant and drop > margin:
        return Status.REGRESSED, (
            f"{moved}, significantly by {change.unit} and past the margin of {margin:g}."
        )
    if drop > limits.max_drop:
        return Status.REGRESSED, f"{moved}, past the limit of {limits.max_drop:g} on any drop."
    if not significant:
        return Status.UNCLEAR, f"{moved}. The test set is too small to see a change of this size."
    if drop > 0:
        return Status.WITHIN_MARGIN, f"{moved}, within the margin of {margin:g}."
    return Status.IMPROVED, f"{moved}, significantly by {change.unit}."
