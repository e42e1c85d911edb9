"""What a report says of the suite behind it: corpora, taggers, experiments and other figures."""

from collections.abc import Mapping

from posbench.core.files import digest
from posbench.engine.footprint import Footprint
from posbench.report.records import ExperimentInfo, Published, TaggerInfo
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.suite.schema import ExperimentEntry
from posbench.workflows.evaluation import Evaluation
from posbench.workflows.privacy import Publisher, without_paths


def add_provenance(
    evaluation: Evaluation,
    suite: Suite,
    footprints: Mapping[Recipe, Footprint],
    publisher: Publisher,
) -> None:
    own = (corpus for recipe in suite.taggers.values() for corpus in recipe.own_corpora)
    for name, corpus in ({corpus.name: corpus for corpus in own} | {**suite.corpora}).items():
        given = suite.file.data["corpora"].get(name, name)
        source = given.get("path") if isinstance(given, dict) else given
        evaluation.add_corpus(corpus, corpus.path or str(source))
    evaluation.taggers += [
        _tagger_info(recipe, footprints, publisher) for recipe in suite.taggers.values()
    ]
    evaluation.published += [row for entry in suite.experiments for row in _published(entry)]
    for plugin, cause in suite.registry.problems.items():
        evaluation.notices.append(f"Plugin {plugin} is broken: the log of failures says how.")
        evaluation.log[f"== plugin {plugin}: {cause}\n"] = None


def experiment_info(suite: Suite, entry: ExperimentEntry, publisher: Publisher) -> ExperimentInfo:
    kind = suite.kinds[entry.name]
    return ExperimentInfo(
        name=entry.name,
        kind=entry.kind,
        title=entry.title,
        taggers=list(entry.taggers),
        baseline=suite.baseline(entry),
        metrics=list(entry.metrics),
        options=publisher.experiment_options(entry),
        oracle=kind.oracle,
        axis=kind.axis,
    )


def _tagger_info(
    recipe: Recipe, footprints: Mapping[Recipe, Footprint], publisher: Publisher
) -> TaggerInfo:
    not_run = recipe.unavailable if recipe.optional else None
    return TaggerInfo(
        name=str(recipe.name),
        use=recipe.use,
        options=publisher.tagger_options(recipe),
        seed=recipe.limits.seed,
        level=recipe.level,
        trainable=recipe.learns,
        pretrained_on=[without_paths(each) for each in recipe.pretrained_on],
        versions={}
        if recipe.unavailable
        else _versions([*map(footprints.__getitem__, recipe.family())]),
        optional=recipe.optional,
        not_run=not_run and without_paths(not_run),
        cacheable=recipe.is_cacheable,
    )


def _versions(family: list[Footprint]) -> dict[str, str]:
    """The libraries behind a tagger, and a checksum of its own source."""
    libraries = sorted(item for each in family for item in each.libraries.items())
    return {"source": digest([each.source for each in family])[:8], **dict(libraries)}


def _published(entry: ExperimentEntry) -> list[Published]:
    return [
        Published(
            experiment=entry.name,
            corpus=corpus,
            value=round(percent / 100, 6),
            **figures.model_dump(exclude={"percent"}),
        )
        for figures in entry.published
        for corpus, percent in figures.percent.items()
    ]
