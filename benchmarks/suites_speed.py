"""Whole suites: the two-step paper's Table 1, running again, and using a second core."""

import time
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import yaml
from inputs import as_json
from measure import (
    FRESH,
    POSBENCH,
    Row,
    Ways,
    both_ways,
    measure,
    measure_command,
    measure_script,
    scratch,
)

import posbench

JOBS = 2
MANY_TASKS = """
corpora: {{text: "{corpus}"}}
taggers: {{crf: {{use: crf}}, paper: {{use: crf, features: paper}}}}
experiments: [{{name: curve, kind: learning-curve, corpora: [text], folds: 10}}]
"""


def rows() -> Iterator[Row]:
    with scratch() as folder:
        for names in (["twitter"], ["news", "web", "chat", "twitter"]):
            yield from table_rows(folder, names)
        for suite in ("quickstart", "cross_domain"):
            cold = measure_suite(suite, cache=False)
            posbench.run(suite)
            again = measure_suite(suite, cache=True)
            yield from both_ways("a suite again", suite, "its cold run", 20, again, cold)
        for corpus in ("ritter", "wsj-sample"):
            (file := folder / "many.yml").write_text(MANY_TASKS.format(corpus=corpus))
            two, one = (measure_suite(file, cache=False, jobs=jobs) for jobs in (2, 1))
            yield from both_ways("180 fits, two jobs", corpus, "one job", 1.7, two, one)


def table_rows(folder: Path, names: list[str]) -> Iterator[Row]:
    """Ours includes numba's compilation. The peer gets its corpora parsed, and writes no report."""
    from two_step_peer import table1

    suite = yaml.safe_load(files("posbench_suites").joinpath("two_step_paper.yml").read_bytes())
    paths = []
    for name in names:
        corpus = posbench.load_corpus(suite["corpora"][name], normalise=False)
        paths.append(as_json([corpus.labelled()], folder / f"{name}.json"))
    table = suite["experiments"][0] | {"corpora": names, "published": []}
    suite |= {"experiments": [table], "corpora": {name: suite["corpora"][name] for name in names}}
    (narrowed := folder / "table1.yml").write_text(yaml.safe_dump(suite))
    ours = measure_suite(narrowed, cache=False, NUMBA_CACHE_DIR=FRESH)
    peer = measure_script(table1, JOBS, paths)
    job, size = "the paper's Table 1, empty cache", ", ".join(names)
    yield from both_ways(job, size, "sklearn-crfsuite and SciPy", 15, ours, peer)


def measure_suite(suite: str | Path, cache: bool, jobs: int = JOBS, **env: str) -> Ways:
    """The command also writes the report's files."""
    flags = [f"--jobs={jobs}", *([] if cache else ["--no-cache"])]
    with scratch() as out:
        command = measure_command(*POSBENCH, "run", suite, "--out", out, *flags, **env)
    return Ways(measure(run, suite, cache, jobs, **env), command)


def run(suite: str, cache: bool, jobs: int) -> float:
    call = posbench.run
    started = time.perf_counter()
    report = call(suite, cache=cache, jobs=jobs)
    seconds = time.perf_counter() - started
    if report.failures:
        raise RuntimeError(report.failures[0].cause)
    return seconds
