"""Choosing among the grid of a tagger's options, on sentences that are not the test ones."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, reduce
from statistics import fmean

from posbench.core.errors import InputError
from posbench.engine.plan import Planner
from posbench.engine.predict import Engine, Progress
from posbench.engine.tasks import Failed, Tagged
from posbench.experiments.base import Selection, Trial
from posbench.experiments.folds import joined, units_of
from posbench.scoring.encoding import Encoder
from posbench.scoring.marking import in_both, mark
from posbench.scoring.rubric import Method, Rubric
from posbench.suite.fairness import emitted_tagset
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.suite.shelf import Layers

Use = tuple[Recipe, Trial, Method, Layers]

_HELD_OUT_ONE_IN = 10


def tune(engine: Engine, uses: Iterable[Use], progress: Progress) -> None:
    """Give the engine's planner the accuracy of each point of every grid that these involve."""
    suite, planner, encoder, held_out = engine.suite, engine.planner, Encoder(), cache(_held_out)
    trials: dict[object, Use] = {}
    for recipe, trial, method, layers in uses:
        for tuned in (member for member in recipe.family() if member.grid):
            if trial.dev and trial.dev.corpus.layers.keys() >= {*layers}:
                dev = Trial(trial.train, trial.dev)
            else:
                dev = held_out(tuple(trial.train), layers)
            trials.setdefault(planner.occasion(tuned, trial, layers), (tuned, dev, method, layers))
    tasks = {
        occasion: [planner.task(point, dev, method, layers) for point in tuned.grid]
        for occasion, (tuned, dev, method, layers) in trials.items()
    }
    results = engine.predict((task for own in tasks.values() for task in own), progress)
    for occasion, use in trials.items():
        answers = (results[task.key] for task in tasks[occasion])
        planner.tried[occasion] = [_accuracy(suite, use, each, encoder) for each in answers]


def tried(
    planner: Planner,
    recipe: Recipe,
    trials: Sequence[Trial],
    layers: Layers,
    grid: Sequence[object],
) -> list[dict[str, object]]:
    """For each point of the grid, its mean accuracy over a cell's folds and how often it won."""
    folds = [trial for trial in trials if not trial.seed]
    found = zip(
        *(planner.tried[planner.occasion(recipe, each, layers)] for each in folds), strict=True
    )
    choices = [planner.choice(recipe, trial, layers) for trial in folds]
    return [
        {
            "options": options,
            "accuracy": None if None in own else fmean(own),
            "chosen": choices.count(at),
        }
        for at, (options, own) in enumerate(zip(grid, found, strict=True))
    ]


def _held_out(train: Sequence[Selection], layers: Layers) -> Trial:
    """Every tenth document or block of the first training corpus is taken out to test on."""
    first = next((part for part in train if part.corpus.layers.keys() >= {*layers}), None)
    given = set(first.positions) if first else set()
    units = (
        [at for at in unit if at in given] for unit in (units_of(first.corpus) if first else ())
    )
    if not first or len(kept := list(filter(None, units))) < 2:
        raise InputError("`tune` needs a dev split, or enough training data to hold some out")
    tested = joined(kept[:0:-_HELD_OUT_ONE_IN][::-1])
    rest = Selection(first.corpus, sorted(given.difference(tested)))
    return Trial(
        [rest if part is first else part for part in train], Selection(first.corpus, tested)
    )


def _accuracy(suite: Suite, use: Use, answer: Tagged | Failed, encoder: Encoder) -> float | None:
    """The share of tokens that are right in all the layers of one pass."""
    if isinstance(answer, Failed):
        return None
    recipe, trial, method, layers = use
    rubric, outcomes = Rubric(method, {}, frozenset()), []
    for name, layer in zip(layers or [""], answer.layers, strict=True):
        shown = suite.shelf.trial_on(trial, (name,) if name else ())
        emits = emitted_tagset(recipe, [part.corpus for part in shown.train], suite, method, name)
        level = "coarse" if "coarse" in (recipe.level, method.score) else recipe.level
        outcomes.append(
            mark(replace(shown, train=()), replace(layer, tagset=emits), rubric, encoder, level)
        )
    correct = reduce(in_both, outcomes).correct
    return float(correct.mean()) if len(correct) else None
