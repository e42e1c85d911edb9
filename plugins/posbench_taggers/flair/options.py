"""The options of `flair`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PositiveInt, model_validator

import posbench
from posbench_taggers.adapting.neural import NeuralOptions
from posbench_taggers.adapting.options import PositiveNumber

Pretrained = Literal["pos-english", "pos-english-fast", "upos-english", "upos-english-fast"]
DEFAULT_PRETRAINED = "pos-english"
_FolderOrName = Annotated[posbench.FileOption | str, Field(union_mode="left_to_right")]


def _model_name(given: Any) -> Any:
    name = str(given).lower().removeprefix("flair/")
    return {"true": DEFAULT_PRETRAINED, "false": None, "none": None}.get(name, name)


class FlairOptions(NeuralOptions):
    for_training = ("transformer", "epochs", "batch_size", "learning_rate", "hidden_size")

    pretrained: Annotated[Pretrained | None, BeforeValidator(_model_name)] = None
    """One of Flair's English models, or true for pos-english. Nothing is trained."""
    transformer: _FolderOrName | None = None
    """A folder or Hugging Face name of an encoder to fine-tune, in place of the BiLSTM."""
    epochs: PositiveInt | None = None
    """Passes over the training data: by default 8, or 4 for a transformer; more on little data."""
    batch_size: PositiveInt = 16
    """Sentences in a training batch."""
    learning_rate: PositiveNumber | None = None
    """The peak rate: by default 0.01, or for a transformer one that suits its width."""
    hidden_size: PositiveInt = 100
    """The size of the BiLSTM."""

    @property
    def is_pretrained(self) -> bool:
        return self.pretrained is not None

    @model_validator(mode="after")
    def _refuse_idle_size(self) -> Self:
        if self.transformer:
            self.refuse(["hidden_size"], "is for the BiLSTM, which `transformer` replaces")
        return self
