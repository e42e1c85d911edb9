"""The options of `flair`."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PositiveInt, field_validator, model_validator

import posbench
from posbench.helpers import did_you_mean
from posbench_taggers.adapting.neural import NeuralOptions
from posbench_taggers.adapting.options import PositiveNumber
from posbench_taggers.flair.published import DEFAULT, FOR_LANGUAGE, MODELS

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_FolderOrName = Annotated[posbench.FileOption | str, Field(union_mode="left_to_right")]


def _model_name(given: Any) -> Any:
    name = str(given).lower().removeprefix("flair/")
    if name in ("true", "false", "none"):
        return name == "true" or None
    if name in MODELS:
        return name
    if _HUB_NAME.fullmatch(str(given)):
        return given
    hint = did_you_mean(name, MODELS)
    raise ValueError(f"'{given}' is neither one of Flair's models nor OWNER/NAME. {hint}")


class FlairOptions(NeuralOptions):
    for_training = ("transformer", "epochs", "batch_size", "learning_rate", "hidden_size")

    pretrained: Annotated[bool | str | None, BeforeValidator(_model_name)] = None
    """One of Flair's models, a Hugging Face name, or true for pos-english. Nothing is trained."""
    language: str | None = None
    """Use Flair's model for this language, such as `de`."""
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
        return bool(self.pretrained or self.language)

    @property
    def published_model(self) -> str:
        if isinstance(self.pretrained, str):
            return self.pretrained
        return FOR_LANGUAGE[self.language] if self.language else DEFAULT

    @property
    def is_users_choice(self) -> bool:
        return super().is_users_choice or self.published_model not in MODELS

    @field_validator("language")
    @classmethod
    def _require_a_model(cls, language: str | None) -> str | None:
        if language is not None and language not in FOR_LANGUAGE:
            known = ", ".join(sorted(FOR_LANGUAGE))
            raise ValueError(f"Flair's models are for {known}. Name another under `pretrained`.")
        return language

    @model_validator(mode="after")
    def _refuse_idle_choices(self) -> Self:
        if isinstance(self.pretrained, str):
            self.refuse(["language"], "and `pretrained` each name a model: give one")
        if self.transformer:
            self.refuse(["hidden_size"], "is for the BiLSTM, which `transformer` replaces")
        return self
