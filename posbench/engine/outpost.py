"""One run's files and worker processes on a machine of a Dask cluster."""

import shutil
import tempfile
import threading
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from distributed import get_worker

from posbench.engine.pool import Pool
from posbench.engine.store import Entries, Store
from posbench.engine.tasks import Job, Reply
from posbench.engine.workspace import Workspace

_lock = threading.Lock()
_outposts: dict[tuple[str, str], "_Outpost"] = {}


@dataclass(frozen=True, eq=False)
class Shipment:
    """The files of a run. Dask drops it when its client goes, and the outposts go with it."""

    workspace: Workspace
    files: Mapping[Path, tuple[bytes, int]]
    """The content and permissions of each."""


def run_job(
    shipment: Shipment, job: Job, corpora: Mapping[str, bytes], cached: Entries
) -> tuple[list[Reply], Entries]:
    """The replies to the job, and the model that it made if any."""
    worker = get_worker()
    with _lock:
        if (key := (shipment.workspace.run, worker.address)) not in _outposts:
            _outposts[key] = _Outpost(shipment, Path(worker.local_directory))
            weakref.finalize(shipment, _leave, key)
        outpost, cores = _outposts[key], _cores(worker.address, worker.state.nthreads)
        for name, content in corpora.items():
            if not (file := outpost.workspace.corpus_file(name)).exists():
                file.write_bytes(content)
    store = outpost.workspace.store
    store.take_in(cached)
    with cores.reserving(job.limits.threads):
        replies = list(outpost.pool.run(job))
    made = store.export([job.model])
    return replies, {key: model for key, model in made.items() if model != cached.get(key)}


def abandon(run: str) -> None:
    """End what still runs for a run that has stopped."""
    for key in [key for key in list(_outposts) if key[0] == run]:
        _leave(key)


def _leave(key: tuple[str, str]) -> None:
    if outpost := _outposts.pop(key, None):
        outpost.pool.close()
        shutil.rmtree(outpost.workspace.scratch, ignore_errors=True)


class _Outpost:
    def __init__(self, shipment: Shipment, parent: Path) -> None:
        scratch = Path(tempfile.mkdtemp(dir=parent))
        here = replace(
            shipment.workspace,
            store=Store(scratch, scratch),
            scratch=scratch,
            root=scratch / "files",
        )
        here.locate(here.suite_folder).mkdir(parents=True)
        for file, (content, mode) in shipment.files.items():
            (copy := here.locate(file)).parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(content)
            copy.chmod(mode)
        self.workspace, self.pool = here, Pool(here)


class _Cores:
    """Dask gives a task one of a worker's threads, however many cores the task will use."""

    def __init__(self, count: int) -> None:
        self._count, self._free = count, threading.Semaphore(count)
        # One task collects its cores at a time, or two could each wait for the other's.
        self._turn = threading.Lock()

    @contextmanager
    def reserving(self, wanted: int) -> Iterator[None]:
        wanted = min(wanted, self._count)
        with self._turn:
            for _ in range(wanted):
                self._free.acquire()
        try:
            yield
        finally:
            self._free.release(wanted)


@cache
def _cores(worker: str, count: int) -> _Cores:
    return _Cores(count)
