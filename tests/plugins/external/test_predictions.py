import pytest
from hypothesis import given
from hypothesis import strategies as st

import posbench
from posbench_taggers.external.predictions import align


def test_sentences_are_found_across_files_and_spellings(tmp_path):
    (tmp_path / "a.txt").write_text("Dogs/NNS bark/VBP\n-LRB-/-LRB- New_York/NNP -RRB-/-RRB-\n")
    (tmp_path / "b.conllu").write_text("1\tHi\t_\t_\tUH\t_\t_\t_\t_\t_\n")
    tagger = posbench.create_tagger("predictions", files=sorted(tmp_path.iterdir()))
    assert tagger.tag([["Hi"], [], ["(", "New York", ")"]]) == [
        ["UH"],
        [],
        ["-LRB-", "NNP", "-RRB-"],
    ]


def test_the_column_can_be_chosen(tmp_path):
    (file := tmp_path / "b.conllu").write_text("1\tHi\t_\tINTJ\tUH\t_\t_\t_\t_\t_\n")
    for column, tag in (("upos", "INTJ"), ("xpos", "UH"), (5, "UH")):
        tagger = posbench.create_tagger("predictions", files=file, column=column)
        assert tagger.tag([["Hi"]]) == [[tag]]


def test_a_missing_sentence_is_a_failure(tmp_path):
    (file := tmp_path / "a.txt").write_text("Dogs/NNS bark/VBP\n")
    with pytest.raises(posbench.TaggerError, match=r"no file has sentence 2.*posbench score"):
        posbench.create_tagger("predictions", files=file).tag([["Dogs", "bark"], ["Dogs"]])


def test_a_repeated_sentence_keeps_the_tags_of_its_own_place():
    held = [("lol",), ("a",), ("lol",), ("b",), ("lol",)]
    assert list(align(held, held)) == [0, 1, 2, 3, 4]
    assert list(align(held[2:], held)) == [2, 3, 4]
    assert list(align([("a",), ("b",), ("lol",)], held)) == [1, 3, 4]


@given(st.lists(st.tuples(st.sampled_from("abcdefghijkl")), min_size=1, max_size=40), st.data())
def test_a_run_of_sentences_is_found_where_brute_force_first_finds_it(held, data):
    start = data.draw(st.integers(0, len(held) - 1))
    wanted = held[start : data.draw(st.integers(start + 1, len(held)))]
    first = next(at for at in range(len(held)) if held[at : at + len(wanted)] == wanted)
    assert list(align(wanted, held)) == list(range(first, first + len(wanted)))


def test_in_a_suite_gold_tags_score_perfectly_and_declared_training_data_is_marked(tmp_path):
    chat = posbench.load_corpus("sample:chat", normalise=False)
    (tmp_path / "made.conllu").write_text(posbench.format_conllu(chat), encoding="utf-8")
    (tmp_path / "suite.yml").write_text(
        "corpora: {chat: 'sample:chat'}\n"
        "taggers:\n"
        "  made: {use: predictions, files: made.conllu, tagset: penn, trained_on: sample}\n"
        "experiments: [{name: e, kind: cross-domain, test: [chat]}]\n"
    )
    report = posbench.run(tmp_path / "suite.yml")
    [result] = [row for row in report.results if row.metric == "token"]
    assert (result.value, result.contaminated) == (1, True)
