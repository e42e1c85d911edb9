"""What a reader is, and what several formats have in common."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

from posbench.core import limits
from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.text import BLANKS, TextFile, spelt

TITLE_LINES = 10
"""How far down a file its data may start."""
TOO_LONG = f"the sentence that starts here is over the limit of {limits.SENTENCE_TOKENS:,} tokens"

_NEW_DOCUMENT = re.compile(r"#\s*newdoc(?:[ _]id\s*=(.*)|\s*)", re.IGNORECASE)


@dataclass(frozen=True)
class Reader:
    """A corpus format. posbench decodes the file and checks the sentences that `read` gives."""

    read: Callable[[TextFile, FileOptions], Iterable[Sentence]]
    suffixes: tuple[str, ...] = ()
    """In lower case, with the dot."""
    recognises: Callable[[TextFile, FileOptions], bool] | None = None
    """Whether `TextFile.head` looks like this format."""


def choose_format(text: TextFile, options: FileOptions, readers: Mapping[str, Reader]) -> str:
    """Content counts for more than the suffix, since .txt and .conll can be anything."""
    by_suffix = [name for name, reader in readers.items() if text.suffix in reader.suffixes]
    for name in dict.fromkeys([*by_suffix, *readers]):
        recognises = readers[name].recognises
        if recognises(text, options) if recognises else name in by_suffix:
            return name
    if by_suffix:
        return by_suffix[0]
    raise text.error(
        "this does not look like tagged text. "
        f"If it is, give its {spelt('format')}, one of: {', '.join(readers)}"
    )


def filled_lines(text: TextFile, count: int) -> list[str]:
    """The first lines that are neither blank nor comments."""
    lines = (line.strip(BLANKS) for line in text.head)
    return list(islice((line for line in lines if line and not line.startswith("# ")), count))


class Documents:
    """Names the documents that a file marks, keeping apart those with the same id or none."""

    def __init__(self) -> None:
        self.current: str | None = None
        self._names: set[str] = set()

    def start(self, name: str = "") -> None:
        while not name or name in self._names:
            name = f"{name}#{len(self._names) + 1}"
        self._names.add(name)
        self.current = name

    def read_comment(self, line: str) -> bool:
        """Start a document if the line is CoNLL-U's `# newdoc`, and say whether it was."""
        if mark := _NEW_DOCUMENT.fullmatch(line):
            self.start((mark[1] or "").strip())
        return mark is not None
