"""A real scheduler and two worker processes, on loopback."""

import os
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

import posbench

distributed = pytest.importorskip("distributed")

PLUGIN = """
    import time
    from neighbour import PAUSE
    class Remote(Lookup):
        class Options(posbench.Options):
            extra: Path
        def fit(self, corpora):
            time.sleep(PAUSE)
            super().fit(corpora)
            self.table["the"] = self.options.extra.read_text()
            note(f"from {__file__} {self.options.extra}")
"""


class Machines:
    """The processes of a cluster, none of which shares the project's folder or cache."""

    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self.scheduler = self._start("scheduler", "--port", "0")
        self.client = distributed.Client(scheduler_file=folder / "scheduler.json", timeout=120)
        self.address = self.client.scheduler.address

    def add_worker(self, threads=1, **environment):
        count = len(self.client.nthreads())
        own = ["--nthreads", str(threads), "--no-nanny", "--local-directory", str(self.folder)]
        worker = self._start("worker", *own, **environment)
        self.client.wait_for_workers(count + 1, timeout=120)
        return worker

    def corpora(self):
        """Unlike `rglob`, `walk` bears a folder that is deleted under it."""
        names = (name for _, _, names in os.walk(self.folder) for name in names)
        return [name for name in names if name.endswith(".corpus")]

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()

    def _start(self, *arguments, **environment):
        command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
        command += ["--scheduler-file", str(self.folder / "scheduler.json")]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        env = {**os.environ, "POSBENCH_CACHE": str(self.folder / "unused"), **environment}
        process = subprocess.Popen(command, cwd=self.folder, env=env, stderr=subprocess.DEVNULL)
        self.processes.append(process)
        return process


@pytest.fixture
def cluster(project, tmp_path_factory):
    with closing(Machines(tmp_path_factory.mktemp("cluster"))) as machines:
        yield machines


def start_run(project, cluster):
    command = [sys.executable, "-m", "posbench", "run", "suite.yml", "--scheduler", cluster.address]
    run = subprocess.Popen(command, cwd=project.folder, stderr=subprocess.PIPE, text=True)
    cluster.processes.append(run)
    return run


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_cluster_gives_the_local_scores_also_when_a_worker_is_killed(project, cluster):
    address, victim, _ = cluster.address, cluster.add_worker(), cluster.add_worker()
    project.plugin(PLUGIN)
    project.write("neighbour.py", "PAUSE = 0.2")
    project.write("data/extra.txt", "JJ")
    suite = project.suite(
        "remote: {use: remote, extra: data/extra.txt}, over: {use: over, base: remote}",
        "kind: cross-validation, corpora: train, folds: 6",
    )
    local = posbench.run(suite, cache=False)
    assert not local.failures
    project.notes()

    assert posbench.run(suite, cache=False, scheduler=address).results == local.results
    notes = project.notes()
    assert notes.count("fit Remote") == 6
    places = [path for line in notes if line.startswith("from") for path in line.split()[1:]]
    assert places and not any(path.startswith(str(project.folder)) for path in places)

    def kill_midway():
        while project.journal.read_text().count("fit") < 2:
            time.sleep(0.02)
        victim.kill()

    threading.Thread(target=kill_midway, daemon=True).start()
    assert posbench.run(suite, scheduler=address).results == local.results
    assert victim.poll() is not None
    wait_until(lambda: len(cluster.corpora()) <= 2)


PAUSED = """
    import time
    class Paused(Lookup):
        def fit(self, corpora):
            note(f"{time.time()} begins")
            time.sleep(1)
            self.table = {}
            note(f"{time.time()} ends")
"""
FOLDS = "kind: cross-validation, corpora: train, folds: {}"


def test_a_run_says_that_it_waits_for_workers_and_that_its_scheduler_is_lost(project, cluster):
    project.plugin(PAUSED)
    project.suite("paused: ", FOLDS.format(12))
    run = start_run(project, cluster)
    timer = threading.Timer(90, run.kill)
    timer.start()
    assert any("no workers" in line for line in run.stderr)
    cluster.add_worker()
    wait_until(project.journal.read_text)
    cluster.client.close()
    cluster.scheduler.kill()
    told = run.stderr.read()
    timer.cancel()
    assert (run.wait(), "was lost" in told, "Traceback" in told) == (2, True, False), told


def test_threads_reserve_a_workers_cores(project, cluster):
    cluster.add_worker(threads=3)
    project.plugin(PAUSED)
    suite = project.suite("paused: {use: paused, threads: 2}", FOLDS.format(3))
    assert not posbench.run(suite, scheduler=cluster.address).failures
    assert [line.split()[1] for line in project.notes()] == ["begins", "ends"] * 3


def test_a_killed_clients_corpora_are_dropped_and_reach_no_later_worker(project, cluster):
    cluster.add_worker()
    project.plugin(PAUSED)
    project.suite("paused: ", FOLDS.format(12))
    run = start_run(project, cluster)
    wait_until(project.journal.read_text)
    assert cluster.corpora()
    run.kill()
    run.communicate()
    wait_until(lambda: not cluster.corpora())
    cluster.add_worker()
    assert not cluster.corpora()
    assert not cluster.client.run_on_scheduler(lambda dask_scheduler: list(dask_scheduler.tasks))


def test_workers_decide_which_taggers_can_run_and_with_which_libraries(
    project, cluster, monkeypatch, tmp_path_factory
):
    def library(name, version):
        site = tmp_path_factory.mktemp("site")
        (about := site / f"{name}-{version}.dist-info").mkdir()
        (about / "METADATA").write_text(f"Name: {name}\nVersion: {version}\n")
        return site

    cluster.add_worker(PYTHONPATH=str(library("theirs", 7)))
    monkeypatch.syspath_prepend(library("ours", 1))
    project.plugin("""
        class Here(Nouns): requires = ["ours"]
        class There(Nouns): requires = ["theirs"]
    """)
    suite = project.suite("here: {optional: true}, there: {optional: true}")
    report = posbench.run(suite, scheduler=cluster.address)
    assert {row.tagger for row in report.results} == {"there"} and not report.failures
    here, there = report.taggers
    assert "ours is not installed" in here.not_run
    assert there.versions["theirs"] == "7"
