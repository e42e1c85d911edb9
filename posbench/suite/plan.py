"""An experiment laid out as cells: one tagger on one layer of one test corpus, trained one way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from posbench.core import limits
from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, blaming
from posbench.core.grouping import grouped
from posbench.core.memory import garbage_collection_paused
from posbench.core.tagset import Tagset
from posbench.corpora.layers import FEATS, UPOS, XPOS, layers_in, note_missing_layers, usual_name
from posbench.corpora.options import ALL_LAYERS
from posbench.experiments.base import Selection, Trial
from posbench.report.records import Cell, Level, Setting
from posbench.suite.fairness import (
    Fairness,
    emitted_tagset,
    public_reason,
    require_comparable,
    require_same_tags,
    require_scorable,
)
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.suite.schema import ExperimentEntry
from posbench.suite.shelf import Layers

Notify = Callable[[str], None]


class Plan(NamedTuple):
    """A cell that is still to be counted, and what that takes."""

    cell: Cell
    trials: Sequence[Trial]
    """One for each fold and seed, with all the layers of the experiment."""
    layers: Layers = ()
    """Those that the tagger gives in the same pass as the cell's."""
    emits: Tagset | None = None
    refusal: tuple[str, str] | None = None
    """Why the cell fails without being run: in words fit to publish, and in full."""


@garbage_collection_paused()
def plan_suite(suite: Suite, notify: Notify = lambda _: None) -> dict[str, list[Plan]]:
    """The cells of each experiment. An unfair or impossible one raises `InputError`."""
    fairness, plans, room = Fairness(suite), {}, limits.TASKS_PER_SUITE
    for entry in suite.experiments:
        with suite.at(entry):
            per_trial = 2 * len(entry.taggers) * entry.seeds * max(1, len(entry.layers))
            trials = trials_of(suite, entry, room // per_trial + 1)
            room -= len(trials) * per_trial
            if room < 0:
                raise InputError(f"more than the limit of {limits.TASKS_PER_SUITE:,} tasks")
            plans[entry.name] = list(_plans(suite, entry, trials, fairness, notify))
    return plans


def trials_of(suite: Suite, entry: ExperimentEntry, most: int) -> list[Trial]:
    kind, corpora = suite.kinds[entry.name], suite.corpora_of(entry)
    with blaming(f"kind '{entry.kind}'"):
        trials = list(islice(kind.plan(corpora, suite.seed), most))
        for trial in trials:
            if not all(isinstance(part, Selection) for part in (*trial.train, trial.test)):
                raise TypeError(
                    "a Trial takes a list of Selections to train on, and one to test on"
                )
            if trial.allowed is not None and not kind.oracle:
                raise InputError(f"kind '{entry.kind}' gives hints, so it must set oracle = True")
    return trials


def passes(
    suite: Suite, recipe: Recipe, layers: dict[str, Tagset | None], train: Sequence[Corpus]
) -> list[Layers]:
    """Which of these layers a tagger gives, grouped by the passes in which it gives them."""
    traits = recipe.traits
    if not layers:
        return [()]
    if recipe.level == "coarse" and len(layers) > 1:
        layers = {name: tagset for name, tagset in layers.items() if tagset and tagset.classes}
    if given := tuple(name for name in layers if traits.any_layers or name in traits.layers):
        # Layers are learnt together only from the same corpora, so that none is left out.
        sources = [[name in corpus.layers for corpus in train] for name in given]
        keys = given if recipe.level == "coarse" else map(str, sources)
        together = grouped(zip(keys, given, strict=True)).values() if traits.trainable else [given]
        return list(map(tuple, together))
    if traits.layers and layers.keys() <= {UPOS, XPOS, FEATS}:
        return []
    if traits.keeps_inner_tagset and recipe.inner:
        return [(name,) for each in passes(suite, recipe.inner[0], layers, train) for name in each]
    if len(layers) == 1 or recipe.unavailable or (recipe.learns and not traits.tagset):
        return [(name,) for name in layers]
    if not traits.tagset:
        return [tuple(layers)[:1]] if layers else []
    own = suite.registry.get("tagsets", traits.tagset)
    alike = [name for name, tagset in layers.items() if tagset and tagset.family == own.family]
    return [(name,) for name in alike[:1] or layers.keys() & {usual_name((), own)}]


def _plans(
    suite: Suite,
    entry: ExperimentEntry,
    trials: Sequence[Trial],
    fairness: Fairness,
    notify: Notify,
) -> Iterator[Plan]:
    running, baseline, has_cells = suite.running(entry), suite.baseline(entry), False
    settings = grouped(
        (Setting(entry.name, trial.test.corpus.name, trial.train_label, trial.condition), trial)
        for trial in trials
    )
    parts = (part for trial in trials for part in (trial.test, *trial.train))
    note_missing_layers(entry.layers, [part.corpus for part in parts], notify)
    of_tagger = _or_refused if suite.kinds[entry.name].own_splits else _of_tagger
    for setting, folds in settings.items():
        train, test = [part.corpus for part in folds[0].train], folds[0].test.corpus
        layers = layers_in(entry.layers, test, train)
        if entry.layers and not layers:
            continue
        if of_tagger is _of_tagger:
            _require_scorable(suite, folds, layers)
        unhinted = None
        if folds[0].allowed is not None:
            # An oracle is measured against the baseline as it really is.
            unhinted = next((each.condition for each in trials if each.allowed is None), None)
        plans = [
            plan
            for name in running
            if name != baseline or folds[0].allowed is None or len(running) == 1
            for plan in of_tagger(suite, entry, setting, name, folds, layers, fairness, unhinted)
        ]
        for name in running if folds[0].allowed is None else ():
            given = {plan.cell.layer for plan in plans if plan.cell.tagger == name}
            for layer in (layer for layer in layers if layer not in given):
                notify(f"{name} does not give {layer}, so it is left out of that layer.")
        order = [*layers, "", ALL_LAYERS]
        yield from sorted(plans, key=lambda plan: order.index(plan.cell.layer))
        has_cells = True
    if entry.layers and not has_cells:
        raise InputError(f"no corpus of '{entry.name}' has any of {', '.join(entry.layers)}")


def _require_scorable(suite: Suite, folds: Sequence[Trial], layers: Iterable[str]) -> None:
    for layer in layers or [""]:
        require_scorable([suite.shelf.trial_on(each, (layer,) if layer else ()) for each in folds])


def _or_refused(
    suite: Suite,
    entry: ExperimentEntry,
    setting: Setting,
    name: str,
    folds: Sequence[Trial],
    layers: dict[str, Tagset | None],
    *rest: Any,
) -> list[Plan]:
    """A tagger's cells, which fail where other kinds would refuse the whole suite."""
    try:
        _require_scorable(suite, folds, layers)
        return _of_tagger(suite, entry, setting, name, folds, layers, *rest)
    except InputError as error:
        recipe = suite.recipe(name, setting.corpus)
        refusal = public_reason(folds[0], recipe), str(error)
    given = [layer for together in passes(suite, recipe, layers, ()) for layer in together or [""]]
    given += [ALL_LAYERS] if len(entry.layers) > 1 and len(given) == len(layers) else []
    cells = (Cell.planned(setting._replace(layer=layer), name) for layer in given)
    return [Plan(cell, folds, refusal=refusal) for cell in cells]


def _of_tagger(
    suite: Suite,
    entry: ExperimentEntry,
    setting: Setting,
    name: str,
    folds: Sequence[Trial],
    layers: dict[str, Tagset | None],
    fairness: Fairness,
    baseline_condition: str | None,
) -> list[Plan]:
    recipe = suite.recipe(name, setting.corpus)
    own = [fairness.whole(corpus) for corpus in recipe.own_corpora]
    facts: dict[str, Any] = {
        "baseline_condition": baseline_condition,
        "train_tokens": sum(corpus.tokens for corpus in recipe.extra_train),
        "contaminated_by": fairness.seen_before(recipe, folds[0].test.corpus),
        "adapted_by": fairness.adapted_by(recipe, folds[0]),
    }
    varies = recipe.learns or len({trial.split for trial in folds}) > 1
    seeds = range(1, entry.seeds if varies else 1)
    trials = [*folds, *(replace(trial, seed=seed) for seed in seeds for trial in folds)]
    plans, extra_train = [], suite.extra_train(recipe, entry, ())
    for together in passes(
        suite, recipe, layers, [*(part.corpus for part in folds[0].train), *extra_train]
    ):
        for layer in together or [""]:
            first = suite.shelf.trial_on(folds[0], alone := (layer,) if layer else ())
            train = [part.corpus for part in first.train] if recipe.learns else []
            has_classes = len(layers) < 2 or bool((tagset := layers[layer]) and tagset.classes)
            is_coarse = has_classes and "coarse" in (recipe.level, entry.score)
            level: Level = "coarse" if is_coarse else "fine"
            emits = None
            if not recipe.unavailable:
                emits = emitted_tagset(recipe, train, suite, entry, layer)
                require_comparable(name, emits, first.test.corpus, level)
                if level == "fine":
                    extra = suite.extra_train(recipe, entry, alone)
                    require_same_tags(recipe, [*train, *extra], first.test.corpus)
            trained_on = [corpus.name for corpus in (*train, *recipe.own_corpora)]
            where = setting._replace(layer=layer)
            cell = Cell.planned(where, name, level=level, trained_on=trained_on, **facts)
            plans.append(Plan(cell, trials, together, emits))
    if len(entry.layers) > 1 and len(plans) == len(layers):
        level = min(plan.cell.level for plan in plans)
        joint = plans[0].cell.model_copy(update={"layer": ALL_LAYERS, "level": level})
        plans.append(Plan(joint, trials))
    shared = sum(
        fairness.shared_sentences([*(trial.train if recipe.learns else ()), *own], trial.test)
        for trial in folds
    )
    counted = {"shared_sentences": shared}
    return [plan._replace(cell=plan.cell.model_copy(update=counted)) for plan in plans]
