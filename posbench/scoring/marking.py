"""Marking a predicted layer against the gold one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from posbench.core.corpus import UNLABELLED, Corpus
from posbench.core.features import features_of, in_order
from posbench.core.layer import Layer
from posbench.core.numbering import Ints, Mask
from posbench.core.tagset import Tagset
from posbench.experiments.base import Selection, Trial
from posbench.report.records import Level
from posbench.scoring.encoding import Encoder, count_pairs
from posbench.scoring.outcome import Outcome
from posbench.scoring.rubric import Rubric


def mark(
    trial: Trial,
    predicted: Layer,
    rubric: Rubric,
    encoder: Encoder,
    level: Level = "fine",
    learnt: Sequence[Selection] = (),
) -> Outcome:
    """`learnt` is the tagger's own training data, on which a look-up is trained as a floor."""
    corpus, labels = trial.test.corpus, encoder.labels
    as_scored = partial(_as_scored, corpus, level, rubric, encoder)
    words, tags = encoder.tokens(trial.test)
    lengths = corpus.lengths[np.asarray(trial.test.positions, np.intp)]
    labelled = tags != encoder.nothing
    gold = as_scored(tags, None, None)

    spelt = (UNLABELLED if label is None else label for label in predicted.labels)
    raw = labels.encode([spelt])[predicted.numbers]
    aligned = raw != encoder.nothing
    tagged = aligned & (raw != labels[corpus.no_label])
    shown = np.where(tagged, as_scored(raw, words, predicted.tagset), raw)

    lexicon = encoder.lexicon(tuple(trial.train)) if trial.train else None
    is_one_family = len({_family(part.corpus) for part in (*trial.train, trial.test)} - {None}) < 2
    # By fine tag at either level, so that the same tokens count for every tagger.
    unseen = np.zeros_like(labelled)
    if lexicon and is_one_family:
        unseen = np.isin(tags, lexicon.tags, invert=True) & labelled
    forgiven = unseen & tagged & (rubric.method.unknown_tags == "correct")
    shown[forgiven] = gold[forgiven]

    floor = None
    if lexicon and is_one_family and trial.allowed is None:
        learnt = learnt or trial.train
        families = {None, _family(learnt[0].corpus) or _family(corpus)}
        alike = tuple(part for part in learnt if _family(part.corpus) in families)
        guesses = encoder.lexicon(alike).most_frequent.take(words, mode="clip")
        right = as_scored(guesses, words, learnt[0].corpus.tagset) == gold
        floor = int(((right | forgiven) & labelled).sum())

    def would_be_right(places: Sequence[Sequence[int]], others: Sequence[str]) -> Mask:
        starts = np.cumsum(lengths) - lengths
        at = starts[[place[0] for place in places]] + np.array([p[1] for p in places], np.intp)
        scored = as_scored(labels.encode([others]), words[at], predicted.tagset)
        return np.asarray((scored == gold[at]) & labelled[at] & ~forgiven[at])

    # A slice is no copy, and most corpora have every label.
    kept = slice(None) if labelled.all() else labelled
    correct = gold[kept] == shown[kept]
    word_class = _classes(encoder, tags[kept], corpus.tagset)
    given = shown[kept] if level == "coarse" else _classes(encoder, shown[kept], corpus.tagset)
    ambiguity = lexicon.ambiguity.take(words[kept], mode="clip") if lexicon else None
    sentence = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    own_tokens = lengths if predicted.own_tokens is None else predicted.own_tokens
    has_features = rubric.features(corpus) is not None
    return Outcome(
        labels=list(labels),
        gold=gold[kept],
        predicted=shown[kept],
        correct=correct,
        relaxed=_relaxed(encoder, rubric, gold[kept], shown[kept], correct),
        coarse=None if word_class is None else (word_class == given) & tagged[kept],
        known=None if ambiguity is None else ambiguity > 0,
        aligned=aligned[kept],
        sentence=sentence[kept],
        predicted_tokens=own_tokens
        - np.bincount(sentence[~labelled & aligned], None, len(lengths)),
        lengths=lengths,
        labelled=labelled,
        shown=shown,
        word_class=word_class,
        ambiguity=ambiguity,
        blank=int((labelled & aligned & ~tagged).sum()),
        unseen=int(unseen.sum()),
        floor=floor,
        features=_features(tags[kept], raw[kept], list(labels)) if has_features else Counter(),
        notes=predicted.notes,
        would_be_right=would_be_right if predicted.notes else None,
    )


def in_both(one: Outcome, other: Outcome) -> Outcome:
    """Two layers of one text as one, in which a token is right if each label that it has is."""
    labelled = one.labelled | other.labelled

    def both(name: str) -> Mask:
        holds = np.ones_like(labelled)
        for outcome in (one, other):
            holds[outcome.labelled] &= getattr(outcome, name)
        return holds[labelled]

    correct = both("correct")
    return replace(
        one,
        labels=["right", "wrong"],
        gold=np.zeros(len(correct), np.int32),
        predicted=(~correct).astype(np.int32),
        correct=correct,
        relaxed=both("relaxed"),
        coarse=None,
        known=None if one.known is None or other.known is None else both("known"),
        aligned=both("aligned"),
        sentence=np.repeat(np.arange(len(one.lengths), dtype=np.int32), one.lengths)[labelled],
        predicted_tokens=np.maximum(one.predicted_tokens, other.predicted_tokens),
        labelled=labelled,
        word_class=None,
        ambiguity=None,
        blank=max(one.blank, other.blank),
        unseen=0,
        floor=None,
        features=Counter(),
        notes={},
    )


def _as_scored(
    corpus: Corpus,
    level: Level,
    rubric: Rubric,
    encoder: Encoder,
    tags: Ints,
    words: Ints | None,
    emits: Tagset | None,
) -> Ints:
    """Gold tags come without words. A tagger that declares no tagset is taken to use the gold."""
    if level == "coarse":
        classes = _classes(encoder, tags, emits or corpus.tagset)
        return tags if classes is None else classes
    if which := rubric.features(corpus):
        return encoder.relabel(tags, partial(in_order, universal_only=which == "universal"))
    if words is not None and corpus.tagset and rubric.method.normalise:
        return encoder.respell(tags, words, corpus.tagset)
    return tags


def _classes(encoder: Encoder, tags: Ints, tagset: Tagset | None) -> Ints | None:
    return encoder.relabel(tags, tagset.coarse) if tagset and tagset.classes else None


def _relaxed(encoder: Encoder, rubric: Rubric, gold: Ints, predicted: Ints, correct: Mask) -> Mask:
    labels, wrong, relaxed = encoder.labels, ~correct, correct.copy()
    size = len(labels)
    pairs = [
        labels[right] * size + labels[given]
        for right, given in rubric.relaxations
        if right in labels and given in labels
    ]
    confusions = gold[wrong].astype(np.int64) * size + predicted[wrong]
    relaxed[wrong] = np.isin(confusions, np.array(pairs, np.int64))
    return relaxed


def _features(gold: Ints, predicted: Ints, labels: Sequence[str]) -> Counter[tuple[str, str]]:
    counts = Counter[tuple[str, str]]()
    for pair, tokens in count_pairs(gold, predicted, labels).items():
        wanted, given = map(features_of, pair)
        right = [name for name, value in wanted.items() if given.get(name) == value]
        for side, names in (("gold", wanted), ("predicted", given), ("correct", right)):
            counts.update({(name, side): tokens for name in names})
    return counts


def _family(corpus: Corpus) -> str | None:
    return corpus.tagset.family if corpus.tagset else None
