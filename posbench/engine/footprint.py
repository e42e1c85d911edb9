"""What a tagger's output depends on besides its options and data, on the machine that runs it."""

import platform
import sys
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from posbench.core.files import content_digest, digest
from posbench.core.registry import Registry
from posbench.core.tagger import Traits
from posbench.core.version import __version__
from posbench.engine.sources import Libraries, Sources, find_sources

# The parts of posbench that a tagger runs on. Scoring is left out, so that it reruns nothing.
_HARNESS = [Path(__file__).parents[1] / name for name in ("core", "corpora", "engine", "taggers")]


class Footprint(NamedTuple):
    key: str
    """Names the rest of this, with posbench, Python and whatever the traits add."""
    source: str
    """A checksum of the plugin's own files."""
    libraries: dict[str, str]


class Footprints:
    """Make a new one for each run, since files change between runs."""

    def __init__(self, registry: Registry, suite_folder: Path) -> None:
        self._registry, self._folder, self._libraries = registry, suite_folder, Libraries()
        self._sources, self._content = cache(self._find_sources), cache(content_digest)

    def of(self, use: str, traits: Traits) -> Footprint:
        sources = self._sources(use)
        source = digest(sorted((file.name, self._content(file)) for file in sources.files))
        declared = [
            self._content(each) if isinstance(each, Path) else each() if callable(each) else each
            for each in traits.depends_on
        ]
        harness = [__version__, platform.python_version_tuple()[:2], *map(self._content, _HARNESS)]
        key = digest([harness, source, sources.versions, declared])
        return Footprint(key, source, sources.versions)

    def _find_sources(self, use: str) -> Sources:
        cls = self._registry.get("taggers", use)
        names = [
            base.__module__ for base in cls.__mro__ if not base.__module__.startswith("posbench.")
        ]
        modules = [self._registry.origins["taggers", use], *map(sys.modules.get, names)]
        sources = find_sources(modules, self._folder, self._libraries)
        for name in cls.requires:
            sources.versions.update(
                (each.name, each.version) for each in metadata.distributions(name=name)
            )
        return sources
