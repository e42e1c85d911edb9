"""Making a model's tagger ready: loading it from the cache, or training it."""

import tempfile
import uuid
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

from posbench.core.errors import InputError
from posbench.core.files import mark_used, replacing
from posbench.core.registry import Registry
from posbench.core.tagger import Tagger, checked_tags
from posbench.engine.store import DAMAGE
from posbench.engine.tasks import Cost, Model
from posbench.engine.workspace import Workspace
from posbench.taggers.create import Factory
from posbench.taggers.options import family, map_leaves
from posbench.taggers.saving import pack, restore
from posbench.taggers.tagging import seed_libraries

_PROBED_SENTENCES = 20


def _probe(tagger: Tagger, model: Model) -> list[list[str]] | None:
    """Its tags for some training text, unless it wraps a tagger that may not take any text."""
    if not all(part.traits(part.options).trainable for part in family(tagger)):
        return None
    sample = (part.corpus.sentences[at] for part in model.train for at in part.positions)
    words = [list(sentence.words) for sentence in islice(sample, _PROBED_SENTENCES)]
    seed_libraries(model.seed)
    return checked_tags(words, tagger.annotate(words).tags)


@dataclass
class Models:
    """Makes a model's tagger ready, from the cache if it can, with those that it wraps."""

    workspace: Workspace
    registry: Registry
    cleanup: ExitStack
    load_seconds: float = 0.0
    _loading: str = field(default_factory=lambda: uuid.uuid4().hex)
    _trainings: list[Cost] = field(default_factory=list)
    ready: dict[str, Tagger] = field(default_factory=dict)

    def obtain(self, model: Model, keep: bool = True) -> Tagger:
        if model.key not in self.ready:
            options = map_leaves(model.options, self._with_inner)
            started = perf_counter()
            seed_libraries(model.seed)
            folder = tempfile.TemporaryDirectory(
                dir=self.workspace.scratch, ignore_cleanup_errors=True
            )
            self.cleanup.enter_context(folder)
            factory = Factory(self.registry, seed=model.seed, layers=model.layers)
            tagger = factory.create(model.use, options)
            for part in family(tagger, without=self.ready.values()):
                self.cleanup.callback(part.close)
                part.wants_confidences = False
            is_ready = not model.train or (
                model.saves and self._load(tagger, model, Path(folder.name))
            )
            self.load_seconds += perf_counter() - started
            if not is_ready:
                self._train(tagger, model, keep and model.saves)
            self.ready[model.key] = tagger
        return self.ready[model.key]

    def cost(self, model: Model, tag_seconds: float, reused: Sequence[Cost]) -> Cost:
        """Tags that were reused count for the time that they took, as they would in real use."""
        trainings, here = self._trainings, self.workspace
        earlier = [*trainings, *reused]
        return Cost(
            train_seconds=sum(each.train_seconds or 0 for each in trainings) if trainings else None,
            load_seconds=self.load_seconds,
            tag_seconds=tag_seconds + sum(cost.tag_seconds for cost in reused),
            contended=here.contended or any(each.contended for each in earlier),
            run=here.run if all(each.run == here.run for each in earlier) else None,
            loading=self._loading,
            model=model.key,
        )

    def _with_inner(self, leaf: Any) -> Any:
        if not isinstance(leaf, Model):
            return leaf
        shared = self.obtain(leaf)
        vars(shared)["fit"] = lambda corpora: None
        return shared

    def _load(self, tagger: Tagger, model: Model, folder: Path) -> bool:
        archive = self.workspace.store.model(model.key)
        try:
            notes = restore(tagger, archive, folder, self.ready.values())
        except (*DAMAGE, InputError):
            return False
        # A `load` that forgets something must not make a score depend on the cache.
        if _probe(tagger, model) != notes["probe"]:
            return False
        mark_used(archive)
        self._trainings.append(Cost(*notes["cost"]))
        return True

    def _train(self, tagger: Tagger, model: Model, save: bool) -> None:
        corpora, here = [part.load().labelled() for part in model.train], self.workspace
        started = perf_counter()
        tagger.fit(corpora)
        self._trainings.append(
            cost := Cost(perf_counter() - started, 0, 0, here.contended, here.run, "")
        )
        if save:
            started = perf_counter()
            probe = _probe(tagger, model)
            self.load_seconds += perf_counter() - started
            # A full disk costs the cache entry, not the result.
            with suppress(OSError), replacing(here.store.model(model.key)) as draft:
                pack(tagger, draft, self.ready.values(), cost=cost, probe=probe)
