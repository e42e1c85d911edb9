"""Making the tagger of a fit task ready: loading it from the cache, or training it."""

import json
import random
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from posbench.core.errors import InputError
from posbench.core.files import mark_used, replacing
from posbench.core.prediction import Cost
from posbench.core.registry import Registry
from posbench.core.tagger import Tagger, checked_tags
from posbench.engine.store import DAMAGE
from posbench.engine.tasks import Fit
from posbench.engine.workspace import Workspace
from posbench.taggers.create import Factory
from posbench.taggers.options import family, map_leaves
from posbench.taggers.saving import pack, unpack

_TRAINING = "training.json"
_PROBED_SENTENCES = 20


class _Training(NamedTuple):
    seconds: float
    run: str
    contended: bool
    probe: list[list[str]] | None = None


def seed_libraries(seed: int) -> None:
    """A tagger that uses the global generators must not depend on what ran before it."""
    random.seed(seed)
    np.random.seed(seed)


def _probe(tagger: Tagger, fit: Fit) -> list[list[str]] | None:
    """Its tags for some training text, unless it wraps a tagger that may not take any text."""
    if not all(part.traits(part.options).trainable for part in family(tagger)):
        return None
    sample = (part.corpus.sentences[at] for part in fit.train for at in part.positions)
    words = [list(sentence.words) for sentence in islice(sample, _PROBED_SENTENCES)]
    seed_libraries(fit.seed)
    return checked_tags(words, tagger.annotate(words).tags)


@dataclass
class Models:
    """Makes the tagger of a fit ready, from the cache if it can, with those that it wraps."""

    workspace: Workspace
    registry: Registry
    cleanup: ExitStack
    load_seconds: float = 0.0
    _loading: str = field(default_factory=lambda: uuid.uuid4().hex)
    _trainings: list[_Training] = field(default_factory=list)
    ready: dict[str, Tagger] = field(default_factory=dict)

    def obtain(self, fit: Fit, keep: bool = True) -> Tagger:
        if fit.key not in self.ready:
            options = map_leaves(fit.options, self._with_inner)
            started = perf_counter()
            seed_libraries(fit.seed)
            folder = self._new_folder()
            tagger = Factory(self.registry, seed=fit.seed).create(fit.use, options)
            for part in self._own_parts(tagger):
                self.cleanup.callback(part.close)
            is_ready = not fit.train or (fit.saves and self._load(tagger, fit, folder))
            self.load_seconds += perf_counter() - started
            if not is_ready:
                self._train(tagger, fit, keep and fit.saves)
            self.ready[fit.key] = tagger
        return self.ready[fit.key]

    def cost(self, tag_seconds: float, reused: Sequence[Cost]) -> Cost:
        """Tags that were reused count for the time that they took, as they would in real use."""
        trainings, here = self._trainings, self.workspace
        earlier: list[_Training | Cost] = [*trainings, *reused]
        return Cost(
            train_seconds=sum(training.seconds for training in trainings) if trainings else None,
            load_seconds=self.load_seconds,
            tag_seconds=tag_seconds + sum(cost.tag_seconds for cost in reused),
            contended=here.contended or any(each.contended for each in earlier),
            run=here.run if all(each.run == here.run for each in earlier) else None,
            loading=self._loading,
        )

    def _with_inner(self, leaf: Any) -> Any:
        if not isinstance(leaf, Fit):
            return leaf
        shared = self.obtain(leaf)
        vars(shared)["fit"] = lambda corpora: None
        return shared

    def _own_parts(self, tagger: Tagger) -> Iterator[Tagger]:
        """The tagger, and the inner ones that it fits itself."""
        return family(tagger, without=self.ready.values())

    def _trained_parts(self, tagger: Tagger, folder: Path) -> Iterator[tuple[Tagger, Path]]:
        for number, part in enumerate(self._own_parts(tagger)):
            if part.traits(part.options).trainable:
                yield part, folder / str(number)

    def _load(self, tagger: Tagger, fit: Fit, folder: Path) -> bool:
        archive = self.workspace.store.model(fit.key)
        try:
            unpack(archive, folder)
            training = _Training(*json.loads((folder / _TRAINING).read_bytes()))
        except (*DAMAGE, InputError):
            return False
        for part, state in self._trained_parts(tagger, folder):
            part.load(state)
        # A `load` that forgets something must not make a score depend on the cache.
        if _probe(tagger, fit) != training.probe:
            return False
        mark_used(archive)
        self._trainings.append(training)
        return True

    def _train(self, tagger: Tagger, fit: Fit, save: bool) -> None:
        corpora = [part.load().labelled() for part in fit.train]
        started = perf_counter()
        tagger.fit(corpora)
        training = _Training(perf_counter() - started, self.workspace.run, self.workspace.contended)
        self._trainings.append(training)
        if not save:
            return
        started = perf_counter()
        training = training._replace(probe=_probe(tagger, fit))
        self.load_seconds += perf_counter() - started
        # A full disk costs the cache entry, not the result.
        with suppress(OSError):
            folder = self._new_folder()
            for part, state in self._trained_parts(tagger, folder):
                state.mkdir()
                part.save(state)
            (folder / _TRAINING).write_text(json.dumps(training), encoding="utf-8")
            with replacing(self.workspace.store.model(fit.key)) as draft:
                pack(folder, draft)

    def _new_folder(self) -> Path:
        folder = tempfile.TemporaryDirectory(dir=self.workspace.scratch, ignore_cleanup_errors=True)
        return Path(self.cleanup.enter_context(folder))
