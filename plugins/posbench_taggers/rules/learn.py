"""Proposing corrections from a tagger's errors, greedily, as Brill (1995) learns them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import yaml

from posbench import UNLABELLED, Corpus
from posbench_taggers.rules.batch import Batch, Rows
from posbench_taggers.rules.examples import shown_tags
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.notation import Token, read_tokens
from posbench_taggers.rules.pack import standard_parser
from posbench_taggers.rules.parser import literal
from posbench_taggers.rules.patterns import Test, fold

_CANDIDATES_PER_ROUND = 4_000
_LEAST_PRECISION = 0.8


class Proposal(NamedTuple):
    match: str
    before: str
    after: str
    fixed: int
    broke: int
    example: tuple[Token, ...]


def propose(
    corpus: Corpus, predicted: Rows, lexicon: Lexicon, most: int, least_fixed: int
) -> list[Proposal]:
    """The best rule first. Each is scored on the tags as the rules before it leave them."""
    words, tags = corpus.words, [list(row) for row in predicted]
    gold = Batch(words, lexicon, [sentence.tags for sentence in corpus])
    batch, parser = Batch(words, lexicon, tags), standard_parser()
    proposals: list[Proposal] = []
    while len(proposals) < most:
        scored = []
        for match, before, after in _candidates(corpus, tags, lexicon, least_fixed):
            found = batch.find(parser.pattern(match))
            fixes, broke = found & gold.tagged(after), (found & gold.tagged(before)).bit_count()
            fixed = fixes.bit_count()
            if fixed >= least_fixed and fixed >= _LEAST_PRECISION * (fixed + broke):
                scored.append((fixed - broke, match, before, after, found, fixes, broke))
        known = len(proposals)
        for _, match, before, after, found, fixes, broke in sorted(scored, key=_best_and_shortest):
            # A rule whose matches an earlier one has altered is scored again in the next round.
            if batch.find(test := parser.pattern(match)) != found:
                continue
            if example := _example(words, tags, batch, test, fixes, after):
                proposals.append(Proposal(match, before, after, fixes.bit_count(), broke, example))
                for sentence, token, _ in batch.retag(found, after):
                    tags[sentence][token] = after
        if len(proposals) == known:
            break
    return proposals[:most]


def as_pack(proposals: Sequence[Proposal], corpus: Corpus) -> str:
    source = corpus.catalog or corpus.name
    corrections = [
        {
            "name": f"learnt-{number}",
            "reason": f"Not reviewed. On {source} it turns {rule.before} into {rule.after}, "
            f"fixing {rule.fixed} and breaking {rule.broke}.",
            "match": rule.match,
            "then": rule.after,
            "examples": [" ".join(map(str, rule.example))],
        }
        for number, rule in enumerate(proposals, start=1)
    ]
    pack = {"tuned_on": [source], "corrections": corrections}
    return yaml.safe_dump(pack, sort_keys=False, allow_unicode=True, width=200)


def _best_and_shortest(row: tuple[int, str, str, str, int, int, int]) -> tuple[int, int, str]:
    gain, match, *_ = row
    return -gain, len(match), match


def _candidates(
    corpus: Corpus, tags: Rows, lexicon: Lexicon, least_fixed: int
) -> list[tuple[str, str, str]]:
    counts = Counter(
        (match, row[token], right)
        for sentence, row in zip(corpus, tags, strict=True)
        for token, right in enumerate(sentence.tags)
        if right not in (row[token], UNLABELLED) and right.split() == [right]
        for match in _patterns(sentence.words, row, token, right, lexicon)
    )
    frequent = counts.most_common(_CANDIDATES_PER_ROUND)
    return [candidate for candidate, count in frequent if count >= least_fixed]


def _patterns(
    words: Sequence[str], tags: Sequence[str], token: int, right: str, lexicon: Lexicon
) -> Iterator[str]:
    def neighbour(offset: int) -> list[str]:
        if not 0 <= (place := token + offset) < len(words):
            return ["Start" if offset < 0 else "End"]
        return [literal("tag", tags[place]), literal("word", fold(words[place]) or " ")]

    word, tag = fold(words[token]), literal("tag", tags[token])
    targets = [tag, f"{tag}&{literal('word', word or ' ')}"]
    if right in lexicon.tags.get(word, ()):
        targets.append(f"{tag}&{literal('can', right)}")
    if word.isalpha() and len(word) > 5:
        targets.append(f"{tag}&word=*{word[-3:]}")
    if words[token][:1].isupper():
        targets.append(f"{tag}&Capitalised")
    lefts, rights = neighbour(-1), neighbour(1)
    for target in targets:
        yield target
        yield from (f"{left} <{target}>" for left in lefts)
        yield from (f"<{target}> {following}" for following in rights)
        yield f"{lefts[0]} <{target}> {rights[0]}"


def _example(
    words: Rows, tags: Rows, batch: Batch, test: Test, fixes: int, after: str
) -> tuple[Token, ...] | None:
    """A fix and its two neighbours, where they show the rule alone and the notation spells them."""
    for sentence, token in batch.positions(fixes):
        start = max(token - 1, 0)
        near, near_tags = words[sentence][start : token + 2], tags[sentence][start : token + 2]
        example = tuple(
            Token(word, tag, after if start + place == token else None)
            for place, (word, tag) in enumerate(zip(near, near_tags, strict=True))
        )
        if read_tokens(" ".join(map(str, example))) == example:
            alone = Batch([near], Lexicon(shown_tags(example)), [near_tags])
            changed = alone.retag(alone.find(test), after)
            if [place for _, place, _ in changed] == [token - start] and not alone.find(test):
                return example
    return None
