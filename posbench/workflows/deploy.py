"""A suite's tagger, trained as the suite trains it, for use outside the comparison."""

import atexit
import tempfile
from contextlib import ExitStack, chdir
from dataclasses import replace
from os import PathLike
from pathlib import Path

from posbench.core.errors import InputError, did_you_mean
from posbench.core.files import cache_folder
from posbench.core.tagger import Tagger
from posbench.engine.models import Models
from posbench.engine.plan import Planner, local_footprints
from posbench.engine.store import Store
from posbench.engine.workspace import Workspace
from posbench.experiments.base import Selection
from posbench.suite.cells import Piece, plan_studies
from posbench.suite.load import load_suite


def train_from_suite(
    suite: str | PathLike[str],
    tagger: str,
    experiment: str | None = None,
    test_corpus: str | None = None,
) -> Tagger:
    """The tagger, trained on the whole of an experiment's training corpora or found in the cache.

    `test_corpus` picks the options that the suite gives it for that corpus.
    """
    loaded = load_suite(suite, [tagger], [experiment] if experiment else [])
    if test_corpus and test_corpus not in loaded.corpora:
        hint = did_you_mean(test_corpus, loaded.corpora)
        raise InputError(f"unknown corpus '{test_corpus}'. {hint}")
    recipe = loaded.recipe(tagger, test_corpus or "")
    if recipe.unavailable:
        raise InputError(f"tagger '{tagger}' cannot run: {recipe.unavailable}")
    choices = {
        cell.setting.train: (cell.pieces[0].trial, planned.study.method.normalise)
        for planned in plan_studies(loaded)
        for cell in planned.cells
        if test_corpus in (None, cell.setting.corpus)
    }
    if not choices or (len(choices) > 1 and recipe.learns):
        raise InputError(
            f"tagger '{tagger}' has {len(choices)} training sets here ({', '.join(choices)}). "
            "Name an experiment or a test corpus that leaves one."
        )
    trial, normalise = next(iter(choices.values()))
    whole = replace(trial, train=[Selection(part.corpus) for part in trial.train])
    fit = Planner(loaded, local_footprints(loaded)).fit(recipe, Piece(0, whole), normalise)

    with ExitStack() as cleanup, chdir(loaded.folder):
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="posbench-")))
        workspace = Workspace("", False, Store(cache_folder(), scratch), scratch, loaded.folder, ())
        trained = Models(workspace, loaded.registry, cleanup).obtain(fit)
        atexit.register(cleanup.pop_all().close)
    return trained
