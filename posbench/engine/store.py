"""The cache of models and predictions. An entry appears whole or not at all."""

import json
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from posbench.core.files import mark_used, replacing
from posbench.core.prediction import Cost, Prediction
from posbench.core.tagger import Change

DAMAGE = (OSError, EOFError, KeyError, TypeError, ValueError, zipfile.BadZipFile)
"""How reading fails when an entry is missing or cut short."""


@dataclass(frozen=True)
class Store:
    folder: Path

    def model(self, key: str) -> Path:
        return self.folder / "models" / f"{key}.zip"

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
        return self.folder / "predictions" / f"{key}.npz"
