"""Tagged text."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from posbench.core.errors import InputError
from posbench.core.tagset import Tagset

UNLABELLED = "_"


class Sentence(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...]
    document: str | None = None
    genre: str | None = None
    multiwords: tuple[tuple[int, int, str], ...] = ()
    """The start, end and written form of words that are written as one, as `du` for `de le`."""


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Sentences in their original order. A token without a label has the tag `UNLABELLED`."""

    name: str
    sentences: tuple[Sentence, ...]
    tagset: Tagset | None = None
    catalog: str | None = None
    """The catalog name that it came from, such as `wsj-sample:test`."""
    credit: str = ""
    """Who labelled it, and its licence."""
    labels: str = "gold"
    """`gold`, `model-labelled`, or `machine-assigned` (fit to train on, never to score on)."""
    path: str | None = None
    """The user's file, folder or glob that it came from."""

    def __len__(self) -> int:
        return len(self.sentences)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self.sentences)

    def __repr__(self) -> str:
        return f"<Corpus {self.name}: {len(self):,} sentences, {self.tokens:,} tokens>"

    @property
    def words(self) -> list[list[str]]:
        """The sentences without their tags, as `Tagger.tag` takes them."""
        return [list(sentence.words) for sentence in self.sentences]

    @cached_property
    def tokens(self) -> int:
        return sum(len(sentence.words) for sentence in self.sentences)

    @cached_property
    def tags(self) -> frozenset[str]:
        """The distinct tags in use."""
        return frozenset().union(*(sentence.tags for sentence in self.sentences)) - {UNLABELLED}

    @cached_property
    def withheld_tokens(self) -> int:
        """Tokens of sentences whose words are all underscores, as licences make some treebanks."""
        suspects = (words for words, *_ in self.sentences if len(words) > 2 and words[0][:1] == "_")
        return sum(len(words) for words in suspects if not "".join(words).strip("_"))

    @cached_property
    def fingerprint(self) -> str:
        """Names the words, tags, documents and genres, whatever file they were read from."""
        checksum = hashlib.sha256()
        for (_, genre), document in groupby(self.sentences, key=attrgetter("document", "genre")):
            for words, tags, *_ in document:
                checksum.update("\x1f".join((*words, *tags, "\x1e")).encode())
            checksum.update(f"\x1d{genre}".encode())
        return checksum.hexdigest()[:32]

    def select(self, indices: Iterable[int]) -> "Corpus":
        """The sentences at these positions."""
        return replace(self, sentences=tuple(self.sentences[index] for index in indices))

    def normalised(self) -> "Corpus":
        """The corpus in the one spelling of its tagset's family, or as it is if undeclared."""
        if self.tagset is None or not self.tagset.has_spellings:
            return self
        respelt = []
        for sentence in self.sentences:
            words = self.tagset.normalise_words(sentence.words)
            tags = self.tagset.normalise_tags(words, sentence.tags)
            respelt.append(Sentence(words, tags, *sentence[2:]))
        return replace(self, sentences=tuple(respelt))

    def coarse(self) -> "Corpus":
        """The corpus with each tag replaced by its coarse word class."""
        if self.tagset is None or not self.tagset.classes:
            raise InputError(
                f"corpus '{self.name}' cannot be mapped to coarse classes. "
                "Declare a `tagset` for it that has them."
            )
        classes = {tag: self.tagset.coarse(tag) for tag in self.tags} | {UNLABELLED: UNLABELLED}
        mapped = tuple(
            sentence._replace(tags=tuple(map(classes.__getitem__, sentence.tags)))
            for sentence in self.sentences
        )
        return replace(self, sentences=mapped, tagset=self.tagset.coarse_tagset())

    def unlabelled(self) -> "Corpus":
        """The words alone, which is all that a tagger is shown of a test corpus."""
        blanks = cache(lambda length: (UNLABELLED,) * length)
        return Corpus("", tuple(Sentence(words, blanks(len(words))) for words, *_ in self))

    def labelled(self) -> "Corpus":
        """Only what can be learnt from: sentences are cut at unlabelled tokens."""
        if all(tags and UNLABELLED not in tags for _, tags, *_ in self.sentences):
            return self
        runs = []
        for sentence in self.sentences:
            tokens = zip(sentence.words, sentence.tags, strict=True)
            for has_label, run in groupby(tokens, key=lambda token: token[1] != UNLABELLED):
                if has_label:
                    words, tags = zip(*run, strict=True)
                    runs.append(Sentence(words, tags, sentence.document, sentence.genre))
        return replace(self, sentences=tuple(runs))


def labelled_sentences(corpora: Iterable[Corpus]) -> list[Sentence]:
    """The corpora pooled for training: no sentence is empty and every token has a tag."""
    sentences = [sentence for corpus in corpora for sentence in corpus.labelled()]
    if not sentences:
        raise InputError("there is no labelled token to train on")
    return sentences
