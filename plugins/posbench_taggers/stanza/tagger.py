"""Stanza's BiLSTM tagger."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import posbench
from posbench_taggers.adapting.columns import Tags, giving_columns
from posbench_taggers.adapting.conllu_tagger import ConlluTagger, TaggedWords
from posbench_taggers.adapting.neural import as_pretrained, running_torch, tag_in_batches
from posbench_taggers.adapting.text import Sentences
from posbench_taggers.stanza import pretrained, training
from posbench_taggers.stanza.options import StanzaOptions

_BATCH_TOKENS = 4000


class StanzaTagger(ConlluTagger):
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
        if not options.is_pretrained:
            return traits
        choice = pretrained.choice_of(options.language, options.package)
        tagset, trained_on = pretrained.declared(choice)
        return as_pretrained(
            replace(giving_columns(traits, tagset), public=(*traits.public, *choice.split("/"))),
            tagset="upos" if options.column == "upos" else tagset,
            trained_on=trained_on,
            download=pretrained.fetch_name(choice),
            find_files=lambda: list(pretrained.find_files(choice).values()),
        )

    def train(self, sentences: Sequence[TaggedWords]) -> None:
        with running_torch(), self.training() as model:
            training.train(sentences, self.options, self.seed, model)

    def predict(self, sentences: Sentences) -> list[list[Tags]]:
        with running_torch():
            self.pipeline = self.pipeline or _open_pipeline(self._files(), self.options)
            return tag_in_batches(self._tag_batch, sentences, _BATCH_TOKENS)

    def close(self) -> None:
        self.pipeline = None
        super().close()

    def _tag_batch(self, sentences: Sentences) -> list[list[Tags]]:
        document = self.pipeline(list(map(self.options.spelt, sentences)))
        return [
            [Tags.of(word.upos, word.xpos, word.feats) for word in sentence.words]
            for sentence in document.sentences
        ]

    def _files(self) -> dict[str, Path]:
        if self.options.is_pretrained:
            choice = pretrained.choice_of(self.options.language, self.options.package)
            return pretrained.find_files(choice)
        if self.options.model:
            return {name: file for name, file in self.options if isinstance(file, Path)}
        return {"model": self.trained_model}


def _open_pipeline(files: dict[str, Path], options: StanzaOptions) -> Any:
    """A pipeline for tokenised text that reads these files and never the network."""
    import stanza

    with tempfile.TemporaryDirectory() as resources:
        Path(resources, "resources.json").write_text("{}", encoding="utf-8")
        # The files decide the language: this name only picks defaults, and none is used.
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
