"""The contract check catches each way of breaking the contract."""

import os
import subprocess
import sys

import psutil
import pytest

import posbench
from posbench.testing import check_tagger


class Sound(posbench.Tagger):
    def fit(self, corpora):
        self.known = {
            word: tag
            for sentence in posbench.labelled_sentences(corpora)
            for word, tag in zip(sentence.words, sentence.tags, strict=True)
        }

    def tag(self, sentences):
        return [[self.known.get(word, "NN") for word in self.cut(words)] for words in sentences]

    def cut(self, words):
        return words


def cutting(cut):
    return type("Cutting", (Sound,), {"cut": staticmethod(cut)})


class SkipsEmpty(Sound):
    def tag(self, sentences):
        return [row for row in super().tag(sentences) if row]


class Unseeded(Sound):
    def fit(self, corpora):
        super().fit(corpora)
        self.known["the"] = os.urandom(8).hex()


class NeverForgets(Sound):
    def fit(self, corpora):
        before = getattr(self, "known", {})
        super().fit(corpora)
        self.known = before | self.known


class LosesItsModel(Sound):
    def save(self, folder):
        pass

    def load(self, folder):
        self.known = {}


class EditsItsInput(Sound):
    def cut(self, words):
        words[:] = map(str.lower, words)
        return words


class IgnoresAllowed(Sound):
    def annotate(self, sentences, allowed=None):
        return posbench.Tagging(self.tag(sentences))


def test_a_sound_tagger_passes():
    check_tagger(Sound)


@pytest.mark.parametrize(
    ("tagger", "problem"),
    [
        (SkipsEmpty, "empty sentences: .*for 2 sentences, not 6"),
        (cutting(lambda words: list(filter(None, words))), "blank tokens"),
        (cutting(lambda words: " ".join(words).split(" ") if words else []), "with spaces"),
        (cutting(lambda words: [word for word in words if word != "_"]), "underscores"),
        (cutting(lambda words: [word for word in words if word != "/"]), "slashes"),
        (cutting(lambda words: "\n".join(words).splitlines()), "line separators"),
        (cutting(lambda words: [word.encode("cp1252") for word in words]), "emoji: UnicodeEnc"),
        (cutting(lambda words: words[:512]), "1,600-token sentence: .*512 tags"),
        (Unseeded, r"the same seed.*: \d+ of \d+ tags differ"),
        (NeverForgets, "after training on other text"),
        (LosesItsModel, "save and load"),
        (EditsItsInput, "changed the sentences"),
        (IgnoresAllowed, "allowed tags"),
    ],
)
def test_each_fault_is_named(tagger, problem):
    with pytest.raises(AssertionError, match=problem):
        check_tagger(tagger)


def test_a_process_left_running_is_a_fault():
    started = []

    class Leaky(Sound):
        def __init__(self):
            started.append(subprocess.Popen([sys.executable, "-c", "input()"], stdin=-1))

    try:
        with pytest.raises(AssertionError, match="processes still run"):
            check_tagger(Leaky)
    finally:
        for process in started:
            process.communicate(b"\n")
    assert not any(psutil.pid_exists(process.pid) for process in started)


def test_save_without_load_is_a_breach():
    with pytest.raises(AssertionError, match="save and load: it has only one of the two"):
        check_tagger(type("HalfSaved", (Sound,), {"save": lambda self, folder: None}))
