"""The worker processes of one machine."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from tempfile import gettempdir

import psutil
from filelock import FileLock

from posbench.core.files import digest
from posbench.engine.process import WorkerProcess
from posbench.engine.tasks import Failed, Job, Reply
from posbench.engine.workspace import Workspace


class Pool:
    """Runs as many jobs at once as there are threads calling it, and reuses idle processes."""

    is_one_machine = True

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Iterator[Reply]:
        """A model that fails ends the job. After a failed task, a new process does the others."""
        pending = list(job.tasks)
        with _gpu_turn() if job.uses_gpu else nullcontext():
            while worker := self._take(job):
                is_ready = is_healthy = False
                try:
                    for key, result in worker.run(job, tuple(pending)):
                        if not (is_healthy := not isinstance(result, Failed)):
                            if is_ready and not pending:
                                break
                            key = pending.pop(0)[-1] if is_ready else job.model
                        elif pending and key == pending[0][-1]:
                            pending.pop(0)
                        is_ready |= is_healthy
                        yield key, result
                finally:
                    # An idle process would keep its share of the GPU's memory.
                    self._give_back(worker, is_healthy and not job.uses_gpu)
                if not (is_ready and pending):
                    return

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()

    def _take(self, job: Job) -> WorkerProcess | None:
        with self._lock:
            if self._closed:
                return None
            worker = next(
                (
                    each
                    for each in self._idle
                    if (each.tagger, each.limits) == (job.tagger, job.limits)
                ),
                None,
            )
            if worker:
                self._idle.remove(worker)
            elif self._idle:
                self._idle.pop(0).close()
            worker = worker or WorkerProcess(self._workspace, job)
            self._busy.add(worker)
            return worker

    def _give_back(self, worker: WorkerProcess, reusable: bool) -> None:
        with self._lock:
            self._busy.remove(worker)
            if reusable and not self._closed:
                self._idle.append(worker)
            else:
                worker.close()


def _gpu_turn() -> AbstractContextManager[object]:
    """One task at a time on this user's GPU, across runs and cluster workers alike."""
    owner = digest([psutil.Process().username(), os.environ.get("CUDA_VISIBLE_DEVICES")])
    return FileLock(Path(gettempdir()) / f"posbench-gpu-{owner[:8]}.lock")
