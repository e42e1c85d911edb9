"""Reading a suite, with everything checked that can be before any work starts."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, did_you_mean
from posbench.core.guard import reading
from posbench.core.memory import garbage_collection_paused
from posbench.core.options import OptionError
from posbench.core.registry import Registry
from posbench.core.yamlfile import YamlFile, read_yaml
from posbench.corpora.catalog import treebanks_at_hand
from posbench.corpora.load import files_of
from posbench.experiments.base import Experiment, Selection, Trial
from posbench.scoring.rubric import Method
from posbench.suite.globs import with_globs_expanded
from posbench.suite.recipes import Recipe, RecipeBook
from posbench.suite.schema import ExperimentEntry, SuiteFile, inherited
from posbench.suite.shelf import Layers, Shelf
from posbench.taggers.options import leaves

BUNDLED = Path(str(files("posbench_suites")))
SUFFIXES = (".yml", ".yaml")


@dataclass(frozen=True)
class Suite:
    name: str
    file: YamlFile
    folder: Path
    registry: Registry
    shelf: Shelf
    corpora: Mapping[str, Corpus]
    """Under the suite's names, and not normalised. A treebank whose own splits are all that is
    used is here as its test split, beside `NAME:train` and `NAME:dev`."""
    taggers: Mapping[str, Recipe]
    experiments: Sequence[ExperimentEntry] = ()
    """With the suite's defaults filled in."""
    kinds: Mapping[str, Experiment] = field(default_factory=dict)
    """By the name of the experiment."""
    seed: int = 0
    alpha: float = 0.05

    def at(self, entry: ExperimentEntry, *key: str) -> AbstractContextManager[None]:
        """Give errors the line of an experiment, or of where one of its keys was written."""
        names = [each["name"] for each in self.file.data["experiments"]]
        return _at(self.file, list(map(str, names)).index(entry.name), *key)

    def recipe(self, tagger: str, test_corpus: str) -> Recipe:
        return self.taggers[tagger].per_corpus.get(test_corpus, self.taggers[tagger])

    def running(self, entry: ExperimentEntry) -> list[str]:
        recipes = (self.taggers[name] for name in entry.taggers)
        return [str(each.name) for each in recipes if not (each.optional and each.unavailable)]

    def baseline(self, entry: ExperimentEntry) -> str | None:
        running = self.running(entry)
        return entry.baseline if entry.baseline in running else next(iter(running), None)

    def corpora_of(self, entry: ExperimentEntry) -> dict[str, Corpus]:
        """With the experiment's layers, if it names the corpus or names none."""
        named = self.corpora.keys() & _texts(self.kinds[entry.name]) or self.corpora.keys()
        if self.kinds[entry.name].own_splits:
            return {
                name: self.shelf.prepared(self.shelf.read(given, entry.layers), entry)
                for whole in named
                for name, given in self.shelf.splits(whole).items()
            }
        spelt = self.shelf.normalised if entry.normalise else lambda corpus: corpus
        return {
            name: self.shelf.prepared(corpus, entry) if name in named else spelt(corpus)
            for name, corpus in self.corpora.items()
        }

    def extra_train(self, recipe: Recipe, method: Method, layers: Layers) -> list[Corpus]:
        corpora = (self.shelf.prepared(corpus, method) for corpus in recipe.extra_train)
        return [self.shelf.on(each, layers) for each in corpora if each.layers.keys() >= {*layers}]

    def training_data(
        self, recipe: Recipe, trial: Trial, method: Method, layers: Layers
    ) -> list[Selection]:
        """What the tagger's own `fit` is given in a trial."""
        if not recipe.traits.trainable:
            return []
        extra = map(self.shelf.whole, self.extra_train(recipe, method, layers))
        train = [*self.shelf.parts_on(trial.train, layers), *extra]
        return list(map(self.shelf.coarse, train)) if recipe.level == "coarse" else train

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
    if (treebank := did_you_mean(path.name, treebanks_at_hand())).startswith("Did you mean"):
        hint = treebank
    raise InputError(f"'{name}' is neither a file nor a bundled suite. {hint}")


@garbage_collection_paused()
def load_suite(
    name: str | PathLike[str],
    taggers: Sequence[str] = (),
    experiments: Sequence[str] = (),
    use_cache: bool = True,
) -> Suite:
    """The suite, narrowed to some of its taggers and experiments if any are named."""
    file = read_yaml(path := find_suite(name))
    file.parse(SuiteFile)
    file = with_globs_expanded(file, folder := path.parent.absolute())
    suite = file.parse(SuiteFile)
    plugins = [_plugin(file, folder, *numbered) for numbered in enumerate(suite.plugins)]
    registry = Registry(plugins)
    reading(*_named_files(suite, folder))
    _require_known(taggers, suite.taggers, "tagger")
    _require_known(experiments, [entry.name for entry in suite.experiments], "experiment")
    checked = [_experiment(file, suite, registry, at) for at in range(len(suite.experiments))]
    kinds, entries = {entry.name: kind for entry, kind in checked}, []
    for entry, _ in checked:
        chosen = tuple(name for name in entry.taggers if not taggers or name in taggers)
        if chosen and (not experiments or entry.name in experiments):
            entries.append(entry.model_copy(update={"taggers": chosen}))
    if not entries:
        raise InputError("no experiment is left with a tagger to run", path)

    shelf, first = Shelf(file, folder, registry, use_cache), entries[0].layers
    book = RecipeBook(
        registry, folder, file_of_suite=file, suite=suite, shelf=shelf, first_layers=first
    )
    used = {name for entry in entries for name in entry.taggers}
    recipes = {name: book.recipe(name) for name in suite.taggers if name in used}
    named = {name: each.layers for each in entries[::-1] for name in _texts(kinds[each.name])}
    kept = [kinds[entry.name] for entry in entries]
    split = {name for kind in kept if kind.own_splits for name in _texts(kind)}
    whole = {name for kind in kept if not kind.own_splits for name in _texts(kind)}
    corpora = {}
    for name in (name for name in suite.corpora if name in named or not experiments):
        parts = shelf.splits(name) if name in split else {name: name}
        for part, given in (parts | {name: name} if name in whole else parts).items():
            corpora[part] = shelf.read(given, named.get(name, first))
    name, seed = suite.name or path.stem, suite.seed
    return Suite(
        name, file, folder, registry, shelf, corpora, recipes, entries, kinds, seed, suite.alpha
    )


def suite_of_one(
    tagger: Mapping[str, Any],
    train: Sequence[Any],
    layers: Layers,
    registry: Registry,
    use_cache: bool,
) -> Suite:
    """A tagger and its training corpora, each written as in a suite."""
    name, folder, file = tagger["use"], Path.cwd(), YamlFile(None, {"corpora": {}}, {})
    registry.get("taggers", name)
    suite = SuiteFile.model_construct(corpora={}, taggers={}, experiments=())
    shelf = Shelf(file, folder, registry, use_cache)
    book = RecipeBook(
        registry, folder, file_of_suite=file, suite=suite, shelf=shelf, first_layers=layers
    )
    recipes = {name: book.named(name, tagger)}
    corpora = {str(number): shelf.read(given, layers) for number, given in enumerate(train)}
    return Suite(name, file, folder, registry, shelf, corpora, recipes)


def _texts(kind: Experiment) -> set[str]:
    return {leaf for leaf in leaves(kind) if isinstance(leaf, str)}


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


def _experiment(
    file: YamlFile, suite: SuiteFile, registry: Registry, position: int
) -> tuple[ExperimentEntry, Experiment]:
    entry = suite.experiments[position]
    method = entry.model_copy(update=inherited(Method, suite, entry))
    with file.at("experiments", position, "name"):
        if any(earlier.name == entry.name for earlier in suite.experiments[:position]):
            raise InputError(f"two experiments are called '{entry.name}'")
    with file.at("experiments", position, "kind"):
        kind = registry.get("experiments", entry.kind, Experiment)
    with file.at("experiments", position, "taggers"):
        _require_known(entry.taggers, suite.taggers, "tagger")
    taking_part = entry.taggers or tuple(suite.taggers)
    with _at(file, position, "baseline"):
        among = taking_part if entry.baseline else suite.taggers
        _require_known([method.baseline] if method.baseline else [], among, "baseline")
    with _at(file, position, "significance"):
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
        return method.model_copy(update={"taggers": taking_part}), kind.parse(own_keys, suite)


def _at(file: YamlFile, position: int, *key: str) -> AbstractContextManager[None]:
    is_inherited = key and key[0] not in file.data["experiments"][position]
    return file.at(*key) if is_inherited else file.at("experiments", position, *key)


def _require_known(names: Sequence[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"unknown {what} '{name}'. {did_you_mean(name, known)}")
