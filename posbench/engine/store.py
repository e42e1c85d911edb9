"""The cache of models and predictions. An entry appears whole or not at all."""

import json
import zipfile
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from posbench.core.files import mark_used, replacing
from posbench.core.prediction import Cost, Prediction
from posbench.core.tagger import Change

DAMAGE = (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile)
"""How reading fails when an entry is missing or cut short."""
Entries = Mapping[tuple[str, str, str], bytes]
ONCE = "once-"
"""Starts the key of a result that only the run that made it may use."""


@dataclass(frozen=True)
class Store:
    folder: Path
    scratch: Path
    """Goes when the run ends."""

    def model(self, key: str) -> Path:
        return self._entry("models", key, "zip")

    def export(self, models: Iterable[str], predictions: Iterable[str] = ()) -> Entries:
        """Those of these entries that exist, for the store of another machine."""
        names = [("models", key, "zip") for key in models]
        names += [("predictions", key, "npz") for key in predictions]
        files = {name: self._entry(*name) for name in names}
        return {name: file.read_bytes() for name, file in files.items() if file.is_file()}

    def take_in(self, entries: Entries) -> None:
        for name, content in entries.items():
            with replacing(self._entry(*name)) as draft:
                draft.write_bytes(content)

    def peak(self, key: str) -> float:
        """The megabytes of memory that it took to make a model, or 0 if that is not known."""
        try:
            return float(self._entry("models", key, "peak").read_bytes())
        except DAMAGE:
            return 0

    def note_peak(self, key: str, megabytes: float) -> None:
        if megabytes > self.peak(key):
            with replacing(self._entry("models", key, "peak")) as draft:
                draft.write_text(str(megabytes), encoding="ascii")

    def read(self, key: str) -> Prediction | None:
        """A cached prediction, unless it is missing or damaged."""
        path = self._prediction(key)
        try:
            with path.open("rb") as stream, np.load(stream) as entry:
                about, numbers = json.loads(entry["about"].tobytes()), entry["numbers"]
            trace = [Change(*change) for change in about["trace"]]
            cost = Cost(**about["cost"])
        except DAMAGE:
            return None
        mark_used(path)
        return Prediction(
            about["labels"], numbers.astype(np.int32), trace, about["objections"], cost
        )

    def write(self, key: str, prediction: Prediction) -> None:
        about = {
            "labels": prediction.labels,
            "trace": prediction.trace,
            "objections": prediction.objections,
            "cost": prediction.cost and asdict(prediction.cost),
        }
        numbers = prediction.numbers.astype(np.min_scalar_type(len(prediction.labels)))
        with replacing(self._prediction(key)) as draft, draft.open("wb") as stream:
            np.savez(
                stream, numbers=numbers, about=np.frombuffer(json.dumps(about).encode(), np.uint8)
            )

    def _prediction(self, key: str) -> Path:
        return self._entry("predictions", key, "npz")

    def _entry(self, part: str, key: str, suffix: str) -> Path:
        return (self.scratch if key.startswith(ONCE) else self.folder) / part / f"{key}.{suffix}"
