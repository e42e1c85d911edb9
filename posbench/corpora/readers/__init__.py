"""The built-in corpus formats."""

from typing import TYPE_CHECKING

from posbench.core.hookspecs import hookimpl

if TYPE_CHECKING:
    from posbench.corpora.readers.base import Reader


@hookimpl
def posbench_readers() -> dict[str, "Reader"]:
    from posbench.corpora.readers import brackets, columns, conllu, jsonl, nps, vertical, word_tag

    # The most distinctive first, since the first that recognises a file reads it.
    return {
        "conllu": conllu.READER,
        "jsonl": jsonl.READER,
        "nps": nps.READER,
        "vertical": vertical.READER,
        "brackets": brackets.READER,
        "word-tag": word_tag.READER,
        "columns": columns.READER,
    }
