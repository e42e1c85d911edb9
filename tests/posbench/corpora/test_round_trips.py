"""Whatever is written, by our writers or by the standard library's, is read back the same."""

import csv
import io
import json
import unicodedata
from functools import partial
from itertools import groupby
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import posbench
from posbench import Sentence
from posbench.corpora.writers import format_columns, format_conllu, format_word_tag

AWKWARD = [
    "#",
    "# a",
    '"',
    "NA",
    "null",
    "1/2",
    "\xa0",
    "New York",
    ",",
    ";",
    "_",
    "/",
    "(",
    "1",
    "'s",
]
LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Cn"], exclude_characters='\ufeff"')
WORDS = st.sampled_from(AWKWARD) | st.text(LETTERS, min_size=1, max_size=6).map(
    lambda word: unicodedata.normalize("NFC", word).strip(" ") or "a"
)
TAGS = st.sampled_from(["NN", "VBZ", "PRP$", ",", ":", "#", "''", "-LRB-", "DT", "_"])


@st.composite
def corpora(draw, words=WORDS):
    tokens = st.lists(st.tuples(words, TAGS), min_size=1, max_size=6)
    documents = draw(st.lists(st.lists(tokens, min_size=1, max_size=3), min_size=1, max_size=3))
    return [
        Sentence(*zip(*sentence, strict=True), f"d{number}")
        for number, document in enumerate(documents)
        for sentence in document
    ]


def write_csv(sentences, **dialect):
    buffer = io.StringIO()
    rows = csv.writer(buffer, **dialect)
    rows.writerow(["document", "sentence", "word", "tag"])
    for number, sentence in enumerate(sentences):
        tokens = zip(sentence.words, sentence.tags, strict=True)
        rows.writerows((sentence.document, number, *token) for token in tokens)
    return buffer.getvalue()


def write_jsonl(sentences):
    records = (
        {"doc": each.document, "tokens": each.words, "tags": each.tags} for each in sentences
    )
    return "\n".join(map(json.dumps, records))


def write_xml(sentences):
    posts = ElementTree.Element("Posts")
    for sentence in sentences:
        post = ElementTree.SubElement(posts, "Post")
        for word, tag in zip(sentence.words, sentence.tags, strict=True):
            ElementTree.SubElement(post, "t", word=word, pos=tag)
    return ElementTree.tostring(posts)


def write_trees(sentences):
    lines = []
    for document, group in groupby(sentences, key=lambda sentence: sentence.document):
        lines.append(f"# newdoc id = {document}")
        lines += [f"(S {' '.join(map('({} {})'.format, each.tags, each.words))})" for each in group]
    return "\n".join(lines)


in_one_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@in_one_folder
@pytest.mark.parametrize(
    ("write", "name"),
    [
        (format_conllu, "a.conllu"),
        (partial(format_conllu, column="upos"), "a.conllu"),
        (format_columns, "a.tsv"),
        (write_csv, "a.csv"),
        (partial(write_csv, delimiter=";"), "a.csv"),
        (partial(write_csv, delimiter="\t"), "a.tsv"),
        (partial(write_csv, quoting=csv.QUOTE_ALL), "a.csv"),
        (write_jsonl, "a.jsonl"),
    ],
)
@given(sentences=corpora())
def test_round_trip(read, write, name, sentences):
    assert [each._replace(text=None) for each in read(write(sentences), name)] == sentences


@in_one_folder
@pytest.mark.parametrize("separator", "/_")
@given(sentences=corpora())
def test_word_tag_is_read_back_or_not_written(read, separator, sentences):
    try:
        text = format_word_tag(sentences, separator)
    except posbench.InputError:
        assume(False)
    assert list(read(text, "a.pos", separator=separator)) == sentences


@in_one_folder
@given(sentences=corpora(WORDS.filter(lambda word: not {"(", ")"} & set(word))))
def test_trees(read, sentences):
    assert list(read(write_trees(sentences), "a.mrg")) == sentences


@in_one_folder
@given(sentences=corpora())
def test_xml(read, sentences):
    assert [each[:2] for each in read(write_xml(sentences))] == [each[:2] for each in sentences]


def test_a_real_treebank_keeps_its_multiword_tokens_and_documents(mirror, read):
    corpus = posbench.load_corpus(mirror / "ewt/en_ewt-ud-dev.conllu")
    assert any(sentence.multiwords for sentence in corpus)
    assert read(format_conllu(corpus, "upos")).sentences == corpus.sentences


def test_spacing_is_written_and_a_layer_without_a_field_goes_to_misc():
    corpus = posbench.Corpus("c", (Sentence(("Hi", "!"), ("_", "_"), text="Hi!"),))
    layers = {"xpos": posbench.Layer.of([["NN", "."]]), "Gold": posbench.Layer.of([["UH", "."]])}
    assert format_conllu(corpus.with_layers(layers)) == (
        "# sent_id = 1\n# text = Hi!\n"
        "1\tHi\t_\t_\tNN\t_\t0\troot\t_\tSpaceAfter=No|Gold=UH\n"
        "2\t!\t_\t_\t.\t_\t1\tdep\t_\tGold=.\n\n"
    )


@pytest.mark.parametrize(
    ("write", "word"),
    [(format_conllu, "a\tb"), (format_columns, "a\nb"), (format_word_tag, "1/2 cup")],
)
def test_a_token_that_the_format_cannot_hold_is_refused(write, word):
    with pytest.raises(posbench.InputError):
        write([Sentence((word,), ("NN",))])
