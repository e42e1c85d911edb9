"""What a report says of the suite behind it: corpora, taggers, experiments and other figures."""

from posbench.engine.plan import Planner
from posbench.pipeline.evaluation import Evaluation
from posbench.pipeline.privacy import publishable_options, without_paths
from posbench.report.model import ExperimentInfo, Published, TaggerInfo
from posbench.suite.cells import PlannedStudy
from posbench.suite.load import Study, Suite
from posbench.suite.recipes import Recipe


def add_provenance(evaluation: Evaluation, suite: Suite, planner: Planner) -> None:
    own = (corpus for recipe in suite.taggers.values() for corpus in recipe.own_corpora)
    for name, corpus in ({corpus.name: corpus for corpus in own} | {**suite.corpora}).items():
        given = suite.file.data["corpora"].get(name, name)
        evaluation.add_corpus(corpus, str(given.get("path") if isinstance(given, dict) else given))
    evaluation.taggers += [_tagger_info(recipe, planner) for recipe in suite.taggers.values()]
    evaluation.published += [row for study in suite.studies for row in _published(study)]
    for plugin, cause in suite.registry.problems.items():
        evaluation.notices.append(f"Plugin {plugin} is broken: {cause}")


def experiment_info(planned: PlannedStudy) -> ExperimentInfo:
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


def _tagger_info(recipe: Recipe, planner: Planner) -> TaggerInfo:
    options = publishable_options(recipe.options)
    if recipe.per_corpus:
        variants = {corpus: each.options for corpus, each in recipe.per_corpus.items()}
        options["per_corpus"] = publishable_options(variants)
    not_run = recipe.unavailable if recipe.optional else None
    return TaggerInfo(
        name=str(recipe.name),
        use=recipe.use,
        options=options,
        seed=recipe.limits.seed,
        level=recipe.level,
        trainable=recipe.learns,
        pretrained_on=[without_paths(each) for each in recipe.pretrained_on],
        versions={} if recipe.unavailable else planner.versions(recipe),
        optional=recipe.optional,
        not_run=not_run and without_paths(not_run),
    )


def _published(study: Study) -> list[Published]:
    return [
        Published(
            experiment=study.entry.name,
            corpus=corpus,
            value=round(percent / 100, 6),
            **figures.model_dump(exclude={"percent"}),
        )
        for figures in study.entry.published
        for corpus, percent in figures.percent.items()
    ]
