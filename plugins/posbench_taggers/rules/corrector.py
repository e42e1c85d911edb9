"""Packs around a base tagger, with every difference from its own tags accounted for."""

import warnings
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from posbench import Change, Tagger, TaggerError, Tagging, Tagset
from posbench.helpers import Allowed, checked_tags
from posbench_taggers.rules import engine
from posbench_taggers.rules.batch import Batch, Rows
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import Pack

# Each change costs time in proportion to its batch, so batches must not grow with the input.
_BATCH_TOKENS = 60_000


@dataclass(frozen=True)
class Corrector:
    packs: Sequence[Pack]
    lexicon: Lexicon
    base: Tagger | None = None
    """Without one, tags are still fixed beforehand, but nothing is tagged again."""
    dialect: Tagset | None = None
    """How the base tagger spells its tags."""

    def revise(self, words: Rows, plain: Tagging, allowed: Allowed | None = None) -> Tagging:
        """The tags that the base tagger gave with no rules, as the rules would have them."""
        if not self.packs:
            return plain
        tags = [list(row) for row in plain.tags]
        trace = list(plain.trace)
        objections: list[engine.Objection] = []
        for part in _batches(words):
            changes, found = self._revise(words[part], tags[part], allowed and allowed[part])
            trace += (change._replace(sentence=change.sentence + part.start) for change in changes)
            objections += ((sentence + part.start, token, rule) for sentence, token, rule in found)
        return Tagging(tags, trace, sorted(objections))

    def _revise(
        self, words: Rows, tags: Sequence[list[str]], allowed: Allowed | None
    ) -> tuple[list[Change], list[engine.Objection]]:
        """Changes `tags` in place."""
        prepared = engine.prepare(self.packs, words, self.lexicon, allowed)
        changes = list(self._prepared_changes(prepared, words, tags, allowed))
        for change in changes:
            tags[change.sentence][change.token] = change.after
        seen = list(map(self.dialect.normalise_tags, words, tags)) if self.dialect else tags
        batch = Batch(words, self.lexicon, seen, prepared.readings)
        corrections, cycles = engine.correct(self.packs, batch, batch.bits(prepared.fixed), allowed)
        for change in corrections:
            row = tags[change.sentence]
            changes.append(change._replace(before=row[change.token]))
            row[change.token] = change.after
        return changes, cycles + engine.objections(self.packs, batch)

    def _prepared_changes(
        self, prepared: engine.Prepared, words: Rows, tags: Rows, allowed: Allowed | None
    ) -> Iterator[Change]:
        """A tag that changes because its neighbour did is put down to the nearest rule."""
        touched: dict[int, list[int]] = {}
        for sentence, token in sorted(prepared.rules):
            touched.setdefault(sentence, []).append(token)
        rows = [tags[sentence] for sentence in touched]
        if self.base and touched:
            rows = list(_tag_again(self.base, list(touched), prepared, words, allowed))
        for (sentence, tokens), row in zip(touched.items(), rows, strict=True):
            for token, (old, guess) in enumerate(zip(tags[sentence], row, strict=True)):
                if (new := prepared.fixed.get((sentence, token), guess)) != old:
                    rule = prepared.rules[sentence, _nearest(tokens, token)]
                    yield Change(sentence, token, rule.name, old, new, rule.kind)


def base_tagging(base: Tagger, words: Rows, allowed: Allowed | None) -> Tagging:
    tagging = base.annotate(words, allowed)
    return replace(tagging, tags=checked_tags(words, tagging.tags))


def _tag_again(
    base: Tagger, chosen: list[int], prepared: engine.Prepared, words: Rows, allowed: Allowed | None
) -> Rows:
    """The base tagger's tags for the chosen sentences, with their readings and fixed tags."""
    choices = {n: list(allowed[n] if allowed else [None] * len(words[n])) for n in chosen}
    for (sentence, token), tag in prepared.fixed.items():
        choices[sentence][token] = frozenset([tag])
    hints = list(choices.values())
    try:
        return base_tagging(base, [prepared.readings[n] for n in chosen], hints).tags
    except TaggerError:
        # Stored predictions exist only for the words as typed. A real fault recurs here.
        tags = base_tagging(base, [words[n] for n in chosen], hints).tags
        warnings.warn("the base tagger refused respelt words", stacklevel=2)
        return tags


def _nearest(ordered: Sequence[int], token: int) -> int:
    after = bisect_left(ordered, token)
    return min(ordered[max(after - 1, 0) : after + 1], key=lambda other: abs(other - token))


def _batches(words: Rows) -> Iterator[slice]:
    start = size = 0
    for end, row in enumerate(words, start=1):
        size += len(row) + 1
        if size >= _BATCH_TOKENS or end == len(words):
            yield slice(start, end)
            start, size = end, 0
