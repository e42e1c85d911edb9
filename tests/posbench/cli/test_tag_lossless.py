import csv
import gzip
import io
import json

import pytest
from typer.testing import CliRunner

import posbench
from posbench.cli.app import build_app

TRAINING = (
    "1\tDogs\tdog\tNOUN\tNNS\tNumber=Plur\t2\tnsubj\t_\t_\n"
    "2\tbark\tbark\tVERB\tVBP\tTense=Pres\t0\troot\t_\t_\n"
    "3\t,\t,\tPUNCT\t,\t_\t2\tpunct\t_\t_\n\n"
)


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    (folder / "train.conllu").write_text(TRAINING)
    options = [
        "--tagger=most-frequent",
        f"--train={folder}/train.conllu",
        "--layers=upos,xpos,feats",
    ]
    CliRunner().invoke(build_app(), ["tag", *options, f"--save={folder}/m"], catch_exceptions=False)
    return folder / "m"


@pytest.fixture
def tagged(model, tmp_path):
    def tag(name, content, out, *options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        arguments = ["tag", f"{tmp_path / name}", f"--model={model}", f"--out={tmp_path / out}"]
        CliRunner().invoke(build_app(), [*arguments, *options], catch_exceptions=False)
        return (tmp_path / out).read_bytes()

    return tag


@pytest.mark.parametrize("language", ["French", "Turkish", "Chinese"])
@pytest.mark.parametrize(("layer", "field"), [("upos", 3), ("feats", 5)])
def test_only_the_predicted_field_of_a_treebank_changes(tagged, treebank, language, layer, field):
    before = treebank(language, "test").read_bytes()
    after, changed = tagged("in.conllu", before, "out.conllu", "--layers", layer), set()
    for old, new in zip(before.split(b"\n"), after.split(b"\n"), strict=True):
        pairs = enumerate(zip(old.split(b"\t"), new.split(b"\t"), strict=True))
        changed |= {at for at, (one, other) in pairs if one != other}
    assert changed == {field}


def test_a_sheet_keeps_its_cells_separator_and_line_ends(tagged):
    sheet = '\ufeffSentence;Word;Note;UPOS\r\n1;Dogs;"a;b";old\r\n1;bark;007;\r\n2;,;=1+1;\r\n'
    assert tagged("in.csv", sheet, "out.csv", "--layers=upos,feats").decode() == (
        '\ufeffSentence;Word;Note;UPOS;feats\r\n1;Dogs;"a;b";NOUN;Number=Plur\r\n'
        "1;bark;007;VERB;Tense=Pres\r\n2;,;=1+1;PUNCT;_\r\n"
    )


def test_a_sheet_and_json_lines_need_no_tags_yet(tagged):
    sheet = tagged("in.csv", "sentence,word\n1,Dogs\n1,bark\n", "out.csv", "--layers=upos")
    assert sheet == b"sentence,word,upos\n1,Dogs,NOUN\n1,bark,VERB\n"
    record = '{"id": 1.50, "tokens": ["Dogs", "bark"], "meta": {"upos": null}}\n'
    assert tagged("in.jsonl", record, "out.jsonl", "--layers=upos").decode() == (
        record[:-2] + ', "upos": ["NOUN", "VERB"]}\n'
    )


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.tsv", "Token\tPOS\nDogs\t\nbark\n", "Token\tPOS\nDogs\tNOUN\nbark\tVERB\n"),
        ("a.csv", "Token;POS\nDogs;\nbark;\n", "Token;POS\nDogs;NOUN\nbark;VERB\n"),
        ("a.csv", "word,POS\nDogs,ADJ\nbark,X\n", "word,POS\nDogs,NOUN\nbark,VERB\n"),
        ("a.csv", "word,POS\nDogs,NNS\nbark,VB\n", "word,POS,upos\nDogs,NNS,NOUN\nbark,VB,VERB\n"),
        (
            "a.jsonl",
            '{"tokens": ["bark"], "tags": ["ADJ"]}\n',
            '{"tokens": ["bark"], "tags": ["VERB"]}\n',
        ),
        (
            "a.jsonl",
            '{"tokens": ["bark"], "tags": ["VB"]}\n',
            '{"tokens": ["bark"], "tags": ["VB"], "upos": ["VERB"]}\n',
        ),
    ],
)
def test_a_column_of_another_name_is_replaced_only_by_its_like(tagged, name, before, after):
    assert tagged(name, before, f"new-{name}", "--layers=upos").decode() == after


def test_the_suffix_picks_the_format(tagged, tmp_path):
    rows = list(csv.DictReader(io.StringIO(tagged("in.conllu", TRAINING, "out.csv").decode())))
    assert [(row["word"], row["xpos"]) for row in rows] == [
        ("Dogs", "NNS"),
        ("bark", "VBP"),
        (",", ","),
    ]
    assert json.loads(tagged("in.txt", "Dogs bark\n", "out.jsonl"))["upos"] == ["NOUN", "VERB"]
    assert gzip.decompress(tagged("in.conllu", TRAINING, "out.conllu.gz")).decode() == TRAINING
    for name in ("out.csv", "out.tsv", "out.jsonl", "out.conllu"):
        tagged("in.txt", "Dogs bark ,\n\nbark\n", name)
        corpus = posbench.load_corpus(tmp_path / name, layers=["upos", "feats"])
        assert [s.tags for s in corpus.on("feats")] == [
            ("Number=Plur", "Tense=Pres", "_"),
            ("Tense=Pres",),
        ]


def test_udeval_can_score_what_is_made_from_plain_text(tagged, udeval, tmp_path):
    assert b"# text = Dogs bark ,\n" in tagged("in.txt", "Dogs bark ,\n", "out.conllu")
    (tmp_path / "gold.conllu").write_text(TRAINING)
    assert set(udeval(tmp_path / "gold.conllu", tmp_path / "out.conllu").values()) == {1}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", ""),
        ("a.txt", " \n\n"),
        ("a.conllu", "# text = \n\n"),
        ("a.csv", "sentence,word\n"),
    ],
)
def test_input_without_a_token_is_an_error(tagged, tmp_path, name, content):
    with pytest.raises(posbench.InputError, match=name):
        tagged(name, content, "out.conllu")
    assert not (tmp_path / "out.conllu").exists()
