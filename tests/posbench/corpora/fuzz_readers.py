"""Feed the readers damaged files: python fuzz_readers.py [CPU_SECONDS [SEED]].

A file must load or raise InputError, quickly. What loads must also check, write and align.
"""

import gzip
import random
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from runpy import run_path

import posbench
from posbench.corpora.align import align
from posbench.corpora.check import find_problems
from posbench.corpora.tagsets import built_in_tagsets

SLOWEST_SECONDS = 3
SAMPLES = {
    **run_path(str(Path(__file__).with_name("test_variants.py")))["FILES"],
    "multiword.conllu": "".join(
        f"{row}\t_\tX" + "\t_" * 6 + "\n"
        for row in ["1-2\tdu", "1\tde", "2\tle", "2.1\test", "3-4\tau", "3\tà", "4\tle"]
    ),
}
PIECES = [
    *"\t\n\r \0\"',;|/_#()[]{}<>&\\-.:01\xa0\ufeff\u2028\u0301²٣😀",
    *[
        "\n\n",
        '""',
        "# newdoc",
        "-DOCSTART-",
        "-NONE-",
        "1-2",
        "9" * 5_000,
        "null",
        "\\ud800",
        "word",
    ],
    *["tag", "doc", "sentence", "sep=", "<![CDATA[", "&#0;", '<?xml version="1.0" encoding="x"?>'],
]
COLUMNS = ["1", "2", "3", "0", "-1", "", "upos", "word", "²"]
OPTIONS = {
    "format": ["conllu", "columns", "word-tag", "brackets", "jsonl", "nps"],
    "column": COLUMNS,
    "word_column": COLUMNS,
    "sentence_column": COLUMNS,
    "document_column": COLUMNS,
    "header": [True, False],
    "separator": list("\t ,/_#(\0é"),
    "encoding": ["utf-16", "utf-32", "latin-1", "utf-7", "shift_jis", "unicode_escape", "idna"],
    "tagset": ["penn", "upos"],
}


def damage(content, generator):
    start = generator.randint(0, len(content))
    end = min(len(content), start + generator.choice([0, 1, 1, 5, 40, 400]))
    piece = generator.choice(PIECES).encode()
    match generator.randrange(20):
        case 0:
            middle = generator.randbytes(2)
        case 1:
            middle = (content[start:end] or piece[:9])[:50] * generator.choice([2, 50, 3_000])
        case 2:
            return content.replace(generator.choice(PIECES).encode(), piece[:9])
        case 3:
            return content[:start]
        case 4:
            return content[start:]
        case 5:
            middle = generator.choice(list(SAMPLES.values())).encode()[start:end]
        case 6 | 7:
            lines = content.split(b"\n")
            return b"\n".join(generator.choices(lines, k=generator.randint(1, 12)))
        case 8 | 9:
            middle = b""
        case _:
            middle = piece
    return content[:start] + middle + content[end:]


def make_case(generator):
    name = generator.choice(list(SAMPLES))
    content = SAMPLES[name].encode()
    for _ in range(generator.choice([1, 1, 2, 3, 8])):
        content = damage(content, generator)
    name = generator.choice([name, name, "corpus.txt", generator.choice(list(SAMPLES))])
    if generator.random() < 0.03:
        name, content = f"{name}.gz", damage(gzip.compress(content, mtime=0), generator)
    keys = generator.sample(list(OPTIONS), generator.choice([0, 0, 1, 2]))
    return name, content, {key: generator.choice(OPTIONS[key]) for key in keys}


def try_case(path, options, previous):
    corpus = posbench.load_corpus(path, **options)
    assert corpus.fingerprint
    assert all(0 < len(each.words) == len(each.tags) for each in corpus)
    find_problems(corpus, built_in_tagsets().values())
    posbench.format_conllu(corpus).encode()
    assert align(corpus, corpus)[corpus.layer].own_tokens is None
    previous.append(corpus)
    del previous[:-2]
    with suppress(posbench.InputError):
        align(previous[0], corpus)


def fuzz(seeds, folder):
    """How many files were read and refused. Anything else raises, naming the seed."""
    outcomes, previous = Counter(), []
    for seed in seeds:
        name, content, options = make_case(random.Random(seed))
        (folder / name).write_bytes(content)
        start = time.process_time()
        try:
            try_case(folder / name, options, previous)
            outcomes["read"] += 1
        except posbench.InputError as error:
            assert error.__cause__ is None, f"seed {seed} crashed a reader: {error}"
            outcomes["refused"] += 1
        except Exception as error:
            error.add_note(f"seed {seed}: {name} with {options}: {content[:500]!r}")
            raise
        assert time.process_time() - start < SLOWEST_SECONDS, f"seed {seed} is slow"
    return outcomes


def main(seconds=600, first_seed=0):
    seeds = takewhile(lambda _: time.process_time() < seconds, count(first_seed))
    with tempfile.TemporaryDirectory() as folder:
        print(dict(fuzz(seeds, Path(folder))))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
