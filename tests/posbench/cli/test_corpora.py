import pytest

import posbench
from posbench import Corpus, Sentence
from posbench.corpora.check import find_problems
from posbench.corpora.tagsets import built_in_tagsets


def problems(*lines):
    tokens = ([token.rsplit("/", 1) for token in line.split()] for line in lines)
    sentences = tuple(Sentence(*zip(*sentence, strict=True)) for sentence in tokens)
    return "\n".join(find_problems(Corpus("mine", sentences), built_in_tagsets().values()))


def test_the_catalog_is_listed_with_credits(cli, tmp_path):
    listing = cli("corpora", env={"POSBENCH_MIRROR": str(tmp_path)}).stdout.splitlines()
    sample, ewt = (
        next(line for line in listing if line.startswith(name)) for name in ("sample", "ewt")
    )
    assert " yes " in sample
    assert "model-labelled" in sample
    assert "penn ritter" in sample
    assert max(map(len, listing)) <= 100
    assert ewt.split()[:6] == ["ewt", "train", "dev", "test", "ontonotes", "no"]
    assert any("CC BY-SA 4.0" in line for line in listing)


def test_check_says_what_was_read(cli, tmp_path):
    text = "Our notes\nid;word;upos;xpos\n1;\x1b[2JCafé;NOUN;NN\n1;opens;VERB;VBZ\n2;Go;VERB;VB\n"
    (tmp_path / "notes.csv").write_text(text, encoding="cp1252")
    assert "`encoding`" in cli("corpora", "check", "notes.csv", status=2).stderr
    printed = cli(
        "corpora", "check", "notes.csv", "--encoding", "cp1252", "--column", "xpos"
    ).stdout
    lines = [" ".join(line.split()) for line in printed.splitlines()]
    assert {
        "line 1 was skipped as a title: 'Our notes'",
        "documents none marked",
        "sentences 2",
        "tokens 3",
        "tags 3: NN (1) VBZ (1) VB (1)",
        "first sentence \\x1b[2JCafé/NN opens/VBZ",
        "Nothing looks wrong.",
    } <= set(lines)
    assert "It looks like penn" in printed


def test_the_fifth_column_of_gum_2016(cli, mirror):
    printed = cli("corpora", "check", mirror / "gum-2016", "--column", 5).stdout
    assert "Mixed tagsets: 3,807 of 43,793 tags are penn's and not treetagger's" in printed
    assert "Junk tags, which are not in treetagger: '0' (1), '?' (1)." in printed
    assert "Unlabelled tokens: 286 of 44,079" in printed


@pytest.mark.parametrize("name", ["wsj-sample:test", "ewt:dev", "ark", "tweebank:dev", "genia:dev"])
def test_clean_tags_raise_no_alarm(mirror, name):
    corpus = posbench.load_corpus(name, normalise=False)
    found = find_problems(Corpus("undeclared", corpus.sentences), built_in_tagsets().values())
    assert not [problem for problem in found if problem.startswith(("Mixed", "Junk"))]


@pytest.mark.parametrize(
    ("lines", "finding"),
    [
        (["a/DT dog/NN barks/VBZ", "a/DET cat/NOUN"], "Mixed tagsets: 2 of 5 tags are upos's"),
        (
            ["a/DT dog/NN " * 10, "barks/vbz"],
            "not in penn: 'vbz' (1). The first is on 'barks' in sentence 2",
        ),
        (
            ["der/ART Hund/NOMEN " * 20, "die/Art Katze/NOMN"],
            "frequent one: 'Art' (1), 'NOMN' (1).",
        ),
        (
            ["a/DT b/NN", "a/DT b/NN", "a/DT b/VB"],
            "2 of 3 sentences repeat an earlier one, 1 of them",
        ),
        (["a/DT b/_"], "Unlabelled tokens: 1 of 2"),
        (["a/DT " * 501], "sentence 1 has 501 tokens"),
        (["a/DT", "b/NN"], "Every sentence has one token"),
        (["cafÃ©/NN ./."], "decoded wrongly before the file was saved: 'cafÃ©'"),
        (["2-Jan/CD cup/NN"], "changed by a spreadsheet: '2-Jan'"),
        (["a/2 b/0"], "Numbers as tags"),
    ],
)
def test_findings(lines, finding):
    assert finding in problems(*lines)


def test_an_unknown_tagset_is_no_problem():
    assert not problems("Der/ART Hund/NN bellt/VVFIN laut/ADJD ./$.")


def test_check_points_out_a_column_that_may_name_documents(cli, tmp_path):
    rows = "File,Sent,Word,Tag a,1,Go,VB a,1,on,RP a,2,No,UH b,3,Yes,UH"
    (tmp_path / "notes.csv").write_text(rows.replace(" ", "\n"))
    printed = cli("corpora", "check", "notes.csv").stdout
    assert "sentences are told from column 2" in printed
    assert "column 1, with 'a', changes only between sentences" in printed
    printed = cli("corpora", "check", "notes.csv", "--document-column", 1).stdout
    assert "documents are from column 1" in printed
    assert "changes only" not in printed
