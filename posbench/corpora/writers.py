"""Sentences as text that the readers read back."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from posbench.core.corpus import UNLABELLED, Sentence
from posbench.core.errors import InputError
from posbench.corpora.readers.word_tag import split_line, split_token
from posbench.corpora.text import excerpt


def format_conllu(
    sentences: Iterable[Sentence],
    column: Literal["upos", "xpos"] = "xpos",
    gold: Sequence[Sequence[str]] | None = None,
) -> str:
    """CoNLL-U with the tags in one column. Any `gold` tags go to MISC, as Gold=TAG."""
    lines = []
    for index, (comments, sentence) in enumerate(_with_document_marks(sentences)):
        lines += [*comments, f"# sent_id = {index + 1}"]
        ranges = {start: f"{start + 1}-{end}\t{form}" for start, end, form in sentence.multiwords}
        for position, (word, tag) in enumerate(_tokens(sentence)):
            if position in ranges:
                lines.append(ranges[position] + "\t_" * 8)
            upos, xpos = (tag, UNLABELLED) if column == "upos" else (UNLABELLED, tag)
            misc = "_" if gold is None else f"Gold={gold[index][position]}"
            lines.append(f"{position + 1}\t{word}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t{misc}")
        lines.append("")
    return _text(lines)


def format_columns(sentences: Iterable[Sentence]) -> str:
    """A word, a tab and its tag on each line, and a blank line after each sentence."""
    lines = []
    for comments, sentence in _with_document_marks(sentences):
        lines += [*comments, *map("\t".join, _tokens(sentence)), ""]
    return _text(lines)


def format_word_tag(sentences: Iterable[Sentence], separator: str = "/") -> str:
    """One sentence a line. Tabs part the tokens of a line where one has a space inside."""
    lines = []
    for comments, sentence in _with_document_marks(sentences):
        tokens = list(map(separator.join, _tokens(sentence)))
        has_spaces = any(" " in word for word in sentence.words)
        line = "\t".join(tokens) + "\t" if has_spaces else " ".join(tokens)
        read_back = [split_token(token, separator) for token in split_line(line, separator)]
        if read_back != _tokens(sentence):
            raise InputError(
                f"{excerpt(line)} would be ambiguous as word{separator}TAG. Use CoNLL-U"
            )
        lines += [*comments, line]
    return _text(lines)


def _with_document_marks(sentences: Iterable[Sentence]) -> Iterator[tuple[list[str], Sentence]]:
    document = None
    for sentence in sentences:
        name = " ".join((sentence.document or "").split())
        mark = f"# newdoc id = {name}" if name else "# newdoc"
        yield [mark] if sentence.document != document else [], sentence
        document = sentence.document


def _tokens(sentence: Sentence) -> list[tuple[str, str]]:
    if any(mark in "".join((*sentence.words, *sentence.tags)) for mark in "\t\n\r"):
        raise InputError(
            f"a token of {excerpt(' '.join(sentence.words))} has a tab or a line break"
        )
    return list(zip(sentence.words, sentence.tags, strict=True))


def _text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
