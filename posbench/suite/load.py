"""Reading a suite, with everything checked that can be before any work starts."""

import os
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, did_you_mean
from posbench.core.guard import reading
from posbench.core.options import OptionError
from posbench.core.registry import Registry
from posbench.core.yamlfile import YamlFile, read_yaml
from posbench.corpora.load import files_of, read_corpus
from posbench.experiments.base import Experiment, Selection, Trial
from posbench.suite.parsed import read_cached
from posbench.suite.recipes import Recipe, RecipeBook
from posbench.suite.schema import ExperimentEntry, Method, SuiteFile, inherited
from posbench.taggers.options import leaves

BUNDLED = Path(str(files("posbench_suites")))
SUFFIXES = (".yml", ".yaml")


@dataclass(frozen=True, eq=False)
class Study:
    """One experiment of a suite, with the suite's defaults filled in."""

    position: int
    entry: ExperimentEntry
    kind: Experiment
    method: Method
    taggers: tuple[str, ...]


@dataclass(frozen=True)
class Suite:
    name: str
    file: YamlFile
    folder: Path
    registry: Registry
    corpora: Mapping[str, Corpus]
    """Under the suite's names, and not normalised."""
    normalised: Callable[[Corpus], Corpus]
    """`Corpus.normalised`, worked out once for each corpus."""
    taggers: Mapping[str, Recipe]
    studies: Sequence[Study]
    seed: int
    alpha: float

    def recipe(self, tagger: str, test_corpus: str) -> Recipe:
        return self.taggers[tagger].per_corpus.get(test_corpus, self.taggers[tagger])

    def training_data(self, recipe: Recipe, trial: Trial, normalise: bool) -> list[Selection]:
        """What the tagger's own `fit` is given in a trial."""
        if not recipe.traits.trainable:
            return []
        extra = map(self.normalised, recipe.extra_train) if normalise else recipe.extra_train
        train = [*trial.train, *map(self.whole, extra)]
        return list(map(self._coarse, train)) if recipe.level == "coarse" else train

    @cached_property
    def whole(self) -> Callable[[Corpus], Selection]:
        """The same selection each time, since what is worked out about one is kept."""
        return cache(Selection)

    @cached_property
    def _coarse(self) -> Callable[[Selection], Selection]:
        coarse = cache(Corpus.coarse)
        return cache(lambda part: Selection(coarse(part.corpus), part.indices))

    def every_recipe(self) -> list[Recipe]:
        """Its taggers, their variants for single corpora, and all that those wrap."""
        tops = (top for each in self.taggers.values() for top in (each, *each.per_corpus.values()))
        return list(dict.fromkeys(member for top in tops for member in top.family()))


def find_suite(name: str | PathLike[str]) -> Path:
    """A path, or else the bundled suite of that name."""
    path = Path(name)
    if path.is_file():
        return path
    bundled = {suite.stem: suite for suite in BUNDLED.glob("*.yml")}
    stem = (path.stem if path.suffix in SUFFIXES else path.name).replace("-", "_")
    if stem in bundled and str(path.parent) in (".", "suites"):
        return bundled[stem]
    nearby = [str(each) for suffix in SUFFIXES for each in path.parent.glob(f"*{suffix}")]
    hint = did_you_mean(str(path) if nearby else stem, [*bundled, *nearby])
    raise InputError(f"'{name}' is neither a file nor a bundled suite. {hint}")


def load_suite(
    name: str | PathLike[str],
    taggers: Sequence[str] = (),
    experiments: Sequence[str] = (),
    use_cache: bool = True,
) -> Suite:
    """The suite, narrowed to some of its taggers and experiments if any are named."""
    file = read_yaml(find_suite(name))
    suite, folder = file.parse(SuiteFile), file.path.parent.absolute()
    plugins = [_plugin(file, folder, *numbered) for numbered in enumerate(suite.plugins)]
    registry = Registry(plugins)
    reading(*_named_files(suite, folder))
    _require_known(taggers, suite.taggers, "tagger")
    _require_known(experiments, [entry.name for entry in suite.experiments], "experiment")
    studies = [
        _study(file, suite, registry, position, taggers)
        for position in range(len(suite.experiments))
    ]
    studies = [
        study
        for study in studies
        if study.taggers and (not experiments or study.entry.name in experiments)
    ]
    if not studies:
        raise InputError("no experiment is left with a tagger to run", file.path)

    read = read_cached if use_cache else read_corpus

    @cache
    def by_name(name: str) -> Corpus:
        if name not in suite.corpora:
            return read(name, folder, registry)
        with file.at("corpora", name), registry.naming_problems():
            return replace(read(suite.corpora[name], folder, registry), name=name)

    def load_corpus(given: Any) -> Corpus:
        return by_name(given) if isinstance(given, str) else read_corpus(given, folder, registry)

    normalised = cache(Corpus.normalised)
    book = RecipeBook(
        registry,
        folder,
        file_of_suite=file,
        suite=suite,
        load_corpus=load_corpus,
        normalised=normalised,
    )
    used = {name for study in studies for name in study.taggers}
    recipes = {name: book.recipe(name) for name in suite.taggers if name in used}
    named = {leaf for study in studies for leaf in leaves(study.kind) if isinstance(leaf, str)}
    corpora = {name: by_name(name) for name in suite.corpora if name in named or not experiments}
    name = suite.name or file.path.stem
    return Suite(
        name, file, folder, registry, corpora, normalised, recipes, studies, suite.seed, suite.alpha
    )


def _named_files(suite: SuiteFile, folder: Path) -> Iterator[Path]:
    """Also for the experiments and taggers that were not chosen: none is a place for output."""
    for given in suite.corpora.values():
        yield from files_of(given, folder)
    for text in (leaf for leaf in leaves(suite.taggers) if isinstance(leaf, str)):
        # Text such as `/` is a folder's name only by chance.
        is_inside = folder in (path := Path(os.path.normpath(folder / text))).parents
        yield from [path] if is_inside or os.path.isfile(path) else []  # noqa: PTH113


def _plugin(file: YamlFile, folder: Path, position: int, given: str) -> str | Path:
    as_path = given.replace(".", "/")
    for candidate in (given, f"{as_path}.py", as_path):
        if (folder / candidate).is_file() or (folder / candidate / "__init__.py").is_file():
            return (folder / candidate).resolve()
    if given.endswith(".py") or not given.replace(".", "_").isidentifier():
        raise file.error(f"no plugin file '{given}' beside the suite", "plugins", position)
    return given


def _study(
    file: YamlFile, suite: SuiteFile, registry: Registry, position: int, chosen: Sequence[str]
) -> Study:
    entry = suite.experiments[position]
    method = Method(**inherited(Method, suite, entry))
    with file.at("experiments", position, "name"):
        if any(earlier.name == entry.name for earlier in suite.experiments[:position]):
            raise InputError(f"two experiments are called '{entry.name}'")
    with file.at("experiments", position, "kind"):
        kind = registry.get("experiments", entry.kind, Experiment)
    with file.at("experiments", position, "taggers"):
        _require_known(entry.taggers, suite.taggers, "tagger")
    taking_part = entry.taggers or tuple(suite.taggers)
    with file.at(*method_location(entry, position, "baseline")):
        among = taking_part if entry.baseline else suite.taggers
        _require_known([method.baseline] if method.baseline else [], among, "baseline")
    with file.at(*method_location(entry, position, "significance")):
        if method.significance != "permutation" and method.seeds > 1:
            raise InputError(f"{method.significance} cannot include the variation between seeds")
    for number, figures in enumerate(entry.published):
        with file.at("experiments", position, "published", number, "percent"):
            _require_known(list(figures.percent), suite.corpora, "corpus")
    with file.at("experiments", position):
        own_keys = entry.model_extra or {}
        for key in own_keys.keys() - kind.model_fields.keys():
            hint = did_you_mean(key, [*kind.model_fields, *ExperimentEntry.model_fields])
            raise OptionError(f"unknown key '{key}'. {hint}", (key,))
        experiment = kind.parse(own_keys, suite)
    taggers = tuple(name for name in taking_part if not chosen or name in chosen)
    return Study(position, entry, experiment, method, taggers)


def method_location(entry: ExperimentEntry, position: int, key: str) -> tuple[str | int, ...]:
    """Where a key of `Method` that holds for an experiment was written."""
    return ("experiments", position, key) if key in entry.model_fields_set else (key,)


def _require_known(names: Sequence[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"unknown {what} '{name}'. {did_you_mean(name, known)}")
