"""The engine's one entrance: tag tasks in, a prediction or a failure for each out."""

import os
import tempfile
import uuid
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

from posbench.core.errors import InputError
from posbench.core.files import cache_folder
from posbench.core.prediction import Prediction
from posbench.engine.events import Failed, Tagged
from posbench.engine.orders import Order
from posbench.engine.schedule import Runner, jobs_for, run_jobs
from posbench.engine.sources import Libraries, find_sources
from posbench.engine.store import Store
from posbench.engine.tasks import Job, Tag
from posbench.engine.workspace import Workspace
from posbench.suite.load import Suite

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


@dataclass
class Results:
    run: str = field(default_factory=lambda: uuid.uuid4().hex)
    by_key: dict[str, Prediction | Failed] = field(default_factory=dict)
    cache_problem: str | None = None


def predict(
    suite: Suite, tasks: Iterable[Tag], files: set[Path], resources: Resources, progress: Progress
) -> Results:
    """Run what the cache lacks. Each result is cached as it comes, so a stopped run resumes."""
    results = Results()
    with tempfile.TemporaryDirectory(prefix="posbench-", ignore_cleanup_errors=True) as scratch:
        store = Store(cache_folder() if resources.cache else Path(scratch))
        pending = []
        for key, task in {task.key: task for task in tasks}.items():
            if cached := store.read(key):
                results.by_key[key] = cached
            else:
                pending.append(task)
        if not pending:
            return results
        jobs, cached_count = jobs_for(pending, store), len(results.by_key)
        contended = bool(resources.scheduler) or min(resources.cores, len(jobs)) > 1
        workspace = Workspace(
            results.run, contended, store, Path(scratch), suite.folder, suite.registry.plugins
        )
        orders = {job: Order.of(job, workspace) for job in jobs}

        def show(running: Sequence[Job]) -> None:
            done = len(results.by_key) - cached_count
            progress(done, len(pending), [job.fit.name for job in running])

        with closing(_runner(resources, workspace, suite, files)) as runner:
            for job, event in run_jobs(orders, runner, resources.cores, show):
                if isinstance(event, Tagged):
                    _keep(event, store, results)
                elif isinstance(event, Failed):
                    for key in [event.key] if event.key else orders[job].tags:
                        results.by_key.setdefault(key, event)
    return results


def _keep(event: Tagged, store: Store, results: Results) -> None:
    results.by_key[event.key] = event.prediction
    try:
        store.write(event.key, event.prediction)
    except OSError as error:
        results.cache_problem = error.strerror


def _runner(resources: Resources, workspace: Workspace, suite: Suite, files: set[Path]) -> Runner:
    """Imported late: a run that the cache answers starts no process."""
    if not resources.scheduler:
        from posbench.engine.pool import Pool

        return Pool(workspace)
    from posbench.engine.cluster import Cluster

    plugins = find_sources(suite.registry.from_files, suite.folder, Libraries()).files
    return Cluster(resources.scheduler, workspace, files | plugins)
