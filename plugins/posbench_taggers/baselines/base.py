"""What the baselines share: a model that is plain data, and NLTK's way of tagging."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import posbench
from posbench.helpers import Learnt

Tagged = list[list[tuple[str, str]]]

_FORMAT = 1
_FILE = "model.json"


class PlainDataTagger(posbench.Tagger):
    """Learns something that JSON can hold, and tags with what `build` makes of that alone."""

    _learnt: Learnt[Any] = Learnt()
    _tagger: Learnt[Any] = Learnt()

    def learn(self, sentences: Tagged) -> Any:
        raise NotImplementedError

    def build(self, learnt: Any) -> Any:
        """An object whose `tag` takes words and returns (word, tag) pairs, as NLTK's do."""
        raise NotImplementedError

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        sentences = posbench.labelled_sentences(corpora)
        self._use(self.learn([list(zip(s.words, s.tags, strict=True)) for s in sentences]))

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return tags_from(self._tagger, sentences)

    def save(self, folder: Path) -> None:
        text = json.dumps({"format": _FORMAT, "learnt": self._learnt}, separators=(",", ":"))
        (folder / _FILE).write_text(text, encoding="ascii")

    def load(self, folder: Path) -> None:
        saved = json.loads((folder / _FILE).read_bytes())
        if saved["format"] > _FORMAT:
            raise posbench.InputError("this model needs a newer posbench")
        self._use(saved["learnt"])

    def _use(self, learnt: Any) -> None:
        self._learnt, self._tagger = learnt, self.build(learnt)


def tags_from(tagger: Any, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    return [[tag for _, tag in tagger.tag(list(words))] for words in sentences]
