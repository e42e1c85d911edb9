"""The `crf` and `joint` taggers. numpy and numba are imported only once there is work to do."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import Field

import posbench
from posbench import helpers
from posbench.helpers import Learnt
from posbench_taggers.crf import joining
from posbench_taggers.crf.options import CrfOptions

if TYPE_CHECKING:
    from posbench_taggers.crf.features import Extractor
    from posbench_taggers.crf.model import Model
    from posbench_taggers.crf.morphology import Lexicon
    from posbench_taggers.crf.targets import Targets

_SCORES_AT_ONCE = 2**24
"""Tokens times tags. It bounds the memory that tagging takes."""


class Crf(posbench.Tagger):
    """A linear-chain conditional random field, for any language and tagset."""

    cacheable = True
    Options: ClassVar[type[posbench.Options]] = CrfOptions
    requires = ("numba", "numpy")
    _extractor: "Learnt[Extractor]" = Learnt()
    _model: "Learnt[Model]" = Learnt()

    @classmethod
    def traits(cls, options: Any) -> posbench.Traits:
        return replace(super().traits(options), quick=True, any_layers=True)

    def fit(self, corpora: Sequence[posbench.Corpus]) -> None:
        from posbench_taggers.crf.features import Extractor
        from posbench_taggers.crf.training import SCHEDULES, WITH_MORPHOLOGY, train

        labelled = [joining.joined(corpus.labelled(), self.wanted_layers) for corpus in corpora]
        words = [sentence.words for sentence in posbench.labelled_sentences(labelled)]
        targets, weights = self._targets(labelled), self._weights(labelled)
        visits = [weight for weight, corpus in zip(weights, labelled, strict=True) for _ in corpus]
        lexicon = self._lexicon(labelled, targets)
        self._extractor, encoding = Extractor.fit(self.options, words, lexicon)
        lexicons = bool(self._extractor.clusters) + bool(self._extractor.dictionary)
        chosen = self.options.model_dump(include={"epochs", "rate", "dropout"}, exclude_none=True)
        chosen |= {"fewest_tokens": 0} if self.options.epochs else {}
        schedule = replace(WITH_MORPHOLOGY if lexicon else SCHEDULES[lexicons], **chosen)
        self._model = train(encoding, targets, visits, self.seed, schedule)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return self._annotate(sentences, None, False).tags

    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: helpers.Allowed | None = None
    ) -> posbench.Tagging:
        return self._annotate(sentences, allowed, self.wants_confidences)

    @helpers.garbage_collection_paused()
    def _annotate(
        self,
        sentences: Sequence[Sequence[str]],
        allowed: helpers.Allowed | None,
        with_confidences: bool,
    ) -> posbench.Tagging:
        from posbench_taggers.crf.ragged import batches, split, starts_of

        model, tags = self._model, []
        layers = model.tags[0].count(joining.JOINT) + 1
        bounds = starts_of(list(map(len, sentences)))
        hints = joining.joined_hints(allowed, model.tags) if layers > 1 else allowed
        sure: list[list[float]] = [[] for _ in range(layers)]
        for first, last in batches(bounds, _SCORES_AT_ONCE // len(model.states.T)):
            encoding = self._extractor.encode(sentences[first:last])
            found, shares = model.decode(encoding, hints and hints[first:last], with_confidences)
            tags += found
            for layer in range(layers if with_confidences else 0):
                sure[layer] += shares[:, layer].tolist()
        by_layer = joining.parted(tags, model.tags) if layers > 1 else [tags]
        helpers.within(by_layer[0], allowed)
        main, *others = (
            posbench.Tagging(rows, confidences=split(each, bounds) if with_confidences else None)
            for rows, each in zip(by_layer, sure, strict=True)
        )
        return replace(main, layers=dict(zip(self.wanted_layers[1:], others, strict=False)))

    def save(self, folder: Path) -> None:
        self._extractor.save(folder)
        self._model.save(folder)

    def load(self, folder: Path) -> None:
        from posbench_taggers.crf.features import Extractor
        from posbench_taggers.crf.model import Model

        self._extractor = Extractor.load(self.options, folder)
        self._model = Model.load(folder, self._extractor.encode([]).size)

    def _lexicon(self, corpora: Sequence[posbench.Corpus], targets: "Targets") -> "Lexicon | None":
        from posbench_taggers.crf.morphology import lexicon_of

        is_usual = self.options.features == "rich" and (
            self.wanted_layers or joining.has_parts(targets.tags)
        )
        if not (is_usual if self.options.morphology is None else self.options.morphology):
            return None
        sentences = [s for corpus in corpora if corpus.tags <= targets.tags.keys() for s in corpus]
        main = joining.coarsest(targets.tags)
        classes = {tag: tag.split(joining.JOINT)[main] for tag in targets.tags}
        tags = map(classes.__getitem__, chain.from_iterable(each.tags for each in sentences))
        return lexicon_of(chain.from_iterable(each.words for each in sentences), tags)

    def _targets(self, corpora: Sequence[posbench.Corpus]) -> "Targets":
        from posbench_taggers.crf.targets import targets

        return targets(corpora)

    def _weights(self, corpora: Sequence[posbench.Corpus]) -> list[float]:
        return [1.0] * len(corpora)


class Joint(Crf):
    """`crf`, trained on corpora of several tagsets at once. It emits the tags of the first."""

    cacheable = True

    class Options(CrfOptions):
        weights: dict[str, Annotated[float, Field(gt=0, le=100)]] = Field(default_factory=dict)
        """How many times a training corpus counts, by its name. The default is once."""
        new_tags: tuple[Annotated[str, Field(min_length=1)], ...] = ()
        """Tags that the first corpus lacks but may be learnt from the others, such as USR."""

    @classmethod
    def traits(cls, options: Any) -> posbench.Traits:
        return replace(super().traits(options), mixes_tagsets=True, any_layers=False)

    def _targets(self, corpora: Sequence[posbench.Corpus]) -> "Targets":
        from posbench_taggers.crf.targets import targets

        first = corpora[0]
        if not first.tags:
            raise posbench.InputError(f"the first corpus, '{first.name}', has no tags to emit")
        return targets(corpora, first.tagset, self.options.new_tags)

    def _weights(self, corpora: Sequence[posbench.Corpus]) -> list[float]:
        names = [corpus.name for corpus in corpora]
        for name in self.options.weights:
            if name not in names:
                hint = helpers.did_you_mean(name, names)
                raise posbench.InputError(f"weights: '{name}' is not a training corpus. {hint}")
        return [self.options.weights.get(name, 1.0) for name in names]
