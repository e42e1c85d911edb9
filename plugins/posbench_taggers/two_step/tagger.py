"""The `two-step` tagger."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import posbench
from posbench import Corpus, InputError, Sentence, Tagging, Traits, helpers
from posbench.helpers import Allowed, Learnt, did_you_mean
from posbench_taggers.crf import joining
from posbench_taggers.two_step.classes import Scheme, WordClasses, choose_scheme, word_classes
from posbench_taggers.two_step.options import TwoStepOptions

if TYPE_CHECKING:
    from posbench_taggers.two_step.second import SecondStep

_PROBED_SENTENCES = 20


class TwoStep(posbench.Tagger):
    """Any tagger finds the word class, and a linear SVM for that class finds the tag."""

    cacheable = True
    Options = TwoStepOptions
    requires = ("scikit-learn", "scipy", "numpy")
    options: TwoStepOptions
    _second: "Learnt[SecondStep]" = Learnt()

    def __init__(self) -> None:
        # Of several layers, the first is the word class.
        self.options.first.wanted_layers = self.wanted_layers[:1]

    @classmethod
    def traits(cls, options: Any) -> Traits:
        has_own_classes = options.classes or options.per_class or options.target
        is_layered = not has_own_classes and options.classes_from is None
        return replace(
            super().traits(options), mixes_tagsets=True, quick=True, any_layers=is_layered
        )

    def fit(self, corpora: Sequence[Corpus]) -> None:
        """Corpora in another tagset than the first one's train the first step alone."""
        from posbench_taggers.two_step.second import SecondStep

        first = self.options.first
        corpora = [joining.joined(corpus.labelled(), self.wanted_layers) for corpus in corpora]
        own = [corpus for corpus in corpora if _share_tags(corpus, corpora[0])]
        sentences = posbench.labelled_sentences(own)
        scheme = choose_scheme(own, self.options)
        self._check_names(scheme, own)
        coarse = list(map(scheme.applied, own))
        foreign = [corpus for corpus in corpora if not _share_tags(corpus, corpora[0])]
        first.fit([*coarse, *map(scheme.adopted, foreign)])

        token_classes = list(_tags(list(chain.from_iterable(coarse))))
        pairs = Counter(zip(_tags(sentences), token_classes, strict=True))
        declared = first.traits(first.options).tagset
        emitted = posbench.get_tagset(declared) if declared else None
        classes = word_classes(pairs, scheme, emitted, own[0].tagset)
        self._check_first_step(classes, sentences[:_PROBED_SENTENCES])
        self._second = SecondStep.fit(self.options, classes, sentences, token_classes, self.seed)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[list[str]]:
        return self.annotate(sentences).tags

    def annotate(
        self, sentences: Sequence[Sequence[str]], allowed: Allowed | None = None
    ) -> Tagging:
        labels_for = cache(self._second.classes.labels_for)
        tags = list(dict.fromkeys(chain.from_iterable(self._second.classes.members.values())))
        is_joint = joining.JOINT in tags[0]
        allowed = joining.joined_hints(allowed, tags) if is_joint else allowed
        hints = allowed and [list(map(labels_for, choices)) for choices in allowed]
        labels = helpers.checked_tags(sentences, self.options.first.annotate(sentences, hints).tags)
        if is_joint:
            # A ready first step may name a class that has no tags here.
            known, usual = self._second.classes.readings, tags[0].partition(joining.JOINT)[0]
            labels = [[label if label in known else usual for label in row] for row in labels]
        found = helpers.within(self._second.refine(sentences, labels, allowed), allowed)
        main, *others = map(Tagging, joining.parted(found, tags) if is_joint else [found])
        return replace(main, layers=dict(zip(self.wanted_layers[1:], others, strict=False)))

    def save(self, folder: Path) -> None:
        self._second.save(folder)

    def load(self, folder: Path) -> None:
        from posbench_taggers.two_step.second import SecondStep

        self._second = SecondStep.load(self.options, folder)

    def _check_names(self, scheme: Scheme, corpora: Sequence[Corpus]) -> None:
        for name in self.options.per_class:
            if name not in scheme.names:
                hint = did_you_mean(name, scheme.names)
                raise InputError(f"per_class: there is no class '{name}'. {hint}")
        tags = {tag for corpus in corpora for tag in corpus.tags}
        if (target := self.options.target) and target.tag not in tags:
            hint = did_you_mean(target.tag, tags)
            raise InputError(f"target: the training data has no tag '{target.tag}'. {hint}")

    def _check_first_step(self, classes: WordClasses, sample: Sequence[Sentence]) -> None:
        """Labels in a scheme of its own would all pass through the second step, and be wrong."""
        labels = list(chain.from_iterable(self.options.first.tag([list(s.words) for s in sample])))
        unknown = Counter(label for label in labels if label not in classes.readings)
        if 2 * unknown.total() > len(labels):
            raise InputError(
                f"the first step gives labels such as '{unknown.most_common(1)[0][0]}', which are "
                f"neither training tags nor classes ({', '.join(classes.members)}). "
                "Set `classes` or `classes_from` to the classes that it uses"
            )


def _share_tags(one: Corpus, other: Corpus) -> bool:
    return not (one.tagset and other.tagset) or one.tagset.family == other.tagset.family


def _tags(sentences: Sequence[Sentence]) -> Iterator[str]:
    return chain.from_iterable(sentence.tags for sentence in sentences)
