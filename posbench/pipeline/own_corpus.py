"""A suite for someone who has an annotated file and nothing else."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from string import Template

from posbench.core.errors import InputError
from posbench.core.files import write_text
from posbench.corpora.load import load_corpus
from posbench.experiments.folds import units_of
from posbench.suite.load import BUNDLED, SUFFIXES

_FOLDS = 5


def is_corpus(path: Path) -> bool:
    """Whether `posbench run` was given annotated text rather than a suite."""
    if path.is_dir():
        return not (BUNDLED / f"{path}.yml").is_file()
    return path.is_file() and path.suffix.lower() not in SUFFIXES


def write_suite(corpus_file: Path, file_options: Mapping[str, str], destination: Path) -> None:
    """Write a suite that cross-validates the built-in taggers on the file."""
    units = len(units_of(load_corpus(corpus_file, normalise=False, **file_options)))
    if units < 2:
        raise InputError("one sentence is too little to train and test on", corpus_file)
    path = Path(os.path.relpath(corpus_file.resolve(), destination.parent.resolve())).as_posix()
    template = Template((BUNDLED / "own_corpus.template").read_text(encoding="utf-8"))
    # JSON is YAML, and quotes whatever a name holds.
    text = template.substitute(
        name=json.dumps(corpus_file.name.partition(".")[0] or "corpus", ensure_ascii=False),
        corpus=json.dumps({"path": path, **file_options}, ensure_ascii=False),
        folds=min(_FOLDS, units),
    )
    write_text(destination, text)
