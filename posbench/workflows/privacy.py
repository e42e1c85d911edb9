"""What may go into a report: only text that is known to be harmless.

Free text cannot be filtered safely, so any other is replaced by a checksum or a number.
"""

import inspect
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from enum import Enum
from functools import cache
from itertools import groupby
from pathlib import Path
from types import NoneType
from typing import Any

from posbench.core.corpus import Corpus
from posbench.core.files import content_digest, digest
from posbench.core.options import fixed_texts
from posbench.core.tagset import Tagset
from posbench.corpora import catalog
from posbench.scoring.rubric import Method
from posbench.suite.load import Suite
from posbench.suite.recipes import Recipe
from posbench.suite.schema import ExperimentEntry
from posbench.taggers.options import map_leaves

_FOLDERS = re.compile(r"""(?<![\w/:.~-])(?:[A-Za-z]:[\\/]|/(?=[\w.]))(?:[^\s'"\\/]+[\\/])+""")
_STRUCTURE = (int, float, NoneType, Enum, Mapping, list, Recipe, Corpus, Path)


def without_paths(text: str) -> str:
    """Each absolute path cut down to its last part."""
    return Path(text).name or text if Path(text).is_absolute() else _FOLDERS.sub("", text)


class Publisher:
    def __init__(self, suite: Suite) -> None:
        self._suite = suite
        self._is_name, self._source = cache(self._is_known_name), cache(self._read_source)

    def tagger_options(self, recipe: Recipe) -> dict[str, Any]:
        options = self._options(recipe.options, {*recipe.fixed_texts, *recipe.traits.public})
        variants = {corpus: self.tagger_options(each) for corpus, each in recipe.per_corpus.items()}
        if recipe.grid:
            options = {key: value for key, value in options.items() if key not in recipe.tuned}
            options["tune"] = self.grid(recipe)
        return options | ({"per_corpus": variants} if variants else {})

    def grid(self, recipe: Recipe) -> list[dict[str, Any]]:
        described = map(self.tagger_options, recipe.grid)
        return [{key: each.get(key) for key in recipe.tuned} for each in described]

    def experiment_options(self, entry: ExperimentEntry) -> dict[str, Any]:
        kind = self._suite.kinds[entry.name]
        own = self._options(map_leaves(kind, lambda leaf: leaf), fixed_texts(kind))
        method = entry.model_dump(
            mode="json", include={*Method.model_fields} - {"baseline", "metrics"}
        )
        return own | method | {"relaxations": Path(method["relaxations"] or "").name or None}

    def is_public(self, recipe: Recipe, text: str) -> bool:
        """Whether a text in a tagger's output is one that its author wrote."""
        quoted = re.compile(f"""["']{re.escape(text)}["']""")
        return any(text in each.traits.public for each in recipe.family()) or any(
            quoted.search(self._source(each.use)) for each in recipe.family()
        )

    def _options(self, options: Mapping[str, Any], declared: Container[str]) -> dict[str, Any]:
        def is_secret(value: Any) -> bool:
            if isinstance(value, str) and not isinstance(value, Enum):
                return not (value in declared or self._is_name(value))
            return not isinstance(value, _STRUCTURE)

        def items(values: list[Any]) -> Iterator[Any]:
            """One checksum for a row of secrets, since a short one alone could be guessed."""
            for are_secret, group in groupby(values, is_secret):
                run = list(group)
                yield from [_checksum(run)] if are_secret else map(describe, run)

        def describe(value: Any) -> Any:
            match value:
                case _ if is_secret(value):
                    return _checksum(value)
                case Mapping():
                    return {str(describe(key)): describe(item) for key, item in value.items()}
                case list():
                    return list(items(value))
                case Recipe():
                    return value.name or {"use": value.use, **self.tagger_options(value)}
                case Corpus():
                    return f"{Path(value.name).name}@{value.fingerprint[:8]}"
                case Path():
                    return f"{value.name}@{content_digest(value)[:8]}"
                case Enum():
                    return value.name
            return without_paths(value) if isinstance(value, str) else value

        return dict(describe(options))

    def _is_known_name(self, text: str) -> bool:
        """Whether the report, or posbench itself, has this text anyway."""
        suite = self._suite
        if text in (*suite.file.data["corpora"], *suite.taggers, *catalog.references()):
            return True
        tagsets = suite.registry.all("tagsets", Tagset)
        return text in tagsets or any(text in tagset.tags for tagset in tagsets.values())

    def _read_source(self, use: str) -> str:
        texts = []
        for base in self._suite.registry.get("taggers", use).__mro__:
            with suppress(OSError, TypeError):
                texts.append(Path(inspect.getfile(base)).read_text("utf-8", errors="replace"))
        return "".join(texts)


def _checksum(value: Any) -> str:
    return f"(checksum {digest(repr(value))[:8]})"
