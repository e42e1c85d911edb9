"""The `rules` tagger."""

import json
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import posbench
from posbench import Corpus, InputError, Tagging, Tagset, Traits
from posbench.helpers import Allowed
from posbench_taggers.rules.bundle import installed_bundle, saved_bundle
from posbench_taggers.rules.lexicon import WordTags, count_tags
from posbench_taggers.rules.options import RulesOptions
from posbench_taggers.rules.pack import Pack
from posbench_taggers.rules.suitability import Evidence

if TYPE_CHECKING:
    from posbench_taggers.rules.corrector import Corrector

_STATE = "lexicon.json"


class RulesTagger(posbench.Tagger):
    """Corrects another tagger with packs of rules, and says which rule changed what."""

    cacheable = True
    Options = RulesOptions
    options: RulesOptions
    requires = ("numpy",)

    def __init__(self) -> None:
        self._bundle = installed_bundle()
        self.packs = self.options.read_packs(self._bundle)
        self._remember({}, Evidence())

    @classmethod
    def traits(cls, options: RulesOptions) -> Traits:
        # An unreadable list is refused now, before anything trains.
        options.read_lists()
        packs = options.read_packs()
        return replace(
            super().traits(options),
            trained_on=tuple(dict.fromkeys(name for pack in packs for name in pack.tuned_on)),
            keeps_inner_tagset=True,
            quick=True,
            public={pack.name for pack in packs} | {r.name for pack in packs for r in pack.rules},
        )

    def fit(self, corpora: Sequence[Corpus]) -> None:
        self.options.base.fit(corpora)
        self.learn_words(corpora)

    def learn_words(self, corpora: Sequence[Corpus]) -> None:
        """The part of `fit` that leaves the base tagger alone."""
        family = _family(corpora[0].tagset) if corpora else None
        alike = [corpus.labelled() for corpus in corpora if _family(corpus.tagset) == family]
        sentences = [sentence for corpus in alike for sentence in corpus]
        tags = (sentence.tags for sentence in sentences)
        self._remember(count_tags(sentences), Evidence.counted(tags, family))
        # A pack for another tagset is refused now, not at the first sentence.
        self._suitable_packs()

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: Allowed | None = None
    ) -> Tagging:
        from posbench_taggers.rules.corrector import base_tagging

        plain = base_tagging(self.options.base, sentences, allowed)
        return self.corrector(plain.tags).revise(sentences, plain, allowed)

    def corrector(self, tags: Sequence[Sequence[str]]) -> "Corrector":
        """What corrects these tags of the base tagger."""
        from posbench_taggers.rules.corrector import Corrector

        packs = self._suitable_packs(tags)
        names = (self._base_traits().tagset, *(pack.tagset for pack in packs))
        dialect = next(map(posbench.get_tagset, filter(None, names)), None)
        return Corrector(packs, self.lexicon, self.options.base, dialect)

    def save(self, folder: Path) -> None:
        state = [self._word_tags, *self._training_tags]
        (folder / _STATE).write_text(json.dumps(state), encoding="utf-8")
        # A later release may change its packs, and this model's tags must not change with them.
        self._bundle.only([pack.name for pack in self.packs]).save(folder)

    def load(self, folder: Path) -> None:
        self._bundle = saved_bundle(folder)
        self.packs = self.options.read_packs(self._bundle)
        listed, tag_counts, family = json.loads((folder / _STATE).read_bytes())
        word_tags = {word: tuple(tags) for word, tags in listed.items()}
        self._remember(word_tags, Evidence(tag_counts, family))

    def _remember(self, word_tags: WordTags, training_tags: Evidence) -> None:
        self._word_tags, self._training_tags = word_tags, training_tags
        own = replace(self.options.read_lists(), tags=word_tags)
        self.lexicon = own.joined([pack.lexicon for pack in self.packs])

    def _base_traits(self) -> Traits:
        return self.options.base.traits(self.options.base.options)

    def _evidence(self, output: Sequence[Sequence[str]]) -> Evidence:
        base = self._base_traits()
        if base.tagset:
            return Evidence(family=posbench.get_tagset(base.tagset).family)
        # A pretrained tagger's tags need not be those of the training data.
        if base.trainable and any(self._training_tags):
            return self._training_tags
        # A few odd sentences must not get a pack refused that the user asked for by name.
        return Evidence.counted(output if self.options.packs is None else ())

    def _suitable_packs(self, output: Sequence[Sequence[str]] = ()) -> list[Pack]:
        """The packs, unless the tags are declared or seen to be of another tagset."""
        evidence = self._evidence(output)
        for pack in self.packs:
            if pack.tagset and not evidence.admits(posbench.get_tagset(pack.tagset)):
                problem = f"the pack '{pack.name}' is for {pack.tagset} tags, and these are not"
                if self.options.packs is not None:
                    raise InputError(problem)
                warnings.warn(f"no rule was applied: {problem}", stacklevel=2)
                return []
        return self.packs


def _family(tagset: Tagset | None) -> str | None:
    return tagset.family if tagset else None
