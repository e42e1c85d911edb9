"""A real scheduler and two worker processes, on loopback."""

import os
import subprocess
import sys
import threading
import time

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


@pytest.fixture
def cluster(project, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("cluster")
    common = ["--scheduler-file", str(elsewhere / "scheduler.json"), "--host", "127.0.0.1"]
    common += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

    def start(*arguments):
        command = [sys.executable, "-m", "dask", *arguments, *common]
        environment = {**os.environ, "POSBENCH_CACHE": str(elsewhere / "unused")}
        return subprocess.Popen(command, cwd=elsewhere, env=environment, stderr=subprocess.DEVNULL)

    processes = [start("scheduler", "--port", "0")]
    for _ in range(2):
        processes.append(
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(elsewhere))
        )
    try:
        with distributed.Client(scheduler_file=common[1], timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_local_scores_also_when_a_worker_is_killed(project, cluster):
    address, victim = cluster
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
