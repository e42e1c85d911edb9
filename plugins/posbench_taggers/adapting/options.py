"""Options that several adapters have."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

import posbench


def _as_list(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given]


OneOrMore = BeforeValidator(_as_list)
Rate = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Patience = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Declared(posbench.Options):
    tagset: str | None = None
    """The tagset that your own model emits."""
    trained_on: Annotated[tuple[str, ...], OneOrMore] = ()
    """Catalog names, or descriptions, of the data that your own model has seen."""

    def refuse(self, names: Iterable[str], reason: str) -> None:
        """Refuse options that were set although they would have no effect."""
        for name in names:
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"`{name}` {reason}")


class Ready(Declared):
    """For a library that trains a model, or loads its pretrained one or the user's."""

    model: posbench.FileOption | None = None
    """Your own model file. Nothing is trained."""
    penn_escapes: bool = False
    """Spell brackets and quotes as the Penn Treebank does, for a `model` that was trained so."""

    @property
    def is_pretrained(self) -> bool:
        raise NotImplementedError

    @property
    def trains(self) -> bool:
        return not (self.is_pretrained or self.model)

    def refuse_idle(self, training: Iterable[str] = (), with_model: Iterable[str] = ()) -> None:
        if self.model and self.is_pretrained:
            raise ValueError("give `pretrained` or `model`, not both")
        if not self.model:
            self.refuse(["tagset", "penn_escapes", *with_model], "needs `model`")
        if not self.trains:
            self.refuse(training, "is for training, not for a ready model")
