"""Matching patterns against many sentences at once.

The sentences lie end to end, with one empty place between them. A set of places is an integer
with one bit for each, so `and` is `&` and "the next token" is a shift, for all tokens together.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, reduce
from operator import lshift, or_, rshift
from typing import Generic, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from posbench_taggers.rules import patterns
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.patterns import Choices, Element, Phrase, Test, fold

Rows = Sequence[Sequence[str]]
Shift = Callable[[int, int], int]
Value = TypeVar("Value")
Other = TypeVar("Other")


def _as_bits(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


class _Column(Generic[Value]):
    """One value per place, indexed so that each distinct value is examined only once."""

    def __init__(self, values: Iterable[Value | None]) -> None:
        numbers: dict[Value | None, int] = {None: 0}
        ids = [numbers.setdefault(value, len(numbers)) for value in values]
        self._numbers, self._ids = numbers, np.array(ids, dtype=np.intp)
        self.values = [value for value in numbers if value is not None]

    def mapped(self, convert: Callable[[Value], Other]) -> "_Column[Other]":
        column = _Column([None, *map(convert, self.values)])
        column._ids = column._ids[self._ids]
        return column

    def where(self, flags: Iterable[bool]) -> int:
        """The places of the `values` that are flagged."""
        chosen = [False, *flags]
        return _as_bits(np.array(chosen)[self._ids]) if True in chosen else 0

    def among(self, values: frozenset[Value]) -> int:
        found = [self._numbers[value] for value in self._numbers.keys() & values]
        if not found:
            return 0
        flags = np.zeros(len(self._numbers), dtype=np.bool_)
        flags[found] = True
        return _as_bits(flags[self._ids])


class Batch:
    """Words and their current tags. Shapes see a word as typed; other tests see its reading."""

    def __init__(
        self, words: Rows, lexicon: Lexicon, tags: Rows | None = None, readings: Rows | None = None
    ) -> None:
        self.lexicon = lexicon
        self._starts = np.cumsum([1, *(len(row) + 1 for row in words)])
        self._typed = _Column(_end_to_end(words))
        self._read = _end_to_end(readings or words)
        self._words = (_Column(self._read) if readings else self._typed).mapped(fold)
        self._everywhere = (1 << len(self._read)) - 1
        self.tokens = self._typed.where([True] * len(self._typed.values))
        self._tags = _end_to_end(tags or [])
        column = _Column(self._tags)
        self._by_tag = {tag: column.among(frozenset([tag])) for tag in column.values}
        # Kept apart, since only the answers that read tags go stale when a tag changes.
        self._word_answers: dict[Test, int] = {}
        self._tag_answers: dict[Test, int] = {}

    def find(self, test: Test) -> int:
        """The tokens that pass."""
        return self._passing(test) & self.tokens

    def tagged(self, tag: str) -> int:
        return self._by_tag.get(tag, 0)

    def retag(self, bits: int, tag: str) -> list[tuple[int, int, str]]:
        """Give these tokens the tag, and return the sentence, position and old tag of each."""
        places = self._places(bits)
        old = [cast(str, self._tags[place]) for place in places.tolist()]
        for place in places.tolist():
            self._tags[place] = tag
        for lost in set(old):
            self._by_tag[lost] &= ~bits
        self._by_tag[tag] = self.tagged(tag) | bits
        self._tag_answers.clear()
        return [(*token, was) for token, was in zip(self._locate(places), old, strict=True)]

    def positions(self, bits: int) -> list[tuple[int, int]]:
        """The sentence and position of each of these tokens."""
        return self._locate(self._places(bits)) if bits else []

    def bits(self, positions: Iterable[tuple[int, int]]) -> int:
        flags = np.zeros(len(self._read), dtype=np.bool_)
        for sentence, position in positions:
            flags[self._starts[sentence] + position] = True
        return _as_bits(flags)

    def _places(self, bits: int) -> NDArray[np.intp]:
        packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
        return np.flatnonzero(np.unpackbits(packed, bitorder="little").view(np.bool_))

    def _locate(self, places: NDArray[np.intp]) -> list[tuple[int, int]]:
        sentences = self._starts.searchsorted(places, side="right") - 1
        positions = places - self._starts[sentences]
        return list(zip(sentences.tolist(), positions.tolist(), strict=True))

    def _passing(self, test: Test) -> int:
        answers = self._tag_answers if test.reads_tags else self._word_answers
        if (bits := answers.get(test)) is None:
            bits = answers[test] = self._evaluate(test)
        return bits

    def _evaluate(self, test: Test) -> int:
        match test:
            case patterns.AllOf(parts):
                bits = self._everywhere
                for part in parts:
                    bits = bits and bits & self._passing(part)
                return bits
            case patterns.InContext(left, target, right):
                bits = self.find(target)
                bits = bits and bits & self._after(left, self._everywhere, lshift)
                return bits and bits & self._after(right, self._everywhere, rshift)
            case patterns.Has("tag", choices):
                tags = self._by_tag if choices.starts or choices.ends else choices.exact
                return _union(self.tagged(tag) for tag in tags if tag in choices)
            case patterns.AnyOf(parts):
                return _union(map(self._passing, parts))
            case patterns.Not(part):
                return self._everywhere ^ self._passing(part)
            case patterns.Has("word", choices):
                return self._spelt(choices)
            case patterns.Has(field, choices):
                return self._in_lexicon(field, choices)
            case patterns.Shape(fits):
                return self._typed.where(map(fits, self._typed.values))
            case patterns.Listed(entries):
                return self._listed(entries)
            case patterns.BuiltIn("any"):
                return self.tokens
            case patterns.BuiltIn("edge"):
                return self._everywhere ^ self.tokens
            case patterns.BuiltIn("unknown"):
                # With no lexicon at all, nothing says that a word is rare.
                return self._word_tags.among(frozenset([()])) if self.lexicon.tags else 0
            case patterns.BuiltIn(name):
                lexicon = self.lexicon
                return self._listed(lexicon.concepts if name == "concept" else lexicon.names)
        raise TypeError(test)

    def _after(self, elements: Sequence[Element], places: int, shift: Shift) -> int:
        """The tokens reached by reading the elements from these places, in either direction.

        No step lands on an empty place, so nothing is read across the edge of a sentence.
        """
        for element in elements if shift is lshift else reversed(elements):
            for _ in range(element.least):
                places = self._step(element.item, places, shift)
            if element.most is None:
                assert isinstance(element.item, Test)
                places |= self._run(self.find(element.item), places, shift)
            else:
                for _ in range(element.most - element.least):
                    places |= self._step(element.item, places, shift)
            if not places:
                break
        return places

    def _step(self, item: Test | Phrase, places: int, shift: Shift) -> int:
        if isinstance(item, Phrase):
            return _union(self._after(elements, places, shift) for elements in item.alternatives)
        return shift(places & self._passing(item), 1) & self.tokens

    def _run(self, passable: int, places: int, shift: Shift) -> int:
        """Any number of steps over passable tokens, in strides that double."""
        back = rshift if shift is lshift else lshift
        stride = 1
        while passable:
            places |= shift(places & passable, stride)
            passable &= back(passable, stride)
            stride *= 2
        return places & self.tokens

    def _spelt(self, choices: Choices) -> int:
        bits = self._words.among(choices.exact)
        if starts := choices.starts:
            bits |= self._words.where([word.startswith(starts) for word in self._words.values])
        if ends := choices.ends:
            bits |= self._words.where([word.endswith(ends) for word in self._words.values])
        return bits

    def _in_lexicon(self, field: patterns.Field, choices: Choices) -> int:
        column = self._stem_tags if field == "stem" else self._word_tags
        counted = slice(1 if field == "usually" else None)
        return column.where(any(map(choices.__contains__, tags[counted])) for tags in column.values)

    def _listed(self, entries: frozenset[tuple[str, ...]]) -> int:
        flags = np.zeros(len(self._read), dtype=np.bool_)
        lengths = set(map(len, entries))
        firsts = self._words.among(frozenset(entry[0] for entry in entries))
        for place in self._places(firsts).tolist():
            for length in lengths:
                run = self._read[place : place + length]
                if tuple(word and fold(word) for word in run) in entries:
                    flags[place : place + length] = True
        return _as_bits(flags)

    @cached_property
    def _word_tags(self) -> _Column[tuple[str, ...]]:
        return self._words.mapped(lambda word: self.lexicon.tags.get(word, ()))

    @cached_property
    def _stem_tags(self) -> _Column[tuple[str, ...]]:
        return self._words.mapped(self.lexicon.stem_tags)


def _end_to_end(rows: Rows) -> list[str | None]:
    places: list[str | None] = [None]
    for row in rows:
        places += row
        places.append(None)
    return places


def _union(sets: Iterable[int]) -> int:
    return reduce(or_, sets, 0)
