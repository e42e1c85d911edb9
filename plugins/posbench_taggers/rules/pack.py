"""Packs: YAML files of rules, read and compiled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

import posbench
from posbench import InputError, YamlFile
from posbench_taggers.rules import patterns
from posbench_taggers.rules.lexicon import Lexicon, WordTags, merged
from posbench_taggers.rules.notation import Token, read_tokens
from posbench_taggers.rules.parser import Parser, all_of, any_of, none_of, shape
from posbench_taggers.rules.patterns import Choices, Has, Listed, Phrase, Test, entries, fold
from posbench_taggers.rules.schema import (
    ANY_WORD,
    BeforeEntry,
    CorrectionEntry,
    GrammarEntry,
    PackFile,
)

DEFAULT_PACK = "english"
STAGES = ("before", "corrections", "grammar")
_HERE = Path(__file__).parent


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


@dataclass(frozen=True, eq=False)
class Pack:
    name: str
    rules: tuple[Rule, ...]
    tagset: str | None = None
    tuned_on: tuple[str, ...] = ()
    lexicon: Lexicon = field(default_factory=Lexicon)
    needs: tuple[str, ...] = ()

    def stage(self, stage: str) -> list[Rule]:
        return [rule for rule in self.rules if rule.stage == stage]


def bundled_packs() -> dict[str, Path]:
    return {path.stem: path for path in sorted((_HERE / "packs").iterdir())}


def load_packs(sources: Sequence[str | Path]) -> list[Pack]:
    """Bundled packs by name and others by path. No two rules may share a name."""
    named = [
        _read_pack(source) if isinstance(source, Path) else _bundled(source)
        for source in dict.fromkeys(sources)
    ]
    packs = list(dict.fromkeys(one for pack in named for one in [*load_packs(pack.needs), pack]))
    seen: dict[str, Rule] = {}
    for rule in (rule for pack in packs for rule in pack.rules):
        if (first := seen.setdefault(rule.name, rule)) is not rule:
            message = f"the name '{rule.name}' is taken ({first.path.name}, line {first.line})"
            raise InputError(message, rule.path, rule.line)
    return packs


def standard_parser(tagset: str | None = None) -> Parser:
    """A parser that knows the standard definitions."""
    if tagset is None:
        return Parser(_standard_names())
    known = posbench.get_tagset(tagset)
    return Parser(_standard_names(), {known.normalise_tag(tag) for tag in known.tags})


@cache
def _bundled(name: str) -> Pack:
    return _read_pack(bundled_packs()[name])


@cache
def _standard_names() -> Mapping[str, Test | Phrase]:
    parser = Parser(patterns.BUILT_INS)
    file = posbench.read_yaml(_HERE / "definitions.yml", all_text=True)
    _define(parser, file, file.parse(PackFile))
    return parser.names


def _read_pack(path: Path) -> Pack:
    """One file, or a folder whose files share their definitions and run in order of name."""
    paths = sorted(path.glob("[!.]*.y*ml")) if path.is_dir() else [path]
    if not paths:
        raise InputError("the folder has no .yml file", path)
    files = [posbench.read_yaml(path, all_text=True) for path in paths]
    parts = [(file, file.parse(PackFile)) for file in files]
    tagset, parser = None, standard_parser()
    for file, content in parts:
        with file.at("tagset"):
            if tagset and content.tagset not in (None, tagset):
                raise InputError(f"an earlier file of this pack is for the tagset {tagset}")
            if content.tagset:
                tagset, parser = content.tagset, standard_parser(content.tagset)
    rules: list[Rule] = []
    word_tags = []
    for file, content in parts:
        for name in content.needs:
            if name not in bundled_packs():
                hint = posbench.did_you_mean(name, bundled_packs())
                raise file.error(f"'{name}' is not a bundled pack. {hint}", "needs")
        _define(parser, file, content)
        rules += _rules(parser, file, content)
        word_tags.append(_word_tags(parser, file, content.lexicon, "lexicon"))
    lexicon = Lexicon(
        merged(*word_tags),
        entries(tuple(text for _, content in parts for text in content.concepts)),
        entries(tuple(text for _, content in parts for text in content.names)),
    )
    tuned_on = tuple(name for _, content in parts for name in content.tuned_on)
    needs = tuple(name for _, content in parts for name in content.needs)
    return Pack(path.stem, tuple(rules), tagset, tuned_on, lexicon, needs)


def _define(parser: Parser, file: YamlFile, content: PackFile) -> None:
    for name, texts in content.words.items():
        with file.at("words", name):
            words = frozenset(map(fold, texts))
            has_phrases = any(" " in word for word in words)
            parser.define(
                name, Listed(entries(texts)) if has_phrases else Has("word", Choices(words))
            )
    for name, expression in content.shapes.items():
        with file.at("shapes", name):
            parser.define(name, shape(expression))
    for name, texts in content.define.items():
        with file.at("define", name):
            parser.define(name, parser.definition(texts))


def _word_tags(
    parser: Parser, file: YamlFile, given: Mapping[str, Sequence[str]], *location: str | int
) -> WordTags:
    word_tags = {}
    for word, tags in given.items():
        with file.at(*location, word):
            word_tags[fold(word)] = tuple(map(parser.tag, tags))
    return word_tags


def _rules(parser: Parser, file: YamlFile, content: PackFile) -> Iterator[Rule]:
    for stage in STAGES:
        for index, entry in enumerate(getattr(content, stage)):
            with file.at(stage, index):
                yield _rule(parser, file, entry, stage, index)


def _rule(parser: Parser, file: YamlFile, entry: GrammarEntry, stage: str, index: int) -> Rule:
    def parsed(text: str, *location: str | int) -> Test:
        with file.at(stage, index, *location):
            test = parser.pattern(text)
            if stage == "before" and test.reads_tags:
                raise InputError("a rule under `before` runs when there are no tags to test")
            return test

    def case(condition: str, tag: str) -> tuple[Test, str]:
        with file.at(stage, index, "then", condition):
            return parsed(condition, "then", condition), parser.tag(tag)

    conditions = [any_of([parsed(text, "match", n) for n, text in enumerate(entry.match)])]
    if exceptions := [parsed(text, "unless", n) for n, text in enumerate(entry.unless)]:
        conditions.append(none_of(exceptions))
    rule = Rule(
        entry.name,
        entry.reason,
        stage,
        all_of(conditions),
        file.path,
        file.line(stage, index),
        _examples(file, entry, stage, index),
        _word_tags(parser, file, entry.assume, stage, index, "assume"),
    )
    if isinstance(entry, BeforeEntry | CorrectionEntry):
        then = tuple(case(condition, tag) for condition, tag in entry.then.items())
        rule = replace(rule, kind=entry.kind, then=then)
    if isinstance(entry, BeforeEntry):
        if not (entry.then or entry.respell or entry.read_as):
            raise InputError("the rule does nothing. Give it `then`, `respell` or `read_as`")
        if entry.respell and entry.read_as:
            raise InputError("give the rule `respell` or `read_as`, not both")
        read_as = {
            word if word == ANY_WORD else fold(word): reading
            for word, reading in entry.read_as.items()
        }
        rule = replace(rule, respell=entry.respell, read_as=read_as)
        if read_as and not (entry.then or ANY_WORD in read_as):
            rule = replace(rule, test=all_of([Has("word", Choices(frozenset(read_as))), rule.test]))
    return rule


def _examples(file: YamlFile, entry: GrammarEntry, stage: str, index: int) -> tuple[Example, ...]:
    examples = tuple(
        Example(read_tokens(text, tagged=stage != "before"), file.line(stage, index, "examples", n))
        for n, text in enumerate(entry.examples)
    )
    tokens = [token for example in examples for token in example.tokens]
    if not any(token.objected if stage == "grammar" else token.becomes for token in tokens):
        model = {"before": "u>you", "corrections": "a/DT walk/VB>NN", "grammar": "a/DT <is/VBZ>"}
        message = f"one example must show the rule at work, as in {model[stage]}"
        raise file.error(message, stage, index, "examples")
    return examples
