"""Asking a cluster's worker about a suite's taggers, since its libraries need not be ours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.registry import Registry
from posbench.core.tagger import Tagger, Traits
from posbench.engine.footprint import Footprint, Footprints
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.taggers.create import Factory
from posbench.taggers.options import map_leaves

Findings = Sequence[tuple[Traits, Footprint | None]]


def _survey(taggers: Sequence[tuple[str, Mapping[str, Any]]], registry: Registry) -> Findings:
    """On the worker, whose working folder stands for the suite's."""
    footprints = Footprints(registry, Path.cwd())
    found: list[tuple[Traits, Footprint | None]] = []
    for use, given in taggers:
        try:
            cls, options = Factory(registry).validate(use, given)
        except InputError:
            missing = f"the cluster's workers lack the plugin '{use}', or a file that it needs"
            found.append((Traits(False, False, unavailable=missing), None))
            continue
        traits = cls.traits(options)
        footprint = None if traits.unavailable else footprints.of(use, traits)
        found.append((replace(traits, depends_on=()), footprint))
    return found


def surveyed(
    suite: Suite, ask: Callable[[Callable[[Registry], Findings]], Findings]
) -> tuple[Suite, Mapping[Recipe, Footprint]]:
    """The suite with the traits that its taggers have where `ask` is answered."""
    recipes = [recipe for recipe in suite.every_recipe() if not recipe.fault]
    survey = partial(
        _survey, [(recipe.use, map_leaves(recipe.options, _stand_in)) for recipe in recipes]
    )
    findings = dict(zip(recipes, ask(survey), strict=True))
    footprints: dict[Recipe, Footprint] = {}

    @cache
    def there(recipe: Recipe) -> Recipe:
        traits, footprint = findings.get(recipe, (recipe.traits, None))
        options = map_leaves(recipe.options, lambda x: there(x) if isinstance(x, Recipe) else x)
        variants = {corpus: there(each) for corpus, each in recipe.per_corpus.items()}
        moved = replace(
            recipe,
            traits=traits,
            options=options,
            per_corpus=variants,
            grid=[*map(there, recipe.grid)],
        )
        footprints.update({moved: footprint} if footprint else {})
        return moved

    taggers = {name: there(recipe) for name, recipe in suite.taggers.items()}
    return replace(suite, taggers=taggers), footprints


def _stand_in(leaf: Any) -> Any:
    """Traits must not look into the taggers and corpora that options name."""
    if isinstance(leaf, Recipe):
        return Tagger()
    return Corpus("", ()) if isinstance(leaf, Corpus) else leaf
