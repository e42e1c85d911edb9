"""Training with Flair's own trainer."""

import math
import random
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

import flair
from flair.samplers import FlairSampler
from flair.trainers import ModelTrainer
from flair.trainers.plugins import TrainerPlugin

import posbench
from posbench_taggers.flair.network import LABEL_TYPE
from posbench_taggers.flair.options import FlairOptions

_BATCHES_SORTED_TOGETHER = 20
_MOST_EPOCHS = 50


def train(network: Any, sentences: Sequence[posbench.Sentence], options: FlairOptions) -> None:
    """The rate falls to zero and the last weights are kept, so no dev set is needed."""
    if options.transformer:
        epochs, least_batches, rate = 4, 200, _transformer_rate(network.embeddings.embedding_length)
    else:
        epochs, least_batches, rate = 8, 600, 0.01
    batches = math.ceil(len(sentences) / options.batch_size)
    epochs = max(epochs, min(math.ceil(least_batches / batches), _MOST_EPOCHS))
    corpus = flair.data.Corpus(list(map(_labelled, sentences)), sample_missing_splits=False)
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        ModelTrainer(network, corpus).fine_tune(
            scratch,
            learning_rate=options.learning_rate or rate,
            max_epochs=options.epochs or epochs,
            mini_batch_size=options.batch_size,
            sampler=SimilarLengths(options.batch_size),
            plugins=[_StopOnInterrupt()],
            save_final_model=False,
            create_file_logs=False,
            create_loss_file=False,
            fused=True,
        )


def _transformer_rate(width: int) -> float:
    """Narrow encoders take larger steps: 3e-4 at MiniLM's 384, 7.5e-5 at the usual 768."""
    return min(3e-4 * (384 / width) ** 2, 1e-3)


def _labelled(sentence: posbench.Sentence) -> Any:
    converted = flair.data.Sentence(list(sentence.words), use_tokenizer=False)
    for token, tag in zip(converted, sentence.tags, strict=True):
        token.add_label(LABEL_TYPE, tag)
    return converted


class SimilarLengths(FlairSampler):  # type: ignore[misc]
    """A random order in which each batch holds sentences of like length, so little is padding."""

    def __init__(self, batch_size: int) -> None:
        self._size = batch_size

    def __iter__(self) -> Iterator[int]:
        order = random.sample(range(len(self)), len(self))
        pool = self._size * _BATCHES_SORTED_TOGETHER
        for start in range(0, len(order), pool):
            order[start : start + pool] = sorted(
                order[start : start + pool], key=lambda at: len(self.data_source[at])
            )
        batches = [order[start : start + self._size] for start in range(0, len(order), self._size)]
        # The loader cuts batches by count, so the short one stays last.
        for batch in (*random.sample(batches[:-1], len(batches) - 1), batches[-1]):
            yield from batch


class _StopOnInterrupt(TrainerPlugin):  # type: ignore[misc]
    """Flair would swallow Ctrl-C and pass off the half-trained network as finished."""

    @TrainerPlugin.hook  # type: ignore[untyped-decorator]
    def training_interrupt(self, **_: object) -> None:
        raise KeyboardInterrupt
