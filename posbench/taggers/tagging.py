"""Asking a tagger for its tags a chunk at a time, and checking what it answers."""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any

import numpy as np

from posbench.core.errors import TaggerError
from posbench.core.layer import Layer
from posbench.core.options import Options as BaseOptions
from posbench.core.tagger import Allowed, Tagger, Tagging, checked_tags

Words = Sequence[Sequence[str]]

_FIRST_CHUNK, _LARGEST_CHUNK = 256, 8192


class PerLayer(Tagger):
    """Taggers that each give other layers, as one."""

    class Options(BaseOptions):
        taggers: tuple[Tagger, ...]

    @classmethod
    def of(cls, taggers: Sequence[Tagger]) -> Tagger:
        if len(taggers) == 1:
            return taggers[0]
        joint = cls()
        joint.options = cls.Options(taggers=tuple(taggers))
        joint.keeps_escapes = taggers[0].keeps_escapes
        joint.wanted_layers = tuple(name for tagger in taggers for name in tagger.wanted_layers)
        return joint

    def tag(self, sentences: Words) -> list[list[str]]:
        first: Tagger = self.options.taggers[0]
        return first.tag(sentences)

    def annotate(self, sentences: Words, allowed: Allowed | None = None) -> Tagging:
        answers: dict[str, Tagging] = {}
        for tagger in self.options.taggers:
            tagging = tagger.annotate(list(map(list, sentences)), None if answers else allowed)
            answers |= {tagger.wanted_layers[0]: tagging, **tagging.layers}
        return replace(answers.pop(self.wanted_layers[0]), layers=answers)


def seed_libraries(seed: int) -> None:
    """A tagger that uses the global generators must not depend on what ran before it."""
    random.seed(seed)
    np.random.seed(seed)


def chunks(sentences: int, is_worth_resuming: bool) -> list[slice]:
    """They start small, so that little work is lost, and double, so that calls stay few."""
    starts, size = [0], _FIRST_CHUNK if is_worth_resuming else _LARGEST_CHUNK
    while sentences - starts[-1] > size * 3 // 2:
        starts.append(starts[-1] + size)
        size = min(2 * size, _LARGEST_CHUNK)
    return [slice(*ends) for ends in pairwise([*starts, sentences])]


def tagged_in_chunks(tagger: Tagger, words: Words) -> list[Layer]:
    parts = [
        as_layers(annotate(tagger, words, None, chunk), tagger.wanted_layers, words, chunk)
        for chunk in chunks(len(words), is_worth_resuming=False)
    ]
    return list(map(Layer.joined, zip(*parts, strict=True)))


def annotate(tagger: Tagger, words: Words, allowed: Allowed | None, chunk: slice) -> Tagging:
    seed_libraries(tagger.seed)
    # Copies, since a tagger may change the lists that it is given.
    return tagger.annotate(list(map(list, words[chunk])), allowed and allowed[chunk])


def as_layers(tagging: Tagging, names: Sequence[str], words: Words, chunk: slice) -> list[Layer]:
    """A layer for each name, or the only one if there is no name."""
    if missing := [name for name in names[1:] if name not in tagging.layers]:
        raise TaggerError(kind=f"returned no tags for the layer {missing[0]}")
    answers = [tagging, *(tagging.layers[name] for name in names[1:])]
    return [_as_layer(each, words[chunk], chunk.start) for each in answers]


def _as_layer(tagging: Tagging, words: Words, first: int) -> Layer:
    layer, confidence = Layer.of(checked_tags(words, tagging.tags, first)), None
    if tagging.confidences is not None:
        confidence = np.fromiter(chain.from_iterable(tagging.confidences), np.float32)
        is_whole = list(map(len, tagging.confidences)) == list(map(len, words))
        if not (is_whole and ((confidence >= 0) & (confidence <= 1)).all()):
            raise TaggerError(kind="its confidences are not a number from 0 to 1 for each token")
    kinds = {"trace": tagging.trace, "objections": tagging.objections}
    notes = {kind: [_note(n, words, first) for n in each] for kind, each in kinds.items() if each}
    return replace(layer, confidence=confidence, notes=notes)


def _note(note: Sequence[Any], words: Words, first: int) -> list[Any]:
    sentence, token, *rest = note
    if not (0 <= sentence < len(words) and 0 <= token < len(words[sentence])):
        raise TaggerError(*rest[:1], kind="a rule is traced to a token that does not exist")
    return [first + int(sentence), int(token), *map(str, rest)]
