"""Which word class each training token is in, and how the first step's labels are read."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from posbench import Corpus, InputError, Sentence, Tagset
from posbench.helpers import UNLABELLED
from posbench_taggers.crf.joining import JOINT
from posbench_taggers.two_step.options import TwoStepOptions

_OTHER = "other"


class Scheme(NamedTuple):
    """One way to put tokens into classes."""

    classify: Callable[[Sentence], tuple[str, ...]]
    names: frozenset[str]
    tagset: Tagset | None = None
    """That of the classes themselves."""

    def applied(self, corpus: Corpus) -> Corpus:
        sentences = tuple(each._replace(tags=self.classify(each)) for each in corpus)
        return replace(corpus, sentences=sentences, tagset=self.tagset)

    @property
    def is_universal(self) -> bool:
        """Its classes are those that every declared tagset maps to."""
        return self.tagset is not None and self.tagset.family == "coarse"

    def adopted(self, foreign: Corpus) -> Corpus:
        """A corpus in another tagset, as training data for the first step."""
        if self.is_universal:
            return foreign.coarse()
        if stray := foreign.tags - self.names:
            raise InputError(
                f"corpus '{foreign.name}' has another tagset than the first training corpus, "
                f"and its tag '{min(stray)}' is not one of the classes"
            )
        return foreign


@dataclass(frozen=True)
class WordClasses:
    members: Mapping[str, Sequence[str]]
    """The tags of each class. A tag may be in several, as VBZ is in both AUX and VERB."""
    readings: Mapping[str, str]
    """The class that each label of the first step stands for."""

    def labels_for(self, tags: frozenset[str] | None) -> frozenset[str] | None:
        """What the first step may say of a token that must end with one of these tags."""
        if not tags:
            return None
        fitting = {name for name, members in self.members.items() if not tags.isdisjoint(members)}
        return frozenset(label for label, name in self.readings.items() if name in fitting) or None


def choose_scheme(corpora: Sequence[Corpus], options: TwoStepOptions) -> Scheme:
    tagset = corpora[0].tagset
    tags = frozenset().union(*(corpus.tags for corpus in corpora))
    if options.classes_from is not None:
        return _parallel(corpora, options.classes_from)
    if options.classes:
        return _by_tag(_listed(options.classes, tags, tagset), options.classes)
    if any(JOINT in tag for tag in tags):
        return _by_tag({tag: tag.partition(JOINT)[0] for tag in tags}, ())
    if tagset and tagset.classes:
        coarse = tagset.coarse_tagset()
        return _by_tag({tag: tagset.coarse(tag) for tag in tags}, coarse.tags, coarse)
    # Most tagsets start a tag with its word class: NN and NNS, VVFIN and VAFIN, Ncms and Ncfp.
    return _by_tag({tag: tag[0] for tag in tags}, ())


def word_classes(
    pairs: Counter[tuple[str, str]], scheme: Scheme, emitted: Tagset | None, own: Tagset | None
) -> WordClasses:
    """From the counts of (tag, class) in training, and the tagsets of the first step and ours."""
    members: dict[str, list[str]] = {}
    for tag, name in sorted(pairs):
        members.setdefault(name, []).append(tag)
    readings = _usual_classes(pairs)
    if emitted and own and emitted.family == own.family:
        spelt = {tag: emitted.normalise_tag(tag) for tag in emitted.tags}
        readings |= {tag: readings[plain] for tag, plain in spelt.items() if plain in readings}
    elif emitted and emitted.classes and scheme.is_universal:
        readings |= {tag: emitted.coarse(tag) for tag in emitted.tags}
    readings |= {name: name for name in scheme.names}
    # A first step with more training data can name a class of which we have no example.
    largest = pairs.most_common(1)[0][0][1]
    known = {label: name if name in members else largest for label, name in readings.items()}
    return WordClasses(members, dict(sorted(known.items())))


def _by_tag(
    classes: Mapping[str, str], names: Iterable[str], tagset: Tagset | None = None
) -> Scheme:
    return Scheme(
        lambda sentence: tuple(map(classes.__getitem__, sentence.tags)),
        frozenset(chain(names, classes.values())),
        tagset,
    )


def _listed(
    classes: Mapping[str, Sequence[str]], tags: frozenset[str], tagset: Tagset | None
) -> dict[str, str]:
    plain = tagset.normalise_tag if tagset else str
    owners = {plain(tag): name for name, members in classes.items() for tag in members}
    if owners.keys().isdisjoint(map(plain, tags)):
        raise InputError(
            "`classes` lists no tag of the training data. "
            "List each class with its tags, as in {noun: [NN, NNS]}"
        )
    return {tag: owners.get(plain(tag), _OTHER) for tag in tags}


def _parallel(corpora: Sequence[Corpus], parallel: Corpus) -> Scheme:
    """A token's own class where `parallel` has its sentence, and else the usual one of its tag."""
    tagset = corpora[0].tagset
    plain = cache(tagset.normalise_words if tagset else tuple)
    given = {plain(sentence.words): sentence.tags for sentence in parallel}
    found = [[each for each in corpus if plain(each.words) in given] for corpus in corpora]
    pairs = Counter(
        pair
        for sentence in chain.from_iterable(found)
        for pair in zip(sentence.tags, given[plain(sentence.words)], strict=True)
        if pair[1] != UNLABELLED
    )
    # Any two corpora share a few short sentences, which would give a mapping of a few tags.
    if not (
        pairs and any(2 * len(some) > len(of) for some, of in zip(found, corpora, strict=True))
    ):
        raise InputError(
            f"`classes_from` must hold the sentences of a training corpus, but '{parallel.name}' "
            f"has only {len(found[0])} of the {len(corpora[0])} in '{corpora[0].name}'"
        )
    usual = _usual_classes(pairs)

    def classify(sentence: Sentence) -> tuple[str, ...]:
        names = given.get(plain(sentence.words), [UNLABELLED] * len(sentence.tags))
        return tuple(
            usual.get(tag, _OTHER) if name == UNLABELLED else name
            for tag, name in zip(sentence.tags, names, strict=True)
        )

    return Scheme(classify, parallel.tags | {_OTHER}, parallel.tagset)


def _usual_classes(pairs: Counter[tuple[str, str]]) -> dict[str, str]:
    return dict(pair for pair, _ in reversed(pairs.most_common()))
