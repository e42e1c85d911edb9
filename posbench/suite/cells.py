"""A suite laid out as cells: one tagger, one test corpus, one kind of training."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from posbench.core import limits
from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, blaming
from posbench.core.tagset import Tagset
from posbench.experiments.base import Selection, Trial
from posbench.report.records import Level, Setting
from posbench.suite.fairness import Fairness, emitted_tagset, require_comparable, require_same_tags
from posbench.suite.load import Study, Suite
from posbench.suite.recipes import Recipe


class Piece(NamedTuple):
    """One trial under one seed. The pieces of a run together cover its test sentences."""

    run: int
    trial: Trial
    seed_offset: int = 0
    train: Sequence[Selection] = ()
    """What the tagger learns from: the trial's data at the tagger's level, and its extra data."""

    @property
    def is_first(self) -> bool:
        return self.run == self.seed_offset == 0


@dataclass(frozen=True, eq=False)
class PlannedCell:
    setting: Setting
    tagger: str
    level: Level
    emits: Tagset | None
    pieces: Sequence[Piece]
    trained_on: Sequence[str] = ()
    extra_tokens: int = 0
    shared_sentences: int = 0
    contaminated_by: Sequence[str] = ()
    adapted_by: Sequence[str] = ()

    @property
    def corpus(self) -> Corpus:
        return self.pieces[0].trial.test.corpus


@dataclass(frozen=True)
class PlannedStudy:
    study: Study
    baseline: str | None
    cells: list[PlannedCell] = field(default_factory=list)


def plan_studies(suite: Suite) -> list[PlannedStudy]:
    """Every cell of every experiment. An unfair or impossible one raises `InputError`."""
    fairness, planned, room = Fairness(suite), [], limits.TASKS_PER_SUITE
    for study in suite.studies:
        with suite.file.at("experiments", study.position):
            per_trial = 2 * len(study.taggers) * study.method.seeds
            with blaming(f"kind '{study.entry.kind}'"):
                trials = list(islice(_trials(suite, study), room // per_trial + 1))
            room -= len(trials) * per_trial
            if room < 0:
                raise InputError(f"more than the limit of {limits.TASKS_PER_SUITE:,} tasks")
            planned.append(_plan_study(suite, study, trials, fairness))
    return planned


def _trials(suite: Suite, study: Study) -> Iterator[Trial]:
    corpora = suite.corpora
    if study.method.normalise:
        corpora = {name: suite.normalised(corpus) for name, corpus in corpora.items()}
    for trial in study.kind.plan(corpora, suite.seed):
        if not all(isinstance(part, Selection) for part in (*trial.train, trial.test)):
            raise TypeError("a Trial takes a list of Selections to train on, and one to test on")
        if trial.allowed is not None and not study.kind.oracle:
            raise InputError(f"kind '{study.entry.kind}' gives hints, so it must set oracle = True")
        yield trial


def _plan_study(
    suite: Suite, study: Study, trials: Sequence[Trial], fairness: Fairness
) -> PlannedStudy:
    recipes = {name: suite.taggers[name] for name in study.taggers}
    running = [name for name, each in recipes.items() if not (each.optional and each.unavailable)]
    baseline = study.method.baseline
    baseline = baseline if baseline in running else next(iter(running), None)
    planned = PlannedStudy(study, baseline)
    settings: dict[Setting, list[Trial]] = {}
    for trial in trials:
        key = Setting(study.entry.name, trial.test.corpus.name, trial.train_label, trial.condition)
        settings.setdefault(key, []).append(trial)
    for setting, folds in settings.items():
        fairness.require_scorable(folds)
        for name in running:
            # An oracle is measured against the baseline as it really is.
            if name == baseline and folds[0].allowed is not None and len(running) > 1:
                continue
            recipe = suite.recipe(name, setting.corpus)
            planned.cells.append(_cell(suite, study, setting, recipe, folds, fairness))
    return planned


def _cell(
    suite: Suite,
    study: Study,
    setting: Setting,
    recipe: Recipe,
    trials: Sequence[Trial],
    fairness: Fairness,
) -> PlannedCell:
    name, method, first = str(recipe.name), study.method, trials[0]
    train = [selection.corpus for selection in first.train] if recipe.learns else []
    own = [fairness.whole(corpus) for corpus in recipe.own_corpora]
    level: Level = "coarse" if "coarse" in (recipe.level, method.score) else "fine"
    emits = None
    if not recipe.unavailable:
        emits = emitted_tagset(recipe, train, suite.registry)
        require_comparable(name, emits, first.test.corpus, level)
        if level == "fine":
            require_same_tags(recipe, train, first.test.corpus)
    splits = list(dict.fromkeys(trial.split for trial in trials))
    seeds = range(method.seeds if recipe.learns or len(splits) > 1 else 1)
    # Under random splits a run is a split, and its seeds are summed within it.
    pieces = [
        Piece(
            splits.index(trial.split) if len(splits) > 1 else seed,
            trial,
            seed,
            suite.training_data(recipe, trial, method.normalise) or trial.train,
        )
        for seed in seeds
        for trial in trials
    ]
    return PlannedCell(
        setting,
        name,
        level,
        emits,
        pieces,
        trained_on=[corpus.name for corpus in (*train, *recipe.own_corpora)],
        extra_tokens=sum(corpus.tokens for corpus in recipe.extra_train),
        shared_sentences=sum(
            fairness.shared_sentences([*(trial.train if train else ()), *own], trial.test)
            for trial in trials
        ),
        contaminated_by=fairness.seen_before(recipe, first.test.corpus),
        adapted_by=fairness.adapted_by(recipe, first),
    )
