"""The worker processes of one machine."""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir

import psutil
from filelock import FileLock

from posbench.core.files import digest
from posbench.engine.events import Event, Failed, Fitted, Tagged
from posbench.engine.orders import Needs, Order
from posbench.engine.process import WorkerProcess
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

    def run(self, order: Order) -> Iterator[Event]:
        """A failed fit ends the job. After a failed tag task, a new process does the rest."""
        pending = list(order.tags)
        with _gpu_turn() if order.needs.uses_gpu else nullcontext():
            while worker := self._take(order.needs):
                is_fitted = is_healthy = False
                try:
                    for event in worker.run(order.packed, set(pending)):
                        is_fitted |= isinstance(event, Fitted)
                        is_healthy = not isinstance(event, Failed)
                        if isinstance(event, Tagged):
                            pending.pop(0)
                        if not isinstance(event, Failed) or not is_fitted:
                            yield event
                        elif pending:
                            yield replace(event, key=pending.pop(0))
                finally:
                    # An idle process would keep its share of the GPU's memory.
                    self._give_back(worker, is_healthy and not order.needs.uses_gpu)
                if not (is_fitted and pending):
                    return

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()

    def _take(self, needs: Needs) -> WorkerProcess | None:
        with self._lock:
            if self._closed:
                return None
            worker = next((each for each in self._idle if each.needs == needs), None)
            if worker:
                self._idle.remove(worker)
            elif self._idle:
                self._idle.pop(0).close()
            worker = worker or WorkerProcess(self._workspace, needs)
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
