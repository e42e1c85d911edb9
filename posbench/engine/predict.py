"""The engine's one entrance: tag tasks in, a prediction or a failure for each out."""

import os
import tempfile
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from posbench.core.errors import InputError
from posbench.core.files import cache_folder
from posbench.core.prediction import Prediction
from posbench.engine.events import Event, Failed, Fitted, Tagged
from posbench.engine.footprint import Footprint
from posbench.engine.orders import Order
from posbench.engine.plan import local_footprints
from posbench.engine.schedule import Runner, jobs_for, run_jobs
from posbench.engine.store import Store
from posbench.engine.tasks import Job, Tag
from posbench.engine.workspace import Workspace
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe

# The cluster's own scheduler decides what runs; this only bounds how much it is handed at once.
_JOBS_HANDED_TO_A_CLUSTER = 256

Progress = Callable[[int, int, Sequence[str]], None]
"""Told the tasks done, the tasks to do in all, and the taggers at work."""


@dataclass(frozen=True)
class Resources:
    jobs: int | None = None
    cache: bool = True
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise InputError("jobs must be at least 1")
        if self.scheduler and not find_spec("distributed"):
            raise InputError('a scheduler needs Dask: pip install ".[dask]" in a posbench checkout')

    @property
    def cores(self) -> int:
        if self.scheduler:
            return self.jobs or _JOBS_HANDED_TO_A_CLUSTER
        if hasattr(os, "sched_getaffinity"):
            return self.jobs or len(os.sched_getaffinity(0))
        return self.jobs or os.cpu_count() or 1


class Engine:
    """Runs one suite's tasks, here or on a cluster, until `cleanup` is closed."""

    suite: Suite
    """With its taggers' traits as they are where the tasks will run."""
    footprints: Mapping[Recipe, Footprint]

    def __init__(self, suite: Suite, resources: Resources, cleanup: ExitStack) -> None:
        self.run = uuid.uuid4().hex
        self.cache_problem: str | None = None
        self._cores, self._cleanup = resources.cores, cleanup
        folder = tempfile.TemporaryDirectory(prefix="posbench-", ignore_cleanup_errors=True)
        scratch = Path(cleanup.enter_context(folder))
        self._store = Store(cache_folder() if resources.cache else scratch, scratch)
        self._workspace = Workspace(
            self.run, True, self._store, scratch, suite.folder, suite.registry.plugins
        )
        self._cluster: Runner | None = None
        if resources.scheduler:
            from posbench.engine.cluster import Cluster
            from posbench.engine.survey import surveyed

            self._cluster = cluster = Cluster(resources.scheduler, self._workspace, suite)
            cleanup.callback(cluster.close)
            self.suite, self.footprints = surveyed(suite, cluster.survey)
        else:
            self.suite, self.footprints = suite, local_footprints(suite)

    def predict(self, tasks: Iterable[Tag], progress: Progress) -> dict[str, Prediction | Failed]:
        """By key. Each result is cached as it comes, so a stopped run resumes."""
        by_key = {task.key: task for task in tasks}
        results: dict[str, Prediction | Failed] = {
            key: cached for key in by_key if (cached := self._store.read(key))
        }
        if pending := [task for key, task in by_key.items() if key not in results]:
            results |= self._compute(pending, progress)
        return results | _with_whole_peaks(by_key.values(), results, self._store)

    def _compute(self, tasks: Sequence[Tag], progress: Progress) -> dict[str, Prediction | Failed]:
        results: dict[str, Prediction | Failed] = {}
        jobs = jobs_for(tasks, self._store)
        orders = {job: Order.of(job, self._workspace) for job in jobs}

        def show(running: Sequence[Job]) -> None:
            progress(len(results), len(tasks), [job.fit.name for job in running])

        for job, event in run_jobs(orders, self._cluster or self._pool(jobs), self._cores, show):
            if isinstance(event, Tagged):
                results[event.key] = event.prediction
            elif isinstance(event, Failed):
                for key in [event.key] if event.key else orders[job].tags:
                    results.setdefault(key, event)
            self._keep(job, event)
        return results

    def _pool(self, jobs: Sequence[Job]) -> Runner:
        """Imported late: a run that the cache answers starts no process."""
        from posbench.engine.pool import Pool

        workspace = replace(self._workspace, contended=min(self._cores, len(jobs)) > 1)
        return self._cleanup.enter_context(closing(Pool(workspace)))

    def _keep(self, job: Job, event: Event) -> None:
        try:
            if isinstance(event, Tagged):
                self._store.write(event.key, event.prediction)
            elif isinstance(event, Fitted) and job.keeps_model and job.fit.saves:
                self._store.note_peak(job.fit.key, event.peak_memory_mb)
        except OSError as error:
            self.cache_problem = error.strerror


def _with_whole_peaks(
    tasks: Iterable[Tag], results: Mapping[str, Prediction | Failed], store: Store
) -> dict[str, Prediction]:
    """A model, and those that it wraps, may have been trained by another process or run."""
    done = [(task, each) for task in tasks if isinstance(each := results[task.key], Prediction)]
    measured: dict[str, float] = {}
    for task, each in done:
        own = each.cost.peak_memory_mb if each.cost else None
        measured[task.fit.key] = max(measured.get(task.fit.key, 0), own or 0)
    peak = cache(lambda fit: max(measured.get(fit.key, 0), store.peak(fit.key)))
    return {
        task.key: replace(
            each,
            cost=replace(each.cost, peak_memory_mb=max(map(peak, (task.fit, *task.fit.inner())))),
        )
        for task, each in done
        if each.cost
    }
