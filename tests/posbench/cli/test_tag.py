import io
import zipfile
from pathlib import Path

import pytest
from typer.testing import CliRunner

import posbench
from posbench.cli.app import build_app
from posbench.core.registry import installed
from posbench.corpora.load import read_with_details

TRAINING = "Dogs/NNS bark/VBP -LRB-/-LRB- loudly/RB -RRB-/-RRB- ./.\nCats/NNS purr/VBP ./.\n"
NEW = ["--tagger", "most-frequent", "--train", "train.txt"]
CHATTY = """
import posbench

class Chatty(posbench.Tagger):
    class Options(posbench.Options):
        tags: tuple[str, ...] = ("X",)

    def tag(self, sentences):
        print("thinking")
        return [[self.options.tags[len(words) - 1]] * len(words) for words in sentences]

@posbench.hookimpl
def posbench_taggers():
    return {"chatty": Chatty}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train.txt").write_text(TRAINING)


def tag(*arguments, stdin=""):
    return (
        CliRunner().invoke(build_app(), ["tag", *arguments], stdin, catch_exceptions=False).stdout
    )


def test_train_and_save_then_tag_standard_input(cli, tmp_path):
    assert cli("tag", *NEW, "--tagset", "penn", "--save", "model.zip").stdout == ""
    text = "\ufeffCats  bark ( loudly -RRB-\r\n\r\nDogs a\u2028é\n"
    done = cli("tag", "--model", "model.zip", stdin=text, env={"PYTHONIOENCODING": "ascii"})
    assert done.stdout == (
        "Cats/NNS bark/VBP (/-LRB- loudly/RB -RRB-/-RRB-\n\nDogs/NNS a\u2028é/NNS\n"
    )
    with zipfile.ZipFile(tmp_path / "model.zip") as model:
        assert b'"format": 1' in model.read("manifest.json")


def test_a_corpus_keeps_its_words_and_documents(tmp_path):
    tag("sample:news", *NEW, "--out", "tagged.conllu")
    before = posbench.load_corpus("sample:news", normalise=False)
    after = posbench.load_corpus(tmp_path / "tagged.conllu")
    assert after.words == before.words
    assert [each.document for each in after] == [each.document for each in before]
    assert after.tags <= {"NNS", "VBP", "-LRB-", "-RRB-", "RB", "."}


def test_a_suites_tagger_is_saved_with_its_options_and_training(tmp_path):
    (tmp_path / "suite.yml").write_text(
        "corpora: {mine: train.txt, news: 'sample:news'}\n"
        "taggers: {winner: {use: most-frequent}}\n"
        "experiments: [{name: e, kind: cross-domain, train: [mine], test: [news]}]\n"
    )
    tag("--suite", "suite.yml", "--tagger", "winner", "--save", "model.zip")
    printed = tag("--model", "model.zip", "--to", "columns", stdin="Dogs purr\n")
    assert printed == "Dogs\tNNS\npurr\tVBP\n\n"


def test_a_plugins_options_chatter_and_crash(tmp_path):
    (tmp_path / "chatty.py").write_text(CHATTY)
    chatty = ["--plugin", "chatty.py", "--tagger", "chatty"]
    assert tag(*chatty, "--set", "tags=[NO, 010]", stdin="a b\nc\n") == "a/010 b/010\nc/NO\n"
    with pytest.raises(posbench.TaggerError, match="the tagger failed: IndexError"):
        tag(*chatty, stdin="a b\n")


def test_universal_tags_go_in_their_own_column(tmp_path):
    (tmp_path / "train.txt").write_text("Dogs/NOUN bark/VERB\n")
    assert "1\tDogs\t_\tNOUN\t_\t" in tag(*NEW, "--to", "conllu", stdin="Dogs bark\n")


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([], "either --tagger NAME or --model FILE"),
        (["--tagger", "most-frequent"], "needs training data"),
        (["--model", "absent.zip"], "no such model file"),
        (["--model", "train.txt"], "not a whole posbench model"),
        (["--model", "train.txt", "--train", "x"], "ready as it is"),
        ([*NEW, "--set", "fast"], "KEY=VALUE"),
        ([*NEW, "--set", "fast=[1"], "not a YAML list"),
        ([*NEW, "--save", "train.txt"], "would overwrite"),
        ([*NEW, "--save", "same", "--out", "./same"], "would overwrite"),
        ([*NEW, "--out", "tagged.xlsx"], "writes no .xlsx"),
        ([*NEW, "--layers", "feats"], "can give none of feats"),
        ([*NEW, "--out", "."], "this is a folder"),
        ([*NEW, "absent.txt"], "absent.txt"),
        ([*NEW, "--format", "txt"], "Did you mean 'text'"),
        ([*NEW, "--train", "sample:news", "--train", "upos.conllu"], "two tagsets at once"),
        (["--tagger", "predictions", "--set", "files=train.txt", *NEW[2:]], "not trained"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(tmp_path, arguments, problem):
    (tmp_path / "upos.conllu").write_text("1\tDogs\t_\tNOUN\t_\t_\t_\t_\t_\t_\n")
    with pytest.raises(posbench.InputError, match=problem):
        tag(*arguments, stdin="Dogs bark\n")
    assert (tmp_path / "train.txt").read_text() == TRAINING


@pytest.fixture
def read(monkeypatch):
    def words(text, **options):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text)))
        return read_with_details({"path": "-", **options}, Path(), installed(), False)[0].words

    return words


@pytest.mark.parametrize(
    "text",
    [
        b"Dogs bark\nCats purr",
        b"Dogs\nbark\n\nCats\npurr\n",
        b"Dogs/NNS bark/VBP\nCats/NNS purr/VBP\n",
        b"Dogs NNS\nbark VBP\n\nCats NNS\npurr VBP\n",
        b"Dogs\tn\nbark\tv\n\nCats\tn\npurr\tv\n",
        b'{"tokens": ["Dogs", "bark"], "tags": ["N", "V"]}\n'
        b'{"tokens": ["Cats", "purr"], "tags": ["N", "V"]}\n',
        b"1\tDogs%s\n2\tbark%s\n\n1\tCats%s\n2\tpurr%s\n" % ((b"\t_" * 8,) * 4),
    ],
)
def test_each_form_of_input_gives_the_same_words(read, text):
    assert read(text) == [["Dogs", "bark"], ["Cats", "purr"]]


@pytest.mark.parametrize(
    "line",
    ["and/or w/e", "snake_case other_name", "Vitamin D", "# hello there", "Yes , no", "lol"],
)
def test_plain_text_is_not_mistaken_for_tagged_text(read, line):
    assert read(f"{line}\n{line}\n".encode()) == [line.split()] * 2


def test_ambiguous_or_undecodable_input_names_the_cause(read):
    with pytest.raises(posbench.InputError, match="every line has one token"):
        read(b"word\n" * 20)
    assert read(b"word\n" * 20, format="tokens") == [["word"] * 20]
    with pytest.raises(posbench.InputError, match="standard input:2: not utf-8"):
        read(b"a b\ncaf\xe9 x\n")
    assert read(b"caf\xe9 x\n", encoding="cp1252") == [["café", "x"]]
    with pytest.raises(posbench.InputError, match=r"standard input:2: .*limit"):
        read(b"a b c\n" + b"x " * 10_001)


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [("Dogs bark, cats purr loudly.", True), ("Dogs bark , says Calif. man .", False)],
)
def test_text_that_is_not_tokenised_is_pointed_out(tmp_path, text, is_noted):
    (tmp_path / "text.txt").write_text(text)
    result = CliRunner().invoke(build_app(), ["tag", "text.txt", *NEW])
    assert ("does not look tokenised: 'bark,'" in result.stderr) == is_noted
