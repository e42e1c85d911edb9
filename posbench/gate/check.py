"""One gated score, and what became of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from posbench.gate.change import Change
from posbench.report.records import Setting


class Status(StrEnum):
    UNCHANGED = "unchanged"
    IMPROVED = "improved"
    WITHIN_MARGIN = "within margin"
    UNCLEAR = "too small to see"
    FAST_ENOUGH = "fast enough"
    TOO_SHORT = "too short to time"
    TOO_SLOW = "too slow"
    NOT_RUN = "not run"
    REGRESSED = "regressed"
    FAILED = "failed"
    GONE = "gone"
    NOT_COMPARABLE = "not comparable"

    @property
    def exit_status(self) -> int:
        if self is Status.NOT_COMPARABLE:
            return 2
        failing = (Status.TOO_SLOW, Status.NOT_RUN, Status.REGRESSED, Status.FAILED, Status.GONE)
        return int(self in failing)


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
    """Holm's adjustment over all of the tagger's checks, or over all of its pooled ones."""


def differ_by_training(checks: Iterable[Check]) -> bool:
    """Whether it takes the training data to tell two of their settings apart."""
    settings = {check.setting for check in checks}
    return len({setting._replace(train="") for setting in settings}) < len(settings)
