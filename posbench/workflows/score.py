"""Scoring prediction files that were made elsewhere."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import numpy as np

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.guard import guarded
from posbench.core.memory import garbage_collection_paused
from posbench.core.numbering import Numbering
from posbench.core.prediction import NO_TAG, Prediction
from posbench.core.registry import Registry, installed
from posbench.corpora.align import align
from posbench.corpora.load import read_corpus
from posbench.experiments.base import Selection, Trial
from posbench.report.records import ExperimentInfo, Report, Setting, TaggerInfo
from posbench.scoring.counting import CellCounter
from posbench.scoring.rubric import Rubric
from posbench.suite.cells import Piece, PlannedCell
from posbench.suite.fairness import require_gold
from posbench.suite.schema import Method
from posbench.workflows.evaluation import Evaluation
from posbench.workflows.outputs import Outputs

_EXPERIMENT = "score"
_SPAN_METRICS = [
    f"{what}-{measure}"
    for what in ("tagging", "tokenisation")
    for measure in ("f1", "precision", "recall")
]


@guarded()
@garbage_collection_paused()
def score(
    gold: str | PathLike[str],
    predicted: Sequence[str | PathLike[str]] | str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    predicted_column: str | int | None = None,
    metrics: Sequence[str] = (),
    significance: str = "permutation",
    plugins: Sequence[str | PathLike[str]] = (),
    **file_options: Any,
) -> Report:
    """Score files against a gold corpus, and test each against the first.

    `plugins` are files with readers, tagsets or metrics that are not installed.
    `file_options` are those of `load_corpus`, such as `column`, `tagset` and `encoding`.
    """
    outputs = Outputs(Path(out)) if out is not None else None
    paths = [predicted] if isinstance(predicted, str | PathLike) else predicted
    method = Method.parse(
        {"significance": significance, **({"metrics": metrics} if metrics else {})}
    )
    registry = Registry([Path(each).resolve() for each in plugins]) if plugins else installed()

    def read(source: str | PathLike[str], **changes: object) -> Corpus:
        with registry.naming_problems():
            return read_corpus({"path": source, **file_options, **changes}, Path(), registry)

    corpus = read(gold).normalised()
    corpus = replace(corpus, name=corpus.catalog or Path(gold).stem)
    require_gold(corpus)
    column = {} if predicted_column is None else {"column": predicted_column}
    files = _named(paths)
    predictions = {
        name: _aligned(read(path, **column), corpus, path) for name, path in files.items()
    }
    evaluation = _evaluate(corpus, predictions, method, registry)
    evaluation.add_corpus(corpus, fspath(gold))
    evaluation.taggers += [
        TaggerInfo(name=name, use="file", options={"file": path.name})
        for name, path in files.items()
    ]
    report = evaluation.report()
    if outputs:
        outputs.write(evaluation, report)
    return report


def _evaluate(
    corpus: Corpus, predictions: Mapping[str, Prediction], method: Method, registry: Registry
) -> Evaluation:
    evaluation = Evaluation(_EXPERIMENT, CellCounter(registry))
    if recut := [name for name, each in predictions.items() if each.tokens is not None]:
        method = method.model_copy(
            update={"metrics": tuple(dict.fromkeys([*_SPAN_METRICS, *method.metrics]))}
        )
        evaluation.notices.append(
            f"Token boundaries differ from the gold ones in {', '.join(recut)}. Tokens were "
            "aligned by character span, and a gold token with no match counts as an error."
        )
    rubric = Rubric.of(method, registry, Path())
    setting = Setting(_EXPERIMENT, corpus.name, "", "")
    pieces = [Piece(0, Trial((), Selection(corpus)))]
    cells = [
        evaluation.counter.count(PlannedCell(setting, name, "fine", None, pieces), [each], rubric)
        for name, each in predictions.items()
    ]
    info = ExperimentInfo(
        name=_EXPERIMENT,
        kind=_EXPERIMENT,
        taggers=list(predictions),
        baseline=next(iter(predictions)),
        metrics=list(method.metrics),
        options={"significance": method.significance},
    )
    evaluation.add_experiment(info, cells, rubric)
    return evaluation


def _named(paths: Sequence[str | PathLike[str]]) -> dict[str, Path]:
    """Each file under the shortest name that tells it from the others."""
    files = [Path(path) for path in paths]
    if not files:
        raise InputError("there is no file of predictions to score")
    for names in (
        [file.stem for file in files],
        [file.name for file in files],
        [f"{file.absolute().parent.name}/{file.stem}" for file in files],
    ):
        if len(set(names)) == len(names):
            return dict(zip(names, files, strict=True))
    return {f"{file.stem}-{number}": file for number, file in enumerate(files, start=1)}


def _aligned(predicted: Corpus, gold: Corpus, path: Path) -> Prediction:
    try:
        if _is_in_another_tagset(predicted, gold):
            raise InputError(
                "its tags are in another tagset than the gold ones. "
                "Choose the right ones with --column xpos, --column upos or --predicted-column"
            )
        if gold.tagset:
            predicted = replace(predicted, tagset=gold.tagset).normalised()
        alignment = align(gold, predicted)
    except InputError as error:
        raise InputError(error.message, error.path or path, error.line) from None
    labels = Numbering[str]()
    numbers = labels.encode((tag or NO_TAG for tag in row) for row in alignment.tags)
    tokens = None if alignment.same_tokens else np.array(alignment.predicted_tokens, np.int32)
    return Prediction(list(labels), numbers, tokens=tokens)


def _is_in_another_tagset(predicted: Corpus, gold: Corpus) -> bool:
    families = [each.tagset.family for each in (predicted, gold) if each.tagset]
    if families == ["upos"]:
        # CoNLL-U with no UPOS is read by its XPOS. SYM and X are in the Penn family too.
        return gold.tagset is not None and (predicted.tags & gold.tags) <= {"SYM", "X"}
    return len(set(families)) > 1
