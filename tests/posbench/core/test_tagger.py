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


@pytest.mark.parametrize("use", ["most-frequent", "crf", "crfsuite", "two-step", "rules"])
def test_tagging_before_training_says_so(use):
    with pytest.raises(posbench.TaggerError, match="call fit first"):
        posbench.create_tagger(use).tag([["Time"]])


def test_a_misspelt_attribute_is_not_taken_for_missing_training():
    class Misspelt(posbench.Tagger):
        def fit(self, corpora):
            self.model = {}

        def tag(self, sentences):
            return self.modle

    (tagger := Misspelt()).fit([])
    with pytest.raises(AttributeError, match="modle"):
        tagger.tag([["Time"]])
