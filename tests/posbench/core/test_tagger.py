import pytest

import posbench


@pytest.mark.parametrize("use", ["most-frequent", "crf"])
def test_one_item_in_place_of_a_list_is_refused(use):
    tagger, corpus = posbench.create_tagger(use), posbench.load_corpus("sample:news")
    with pytest.raises(posbench.InputError, match="list of corpora"):
        tagger.fit(corpus)
    tagger.fit([corpus])
    for call in (tagger.tag, tagger.annotate):
        for text in ("Time flies", ["Time", "flies"], ("Time",)):
            with pytest.raises(posbench.InputError, match="list of lists of words"):
                call(text)
    assert tagger.tag(sentences=[("the",), []]) == [["DT"], []]
