"""Running a suite: plan, predict, count, test, report."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.guard import guarded
from posbench.core.prediction import Prediction
from posbench.engine.events import Failed
from posbench.engine.plan import Planner
from posbench.engine.predict import Engine, Progress, Resources
from posbench.experiments.base import as_list
from posbench.report.records import Failure, Report
from posbench.scoring.counting import CellCounter, Counted
from posbench.scoring.rubric import Rubric
from posbench.suite.cells import PlannedCell, PlannedStudy, plan_studies
from posbench.suite.load import Study, Suite, load_suite, method_location
from posbench.suite.recipes import Recipe
from posbench.workflows.evaluation import Evaluation
from posbench.workflows.outputs import Outputs
from posbench.workflows.own_corpus import as_suite
from posbench.workflows.privacy import Publisher, without_paths
from posbench.workflows.provenance import add_provenance, experiment_info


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
    with ExitStack() as cleanup:
        engine = Engine(suite, resources, cleanup)
        suite = engine.suite
        studies, planner = plan_studies(suite), Planner(suite, engine.footprints)
        tasks = {
            cell: planner.tasks(planned, cell)
            for planned in studies
            for cell in planned.cells
            if not suite.recipe(cell.tagger, cell.setting.corpus).unavailable
        }
        for name, recipe in suite.taggers.items():
            if (cannot_run := _cannot_run(recipe)) and not recipe.optional:
                warn(f"tagger '{name}' cannot run: {cannot_run.cause}")
        results = engine.predict(chain.from_iterable(tasks.values()), progress)

    counter, publisher = CellCounter(suite.registry, engine.run), Publisher(suite)
    evaluation = Evaluation(suite.name, counter, suite.seed, suite.alpha)
    for planned, rubric in zip(studies, rubrics, strict=True):
        cells = []
        for cell in planned.cells:
            outcomes = [results[task.key] for task in tasks.get(cell, ())]
            failed = next((each for each in outcomes if isinstance(each, Failed)), None)
            if failed := _cannot_run(suite.recipe(cell.tagger, cell.setting.corpus)) or failed:
                _add_failure(evaluation, cell, failed)
            else:
                predictions = [each for each in outcomes if isinstance(each, Prediction)]
                counted = _placed_among_oracles(counter.count(cell, predictions, rubric), planned)
                cells.append(replace(counted, cell=publisher.with_public_rules(counted.cell)))
        evaluation.add_experiment(experiment_info(planned, publisher), cells, rubric)
    add_provenance(evaluation, suite, engine.footprints, publisher)
    if engine.cache_problem:
        evaluation.notices.append(f"Some results could not be cached: {engine.cache_problem}.")
    return evaluation


def _rubric(suite: Suite, study: Study) -> Rubric:
    with suite.file.at(*method_location(study.entry, study.position, "metrics")):
        return Rubric.of(study.method, suite.registry, suite.folder)


def _cannot_run(recipe: Recipe) -> Failed | None:
    faults = " ".join(member.fault for member in recipe.family() if member.fault)
    return Failed(recipe.unavailable, faults) if recipe.unavailable else None


def _add_failure(evaluation: Evaluation, cell: PlannedCell, failed: Failed) -> None:
    evaluation.log[f"== {cell.tagger}: {failed.cause}\n{failed.details}\n"] = None
    where = {**cell.setting._asdict(), "tagger": cell.tagger}
    evaluation.failures.append(
        Failure(**where, message=without_paths(failed.kind), cause=failed.cause)
    )


def _placed_among_oracles(counted: Counted, planned: PlannedStudy) -> Counted:
    """A tagger with no oracle stands on the oracle's axis at its own coarse accuracy."""
    cell = counted.cell
    if not planned.study.kind.oracle or cell.x is not None or cell.tagger == planned.baseline:
        return counted
    return replace(counted, cell=cell.model_copy(update={"x": counted.coarse_accuracy}))
