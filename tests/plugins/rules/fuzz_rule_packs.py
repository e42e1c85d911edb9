"""Feeds damaged packs to the rule parser. Anything but an InputError is a bug.

python tests/plugins/rules/fuzz_rule_packs.py [CPU seconds] [seed]
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from posbench import InputError
from posbench_taggers.rules.bundle import bundled_packs
from posbench_taggers.rules.examples import failed_examples
from posbench_taggers.rules.pack import load_packs

FILES = [*bundled_packs().values(), bundled_packs()["paper"].parent.with_name("definitions.yml")]
SEEDS = [path.read_text("utf-8") for path in FILES if path.is_file()]
PIECES = [
    *"<>|&!?*{}[]()\"'\\/=,.:-#@% \n\t\x00\ufeff\u2028é٣",
    *("...", "{0,}", "{50}", "{2,1}", "{99999999999}", "&a ", "*a", "!!x ", "(?x)", "\\p{", '""'),
    *("Start", "Any", "NounPhrase", "Verbless", "can=", "tag=", "x=", "NN", "needs: chat\n"),
    *("\ndefine:\n  Ab: [A B, <C> D]\n", "\nwords:\n  Ab: [a b, c]\n", "\ntagset: upos\n"),
]


def damaged(rng: random.Random) -> bytes:
    text = rng.choice(SEEDS)
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        # Most damage goes into values, since broken YAML never reaches the rule parser.
        values = list(re.finditer(r"(?:match|unless|then|examples|[A-Z]\w+): (.+)", text))
        is_in_value = values and rng.random() < 0.8
        start = rng.randint(*(rng.choice(values).span(1) if is_in_value else (0, len(text))))
        elsewhere = rng.randint(0, len(text))
        insert = rng.choice([rng.choice(PIECES)] * 4 + ["", text[elsewhere : elsewhere + 30]])
        repeats = rng.choice([1] * 12 + [2, 3, 2_000])
        text = text[:start] + insert * repeats + text[start + rng.choice([0, 0, 1, 3, 20]) :]
    return text.encode(rng.choice(["utf-8"] * 30 + ["utf-16", "latin-1"]), "replace")


def outcome(content: bytes, file: Path) -> str:
    file.write_bytes(content)
    try:
        pack = load_packs([file])[-1]
    except InputError as error:
        assert error.path, error
        return "refused"
    return "failed examples" if list(failed_examples(pack)) else "accepted"


if __name__ == "__main__":
    seconds, seed = (*map(int, sys.argv[1:]), *(600, 0)[len(sys.argv) - 1 :])
    rng, outcomes = random.Random(seed), Counter()
    file = Path(tempfile.mkdtemp()) / "damaged.yml"
    print(f"If this fails, the input is in {file}", flush=True)
    while time.process_time() < seconds:
        outcomes[outcome(damaged(rng), file)] += 1
    print(dict(outcomes))
