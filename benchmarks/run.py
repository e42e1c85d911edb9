"""Measure every job beside its peer, and print the tables of docs/speed.md.

python benchmarks/run.py [crf suites ...]
"""

import importlib
import sys
from pathlib import Path

from measure import API, COMMAND, OTHER, Measurement, Row

HEADER = "| job | input | posbench | peer | its figures | ratio | target |"


def cell(side: Measurement) -> str:
    accuracy = "" if side.accuracy is None else f", {side.accuracy:.2%}"
    time = f"{side.seconds:.3g} s" if side.seconds >= 0.1 else f"{side.seconds * 1000:.3g} ms"
    return f"{time}, {side.megabytes:,.0f} MB{accuracy}"


def line(row: Row) -> str:
    ratio = f"{row.ratio:,.0f}" if row.ratio >= 100 else f"{row.ratio:.3g}"
    if row.ratio < row.target:
        ratio = f"**{ratio}**"
    target = f"{round(row.target, 2):g}"
    cells = (row.job, row.size, cell(row.ours), row.peer_name, cell(row.peer), ratio, target)
    return f"| {' | '.join(cells)} |"


def main(chosen: list[str]) -> None:
    parts = sorted(
        path.stem.removesuffix("_speed") for path in Path(__file__).parent.glob("*_speed.py")
    )
    if unknown := set(chosen) - set(parts):
        sys.exit(f"unknown: {', '.join(sorted(unknown))}. Choose from: {', '.join(parts)}")
    tables: dict[str, list[str]] = {API: [], COMMAND: [], OTHER: []}
    for part in chosen or parts:
        for row in importlib.import_module(f"{part}_speed").rows():
            tables[row.way].append(line(row))
            print(f"{row.way}: {line(row)}", file=sys.stderr, flush=True)
    for way, lines in tables.items():
        if lines:
            rule = "|---" * (HEADER.count("|") - 1) + "|"
            print(f"## {way}", "", HEADER, rule, *lines, "", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
