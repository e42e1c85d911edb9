"""The options of `stanza`."""

from pydantic import Field, PositiveInt

import posbench
from posbench_taggers.adapting.conllu_tagger import ConlluOptions
from posbench_taggers.adapting.neural import NeuralOptions
from posbench_taggers.adapting.options import PositiveNumber


class StanzaOptions(ConlluOptions, NeuralOptions):
    for_training = ("steps", "batch_size", "learning_rate", "hidden_size", "layers", "dropout")
    for_own_model = ("pretrain", "forward_charlm", "backward_charlm")

    pretrained: bool = False
    """Use one of Stanza's models, by default the English one. Nothing is trained."""
    language: str | None = Field(None, pattern=r"^[\w-]+$")
    """Use Stanza's model for this language, such as `de`."""
    package: str | None = Field(None, pattern=r"^[\w.-]+$")
    """Use this one of the language's models, such as `gsd`, in place of its default."""
    pretrain: posbench.FileOption | None = None
    """The word vectors that `model` was trained with."""
    forward_charlm: posbench.FileOption | None = None
    """The forward character language model that `model` was trained with."""
    backward_charlm: posbench.FileOption | None = None
    """The backward character language model that `model` was trained with."""
    steps: PositiveInt = 1200
    """Training batches."""
    batch_size: PositiveInt = 32
    """Sentences in a training batch."""
    learning_rate: PositiveNumber = 0.006
    """The optimiser's rate."""
    hidden_size: PositiveInt = 100
    """The size of the BiLSTM."""
    layers: PositiveInt = 1
    """Layers of the BiLSTM."""
    dropout: float = Field(0.2, ge=0, lt=1)
    """The share of units dropped in training."""

    @property
    def is_pretrained(self) -> bool:
        return bool(self.pretrained or self.language or self.package)
