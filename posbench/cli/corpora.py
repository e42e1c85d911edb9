"""`posbench corpora`: the catalog, and what a file holds."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from posbench.cli.options import reads_files
from posbench.cli.output import show

if TYPE_CHECKING:
    from posbench.core.corpus import Corpus
    from posbench.core.tagset import Tagset
    from posbench.corpora.catalog import Entry
    from posbench.corpora.text import TextFile

app = typer.Typer(invoke_without_command=True)

_MOST_TAGS_SHOWN = 20
_MOST_TOKENS_SHOWN = 40
_MOST_NOTES_SHOWN = 10


@app.callback()
def list_catalog(context: typer.Context) -> None:
    """List the catalog of corpora, or check a file of your own."""
    if context.invoked_subcommand:
        return
    from tabulate import tabulate

    from posbench.corpora import catalog

    entries = catalog.entries().values()
    header = ["name", "splits", "tagset", "at hand", "text"]
    rows = map(_catalog_row, entries)
    show(tabulate(rows, header, disable_numparse=True, maxcolwidths=[None, 25, 11, None, 36]))
    show("\nCredits and licences")
    credits = [(entry.name, entry.credit) for entry in entries]
    show(tabulate(credits, tablefmt="plain", maxcolwidths=[None, 86]))
    show("\nName a split as in wsj-sample:test. `posbench fetch NAME` downloads ahead of a run.")
    show("Any Universal Dependencies treebank has a name too, such as UD_Hungarian-Szeged:test.")
    if treebanks := catalog.treebanks_at_hand():
        show(f"At hand: {', '.join(treebanks)}")


def _catalog_row(entry: "Entry") -> list[str]:
    from posbench.corpora.catalog import is_at_hand

    tagsets = [split.tagset or entry.tagset for split in entry.splits.values()] or [entry.tagset]
    return [
        entry.name,
        " ".join(entry.splits),
        " ".join(filter(None, dict.fromkeys(tagsets))),
        "yes" if is_at_hand(entry.name) else "no",
        ("" if entry.labels == "gold" else f"({entry.labels}) ") + entry.description,
    ]


@app.command()
@reads_files
def check(
    file: Annotated[str, typer.Argument(help="A file, folder, glob or catalog name.")],
    **file_options: Any,
) -> None:
    """Say what was read from a corpus, and what looks wrong in it."""
    from posbench.core.registry import installed
    from posbench.core.tagset import Tagset
    from posbench.corpora.check import find_problems
    from posbench.corpora.load import read_with_details

    corpus, readings = read_with_details({"path": file, **file_options}, Path(), installed())
    tagsets = list(installed().all("tagsets", Tagset).values())
    for label, value in _summary(corpus, readings, tagsets):
        show(f"{label:<16}{value}")
    problems = find_problems(corpus, tagsets)
    show("\nWhat looks wrong" if problems else "\nNothing looks wrong.")
    for problem in problems:
        show(f"- {problem}")


def _summary(
    corpus: "Corpus", readings: Sequence["TextFile"], tagsets: Sequence["Tagset"]
) -> Iterator[tuple[str, str]]:
    from posbench.corpora.check import count_tags

    for fact in ("credit", "language", "release"):
        if value := getattr(corpus, fact):
            yield fact, value
    if corpus.catalog:
        yield "labels", corpus.labels
    else:
        formats = ", ".join(dict.fromkeys(each.format for each in readings if each.format))
        yield "format", formats + (f", in {len(readings):,} files" if len(readings) > 1 else "")
    notes = dict.fromkeys(note for reading in readings for note in reading.notes)
    for note in list(notes)[:_MOST_NOTES_SHOWN]:
        yield "", note
    documents = {sentence.document for sentence in corpus} - {None}
    yield "documents", f"{len(documents):,}" if documents else "none marked"
    yield "sentences", f"{len(corpus):,}"
    yield "tokens", f"{corpus.tokens:,}"
    counts = count_tags(corpus)
    tags = [f"{tag} ({count:,})" for tag, count in counts.most_common()]
    yield "tags", f"{len(tags):,}: {_shortened(tags, _MOST_TAGS_SHOWN)}" if tags else "none"
    if corpus.layers:
        sizes = (f"{name} ({len(each.tags):,} tags)" for name, each in corpus.layers.items())
        yield "layers", ", ".join(sizes)
    yield "tagset", _tagset(corpus, tagsets)
    first = corpus.sentences[0]
    tokens = [f"{word}/{tag}" for word, tag in zip(first.words, first.tags, strict=True)]
    yield "first sentence", _shortened(tokens, _MOST_TOKENS_SHOWN)


def _tagset(corpus: "Corpus", tagsets: Sequence["Tagset"]) -> str:
    from posbench.corpora.check import count_tags, likeliest_tagset
    from posbench.corpora.text import spelt

    if corpus.tagset:
        return corpus.tagset.name
    if likely := likeliest_tagset(count_tags(corpus), tagsets):
        return f"undeclared. It looks like {likely.name}: if so, give that as {spelt('tagset')}"
    return "undeclared"


def _shortened(items: Sequence[str], most: int) -> str:
    return " ".join(items[:most]) + (" …" if len(items) > most else "")
