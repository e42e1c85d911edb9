import pytest

import posbench
from posbench.core.registry import Registry
from posbench.corpora.load import read_corpus


def test_a_plugin_s_reader_is_chosen_by_suffix_and_checked(tmp_path):
    (plugin := tmp_path / "plugin.py").write_text(
        "import posbench\n"
        "def read(text, options):\n"
        "    for text.line, line in enumerate(text, 1):\n"
        "        words, _, tags = line.partition(' = ')\n"
        "        yield posbench.Sentence(words.split(), tags.split())\n"
        "@posbench.hookimpl\n"
        "def posbench_readers():\n"
        "    return {'pairs': posbench.Reader(read, ('.pairs',))}\n"
    )
    (tmp_path / "a.pairs").write_text("a b = X Y\n")
    (tmp_path / "b.pairs").write_text("a b = X Y\na b = X\n")
    registry = Registry([plugin])
    corpus = read_corpus("a.pairs", tmp_path, registry)
    assert [sentence.tags for sentence in corpus] == [("X", "Y")]
    with pytest.raises(posbench.InputError, match=r"b\.pairs:2: there are 2 tokens but 1 tags"):
        read_corpus("b.pairs", tmp_path, registry)


@pytest.mark.parametrize(
    ("fault", "message"),
    [("ValueError", "its reader is broken: ValueError: odd"), ("posbench.InputError", "odd")],
)
def test_an_error_in_a_plugin_s_reader_names_the_line(tmp_path, fault, message):
    (plugin := tmp_path / "faulty.py").write_text(
        "import posbench\n"
        "def read(text, options):\n"
        "    text.line = 2\n"
        f"    raise {fault}('odd')\n"
        "@posbench.hookimpl\n"
        "def posbench_readers():\n"
        "    return {'pairs': posbench.Reader(read, ('.pairs',))}\n"
    )
    (tmp_path / "a.pairs").write_text("a\nb\n")
    with pytest.raises(posbench.InputError, match=rf"a\.pairs:2: {message}"):
        read_corpus("a.pairs", tmp_path, Registry([plugin]))


def test_a_reader_that_is_a_bare_function_is_named(tmp_path):
    (plugin := tmp_path / "bare.py").write_text(
        "import posbench\n"
        "@posbench.hookimpl\n"
        "def posbench_readers():\n"
        "    return {'pairs': print}\n"
    )
    (tmp_path / "a.txt").write_text("a/X\n")
    assert read_corpus("a.txt", tmp_path, Registry([plugin])).tokens == 1
    with pytest.raises(posbench.InputError, match=r"'pairs' is not a posbench\.Reader"):
        read_corpus({"path": "a.txt", "format": "pairs"}, tmp_path, Registry([plugin]))
