"""From a suite's cells to tasks, each distinct one made once."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from posbench.core.corpus import Corpus
from posbench.core.files import content_digest, digest
from posbench.core.tagger import Allowed
from posbench.engine.footprint import Footprint, Footprints
from posbench.engine.store import ONCE
from posbench.engine.tasks import Fit, Tag, corpus_key
from posbench.experiments.base import Selection, Trial
from posbench.suite.cells import Piece, PlannedCell, PlannedStudy
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.taggers.options import leaves, map_leaves


def local_footprints(suite: Suite) -> dict[Recipe, Footprint]:
    here = Footprints(suite.registry, suite.folder)
    recipes = (recipe for recipe in suite.every_recipe() if not recipe.traits.unavailable)
    return {recipe: here.of(recipe.use, recipe.traits) for recipe in recipes}


class Planner:
    def __init__(self, suite: Suite, footprints: Mapping[Recipe, Footprint]) -> None:
        self._suite, self._footprints = suite, footprints
        self._fits: dict[str, Fit] = {}
        self._identity = cache(self._identify)
        self._content = cache(content_digest)
        self._unlabelled = cache(Corpus.unlabelled)
        self._test = cache(self._test_input)

    def tasks(self, planned: PlannedStudy, cell: PlannedCell) -> list[Tag]:
        """One tag task for each piece of the cell."""
        recipe = self._suite.recipe(cell.tagger, cell.setting.corpus)
        tags = []
        for piece in cell.pieces:
            fit = self.fit(recipe, piece, planned.study.method.normalise)
            words, input_key = self._test(piece.trial)
            inner = {each.key: _tag_key(each, input_key) for each in fit.inner()}
            tags.append(Tag(_tag_key(fit, input_key), fit, words, piece.trial.allowed, inner))
        return tags

    def _test_input(self, trial: Trial) -> tuple[Selection, str]:
        words = Selection(self._unlabelled(trial.test.corpus), trial.test.indices)
        return words, digest([words.fingerprint, _hints_as_data(trial.allowed)])

    def fit(self, recipe: Recipe, piece: Piece, normalise: bool) -> Fit:
        """The fit task of a tagger, with those of the suite's taggers that it wraps."""

        def for_worker(leaf: Any) -> Any:
            if isinstance(leaf, Recipe) and leaf.name:
                return self.fit(leaf, piece, normalise)
            if isinstance(leaf, Recipe):
                return {"use": leaf.use, **map_leaves(leaf.options, for_worker)}
            return leaf

        options = map_leaves(recipe.options, for_worker)
        train = self._suite.training_data(recipe, piece.trial, normalise)
        seed = recipe.limits.seed + (piece.seed_offset if recipe.learns else 0)
        inner = [leaf.key for leaf in leaves(options) if isinstance(leaf, Fit)]
        data = [(corpus_key(part.corpus), part.fingerprint) for part in train]
        key = digest([self._identity(recipe), inner, data, seed, recipe.limits.threads])
        key = key if recipe.is_cacheable else ONCE + key
        if key not in self._fits:
            self._fits[key] = Fit(
                key,
                str(recipe.name),
                recipe.use,
                options,
                seed,
                train,
                saves=bool(train) and _saves(recipe),
                uses_gpu=any(member.traits.uses_gpu for member in recipe.family()),
                threads=recipe.limits.threads,
                timeout=recipe.limits.timeout,
                memory_gb=recipe.limits.memory_gb,
            )
        return self._fits[key]

    def _identify(self, recipe: Recipe) -> str:
        options = map_leaves(recipe.options, self._identify_option)
        return digest([self._footprints[recipe].key, recipe.use, options])

    def _identify_option(self, leaf: Any) -> Any:
        if isinstance(leaf, Recipe):
            return None if leaf.name else self._identity(leaf)
        if isinstance(leaf, Corpus):
            return corpus_key(leaf)
        if isinstance(leaf, Path):
            return [leaf.name, self._content(leaf)]
        # Plain text can name a file too, as a script in a command's arguments does.
        if isinstance(leaf, str) and os.path.isfile(path := self._suite.folder / leaf):  # noqa: PTH113
            return [leaf, self._content(path)]
        return to_jsonable_python(leaf, fallback=repr)


def _tag_key(fit: Fit, input_key: str) -> str:
    return ONCE * fit.key.startswith(ONCE) + digest([fit.key, input_key])


def _saves(recipe: Recipe) -> bool:
    own_part = recipe.traits.saves or not recipe.traits.trainable
    return own_part and all(_saves(inner) for inner in recipe.inner if not inner.name)


def _hints_as_data(allowed: Allowed | None) -> object:
    if allowed is None:
        return None
    numbers: dict[frozenset[str] | None, int] = {}
    rows = [[numbers.setdefault(choice, len(numbers)) for choice in row] for row in allowed]
    return rows, [choice and sorted(choice) for choice in numbers]
