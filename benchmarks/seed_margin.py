"""How far `crf` moves on cross_domain.yml when only its seed changes, and what the gate says.

This is the evidence for the default margin of `posbench compare`. Every ordered pair of seeds is
gated, because a drop one way is a gain the other.
"""

import tempfile
from collections import defaultdict
from importlib.resources import files
from itertools import permutations
from pathlib import Path

import yaml

import posbench
from posbench.gate.thresholds import MARGIN

SEEDS = 10


def report_with(seed: int) -> posbench.Report:
    suite = yaml.safe_load((files("posbench_suites") / "cross_domain.yml").read_text("utf-8"))
    suite["taggers"]["crf"]["seed"] = seed
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "suite.yml")
        path.write_text(yaml.safe_dump(suite, sort_keys=False), "utf-8")
        return posbench.run(path, taggers=["crf"], experiments=["transfer"], jobs=1)


def main() -> None:
    pairs = list(permutations(map(report_with, range(SEEDS)), 2))
    drops = defaultdict(list)
    for base, head in pairs:
        for check in posbench.compare(base, head).checks:
            drops[check.setting.corpus].append(-100 * check.change.difference)
    for corpus, found in drops.items():
        print(f"{corpus}: the largest drop is {max(found):.2f} points")
    for margin in sorted({0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, MARGIN}):
        passed = sum(posbench.compare(base, head, margin=margin).passed for base, head in pairs)
        print(f"margin {margin}: {passed} of {len(pairs)} pairs pass")


if __name__ == "__main__":
    main()
