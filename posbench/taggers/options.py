"""The options that every tagger has, and those that name a file, a corpus or another tagger."""

from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Protocol

from pydantic import (
    BaseModel,
    Field,
    NonNegativeInt,
    PlainValidator,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
)

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.options import Options, OptionValueError
from posbench.core.tagger import Tagger


class Limits(Options):
    """What one task may use. Set for the whole suite, and again for any tagger."""

    timeout: PositiveFloat | None = None
    """Seconds."""
    memory_gb: PositiveFloat | None = None
    threads: PositiveInt = 1
    seed: NonNegativeInt = Field(0, lt=2**31)
    cache: bool | None = None
    """Whether to reuse its results. By default, only where posbench knows all that they rest on."""


class Resolver(Protocol):
    """The validation context, which knows what names mean where the options were written."""

    def file(self, given: Any) -> Path: ...
    def corpus(self, given: Any) -> Corpus: ...
    def tagger(self, given: Any) -> object: ...


def _resolved_by(method: str) -> PlainValidator:
    def resolve(given: Any, info: ValidationInfo) -> Any:
        if info.context is None:
            raise ValueError("create this tagger with posbench.create_tagger")
        try:
            return getattr(info.context, method)(given)
        except InputError as error:
            raise OptionValueError(error) from None

    return PlainValidator(resolve)


FileOption = Annotated[Path, _resolved_by("file")]
"""A file or folder, relative to the suite, or a catalog file such as `ark-clusters`."""

CorpusOption = Annotated[Corpus, _resolved_by("corpus")]
"""A corpus of the suite, a catalog name or a path. It counts as training data, and is for `fit`
alone: a loaded model gets an empty one."""

TaggerOption = Annotated[Tagger, _resolved_by("tagger")]
"""A tagger of the suite by name, a plugin's name, or a mapping with `use`. Call its `fit` in your
own: for a tagger of the suite that does nothing, since the harness shares one fitted model."""


def map_leaves(value: Any, convert: Callable[[Any], Any]) -> Any:
    """Options, or anything nested in them, as plain containers with each leaf converted."""
    if isinstance(value, BaseModel):
        fields = type(value).model_fields
        value = {(fields[key].alias if key in fields else None) or key: item for key, item in value}
    if isinstance(value, Mapping):
        return {key: map_leaves(item, convert) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return [map_leaves(item, convert) for item in value]
    return convert(value)


def leaves(value: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(value, found.append)
    return found


def family(tagger: Tagger, without: Collection[Tagger] = ()) -> Iterator[Tagger]:
    """The tagger and all that it wraps, however deeply, short of those in `without`."""
    yield tagger
    for leaf in leaves(tagger.options):
        if isinstance(leaf, Tagger) and leaf not in without:
            yield from family(leaf, without)
