"""The vertical files of the Corpus Workbench and Sketch Engine: a table with lines of markup."""

import re
from collections.abc import Iterator

from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers import columns
from posbench.corpora.readers.base import Reader, filled_lines
from posbench.corpora.text import TextFile

# A line with a tab inside is a token, even if its word is `<s>`.
_MARKUP = re.compile(r"<(/?[\w?!.:-]++)([^\t]*)>[ \t]*")
_ID = re.compile(r"""\sid=["']([^"']*)""")


def recognises(text: TextFile, options: FileOptions) -> bool:
    lines = filled_lines(text, 50)
    elements = {markup[1] for markup in map(_MARKUP.fullmatch, lines) if markup}
    return "s" in elements and any("\t" in line for line in lines)


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    text.rewrite_lines(as_table_line)
    return columns.read(text, options)


def as_table_line(line: str) -> str:
    if not (markup := _MARKUP.fullmatch(line)):
        return line
    element, attributes = markup.groups()
    if element in ("text", "doc"):
        name = _ID.search(attributes)
        return f"# newdoc id = {name[1]}" if name else "# newdoc"
    return "" if element in ("s", "/s") else f"# markup = {element}"


READER = Reader(read, (".vrt", ".vert"), recognises)
