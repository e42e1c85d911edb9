"""Measure every job beside its peer, and print the table of docs/speed.md.

python benchmarks/run.py [crf harness ...]
"""

import importlib
import sys
from pathlib import Path

from measure import Measurement, Row

HEADER = "| job | input | posbench | peer | the peer's figures | ratio | target |"


def cell(side: Measurement) -> str:
    accuracy = "" if side.accuracy is None else f", {side.accuracy:.2%}"
    return f"{side.seconds:.3g} s, {side.megabytes:.0f} MB{accuracy}"


def line(row: Row) -> str:
    ratio = f"{row.ratio:,.0f}" if row.ratio >= 100 else f"{row.ratio:.3g}"
    if row.ratio < row.target:
        ratio = f"**{ratio}**"
    cells = (
        row.job,
        row.size,
        cell(row.ours),
        row.peer_name,
        cell(row.peer),
        ratio,
        f"{round(row.target, 2):g}",
    )
    return f"| {' | '.join(cells)} |"


def main(chosen: list[str]) -> None:
    parts = sorted(
        path.stem.removesuffix("_speed") for path in Path(__file__).parent.glob("*_speed.py")
    )
    if unknown := set(chosen) - set(parts):
        sys.exit(f"unknown: {', '.join(sorted(unknown))}. Choose from: {', '.join(parts)}")
    print(HEADER, "|---" * (HEADER.count("|") - 1) + "|", sep="\n")
    for part in chosen or parts:
        for row in importlib.import_module(f"{part}_speed").rows():
            print(line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
