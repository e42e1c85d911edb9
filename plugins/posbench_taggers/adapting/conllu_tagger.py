"""A tagger whose library learns and gives UPOS, XPOS and FEATS together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Self

from pydantic import model_validator

import posbench
from posbench.helpers import Allowed
from posbench_taggers.adapting import columns
from posbench_taggers.adapting.columns import BLANK, Column, Packing, Tags
from posbench_taggers.adapting.options import LibraryOptions
from posbench_taggers.adapting.text import Sentences
from posbench_taggers.adapting.trained import FileModelTagger

TaggedWords = list[tuple[str, Tags]]


class ConlluOptions(LibraryOptions):
    column: Column = "xpos"
    """Which tags a model that is not trained here gives, where no `layers` are asked for."""

    def describe(self, traits: posbench.Traits) -> posbench.Traits:
        traits = super().describe(traits)
        if self.trains:
            return replace(traits, any_layers=True)
        return columns.giving_columns(traits, self.tagset if self.column == "xpos" else None)

    @model_validator(mode="after")
    def _refuse_idle_column(self) -> Self:
        if self.trains:
            self.refuse(["column"], "is for a ready model, such as `model`")
        return self


class ConlluTagger(FileModelTagger):
    options: ConlluOptions

    def train(self, sentences: Sequence[TaggedWords]) -> None:
        raise NotImplementedError

    def predict(self, sentences: Sentences) -> list[list[Tags]]:
        raise NotImplementedError

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        if not self.options.trains:
            return
        packing, whole = Packing(self.wanted_layers), [corpus.labelled() for corpus in corpora]
        layers = (
            posbench.labelled_sentences(
                each.on(name) if name in each.layers else each for each in whole
            )
            for name in packing.layers
        )
        pack, sentences = cache(packing.pack), []
        for versions in zip(*layers, strict=True):
            tags = map(pack, zip(*(each.tags for each in versions), strict=True))
            sentences.append(list(zip(self.options.spelt(versions[0].words), tags, strict=True)))
        self.train(sentences)

    def tag(self, sentences: Sentences) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(self, sentences: Sentences, allowed: Allowed | None = None) -> posbench.Tagging:
        rows = self.predict(sentences)
        if self.options.trains:
            packing = Packing(self.wanted_layers)
            unpack = cache(packing.unpack)
            layers = {
                n: [[unpack(tags, n) for tags in row] for row in rows] for n in packing.layers
            }
        else:
            layers = self._as_given(rows)
        return columns.as_tagging(layers, allowed)

    def _as_given(self, rows: list[list[Tags]]) -> dict[str, list[list[str]]]:
        names = columns.wanted_columns(self.wanted_layers, self.options.column)
        layers = {name: [[getattr(tags, name) for tags in row] for row in rows] for name in names}
        # In a layer that was asked for by name, `_` is an answer like any other.
        if names[0] not in self.wanted_layers and set().union(*layers[names[0]]) == {BLANK}:
            problem = f"the model gives no {names[0]} tags: try the other `column`"
            raise posbench.TaggerError(kind=problem)
        return layers
