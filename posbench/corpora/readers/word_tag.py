"""One sentence a line, as word/TAG or word_TAG."""

from collections.abc import Iterator
from itertools import groupby, islice

from posbench.core import limits
from posbench.core.corpus import UNLABELLED, Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES, Documents, Reader, filled_lines
from posbench.corpora.text import BLANKS, TextFile, excerpt, spelt

_SEPARATORS = "/_"
_TAGS_WITH_SEPARATOR = ("IN/that", UNLABELLED)


class _Tokens(dict[str, tuple[str, str]]):
    """Splits each distinct token once."""

    def __init__(self, separator: str) -> None:
        self.separator = separator

    def __missing__(self, token: str) -> tuple[str, str]:
        if not (pair := split_token(token, self.separator)):
            raise KeyError(token)
        self[token] = pair
        return pair


def split_token(token: str, separator: str) -> tuple[str, str] | None:
    word, _, tag = token.rpartition(separator)
    if tag in ("that", ""):
        for whole in _TAGS_WITH_SEPARATOR:
            if token.endswith(separator + whole):
                word, tag = token.removesuffix(separator + whole), whole
    return (word, tag) if word and tag else None


def recognises(text: TextFile, options: FileOptions) -> bool:
    separators = options.separator or _SEPARATORS
    # With any other separator, one token a line is a table.
    if separators not in _SEPARATORS and not all(" " in line for line in filled_lines(text, 3)):
        return False
    return max(_share_tagged(text, separator) for separator in separators) > 0.6


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    separator = options.separator or _separator(text)
    split, documents = _Tokens(separator).__getitem__, Documents()
    lines = _joined(text, separator) if _is_vertical(text, separator) else enumerate(text, 1)
    for number, line in lines:
        if not line or not (tokens := split_line(line, separator)):
            continue
        if tokens[0].partition(" ")[0] == "#" and not split_token(tokens[0], separator):
            documents.read_comment(line)
            continue
        try:
            words, tags = zip(*map(split, tokens), strict=True)
        except KeyError as error:
            if text.line is None and number <= TITLE_LINES and _is_title(tokens, separator):
                text.note_title(number)
                continue
            raise text.error(
                f"{excerpt(error.args[0])} is not of the form word{separator}TAG. "
                "If a token has a space inside, put tabs between the tokens of its line",
                number,
            ) from None
        text.line = number
        yield Sentence(words, tags, documents.current)


def _is_vertical(text: TextFile, separator: str) -> bool:
    """Whether there is one token a line, with blank lines between the sentences."""
    lines = (split_line(line, separator)[:9] for line in text.head if not line.startswith("# "))
    counts = (sum(bool(split_token(token, separator)) for token in line) for line in lines)
    shape = "".join(str(min(count, 2)) for count in counts)
    return "2" not in shape and "11" in shape and "0" in shape.strip("0")


def _joined(text: TextFile, separator: str) -> Iterator[tuple[int, str]]:
    """Each run of tokens as one line, cut off once it is long enough to be refused."""

    def is_token(row: tuple[int, str]) -> bool:
        parts = [part for part in row[1].strip(BLANKS).split(" ") if part]
        is_prose = len(parts) > 1 and (parts[0] == "#" or _is_title(parts, separator))
        return separator in row[1] and not is_prose

    for are_tokens, run in groupby(enumerate(text, 1), key=is_token):
        if are_tokens:
            numbers, lines = zip(*islice(run, limits.SENTENCE_TOKENS + 1), strict=True)
            yield numbers[0], "\t".join((*lines, ""))
        else:
            yield from run


def split_line(line: str, separator: str) -> list[str]:
    """Between tabs, a token can have spaces inside: then only its last part has a tag."""
    if "\t" not in line:
        return list(filter(None, line.split(" ")))
    tokens = []
    for cell in line.split("\t"):
        parts = split_line(cell, separator)
        is_one = len(parts) > 1 and not any(split_token(part, separator) for part in parts[:-1])
        tokens += [cell.strip(" ")] if is_one else parts
    return tokens


def _is_title(tokens: list[str], separator: str) -> bool:
    """Whether nothing in it could be a tag. A date or a file's name is not."""
    pairs = filter(None, (split_token(token, separator) for token in tokens))
    return not any(tag.isupper() or not any(map(str.isalnum, tag)) for _, tag in pairs)


def _share_tagged(text: TextFile, separator: str) -> float:
    lines = [split_line(line, separator)[:100] for line in filled_lines(text, 30)]
    tagged = [[split_token(token, separator) is not None for token in line] for line in lines]
    first_whole = next((index for index, line in enumerate(tagged) if all(line)), 0)
    titles = min(first_whole, TITLE_LINES, len(lines) // 2)
    flags = [flag for line in tagged[titles:] for flag in line]
    return sum(flags) / max(len(flags), 1)


def _separator(text: TextFile) -> str:
    shares = {separator: _share_tagged(text, separator) for separator in _SEPARATORS}
    if min(shares.values()) == 1:
        raise text.error(
            f"every token has both / and _. Give the {spelt('separator')} that precedes the tag"
        )
    return max(shares, key=shares.__getitem__)


READER = Reader(read, (".pos", ".tagged"), recognises)
