"""The text that goes to a program, and the tags in the text that comes back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice

import posbench
from posbench_taggers.adapting.text import Sentences

_DEFAULT_SEPARATOR = "/"


@dataclass(frozen=True)
class Lines:
    """A sentence per line, with spaces between its tokens."""

    separator: str | None

    def write(self, sentences: Sentences) -> str:
        return "".join(" ".join(words) + "\n" for words in sentences)

    def token(self, word: str, tag: str) -> str:
        return f"{word}{self.separator or _DEFAULT_SEPARATOR}{tag}"

    def read(self, text: str, sentences: Sentences) -> list[list[str]]:
        rows = list(filter(None, map(str.split, text.split("\n"))))
        _require_counts(rows, sentences, "lines")
        if self.separator is None:
            _refuse_echoed_words(rows, sentences)
            return rows
        tagged = []
        for number, row in enumerate(rows, start=1):
            pairs = [item.rpartition(self.separator) for item in row]
            if not all(word and tag for word, _, tag in pairs):
                raise _junk(f"something other than word{self.separator}TAG for sentence {number}")
            tagged.append([tag for _, _, tag in pairs])
        return tagged


@dataclass(frozen=True)
class Columns:
    """A token per line, with a blank line after each sentence."""

    column: int | None

    def write(self, sentences: Sentences) -> str:
        return "".join("\n".join(words) + "\n\n" for words in sentences)

    def token(self, word: str, tag: str) -> str:
        return f"{word}\t{tag}"

    def read(self, text: str, sentences: Sentences) -> list[list[str]]:
        lines = map(str.split, text.split("\n"))
        rows = [list(run) for has_text, run in groupby(lines, key=bool) if has_text]
        # Some programs, such as TreeTagger, drop the blank lines.
        if len(rows) == 1 and len(rows[0]) == sum(map(len, sentences)):
            tokens = iter(rows[0])
            rows = [list(islice(tokens, len(words))) for words in sentences]
        _require_counts(rows, sentences, "sentences")
        try:
            tagged = [[fields[(self.column or 0) - 1] for fields in row] for row in rows]
        except IndexError:
            raise _junk(f"a line with fewer than {self.column} columns") from None
        _refuse_echoed_words(tagged, sentences)
        return tagged


def _require_counts(rows: Sequence[Sequence[object]], sentences: Sentences, unit: str) -> None:
    if len(rows) != len(sentences):
        hint = ". Send any log to standard error" if len(rows) > len(sentences) else ""
        raise _junk(f"{len(rows)} {unit} for a batch of {len(sentences)}{hint}")
    for number, (row, words) in enumerate(zip(rows, sentences, strict=True), start=1):
        if len(row) != len(words):
            raise _junk(f"{len(row)} tags for the {len(words)} tokens of sentence {number}")


def _refuse_echoed_words(rows: Sentences, sentences: Sentences) -> None:
    """Words in place of tags would otherwise be scored, and put the text in the report."""
    tokens = zip(chain.from_iterable(sentences), chain.from_iterable(rows), strict=True)
    echoes = (tag.startswith(word) for word, tag in tokens if len(word) > 3 and word.islower())
    # One echo can be chance, as with the word "noun" and coarse classes.
    if (first := list(islice(echoes, 50))) and len(first) > 1 and all(first):
        raise _junk("the words where tags should be: set `separator` or `column`")


def _junk(what: str) -> posbench.TaggerError:
    return posbench.TaggerError(kind=f"the command printed {what}")
