"""Each adapter against its library's own best batched call, on the same model and tokens.

Both sides are timed once their model is loaded, and must give identical tags. The neural models
are trained briefly, since their speed does not depend on their weights. A library that is absent
gets no row.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from measure import OTHER, Row, measure

import posbench
from posbench_taggers.adapting.text import unbroken

Rows = list[list[str]]
WITHIN_TEN_PERCENT = 1 / 1.1
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
BATCH_SIZES = (32, 128, 512)
# The name of the row, the tagger, its options, and how many sentences of ewt:train it tags.
CASES: list[tuple[str, str, dict[str, Any], int]] = [
    ("CoreNLP tagger", "stanford", {"pretrained": True}, 12_000),
    ("CoreNLP PCFG", "stanford-pcfg", {}, 30),
    ("Stanza", "stanza", {"steps": 20}, 1_000),
    ("Flair BiLSTM", "flair", {"epochs": 1}, 1_000),
    ("Flair MiniLM", "flair", {"epochs": 1, "transformer": MINILM}, 300),
    ("spaCy", "spacy", {}, 1_000),
]


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        _save("crf", {}, crf := folder / "crf.zip")
        program = [sys.executable, "-m", "posbench", "tag", "--format=text", f"--model={crf}"]
        command = ("a command", "command", {"command": program, "separator": "/"}, 12_000)
        for name, use, options, count in (*CASES, command):
            if not _save(use, options, folder / "model.zip"):
                continue
            sentences = _sentences(count)
            (folder / "words.json").write_text(json.dumps(sentences))
            ours, peer = (measure(job, scratch) for job in (adapter, library))
            if (folder / "adapter.json").read_text() != (folder / "library.json").read_text():
                raise RuntimeError(f"{name}: the adapter's tags differ from the library's")
            size = f"{sum(map(len, sentences)):,} tokens"
            yield Row(
                OTHER, f"tag with {name}", size, "its own call", WITHIN_TEN_PERCENT, ours, peer
            )


def _sentences(count: int) -> Rows:
    """Only those that the adapters hand over as they are, so that both sides tag the same."""
    return [
        words
        for words in posbench.load_corpus("ewt:train").words[:count]
        if words == unbroken(words) and '"' not in words and len(words) <= 60
        if max(map(len, words)) <= 200
    ]


def _save(use: str, options: dict[str, Any], model: Path) -> bool:
    try:
        tagger = posbench.create_tagger(use, **options)
    except posbench.InputError:
        return False
    with closing(tagger):
        if tagger.traits(tagger.options).trainable:
            tagger.fit([posbench.load_corpus("sample:train")])
        posbench.save_model(tagger, model)
    return True


def adapter(scratch: str) -> float:
    tagger, sentences = _loaded(scratch)
    # A library is given one run for each batch size, but a program only its first, cold run.
    runs = 1 if tagger.registered_as in PROGRAMS else len(BATCH_SIZES)
    with closing(tagger):
        seconds, tags = min(_timed(partial(tagger.tag, sentences)) for _ in range(runs))
    Path(scratch, "adapter.json").write_text(json.dumps(tags))
    return seconds


def library(scratch: str) -> float:
    tagger, sentences = _loaded(scratch)
    use = tagger.registered_as
    with closing(tagger):
        if use in PROGRAMS:
            seconds, tags = PROGRAMS[use](tagger, sentences, Path(scratch, "text.txt"))
        else:
            calls = (partial(LIBRARIES[use], tagger, sentences, size) for size in BATCH_SIZES)
            seconds, tags = min(map(_timed, calls))
    Path(scratch, "library.json").write_text(json.dumps(tags))
    return seconds


def _loaded(scratch: str) -> tuple[Any, Rows]:
    tagger = posbench.load_model(Path(scratch, "model.zip"), trust=True)
    tagger.tag([["Ready", "."]])
    return tagger, json.loads(Path(scratch, "words.json").read_text())


def _timed(call: Callable[[], Rows]) -> tuple[float, Rows]:
    start = time.perf_counter()
    tags = call()
    return time.perf_counter() - start, tags


def _stanza(tagger: Any, sentences: Rows, batch_size: int) -> Rows:
    tagger.pipeline.processors["pos"].config["batch_size"] = batch_size
    return [[word.upos for word in each.words] for each in tagger.pipeline(sentences).sentences]


def _flair(tagger: Any, sentences: Rows, batch_size: int) -> Rows:
    from flair.data import Sentence

    tagged = [Sentence(words, use_tokenizer=False) for words in sentences]
    tagger.network.predict(tagged, mini_batch_size=batch_size)
    return [[token.tag for token in sentence] for sentence in tagged]


def _spacy(tagger: Any, sentences: Rows, batch_size: int) -> Rows:
    from spacy.tokens import Doc

    documents = (Doc(tagger.pipeline.vocab, words) for words in sentences)
    tagged = tagger.pipeline.pipe(documents, batch_size=batch_size)
    return [[token.tag_ for token in document] for document in tagged]


def _corenlp(tagger: Any, sentences: Rows, file: Path) -> tuple[float, Rows]:
    """CoreNLP on a whole file, by its own clock, which leaves out starting and loading."""
    from posbench_taggers.stanford import corenlp

    tagger.close()
    file.write_text(_lines(sentences), encoding="utf-8")
    arguments = tagger.serving_arguments()
    source = [*arguments[:-1], file] if arguments[-1] == "-" else [*arguments, "-textFile", file]
    java = corenlp.command(tagger.main_class, tagger.english_model, ())
    done = subprocess.run([*java, *source], capture_output=True, encoding="utf-8", check=True)
    [speed] = re.findall(r"([\d.]+) (?:words per second|wds/sec)", done.stderr)
    return sum(map(len, sentences)) / float(speed), _tags(done.stdout)


def _command(tagger: Any, sentences: Rows, _: Path) -> tuple[float, Rows]:
    run = partial(subprocess.check_output, tagger.options.command, encoding="utf-8")
    return _timed(lambda: _tags(run(input=_lines(sentences))))


def _lines(sentences: Iterable[list[str]]) -> str:
    return "".join(" ".join(words) + "\n" for words in sentences)


def _tags(output: str) -> Rows:
    lines = filter(None, map(str.split, output.split("\n")))
    return [[pair.rpartition("/")[2] for pair in line] for line in lines]


LIBRARIES = {"stanza": _stanza, "flair": _flair, "spacy": _spacy}
PROGRAMS = {"stanford": _corenlp, "stanford-pcfg": _corenlp, "command": _command}
