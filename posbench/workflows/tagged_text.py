"""What `posbench tag` writes: the input with new tags in it, or its words in another format."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from posbench.core.corpus import Corpus
from posbench.core.errors import InputError
from posbench.core.layer import Layer
from posbench.corpora import writers
from posbench.corpora.rewriting import rewritten
from posbench.corpora.text import TextFile
from posbench.corpora.untagged import PLAIN_READERS

_WRITERS: dict[str, Callable[[Corpus], str]] = {
    "word-tag": writers.format_word_tag,
    "columns": writers.format_columns,
    "conllu": writers.format_conllu,
    "csv": writers.format_csv,
    "jsonl": writers.format_jsonl,
}
_BY_SUFFIX = {
    **dict.fromkeys((".tsv", ".tab", ".conll", ".vrt", ".vert"), "columns"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    ".conllu": "conllu",
    ".csv": "csv",
}
_NOT_WRITTEN = (".xlsx", ".xls", ".ods", ".json", ".xml", ".html", ".docx", ".pdf", ".parquet")
_KEEPS = {
    "conllu": ["conllu"],
    "jsonl": ["jsonl"],
    "columns": ["columns", "csv"],
    "vertical": ["columns"],
}
"""For a format that is read, those in which all that it holds can be written again."""


def suffix_of(out: Path | None) -> str:
    suffix = Path(out.name.lower().removesuffix(".gz")).suffix if out else ""
    if suffix in _NOT_WRITTEN:
        raise InputError(
            f"posbench writes no {suffix}. Use .conllu, .csv, .tsv, .jsonl or .txt", out
        )
    return suffix


def tagged_text(
    text: Corpus,
    files: Sequence[TextFile],
    layers: Mapping[str, Layer],
    to: str | None,
    suffix: str,
) -> str:
    formats = {file.format for file in files}
    source = str(*formats) if len(formats) == 1 else ""
    tagged = text.with_layers(layers)
    is_same = bool(files) and suffix == files[0].suffix and source in _KEEPS
    chosen = to or (None if is_same else _BY_SUFFIX.get(suffix))
    # Tables each have a header and columns of their own, which one file cannot hold.
    is_whole = len(files) == 1 or source in ("conllu", "jsonl")
    # A catalog's split may be only a part of its file.
    is_whole &= sum(len(file.sentences) for file in files) == len(text)
    if is_whole and source in _KEEPS and chosen in (None, *_KEEPS[source]):
        return rewritten(files, tagged, ".csv" if chosen == "csv" else ".tsv" if to else suffix)
    chosen = chosen or ("word-tag" if source in PLAIN_READERS and len(layers) == 1 else "conllu")
    if chosen != "word-tag" and not text.lengths.all():
        tagged = tagged.select(text.lengths.nonzero()[0].tolist())
    return _WRITERS[chosen](tagged)
