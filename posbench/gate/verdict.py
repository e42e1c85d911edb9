"""The outcome of the gate."""

from collections import Counter
from dataclasses import dataclass

from posbench.core.errors import InputError, did_you_mean
from posbench.gate.check import Check, Status, differ_by_training
from posbench.render.wording import counted, grouped, listed


@dataclass(frozen=True, repr=False)
class Verdict:
    """It is true only if it passed, so that a bare `assert verdict` is a real test."""

    checks: tuple[Check, ...]
    notices: tuple[str, ...]

    @property
    def exit_status(self) -> int:
        """0 passed, 1 a score regressed, failed or went, 2 the reports cannot be compared."""
        statuses = [check.status for check in self.checks if check.status is not Status.NOT_RUN]
        return max((status.exit_status for status in statuses), default=2)

    @property
    def passed(self) -> bool:
        return self.exit_status == 0

    @property
    def headline(self) -> str:
        tally = Counter(check.status for check in self.checks)
        if tally.keys() <= {Status.NOT_RUN}:
            return "Not compared: no score of the base report could be checked."
        worst_first = sorted(tally, key=lambda status: -status.exit_status)
        counts = ", ".join(f"{tally[status]} {status}" for status in worst_first)
        outcome = ("Passed", "Failed", "Not comparable")[self.exit_status]
        return f"{outcome}: of {counted(len(self.checks), 'score')}, {counts}."

    @property
    def by_experiment(self) -> dict[str, list[Check]]:
        return grouped((check.setting.experiment, check) for check in self.checks)

    @property
    def problems(self) -> list[str]:
        """A line for each reason to fail, the gravest first, with the scores it applies to."""
        lines = []
        for experiment, checks in self.by_experiment.items():
            with_train = differ_by_training(checks)
            places = grouped(
                ((check.tagger, check.status, check.reason), _place(check, with_train))
                for check in checks
                if check.status.exit_status
            )
            for (tagger, status, reason), where in places.items():
                line = f"{status.upper()}: {tagger} in {experiment} on {listed(where)}. {reason}"
                lines.append((status.exit_status, line))
        return [line for _, line in sorted(lines, key=lambda pair: -pair[0])]

    def render(self, format: str = "text") -> str:
        """The verdict as `text`, `markdown`, `json` or `junit`."""
        from posbench.gate.formats import FORMATS

        if format not in FORMATS:
            raise InputError(f"unknown format '{format}'. {did_you_mean(format, FORMATS)}")
        return FORMATS[format](self)

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Verdict {self.headline}>"

    def _repr_markdown_(self) -> str:
        return self.render("markdown")


def _place(check: Check, with_train: bool) -> str:
    _, corpus, train, condition = check.setting
    details = [f"trained on {train}" if with_train and train else "", condition, check.metric]
    return f"{corpus} ({', '.join(filter(None, details))})"
