"""The built-in corpus formats."""

from posbench.core.hookspecs import hookimpl
from posbench.corpora.readers import brackets, columns, conllu, jsonl, nps, word_tag
from posbench.corpora.readers.base import Reader

__all__ = ["Reader", "posbench_readers"]


@hookimpl
def posbench_readers() -> dict[str, Reader]:
    # The most distinctive first, since the first that recognises a file reads it.
    return {
        "conllu": conllu.READER,
        "jsonl": jsonl.READER,
        "nps": nps.READER,
        "brackets": brackets.READER,
        "word-tag": word_tag.READER,
        "columns": columns.READER,
    }
