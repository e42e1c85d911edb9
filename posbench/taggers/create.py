"""Taggers from their names and options."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.guard import reading
from posbench.core.options import Options
from posbench.core.registry import Registry, installed
from posbench.core.tagger import Tagger
from posbench.taggers.options import leaves


def create_tagger(use: str | type[Tagger], /, *, seed: int = 0, **options: Any) -> Tagger:
    """A tagger, by an installed plugin's name or by its class, with validated options."""
    return Factory(installed(), seed=seed).create(use, options)


@dataclass
class Factory:
    """Creates taggers, resolving the files, corpora and taggers that their options name."""

    registry: Registry
    folder: Path = field(default_factory=Path)
    seed: int = 0
    layers: tuple[str, ...] = ()

    def create(self, use: str | type[Tagger], given: Mapping[str, Any]) -> Tagger:
        cls, options = self.validate(use, given)
        traits = cls.traits(options)
        if traits.unavailable:
            raise InputError(traits.unavailable)
        reading(*leaves(options), *traits.depends_on)
        tagger = cls.__new__(cls)
        tagger.options, tagger.seed, tagger.wanted_layers = options, self.seed, self.layers
        tagger.registered_as = use if isinstance(use, str) else None
        cls.__init__(tagger)
        return tagger

    def validate(
        self, use: str | type[Tagger], given: Mapping[str, Any]
    ) -> tuple[type[Tagger], Options]:
        cls = self.registry.get("taggers", use) if isinstance(use, str) else use
        if not (isinstance(cls, type) and issubclass(cls, Tagger)):
            raise InputError(f"tagger '{use}' is not a subclass of posbench.Tagger")
        if not issubclass(cls.Options, Options):
            raise InputError(f"the Options of tagger '{use}' must subclass posbench.Options")
        return cls, cls.Options.parse(given, self)

    def file(self, given: Any) -> Path:
        from posbench.corpora.load import find_file

        if not isinstance(given, str | PathLike):
            raise InputError("expected the name of a file")
        return find_file(given, self.folder)

    def corpus(self, given: Any) -> Corpus:
        from posbench.corpora.load import read_corpus

        if isinstance(given, Corpus):
            return given
        return read_corpus(given, self.folder, self.registry).normalised()

    def tagger(self, given: Any) -> object:
        if isinstance(given, Tagger):
            return given
        return self.create(*split_use(given))


def split_use(given: Any) -> tuple[str, dict[str, Any]]:
    """A plugin's name and its options, from the name alone or a mapping with `use`."""
    if isinstance(given, str):
        return given, {}
    if not (isinstance(given, Mapping) and isinstance(given.get("use"), str)):
        raise InputError("expected a tagger's name, or a mapping such as {use: crf}")
    return given["use"], {key: value for key, value in given.items() if key != "use"}
