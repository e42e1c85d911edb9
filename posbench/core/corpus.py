"""Annotated text, whether people or a tagger gave it its labels."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from posbench.core.errors import InputError
from posbench.core.layer import Layer
from posbench.core.numbering import Ints
from posbench.core.tagset import Tagset

UNLABELLED = "_"
"""How a missing label is written, except in a layer that has `_` as a label."""


class Sentence(NamedTuple):
    words: tuple[str, ...]
    tags: tuple[str, ...]
    document: str | None = None
    genre: str | None = None
    multiwords: tuple[tuple[int, int, str], ...] = ()
    """The start, end and written form of words that are written as one, as `du` for `de le`."""
    text: str | None = None
    """The sentence with its own spacing, where that is known."""

    @property
    def forms(self) -> list[str]:
        """The tokens as they are written: `du`, and not `de le`."""
        forms = list(self.words)
        for start, end, form in reversed(self.multiwords):
            forms[start:end] = [form]
        return forms

    @property
    def spans(self) -> list[tuple[int, int]] | None:
        """Where each of `forms` starts and ends in `text`. None unless they make up that text."""
        text, end, spans = self.text or "", 0, []
        for form in self.forms:
            start = text.find(form, end)
            if start < 0 or text[end:start].strip():
                return None
            spans.append((start, end := start + len(form)))
        return None if text[end:].strip() else spans


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Sentences in their original order. Their `tags` show one layer of labels."""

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
    layer: str = ""
    """The name of the layer that the tags show, such as `upos`."""
    no_label: str = UNLABELLED
    """The tag of a token that has no label. It is empty where `_` is a label, as in features."""
    layers: Mapping[str, Layer] = field(default_factory=dict)
    """Each layer that was asked for, if the corpus has it."""
    release: str = ""
    """A treebank's, such as `2.16`. Only treebanks have this and the next two."""
    language: str = ""
    licence: str = ""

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
        return int(self.lengths.sum())

    @cached_property
    def lengths(self) -> Ints:
        return np.fromiter((len(sentence.words) for sentence in self.sentences), np.int32)

    @cached_property
    def tag_layer(self) -> Layer:
        """The sentences' tags, laid end to end."""
        tags = (sentence.tags for sentence in self.sentences)
        return replace(Layer.of(tags, self.no_label), tagset=self.tagset)

    @cached_property
    def tags(self) -> frozenset[str]:
        """The distinct tags in use."""
        return frozenset().union(*(sentence.tags for sentence in self.sentences)) - {self.no_label}

    @cached_property
    def withheld_tokens(self) -> int:
        """Tokens of sentences whose words are all underscores, as licences make some treebanks."""
        suspects = (words for words, *_ in self.sentences if len(words) > 2 and words[0][:1] == "_")
        return sum(len(words) for words in suspects if not "".join(words).strip("_"))

    @cached_property
    def fingerprint(self) -> str:
        """Names the words, labels, documents and genres, whatever file they were read from."""
        checksum = hashlib.sha256()
        for (_, genre), document in groupby(self.sentences, key=attrgetter("document", "genre")):
            for words, tags, *_ in document:
                checksum.update("\x1f".join((*words, *tags, "\x1e")).encode())
            checksum.update(f"\x1d{genre}".encode())
        for layer in list(self.layers.values())[1:]:
            checksum.update("\x1f".join(*layer.rows([len(layer)], "")).encode())
        return checksum.hexdigest()[:32]

    def token_positions(self, indices: Iterable[int]) -> NDArray[np.intp]:
        """Where the tokens of the sentences at these positions are in a layer."""
        chosen = np.fromiter(indices, np.intp)
        lengths = self.lengths[chosen]
        shifts = np.cumsum(self.lengths)[chosen] - np.cumsum(lengths)
        return np.asarray(np.repeat(shifts, lengths) + np.arange(lengths.sum()), np.intp)

    def select(self, indices: Iterable[int]) -> "Corpus":
        """The sentences at these positions."""
        chosen = list(indices)
        layers = {name: of.take(self.token_positions(chosen)) for name, of in self.layers.items()}
        return replace(self, sentences=tuple(self.sentences[at] for at in chosen), layers=layers)

    def on(self, name: str) -> "Corpus":
        """The corpus with one of its layers as the tags, and no other."""
        shown = self if name == self.layer else self.with_layers({name: self.layers[name]})
        return replace(shown, layers={})

    def with_layers(self, layers: Mapping[str, Layer]) -> "Corpus":
        """The same text with these layers in place of its own. The tags show the first."""
        name, first = next(iter(layers.items()))
        no_label = "" if UNLABELLED in first.labels else UNLABELLED
        rows = zip(self.sentences, first.rows(self.lengths.tolist(), no_label), strict=True)
        sentences = tuple(Sentence(each.words, tags, *each[2:]) for each, tags in rows)
        shown = replace(self, sentences=sentences, layer=name, no_label=no_label)
        return replace(shown, tagset=first.tagset, layers=layers)

    def normalised(self) -> "Corpus":
        """The corpus in the one spelling of its tagset's family, or as it is if undeclared."""
        corpus, layers = self, dict(self.layers)
        for name, layer in self.layers.items():
            if layer.tagset and layer.tagset.has_spellings:
                corpus = corpus.with_layers({name: layer}).on(name).normalised()
                layers[name] = corpus.tag_layer
        if layers:
            return self if corpus is self else corpus.with_layers(layers)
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
        classes = {tag: self.tagset.coarse(tag) for tag in self.tags} | {
            self.no_label: self.no_label
        }
        mapped = tuple(
            sentence._replace(tags=tuple(map(classes.__getitem__, sentence.tags)))
            for sentence in self.sentences
        )
        return replace(
            self, sentences=mapped, tagset=self.tagset.coarse_tagset(), layer="", layers={}
        )

    def unlabelled(self) -> "Corpus":
        """The words alone, which is all that a tagger is shown of a test corpus."""
        blanks = cache(lambda length: (UNLABELLED,) * length)
        return Corpus("", tuple(Sentence(words, blanks(len(words))) for words, *_ in self))

    def labelled(self) -> "Corpus":
        """Only what can be learnt from: sentences are cut at tokens that lack a label."""
        if not self.layers and all(tags and self.no_label not in tags for _, tags, *_ in self):
            return self
        layers = self.layers.values() or [self.tag_layer]
        is_whole = np.logical_and.reduce([layer.where(bool) for layer in layers])
        flags, runs = iter(is_whole.tolist()), []
        for sentence in self.sentences:
            tokens = zip(sentence.words, sentence.tags, flags, strict=False)
            for has_labels, run in groupby(tokens, key=itemgetter(2)):
                if has_labels:
                    words, tags, _ = zip(*run, strict=True)
                    runs.append(Sentence(words, tags, sentence.document, sentence.genre))
        kept = {name: layer.take(is_whole) for name, layer in self.layers.items()}
        return replace(self, sentences=tuple(runs), layers=kept)


def labelled_sentences(corpora: Iterable[Corpus]) -> list[Sentence]:
    """The corpora pooled for training: no sentence is empty and every token has a tag."""
    sentences = [sentence for corpus in corpora for sentence in corpus.labelled()]
    if not sentences:
        raise InputError("there is no labelled token to train on")
    return sentences
