"""From a suite's cells to tasks, each distinct one made once."""

import os
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from posbench.core.corpus import Corpus
from posbench.core.files import content_digest, digest
from posbench.engine.footprint import Footprint, Footprints
from posbench.engine.store import ONCE
from posbench.engine.tasks import Model, Task, corpus_key
from posbench.experiments.base import Selection, Trial
from posbench.scoring.rubric import Method
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.suite.shelf import Layers
from posbench.taggers.options import leaves, map_leaves
from posbench.taggers.tagging import chunks


def local_footprints(suite: Suite) -> dict[Recipe, Footprint]:
    here = Footprints(suite.registry, suite.folder)
    recipes = (recipe for recipe in suite.every_recipe() if not recipe.traits.unavailable)
    return {recipe: here.of(recipe.use, recipe.traits) for recipe in recipes}


class Planner:
    def __init__(self, suite: Suite, footprints: Mapping[Recipe, Footprint]) -> None:
        self._suite, self._footprints = suite, footprints
        self._models: dict[str, Model] = {}
        self._resumable: set[Model] = set()
        self.tried: dict[object, Sequence[float | None]] = {}
        """By occasion, the accuracy that tuning found for each point of a grid."""
        self._identity = cache(self._identify)
        self._content = cache(content_digest)
        self._test, self._hints = cache(self._test_input), cache(_hints_key)

    def occasion(self, recipe: Recipe, trial: Trial, layers: Layers) -> object:
        """What a choice of options holds for."""
        return recipe, tuple(part.fingerprint for part in trial.train), trial.dev, layers

    def choice(self, recipe: Recipe, trial: Trial, layers: Layers) -> int:
        """The best point of its grid, and of equals the first."""
        accuracies = [
            each or 0 for each in self.tried.get(self.occasion(recipe, trial, layers), [0])
        ]
        return accuracies.index(max(accuracies))

    def task(self, recipe: Recipe, trial: Trial, method: Method, layers: Layers) -> Task:
        model = self.model(recipe, trial, method, layers)
        hinted, words = (
            self._suite.shelf.trial_on(trial, layers if trial.allowed else ()),
            self._test(trial.test),
        )
        input_key = [words.fingerprint, self._hints(hinted)]

        def cut(model: Model) -> dict[str, slice]:
            mark = ONCE * model.key.startswith(ONCE)
            parts = chunks(len(words.positions), model in self._resumable)
            return {mark + digest([model.key, input_key, str(part)]): part for part in parts}

        inner = {each.key: list(cut(each)) for each in model.inner()}
        return Task(model, words, hinted.allowed, cut(model), inner)

    def model(self, recipe: Recipe, trial: Trial, method: Method, layers: Layers) -> Model:
        """The model of a tagger, with those of the suite's taggers that it wraps."""
        shelf = self._suite.shelf
        recipe = recipe.grid[self.choice(recipe, trial, layers)] if recipe.grid else recipe

        def for_worker(leaf: Any) -> Any:
            if isinstance(leaf, Recipe) and leaf.name:
                return self.model(leaf, trial, method, layers)
            if isinstance(leaf, Recipe):
                return {"use": leaf.use, **map_leaves(leaf.options, for_worker)}
            if isinstance(leaf, Corpus) and (method.layers or leaf.layers):
                corpus = shelf.prepared(leaf, method)
                # One that lacks the layer may still serve by its words.
                return (
                    shelf.on(corpus, layers)
                    if corpus.layers.keys() >= {*layers}
                    else shelf.blank(corpus)
                )
            return leaf

        options = map_leaves(recipe.options, for_worker)
        train = self._suite.training_data(recipe, trial, method, layers)
        seed = recipe.limits.seed + (trial.seed if recipe.learns else 0)
        inner = [leaf.key for leaf in leaves(options) if isinstance(leaf, Model)]
        own = [corpus_key(leaf) for leaf in leaves(options) if isinstance(leaf, Corpus)]
        data = [(corpus_key(part.corpus), part.fingerprint) for part in train]
        key = digest(
            [self._identity(recipe), inner, own, data, layers, seed, recipe.limits.threads]
        )
        key = key if recipe.is_cacheable else ONCE + key
        if key not in self._models:
            traits = [member.traits for member in recipe.family()]
            self._models[key] = Model(
                key,
                str(recipe.name),
                recipe.use,
                options,
                seed,
                layers,
                train,
                recipe.limits,
                saves=bool(train) and _saves(recipe),
                uses_gpu=any(each.uses_gpu for each in traits),
            )
            if recipe.is_cacheable and not all(each.quick for each in traits):
                self._resumable.add(self._models[key])
        return self._models[key]

    def _test_input(self, test: Selection) -> Selection:
        return Selection(self._suite.shelf.blank(test.corpus), test.indices)

    def _identify(self, recipe: Recipe) -> str:
        options = map_leaves(recipe.options, self._identify_option)
        return digest([self._footprints[recipe].key, recipe.use, options])

    def _identify_option(self, leaf: Any) -> Any:
        if isinstance(leaf, Recipe):
            return None if leaf.name else self._identity(leaf)
        if isinstance(leaf, Corpus):
            return None
        if isinstance(leaf, Path):
            return [leaf.name, self._content(leaf)]
        # Plain text can name a file too, as a script in a command's arguments does.
        if isinstance(leaf, str) and os.path.isfile(path := self._suite.folder / leaf):  # noqa: PTH113
            return [leaf, self._content(path)]
        return to_jsonable_python(leaf, fallback=repr)


def _saves(recipe: Recipe) -> bool:
    own_part = recipe.traits.saves or not recipe.traits.trainable
    return own_part and all(_saves(inner) for inner in recipe.inner if not inner.name)


def _hints_key(trial: Trial) -> str:
    allowed = trial.allowed or ()
    numbers: dict[frozenset[str] | None, int] = {}
    rows = [[numbers.setdefault(choice, len(numbers)) for choice in row] for row in allowed]
    return digest([rows, [choice and sorted(choice) for choice in numbers]])
