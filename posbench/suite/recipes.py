"""A suite's taggers, validated and described but not yet created."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from posbench.core import limits
from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, describe_fault, did_you_mean
from posbench.core.guard import reading
from posbench.core.options import OptionError, fixed_texts
from posbench.core.tagger import Tagger, Traits
from posbench.core.yamlfile import YamlFile
from posbench.report.records import Level
from posbench.suite.schema import SuiteFile, TaggerEntry, inherited
from posbench.suite.shelf import Layers, Shelf
from posbench.taggers.create import Factory, split_use
from posbench.taggers.options import Limits, leaves, map_leaves


@dataclass(frozen=True, eq=False)
class Recipe:
    use: str
    options: Mapping[str, Any]
    """Plain containers, whose leaves may be paths, corpora and the recipes of inner taggers."""
    traits: Traits
    name: str | None = None
    """Its name in the suite. One without a name is fitted by the tagger that wraps it."""
    limits: Limits = field(default_factory=Limits)
    optional: bool = False
    level: Level = "fine"
    extra_train: tuple[Corpus, ...] = ()
    per_corpus: Mapping[str, "Recipe"] = field(default_factory=dict)
    grid: Sequence["Recipe"] = ()
    """The variants that `tune` chooses from."""
    tuned: Sequence[str] = ()
    """The options in which those differ."""
    fixed_texts: Set[str] = frozenset()
    """The keys, choices and defaults of its options."""
    fault: str = ""
    """Why its plugin could not describe it, in words that may not be fit to publish."""

    @property
    def inner(self) -> list["Recipe"]:
        return [leaf for leaf in leaves(self.options) if isinstance(leaf, Recipe)]

    def family(self) -> Iterator["Recipe"]:
        """Itself, everything that it wraps, and the variants of its grid."""
        yield self
        for member in (*self.inner, *self.grid):
            yield from member.family()

    @property
    def learns(self) -> bool:
        return any(member.traits.trainable for member in self.family())

    @property
    def unavailable(self) -> str | None:
        return next(filter(None, (member.traits.unavailable for member in self.family())), None)

    @property
    def is_cacheable(self) -> bool:
        """Whether a result of an earlier run may stand for this one."""
        if any(member.limits.cache is False for member in self.family()):
            return False
        is_known = self.traits.cacheable and all(inner.is_cacheable for inner in self.inner)
        return self.limits.cache or is_known

    @property
    def pretrained_on(self) -> list[str]:
        names = (name for member in self.family() for name in member.traits.trained_on)
        return list(dict.fromkeys(names))

    @property
    def own_corpora(self) -> list[Corpus]:
        """What it learns from besides an experiment's training data."""
        found = (
            leaf
            for member in self.family()
            for leaf in (*member.extra_train, *leaves(member.options))
            if isinstance(leaf, Corpus)
        )
        return list({corpus.name: corpus for corpus in found}.values())


@dataclass(kw_only=True)
class RecipeBook(Factory):
    """Resolves names as a suite means them: its own corpora and taggers come first."""

    file_of_suite: YamlFile
    suite: SuiteFile
    shelf: Shelf
    first_layers: Layers = ()
    """Those to read at first. An experiment that asks for others reads a corpus again."""
    _recipes: dict[str, Recipe] = field(default_factory=dict)
    _unfinished: list[str] = field(default_factory=list)

    def recipe(self, name: str) -> Recipe:
        if name not in self._recipes:
            self._unfinished.append(name)
            with self.file_of_suite.at("taggers", name):
                self._recipes[name] = self.named(name, self.suite.taggers[name])
            self._unfinished.pop()
        return self._recipes[name]

    def corpus(self, given: Any) -> Corpus:
        return self.shelf.normalised(self.shelf.read(given, self.first_layers))

    def tagger(self, given: Any) -> Recipe:
        if isinstance(given, str) and given in self.suite.taggers:
            if given in self._unfinished:
                raise InputError(
                    f"taggers wrap each other: {' > '.join([*self._unfinished, given])}"
                )
            return self.recipe(given)
        use, options = split_use(given)
        if use not in (plugins := self.registry.all("taggers")) and isinstance(given, str):
            hint = did_you_mean(use, [*self.suite.taggers, *plugins])
            raise InputError(f"unknown tagger '{use}'. {hint}")
        return self._described(use, options)

    def named(self, name: str, given: Any) -> Recipe:
        given = {"use": given or name} if given is None or isinstance(given, str) else given
        if isinstance(given, Mapping) and name in self.registry.all("taggers"):
            given = {"use": name, **given}
        entry, options = self._entry(given)
        with self.file_of_suite.at("taggers", name, "extra_train"):
            extra_train = tuple(
                self.shelf.read(each, self.first_layers) for each in entry.extra_train
            )

        if prod(map(len, entry.tune.values())) > limits.POINTS_IN_A_GRID:
            problem = f"more than the limit of {limits.POINTS_IN_A_GRID} combinations"
            raise OptionError(problem, ("tune",))
        for key in entry.tune.keys() & options.keys():
            raise OptionError("this option is set as well. Leave one out", ("tune", key))

        def variant(changes: Mapping[str, Any]) -> Recipe:
            free = {key: values for key, values in entry.tune.items() if key not in changes}
            if not free:
                return point(changes)
            combinations = (dict(zip(free, each, strict=True)) for each in product(*free.values()))
            grid = [point({**changes, **each}) for each in combinations]
            return replace(grid[0], grid=grid, tuned=list(free))

        def point(changes: Mapping[str, Any]) -> Recipe:
            recipe = self._described(entry.use, {**options, **changes})
            return replace(
                recipe,
                name=name,
                limits=Limits(**inherited(Limits, self.suite, entry)),
                optional=entry.optional or any(inner.optional for inner in recipe.inner),
                level=entry.level,
                extra_train=extra_train,
            )

        recipe, per_corpus = variant({}), {}
        if extra_train and not (recipe.traits.trainable or recipe.unavailable):
            raise OptionError("this tagger is not trained", ("extra_train",))
        for corpus, changes in entry.per_corpus.items():
            with self.file_of_suite.at("taggers", name, "per_corpus", corpus):
                if corpus not in self.suite.corpora:
                    hint = did_you_mean(corpus, self.suite.corpora)
                    raise InputError(f"'{corpus}' is not under `corpora`. {hint}")
                per_corpus[corpus] = variant(changes)
        return replace(recipe, per_corpus=per_corpus)

    def _entry(self, given: Any) -> tuple[TaggerEntry, dict[str, Any]]:
        """The harness's keys, and the tagger's own, which may well have a `cache` among them."""
        own = {}
        if isinstance(given, Mapping) and "cache" in given:
            cls = self.registry.all("taggers", Tagger).get(str(given.get("use")))
            if "cache" in getattr(cls and cls.Options, "model_fields", ()):
                own["cache"] = (given := dict(given)).pop("cache")
        entry = TaggerEntry.parse(given)
        return entry, {**(entry.model_extra or {}), **own}

    def _described(self, use: str, given: Mapping[str, Any]) -> Recipe:
        if use not in self.registry.all("taggers"):
            try:
                self.registry.get("taggers", use)
            except InputError as unknown:
                if not self.registry.problems:
                    raise OptionError(unknown.message, ("use",)) from None
                # It may be the broken plugin's, and that must not stop the other taggers.
                broken = (f"Plugin {name} is broken." for name in self.registry.problems)
                return _broken(
                    use, f"no plugin provides '{use}'. {' '.join(broken)}", unknown.message
                )
        cls, options = self.validate(use, given)
        try:
            traits = cls.traits(options)
        except InputError:
            raise
        except Exception as error:
            return _broken(
                use, f"its traits() raised {type(error).__name__}", describe_fault(error)
            )
        if traits.tagset:
            self.registry.get("tagsets", traits.tagset)
        plain = map_leaves(options, self._anchored)
        recipe = Recipe(use, plain, traits, fixed_texts=fixed_texts(options))
        reading(*leaves(recipe.options), *traits.depends_on)
        return recipe

    def _anchored(self, leaf: Any) -> Any:
        return self.file(leaf) if isinstance(leaf, Path) else leaf


def _broken(use: str, kind: str, fault: str) -> Recipe:
    return Recipe(use, {}, Traits(False, False, unavailable=kind), fault=fault)
