"""Keeping corpus text and this machine's paths out of a report."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from posbench.core.corpus import Corpus
from posbench.core.files import content_digest
from posbench.models.references import map_leaves
from posbench.suite.recipes import Recipe

_FOLDERS = re.compile(r"""(?<![\w/:.~-])(?:[A-Za-z]:[\\/]|/(?=[\w.]))(?:[^\s'"\\/]+[\\/])+""")
_QUOTED = re.compile(r"""(?<!\w)(['"])(.+?)\1(?!\w)""")
_WORD = re.compile(r"\w+")
_WORDS_IN_A_QUOTATION = 4
_LONGEST_MESSAGE = 600


def without_paths(text: str) -> str:
    """Each absolute path cut down to its last part."""
    return _FOLDERS.sub("", text)


def publishable_cause(cause: str, corpora: Iterable[Corpus], names: Collection[str]) -> str:
    """A failure's cause without what it quotes of the corpora, in quotation marks or at length."""
    cause = without_paths(cause)[:_LONGEST_MESSAGE]
    text = "".join(map(_bare_words, corpora))

    def is_from_corpus(words: Iterable[str]) -> bool:
        return f" {' '.join(words)} " in text

    def hide_quoted(match: re.Match[str]) -> str:
        hide = match[2] not in names and is_from_corpus(_WORD.findall(match[2]))
        return f"{match[1]}…{match[1]}" if hide else match[0]

    cause = _QUOTED.sub(hide_quoted, cause)
    words, characters = list(_WORD.finditer(cause)), list(cause)
    for start in range(len(words) - _WORDS_IN_A_QUOTATION + 1):
        run = words[start : start + _WORDS_IN_A_QUOTATION]
        if is_from_corpus(word[0] for word in run):
            characters[run[0].start() : run[-1].end()] = "…" * (run[-1].end() - run[0].start())
    return re.sub("…+", "…", "".join(characters))


@lru_cache(maxsize=16)
def _bare_words(corpus: Corpus) -> str:
    lines = " ".join(" ".join(sentence.words) for sentence in corpus)
    return f" {' '.join(_WORD.findall(lines))} "


def publishable_options(options: Any) -> dict[str, Any]:
    def describe(leaf: Any) -> Any:
        if isinstance(leaf, Recipe):
            return leaf.name or {"use": leaf.use, **publishable_options(leaf.options)}
        if isinstance(leaf, Corpus):
            return f"{Path(leaf.name).name}@{leaf.fingerprint[:8]}"
        if isinstance(leaf, Path):
            return f"{leaf.name}@{content_digest(leaf)[:8]}"
        return (
            without_paths(leaf)
            if isinstance(leaf, str)
            else to_jsonable_python(leaf, fallback=repr)
        )

    return dict(map_leaves(options, describe))
