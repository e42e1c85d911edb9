"""The harness itself: scoring files, running a suite again, and using a second core."""

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from measure import Measurement, Row, measure, measure_command, show

import posbench

POSBENCH = [sys.executable, "-m", "posbench"]
UDEVAL = Path(sys.executable).with_name("udeval")
MANY_TASKS = """
corpora: {{text: "{corpus}"}}
taggers: {{crf: {{use: crf}}, paper: {{use: crf, features: paper}}}}
experiments: [{{name: curve, kind: learning-curve, corpora: [text], folds: 10}}]
"""


def score_in_python(file: str) -> float:
    score = posbench.score
    start = time.perf_counter()
    score(file, [file])
    return time.perf_counter() - start


def udeval_in_python(file: str) -> float:
    from udtools import udeval

    start = time.perf_counter()
    udeval.evaluate(udeval.load_conllu_file(file), udeval.load_conllu_file(file))
    return time.perf_counter() - start


def scoring(folder: Path) -> Iterator[Row]:
    from posbench.corpora import catalog, download

    for name in ("ewt:test", "ewt:train"):
        file = str(download.obtain(catalog.look_up(name).files[0]))
        ours = measure_command([*POSBENCH, "score", file, file, "--out", folder])
        peer = measure_command([UDEVAL, file, file], repeats=1)
        yield Row("`posbench score`, whole process", name, "udeval", 10, ours, peer)
        ours, peer = measure(score_in_python, file), measure(udeval_in_python, file, repeats=1)
        yield Row("`posbench.score`", name, "udeval", 10, ours, peer)


def growth(folder: Path) -> Iterator[Row]:
    """A ratio of 1 or more means that ten times the tokens take at most twelve times as long."""
    corpus, runs = posbench.load_corpus("ewt:train"), []
    for copies in (5, 50):
        with (file := folder / "large.conllu").open("w", encoding="utf-8") as stream:
            for copy in range(copies):
                renamed = (each._replace(document=f"{copy}-{each.document}") for each in corpus)
                stream.write(posbench.format_conllu(renamed, "upos"))
        runs.append(measure_command([*POSBENCH, "score", file, file, "--out", folder], repeats=1))
    allowed = Measurement(12 * runs[0].seconds, runs[0].megabytes)
    yield Row("`posbench score`", "10 million tokens", "12 × 1 million", 1, runs[1], allowed)


def running_again(folder: Path) -> Iterator[Row]:
    for suite in ("quickstart", "cross_domain"):
        command = [*POSBENCH, "run", suite, "--out", folder]
        cache = {"POSBENCH_CACHE": str(folder / suite)}
        cold = measure_command(command, repeats=1, env=cache)
        yield Row(
            "a suite again", suite, "its cold run", 20, measure_command(command, env=cache), cold
        )


def second_core(folder: Path) -> Iterator[Row]:
    for corpus, repeats in (("ritter", 3), ("wsj-sample", 1)):
        (suite := folder / "many.yml").write_text(MANY_TASKS.format(corpus=corpus))
        command = [*POSBENCH, "run", suite, "--out", folder, "--no-cache", "--jobs"]
        two, one = (measure_command([*command, jobs], repeats=repeats) for jobs in "21")
        yield Row("180 fits, `--jobs 2`", corpus, "`--jobs 1`", 1.7, two, one)


def rows() -> Iterator[Row]:
    for part in (scoring, growth, running_again, second_core):
        with tempfile.TemporaryDirectory() as folder:
            yield from part(Path(folder))


if __name__ == "__main__":
    show(rows())
