"""Flair's sequence tagger."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import posbench
from posbench.helpers import Learnt
from posbench_taggers.adapting.neural import as_pretrained, running_torch, tag_in_batches
from posbench_taggers.adapting.text import Sentences
from posbench_taggers.flair import pretrained
from posbench_taggers.flair.options import FlairOptions
from posbench_taggers.flair.published import MODELS

if TYPE_CHECKING:
    from posbench_taggers.flair.network import Vocabulary

_BATCH_TOKENS = 1500


class FlairTagger(posbench.Tagger):
    """Flair's tagger: a BiLSTM or a fine-tuned transformer, trained here or pretrained."""

    cacheable = True
    Options = FlairOptions
    options: FlairOptions
    requires = ("flair", "torch", "transformers")
    install_hint = pretrained.INSTALL
    network: Learnt[Any] = Learnt()
    _vocabulary: "Learnt[Vocabulary]" = Learnt()

    @classmethod
    def traits(cls, options: FlairOptions) -> posbench.Traits:
        traits = options.describe(super().traits(options))
        traits = _with_model_source(traits, options)
        if not options.is_pretrained:
            return traits
        name = options.published_model
        tagset, trained_on = MODELS.get(name, (options.tagset, ()))
        return as_pretrained(
            replace(traits, public=(*traits.public, name, options.language or name)),
            tagset=tagset,
            trained_on=trained_on,
            download=pretrained.fetch_name(name),
            find_files=lambda: list(filter(None, [pretrained.find_file(name)])),
        )

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        if not self.options.trains:
            return
        sentences = self.options.training_sentences(corpora)
        self.close()
        with self._running() as flair:
            from posbench_taggers.flair import network, training

            flair.set_seed(self.seed % 2**32)
            vocabulary = network.Vocabulary.of(sentences)
            built = network.build(vocabulary, self.options)
            training.train(built, sentences, self.options)
        self.network, self._vocabulary = built, vocabulary

    def tag(self, sentences: Sentences) -> list[list[str]]:
        with self._running() as flair:
            if not (self.options.trains or "network" in vars(self)):
                self.network = flair.models.SequenceTagger.load(self._model_file())
            # `predict` would leave dropout on.
            self.network.eval()
            return tag_in_batches(self._tag_batch, sentences, _BATCH_TOKENS)

    def save(self, folder: Path) -> None:
        from posbench_taggers.flair import network

        network.save(self.network, self._vocabulary, folder)

    def load(self, folder: Path) -> None:
        with self._running():
            from posbench_taggers.flair import network

            self.network, self._vocabulary = network.load(folder, self.options)

    def close(self) -> None:
        del self.network, self._vocabulary

    @contextmanager
    def _running(self) -> Iterator[Any]:
        with running_torch():
            import flair
            import torch

            # One global device serves all of Flair, and another tagger may have set it.
            flair.device = torch.device(self.options.torch_device())
            yield flair

    def _model_file(self) -> Path:
        file = self.options.model or pretrained.find_file(self.options.published_model)
        # Flair would take a missing file's name for a model to download.
        if not (file and file.is_file()):
            raise posbench.TaggerError(kind="Flair's model is not a file")
        return file

    def _tag_batch(self, sentences: Sentences) -> list[list[str]]:
        from flair.data import Sentence

        batch = [Sentence(self.options.spelt(words), use_tokenizer=False) for words in sentences]
        for sentence in batch:
            # `predict` would otherwise offer a sentence's neighbours in the batch as its context.
            Sentence.set_context_for_sentences([sentence])
        self.network.predict(batch, len(batch), force_token_predictions=True)
        return list(map(self._tags, batch))

    def _tags(self, sentence: Any) -> list[str]:
        # Flair records no label where it predicts O.
        tags = [token.get_label(self.network.label_type, "O").value for token in sentence]
        return list(map(unquote, tags)) if self.options.trains else tags


def _with_model_source(traits: posbench.Traits, options: FlairOptions) -> posbench.Traits:
    if options.is_users_choice:
        # A pickle can import any code.
        pickle = options.model.name if options.model else options.published_model
        return replace(traits, cacheable=False, runs=[f"the pickle {pickle}"])
    if isinstance(name := options.transformer, str):
        traits = replace(
            traits,
            public=(*traits.public, name),
            depends_on=[partial(pretrained.encoder_revision, name)],
            downloads=[pretrained.ENCODER + name],
        )
    return replace(traits, runs=())
