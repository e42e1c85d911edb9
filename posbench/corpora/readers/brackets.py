"""The leaves of Penn Treebank trees."""

import re
from collections.abc import Iterator

from posbench.core import limits
from posbench.core.corpus import Sentence
from posbench.corpora.options import FileOptions
from posbench.corpora.readers.base import TITLE_LINES, TOO_LONG, Documents, Reader, filled_lines
from posbench.corpora.text import BLANKS, TextFile, excerpt

_EMPTY_ELEMENT = "-NONE-"
_LONGEST_BROKEN_LEAF = 1_000
_PART = re.compile(
    r"""\([ \t]*+ ([^ \t()]++) [ \t]++ ([^()]++ | (?<=LRB-[ ])\( | (?<=RRB-[ ])\)) \)  # a leaf
      | (\() [ \t]*+ [^ \t()]*+  # the start of a phrase
      | (\) | [^ \t()]++)        # its end, or text that is in no leaf
    """,
    re.VERBOSE,
)
_LEAF = re.compile(r"\([^\s()]++ ++[^()]*[^ ()]\)")


def recognises(text: TextFile, options: FileOptions) -> bool:
    lines = filled_lines(text, 50)
    start = next((index for index, line in enumerate(lines) if line.startswith("(")), len(lines))
    trees = lines[start:]
    leaves = sum(_LEAF.search(line) is not None for line in trees)
    return 2 * sum(line[0] in "()" for line in trees) >= len(trees) and 5 * leaves > len(trees)


def read(text: TextFile, options: FileOptions) -> Iterator[Sentence]:
    words: list[str] = []
    tags: list[str] = []
    depth, unfinished, documents = 0, "", Documents()
    for number, line in enumerate(text, 1):
        if not (depth or unfinished) and not line.lstrip(BLANKS).startswith("("):
            _skip_between_trees(text, line, number, documents)
            continue
        if unfinished:
            line, unfinished = f"{unfinished} {line.lstrip(BLANKS)}", ""
        elif not depth:
            text.line = number
        # The next line tells whether an open bracket at the end is a leaf or a phrase.
        last = line.rfind("(")
        if last > line.rfind(")") and len(line) - last < _LONGEST_BROKEN_LEAF:
            line, unfinished = line[:last], line[last:].rstrip(BLANKS)
        for tag, word, opening, other in _PART.findall(line):
            if tag:
                if tag != _EMPTY_ELEMENT:
                    words.append(word)
                    tags.append(tag)
            elif opening:
                depth += 1
                if depth > limits.BRACKET_DEPTH:
                    raise text.error(
                        f"nested deeper than the limit of {limits.BRACKET_DEPTH}", number
                    )
            elif other == ")" and depth:
                depth -= 1
            else:
                problem = "closes no bracket" if other == ")" else "is not in a leaf, (TAG word)"
                raise text.error(f"{excerpt(other)} {problem}", number)
            if not depth and words:
                yield Sentence(tuple(words), tuple(tags), documents.current)
                words, tags, text.line = [], [], number
        if len(words) > limits.SENTENCE_TOKENS:
            raise text.error(f"{TOO_LONG}. Is a closing bracket missing?")
    if depth or unfinished:
        raise text.error("the tree that starts here lacks a closing bracket")


def _skip_between_trees(text: TextFile, line: str, number: int, documents: Documents) -> None:
    if line.startswith("#"):
        documents.read_comment(line)
    elif line.strip(BLANKS) and not line.startswith("*x*"):  # *x* frames the LDC's copyright
        if text.line is not None or number > TITLE_LINES:
            raise text.error(f"{excerpt(line.strip(BLANKS))} is outside any tree", number)
        text.note_title(number)


READER = Reader(read, (".mrg", ".ptb", ".penn", ".tree", ".trees"), recognises)
