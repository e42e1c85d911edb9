"""`posbench tag`: putting a tagger to use."""

import gzip
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
import yaml

from posbench.cli.options import (
    Encoding,
    Layers,
    NoCache,
    Plugins,
    WordColumn,
    given,
    listed,
    text_option,
)
from posbench.cli.output import show, tell
from posbench.core.errors import InputError, TaggerError
from posbench.core.guard import claim, writing
from posbench.core.registry import Registry

if TYPE_CHECKING:
    from posbench.core.corpus import Corpus
    from posbench.corpora.text import TextFile


class Layout(StrEnum):
    WORD_TAG = "word-tag"
    COLUMNS = "columns"
    CONLLU = "conllu"
    CSV = "csv"
    JSONL = "jsonl"


def tag(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            help="Tokenised text with a sentence per line, or a corpus. Without it, or with -, "
            "standard input; with --save and no FILE, nothing is tagged.",
        ),
    ] = None,
    tagger: Annotated[
        str | None, text_option("NAME", "A name from `posbench taggers`, or in the --suite.")
    ] = None,
    settings: Annotated[
        list[str] | None, text_option("KEY=VALUE", "An option of the tagger. Repeatable.", "--set")
    ] = None,
    train: Annotated[list[str] | None, text_option("CORPUS", "Train on this. Repeatable.")] = None,
    column: Annotated[str | None, text_option("upos|xpos|N", "The training files' tags.")] = None,
    tagset: Annotated[str | None, text_option("NAME", "The training files' tagset.")] = None,
    layers: Layers = None,
    suite: Annotated[
        str | None, text_option("FILE", "Take the tagger from a suite, trained as it is there.")
    ] = None,
    experiment: Annotated[str | None, text_option("NAME", "The suite's experiment.")] = None,
    corpus: Annotated[
        str | None, text_option("NAME", "The suite's test corpus whose `per_corpus` options apply.")
    ] = None,
    model: Annotated[Path | None, text_option("FILE", "Load a model that --save wrote.")] = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Load a --model that holds a command or a pickle.")
    ] = False,
    save: Annotated[Path | None, text_option("FILE", "Save the tagger as one file.")] = None,
    no_cache: NoCache = False,
    plugins: Plugins = None,
    format: Annotated[
        str | None, text_option("NAME", "FILE's format: text, tokens, or that of a corpus.")
    ] = None,
    word_column: WordColumn = None,
    encoding: Encoding = None,
    keep_escapes: Annotated[
        bool, typer.Option("--keep-escapes", help="Show the tagger -LRB- and `` as they are.")
    ] = False,
    out: Annotated[
        Path | None, text_option("FILE", "Write to this file instead of printing.")
    ] = None,
    to: Annotated[
        Layout | None, typer.Option(help="[default: by the suffix of --out, or else as FILE is]")
    ] = None,
) -> None:
    """Train or load a tagger, save it, and tag a file or standard input."""
    from posbench.engine.predict import Resources
    from posbench.scoring.rubric import Method
    from posbench.suite.load import load_suite, suite_of_one
    from posbench.workflows.tag import tag_with_model, train_and_tag, training_in
    from posbench.workflows.tagged_text import suffix_of, tagged_text

    if bool(tagger) == bool(model):
        raise InputError("give either --tagger NAME or --model FILE")
    if model and (suite or train or settings):
        raise InputError("a --model is ready as it is: leave out --suite, --train and --set")
    if suite and (train or settings):
        raise InputError("the --suite says how to train it: leave out --train and --set")
    if (experiment or corpus) and not suite:
        raise InputError("--experiment and --corpus need --suite")
    if (column or tagset) and not train:
        raise InputError("--column and --tagset describe the files of --train")
    if source is None and not save and sys.stdin.isatty():
        raise InputError("there is nothing to do: give a FILE to tag, pipe in text, or --save")
    claim(save, out)
    suffix, registry = suffix_of(out), Registry(plugins or ())
    method = Method.parse({"layers": listed(layers), "normalise": not keep_escapes})
    # Bad input should show before any training.
    options = given(format=format, word_column=word_column, encoding=encoding)
    text, files = (None, []) if save and not (source or out) else _read(source, options, registry)
    with _running_a_tagger():
        if model:
            tags = tag_with_model(model, registry, trust, method, text, save)
        else:
            if suite:
                setup = load_suite(
                    suite, [str(tagger)], [experiment] if experiment else [], not no_cache
                )
            else:
                entry = {**dict(map(_setting, settings or ())), "use": tagger}
                sources = [_corpus(name, column, tagset, encoding) for name in train or ()]
                setup = suite_of_one(entry, sources, method.layers, registry, not no_cache)
            training = training_in(setup, str(tagger), corpus, method)
            resources = Resources(cache=not no_cache)
            tags = train_and_tag(setup, *training, text, keep_escapes, save, resources, tell)
    if save:
        tell(f"Saved the model in {save}")
    if text:
        _write(tagged_text(text, files, tags, to, suffix), out)


def _read(
    source: str | None, options: dict[str, str], registry: Registry
) -> tuple["Corpus", list["TextFile"]]:
    from posbench.corpora.load import read_with_details
    from posbench.corpora.untagged import glued_word

    text, files = read_with_details(
        {"path": source or "-", **options}, Path(), registry, needs_tags=False
    )
    is_plain = files and files[0].format == "text" and "format" not in options
    if is_plain and (word := glued_word(text.sentences)):
        path = files[0].path
        tell(f"{path} does not look tokenised: '{word}' is tagged as one word. Split it first.")
    return text, files


def _corpus(name: str, column: str | None, tagset: str | None, encoding: str | None) -> object:
    from posbench.corpora import catalog

    own = given(column=column, tagset=tagset, encoding=None if catalog.look_up(name) else encoding)
    return {"path": name, **own} if own else name


def _setting(given: str) -> tuple[str, Any]:
    key, has_value, value = given.partition("=")
    if not has_value:
        raise InputError(f"--set takes KEY=VALUE, not '{given}'")
    if not value.startswith(("[", "{")):
        return key.strip(), value
    try:
        return key.strip(), yaml.load(value, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        raise InputError(f"the value of --set {key} is not a YAML list or mapping") from None


@contextmanager
def _running_a_tagger() -> Iterator[None]:
    """Whatever a plugin prints stays out of the tagged text, and its errors become messages."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (InputError, TaggerError, OSError):
        raise
    except Exception as error:
        raise TaggerError(f"the tagger failed: {type(error).__name__}: {error}") from error


def _write(text: str, out: Path | None) -> None:
    if out:
        with writing(out) as draft:
            is_packed = out.suffix.lower() == ".gz"
            draft.write_bytes(gzip.compress(text.encode(), 6) if is_packed else text.encode())
    elif sys.stdout.isatty():
        show(text)
    else:
        # In a pipe this is data: every character stays, in UTF-8 whatever the locale.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
