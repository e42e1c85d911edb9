"""Each fault is really caused."""

import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import posbench

SLOW = """
    import time
    class Slow(Lookup):
        def fit(self, corpora):
            time.sleep(0.15)
            super().fit(corpora)
"""
CACHED = "cache: true"
FOLDS = "kind: cross-validation, corpora: train, folds: 12"


def start(project, *options, **popen):
    command = [sys.executable, "-m", "posbench", "run", "suite.yml", *options]
    return subprocess.Popen(
        command,
        cwd=project.folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **popen,
    )


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_each_kind_of_death_fails_its_own_cells_alone(project, cli):
    project.plugin("""
        import ctypes, subprocess, sys, time
        class Raises(Lookup):
            def fit(self, corpora): raise RuntimeError("no licence")
        class Exits(Nouns):
            def tag(self, sentences): sys.exit(3)
        class Vanishes(Nouns):
            def tag(self, sentences): os._exit(0)
        class Segfaults(Nouns):
            def tag(self, sentences): ctypes.string_at(0)
        class Hoards(Nouns):
            def tag(self, sentences):
                hoard = [b"x" * 50_000_000 for _ in range(10)]
                time.sleep(60)
        class Hangs(Lookup):
            def fit(self, corpora):
                note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"]).pid)
                time.sleep(600)
        class Noisy(Nouns):
            def tag(self, sentences):
                print("junk"), os.write(1, b"\\x80junk"), sys.stdin.read()
                return super().tag(sentences)
    """)
    project.suite(
        "noisy: , raises: , exits: , vanishes: , segfaults: ,"
        "hoards: {use: hoards, memory_gb: 0.3}, hangs: {use: hangs, timeout: 8}",
        "kind: cross-domain, train: train, test: news",
    )
    assert "junk" not in cli("run", "suite.yml", "--out", "out", status=1).stdout
    report = posbench.load_report(project.folder / "out")
    assert {row.tagger for row in report.results} == {"noisy"}
    assert {failure.tagger: failure.message for failure in report.failures} == {
        "raises": "raised RuntimeError",
        "exits": "exited with status 3",
        "vanishes": "its process exited with status 0",
        "segfaults": "its process crashed: Segmentation fault (SIGSEGV)",
        "hoards": "passed its memory limit of 0.3 GB",
        "hangs": "passed its time limit of 8 seconds",
    }
    assert "RuntimeError: no licence" in (project.folder / "out" / "failures.log").read_text()
    [child] = project.notes()
    wait_until(lambda: is_gone(int(child)))


def test_a_crash_on_one_corpus_spares_the_next_and_a_failed_fit_fails_its_wrapper(project):
    project.plugin("""
        class Picky(Lookup):
            def tag(self, sentences):
                if len(sentences) == len(posbench.load_corpus("sample:news")):
                    os.abort()
                return super().tag(sentences)
        class Raises(Lookup):
            def fit(self, corpora):
                note("tried")
                raise RuntimeError("no")
    """)
    report = posbench.run(project.suite("picky: , raises: , over: {use: over, base: raises}"))
    assert {(cell.tagger, cell.corpus) for cell in report.cells} == {("picky", "web")}
    assert "wraps, 'raises', failed: RuntimeError: no" in report.failures[-1].cause
    assert project.notes() == ["fit Picky", "tried"]


def test_ctrl_c_stops_promptly_and_leaves_no_worker(project):
    project.plugin("""
        import time
        class Endless(Lookup):
            def fit(self, corpora):
                note(os.getpid())
                time.sleep(600)
    """)
    project.suite("endless: ")
    run = start(project, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    wait_until(project.journal.read_text)
    run.send_signal(signal.SIGINT)
    _, errors = run.communicate(timeout=30)
    assert (run.returncode, "Traceback" in errors) == (130, False)
    wait_until(lambda: is_gone(int(project.journal.read_text())))


def test_a_run_killed_at_a_random_moment_resumes_with_the_same_scores(project):
    project.plugin(SLOW)
    suite = project.suite("slow: ", FOLDS, CACHED)
    run, chance = start(project, "--jobs", "1"), random.Random(7)
    finished = Path(os.environ["POSBENCH_CACHE"], "predictions")
    wait_until(lambda: len(list(finished.glob("*.npz"))) >= 2)
    time.sleep(chance.uniform(0, 0.5))
    workers = psutil.Process(run.pid).children()
    run.kill()
    run.communicate()
    wait_until(lambda: all(is_gone(worker.pid) for worker in workers))
    done = len(list(finished.glob("*.npz")))
    project.notes()
    resumed = posbench.run(suite)
    assert len(project.notes()) == 12 - done <= 10
    assert resumed.results == posbench.run(suite, cache=False).results
    assert resumed.cells[0].timing.cached


def test_truncated_cache_entries_are_recomputed(project):
    suite = project.suite("lookup: ", top=CACHED)
    first = posbench.run(suite)
    entries = list(Path(os.environ["POSBENCH_CACHE"]).rglob("*.*"))
    assert len(entries) == 4
    for entry, share in zip(entries, (0, 0.5, 0.95, 0.2), strict=True):
        os.truncate(entry, int(entry.stat().st_size * share))
    again = posbench.run(suite)
    assert again.results == first.results
    assert project.notes() == ["fit Lookup"] * 2
    assert not any(cell.timing.cached for cell in again.cells)


def test_two_runs_share_a_cache(project):
    project.plugin(SLOW)
    project.suite("slow: ", FOLDS, CACHED)
    runs = [start(project, "--out", name) for name in "ab"]
    assert [(run.communicate(), run.returncode)[1] for run in runs] == [0, 0]
    a, b = (posbench.load_report(project.folder / name) for name in "ab")
    assert a.results == b.results


def test_a_full_disk_leaves_the_earlier_report_whole(project, cli):
    project.suite("lookup: ")
    cli("run", "suite.yml", "--out", "out")
    out = project.folder / "out"
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    run = start(
        project,
        "--out",
        "out",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )
    _, errors = run.communicate()
    assert (run.returncode, "File too large" in errors, "Traceback" in errors) == (2, True, False)
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


def test_a_cache_that_cannot_be_written_costs_no_result(project, monkeypatch):
    monkeypatch.setenv("POSBENCH_CACHE", str(project.write("a-file", "")))
    report = posbench.run(project.suite("lookup: ", top=CACHED))
    assert report.results
    assert "could not be cached" in report.notices[-1]


@pytest.mark.parametrize("source", ["raise ImportError('gone')", "def (", "raise SystemExit(1)"])
def test_a_broken_plugin_is_reported_and_stops_no_other(project, source):
    project.write("mine_broken.py", source)
    report = posbench.run(project.suite("nouns: , lost: "))
    assert {row.tagger for row in report.results} == {"nouns"}
    assert "mine_broken.py is broken" in report.failures[0].message


def test_threads_are_shared_out_and_the_gpu_takes_one_task_at_a_time(project):
    project.plugin("""
        import dataclasses, time
        class Gpu(Lookup):
            @classmethod
            def traits(cls, options):
                return dataclasses.replace(super().traits(options), uses_gpu=True)
            def fit(self, corpora):
                started = time.time()
                time.sleep(0.4)
                self.table = {}
                note(f"{started} {time.time()} {os.environ['OMP_NUM_THREADS']}")
    """)
    posbench.run(project.suite("a: gpu, b: {use: gpu, threads: 2}"), jobs=4)
    first, second = (line.split() for line in project.notes())
    assert float(first[1]) <= float(second[0])
    assert {first[2], second[2]} == {"1", "2"}


def test_a_model_that_loads_with_other_tags_is_trained_again(project):
    project.plugin("""
        class Forgetful(Lookup):
            def load(self, folder):
                self.table = {}
    """)
    posbench.run(
        project.suite("forgetful: ", "kind: cross-domain, train: train, test: news", CACHED)
    )
    suite = project.suite("forgetful: ", "kind: cross-domain, train: train, test: web", CACHED)
    assert posbench.run(suite).results == posbench.run(suite, cache=False).results


def test_a_broken_plugin_is_named_when_a_corpus_cannot_be_read(project):
    project.write("mine_reader.py", "def posbench_readers(): ...")
    project.write("web.conllu", "no corpus at all")
    with pytest.raises(posbench.InputError, match=r"mine_reader\.py is broken.*hookimpl"):
        posbench.run(project.suite("crf: "))


def test_options_that_lack_their_base_class_are_refused(project):
    project.plugin("""
        class Bare(Nouns):
            class Options:
                size: int = 1
    """)
    with pytest.raises(posbench.InputError, match=r"must subclass posbench\.Options"):
        posbench.run(project.suite("bare: "))
