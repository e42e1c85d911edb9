"""How far `crf` moves on cross_domain.yml when only its seed changes, and what the gate says.

This is the evidence for the default margin of `posbench compare`. Every ordered pair of seeds is
gated, because a drop one way is a gain the other.
"""

import tempfile
from collections import defaultdict
from importlib.resources import files
from itertools import permutations
from pathlib import Path
from statistics import fmean

import yaml

import posbench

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
    changes = defaultdict(list)
    for base, head in pairs:
        for check in posbench.compare(base, head).checks:
            changes[check.setting.corpus].append(check.change)
    for corpus, found in changes.items():
        errors = 1 - fmean(change.base for change in found)
        drop = -100 * min(change.difference for change in found)
        print(f"{corpus}: {errors:.1%} errors, and drops of up to {drop:.2f} points")
    for margin in (0, 0.3, 0.5, 0.7, None):
        passed = sum(posbench.compare(base, head, margin=margin).passed for base, head in pairs)
        name = "the default margin" if margin is None else f"margin {margin}"
        print(f"{name}: {passed} of {len(pairs)} pairs pass")


if __name__ == "__main__":
    main()
