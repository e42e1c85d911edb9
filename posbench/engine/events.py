"""What a worker says as it goes through a job."""

from dataclasses import dataclass

from posbench.core.prediction import Prediction


@dataclass(frozen=True)
class Fitted:
    """The model is ready, and saved if it is to be kept."""


@dataclass(frozen=True)
class Tagged:
    key: str
    prediction: Prediction


@dataclass(frozen=True)
class Failed:
    cause: str
    details: str = ""
    """A traceback and the tagger's output, which may quote the corpus."""
    key: str | None = None
    """The tag task that failed, or None if the fit did."""


Event = Fitted | Tagged | Failed
