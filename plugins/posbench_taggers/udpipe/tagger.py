"""UDPipe 1's tagger, without its tokeniser and parser."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import Field

import posbench
from posbench_taggers.adapting.columns import BLANK, Column, Tags
from posbench_taggers.adapting.conllu_tagger import ConlluOptions, ConlluTagger, TaggedWords
from posbench_taggers.adapting.text import Sentences, unbroken
from posbench_taggers.udpipe.stand_ins import stand_ins

_MODEL, _STAND_INS = "tagger.udpipe", "stand-ins.json"
# UDPipe's dictionary keeps a word's length in one byte.
_LONGEST_WORD_BYTES = 240


class UdpipeOptions(ConlluOptions):
    for_training = ("iterations",)

    column: Column = "upos"
    """Which tags `model` gives, where no `layers` are asked for."""
    iterations: int = Field(20, gt=0, lt=2**31)
    """Passes over the training data."""

    def spelt(self, words: Sequence[str]) -> list[str]:
        # UDPipe takes a space within a word, and its models of Vietnamese know such words.
        spelt = (
            " ".join(unbroken(word.split(" "))) if " " in word else plain
            for word, plain in zip(words, super().spelt(words), strict=True)
        )
        return [word.encode()[-_LONGEST_WORD_BYTES:].decode(errors="ignore") for word in spelt]


class UdpipeTagger(ConlluTagger):
    """UDPipe 1's tagger, trained here or from a model file."""

    cacheable = True
    Options = UdpipeOptions
    options: UdpipeOptions
    requires = ("ufal.udpipe",)
    install_hint = 'pip install ".[udpipe]" in a posbench checkout'
    model_name = "udpipe"
    _model: Any = None
    _stand_ins: dict[str, Tags]

    @classmethod
    def traits(cls, options: UdpipeOptions) -> posbench.Traits:
        return replace(options.describe(super().traits(options)), runs=())

    def train(self, sentences: Sequence[TaggedWords]) -> None:
        from ufal import udpipe

        data, error = udpipe.Sentences(), udpipe.ProcessingError()
        for tagged in sentences:
            sentence = udpipe.Sentence()
            for form, tags in tagged:
                word = sentence.addWord(form)
                word.upostag, word.xpostag, word.feats = ("" if t == BLANK else t for t in tags)
            data.append(sentence)
        settings = f"iterations={self.options.iterations}"
        with self.training() as folder:
            model = udpipe.Trainer.train(
                "morphodita_parsito", data, udpipe.Sentences(), "none", settings, "none", error
            )
            _check(error, "UDPipe cannot train on this data")
            folder.mkdir()
            (folder / _MODEL).write_bytes(model)
            (folder / _STAND_INS).write_text(json.dumps(stand_ins(sentences)), encoding="utf-8")

    def predict(self, sentences: Sentences) -> list[list[Tags]]:
        from ufal import udpipe

        if self._model is None:
            self._open()
        error, rows = udpipe.ProcessingError(), []
        for words in sentences:
            sentence = udpipe.Sentence()
            for form in self.options.spelt(words):
                sentence.addWord(form)
            self._model.tag(sentence, udpipe.Model.DEFAULT, error)
            _check(error, "UDPipe cannot tag with this model")
            # The first word is the root of the tree.
            _, *found = (Tags.of(w.upostag, w.xpostag, w.feats) for w in sentence.words)
            rows.append([self._stand_ins.get(tags.upos, tags) for tags in found])
        return rows

    def close(self) -> None:
        self._model = None
        super().close()

    def _open(self) -> None:
        from ufal import udpipe

        file: Path = self.options.model or self.trained_model / _MODEL
        saved = {} if self.options.model else json.loads(file.with_name(_STAND_INS).read_bytes())
        self._stand_ins = {tag: Tags(*tags) for tag, tags in saved.items()}
        self._model = udpipe.Model.load(str(file))
        if self._model is None:
            raise posbench.TaggerError(kind="the file is not a UDPipe 1 model")


def _check(error: Any, problem: str) -> None:
    if error.occurred():
        raise posbench.TaggerError(error.message, kind=problem)
