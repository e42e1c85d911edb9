"""Running jobs on a dask.distributed cluster, with no shared file system."""

import logging
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker

from posbench.core.errors import InputError
from posbench.core.files import files_under
from posbench.core.registry import Registry
from posbench.engine.outpost import Shipment, abandon, run_job
from posbench.engine.sources import Libraries, find_sources
from posbench.engine.tasks import Failed, Job, Reply
from posbench.engine.workspace import Workspace
from posbench.suite.load import Suite
from posbench.taggers.options import Limits, leaves

_CONNECT_SECONDS = 10
_WATCH_SECONDS = 2


class Cluster:
    """Corpora and files travel as the results of tasks, which Dask forgets when its client goes.

    A worker plugin would outlive a killed client, and reach workers that join later.
    """

    is_one_machine = False

    def __init__(self, address: str, workspace: Workspace, suite: Suite) -> None:
        self._address, self._workspace = address, workspace
        self._corpora: dict[str, Any] = {}
        self._lock, self._closed = threading.Lock(), threading.Event()
        with ExitStack() as cleanup:
            cleanup.enter_context(_without_dasks_tracebacks())
            try:
                self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError) as error:
                raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
            cleanup.callback(self._client.close)
            files = {file: (file.read_bytes(), file.stat().st_mode) for file in _files_of(suite)}
            self._shipment = self._submit(Shipment, workspace, files)
            self._cleanup = cleanup.pop_all()
        threading.Thread(target=self._watch, daemon=True).start()

    def ask(self, question: Callable[[Registry], Any]) -> Any:
        """What a function gives on a worker."""
        [(_, answer)] = self.run(Job(*self._workspace.pack(question), "", Limits()))
        if isinstance(answer, Failed):
            raise InputError(f"the cluster's workers cannot describe the taggers: {answer.cause}")
        return answer

    def run(self, job: Job) -> Iterator[Reply]:
        store = self._workspace.store
        cached = store.export([job.model, *job.inner_models], job.inner_chunks)
        try:
            corpora = {key: self._corpus(key) for key in job.corpora}
            replies, made = self._submit(run_job, self._shipment, job, corpora, cached).result()
        except KilledWorker:
            replies, made = [(job.model, Failed("every cluster worker that took it died"))], {}
        except Exception as error:
            raise self._broken_by(error) from None
        with suppress(OSError):
            store.take_in(made)
        yield from replies

    def close(self) -> None:
        self._closed.set()
        with self._cleanup, suppress(Exception):
            if self._client.status == "running":
                self._client.run(abandon, self._workspace.run, callback_timeout=_CONNECT_SECONDS)

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> Any:
        return self._client.submit(function, *arguments, pure=False)

    def _corpus(self, key: str) -> Any:
        with self._lock:
            if key not in self._corpora:
                content = self._workspace.corpus_file(key).read_bytes()
                self._corpora[key] = self._submit(bytes, content)
            return self._corpora[key]

    def _broken_by(self, error: Exception) -> InputError:
        """No tagger is to blame: its faults come back as replies."""
        if self._client.status != "running" or isinstance(error, CancelledError):
            return InputError(
                f"the Dask scheduler at {self._address} was lost. Run again once it is back: "
                "the results so far are in the cache"
            )
        return InputError(
            f"the Dask cluster at {self._address} could not run a task ({error!r}). "
            "Does every machine have the same posbench?"
        )

    def _watch(self) -> None:
        had_workers = True
        while not self._closed.wait(_WATCH_SECONDS):
            with suppress(Exception):
                has_workers = bool(self._client.nthreads())
                if had_workers and not has_workers:
                    logging.getLogger("posbench").warning(
                        f"The Dask scheduler has no workers, so the run is waiting. "
                        f"Start one with: dask worker {self._address}"
                    )
                had_workers = has_workers


@contextmanager
def _without_dasks_tracebacks() -> Iterator[None]:
    """Dask logs what it then raises, and posbench puts that in one sentence."""
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            yield
    finally:
        log.disabled = was_disabled


def _files_of(suite: Suite) -> set[Path]:
    """What a worker needs from this machine, besides corpora and installed packages."""
    files = find_sources(suite.registry.from_files, suite.folder, Libraries()).files
    for recipe in suite.every_recipe():
        named = [leaf for leaf in leaves(recipe.options) if isinstance(leaf, Path)]
        # Plain text can name a file too, as a script in a command's arguments does.
        typed = (leaf for leaf in leaves(recipe.options) if isinstance(leaf, str))
        beside = (suite.folder / leaf for leaf in typed if not Path(leaf).is_absolute())
        files.update(filter(os.path.isfile, beside), *map(files_under, named))
    return files
