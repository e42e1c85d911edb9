"""The engine's one entrance: tasks in, and tags or a failure for each out."""

import os
import tempfile
import uuid
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from posbench.core.errors import InputError
from posbench.core.files import cache_folder
from posbench.core.grouping import grouped
from posbench.engine.footprint import Footprint
from posbench.engine.plan import Planner, local_footprints
from posbench.engine.schedule import Runner, jobs_for, run_jobs
from posbench.engine.store import Store
from posbench.engine.tasks import Failed, Job, Model, Tagged, Task
from posbench.engine.workspace import Workspace
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe

# The cluster's own scheduler decides what runs; this only bounds how much it is handed at once.
_JOBS_HANDED_TO_A_CLUSTER = 256

Progress = Callable[[int, int, Sequence[str]], None]
"""Told the chunks done, the chunks to do in all, and the taggers at work."""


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
        self.workspace = Workspace(
            self.run, True, self._store, scratch, suite.folder, suite.registry.plugins
        )
        self._cluster: Runner | None = None
        if resources.scheduler:
            from posbench.engine.cluster import Cluster
            from posbench.engine.survey import surveyed

            self._cluster = cluster = Cluster(resources.scheduler, self.workspace, suite)
            cleanup.callback(cluster.close)
            self.suite, self.footprints = surveyed(suite, cluster.ask)
        else:
            self.suite, self.footprints = suite, local_footprints(suite)
        self.planner = Planner(self.suite, self.footprints)

    def predict(
        self, tasks: Iterable[Task], progress: Progress, wanted: Sequence[Model] = ()
    ) -> dict[str, Tagged | Failed]:
        """By each task's key. Every chunk is cached as it comes, so a stopped run resumes.

        The `wanted` models are left in the cache, and one that fails is among the results.
        """
        distinct = list({task.key: task for task in tasks}.values())
        keys = [key for task in distinct for key in task.chunks]
        done: dict[str, Any] = {key: chunk for key in keys if (chunk := self._store.read(key))}
        if jobs := jobs_for(distinct, done, wanted, self.workspace):
            self._compute(jobs, done, progress)
        results = {each.key: done[each.key] for each in wanted if each.key in done}
        for task in distinct:
            chunks = [done.get(key) or done.get(task.model.key) for key in task.chunks]
            failed = next((each for each in chunks if isinstance(each, Failed)), None)
            results[task.key] = failed or Tagged.joined([done[key] for key in task.chunks])
        return results | _with_whole_peaks(distinct, results, self._store)

    def _compute(self, jobs: Sequence[Job], done: dict[str, Any], progress: Progress) -> None:
        """Add to `done` each chunk, and the failure of any model."""
        cached, total = len(done), sum(len(task) for job in jobs for task in job.tasks)

        def show(running: Sequence[Job]) -> None:
            progress(min(len(done) - cached, total), total, [job.tagger for job in running])

        runner = self._cluster or self._pool(jobs)
        for job, (key, result) in run_jobs(jobs, runner, self._cores, show):
            done |= {key: result} if isinstance(result, Tagged | Failed) else {}
            try:
                if isinstance(result, Tagged):
                    self._store.write(key, result)
                elif isinstance(result, float) and job.keeps_model:
                    self._store.note_peak(key, result)
            except OSError as error:
                self.cache_problem = error.strerror

    def _pool(self, jobs: Sequence[Job]) -> Runner:
        """Imported late: a run that the cache answers starts no process."""
        from posbench.engine.pool import Pool

        workspace = replace(self.workspace, contended=min(self._cores, len(jobs)) > 1)
        return self._cleanup.enter_context(closing(Pool(workspace)))


def _with_whole_peaks(
    tasks: Iterable[Task], results: Mapping[str, Tagged | Failed], store: Store
) -> dict[str, Tagged]:
    """A model, and those that it wraps, may have been trained by another process or run."""
    done = [(task, each) for task in tasks if isinstance(each := results[task.key], Tagged)]
    measured = grouped((t.model.key, c.peak_memory_mb) for t, each in done for c in each.costs)
    peak = cache(lambda model: max([*measured.get(model.key, ()), store.peak(model.key)]))
    revised = {}
    for task, each in done:
        most = max(map(peak, (task.model, *task.model.inner())))
        revised[task.key] = each._replace(
            costs=[c._replace(peak_memory_mb=most) for c in each.costs]
        )
    return revised
