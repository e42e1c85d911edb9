"""The options of `stanza`."""

from typing import Literal, Self

from pydantic import Field, PositiveInt, model_validator

import posbench
from posbench_taggers.adapting.neural import NeuralOptions
from posbench_taggers.adapting.options import Rate

_TRAINING = ("steps", "batch_size", "learning_rate", "hidden_size", "layers", "dropout")
_COMPANIONS = ("pretrain", "forward_charlm", "backward_charlm")


class StanzaOptions(NeuralOptions):
    pretrained: bool = False
    """Use Stanza's default English model. Nothing is trained."""
    column: Literal["xpos", "upos"] = "xpos"
    """Which tags a model that is not trained here gives."""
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
    learning_rate: Rate = 0.006
    hidden_size: PositiveInt = 100
    layers: PositiveInt = 1
    dropout: float = Field(0.2, ge=0, lt=1)

    @property
    def is_pretrained(self) -> bool:
        return self.pretrained

    @model_validator(mode="after")
    def _refuse_idle_options(self) -> Self:
        self.refuse_idle(training=_TRAINING, with_model=_COMPANIONS)
        if self.trains:
            self.refuse(["column"], "needs `model` or `pretrained`")
        return self
