"""What every benchmark shares: a row of results, and ways to measure one side of it.

Each repetition runs in a fresh process, so that nothing is memoised and its memory is its own.
"""

import inspect
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

POSBENCH = [sys.executable, "-m", "posbench"]
API, COMMAND, OTHER = "Python API", "Command line", "Other jobs"
MOST_RUNS, PATIENCE_SECONDS = 5, 25
FRESH = "{fresh}"
"""In the environment, this stands for a folder that is empty at the start of each run."""

# A process starts with its parent's peak memory, so a small parent does the measuring.
_WATCH = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True)
seconds = time.perf_counter() - start
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, done.stdout]))
"""
_CALL = """
import importlib, json, sys
folder, module, name, arguments = sys.argv[1:]
sys.path.insert(0, folder)
print(json.dumps(getattr(importlib.import_module(module), name)(*json.loads(arguments))))
"""
_RSS_PER_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024

Job = Callable[..., object]
"""A module-level function whose arguments JSON can hold."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    """The median of the runs."""
    megabytes: float
    """The peak resident memory of the largest process."""
    accuracy: float | None = None


class Ways(NamedTuple):
    """One side of a job, called from Python and as a whole process."""

    api: Measurement
    command: Measurement


@dataclass(frozen=True)
class Row:
    way: str
    job: str
    size: str
    peer_name: str
    target: float
    """How many times faster than the peer ours should be."""
    ours: Measurement
    peer: Measurement

    @property
    def ratio(self) -> float:
        return self.peer.seconds / self.ours.seconds


def both_ways(job: str, size: str, peer_name: str, target: float, ours: Ways, peer: Ways):
    yield Row(API, job, size, peer_name, target, ours.api, peer.api)
    yield Row(COMMAND, job, size, peer_name, target, ours.command, peer.command)


def measure(job: Job, *arguments: object, **env: str) -> Measurement:
    """Call a job that returns the seconds of its own work, or its seconds and its accuracy."""
    return measure_script(job, *arguments, **env).api


def measure_script(job: Job, *arguments: object, **env: str) -> Ways:
    """As `measure`, and also the whole process, which for a peer is its plain script."""
    file = Path(inspect.getfile(job))
    call = [file.parent, file.stem, job.__name__, json.dumps(arguments, default=str)]
    whole, outputs = _repeat([sys.executable, "-c", _CALL, *call], env)
    results = [json.loads(output.splitlines()[-1]) for output in outputs]
    seconds, accuracies = zip(*(r if type(r) is list else (r, None) for r in results), strict=True)
    return Ways(replace(whole, seconds=statistics.median(seconds), accuracy=accuracies[0]), whole)


def measure_command(*command: str | Path, **env: str) -> Measurement:
    """Time a whole process, with `env` added to the environment."""
    return _repeat(command, env)[0]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def _repeat(command: Sequence[str | Path], env: dict[str, str]) -> tuple[Measurement, list[str]]:
    runs, deadline = [], time.monotonic() + PATIENCE_SECONDS
    while len(runs) < MOST_RUNS and time.monotonic() < deadline:
        with scratch() as fresh:
            added = {name: value.replace(FRESH, str(fresh)) for name, value in env.items()}
            watcher = [sys.executable, "-c", _WATCH, *command]
            done = subprocess.run(watcher, env=os.environ | added, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"a benchmark's process failed:\n{done.stderr}")
        runs.append(json.loads(done.stdout))
    seconds, peaks, outputs = zip(*runs, strict=True)
    return Measurement(statistics.median(seconds), max(peaks) / _RSS_PER_MEGABYTE), list(outputs)
