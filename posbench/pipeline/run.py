"""Running a suite: plan, predict, count, test, report."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from posbench.core.prediction import Prediction
from posbench.engine.events import Failed
from posbench.engine.plan import Planner
from posbench.engine.predict import Progress, Resources, predict
from posbench.pipeline.evaluation import Evaluation
from posbench.pipeline.outputs import Outputs
from posbench.pipeline.privacy import publishable_cause, publishable_options, without_paths
from posbench.report.model import ExperimentInfo, Failure, Published, Report, TaggerInfo
from posbench.scoring.counting import CellCounter, Counted
from posbench.scoring.rubric import Rubric
from posbench.suite.cells import PlannedCell, PlannedStudy, plan_studies
from posbench.suite.load import Study, Suite, load_suite, method_location


def run(
    suite: str | PathLike[str],
    *,
    out: str | PathLike[str] | None = None,
    jobs: int | None = None,
    taggers: Sequence[str] = (),
    experiments: Sequence[str] = (),
    cache: bool = True,
    scheduler: str | None = None,
) -> Report:
    """Run a suite, by path or bundled name. Files are written only if `out` names a folder.

    Bad input raises `InputError` before any work. A tagger that fails is in `report.failures`.
    """
    outputs = Outputs(Path(out)) if out is not None else None
    resources = Resources(jobs, cache, scheduler)
    evaluation = evaluate(load_suite(suite, taggers, experiments, cache), resources)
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
        evaluation.add_experiment(_experiment_info(planned), cells, rubric)
    _add_provenance(evaluation, suite, planner)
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


def _experiment_info(planned: PlannedStudy) -> ExperimentInfo:
    study = planned.study
    method = study.method.model_dump(exclude={"baseline", "metrics"})
    return ExperimentInfo(
        name=study.entry.name,
        kind=study.entry.kind,
        title=study.entry.title,
        taggers=list(study.taggers),
        baseline=planned.baseline,
        metrics=list(study.method.metrics),
        options=publishable_options(study.kind) | publishable_options(method),
        oracle=study.kind.oracle,
        axis=study.kind.axis,
    )


def _add_provenance(evaluation: Evaluation, suite: Suite, planner: Planner) -> None:
    own = (corpus for recipe in suite.taggers.values() for corpus in recipe.own_corpora)
    for name, corpus in ({corpus.name: corpus for corpus in own} | {**suite.corpora}).items():
        given = suite.file.data["corpora"].get(name, name)
        evaluation.add_corpus(corpus, str(given.get("path") if isinstance(given, dict) else given))
    for name, recipe in suite.taggers.items():
        options = publishable_options(recipe.options)
        if recipe.per_corpus:
            variants = {corpus: each.options for corpus, each in recipe.per_corpus.items()}
            options["per_corpus"] = publishable_options(variants)
        versions = {} if recipe.unavailable else planner.versions(recipe)
        not_run = recipe.unavailable if recipe.optional else None
        evaluation.taggers.append(
            TaggerInfo(
                name=name,
                use=recipe.use,
                options=options,
                seed=recipe.limits.seed,
                level=recipe.level,
                trainable=recipe.learns,
                pretrained_on=[without_paths(each) for each in recipe.pretrained_on],
                versions=versions,
                optional=recipe.optional,
                not_run=not_run and without_paths(not_run),
            )
        )
    for study in suite.studies:
        evaluation.published += [
            Published(
                experiment=study.entry.name,
                corpus=corpus,
                value=round(percent / 100, 6),
                **figures.model_dump(exclude={"percent"}),
            )
            for figures in study.entry.published
            for corpus, percent in figures.percent.items()
        ]
    for plugin, cause in suite.registry.problems.items():
        evaluation.notices.append(f"Plugin {plugin} is broken: {cause}")
