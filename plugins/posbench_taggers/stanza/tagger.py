"""Stanza's BiLSTM tagger."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import posbench
from posbench import helpers
from posbench_taggers.adapting.neural import as_pretrained, running_torch, tag_in_batches
from posbench_taggers.adapting.text import Sentences
from posbench_taggers.adapting.trained import FileModelTagger
from posbench_taggers.stanza import pretrained, training
from posbench_taggers.stanza.options import StanzaOptions

_BATCH_TOKENS = 4000


class StanzaTagger(FileModelTagger):
    """Stanza's BiLSTM tagger, trained here or pretrained."""

    cacheable = True
    Options = StanzaOptions
    options: StanzaOptions
    requires = ("stanza", "torch")
    install_hint = pretrained.INSTALL
    model_name = "tagger.pt"
    pipeline: Any = None

    @classmethod
    def traits(cls, options: StanzaOptions) -> posbench.Traits:
        traits = options.describe(super().traits(options))
        # Stanza loads its files as tensors alone. A user's model may name an encoder on a hub.
        traits = replace(traits, runs=(), cacheable=traits.cacheable and not options.model)
        if not options.pretrained:
            return traits
        return as_pretrained(
            traits,
            is_upos=options.column == "upos",
            trained_on=pretrained.TRAINED_ON,
            download="stanza",
            find_files=lambda: list(pretrained.find_files().values()),
        )

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        if not self.options.trains:
            return
        sentences = self.options.training_sentences(corpora)
        with running_torch(), self.training() as model:
            training.train(sentences, self.options, self.seed, model)

    def tag(self, sentences: Sentences) -> list[list[str]]:
        with running_torch():
            self.pipeline = self.pipeline or _open_pipeline(self._files(), self.options)
            return tag_in_batches(self._tag_batch, sentences, _BATCH_TOKENS)

    def close(self) -> None:
        self.pipeline = None
        super().close()

    def _tag_batch(self, sentences: Sentences) -> list[list[str]]:
        document = self.pipeline(list(map(self.options.spelt, sentences)))
        return [self._tags(sentence.words) for sentence in document.sentences]

    def _tags(self, words: Sequence[Any]) -> list[str]:
        if self.options.trains:
            return [unquote(word.upos) for word in words]
        tags = [getattr(word, self.options.column) for word in words]
        if not any(tags):
            column = self.options.column
            raise posbench.TaggerError(
                kind=f"the model gives no {column} tags: try the other `column`"
            )
        return [tag or helpers.UNLABELLED for tag in tags]

    def _files(self) -> dict[str, Path]:
        if self.options.pretrained:
            return pretrained.find_files()
        if self.options.model:
            return {name: file for name, file in self.options if isinstance(file, Path)}
        return {"model": self.trained_model}


def _open_pipeline(files: dict[str, Path], options: StanzaOptions) -> Any:
    """A pipeline for tokenised text that reads these files and never the network."""
    import stanza

    with tempfile.TemporaryDirectory() as resources:
        Path(resources, "resources.json").write_text("{}", encoding="utf-8")
        return stanza.Pipeline(
            "en",
            dir=resources,
            processors="tokenize,pos",
            download_method=None,
            allow_unknown_language=True,
            tokenize_pretokenized=True,
            device=options.torch_device(),
            pos_batch_size=_BATCH_TOKENS,
            **{f"pos_{name}_path": str(file) for name, file in files.items()},
        )
