"""What every benchmark shares: a row of results, and ways to measure one side of it.

Each repetition runs in a fresh process, so that nothing is memoised and its memory is its own.
"""

import inspect
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# A process starts with its parent's peak memory, so a small parent does the measuring.
_WATCH = """
import json, resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.PIPE, text=True, check=True)
seconds = time.perf_counter() - start
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, done.stdout]))
"""
_CALL = """
import json, runpy, sys
folder, file, name, arguments = sys.argv[1:]
sys.path.insert(0, folder)
print(json.dumps(runpy.run_path(file)[name](*json.loads(arguments))))
"""
_RSS_PER_MEGABYTE = 1024**2 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Measurement:
    seconds: float
    """The median of the repetitions."""
    megabytes: float
    """The peak resident memory of the largest process."""
    accuracy: float | None = None


@dataclass(frozen=True)
class Row:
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


def measure(
    job: Callable[..., float | tuple[float, float]], *arguments: object, repeats: int = 3
) -> Measurement:
    """Call a module-level function that times its own work, with arguments that JSON can hold.

    It returns its seconds, or its seconds and its accuracy.
    """
    file = Path(inspect.getfile(job))
    call = [str(file.parent), str(file), job.__name__, json.dumps(arguments)]
    runs = []
    for _ in range(repeats):
        _, megabytes, output = _watch([sys.executable, "-c", _CALL, *call], {})
        result = json.loads(output.splitlines()[-1])
        seconds, accuracy = result if isinstance(result, list) else (result, None)
        runs.append(Measurement(seconds, megabytes, accuracy))
    return median(runs)


def measure_command(
    command: Sequence[str | Path], *, repeats: int = 3, env: Mapping[str, str] | None = None
) -> Measurement:
    """Time a whole process, with `env` added to the environment."""
    return median(Measurement(*_watch(command, env or {})[:2]) for _ in range(repeats))


def median(measurements: Iterable[Measurement]) -> Measurement:
    """Repetitions as one: their median time and their peak memory."""
    runs = list(measurements)
    seconds = statistics.median(run.seconds for run in runs)
    return Measurement(seconds, max(run.megabytes for run in runs), runs[0].accuracy)


def show(rows: Iterable[Row]) -> None:
    """Print each row as it is measured."""
    for row in rows:
        print(f"{row.job}, {row.size}: {row.ratio:.1f} times faster (target {row.target:g})")
        for name, side in (("posbench", row.ours), (row.peer_name, row.peer)):
            accuracy = "" if side.accuracy is None else f", accuracy {side.accuracy:.2%}"
            print(f"  {name}: {side.seconds:.3g} s, {side.megabytes:.0f} MB{accuracy}", flush=True)


def _watch(command: Sequence[str | Path], env: Mapping[str, str]) -> tuple[float, float, str]:
    watcher = [sys.executable, "-c", _WATCH, *command]
    done = subprocess.run(watcher, env={**os.environ, **env}, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"a benchmark's process failed:\n{done.stderr}")
    seconds, peak, output = json.loads(done.stdout)
    return seconds, peak / _RSS_PER_MEGABYTE, output
