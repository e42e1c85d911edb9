"""What the workers of one run share, and how a job refers to it."""

import io
import pickle
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.engine.store import Store
from posbench.engine.tasks import corpus_key


@dataclass(frozen=True)
class Workspace:
    run: str
    contended: bool
    store: Store
    scratch: Path
    """Holds each corpus once, and the workers' output."""
    suite_folder: Path
    plugins: tuple[str | Path, ...]
    root: Path | None = None
    """On another machine, the folder under which the run's own files were laid out."""

    def locate(self, path: Path) -> Path:
        return self.root / path.relative_to(path.anchor) if self.root else path

    def corpus_file(self, key: str) -> Path:
        return self.scratch / f"{key}.corpus"

    def pack(self, job: object) -> tuple[bytes, set[str]]:
        """The job, and the keys of its corpora, which are written beside it rather than into it."""
        packer = _Packer(stream := io.BytesIO(), self)
        packer.dump(job)
        return stream.getvalue(), packer.corpora

    def unpack(self, packed: bytes) -> Any:
        return _Unpacker(io.BytesIO(packed), self).load()


class _Packer(pickle.Pickler):
    def __init__(self, stream: io.BytesIO, workspace: Workspace) -> None:
        super().__init__(stream)
        self._workspace = workspace
        self.corpora: set[str] = set()

    def persistent_id(self, value: Any) -> tuple[str, str] | None:
        if isinstance(value, Path):
            return "path", str(value)
        if not isinstance(value, Corpus):
            return None
        self.corpora.add(key := corpus_key(value))
        if not (file := self._workspace.corpus_file(key)).exists():
            file.write_bytes(pickle.dumps(value))
        return "corpus", key


class _Unpacker(pickle.Unpickler):
    def __init__(self, stream: io.BytesIO, workspace: Workspace) -> None:
        super().__init__(stream)
        self._workspace = workspace

    def persistent_load(self, reference: tuple[str, str]) -> Any:
        kind, name = reference
        if kind == "path":
            return self._workspace.locate(Path(name))
        return _load_corpus(self._workspace.corpus_file(name))


@cache
def _load_corpus(file: Path) -> Any:
    return pickle.loads(file.read_bytes())
