import runpy
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer

import posbench
from posbench_taggers.crf.features import Extractor
from posbench_taggers.crf.options import FeatureOptions

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


def test_the_plain_crfsuite_script_has_exactly_the_features_of_crf():
    sentences = posbench.load_corpus("sample:tweets").words
    features = runpy.run_path(BENCHMARKS / "crf_peer.py")["training_features"](sentences)
    tokens = (dict.fromkeys(token, 1) for words in sentences for token in features(words))
    theirs = DictVectorizer().fit_transform(tokens)
    ours = Extractor.fit(FeatureOptions(), sentences)[1].matrix()
    # Columns are in another order, so compare how many each pair of tokens shares.
    assert (theirs @ theirs.T != ours @ ours.T).nnz == 0
