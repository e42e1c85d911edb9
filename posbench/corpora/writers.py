"""Sentences as text that the readers read back. Of a corpus with layers, all are written."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice, pairwise
from typing import Literal

from posbench.core.corpus import UNLABELLED, Corpus, Sentence
from posbench.core.errors import InputError
from posbench.core.layer import Layer
from posbench.corpora.layers import usual_name
from posbench.corpora.readers.cells import as_text_in_a_sheet
from posbench.corpora.readers.conllu import FIELDS
from posbench.corpora.readers.word_tag import split_line, split_token
from posbench.corpora.text import excerpt

_Tokens = list[tuple[str, ...]]
"""Each word of a sentence, followed by its tag in each layer."""

GOLD = "Gold"
"""Starts the name of a layer that is only there for reference, so goes into MISC."""

_BREAKS = re.compile("[\t\n\r]")
_MISC = FIELDS.index("misc")


def format_conllu(
    sentences: Iterable[Sentence], column: Literal["upos", "xpos"] | None = None
) -> str:
    """CoNLL-U, with the tags in XPOS or in `column`. The tree is a stand-in, which udeval needs."""
    layers = _layers(sentences)
    places = conllu_places(layers) if layers and not column else [FIELDS.index(column or "xpos")]
    blocks = []
    for number, (mark, sentence, tokens) in enumerate(_rows(sentences), start=1):
        spans, forms = sentence.spans, sentence.forms
        glued = [end == start for (_, end), (start, _) in pairwise(spans or ())]
        spacing = iter(["SpaceAfter=No" if each else "_" for each in glued])
        multiwords = {start: (end, form) for start, end, form in sentence.multiwords}
        text = " ".join((sentence.text if spans and sentence.text else " ".join(forms)).split("\t"))
        lines, covered = [f"{mark}# sent_id = {number}", f"# text = {text}"], 0
        for at, (word, *tags) in enumerate(tokens):
            misc = next(spacing, "_") if at >= covered else "_"
            if at in multiwords:
                covered, form = multiwords[at]
                lines.append("\t".join([f"{at + 1}-{covered}", form, *"_" * 7, misc]))
                misc = "_"
            head = ("1", "dep") if at else ("0", "root")
            cells = [str(at + 1), word, "_", "_", "_", "_", *head, "_", misc]
            lines.append("\t".join(with_tags(cells, places, tags)))
        blocks.append("\n".join([*lines, "\n"]))
    return "".join(blocks)


def conllu_places(layers: dict[str, Layer]) -> list[int | str]:
    """For each layer, its field. A layer of another name takes the one that it looks like if that
    is free, and otherwise gets its name as a key in MISC."""
    places: list[int | str] = []
    for name, layer in layers.items():
        own = name.lower() in FIELDS[2:_MISC]
        field = name.lower() if own else usual_name(layer.tags, layer.tagset)
        is_taken = (
            name.startswith(GOLD)
            or field in map(str.lower, layers)
            or FIELDS.index(field) in places
        )
        places.append(re.sub(r"[\s|=]", "", name) if is_taken and not own else FIELDS.index(field))
    return places


def with_tags(cells: list[str], places: Sequence[int | str], tags: Sequence[str]) -> list[str]:
    """The same list of a word's ten fields, with the tags in their places."""
    for place, tag in zip(places, tags, strict=False):
        if isinstance(place, int):
            cells[place] = tag or UNLABELLED
        else:
            notes = [n for n in cells[_MISC].split("|") if n.partition("=")[0] not in ("_", place)]
            cells[_MISC] = "|".join([*notes, f"{place}={tag.replace('|', ',')}"])
    return cells


def format_columns(sentences: Iterable[Sentence]) -> str:
    """A word, a tab and its tag on each line, and a blank line after each sentence."""
    names = list(_layers(sentences))
    header = "\t".join(["word", *names]) + "\n" if names[1:] else ""
    return header + "".join(
        mark + "\n".join([*map("\t".join, tokens), "\n"]) for mark, _, tokens in _rows(sentences)
    )


def format_csv(corpus: Corpus) -> str:
    """A sheet with a header, and a row for each token."""
    has_documents = any(sentence.document for sentence in corpus)
    writer = csv.writer(stream := io.StringIO(), lineterminator="\n")
    writer.writerow(["doc_id"] * has_documents + ["sentence_id", "word", *corpus.layers])
    for number, (_, sentence, tokens) in enumerate(_rows(corpus), start=1):
        ids = [sentence.document or ""] * has_documents + [str(number)]
        writer.writerows(map(as_text_in_a_sheet, [*ids, *token]) for token in tokens)
    return stream.getvalue()


def format_jsonl(corpus: Corpus) -> str:
    lines = []
    for _, sentence, tokens in _rows(corpus):
        document = {"doc_id": sentence.document} if sentence.document else {}
        lists = dict(zip(["tokens", *corpus.layers], zip(*tokens, strict=True), strict=True))
        lines.append(json.dumps(document | lists, ensure_ascii=False) + "\n")
    return "".join(lines)


def format_word_tag(sentences: Iterable[Sentence], separator: str = "/") -> str:
    """One sentence a line. Tabs part the tokens of a line where one has a space inside."""
    if len(_layers(sentences)) > 1:
        raise InputError(f"word{separator}TAG has room for one layer. Use CoNLL-U or a table")
    split = cache(partial(split_token, separator=separator))
    lines = []
    for mark, sentence, pairs in _rows(sentences):
        tokens = map(separator.join, pairs)
        line = "\t".join([*tokens, ""]) if " " in "".join(sentence.words) else " ".join(tokens)
        if list(map(split, split_line(line, separator))) != pairs:
            raise InputError(
                f"{excerpt(line)} would be ambiguous as word{separator}TAG. Use CoNLL-U"
            )
        lines.append(f"{mark}{line}\n")
    return "".join(lines)


def tags_by_token(corpus: Corpus) -> Iterator[tuple[str, ...]]:
    """Each token's tag in every layer."""
    columns = (next(each.rows([len(each)], UNLABELLED)) for each in corpus.layers.values())
    return zip(*columns, strict=True)


def _layers(sentences: Iterable[Sentence]) -> dict[str, Layer]:
    return dict(sentences.layers) if isinstance(sentences, Corpus) else {}


def _rows(sentences: Iterable[Sentence]) -> Iterator[tuple[str, Sentence, _Tokens]]:
    """Each sentence, after the line that starts its document if it is the first of one."""
    document = None
    several = isinstance(sentences, Corpus) and sentences.layers and tags_by_token(sentences)
    for sentence in sentences:
        words, tags = sentence.words, sentence.tags
        if len(words) != len(tags):
            shown = excerpt(" ".join(words))
            raise InputError(f"{shown} has {len(words)} tokens but {len(tags)} tags")
        columns = list(zip(*islice(several, len(words)), strict=True)) if several else [tags]
        if _BREAKS.search("".join(map("".join, [words, *columns]))):
            raise InputError(f"a token of {excerpt(' '.join(words))} has a tab or a line break")
        mark = _document_mark(sentence.document) if sentence.document != document else ""
        yield mark, sentence, list(zip(words, *columns, strict=True))
        document = sentence.document


def _document_mark(document: str | None) -> str:
    name = " ".join((document or "").split())
    return f"# newdoc id = {name}\n" if name else "# newdoc\n"
