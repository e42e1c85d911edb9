"""A suite for someone who has an annotated corpus and nothing else."""

import json
import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from string import Template
from typing import Any

from posbench.core.errors import InputError
from posbench.core.guard import write_text
from posbench.core.options import as_list
from posbench.corpora import catalog
from posbench.corpora.load import load_corpus
from posbench.experiments.folds import units_of
from posbench.suite.load import BUNDLED, SUFFIXES

_FOLDS = 5


@contextmanager
def as_suite(
    source: str | os.PathLike[str], file_options: Mapping[str, Any], keep_at: Path | None = None
) -> Iterator[Path]:
    """The suite itself, or for a corpus one that cross-validates the built-in taggers on it."""
    if not _is_corpus(path := Path(source)):
        if file_options or keep_at:
            given = next(iter(file_options), "save-suite")
            raise InputError(f"`{given}` is for an annotated file, and does not apply to a suite")
        yield path
        return
    if keep_at and keep_at.exists():
        raise InputError("already exists. Run it, or choose another name", keep_at)
    with tempfile.TemporaryDirectory() as scratch:
        suite = keep_at or Path(scratch, "suite.yml")
        write_text(suite, _suite_text(path, file_options, suite.parent))
        yield suite


def _is_corpus(path: Path) -> bool:
    if path.is_file():
        return path.suffix.lower() not in SUFFIXES
    if (BUNDLED / f"{path}.yml").is_file():
        return False
    return path.is_dir() or catalog.look_up(str(path)) is not None


def _suite_text(path: Path, file_options: Mapping[str, Any], folder: Path) -> str:
    corpus = load_corpus(path if path.exists() else str(path), normalise=False, **file_options)
    folds = min(_FOLDS, len(units_of(corpus)))
    if folds < 2:
        raise InputError("one sentence is too little to train and test on", path)
    source = corpus.catalog or Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
    tags = corpus.tagset.name if corpus.tagset else len(corpus.tags)
    own = {key: value for key, value in file_options.items() if key != "layers"}
    layers = as_list(file_options.get("layers", []))
    values = {
        "name": path.name.partition(".")[0] or "corpus",
        "corpus": {"path": source, **own},
        "title": f"{folds}-fold cross-validation" + ("" if layers else f" on {tags} tags"),
        "layers": layers,
        "folds": folds,
    }
    template = Template((BUNDLED / "own_corpus.template").read_text(encoding="utf-8"))
    # JSON is YAML, and quotes whatever a name holds.
    return template.substitute({k: json.dumps(v, ensure_ascii=False) for k, v in values.items()})
