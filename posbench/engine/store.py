"""The cache of models and predictions. An entry appears whole or not at all."""

import json
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from posbench.core.files import mark_used, replacing
from posbench.core.layer import Layer
from posbench.engine.tasks import Cost, Tagged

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

    def export(self, models: Iterable[str], chunks: Iterable[str] = ()) -> Entries:
        """Those of these entries that exist, for the store of another machine."""
        names = [("models", key, "zip") for key in models]
        names += [("predictions", key, "npz") for key in chunks]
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

    def read(self, key: str) -> Tagged | None:
        """A cached chunk, unless it is missing or damaged."""
        path = self._entry("predictions", key, "npz")
        try:
            with path.open("rb") as stream, np.load(stream) as entry:
                about, cost = json.loads(entry["about"].tobytes())
                layers = [
                    Layer(
                        labels, entry[f"n{at}"].astype(np.int32), None, entry.get(f"c{at}"), notes
                    )
                    for at, (labels, notes) in enumerate(about)
                ]
        except DAMAGE:
            return None
        mark_used(path)
        return Tagged(layers, [Cost(*cost)])

    def read_whole(self, keys: Sequence[str]) -> Tagged | None:
        found = list(filter(None, map(self.read, keys)))
        return Tagged.joined(found) if len(found) == len(keys) else None

    def write(self, key: str, chunk: Tagged) -> None:
        about = [[(layer.labels, layer.notes) for layer in chunk.layers], *chunk.costs]
        arrays: dict[str, Any] = {"about": np.frombuffer(json.dumps(about).encode(), np.uint8)}
        for at, layer in enumerate(chunk.layers):
            arrays[f"n{at}"] = layer.numbers.astype(np.min_scalar_type(len(layer.labels)))
            arrays |= {} if layer.confidence is None else {f"c{at}": layer.confidence}
        with replacing(self._entry("predictions", key, "npz")) as draft, draft.open("wb") as stream:
            np.savez(stream, **arrays)

    def _entry(self, part: str, key: str, suffix: str) -> Path:
        return (self.scratch if key.startswith(ONCE) else self.folder) / part / f"{key}.{suffix}"
