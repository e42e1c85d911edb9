"""Packs: YAML files of rules, read and compiled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import posbench
from posbench import InputError, helpers
from posbench.helpers import YamlFile
from posbench_taggers.rules import patterns
from posbench_taggers.rules.bundle import Bundle, bundled_packs, installed_bundle, pack_files
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.parser import Parser, shape
from posbench_taggers.rules.patterns import Choices, Has, Listed, Phrase, Test, entries, fold
from posbench_taggers.rules.rule import Rule, RuleCompiler, compile_word_tags
from posbench_taggers.rules.schema import PackFile

STAGES = ("before", "corrections", "grammar")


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


def no_such_pack(name: str) -> str:
    hint = helpers.did_you_mean(name, bundled_packs())
    return f"'{name}' is neither a file nor a bundled pack. {hint}"


def load_packs(sources: Sequence[str | Path], bundle: Bundle | None = None) -> list[Pack]:
    """Bundled packs by name and others by path. No two rules may share a name."""
    bundle = bundle or installed_bundle()
    named = [
        _compile(source.stem, _read_files(source), bundle)
        if isinstance(source, Path)
        else _bundled(source, bundle.only([source]))
        for source in dict.fromkeys(sources)
    ]
    in_order = (one for pack in named for one in [*load_packs(pack.needs, bundle), pack])
    packs = list(dict.fromkeys(in_order))
    seen: dict[str, Rule] = {}
    for rule in (rule for pack in packs for rule in pack.rules):
        if (first := seen.setdefault(rule.name, rule)) is not rule:
            message = f"the name '{rule.name}' is taken ({first.path.name}, line {first.line})"
            raise InputError(message, rule.path, rule.line)
    return packs


def standard_parser(tagset: str | None = None, bundle: Bundle | None = None) -> Parser:
    """A parser that knows the standard definitions."""
    names = _standard_names((bundle or installed_bundle()).only([]))
    if tagset is None:
        return Parser(names)
    known = posbench.get_tagset(tagset)
    return Parser(names, {known.normalise_tag(tag) for tag in known.tags})


@cache
def _bundled(name: str, bundle: Bundle) -> Pack:
    return _compile(name, bundle.read_pack(name), bundle)


@cache
def _standard_names(bundle: Bundle) -> Mapping[str, Test | Phrase]:
    parser = Parser(patterns.BUILT_INS)
    file = bundle.read_definitions()
    _define(parser, file, file.parse(PackFile))
    return parser.names


def _compile(pack: str, files: Sequence[YamlFile], bundle: Bundle) -> Pack:
    """The files of one pack share their definitions, and run in order."""
    parts = [(file, file.parse(PackFile)) for file in files]
    tagset = _common_tagset(parts)
    parser = standard_parser(tagset, bundle)
    rules: list[Rule] = []
    lexicons = []
    for file, content in parts:
        _check_needs(file, content)
        _define(parser, file, content)
        rules += (
            RuleCompiler(parser, file, stage, index).compile(entry)
            for stage in STAGES
            for index, entry in enumerate(getattr(content, stage))
        )
        word_tags = compile_word_tags(parser, file, content.lexicon, "lexicon")
        lexicons.append(Lexicon(word_tags, entries(content.concepts), entries(content.names)))
    tuned_on = tuple(name for _, content in parts for name in content.tuned_on)
    needs = tuple(name for _, content in parts for name in content.needs)
    return Pack(pack, tuple(rules), tagset, tuned_on, Lexicon().joined(lexicons), needs)


def _read_files(path: Path) -> list[YamlFile]:
    paths = pack_files(path)
    if not paths:
        raise InputError("the folder has no .yml file", path)
    return [helpers.read_yaml(path, all_text=True) for path in paths]


def _common_tagset(parts: Sequence[tuple[YamlFile, PackFile]]) -> str | None:
    tagset = None
    for file, content in parts:
        if content.tagset:
            with file.at("tagset"):
                if tagset not in (None, content.tagset):
                    raise InputError(f"an earlier file of this pack is for the tagset {tagset}")
                posbench.get_tagset(content.tagset)
            tagset = content.tagset
    return tagset


def _check_needs(file: YamlFile, content: PackFile) -> None:
    for name in content.needs:
        if name not in bundled_packs():
            hint = helpers.did_you_mean(name, bundled_packs())
            raise file.error(f"'{name}' is not a bundled pack. {hint}", "needs")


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
