"""Marking one prediction against the gold tags of its trial."""

from dataclasses import dataclass

import numpy as np

from posbench.core.prediction import NO_TAG, Ints, Prediction
from posbench.core.tagset import Tagset
from posbench.experiments.base import Trial
from posbench.scoring.encoding import Encoder, Lexicon
from posbench.scoring.outcome import Mask, Outcome
from posbench.scoring.rubric import Rubric
from posbench.suite.cells import PlannedCell


@dataclass(frozen=True, eq=False)
class Marked:
    """An outcome, with what error analysis needs besides. Arrays are per labelled token."""

    outcome: Outcome
    lengths: Ints
    """Of each sentence, unlabelled tokens included."""
    shown: Ints
    """The predicted tag of every token, labelled or not."""
    word_class: Ints | None
    ambiguity: Ints | None
    unseen_gold: int
    most_frequent_correct: int | None
    rule_was_right: Mask
    rule_is_right: Mask
    """For each change in the trace, whether the tag was right before it, and is after it."""


@dataclass(frozen=True)
class Marker:
    """Marks the pieces of one cell."""

    cell: PlannedCell
    rubric: Rubric
    encoder: Encoder

    def mark(self, trial: Trial, prediction: Prediction) -> Marked:
        encoder, tagset = self.encoder, self.cell.corpus.tagset
        tokens = encoder.tokens(trial.test)
        labelled = tokens.tags != encoder.unlabelled
        every_gold = self._at_level(tokens.tags, tagset)
        raw = encoder.labels.encode([prediction.labels])[prediction.numbers]
        shown = self._as_scored(raw, tokens.words)
        every_aligned = raw != encoder.labels[NO_TAG]
        shown[~every_aligned] = encoder.labels[NO_TAG]

        lexicon = encoder.lexicon(tuple(trial.train)) if trial.train else None
        unseen = self._unseen(trial, lexicon, tokens.tags) & labelled
        forgiven = unseen & every_aligned & (self.rubric.method.unknown_tags == "correct")
        shown[forgiven] = every_gold[forgiven]

        words, gold, predicted = tokens.words[labelled], every_gold[labelled], shown[labelled]
        correct, aligned = gold == predicted, every_aligned[labelled]
        word_class = self._classes(tokens.tags[labelled], tagset)
        coarse = None
        if word_class is not None:
            at_coarse_level = self.cell.level == "coarse"
            classes = predicted if at_coarse_level else self._classes(predicted, tagset)
            coarse = (word_class == classes) & aligned
        ambiguity = lexicon.ambiguity.take(words, mode="clip") if lexicon else None
        most_frequent = None
        if lexicon and trial.allowed is None and self._trains_on_scored_tags(trial):
            guesses = self._at_level(lexicon.most_frequent.take(words, mode="clip"), tagset)
            most_frequent = int(((guesses == gold) | forgiven[labelled]).sum())

        sentence = np.repeat(np.arange(len(tokens.lengths), dtype=np.int32), tokens.lengths)
        own_tokens = tokens.lengths if prediction.tokens is None else prediction.tokens
        unscored = np.bincount(sentence[~labelled & every_aligned], minlength=len(own_tokens))

        starts = np.cumsum(tokens.lengths) - tokens.lengths
        trace = prediction.trace
        at = starts[[change.sentence for change in trace]] + [change.token for change in trace]
        at = at.astype(np.intp)
        was_right, is_right = (
            (self._as_scored(encoder.labels.encode([tags]), tokens.words[at]) == every_gold[at])
            & labelled[at]
            & ~forgiven[at]
            for tags in ([change.before for change in trace], [change.after for change in trace])
        )
        outcome = Outcome(
            labels=list(encoder.labels),
            gold=gold,
            predicted=predicted,
            correct=correct,
            relaxed=self._relaxed(gold, predicted, correct),
            coarse=coarse,
            known=None if ambiguity is None else ambiguity > 0,
            aligned=aligned,
            sentence=sentence[labelled],
            predicted_tokens=own_tokens - unscored,
        )
        return Marked(
            outcome,
            tokens.lengths,
            shown,
            word_class,
            ambiguity,
            int(unseen.sum()),
            most_frequent,
            was_right,
            is_right,
        )

    def _as_scored(self, predicted: Ints, words: Ints) -> Ints:
        """A tagger that declares no tagset is taken to use that of the test corpus."""
        tagset = self.cell.corpus.tagset
        if self.cell.level == "coarse":
            return self._at_level(predicted, self.cell.emits or tagset)
        if tagset and self.rubric.method.normalise:
            return self.encoder.respell(predicted, words, tagset)
        return predicted.copy()

    def _at_level(self, tags: Ints, tagset: Tagset | None) -> Ints:
        classes = self._classes(tags, tagset) if self.cell.level == "coarse" else None
        return tags if classes is None else classes

    def _classes(self, tags: Ints, tagset: Tagset | None) -> Ints | None:
        return self.encoder.relabel(tags, tagset.coarse) if tagset and tagset.classes else None

    def _trains_on_scored_tags(self, trial: Trial) -> bool:
        tagsets = [part.corpus.tagset for part in (*trial.train, trial.test)]
        return len({tagset.family for tagset in tagsets if tagset}) <= 1

    def _unseen(self, trial: Trial, lexicon: Lexicon | None, gold: Ints) -> Mask:
        """By fine tag at either level, so that the same tokens count for every tagger."""
        if lexicon is None or not self._trains_on_scored_tags(trial):
            return np.zeros(len(gold), np.bool_)
        return np.isin(gold, lexicon.tags, invert=True)

    def _relaxed(self, gold: Ints, predicted: Ints, correct: Mask) -> Mask:
        labels, wrong, relaxed = self.encoder.labels, ~correct, correct.copy()
        size = len(labels)
        pairs = [
            labels[right] * size + labels[given]
            for right, given in self.rubric.relaxations
            if right in labels and given in labels
        ]
        relaxed[wrong] = np.isin(gold[wrong].astype(np.int64) * size + predicted[wrong], pairs)
        return relaxed
