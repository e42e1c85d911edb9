"""A tagger whose model another program writes to disk."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

import posbench
from posbench.helpers import Learnt


class FileModelTagger(posbench.Tagger):
    """Its model is one file or folder: temporary after training, or where `load` found it."""

    model_name: ClassVar[str]
    _model_folder: Learnt[Path] = Learnt()
    _scratch: tempfile.TemporaryDirectory[str] | None = None

    @property
    def trained_model(self) -> Path:
        return self._model_folder / self.model_name

    @contextmanager
    def training(self) -> Iterator[Path]:
        """The path to write the model to, in a folder that has room for the training files."""
        self.close()
        self._scratch = tempfile.TemporaryDirectory(prefix="posbench-training-")
        yield (model := Path(self._scratch.name, self.model_name))
        if not model.exists():
            raise posbench.TaggerError(kind="training ended without writing a model")
        self._model_folder = model.parent

    def save(self, folder: Path) -> None:
        if self.trained_model.is_dir():
            shutil.copytree(self.trained_model, folder / self.model_name)
        else:
            shutil.copyfile(self.trained_model, folder / self.model_name)

    def load(self, folder: Path) -> None:
        self.close()
        self._model_folder = folder.absolute()

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
        self._scratch = None
        del self._model_folder
        super().close()
