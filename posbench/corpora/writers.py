"""Sentences as text that the readers read back."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from typing import Literal

from posbench.core.corpus import Sentence
from posbench.core.errors import InputError
from posbench.corpora.readers.word_tag import split_line, split_token
from posbench.corpora.text import excerpt


def format_conllu(
    sentences: Iterable[Sentence],
    column: Literal["upos", "xpos"] = "xpos",
    gold: Sequence[Sequence[str]] | None = None,
) -> str:
    """CoNLL-U with the tags in one column. Any `gold` tags go to MISC, as Gold=TAG."""
    blocks = []
    for index, (mark, sentence) in enumerate(_checked_and_marked(sentences)):
        misc = ["_"] * len(sentence.words) if gold is None else map("Gold={}".format, gold[index])
        blocks.append(f"{mark}# sent_id = {index + 1}\n{_word_lines(sentence, column, misc)}\n")
    return "".join(blocks)


def format_columns(sentences: Iterable[Sentence]) -> str:
    """A word, a tab and its tag on each line, and a blank line after each sentence."""
    return "".join(
        mark + "\n".join([*map("\t".join, _tokens(sentence)), "\n"])
        for mark, sentence in _checked_and_marked(sentences)
    )


def format_word_tag(sentences: Iterable[Sentence], separator: str = "/") -> str:
    """One sentence a line. Tabs part the tokens of a line where one has a space inside."""
    split = cache(partial(split_token, separator=separator))
    lines = []
    for mark, sentence in _checked_and_marked(sentences):
        pairs = list(_tokens(sentence))
        tokens = map(separator.join, pairs)
        line = "\t".join([*tokens, ""]) if " " in "".join(sentence.words) else " ".join(tokens)
        if list(map(split, split_line(line, separator))) != pairs:
            raise InputError(
                f"{excerpt(line)} would be ambiguous as word{separator}TAG. Use CoNLL-U"
            )
        lines.append(f"{mark}{line}\n")
    return "".join(lines)


def _word_lines(sentence: Sentence, column: str, misc: Iterable[str]) -> str:
    before, after = ("\t_\t", "\t_" * 5) if column == "upos" else ("\t_\t_\t", "\t_" * 4)
    numbers = range(1, len(sentence.words) + 1)
    lines = [
        f"{number}\t{word}{before}{tag}{after}\t{note}\n"
        for number, word, tag, note in zip(
            numbers, sentence.words, sentence.tags, misc, strict=True
        )
    ]
    for start, end, form in sentence.multiwords:
        lines[start] = f"{start + 1}-{end}\t{form}" + "\t_" * 8 + f"\n{lines[start]}"
    return "".join(lines)


def _tokens(sentence: Sentence) -> Iterator[tuple[str, str]]:
    return zip(sentence.words, sentence.tags, strict=True)


def _checked_and_marked(sentences: Iterable[Sentence]) -> Iterator[tuple[str, Sentence]]:
    """Each sentence, after the line that starts its document if it is the first of one."""
    document = None
    for sentence in sentences:
        _check_writable(sentence)
        yield _document_mark(sentence.document) if sentence.document != document else "", sentence
        document = sentence.document


def _document_mark(document: str | None) -> str:
    name = " ".join((document or "").split())
    return f"# newdoc id = {name}\n" if name else "# newdoc\n"


def _check_writable(sentence: Sentence) -> None:
    words, tags = sentence.words, sentence.tags
    if len(words) != len(tags):
        raise InputError(f"{excerpt(' '.join(words))} has {len(words)} tokens but {len(tags)} tags")
    text = "".join(words) + "".join(tags)
    if "\t" in text or "\n" in text or "\r" in text:
        raise InputError(f"a token of {excerpt(' '.join(words))} has a tab or a line break")
