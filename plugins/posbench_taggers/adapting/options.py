"""Options that several adapters have."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Annotated, Any, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

import posbench
from posbench_taggers.adapting.text import escape_tag, penn_escaped, unbroken


def _as_list(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else [given]


OneOrMore = BeforeValidator(_as_list)
PositiveNumber = Annotated[float, Field(gt=0, allow_inf_nan=False)]


class Declared(posbench.Options):
    """For a tagger of which only the user can say what it emits and what it has seen."""

    tagset: str | None = None
    """The tagset of the tags, for a model, program or files of your own."""
    trained_on: Annotated[tuple[str, ...], OneOrMore] = ()
    """Catalog names, or descriptions, of the data behind those tags."""

    def describe(self, traits: posbench.Traits) -> posbench.Traits:
        """The traits, with what these options decide."""
        return replace(
            traits,
            tagset=self.tagset or traits.tagset,
            trained_on=(*traits.trained_on, *self.trained_on),
            public=(*traits.public, *self.trained_on),
        )

    def refuse(self, names: Iterable[str], reason: str) -> None:
        """Refuse options that were set although they would have no effect."""
        for name in names:
            if getattr(self, name) != type(self).model_fields[name].default:
                raise ValueError(f"`{name}` {reason}")


class Spelling(Declared):
    """For a tagger that takes words as text, which it would split or misread."""

    penn_escapes: bool = False
    """Spell brackets and quotes as the Penn Treebank does, for a model of yours that expects it."""

    def spelt(self, words: Sequence[str]) -> list[str]:
        """The words as the tagger gets them."""
        return unbroken(penn_escaped(words) if self.penn_escapes else words)


class LibraryOptions(Spelling):
    """For a library that trains a model, or loads its pretrained one or the user's."""

    for_training: ClassVar[Sequence[str]] = ()
    for_own_model: ClassVar[Sequence[str]] = ()

    model: posbench.FileOption | None = None
    """Your own model file. Nothing is trained."""

    @property
    def is_pretrained(self) -> bool:
        return False

    @property
    def is_users_choice(self) -> bool:
        """Whether the model is one of which only the user knows anything."""
        return self.model is not None

    @property
    def trains(self) -> bool:
        return not (self.is_pretrained or self.model)

    def describe(self, traits: posbench.Traits) -> posbench.Traits:
        return replace(super().describe(traits), trainable=self.trains)

    def training_sentences(self, corpora: Sequence[posbench.Corpus]) -> list[posbench.Sentence]:
        """As the library gets them. It will answer with escaped tags too."""
        return [
            posbench.Sentence(tuple(self.spelt(words)), tuple(map(escape_tag, tags)))
            for words, tags, *_ in posbench.labelled_sentences(corpora)
        ]

    @model_validator(mode="after")
    def _refuse_idle_options(self) -> Self:
        if self.model and self.is_pretrained:
            raise ValueError("give `model` or a pretrained model, not both")
        if not self.is_users_choice:
            self.refuse(["tagset", "penn_escapes", *self.for_own_model], "needs `model`")
        if not self.trains:
            self.refuse(self.for_training, "is for training, not for a ready model")
        return self
