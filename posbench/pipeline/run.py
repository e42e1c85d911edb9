"""Running a suite: plan, predict, count, test, report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.guard import guarded
from posbench.core.prediction import Prediction
from posbench.engine.events import Failed
from posbench.engine.plan import Planner
from posbench.engine.predict import Progress, Resources, predict
from posbench.experiments.base import as_list
from posbench.pipeline.evaluation import Evaluation
from posbench.pipeline.outputs import Outputs
from posbench.pipeline.own_corpus import as_suite
from posbench.pipeline.privacy import publishable_cause
from posbench.pipeline.provenance import add_provenance, experiment_info
from posbench.report.model import Failure, Report
from posbench.scoring.counting import CellCounter, Counted
from posbench.scoring.rubric import Rubric
from posbench.suite.cells import PlannedCell, PlannedStudy, plan_studies
from posbench.suite.load import Study, Suite, load_suite, method_location


@guarded()
def run(
    suite: str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    jobs: int | None = None,
    taggers: Sequence[str] = (),
    experiments: Sequence[str] = (),
    cache: bool = True,
    scheduler: str | None = None,
    **file_options: Any,
) -> Report:
    """Run a suite, by path or bundled name. Files are written only if `out` names a folder.

    A corpus in place of a suite is cross-validated, and `file_options` are those of `load_corpus`.
    Bad input raises `InputError` before any work. A tagger that fails is in `report.failures`.
    """
    outputs = Outputs(Path(out)) if out is not None else None
    resources = Resources(jobs, cache, scheduler)
    with as_suite(suite, file_options) as source:
        loaded = load_suite(source, as_list(taggers), as_list(experiments), cache)
        evaluation = evaluate(loaded, resources)
    report = evaluation.report()
    if outputs:
        outputs.write(evaluation, report)
    return report


def evaluate(
    suite: Suite,
    resources: Resources,
    progress: Progress = lambda *_: None,
    warn: Callable[[str], None] = lambda _: None,
) -> Evaluation:
    rubrics = [_rubric(suite, study) for study in suite.studies]
    studies, planner = plan_studies(suite), Planner(suite)
    tasks = {
        cell: planner.tasks(planned, cell)
        for planned in studies
        for cell in planned.cells
        if not suite.recipe(cell.tagger, cell.setting.corpus).unavailable
    }
    for name, recipe in suite.taggers.items():
        if recipe.unavailable and not recipe.optional:
            warn(f"tagger '{name}' cannot run: {recipe.unavailable}")
    every_task = (task for of_cell in tasks.values() for task in of_cell)
    results = predict(suite, every_task, planner.files, resources, progress)

    evaluation = Evaluation(suite.name, CellCounter(results.run), suite.seed, suite.alpha)
    for planned, rubric in zip(studies, rubrics, strict=True):
        cells = []
        for cell in planned.cells:
            outcomes = [results.by_key[task.key] for task in tasks.get(cell, ())]
            cannot_run = suite.recipe(cell.tagger, cell.setting.corpus).unavailable
            failed = next((each for each in outcomes if isinstance(each, Failed)), None)
            if failed := Failed(cannot_run) if cannot_run else failed:
                _add_failure(evaluation, suite, cell, failed)
            else:
                predictions = [each for each in outcomes if isinstance(each, Prediction)]
                counted = evaluation.counter.count(cell, predictions, rubric)
                cells.append(_placed_among_oracles(counted, planned))
        evaluation.add_experiment(experiment_info(planned), cells, rubric)
    add_provenance(evaluation, suite, planner)
    if results.cache_problem:
        evaluation.notices.append(f"Some results could not be cached: {results.cache_problem}.")
    return evaluation


def _rubric(suite: Suite, study: Study) -> Rubric:
    with suite.file.at(*method_location(study.entry, study.position, "metrics")):
        return Rubric.of(study.method, suite.registry, suite.folder)


def _add_failure(evaluation: Evaluation, suite: Suite, cell: PlannedCell, failed: Failed) -> None:
    evaluation.log[f"== {cell.tagger}: {failed.cause}\n{failed.details}\n"] = None
    corpora = [cell.corpus, *(part.corpus for part in cell.pieces[0].trial.train)]
    message = publishable_cause(failed.cause, corpora, {*suite.taggers, *suite.corpora})
    evaluation.failures.append(
        Failure(**cell.setting._asdict(), tagger=cell.tagger, message=message)
    )


def _placed_among_oracles(counted: Counted, planned: PlannedStudy) -> Counted:
    """A tagger with no oracle stands on the oracle's axis at its own coarse accuracy."""
    cell = counted.cell
    if not planned.study.kind.oracle or cell.x is not None or cell.tagger == planned.baseline:
        return counted
    return replace(counted, cell=cell.model_copy(update={"x": counted.coarse_accuracy}))
