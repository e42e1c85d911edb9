"""The tagger contract."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from importlib import metadata
from inspect import isfunction
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar, cast

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError, TaggerError
from posbench.core.options import Options as BaseOptions

Allowed = Sequence[Sequence[frozenset[str] | None]]
"""For each sentence and token, the tags that it may take, or None for any."""

Value = TypeVar("Value")
_LISTS_TAKEN = {"fit": "corpora", "tag": "lists of words", "annotate": "lists of words"}


@dataclass(frozen=True)
class Tagging:
    """A tagger's answer for some sentences. All but `tags` is optional."""

    tags: list[list[str]]
    trace: Sequence[Any] = ()
    objections: Sequence[Any] = ()
    """These two hold notes for an analysis: tuples that start with a sentence and a token."""
    confidences: Sequence[Sequence[float]] | None = None
    """For each tag, the probability that it is right."""
    layers: Mapping[str, "Tagging"] = field(default_factory=dict)
    """Where it was asked for several layers, the answer for each after the first."""


@dataclass(frozen=True)
class Traits:
    """What the harness must know about a configured tagger before it runs anything."""

    trainable: bool
    saves: bool
    tagset: str | None = None
    """The tagset it emits. None means that of its training data, or else undeclared."""
    trained_on: Sequence[str] = ()
    """Catalog names, or descriptions, of data it was trained or tuned on before this run."""
    unavailable: str | None = None
    """Why it cannot run here, and the command that would change that."""
    mixes_tagsets: bool = False
    """It learns from corpora of several tagsets, and emits that of the first."""
    keeps_inner_tagset: bool = False
    """It edits the tags of the tagger that it wraps."""
    uses_gpu: bool = False
    depends_on: Sequence[str | Path | Callable[[], str]] = ()
    """What else its output depends on: versions as text, and files that no option names.
    A function is called when a run begins, for a version that is slow to look up."""
    cacheable: bool = False
    """Its options, data, seed, source, libraries and `depends_on` decide its output."""
    public: Collection[str] = ()
    """Texts among its options, and names of its rules, that a report may show."""
    runs: Sequence[str] | None = None
    """The code that a saved model of it holds, in words. With None, its files are searched."""
    downloads: Sequence[str] = ()
    """The names, from `posbench_downloads`, of what `posbench fetch SUITE` gets for it."""
    layers: Mapping[str, str | None] = field(default_factory=dict)
    """The layers that a ready model gives in one pass, each with the name of its tagset."""
    any_layers: bool = False
    """It learns or reads whichever layers it is asked for, all at once."""
    quick: bool = False
    """It is too fast to gain from having its work cached in small chunks."""


class Tagger:
    """Subclass this and write `tag`. Add `fit` to learn, and `save` and `load` to be cached.

    `__init__` takes no arguments: `options`, `seed` and `wanted_layers` are set before it runs.
    """

    Options: ClassVar[type[BaseOptions]] = BaseOptions
    tagset: ClassVar[str | None] = None
    trained_on: ClassVar[Sequence[str]] = ()
    requires: ClassVar[Sequence[str]] = ()
    """Distributions that it needs. Their versions are part of the cache key."""
    install_hint: ClassVar[str | None] = None
    cacheable: ClassVar[bool] = False
    """It is not inherited, since a subclass may read what its parent does not."""

    options: Any
    seed: int = 0
    wanted_layers: tuple[str, ...] = ()
    """The layers that it is asked for: one at most, unless its traits allow more."""
    wants_confidences: bool = True
    """False where they would be thrown away, so that `annotate` can spare the time."""
    registered_as: str | None = None
    keeps_escapes: bool = False
    """It learnt from words as their files spell them, so -LRB- is not to be undone for it."""

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        tagger = super().__new__(cls)
        tagger.options = cls.Options.model_construct()
        return tagger

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in _LISTS_TAKEN:
            if isfunction(method := vars(cls).get(name)):
                setattr(cls, name, _explaining_misuse(name, method))

    @classmethod
    def traits(cls, options: Any) -> Traits:
        """Override this where traits depend on options. It must be quick and load nothing."""
        return Traits(
            trainable=cls.fit is not Tagger.fit,
            saves=cls.save is not Tagger.save and cls.load is not Tagger.load,
            tagset=cls.tagset,
            trained_on=cls.trained_on,
            unavailable=cls.missing_library(),
            cacheable=vars(cls).get("cacheable", False),
        )

    @classmethod
    def missing_library(cls) -> str | None:
        """What of `requires` is not installed, and the command that installs it."""
        missing = [name for name in cls.requires if not any(metadata.distributions(name=name))]
        install = cls.install_hint or f"pip install {' '.join(missing)}"
        return f"{missing[0]} is not installed: {install}" if missing else None

    def fit(self, corpora: Sequence[Corpus]) -> None:
        """Learn from the corpora, forgetting anything learnt before."""

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        """Exactly one tag for each word of each sentence."""
        raise NotImplementedError(f"{type(self).__name__} has no tag method")

    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: Allowed | None = None
    ) -> Tagging:
        """`tag`, within the allowed tags. Override it to make use of them, or to say more."""
        return Tagging(within(checked_tags(sentences, self.tag(sentences)), allowed))

    def save(self, folder: Path) -> None:
        """Write what `fit` learnt into an empty folder. Wrapped taggers are saved for you."""

    def load(self, folder: Path) -> None:
        """Read what `save` wrote. The folder stays until `close`."""

    def close(self) -> None:
        """Release processes and files."""


def _explaining_misuse(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def checked(tagger: Tagger, /, *args: Any, **kwargs: Any) -> Any:
        match args:
            # One sentence in place of a list of them would be tagged letter by letter.
            case [Corpus() | str() | [str(), *_], *_]:
                raise InputError(f"{name} takes a list of {_LISTS_TAKEN[name]}")
        return method(tagger, *args, **kwargs)

    return checked


class Learnt(Generic[Value]):
    """Declares an attribute that `fit` or `load` sets, so that reading it earlier says so."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, tagger: object, owner: type) -> Value:
        if tagger is None:
            return cast(Value, self)
        if self._name not in vars(tagger):
            raise TaggerError(kind="the tagger has not been trained: call fit first")
        return cast(Value, vars(tagger)[self._name])

    def __set__(self, tagger: object, value: Value) -> None:
        vars(tagger)[self._name] = value

    def __delete__(self, tagger: object) -> None:
        vars(tagger).pop(self._name, None)


def within(tags: list[list[str]], allowed: Allowed | None) -> list[list[str]]:
    """The same lists, with a tag that is not allowed replaced by the first that is."""
    for row, choices in zip(tags, allowed or (), strict=False):
        for position, choice in enumerate(choices):
            if choice and row[position] not in choice:
                row[position] = min(choice)
    return tags


def checked_tags(
    sentences: Sequence[Sequence[str]], output: Any, first: int = 0
) -> list[list[str]]:
    """A tagger's output as lists, provided that it has exactly one tag per token."""
    if isinstance(output, str) or not hasattr(output, "__iter__"):
        raise TaggerError(
            kind=f"tag() returned {type(output).__name__}, not a list of lists of tags"
        )
    rows = list(output)
    if len(rows) != len(sentences):
        raise TaggerError(kind=f"returned tags for {len(rows)} sentences, not {len(sentences)}")
    for number, (words, row) in enumerate(zip(sentences, rows, strict=True), start=first + 1):
        if isinstance(row, str) or not hasattr(row, "__iter__"):
            raise TaggerError(
                kind=f"returned {type(row).__name__} for sentence {number}, not a list"
            )
        tags = rows[number - first - 1] = list(row)
        if len(tags) != len(words):
            raise TaggerError(
                kind=f"returned {len(tags)} tags for the {len(words)} tokens of sentence {number}"
            )
        for tag in tags:
            if not (isinstance(tag, str) and tag):
                found = "an empty tag" if isinstance(tag, str) else type(tag).__name__
                raise TaggerError(kind=f"returned {found} in sentence {number}, not a tag")
    return rows
