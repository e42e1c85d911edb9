import pytest

import posbench


@pytest.fixture(scope="session")
def train():
    return posbench.load_corpus("sample:train")


@pytest.fixture(scope="session")
def news():
    return posbench.load_corpus("sample:news")


@pytest.fixture(scope="session")
def fitted(train):
    """Trains a `two-step` with some options, by default on the sample corpus."""

    def fit(*corpora, **options):
        tagger = posbench.create_tagger("two-step", **options)
        tagger.fit(corpora or [train])
        return tagger

    return fit


@pytest.fixture(scope="session")
def corpus_of():
    """A corpus from lines of word/TAG."""

    def build(*lines, tagset=None):
        pairs = ([token.rsplit("/", 1) for token in line.split()] for line in lines)
        sentences = tuple(posbench.Sentence(*zip(*each, strict=True)) for each in pairs)
        return posbench.Corpus("mine", sentences, tagset and posbench.get_tagset(tagset))

    return build


@pytest.fixture(scope="session")
def saying():
    """A pretrained first step that looks each word up."""

    def build(labels, declared=None):
        class Lookup(posbench.Tagger):
            tagset = declared

            def tag(self, sentences):
                return [[labels[word] for word in words] for words in sentences]

        return posbench.create_tagger(Lookup)

    return build
