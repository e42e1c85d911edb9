"""`posbench rules explain`, `check` and `learn`.

Every posbench command loads this file, so each function imports what it needs.
"""

from __future__ import annotations

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import posbench
from posbench import InputError, helpers

if TYPE_CHECKING:
    from posbench_taggers.rules.tagger import RulesTagger

app = typer.Typer(help="Explain, check and learn rules.", no_args_is_help=True)

_SAMPLE = "sample:train"

Packs = Annotated[
    list[str] | None, typer.Option("--pack", help="A bundled pack or a file. Repeat it for more.")
]
Base = Annotated[str, typer.Option(help="The tagger to correct.")]
Train = Annotated[
    list[str] | None,
    typer.Option(help=f"A corpus to train on. Repeat it for more. Left out, it is {_SAMPLE}."),
]
Model = Annotated[Path | None, typer.Option(help="A saved model, in place of --base.")]
Trust = Annotated[bool, typer.Option("--trust", help="Load a --model that holds code to run.")]
Concepts = Annotated[Path | None, typer.Option(help="A file of domain concepts, one on each line.")]


@app.command()
def explain(
    sentences: Annotated[list[str], typer.Argument(help="Sentences, with spaces between tokens.")],
    pack: Packs = None,
    base: Base = "crf",
    train: Train = None,
    model: Model = None,
    trust: Trust = False,
    concepts: Concepts = None,
    tagged: Annotated[
        bool, typer.Option("--tagged", help="Correct these tags, given as word/TAG.")
    ] = False,
) -> None:
    """Show each change to a sentence's tags, and the rule behind it."""
    from posbench_taggers.rules.explain import explain_tagged, explain_words

    tagger = _rules_tagger(posbench.Tagger if tagged else base, train, model, trust, pack, concepts)
    for sentence in sentences:
        _show("\n".join((explain_tagged if tagged else explain_words)(tagger, sentence)))


@app.command()
def check(
    packs: Annotated[list[str], typer.Argument(help="Bundled packs or files.")],
) -> None:
    """Validate packs and run their rules' examples."""
    from posbench_taggers.rules.bundle import bundled_packs
    from posbench_taggers.rules.examples import failed_examples
    from posbench_taggers.rules.pack import STAGES, load_packs, no_such_pack

    for name in packs:
        if name not in bundled_packs() and not Path(name).exists():
            raise InputError(no_such_pack(name))
    failures = 0
    for pack in load_packs([name if name in bundled_packs() else Path(name) for name in packs]):
        failed = list(failed_examples(pack))
        failures += len(failed)
        for failure in failed:
            _tell(str(failure))
        stages = Counter(rule.stage for rule in pack.rules)
        sizes = ", ".join(f"{stages[stage]} {stage}" for stage in STAGES)
        examples = sum(len(rule.examples) for rule in pack.rules)
        _show(f"{pack.name}: {sizes}; {examples} examples, {len(failed)} failed")
    if failures:
        raise typer.Exit(2)


@app.command()
def learn(
    dev: Annotated[str, typer.Argument(help="The corpus to learn from. Never use test data.")],
    pack: Packs = None,
    base: Base = "crf",
    train: Train = None,
    model: Model = None,
    trust: Trust = False,
    most: Annotated[int, typer.Option(min=1, help="The most rules to propose.")] = 30,
    least_fixed: Annotated[int, typer.Option(min=1, help="The errors that a rule must fix.")] = 3,
    out: Annotated[
        Path | None, typer.Option(help="A new file. Left out, they are printed.")
    ] = None,
) -> None:
    """Propose corrections for the errors that a tagger, with the packs named, makes on a corpus."""
    from posbench_taggers.rules.learn import as_pack, propose

    if out and out.exists():
        raise InputError("the file is already there, and may hold rules that were reviewed", out)
    corpus = posbench.load_corpus(dev)
    tagger = _rules_tagger(base, train, model, trust, pack or [], None)
    predicted = tagger.tag(corpus.words)
    if corpus.tagset:
        predicted = list(map(list, map(corpus.tagset.normalise_tags, corpus.words, predicted)))
    proposals = propose(corpus, predicted, tagger.lexicon, most, least_fixed)
    text = as_pack(proposals, corpus, {rule.name for each in tagger.packs for rule in each.rules})
    if out:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_text(text, encoding="utf-8")
    else:
        _show(text.rstrip())
    gain = sum(rule.fixed - rule.broke for rule in proposals)
    _tell(f"Rules to review: {len(proposals)}. They remove {gain} of the errors on {corpus.name}.")


def _rules_tagger(
    base: str | type[posbench.Tagger],
    train: list[str] | None,
    model: Path | None,
    trust: bool,
    packs: list[str] | None,
    concepts: Path | None,
) -> RulesTagger:
    from posbench_taggers.rules.tagger import RulesTagger

    inner = posbench.load_model(model, trust=trust) if model else posbench.create_tagger(base)
    if isinstance(inner, RulesTagger) and not (packs or concepts or train):
        return inner
    tagger = posbench.create_tagger("rules", base=inner, packs=packs, concepts=concepts or ())
    assert isinstance(tagger, RulesTagger)
    if not train and model:
        _tell("Without --train, rules cannot know which tags a word can take, so fewer apply.")
    elif not train:
        _tell(f"Learning words from {_SAMPLE}, which is small and model-labelled. See --train.")
        train = [_SAMPLE]
    corpora = [posbench.load_corpus(name).labelled() for name in train or ()]
    if model:
        tagger.learn_words(corpora)
    else:
        tagger.fit(corpora)
    return tagger


def _show(text: str) -> None:
    print(helpers.printable(text))


def _tell(text: str) -> None:
    print(helpers.printable(text), file=sys.stderr)
