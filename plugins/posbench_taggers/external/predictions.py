"""Tags that were made elsewhere, looked up by their words."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated

from pydantic import Field

import posbench
from posbench.helpers import Allowed, within
from posbench_taggers.adapting.options import Declared, OneOrMore
from posbench_taggers.adapting.text import Sentences, unbroken

Words = tuple[str, ...]


class PredictionsOptions(Declared):
    files: Annotated[tuple[posbench.FileOption, ...], OneOrMore, Field(min_length=1)]
    """Tagged files, which together hold every test sentence with the test corpus's tokens."""
    format: str | None = None
    """As for a corpus file."""
    column: int | str | None = None
    """As for a corpus file."""


class Predictions(posbench.Tagger):
    """Tags from files that were made elsewhere."""

    cacheable = True
    Options = PredictionsOptions
    options: PredictionsOptions

    @classmethod
    def traits(cls, options: PredictionsOptions) -> posbench.Traits:
        return replace(options.describe(super().traits(options)), any_layers=True, quick=True)

    def tag(self, sentences: Sentences) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(self, sentences: Sentences, allowed: Allowed | None = None) -> posbench.Tagging:
        positions = list(align(_comparable([words for words in sentences if words]), self._words))
        answers = {}
        for name, held in self._predicted.items():
            rows = (list(held[at].tags) for at in positions)
            answers[name] = posbench.Tagging([next(rows) if words else [] for words in sentences])
        first = answers.pop(next(iter(answers)))
        return posbench.Tagging(within(first.tags, allowed), layers=answers)

    @cached_property
    def _predicted(self) -> dict[str, list[posbench.Sentence]]:
        """The sentences with each layer that is asked for, which is `_` where a file lacks it."""
        given = self.options.model_dump(include={"format", "column"}, exclude_none=True)
        layers = () if "column" in given and len(self.wanted_layers) == 1 else self.wanted_layers
        found: dict[str, list[posbench.Sentence]] = {name: [] for name in layers or [""]}
        for file in self.options.files:
            corpus = posbench.load_corpus(file, normalise=False, layers=layers, **given)
            for name, sentences in found.items():
                is_lacking = name and name not in corpus.layers
                sentences += corpus.unlabelled() if is_lacking else corpus.on(name or corpus.layer)
        return found

    @cached_property
    def _words(self) -> list[Words]:
        return _comparable([sentence.words for sentence in next(iter(self._predicted.values()))])


def align(wanted: Sequence[Words], held: Sequence[Words]) -> Iterator[int]:
    """Where each wanted sentence is held. A repeated one may be tagged differently each time.

    So this starts where all of them stand in a row, if anywhere, and then keeps to their order.
    """
    places = defaultdict(list)
    for position, words in enumerate(held):
        places[words].append(position)
    for number, words in enumerate(wanted, start=1):
        if words not in places:
            raise posbench.TaggerError(
                kind=f"no file has sentence {number}, of {len(words)} tokens, with the same words. "
                "`posbench score` takes files that are tokenised differently."
            )
    # Numbering the sentences turns the search for a run of them into one for a substring.
    needle, haystack = (
        "".join(f" {places[words][0]} " for words in sentences) for sentences in (wanted, held)
    )
    cursor = haystack.count(" ", 0, max(haystack.find(needle), 0)) // 2
    for words in wanted:
        found = places[words]
        position = found[bisect_left(found, cursor) % len(found)]
        yield position
        cursor = position + 1


def _comparable(sentences: Sentences) -> list[Words]:
    """Either side may have Penn's escapes, or underscores for the spaces in a token."""
    penn = posbench.get_tagset("penn")
    return [penn.normalise_words(unbroken(words)) for words in sentences]
