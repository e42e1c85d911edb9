"""Scoring prediction files that were made elsewhere."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.guard import guarded
from posbench.core.layer import Layer
from posbench.core.memory import garbage_collection_paused
from posbench.core.registry import Registry, installed
from posbench.corpora.align import align
from posbench.corpora.layers import FEATS, UPOS, XPOS, layers_in
from posbench.corpora.load import read_corpus
from posbench.corpora.options import ALL_LAYERS
from posbench.experiments.base import Selection, Trial
from posbench.report.records import Cell, ExperimentInfo, Report, Setting, TaggerInfo
from posbench.scoring.rubric import Method, Rubric
from posbench.suite.fairness import require_gold
from posbench.workflows.evaluation import Evaluation
from posbench.workflows.outputs import Outputs

File = str | PathLike[str] | Mapping[str, Any]
"""A path, or a mapping of `path` and the options of that file alone."""

_EXPERIMENT = "score"
_SPAN_METRICS = [
    f"{what}-{measure}"
    for what in ("tagging", "tokenisation")
    for measure in ("f1", "precision", "recall")
]


@guarded()
@garbage_collection_paused()
def score(
    gold: File,
    predicted: Sequence[File] | File,
    *,
    out: str | PathLike[str] | None = None,
    layers: Sequence[str] = (),
    predicted_column: str | int | None = None,
    metrics: Sequence[str] = (),
    significance: str = "permutation",
    plugins: Sequence[str | PathLike[str]] = (),
    **file_options: Any,
) -> Report:
    """Score files against a gold corpus, and test each against the first.

    `plugins` are files with readers, tagsets or metrics that are not installed.
    `file_options` are those of `load_corpus`, such as `column`, `tagset` and `encoding`.
    They hold for every file, except one that is given as in `{"path": "a.tsv", "column": 3}`.
    """
    outputs = Outputs(Path(out)) if out is not None else None
    given = [predicted] if isinstance(predicted, str | PathLike | Mapping) else predicted
    chosen = {"metrics": metrics} if metrics else {}
    method = Method.parse({"significance": significance, "layers": layers, **chosen})
    registry = Registry([Path(each).resolve() for each in plugins]) if plugins else installed()
    evaluation = Evaluation(_EXPERIMENT, registry)

    def read(file: File, layers: Sequence[str], **changes: object) -> Corpus:
        own = file if isinstance(file, Mapping) else {"path": file}
        with registry.naming_problems():
            options = {**file_options, **changes, **own, "layers": layers}
            return read_corpus(options, Path(), registry)

    corpus = read(gold, method.layers).normalised()
    corpus = replace(corpus, name=corpus.catalog or _path(gold).stem)
    found = list(layers_in(method.layers, corpus, (), evaluation.notices.append))
    if method.layers and not found:
        raise InputError(f"it has none of {', '.join(method.layers)}", _path(gold))
    require_gold(corpus)
    column = {} if predicted_column is None else {"column": predicted_column}

    def tags_of(file: File) -> dict[str, Layer]:
        theirs = read(file, found, **column)
        if len(found) == 1 and not theirs.layers and found[0] not in (UPOS, XPOS, FEATS):
            theirs = read(file, (), **column)
            theirs = theirs.with_layers({found[0]: theirs.tag_layer})
        return _aligned(theirs, corpus, _path(file), evaluation.notices.append)

    files = _named(given)
    _add_cells(evaluation, corpus, {name: tags_of(file) for name, file in files.items()}, method)
    evaluation.add_corpus(corpus, str(_path(gold)))
    evaluation.taggers += [
        TaggerInfo(name=name, use="file", options={"file": _path(file).name})
        for name, file in files.items()
    ]
    report = evaluation.report()
    if outputs:
        outputs.write(evaluation, report)
    return report


def _add_cells(
    evaluation: Evaluation,
    corpus: Corpus,
    predictions: Mapping[str, Mapping[str, Layer]],
    method: Method,
) -> None:
    if recut := [
        name
        for name, each in predictions.items()
        if any(layer.own_tokens is not None for layer in each.values())
    ]:
        method = method.model_copy(
            update={"metrics": tuple(dict.fromkeys([*_SPAN_METRICS, *method.metrics]))}
        )
        evaluation.notices.append(
            f"Token boundaries differ from the gold ones in {', '.join(recut)}. Tokens were "
            "aligned by character span, and a gold token with no match counts as an error."
        )
    info = ExperimentInfo(
        name=_EXPERIMENT,
        kind=_EXPERIMENT,
        taggers=list(predictions),
        baseline=next(iter(predictions)),
        metrics=list(method.metrics),
        options=method.model_dump(mode="json", include={"significance", "layers"}),
    )
    evaluation.begin(info, Rubric.of(method, evaluation.registry, Path()))
    for layer in [*corpus.layers, *[ALL_LAYERS] * (len(method.layers) > 1)] or [""]:
        trials = [Trial((), Selection(corpus.on(layer) if layer in corpus.layers else corpus))]
        setting = Setting(_EXPERIMENT, corpus.name, "", "", layer)
        for name, tags in predictions.items():
            evaluation.add_cell(
                Cell.planned(setting, name), trials, [tags[layer]] if layer in tags else ()
            )
    evaluation.end()


def _path(file: File) -> Path:
    return Path(file.get("path", "") if isinstance(file, Mapping) else file)


def _named(given: Sequence[File]) -> dict[str, File]:
    """Each file under the shortest name that tells it from the others."""
    files = list(map(_path, given))
    if not files:
        raise InputError("there is no file of predictions to score")
    for names in (
        [file.stem for file in files],
        [file.name for file in files],
        [f"{file.absolute().parent.name}/{file.stem}" for file in files],
    ):
        if len(set(names)) == len(names):
            return dict(zip(names, given, strict=True))
    return {f"{_path(file).stem}-{number}": file for number, file in enumerate(given, start=1)}


def _aligned(
    predicted: Corpus, gold: Corpus, path: Path, notify: Callable[[str], None]
) -> dict[str, Layer]:
    """Its tags in each layer of the gold corpus, or under no name if that has no layers."""
    if gold.layers and not predicted.layers:
        raise InputError(
            f"it has none of {', '.join(gold.layers)}. If its columns have other names, say which, "
            f"as in {path.name}:{gold.layer}=3",
            path,
        )
    try:
        if gold.layers:
            blank, layers = predicted.tag_layer.relabel(lambda _: None), {}
            for name, wanted in gold.layers.items():
                if name not in predicted.layers:
                    notify(f"{path.name} has no {name}, so every token counts as `_` there.")
                layers[name] = replace(predicted.layers.get(name, blank), tagset=wanted.tagset)
            return align(gold, replace(predicted, layers=layers).normalised())
        if _is_in_another_tagset(predicted, gold):
            raise InputError(
                "its tags are in another tagset than the gold ones. "
                "Choose the right ones with --column xpos, --column upos or --predicted-column"
            )
        if gold.tagset:
            predicted = replace(predicted, tagset=gold.tagset).normalised()
        return align(gold, replace(predicted, layer=""))
    except InputError as error:
        raise InputError(error.message, error.path or path, error.line) from None


def _is_in_another_tagset(predicted: Corpus, gold: Corpus) -> bool:
    families = [each.tagset.family for each in (predicted, gold) if each.tagset]
    if families == ["upos"]:
        # CoNLL-U with no UPOS is read by its XPOS. SYM and X are in the Penn family too.
        return gold.tagset is not None and (predicted.tags & gold.tags) <= {"SYM", "X"}
    return len(set(families)) > 1
