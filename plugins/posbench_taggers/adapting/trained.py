"""A model that another program writes to disk."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import posbench


class TrainedFile:
    """One file or folder: in a temporary folder after training, or where `load` found it."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._folder: Path | None = None
        self._scratch: tempfile.TemporaryDirectory[str] | None = None

    @property
    def path(self) -> Path:
        if self._folder is None:
            raise posbench.TaggerError("the tagger has not been trained: call fit first")
        return self._folder / self._name

    @contextmanager
    def training(self) -> Iterator[Path]:
        """The path to write the model to, in a folder that has room for the training files."""
        self.forget()
        self._scratch = tempfile.TemporaryDirectory(prefix="posbench-training-")
        yield (model := Path(self._scratch.name, self._name))
        if not model.exists():
            raise posbench.TaggerError("training ended without writing a model")
        self._folder = model.parent

    def save(self, folder: Path) -> None:
        if self.path.is_dir():
            shutil.copytree(self.path, folder / self._name)
        else:
            shutil.copyfile(self.path, folder / self._name)

    def load(self, folder: Path) -> None:
        self.forget()
        self._folder = folder.absolute()

    def forget(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
        self._folder = self._scratch = None
