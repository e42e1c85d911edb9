"""A suite for someone who has an annotated corpus, or some treebanks, and nothing else."""

import json
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from posbench.core.errors import InputError
from posbench.core.guard import write_text
from posbench.core.options import as_list
from posbench.corpora import catalog, treebanks
from posbench.corpora.layers import FEATS, UPOS, XPOS
from posbench.corpora.load import load_corpus, splits_of
from posbench.experiments.folds import units_of
from posbench.suite.load import BUNDLED, SUFFIXES

Source = str | os.PathLike[str]

_FOLDS = 5
_TAGGERS = {
    "crf": "crf",
    "perceptron": "nltk-perceptron",
    "tnt": "nltk-tnt",
    "most-frequent": "most-frequent",
}


@contextmanager
def as_suite(
    source: Source | Sequence[Source], file_options: Mapping[str, Any], keep_at: Path | None = None
) -> Iterator[Path]:
    """The suite itself, or one that compares the built-in taggers on a corpus or on treebanks."""
    sources = [source] if isinstance(source, str | os.PathLike) else source
    given = [os.fspath(each) for each in sources]
    if not given:
        raise InputError("name a suite, a corpus or some treebanks")
    names = [
        name for each in given for name in treebanks.matching_treebanks(each, Path()) or [each]
    ]
    are_treebanks = names != given[:1] or _is_treebank(names[0])
    if not (are_treebanks or _is_corpus(names[0])):
        if file_options or keep_at:
            option = next(iter(file_options), "save-suite")
            raise InputError(f"`{option}` is for an annotated file, and does not apply to a suite")
        yield Path(names[0])
        return
    if keep_at and keep_at.exists():
        raise InputError("already exists. Run it, or choose another name", keep_at)
    with tempfile.TemporaryDirectory() as scratch:
        suite = keep_at or Path(scratch, "suite.yml")
        if are_treebanks:
            write_text(suite, _on_own_splits(names, file_options, suite.parent))
        else:
            write_text(suite, _cross_validating(names[0], file_options, suite.parent))
        yield suite


def _is_treebank(name: str) -> bool:
    if (path := Path(name)).is_dir():
        splits = treebanks.files_by_split(path) if treebanks.is_named_like_one(path) else {}
        return "test" in splits
    reference = None if path.exists() else catalog.look_up(name)
    return bool(reference and reference.entry.release and ":" not in name)


def _is_corpus(name: str) -> bool:
    if (path := Path(name)).is_file():
        return path.suffix.lower() not in SUFFIXES
    if (BUNDLED / f"{path}.yml").is_file():
        return False
    return bool(treebanks.folder_and_split(name, Path()) or catalog.look_up(name))


def _cross_validating(given: str, file_options: Mapping[str, Any], folder: Path) -> str:
    path = Path(given)
    corpus = load_corpus(path if path.exists() else given, normalise=False, **file_options)
    folds = min(_FOLDS, len(units_of(corpus)))
    if folds < 2:
        raise InputError("one sentence is too little to train and test on", path)
    tags = corpus.tagset.name if corpus.tagset else len(corpus.tags)
    name, layers = path.name.partition(".")[0] or "corpus", as_list(file_options.get("layers", []))
    experiment = {
        "name": "folds",
        "title": f"{folds}-fold cross-validation" + ("" if layers else f" on {tags} tags"),
        "kind": "cross-validation",
        "corpora": [name],
        "folds": folds,
        "layers": layers,
    }
    return _text(name, {name: corpus.catalog or _from(folder, path)}, file_options, experiment)


def _on_own_splits(names: Sequence[str], file_options: Mapping[str, Any], folder: Path) -> str:
    sources: dict[str, str] = {}
    for given in names:
        # Now, so that an error names no line of a suite that the user has not seen.
        splits_of(given, Path())
        name = Path(os.path.abspath(given)).name  # noqa: PTH100
        source = _from(folder, Path(given)) if Path(given).exists() else given
        if sources.setdefault(name, source) != source:
            raise InputError(f"two treebanks are called '{name}'. Name them in a suite")
    usual = [] if "column" in file_options else [UPOS, XPOS, FEATS]
    experiment = {
        "name": "treebanks",
        "title": "Each treebank's own train and test splits",
        "kind": "treebanks",
        "layers": as_list(file_options.get("layers", usual)),
    }
    return _text("treebanks" if len(sources) > 1 else name, sources, file_options, experiment)


def _from(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()


def _text(
    name: str,
    sources: Mapping[str, str],
    file_options: Mapping[str, Any],
    experiment: Mapping[str, Any],
) -> str:
    own = {key: value for key, value in file_options.items() if key != "layers"}
    # JSON is YAML, and quotes whatever a name holds.
    quoted = json.JSONEncoder(ensure_ascii=False).encode
    lines = [
        "# Compares the built-in taggers. Edit it, then: posbench run THIS_FILE",
        f"name: {quoted(name)}",
        "corpora:",
        *(f"  {quoted(key)}: {quoted({'path': path, **own})}" for key, path in sources.items()),
        "taggers:",
        *(f"  {key}: {{use: {use}}}" for key, use in _TAGGERS.items()),
        "baseline: crf",
        "experiments:",
        "  - " + "\n    ".join(f"{key}: {quoted(value)}" for key, value in experiment.items()),
    ]
    return "\n".join(lines) + "\n"
