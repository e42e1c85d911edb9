"""What a set of tags is called, how else its tags are spelt, and the classes they fall into."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

COARSE = "coarse"
OTHER_CLASS = "other"


@dataclass(frozen=True, eq=False)
class Tagset:
    """Tagsets of one `family` are dialects, which compare once their spellings are undone."""

    name: str
    family: str
    tags: frozenset[str]
    """The valid tags of this dialect, as its corpora spell them."""
    description: str = ""
    spellings: Mapping[str, str] = field(default_factory=dict)
    """A tag's other spelling to the one that is scored."""
    dropped_prefix: str = ""
    """A mark in front of a tag that is no part of it."""
    word_tags: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Like `spellings`, but on one lower-cased word alone."""
    word_spellings: Mapping[str, str] = field(default_factory=dict)
    """An escaped word to the word itself."""
    word_escapes: Mapping[str, str] = field(default_factory=dict)
    """An escape inside a word to what it stands for."""
    classes: Mapping[str, str] = field(default_factory=dict)
    """A scored tag to its coarse class. A tag that is not listed is `other`."""

    @property
    def has_spellings(self) -> bool:
        tables = (self.spellings, self.word_tags, self.word_spellings, self.word_escapes)
        return any(tables) or bool(self.dropped_prefix)

    def normalise_words(self, words: Sequence[str]) -> tuple[str, ...]:
        plain = tuple(map(self.word_spellings.get, words, words))
        text = " ".join(plain)
        for escape, meaning in self.word_escapes.items():
            if escape in text:
                # An escape can itself be escaped.
                mark = re.escape(escape[0])
                pattern = re.compile(f"(?<!{mark}){mark}*{re.escape(escape)}")
                plain = tuple(meaning.join(pattern.split(word)) for word in plain)
        return plain

    def normalise_tag(self, tag: str) -> str:
        bare = tag.lstrip(self.dropped_prefix) or tag
        return self.spellings.get(bare, bare)

    def normalise_tags(self, words: Sequence[str], tags: Sequence[str]) -> tuple[str, ...]:
        known = self._scored_spellings
        scored = [known.get(tag) or self.normalise_tag(tag) for tag in tags]
        if self.word_tags:
            for position, word in enumerate(map(str.lower, words)):
                if word in self.word_tags:
                    tag = scored[position]
                    scored[position] = self.word_tags[word].get(tag, tag)
        return tuple(scored)

    def coarse(self, tag: str) -> str:
        return self.classes.get(self.normalise_tag(tag), OTHER_CLASS)

    def coarse_tagset(self) -> "Tagset":
        """The classes themselves, as a tagset that all families share."""
        names = {*self.classes.values(), OTHER_CLASS}
        return Tagset(COARSE, COARSE, frozenset(names), classes={name: name for name in names})

    @cached_property
    def _scored_spellings(self) -> dict[str, str]:
        return {tag: self.normalise_tag(tag) for tag in self.tags}
