import gzip
import json
import time

import pytest

import posbench
from posbench.core import limits


def conllu(*rows):
    """Rows as `id form upos xpos`. Anything else is a line as it is."""
    lines = []
    for row in rows:
        if row[:1].isdigit():
            number, form, upos, xpos = row.split("|" if "|" in row else " ")
            row = "\t".join([number, form, "_", upos, xpos, *"_____"])
        lines.append(row + "\n")
    return "".join(lines)


def field(corpus, name):
    return [getattr(sentence, name) for sentence in corpus]


FRENCH = conllu(
    "# newdoc id = un",
    "1-2 Du _ _",
    "1 De ADP P",
    "2 le DET D",
    "2.1 est AUX V",
    "3|10 000|NUM|N",
    "",
    "# newdoc",
    "1 Oui INTJ I",
)


def test_conllu_has_words_but_no_multiword_tokens_or_empty_nodes(read):
    corpus = read(FRENCH)
    assert field(corpus, "words") == [("De", "le", "10 000"), ("Oui",)]
    assert field(corpus, "multiwords") == [((0, 2, "Du"),), ()]
    assert field(corpus, "document") == ["un", "#2"]


@pytest.mark.parametrize(
    ("column", "tag", "tagset"),
    [
        (None, "INTJ", "upos"),
        ("UPOS", "INTJ", "upos"),
        (4, "INTJ", "upos"),
        ("xpos", "I", None),
        (5, "I", None),
    ],
)
def test_conllu_columns(read, column, tag, tagset):
    corpus = read(FRENCH, column=column)
    assert (corpus.sentences[1].tags, corpus.tagset and corpus.tagset.name) == ((tag,), tagset)


def test_other_tags_in_the_fourth_column_are_not_declared_universal(read):
    assert read(conllu("1 Dogs NNS _", "2 bark VBP _")).tagset is None


def test_conllu_whose_tabs_became_spaces(read):
    assert field(read(conllu("1 Hi INTJ _", "2 you PRON _").replace("\t", "   ")), "tags") == [
        ("INTJ", "PRON")
    ]


@pytest.mark.parametrize("extra", ["0100 1000 0010", "1111 1111 1111", "1122 2334 4556"])
def test_a_column_of_flags_or_line_numbers_does_not_cut_sentences(read, extra):
    text = "\n".join("".join(f"a\tX\t{value}\n" for value in values) for values in extra.split())
    assert read(text).words == [["a"] * 4] * 3


def test_a_declared_tagset_is_normalised_by_default(tmp_path):
    (path := tmp_path / "a.txt").write_text("-LRB-/( to/IN that/IN/that\n")
    assert posbench.load_corpus(path).sentences[0].tags == ("(", "IN", "IN/that")
    declared = posbench.load_corpus(path, tagset="treetagger", genre="news")
    assert declared.sentences[0][:4] == (("(", "to", "that"), ("-LRB-", "TO", "IN"), None, "news")


@pytest.mark.parametrize(
    ("text", "options", "words", "tags"),
    [
        ("a\tA\tX\nb\tB\tY\n", {"column": 3}, "a b", "X Y"),
        ("A,a\nB,b\n", {"column": 1, "word_column": 2}, "a b", "A B"),
        ("word,upos,xpos\na,X,FW\n", {"column": "XPOS"}, "a", "FW"),
        ("Form,Lemma,Mine\na,b,X\n", {"column": "mine"}, "a", "X"),
        ("word,POS,Tag\na,DT,O\nRome,NNP,B-geo\n", {}, "a Rome", "DT NNP"),
        ("word\tPOS\nis\tVBZ\n", {"header": False}, "word is", "POS VBZ"),
        ("x\ty\nis\tv\n", {"header": True}, "is", "v"),
        ("a:X\nb:Y\n", {"separator": ":"}, "a b", "X Y"),
        ("a|X b|Y\n", {"separator": "|"}, "a b", "X Y"),
        ("dog/N_sg\n", {"separator": "/"}, "dog", "N_sg"),
        ('a,X\n",Y\nb,\nc,Z\n",Y\n', {}, 'a " b c "', "X Y _ Z Y"),
        ('a\tX\n"hi"\tY\n""\tZ\n', {}, 'a "hi" ""', "X Y Z"),
        ("a\tX\t\nb\tY\nc\tZ\t\n", {}, "a b c", "X Y Z"),
        ("a\tX\n", {"column": "xpos"}, "a", "X"),
        ("<s>\n<s>\tX\tx\n<g/>\n<b>\tY\ty\n</s>\n", {"column": 2}, "<s> <b>", "X Y"),
        ("I, PRP\nam, VBP\n", {}, "I am", "PRP VBP"),
        ("I    PRP\nsing VBP\n", {}, "I sing", "PRP VBP"),
        ("and/or\tCC\n1/2\tCD\n", {}, "and/or 1/2", "CC CD"),
        ("(\t(\n(\t(\nhi\tUH\n", {}, "( ( hi", "( ( UH"),
        ("(/( hi/UH )/)\n", {}, "( hi )", "( UH )"),
        ('{"words": [1.50, "b"], "labels": [3, null]}\n', {}, "1.50 b", "3 _"),
        ("(S (NP (-NONE- *)) (VB\n Go) (-LRB- () (-RRB- )))", {}, "Go ( )", "VB -LRB- -RRB-"),
    ],
)
def test_layouts(read, text, options, words, tags):
    (sentence,) = read(text, **options)
    assert (sentence.words, sentence.tags) == (tuple(words.split()), tuple(tags.split()))


@pytest.mark.parametrize(
    ("text", "documents"),
    [
        ("-DOCSTART- -X- O\n\na X O\n\nb X O\n\n-DOCSTART- -X- O\n\nc X O\n", ["#1", "#1", "#2"]),
        ("doc_id,sent_id,word,tag\nd,1,a,X\nd,2,b,X\ne,2,c,X\n", ["d", "d", "e"]),
        ("# newdoc id = d\na/X\n\nb/X\n# newdoc id = d\nc/X\n", ["d", "d", "d#2"]),
        ("a/X\n# newdoc id = d\nb/X\n", ["corpus.txt", "d"]),
        ('{"doc_id": 7, "tokens": ["a"], "tags": ["X"]}\n', ["7"]),
        ("a/X\n\nb/X\n", [None, None]),
        ('<doc n="1" id="d">\n<s>\na\tX\n</s>\n</doc>\n<text>\n<s>\nb\tX\n</s>\n', ["d", "#2"]),
    ],
)
def test_documents(read, text, documents):
    assert field(read(text), "document") == documents


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", " \n", "a.txt: there is no sentence"),
        (
            "a.txt",
            "Plain prose has no tags.\nNot one.\nNone at all here.\n",
            "does not look like tagged",
        ),
        ("a.txt", "Plain prose has\nthree words here\n", "say which column"),
        (
            "a.txt",
            "The/DT dog/NN\nNew York/NNP is/VBZ\n",
            "a.txt:2: 'New' is not of the form word/TAG",
        ),
        ("a.txt", "The dog/NN barks/VBZ\nIt/PRP does/VBZ\n", "a.txt:1: 'The' is not"),
        ("a.txt", "dog/N_sg\n", "both / and _"),
        ("a.txt", "a X\nb Y\nNew York Z\n", "a.txt:3: .*put tabs between"),
        ("a.txt", "New York X\nb Y\nc X\n", "a.txt:1: .*put tabs between"),
        ("a.tsv", "a\nb\tY\nc\tZ\n", "a.tsv:1: expected 2 columns"),
        (
            "a.tsv",
            "dogs\tdog\tNNS\nbark\tbark\tVBP\n",
            r"`column` \(--column\): 2 has 'dog', 'bark'; 3 has 'NNS'",
        ),
        ("a.csv", "word,upos,xpos\na,X,FW\n", r"'upos' \(2\) or 'xpos' \(3\)"),
        ("a.csv", "a,X\nb,Y\n,,,\nc,Z\n", "a.csv:3: .*needs double quotes"),
        ("a.csv", "a,X\nb,Y\n3,5,CD\n", "a.csv:3: .*needs double quotes"),
        ("a.csv", 'a,X\nb,Y\n"c,Z\nd,Z\n', "a.csv:3: expected 2 columns"),
        ("a.tsv", 'a\tX\nb\tY\n"c\td"\tZ\n', "a.tsv:3: .*cannot have a tab inside"),
        ("a.csv", "a,X\n,Y\n", "a.csv:2: there is no word"),
        ("a.csv", "Values,\na,X\nb,Y\nc,Z\n", "a.csv:1: is 'Values,' a header or a token"),
        ("a.csv", "The,dt\na,X\nb,Y\nc,Z\n", "a.csv:1: is 'The,dt' a header or a token"),
        ("a.csv", "word,tag\n", "no row of data"),
        ("a.csv", "text,tags\nDogs bark,NNS VBP\n", "a.csv:2: 'NNS VBP'.* cannot be a tag"),
        ("a.conllu", conllu("1 a X _", "3 b X _"), "a.conllu:2: expected word 2, not '3'"),
        ("a.conllu", conllu("1 a X _") + "2\tb\t_\tX", "a.conllu:2: CoNLL-U has 10 fields"),
        (
            "a.conllu",
            conllu("1-3 ab _ _", "1 a X _", "2 b X _"),
            "a.conllu:1: .*multiword token 'ab'",
        ),
        ("a.mrg", "(S (A a))\n(S (A a)\n(S (A a))\n", "a.mrg:2: .*lacks a closing bracket"),
        ("a.mrg", "(S (A a)))\n", "a.mrg:1: '.' closes no bracket"),
        ("a.mrg", "(S (A a) b (A c))\n", "a.mrg:1: 'b' is not in a leaf"),
        (
            "a.jsonl",
            '{"tokens": ["a", "b"], "tags": ["X"]}',
            "a.jsonl:1: there are 2 tokens but 1 tags",
        ),
        ("a.jsonl", '{"tokens": ["a"], "upos": ["X"], "xpos": ["Y"]}', "say which `column`"),
        (
            "a.jsonl",
            '{"tokens": ["a"], "upos": ["X"]}\n{"tokens": ["a"], "xpos": ["Y"]}',
            ":2: .*'upos'",
        ),
        ("a.jsonl", '{"tokens": [null], "tags": ["X"]}', "empty token"),
        ("a.jsonl", '{"tokens": [["a"]], "tags": ["X"]}', "list of strings"),
        ("a.jsonl", '{"tokens": ["\\ud800"], "tags": ["X"]}', "has a token with"),
        (
            "a.json",
            json.dumps([{"tokens": ["a"], "tags": ["X"]}], indent=1),
            "one JSON object a line",
        ),
        ("a.xml", '<!DOCTYPE Posts [<!ENTITY a "aa">]>\n<Posts/>', "entities cannot be declared"),
        ("a.xlsx", b"PK\x03\x04\x14\x00", 'Save the sheet as "CSV UTF-8"'),
        ("a.txt.gz", "a/X\n", "cannot be unpacked"),
        ("a.txt.gz", gzip.compress(b"a/X\n" * 100, mtime=0)[:-9], "cannot be unpacked"),
        ("a.txt", b"a/X\nb/X\ncaf\xe9/X\n", "a.txt:3: not utf-8"),
    ],
)
def test_what_is_wrong_is_named(read, name, text, message):
    with pytest.raises(posbench.InputError, match=message):
        read(text, name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"colum": 2}, "Did you mean 'column'"),
        ({"column": "tagg"}, "Did you mean 'tag'"),
        ({"column": 3}, "from 1 to 2"),
        ({"column": 1}, "cannot have the tags as well"),
        ({"format": "conll-u"}, "Did you mean 'conllu'"),
        ({"tagset": "pen"}, "Did you mean 'penn'"),
        ({"encoding": "zlib"}, "unknown encoding"),
    ],
)
def test_a_wrong_option(read, options, message):
    with pytest.raises(posbench.InputError, match=message):
        read("word,tag\na,X\n", **options)


TOO_LONG = range(1, limits.SENTENCE_TOKENS + 2)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "a\tX\n" * 3_000_000,
        lambda: "a/X " * len(TOO_LONG),
        lambda: conllu(*(f"{number} a X _" for number in TOO_LONG)),
        lambda: "(S\n" + "(X a)\n" * 3_000_000,
        lambda: "a/X\n" + "a" * (limits.LINE_CHARACTERS + 1),
        lambda: "(S " * (limits.BRACKET_DEPTH + 1) + "(X a)" + ")" * (limits.BRACKET_DEPTH + 1),
        lambda: "".join(f"X\tword{number}\n\n" for number in range(500_000)),
    ],
    ids=["table", "word-tag", "conllu", "tree", "line", "nesting", "tags"],
)
def test_past_a_limit_a_file_is_refused_quickly(read, make):
    text, start = make(), time.process_time()
    with pytest.raises(posbench.InputError, match=r"corpus\.txt:\d+: .*limit"):
        read(text)
    assert time.process_time() - start < 1


def test_a_sentence_at_the_limit_is_read(read):
    assert (
        read(conllu(*(f"{number} a X _" for number in TOO_LONG[:-1]))).tokens == len(TOO_LONG) - 1
    )


def test_a_file_that_unpacks_past_the_limit_is_refused_before_parsing(read, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    assert read(gzip.compress(b"a/X\n" * 25_000), "a.gz").tokens == 25_000
    with pytest.raises(posbench.InputError, match="unpacked, than the limit"):
        read(gzip.compress(b"not tagged\n" * 10_000), "a.gz")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("DT\tThe\nNN\tdog\nVBD\tchased\nDT\tevery\nNN\tcat\n", {}),
        ("ART\tDer\nNN\tHund\nVVFIN\tjagt\nART\tdie\nNN\tKatze\n", {}),
        ("The\tthe\tDT\ndog\tdog\tNN\nchased\tchase\tVBD\nevery\tevery\tDT\n", {"column": 2}),
        (conllu("1 Dogs X _", "2 chase X _", "3 every X _", "4 cat X _"), {"column": 2}),
    ],
)
def test_words_mistaken_for_tags_in_a_small_file(read, text, options):
    with pytest.raises(posbench.InputError, match="mistaken for the tags"):
        read(text, **options)


def test_every_column_of_a_real_treebank_is_told_apart(mirror, read):
    whole = (mirror / "ewt/en_ewt-ud-dev.conllu").read_text(encoding="utf-8").split("\n\n")
    for size in (2, 10, 100, 2_000):
        text = "\n\n".join(whole[:size])
        assert all(read(text, column=column).tags for column in ("upos", "xpos", "feats", "deprel"))
        for column in ("form", "lemma"):
            with pytest.raises(posbench.InputError, match="mistaken for the tags"):
                read(text, column=column)


def test_unknown_tags_in_lower_case_are_tags(read):
    assert len(read("我/r 爱/v 北京/ns 天安门/ns 的/u 早晨/t 。/w\n").tags) == 6


def test_a_bad_byte_far_into_a_file_has_its_line(read):
    with pytest.raises(posbench.InputError, match=":100001: not utf-8"):
        read("é/X\r\n".encode() * 100_000 + b"caf\xe9/X\r\n")


@pytest.mark.parametrize(("name", "column"), [("word", 1), ("tag", 2)])
def test_a_sheet_that_was_left_sorted_is_refused(read, name, column):
    rows = [
        (str(number % 7), word, tag)
        for number, sentence in enumerate(posbench.load_corpus("sample:news"))
        for word, tag in zip(sentence.words, sentence.tags, strict=True)
    ]

    def sheet():
        return "\n".join(map("\t".join, [("sent", "word", "tag"), *rows]))

    assert read(sheet()).tokens == len(rows)  # ids may start again, as in each document
    rows.sort(key=lambda row: row[column].lower())
    with pytest.raises(posbench.InputError, match=f"sorted by {name}"):
        read(sheet())
