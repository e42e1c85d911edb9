"""Marking one prediction against the gold tags of its trial."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from posbench.core.numbering import Ints
from posbench.core.prediction import NO_TAG, Prediction
from posbench.core.tagger import Change
from posbench.core.tagset import Tagset
from posbench.experiments.base import Trial
from posbench.scoring.encoding import Encoder, Lexicon, Tokens
from posbench.scoring.outcome import Mask, Outcome
from posbench.scoring.rubric import Rubric
from posbench.suite.cells import Piece, PlannedCell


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


@dataclass(frozen=True, eq=False)
class _Sheet:
    """Gold and predicted tags as they are scored. Arrays are per token, labelled or not."""

    tokens: Tokens
    lexicon: Lexicon | None
    gold: Ints
    shown: Ints
    labelled: Mask
    aligned: Mask
    unseen: Mask
    """The gold tag is not in the training data."""
    forgiven: Mask


@dataclass(frozen=True)
class Marker:
    """Marks the pieces of one cell."""

    cell: PlannedCell
    rubric: Rubric
    encoder: Encoder

    def mark(self, piece: Piece, prediction: Prediction) -> Marked:
        sheet = self._sheet(piece.trial, prediction)
        words, tags = sheet.tokens.words[sheet.labelled], sheet.tokens.tags[sheet.labelled]
        word_class = self._classes(tags, self.cell.corpus.tagset)
        ambiguity = sheet.lexicon.ambiguity.take(words, mode="clip") if sheet.lexicon else None
        return Marked(
            self._outcome(sheet, prediction, word_class, ambiguity),
            sheet.tokens.lengths,
            sheet.shown,
            word_class,
            ambiguity,
            int(sheet.unseen.sum()),
            self._most_frequent_correct(sheet, piece),
            *self._rule_verdicts(sheet, prediction.trace),
        )

    def _sheet(self, trial: Trial, prediction: Prediction) -> _Sheet:
        encoder = self.encoder
        tokens = encoder.tokens(trial.test)
        labelled = tokens.tags != encoder.unlabelled
        gold = self._at_level(tokens.tags, self.cell.corpus.tagset)
        raw = encoder.labels.encode([prediction.labels])[prediction.numbers]
        shown = self._as_scored(raw, tokens.words, self.cell.emits)
        aligned = raw != encoder.labels[NO_TAG]
        tagged = aligned & (raw != encoder.unlabelled)
        shown[~tagged] = raw[~tagged]
        lexicon = encoder.lexicon(tuple(trial.train)) if trial.train else None
        unseen = self._unseen(trial, lexicon, tokens.tags) & labelled
        forgiven = unseen & tagged & (self.rubric.method.unknown_tags == "correct")
        shown[forgiven] = gold[forgiven]
        return _Sheet(tokens, lexicon, gold, shown, labelled, aligned, unseen, forgiven)

    def _outcome(
        self, sheet: _Sheet, prediction: Prediction, word_class: Ints | None, ambiguity: Ints | None
    ) -> Outcome:
        lengths, labelled = sheet.tokens.lengths, sheet.labelled
        gold, predicted = sheet.gold[labelled], sheet.shown[labelled]
        correct, aligned = gold == predicted, sheet.aligned[labelled]
        tagged = aligned & (predicted != self.encoder.unlabelled)
        classes: Ints | None = predicted
        if self.cell.level == "fine":
            classes = self._classes(predicted, self.cell.corpus.tagset)
        sentence = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
        own_tokens = lengths if prediction.tokens is None else prediction.tokens
        unscored = np.bincount(sentence[~labelled & sheet.aligned], minlength=len(own_tokens))
        return Outcome(
            labels=list(self.encoder.labels),
            gold=gold,
            predicted=predicted,
            correct=correct,
            relaxed=self._relaxed(gold, predicted, correct),
            coarse=None if word_class is None else (word_class == classes) & tagged,
            known=None if ambiguity is None else ambiguity > 0,
            aligned=aligned,
            sentence=sentence[labelled],
            predicted_tokens=own_tokens - unscored,
        )

    def _most_frequent_correct(self, sheet: _Sheet, piece: Piece) -> int | None:
        """What a look-up would get right, if it were trained and marked as this tagger is."""
        trial = piece.trial
        if not (trial.train and trial.allowed is None and self._trains_on_scored_tags(trial)):
            return None
        tagset = piece.train[0].corpus.tagset
        families = {None, _family(tagset or self.cell.corpus.tagset)}
        alike = tuple(part for part in piece.train if _family(part.corpus.tagset) in families)
        guesses = self.encoder.lexicon(alike).most_frequent.take(sheet.tokens.words, mode="clip")
        right = self._as_scored(guesses, sheet.tokens.words, tagset) == sheet.gold
        return int(((right | sheet.forgiven) & sheet.labelled).sum())

    def _rule_verdicts(self, sheet: _Sheet, trace: Sequence[Change]) -> tuple[Mask, Mask]:
        """Whether each changed tag was right before, and whether it is right after."""
        starts = np.cumsum(sheet.tokens.lengths) - sheet.tokens.lengths
        tokens = np.array([change.token for change in trace], np.intp)
        at = starts[[change.sentence for change in trace]] + tokens
        counts = sheet.labelled[at] & ~sheet.forgiven[at]

        def are_right(tags: list[str]) -> Mask:
            numbers = self.encoder.labels.encode([tags])
            scored = self._as_scored(numbers, sheet.tokens.words[at], self.cell.emits)
            return np.asarray((scored == sheet.gold[at]) & counts)

        before, after = [change.before for change in trace], [change.after for change in trace]
        return are_right(before), are_right(after)

    def _as_scored(self, predicted: Ints, words: Ints, emits: Tagset | None) -> Ints:
        """A tagger that declares no tagset is taken to use that of the test corpus."""
        tagset = self.cell.corpus.tagset
        if self.cell.level == "coarse":
            return self._at_level(predicted, emits or tagset)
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
        confusions = gold[wrong].astype(np.int64) * size + predicted[wrong]
        relaxed[wrong] = np.isin(confusions, np.array(pairs, np.int64))
        return relaxed


def _family(tagset: Tagset | None) -> str | None:
    return tagset.family if tagset else None
