"""Scoring a file of predictions, against udtools' `udeval`."""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from measure import OTHER, POSBENCH, Row, Ways, both_ways, measure, measure_command, scratch

import posbench
from posbench.corpora import catalog, download

UDEVAL = Path(sys.executable).with_name("udeval")


def rows() -> Iterator[Row]:
    with scratch() as folder:
        for name in ("ewt:test", "ewt:train"):
            file = download.obtain(catalog.look_up(name).files[0])
            command = measure_command(*POSBENCH, "score", file, file, "--out", folder)
            ours = Ways(measure(score, file), command)
            peer = Ways(measure(udeval, file), measure_command(UDEVAL, file, file))
            yield from both_ways("score", name, "udeval", 10, ours, peer)
        yield growth(folder)


def score(file: str) -> float:
    call = posbench.score
    started = time.perf_counter()
    call(file, [file])
    return time.perf_counter() - started


def udeval(file: str) -> float:
    from udtools import udeval

    started = time.perf_counter()
    udeval.evaluate(udeval.load_conllu_file(file), udeval.load_conllu_file(file))
    return time.perf_counter() - started


def growth(folder: Path) -> Row:
    """A ratio of 1 or more means that ten times the tokens take at most twelve times as long."""
    corpus, runs = posbench.load_corpus("ewt:train"), []
    for copies in (5, 50):
        with (file := folder / "large.conllu").open("w", encoding="utf-8") as stream:
            for copy in range(copies):
                renamed = (each._replace(document=f"{copy}-{each.document}") for each in corpus)
                stream.write(posbench.format_conllu(renamed, "upos"))
        runs.append(measure_command(*POSBENCH, "score", file, file, "--out", folder))
    allowed = replace(runs[0], seconds=12 * runs[0].seconds)
    size, peer = "10 million tokens", "12 × its time for 1 million"
    return Row(OTHER, "`posbench score`", size, peer, 1, runs[1], allowed)
