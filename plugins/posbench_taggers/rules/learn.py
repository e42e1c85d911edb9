"""Proposing corrections from a tagger's errors, greedily, as Brill (1995) learns them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import yaml

from posbench import Corpus
from posbench.helpers import UNLABELLED
from posbench_taggers.rules.batch import Batch, Rows
from posbench_taggers.rules.examples import shown_tags
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.notation import Token, read_tokens
from posbench_taggers.rules.pack import standard_parser
from posbench_taggers.rules.parser import Parser, literal
from posbench_taggers.rules.patterns import Test, fold

_CANDIDATES_PER_ROUND = 4_000
_LEAST_PRECISION = 0.8


class Proposal(NamedTuple):
    match: str
    before: str
    after: str
    fixed: int
    broke: int
    example: tuple[Token, ...] = ()


class _Trial(NamedTuple):
    """A candidate, with the tokens that it matched when it was scored."""

    rule: Proposal
    test: Test
    found: int


def propose(
    corpus: Corpus, predicted: Rows, lexicon: Lexicon, most: int, least_fixed: int
) -> list[Proposal]:
    """The best rule first. Each is scored on the tags as the rules before it leave them."""
    words, tags = corpus.words, [list(row) for row in predicted]
    gold = Batch(words, lexicon, [sentence.tags for sentence in corpus])
    batch, parser = Batch(words, lexicon, tags), standard_parser()
    proposals: list[Proposal] = []
    while len(proposals) < most:
        candidates = _candidates(corpus, tags, lexicon, least_fixed)
        trials = (_try(*candidate, parser, batch, gold) for candidate in candidates)
        passed = (trial for trial in trials if _is_good(trial.rule, least_fixed))
        known = len(proposals)
        for rule, test, found in sorted(passed, key=_best_and_shortest):
            # A rule whose matches an earlier one has altered is scored again in the next round.
            if batch.find(test) != found:
                continue
            fixes = batch.positions(found & gold.tagged(rule.after))
            if example := _example(words, tags, fixes, test, rule.after):
                proposals.append(rule._replace(example=example))
                for sentence, token, _ in batch.retag(found, rule.after):
                    tags[sentence][token] = rule.after
        if len(proposals) == known:
            break
    return proposals[:most]


def as_pack(proposals: Sequence[Proposal], corpus: Corpus, taken: Collection[str]) -> str:
    """A pack file whose rules have none of the `taken` names, so it can follow those packs."""
    names = (name for number in count(1) if (name := f"learnt-{number}") not in taken)
    source = corpus.catalog or corpus.name
    corrections = [
        {
            "name": next(names),
            "reason": f"Not reviewed. On {source} it turns {rule.before} into {rule.after}, "
            f"fixing {rule.fixed} and breaking {rule.broke}.",
            "match": rule.match,
            "then": rule.after,
            "examples": [" ".join(map(str, rule.example))],
        }
        for rule in proposals
    ]
    pack = {"tuned_on": [source], "corrections": corrections}
    return yaml.safe_dump(pack, sort_keys=False, allow_unicode=True, width=200)


def _try(match: str, before: str, after: str, parser: Parser, batch: Batch, gold: Batch) -> _Trial:
    found = batch.find(test := parser.pattern(match))
    fixed, broke = ((found & gold.tagged(tag)).bit_count() for tag in (after, before))
    return _Trial(Proposal(match, before, after, fixed, broke), test, found)


def _is_good(rule: Proposal, least_fixed: int) -> bool:
    return rule.fixed >= max(least_fixed, _LEAST_PRECISION * (rule.fixed + rule.broke))


def _best_and_shortest(trial: _Trial) -> tuple[int, int, str]:
    rule = trial.rule
    return rule.broke - rule.fixed, len(rule.match), rule.match


def _candidates(
    corpus: Corpus, tags: Rows, lexicon: Lexicon, least_fixed: int
) -> list[tuple[str, str, str]]:
    """The pattern, old tag and new tag of each rule that would fix enough of the errors."""
    counts = Counter(
        (match, row[token], right)
        for sentence, row in zip(corpus, tags, strict=True)
        for token, right in enumerate(sentence.tags)
        if right not in (row[token], UNLABELLED) and right.split() == [right]
        for match in _patterns(sentence.words, row, token, right, lexicon)
    )
    frequent = counts.most_common(_CANDIDATES_PER_ROUND)
    return [candidate for candidate, fixed in frequent if fixed >= least_fixed]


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
    words: Rows, tags: Rows, fixes: Sequence[tuple[int, int]], test: Test, after: str
) -> tuple[Token, ...] | None:
    """A fix and its two neighbours, where they show the rule alone and the notation spells them."""
    for sentence, token in fixes:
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
