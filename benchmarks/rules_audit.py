"""Do the bundled rules earn their place? Needs the real corpora.

    python benchmarks/rules_audit.py          # each rule, on the data that the packs were tuned on
    python benchmarks/rules_audit.py --test   # the general pack, on data that it has never seen

It exits with status 1 if a criterion is not met.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from tabulate import tabulate

import posbench
from posbench import Corpus, Tagging
from posbench_taggers.rules.batch import Batch
from posbench_taggers.rules.engine import CYCLE, objections
from posbench_taggers.rules.lexicon import Lexicon
from posbench_taggers.rules.pack import load_packs
from posbench_taggers.rules.tagger import RulesTagger

WSJ = "wsj-sample:train"
NEWS = (WSJ, "conll2000", "switchboard:penn")
RESOURCES = {"clusters": "ark-clusters", "dictionary": "brown"}
BASES: dict[str, tuple[str, dict[str, Any], tuple[str, ...]]] = {
    "crf": ("crf", RESOURCES, NEWS),
    "crf, no resources": ("crf", {}, NEWS),
    "crf, paper features": ("crf", {"features": "paper", "clusters": "ark-clusters"}, NEWS),
    "joint": ("joint", RESOURCES, (*NEWS, "ewt:train", "ark", "tweebank:train")),
}
DEV = ("ewt:dev", "genia:dev", "nps-chat:dev", "ritter:dev")
TUNING = {
    "english": (WSJ, "ewt:train", *DEV),
    "newswire": (WSJ,),
    "informal": ("nps-chat:dev", "ritter:dev"),
    "chat": ("nps-chat:dev",),
    "social": ("ritter:dev",),
    "biomedical": ("genia:dev",),
}
DOMAINS = ("wsj-sample:test", "gum-2016", "nps-chat:test", "ritter:test", "genia:test")
UNSEEN_GENRES = ("ewt:test", "gum:test")

LEAST_FIXES = 3
LEAST_RULES = {"corrections": 100, "grammar": 40}
MOST_OBJECTED = 0.03
LEAST_REMOVED = 0.10
PUNCTUATION = {".", ",", ":", "``", "''", "-LRB-", "-RRB-", "SYM", "#", "$"}

corpus = cache(posbench.load_corpus)


@cache
def fitted(base: str, held_out: str | None) -> tuple[posbench.Tagger, list[Corpus]]:
    use, options, names = BASES[base]
    training = [corpus(name).labelled() for name in names if name != held_out]
    tagger = posbench.create_tagger(use, **options)
    tagger.fit(training)
    return tagger, training


def tagged(base: str, name: str, packs: Sequence[str]) -> tuple[list[list[str]], Tagging]:
    """The base tagger's tags and the corrected ones. The base never trains on this corpus."""
    inner, training = fitted(base, name if name in BASES[base][2] else None)
    tagger = posbench.create_tagger("rules", base=inner, packs=packs)
    assert isinstance(tagger, RulesTagger)
    tagger.learn_words(training)
    words = corpus(name).words
    plain = inner.tag(words)
    return plain, tagger.corrector(plain).revise(words, Tagging(plain))


def audit_corrections(name: str) -> Iterator[str]:
    """A rule must fix more than it breaks in all, and so, with enough fixes, over two bases."""
    packs = ["english", name]
    fixed: defaultdict[str, Counter[str]] = defaultdict(Counter)
    broke: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for base in BASES:
        for source in TUNING[name]:
            _, tagging = tagged(base, source, packs)
            for change in tagging.trace:
                gold = corpus(source).sentences[change.sentence].tags[change.token]
                fixed[change.rule][base] += change.after == gold
                broke[change.rule][base] += change.before == gold
            cycles = {rule for *_, rule in tagging.objections if rule.startswith(CYCLE)}
            yield from (f"{cycle} ({base}, {source})" for cycle in cycles)
    rules = [rule.name for rule in load_packs([name])[-1].rules if rule.stage != "grammar"]
    rows = [[rule, *(f"{fixed[rule][b]}/{broke[rule][b]}" for b in BASES)] for rule in rules]
    print(tabulate(rows, [f"{name}: fixed/broke", *BASES]), end="\n\n")
    for rule in rules:
        earning = [b for b in BASES if fixed[rule][b] >= max(LEAST_FIXES, broke[rule][b] + 1)]
        if len(earning) < 2 or fixed[rule].total() <= broke[rule].total():
            yield f"{rule} does not earn its place"


def audit_grammar() -> Iterator[str]:
    (english,) = load_packs(["english"])
    for stage, least in LEAST_RULES.items():
        print(f"english: {len(english.stage(stage))} rules under {stage}")
        if len(english.stage(stage)) < least:
            yield f"fewer than {least} rules under {stage}"
    for name in (WSJ, *DEV):
        gold = corpus(name)
        batch = Batch(gold.words, Lexicon(), [sentence.tags for sentence in gold])
        share = len({sentence for sentence, *_ in objections([english], batch)}) / len(gold)
        print(f"grammar rules object to {share:.1%} of the gold sentences of {name}")
        if share >= MOST_OBJECTED:
            yield f"too many objections to {name}"


def audit_held_out() -> Iterator[str]:
    rows = []
    for base in BASES:
        known = frozenset().union(*(corpus(name).tags for name in NEWS))
        for name in (*DOMAINS, *UNSEEN_GENRES):
            gold = corpus(name)
            plain, tagging = tagged(base, name, ["english"])
            before, after = _errors(gold, plain), _errors(gold, tagging.tags)
            conventions = _conventions(gold, known, plain, tagging)
            removed = 1 - len(after - conventions) / len(before - conventions)
            scores = [_accuracies(gold, errors) for errors in (before, after)]
            shown = [f"{old:.2%} → {new:.2%}" for old, new in zip(*scores, strict=True)]
            rows.append([base, name, *shown, f"{removed:.1%}"])
            if any(new < old for old, new in zip(*scores, strict=True)):
                yield f"the general pack lowers the accuracy of {base} on {name}"
            if name in UNSEEN_GENRES and BASES[base][2] == NEWS and removed < LEAST_REMOVED:
                yield f"too few errors of {base} removed on {name}"
    print(tabulate(rows, ["base", "corpus", "token", "sentence", "errors removed"]))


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
        problems = [*audit_grammar(), *(one for name in TUNING for one in audit_corrections(name))]
    sys.exit("\n".join(problems) or None)
