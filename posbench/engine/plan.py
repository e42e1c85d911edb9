"""From a suite's cells to tasks, each distinct one made once."""

import os
import platform
import sys
from dataclasses import replace
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from posbench.core.corpus import Corpus
from posbench.core.files import content_digest, digest, files_under
from posbench.core.tagger import Allowed
from posbench.core.version import __version__
from posbench.engine.sources import Libraries, Sources, find_sources
from posbench.engine.tasks import Fit, Tag, corpus_key
from posbench.experiments.base import Selection, Trial
from posbench.models.references import leaves, map_leaves
from posbench.suite.cells import Piece, PlannedCell, PlannedStudy
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe


class Planner:
    def __init__(self, suite: Suite) -> None:
        self.files: set[Path] = set()
        """What a worker needs from this machine, besides installed packages."""
        self._suite = suite
        self._fits: dict[str, Fit] = {}
        self._libraries = Libraries()
        self._sources = cache(self._find_sources)
        self._identity = cache(self._identify)
        self._content = cache(content_digest)
        self._coarse = cache(Corpus.coarse)
        self._unlabelled = cache(Corpus.unlabelled)
        self._whole = cache(Selection)
        self._test = cache(self._test_input)

    def tasks(self, planned: PlannedStudy, cell: PlannedCell) -> list[Tag]:
        """One tag task for each piece of the cell."""
        recipe = self._suite.recipe(cell.tagger, cell.setting.corpus)
        tags = []
        for piece in cell.pieces:
            fit = self.fit(recipe, piece, planned.study.method.normalise)
            words, input_key = self._test(piece.trial)
            tags.append(Tag(digest([fit.key, input_key]), fit, words, piece.trial.allowed))
        return tags

    def versions(self, recipe: Recipe) -> dict[str, str]:
        """The libraries behind a tagger, and a checksum of its own source."""
        sources = [self._sources(member.use) for member in recipe.family()]
        libraries = sorted(item for each in sources for item in each.versions.items())
        return {"source": digest([*map(self._source_content, sources)])[:8], **dict(libraries)}

    def _source_content(self, sources: Sources) -> list[tuple[str, str]]:
        return sorted((file.name, self._content(file)) for file in sources.files)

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
        train = self._training_data(recipe, piece.trial, normalise)
        seed = recipe.limits.seed + (piece.seed_offset if recipe.learns else 0)
        inner = [leaf.key for leaf in leaves(options) if isinstance(leaf, Fit)]
        data = [(corpus_key(part.corpus), part.fingerprint) for part in train]
        key = digest([self._identity(recipe), inner, data, seed, recipe.limits.threads])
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

    def _training_data(self, recipe: Recipe, trial: Trial, normalise: bool) -> list[Selection]:
        if not recipe.traits.trainable:
            return []
        extra = map(self._suite.normalised, recipe.extra_train) if normalise else recipe.extra_train
        train = [*trial.train, *map(self._whole, extra)]
        if recipe.level == "coarse":
            return [replace(part, corpus=self._coarse(part.corpus)) for part in train]
        return train

    def _identify(self, recipe: Recipe) -> str:
        sources = self._sources(recipe.use)
        depends_on = recipe.traits.depends_on
        return digest(
            [
                [__version__, platform.python_version_tuple()[:2], sources.versions],
                self._source_content(sources),
                [self._content(each) if isinstance(each, Path) else each for each in depends_on],
                recipe.use,
                map_leaves(recipe.options, self._identify_option),
            ]
        )

    def _identify_option(self, leaf: Any) -> Any:
        if isinstance(leaf, Recipe):
            return None if leaf.name else self._identity(leaf)
        if isinstance(leaf, Corpus):
            return corpus_key(leaf)
        if isinstance(leaf, Path):
            self.files.update(files_under(leaf))
            return [leaf.name, self._content(leaf)]
        # Plain text can name a file too, as a script in a command's arguments does.
        if isinstance(leaf, str) and os.path.isfile(path := self._suite.folder / leaf):  # noqa: PTH113
            self.files.update([] if Path(leaf).is_absolute() else [path])
            return [leaf, self._content(path)]
        return to_jsonable_python(leaf, fallback=repr)

    def _find_sources(self, use: str) -> Sources:
        registry = self._suite.registry
        cls = registry.get("taggers", use)
        names = [
            base.__module__ for base in cls.__mro__ if not base.__module__.startswith("posbench.")
        ]
        modules = [registry.origins["taggers", use], *map(sys.modules.get, names)]
        sources = find_sources(modules, self._suite.folder, self._libraries)
        for name in cls.requires:
            sources.versions.update(
                (each.name, each.version) for each in metadata.distributions(name=name)
            )
        return sources


def _saves(recipe: Recipe) -> bool:
    own_part = recipe.traits.saves or not recipe.traits.trainable
    return own_part and all(_saves(inner) for inner in recipe.inner if not inner.name)


def _hints_as_data(allowed: Allowed | None) -> object:
    if allowed is None:
        return None
    numbers: dict[frozenset[str] | None, int] = {}
    rows = [[numbers.setdefault(choice, len(numbers)) for choice in row] for row in allowed]
    return rows, [choice and sorted(choice) for choice in numbers]
