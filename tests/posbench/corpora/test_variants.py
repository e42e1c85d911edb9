"""The same sentences in every format, saved in the ways that people save them."""

import csv
import gzip
import io
import json
import unicodedata
from xml.sax.saxutils import quoteattr

import pytest

import posbench

SENTENCES = [
    [("The", "DT"), ("café", "NN"), ("is", "VBZ"), ("open", "JJ"), (".", ".")],
    [
        ("#", "#"),
        ("1/2", "CD"),
        ('"', "``"),
        ("NA", "NNP"),
        (",", ","),
        ("null", "JJ"),
        ('"', "''"),
    ],
    [("New York", "NNP"), ("\xa0", "SYM"), ("#never", "RB"), ("sleeps", "VBZ"), (";", ":")],
    [("New York", "NNP")],
    [("007", "CD"), ("a_b", "NN"), ("a\u2028b", "NN"), ("_", "SYM"), ("form", "POS"), ("so", "_")],
]
UNSPACED = [[(word.replace(" ", "-"), tag) for word, tag in tokens] for tokens in SENTENCES]
SEPARATED = [row for tokens in SENTENCES for row in (*tokens, ())]
NUMBERED = [(number, *token) for number, tokens in enumerate(SENTENCES, 1) for token in tokens]


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n", **dialect).writerows(rows)
    return buffer.getvalue()


def blocks(line, sentences=SENTENCES):
    return "".join(
        "".join(line(number, word, tag) + "\n" for number, (word, tag) in enumerate(tokens, 1))
        + "\n"
        for tokens in sentences
    )


def word_tag(separator):
    return "".join("\t".join(map(separator.join, tokens)) + "\t\n" for tokens in SENTENCES)


def tree(tokens):
    return "( (S\n" + "\n".join(f"  (X ({tag} {word}) )" for word, tag in tokens) + "))\n"


def post(tokens):
    leaves = "".join(f"<t pos={quoteattr(tag)} word={quoteattr(word)}/>\n" for word, tag in tokens)
    return f'<Post class="Statement"><terminals>\n{leaves}</terminals></Post>\n'


FILES = {
    "a.conllu": blocks(lambda number, word, tag: f"{number}\t{word}\t_\t_\t{tag}" + "\t_" * 5),
    "bare.tsv": blocks(lambda _, word, tag: f"{word}\t{tag}"),
    "header.tsv": "word\ttag\n" + blocks(lambda _, word, tag: f"{word}\t{tag}"),
    "positions.tsv": blocks(lambda number, word, tag: f"{number}\t{word}\t{tag}").replace(
        "\n\n", "\n"
    ),
    "spreadsheet.tsv": table([("Token", "POS"), *SEPARATED], delimiter="\t"),
    "quoted.tsv": table(SEPARATED, delimiter="\t", quoting=csv.QUOTE_ALL),
    "2003.conll": "-DOCSTART- -X- -X- O\n\n"
    + blocks(lambda _, word, tag: f"{word} {tag} B-NP O", UNSPACED),
    "bare.csv": table(SEPARATED),
    "empty-cells.csv": table(row or ("", "") for row in SEPARATED),
    "upper-case.csv": table([("WORD", "POS TAG"), *SEPARATED]),
    "reversed.csv": table(row[::-1] for row in [("word", "tag"), *SEPARATED]),
    "french.csv": table([("jeton", "étiquette"), *SEPARATED], delimiter=";"),
    "hint.csv": "sep=;\n" + table(SEPARATED, delimiter=";"),
    "ids.csv": table([("sentence_id", "word", "pos"), *NUMBERED]),
    "bare-ids.csv": table(NUMBERED, delimiter=";"),
    "data-frame.csv": table(
        [("", "Sent ID", "Word", "Tag", "note"), *((n, *row, "") for n, row in enumerate(NUMBERED))]
    ),
    "id-on-first-row.csv": table(
        [("Sentence #", "Word", "POS")]
        + [
            ("" if position else f"Sentence: {number}", *token)
            for number, tokens in enumerate(SENTENCES)
            for position, token in enumerate(tokens)
        ]
    ),
    "slash.pos": word_tag("/"),
    "underscore.pos": word_tag("_"),
    "vertical.pos": blocks(lambda _, word, tag: f"{word}/{tag}\t"),
    "a.jsonl": "".join(
        json.dumps({"Tokens": words, "POS_tags": tags, "ner_tags": tags}, ensure_ascii=False) + "\n"
        for words, tags in (zip(*tokens, strict=True) for tokens in SENTENCES)
    ),
    "a.vrt": "<p>\n<s>\n"
    + blocks(lambda _, word, tag: f"{word}\t{tag}").replace("\n\n", '\n</s>\n<s n="2">\n'),
    "a.mrg": "".join(map(tree, SENTENCES)),
    "a.xml": f"<Session><Posts>\n{''.join(map(post, SENTENCES))}</Posts></Session>\n",
}
CHANGES = {
    "clean": lambda text: text,
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "trailing tab": lambda text: text.replace("\n", "\t\n"),
    "extra blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\n\n") + "\n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "no final newline": lambda text: text.rstrip("\n"),
    "title": lambda text: "My tagged corpus\n" + text,
    "title with a date": lambda text: "Notes (v2), exported on 01/02/2024\n\n" + text,
    "comment": lambda text: "# tagged by us\n" + text,
    "separate accents": lambda text: unicodedata.normalize("NFD", text),
}


def tokens_of(corpus):
    return [list(zip(sentence.words, sentence.tags, strict=True)) for sentence in corpus]


def expected(name):
    return UNSPACED if name == "2003.conll" else SENTENCES


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("name", FILES)
def test_a_variant_reads_like_the_clean_file(read, name, change):
    text = CHANGES[change](FILES[name])
    if name == "a.xml" and change.startswith(("title", "comment")):
        with pytest.raises(posbench.InputError, match=r"a\.xml:1: not valid XML"):
            read(text, name)
    elif (name, change) == ("vertical.pos", "double spacing"):
        assert {len(sentence.words) for sentence in read(text, name)} == {1}  # one sentence a line
    else:
        assert tokens_of(read(text, name)) == expected(name)


@pytest.mark.parametrize("name", FILES)
def test_the_format_is_told_from_the_content_also_when_gzipped(read, name):
    assert tokens_of(read(gzip.compress(FILES[name].encode()), "corpus.txt.gz")) == expected(name)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "gb18030"])
def test_another_encoding_is_refused_until_it_is_named(read, name, encoding):
    content = FILES[name].encode(encoding)
    with pytest.raises(posbench.InputError, match=r":\d+: not utf-8 text.*`encoding`"):
        read(content, name)
    assert tokens_of(read(content, name, encoding=encoding)) == expected(name)


@pytest.mark.parametrize(
    "name", [name for name in FILES if name not in ("a.xml", "hint.csv", "french.csv")]
)
def test_files_joined_end_to_end(read, name):
    assert tokens_of(read(f"\ufeff{FILES[name]}" * 2, name)) == expected(name) * 2


@pytest.mark.parametrize("name", ["ids.csv", "bare-ids.csv", "positions.tsv", "a.conllu"])
def test_a_stray_blank_row_does_not_cut_a_numbered_sentence(read, name):
    lines = FILES[name].split("\n")
    assert tokens_of(read("\n".join([*lines[:3], "", *lines[3:]]), name)) == SENTENCES


def test_line_ends_and_characters_that_straddle_a_chunk(read):
    for padding in range(9):
        text = "a" * (2**18 - padding) + "é/X\r\r\nb/X\r\r\nuntagged"
        with pytest.raises(posbench.InputError, match=":3: 'untagged'"):
            read(text)
