"""One rule, compiled from its entry in a pack file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from posbench import InputError
from posbench.helpers import YamlFile
from posbench_taggers.rules.lexicon import WordTags
from posbench_taggers.rules.notation import Token, read_tokens
from posbench_taggers.rules.parser import Parser, all_of, any_of, none_of
from posbench_taggers.rules.patterns import Choices, Has, Test, fold
from posbench_taggers.rules.schema import ANY_WORD, BeforeEntry, CorrectionEntry, GrammarEntry

_MODEL_EXAMPLES = {"before": "u>you", "corrections": "a/DT walk/VB>NN", "grammar": "a/DT <is/VBZ>"}


@dataclass(frozen=True)
class Example:
    tokens: tuple[Token, ...]
    line: int


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    reason: str
    stage: str
    test: Test
    path: Path
    line: int
    examples: tuple[Example, ...]
    assume: WordTags
    kind: str = "grammar"
    then: tuple[tuple[Test, str], ...] = ()
    """The new tag is that of the first case that the token passes."""
    respell: str | None = None
    read_as: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RuleCompiler:
    """Compiles the entry at one place in a file, and gives each error the line of its key."""

    parser: Parser
    file: YamlFile
    stage: str
    index: int

    def compile(self, entry: GrammarEntry) -> Rule:
        place = self.stage, self.index
        with self.file.at(*place):
            rule = Rule(
                name=entry.name,
                reason=entry.reason,
                stage=self.stage,
                test=self._condition(entry),
                path=self.file.path or Path(),
                line=self.file.line(*place),
                examples=self._examples(entry),
                assume=compile_word_tags(self.parser, self.file, entry.assume, *place, "assume"),
            )
            if isinstance(entry, BeforeEntry | CorrectionEntry):
                cases = tuple(self._case(condition, tag) for condition, tag in entry.then.items())
                rule = replace(rule, kind=entry.kind, then=cases)
            return _with_reading(rule, entry) if isinstance(entry, BeforeEntry) else rule

    def _condition(self, entry: GrammarEntry) -> Test:
        match = any_of([self._pattern(text, "match", n) for n, text in enumerate(entry.match)])
        unless = [self._pattern(text, "unless", n) for n, text in enumerate(entry.unless)]
        return all_of([match, none_of(unless)]) if unless else match

    def _case(self, condition: str, tag: str) -> tuple[Test, str]:
        with self.file.at(self.stage, self.index, "then", condition):
            return self._pattern(condition, "then", condition), self.parser.tag(tag)

    def _pattern(self, text: str, *keys: str | int) -> Test:
        with self.file.at(self.stage, self.index, *keys):
            test = self.parser.pattern(text)
            if self.stage == "before" and test.reads_tags:
                raise InputError("a rule under `before` runs when there are no tags to test")
            return test

    def _examples(self, entry: GrammarEntry) -> tuple[Example, ...]:
        place = self.stage, self.index, "examples"
        examples = tuple(
            Example(read_tokens(text, tagged=self.stage != "before"), self.file.line(*place, n))
            for n, text in enumerate(entry.examples)
        )
        tokens = [token for example in examples for token in example.tokens]
        if not any(each.objected if self.stage == "grammar" else each.becomes for each in tokens):
            model = _MODEL_EXAMPLES[self.stage]
            raise self.file.error(f"one example must show the rule at work, as in {model}", *place)
        return examples


def compile_word_tags(
    parser: Parser, file: YamlFile, given: Mapping[str, Sequence[str]], *location: str | int
) -> WordTags:
    word_tags = {}
    for word, tags in given.items():
        with file.at(*location, word):
            word_tags[fold(word)] = tuple(map(parser.tag, tags))
    return word_tags


def _with_reading(rule: Rule, entry: BeforeEntry) -> Rule:
    if not (entry.then or entry.respell or entry.read_as):
        raise InputError("the rule does nothing. Give it `then`, `respell` or `read_as`")
    if entry.respell and entry.read_as:
        raise InputError("give the rule `respell` or `read_as`, not both")
    read_as = {
        word if word == ANY_WORD else fold(word): reading for word, reading in entry.read_as.items()
    }
    test = rule.test
    if read_as and not (entry.then or ANY_WORD in read_as):
        # It can change only the words of its table, so the others need no visit.
        test = all_of([Has("word", Choices(frozenset(read_as))), test])
    return replace(rule, test=test, respell=entry.respell, read_as=read_as)
