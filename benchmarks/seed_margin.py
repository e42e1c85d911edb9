"""How far real taggers move when only their seed changes, and what the gate says.

This is the evidence for the default margin of `posbench compare`. Every ordered pair of seeds is
gated, because a drop one way is a gain the other.
"""

import tempfile
from itertools import permutations
from pathlib import Path

import yaml

import posbench

TAGGERS = ["crf", "nltk-perceptron", "two-step"]
REAL = ["wsj-sample:test", "gum-2016", "nps-chat:test", "ritter:test", "genia:test"]
# The training corpus, the test corpora and the number of seeds.
STUDIES = {
    "chat and tweets": ("sample:train", ["sample:chat", "sample:tweets"], 20),
    "tweets alone": ("sample:train", ["sample:tweets"], 20),
    "five real corpora": ("wsj-sample:train", REAL, 10),
}


def report_with(seed: int, train: str, tests: list[str], taggers: list[str]) -> posbench.Report:
    suite = {
        "name": "seeds",
        "corpora": {name: name for name in [train, *tests]},
        "taggers": {name: {"use": name, "seed": seed} for name in taggers},
        "experiments": [{"name": "seeds", "kind": "cross-domain", "train": [train], "test": tests}],
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "suite.yml")
        path.write_text(yaml.safe_dump(suite, sort_keys=False), "utf-8")
        return posbench.run(path, jobs=1)


def main() -> None:
    print("| tested on | tagger | largest drop | pairs | fail | fail with `--margin 0.5` |")
    print("|---" * 6 + "|")
    for title, (train, tests, seeds) in STUDIES.items():
        reports = [report_with(seed, train, tests, TAGGERS) for seed in range(seeds)]
        pairs = list(permutations(reports, 2))
        for tagger in TAGGERS:
            verdicts = [posbench.compare(*pair, taggers=[tagger]) for pair in pairs]
            flat = [posbench.compare(*pair, taggers=[tagger], margin=0.5) for pair in pairs]
            drop = max(check.change.drop for verdict in verdicts for check in verdict.checks)
            failed = [sum(not verdict for verdict in each) for each in (verdicts, flat)]
            row = [title, f"`{tagger}`", f"{drop:.2f}", len(pairs), *failed]
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
