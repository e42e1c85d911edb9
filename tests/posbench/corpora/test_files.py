import pytest

import posbench
from posbench.core.registry import Registry
from posbench.corpora.load import find_file, read_corpus

ROW = "1\ta\t_\t{upos}\tDT\t_\t_\t_\t_\t_\n"


@pytest.fixture
def folder(tmp_path):
    for name, text in {
        "doc10.txt": "c/X\n",
        "doc2.txt": "a/X\nb/X\n",
        "more/doc2.txt": "d/X\n",
        "empty.txt": "",
        "README.md": "Notes on the corpus.",
        ".hidden": "\0",
    }.items():
        (path := tmp_path / "set [1]" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    return tmp_path / "set [1]"


def test_a_folder_s_files_are_documents_in_natural_order(folder):
    corpus = posbench.load_corpus(folder)
    assert corpus.words == [["a"], ["b"], ["c"], ["d"]]
    documents = [sentence.document for sentence in corpus]
    assert documents == ["doc2.txt", "doc2.txt", "doc10.txt", "3/doc2.txt"]
    assert corpus.name == "set [1]"


def test_a_glob_is_relative_to_the_suite(folder):
    assert read_corpus("**/doc2.*", folder, Registry()).words == [["a"], ["b"], ["d"]]


def test_splits_are_not_documents(tmp_path):
    for name in ("en_train.txt", "en_test.txt"):
        (tmp_path / name).write_text("a/X\n")
    assert [sentence.document for sentence in posbench.load_corpus(tmp_path)] == [None, None]


def test_files_that_fill_different_columns_are_not_mixed(tmp_path):
    (tmp_path / "a.conllu").write_text(ROW.format(upos="DET"))
    (tmp_path / "b.conllu").write_text(ROW.format(upos="_"))
    with pytest.raises(posbench.InputError, match=r"b\.conllu: a\.conllu has upos tags"):
        posbench.load_corpus(tmp_path)
    assert posbench.load_corpus(tmp_path, column="xpos").tags == {"DT"}


def test_a_file_named_like_a_catalog_corpus_is_asked_about(tmp_path):
    (tmp_path / "sample").write_text("a/X\n")
    with pytest.raises(posbench.InputError, match="both a catalog name and a path"):
        read_corpus("sample", tmp_path, Registry())
    assert read_corpus("./sample", tmp_path, Registry()).tokens == 1
    assert read_corpus("sample:all", tmp_path, Registry()).catalog == "sample"


def test_a_missing_file_gets_a_suggestion(folder):
    assert find_file("more", folder) == folder / "more"
    with pytest.raises(posbench.InputError, match=r"Did you mean 'more/doc2\.txt'"):
        read_corpus("more/doc3.txt", folder, Registry())
    with pytest.raises(posbench.InputError, match="Did you mean 'ark-clusters'"):
        find_file("ark-cluster", folder)


def test_a_treebank_s_folder_is_read_as_it_is_published(tmp_path):
    for name in ("eval.log", "stats.xml", "LICENSE.txt"):
        (tmp_path / name).write_text("Not part of the data at all.\nNo.\n")
    (tmp_path / "a.conllu").write_text(ROW.format(upos="DET"))
    assert posbench.load_corpus(tmp_path).words == [["a"]]
    (tmp_path / "eval.log").rename(tmp_path / "notes.log")
    with pytest.raises(posbench.InputError, match=r"(?s)notes\.log.*give a glob in quotes"):
        posbench.load_corpus(tmp_path)
