"""The outcome of the gate, ready to assert or to print."""

from posbench.core.errors import InputError, did_you_mean
from posbench.gate.findings import Findings
from posbench.gate.formats import FORMATS


class Verdict(Findings):
    """It is true only if it passed, so that a bare `assert verdict` is a real test."""

    def render(self, format: str = "text") -> str:
        """The verdict as `text`, `markdown`, `json` or `junit`."""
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
