"""Running a suite: plan, predict, count, test, report."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import starmap
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.guard import guarded
from posbench.core.memory import garbage_collection_paused
from posbench.core.options import as_list
from posbench.corpora.options import ALL_LAYERS
from posbench.engine.predict import Engine, Progress, Resources
from posbench.engine.tasks import Cost, Failed, Tagged, Task
from posbench.report.records import Cell, Failure, Report, Timing
from posbench.scoring.rubric import Rubric
from posbench.suite.load import Suite, load_suite
from posbench.suite.plan import Plan, plan_suite
from posbench.suite.recipes import Recipe
from posbench.suite.schema import ExperimentEntry
from posbench.workflows.evaluation import Evaluation
from posbench.workflows.outputs import Outputs
from posbench.workflows.own_corpus import as_suite
from posbench.workflows.privacy import Publisher, without_paths
from posbench.workflows.provenance import add_provenance, experiment_info
from posbench.workflows.tuning import Use, tried, tune


@guarded()
def run(
    suite: str | PathLike[str] | Sequence[str | PathLike[str]],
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

    A corpus in place of a suite is cross-validated, and treebanks are trained and tested on their
    own splits. `file_options` are those of `load_corpus`.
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
    rubrics = [_rubric(suite, entry) for entry in suite.experiments]
    evaluation = Evaluation(suite.name, suite.registry, suite.seed, suite.alpha)
    with ExitStack() as cleanup:
        engine = Engine(suite, resources, cleanup)
        suite, plans = engine.suite, plan_suite(engine.suite, evaluation.notices.append)
        for name, recipe in suite.taggers.items():
            if (cannot_run := _cannot_run(recipe)) and not recipe.optional:
                warn(f"tagger '{name}' cannot run: {cannot_run.cause}")
        uses = [[_uses(suite, e, plan) for plan in plans[e.name]] for e in suite.experiments]
        tune(
            engine, (use for of_entry in uses for of_cell in of_entry for use in of_cell), progress
        )
        tasks = [
            [list(starmap(engine.planner.task, each)) for each in of_entry] for of_entry in uses
        ]
        every_task = (task for of_entry in tasks for of_cell in of_entry for task in of_cell)
        results = engine.predict(every_task, progress)

    publisher = Publisher(suite)
    for entry, rubric, of_entry in zip(suite.experiments, rubrics, tasks, strict=True):
        evaluation.begin(experiment_info(suite, entry, publisher), rubric)
        _add_cells(evaluation, engine, plans[entry.name], of_entry, results, publisher)
        evaluation.end()
    add_provenance(evaluation, suite, engine.footprints, publisher)
    if engine.cache_problem:
        evaluation.notices.append(f"Some results could not be cached: {engine.cache_problem}.")
    return evaluation


def _rubric(suite: Suite, entry: ExperimentEntry) -> Rubric:
    with suite.at(entry, "metrics"):
        return Rubric.of(entry, suite.registry, suite.folder)


def _uses(suite: Suite, entry: ExperimentEntry, plan: Plan) -> list[Use]:
    recipe = suite.recipe(plan.cell.tagger, plan.cell.corpus)
    if recipe.unavailable or plan.refusal or plan.cell.layer == ALL_LAYERS:
        return []
    return [(recipe, trial, entry, plan.layers) for trial in plan.trials]


@garbage_collection_paused()
def _add_cells(
    evaluation: Evaluation,
    engine: Engine,
    plans: Sequence[Plan],
    tasks: Sequence[Sequence[Task]],
    results: Mapping[str, Tagged | Failed],
    publisher: Publisher,
) -> None:
    shelf, in_any_layer = engine.suite.shelf, dict[object, dict[tuple[int, str], Tagged | Failed]]()
    for (cell, trials, layers, emits, refusal), own in zip(plans, tasks, strict=True):
        recipe = engine.suite.recipe(cell.tagger, cell.corpus)
        found = {(at, task.key): results[task.key] for at, task in enumerate(own)}
        so_far = in_any_layer.setdefault((cell.setting._replace(layer=""), cell.tagger), {})
        so_far |= found
        replies = (so_far if cell.layer == ALL_LAYERS else found).values()
        failed = next((each for each in replies if isinstance(each, Failed)), None)
        if failed := _cannot_run(recipe) or (Failed(*refusal) if refusal else failed):
            _add_failure(evaluation, cell, failed)
            continue
        tagged = [each for each in replies if isinstance(each, Tagged)]
        costs = [cost for each in tagged for cost in each.costs]
        tokens = sum(int(t.test.corpus.lengths[t.test.positions].sum()) for t in trials)
        cell = cell.model_copy(update={"timing": _timing(costs, tokens, engine.run)})
        if cell.layer == ALL_LAYERS:
            evaluation.add_cell(cell, trials)
            continue
        if recipe.grid and cell.layer in (*layers[:1], ""):
            grid = tried(engine.planner, recipe, trials, layers, publisher.grid(recipe))
            cell = cell.model_copy(update={"tuning": grid})
        at, alone = (layers.index(cell.layer), (cell.layer,)) if layers else (0, ())
        evaluation.add_cell(
            cell,
            [shelf.trial_on(trial, alone) for trial in trials],
            [replace(each.layers[at], tagset=emits) for each in tagged],
            [() if layers[1:] else task.model.train for task in own],
            partial(publisher.is_public, recipe),
        )


def _cannot_run(recipe: Recipe) -> Failed | None:
    faults = " ".join(member.fault for member in recipe.family() if member.fault)
    return Failed(recipe.unavailable, faults) if recipe.unavailable else None


def _add_failure(evaluation: Evaluation, cell: Cell, failed: Failed) -> None:
    evaluation.log[f"== {cell.tagger}: {failed.cause}\n{failed.details}\n"] = None
    where = {**cell.setting._asdict(), "tagger": cell.tagger}
    evaluation.failures.append(
        Failure(**where, message=without_paths(failed.kind), cause=failed.cause)
    )


def _timing(costs: Sequence[Cost], tokens: int, run: str) -> Timing:
    # One model may serve several folds and chunks, and is then trained and loaded once.
    loadings = {cost.loading: cost for cost in costs}.values()
    training = {cost.model: cost.train_seconds for cost in costs if cost.train_seconds is not None}
    tagging = sum(cost.tag_seconds for cost in costs)
    return Timing(
        train_seconds=round(sum(training.values()), 3) if training else None,
        load_seconds=round(sum(cost.load_seconds for cost in loadings), 3),
        tag_seconds=round(tagging, 4),
        tokens_per_second=round(tokens / tagging) if tagging else None,
        peak_memory_mb=round(max(cost.peak_memory_mb for cost in costs)) or None,
        cached=any(cost.run != run for cost in costs),
        contended=any(cost.contended for cost in costs),
    )
