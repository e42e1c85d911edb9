"""`posbench tag`: putting a tagger to use."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from posbench.cli.options import Encoding, Plugins, WordColumn, given, text_option
from posbench.cli.output import show, tell
from posbench.core.corpus import Sentence
from posbench.core.errors import InputError, TaggerError
from posbench.core.guard import claim, write_text
from posbench.core.registry import Registry

if TYPE_CHECKING:
    from posbench.core.tagger import Tagger

_BATCH_SENTENCES = 20_000


class Layout(StrEnum):
    WORD_TAG = "word-tag"
    COLUMNS = "columns"
    CONLLU = "conllu"


_LAYOUT_BY_SUFFIX = {".conllu": Layout.CONLLU, ".tsv": Layout.COLUMNS, ".conll": Layout.COLUMNS}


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
        Layout | None, typer.Option(help="[default: word-tag for text, conllu for a corpus]")
    ] = None,
) -> None:
    """Train or load a tagger, save it, and tag a file or standard input."""
    from posbench.cli.tagger_choice import Choice
    from posbench.cli.untagged import STANDARD_INPUT, read_untagged
    from posbench.taggers.saving import close, save_model

    choice = Choice(
        tagger=tagger,
        settings=settings or (),
        train=train or (),
        train_options=given(column=column, tagset=tagset),
        encoding=encoding,
        keep_escapes=keep_escapes,
        suite=suite,
        experiment=experiment,
        corpus=corpus,
        model=model,
        trust=trust,
    )
    claim(save, out)
    if source is None and not save and sys.stdin.isatty():
        raise InputError("there is nothing to do: give a FILE to tag, pipe in text, or --save")
    registry = Registry(plugins or ())
    # Bad input should show before any training.
    options = given(format=format, word_column=word_column, encoding=encoding)
    only_saves = save and not (source or out)
    text = None if only_saves else read_untagged(source or STANDARD_INPUT, options, registry)
    with _running_a_tagger():
        chosen = choice.obtain(registry)
    try:
        if save:
            with _running_a_tagger():
                save_model(chosen, save)
            tell(f"Saved the model in {save}")
        if text:
            with _running_a_tagger():
                tagged = list(_tagged(chosen, text.sentences, keep_escapes))
            usual = Layout.WORD_TAG if text.is_plain else Layout.CONLLU
            layout = to or _LAYOUT_BY_SUFFIX.get(out.suffix.lower() if out else "", usual)
            _write(_formatted(tagged, layout), out)
    finally:
        close(chosen)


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


def _tagged(tagger: "Tagger", sentences: Sequence[Sentence], as_spelt: bool) -> Iterator[Sentence]:
    from posbench.cli.tagger_choice import unescaped
    from posbench.core.tagger import checked_tags

    for start in range(0, len(sentences), _BATCH_SENTENCES):
        batch = sentences[start : start + _BATCH_SENTENCES]
        words = [list(each.words) for each in (batch if as_spelt else unescaped(batch))]
        rows = checked_tags([each.words for each in batch], tagger.tag(words))
        for sentence, tags in zip(batch, rows, strict=True):
            yield sentence._replace(tags=tuple(tags))


def _formatted(sentences: Sequence[Sentence], layout: Layout) -> str:
    from posbench.core.registry import get_tagset
    from posbench.corpora.writers import format_columns, format_conllu, format_word_tag

    if layout is Layout.WORD_TAG:
        # A blank line stays one, so that line numbers match the input's.
        return format_word_tag(sentences)
    with_words = [sentence for sentence in sentences if sentence.words]
    if layout is Layout.COLUMNS:
        return format_columns(with_words)
    universal = get_tagset("upos").tags
    is_upos = all(universal.issuperset(sentence.tags) for sentence in sentences)
    return format_conllu(with_words, "upos" if is_upos else "xpos")


def _write(text: str, out: Path | None) -> None:
    if out:
        write_text(out, text)
    elif sys.stdout.isatty():
        show(text)
    else:
        # In a pipe this is data: every character stays, in UTF-8 whatever the locale.
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
