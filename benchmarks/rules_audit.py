"""Do the bundled rules earn their place? Needs the real corpora. docs/rules.md has the criterion.

    python benchmarks/rules_audit.py          # each rule, on the data that its pack was tuned on
    python benchmarks/rules_audit.py --test   # the general pack, on data that it has never seen

It exits with status 1 if a criterion is not met.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from tabulate import tabulate

import posbench
from posbench import Corpus, Tagging
from posbench_taggers.rules.batch import Batch
from posbench_taggers.rules.bundle import bundled_packs
from posbench_taggers.rules.engine import CYCLE, objections
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import Pack, load_packs
from posbench_taggers.rules.tagger import RulesTagger


class Base(NamedTuple):
    use: str
    options: dict[str, Any]
    training: tuple[str, ...]


# NLTK's taggers would take minutes over conll2000, and the weak ones are meant to be weak.
SMALL = ("wsj-sample:train", "switchboard:penn")
NEWS = ("wsj-sample:train", "conll2000", "switchboard:penn")
RESOURCES = {"clusters": "ark-clusters", "dictionary": "brown"}
STRONG = {
    "crf": Base("crf", RESOURCES, NEWS),
    "crf, no resources": Base("crf", {}, NEWS),
    "joint": Base("joint", RESOURCES, (*NEWS, "ewt:train", "ark", "tweebank:train")),
}
WEAK = {
    "perceptron": Base("nltk-perceptron", {}, SMALL),
    "tnt": Base("nltk-tnt", {}, SMALL),
    "most-frequent": Base("most-frequent", {}, SMALL),
}
BASES = STRONG | WEAK
GROUPS = {"crf": ("crf",), "strong": tuple(STRONG), "weak": tuple(WEAK)}

# What `tuned_on` may name that has Penn tags to judge by, and the form in which to read it.
JUDGES = {
    "wsj-sample:train": "wsj-sample:train",
    "switchboard": "switchboard:penn",
    **{name: name for name in ("ewt:train", "ewt:dev", "genia:dev", "nps-chat:dev", "ritter:dev")},
}
AUDITED = [name for name in bundled_packs() if name != "paper"]
DOMAINS = ("wsj-sample:test", "gum-2016", "nps-chat:test", "ritter:test", "genia:test")
UNSEEN_GENRES = ("ewt:test", "gum:test")

LEAST_RIGHT = 3
# Over half of the general pack's data, so it could hide the harm that a rule does elsewhere.
LARGEST = "ewt:train"
LEAST_EVIDENCE = 5
MOST_OBJECTED = 0.03
LEAST_REMOVED = 0.10
PUNCTUATION = {".", ",", ":", "``", "''", "-LRB-", "-RRB-", "SYM", "#", "$"}


@dataclass
class Record:
    """What a pack's rules did over one base tagger, on one corpus."""

    base: str
    source: str
    right: Counter[str] = field(default_factory=Counter)
    """For each rule, the tags that it fixed, or its objections that the gold tags do not draw."""
    wrong: Counter[str] = field(default_factory=Counter)
    """The tags that it broke, or its objections that the gold tags draw too."""
    fired: set[str] = field(default_factory=set)
    tokens: Counter[str] = field(default_factory=Counter)
    """How many there are in `all`, and how many are right `before` and `after` the rules."""

    def add(
        self, pack: Pack, gold: Corpus, plain: Sequence[Sequence[str]], tagging: Tagging
    ) -> None:
        for change in tagging.trace:
            tag = gold.sentences[change.sentence].tags[change.token]
            self.right[change.rule] += change.after == tag
            self.wrong[change.rule] += change.before == tag
            self.fired.add(change.rule)
        false_alarms = _gold_objections(pack, gold)
        for sentence, token, rule in tagging.objections:
            (self.wrong if (sentence, token, rule) in false_alarms else self.right)[rule] += 1
            self.fired.add(rule)
        before, after = (gold.tokens - len(_errors(gold, tags)) for tags in (plain, tagging.tags))
        self.tokens.update(all=gold.tokens, before=before, after=after)


@cache
def corpus(name: str, half: int | None = None) -> Corpus:
    whole = posbench.load_corpus(name).labelled()
    if half is None:
        return whole
    middle = len(whole) // 2
    return whole.select(range(middle, len(whole)) if half else range(middle))


@cache
def fitted(base: str, held_out: int | None) -> tuple[posbench.Tagger, list[Corpus]]:
    """The base, trained without this half of any corpus that rules are judged on."""
    use, options, names = BASES[base]
    kept = None if held_out is None else 1 - held_out
    training = [corpus(name, kept if name in JUDGES.values() else None) for name in names]
    tagger = posbench.create_tagger(use, **options)
    tagger.fit(training)
    return tagger, training


def tagged(
    base: str, held_out: int | None, packs: Sequence[Pack], golds: Iterable[Corpus]
) -> Iterator[tuple[Corpus, list[list[str]], Tagging]]:
    """Each corpus, with the base tagger's tags and the corrected ones."""
    inner, training = fitted(base, held_out)
    tagger = posbench.create_tagger("rules", base=inner, packs=())
    assert isinstance(tagger, RulesTagger)
    tagger.packs = list(packs)
    tagger.learn_words(training)
    for gold in golds:
        plain = inner.tag(gold.words)
        yield gold, plain, tagger.corrector(plain).revise(gold.words, Tagging(plain))


def judges(pack: Pack) -> list[str]:
    return [JUDGES[name] for name in pack.tuned_on if name in JUDGES]


def measure(pack: Pack, base: str) -> list[Record]:
    records = [Record(base, source) for source in judges(pack)]
    packs = [pack] if pack.name == "english" else [*load_packs(["english", *pack.needs]), pack]
    for half in (0, 1):
        outcomes = tagged(base, half, packs, (corpus(one.source, half) for one in records))
        for record, outcome in zip(records, outcomes, strict=True):
            record.add(pack, *outcome)
    return records


def harmful(pack: Pack, group: str, records: Sequence[Record]) -> Iterator[str]:
    """The rules that fire over a group of bases and are not mostly right there, and any cycle."""
    records = [record for record in records if record.base in GROUPS[group]]
    others = [record for record in records if record.source != LARGEST]
    fired = {name for record in records for name in record.fired}
    yield from (f"{name}, over {group}" for name in sorted(fired) if name.startswith(CYCLE))
    for name in (rule.name for rule in pack.rules if rule.name in fired):
        right, wrong = _totals(name, records)
        if right <= wrong:
            yield f"{name}: {right} right and {wrong} wrong over {group}"
            continue
        right, wrong = _totals(name, others)
        if right <= wrong and right + wrong >= LEAST_EVIDENCE * len(GROUPS[group]):
            yield f"{name}: {right} right and {wrong} wrong over {group}, without {LARGEST}"


def audit_pack(name: str) -> Iterator[str]:
    pack = load_packs([name])[-1]
    records = [record for base in BASES for record in measure(pack, base)]
    _print_counts(pack, records)
    for group in GROUPS:
        yield from harmful(pack, group, records)
    for rule in pack.rules:
        if _totals(rule.name, records)[0] < LEAST_RIGHT:
            yield f"{rule.name}: right fewer than {LEAST_RIGHT} times"


def audit_gold_objections() -> Iterator[str]:
    (english,) = load_packs(["english"])
    for name in judges(english):
        gold = corpus(name)
        share = len({sentence for sentence, *_ in _gold_objections(english, gold)}) / len(gold)
        print(f"grammar rules object to {share:.1%} of the gold sentences of {name}")
        if share >= MOST_OBJECTED:
            yield f"too many objections to {name}"


def audit_held_out() -> Iterator[str]:
    rows = []
    known = frozenset().union(*(corpus(name).tags for name in NEWS))
    names = (*DOMAINS, *UNSEEN_GENRES)
    for base in STRONG:
        outcomes = tagged(base, None, load_packs(["english"]), map(corpus, names))
        for name, (gold, plain, tagging) in zip(names, outcomes, strict=True):
            before, after = _errors(gold, plain), _errors(gold, tagging.tags)
            conventions = _conventions(gold, known, plain, tagging)
            removed = 1 - len(after - conventions) / len(before - conventions)
            scores = [_accuracies(gold, errors) for errors in (before, after)]
            shown = [f"{old:.2%} → {new:.2%}" for old, new in zip(*scores, strict=True)]
            rows.append([base, name, *shown, f"{removed:.1%}"])
            if any(new < old for old, new in zip(*scores, strict=True)):
                yield f"the general pack lowers the accuracy of {base} on {name}"
            if name in UNSEEN_GENRES and BASES[base].training == NEWS and removed < LEAST_REMOVED:
                yield f"too few errors of {base} removed on {name}"
    print(tabulate(rows, ["base", "corpus", "token", "sentence", "errors removed"]))


def _print_counts(pack: Pack, records: Sequence[Record]) -> None:
    groups = [[one for one in records if one.base in bases] for bases in GROUPS.values()]
    rows = [
        [rule.name, *("{}/{}".format(*_totals(rule.name, group)) for group in groups)]
        for rule in pack.rules
    ]
    print(tabulate(rows, [f"{pack.name}: right/wrong", *GROUPS]), end="\n\n")
    for base in BASES:
        tokens = sum((one.tokens for one in records if one.base == base), Counter[str]())
        before, after = (tokens[key] / tokens["all"] for key in ("before", "after"))
        print(f"{pack.name} over {base}: {before:.2%} → {after:.2%} of tokens")
    print()


def _totals(rule: str, records: Sequence[Record]) -> tuple[int, int]:
    return sum(one.right[rule] for one in records), sum(one.wrong[rule] for one in records)


def _gold_objections(pack: Pack, gold: Corpus) -> set[tuple[int, int, str]]:
    return set(objections([pack], Batch(gold.words, Lexicon(), [one.tags for one in gold])))


def _errors(gold: Corpus, tags: Sequence[Sequence[str]]) -> set[tuple[int, int]]:
    return {
        (number, token)
        for number, sentence in enumerate(gold)
        for token, tag in enumerate(sentence.tags)
        if tag != tags[number][token]
    }


def _conventions(
    gold: Corpus, known: frozenset[str], plain: Sequence[Sequence[str]], tagging: Tagging
) -> set[tuple[int, int]]:
    """Tags that news lacks, one punctuation tag for another, and what convention rules touch."""
    return {
        (number, token)
        for number, sentence in enumerate(gold)
        for token, tag in enumerate(sentence.tags)
        if tag not in known or {tag, plain[number][token]} <= PUNCTUATION
    } | {(change.sentence, change.token) for change in tagging.trace if change.kind == "convention"}


def _accuracies(gold: Corpus, errors: set[tuple[int, int]]) -> tuple[float, float]:
    return 1 - len(errors) / gold.tokens, 1 - len({number for number, _ in errors}) / len(gold)


if __name__ == "__main__":
    if sys.argv[1:] == ["--test"]:
        problems = list(audit_held_out())
    else:
        problems = [
            *audit_gold_objections(),
            *(one for pack in AUDITED for one in audit_pack(pack)),
        ]
    sys.exit("\n".join(problems) or None)
