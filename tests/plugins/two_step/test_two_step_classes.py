"""Where the classes come from, and how the first step's labels are read."""

import pytest

import posbench

PENN = ["the/DT dogs/NNS bark/VBP", "a/DT dog/NN barks/VBZ"] * 3
WORDS = [["the", "dogs", "bark"], ["a", "dog", "barks"]]
TAGS = [["DT", "NNS", "VBP"], ["DT", "NN", "VBZ"]]


def by_class(determiner, noun, verb):
    return dict(zip(WORDS[0] + WORDS[1], [determiner, noun, verb] * 2, strict=True))


@pytest.mark.parametrize(
    ("labels", "declared"),
    [
        (("determiner", "noun", "verb"), None),
        (("DT", "NN", "VBZ"), None),
        (("DT", "NN", "VVZ"), "treetagger"),
        (("DET", "PROPN", "AUX"), "upos"),
        (("D", "^", "V"), "ark"),
    ],
)
def test_the_first_step_may_use_any_tagset(fitted, corpus_of, saying, labels, declared):
    first = saying(by_class(*labels), declared)
    assert fitted(corpus_of(*PENN, tagset="penn"), first=first).tag(WORDS) == TAGS


def test_a_wrong_first_step_is_final(fitted, corpus_of, saying):
    first = saying(by_class("noun", "verb", "determiner"))
    [(one, two, three)] = fitted(corpus_of(*PENN, tagset="penn"), first=first).tag(WORDS[:1])
    assert (one[:2], two[:2], three) == ("NN", "VB", "DT")


def test_a_tag_that_only_the_first_step_knows_is_kept(fitted, corpus_of, saying):
    first = saying(by_class("DT", "NN", "VBZ") | {"@rex": "USR"}, "ritter")
    tagger = fitted(corpus_of(*PENN, tagset="penn"), first=first)
    assert tagger.tag([["@rex", "dogs"]]) == [["USR", "NNS"]]


def test_a_class_without_examples_still_gives_a_training_tag(fitted, corpus_of, saying):
    first = saying(by_class("determiner", "noun", "verb") | {"and": "conjunction"})
    assert fitted(corpus_of(*PENN, tagset="penn"), first=first).tag([["and"]]) == [["DT"]]


def test_a_first_step_with_labels_of_its_own_is_refused(fitted, corpus_of, saying):
    with pytest.raises(posbench.InputError, match="labels such as 'art'"):
        fitted(corpus_of(*PENN, tagset="penn"), first=saying(by_class("art", "sub", "act")))


def test_classes_can_be_listed_and_the_rest_is_other(fitted, corpus_of):
    tagger = fitted(corpus_of(*PENN), classes={"one": "NN VBZ", "many": ["NNS", "VBP"]})
    assert tagger.options.first.tag(WORDS) == [["other", "many", "many"], ["other", "one", "one"]]
    assert tagger.tag(WORDS) == TAGS


def test_undeclared_tags_are_grouped_by_their_first_character(fitted, corpus_of):
    tagger = fitted(corpus_of(*PENN))
    assert tagger.options.first.tag(WORDS) == [["D", "N", "V"]] * 2
    assert tagger.tag(WORDS) == TAGS


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"classes": {"NN": "noun", "NNS": "noun"}}, "'noun' is in both 'NN' and 'NNS'"),
        ({"classes": {"NN": "noun"}}, "lists no tag of the training data"),
        ({"classes": {"noun": "NN"}, "classes_from": "sample:news"}, "not both"),
        ({"classes_from": "sample:news"}, "has only 0 of the 6 in 'mine'"),
        ({"per_class": {"verbs": {}}}, "no class 'verbs'. Did you mean 'verb'"),
        ({"per_class": {"verb": {"feature": "rich"}}}, "Did you mean 'features'"),
        ({"target": "vbz"}, "no tag 'vbz'. Did you mean 'VBZ'"),
    ],
)
def test_mistaken_options_are_explained(fitted, corpus_of, options, message):
    with pytest.raises(posbench.InputError, match=message):
        fitted(corpus_of(*PENN, tagset="penn"), **options)


def test_a_treebank_may_put_one_tag_in_two_classes(fitted, tmp_path):
    sentences = [
        "she PRON PRP, is AUX VBZ, going VERB VBG",
        "she PRON PRP, goes VERB VBZ",
        "they PRON PRP, are AUX VBP, going VERB VBG",
        "she PRON PRP, is AUX VBZ, gone _ VBN",
    ]
    with (treebank := tmp_path / "train.conllu").open("w") as file:
        for sentence in sentences * 3:
            for number, (word, upos, xpos) in enumerate(map(str.split, sentence.split(",")), 1):
                print(number, word, "_", upos, xpos, *"_____", sep="\t", file=file)
            print(file=file)
    xpos = posbench.load_corpus(treebank, column="xpos")
    tagger = fitted(xpos, classes_from={"path": treebank, "column": "upos"})
    assert tagger.options.first.tag(xpos.words[:2]) == [["PRON", "AUX", "VERB"], ["PRON", "VERB"]]
    assert tagger.tag(xpos.words) == [list(sentence.tags) for sentence in xpos]


def test_a_corpus_in_another_tagset_trains_the_first_step_alone(fitted, corpus_of):
    own = corpus_of(*PENN, "oh/UH", tagset="penn")
    tweets = corpus_of(*["the/D lol/! bark/V"] * 6, tagset="ark")
    words = [["the", "lol", "bark"]]
    assert fitted(own).tag(words)[0][1] != "UH"
    assert fitted(own, tweets).tag(words) == [["DT", "UH", "VBP"]]
    with pytest.raises(posbench.InputError, match="its tag '!' is not one of the classes"):
        fitted(own, tweets, classes={"noun": "NN NNS"})


def test_listed_tags_may_be_spelt_as_in_the_file(fitted, corpus_of):
    corpus = corpus_of(*["(/( dogs/NNS"] * 3, tagset="penn").normalised()
    tagger = fitted(corpus, classes={"bracket": "( )"})
    assert tagger.options.first.tag([["(", "dogs"]]) == [["bracket", "other"]]


def test_xpos_under_upos_in_a_real_treebank(fitted, mirror):
    xpos, test = posbench.load_corpus("ewt:dev"), posbench.load_corpus("ewt:test")
    tagger = fitted(xpos, classes_from={"path": "ewt:dev", "column": "upos"})
    assert tagger.options.first.tag([["It", "is", "what", "she", "says"]])[0][1::3] == [
        "AUX",
        "VERB",
    ]
    right = sum(
        tag == gold
        for tags, sentence in zip(tagger.tag(test.words), test, strict=True)
        for tag, gold in zip(tags, sentence.tags, strict=True)
    )
    assert right / test.tokens > 0.88
