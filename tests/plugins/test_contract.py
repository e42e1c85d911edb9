"""Every registered tagger keeps the contract."""

import json
import sys
from itertools import chain

import pytest

import posbench
from posbench.core.registry import installed
from posbench.testing import AWKWARD, check_tagger, ordinary_sentences
from posbench_taggers.adapting.text import unbroken

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
HEAVY = {
    "stanford": ("stanford", {}),
    "stanford-pretrained": ("stanford", {"pretrained": True}),
    "stanford-pcfg": ("stanford-pcfg", {"max_length": 12}),
    "stanza": ("stanza", {"steps": 20, "hidden_size": 32, "batch_size": 8}),
    "flair": ("flair", {"epochs": 2, "hidden_size": 32}),
    "flair-transformer": ("flair", {"epochs": 1, "transformer": MINILM}),
    "spacy": ("spacy", {}),
    "udpipe": ("udpipe", {"iterations": 1}),
}
NEED_FILES = {"command", "predictions"}
LIGHT = sorted(installed().all("taggers").keys() - NEED_FILES - {use for use, _ in HEAVY.values()})

LOOKUP_TAGGER = """
import json, sys
mode, model, *data = sys.argv[1:]
if mode == "train":
    with open(data[0], encoding="utf-8") as text, open(model, "w") as file:
        json.dump(dict(token.rsplit("/", 1) for token in text.read().split()), file)
else:
    with open(model) as file:
        known = json.load(file)
    for line in sys.stdin.buffer.read().decode().splitlines():
        print(*(known.get(word, "NN") for word in line.split()))
"""


def test_every_plugin_loads():
    assert installed().problems == {}


@pytest.mark.parametrize("use", LIGHT)
def test_light_tagger(use):
    cls = installed().get("taggers", use)
    if cause := cls.traits(cls.Options.model_construct()).unavailable:
        pytest.skip(cause)
    check_tagger(use)


@pytest.mark.heavy
@pytest.mark.parametrize(("use", "options"), HEAVY.values(), ids=HEAVY)
def test_heavy_tagger(use, options, capfd):
    if use.startswith("stanford"):
        installed().get("downloads", "stanford")()
    check_tagger(use, **options)
    assert capfd.readouterr().out == ""


def test_command(tmp_path):
    (script := tmp_path / "lookup.py").write_text(LOOKUP_TAGGER)
    python = [sys.executable, "-S", script]
    check_tagger(
        "command",
        command=[*python, "tag", "{model}"],
        train=[*python, "train", "{model}", "{train}"],
    )


def test_predictions(tmp_path):
    sentences = filter(None, chain(ordinary_sentences(), *AWKWARD.values()))
    records = (
        {"tokens": unbroken(words), "tags": ["NN" if word.islower() else "SYM" for word in words]}
        for words in sentences
    )
    (file := tmp_path / "made.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert len(posbench.load_corpus(file)) > 50
    check_tagger("predictions", files=file)
