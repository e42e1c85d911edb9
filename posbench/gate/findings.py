"""Everything that the gate found, and what it adds up to."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from posbench.core.grouping import grouped
from posbench.gate.check import Check, Status, differ_by_training
from posbench.gate.speed import SpeedCheck
from posbench.summary.wording import counted, listed


@dataclass(frozen=True, repr=False)
class Findings:
    checks: tuple[Check, ...]
    """One for each gated score of the base report."""
    pooled: tuple[Check, ...]
    """Scores over several corpora together."""
    speeds: tuple[SpeedCheck, ...]
    """One for each tagger, if a slowdown is gated."""
    notices: tuple[str, ...]

    @property
    def exit_status(self) -> int:
        """0 passed, 1 a tagger got worse or lost a score, 2 the reports cannot be compared."""
        found: list[Check | SpeedCheck] = [*self.checks, *self.pooled, *self.speeds]
        return max((each.status.exit_status for each in found), default=2)

    @property
    def passed(self) -> bool:
        return self.exit_status == 0

    @property
    def headline(self) -> str:
        if not self.checks:
            return "Not compared: no score of the base report could be checked."
        kinds: dict[str, Sequence[Check | SpeedCheck]] = {
            "score": self.checks,
            "pooled score": self.pooled,
            "timing": self.speeds,
        }
        tallies = "; ".join(_tally(noun, found) for noun, found in kinds.items() if found)
        return f"{('Passed', 'Failed', 'Not comparable')[self.exit_status]}: {tallies}."

    @property
    def by_experiment(self) -> dict[str, list[Check]]:
        return grouped((check.setting.experiment, check) for check in self.checks)

    @property
    def problems(self) -> list[str]:
        """A line for each reason to fail, the gravest first, with the scores it applies to."""
        failing = [(status, line) for status, line in self._lines() if status.exit_status]
        failing.sort(key=lambda pair: -pair[0].exit_status)
        return [f"{status.upper()}: {line}" for status, line in failing]

    def _lines(self) -> Iterator[tuple[Status, str]]:
        with_train = differ_by_training(self.pooled)
        for check in self.pooled:
            where = f"in {check.setting.experiment} on {_place(check, with_train)} together"
            yield check.status, f"{check.tagger} {where}. {check.reason}"
        for experiment, checks in self.by_experiment.items():
            with_train = differ_by_training(checks)
            places = grouped(
                ((check.tagger, check.status, check.reason), _place(check, with_train))
                for check in checks
            )
            for (tagger, status, reason), corpora in places.items():
                yield status, f"{tagger} in {experiment} on {listed(corpora)}. {reason}"
        for speed in self.speeds:
            yield speed.status, f"the speed of {speed.tagger}. {speed.reason}"


def _tally(noun: str, found: Sequence[Check | SpeedCheck]) -> str:
    tally = Counter(each.status for each in found)
    worst_first = sorted(tally, key=lambda status: -status.exit_status)
    counts = ", ".join(f"{tally[status]} {status}" for status in worst_first)
    return f"of {counted(len(found), noun)}, {counts}"


def _place(check: Check, with_train: bool) -> str:
    _, corpus, train, condition, layer = check.setting
    details = [
        f"trained on {train}" if with_train and train else "",
        condition,
        layer,
        check.metric,
    ]
    return f"{corpus} ({', '.join(filter(None, details))})"
