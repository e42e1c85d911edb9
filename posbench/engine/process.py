"""One worker process, watched from outside so that no fault of a tagger can reach the run.

It is a plain subprocess: multiprocessing would run the user's script again in each worker, and
could neither set its environment nor end the processes that a tagger starts.
"""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import psutil

from posbench.core.processes import kill_process_family, process_family
from posbench.engine.tasks import Failed, Job, Reply, Tagged
from posbench.engine.workspace import Workspace

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "NUMBA_NUM_THREADS",
    "RAYON_NUM_THREADS",
)
_WATCH_SECONDS = 0.2
_DEFAULT_SHARE_OF_MEMORY = 0.8
_OUTPUT_KEPT = 20_000


class WorkerProcess:
    def __init__(self, workspace: Workspace, job: Job) -> None:
        # No two taggers share a process, so that their memory is measured apart.
        self.tagger, self.limits = job.tagger, job.limits
        self._output = tempfile.TemporaryFile(dir=workspace.scratch)  # noqa: SIM115
        environment = {
            **os.environ,
            **dict.fromkeys(_THREAD_VARIABLES, str(job.limits.threads)),
            # What a killed tagger leaves there goes when the run ends.
            "TMPDIR": str(workspace.scratch),
            "PYTHONHASHSEED": "0",
            "PYTHONUNBUFFERED": "1",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "posbench.engine.worker", str(os.getpid())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._output,
            env=environment,
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        self._greeting = pickle.dumps(
            (workspace, [str(Path(each).absolute()) for each in sys.path])
        )
        self._task_started = self._peak_bytes = 0.0
        self._stopped_for: str | None = None

    def run(self, job: Job, tasks: Sequence[Sequence[str]]) -> Iterator[Reply]:
        """The replies to some of a job's tasks, up to their end or the first failure."""
        pending, last = {key for task in tasks for key in task}, {task[-1] for task in tasks}
        finished = threading.Event()
        self._task_started, self._peak_bytes = time.monotonic(), 0
        threading.Thread(target=self._watch, args=(finished,), daemon=True).start()
        try:
            self._requests.write(self._greeting + pickle.dumps((job.packed, pending)))
            self._requests.flush()
            self._greeting = b""
            while reply := pickle.load(self._replies):
                key, result = reply
                if key == job.model or key in last:
                    self._task_started = time.monotonic()
                yield key, self._completed(result)
                if isinstance(result, Failed):
                    return
        except (EOFError, OSError, pickle.UnpicklingError):
            yield "", self._completed(Failed(self._stopped_for or self._cause_of_death()))
        finally:
            finished.set()

    def kill(self) -> None:
        is_running = self._process.returncode is None
        kill_process_family(self._process.pid if is_running else None, self._process.pid)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for stream in (self._requests, self._replies, self._output):
            with suppress(OSError):
                stream.close()

    def _completed(self, result: Any) -> Any:
        """With what can only be known from outside the process."""
        if isinstance(result, Failed):
            self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - _OUTPUT_KEPT))
            output = self._output.read().decode(errors="replace")
            return result._replace(details=output + result.details)
        self._measure_memory()
        peak = self._peak_bytes / 1e6
        if isinstance(result, Tagged):
            return result._replace(costs=[c._replace(peak_memory_mb=peak) for c in result.costs])
        return peak if result is None else result

    def _watch(self, finished: threading.Event) -> None:
        timeout, limit_gb = self.limits.timeout, self.limits.memory_gb
        limit_gb = limit_gb or psutil.virtual_memory().total * _DEFAULT_SHARE_OF_MEMORY / 1e9
        while not finished.wait(_WATCH_SECONDS):
            self._measure_memory()
            if timeout and time.monotonic() - self._task_started > timeout:
                self._stopped_for = f"passed its time limit of {timeout:g} seconds"
            elif self._peak_bytes > limit_gb * 1e9:
                self._stopped_for = f"passed its memory limit of {limit_gb:.3g} GB"
            # The children of a dead worker could hold its pipe open for ever.
            if self._stopped_for or self._process.poll() is not None:
                self.kill()
                return

    def _measure_memory(self) -> None:
        used = 0
        for member in process_family(self._process.pid):
            with suppress(psutil.Error):
                used += member.memory_info().rss
        self._peak_bytes = max(self._peak_bytes, used)

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=2)
        self.kill()
        status = self._process.wait()
        if status >= 0:
            return f"its process exited with status {status}"
        name = signal.Signals(-status).name
        if name == "SIGKILL":
            return "its process was killed (SIGKILL), perhaps for want of memory"
        return f"its process crashed: {signal.strsignal(-status)} ({name})"
