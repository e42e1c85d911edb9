"""Running the examples of rules."""

from collections.abc import Iterator
from dataclasses import replace

from posbench import InputError
from posbench.helpers import UNLABELLED
from posbench_taggers.rules import engine
from posbench_taggers.rules.batch import Batch
from posbench_taggers.rules.lexicon import WordTags, merged
from posbench_taggers.rules.notation import Token
from posbench_taggers.rules.pack import Pack
from posbench_taggers.rules.patterns import fold
from posbench_taggers.rules.rule import Example, Rule


def failed_examples(pack: Pack) -> Iterator[InputError]:
    """Each example must hold for its rule alone, and start no cycle in the whole pack."""
    for rule in pack.rules:
        for example in rule.examples:
            for problem in _problems(pack, rule, example):
                yield InputError(f"{rule.name}: {problem}", rule.path, example.line)


def _problems(pack: Pack, rule: Rule, example: Example) -> Iterator[str]:
    tokens = example.tokens
    words, tags = [[token.word for token in tokens]], [[token.tag for token in tokens]]
    word_tags = {**merged(pack.lexicon.tags, shown_tags(tokens)), **rule.assume}
    lexicon, alone = replace(pack.lexicon, tags=word_tags), [replace(pack, rules=(rule,))]
    becomes: dict[int, str] = {}
    objected = set()
    if rule.stage == "before":
        prepared = engine.prepare(alone, words, lexicon)
        becomes = {
            position: prepared.fixed.get((0, position), prepared.readings[0][position])
            for _, position in prepared.rules
        }
    elif rule.stage == "grammar":
        objected = {token for _, token, _ in engine.objections(alone, Batch(words, lexicon, tags))}
    else:
        changes, _ = engine.correct(alone, Batch(words, lexicon, tags))
        becomes = {change.token: change.after for change in changes}
        _, cycles = engine.correct([pack], Batch(words, lexicon, tags))
        yield from (f"'{tokens[token].word}' is in a {cycle}" for _, token, cycle in cycles)
    outcome = tuple(
        Token(token.word, token.tag, becomes.get(position), position in objected)
        for position, token in enumerate(tokens)
    )
    if outcome != tokens:
        yield f"the example comes out as {' '.join(map(str, outcome))}"


def shown_tags(tokens: tuple[Token, ...]) -> WordTags:
    """In an example, a word can take the tag that it ends up with."""
    tagged = (token for token in tokens if token.tag != UNLABELLED)
    return merged({}, *({fold(token.word): (token.becomes or token.tag,)} for token in tagged))
