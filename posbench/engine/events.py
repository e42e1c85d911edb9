"""What a worker says as it goes through a job."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from posbench.core.prediction import Prediction


@dataclass(frozen=True)
class Fitted:
    """The model is ready, and saved if it is to be kept."""

    peak_memory_mb: float = 0


@dataclass(frozen=True)
class Tagged:
    key: str
    prediction: Prediction


@dataclass(frozen=True)
class Failed:
    kind: str
    """What went wrong, in words that are fit to publish."""
    private: str = ""
    """The same in the tagger's own words, which may quote the corpus."""
    details: str = ""
    """A traceback and the tagger's output."""
    key: str | None = None
    """The tag task that failed, or None if the fit did."""

    @property
    def cause(self) -> str:
        return self.private or self.kind


@dataclass(frozen=True)
class Surveyed:
    findings: Sequence[Any]


Event = Fitted | Tagged | Failed | Surveyed
