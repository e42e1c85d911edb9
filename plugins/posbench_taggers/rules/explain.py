"""One sentence's trace, for a person to read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from posbench import InputError, Tagging
from posbench.helpers import UNLABELLED
from posbench_taggers.rules.corrector import Corrector
from posbench_taggers.rules.engine import CYCLE, prepare
from posbench_taggers.rules.notation import Token, read_tokens
from posbench_taggers.rules.tagger import RulesTagger

_CYCLE_REASON = "These rules undo each other, so each was given one turn."


def explain_words(tagger: RulesTagger, sentence: str) -> Iterator[str]:
    words = sentence.split()
    tagging = tagger.annotate([words])
    return _lines(tagger.corrector(tagging.tags), words, tagging)


def explain_tagged(tagger: RulesTagger, sentence: str) -> Iterator[str]:
    """For a sentence written as word/TAG, whose tags stand in for the base tagger's."""
    tokens = read_tokens(sentence)
    for token in tokens:
        if token.tag == UNLABELLED or token.becomes or token.objected:
            raise InputError(f"'{token}' is not of the form word/TAG")
    words, tags = [token.word for token in tokens], [token.tag for token in tokens]
    corrector = replace(tagger.corrector([tags]), base=None)
    return _lines(corrector, words, corrector.revise([words], Tagging([tags])))


def _lines(corrector: Corrector, words: Sequence[str], tagging: Tagging) -> Iterator[str]:
    rules = {rule.name: rule for pack in corrector.packs for rule in pack.rules}
    (final,) = tagging.tags
    original = list(final)
    for change in reversed(tagging.trace):
        original[change.token] = change.before

    def step(token: int, what: str, name: str) -> str:
        rule = rules.get(name)
        source = f" ({rule.path.name}:{rule.line})" if rule else ""
        reason = rule.reason if rule else _CYCLE_REASON if name.startswith(CYCLE) else ""
        return f"  {token + 1} {words[token]}: {what}  {name}{source}\n      {reason}".rstrip()

    yield "base:  " + " ".join(map(str, map(Token, words, original)))
    prepared = prepare(corrector.packs, [words], corrector.lexicon)
    for (_, token), rule in sorted(prepared.rules.items()):
        if (reading := prepared.readings[0][token]) != words[token]:
            yield step(token, f"read as {reading}", rule.name)
    for change in tagging.trace:
        yield step(change.token, f"{change.before} → {change.after} [{change.kind}]", change.rule)
    for _, token, name in tagging.objections:
        yield step(token, "objection", name)
    yield "rules: " + " ".join(map(str, map(Token, words, final)))
