"""The same pool on every worker of a dask.distributed cluster, with no shared file system."""

import shutil
import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin, get_worker

from posbench.core.errors import InputError
from posbench.core.files import replacing
from posbench.engine.events import Event, Failed
from posbench.engine.orders import Order
from posbench.engine.pool import Pool
from posbench.engine.store import Store
from posbench.engine.workspace import Workspace

_CONNECT_SECONDS = 10


class Cluster:
    is_one_machine = False

    def __init__(self, address: str, workspace: Workspace, files: Iterable[Path]) -> None:
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        self._store = workspace.store
        self._outpost = _Outpost(workspace, files)
        # A plugin reaches each worker exactly once, also one that joins later.
        self._client.register_plugin(self._outpost, name=self._outpost.name)

    def run(self, order: Order) -> Iterator[Event]:
        models = _read_models(self._store, [order.model, *order.inner_models])
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            future = self._client.submit(_run, self._outpost.name, order, models, pure=False)
        try:
            events, made = future.result()
        except KilledWorker:
            events, made = [Failed("every cluster worker that took it died")], {}
        with suppress(OSError):
            _write_models(self._store, made)
        yield from events

    def close(self) -> None:
        with suppress(OSError):
            self._client.unregister_worker_plugin(self._outpost.name)
        self._client.close()


class _Outpost(WorkerPlugin):  # type: ignore[misc]
    """A run's corpora and files, laid out on a worker beside a pool of its own."""

    def __init__(self, workspace: Workspace, files: Iterable[Path]) -> None:
        self.name = f"posbench-{workspace.run}"
        self.workspace = workspace
        self._corpora = {
            file.stem: file.read_bytes() for file in workspace.scratch.glob("*.corpus")
        }
        self._files = {file: (file.read_bytes(), file.stat().st_mode) for file in files}

    def setup(self, worker: Any) -> None:
        scratch = Path(tempfile.mkdtemp(dir=worker.local_directory))
        here = replace(
            self.workspace, store=Store(scratch), scratch=scratch, root=scratch / "files"
        )
        here.locate(here.suite_folder).mkdir(parents=True)
        while self._corpora:
            key, content = self._corpora.popitem()
            here.corpus_file(key).write_bytes(content)
        while self._files:
            file, (content, mode) = self._files.popitem()
            _write(here.locate(file), content)
            here.locate(file).chmod(mode)
        self.workspace, self.pool = here, Pool(here)

    def teardown(self, worker: Any) -> None:
        self.pool.close()
        shutil.rmtree(self.workspace.scratch, ignore_errors=True)


def _run(
    name: str, order: Order, models: Mapping[str, bytes]
) -> tuple[list[Event], dict[str, bytes]]:
    outpost = get_worker().plugins[name]
    store = outpost.workspace.store
    _write_models(store, models)
    events = list(outpost.pool.run(order))
    made = _read_models(store, [order.model])
    return events, {key: model for key, model in made.items() if model != models.get(key)}


def _read_models(store: Store, keys: Iterable[str]) -> dict[str, bytes]:
    return {key: store.model(key).read_bytes() for key in keys if store.model(key).is_file()}


def _write_models(store: Store, models: Mapping[str, bytes]) -> None:
    for key, content in models.items():
        _write(store.model(key), content)


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)
